mod actions;
mod answers;
mod boards;
mod login;
mod reactions;
mod shops;

use std::{fmt, mem};

use moongate_protocol::{
    AccountLogin, CharacterList, CharacterRefusal, ClientPacket, ClientVersion, DecodeError,
    DeleteRefusal, Keystream, LoginRefusal, Password, Relay, Seed, ServerDecoder, ServerPacket,
    Shard,
};
use moongate_values::Serial;

pub use answers::NotAsked;

use crate::view::remember;
use crate::walker::Walker;
use crate::{Mobile, NewCharacter, View, Warning};

/// ClassicUO's seed is its own address, backwards.
const SEED: u32 = 0x0100_007F;
const SEED_BYTES: usize = 21;

/// One player's client, from the log-in on.
///
/// Its driver repeats three things: it sends what [`take_outgoing`](Self::take_outgoing) gives,
/// passes the server's bytes to [`receive`](Self::receive), and moves to a new connection when
/// [`take_relay`](Self::take_relay) says so. Actions only queue bytes; their outcome shows in the
/// [`view`](Self::view) once the server's answer was received.
pub struct Client {
    version: ClientVersion,
    login: AccountLogin,
    stage: Stage,
    decoder: ServerDecoder,
    outgoing: Vec<u8>,
    ciphers: Option<Ciphers>,
    shards: Vec<Shard>,
    relay: Option<Relay>,
    list: Option<CharacterList>,
    /// The name of the shard to choose, if not the first.
    wanted_shard: Option<String>,
    /// The character to enter with as soon as the list arrives.
    wanted: Option<NewCharacter>,
    refusal: Option<Refusal>,
    view: View,
    walker: Walker,
    stale_tooltips: Vec<Serial>,
    last_ping: u8,
    awaits_echo: bool,
    /// `None` when packets are not kept.
    packets: Option<Vec<ServerPacket>>,
}

struct Ciphers {
    /// How many of the outgoing bytes open the connection, and so stay plain.
    opening: usize,
    outgoing: Keystream,
    incoming: Option<Keystream>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    /// On the first connection.
    Login,
    /// On the second connection, waiting for the character list.
    GameLogin,
    CharacterList,
    /// The client has its mobile, and waits to be shown the world.
    Entering,
    InWorld,
    /// The server has agreed to a log-out; the driver closes the connection.
    LoggedOut,
}

/// What the server refused before the player was in the world.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusal {
    Login(LoginRefusal),
    /// The wanted shard is not in the list.
    NoSuchShard,
    Character(CharacterRefusal),
    Delete(DeleteRefusal),
}

impl Client {
    /// A recent client that has queued its log-in. It goes on by itself to the character list.
    pub fn new(account: &str, password: &str) -> Self {
        Self::with_version(ClientVersion::RECENT, account, password)
    }

    pub fn with_version(version: ClientVersion, account: &str, password: &str) -> Self {
        let mut client = Self {
            version,
            login: AccountLogin {
                account: account.to_owned(),
                password: Password::new(password),
            },
            stage: Stage::Login,
            decoder: ServerDecoder::plain(version.layouts()),
            outgoing: Vec::new(),
            ciphers: None,
            shards: Vec::new(),
            relay: None,
            list: None,
            wanted: None,
            wanted_shard: None,
            refusal: None,
            view: View::default(),
            walker: Walker::default(),
            stale_tooltips: Vec::new(),
            last_ping: 0,
            awaits_echo: false,
            packets: Some(Vec::new()),
        };
        client.send(Seed {
            seed: SEED,
            version,
        });
        client.send(client.login.clone());
        client
    }

    /// Has a client that has not sent anything yet encrypt its connections.
    pub fn encrypted(mut self) -> Self {
        self.ciphers = Some(Ciphers {
            opening: SEED_BYTES,
            outgoing: Keystream::login(SEED, self.version),
            incoming: None,
        });
        self
    }

    /// The bytes to send on the current connection.
    pub fn take_outgoing(&mut self) -> Vec<u8> {
        if let Some(ciphers) = &mut self.ciphers {
            let opening = mem::take(&mut ciphers.opening);
            ciphers.outgoing.apply(&mut self.outgoing[opening..]);
        }
        mem::take(&mut self.outgoing)
    }

    /// Takes in bytes of the current connection, cut anywhere.
    ///
    /// One call is one of ClassicUO's frames: what is out of range is forgotten at its end.
    pub fn receive(&mut self, bytes: &[u8]) -> Result<(), DecodeError> {
        match self.ciphers.as_mut().and_then(|it| it.incoming.as_mut()) {
            Some(keystream) => {
                let mut bytes = bytes.to_vec();
                keystream.apply(&mut bytes);
                self.decoder.feed(&bytes);
            }
            None => self.decoder.feed(bytes),
        }
        while let Some(packet) = self.decoder.next_packet()? {
            self.react(&packet);
            if let Some(packets) = &mut self.packets {
                remember(packets, packet);
            }
        }
        self.end_frame();
        Ok(())
    }

    /// Queues any packet. The view and the count of steps take no notice of it.
    pub fn send(&mut self, packet: impl Into<ClientPacket>) {
        packet
            .into()
            .encode(self.version.layouts(), &mut self.outgoing);
    }

    /// Queues bytes as they are.
    pub fn send_bytes(&mut self, bytes: &[u8]) {
        self.outgoing.extend_from_slice(bytes);
    }

    pub fn version(&self) -> ClientVersion {
        self.version
    }

    pub fn stage(&self) -> Stage {
        self.stage
    }

    pub fn is_in_world(&self) -> bool {
        self.stage == Stage::InWorld
    }

    /// What the player sees.
    pub fn view(&self) -> &View {
        &self.view
    }

    /// The player's own mobile.
    ///
    /// # Panics
    /// Before the server has given the client one; [`View::player`] does not.
    #[track_caller]
    pub fn me(&self) -> &Mobile {
        match self.view.player() {
            Some(me) => me,
            None => panic!("not in the world: {self:?}"),
        }
    }

    /// The packets received since they were last taken, up to [`View::HISTORY`] of the newest.
    pub fn take_packets(&mut self) -> Vec<ServerPacket> {
        self.packets.as_mut().map(mem::take).unwrap_or_default()
    }

    /// Keeps no more packets, which matters when one process runs thousands of clients.
    pub fn stop_keeping_packets(&mut self) {
        self.packets = None;
    }

    /// Empties the journal, the refusals and the kept packets, so that only what follows shows.
    /// Warnings stay.
    pub fn clear_history(&mut self) {
        self.take_packets();
        self.refusal = None;
        self.view.journal.clear();
        self.view.lift_refusals.clear();
        self.view.step_refusals.clear();
    }

    /// The warnings so far, which then leave the view.
    pub fn take_warnings(&mut self) -> Vec<Warning> {
        mem::take(&mut self.view.warnings)
    }
}

/// Leaves out the queued bytes, which may hold the password.
impl fmt::Debug for Client {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Client")
            .field("account", &self.login.account)
            .field("stage", &self.stage)
            .field("refusal", &self.refusal)
            .field("last_message", &self.view.last_message())
            .finish_non_exhaustive()
    }
}

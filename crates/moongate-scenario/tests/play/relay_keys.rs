//! An honest client uses its key at once, so these drive the game's two connections by hand.

use std::net::{Ipv4Addr, SocketAddrV4};
use std::time::Duration;

use moongate_game::{Account, ConnectionId, Game, Input, Now, Output};
use moongate_protocol::{
    AccountLogin, ClientPacket, ClientVersion, GameLogin, LoginRefusal, Password, RelayKey, Seed,
    SelectShard, ServerDecoder, ServerPacket,
};
use moongate_values::AccessLevel;
use moongate_world::AccountId;
use moongate_world::records::SavedWorld;

use crate::shard::{PASSWORD, catalog, setup};

const ANN: AccountId = AccountId(1);

struct Gate {
    game: Game,
    now: Now,
    connection: ConnectionId,
}

impl Gate {
    fn new(key_seed: u8) -> Self {
        let mut setup = setup(catalog(&[]), 1);
        setup.key_seed = [key_seed; 32];
        Self {
            game: Game::new(setup, SavedWorld::default(), Now::default()).unwrap(),
            now: Now::default(),
            connection: ConnectionId(0),
        }
    }

    fn connect(&mut self) {
        self.connection.0 += 1;
        let connected = Input::Connected {
            connection: self.connection,
            peer: Ipv4Addr::LOCALHOST.into(),
            relay: SocketAddrV4::new(Ipv4Addr::LOCALHOST, 2593),
        };
        self.game.handle(self.now, connected);
    }

    fn send(&mut self, packet: impl Into<ClientPacket>) {
        (self.game).handle(self.now, Input::Packet(self.connection, packet.into()));
    }

    fn last_answer(&mut self, mut decoder: ServerDecoder) -> ServerPacket {
        while let Some(output) = self.game.poll_output() {
            match output {
                Output::Send(to, bytes) if to == self.connection => decoder.feed(&bytes),
                _ => {}
            }
        }
        std::iter::from_fn(|| decoder.next_packet().unwrap())
            .last()
            .unwrap()
    }

    fn fetch_key(&mut self) -> RelayKey {
        let version = ClientVersion::RECENT;
        self.connect();
        self.send(Seed { seed: 1, version });
        self.send(AccountLogin {
            account: "ann".into(),
            password: Password::new(PASSWORD),
        });
        let account = Account {
            id: ANN,
            name: "ann".into(),
            level: AccessLevel::Regular,
            created: false,
        };
        (self.game).handle(self.now, Input::Authenticated(self.connection, Ok(account)));
        self.send(SelectShard { index: 0 });
        match self.last_answer(ServerDecoder::plain(version.layouts())) {
            ServerPacket::Relay(relay) => relay.key,
            other => panic!("{other:?}"),
        }
    }

    fn admits(&mut self, key: RelayKey, account: &str, password: &str) -> bool {
        self.connect();
        self.send(key);
        self.send(GameLogin {
            key,
            account: account.into(),
            password: Password::new(password),
        });
        match self.last_answer(ServerDecoder::compressed(ClientVersion::RECENT.layouts())) {
            ServerPacket::CharacterList(_) => true,
            ServerPacket::LoginRefusal(LoginRefusal::InvalidCredentials) => false,
            other => panic!("{other:?}"),
        }
    }
}

#[test]
fn a_key_works_once() {
    let mut gate = Gate::new(1);
    let key = gate.fetch_key();
    assert!(!gate.admits(RelayKey(key.0 ^ 1), "ann", PASSWORD));
    assert!(gate.admits(key, "ann", PASSWORD));
    assert!(!gate.admits(key, "ann", PASSWORD));
}

#[test]
fn a_key_is_tied_to_its_account_and_password() {
    let mut gate = Gate::new(1);
    let keys = [gate.fetch_key(), gate.fetch_key()];
    assert!(!gate.admits(keys[0], "bob", PASSWORD));
    assert!(!gate.admits(keys[1], "ann", "guess"));
}

#[test]
fn a_key_expires() {
    let mut gate = Gate::new(1);
    let key = gate.fetch_key();
    gate.now.uptime += Duration::from_secs(31);
    assert!(!gate.admits(key, "ann", PASSWORD));
}

#[test]
fn a_ban_voids_a_key() {
    let mut gate = Gate::new(1);
    let key = gate.fetch_key();
    gate.game.handle(gate.now, Input::Banned(ANN));
    assert!(!gate.admits(key, "ann", PASSWORD));
}

#[test]
fn keys_follow_their_own_seed_and_never_look_like_a_first_packet() {
    assert_ne!(Gate::new(1).fetch_key(), Gate::new(2).fetch_key());
    let mut gate = Gate::new(1);
    assert!((0..2000).all(|_| gate.fetch_key().0 >> 24 != 0xEF));
}

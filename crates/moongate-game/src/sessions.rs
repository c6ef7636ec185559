//! The life of a connection: its stages, what it may send in each, and its end.

use std::net::{IpAddr, SocketAddrV4};
use std::time::Duration;

use moongate_protocol::{
    ClientPacket, ClientVersion, Phase, Relay, RelayKey, ServerPacket, ShardStatus, StatusQuery,
};
use moongate_values::AccessLevel;
use moongate_world::{AccountId, MobileId};
use tracing::debug;

use crate::login::Ticket;
use crate::messages::Message;
use crate::state::State;
use crate::timers::Timer;
use crate::{Account, ConnectionId, Output};

/// How long a connection has to prove that it belongs to an account.
const LOGIN_TIME: Duration = Duration::from_secs(30);
/// How long it may be silent after that. Clients ping at least once a minute.
const IDLE_TIME: Duration = Duration::from_secs(300);

pub(crate) struct Session {
    pub(crate) peer: IpAddr,
    pub(crate) relay: SocketAddrV4,
    pub(crate) stage: Stage,
    deadline: Duration,
}

pub(crate) enum Stage {
    Opening,
    Login(ClientVersion),
    Authenticating(crate::login::Attempt),
    ShardList(Ticket),
    /// On a login node, until the directory has the pass.
    Issuing(Relay),
    GameLogin(RelayKey),
    /// On a realm, until the directory has given the pass, with the name that it must bear.
    Redeeming(String),
    Seated(Seat),
}

/// An account on its game connection.
pub(crate) struct Seat {
    pub(crate) account: Account,
    pub(crate) activity: Activity,
    /// Why the last choice at the character list failed, until the player has been told.
    pub(crate) refusal: Option<ServerPacket>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Activity {
    Choosing,
    /// A new character waits to be on disk.
    Creating,
    Playing(MobileId),
}

impl Stage {
    fn phase(&self) -> Phase {
        match self {
            Self::Opening => Phase::Opening,
            Self::Login(_) | Self::Authenticating(_) => Phase::Login,
            Self::ShardList(_) | Self::Issuing(_) => Phase::ShardList,
            Self::GameLogin(_) | Self::Redeeming(_) => Phase::GameLogin,
            Self::Seated(seat) => match seat.activity {
                Activity::Choosing | Activity::Creating => Phase::CharacterList,
                Activity::Playing(_) => Phase::InWorld,
            },
        }
    }
}

impl Session {
    /// Notes a sign of life, which counts only once the password has been checked.
    pub(crate) fn renew(&mut self, uptime: Duration) {
        if matches!(self.stage, Stage::ShardList(_) | Stage::Seated(_)) {
            self.deadline = uptime + IDLE_TIME;
        }
    }
}

impl State {
    pub(crate) fn open_session(
        &mut self,
        connection: ConnectionId,
        peer: IpAddr,
        relay: SocketAddrV4,
    ) {
        if self.is_banned(peer) {
            debug!(%peer, "closing: the address is banned");
            return self.outbox.push(Output::Close(connection));
        }
        let deadline = self.now.uptime + LOGIN_TIME;
        let session = Session {
            peer: peer.to_canonical(),
            relay,
            stage: Stage::Opening,
            deadline,
        };
        self.sessions.insert(connection, session);
        self.outbox.open(connection);
        self.timers
            .set(deadline, Timer::SessionDeadline(connection));
    }

    /// Whether to act on a packet. One that is out of its phase closes the connection.
    pub(crate) fn admit_packet(&mut self, connection: ConnectionId, packet: &ClientPacket) -> bool {
        let Some(session) = self.sessions.get_mut(&connection) else {
            return false;
        };
        session.renew(self.now.uptime);
        let phase = session.stage.phase();
        let is_allowed = packet.allowed_in(phase);
        if !is_allowed {
            debug!(peer = %session.peer, "closing: {} is not allowed in {phase:?}", packet.name());
            self.close(connection);
        }
        is_allowed
    }

    pub(crate) fn check_deadline(&mut self, connection: ConnectionId) {
        let Some(session) = self.sessions.get(&connection) else {
            return;
        };
        if session.deadline > self.now.uptime {
            let timer = Timer::SessionDeadline(connection);
            self.timers.set(session.deadline, timer);
        } else {
            debug!(peer = %session.peer, "closing: silent for too long");
            self.close(connection);
        }
    }

    pub(crate) fn tell_status(&mut self, connection: ConnectionId, query: StatusQuery) {
        let count = |count: usize| u32::try_from(count).unwrap_or(u32::MAX);
        // A login node would have to claim that nobody plays.
        if self.settings().network.enable_status_query && !self.is_login_node() {
            let answer = query.answer(&ShardStatus {
                name: self.settings().realm_name(),
                uptime_seconds: self.now.uptime.as_secs().try_into().unwrap_or(u32::MAX),
                players: count(self.players.len()),
                items: count(self.world.item_count()),
                mobiles: count(self.world.mobile_count()),
            });
            self.outbox.push(Output::Send(connection, answer.into()));
        }
        self.close(connection);
    }

    /// Ends a session from our side, after what it has been sent.
    pub(crate) fn close(&mut self, connection: ConnectionId) {
        self.outbox.close(connection);
        self.end_session(connection);
    }

    pub(crate) fn end_session(&mut self, connection: ConnectionId) {
        self.outbox.forget(connection);
        let session = self.sessions.remove(&connection);
        if let Some(Stage::Seated(seat)) = session.map(|session| session.stage) {
            self.seats.remove(&seat.account.id);
            if let Activity::Playing(player) = seat.activity {
                self.leave_world(player);
            }
        }
    }

    /// Closes an account's game connection, and tells a player in the world why.
    pub(crate) fn unseat(&mut self, account: AccountId, reason: Message) {
        let Some(&connection) = self.seats.get(&account) else {
            return;
        };
        if let Some(player) = self.player_of(connection) {
            self.tell(player, reason, &[]);
        }
        self.close(connection);
    }

    pub(crate) fn ban(&mut self, account: AccountId) {
        self.revoke_tickets(account);
        self.tell_realms(account, None);
        self.unseat(account, Message::Banned);
    }

    pub(crate) fn change_level(&mut self, account: AccountId, level: AccessLevel) {
        self.revoke_tickets(account);
        self.tell_realms(account, Some(level));
        let Some(&connection) = self.seats.get(&account) else {
            return;
        };
        if level < self.settings().realm_directory.minimum_account_type {
            return self.unseat(account, Message::Banned);
        }
        if let Some(seat) = self.seat_mut(connection) {
            seat.account.level = level;
        }
        if let Some(player) = self.player_of(connection) {
            self.set_player_level(player, level);
        }
    }

    pub(crate) fn seat(&self, connection: ConnectionId) -> Option<&Seat> {
        match &self.sessions.get(&connection)?.stage {
            Stage::Seated(seat) => Some(seat),
            _ => None,
        }
    }

    pub(crate) fn seat_mut(&mut self, connection: ConnectionId) -> Option<&mut Seat> {
        match &mut self.sessions.get_mut(&connection)?.stage {
            Stage::Seated(seat) => Some(seat),
            _ => None,
        }
    }

    pub(crate) fn player_of(&self, connection: ConnectionId) -> Option<MobileId> {
        match self.seat(connection)?.activity {
            Activity::Playing(player) => Some(player),
            Activity::Choosing | Activity::Creating => None,
        }
    }
}

//! From the first packet to the character list: password, shard list and relay.

mod realms;
mod throttle;

use std::collections::BTreeMap;
use std::mem;
use std::time::Duration;

use moongate_protocol::{
    AccountLogin, ClientVersion, GameLogin, LoginRefusal, Password, Relay, RelayKey, Shard,
    ShardList,
};
use moongate_values::ServerMode;
use moongate_world::AccountId;
use rand::rngs::ChaCha20Rng;
use rand::{Rng, SeedableRng};
use tracing::info;

use self::throttle::Throttle;
use crate::messages::Message;
use crate::sessions::{Activity, Seat, Stage};
use crate::state::State;
use crate::timers::Timer;
use crate::{Account, ConnectionId, Credentials, LoginFailure, Output, Pass, Realm};

/// How long a client has to come back on its second connection.
pub const KEY_LIFETIME: Duration = Duration::from_secs(30);
const SWEEP_INTERVAL: Duration = Duration::from_secs(60);

/// What the log-in remembers between connections.
pub(crate) struct Gate {
    /// Apart from the generator of play, whose rolls players can watch.
    key_source: ChaCha20Rng,
    /// Each with the uptime at which it expires.
    keys: BTreeMap<RelayKey, (Ticket, Duration)>,
    throttle: Throttle,
    mode: ServerMode,
    /// Those that a login node lists.
    realms: Vec<Realm>,
}

/// A log-in whose password is being checked.
pub(crate) struct Attempt {
    version: ClientVersion,
    login: AccountLogin,
    may_create: bool,
}

/// A log-in whose password was right. The second connection must repeat name and password, which
/// are then compared rather than hashed again.
pub(crate) struct Ticket {
    pass: Pass,
    password: Password,
    /// Those that it was offered, on a login node.
    realms: Vec<Realm>,
}

impl Gate {
    pub(crate) fn new(key_seed: [u8; 32]) -> Self {
        Self {
            key_source: ChaCha20Rng::from_seed(key_seed),
            keys: BTreeMap::new(),
            throttle: Throttle::default(),
            mode: ServerMode::Standalone,
            realms: Vec::new(),
        }
    }

    fn unused_key(&mut self) -> RelayKey {
        loop {
            let key = RelayKey(self.key_source.next_u32());
            if key.is_usable() && !self.keys.contains_key(&key) {
                return key;
            }
        }
    }

    fn issue_key(&mut self, ticket: Ticket, uptime: Duration) -> RelayKey {
        let key = self.unused_key();
        self.keys.insert(key, (ticket, uptime + KEY_LIFETIME));
        key
    }

    /// Uses a key up, whether or not the rest of the log-in fits it.
    fn redeem(&mut self, key: RelayKey, login: &GameLogin, uptime: Duration) -> Option<Ticket> {
        let (ticket, expiry) = self.keys.remove(&key)?;
        let fits = login.key == key
            && login.account == ticket.pass.name
            && login.password == ticket.password;
        (fits && uptime <= expiry).then_some(ticket)
    }
}

impl State {
    pub(crate) fn greet(&mut self, connection: ConnectionId, version: ClientVersion) {
        if version.is_supported() {
            return self.set_stage(connection, Stage::Login(version));
        }
        let oldest = ClientVersion::OLDEST;
        info!("refused a client of version {version}: the oldest that works is {oldest}");
        self.refuse_login(connection, LoginRefusal::CommunicationProblem);
    }

    pub(crate) fn begin_login(&mut self, connection: ConnectionId, login: AccountLogin) {
        let Some(session) = self.sessions.get(&connection) else {
            return;
        };
        let (Stage::Login(version), peer) = (&session.stage, session.peer) else {
            return self.close(connection);
        };
        let (version, uptime) = (*version, self.now.uptime);
        if self.is_realm() {
            info!(%peer, "refused a log-in: this is a realm, and players log in at its login node");
            return self.refuse_login(connection, LoginRefusal::CommunicationProblem);
        }
        let accounts = &self.world.catalog().settings().accounts;
        if !self.gate.throttle.begin_attempt(peer, uptime) {
            info!(%peer, "refused a log-in: too many have failed from this address");
            return self.refuse_login(connection, LoginRefusal::CommunicationProblem);
        }
        let may_create = self.gate.throttle.reserve_account(peer, accounts, uptime);
        let credentials = Credentials {
            name: login.account.clone(),
            password: login.password.expose().to_owned(),
            may_create,
        };
        self.outbox
            .push(Output::Authenticate(connection, credentials));
        let attempt = Attempt {
            version,
            login,
            may_create,
        };
        self.set_stage(connection, Stage::Authenticating(attempt));
    }

    pub(crate) fn finish_login(
        &mut self,
        connection: ConnectionId,
        result: Result<Account, LoginFailure>,
    ) {
        let Some(session) = self.sessions.get_mut(&connection) else {
            return;
        };
        let (peer, relay) = (session.peer, session.relay);
        let Stage::Authenticating(attempt) = mem::replace(&mut session.stage, Stage::Opening)
        else {
            return self.close(connection);
        };
        let settings = self.world.catalog().settings();
        if result != Err(LoginFailure::BadCredentials) {
            self.gate.throttle.forgive_attempt(peer);
        }
        if attempt.may_create && !result.as_ref().is_ok_and(|account| account.created) {
            self.gate.throttle.release_account(peer, &settings.accounts);
        }
        let minimum = settings.realm_directory.minimum_account_type;
        let admitted = match result {
            Ok(account) if account.level >= minimum => match self.is_login_node() {
                true => self
                    .realms_for(account.level)
                    .map(|realms| (account, realms)),
                false => Ok((account, Vec::new())),
            },
            refused => Err(refusal_for(refused.err())),
        };
        let (account, realms) = match admitted {
            Ok(admitted) => admitted,
            Err(refusal) => {
                info!(%peer, account = ?attempt.login.account, "refused a log-in: {refusal:?}");
                return self.refuse_login(connection, refusal);
            }
        };
        let own = (!self.is_login_node()).then(|| (self.settings().realm_name(), relay));
        let listed = realms
            .iter()
            .map(|it| (it.listing.name.as_str(), it.address));
        let shards =
            (own.into_iter().chain(listed).zip(0..)).map(|((name, address), index)| Shard {
                index,
                name: name.to_owned(),
                percent_full: 0,
                time_zone: 0,
                address: *address.ip(),
            });
        let shards = shards.collect();
        self.outbox.send(connection, ShardList { shards });
        let pass = Pass {
            account,
            version: attempt.version,
            name: attempt.login.account,
        };
        let ticket = Ticket {
            pass,
            password: attempt.login.password,
            realms,
        };
        self.set_stage(connection, Stage::ShardList(ticket));
    }

    pub(crate) fn relay(&mut self, connection: ConnectionId, index: u16) {
        let Some(Stage::ShardList(ticket)) = self.take_stage(connection) else {
            return self.close(connection);
        };
        if self.is_login_node() {
            return self.issue_pass(connection, ticket, index);
        }
        let address = self.sessions[&connection].relay;
        let relay = Relay {
            address: *address.ip(),
            port: address.port(),
            key: self.gate.issue_key(ticket, self.now.uptime),
        };
        self.outbox.send(connection, relay);
        self.close(connection);
    }

    pub(crate) fn receive_key(&mut self, connection: ConnectionId, key: RelayKey) {
        self.outbox.compress(connection, ClientVersion::OLDEST);
        self.set_stage(connection, Stage::GameLogin(key));
    }

    pub(crate) fn redeem_key(&mut self, connection: ConnectionId, login: &GameLogin) {
        if self.is_realm() {
            return self.redeem_pass(connection, login);
        }
        let ticket = match self.sessions.get(&connection).map(|session| &session.stage) {
            Some(Stage::GameLogin(key)) => self.gate.redeem(*key, login, self.now.uptime),
            _ => None,
        };
        match ticket {
            Some(ticket) => self.seat_holder(connection, ticket.pass),
            None => self.refuse_login(connection, LoginRefusal::InvalidCredentials),
        }
    }

    fn seat_holder(&mut self, connection: ConnectionId, pass: Pass) {
        // The newer log-in wins, so that a player whose line dropped gets straight back in.
        self.unseat(pass.account.id, Message::LoggedInElsewhere);
        self.seats.insert(pass.account.id, connection);
        self.outbox.compress(connection, pass.version);
        let seat = Seat {
            account: pass.account,
            activity: Activity::Choosing,
            refusal: None,
        };
        self.set_stage(connection, Stage::Seated(seat));
        self.send_character_list(connection);
    }

    /// Makes an account that is on its way in start again, since what was checked has changed.
    pub(crate) fn revoke_tickets(&mut self, account: AccountId) {
        (self.gate.keys).retain(|_, (ticket, _)| ticket.pass.account.id != account);
        let choosing = self.sessions.iter().filter(|(_, session)| {
            matches!(&session.stage, Stage::ShardList(ticket) if ticket.pass.account.id == account)
        });
        for connection in choosing.map(|(id, _)| *id).collect::<Vec<_>>() {
            self.refuse_login(connection, LoginRefusal::InvalidCredentials);
        }
    }

    pub(crate) fn forget_addresses(&mut self) {
        let uptime = self.now.uptime;
        self.gate.keys.retain(|_, (_, expiry)| uptime <= *expiry);
        self.gate.throttle.forget_idle(uptime);
        self.timers
            .set(uptime + SWEEP_INTERVAL, Timer::ForgetAddresses);
    }

    fn refuse_login(&mut self, connection: ConnectionId, refusal: LoginRefusal) {
        self.outbox.send(connection, refusal);
        self.close(connection);
    }

    fn set_stage(&mut self, connection: ConnectionId, stage: Stage) {
        if let Some(session) = self.sessions.get_mut(&connection) {
            session.stage = stage;
            session.renew(self.now.uptime);
        }
    }
}

/// `None` is an account whose level is too low for this shard.
fn refusal_for(failure: Option<LoginFailure>) -> LoginRefusal {
    match failure {
        Some(LoginFailure::BadCredentials) => LoginRefusal::WrongNameOrPassword,
        Some(LoginFailure::Banned) | None => LoginRefusal::AccountBlocked,
        Some(LoginFailure::Unavailable) => LoginRefusal::CommunicationProblem,
    }
}

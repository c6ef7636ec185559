//! The log-in when one node checks the password and another has the world.

use std::mem;

use moongate_protocol::{GameLogin, LoginRefusal, Relay};
use moongate_values::{AccessLevel, ServerMode};
use moongate_world::AccountId;

use super::Ticket;
use crate::sessions::Stage;
use crate::state::State;
use crate::{ConnectionId, FromDirectory, Listing, LoginFailure, Output, Pass, Realm, ToDirectory};

impl State {
    pub(crate) fn take_up_mode(&mut self, mode: ServerMode) {
        self.gate.mode = mode;
        if self.world.entrance().is_realm != self.is_realm() {
            self.world.entrance_mut().is_realm = mode == ServerMode::Game;
        }
        self.list_this_realm();
    }

    /// Such a node has no world, and runs no scripts.
    pub(crate) fn is_login_node(&self) -> bool {
        self.gate.mode == ServerMode::Login
    }

    pub(crate) fn is_realm(&self) -> bool {
        self.gate.mode == ServerMode::Game
    }

    pub(crate) fn list_this_realm(&mut self) {
        if self.is_realm() {
            let settings = self.settings();
            self.ask_directory(ToDirectory::List(Listing {
                name: settings.realm_name().to_owned(),
                rank: settings.realm_directory.server_index,
                minimum_level: settings.realm_directory.minimum_account_type,
            }));
        }
    }

    pub(crate) fn hear_directory(&mut self, news: FromDirectory) {
        match news {
            FromDirectory::Realms(realms) => self.gate.realms = realms,
            FromDirectory::Issued(connection, is_issued) => {
                match (self.take_stage(connection), is_issued) {
                    (Some(Stage::Issuing(relay)), true) => self.outbox.send(connection, relay),
                    _ => (self.outbox).send(connection, LoginRefusal::CommunicationProblem),
                }
                self.close(connection);
            }
            FromDirectory::Redeemed(connection, pass) => self.finish_redeeming(connection, pass),
        }
    }

    /// Tells the realms an account's new level, or with `None` that it is banned.
    pub(crate) fn tell_realms(&mut self, account: AccountId, level: Option<AccessLevel>) {
        if self.is_login_node() {
            self.ask_directory(ToDirectory::Tell(account, level));
        }
    }

    /// The realms that an account is offered.
    pub(super) fn realms_for(&self, level: AccessLevel) -> Result<Vec<Realm>, LoginRefusal> {
        let open = self.gate.realms.iter();
        let open: Vec<_> = open
            .filter(|it| it.listing.minimum_level <= level)
            .cloned()
            .collect();
        match (open.is_empty(), self.gate.realms.is_empty()) {
            (false, _) => Ok(open),
            (true, false) => Err(LoginRefusal::AccountBlocked),
            (true, true) => Err(LoginRefusal::CommunicationProblem),
        }
    }

    pub(super) fn issue_pass(&mut self, connection: ConnectionId, ticket: Ticket, index: u16) {
        let Some(realm) = ticket.realms.get(usize::from(index)) else {
            return self.refuse_login(connection, LoginRefusal::CommunicationProblem);
        };
        let relay = Relay {
            address: *realm.address.ip(),
            port: realm.address.port(),
            key: self.gate.unused_key(),
        };
        self.set_stage(connection, Stage::Issuing(relay));
        let realm = realm.id.clone();
        self.ask_directory(ToDirectory::Issue(
            connection,
            realm,
            relay.key,
            ticket.pass,
        ));
    }

    /// A pass holds no password, so guesses at its key count as failed log-ins.
    pub(super) fn redeem_pass(&mut self, connection: ConnectionId, login: &GameLogin) {
        let Some(session) = self.sessions.get_mut(&connection) else {
            return;
        };
        if !matches!(session.stage, Stage::GameLogin(key) if key == login.key) {
            return self.refuse_login(connection, LoginRefusal::InvalidCredentials);
        }
        if !(self.gate.throttle).begin_attempt(session.peer, self.now.uptime) {
            return self.refuse_login(connection, LoginRefusal::CommunicationProblem);
        }
        session.stage = Stage::Redeeming(login.account.clone());
        self.ask_directory(ToDirectory::Redeem(connection, login.key));
    }

    fn finish_redeeming(&mut self, connection: ConnectionId, pass: Result<Pass, LoginFailure>) {
        let Some(Stage::Redeeming(name)) = self.take_stage(connection) else {
            return self.close(connection);
        };
        let pass = pass.and_then(|pass| match pass.name == name {
            true => Ok(pass),
            false => Err(LoginFailure::BadCredentials),
        });
        if pass != Err(LoginFailure::BadCredentials) {
            (self.gate.throttle).forgive_attempt(self.sessions[&connection].peer);
        }
        let minimum = self.settings().realm_directory.minimum_account_type;
        let refusal = match pass {
            Ok(pass) if pass.account.level >= minimum => return self.seat_holder(connection, pass),
            Err(LoginFailure::BadCredentials) => LoginRefusal::InvalidCredentials,
            other => super::refusal_for(other.err()),
        };
        self.refuse_login(connection, refusal);
    }

    pub(super) fn take_stage(&mut self, connection: ConnectionId) -> Option<Stage> {
        let session = self.sessions.get_mut(&connection)?;
        Some(mem::replace(&mut session.stage, Stage::Opening))
    }

    fn ask_directory(&mut self, request: ToDirectory) {
        self.outbox.push(Output::Directory(request));
    }
}

//! What staff do, for the audit log. The driver writes it down.

use std::net::IpAddr;

use moongate_values::{AccessLevel, Serial};
use moongate_world::{ItemId, Items, MobileId};

use crate::Output;
use crate::state::State;
use crate::targeting::Pick;

/// A member of the staff, and the way by which they reach the shard.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Actor {
    pub via: Via,
    pub level: AccessLevel,
    /// The terminal and `mgctl` have no account.
    pub account: Option<String>,
    pub character: Option<String>,
    pub address: Option<IpAddr>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum Via {
    Game,
    Terminal,
    Mgctl,
    Web,
}

/// One line of the audit log. It holds no password.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StaffAction {
    pub actor: Actor,
    /// The kind, such as `command`, `refused` or `pick`.
    pub action: &'static str,
    pub command: Option<String>,
    pub target: Option<String>,
}

impl Actor {
    /// Whoever has the server's machine.
    pub fn owner(via: Via) -> Self {
        Self {
            via,
            level: AccessLevel::Administrator,
            account: None,
            character: None,
            address: None,
        }
    }

    pub fn did(&self, action: &'static str, command: Option<String>) -> StaffAction {
        StaffAction {
            actor: self.clone(),
            action,
            command,
            target: None,
        }
    }
}

impl State {
    pub(crate) fn actor_of(&self, player: MobileId) -> Option<Actor> {
        let connection = self.players.get(&player)?.connection;
        let account = &self.seat(connection)?.account;
        Some(Actor {
            via: Via::Game,
            level: account.level,
            account: Some(account.name.clone()),
            character: Some(self.world.mobile(player)?.name.clone()),
            address: Some(self.sessions.get(&connection)?.peer),
        })
    }

    /// Notes a staff command. A line that names none is left out: it may be a mistyped `account`.
    pub(crate) fn audit_command(&mut self, actor: &Actor, line: &str) {
        let name = line.split_whitespace().next().unwrap_or_default();
        let action = match self.level_of_command(name) {
            None | Some(AccessLevel::Regular) => return,
            Some(_) if actor.level == AccessLevel::Regular => return,
            Some(needed) if needed > actor.level => "refused",
            Some(_) => "command",
        };
        let action = actor.did(action, Some(without_password(line)));
        self.outbox.push(Output::Audit(Box::new(action)));
    }

    pub(crate) fn audit_pick(&mut self, player: MobileId, command: &str, pick: Pick) {
        let place = pick.spot.to_string();
        let target = match pick.object {
            Some(serial) => format!("{} at {place}", self.audited_name(serial)),
            None => place,
        };
        self.audit_player(player, "pick", command.to_owned(), target);
    }

    pub(crate) fn audit_player(
        &mut self,
        player: MobileId,
        action: &'static str,
        command: String,
        target: String,
    ) {
        if let Some(actor) = self.actor_of(player) {
            let action = StaffAction {
                target: Some(target),
                ..actor.did(action, Some(command))
            };
            self.outbox.push(Output::Audit(Box::new(action)));
        }
    }

    pub(crate) fn audited_name(&self, serial: Serial) -> String {
        let mobile = MobileId::from_serial(serial).and_then(|id| self.world.mobile(id));
        let item = ItemId::from_serial(serial).and_then(|id| self.world.item(id));
        let name = (mobile.map(|it| it.name.clone())).or_else(|| Some(self.item_name(item?)));
        format!("{serial} {}", name.unwrap_or_default())
    }
}

/// A command line as it may be shown or kept.
///
/// A misused `account` may have its password anywhere, so only what is known to be safe stays.
pub fn without_password(line: &str) -> String {
    let words: Vec<_> = line.split_whitespace().collect();
    let [name, arguments @ ..] = &words[..] else {
        return String::new();
    };
    if !name.eq_ignore_ascii_case("account") {
        return words.join(" ");
    }
    let verb = arguments.first().map(|verb| verb.to_lowercase());
    let is_level = |word: &str| word.parse::<AccessLevel>().is_ok();
    match (verb.as_deref(), arguments) {
        (Some("list" | "level" | "ban" | "unban"), _) => words.join(" "),
        (Some("create"), [_, account, _, level]) if is_level(level) => {
            format!("account create {account} *** {level}")
        }
        (Some(verb @ ("create" | "password")), [_, account, _, ..]) => {
            format!("account {verb} {account} ***")
        }
        _ => "account ***".to_owned(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_way_of_typing_account_shows_the_password() {
        for (typed, noted) in [
            ("account create ann SECRET", "account create ann ***"),
            (
                "ACCOUNT Create ann SECRET game_master",
                "account create ann *** game_master",
            ),
            ("account create ann two SECRET", "account create ann ***"),
            (
                "account password ann two SECRET",
                "account password ann ***",
            ),
            ("account password SECRET", "account ***"),
            ("account pasword ann SECRET", "account ***"),
            ("account  ban Ann Lee", "account ban Ann Lee"),
            ("broadcast Hello there", "broadcast Hello there"),
        ] {
            assert_eq!(without_password(typed), noted);
        }
    }
}

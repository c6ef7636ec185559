//! Commands about the shard as a whole.

use std::time::Duration;

use moongate_values::Serial;
use moongate_world::MobileId;

use super::Outcome;
use crate::messages::Message;
use crate::state::State;
use crate::timers::Timer;
use crate::{Caller, Output, Request};

const MAX_SHUTDOWN_SECONDS: u64 = 86_400;

impl State {
    pub(super) fn echo(&mut self, _: Caller, arguments: &[&str]) -> Outcome {
        match arguments {
            [] => Outcome::Misused,
            words => Outcome::Done(words.join(" ")),
        }
    }

    pub(super) fn version(&mut self, _: Caller, _: &[&str]) -> Outcome {
        Outcome::Done(format!("Moongate {}", env!("CARGO_PKG_VERSION")))
    }

    pub(super) fn uptime(&mut self, _: Caller, _: &[&str]) -> Outcome {
        let seconds = self.now.uptime.as_secs();
        let (hours, minutes, seconds) = (seconds / 3600, seconds / 60 % 60, seconds % 60);
        let time = format!("{hours}:{minutes:02}:{seconds:02}");
        Outcome::Done(self.text(Message::Uptime, &[&time, &self.players.len()]))
    }

    pub(super) fn announce(&mut self, _: Caller, arguments: &[&str]) -> Outcome {
        if arguments.is_empty() {
            return Outcome::Misused;
        }
        self.broadcast(&arguments.join(" "));
        Outcome::Done(self.text(Message::Announced, &[&self.players.len()]))
    }

    pub(super) fn account(&mut self, caller: Caller, arguments: &[&str]) -> Outcome {
        if self.is_realm() {
            let advice = "The login node has the accounts: give this command there.";
            return Outcome::Failed(advice.to_owned());
        }
        let words = arguments.iter().map(|word| (*word).to_owned()).collect();
        self.outbox
            .push(Output::Request(caller, Request::Account(words)));
        Outcome::Answered
    }

    pub(super) fn request_reload(&mut self, caller: Caller, arguments: &[&str]) -> Outcome {
        if !arguments.is_empty() {
            return Outcome::Misused;
        }
        self.outbox.push(Output::Request(caller, Request::Reload));
        Outcome::Answered
    }

    pub(super) fn save(&mut self, caller: Caller, _: &[&str]) -> Outcome {
        self.start_saving(caller);
        Outcome::Answered
    }

    pub(super) fn shutdown(&mut self, _: Caller, arguments: &[&str]) -> Outcome {
        let seconds = match arguments {
            [] => 0,
            [seconds] => match seconds.parse() {
                Ok(seconds @ 0..=MAX_SHUTDOWN_SECONDS) => seconds,
                _ => return Outcome::Misused,
            },
            _ => return Outcome::Misused,
        };
        // Even with no delay it is a timer, so that the caller is answered first.
        (self.timers).set(
            self.now.uptime + Duration::from_secs(seconds),
            Timer::Shutdown,
        );
        if seconds == 0 {
            return Outcome::Done(self.text(Message::ShuttingDown, &[]));
        }
        let warning = self.text(Message::ShutdownIn, &[&seconds]);
        self.broadcast(&warning);
        Outcome::Done(warning)
    }

    pub(super) fn character(&mut self, _: Caller, arguments: &[&str]) -> Outcome {
        match arguments {
            ["pending"] => Outcome::Done(self.list_deleted()),
            ["restore", serial] => match serial.parse() {
                Ok(serial) => self.restore_character(serial),
                Err(_) => Outcome::Misused,
            },
            _ => Outcome::Misused,
        }
    }

    /// The most recently deleted first.
    fn list_deleted(&self) -> String {
        let mut deleted: Vec<_> = (self.world.all_characters())
            .filter_map(|(id, mobile)| Some((mobile.character()?.deleted_at?, id, &mobile.name)))
            .collect();
        if deleted.is_empty() {
            return self.text(Message::NoneDeleted, &[]);
        }
        deleted.sort_unstable();
        let lines = deleted
            .iter()
            .rev()
            .map(|(_, id, name)| format!("{id} {name}"));
        lines.collect::<Vec<_>>().join("\n")
    }

    fn restore_character(&mut self, serial: Serial) -> Outcome {
        let deleted = MobileId::from_serial(serial).and_then(|id| {
            let mobile = self.world.mobile(id)?;
            let character = mobile.character().filter(|it| it.deleted_at.is_some())?;
            Some((id, character.account, mobile.name.clone()))
        });
        let Some((id, account, name)) = deleted else {
            return Outcome::Failed(self.text(Message::NotDeleted, &[&serial]));
        };
        let Some(slot) = self.free_slot(account) else {
            return Outcome::Failed(self.text(Message::NoFreeSlot, &[&name]));
        };
        self.world.restore_character(id, slot);
        // The positions in a list that the player has on screen may just have shifted.
        if let Some(&connection) = self.seats.get(&account) {
            self.update_character_list(connection);
        }
        Outcome::Done(self.text(Message::Restored, &[&name]))
    }
}

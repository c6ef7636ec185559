//! `.jail`, `.unjail` and `.prisoners`.

use moongate_values::{AccessLevel, Serial};
use moongate_world::MobileId;

use super::{Outcome, TargetedCommand};
use crate::Caller;
use crate::jail::{JailResult, Warrant};
use crate::messages::Message;
use crate::state::State;
use crate::targeting::Pick;

const SENTENCE_GUMP: &str = "jail_sentence";
const MAX_NAMESAKES_LISTED: usize = 10;

impl State {
    pub(super) fn jail_command(&mut self, caller: Caller, arguments: &[&str]) -> Outcome {
        if self.catalog().jail().is_none() {
            return Outcome::Failed(self.text(Message::NoJail, &[]));
        }
        let staff = self.calling_player(caller);
        // A name may have spaces, but no digits.
        let is_name = |word: &&&str| !word.contains(|letter: char| letter.is_ascii_digit());
        let name_length = 1 + arguments.iter().skip(1).take_while(is_name).count();
        let Some((name, terms)) = arguments.split_at_checked(name_length) else {
            return self.ask_for_prisoner(staff, TargetedCommand::Jail);
        };
        let id = match self.named_mobile(&name.join(" "), |_| true) {
            Ok(id) => id,
            Err(text) => return Outcome::Failed(text),
        };
        match (terms, staff) {
            ([days, reason @ ..], _) => self.pass_sentence(caller, id, days, &reason.join(" ")),
            ([], Some(staff)) => self.open_sentence_gump(staff, id),
            ([], None) => Outcome::Misused,
        }
    }

    pub(super) fn unjail_command(&mut self, caller: Caller, arguments: &[&str]) -> Outcome {
        let staff = self.calling_player(caller);
        if arguments.is_empty() {
            return self.ask_for_prisoner(staff, TargetedCommand::Unjail);
        }
        let name = arguments.join(" ");
        let prisoner = self.named_mobile(&name, |id| self.sentence(id).is_some());
        match prisoner.or_else(|_| self.named_mobile(&name, |_| true)) {
            Ok(id) => self.unjail(staff, self.caller_level(caller), id),
            Err(text) => Outcome::Failed(text),
        }
    }

    pub(super) fn list_prisoners(&mut self, _: Caller, _: &[&str]) -> Outcome {
        let lines = self.sentences().into_iter().map(|(id, it)| {
            let left = self.term_text(it.seconds_left(self.now.wall));
            let line = match it.is_pending() {
                true => Message::CellAwaits,
                false => Message::CellHolds,
            };
            let line = self.text(line, &[&it.cell, &it.name, &id, &left, &it.by]);
            format!("{line} {}", it.reason).trim_end().to_owned()
        });
        let lines: Vec<_> = lines.collect();
        Outcome::Done(match lines.is_empty() {
            true => self.text(Message::JailEmpty, &[]),
            false => lines.join("\n"),
        })
    }

    pub(super) fn jail_picked(&mut self, staff: MobileId, pick: Pick) {
        self.with_picked_mobile(staff, pick, |state, id| state.open_sentence_gump(staff, id));
    }

    pub(super) fn unjail_picked(&mut self, staff: MobileId, pick: Pick) {
        self.with_picked_mobile(staff, pick, |state, id| {
            state.unjail(Some(staff), state.level(staff), id)
        });
    }

    fn with_picked_mobile(
        &mut self,
        staff: MobileId,
        pick: Pick,
        action: impl FnOnce(&mut Self, MobileId) -> Outcome,
    ) {
        let Some(id) = pick.object.and_then(MobileId::from_serial) else {
            return self.tell(staff, Message::NotDone, &[]);
        };
        let outcome = action(self, id);
        if let Some(player) = self.players.get(&staff) {
            self.conclude(Caller::Player(player.connection), "", outcome);
        }
    }

    fn ask_for_prisoner(&mut self, staff: Option<MobileId>, command: TargetedCommand) -> Outcome {
        let Some(staff) = staff else {
            return Outcome::Misused;
        };
        self.ask_target(staff, command);
        Outcome::Done(self.text(Message::PickMobile, &[]))
    }

    fn open_sentence_gump(&mut self, staff: MobileId, id: MobileId) -> Outcome {
        if !self.may_judge(Some(staff), self.level(staff), id) {
            return Outcome::Failed(self.text(Message::JailRefused, &[]));
        }
        if self.catalog().gump(SENTENCE_GUMP).is_none() {
            return Outcome::Failed(self.text(Message::UnknownGump, &[&SENTENCE_GUMP]));
        }
        let values = [
            ("prisoner", id.to_string()),
            ("name", self.prisoner_name(id)),
            ("days", "1".to_owned()),
        ];
        let values = values.map(|(key, value)| (key.to_owned(), value));
        self.queue_gump(staff, SENTENCE_GUMP, values.into());
        Outcome::Answered
    }

    fn pass_sentence(&mut self, caller: Caller, id: MobileId, days: &str, reason: &str) -> Outcome {
        let Some(cell) = self.cell_for(id) else {
            return Outcome::Failed(self.text(Message::JailFull, &[]));
        };
        let warrant = Warrant {
            cell,
            days: days.parse().unwrap_or(0),
            by: self.calling_player(caller),
            level: self.caller_level(caller),
            reason,
        };
        let result = self.jail(id, &warrant);
        let message = match result {
            JailResult::Ok => Message::Jailed,
            JailResult::Pending => Message::JailPending,
            JailResult::Disabled => Message::NoJail,
            JailResult::NoSuchCell => Message::NoSuchCell,
            JailResult::CellOccupied => Message::CellOccupied,
            JailResult::BadDays => Message::JailBadDays,
            JailResult::NotInWorld => Message::PrisonerGone,
            JailResult::Refused => Message::JailRefused,
            JailResult::MapNotLoaded => Message::CellOffTheMap,
        };
        let max_days = self.settings().ultima.jail.max_days;
        let text = self.text(message, &[&self.prisoner_name(id), &cell, &max_days]);
        match result {
            JailResult::Ok | JailResult::Pending => Outcome::Done(text),
            _ => Outcome::Failed(text),
        }
    }

    fn unjail(&mut self, by: Option<MobileId>, level: AccessLevel, id: MobileId) -> Outcome {
        let name = self.prisoner_name(id);
        if !self.may_judge(by, level, id) {
            Outcome::Failed(self.text(Message::JailRefused, &[]))
        } else if self.release(id) {
            Outcome::Done(self.text(Message::Unjailed, &[&name]))
        } else {
            Outcome::Failed(self.text(Message::NotJailed, &[&name]))
        }
    }

    fn prisoner_name(&self, id: MobileId) -> String {
        (self.world.mobile(id)).map_or_else(String::new, |it| it.name.clone())
    }

    /// The mobile with that serial, or the one wanted character with that name.
    fn named_mobile(
        &self,
        name: &str,
        is_wanted: impl Fn(MobileId) -> bool,
    ) -> Result<MobileId, String> {
        let by_serial = name.parse::<Serial>().ok().and_then(MobileId::from_serial);
        if let Some(id) = by_serial.filter(|id| self.world.mobile(*id).is_some()) {
            return Ok(id);
        }
        let lower = name.to_lowercase();
        let namesakes = self.world.all_characters().filter(|(id, mobile)| {
            let is_deleted = mobile.character().is_some_and(|it| it.deleted_at.is_some());
            !is_deleted && mobile.name.to_lowercase() == lower && is_wanted(*id)
        });
        let ids: Vec<_> = namesakes
            .map(|it| it.0)
            .take(MAX_NAMESAKES_LISTED)
            .collect();
        let describe = |id: &MobileId| match self.spot_of(*id) {
            Some(spot) => format!("{id} {spot}"),
            None => id.to_string(),
        };
        match ids[..] {
            [] => Err(self.text(Message::NobodyNamed, &[&name])),
            [id] => Ok(id),
            _ => {
                let list = ids.iter().map(describe).collect::<Vec<_>>().join("\n");
                Err(format!(
                    "{}\n{list}",
                    self.text(Message::Namesakes, &[&name])
                ))
            }
        }
    }
}

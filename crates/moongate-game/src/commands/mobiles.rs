//! Staff's commands on mobiles.

use moongate_templates::Kind;
use moongate_world::{ItemId, Mobile, MobileId};

use super::{Outcome, TargetedCommand};
use crate::messages::Message;
use crate::state::State;
use crate::targeting::Pick;

/// The most fame or karma that staff give.
pub(crate) const MAX_REPUTE: i32 = 32_000;

/// What is to be done to the mobile that is picked.
#[derive(Clone, Copy, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub(crate) enum Treatment {
    Kill,
    Resurrect,
    Tame(MobileId),
    Animate(u16),
    Hits(u16),
    Mana(u16),
    Stamina(u16),
    Hunger(u8),
    Thirst(u8),
    Criminal(bool),
    Murders(u16),
    Fame(i32),
    Karma(i32),
}

impl State {
    pub(super) fn spawn(&mut self, player: MobileId, arguments: &[&str]) -> Outcome {
        let [id] = arguments else {
            return Outcome::Misused;
        };
        let catalog = self.catalog();
        let Some(template) = catalog
            .mobile(id)
            .or_else(|| catalog.mobile(&id.to_lowercase()))
        else {
            let mut text = self.text(Message::UnknownMobile, &[id]);
            if let Some(similar) = catalog.closest(Kind::Mobile, id) {
                text = format!("{text} {}", self.text(Message::DidYouMean, &[&similar]));
            }
            return Outcome::Failed(text);
        };
        let template = template.id.clone();
        let question = self.text(Message::PickSpot, &[&template]);
        self.ask_target(player, TargetedCommand::Spawn(template));
        Outcome::Done(question)
    }

    pub(super) fn spawn_at(&mut self, player: MobileId, template: &str, pick: Pick) {
        let Some(template) = self.catalog().mobile(template).cloned() else {
            return self.tell(player, Message::UnknownMobile, &[&template]);
        };
        match self.spawn_npc(&template, pick.spot, |_| {}) {
            Ok(id) => {
                let name = self
                    .world
                    .mobile(id)
                    .map(|it| it.name.clone())
                    .unwrap_or_default();
                self.tell(player, Message::Added, &[&name, &id, &pick.spot]);
            }
            Err(refusal) => self.tell(player, Message::NotAdded, &[&refusal]),
        }
    }

    pub(super) fn kill_command(&mut self, player: MobileId, arguments: &[&str]) -> Outcome {
        self.ask_whom(player, arguments.is_empty().then_some(Treatment::Kill))
    }

    pub(super) fn resurrect_command(&mut self, player: MobileId, arguments: &[&str]) -> Outcome {
        self.ask_whom(player, arguments.is_empty().then_some(Treatment::Resurrect))
    }

    pub(super) fn tame_command(&mut self, player: MobileId, arguments: &[&str]) -> Outcome {
        let name = arguments.join(" ");
        let is_named = |id: &MobileId| match self.world.mobile(*id) {
            _ if name.is_empty() => *id == player,
            mobile => mobile.is_some_and(|it| it.name.eq_ignore_ascii_case(&name)),
        };
        match self.online().into_iter().find(is_named) {
            Some(owner) => self.ask_whom(player, Some(Treatment::Tame(owner))),
            None => Outcome::Failed(self.text(Message::NoSuchPlayer, &[&name])),
        }
    }

    pub(super) fn animate_command(&mut self, player: MobileId, arguments: &[&str]) -> Outcome {
        self.ask_whom(
            player,
            arguments.join(" ").parse().ok().map(Treatment::Animate),
        )
    }

    pub(super) fn fame(&mut self, player: MobileId, arguments: &[&str]) -> Outcome {
        let value = arguments.join(" ").parse().ok();
        self.ask_whom(
            player,
            value
                .filter(|it| (0..=MAX_REPUTE).contains(it))
                .map(Treatment::Fame),
        )
    }

    pub(super) fn karma(&mut self, player: MobileId, arguments: &[&str]) -> Outcome {
        let value = arguments.join(" ").parse().ok();
        let value = value.filter(|it| (-MAX_REPUTE..=MAX_REPUTE).contains(it));
        self.ask_whom(player, value.map(Treatment::Karma))
    }

    pub(super) fn set(&mut self, player: MobileId, arguments: &[&str]) -> Outcome {
        let [what, value] = arguments else {
            return Outcome::Misused;
        };
        let need = || value.parse().ok().filter(|level| *level <= Mobile::SATED);
        let treatment = match (what.to_lowercase().as_str(), value.to_lowercase().as_str()) {
            ("hits", _) => value.parse().ok().map(Treatment::Hits),
            ("mana", _) => value.parse().ok().map(Treatment::Mana),
            ("stamina", _) => value.parse().ok().map(Treatment::Stamina),
            ("hunger", _) => need().map(Treatment::Hunger),
            ("thirst", _) => need().map(Treatment::Thirst),
            ("murders", _) => value.parse().ok().map(Treatment::Murders),
            ("criminal", "1" | "true" | "on") => Some(Treatment::Criminal(true)),
            ("criminal", "0" | "false" | "off") => Some(Treatment::Criminal(false)),
            _ => None,
        };
        self.ask_whom(player, treatment)
    }

    pub(super) fn hide(&mut self, player: MobileId, _: &[&str]) -> Outcome {
        self.set_hidden(player, true);
        Outcome::Done(self.text(Message::NowHidden, &[]))
    }

    pub(super) fn unhide(&mut self, player: MobileId, _: &[&str]) -> Outcome {
        self.set_hidden(player, false);
        Outcome::Done(self.text(Message::NowSeen, &[]))
    }

    /// Not on staff of a higher level.
    pub(super) fn treat(&mut self, player: MobileId, treatment: Treatment, pick: Pick) {
        let mobile = pick.object.and_then(MobileId::from_serial);
        let mobile = mobile.filter(|id| self.level(*id) <= self.level(player));
        let is_done = match (treatment, mobile, pick.object.and_then(ItemId::from_serial)) {
            (Treatment::Resurrect, _, Some(corpse)) => self.raise_corpse(corpse).is_some(),
            (_, Some(id), _) => self.treat_mobile(id, treatment),
            _ => false,
        };
        self.tell(
            player,
            if is_done {
                Message::Done
            } else {
                Message::NotDone
            },
            &[],
        );
    }

    fn treat_mobile(&mut self, id: MobileId, treatment: Treatment) -> bool {
        match treatment {
            Treatment::Kill => return self.kill(id, None),
            Treatment::Resurrect => return self.resurrect(id),
            Treatment::Tame(owner) => return self.adopt(owner, id),
            Treatment::Animate(action) => self.animate(id, action, 5, 1),
            Treatment::Hits(_) | Treatment::Mana(_) | Treatment::Stamina(_) if self.is_dead(id) => {
                return false;
            }
            Treatment::Hits(value) => self.change_pools(id, |it| it.hits = value),
            Treatment::Mana(value) => self.change_pools(id, |it| it.mana = value),
            Treatment::Stamina(value) => self.change_pools(id, |it| it.stamina = value),
            Treatment::Hunger(value) => self.edit_mobile(id, |it| it.hunger = value),
            Treatment::Thirst(value) => self.edit_mobile(id, |it| it.thirst = value),
            Treatment::Criminal(value) => self.set_criminal(id, value),
            Treatment::Murders(value) => self.set_murders(id, value, value),
            Treatment::Fame(value) => self.edit_mobile(id, |it| it.repute.fame = value),
            Treatment::Karma(value) => self.edit_mobile(id, |it| it.repute.karma = value),
        }
        true
    }

    fn ask_whom(&mut self, player: MobileId, treatment: Option<Treatment>) -> Outcome {
        let Some(treatment) = treatment else {
            return Outcome::Misused;
        };
        self.ask_target(player, TargetedCommand::Treat(treatment));
        Outcome::Done(self.text(Message::PickMobile, &[]))
    }
}

//! Casting a spell: the words, the wait and the choice of a target. Nothing is spent before
//! [`release`], so a cast that ends in any other way costs nothing.

mod books;
mod objects;
mod release;
mod travel;

use std::time::Duration;

use moongate_content::Spell;
use moongate_protocol::{SpeechKind, TargetIntent};
use moongate_templates::Catalog;
use moongate_values::{Layer, Serial, SpellTarget};
use moongate_world::{ItemId, Items, Limits, MobileId};
use rustc_hash::FxHashMap;

pub(crate) use self::books::{SPELLS_TAG, bit, is_book, spells_named};
pub(crate) use self::release::{Aim, mana_of};
pub(crate) use self::travel::Travel;
use crate::handling::plan_into;
use crate::messages::Message;
use crate::state::State;
use crate::targeting::{Pick, Purpose};
use crate::timers::Timer;

/// How many tiles a spell reaches.
const RANGE: u16 = 12;
const DELAY_PER_CIRCLE: Duration = Duration::from_millis(250);
const RECOVERY: Duration = Duration::from_millis(750);
const TIME_TO_AIM: Duration = Duration::from_secs(30);

#[derive(Default)]
pub(crate) struct Magery {
    casts: FxHashMap<MobileId, Cast>,
    ready_at: FxHashMap<MobileId, Duration>,
}

#[derive(Clone, Copy)]
struct Cast {
    spell: u8,
    scroll: Option<ItemId>,
    /// Given by a script, in place of a cursor.
    target: Option<Serial>,
    /// The words have been said, and the player has the cursor.
    is_aiming: bool,
    due: Duration,
}

pub(crate) fn spell(catalog: &Catalog, number: u8) -> Option<&Spell> {
    catalog.spells().iter().find(|spell| spell.id == number)
}

pub(crate) fn script_path(spell: &Spell) -> String {
    format!("spells/{}.lua", spell.key)
}

impl State {
    pub(crate) fn request_cast(&mut self, player: MobileId, number: u16) {
        if self.may_act(player) {
            self.cast(player, u8::try_from(number).unwrap_or(0), None, None);
        }
    }

    /// Starts a spell, or tells the caster why not.
    pub(crate) fn cast(
        &mut self,
        id: MobileId,
        number: u8,
        scroll: Option<ItemId>,
        target: Option<Serial>,
    ) -> bool {
        let catalog = self.catalog().clone();
        let known = spell(&catalog, number).ok_or(Message::SpellUnknown);
        let started = known.and_then(|spell| {
            self.check_readiness(id)?;
            self.check_means(id, spell, scroll)?;
            self.free_hands(id)?;
            self.say_the_words(id, spell, scroll, target);
            Ok(())
        });
        started.inspect_err(|why| self.tell(id, *why, &[])).is_ok()
    }

    pub(crate) fn is_casting(&self, id: MobileId) -> bool {
        self.magery.casts.contains_key(&id)
    }

    /// Ruins a player's spell above the first circle, while its words are being said.
    pub(crate) fn disturb(&mut self, id: MobileId) -> bool {
        let cast = self.magery.casts.get(&id).filter(|it| !it.is_aiming);
        let spell = cast.and_then(|cast| spell(self.catalog(), cast.spell));
        let is_ruined = spell.is_some_and(|it| it.circle > 1) && !self.is_npc(id);
        if is_ruined {
            self.cancel_cast(id);
            self.tell(id, Message::SpellDisturbed, &[]);
        }
        is_ruined
    }

    /// Returns whether it was casting.
    pub(crate) fn cancel_cast(&mut self, id: MobileId) -> bool {
        let Some(cast) = self.magery.casts.remove(&id) else {
            return false;
        };
        if cast.is_aiming {
            self.cancel_target(id);
        } else {
            self.fall_silent(id);
        }
        true
    }

    /// For a mobile that dies or leaves the world.
    pub(crate) fn stop_casting(&mut self, id: MobileId) {
        self.cancel_cast(id);
        self.magery.ready_at.remove(&id);
    }

    /// The words have been said, or the time to aim is up.
    pub(crate) fn continue_cast(&mut self, id: MobileId) {
        let (uptime, catalog) = (self.now.uptime, self.catalog().clone());
        let Some(&cast) = self.magery.casts.get(&id).filter(|it| it.due <= uptime) else {
            return;
        };
        self.cancel_cast(id);
        let Some(spell) = spell(&catalog, cast.spell).filter(|_| !cast.is_aiming) else {
            return;
        };
        match cast.target {
            _ if spell.target == SpellTarget::None => self.release_spell(id, cast, Aim::Nothing),
            Some(serial) => self.release_spell(id, cast, Aim::Object(serial)),
            None => self.ask_to_aim(id, cast, spell),
        }
    }

    /// The answer to a spell's cursor; `None` if it was taken away.
    pub(crate) fn aim_spell(&mut self, id: MobileId, pick: Option<Pick>) {
        if let Some((cast, pick)) = self.magery.casts.remove(&id).zip(pick) {
            self.release_spell(
                id,
                cast,
                pick.object.map_or(Aim::Place(pick.spot), Aim::Object),
            );
        }
    }

    fn check_readiness(&self, id: MobileId) -> Result<(), Message> {
        if self.world.mobile(id).is_some_and(|it| it.casting) {
            Err(Message::CastingAlready)
        } else if (self.magery.ready_at.get(&id)).is_some_and(|at| *at > self.now.uptime) {
            Err(Message::NotRecovered)
        } else {
            Ok(())
        }
    }

    /// A player puts away all but a spellbook.
    fn free_hands(&mut self, id: MobileId) -> Result<(), Message> {
        let hands = [Layer::OneHanded, Layer::TwoHanded].map(|hand| self.world.worn(id, hand));
        let in_the_way = (hands.into_iter().flatten()).filter(|it| !self.is_spellbook(*it));
        let in_the_way: Vec<_> = in_the_way.collect();
        if in_the_way.is_empty() || self.is_npc(id) {
            return Ok(());
        }
        let mut held = in_the_way.iter().filter_map(|it| self.world.item(*it));
        let comes_off = held.all(|it| self.world.facts(&it.nature).movable);
        let backpack = (self.backpack(id).filter(|_| comes_off)).ok_or(Message::HandsNotFree)?;
        let mut plan = self.world.plan(self.now.wall);
        for item in in_the_way {
            plan_into(&mut plan, &mut self.rng, item, backpack, Limits::Enforced)
                .map_err(|_| Message::HandsNotFree)?;
        }
        self.apply(plan.finish());
        Ok(())
    }

    fn say_the_words(
        &mut self,
        id: MobileId,
        spell: &Spell,
        scroll: Option<ItemId>,
        target: Option<Serial>,
    ) {
        self.cancel_cast(id);
        let delay =
            (DELAY_PER_CIRCLE * (u32::from(spell.circle) + 1)).mul_f64(spell.cast_delay_scale);
        let cast = Cast {
            spell: spell.id,
            scroll,
            target,
            is_aiming: false,
            due: self.now.uptime + delay,
        };
        self.keep_cast(id, cast);
        self.reveal(id);
        self.set_casting(id, true);
        self.say_as(id, SpeechKind::Spell, spell.mantra.clone());
        self.act_out(id, [spell.action.into(), 12, 5]);
    }

    fn ask_to_aim(&mut self, id: MobileId, cast: Cast, spell: &Spell) {
        if !self.players.contains_key(&id) {
            return;
        }
        if !spell.prompt.is_empty() {
            self.send(id, moongate_protocol::Speech::system(&spell.prompt));
        }
        let intent = match spell.target {
            _ if spell.harmful => TargetIntent::Harmful,
            SpellTarget::Mobile => TargetIntent::Helpful,
            _ => TargetIntent::Neutral,
        };
        let allows_ground = spell.target == SpellTarget::Location;
        self.ask_target(
            id,
            Purpose::Spell {
                allows_ground,
                intent,
            },
        );
        let due = self.now.uptime + TIME_TO_AIM;
        self.keep_cast(
            id,
            Cast {
                is_aiming: true,
                due,
                ..cast
            },
        );
    }

    fn keep_cast(&mut self, id: MobileId, cast: Cast) {
        self.magery.casts.insert(id, cast);
        self.timers.set(cast.due, Timer::Cast(id));
    }

    fn fall_silent(&mut self, id: MobileId) {
        self.magery.ready_at.insert(id, self.now.uptime + RECOVERY);
        self.set_casting(id, false);
    }

    fn set_casting(&mut self, id: MobileId, is_casting: bool) {
        if let Some(mobile) = self.world.mobile_drifting(id) {
            mobile.casting = is_casting;
        }
        // Its own client then asks for no step. Nobody else needs to know.
        if let Some(mobile) = self.world.mobile(id) {
            self.send(id, crate::appearance::moving(id, mobile, false));
        }
    }
}

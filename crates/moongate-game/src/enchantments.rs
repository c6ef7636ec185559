//! Changes to a mobile that last for a time. None is stored, so none outlasts a restart; their time
//! runs on while a player is away.

use std::collections::BTreeMap;
use std::time::Duration;

use moongate_protocol::NightSight;
use moongate_values::Stat;
use moongate_world::{Bonuses, Looks, MobileId};

use crate::messages::Message;
use crate::state::State;
use crate::timers::Timer;

pub(crate) const LONGEST: Duration = Duration::from_hours(24);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Enchantment {
    Bonus(Attribute),
    Curse(Attribute),
    NightSight,
    Paralysis,
    Disguise,
    Invisibility,
    /// Its strength is the percentage of a blow that goes back to the attacker.
    ReactiveArmor,
    Reflection,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Attribute {
    Stat(Stat),
    Armor,
}

#[derive(Default)]
pub(crate) struct Enchantments(BTreeMap<MobileId, BTreeMap<Enchantment, Term>>);

#[derive(Clone, Copy)]
struct Term {
    strength: u16,
    until: Duration,
}

impl State {
    /// Its strength, if the mobile is under it.
    pub(crate) fn enchantment(&self, id: MobileId, kind: Enchantment) -> Option<u16> {
        Some(self.enchantments.0.get(&id)?.get(&kind)?.strength)
    }

    /// Takes the place of one of its kind. False for the dead, and for those who are away.
    pub(crate) fn enchant(
        &mut self,
        id: MobileId,
        kind: Enchantment,
        strength: u16,
        time: Duration,
    ) -> bool {
        if self.spot_of(id).is_none() || self.is_dead(id) {
            return false;
        }
        let until = self.now.uptime + time;
        let terms = self.enchantments.0.entry(id).or_default();
        terms.insert(kind, Term { strength, until });
        self.timers.set(until, Timer::Enchantments(id));
        self.show_enchantment(id, kind, true);
        true
    }

    /// Returns whether the mobile was under it.
    pub(crate) fn disenchant(&mut self, id: MobileId, kind: Enchantment) -> bool {
        let was_under_it = self.forget_enchantment(id, kind);
        if was_under_it {
            self.show_enchantment(id, kind, false);
        }
        was_under_it
    }

    pub(crate) fn expire_enchantments(&mut self, id: MobileId) {
        let uptime = self.now.uptime;
        self.disenchant_where(id, |term| term.until <= uptime);
    }

    /// For a mobile that dies or is deleted.
    pub(crate) fn end_all_magic(&mut self, id: MobileId) {
        self.stop_casting(id);
        self.cure(id);
        self.disenchant_where(id, |_| true);
    }

    pub(crate) fn enter_with_magic(&mut self, id: MobileId) {
        if self.enchantment(id, Enchantment::NightSight).is_some() {
            self.show_night_sight(id);
        }
        self.resume_poison(id);
    }

    /// The list of characters shows true names, and nobody wakes frozen.
    pub(crate) fn leave_with_magic(&mut self, id: MobileId) {
        self.stop_casting(id);
        self.disenchant(id, Enchantment::Disguise);
        self.disenchant(id, Enchantment::Paralysis);
    }

    /// Its timed bonus less its timed curse.
    pub(crate) fn timed_change(&self, id: MobileId, attribute: Attribute) -> i32 {
        let strength = |kind| i32::from(self.enchantment(id, kind).unwrap_or(0));
        strength(Enchantment::Bonus(attribute)) - strength(Enchantment::Curse(attribute))
    }

    /// A statistic takes its pool along.
    pub(crate) fn with_timed_changes(&self, id: MobileId, mut bonuses: Bonuses) -> Bonuses {
        for (index, stat) in [Stat::Str, Stat::Dex, Stat::Int].into_iter().enumerate() {
            let change = self.timed_change(id, Attribute::Stat(stat));
            bonuses.stats[index] = bonuses.stats[index].saturating_add(change);
            bonuses.pools[index] = bonuses.pools[index].saturating_add(change);
        }
        bonuses.armor = (bonuses.armor).saturating_add(self.timed_change(id, Attribute::Armor));
        bonuses
    }

    /// False if it is frozen already, or cannot be harmed.
    pub(crate) fn paralyze(&mut self, id: MobileId, time: Duration) -> bool {
        let is_paralyzed = self.world.mobile(id).is_some_and(|it| !it.frozen)
            && !self.is_invulnerable(id)
            && self.enchant(id, Enchantment::Paralysis, 0, time);
        if is_paralyzed {
            self.tell(id, Message::Paralyzed, &[]);
        }
        is_paralyzed
    }

    /// False if it is disguised already.
    pub(crate) fn disguise(&mut self, id: MobileId, looks: Looks, time: Duration) -> bool {
        let is_possible = self.enchantment(id, Enchantment::Disguise).is_none()
            && self.enchant(id, Enchantment::Disguise, 0, time);
        if is_possible {
            let own = self.swap_looks(id, looks);
            self.edit_mobile(id, |it| it.true_looks = own.map(Box::new));
            self.dismount_if_unfit(id);
        }
        is_possible
    }

    /// Whoever shows or hides a mobile takes over from its invisibility.
    pub(crate) fn forget_invisibility(&mut self, id: MobileId) {
        if self.forget_enchantment(id, Enchantment::Invisibility) {
            self.edit_mobile(id, |it| it.invisible = false);
        }
    }

    fn forget_enchantment(&mut self, id: MobileId, kind: Enchantment) -> bool {
        let Some(terms) = self.enchantments.0.get_mut(&id) else {
            return false;
        };
        let was_there = terms.remove(&kind).is_some();
        if terms.is_empty() {
            self.enchantments.0.remove(&id);
        }
        was_there
    }

    fn disenchant_where(&mut self, id: MobileId, is_over: impl Fn(Term) -> bool) {
        let terms = self.enchantments.0.get(&id).into_iter().flatten();
        let over = terms.filter(|(_, term)| is_over(**term));
        for kind in over.map(|(kind, _)| *kind).collect::<Vec<_>>() {
            self.disenchant(id, kind);
        }
    }

    fn show_enchantment(&mut self, id: MobileId, kind: Enchantment, is_on: bool) {
        match kind {
            Enchantment::Bonus(_) | Enchantment::Curse(_) => self.derive_fields(id),
            Enchantment::NightSight => self.show_night_sight(id),
            Enchantment::Paralysis => {
                self.edit_mobile(id, |it| it.frozen = is_on);
                self.show_mobile_change(id);
            }
            Enchantment::Invisibility => self.change_sight(id, |state| {
                state.edit_mobile(id, |it| (it.hidden, it.invisible) = (is_on, is_on));
            }),
            Enchantment::Disguise if !is_on => {
                let own = self
                    .world
                    .mobile_mut(id)
                    .and_then(|it| it.true_looks.take());
                if let Some(own) = own {
                    self.swap_looks(id, *own);
                }
            }
            Enchantment::Disguise | Enchantment::ReactiveArmor | Enchantment::Reflection => {}
        }
    }

    fn swap_looks(&mut self, id: MobileId, new: Looks) -> Option<Looks> {
        let mobile = self.world.mobile_mut(id)?;
        let old = Looks {
            name: std::mem::replace(&mut mobile.name, new.name),
            body: std::mem::replace(&mut mobile.body, new.body),
            hue: std::mem::replace(&mut mobile.hue, new.hue),
        };
        self.show_mobile_change(id);
        self.show_name(id);
        self.dismount_if_unfit(id);
        Some(old)
    }

    fn show_night_sight(&mut self, id: MobileId) {
        let level = self.enchantment(id, Enchantment::NightSight).unwrap_or(0);
        let (serial, level) = (id.serial(), u8::try_from(level).unwrap_or(u8::MAX));
        self.send(id, NightSight { serial, level });
    }
}

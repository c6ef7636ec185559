//! Loyalty: time and refused orders wear it down, and food restores it.

use std::ops::RangeInclusive;
use std::time::Duration;

use moongate_values::{FoodKind, Skill, SoundKind};
use moongate_world::{Bond, Item, ItemId, Items, MobileId};
use rand::RngExt;

use crate::messages::Message;
use crate::state::State;
use crate::timers::Timer;

/// A creature that takes no more Animal Taming than this always obeys.
const DOCILE: f64 = 29.1;
/// At this loyalty or less its owner is warned.
const RESTLESS: u8 = 20;
const EATING_SOUND: u16 = 0x3A;

/// The graphics of the classic foods, so that any shard's own templates of them are eaten.
#[rustfmt::skip]
const CLASSIC_FOODS: &[(FoodKind, &[RangeInclusive<u16>])] = &[
    (FoodKind::Meat, &[
        0x0976..=0x0979, 0x09B7..=0x09BC, 0x09C0..=0x09C1, 0x09C9..=0x09C9, 0x09D3..=0x09D3,
        0x09F1..=0x09F2, 0x1607..=0x160A,
    ]),
    (FoodKind::Fish, &[0x097A..=0x097B, 0x09CC..=0x09CF, 0x0DD6..=0x0DD9]),
    (FoodKind::Fruit, &[
        0x0994..=0x0994, 0x09D0..=0x09D2, 0x0C5C..=0x0C5D, 0x0C64..=0x0C67, 0x0C6A..=0x0C6E,
        0x0C70..=0x0C75, 0x0C77..=0x0C7C, 0x0C7F..=0x0C82, 0x171D..=0x172D,
    ]),
    (FoodKind::Grain, &[0x0F34..=0x0F36, 0x100C..=0x100D, 0x103B..=0x103C, 0x1EBD..=0x1EBD]),
    (FoodKind::Eggs, &[0x09B5..=0x09B6]),
];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Obedience {
    Ok,
    Refused,
    WentWild,
    NotOwner,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Feeding {
    Ok,
    NotItsFood,
    NotHungry,
    NotOwner,
}

impl State {
    /// From 0 to 1: how likely a creature is to do as this player says.
    pub(crate) fn control_chance(&self, player: MobileId, pet: MobileId) -> f64 {
        let needed = self.tamable(pet).map_or(0.0, |it| it.min_skill);
        if needed <= DOCILE || self.is_staff(player) {
            return 1.0;
        }
        let taming = self.skill_of(player, Skill::AnimalTaming);
        let margin = (4.0 * taming + self.skill_of(player, Skill::AnimalLore)) / 5.0 - needed;
        let percent = 70.0 + margin * if margin > 0.0 { 6.0 } else { 14.0 };
        let lost = (self.bond_of(pet)).map_or(0, |it| Bond::DEVOTED.saturating_sub(it.loyalty));
        (percent.clamp(22.0, 99.0) - f64::from(lost)).max(0.0) / 100.0
    }

    /// Rolls whether a pet heeds an order, and moves its loyalty.
    pub(crate) fn obey(&mut self, player: MobileId, pet: MobileId) -> Obedience {
        if !self.is_pet_of(pet, player) || self.spot_of(pet).is_none() {
            return Obedience::NotOwner;
        }
        if self.rng.random::<f64>() < self.control_chance(player, pet) {
            self.gain_loyalty(pet, self.pet_settings().obey_gain);
            return Obedience::Ok;
        }
        self.make_noise(pet, SoundKind::StartAttack);
        self.tell_of_pet(player, Message::PetRefuses, pet);
        match self.lose_loyalty(pet, self.pet_settings().disobey_loss) {
            true => Obedience::WentWild,
            false => Obedience::Refused,
        }
    }

    /// A pet eats as much of a pile as it has need of.
    pub(crate) fn feed(&mut self, player: MobileId, pet: MobileId, food: ItemId) -> Feeding {
        let bond = self.bond_of(pet).filter(|_| self.is_pet_of(pet, player));
        let Some((bond, spot)) = bond.zip(self.spot_of(pet)) else {
            return Feeding::NotOwner;
        };
        let item = self
            .world
            .item(food)
            .filter(|_| self.world.count_inside(food) == 0);
        let item = item.filter(|it| {
            self.food_kind(it)
                .is_some_and(|it| self.diet(pet).contains(&it))
        });
        let Some(amount) = item.map(|it| it.amount) else {
            return Feeding::NotItsFood;
        };
        let gain = self.pet_settings().food_gain;
        let wanted = Bond::DEVOTED.saturating_sub(bond.loyalty).div_ceil(gain);
        let eaten = u8::try_from(amount).map_or(wanted, |it| it.min(wanted));
        let left = amount - u16::from(eaten);
        if eaten == 0
            || self
                .change_items(|plan| plan.set_amount(food, left))
                .is_err()
        {
            return Feeding::NotHungry;
        }
        self.gain_loyalty(pet, eaten.saturating_mul(gain));
        self.play_sound(spot, EATING_SOUND);
        Feeding::Ok
    }

    /// For an item that a player drops on a pet of theirs. False if it is no food of the pet's.
    pub(crate) fn offer_food(&mut self, player: MobileId, pet: MobileId, food: ItemId) -> bool {
        let message = match self.feed(player, pet, food) {
            Feeding::Ok => Message::PetEats,
            Feeding::NotHungry => Message::PetNotHungry,
            Feeding::NotItsFood | Feeding::NotOwner => return false,
        };
        self.tell_of_pet(player, message, pet);
        true
    }

    /// One that `data/taming.toml` lacks eats meat, unless it is summoned.
    pub(crate) fn diet(&self, pet: MobileId) -> &[FoodKind] {
        match self.tamable(pet) {
            Some(tamable) => &tamable.food,
            None if self.is_summoned(pet) => &[],
            None => &[FoodKind::Meat],
        }
    }

    /// Once a minute: pets that are out grow less loyal, and strays whose time is up leave.
    pub(crate) fn tend_pets(&mut self) {
        (self.timers).set(self.now.uptime + Duration::from_mins(1), Timer::Pets);
        let settings = self.pet_settings();
        let (interval, loss) = (settings.loyalty_drain_minutes, settings.loyalty_drain);
        let pets = self.online().into_iter().flat_map(|it| self.pets_of(it));
        let out = pets.filter(|(pet, _)| self.spot_of(*pet).is_some() && !self.is_summoned(*pet));
        for (pet, _) in Vec::from_iter(out) {
            let minutes = self.pets.minutes_out.entry(pet).or_default();
            *minutes += 1;
            if *minutes >= interval {
                *minutes = 0;
                self.lose_loyalty(pet, loss);
            }
        }
        let due = self.pets.strays.iter().filter(|it| *it.1 <= self.now.wall);
        for stray in Vec::from_iter(due.map(|(id, _)| *id)) {
            self.remove_npc(stray);
        }
    }

    pub(super) fn make_noise(&mut self, pet: MobileId, kind: SoundKind) {
        if let Some((spot, sound)) = self.spot_of(pet).zip(self.sound_of(pet, kind)) {
            self.play_sound(spot, sound);
        }
    }

    fn gain_loyalty(&mut self, pet: MobileId, gain: u8) {
        self.edit_bond(pet, |it| {
            it.loyalty = it.loyalty.saturating_add(gain).min(Bond::DEVOTED)
        });
    }

    /// Returns whether it has gone wild.
    fn lose_loyalty(&mut self, pet: MobileId, loss: u8) -> bool {
        self.edit_bond(pet, |it| it.loyalty = it.loyalty.saturating_sub(loss));
        let Some(bond) = self.bond_of(pet).filter(|it| it.loyalty <= RESTLESS) else {
            return false;
        };
        if bond.loyalty == 0 {
            self.tell_of_pet(bond.owner, Message::PetGoesWild, pet);
            self.release_pet(pet);
        } else {
            self.tell_of_pet(bond.owner, Message::PetRestless, pet);
        }
        bond.loyalty == 0
    }

    fn food_kind(&self, item: &Item) -> Option<FoodKind> {
        let (catalog, id) = (self.catalog(), self.world.template_id(&item.nature));
        let is_it = |listed: &String| catalog.item(listed).is_some_and(|it| it.id == id);
        let mut own = catalog.pet_foods().iter();
        let own = own.find(|food| food.items.iter().any(is_it));
        own.map(|food| food.kind).or_else(|| {
            let has_it = |ranges: &[RangeInclusive<u16>]| {
                ranges.iter().any(|it| it.contains(&item.nature.graphic.0))
            };
            let classic = CLASSIC_FOODS.iter().find(|(_, ranges)| has_it(ranges));
            classic.map(|(kind, _)| *kind)
        })
    }
}

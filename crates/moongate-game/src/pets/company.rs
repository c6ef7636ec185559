//! Pets come into the world with their owner, travel with them, and leave with them.

use moongate_values::{Direction, Named};
use moongate_world::{Bond, Keeping, MobileId, Order, Spot};

use crate::state::State;

/// A pet that follows at most this far behind goes along on a jump.
const TRAVELS_WITHIN: u16 = 12;

impl State {
    /// For an owner who leaves the world or goes to jail. Summons do not wait.
    pub(crate) fn put_pets_away(&mut self, owner: MobileId) {
        for (pet, _) in Vec::from_iter(self.pets_of(owner)) {
            if self.is_summoned(pet) {
                self.unsummon(pet);
            } else {
                // One that is falling would otherwise come back alive, with no hit points.
                self.finish_fall(pet);
                self.take_pet_off_map(pet);
            }
        }
    }

    /// Those that followed their owner come back beside them, and the others where they were.
    pub(crate) fn bring_pets_out(&mut self, owner: MobileId) {
        let Some(beside) = self.spot_of(owner) else {
            return;
        };
        for (pet, bond) in Vec::from_iter(self.pets_of(owner)) {
            let mobile = self.world.mobile(pet).filter(|it| !it.is_on_map());
            let Some(left_at) = mobile.map(|it| it.spot()) else {
                continue;
            };
            if bond.keeping == Keeping::Out && !self.is_in_jail(owner) {
                let waits = !is_at_heel(bond) && self.is_on_a_map(left_at);
                let spot = waits.then_some(left_at);
                self.put_pet_on_map(pet, spot.unwrap_or_else(|| self.spot_for_pet(pet, beside)));
            }
        }
    }

    /// For an owner who has jumped `from` a spot, by whatever means.
    pub(crate) fn take_pets_along(&mut self, owner: MobileId, from: Spot) {
        let has_pets = self.pets.owned.contains_key(&owner);
        let Some(to) = self.spot_of(owner).filter(|_| has_pets) else {
            return;
        };
        if self.is_in_jail(owner) {
            self.dismount(owner);
            return self.put_pets_away(owner);
        }
        for (pet, bond) in Vec::from_iter(self.pets_of(owner)) {
            let here = self.spot_of(pet);
            if here.is_some_and(|it| it.is_within(TRAVELS_WITHIN, from))
                && is_at_heel(bond)
                && !self.is_dead(pet)
                && !self.bars(pet, to)
            {
                self.stop_fight(pet);
                self.teleport(pet, self.spot_for_pet(pet, to));
            }
        }
        self.bring_pets_out(owner);
    }

    pub(super) fn take_pet_off_map(&mut self, pet: MobileId) {
        self.stop_fight(pet);
        self.show_departure(pet);
        self.world.take_off_map(pet);
        self.routes.forget(pet);
    }

    pub(super) fn put_pet_on_map(&mut self, pet: MobileId, spot: Spot) {
        let Some(facing) = self.world.mobile(pet).map(|it| it.facing()) else {
            return;
        };
        self.world.move_mobile(pet, spot, facing);
        self.mirror_owner(pet);
        self.edit_mobile(pet, |it| it.frozen = false);
        self.world.put_on_map(pet);
        self.show_arrival(pet);
        self.after_arrival(pet, None);
    }

    /// An empty tile beside its owner's, or else that one.
    pub(super) fn spot_for_pet(&self, pet: MobileId, owners: Spot) -> Spot {
        let mover = self.mover(pet);
        let mut beside =
            (Direction::ALL.iter()).filter_map(|way| self.step_of(&mover, owners, *way));
        let empty = beside.find(|spot| self.world.mobiles_near(*spot, 0).next().is_none());
        empty.unwrap_or(owners)
    }
}

fn is_at_heel(bond: Bond) -> bool {
    match bond.order {
        Order::Follow(leader) => leader == bond.owner,
        Order::Come | Order::Guard | Order::Kill(_) => true,
        Order::Stay | Order::Stop | Order::Unruly => false,
    }
}

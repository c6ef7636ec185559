//! The stables. All keepers share them, so a pet is claimed in any town.

use moongate_world::{Bond, Keeping, MobileId, Order};

use crate::gold::{in_full, take_coins, take_funds};
use crate::state::State;

/// Anything but `Ok` has changed nothing.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Stabling {
    Ok,
    NotOwner,
    Summoned,
    Fighting,
    Full,
    NotEnoughGold,
    NoSuchPet,
    TooManyFollowers,
    NoPlayer,
}

impl State {
    pub(crate) fn stabled_pets(&self, owner: MobileId) -> impl Iterator<Item = MobileId> {
        let pets = self.pets_of(owner);
        pets.filter_map(|(pet, bond)| (bond.keeping == Keeping::Stabled).then_some(pet))
    }

    /// The fee comes from the backpack, and then from the bank.
    pub(crate) fn stable(&mut self, owner: MobileId, pet: MobileId) -> Stabling {
        let settings = &self.settings().ultima.stable;
        let (places, fee) = (usize::from(settings.max_pets), u64::from(settings.fee));
        if !self.can_use_stables(owner) {
            return Stabling::NoPlayer;
        } else if !self.heeds(pet, owner) {
            return Stabling::NotOwner;
        } else if self.is_summoned(pet) {
            return Stabling::Summoned;
        } else if self.target_of(pet).is_some() {
            return Stabling::Fighting;
        } else if self.stabled_pets(owner).count() >= places {
            return Stabling::Full;
        }
        let (backpack, bank) = (self.backpack(owner), self.bank_box(owner));
        let paid = self.change_items(|plan| {
            let owed = take_coins(plan, backpack, fee);
            in_full(take_funds(plan, bank, owed))
        });
        if paid.is_err() {
            return Stabling::NotEnoughGold;
        }
        self.take_pet_off_map(pet);
        self.edit_bond(pet, |it| it.keeping = Keeping::Stabled);
        self.send_status(owner, owner);
        Stabling::Ok
    }

    /// It comes out fed, and follows.
    pub(crate) fn claim(&mut self, owner: MobileId, pet: MobileId) -> Stabling {
        let Some(spot) = self.spot_of(owner).filter(|_| self.can_use_stables(owner)) else {
            return Stabling::NoPlayer;
        };
        if !self.stabled_pets(owner).any(|it| it == pet) {
            return Stabling::NoSuchPet;
        } else if !self.has_room_for(owner, self.slots_of(pet)) {
            return Stabling::TooManyFollowers;
        }
        self.edit_bond(pet, |it| {
            (it.keeping, it.order) = (Keeping::Out, Order::Follow(owner));
            it.loyalty = Bond::DEVOTED;
        });
        self.put_pet_on_map(pet, self.spot_for_pet(pet, spot));
        self.send_status(owner, owner);
        Stabling::Ok
    }

    fn can_use_stables(&self, id: MobileId) -> bool {
        self.players.contains_key(&id) && !self.is_dead(id) && !self.is_in_jail(id)
    }
}

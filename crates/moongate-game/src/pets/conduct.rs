//! How a pet carries out its order.

use std::time::Duration;

use moongate_world::{MobileId, Order, Spot};

use crate::npcs::{Goal, Progress};
use crate::state::State;
use crate::timers::Timer;

const FOLLOWING_DISTANCE: u16 = 2;
/// It runs after a leader who is farther than this.
const RUNS_BEYOND: u16 = 3;
/// It waits where it is for a leader, and gives up on a foe, who is farther than this.
const LOSES_TRACK_AT: u16 = 32;
const GUARDING_RANGE: u16 = 12;
const WALK: Duration = Duration::from_millis(400);
const RUN: Duration = Duration::from_millis(200);
const GALLOP: Duration = Duration::from_millis(100);

impl State {
    pub(crate) fn set_order(&mut self, pet: MobileId, order: Order) {
        self.stop_fight(pet);
        self.routes.forget(pet);
        self.edit_bond(pet, |bond| bond.order = order);
        self.mind_owner(pet);
    }

    /// One thought of a creature that may have an owner. True if that takes the place of its own.
    pub(crate) fn mind_owner(&mut self, pet: MobileId) -> bool {
        let Some(bond) = self.bond_of(pet) else {
            return false;
        };
        self.mirror_owner(pet);
        match bond.order {
            Order::Unruly => return false,
            _ if self.is_dead(pet) => return true,
            Order::Kill(foe) if !self.can_hunt(pet, foe) => {
                self.set_order(pet, Order::Follow(bond.owner));
            }
            Order::Kill(foe) if self.target_of(pet) != Some(foe) => _ = self.attack(pet, foe),
            Order::Guard | Order::Stop => self.keep_watch(pet, bond.owner, bond.order),
            _ => {}
        }
        if !self.pets.striding.contains(&pet) {
            self.stride(pet);
        }
        true
    }

    /// One step. Thoughts come too seldom to keep up with a player, so it times the next itself.
    pub(crate) fn stride(&mut self, pet: MobileId) {
        self.pets.striding.remove(&pet);
        let (Some(bond), Some(here)) = (self.bond_of(pet), self.spot_of(pet)) else {
            return;
        };
        let (other, is_foe) = match (bond.order, self.target_of(pet)) {
            (Order::Kill(foe), _) | (Order::Guard | Order::Stop, Some(foe)) => (foe, true),
            (Order::Follow(leader), _) => (leader, false),
            (Order::Come | Order::Guard, _) => (bond.owner, false),
            (Order::Stay | Order::Stop | Order::Unruly, _) => return,
        };
        let there = self.trail(pet, other);
        let Some(there) = there.filter(|_| !is_foe || !self.can_strike(pet, other)) else {
            return;
        };
        let pace = match self.is_mounted(other) {
            _ if is_foe || here.is_within(RUNS_BEYOND, there) => WALK,
            false => RUN,
            true => GALLOP,
        };
        let goal = Goal {
            x: there.point.x,
            y: there.point.y,
            z: Some(there.point.z),
            range: if is_foe { 1 } else { FOLLOWING_DISTANCE },
        };
        match (self.walk_to(pet, goal, pace != WALK), bond.order) {
            (Progress::Moving, _) => {
                self.pets.striding.insert(pet);
                self.timers.set(self.now.uptime + pace, Timer::Stride(pet));
            }
            (Progress::Arrived, Order::Come) => self.edit_bond(pet, |it| it.order = Order::Stay),
            _ => {}
        }
    }

    /// Has it look as its owner does to the law.
    pub(super) fn mirror_owner(&mut self, pet: MobileId) {
        let Some(bond) = self.bond_of(pet) else {
            return;
        };
        let standing = self.standing_of(bond.owner);
        if standing != bond.standing {
            self.edit_bond(pet, |bond| bond.standing = standing);
            self.show_mobile_change(pet);
        }
    }

    pub(super) fn can_hunt(&self, pet: MobileId, foe: MobileId) -> bool {
        self.can_fight(pet, foe) && self.trail(pet, foe).is_some()
    }

    /// Drops a foe that it has lost, and on guard takes on the nearest who attacks its owner.
    fn keep_watch(&mut self, pet: MobileId, owner: MobileId, order: Order) {
        match (self.target_of(pet), self.spot_of(owner)) {
            (Some(foe), _) if !self.can_hunt(pet, foe) => _ = self.stop_fight(pet),
            (None, Some(spot)) if order == Order::Guard => {
                let near = self.world.mobiles_near(spot, GUARDING_RANGE);
                let attackers = near.filter(|(id, _)| self.target_of(*id) == Some(owner));
                let nearest = attackers.min_by_key(|(id, at)| (at.distance(spot.point), *id));
                if let Some((foe, _)) = nearest {
                    self.attack(pet, foe);
                }
            }
            _ => {}
        }
    }

    /// Where another is, if a pet can make out the way. It knows its owner even hidden or dead.
    fn trail(&self, pet: MobileId, other: MobileId) -> Option<Spot> {
        let (here, there) = (self.spot_of(pet)?, self.spot_of(other)?);
        let is_known = self.owner_of(pet) == Some(other) || self.perceives(pet, other);
        (is_known && here.is_within(LOSES_TRACK_AT, there)).then_some(there)
    }
}

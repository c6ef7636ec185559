//! The one check of whether a player can get at an item. It looks at the outermost container, and
//! every action makes it anew.

use std::time::Duration;

use moongate_values::Layer;
use moongate_world::{ItemId, Items, MobileId, Place, Spot};

use crate::appearance::visibility;
use crate::rate::Rate;
use crate::state::State;

/// How many tiles away a player can lift and drop.
pub(crate) const ARMS_LENGTH: u16 = 2;
/// How far above or below their feet.
const VERTICAL_REACH: u8 = 24;

/// Lifts and uses. Well above a person's pace, and above the usual macros'.
const ACTIONS: Rate = Rate {
    burst: 40,
    interval: Duration::from_millis(50),
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum OutOfReach {
    /// It does not exist, is on a cursor, or is above the player's level: all look the same.
    NotThere,
    TooFar,
    OutOfSight,
    NotYours,
    HeldForRent,
    /// It is inside a locked container.
    Locked,
}

impl State {
    /// Counts one action against a player's rate, unless that is used up.
    pub(crate) fn may_act(&mut self, player: MobileId) -> bool {
        let uptime = self.now.uptime;
        (self.players.get_mut(&player)).is_some_and(|it| it.actions.spend(ACTIONS, uptime, 1))
    }

    /// Staff reach whatever is in their view range, through walls and on other mobiles too.
    pub(crate) fn reach(&self, actor: MobileId, id: ItemId, range: u16) -> Result<(), OutOfReach> {
        let mut outermost = None;
        for (outer, item) in self.world.lineage(id) {
            if visibility(&self.world, item) > self.level(actor) {
                return Err(OutOfReach::NotThere);
            }
            if self.ransom_of(item).is_some() && !self.is_staff(actor) {
                return Err(OutOfReach::HeldForRent);
            }
            if outer != id {
                self.pass_lock(actor, outer)?;
            }
            outermost = Some(item.place);
        }
        match outermost {
            Some(Place::Ground(spot)) => self.reach_spot(actor, spot, range),
            Some(Place::Worn(owner, Layer::Bank))
                if owner == actor && !self.is_bank_open(owner) && !self.is_staff(actor) =>
            {
                Err(OutOfReach::TooFar)
            }
            Some(Place::Worn(wearer, _)) => self.reach_belongings(actor, wearer),
            _ => Err(OutOfReach::NotThere),
        }
    }

    pub(crate) fn reach_spot(
        &self,
        actor: MobileId,
        spot: Spot,
        range: u16,
    ) -> Result<(), OutOfReach> {
        let feet = self.world.mobile(actor).ok_or(OutOfReach::NotThere)?.spot();
        if self.is_staff(actor) && feet.is_within(self.view_range(), spot) {
            return Ok(());
        }
        if !feet.is_within(range, spot) || feet.point.z.abs_diff(spot.point.z) > VERTICAL_REACH {
            return Err(OutOfReach::TooFar);
        }
        if !self.has_sight(feet, spot) {
            return Err(OutOfReach::OutOfSight);
        }
        Ok(())
    }

    /// Whether `actor` may handle what `owner` wears and carries.
    pub(crate) fn reach_belongings(
        &self,
        actor: MobileId,
        owner: MobileId,
    ) -> Result<(), OutOfReach> {
        if actor == owner {
            Ok(())
        } else if !self.sees_mobile(actor, owner) {
            Err(OutOfReach::NotThere)
        } else if self.is_staff(actor) && self.level(actor) >= self.level(owner) {
            Ok(())
        } else {
            Err(OutOfReach::NotYours)
        }
    }

    /// Where on the map a place is; nowhere if it is with a player who is away.
    pub(crate) fn spot_of_place(&self, place: Place) -> Option<Spot> {
        match place {
            Place::Ground(spot) => Some(spot),
            Place::Worn(mobile, _) | Place::Held(mobile, _) => self.spot_of(mobile),
            Place::Inside(container, _) => {
                self.spot_of_place(self.world.outermost(container)?.1.place)
            }
        }
    }
}

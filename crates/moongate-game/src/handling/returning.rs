//! Empties a cursor when the player's own move did not. The item goes back where it came from if
//! the player could still put it there, and is never lost.

use moongate_world::{Holder, ItemId, Items, Limits, MobileId, Origin, Place, Plan};

use super::{Destination, anywhere_inside, plan_arrival};
use crate::reach::ARMS_LENGTH;
use crate::state::State;

impl State {
    /// After a refused move: to its origin, or else at the player's feet.
    pub(crate) fn bounce_held_item(&mut self, player: MobileId) {
        if let Some(held) = self.world.held(player) {
            self.return_held_item(player, held, None);
        }
    }

    /// When the player has gone: to its origin, or else into the backpack.
    pub(crate) fn stow_held_item(&mut self, player: MobileId) {
        if let Some(held) = self.world.held(player) {
            let backpack = self.backpack(player);
            let inside = backpack.map(|it| anywhere_inside(&self.world, &mut self.rng, held, it));
            self.return_held_item(player, held, inside);
        }
    }

    fn return_held_item(&mut self, player: MobileId, held: ItemId, second: Option<Destination>) {
        let feet = self.world.mobile(player).map(|mobile| mobile.spot());
        let last = feet.map(|feet| Destination::At(Place::Ground(feet)));
        for destination in [self.origin(player, held), second, last]
            .into_iter()
            .flatten()
        {
            let arrival = |plan: &mut Plan| plan_arrival(plan, held, destination, Limits::Waived);
            if self.change_items(arrival).is_ok() {
                return;
            }
        }
    }

    /// Where an item was lifted from, with the rest of its pile, if that is still within reach.
    fn origin(&self, player: MobileId, held: ItemId) -> Option<Destination> {
        let item = self.world.item(held)?;
        let origin = item.place.origin();
        let neighbours: Vec<_> = match origin {
            Origin::Ground(spot) => {
                self.reach_spot(player, spot, ARMS_LENGTH).ok()?;
                self.world.items_near(spot, 0).map(|(id, _)| id).collect()
            }
            Origin::Inside(container, _) => {
                self.reach(player, container, ARMS_LENGTH).ok()?;
                self.pass_lock(player, container).ok()?;
                self.world.contents(Holder::Item(container)).to_vec()
            }
            Origin::Worn(wearer, _) => {
                self.reach_belongings(player, wearer).ok()?;
                Vec::new()
            }
        };
        let place = Place::from(origin);
        // The rest of a split pile is the newest thing there.
        let rest = neighbours.into_iter().filter(|id| {
            (self.world.item(*id)).is_some_and(|other| {
                other.place == place && self.world.can_stack(&item.nature, &other.nature)
            })
        });
        Some(rest.max().map_or(Destination::At(place), |pile| {
            Destination::Pile(pile, place)
        }))
    }
}

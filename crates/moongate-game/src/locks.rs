//! Locked containers. Like a door, one is locked by its prop `locked`, or else by that tag.

use moongate_content::Value;
use moongate_world::{Item, ItemId, Items, MobileId, Place, Prop};

use crate::death::is_corpse;
use crate::reach::OutOfReach;
use crate::state::State;

const LOCKED_PROP: &str = "locked";

impl State {
    /// `None` for what has no lock: anything but a container, a corpse, and what is worn.
    pub(crate) fn is_locked(&self, item: &Item) -> Option<bool> {
        let has_lock = !matches!(item.place, Place::Worn(..))
            && self.world.facts(&item.nature).container
            && !is_corpse(&item.nature);
        has_lock.then(|| match item.nature.props().get(LOCKED_PROP) {
            Some(own) => *own == Prop::Bool(true),
            None => {
                let tags = (self.world.template(&item.nature)).and_then(|it| it.tags.as_ref());
                tags.and_then(|tags| tags.get(LOCKED_PROP)) == Some(&Value::Bool(true))
            }
        })
    }

    /// Whether its own lock lets someone into a container. Staff pass any.
    pub(crate) fn pass_lock(&self, actor: MobileId, id: ItemId) -> Result<(), OutOfReach> {
        let is_locked = self.world.item(id).and_then(|it| self.is_locked(it));
        match is_locked == Some(true) && !self.is_staff(actor) {
            true => Err(OutOfReach::Locked),
            false => Ok(()),
        }
    }

    /// False for what has no lock.
    pub(crate) fn set_locked(&mut self, id: ItemId, is_locked: bool) -> bool {
        let item = self
            .world
            .item(id)
            .filter(|it| self.is_locked(it).is_some());
        let Some(place) = item.map(|it| it.place) else {
            return false;
        };
        self.set_item_prop(id, LOCKED_PROP.to_owned(), Some(Prop::Bool(is_locked)));
        let near = self
            .spot_of_place(place)
            .map(|spot| self.viewers(spot, self.view_range()));
        for viewer in near.unwrap_or_default() {
            self.close_unreachable_containers(viewer.mobile);
        }
        true
    }
}

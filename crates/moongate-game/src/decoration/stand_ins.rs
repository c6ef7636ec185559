//! What doors and teleporters do while their template or their script is gone, so that nobody is
//! shut in. Neither changes the item, which works as before once its script is back.

use moongate_world::{ItemId, Items, MobileId, Place, Prop, Spot};

use super::Kind;
use super::design::destination;
use super::doors::is_placed_door;
use crate::messages::Message;
use crate::state::State;

impl State {
    /// Puts whoever uses a door in the doorway, from where a step leads either way.
    pub(crate) fn squeeze_through(&mut self, player: MobileId, id: ItemId) {
        let Some(door) = self.world.item(id).filter(|item| is_placed_door(item)) else {
            return;
        };
        let is_locked = door.nature.props().get("locked") == Some(&Prop::Bool(true));
        let is_frozen = self.world.mobile(player).is_none_or(|it| it.frozen);
        let (Place::Ground(doorway), false) = (door.place, is_frozen) else {
            return;
        };
        if is_locked && !self.is_staff(player) {
            return self.tell(player, Message::DoorLocked, &[]);
        }
        if self.teleport_if_admitted(player, doorway) {
            self.tell(player, Message::DoorJammed, &[]);
        }
    }

    pub(crate) fn is_placed_teleporter(&self, id: ItemId) -> bool {
        let template = (self.world.item(id)).map(|item| self.world.template_id(&item.nature));
        template == Some(Kind::Teleporter.template())
    }

    /// Sends a player who has stepped on a teleporter where it leads.
    pub(crate) fn follow_teleporter(&mut self, player: MobileId, id: ItemId, from: Spot) {
        let item = self
            .world
            .item(id)
            .filter(|_| self.is_placed_teleporter(id));
        let props = item.map(|item| item.nature.props());
        let active = props.filter(|props| props.get("active") != Some(&Prop::Bool(false)));
        let end = active.and_then(|props| destination(props, from.map));
        if let Some(end) = end.filter(|end| self.is_on_a_map(*end)) {
            self.teleport_if_admitted(player, self.arrival(end));
        }
    }
}

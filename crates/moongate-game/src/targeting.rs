//! The target cursor. A reply counts once, for the cursor that was sent, and only if it names
//! something that the player can see.

use moongate_protocol::{Target, TargetCursor, TargetIntent, TargetReply};
use moongate_values::{Graphic, Serial};
use moongate_world::{ItemId, Items, MobileId, Spot};

use crate::commands::TargetedCommand;
use crate::messages::Message;
use crate::state::State;

#[derive(Default)]
pub(crate) struct Cursor {
    last_id: u32,
    purpose: Option<TargetedCommand>,
}

/// What a player pointed at, checked.
#[derive(Clone, Copy)]
pub(crate) struct Pick {
    /// For an item that is carried or inside another, where that is.
    pub(crate) spot: Spot,
    /// `None` for a static or bare land.
    pub(crate) object: Option<Serial>,
}

impl State {
    pub(crate) fn ask_target(&mut self, id: MobileId, purpose: TargetedCommand) {
        let Some(player) = self.players.get_mut(&id) else {
            return;
        };
        let cursor = &mut player.cursor;
        cursor.last_id = cursor.last_id.wrapping_add(1);
        let packet = TargetCursor {
            allows_ground: purpose.allows_ground(),
            id: cursor.last_id,
            intent: TargetIntent::Neutral,
        };
        cursor.purpose = Some(purpose);
        self.send(id, packet);
    }

    pub(crate) fn cancel_target(&mut self, id: MobileId) {
        let player = self.players.get_mut(&id);
        if player.and_then(|it| it.cursor.purpose.take()).is_some() {
            let cancel = TargetCursor {
                allows_ground: false,
                id: 0,
                intent: TargetIntent::Cancel,
            };
            self.send(id, cancel);
        }
    }

    pub(crate) fn answer_target(&mut self, id: MobileId, reply: TargetReply) {
        let cursor = self.players.get_mut(&id).map(|player| &mut player.cursor);
        let cursor = cursor.filter(|cursor| cursor.last_id == reply.id);
        let Some(purpose) = cursor.and_then(|cursor| cursor.purpose.take()) else {
            return;
        };
        match self.pick(id, reply.target) {
            Some(pick) => self.finish_command(id, purpose, pick),
            None if reply.target == Target::Cancelled => {}
            None => self.tell(id, Message::OutOfSight, &[]),
        }
    }

    fn pick(&self, player: MobileId, target: Target) -> Option<Pick> {
        let (spot, object) = match target {
            Target::Cancelled => return None,
            Target::Tile { at, graphic } => {
                let spot = Spot::new(self.spot_of(player)?.map, at);
                let map = self.maps.get(spot.map)?;
                let is_there = graphic == Graphic(0) || map.has_static(at.x, at.y, at.z, graphic);
                (is_there.then_some(spot)?, None)
            }
            Target::Object(serial) => match MobileId::from_serial(serial) {
                Some(mobile) => (self.spot_of(mobile)?, Some(serial)),
                None => {
                    let id =
                        ItemId::from_serial(serial).filter(|id| self.sees_item(player, *id))?;
                    (
                        self.spot_of_place(self.world.item(id)?.place)?,
                        Some(serial),
                    )
                }
            },
        };
        (self.is_on_a_map(spot) && self.sees_spot(player, spot)).then_some(Pick { spot, object })
    }
}

//! The target cursor. A reply counts once, for the cursor that was sent, and only if it names
//! something that the player can see.

use moongate_protocol::{DoubleClick, Target, TargetCursor, TargetIntent, TargetReply, UseOn};
use moongate_script::Callback;
use moongate_values::{Graphic, Serial};
use moongate_world::{ItemId, Items, MobileId, Spot};

use crate::commands::TargetedCommand;
use crate::messages::Message;
use crate::pets::Aim;
use crate::state::State;

const NO_CURSOR: TargetCursor = TargetCursor {
    allows_ground: false,
    id: 0,
    intent: TargetIntent::Cancel,
};

#[derive(Default)]
pub(crate) struct Cursor {
    last_id: u32,
    purpose: Option<Purpose>,
}

/// Who waits for a player to pick something.
pub(crate) enum Purpose {
    Command(TargetedCommand),
    Pets(Aim),
    Spell {
        allows_ground: bool,
        intent: TargetIntent,
    },
    Script {
        callback: Callback,
        allows_ground: bool,
    },
}

impl From<TargetedCommand> for Purpose {
    fn from(command: TargetedCommand) -> Self {
        Self::Command(command)
    }
}

/// What a player pointed at, checked.
#[derive(Clone, Copy)]
pub(crate) struct Pick {
    /// For an item that is carried or inside another, where that is.
    pub(crate) spot: Spot,
    /// `None` for a static or bare land.
    pub(crate) object: Option<Serial>,
    /// A static's graphic, or else 0.
    pub(crate) graphic: Graphic,
}

impl State {
    pub(crate) fn ask_target(&mut self, id: MobileId, purpose: impl Into<Purpose>) {
        let Some(player) = self.players.get_mut(&id) else {
            return;
        };
        let (cursor, purpose) = (&mut player.cursor, purpose.into());
        cursor.last_id = cursor.last_id.wrapping_add(1);
        let packet = TargetCursor {
            allows_ground: match &purpose {
                Purpose::Command(command) => command.allows_ground(),
                Purpose::Pets(_) => false,
                Purpose::Spell { allows_ground, .. } | Purpose::Script { allows_ground, .. } => {
                    *allows_ground
                }
            },
            id: cursor.last_id,
            intent: match &purpose {
                Purpose::Spell { intent, .. } => *intent,
                _ => TargetIntent::Neutral,
            },
        };
        if let Some(replaced) = cursor.purpose.replace(purpose) {
            self.end_targeting(id, replaced, None);
        }
        self.send(id, packet);
    }

    /// Returns whether the player had a cursor.
    pub(crate) fn cancel_target(&mut self, id: MobileId) -> bool {
        let player = self.players.get_mut(&id);
        let Some(purpose) = player.and_then(|it| it.cursor.purpose.take()) else {
            return false;
        };
        self.send(id, NO_CURSOR);
        self.end_targeting(id, purpose, None);
        true
    }

    /// Uses an item, and answers the cursor if its script opens one.
    pub(crate) fn use_on(&mut self, id: MobileId, UseOn { item, target }: UseOn) {
        let last_cursor = move |state: &Self| state.players.get(&id).map(|it| it.cursor.last_id);
        let before = last_cursor(self);
        let click = DoubleClick {
            serial: item,
            paperdoll: false,
        };
        self.double_click(id, click);
        self.queue.then(move |host| {
            let mut state = host.state().borrow_mut();
            if let Some(cursor) = last_cursor(&state).filter(|it| Some(*it) != before) {
                state.send(id, NO_CURSOR);
                state.answer_cursor(id, cursor, Target::Object(target));
            }
        });
    }

    pub(crate) fn answer_target(&mut self, id: MobileId, reply: TargetReply) {
        self.answer_cursor(id, reply.id, reply.target);
    }

    fn answer_cursor(&mut self, id: MobileId, cursor_id: u32, target: Target) {
        let cursor = self.players.get_mut(&id).map(|player| &mut player.cursor);
        let cursor = cursor.filter(|cursor| cursor.last_id == cursor_id);
        let Some(purpose) = cursor.and_then(|cursor| cursor.purpose.take()) else {
            return;
        };
        let pick = self.pick(id, target);
        if pick.is_none() && target != Target::Cancelled {
            self.tell(id, Message::OutOfSight, &[]);
        }
        self.end_targeting(id, purpose, pick);
    }

    fn end_targeting(&mut self, player: MobileId, purpose: Purpose, pick: Option<Pick>) {
        match (purpose, pick) {
            (Purpose::Command(command), Some(pick)) => self.finish_command(player, command, pick),
            (Purpose::Pets(aim), Some(pick)) => self.finish_aim(player, aim, pick),
            (Purpose::Command(_) | Purpose::Pets(_), None) => {}
            (Purpose::Spell { .. }, _) => self.aim_spell(player, pick),
            (Purpose::Script { callback, .. }, _) => {
                (self.queue).callback(callback, self.picked(pick), player.serial());
            }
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
                Some(mobile) => (
                    self.spot_of(mobile)
                        .filter(|_| self.perceives(player, mobile))?,
                    Some(serial),
                ),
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
        let graphic = match target {
            Target::Tile { graphic, .. } => graphic,
            _ => Graphic(0),
        };
        let pick = Pick {
            spot,
            object,
            graphic,
        };
        (self.is_on_a_map(spot) && self.sees_spot(player, spot)).then_some(pick)
    }
}

//! The rooms of areas: coming into one, its flags, and its passages.

mod items;
mod looking;

use std::collections::BTreeSet;
use std::sync::Arc;
use std::time::Duration;

use moongate_protocol::{Speech, Voice};
use moongate_templates::{Catalog, RoomTemplate};
use moongate_values::ItemKind;
use moongate_world::{ItemId, MobileId, Spot};

use crate::messages::Message;
use crate::speech::one_line;
use crate::state::State;

/// What one packet of speech holds.
const MAX_PARAGRAPH: usize = 2000;

/// What a player has been told of their surroundings.
#[derive(Default)]
pub(crate) struct Visitor {
    room: Option<String>,
    next_noise: Duration,
    /// The items that they know they cannot keep through a logout.
    pub(crate) warned_of: BTreeSet<ItemId>,
    pub(crate) next_warning: Duration,
}

/// Spares a root that uses none of these keys the searches for items that have them.
pub(crate) struct KeysInUse {
    audio: bool,
    pub(crate) unrentable: bool,
}

impl KeysInUse {
    pub(crate) fn of(catalog: &Catalog) -> Self {
        let items = || catalog.items().iter();
        Self {
            audio: items().any(|it| it.kind == Some(ItemKind::Audio)),
            unrentable: catalog.settings().ultima.rent.enabled
                && items().any(|it| it.rent == Some(-1)),
        }
    }
}

impl State {
    pub(crate) fn room_at(&self, spot: Spot) -> Option<&Arc<RoomTemplate>> {
        self.catalog().room_at(spot.map, spot.point)
    }

    pub(crate) fn room_of(&self, id: MobileId) -> Option<&Arc<RoomTemplate>> {
        self.room_at(self.spot_of(id)?)
    }

    /// Shows a player the room that they have come into, and tells scripts.
    pub(crate) fn notice_room(&mut self, id: MobileId) {
        let room = self.room_of(id).cloned();
        let Some(player) = self.players.get_mut(&id) else {
            return;
        };
        let current = room.as_ref().map(|room| &room.id);
        if player.visitor.room.as_ref() == current {
            return;
        }
        let previous = std::mem::replace(&mut player.visitor.room, current.cloned());
        self.announce_room(id, previous, current.cloned());
        if let Some(room) = room {
            let mut name = Speech::system(one_line(&room.name, MAX_PARAGRAPH));
            name.voice.hue = Voice::ROOM_NAME_HUE;
            self.send(id, name);
            self.narrate(id, &room.description);
        }
    }

    pub(crate) fn is_indoors(&self, spot: Spot) -> bool {
        self.room_at(spot).is_some_and(|room| room.indoors)
    }

    /// Whether either of the two stands in a peaceful room.
    pub(crate) fn keeps_peace(&self, one: MobileId, other: MobileId) -> bool {
        let is_sheltered = |id| self.room_of(id).is_some_and(|room| room.peaceful);
        is_sheltered(one) || is_sheltered(other)
    }

    /// Whether `only_for` lets a mobile into a room. Staff and NPCs are not asked.
    pub(crate) fn is_admitted(&self, id: MobileId, room: &RoomTemplate) -> bool {
        room.only_for.is_empty()
            || self.is_npc(id)
            || self.is_staff(id)
            || room.admits(self.class_of(id))
    }

    /// Tells a player who may not go to a spot so. One who is in the room already may move in it.
    pub(crate) fn turns_away(&mut self, id: MobileId, to: Spot) -> bool {
        let is_barred = self.room_at(to).is_some_and(|room| {
            !self.is_admitted(id, room) && self.room_of(id).is_none_or(|own| own.id != room.id)
        });
        if is_barred {
            self.tell(id, Message::RoomNotForYou, &[]);
        }
        is_barred
    }

    pub(crate) fn teleport_if_admitted(&mut self, id: MobileId, to: Spot) -> bool {
        let is_admitted = !self.turns_away(id, to);
        if is_admitted {
            self.teleport(id, to);
        }
        is_admitted
    }

    /// Kills a player who has come into a death trap `from` outside it. Logging in is no coming.
    pub(crate) fn spring_death_trap(&mut self, id: MobileId, from: Option<Spot>) {
        let Some((room, from)) = self.room_of(id).filter(|it| it.death_trap).zip(from) else {
            return;
        };
        let has_entered = self.room_at(from).is_none_or(|before| before.id != room.id);
        if has_entered && self.players.contains_key(&id) && !self.is_staff(id) {
            self.kill(id, None);
        }
    }

    /// The items on the tile have their turn first, and may move the walker away.
    pub(crate) fn step_on_passage(&self, walker: MobileId, spot: Spot) {
        let exit = self.room_at(spot).and_then(|it| it.passage_at(spot.point));
        let end = exit.and_then(|exit| Some((self.catalog().room(&exit.to)?, exit.arrive?)));
        let Some((room, point)) = end else {
            return;
        };
        let end = Spot::new(room.map(), point);
        if self.is_on_a_map(end) && (!self.is_npc(walker) || self.may_pass_to(walker, end)) {
            self.queue.then(move |host| {
                let mut state = host.state().borrow_mut();
                if state.spot_of(walker) == Some(spot) {
                    let end = state.arrival(end);
                    state.teleport_if_admitted(walker, end);
                }
            });
        }
    }

    /// Shows a builder's text. A blank line starts a paragraph; other line ends are the file's own.
    pub(crate) fn narrate(&mut self, player: MobileId, text: &str) {
        let lines: Vec<_> = text.lines().map(str::trim).collect();
        for paragraph in lines
            .split(|line| line.is_empty())
            .filter(|it| !it.is_empty())
        {
            let text = one_line(&paragraph.join(" "), MAX_PARAGRAPH);
            self.send(player, Speech::system(text));
        }
    }
}

//! From what scripts name to what the world has. The `find_` functions are for queries, which
//! answer a stale serial with `nil`; the `need_` ones are for actions, which also log it.

use std::iter;
use std::sync::Arc;

use moongate_script::ScriptError;
use moongate_templates::ItemTemplate;
use moongate_values::{Layer, Serial};
use moongate_world::{Holder, Item, ItemId, Items, Mobile, MobileId, Place, Spot};

use crate::state::State;

impl State {
    pub(super) fn find_item(&self, serial: Serial) -> Option<(ItemId, &Item)> {
        let id = ItemId::from_serial(serial)?;
        Some((id, self.world.item(id)?))
    }

    pub(super) fn find_mobile(&self, serial: Serial) -> Option<(MobileId, &Mobile)> {
        let id = MobileId::from_serial(serial)?;
        Some((id, self.world.mobile(id)?))
    }

    pub(super) fn find_npc(&self, serial: Serial) -> Option<(MobileId, &Mobile)> {
        self.find_mobile(serial).filter(|(_, it)| it.npc.is_some())
    }

    pub(super) fn need_npc(&self, serial: Serial) -> Result<(MobileId, &Mobile), ScriptError> {
        self.find_npc(serial).ok_or_else(|| stale("NPC", serial))
    }

    pub(super) fn find_holder(&self, serial: Serial) -> Option<Holder> {
        let item = self.find_item(serial).map(|(id, _)| Holder::Item(id));
        item.or_else(|| Some(Holder::Mobile(self.find_mobile(serial)?.0)))
    }

    /// All that a container holds, or that a mobile can pay with: an item on a cursor cannot be
    /// taken, so a script that counted it would give its reward for nothing.
    pub(super) fn at_hand(&self, holder: Holder) -> impl Iterator<Item = (ItemId, &Item)> {
        let is_away = |it: &Item| matches!(it.place, Place::Held(..) | Place::Worn(_, Layer::Bank));
        let outer = self
            .world
            .children(holder)
            .filter(move |(_, it)| !is_away(it));
        outer.flat_map(|(id, item)| {
            iter::once((id, item)).chain(self.world.descendants(Holder::Item(id)))
        })
    }

    pub(super) fn need_item(&self, serial: Serial) -> Result<(ItemId, &Item), ScriptError> {
        self.find_item(serial).ok_or_else(|| stale("item", serial))
    }

    /// An item that is not on a cursor.
    pub(super) fn need_unheld_item(&self, serial: Serial) -> Result<ItemId, ScriptError> {
        let (id, _) = self.need_item(serial)?;
        match self.is_held(id) && !self.is_on_offer(id) {
            true => Err(hindered(serial, "on a cursor")),
            false => Ok(id),
        }
    }

    /// An item that is neither worn nor on a cursor.
    pub(super) fn need_loose_item(&self, serial: Serial) -> Result<(ItemId, &Item), ScriptError> {
        self.need_unheld_item(serial)?;
        let (id, item) = self.need_item(serial)?;
        match item.place {
            Place::Worn(..) => Err(hindered(serial, "worn")),
            _ => Ok((id, item)),
        }
    }

    pub(super) fn need_mobile(&self, serial: Serial) -> Result<(MobileId, &Mobile), ScriptError> {
        self.find_mobile(serial)
            .ok_or_else(|| stale("mobile", serial))
    }

    pub(super) fn need_mobile_mut(
        &mut self,
        serial: Serial,
    ) -> Result<(MobileId, &mut Mobile), ScriptError> {
        let id = MobileId::from_serial(serial);
        let found = id.and_then(|id| Some((id, self.world.mobile_mut(id)?)));
        found.ok_or_else(|| stale("mobile", serial))
    }

    /// Does something for a player. A mobile that nobody plays just now is no mistake, only false.
    pub(super) fn for_player(
        &mut self,
        serial: Serial,
        action: impl FnOnce(&mut Self, MobileId),
    ) -> Result<bool, ScriptError> {
        let (id, _) = self.need_mobile(serial)?;
        let is_online = self.players.contains_key(&id);
        if is_online {
            action(self, id);
        }
        Ok(is_online)
    }

    /// Where an item or a mobile is on a map; `None` if its player is away.
    pub(super) fn need_spot_of(&self, serial: Serial) -> Result<Option<Spot>, ScriptError> {
        match serial.is_mobile() {
            true => Ok(self.spot_of(self.need_mobile(serial)?.0)),
            false => Ok(self.spot_of_place(self.need_item(serial)?.1.place)),
        }
    }

    pub(super) fn need_on_a_map(&self, spot: Spot) -> Result<Spot, ScriptError> {
        let outside = || ScriptError::warning(format!("{spot} is off this shard's maps"));
        self.is_on_a_map(spot).then_some(spot).ok_or_else(outside)
    }

    pub(super) fn need_template(&self, id: &str) -> Result<Arc<ItemTemplate>, ScriptError> {
        let template = self.catalog().item(id).cloned();
        // No suggestion: a loop of wrong ids would search all templates each time.
        template.ok_or_else(|| ScriptError::warning(format!("unknown item template `{id}`")))
    }

    pub(super) fn is_held(&self, id: ItemId) -> bool {
        let item = self.world.item(id);
        self.item_in_question == Some(id)
            || item.is_some_and(|it| matches!(it.place, Place::Held(..)))
    }
}

fn stale(kind: &str, serial: Serial) -> ScriptError {
    ScriptError::warning(format!("there is no {kind} {serial}"))
}

fn hindered(serial: Serial, hindrance: &str) -> ScriptError {
    ScriptError::warning(format!(
        "the item {serial} cannot be changed while it is {hindrance}"
    ))
}

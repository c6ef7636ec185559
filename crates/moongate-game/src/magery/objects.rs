//! What magic adds to using an item: books, scrolls, traps, and use from afar.

use moongate_content::Value;
use moongate_values::Graphic;
use moongate_world::{ItemId, Items, MobileId, Prop};

use super::RANGE;
use crate::messages::Message;
use crate::state::State;

/// The damage of the trap on a container.
const TRAP_PROP: &str = "trap.magic";
const TRAP_RANGE: u16 = 3;
const EXPLOSION: Graphic = Graphic(0x36BD);
const EXPLOSION_SOUND: u16 = 0x307;
/// Lets an item that is neither a door nor a container be used from afar, or keeps one from it.
const AFAR_TAG: &str = "telekinesis";

impl State {
    /// Returns whether that was all that the double click does.
    pub(crate) fn use_by_magic(&mut self, player: MobileId, id: ItemId) -> bool {
        if let Some(number) = self.spell_of_scroll(id) {
            self.cast(player, number, Some(id), None);
            return true;
        }
        self.open_spellbook(player, id)
    }

    pub(crate) fn can_use_from_afar(&self, player: MobileId, id: ItemId) -> bool {
        let Some(item) = self.world.item(id) else {
            return false;
        };
        let template = self.world.template(&item.nature);
        let answers = match template.and_then(|it| it.tags.as_ref()?.get(AFAR_TAG)) {
            Some(tag) => *tag == Value::Bool(true),
            None => self.is_door(item) || self.world.facts(&item.nature).container,
        };
        answers && self.players.contains_key(&player) && self.reach(player, id, RANGE).is_ok()
    }

    pub(crate) fn use_from_afar(&mut self, player: MobileId, id: ItemId) -> bool {
        let is_possible = self.can_use_from_afar(player, id);
        if is_possible {
            self.use_item(player, id, Some(RANGE));
        }
        is_possible
    }

    /// Returns whether there was one. It never kills, since nobody answers for it.
    pub(crate) fn spring_trap(&mut self, player: MobileId, id: ItemId) -> bool {
        let item = self
            .world
            .item(id)
            .filter(|_| self.reach(player, id, RANGE).is_ok());
        let Some(&Prop::Integer(power)) = item.and_then(|it| it.nature.props().get(TRAP_PROP))
        else {
            return false;
        };
        self.set_item_prop(id, TRAP_PROP.into(), None);
        self.tell(player, Message::TrapSprung, &[]);
        if self.reach(player, id, TRAP_RANGE).is_ok() {
            let hits = self.world.mobile(player).map_or(0, |it| it.pools.hits);
            let damage = u16::try_from(power)
                .unwrap_or(0)
                .min(hits.saturating_sub(1));
            self.show_on(player, EXPLOSION, EXPLOSION_SOUND);
            self.harm(player, damage, None);
        }
        true
    }
}

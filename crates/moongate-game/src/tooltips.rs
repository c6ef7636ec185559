//! What things are called: tooltips, and the label that a single click shows.

use std::fmt::Display;
use std::hash::BuildHasher;
use std::time::Duration;

use moongate_books::escape_html;
use moongate_protocol::{
    ClilocSpeech, Language, Speech, SpeechKind, Tooltip, TooltipLine, TooltipRevision, Voice,
};
use moongate_values::{Hue, LootType, Notoriety, Rarity, Serial};
use moongate_world::{Holder, Item, ItemId, Items, MobileId, Prop};
use rustc_hash::FxBuildHasher;

use crate::combat::durability;
use crate::gold::worth_of_check;
use crate::messages::Message;
use crate::rate::Rate;
use crate::speech::one_line;
use crate::state::State;
use crate::status::whole_stones;

/// Clilocs whose whole text is their one argument, so that the words are the shard's own. EA's
/// client shows each number only once in a tooltip.
const FREE_TEXT: [u32; 2] = [1_042_971, 1_070_722];
/// The prop that names an item by one of the client's own texts.
const LABEL_PROP: &str = "label_number";
const MAX_NAME_CHARACTERS: usize = 128;

/// A client asks for everything in a container as it opens, and again each frame until answered.
const QUESTIONS: Rate = Rate {
    burst: 6000,
    interval: Duration::from_millis(1),
};
/// Weighing this many items costs as much as one plain answer.
const ITEMS_PER_QUESTION: usize = 20;

impl State {
    pub(crate) fn send_tooltips(&mut self, player: MobileId, serials: &[Serial]) {
        for &serial in serials {
            if !self.may_ask(player, ItemId::from_serial(serial)) {
                return;
            }
            if let Some(lines) = self.lines_for(player, serial) {
                self.send(player, tooltip(serial, self.label_number(serial), &lines));
            }
        }
    }

    pub(crate) fn show_label(&mut self, player: MobileId, serial: Serial) {
        let lines = self.may_ask(player, ItemId::from_serial(serial));
        let lines = lines.then(|| self.lines_for(player, serial)).flatten();
        if let Some(name) = lines.and_then(|lines| lines.into_iter().next()) {
            let standing = MobileId::from_serial(serial).and_then(|id| self.notoriety_of(id));
            let hue = standing.map_or(Voice::SYSTEM.hue, label_hue);
            let label = label(serial, hue, name);
            match self.label_number(serial) {
                Some(cliloc) => self.send(player, as_cliloc(label.voice, cliloc)),
                None => self.send(player, label),
            }
        }
    }

    /// Has those who see an item ask for its tooltip again, if theirs is out of date.
    pub(crate) fn refresh_item_tooltip(&mut self, id: ItemId) {
        let Some(item) = self.world.item(id) else {
            return;
        };
        let viewers = self.viewers_of(item);
        if !viewers.is_empty() {
            let revision = self.tooltip_revision(id, item);
            (self.outbox).broadcast(viewers.iter().map(|it| it.connection), revision);
        }
    }

    pub(crate) fn tooltip_revision(&self, id: ItemId, item: &Item) -> TooltipRevision {
        TooltipRevision {
            serial: id.serial(),
            revision: revision(self.label_number(id.serial()), &self.item_lines(id, item)),
        }
    }

    /// Counts a question against a player's rate; one that weighs a container counts for more.
    pub(crate) fn may_ask(&mut self, player: MobileId, about: Option<ItemId>) -> bool {
        let contents = about.map_or(0, |id| self.world.count_inside(id));
        let cost = u32::try_from(1 + contents / ITEMS_PER_QUESTION).unwrap_or(QUESTIONS.burst);
        let uptime = self.now.uptime;
        (self.players.get_mut(&player))
            .is_some_and(|it| it.questions.spend(QUESTIONS, uptime, cost))
    }

    /// An item's own name, or its template's, or the client's for its graphic, or its template's id.
    pub(crate) fn item_name(&self, item: &Item) -> String {
        let template = self.world.template(&item.nature);
        let given = (item.nature.name()).or_else(|| template?.name.as_deref());
        if let Some(name) = given.filter(|name| !name.trim().is_empty()) {
            return name.to_owned();
        }
        let tile = self.catalog().tiles().get(item.nature.graphic);
        match tile.filter(|tile| !tile.name.trim().is_empty()) {
            Some(tile) => inflect(&tile.name, item.amount > 1),
            None => self.world.template_id(&item.nature).to_owned(),
        }
    }

    /// The client's text that stands for the name of an item that has none of its own.
    fn label_number(&self, serial: Serial) -> Option<u32> {
        let nature = &self.world.item(ItemId::from_serial(serial)?)?.nature;
        let is_named = nature.name().is_some_and(|name| !name.trim().is_empty());
        match nature.props().get(LABEL_PROP)? {
            // On the wire, 0 ends a tooltip.
            Prop::Integer(number @ 1..) if !is_named => u32::try_from(*number).ok(),
            _ => None,
        }
    }

    /// The name and what follows it, unless the player cannot see the thing.
    fn lines_for(&self, player: MobileId, serial: Serial) -> Option<Vec<String>> {
        if let Some(id) = MobileId::from_serial(serial) {
            let mobile = self
                .world
                .mobile(id)
                .filter(|_| self.sees_mobile(player, id))?;
            let name = self.name_and_title(id, mobile);
            return Some([name].into_iter().chain(self.pet_label(id)).collect());
        }
        let id = ItemId::from_serial(serial)?;
        match self.world.item(id) {
            Some(item) => self
                .sees_item(player, id)
                .then(|| self.item_lines(id, item)),
            None => Some(self.item_lines(id, &self.shown_ware(player, serial)?)),
        }
    }

    pub(crate) fn item_lines(&self, id: ItemId, item: &Item) -> Vec<String> {
        let name = one_line(&self.item_name(item), MAX_NAME_CHARACTERS);
        let mut lines = vec![match item.amount {
            1 => name,
            amount => format!("{amount} {name}"),
        }];
        let mut add = |message, values: &[&dyn Display]| lines.push(self.text(message, values));
        let template = self.world.template(&item.nature);
        let facts = self.world.facts(&item.nature);
        if let Some(worth) = worth_of_check(&self.world, item) {
            add(Message::TooltipWorth, &[&worth]);
        }
        if let Some(message) = rarity_message(self.rarity_of(&item.nature)) {
            add(message, &[]);
        }
        let loot_type = (item.nature.loot_type).or_else(|| template?.loot_type);
        if let Some(message) = loot_type.and_then(loot_type_message) {
            add(message, &[]);
        }
        let weight = self.world.pile_weight(item);
        if facts.movable && weight.0 > 0 {
            add(Message::TooltipWeight, &[&weight]);
        }
        if facts.container {
            let weight = whole_stones(self.world.weight_inside(Holder::Item(id)));
            add(
                Message::TooltipContents,
                &[&self.world.count_inside(id), &weight],
            );
        }
        let Some(template) = template else {
            return lines;
        };
        if let Some(max) = template.damage_max.filter(|max| *max > 0) {
            add(
                Message::TooltipDamage,
                &[&template.damage_min.unwrap_or(0), &max],
            );
        }
        let numbers = [
            (Message::TooltipSpeed, template.speed),
            (Message::TooltipArmor, template.armor_rating),
            (Message::TooltipStrength, template.strength_required),
        ];
        for (message, number) in numbers {
            if let Some(number) = number.filter(|number| *number > 0) {
                add(message, &[&number]);
            }
        }
        if let Some((left, max)) = durability(item, template) {
            add(Message::TooltipDurability, &[&left, &max]);
        }
        if facts.two_handed {
            add(Message::TooltipTwoHanded, &[]);
        }
        lines.extend(self.effect_lines(item));
        lines.extend(self.trait_lines(template));
        lines.extend(self.rent_line(item));
        lines
    }
}

fn label_hue(notoriety: Notoriety) -> Hue {
    match notoriety {
        Notoriety::Innocent => Hue(0x59),
        Notoriety::Ally => Hue(0x3F),
        Notoriety::Enemy => Hue(0x90),
        Notoriety::Murderer => Hue(0x22),
        Notoriety::Invulnerable => Hue(0x35),
        _ => Voice::SYSTEM.hue,
    }
}

/// Text over an item or a mobile, for one player.
pub(crate) fn label(serial: Serial, hue: Hue, text: String) -> Speech {
    Speech {
        voice: Voice {
            serial,
            kind: SpeechKind::Label,
            hue,
            ..Voice::SYSTEM
        },
        language: Language::ENGLISH,
        name: String::new(),
        text,
    }
}

fn as_cliloc(voice: Voice, cliloc: u32) -> ClilocSpeech {
    ClilocSpeech {
        voice,
        cliloc,
        name: String::new(),
        arguments: String::new(),
    }
}

fn tooltip(serial: Serial, label_number: Option<u32>, lines: &[String]) -> Tooltip {
    let (name, details) = lines.split_at(lines.len().min(1));
    let parts = [name, details].into_iter().zip(FREE_TEXT);
    let parts = parts.filter(|(part, _)| !part.is_empty());
    let lines_on_wire = parts.map(|(part, cliloc)| TooltipLine {
        cliloc,
        arguments: as_argument(&part.join("\n")),
    });
    let mut lines_on_wire: Vec<_> = lines_on_wire.collect();
    if let (Some(cliloc), Some(name)) = (label_number, lines_on_wire.first_mut()) {
        let arguments = String::new();
        *name = TooltipLine { cliloc, arguments };
    }
    Tooltip {
        serial,
        revision: revision(label_number, lines),
        lines: lines_on_wire,
    }
}

fn revision(label_number: Option<u32>, lines: &[String]) -> u32 {
    // The client keeps flags of its own in the top bits.
    u32::try_from(FxBuildHasher.hash_one((label_number, lines)) & 0x03FF_FFFF).unwrap_or_default()
}

/// Keeps the client from reading text as markup, as several arguments or as a cliloc's number.
fn as_argument(text: &str) -> String {
    let plain = text.lines().map(escape_html).collect::<Vec<_>>().join("\n");
    let plain = plain.replace('\t', " ").replace('~', "\u{2DC}");
    match plain.starts_with('#') {
        true => format!(" {plain}"),
        false => plain,
    }
}

/// Picks from a tile's name, where `%s%` is a plural's ending and `%ves/f%` gives both endings.
fn inflect(name: &str, is_plural: bool) -> String {
    let pieces = name.split('%').enumerate().map(|(index, piece)| {
        let (plural, singular) = piece.split_once('/').unwrap_or((piece, ""));
        match (index % 2, is_plural) {
            (0, _) => piece,
            (_, true) => plural,
            (_, false) => singular,
        }
    });
    pieces.collect()
}

fn rarity_message(rarity: Rarity) -> Option<Message> {
    match rarity {
        Rarity::Uncommon => Some(Message::Uncommon),
        Rarity::Rare => Some(Message::Rare),
        Rarity::Epic => Some(Message::Epic),
        Rarity::Legendary => Some(Message::Legendary),
        _ => None,
    }
}

fn loot_type_message(loot_type: LootType) -> Option<Message> {
    match loot_type {
        LootType::Newbied => Some(Message::Newbied),
        LootType::Blessed => Some(Message::Blessed),
        LootType::Cursed => Some(Message::Cursed),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::inflect;

    #[test]
    fn tile_names_take_their_endings_by_number() {
        assert_eq!(inflect("bread loa%ves/f%", false), "bread loaf");
        assert_eq!(inflect("bread loa%ves/f%", true), "bread loaves");
        assert_eq!(inflect("arrow%s% of fire", false), "arrow of fire");
        assert_eq!(inflect("Black Pearl%s", true), "Black Pearls");
    }
}

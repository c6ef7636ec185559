//! From an item's tags to a template's keys.

use std::ops::RangeInclusive;

use moongate_content::{Item, Value};
use moongate_values::{AccessLevel, Graphic, Hue, IntRange, Layer, LootType, Weight};

use super::weapons;
use crate::uox::colours::{self, Colours};
use crate::uox::dfn::Line;
use crate::uox::job::Job;
use crate::uox::lists::Lists;
use crate::uox::numbers::{WORD, exact};
use crate::uox::scripts::Scripts;
use crate::uox::spells;
use crate::uox::templates::{custom_tag, leave_keys_to};

const SHIELD: i32 = 107;
/// The graphics of the potions that are drunk; the script tells each by its colour.
const DRAUGHTS: RangeInclusive<u16> = 0x0F06..=0x0F0C;
const EXPLOSIVE: u16 = 0x0F0D;
const SPAWNING_CONTAINERS: [i32; 3] = [63, 64, 65];
/// A butte is shot at from this far.
const BUTTE_RANGE: u8 = 6;
/// UOX3 refills a chest; here it decays, and its spawn region brings a full one.
const CHEST_MINUTES: u32 = 45;

/// An item with all of its keys, its own or inherited, but for its id and its loot.
#[derive(Default, PartialEq)]
pub(in crate::uox) struct Draft<'a> {
    pub(in crate::uox) item: Item,
    /// UOX3's `type`.
    pub(super) kind: i32,
    /// The name that shops show.
    pub(in crate::uox) true_name: Option<&'a str>,
    /// A vendor who buys an item also buys those with its `sectionid`.
    pub(in crate::uox) section: Option<&'a str>,
    pub(in crate::uox) restock: u16,
    /// The lines that put something in it.
    contents: Vec<&'a Line>,
}

/// Tags that count only together with others.
#[derive(Default)]
struct Pending<'a> {
    scripts: Vec<&'a Line>,
    spawns: Option<&'a Line>,
    /// `morez`, which is a potion's strength.
    strength: Option<&'a Line>,
    /// `morey`, which is a treasure chest's lock.
    lock: Option<&'a Line>,
    is_light: bool,
    hits: u16,
}

pub(super) fn read<'a>(
    job: &Job<'_>,
    colours: &Colours,
    scripts: &Scripts,
    lines: &[&'a Line],
    graphic: u16,
) -> Draft<'a> {
    let (mut draft, mut pending) = (Draft::default(), Pending::default());
    for &line in lines {
        match line.tag.as_str() {
            "color" | "colour" => draft.item.hue = colours::hue(job, line),
            "colorlist" | "colourlist" => draft.item.hue = colours.list(job, line),
            "type" => draft.kind = job.int(line),
            "name2" => draft.true_name = Some(&line.value),
            "sectionid" => draft.section = Some(&line.use_up().value),
            "restock" => draft.restock = job.within(line, WORD),
            "loot" | "packitem" => draft.contents.push(line),
            "spawnobj" | "spawnobjlist" => pending.spawns = Some(line),
            "morey" => pending.lock = Some(line),
            "morez" => pending.strength = Some(line),
            "script" => pending.scripts.push(line),
            "dir" | "direction" => pending.is_light = exact(&line.value) != Some(0),
            "hp" => pending.hits = job.fit(line, job.span(line, WORD).highest(), WORD),
            _ => {
                read_handling(job, line, &mut draft.item);
                read_combat(job, line, &mut draft.item);
            }
        }
    }
    draft.item.item_id = Graphic(graphic);
    let script = match scripts.of_item(&pending.scripts, draft.kind, graphic) {
        // UOX3's associations also catch the odd hat.
        Some("blade") if weapons::kind(graphic).is_none() => None,
        Some("potion") if graphic == EXPLOSIVE => Some("explosion_potion"),
        Some("potion") if !DRAUGHTS.contains(&graphic) => None,
        script => script,
    };
    if script == Some("archery_butte") {
        draft.item.use_range = Some(BUTTE_RANGE);
    }
    if let (Some("potion" | "explosion_potion"), Some(line)) = (script, pending.strength) {
        let strength = Value::Integer(job.int(line).into());
        (draft.item.tags.get_or_insert_default()).insert("potion.strength".to_owned(), strength);
    }
    draft.item.script_id = script.map(str::to_owned);
    draft.settle(&pending);
    draft
}

fn read_handling(job: &Job<'_>, line: &Line, item: &mut Item) {
    match line.tag.as_str() {
        // `#` asks for the client's name.
        "name" => item.name = Some(line.use_up().value.clone()).filter(|name| name != "#"),
        "movable" => {
            item.movable = match job.int(line) {
                1 | 3 => Some(true),
                2 => Some(false),
                _ => None,
            };
        }
        "weight" => item.weight = Some(Weight(job.within(line, 0..=100_000_000))),
        "weightmax" => {
            let hundredths: u32 = job.within(line, 0..=i32::MAX);
            item.max_weight = positive(hundredths.div_ceil(100));
        }
        "maxitems" => item.max_items = positive(job.within(line, WORD)),
        "amount" => item.amount = Some(IntRange::exactly(job.within(line, 1..=0xFFFF))),
        "pileable" => item.stackable = Some(job.int(line) != 0),
        "decay" => item.decays = (job.int(line) != 1).then_some(false),
        "dye" | "dyeable" => item.dyeable = (job.int(line) != 0).then_some(true),
        "layer" => {
            let number = job.int(line);
            let layer = number.try_into().ok().and_then(Layer::from_number);
            if layer.is_none() {
                job.missing(line, "layer", &line.value);
            }
            item.layer = layer;
        }
        "value" => {
            let (buy, sell) = job.pair(line, &line.value);
            if sell > buy {
                job.warn(
                    line,
                    format!("vendors pay {sell} for what they sell at {buy}"),
                );
            }
            let prices = [buy, if sell > 0 { sell } else { buy }];
            [item.buy_price, item.sell_price] =
                prices.map(|price| positive(job.fit(line, price, 0..=i32::MAX)));
        }
        "newbie" => {
            if exact(&line.use_up().value) == Some(0) {
                job.warn(line, "UOX3 takes `newbie` as true whatever its value");
            }
            item.loot_type = Some(LootType::Newbied);
        }
        "visible" => {
            let is_hidden = (1..=3).contains(&job.int(line));
            item.visibility = is_hidden.then_some(AccessLevel::GameMaster);
        }
        "spells" => {
            let contents = Value::Text(spells::book_contents(job, line));
            item.tags
                .get_or_insert_default()
                .insert("spells".to_owned(), contents);
        }
        "custominttag" | "customstringtag" => {
            custom_tag(job, line, item.tags.get_or_insert_default());
        }
        _ => {}
    }
}

fn read_combat(job: &Job<'_>, line: &Line, item: &mut Item) {
    match line.tag.as_str() {
        "damage" | "att" => {
            let damage = job.span(line, WORD);
            item.damage_min = Some(job.fit(line, damage.lowest(), WORD));
            item.damage_max = Some(job.fit(line, damage.highest(), WORD));
        }
        "lodamage" => item.damage_min = Some(job.within(line, WORD)),
        "hidamage" => item.damage_max = Some(job.within(line, WORD)),
        "spd" | "speed" => item.speed = positive(job.within(line, 0..=500)),
        "str" | "st" | "strength" => item.strength_required = positive(job.within(line, WORD)),
        "maxhp" => item.max_hits = positive(job.within(line, WORD)),
        "def" | "defbonus" => {
            let before = item.armor_rating.filter(|_| line.tag == "defbonus");
            let span = job.span(line, WORD);
            let rating = i32::from(before.unwrap_or(0)) + span.lowest().midpoint(span.highest());
            item.armor_rating = positive(job.fit(line, rating, 0..=500));
        }
        _ => {}
    }
}

impl<'a> Draft<'a> {
    fn settle(&mut self, pending: &Pending<'a>) {
        let item = &mut self.item;
        item.weapon_type = weapons::kind(item.item_id.0);
        item.max_hits = item.max_hits.or(positive(pending.hits));
        item.damage_max = item.damage_max.and_then(positive);
        item.damage_min = item.damage_min.min(item.damage_max);
        let is_pile = item.stackable == Some(true);
        item.amount = item.amount.filter(|amount| is_pile && amount.highest() > 1);
        let is_light = pending.is_light || item.script_id.as_deref() == Some("light");
        let is_held = item.layer == Some(Layer::TwoHanded);
        item.two_handed_weapon = (is_held && !is_light && self.kind != SHIELD).then_some(true);
        if let Some(line) = pending.spawns
            && SPAWNING_CONTAINERS.contains(&self.kind)
        {
            self.contents.push(line);
            (item.decays, item.decay_minutes) = (Some(true), Some(CHEST_MINUTES));
            if let Some(lock) = pending.lock.and_then(lock_tags) {
                item.tags.get_or_insert_default().extend(lock);
            }
        }
    }

    /// The item with its loot.
    pub(super) fn filled(&self, job: &Job<'_>, lists: &Lists<'_>) -> Item {
        let mut item = self.item.clone();
        item.loot = lists.contents(job, &self.contents);
        item
    }
}

/// Its four parts: whether it is locked, whether magic opens it, and the least and the most skill.
fn lock_tags(line: &Line) -> Option<[(String, Value); 3]> {
    let parts: Option<Vec<_>> = line.value.split_whitespace().map(exact).collect();
    let [1, _, least, sure] = parts?[..] else {
        return None;
    };
    line.use_up();
    let tags = [
        ("locked", Value::Bool(true)),
        ("lock_skill", Value::Integer(least.into())),
        ("lock_sure_skill", Value::Integer(sure.into())),
    ];
    Some(tags.map(|(key, value)| (key.to_owned(), value)))
}

/// `whole` without what it inherits from `base`; `None` if it would inherit what it must not.
pub(super) fn less(whole: &Item, base: &Item) -> Option<Item> {
    let mut own = whole.clone();
    let fits = leave_keys_to!(own, base:
        name, movable, weight, stackable, layer, weapon_type, damage_min, damage_max, speed,
        decay_minutes, max_items, max_weight, tags,
        hue = Hue::NONE.into(), script_id = String::new(), amount = IntRange::exactly(1),
        two_handed_weapon = false, armor_rating = 0, strength_required = 0, max_hits = 0,
        dyeable = false, buy_price = 0, sell_price = 0, decays = true, loot = Vec::new(),
        loot_type = LootType::Regular, visibility = AccessLevel::Regular,
    );
    if whole.item_id == base.item_id {
        own.item_id = Graphic(0);
    } else if whole.item_id == Graphic(0) {
        return None;
    }
    fits.then_some(own)
}

fn positive<T: Default + PartialEq>(number: T) -> Option<T> {
    (number != T::default()).then_some(number)
}

//! `[SPELL n]`. What a spell does is up to its script, so its key, its kind of target and whether
//! it is an attack are those of the starter spell with its number.

use moongate_content::{Item, Model, Reagent, Spell, SpellFile};
use moongate_values::Graphic;

use super::dfn::{Block, Folder, Line};
use super::job::Job;
use crate::Kind;
use crate::inherit::Inherits;

/// `uox` and `uox-spells` replace each other's spells.
pub(super) const PART: &str = "uox-spells";
const ROW: &str = "spells";
const REFLECTABLE: i32 = 0x40;
const RESISTABLE: i32 = 0x100;
const REAGENTS: [(&str, &str); 8] = [
    ("pearl", "black_pearl"),
    ("moss", "blood_moss"),
    ("garlic", "garlic"),
    ("ginseng", "ginseng"),
    ("drake", "mandrake_root"),
    ("shade", "nightshade"),
    ("silk", "spider_silk"),
    ("ash", "sulfurous_ash"),
];

pub(super) fn convert(job: &Job<'_>, folder: &Folder) {
    if !job.writes(Kind::Spells) || folder.blocks.is_empty() {
        return;
    }
    let shipped = moongate_starter::files().find(|(path, _)| *path == Kind::Spells.place());
    let starter = SpellFile::parse(shipped.map_or("", |(_, text)| text))
        .value
        .unwrap_or_default();
    let items = Items {
        starter: super::items::starter(),
        present: job.items(),
    };
    let mut file = SpellFile::default();
    for block in folder.of_kind("spell") {
        let Some(number) = job.block_number(ROW, block) else {
            continue;
        };
        let Some(usual) = starter.spell.iter().find(|it| i32::from(it.id) == number) else {
            job.skipped(ROW, block, "only the 64 spells of Magery are converted");
            continue;
        };
        if file.spell.iter().any(|it| it.id == usual.id) {
            job.skipped(ROW, block, "another block has its number");
            continue;
        }
        match read(job, block, usual.clone(), &items) {
            Ok(spell) => {
                job.converted(ROW, block, &spell.key);
                file.spell.push(spell);
            }
            Err(why) => job.skipped(ROW, block, why),
        }
    }
    file.spell.sort_by_key(|spell| spell.id);
    if !file.spell.is_empty() {
        job.start_part(PART);
        job.add(Kind::Spells.place(), "spells.dfn", file);
    }
}

/// The `spells` tag of a book from UOX3's two words of bits.
pub(super) fn book_contents(job: &Job<'_>, line: &Line) -> String {
    let word = |text: &str| {
        let hexadecimal = text.strip_prefix("0x").or(text.strip_prefix("0X"));
        let bits = hexadecimal.and_then(|digits| u32::from_str_radix(digits, 16).ok());
        u64::from(bits.unwrap_or_else(|| job.number(line, text).cast_unsigned()))
    };
    let mut words = line.use_up().value.split_whitespace().map(word);
    let bits = words.next().unwrap_or(0) | words.next().unwrap_or(0) << 32;
    let parts = (0..8).flat_map(|circle| match bits >> (8 * circle) & 0xFF {
        0xFF => vec![format!("circle {}", circle + 1)],
        some => {
            let places = (0..8).filter(|place| some >> place & 1 == 1);
            places
                .map(|place| (8 * circle + place + 1).to_string())
                .collect()
        }
    });
    Vec::from_iter(parts).join(", ")
}

struct Items {
    starter: Vec<Item>,
    /// Those of the root and of this conversion.
    present: Vec<Item>,
}

impl Items {
    /// The id of the template that is, or looks like, a starter template.
    fn like(&self, id: &str) -> Option<String> {
        let graphic = self.starter.iter().find(|it| it.id == id)?.item_id;
        let mut present = self.present.iter();
        let named = present
            .clone()
            .find(|it| it.id == id || it.aliases().iter().any(|it| it == id));
        let found = named.or_else(|| present.find(|it| it.item_id == graphic));
        found.map(|it| it.id.clone())
    }
}

fn read(job: &Job<'_>, block: &Block, mut spell: Spell, items: &Items) -> Result<Spell, String> {
    spell.reagents.clear();
    for (tag, id) in REAGENTS {
        let amount = block
            .last(tag)
            .map_or(0, |line| job.within(line, 0..=0xFFFF));
        if amount > 0 {
            let mut reagent = Reagent::default();
            reagent.template = items
                .like(id)
                .ok_or(format!("there is no item for `{id}`"))?;
            reagent.amount = amount;
            spell.reagents.push(reagent);
        }
    }
    spell.scroll = items.like(&spell.scroll).unwrap_or_default();
    for line in block.lines.iter().filter(|line| !line.value.is_empty()) {
        match line.tag.as_str() {
            "name" => spell.name.clone_from(&line.use_up().value),
            "mantra" => spell.mantra.clone_from(&line.use_up().value),
            "targ" => spell.prompt.clone_from(&line.use_up().value),
            "enable" => spell.enabled = job.int(line) != 0,
            "circle" => spell.circle = job.within(line, 1..=8),
            "mana" => spell.mana = Some(job.within(line, 0..=0xFFFF)),
            "action" => spell.action = job.within(line, 16..=17),
            "soundfx" => spell.sound = job.word(line, &line.value),
            "flags" => {
                let flags = job.int(line);
                spell.reflectable = flags & REFLECTABLE != 0;
                spell.resistable = flags & RESISTABLE != 0;
            }
            "statfx" if let Some([high, low, _, duration]) = bytes(job, line) => {
                spell.effect = Graphic(u16::from_be_bytes([high, low]));
                spell.effect_duration = duration.into();
            }
            "movefx" if let Some([high, low, speed]) = bytes(job, line) => {
                spell.projectile = Graphic(u16::from_be_bytes([high, low]));
                spell.projectile_speed = speed;
            }
            _ => {}
        }
    }
    if let Some(line) = block.last("delay") {
        spell.cast_delay_scale = delay_scale(job, line, spell.circle);
    }
    Ok(spell)
}

/// The first hexadecimal bytes of a line.
fn bytes<const N: usize>(job: &Job<'_>, line: &Line) -> Option<[u8; N]> {
    let words = line.use_up().value.split_whitespace().take(N);
    let bytes = words.map(|word| u8::from_str_radix(word.trim_start_matches("0x"), 16).ok());
    let bytes = bytes
        .collect::<Option<Vec<_>>>()
        .and_then(|it| it.try_into().ok());
    if bytes.is_none() {
        job.warn(
            line,
            format_args!("this is not {N} bytes in hexadecimal; took the usual effect"),
        );
    }
    bytes
}

fn delay_scale(job: &Job<'_>, line: &Line, circle: u8) -> f64 {
    let seconds = line.use_up().value.parse::<f64>().ok();
    let Some(seconds) = seconds.filter(|it| it.is_finite()) else {
        job.warn(line, "this is no number of seconds; took the usual delay");
        return 1.0;
    };
    let exact = seconds / (0.25 * f64::from(circle + 1));
    if !(0.01..=10.0).contains(&exact) {
        job.guess(
            line,
            "a delay is from 0.01 to 10 times the usual one; took the nearest",
        );
    }
    (exact.clamp(0.01, 10.0) * 100.0).round() / 100.0
}

//! From an NPC's tags to a template's keys.

use moongate_content::Mobile;
use moongate_values::{Dice, Graphic, Guild, Hue, Movement, Notoriety, Resistance};

use super::Known;
use super::outfit::Outfit;
use crate::Kind;
use crate::uox::dfn::{Block, Line};
use crate::uox::job::Job;
use crate::uox::numbers::{WORD, between, dice, exact};
use crate::uox::templates::{custom_tag, leave_entries_to, leave_keys_to};
use crate::uox::{colours, tags};

/// The bit of `PRIV` that makes an NPC invulnerable.
const INVULNERABLE: i32 = 4;
/// The scripts whose work ours for the same NPCs do.
const REPLACED_SCRIPTS: [&str; 4] = [
    "npc/ai/banker.js",
    "npc/ai/guildmaster.js",
    "npc/ai/shopkeeper.js",
    "npc/ai/stablemaster.js",
];

/// A mobile with all of its keys, its own or inherited, but for its id.
#[derive(Default, PartialEq)]
pub(in crate::uox) struct Draft<'a> {
    pub(in crate::uox) mobile: Mobile,
    /// The lines that stock its shop.
    pub(in crate::uox) shop: Vec<&'a Line>,
    pub(in crate::uox) taming: Option<&'a Line>,
    pub(in crate::uox) food: Option<&'a Line>,
}

/// Tags that count only together with others.
#[derive(Default)]
struct Pending<'a> {
    outfit: Outfit<'a>,
    name: Option<&'a Line>,
    contents: Vec<&'a Line>,
    gold: Vec<Dice>,
    damage: [Option<i32>; 2],
    /// `HP`, `MANA` and `STAMINA`, which count where there is no maximum.
    pools: [Option<Dice>; 3],
    race: Option<i32>,
    ai: i32,
    wanders: bool,
    is_invulnerable: bool,
    has_backpack: bool,
}

pub(super) fn read<'a>(
    job: &Job<'_>,
    known: &Known<'_>,
    block: &Block,
    lines: &[&'a Line],
    body: Option<u16>,
) -> Draft<'a> {
    let (mut draft, mut pending) = (Draft::default(), Pending::default());
    for &line in lines {
        match line.tag.as_str() {
            "shoplist" | "sellitem" | "rshopitem" | "shopitem" => draft.shop.push(line),
            "totame" => draft.taming = Some(line),
            "food" => draft.food = Some(line),
            _ => {
                read_looks(job, known, line, &mut draft.mobile, &mut pending);
                read_numbers(job, line, &mut draft.mobile, &mut pending);
                read_conduct(job, known, line, &mut draft.mobile, &mut pending);
                read_belongings(job, known, line, &mut draft.mobile, &mut pending);
            }
        }
    }
    let mobile = &mut draft.mobile;
    known.bodies.apply(mobile, body, pending.race);
    mobile.name = pending
        .name
        .and_then(|line| known.names.text(job, line, body));
    if mobile.race.is_some() {
        mobile.notoriety.get_or_insert(Notoriety::Attackable);
        mobile.carve = known.carves.get("human").cloned();
    }
    let sells = !draft.shop.is_empty();
    mobile.script_id = script(block, mobile, &pending, sells).map(str::to_owned);
    settle(job, known, mobile, pending);
    draft
}

fn read_looks<'a>(
    job: &Job<'_>,
    known: &Known<'_>,
    line: &'a Line,
    mobile: &mut Mobile,
    pending: &mut Pending<'a>,
) {
    match line.tag.as_str() {
        "name" => pending.name = Some(line.use_up()),
        "namelist" => {
            if let Some(list) = known.names.list(job, line) {
                (mobile.name_list, pending.name) = (Some(list), None);
            }
        }
        "title" => mobile.title = known.names.text(job, line, None),
        "skin" => mobile.skin_hue = colours::hue(job, line),
        "skinlist" => mobile.skin_hue = known.colours.list(job, line),
        "race" => pending.race = Some(job.int(line)),
        "equipitem" => pending.outfit.equip(job, known, line),
        "color" | "colour" | "colorlist" | "colourlist" | "haircolor" | "haircolour"
        | "colormatchhair" | "colourmatchhair" => pending.outfit.colour(job, known, line),
        _ => {}
    }
}

fn read_numbers(job: &Job<'_>, line: &Line, mobile: &mut Mobile, pending: &mut Pending<'_>) {
    let rolled = || Some(dice(job.span(line, WORD)));
    let mut resist = |kind| {
        let percent = dice(job.span(line, 0..=100));
        mobile.resistances.insert(kind, percent);
    };
    match line.tag.as_str() {
        "resistfire" => resist(Resistance::Fire),
        "resistcold" => resist(Resistance::Cold),
        "resistlightning" => resist(Resistance::Energy),
        "resistpoison" => resist(Resistance::Poison),
        "elementresist" => read_resistances(job, line, mobile),
        "str" | "st" | "strength" => mobile.strength = rolled(),
        "dex" | "dx" | "dexterity" => mobile.dexterity = rolled(),
        "int" | "in" | "intelligence" => mobile.intelligence = rolled(),
        "hpmax" => mobile.hits = rolled(),
        "manamax" => mobile.mana = rolled(),
        "staminamax" => mobile.stamina = rolled(),
        "hp" => pending.pools[0] = rolled(),
        "mana" => pending.pools[1] = rolled(),
        "stamina" => pending.pools[2] = rolled(),
        "def" => mobile.armor = rolled(),
        "damage" | "att" => {
            let damage = job.span(line, WORD);
            pending.damage = [Some(damage.lowest()), Some(damage.highest())];
        }
        "lodamage" => pending.damage[0] = Some(job.within(line, WORD)),
        "hidamage" => pending.damage[1] = Some(job.within(line, WORD)),
        "karma" => mobile.karma = Some(job.int(line).into()),
        "fame" => mobile.fame = Some(Dice::constant(job.within(line, WORD))),
        "skill" => {
            let (number, tenths) = job.pair(line, &line.value);
            let points = Dice::constant(job.fit(line, tenths / 10, 0..=120));
            match tags::skill_numbered(number) {
                Some(skill) => drop(mobile.skills.insert(skill, points)),
                None => job.missing(line, "skill", &number.to_string()),
            }
        }
        tag => {
            if let Some(skill) = tags::skill_named(tag) {
                let tenths = job.pair(line, &line.value);
                let [low, high] = [tenths.0, tenths.1].map(|end| job.fit(line, end / 10, 0..=120));
                mobile.skills.insert(skill, dice(between(low, high)));
            }
        }
    }
}

fn read_resistances(job: &Job<'_>, line: &Line, mobile: &mut Mobile) {
    use Resistance::{Cold, Energy, Fire, Poison};
    let words = Vec::from_iter(line.value.split_whitespace());
    if words.len() < 4 {
        return job.warn(line, "UOX3 ignores this without four numbers");
    }
    for (kind, word) in [Fire, Cold, Energy, Poison].into_iter().zip(words) {
        let percent = job.fit(line, job.number(line, word), 0..=100);
        mobile.resistances.insert(kind, Dice::constant(percent));
    }
}

fn read_conduct(
    job: &Job<'_>,
    known: &Known<'_>,
    line: &Line,
    mobile: &mut Mobile,
    pending: &mut Pending<'_>,
) {
    match line.tag.as_str() {
        "flag" => match line.use_up().value.to_lowercase().as_str() {
            "innocent" => mobile.notoriety = Some(Notoriety::Innocent),
            "neutral" => mobile.notoriety = Some(Notoriety::Attackable),
            "evil" => mobile.notoriety = Some(Notoriety::Murderer),
            _ => job.warn(line, "UOX3 ignores any flag but INNOCENT, NEUTRAL and EVIL"),
        },
        "priv" => pending.is_invulnerable = job.int(line) & INVULNERABLE != 0,
        "npcai" => pending.ai = job.int(line),
        "npcwander" => pending.wanders = (2..=4).contains(&job.int(line)),
        // 0 leaves it to the shard's setting.
        "fleeat" => mobile.flee_at = Some(job.within(line, -1..=100)).filter(|at| *at != 0),
        "spattack" => mobile.spell_circles = Some(job.within(line, 0..=8)).filter(|n| *n != 0),
        "controlslots" => mobile.control_slots = Some(job.within(line, 0..=10)).filter(|n| *n > 1),
        "npcguild" => {
            let number = u8::try_from(job.int(line)).ok();
            mobile.npc_guild = number.and_then(|number| Guild::from_number(number.checked_sub(1)?));
            if mobile.npc_guild.is_none() && number != Some(0) {
                job.missing(line, "guild", &line.value);
            }
        }
        "script" => {
            let file = exact(&line.value).and_then(|n| known.scripts.file(n));
            if file.is_some_and(|file| REPLACED_SCRIPTS.contains(&file)) {
                line.use_up();
            }
        }
        "shopkeeper" => _ = line.use_up(),
        "custominttag" | "customstringtag" => custom_tag(job, line, &mut mobile.tags),
        _ => {}
    }
}

fn read_belongings<'a>(
    job: &Job<'_>,
    known: &Known<'_>,
    line: &'a Line,
    mobile: &mut Mobile,
    pending: &mut Pending<'a>,
) {
    match line.tag.as_str() {
        "backpack" => {
            line.use_up();
            pending.has_backpack = true;
        }
        "carve" if job.writes(Kind::Carves) => {
            mobile.carve = known.carves.get(&job.int(line).to_string()).cloned();
            if mobile.carve.is_none() {
                job.missing(line, "carve table", &line.value);
            }
        }
        "gold" => pending.gold.push(dice(job.span(line, WORD))),
        "loot" | "packitem" => pending.contents.push(line),
        _ => {}
    }
    if matches!(line.tag.as_str(), "gold" | "loot" | "packitem") && !pending.has_backpack {
        job.guess(line, "UOX3 gives this only after a `BACKPACK` tag; kept it");
    }
}

fn script(block: &Block, mobile: &Mobile, tags: &Pending<'_>, sells: bool) -> Option<&'static str> {
    Some(match tags.ai {
        1 | 666 => "healer",
        2 | 11 | 88 => "monster",
        4 => "guard",
        8 => "banker",
        9 => "stable_keeper",
        _ if sells || mobile.npc_guild.is_some() => "shopkeeper",
        5 | 6 | 10 => "animal",
        12 => "scared_animal",
        7 | 17 => return None,
        _ if block.key.ends_with("-summon") => "monster",
        _ if mobile.body.is_some() => "animal",
        _ if mobile.race.is_some() && tags.wanders => "wander",
        _ => return None,
    })
}

fn settle(job: &Job<'_>, known: &Known<'_>, mobile: &mut Mobile, mut pending: Pending<'_>) {
    let pools = [&mut mobile.hits, &mut mobile.mana, &mut mobile.stamina];
    for (most, current) in pools.into_iter().zip(pending.pools) {
        *most = most.take().or(current);
    }
    if pending.damage != [None; 2] {
        let [low, high] = pending.damage.map(|end| end.unwrap_or(1));
        mobile.damage = Some(dice(between(low, high)));
    }
    if pending.is_invulnerable {
        mobile.notoriety = Some(Notoriety::Invulnerable);
    }
    // Each `GOLD` adds a pile, an inherited one too.
    let sum = Vec::from_iter(pending.gold.iter().map(Dice::to_string)).join("+");
    mobile.gold = sum.parse().ok().or(pending.gold.pop());
    pending
        .contents
        .extend(pending.outfit.dress(job, known, mobile));
    mobile.loot = known.lists.contents(job, &pending.contents);
}

/// `whole` without what it inherits from `base`; `None` if it would inherit what it must not.
pub(super) fn less(whole: &Mobile, base: &Mobile) -> Option<Mobile> {
    let mut own = whole.clone();
    let fits = leave_keys_to!(own, base:
        name_list, title, body, gender, race, hair_hue, beard_hue, hair, strength, dexterity,
        intelligence, hits, mana, stamina, damage, armor, notoriety, karma, fame, gold, flee_at,
        npc_guild,
        name = String::new(), skin_hue = Hue::NONE.into(), beard = vec![Graphic(0)],
        loot = Vec::new(), carve = String::new(), blood_hue = 0, spell_circles = 0,
        control_slots = 1, script_id = String::new(), movement = Movement::Land,
        equipment = Vec::new(),
    ) & leave_entries_to(&mut own.resistances, &base.resistances)
        & leave_entries_to(&mut own.skills, &base.skills)
        & leave_entries_to(&mut own.sounds, &base.sounds)
        & leave_entries_to(&mut own.tags, &base.tags);
    fits.then_some(own)
}

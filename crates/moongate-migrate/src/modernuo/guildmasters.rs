//! Guildmasters: a male and a female template for each class, and an NPC list of the two.

use moongate_content::{Equipment, Mobile, MobileFile, NpcList, NpcListEntry, NpcListFile};
use moongate_values::{Dice, Gender, Guild, Hue, HueSpec, IntRange, Named, Race, Skill};

use super::COMMAND;
use super::csharp::{Call, Class, Code, Expr, Trace, Value, When};
use super::items::Items;
use super::mobiles::Mobiles;
use super::reader::{Input, Reader, letters};
use crate::root::Extent;
use crate::{Error, Report, snake_case};

const KIND: &str = "guildmasters";
const BASE: &str = "BaseGuildmaster";
/// What UOX3's vendors derive from.
const BASE_TEMPLATE: &str = "basevendor";
/// Guildmasters get it if the root's vendors have it.
const SCRIPT: &str = "shopkeeper";
/// The hues of ModernUO's vendors' clothes: blue, green, red, yellow and neutral.
const CLOTH_HUES: [(i64, i64); 5] = [
    (1301, 1354),
    (1401, 1454),
    (1601, 1654),
    (1701, 1754),
    (1801, 1908),
];
/// The skills that ModernUO calls otherwise.
const SKILLS: [(&str, Skill); 12] = [
    ("Blacksmith", Skill::Blacksmithy),
    ("DetectHidden", Skill::DetectingHidden),
    ("EvalInt", Skill::EvaluatingIntelligence),
    ("Fletching", Skill::BowcraftFletching),
    ("Forensics", Skill::ForensicEvaluation),
    ("Inscribe", Skill::Inscription),
    ("ItemID", Skill::ItemIdentification),
    ("Macing", Skill::MaceFighting),
    ("MagicResist", Skill::ResistingSpells),
    ("Parry", Skill::Parrying),
    ("Swords", Skill::Swordsmanship),
    ("TasteID", Skill::TasteIdentification),
];

struct Tailor<'a> {
    code: &'a Code,
    items: Items,
}

pub(super) fn read(input: &Input, reader: &mut Reader<'_>) -> Result<(), Error> {
    let code = reader.code(input)?;
    reader.guess_past_errors(&code, BASE);
    let tailor = Tailor {
        code: &code,
        items: Items::new(reader),
    };
    let base = Mobiles::new(reader).named(BASE_TEMPLATE).map(str::to_owned);
    let mut known = reader
        .root
        .mobiles()
        .filter(|mobile| !mobile.origin.is_from(COMMAND));
    let has_script = known.any(|mobile| mobile.value.script_id.as_deref() == Some(SCRIPT));
    let folder = if reader.root.extent == Extent::Loose {
        ""
    } else {
        "modernuo/"
    };
    let classes = code
        .mentioning(BASE)
        .filter(|class| class.base.as_deref() == Some(BASE));
    for class in code.with_heirs(classes) {
        let trade = snake_case(class.name.trim_end_matches("Guildmaster"));
        let (mut mobiles, mut list) = (MobileFile::default(), NpcList::default());
        list.id = letters(&trade) + "guildmaster";
        let mut trace = Trace::new(&code, code.lineage(class, BASE));
        trace.construct();
        trace.call("InitOutfit");
        let mut either = guildmaster(&mut trace, reader.report());
        either.base_id.clone_from(&base);
        either.script_id = has_script.then(|| SCRIPT.into());
        let outfit = tailor.outfit(&mut trace, reader.report());
        let called = title(class).map_or_else(|| trade.replace('_', " "), str::to_owned);
        for (gender, prefix, rank) in [
            (Gender::Male, 'm', "guildmaster"),
            (Gender::Female, 'f', "guildmistress"),
        ] {
            let mut mobile = either.clone();
            mobile.id = format!("{prefix}_{trade}_guildmaster");
            mobile.gender = Some(gender.into());
            mobile.name_list = Some(gender.name().into());
            mobile.title = Some(format!("the {called} {rank}"));
            let worn = outfit
                .iter()
                .cloned()
                .chain(tailor.legwear(gender, reader.report()));
            mobile.equipment = Some(worn.collect());
            let mut entry = NpcListEntry::default();
            entry.mobile_id = Some(mobile.id.clone());
            list.entries.push(entry);
            mobiles.mobile.push(mobile);
        }
        let made = format_args!("m_{trade}_guildmaster, f_{trade}_guildmaster");
        reader
            .report()
            .converted(KIND, class.at.clone(), &class.name, made);
        let mut lists = NpcListFile::default();
        lists.npc_list.push(list);
        let source = "guildmaster classes";
        reader.add(&format!("{folder}guildmasters.toml"), source, mobiles);
        reader.add(
            &format!("{folder}npclists_guildmasters.toml"),
            source,
            lists,
        );
    }
    Ok(())
}

fn title(class: &Class) -> Option<&str> {
    class
        .constructors
        .iter()
        .find_map(|new| match new.base_arguments.first()? {
            Expr::Text(title) => Some(title.as_str()),
            _ => None,
        })
}

/// What the male and the female have in common. The stats are those of all ModernUO's vendors.
fn guildmaster(trace: &mut Trace<'_>, report: &mut Report) -> Mobile {
    let mut mobile = Mobile::default();
    mobile.race = Some(Race::Human);
    [mobile.strength, mobile.dexterity, mobile.intelligence] =
        [100, 100, 25].map(|stat| Some(Dice::constant(stat)));
    let guild = trace.named("NpcGuild");
    let guild = guild.member().unwrap_or_default().trim_end_matches("Guild");
    mobile.npc_guild = Guild::from_name(&guild.replace("Fishermens", "Fishermen")).ok();
    if mobile.npc_guild.is_none() && !["Npc", "None"].contains(&guild) {
        report.dropped(KIND, format_args!("the guild {guild}"));
    }
    for call in trace.calls.iter().filter(|call| call.name == "SetSkill") {
        match skill(call) {
            Some((skill, points)) => drop(mobile.skills.insert(skill, points)),
            None => report.warning(call.at.clone(), "this skill makes no sense, and is dropped"),
        }
    }
    mobile
}

fn skill(call: &Call) -> Option<(Skill, Dice)> {
    let (name, range) = call.arguments.split_first()?;
    let name = name.member()?;
    let renamed = SKILLS.iter().find(|(known, _)| *known == name);
    let skill = renamed
        .map(|(_, skill)| *skill)
        .or_else(|| Skill::from_name(name).ok())?;
    #[expect(
        clippy::cast_possible_truncation,
        reason = "skills are whole points up to 120"
    )]
    let points = |value: &Value| Some(value.real()?.clamp(0.0, 120.0) as i32);
    let range = IntRange::new(points(range.first()?)?, points(range.last()?)?)?;
    Some((skill, Dice::uniform(range)?))
}

impl Tailor<'_> {
    /// What the class adds, then the shirt and shoes that every vendor has.
    fn outfit(&self, trace: &mut Trace<'_>, report: &mut Report) -> Vec<Equipment> {
        let mut choices = Vec::<(When, Vec<Value>)>::new();
        let calls = trace.calls.iter();
        for call in calls.filter(|call| ["AddItem", "EquipItem"].contains(&call.name.as_str())) {
            let pieces = call.arguments.iter().flat_map(Value::alternatives).cloned();
            match (call.when, choices.last_mut()) {
                (When::Depends, _) => report.dropped(KIND, "equipment that depends on the era"),
                (When::ByChance(_), Some((when, others))) if *when == call.when => {
                    others.extend(pieces)
                }
                (when, _) => choices.push((when, pieces.collect())),
            }
        }
        let mut outfit = Vec::new();
        for (_, pieces) in &choices {
            let made = pieces.iter().filter_map(|piece| match piece {
                Value::New(class, arguments) => Some((&**class, arguments.first())),
                _ => None,
            });
            let (classes, hues): (Vec<_>, Vec<_>) = made.unzip();
            let hues = hues.into_iter().flatten().filter_map(|hue| match *hue {
                Value::Int(hue) => Some((hue, hue)),
                Value::Random(first, last) => Some((first, last)),
                _ => None,
            });
            outfit.extend(self.one_of(&classes, &Vec::from_iter(hues), report));
        }
        outfit.extend(self.one_of(&["FancyShirt", "Shirt"], &CLOTH_HUES, report));
        let shoes = trace.named("ShoeType");
        let shoes = shoes.alternatives().iter().filter_map(Value::member);
        let shoes = shoes
            .filter(|kind| *kind != "None")
            .map(|kind| if kind == "ShoeType" { "Shoes" } else { kind });
        outfit.extend(self.one_of(&Vec::from_iter(shoes), &CLOTH_HUES[4..], report));
        outfit
    }

    fn legwear(&self, gender: Gender, report: &mut Report) -> Option<Equipment> {
        let classes: &[_] = match gender {
            Gender::Male => &["LongPants", "ShortPants"],
            Gender::Female => &["Skirt", "Kilt", "ShortPants"],
        };
        self.one_of(classes, &CLOTH_HUES, report)
    }

    fn one_of(
        &self,
        classes: &[&str],
        hues: &[(i64, i64)],
        report: &mut Report,
    ) -> Option<Equipment> {
        let mut entry = Equipment::default();
        for class in classes {
            match self.items.best(class, &self.code.graphics(class)) {
                Some(template) => entry.items.push(template.id.clone()),
                None => report.dropped(KIND, format_args!("{class}, which has no template")),
            }
        }
        let hue = |number: i64| number.try_into().ok().map(Hue);
        entry.hue = HueSpec::list(
            hues.iter()
                .filter_map(|(first, last)| HueSpec::range(hue(*first)?, hue(*last)?)),
        );
        (!entry.items.is_empty()).then_some(entry)
    }
}

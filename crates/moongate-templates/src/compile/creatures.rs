//! The data files about creatures and their magic.

use std::collections::HashMap;

use moongate_content::{
    Bodies, NameFile, NameList, PetFood, PetFoodFile, Spell, SpellFile, Tamable, TamingFile,
};
use moongate_values::{BodyType, Named};

use super::declared::Declared;
use crate::MobileTemplate;
use crate::catalog::{ByMobile, Templates};
use crate::registry::Registry;
use crate::report::Report;

/// The family of each body, by its number.
pub(super) fn bodies(report: &mut Report<'_>) -> Vec<BodyType> {
    let Some((top, file)) = report.required::<Bodies>("data/bodies.toml") else {
        return Vec::new();
    };
    let families = [
        (BodyType::Human, &file.human),
        (BodyType::Animal, &file.animal),
        (BodyType::Monster, &file.monster),
        (BodyType::Sea, &file.sea),
        (BodyType::Equipment, &file.equipment),
    ];
    let mut ranges = Vec::new();
    for (family, list) in families {
        ranges.extend(
            top.each(family.name(), list)
                .map(|(at, range)| (*range, family, at)),
        );
    }
    ranges.retain(|(.., at)| report.is_sound(*at));
    ranges.sort_by_key(|(range, ..)| range.lowest());
    let (mut bodies, mut furthest) = (Vec::new(), top);
    for (range, family, at) in ranges {
        let [first, last] =
            [range.lowest(), range.highest()].map(|body| usize::try_from(body).unwrap_or(0));
        if let Some(other) = bodies.get(first).filter(|other| **other != family) {
            let message = format!("the body {first} is both `{other}` and `{family}`");
            report
                .error(at, "duplicate", message)
                .related(furthest, "also listed here");
        }
        if last >= bodies.len() {
            bodies.resize(first.max(bodies.len()), BodyType::Empty);
            bodies.resize(last + 1, family);
            furthest = at;
        }
    }
    bodies
}

/// Registered under their ids in lower case.
pub(super) fn name_lists(report: &mut Report<'_>) -> Templates<NameList> {
    const PATH: &str = "data/names.toml";
    let mut entries = report.entries(PATH, "names", |file: NameFile| file.names);
    entries
        .iter_mut()
        .for_each(|(_, list)| list.id = list.id.to_lowercase());
    Declared::new("name list", PATH, entries, |list| &list.id, report).build(|_, list| list)
}

pub(super) fn tamables(
    mobiles: &Templates<MobileTemplate>,
    report: &mut Report<'_>,
) -> ByMobile<Tamable> {
    let entries = report.entries("data/taming.toml", "creature", |file: TamingFile| {
        file.creature
    });
    let mut owners = HashMap::new();
    for (index, (at, creature)) in entries.iter().enumerate() {
        let Some(mobile) = mobiles
            .registry
            .resolve(at.key("template"), &creature.template, report)
        else {
            continue;
        };
        let first = *owners.entry(mobile).or_insert(index);
        if first != index {
            let what = format_args!("the creature `{}`", mobiles.all[mobile].id);
            report.duplicate(at.key("template"), entries[first].0.key("template"), what);
        }
    }
    ByMobile::new(
        entries.into_iter().map(|(_, creature)| creature).collect(),
        owners,
        mobiles,
    )
}

pub(super) fn pet_foods(items: &Registry, report: &mut Report<'_>) -> Vec<PetFood> {
    let entries = report.entries("data/pet_food.toml", "food", |file: PetFoodFile| file.food);
    report.unique(
        "the food",
        entries.iter().map(|(at, food)| (at.key("kind"), food.kind)),
    );
    for (at, food) in &entries {
        items.resolve_all(*at, "items", &food.items, report);
    }
    entries.into_iter().map(|(_, food)| food).collect()
}

pub(super) fn spells(items: &Registry, report: &mut Report<'_>) -> Vec<Spell> {
    let entries = report.entries("data/spells.toml", "spell", |file: SpellFile| file.spell);
    report.unique(
        "the spell number",
        entries.iter().map(|(at, spell)| (at.key("id"), spell.id)),
    );
    report.unique(
        "the spell",
        entries
            .iter()
            .map(|(at, spell)| (at.key("key"), &spell.key)),
    );
    for (at, spell) in &entries {
        if !spell
            .key
            .bytes()
            .all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'_'))
        {
            let message = "`key` may hold only lower-case letters, digits and underscores";
            report.error(at.key("key"), "invalid-value", message);
        }
        for (at, reagent) in at.each("reagents", &spell.reagents) {
            items.resolve(at.key("template"), &reagent.template, report);
        }
        if !spell.scroll.is_empty() {
            items.resolve(at.key("scroll"), &spell.scroll, report);
        }
    }
    entries.into_iter().map(|(_, spell)| spell).collect()
}

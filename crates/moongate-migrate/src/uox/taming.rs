//! `TOTAME`, `CONTROLSLOTS` and `FOOD`, with the `[FOODLIST name]` that it names.

use std::collections::{BTreeSet, HashMap, HashSet};

use moongate_content::{Tamable, TamingFile};
use moongate_values::FoodKind;

use super::dfn::{Folder, Line};
use super::job::Job;
use super::mobiles::Mobiles;
use super::numbers::exact;
use crate::Kind;

/// UOX3 marks what cannot be tamed by asking for more skill than anyone has.
const MAX_TENTHS: i32 = 1200;
const EGGS: i32 = 0x09B5;

pub(super) fn convert(job: &Job<'_>, items: &Folder, mobiles: &Mobiles<'_>) {
    if !job.writes(Kind::Taming) {
        return;
    }
    let (mut file, mut diets) = (TamingFile::default(), HashMap::new());
    for (id, draft) in mobiles.all() {
        let Some(line) = draft.taming.filter(|line| job.int(line) <= MAX_TENTHS) else {
            continue;
        };
        let mut creature = Tamable::default();
        creature.template = id.to_owned();
        creature.min_skill = f64::from(job.within::<i32>(line, -500..=MAX_TENTHS)) / 10.0;
        creature.slots = draft.mobile.control_slots.unwrap_or(1);
        if let Some(line) = draft.food {
            let known = diets.entry(line.use_up().value.to_lowercase());
            let food = known.or_insert_with(|| diet(job, items, line));
            creature.food.clone_from(food);
        }
        file.creature.push(creature);
    }
    for block in items.of_kind("foodlist") {
        block.lines.iter().for_each(|line| _ = line.use_up());
        job.merged("food lists", block, "into the kinds of food that pets eat");
    }
    file.creature
        .sort_by(|one, other| one.template.cmp(&other.template));
    job.add(Kind::Taming.place(), "TOTAME tags", file);
}

/// Pets here eat kinds of food, which the names of the nested lists tell.
fn diet(job: &Job<'_>, items: &Folder, line: &Line) -> Vec<FoodKind> {
    let (mut kinds, mut seen, mut open) = (BTreeSet::new(), HashSet::new(), vec![line]);
    while let Some(line) = open.pop() {
        let name = line.value.to_lowercase();
        let kind = match name.as_str() {
            "meat" => Some(FoodKind::Meat),
            "fish" => Some(FoodKind::Fish),
            "fruit" | "vegetables" => Some(FoodKind::Fruit),
            "crops" | "hay" => Some(FoodKind::Grain),
            _ => None,
        };
        match (kind, items.find("foodlist", &name)) {
            (Some(kind), _) => _ = kinds.insert(kind),
            (None, Some(list)) if seen.insert(list.index) => {
                open.extend(list.lines.iter().filter(|line| line.tag == "foodlist"));
                let has_eggs = list.lines.iter().any(|line| exact(&line.tag) == Some(EGGS));
                kinds.extend(has_eggs.then_some(FoodKind::Eggs));
            }
            (None, Some(_)) => {}
            (None, None) => job.missing(line, "food list", &line.value),
        }
    }
    if kinds.is_empty() {
        job.guess(
            line,
            "this is no kind of food that pets eat here; took meat",
        );
        kinds.insert(FoodKind::Meat);
    }
    Vec::from_iter(kinds)
}

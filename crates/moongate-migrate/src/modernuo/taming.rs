//! Tamable creatures, from the constructors that set `Tamable`.

use std::collections::BTreeMap;

use moongate_content::{Tamable, TamingFile};
use moongate_values::FoodKind;

use super::csharp::{Class, Trace, Value};
use super::mobiles::Mobiles;
use super::reader::{Input, Reader};
use crate::{Error, Report};

const KIND: &str = "tamable creatures";
const TAMABLE: &str = "Tamable";
/// ModernUO has one horse of a random colour, where UOX3 has these besides.
const HORSES: [&str; 3] = ["brownhorse", "grayhorse", "darkhorse"];

pub(super) fn read(input: &Input, reader: &mut Reader<'_>) -> Result<(), Error> {
    let (code, mobiles) = (reader.code(input)?, Mobiles::new(reader));
    reader.guess_past_errors(&code, TAMABLE);
    let traced = |lineage| {
        let mut trace = Trace::new(&code, lineage);
        trace.construct();
        (trace.assigned(TAMABLE) == Some(&Value::Bool(true))).then_some(trace)
    };
    let own = code
        .mentioning(TAMABLE)
        .filter(|class| traced(vec![class]).is_some());
    let mut classes = code.with_heirs(own);
    classes.sort_by_key(|class| !mobiles.has_own(&class.name));
    let mut creatures = BTreeMap::new();
    for class in classes {
        let Some(mut trace) = traced(code.lineage(class, "BaseCreature")) else {
            continue;
        };
        let mut ids = mobiles.all_for(&class.name);
        if class.name == "Horse" {
            ids.extend(HORSES.iter().flat_map(|horse| mobiles.all_for(horse)));
        }
        let (at, is_known) = (class.at.clone(), !ids.is_empty());
        ids.retain(|id| !creatures.contains_key(id));
        reader.lacks_templates |= !is_known;
        let report = reader.report();
        let creature = match ids[..] {
            [] if is_known => Err("another class has its template"),
            [] => Err("no mobile template"),
            _ => creature(&mut trace, class, report),
        };
        match creature {
            Ok(creature) => {
                report.converted(KIND, at, &class.name, ids.join(", "));
                creatures.extend(ids.into_iter().map(|id| (id, creature.clone())));
            }
            Err(why) => report.skipped(KIND, at, &class.name, why),
        }
    }
    let mut file = TamingFile::default();
    for (id, mut creature) in creatures {
        creature.template = id;
        file.creature.push(creature);
    }
    reader.add("", "C# classes", file);
    Ok(())
}

fn creature(
    trace: &mut Trace<'_>,
    class: &Class,
    report: &mut Report,
) -> Result<Tamable, &'static str> {
    let mut setting = |name: &str, default: i64| {
        let value = trace.assigned(name).unwrap_or(&Value::Int(default)).clone();
        if let Value::Either(_) = value {
            let message = format_args!("`{name}` depends on the era; the first value is taken");
            report.guess(class.at.clone(), message);
        }
        value.alternatives()[0].clone()
    };
    let mut creature = Tamable::default();
    creature.min_skill = setting("MinTameSkill", 0)
        .real()
        .filter(|skill| (-50.0..=120.0).contains(skill))
        .ok_or("`MinTameSkill` is not a number from -50 to 120")?;
    creature.slots = setting("ControlSlots", 1)
        .lowest()
        .and_then(|slots| u8::try_from(slots).ok())
        .filter(|slots| (1..=10).contains(slots))
        .ok_or("`ControlSlots` is not a number from 1 to 10")?;
    let flags = match trace.named("FavoriteFood") {
        Value::List(flags) => flags.to_vec(),
        flag => vec![flag],
    };
    let mut food = Vec::new();
    for flag in &flags {
        match flag.member().unwrap_or("FavoriteFood") {
            "Meat" | "FavoriteFood" => food.push(FoodKind::Meat),
            "FruitsAndVeggies" | "FruitsAndVegies" => food.push(FoodKind::Fruit),
            "GrainsAndHay" => food.push(FoodKind::Grain),
            "Fish" => food.push(FoodKind::Fish),
            "Eggs" => food.push(FoodKind::Eggs),
            "None" => {}
            other => report.dropped(KIND, format_args!("FoodType.{other}")),
        }
    }
    food.sort();
    creature.food = food;
    Ok(creature)
}

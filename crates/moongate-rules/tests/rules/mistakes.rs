use moongate_rules::Framework;
use moongate_rules::serde_json::{Value as Json, json};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use crate::{book_with, keeper};

/// The change gives one problem, whose line holds `expected`.
fn refused(path: &str, value: Json, expected: &str) {
    let invalid = book_with(&[(path, value)]).unwrap_err();
    let is_as_expected = invalid.problems.len() == 1 && invalid.to_string().contains(expected);
    assert!(is_as_expected, "{path}: {invalid}");
}

#[test]
#[rustfmt::skip]
fn pools_keep_to_their_limits() {
    let pool = &keeper()["pools"]["traits"];
    refused("keeper.pools", json!({ "a": pool, "b": pool, "c": pool, "d": pool, "e": pool }), "at most 4");
    for (path, value, expected) in [
        ("inputs", json!(vec!["wit"; 65]), "at most 64"),
        ("inputs", json!([]), "at least one input"),
        ("inputs", json!(["might", "witt"]), "inputs.1: unknown input `witt` (did you mean `wit`?)"),
        ("inputs", json!(["wit", "wit"]), "in a pool already"),
        ("inputs", json!(["wit", "method"]), "not a whole number"),
        ("methods", json!({}), "A pool declares at least one method."),
        ("method_input", Json::Null, "`method_input`"),
        ("methods.manual", Json::Null, "exactly the pool's methods"),
        ("methods.manual.min", json!(100), "is above `max`"),
        ("methods.standard_array.values", json!([1]), "exactly one value per input"),
        ("methods.standard_array.values", json!([1, 91]), "outside the min/max of input `might`"),
        ("methods.point_buy.max", json!(4), "pointBuy costs has no entry for 4"),
        ("methods.point_buy.max", json!(65), "at most 64 values"),
        ("methods.point_buy.min", json!(i32::MIN), "at most 64 values"),
        ("methods.point_buy.min", json!(3), "cheapest scores take 6 points"),
        ("methods.point_buy.budget", json!(1001), "from 0 to 1000"),
        ("methods.point_buy.costs.x", json!(1), "point_buy.costs"),
        ("methods.budget.total", json!(1001), "from 0 to 1000"),
        ("methods.budget.total", json!(3), "cheapest scores take 4 points"),
        ("methods.roll.dice", json!("3d6x5"), "roll.dice: The roll dice must be one group such as"),
        ("methods.roll.dice", Json::Null, "pools.traits.methods.roll.dice: Required"),
        ("methods.roll.count", json!(3), "give exactly one roll per input."),
        ("methods.roll.bonus", json!(-21), "from -20 to 100"),
        ("methods.roll.bonus", json!(1), "20 to 95, which is outside the min/max of input `might`"),
        ("methods.roll.multiplier", json!(11), "from 1 to 10"),
    ] {
        refused(&format!("keeper.pools.traits.{path}"), value, expected);
    }
}

#[test]
#[rustfmt::skip]
fn the_rest_is_checked_too() {
    for (path, value, expected) in [
        ("keeper.inputs.hp.default_value", json!(-1), "`hp` is below 0"),
        ("keeper.modifiers.mod_guard.applies_to", json!(vec!["a"; 9]), "at most 8"),
        ("keeper.modifiers.mod_guard.stack", json!("min"), "`sum` or `max`"),
        ("keeper.modifiers.mod_guard.total.min", json!(6), "is above `max`"),
        ("keeper.lists.worn.of", json!("charms"), "did you mean `charm`?"),
        ("keeper.lists.worn.distinct_by", json!("slto"), "did you mean `slot`?"),
        ("keeper.lists.worn.caps.0.where.slot.eq", json!("ring"), "not one of `Ring`, `Cloak`"),
        ("keeper.lists.worn.caps.0.where.slot", json!({}), "needs `eq`"),
        ("keeper.derived.0.add", json!(["ward"]), "earlier derived field `ward`"),
        ("keeper.derived.1.field", json!("guard"), "twice"),
        ("keeper.actions.wear.writes.0.key", json!("held"), "unknown list"),
        ("keeper.actions.train.writes.1.from", json!("b"), "unknown parameter"),
        ("keeper.actions.train.writes.0.value", Json::Null, "either `from` or `value`"),
        ("keeper.content", json!([{ "id": "a", "parameters": { "method": "roll" } }]), "cannot use the method `roll`"),
        ("keeper.content", json!([{ "id": "a", "parameters": { "wit": 0 } }]), "is not satisfied: manual.range"),
        ("charm.content.0.parameters.amount", json!(4), "charm.content.0.parameters.amount: in the preset `ring`, an amount of `mod_guard` is from -3 to 3"),
        ("charm.content.0.parameters.effect", json!("Luck"), "no modifier `Luck`"),
        ("charm.content.1.id", json!("ring"), "is taken"),
        ("charm.inputs.amount.max", json!(3), "from the modifiers"),
    ] {
        refused(path, value, expected);
    }
}

#[test]
fn reading_goes_on_after_a_mistake_and_gives_one_problem_for_each() {
    let read = Framework::read(json!({
        "id": "a",
        "inputs": { "b": { "lable": "B", "min": "1" } },
        "lists": { "c": { "off": "a" } },
        "pools": { "d": { "inputs": "b" } }
    }));
    let found = (read.problems.iter()).map(|it| (it.is_warning, it.to_string()));
    let expected = [
        "inputs.b.lable: unknown key `lable` (did you mean `label`?)",
        "inputs.b.min: invalid type: string \"1\", expected a whole number of up to 9 digits",
        "lists.c.off: unknown key `off` (did you mean `of`?)",
        "pools.d.inputs: invalid type: string \"b\", expected a list",
    ];
    let expected = [true, false, false, false]
        .into_iter()
        .zip(expected.map(String::from));
    assert_eq!(found.collect::<Vec<_>>(), expected.collect::<Vec<_>>());
    assert!(read.value.is_none());
}

#[test]
fn an_unknown_key_alone_is_a_warning_unless_there_is_no_end_of_them() {
    let read = Framework::read(json!({ "id": "a", "$schema": "a.json", "colour": 1 }));
    assert_eq!((read.value.is_some(), read.problems.len()), (true, 1));
    let many: Json = (0..1000).map(|key| (key.to_string(), 1)).collect();
    let read = Framework::read(many);
    assert_eq!((read.value.is_some(), read.problems.len()), (false, 65));
}

/// The path of every key of every table.
fn paths(prefix: &str, tree: &Json, all: &mut Vec<String>) {
    for (position, element) in tree.as_array().into_iter().flatten().enumerate() {
        paths(&format!("{prefix}.{position}"), element, all);
    }
    for (key, value) in tree.as_object().into_iter().flatten() {
        all.push(format!("{prefix}.{key}"));
        paths(&format!("{prefix}.{key}"), value, all);
    }
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, cases: 1000, ..Config::default() })]

    #[test]
    fn a_spoiled_framework_is_refused_or_works(place: prop::sample::Index, odd in 0..9usize) {
        let mut all = Vec::new();
        paths("keeper", &keeper(), &mut all);
        let odd = &json!([null, 0, -1, i32::MAX, i32::MIN, 0.5, "", [], {}])[odd];
        match book_with(&[(all[place.index(all.len())].as_str(), odd.clone())]) {
            Err(invalid) => prop_assert!(!invalid.problems.is_empty()),
            Ok(book) => {
                let none = Default::default();
                let made = book.create("keeper", &none, Default::default(), &moongate_rules::NoScripts);
                if let Ok(mut keeper) = made {
                    let _ = keeper.act("wear", &none, &[("charm".into(), "ring".into())].into());
                    let _ = keeper.act("train", &crate::values(json!({ "by": 1 })), &[].into());
                }
            }
        }
    }
}

use moongate_rules::serde_json::{Value as Json, json};
use moongate_rules::{NoScripts, Scenario};

use crate::{book, book_with};

fn outcome(mut scenario: Json) -> String {
    scenario["framework"] = "keeper".into();
    let run = (Scenario::read(scenario).into_result()).and_then(|it| it.run(&book(), &NoScripts));
    run.map_or_else(|invalid| invalid.to_string(), |()| "ok".into())
}

#[test]
#[rustfmt::skip]
fn a_failure_has_a_path_and_both_values() {
    let wear = |mut step: Json| {
        (step["action"], step["choose"]) = ("wear".into(), json!({ "charm": "ring" }));
        json!({ "actions": [step] })
    };
    for (scenario, expected) in [
        (json!({ "expected_values": { "guard": 1.0 } }), "ok"),
        (json!({ "parameters": { "wit": 0 }, "expected_refusal": "manual.range" }), "ok"),
        (json!({ "expectedValues": { "guard": 2 } }), "expected_values.guard: `guard` is not as expected: expected 2, found 1"),
        (json!({ "expected_values": { "gaurd": 1 } }), "found no such field (did you mean `guard`?)"),
        (json!({ "expected_refusal": "manual.range" }), "expected manual.range, found no refusal"),
        (json!({ "expected_lists": { "worn": ["ring"] } }), "expected [ring], found []"),
        (json!({ "expected_modifiers": { "mod_guard": 1 } }), "expected 1, found 0"),
        (wear(json!({ "expected_writes": [] })), "expected [], found [list.add worn \"ring\"]"),
        (wear(json!({ "expected_refusal": "LIST_CAP" })), "actions.0.expected_refusal:"),
        (wear(json!({ "expected_values_after": { "guard": 3 } })), "expected 3, found 4"),
    ] {
        let found = outcome(scenario);
        assert!(found.contains(expected), "{found}");
    }
}

#[test]
#[rustfmt::skip]
fn a_scenario_that_proves_nothing_does_not_pass() {
    let hp = json!({ "hp": 10 });
    for (scenario, expected) in [
        (json!({}), "expects nothing"),
        (json!({ "expected_values": {}, "actions": [{ "action": "wear" }] }), "expects nothing"),
        (json!({ "expected_valeus": hp }), "did you mean `expected_values`?"),
        (json!({ "expected_values": hp, "expectedValues": hp }), "two spellings"),
        (json!({ "actions": [{ "action": "waer", "expected_refusal": "action.unknown" }] }), "did you mean `wear`?"),
        (json!({ "expected_lists": { "wron": [] } }), "unknown list"),
        (json!({ "expected_modifiers": hp }), "unknown modifier"),
        (json!({ "expected_values": hp, "parameters": { "wti": 1 } }), "did you mean `wit`?"),
        (json!({ "expected_values": hp, "expected_refusal": "manual.range" }), "a refused element"),
        (json!({ "expected_values": hp, "pool_rolls": { "traits": [{ "total": 15 }, { "total": 16 }] } }), "cannot give these totals"),
    ] {
        let found = outcome(scenario);
        assert!(found.contains(expected), "{found}");
    }
}

#[test]
fn a_script_that_fails_cannot_be_expected_to() {
    let book = book_with(&[("keeper.constructor", json!("keeper"))]).unwrap();
    let scenario = json!({ "framework": "keeper", "expected_refusal": "script.failed" });
    let scenario = Scenario::read(scenario).into_result().unwrap();
    let failure = scenario.run(&book, &NoScripts).unwrap_err();
    assert_eq!(failure.problems[0].code, "script");
}

//! `mgctl test` on the roots of `fixtures/rules/`, as they are and spoiled.

use std::fs;
use std::path::Path;

use serde_json::json;

use crate::shard::{Run, Shard};

const KEEPER: &str = "data/frameworks/keeper.json";
const NEW_KEEPER: &str = "data/scenarios/new-keeper.json";
const WEAR: &str = "data/scenarios/wear.json";

fn root(name: &str) -> Shard {
    let from = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../fixtures/rules");
    let shard = Shard::missing();
    for folder in ["data/frameworks", "data/scenarios", "scripts/rules"] {
        for entry in fs::read_dir(from.join(name).join(folder)).unwrap() {
            let entry = entry.unwrap();
            let path = format!("{folder}/{}", entry.file_name().display());
            shard.write(&path, &fs::read_to_string(entry.path()).unwrap());
        }
    }
    shard
}

fn edited(name: &str, file: &str, from: &str, to: &str) -> Shard {
    let shard = root(name);
    let text = shard.read(file);
    assert!(text.contains(from), "{from}");
    shard.write(file, &text.replacen(from, to, 1));
    shard
}

fn fails(name: &str, file: &str, from: &str, to: &str) -> Run {
    edited(name, file, from, to).run(&["test"]).exits(1)
}

#[test]
fn the_three_examples_pass_also_as_windows_saves_them() {
    for (name, scenario) in [
        ("point-buy", NEW_KEEPER),
        ("roll", NEW_KEEPER),
        ("charms", WEAR),
    ] {
        let shard = root(name);
        shard
            .run(&["test", "--strict"])
            .succeeds()
            .prints("1 passed");
        for file in [KEEPER, scenario] {
            shard.write(
                file,
                &format!("\u{FEFF}{}", shard.read(file).replace('\n', "\r\n")),
            );
        }
        shard.run(&["test"]).succeeds();
    }
}

#[test]
#[rustfmt::skip]
fn each_mistake_has_its_words_and_its_line() {
    let point_buy = root("point-buy").read(KEEPER);
    let method = &point_buy[point_buy.find("\"pointBuy\"").unwrap()..point_buy.find("\n      }").unwrap()];
    let roll = root("roll").read(NEW_KEEPER);
    let rolls = &roll[roll.find(",\n  \"poolRolls\"").unwrap()..roll.rfind("\n}").unwrap()];
    for (name, file, from, to, words, line) in [
        ("point-buy", NEW_KEEPER, "\"might\": 3", "\"might\": 5", "is not satisfied: pointBuy.budget", 4),
        ("point-buy", KEEPER, ", \"5\": 6", "", "pointBuy costs has no entry for 5", 22),
        ("point-buy", KEEPER, method, "", "A pool declares at least one method.", 17),
        ("roll", KEEPER, "3d6", "3d6x5", "The roll dice must be one group such as", 25),
        ("roll", KEEPER, "\"multiplier\": 5", "\"multiplier\": 6", "outside the min/max of input", 25),
        ("roll", KEEPER, "\"count\": 3", "\"count\": 2", "give exactly one roll per input.", 25),
        ("roll", KEEPER, "\"dice\": \"3d6\", ", "", "Required: `pools.traits.methods.roll.dice`", 25),
        ("roll", KEEPER, "\"roll\"]", "\"roll\", \"wish\"]", "exactly the pool's methods", 9),
        ("roll", NEW_KEEPER, rolls, "", "is not satisfied: roll.missing", 4),
        ("roll", NEW_KEEPER, "\"method\": \"roll\"", "\"method\": \"wish\"", "method.unknown", 4),
        ("roll", NEW_KEEPER, "\"total\": 45", "\"total\": 46", "cannot give these totals", 22),
        ("roll", NEW_KEEPER, "\"wit\": 45", "\"wit\": 75", "roll.totals", 4),
        ("charms", "data/frameworks/charm.json", "\"amount_1\": 2", "\"amount_1\": 4", "from -3 to 3", 28),
        ("charms", WEAR, "\"LIST_CAP\"", "\"SAME_NAME\"", "actual: LIST_CAP", 20),
        ("charms", WEAR, "\"expectedRefusal\": \"SAME_NAME\",", "", "SAME_NAME", 33),
        ("charms", WEAR, "expectedLists", "expectedList", "did you mean `expectedLists`?", 49),
    ] {
        fails(name, file, from, to).prints(words).prints(&format!("{file}:{line}:"));
    }
}

#[test]
fn a_method_that_has_no_default_must_be_given() {
    let shard = edited("roll", KEEPER, ",\n      \"defaultValue\": \"manual\"", "");
    let scenario = shard
        .read(NEW_KEEPER)
        .replacen("\"method\": \"roll\",", "", 1);
    shard.write(NEW_KEEPER, &scenario);
    shard.run(&["test"]).exits(1).prints("method.missing");
}

#[test]
fn a_failure_gives_its_step_and_both_values() {
    let shard = edited("charms", WEAR, "\"guard\": 13", "\"guard\": 14");
    let report = shard.run(&["test", "--format", "json"]).exits(1).json();
    let failure = &report["scenarios"][0]["failure"];
    assert_eq!(
        json!([
            failure["step"],
            failure["line"],
            failure["expected"],
            failure["actual"]
        ]),
        json!([3, 30, "14", "13"])
    );
}

#[test]
fn a_scripts_mistake_fails_the_scenario_at_the_scripts_line() {
    let guard = "scripts/rules/guard.lua";
    fails("charms", guard, "mod_guard", "mod_gaurd")
        .prints("scripts/rules/guard.lua:4: ")
        .prints("no field `mod_gaurd`");
    fails("charms", guard, "guard.derive", "guard.get").prints("no function `guard.derive`");
    fails("charms", guard, "return", "log.error('odd') return").prints("odd");
}

#[test]
fn players_skip_the_gump_for_scores_unless_the_scenario_is_about_it() {
    let (shard, file) = (Shard::new(), "data/frameworks/character.toml");
    let rules = (shard.read(file).replacen("methods.budget", "#", 1))
        .replace("# methods.standard_array", "methods.standard_array")
        .replace("total = 120", "total = 150");
    shard.write(file, &rules);
    shard.write(
        "data/scenarios/array.toml",
        "player = [{ name = 'Ann', chooses_scores = true }]
        [[step]]
        press = 'Accept'
        [[step]]
        fill = { Strength = '15', Dexterity = '45', Intelligence = '30' }
        press = 'Accept'
        expect.status.dexterity = 45",
    );
    shard
        .run(&["test", "array", "ring", "starting_kit"])
        .succeeds();
}

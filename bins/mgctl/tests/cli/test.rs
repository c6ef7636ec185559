use std::fs;

use serde_json::json;

use crate::shard::Shard;

const FAILING: &str =
    "description = 'Rich'\n[[step]]\nsay = '<&\u{FFFF}>'\nexpect.has.gold_coin = 5000\n";

/// A root with one scenario that passes, one that fails and one that is misspelt, under `my/`.
fn mixed() -> Shard {
    let shard = Shard::new();
    shard.write(
        "data/scenarios/my/a.toml",
        "[[step]]\nexpect.has.gold_coin = 1000",
    );
    shard.write("data/scenarios/my/b.toml", FAILING);
    shard.write(
        "data/scenarios/my/c.toml",
        "[[step]]\nexpect.haz.gold_coin = 1000",
    );
    shard
}

#[test]
fn a_new_root_passes_its_own_scenarios() {
    (Shard::new().run(&["test", "--strict"]).succeeds())
        .prints("ok     welcome_letter")
        .prints(" 0 failed, 0 errors")
        .notes("without client files");
}

#[test]
fn a_failure_is_shown_at_its_line() {
    (mixed().run(&["test", "my/", "--seed", "7"]).exits(1))
        .prints("FAILED my/b")
        .prints("--> data/scenarios/my/b.toml:4:12")
        .prints("expected: Ann has 5000 gold_coin\n    actual: Ann has 1000 gold_coin")
        .prints("Ann    Welcome to Moongate, Ann.")
        .prints("mgctl test my/b --seed 7 --transcript")
        .prints("did you mean `has`?")
        .prints("1 passed, 1 failed, 1 error");
}

#[test]
fn a_filter_is_a_part_of_a_name_or_a_path_and_must_fit_something() {
    let shard = mixed();
    for filter in ["MY/A", "my\\a.toml", "./shard/data/scenarios/my/a.toml"] {
        shard.run(&["test", filter]).succeeds().prints("1 passed");
    }
    (shard.run(&["test", "my/a", "strating_kit"]).exits(2)).notes("did you mean `starting_kit`?");
    fs::remove_dir_all(shard.path("data/scenarios")).unwrap();
    shard
        .run(&["test"])
        .exits(2)
        .notes("there are no scenarios");
}

#[test]
fn json_is_the_same_for_the_same_seed() {
    let shard = mixed();
    let run = || {
        shard
            .run(&["test", "my/", "--format", "json", "--transcript"])
            .exits(1)
    };
    let (first, report) = (run().out, run().json());
    assert_eq!(first.trim(), format!("{report:#}"));
    assert_eq!(
        ["passed", "failed", "errors"].map(|key| &report[key]),
        [1, 1, 1]
    );
    let failure = &report["scenarios"][1]["failure"];
    assert_eq!(
        json!([
            failure["file"],
            failure["line"],
            failure["step"],
            failure["actual"]
        ]),
        json!(["data/scenarios/my/b.toml", 4, 1, "Ann has 1000 gold_coin"])
    );
    assert_eq!(report["scenarios"][2]["errors"][0]["code"], "unknown-key");
    assert!(first.contains("Welcome to Moongate"));
}

#[test]
fn junit_is_well_formed_whatever_players_say() {
    let shard = mixed();
    let printed = shard.run(&[
        "test",
        "my/",
        "--format",
        "junit",
        "--junit",
        "shard/out/a.xml",
    ]);
    assert_eq!(printed.exits(1).out.trim(), shard.read("out/a.xml"));
    let text = shard.read("out/a.xml");
    let xml = roxmltree::Document::parse(&text).unwrap();
    let named = |name| xml.descendants().find(|it| it.has_tag_name(name)).unwrap();
    let totals =
        ["tests", "failures", "errors"].map(|key| named("testsuite").attribute(key).unwrap());
    assert_eq!(totals, ["3", "1", "1"]);
    assert_eq!(
        named("failure").parent().unwrap().attribute("line"),
        Some("4")
    );
    assert!(named("failure").text().unwrap().contains("Ann: <&"));
    assert_eq!(
        named("error").attribute("message"),
        Some("unknown key `haz`")
    );
}

#[test]
fn repeat_finds_the_seed_that_fails_and_strict_the_warning() {
    let shard = Shard::new();
    shard.write(
        "data/scenarios/luck.toml",
        "[[step]]\nexpect.lua = 'math.random(4) > 1'",
    );
    let report = shard
        .run(&["test", "luck", "--repeat", "100", "--format", "json"])
        .exits(1)
        .json();
    let seed = report["scenarios"][0]["seed"].to_string();
    shard.run(&["test", "luck", "--seed", &seed]).exits(1);

    shard.write(
        "data/scenarios/luck.toml",
        "[[step]]\nlua = 'log.warning([[hm]])'\nexpect.lua = 'true'",
    );
    shard.run(&["test", "luck"]).succeeds().prints("warning: ");
    shard.run(&["test", "luck", "--strict"]).exits(1);
}

#[test]
fn a_broken_root_fails_every_report_and_a_broken_scenario_only_the_tests() {
    let shard = Shard::new();
    fs::write(shard.path("data/scenarios/bytes.toml"), b"\xFF").unwrap();
    shard.run(&["check", "--strict"]).succeeds();
    shard.run(&["test"]).exits(1).prints("not UTF-8");

    fs::remove_file(shard.path("data/scenarios/bytes.toml")).unwrap();
    shard.write("scripts/items/door.lua", "retrun true");
    let report = shard.run(&["test", "--format", "json"]).exits(1).json();
    assert_eq!(
        report["scenarios"][0]["errors"][0]["file"],
        "scripts/items/door.lua"
    );
}

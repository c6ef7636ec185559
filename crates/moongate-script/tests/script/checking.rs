use moongate_script::{Sources, check};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed, TestRunner};

use crate::toy::api;

fn findings(files: &[(&str, &str)]) -> Vec<String> {
    let found = check(
        &files.iter().copied().collect::<Sources>(),
        api().declarations(),
    );
    let show = |finding: moongate_script::Finding| {
        format!(
            "{:?} {}: {} | {}",
            finding.severity,
            finding.line,
            finding.message,
            finding.help.unwrap_or_default()
        )
    };
    found.into_iter().map(show).collect()
}

fn door(text: &str) -> Vec<String> {
    findings(&[("items/door.lua", text)])
}

#[test]
fn sound_scripts_give_no_findings() {
    for text in [
        "\u{feff}door = {}\r\nfunction door.on_use() end",
        "door = require('common.door').new()",
        "local door = {} _G.door = door",
        "_G['door'] = {}",
        "door = {} -- function door.on_uze() end\n--[=[ ]] door.on_uze = 1 ]=] local s = 'door.on_uze = \\''",
        "door = {} function door.on_user() end function door.on_use() door.on_user() end",
        "door = { sounds = { on_uze = 1 } } function door.can_open() end",
    ] {
        assert_eq!(door(text), [""; 0], "{text}");
    }
}

#[test]
fn a_misspelt_hook_is_found_however_it_is_defined() {
    for text in [
        "door = {}\r\nfunction door.on_uze() end",
        "door = {} --[[\n]] door.on_uze = print",
        "door = { a = {},\n on_uze = function() end }",
        "local M = {}\nfunction M.on_uze() end door = M",
    ] {
        let expected = "Warning 2: `on_uze` is not a hook of scripts in `items`, so it is never called | did you mean `on_use`?";
        assert_eq!(door(text), [expected], "{text}");
    }
    assert!(door("door = {} function door.OnUse() end")[0].ends_with("did you mean `on_use`?"));
    assert!(
        door("door = {} function door:on_use() end")[0]
            .ends_with("write a dot instead of the colon")
    );
}

#[test]
fn what_would_not_load_is_an_error() {
    assert_eq!(
        findings(&[("common/a.lua", "\nx = = 1")]),
        ["Error 2: unexpected symbol near '=' | "]
    );
    let missing = "the script does not define the global table `door`";
    assert_eq!(
        door("Door = { door = 1 }"),
        [format!(
            "Error 1: {missing} | start the file with `door = {{}}`"
        )]
    );
    assert_eq!(
        door("\nlocal door = {}"),
        [format!("Error 2: {missing} | remove `local`")]
    );
    assert!(
        findings(&[("items/a.lua", "a = {}"), ("gumps/a.lua", "a = {}")])[0]
            .contains("already belongs to gumps/a.lua")
    );
    assert!(findings(&[("items/table.lua", "table = {}")])[0].contains("is built in"));
}

#[test]
fn comments_and_strings_hide_nothing_and_invent_nothing() {
    let filler = select(
        &[
            "--é\n",
            "--[[ door.can_dorp = 1\n]]",
            "--[==[]]]==] ",
            "x = '\\\n--[[' ",
            "x = [[\"]] ",
            "x = y[ [=[]]]=] ] ",
            "\r\n",
            "--[\n",
        ][..],
    );
    let config = Config {
        cases: 100,
        rng_seed: RngSeed::Fixed(5),
        failure_persistence: None,
        ..Config::default()
    };
    let result = TestRunner::new(config).run(&prop::collection::vec(filler, 0..8), |parts| {
        let before = parts.concat();
        let found = door(&format!("door = {{}} {before} door.on_uze = print"));
        let start = format!("Warning {}: `on_uze`", before.matches('\n').count() + 1);
        prop_assert!(
            found.len() == 1 && found[0].starts_with(&start),
            "{found:?}"
        );
        Ok(())
    });
    result.unwrap();
}

use serde_json::json;

use crate::shard::{Run, Shard};

const MINE: &str = "templates/items/mine.toml";
const BROKEN: &str = "[[item]]\nid = \"blade\"\nbase_id = \"longswrod\"\n";

#[test]
fn the_starter_root_passes_strictly_and_what_was_not_checked_is_said() {
    let shard = Shard::new();
    let run = shard.run(&["check", "--strict"]).succeeds();
    run.prints("passed: 0 errors, 0 warnings")
        .notes("without client files");
    assert_eq!(
        shard.run(&["check", "--format", "json"]).succeeds().json(),
        json!([])
    );
}

#[test]
fn an_error_is_located_with_a_suggestion_and_no_colour() {
    let shard = Shard::new();
    shard.write(MINE, BROKEN);
    let run = shard
        .run(&["check"])
        .exits(1)
        .prints("mine.toml:3:11")
        .prints("`longsword`");
    assert!(!run.out.contains('\u{1b}'));

    let found = &shard.run(&["check", "--format", "json"]).exits(1).json()[0];
    let place = ["severity", "file", "line", "column"].map(|key| found[key].clone());
    assert_eq!(place, [json!("error"), json!(MINE), json!(3), json!(11)]);
    assert!(found["code"].is_string() && found["message"].is_string());
}

#[test]
fn a_warning_fails_only_a_strict_check() {
    let shard = Shard::new();
    shard.write(MINE, "[[item]]\nid = \"stone\"\nitem_id = 1\nwieght = 1\n");
    shard.run(&["check"]).succeeds().prints("1 warning");
    shard.run(&["check", "--strict"]).exits(1);
}

#[test]
fn the_root_comes_from_the_flag_then_the_environment() {
    let shard = Shard::new();
    let with_env = |args| Run::of(shard.command(args).env("MOONGATE_ROOT", "elsewhere"));
    with_env(&["check"]).exits(2).notes("no root at elsewhere");
    with_env(&["--root", "shard", "check"]).succeeds();
    with_env(&["check", "--root-directory", "shard"]).succeeds();
}

#[test]
fn a_setting_from_the_environment_is_checked() {
    let shard = Shard::new();
    let name = "MOONGATE__NETWORK__LOGIN_PORT";
    Run::of(shard.command(&["check"]).env(name, "2600")).succeeds();
    Run::of(shard.command(&["check"]).env(name, "99999"))
        .exits(1)
        .prints(name);
}

#[test]
fn client_files_are_read_and_their_faults_named() {
    let shard = Shard::new();
    shard.write("client/readme.txt", "");
    shard
        .run(&["check", "--client-files", "shard/client"])
        .exits(2)
        .notes("tiledata.mul");

    // Blank tile data in the layout of 7.0.9, and no maps.
    let size = 512 * (4 + 32 * 30) + 2048 * (4 + 32 * 41);
    shard.write("client/TileData.mul", &"\0".repeat(size));
    shard.write("config/moongate.toml", "[ultima]\nultima_path = 'client'\n");
    let run = shard
        .run(&["check"])
        .exits(1)
        .prints("`felucca` cannot be read")
        .prints("map0");
    assert_eq!(run.err, "");
}

#[test]
fn a_closed_pipe_changes_neither_the_exit_code_nor_panics() {
    let shard = Shard::new();
    shard.write(MINE, BROKEN);
    for (args, code) in [(&["check"][..], 1), (&["completions", "bash"], 0)] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let mut command = shard.command(args);
        Run::of(command.stdout(writer.try_clone().unwrap()).stderr(writer)).exits(code);
    }
}

#[test]
fn completions_name_the_commands() {
    let shard = Shard::missing();
    shard
        .run(&["completions", "zsh"])
        .succeeds()
        .prints("--strict");
    shard.run(&["completions", "teletype"]).exits(2);
}

#[test]
fn scripts_are_compiled_beside_broken_templates() {
    let shard = Shard::new();
    shard.write(MINE, BROKEN);
    shard.write("scripts/common/sums.lua", "local x = 1\nx = = 2\n");
    (shard.run(&["check"]).exits(1))
        .prints("scripts/common/sums.lua:2:1")
        .prints("2 errors");
}

#[test]
fn a_misspelt_hook_and_a_missing_script_are_warnings() {
    let shard = Shard::new();
    shard.write(
        MINE,
        "[[item]]\nid = 'gong'\nitem_id = 1\nscript_id = 'gong'\n",
    );
    shard.write(
        "scripts/items/bell.lua",
        "bell = {}\nfunction bell.on_uze() end\n",
    );
    (shard.run(&["check"]).succeeds())
        .prints("scripts/items/bell.lua:2:1")
        .prints("did you mean `on_use`?")
        .prints("there is no script `gong`")
        .prints("mine.toml:4:13");
}

use std::fs;

use crate::harness::{Root, STONE, add, assert_says, hear};

const STONE_FILE: &str = "templates/items/stone.toml";
const BROKEN: &str = "[[item]]\nid = 'broken'\nbase_id = 'bagg'\n";

#[test]
fn a_reload_swaps_all_or_nothing_under_a_player() {
    let root = Root::starter();
    let server = root.serve();
    let mut ann = server.enter_as_admin("Ann");
    root.write(STONE_FILE, STONE);
    assert_eq!(server.exec("reload").unwrap(), "Reloaded.");
    add(&mut ann, "tutorial_blue_stone");

    root.write(STONE_FILE, STONE.replace("0x0055", "0x0021"));
    root.write("templates/items/broken.toml", BROKEN);
    let refusal = server.exec("reload").unwrap_err();
    assert_says(&refusal, &["broken.toml:3", "base_id = 'bagg'", "1 error"]);
    ann.say(".reload");
    hear(&mut ann, "templates/items/broken.toml:3: ");
    let stone = add(&mut ann, "tutorial_blue_stone");
    assert_eq!(ann.view().item(stone).unwrap().hue.0, 0x55);
}

#[test]
fn a_reload_says_what_needs_a_restart() {
    let root = Root::starter();
    let server = root.serve();
    let settings =
        "network.max_connections = 5\nultima.ultima_path = 'uo'\nshard.shard_name = 'New'";
    root.write("config/moongate.toml", settings);
    assert_eq!(
        server.exec("reload").unwrap(),
        "Reloaded, but it takes a restart to change the connection limits, the client files."
    );
    hear(&mut server.enter("Ann"), "Welcome to New");

    let maps = fs::read_to_string(root.path.join("data/maps.toml")).unwrap();
    root.write("data/maps.toml", maps.replace("7168", "6144"));
    assert_says(&server.exec("reload").unwrap_err(), &["map", "restart"]);
}

#[test]
fn a_watched_root_reloads_by_itself() {
    let root = Root::starter();
    let mut server = root.serve_with(root.command().arg("--watch"));
    let mut ann = server.enter_as_admin("Ann");
    root.write(STONE_FILE, BROKEN);
    server.process.stderr.until("stone.toml:3").unwrap();
    server.process.stderr.until("Not reloaded").unwrap();

    root.write(STONE_FILE, STONE);
    server.process.stderr.until("Reloaded.").unwrap();
    add(&mut ann, "tutorial_blue_stone");
}

#[test]
fn scripts_are_logged_reloaded_and_described_to_editors() {
    let root = Root::starter();
    let script = |text| format!("bell = {{}}\r\nlog.info('{text}')\r\n");
    root.write(
        "scripts/items/bell.lua",
        format!("\u{feff}{}", script("ding")),
    );
    let mut server = root.serve();
    server
        .process
        .stderr
        .until("items/bell.lua:2: ding")
        .unwrap();
    let definitions = fs::read_to_string(root.path.join("scripts/definitions.lua")).unwrap();
    assert_says(&definitions, &["function item.give("]);

    root.write("scripts/items/bell.lua", script("dong"));
    let answer = server.exec("script reload items/bell.lua").unwrap();
    assert_eq!(answer, "Reloaded scripts/items/bell.lua.");
    server
        .process
        .stderr
        .until("items/bell.lua:2: dong")
        .unwrap();
    assert_eq!(
        server.exec("script reload").unwrap(),
        "No script has changed."
    );

    root.write("scripts/items/bell.lua", "bell = {");
    root.write(STONE_FILE, STONE);
    let refusal = server.exec("reload").unwrap_err();
    assert_says(
        &refusal,
        &["scripts/items/bell.lua:1", "The old content stays"],
    );
}

//! A script's mistake costs one call and one log line.

use moongate_game::{Game, Now};
use moongate_world::records::SavedWorld;

use super::{scripted, stage, stage_with};
use crate::shard::{SECOND, START, at, setup};

#[test]
fn a_mistake_in_a_hook_is_logged_once_with_its_line_and_play_goes_on() {
    let mistakes = [
        ("while true do end", "budget"),
        (
            "while true do pcall(function() while true do end end) end",
            "budget",
        ),
        ("string.rep('a', 5000):find('.-.-.-.-b')", "pattern"),
        (
            "local t = {} for i = 1, 1000 do t[i] = ('x'):rep(1e7) .. i end",
            "stopped",
        ),
        ("item.set_hue(s, 'red')", "bad argument `hue`"),
        ("item.set_hue(s + 999, 5)", "there is no item"),
        ("mobile.message(s, 'hello')", "there is no mobile"),
        (
            "while true do item.give(user, 'gold_coin', 1) item.consume(item.find(user, 'gold_coin')[1]) end",
            "budget",
        ),
    ];
    for (body, cause) in mistakes {
        let (mut shard, ann) = stage(&format!("function thing.on_use(s, user)\n{body}\nend"));
        let bag = shard.add("magic_bag", START);
        for _ in 0..3 {
            shard.play(ann, |client| client.double_click(bag));
        }
        shard.logged_once(&["items/thing.lua:3: ", cause, &bag.to_string()]);
        assert!(shard.view(ann).open_containers.contains_key(&bag), "{body}");
    }
}

#[test]
fn an_endless_loop_of_messages_or_commands_is_short() {
    for (call, most) in [
        ("mobile.message(user, 'hello')", 1500),
        ("item.message(s, user, 'hello')", 1500),
        ("commands.execute_as(user, 'help')", 150),
    ] {
        let body = format!("turns = 0 while true do {call} turns = turns + 1 end");
        let (mut shard, ann) = stage(&format!("function thing.on_use(s, user) {body} end"));
        let stone = shard.add("stone", START);
        shard.play(ann, |client| client.double_click(stone));
        shard.logged_once(&["budget"]);
        assert_eq!(shard.lua(&format!("turns <= {most}")), "true", "{call}");
    }
}

#[test]
fn a_question_cannot_delete_the_item_that_it_is_about() {
    for hook in ["can_pick_up", "can_drop"] {
        let (mut shard, ann) = stage(&format!("function thing.{hook}(s)\nitem.delete(s)\nend"));
        let stone = shard.add("stone", START);
        shard.move_to_ground(ann, stone, at(1, 0));
        shard.logged_once(&["items/thing.lua:3: item.delete: ", "on a cursor"]);
        assert_eq!(shard.lies_at(stone), Some(at(1, 0)));
    }
}

#[test]
fn a_question_that_waits_is_a_failure_that_allows() {
    let (mut shard, ann) = stage("function thing.can_drop()\nwait(1)\nreturn false end");
    let stone = shard.add("stone", START);
    shard.move_to_ground(ann, stone, at(1, 0));
    shard.logged_once(&["items/thing.lua:3: "]);
    assert_eq!(shard.lies_at(stone), Some(at(1, 0)));
}

#[test]
fn hooks_that_provoke_each_other_are_cut_off() {
    let script = "function thing.on_mobile_near(s, who)\nmobile.teleport(who, 2992 - item.location(s).x, 1628, 0)\nend";
    let (mut shard, ann) = stage(script);
    shard.add("tripwire", at(5, 0));
    shard.add("tripwire", at(-5, 0));
    shard.lua("mobile.teleport(ann, 1501, 1628, 0)");
    shard.logged_once(&["items/thing.lua:3: ", "cut off"]);
    assert_eq!(shard.client(ann).me().at.distance(START), 5);
}

#[test]
fn a_stale_serial_is_an_empty_answer_to_every_query() {
    let (mut shard, _) = stage("");
    for serial in ["0x40009999", "0x9999", "0", "-1", "1 << 40"] {
        shard.lua(&format!("s = {serial}"));
        assert_eq!(
            shard.lua("item.name(s), item.contents(s), item.find(s, 'bag'), item.is_held(s), item.timer(s, 'a'), mobile.stats(s), mobile.is_player(s), mobile.get_prop(s, 'a')"),
            "nil {} {} false nil nil false nil"
        );
    }
}

#[test]
fn scripts_that_keep_all_their_memory_stop_and_the_game_goes_on_until_a_reload_frees_it() {
    let settings = [("config/moongate.toml", "scripting.max_memory_mib = 4")];
    let hoarder = "thing.hoard = {}\ntimer.every(0.1, function() table.insert(thing.hoard, ('x'):rep(500000) .. #thing.hoard) end)";
    let (mut shard, ann) = stage_with(hoarder, &settings);
    shard.advance(SECOND * 10);
    assert!(shard.script_log().iter().any(|line| line.contains("4 MiB")));
    shard.run_to(ann, at(2, 0));

    shard.reload(scripted("", &settings));
    shard.script_log();
    assert_eq!(shard.lua("#('y'):rep(1000000)"), "1000000");
}

#[test]
fn a_failing_first_script_stops_the_start_and_any_other_is_skipped() {
    let broken = setup(scripted("", &[("scripts/init.lua", "\nerror('no')")]), 1);
    let error = Game::new(broken, SavedWorld::default(), Now::default())
        .err()
        .unwrap();
    assert_eq!(
        error.to_string(),
        "the script that runs first failed: scripts/init.lua:2: no"
    );

    let (mut shard, _) = stage("oops(");
    shard.logged_once(&["items/thing.lua:2: "]);
}

#[test]
fn globals_that_have_the_name_of_a_later_module_keep_working() {
    let pet = "pet = pet or {}\nfunction pet.on_spawn() end";
    let globals = "stable = stable or {}\nstable.stalls = 3\nfunction mount() return 4 end";
    let (mut shard, _) = stage_with(globals, &[("scripts/mobiles/pet.lua", pet)]);
    assert_eq!(
        shard.lua("stable.stalls, mount(), type(pet.on_spawn)"),
        "3 4 function"
    );
}

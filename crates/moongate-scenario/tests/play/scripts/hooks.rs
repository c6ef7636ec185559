use moongate_values::{Direction, Layer};

use super::{scripted, stage};
use crate::shard::{MINUTE, SECOND, START, at};

/// A script that notes each of these hooks by its name.
fn noting(hooks: &[&str]) -> String {
    let define = |hook| format!("function thing.{hook}() note('{hook}') end\n");
    hooks.iter().map(define).collect()
}

const HANDLING: &[&str] = &[
    "can_pick_up",
    "on_pickup",
    "can_drop",
    "can_insert",
    "on_drop",
    "can_equip",
    "on_equip",
    "on_unequip",
];

#[test]
fn a_double_click_reaches_the_script_only_within_reach() {
    let (mut shard, ann) = stage(
        "function thing.on_use(s, user) item.message(s, user, 'Hello, ' .. mobile.name(user)) end",
    );
    let (near, far) = (shard.add("stone", at(2, 0)), shard.add("stone", at(3, 0)));
    shard.play(ann, |client| client.double_click(near));
    let label = shard.view(ann).journal.last().unwrap();
    assert_eq!((label.serial, label.text.as_str()), (near, "Hello, Ann"));
    shard.play(ann, |client| client.double_click(far));
    assert_eq!(shard.last_message(ann), "That is too far away.");
}

#[test]
fn only_true_or_a_wait_keeps_a_container_shut() {
    let bodies = [
        ("return true", false),
        ("wait(1)", false),
        ("return false", true),
        ("return 1", true),
        ("", true),
    ];
    for (body, opens) in bodies {
        let (mut shard, ann) = stage(&format!("function thing.on_use() {body} end"));
        let bag = shard.add("magic_bag", START);
        shard.play(ann, |client| client.double_click(bag));
        assert_eq!(
            shard.view(ann).open_containers.contains_key(&bag),
            opens,
            "{body}"
        );
    }
}

#[test]
fn handling_asks_first_and_tells_afterwards() {
    let (mut shard, ann) = stage(&noting(HANDLING));
    let (robe, bag) = (
        shard.add("magic_robe", START),
        shard.add("magic_bag", START),
    );
    shard.play(ann, |client| client.lift(robe));
    assert_eq!(shard.notes(), "can_pick_up; on_pickup");
    shard.play(ann, |client| client.equip(robe, Layer::OuterTorso));
    assert_eq!(shard.notes(), "can_equip; on_equip");

    shard.move_to_ground(ann, robe, at(9, 9));
    assert_eq!(
        shard.notes(),
        "can_pick_up; on_pickup",
        "a bounce is no move"
    );
    shard.move_onto(ann, robe, bag);
    assert_eq!(
        shard.notes(),
        "can_pick_up; on_pickup; can_drop; can_insert; on_unequip; on_drop"
    );
}

#[test]
fn false_refuses_a_move_and_nothing_changes() {
    let script = "for _, hook in ipairs { 'can_pick_up', 'can_drop', 'can_equip', 'can_insert' } do
        thing[hook] = function() return refused ~= hook end
    end";
    let (mut shard, ann) = stage(script);
    let (robe, bag) = (
        shard.add("magic_robe", START),
        shard.add("magic_bag", at(1, 0)),
    );
    for hook in ["can_pick_up", "can_drop", "can_insert", "can_equip"] {
        shard.lua(&format!("refused = '{hook}'"));
        shard.play(ann, |client| client.lift(robe));
        match hook {
            "can_pick_up" => {}
            "can_equip" => shard.play(ann, |client| client.equip(robe, Layer::OuterTorso)),
            _ => shard.play(ann, |client| client.drop_onto(robe, bag)),
        }
        assert_eq!(shard.lies_at(robe), Some(START), "{hook}");
        assert!(
            shard.view(ann).held.is_none() && shard.seen(ann, robe).is_some(),
            "{hook}"
        );
    }
}

#[test]
fn a_move_is_checked_again_after_the_script_has_had_its_say() {
    let (mut shard, ann) = stage("function thing.can_drop() item.delete(target_bag) end");
    let (stone, bag) = (shard.add("stone", START), shard.add("bag", at(1, 0)));
    shard.lua(&format!("target_bag = {bag}"));
    shard.move_onto(ann, stone, bag);
    assert_eq!((shard.item(bag), shard.lies_at(stone)), (None, Some(START)));

    shard.reload(scripted(
        "function thing.can_pick_up(s) note(item.is_held(s)) item.move_to(s, 1510, 1628, 0) end",
        &[],
    ));
    shard.play(ann, |client| client.lift(stone));
    assert_eq!(
        (shard.notes().as_str(), shard.lies_at(stone)),
        ("true", Some(at(14, 0)))
    );
}

#[test]
fn a_step_on_a_teleporter_ends_the_steps_behind_it_and_skips_the_rest_of_the_tile() {
    let (mut shard, ann) = stage(
        "function thing.on_move_over(s, who) note(s) mobile.teleport(who, 1496, 1624, 0) end",
    );
    let first = shard.add("stone", at(2, 0));
    shard.add("stone", at(2, 0));
    shard.add("stone", at(0, -4));
    shard.act(ann, |client| client.run(Direction::East, 4));
    shard.advance(SECOND * 2);
    assert_eq!(shard.client(ann).me().at, at(0, -4));
    assert_eq!(shard.notes(), first.0.to_string());
}

#[test]
fn an_item_overhead_or_buried_is_not_stepped_on() {
    let (mut shard, ann) = stage("function thing.on_move_over(s) note(item.location(s).z) end");
    shard.lua("for _, z in ipairs { -30, 0, 14, 15 } do item.create('stone', 'trammel', 1497, 1628, z) end");
    shard.run_to(ann, at(1, 0));
    assert_eq!(shard.notes(), "0; 14");
}

#[test]
fn a_watching_item_hears_of_each_arrival_once() {
    let (mut shard, ann) =
        stage("function thing.on_mobile_near(_, who) note(mobile.location(who).x) end");
    shard.add("tripwire", at(5, 0));
    shard.run_to(ann, at(6, 0));
    assert_eq!(shard.notes(), "1499");
    shard.run_to(ann, START);
    shard.lua("mobile.teleport(ann, 1502, 1628, 0)");
    assert_eq!(shard.notes(), "1502");
    shard.commit_and_crash();
    let ann = shard.enter("Ann");
    shard.run_to(ann, START);
    shard.notes();
    shard.run_to(ann, at(4, 0));
    assert_eq!(shard.notes(), "1499");
}

#[test]
fn items_on_the_ground_hear_speech_within_earshot_but_no_commands() {
    let (mut shard, ann) = stage(
        "function thing.on_speech(s, _, text, keywords, type) note(item.location(s).y - 1628, text, keywords, type) end",
    );
    for south in [1, 15, 18] {
        shard.add("stone", at(0, south));
    }
    shard.give(ann, "stone");
    shard.play(ann, |client| client.whisper("psst"));
    assert_eq!(shard.notes(), "1 psst {} 8");
    shard.play(ann, |client| client.say("été"));
    assert_eq!(shard.notes(), "1 été {} 0; 15 été {} 0");
    shard.play(ann, |client| client.yell("ho"));
    assert_eq!(shard.notes(), "1 ho {} 9; 15 ho {} 9; 18 ho {} 9");
    shard.play(ann, |client| client.say(".help"));
    assert_eq!(shard.notes(), "");
}

#[test]
fn an_items_timer_fires_once_and_counts_downtime() {
    let (mut shard, _) = stage("function thing.on_timer(_, name) note(name) end");
    let stone = shard.add("stone", START);
    shard.lua(&format!("for name, seconds in pairs {{ soon = 2, late = 120, never = 3 }} do item.start_timer({stone}, name, seconds) end"));
    let stop = format!("item.stop_timer({stone}, 'never')");
    assert_eq!(
        shard.lua(&format!("{stop}, {stop}, item.timer({stone}, 'soon')")),
        "true false 2"
    );
    shard.advance(SECOND * 10);
    assert_eq!(shard.notes(), "soon");
    shard.crash(MINUTE * 2);
    assert_eq!(shard.notes(), "late");
    shard.commit_and_crash();
    shard.advance(MINUTE);
    assert_eq!(shard.notes(), "");
}

#[test]
fn events_follow_a_characters_life() {
    let script = "for _, name in ipairs { 'character_created', 'character_entered_world', 'character_left_world',
        'character_deletion_requested', 'player_say' } do
        events.on(name, function(event) note(name, event.name, event.x or event.text) end)
    end";
    let (mut shard, ann) = stage(script);
    shard.play(ann, |client| client.say("hail"));
    shard.disconnect(ann);
    let ann = shard.log_in("Ann");
    shard.act(ann, |client| client.delete(0));
    assert_eq!(
        shard.notes(),
        "character_created Ann 1496; character_entered_world Ann 1496; player_say Ann hail; \
         character_left_world Ann 1496; character_deletion_requested Ann nil"
    );
}

#[test]
fn what_scripts_do_as_players_leave_is_in_the_last_commit() {
    let (mut shard, _) = stage(
        "events.on('character_left_world', function(event) world.set_prop('last', event.name) end)",
    );
    shard.console("shutdown");
    assert!(shard.is_stopped());
    shard.crash(SECOND);
    assert_eq!(shard.lua("world.get_prop('last')"), "Ann");
}

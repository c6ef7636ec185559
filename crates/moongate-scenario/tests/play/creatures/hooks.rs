use moongate_values::{Direction, Layer, Serial};

use super::{arena, arena_with};
use crate::shard::{MINUTE, SECOND, START, at};

#[test]
fn staff_spawn_a_dressed_npc_that_is_there_after_a_crash_and_remove_it() {
    let (mut shard, ann) = arena();
    let staff = shard.staff();
    shard.play(staff, |client| client.say(".spawn vilager"));
    assert!(
        shard
            .last_message(staff)
            .ends_with("Did you mean villager?")
    );
    shard.play(staff, |client| client.say(".spawn villager"));
    shard
        .play(staff, |client| client.target_ground(at(1, 0)))
        .unwrap();
    let tam = shard.view(ann).mobile_named("Tam").unwrap().serial;
    assert_eq!(shard.tooltip(ann, tam), ["Tam the cooper"]);
    assert_eq!(shard.notes(), "on_create");

    let before = shard.mobile(tam);
    shard.commit_and_crash();
    assert_eq!(shard.mobile(tam), before);
    let staff = shard.staff();
    assert!(shard.view(staff).worn_by(tam, Layer::OuterTorso).is_some());
    shard.play(staff, |client| client.say(".remove"));
    shard.play(staff, |client| client.target(tam)).unwrap();
    assert!(shard.mobile(tam).is_none() && !shard.view(staff).sees(tam));
}

#[test]
fn only_staff_see_the_hidden_and_an_npc_meant_for_staff() {
    let (mut shard, ann) = arena();
    let (staff, spy) = (shard.staff(), shard.spawn("spy", START));
    shard.lua("npc.step(it, 'East')");
    assert!(shard.view(staff).sees(spy) && !shard.view(ann).sees(spy));
    shard.play(ann, |client| client.attack(spy));
    assert_eq!(shard.view(ann).combatant, None);

    let keeper = shard.serial(staff);
    shard.play(staff, |client| client.say(".hide"));
    shard.run_to(staff, at(2, 0));
    assert!(!shard.view(ann).sees(keeper));
    shard.play(staff, |client| client.say(".unhide"));
    assert_eq!(shard.view(ann).mobile(keeper).unwrap().at, at(2, 0));

    let (bob, serial) = (shard.enter("Bob"), shard.serial(ann));
    shard.lua("mobile.set_hidden(ann, true)");
    assert!(!shard.view(bob).sees(serial));
    shard.run_to(ann, at(0, 1));
    assert!(shard.view(bob).sees(serial));
}

#[test]
fn an_npc_thinks_only_while_a_player_is_near() {
    let script = "function puppet.on_spawn() note('spawned') thoughts = 0 end
        function puppet.on_think() thoughts = thoughts + 1 end";
    let (mut shard, ann) = arena_with(script, &[]);
    shard.spawn("puppet", at(100, 0));
    shard.advance(MINUTE);
    assert_eq!(shard.lua("take_notes(), thoughts"), "spawned 0");
    shard.lua("mobile.teleport(ann, 1566, 1628, 0)");
    shard.advance(SECOND * 10);
    shard.disconnect(ann);
    shard.advance(MINUTE);
    assert_eq!(shard.lua("thoughts"), "20");
}

#[test]
fn an_npc_notices_arrivals_speech_wounds_and_deaths() {
    let script = "for _, hook in ipairs { 'on_mobile_in_range', 'on_speech', 'on_health_low', 'on_mobile_killed' } do
        puppet[hook] = function(_, other) note(hook, mobile.name(other)) end
    end
    function puppet.on_death(s, corpse, killer) note(npc.name(s), item.name(corpse), killer == ann) end";
    let (mut shard, ann) = arena_with(script, &[]);
    let puppet = shard.spawn("puppet", at(0, -9));
    shard.run_to(ann, at(0, -3));
    shard.play(ann, |client| client.say("hail"));
    assert_eq!(shard.notes(), "on_mobile_in_range Ann; on_speech Ann");

    shard.spawn("brute", at(1, -9));
    shard.lua("mobile.kill(it)");
    assert_eq!(
        shard.notes(),
        "on_mobile_in_range a brute; on_mobile_killed a brute"
    );
    for (damage, noted) in [
        (750, ""),
        (1, "on_health_low Ann"),
        (1, ""),
        (999, "a dummy the corpse of a dummy true"),
    ] {
        shard.lua(&format!("combat.harm({puppet}, {damage}, ann)"));
        assert_eq!(shard.notes(), noted);
    }
    assert_eq!(shard.mobile(puppet), None);
}

#[test]
fn an_npc_takes_what_it_wants_of_a_gift_and_the_rest_bounces() {
    let script = "function puppet.on_drag_drop(s, _, gift)
        if item.template(gift) == 'gold_coin' then return item.consume(gift, 3) end
        return item.template(gift) == 'stone' and item.move_into(gift, s)
    end";
    let (mut shard, ann) = arena_with(script, &[]);
    let (near, far) = (
        shard.spawn("puppet", at(2, 0)),
        shard.spawn("puppet", at(3, 0)),
    );
    let [gold, stone, apple] = ["gold_coin 10", "stone", "apple"].map(|it| shard.add(it, START));
    shard.move_onto(ann, gold, far);
    assert_eq!(shard.last_message(ann), "That is too far away.");
    for gift in [gold, stone, apple] {
        shard.move_onto(ann, gift, near);
    }
    assert_eq!(shard.last_message(ann), "That is not wanted.");
    assert_eq!(shard.piles_at(START), [1, 7]);
    assert_eq!(shard.lua(&format!("item.owner({stone}) == {near}")), "true");
    assert!(shard.view(ann).held.is_none());
}

#[test]
fn an_npc_has_a_context_menu() {
    let script =
        "function puppet.on_context_menu() return { { id = 'talk', cliloc = 3006146 } } end
        function puppet.on_context_menu_select(s, _, id) npc.say(s, id) end";
    let (mut shard, ann) = arena_with(script, &[]);
    let puppet = shard.spawn("puppet", at(2, 0));
    shard.play(ann, |client| client.ask_context_menu(puppet));
    shard.play(ann, |client| client.choose(0)).unwrap();
    assert_eq!(shard.last_message(ann), "talk");
}

#[test]
fn creatures_that_kill_each_other_by_dying_are_all_buried() {
    let script = "function puppet.on_death(s)\nfor _, other in ipairs(npc.nearby(s, 1)) do mobile.kill(other) end end";
    let (mut shard, ann) = arena_with(script, &[]);
    let row: Vec<Serial> = (0..40)
        .map(|south| shard.spawn("puppet", at(-3, south)))
        .collect();
    shard.lua(&format!("mobile.kill({})", row[0]));
    shard.logged_once(&["mobiles/puppet.lua:3: ", "cut off"]);
    let alive: Vec<_> = row.iter().filter_map(|it| shard.mobile(*it)).collect();
    assert!(
        alive.len() == 7 && alive.iter().all(|it| it.is_on_map()),
        "{}",
        alive.len()
    );
    shard.act(ann, |client| client.walk(Direction::South, 1));
}

#[test]
fn an_npc_with_a_two_handed_weapon_and_a_shield_holds_only_the_first() {
    let knight = "[[mobile]]\nid = 'knight'\nrace = 'human'\nequipment = [{ items = ['halberd'] }, { items = ['heater_shield'] }, { items = ['katana'] }]";
    let (mut shard, ann) = arena_with("", &[("templates/mobiles/knight.toml", knight)]);
    let knight = shard.spawn("knight", at(1, 0));
    let held = [Layer::OneHanded, Layer::TwoHanded]
        .map(|hand| shard.view(ann).worn_by(knight, hand).map(|it| it.graphic.0));
    assert_eq!(held, [None, Some(0x143E)]);
    assert_eq!(shard.lua("#item.contents(mobile.backpack(it))"), "2");
}

use super::{arena, arena_with};
use crate::shard::{MINUTE, POND_Y, SECOND, START, WALL_X, at};

const WALKER: &str = "function puppet.on_think(s) progress = npc.walk_to(s, goal[1], goal[2]) end";

#[test]
fn a_monster_hunts_what_it_sees_and_follows_it_round_a_wall() {
    let (mut shard, ann) = arena();
    shard.lua("mobile.teleport(ann, 1504, 1628, 0)");
    let brute = shard.spawn("brute", at(WALL_X + 2, 0));
    shard.advance(SECOND);
    assert_eq!(shard.lua("combat.target(it)"), "nil", "the wall hides her");

    shard.lua("mobile.teleport(ann, 1512, 1628, 0)");
    shard.advance(SECOND * 3);
    shard.lua("mobile.teleport(ann, 1504, 1628, 0)");
    shard.advance(SECOND * 20);
    assert_eq!(
        shard.view(ann).mobile(brute).unwrap().at.distance(at(8, 0)),
        1
    );
    assert_eq!(
        shard.lua("mobile.stats(ann).hits < mobile.stats(ann).hits_max"),
        "true"
    );
}

#[test]
fn a_monster_leaves_staff_and_ghosts_alone() {
    let (mut shard, _) = arena();
    shard.staff();
    shard.lua("mobile.kill(ann)");
    shard.spawn("brute", at(2, 0));
    shard.advance(SECOND * 10);
    assert_eq!(shard.lua("combat.target(it)"), "nil");
}

#[test]
fn a_timid_animal_runs_when_struck_and_a_wounded_monster_loses_heart() {
    for (template, wound) in [("hare", 1), ("brute", 38)] {
        let (mut shard, _) = arena();
        shard.lua("mobile.set_stats(ann, { strength = 900, hits = 900 })");
        let creature = shard.spawn(template, at(-1, 0));
        shard.lua(&format!(
            "npc.set_prop(it, 'regen.hits', 0) combat.harm(it, {wound}, ann)"
        ));
        let has_fled = (0..60).any(|_| {
            shard.advance(SECOND);
            shard.place_of(creature).distance(START) >= 10
        });
        assert!(has_fled, "{template}");
        assert_eq!(shard.lua("combat.target(it)"), "nil");
    }
}

#[test]
fn a_flight_leaves_a_creature_as_passive_as_it_was() {
    for passive in ["true", "nil"] {
        let (mut shard, _) = arena();
        shard.spawn("hare", at(-1, 0));
        shard.lua(&format!(
            "npc.set_prop(it, 'combat.passive', {passive}) combat.harm(it, 1, ann)"
        ));
        shard.advance(SECOND * 120);
        assert_eq!(shard.lua("npc.get_prop(it, 'combat.passive')"), passive);
    }
}

#[test]
fn a_wanderer_goes_home_and_stays_there() {
    let (mut shard, _) = arena_with("function puppet.on_think(s) npc.wander(s) end", &[]);
    let puppet = shard.spawn("puppet", at(WALL_X + 3, 0));
    shard.lua("for key, value in pairs { x1 = 1495, y1 = 1627, x2 = 1497, y2 = 1629 } do npc.set_prop(it, 'spawn.' .. key, value) end");
    shard.advance(SECOND * 30);
    let mut places = std::collections::HashSet::new();
    for _ in 0..60 {
        shard.advance(SECOND);
        places.insert(shard.place_of(puppet));
    }
    assert!(
        places.len() > 4 && places.iter().all(|it| it.distance(START) <= 1),
        "{places:?}"
    );
}

#[test]
fn a_swimmer_cannot_leave_the_water_and_a_walker_cannot_enter_it() {
    let (mut shard, _) = arena();
    shard.spawn("fish", at(0, POND_Y));
    assert_eq!(
        shard.lua("npc.step(it, 'North'), npc.wander(it)"),
        "false false"
    );
    assert_eq!(
        shard.lua("mobile.direction(it) == DirectionType.North"),
        "true"
    );
    shard.spawn("fish", at(0, POND_Y - 1));
    assert_eq!(shard.lua("npc.step(it, 'South')"), "true");
    shard.spawn("dummy", at(0, POND_Y - 1));
    assert_eq!(
        shard.lua(
            "npc.step(it, 'South'), #npc.find_path(it, 1496, 1639), npc.find_path(it, 1496, 1638)"
        ),
        "false 4 nil"
    );
}

/// Walls in the tile five north of the start with boulders, but for a door on its south side.
const PEN: &str = "for x = 1495, 1497 do for y = 1622, 1624 do
    if x ~= 1496 or y == 1622 then item.set_item_id(item.create('decoration', 1, x, y, 0), 0x1363) end
end end
gate = item.create('decoration_door', 1, 1496, 1624, 0) item.set_item_id(gate, 0x06A5)
goal = { 1496, 1623 }";

#[test]
fn a_walker_opens_a_door_in_its_way_but_finds_no_path_through_a_locked_one() {
    for (is_locked, progress) in [(false, "arrived"), (true, "no_path")] {
        let (mut shard, _) = arena_with(WALKER, &[]);
        shard.lua(PEN);
        shard.lua(&format!("item.set_prop(gate, 'locked', {is_locked})"));
        shard.spawn("puppet", at(0, -12));
        shard.advance(MINUTE / 4);
        assert_eq!(shard.lua("progress"), progress);
    }
}

#[test]
fn a_goal_beyond_the_search_is_reached_in_stages() {
    let (mut shard, _) = arena_with(WALKER, &[]);
    shard.lua("goal = { 1530, 1628 } mobile.teleport(ann, 1515, 1640, 0)");
    shard.spawn("puppet", at(5, 0));
    shard.advance(SECOND * 25);
    assert_eq!(shard.lua("progress"), "arrived");
}

#[test]
fn a_monster_takes_the_nearest_prey_and_is_not_blinded_by_its_pack() {
    let (mut shard, ann) = arena();
    let tam = shard.spawn("villager", at(0, -7));
    shard.lua("mobile.set_stats(it, { hits_max = 900, hits = 900 })");
    shard.spawn("brute", at(0, -9));
    shard.advance(SECOND);
    assert_eq!(shard.lua("combat.target(it)"), tam.0.to_string());

    for _ in 0..6 {
        shard.spawn("dummy", at(0, 8));
    }
    shard.spawn("brute", at(0, 8));
    shard.advance(SECOND);
    assert_eq!(
        shard.lua("combat.target(it)"),
        shard.serial(ann).0.to_string()
    );
}

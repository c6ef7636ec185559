use moongate_scenario::ClientId;
use moongate_values::Serial;

use super::{arena, arena_with};
use crate::shard::{SECOND, START, Shard, at};

/// Guarded to the west of the start's column, and with it.
const WEST_SIDE: (&str, &str) = (
    "data/regions/trammel.toml",
    "[[region]]\nareas = ['(1400, 1600)..(1497, 1700)']\nguarded = true",
);

fn with_crime(settings: &str) -> (Shard, ClientId) {
    let settings = format!("[ultima.crime]\n{settings}");
    arena_with("", &[("config/moongate.toml", &settings)])
}

impl Shard {
    fn call_guards(&mut self, id: ClientId) {
        self.play(id, |client| client.say("Help! Guards!"));
    }

    fn summoned(&self) -> Vec<Serial> {
        self.inspect(|world| {
            let npcs = world.unordered_npcs();
            let guards = npcs.filter(|(_, it)| it.props.contains_key("guard.summoned"));
            guards.map(|(id, _)| id.serial()).collect()
        })
    }
}

#[test]
fn a_guard_strikes_down_a_monster_and_a_criminal_and_goes_back_to_its_post() {
    let (mut shard, ann) = arena();
    let (bob, staff) = (shard.enter_bob(), shard.staff());
    let guard = shard.spawn("guard", at(0, -11));
    let (hare, brute) = (
        shard.spawn("hare", at(1, -9)),
        shard.spawn("brute", at(-2, -4)),
    );
    shard.lua(&format!(
        "mobile.set_criminal({}, true)",
        shard.serial(staff)
    ));
    shard.advance(SECOND * 2);
    assert!(shard.mobile(brute).is_none() && shard.mobile(hare).is_some());

    shard.lua("mobile.set_criminal(bob, true)");
    shard.advance(SECOND * 3);
    assert_eq!(
        [ann, bob, staff].map(|id| shard.is_ghost(id)),
        [false, true, false]
    );
    assert!(shard.place_of(guard).distance(START) <= 3);
    shard.advance(SECOND * 90);
    assert!(shard.place_of(guard).distance(at(0, -11)) <= 3);
}

#[test]
fn a_guard_lets_be_what_is_hidden_or_outside_its_region() {
    let (mut shard, ann) = arena_with("", &[WEST_SIDE]);
    shard.lua("mobile.teleport(ann, 1497, 1628, 0) mobile.set_murders(ann, 5)");
    shard.spawn("guard", at(-2, 0));
    shard.advance(SECOND * 5);
    shard.lua("mobile.set_hidden(ann, true) mobile.teleport(ann, 1496, 1628, 0)");
    shard.advance(SECOND * 5);
    assert!(!shard.is_ghost(ann));
    shard.lua("mobile.set_hidden(ann, false)");
    shard.advance(SECOND * 2);
    assert!(shard.is_ghost(ann));
}

#[test]
fn an_archer_shoots_from_where_it_stands() {
    let (mut shard, ann) = arena();
    shard.lua("mobile.set_criminal(ann, true)");
    let archer = shard.spawn("archerguard", at(0, -8));
    shard.advance(SECOND);
    assert!(shard.is_ghost(ann) && shard.place_of(archer).distance(START) >= 7);
}

#[test]
fn a_call_brings_one_guard_for_each_outlaw_who_leaves_in_time_or_with_a_restart() {
    let (mut shard, ann) = arena();
    let bob = shard.enter_bob();
    shard.call_guards(ann);
    assert_eq!(shard.summoned(), []);

    shard.spawn("brute", at(0, -15));
    shard.lua("mobile.set_frozen(it, true) mobile.set_criminal(bob, true)");
    shard.call_guards(ann);
    shard.call_guards(ann);
    assert_eq!(shard.summoned().len(), 1, "the brute is too far off");
    shard.advance(SECOND * 39);
    assert!(shard.is_ghost(bob) && shard.summoned().len() == 1);
    shard.advance(SECOND);
    assert_eq!(shard.summoned(), []);

    shard.lua("mobile.set_criminal(ann, true)");
    shard.call_guards(ann);
    assert_eq!(shard.summoned().len(), 1);
    shard.commit_and_crash();
    assert_eq!(shard.summoned(), []);
}

#[test]
fn no_guard_comes_to_a_call_from_outside_a_guarded_region() {
    let (mut shard, ann) = arena_with("", &[WEST_SIDE]);
    shard.enter_bob();
    shard.lua("mobile.set_criminal(bob, true) mobile.teleport(ann, 1497, 1628, 0)");
    shard.call_guards(ann);
    assert_eq!(shard.summoned(), []);
}

#[test]
fn guards_can_be_switched_off() {
    let (mut shard, ann) = with_crime("guards_enabled = false");
    shard.spawn("guard", at(1, 0));
    shard.lua("mobile.set_criminal(ann, true)");
    shard.call_guards(ann);
    shard.advance(SECOND * 5);
    assert!(!shard.is_ghost(ann) && shard.summoned().is_empty());
}

#[test]
fn a_guard_that_may_not_kill_outright_fights_until_its_foe_is_far_from_its_post() {
    let (mut shard, ann) = with_crime("guards_kill_players = false");
    let serial = shard.serial(ann);
    shard.lua(
        "mobile.set_stats(ann, { strength = 9000, hits = 9000 }) mobile.set_criminal(ann, true)",
    );
    let guard = shard.spawn("guard", at(0, -5));
    shard.advance(SECOND * 10);
    assert!((1..9000).contains(&shard.hits(serial)));
    shard.run_to(ann, at(0, -45));
    shard.advance(SECOND * 2);
    assert_eq!(shard.lua("combat.target(it)"), "nil");
    assert!(shard.place_of(guard).distance(at(0, -45)) > 10);
}

//! Runes, Recall, Gate Travel and Teleport.

use moongate_scenario::ClientId;
use moongate_values::{Point3, Serial};

use super::tower;
use crate::shard::{POND_Y, SECOND, START, Shard, WALL_X, at};

const GATE: u16 = 0x0F6C;
const THWARTED: &str = "Something here thwarts that magic.";
const NO_WAY_IN: &str = "No magic leads to that place.";
const WELL: Point3 = Point3::new(1496, 1725, 0);
const TOWER: Point3 = Point3::new(1496, 1741, 0);
const GAOL: Point3 = Point3::new(1496, 1765, 0);

fn rune_to(shard: &mut Shard, Point3 { x, y, z }: Point3) -> Serial {
    let rune = shard.hand_over("recall_rune", 1);
    shard.lua(&format!(
        "require('common.runes').mark({rune}, {{ map = 1, x = {x}, y = {y}, z = {z} }})"
    ));
    rune
}

/// It is refused with these words, and costs nothing.
#[track_caller]
fn refuses(shard: &mut Shard, ann: ClientId, spell: &str, rune: Serial, words: &str) {
    let (stock, place) = (shard.means(ann).1, shard.client(ann).me().at);
    shard.cast_on(ann, spell, rune);
    assert_eq!(shard.last_message(ann), words, "{spell}");
    assert_eq!(
        (shard.means(ann), shard.client(ann).me().at),
        ((100, stock), place)
    );
}

#[test]
fn a_rune_is_marked_named_and_recalled_to_after_a_crash() {
    let (mut shard, ann) = tower();
    let rune = shard.hand_over("recall_rune", 1);
    refuses(&mut shard, ann, "Recall", rune, "That rune is not marked.");
    shard.cast_on(ann, "Mark", rune);
    assert_eq!(shard.tooltip(ann, rune)[0], "a recall rune: the meadow");
    shard.play(ann, |client| client.double_click(rune));
    shard
        .play(ann, |client| client.answer_prompt(Some(&"é".repeat(99))))
        .unwrap();
    assert_eq!(
        shard.tooltip(ann, rune)[0],
        format!("a recall rune: {}", "é".repeat(40))
    );

    shard.lua("mobile.teleport(ann, 100, 100, 0, 'felucca')");
    shard.advance(31 * SECOND);
    shard.cast_on(ann, "Recall", rune);
    let means = shard.means(ann);
    assert_eq!((shard.client(ann).me().at, means), (START, (89, 394)));
    shard.commit_and_crash();
    let ann = shard.enter("Ann");
    assert_eq!(
        (shard.client(ann).me().at, shard.means(ann)),
        (START, means)
    );
}

#[test]
fn any_region_at_either_end_can_forbid_travel() {
    let (mut shard, ann) = tower();
    let [home, tower, gaol, pond] =
        [START, TOWER, GAOL, at(0, POND_Y)].map(|it| rune_to(&mut shard, it));
    for spell in ["Recall", "Gate Travel"] {
        refuses(&mut shard, ann, spell, tower, NO_WAY_IN);
        refuses(&mut shard, ann, spell, gaol, NO_WAY_IN);
        refuses(&mut shard, ann, spell, pond, "That place is blocked.");
    }
    shard.put_at("ann", WELL);
    for spell in ["Recall", "Gate Travel", "Mark"] {
        refuses(&mut shard, ann, spell, home, THWARTED);
    }
    shard.cast_at(ann, "Teleport", Point3::new(1496, 1733, 0));
    assert_eq!(shard.last_message(ann), THWARTED);
    shard.put_at("ann", Point3::new(1496, 1733, 0));
    shard.cast_at(ann, "Teleport", TOWER);
    assert_eq!(shard.last_message(ann), NO_WAY_IN);
}

#[test]
fn nobody_recalls_out_of_jail_or_away_from_a_crime() {
    let (mut shard, ann) = tower();
    let (home, lying) = (
        rune_to(&mut shard, at(5, 5)),
        shard.add("recall_rune", START),
    );
    refuses(
        &mut shard,
        ann,
        "Mark",
        lying,
        "The rune must be in your backpack.",
    );
    shard.lua("mobile.set_criminal(ann, true)");
    refuses(
        &mut shard,
        ann,
        "Recall",
        home,
        "A criminal does not get away so easily.",
    );
    shard.lua("mobile.set_criminal(ann, false) mobile.set_stats(ann, { strength = 1 })");
    refuses(
        &mut shard,
        ann,
        "Recall",
        home,
        "You carry too much for that.",
    );

    shard.chant(ann, "Recall");
    shard.put_at("ann", GAOL);
    shard.act(ann, |client| client.target(home)).unwrap();
    assert_eq!(shard.last_message(ann), "No spell works in jail.");
    shard.chant(ann, "Recall");
    assert_eq!(
        (shard.view(ann).target_cursor, shard.client(ann).me().at),
        (None, GAOL)
    );
}

#[test]
fn a_gate_leads_both_ways_for_half_a_minute() {
    let (mut shard, ann) = tower();
    let far = at(-40, 0);
    let rune = rune_to(&mut shard, far);
    let bob = shard.enter_bob();
    shard.run_to(bob, at(1, 0));
    shard.cast_on(ann, "Gate Travel", rune);
    shard.act(bob, |client| {
        client.walk(moongate_values::Direction::West, 1)
    });
    shard.advance(SECOND);
    assert_eq!(shard.client(bob).me().at, far);
    let back = shard.tiles(bob, GATE)[0].0;
    shard.play(bob, |client| client.double_click(back));
    assert_eq!(shard.client(bob).me().at, START);

    shard.advance(SECOND);
    shard.crash(30 * SECOND);
    let ann = shard.enter("Ann");
    assert_eq!((shard.tiles(ann, GATE), shard.item(back)), (vec![], None));
}

#[test]
fn dispelling_one_end_closes_a_gate() {
    let (mut shard, ann) = tower();
    let rune = rune_to(&mut shard, at(5, 0));
    shard.cast_on(ann, "Gate Travel", rune);
    let ends = shard.tiles(ann, GATE);
    shard.cast_on(ann, "Dispel Field", ends[1].0);
    assert_eq!(shard.tiles(ann, GATE), []);
}

#[test]
fn teleport_goes_only_to_free_ground_in_sight() {
    let (mut shard, ann) = tower();
    shard.spawn("dummy", at(3, 0));
    let refused = [
        (at(WALL_X + 1, 0), "You cannot see that."),
        (
            Point3::new(START.x + 11, START.y, 120),
            "You cannot see that.",
        ),
        (at(0, POND_Y), "That place is blocked."),
        (at(3, 0), "That place is blocked."),
        (at(-13, 3), "That is too far away."),
    ];
    for (place, words) in refused {
        shard.cast_at(ann, "Teleport", place);
        assert_eq!(
            (shard.last_message(ann), shard.means(ann)),
            (words, (100, 400)),
            "{place}"
        );
    }
    shard.cast_at(ann, "Teleport", Point3::new(START.x + 5, START.y + 2, 60));
    assert_eq!(shard.client(ann).me().at, at(5, 2));
}

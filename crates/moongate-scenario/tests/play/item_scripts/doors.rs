//! Doors, locks and keys.

use moongate_scenario::ClientId;
use moongate_values::{Direction, Point3, Serial};

use super::stage;
use crate::shard::{MINUTE, SECOND, Shard, at};

const DOOR: u16 = 0x06A5;

/// A double door just north of the start.
fn double_door() -> (Shard, ClientId, [Serial; 2]) {
    let (mut shard, ann) = stage(&[]);
    let west = shard.place("door", DOOR, at(0, -1), "facing = 'west_cw'");
    let link = format!("facing = 'east_ccw', ['door.link'] = {west}");
    let east = shard.place("door", DOOR + 2, at(1, -1), &link);
    shard.eval(&format!("item.set_prop({west}, 'door.link', {east})"));
    (shard, ann, [west, east])
}

fn poses(shard: &Shard, leaves: [Serial; 2]) -> [(u16, Point3); 2] {
    leaves.map(|leaf| {
        (
            shard.item(leaf).unwrap().nature.graphic.0,
            shard.lies_at(leaf).unwrap(),
        )
    })
}

fn shut() -> [(u16, Point3); 2] {
    [(DOOR, at(0, -1)), (DOOR + 2, at(1, -1))]
}

fn open() -> [(u16, Point3); 2] {
    [(DOOR + 1, at(-1, 0)), (DOOR + 3, at(2, 0))]
}

#[test]
fn both_halves_open_and_close_together() {
    let (mut shard, ann, leaves) = double_door();
    shard.act(ann, |client| client.walk(Direction::North, 1));
    shard.advance(SECOND);
    assert_eq!(shard.stands_at(ann), at(0, 0));

    shard.use_item(ann, leaves[0]);
    assert_eq!(poses(&shard, leaves), open());
    assert_eq!(shard.shown_graphic(ann, leaves[1]), DOOR + 3);
    shard.use_item(ann, leaves[1]);
    assert_eq!(poses(&shard, leaves), shut());

    shard.use_item(ann, leaves[1]);
    shard.run_to(ann, at(0, -2));
    shard.advance(SECOND * 17);
    assert_eq!(poses(&shard, leaves), open());
    shard.advance(SECOND * 4);
    assert_eq!(poses(&shard, leaves), shut());
}

#[test]
fn a_door_never_closes_on_someone() {
    let (mut shard, ann, leaves) = double_door();
    let bob = shard.enter("Bob");
    shard.use_item(ann, leaves[0]);
    shard.run_to(bob, at(1, -1));
    shard.use_item(ann, leaves[0]);
    assert_eq!(shard.last_message(ann), "Someone is in the way.");
    shard.advance(MINUTE);
    assert_eq!(poses(&shard, leaves), open());

    // On the floor above, one is in nobody's way.
    let Point3 { x, y, .. } = at(1, -1);
    for leaf in leaves {
        shard.eval(&format!(
            "item.move_to({leaf}, item.location({leaf}).x, {}, -30)",
            y + 1
        ));
    }
    shard.advance(SECOND * 11);
    assert_eq!(shard.lies_at(leaves[1]), Some(Point3::new(x, y, -30)));
}

#[test]
fn whoever_a_door_swings_onto_or_closed_on_while_away_walks_off() {
    let (mut shard, ann, leaves) = double_door();
    shard.run_to(ann, at(-1, 0));
    shard.use_item(ann, leaves[0]);
    shard.run_to(ann, at(0, -1));
    shard.disconnect(ann);
    shard.advance(MINUTE);
    assert_eq!(poses(&shard, leaves), shut());
    let ann = shard.enter("Ann");
    shard.run_to(ann, at(0, 3));
}

#[test]
fn a_door_left_open_closes_after_a_restart() {
    let (mut shard, ann, leaves) = double_door();
    shard.use_item(ann, leaves[0]);
    shard.commit_and_crash();
    assert_eq!(poses(&shard, leaves), open());
    shard.advance(SECOND * 21);
    assert_eq!(poses(&shard, leaves), shut());
}

#[test]
fn a_door_without_a_facing_or_its_other_half_still_swings() {
    let (mut shard, ann) = stage(&[]);
    let door = shard.place("door", DOOR + 8, at(1, 0), "['door.link'] = 0x40FFFFFF");
    shard.use_item(ann, door);
    assert_eq!(shard.lies_at(door), Some(at(2, 1)));
    shard.use_item(ann, door);
    assert_eq!(
        (shard.lies_at(door), shard.shown_graphic(ann, door)),
        (Some(at(1, 0)), DOOR + 8)
    );
}

#[test]
fn a_door_placed_open_closes_and_one_of_an_unknown_kind_opens_in_place() {
    let (mut shard, ann) = stage(&[]);
    let ajar = shard.place("door", DOOR + 1, at(0, 1), "");
    let hatch = shard.place("door", 0x2A05, at(-1, 0), "");
    for (door, graphic, spot) in [
        (ajar, DOOR, at(1, 0)),
        (hatch, 0x2A06, at(-1, 0)),
        (hatch, 0x2A05, at(-1, 0)),
    ] {
        shard.use_item(ann, door);
        assert_eq!(
            (shard.shown_graphic(ann, door), shard.lies_at(door)),
            (graphic, Some(spot))
        );
    }
}

#[test]
fn a_locked_door_yields_to_staff_and_to_its_own_key() {
    let (mut shard, ann, leaves) = double_door();
    let (staff, blank) = (shard.staff(), shard.give(ann, "iron_key"));
    shard.say_and_pick(staff, ".lock", leaves[0]);
    shard.use_item(ann, leaves[1]);
    assert_eq!(
        (shard.last_message(ann), poses(&shard, leaves)),
        ("That is locked.", shut())
    );
    shard.use_on(ann, blank, leaves[1]);
    assert_eq!(shard.last_message(ann), "The key does not fit.");
    shard.use_item(staff, leaves[1]);
    assert_eq!(poses(&shard, leaves), open());
    shard.use_item(ann, leaves[1]);

    shard.say_and_pick(staff, ".key", leaves[0]);
    let key = shard.eval(&format!(
        "item.find({}, 'iron_key')[1]",
        shard.serial(staff)
    ));
    let (key, backpack): (Serial, _) = (key.parse().unwrap(), shard.open_backpack(ann));
    shard.move_onto(staff, key, backpack);
    shard.use_item(ann, leaves[1]);
    assert_eq!(poses(&shard, leaves), open());
    shard.use_item(ann, leaves[1]);

    shard.use_on(ann, key, leaves[1]);
    assert_eq!(shard.last_message(ann), "It is now unlocked.");
    shard.use_on(ann, key, leaves[0]);
    assert_eq!(shard.last_message(ann), "It is now locked.");
    shard.run_to(ann, at(0, 5));
    shard.use_on(ann, key, leaves[0]);
    assert_eq!(shard.last_message(ann), "That is too far away.");

    let bob = shard.enter("Bob");
    shard.say_and_pick(staff, ".unlock", leaves[1]);
    shard.use_item(bob, leaves[0]);
    assert_eq!(poses(&shard, leaves), open());
    shard.say_and_pick(staff, ".lock", backpack);
    assert_eq!(shard.last_message(staff), "That has no lock.");
    shard.play(bob, |client| client.say(".unlock"));
    assert!(shard.last_message(bob).starts_with("Unknown command"));
}

use moongate_client::Place;
use moongate_protocol::{DropItem, DropPlace, Equip, ItemFlags, Lift, LiftRefusal};
use moongate_scenario::ClientId;
use moongate_values::{AccessLevel, Layer, Serial};

use crate::shard::{PASSWORD, POND_Y, START, Shard, WALL_X, at};

/// Sends a lift that an honest client might not, and returns the refusal.
fn try_lift(shard: &mut Shard, player: ClientId, item: Serial) -> Option<LiftRefusal> {
    let before = shard.view(player).lift_refusals.len();
    shard.play(player, |client| client.send(Lift { item, amount: 1 }));
    shard.view(player).lift_refusals.get(before).copied()
}

#[test]
fn a_lift_needs_two_tiles_and_a_line_of_sight() {
    let mut shard = Shard::new();
    let ann = shard.enter("Ann");
    let (far, behind) = (
        shard.add("apple", at(3, 0)),
        shard.add("bag", at(WALL_X + 1, 0)),
    );
    let inside = shard.add_into("apple", behind);
    assert_eq!(try_lift(&mut shard, ann, far), Some(LiftRefusal::TooFar));
    shard.run_to(ann, at(WALL_X - 1, 0));
    assert_eq!(
        try_lift(&mut shard, ann, behind),
        Some(LiftRefusal::OutOfSight)
    );
    assert_eq!(
        try_lift(&mut shard, ann, inside),
        Some(LiftRefusal::OutOfSight)
    );
    shard.play(ann, |client| client.double_click(behind));
    assert_eq!(
        (shard.last_message(ann), shard.seen(ann, inside)),
        ("You cannot see that.", None)
    );
}

#[test]
fn a_drop_far_off_in_a_wall_behind_it_or_on_water_bounces() {
    let mut shard = Shard::new();
    let ann = shard.enter("Ann");
    let (apple, chest) = (shard.give(ann, "apple"), shard.add("crate", at(0, -3)));
    let origin = shard.seen_place(ann, apple);
    shard.move_onto(ann, apple, chest);
    let attempts = [
        (START, at(3, 0)),
        (at(WALL_X - 1, 0), at(WALL_X, 0)),
        (at(WALL_X - 1, 0), at(WALL_X + 1, 0)),
        (at(0, POND_Y - 1), at(0, POND_Y)),
    ];
    for (from, to) in attempts {
        shard.run_to(ann, from);
        shard.move_to_ground(ann, apple, to);
        assert_eq!(shard.seen_place(ann, apple), origin, "{to}");
        assert_eq!(shard.holder_of(apple), shard.view(ann).backpack());
    }
}

#[test]
fn another_players_things_are_not_for_taking_opening_or_adding_to() {
    let mut shard = Shard::new();
    let (ann, bob) = (shard.enter("Ann"), shard.enter("Bob"));
    let (diamond, backpack) = (shard.give(bob, "diamond"), shard.open_backpack(bob));
    let shirt = shard.view(bob).worn(Layer::Shirt).unwrap().serial;
    for item in [diamond, shirt] {
        assert_eq!(try_lift(&mut shard, ann, item), Some(LiftRefusal::NotYours));
    }
    shard.play(ann, |client| client.double_click(backpack));
    assert_eq!(shard.seen(ann, diamond), None);
    let (item, wearer) = (shard.add("robe", START), shard.serial(bob));
    shard.move_onto(ann, item, backpack);
    shard.play(ann, |client| client.lift(item));
    let layer = Layer::OuterTorso;
    shard.play(ann, |client| {
        client.send(Equip {
            item,
            layer,
            wearer,
        })
    });
    assert_eq!(shard.lies_at(item), Some(START));
}

#[test]
fn what_is_on_someones_cursor_is_out_of_everyones_reach() {
    let mut shard = Shard::new();
    let (ann, bob, staff) = (shard.enter("Ann"), shard.enter("Bob"), shard.staff());
    let bag = shard.add("bag", START);
    let apple = shard.add_into("apple", bag);
    shard.play(ann, |client| client.lift(bag));
    for (thief, item) in [(bob, bag), (bob, apple), (staff, bag), (staff, apple)] {
        assert_eq!(
            try_lift(&mut shard, thief, item),
            Some(LiftRefusal::CannotLift)
        );
    }
    let place = DropPlace::Ground(at(1, 1));
    shard.play(bob, |client| client.send(DropItem { item: bag, place }));
    shard.play(staff, |client| client.say(".remove"));
    shard.play(staff, |client| client.target(bag)).unwrap();
    assert_eq!(shard.holder_of(bag), Some(shard.serial(ann)));
}

#[test]
fn an_item_that_was_never_lifted_cannot_be_dropped_or_worn() {
    let mut shard = Shard::new();
    let ann = shard.enter("Ann");
    let (item, wearer) = (shard.add("robe", at(9, 0)), shard.serial(ann));
    let (place, layer) = (DropPlace::Onto(wearer), Layer::OuterTorso);
    shard.play(ann, |client| client.send(DropItem { item, place }));
    shard.play(ann, |client| {
        client.send(Equip {
            item,
            layer,
            wearer,
        })
    });
    assert_eq!(shard.seen_place(ann, item), Some(Place::Ground(at(9, 0))));
    assert_eq!(shard.lies_at(item), Some(at(9, 0)));
}

#[test]
fn a_second_lift_puts_the_first_item_back() {
    let mut shard = Shard::new();
    let ann = shard.enter("Ann");
    let (first, second) = (shard.add("apple", START), shard.add("dagger", START));
    shard.play(ann, |client| client.lift(first));
    assert_eq!(
        try_lift(&mut shard, ann, second),
        Some(LiftRefusal::AlreadyHolding)
    );
    assert_eq!(shard.view(ann).ground_items().count(), 2);
    assert_eq!(shard.piles_at(START), [1, 1]);
}

#[test]
fn a_bounce_lands_at_the_feet_when_its_origin_is_gone_or_out_of_reach() {
    let mut shard = Shard::new();
    let (ann, bob, staff) = (shard.enter("Ann"), shard.enter("Bob"), shard.staff());
    let carrier = shard.serial(bob);
    for fate in ["carried off", "removed", "left behind"] {
        let bag = shard.add("bag", at(1, 0));
        let apple = shard.add_into("apple", bag);
        shard.play(ann, |client| client.double_click(bag));
        shard.play(ann, |client| client.lift(apple));
        match fate {
            "carried off" => shard.move_onto(bob, bag, carrier),
            "removed" => {
                shard.play(staff, |client| client.say(".remove"));
                shard.play(staff, |client| client.target(bag)).unwrap();
            }
            _ => shard.run_to(ann, at(-2, 0)),
        }
        shard.play(ann, |client| client.drop_on_ground(apple, at(9, 9)));
        let feet = shard.client(ann).me().at;
        assert_eq!(shard.lies_at(apple), Some(feet), "{fate}");
        assert_eq!(shard.seen_place(ann, apple), Some(Place::Ground(feet)));
    }
}

#[test]
fn only_staff_lift_what_is_not_movable() {
    let mut shard = Shard::with_items(
        r#"
        item = [
            { id = "nailed", base_id = "apple", movable = false },
            { id = "boulder", item_id = 0x1363 },
            { id = "pebble", item_id = 0x1363, movable = true, weight = 1 },
        ]"#,
    );
    let (ann, staff) = (shard.enter("Ann"), shard.staff());
    for template in ["nailed", "boulder"] {
        let item = shard.add(template, at(1, 0));
        assert_eq!(
            try_lift(&mut shard, ann, item),
            Some(LiftRefusal::CannotLift)
        );
        let backpack = shard.open_backpack(staff);
        shard.move_onto(staff, item, backpack);
        assert_eq!(shard.lies_at(item), None);
    }
    let pebble = shard.add("pebble", at(1, 0));
    assert!(
        shard
            .seen(ann, pebble)
            .unwrap()
            .flags
            .contains(ItemFlags::MOVABLE)
    );
    assert_eq!(try_lift(&mut shard, ann, pebble), None);
}

#[test]
fn what_is_above_a_players_level_does_not_exist_for_them() {
    let mut shard =
        Shard::with_items("[[item]]\nid = 'marker'\nbase_id = 'apple'\nvisibility = 'game_master'");
    let ann = shard.enter("Ann");
    let (lying, carried) = (shard.add("marker", START), shard.give(ann, "marker"));
    let bob = shard.enter("Bob");
    for (player, item) in [(ann, lying), (ann, carried), (bob, lying)] {
        assert_eq!(shard.seen(player, item), None);
        assert_eq!(
            try_lift(&mut shard, player, item),
            Some(LiftRefusal::CannotLift)
        );
        assert_eq!(shard.tooltip(player, item), [""; 0]);
    }
    for (level, sees) in [
        (AccessLevel::GameMaster, true),
        (AccessLevel::Regular, false),
    ] {
        shard.set_account("Ann", PASSWORD, level);
        assert_eq!(
            [lying, carried].map(|it| shard.seen(ann, it).is_some()),
            [sees; 2]
        );
    }
}

#[test]
fn a_flood_of_lifts_is_refused_and_loses_nothing() {
    let mut shard = Shard::new();
    let ann = shard.enter("Ann");
    let item = shard.add("apple", START);
    shard.act(ann, |client| {
        for _ in 0..100 {
            client.send(Lift { item, amount: 1 });
            let place = DropPlace::Ground(at(1, 0));
            client.send(DropItem { item, place });
        }
    });
    let refusals = shard.view(ann).lift_refusals.iter();
    assert_eq!(
        refusals
            .filter(|it| **it == LiftRefusal::CannotLift)
            .count(),
        60
    );
    assert_eq!(shard.lies_at(item), Some(at(1, 0)));
}

use moongate_values::{Direction, Layer, Point3};

use crate::shard::{SECOND, START, Shard, at};

#[test]
fn what_is_held_goes_back_after_a_disconnect_and_after_a_crash() {
    for crashes in [false, true] {
        let mut shard = Shard::new();
        let ann = shard.enter("Ann");
        let shirt = shard.view(ann).worn(Layer::Shirt).unwrap().serial;
        let (lying, packed) = (
            shard.add("arrow 100", at(1, 0)),
            shard.give(ann, "arrow 100"),
        );
        for item in [lying, packed, shirt] {
            let ann = shard.enter("Ann");
            shard.open_backpack(ann);
            shard.play(ann, |client| client.lift_some(item, 40));
            assert!(shard.view(ann).held.is_some());
            match crashes {
                true => shard.commit_and_crash(),
                false => shard.disconnect(ann),
            }
        }
        let ann = shard.enter("Ann");
        assert_eq!(
            (shard.piles_at(at(1, 0)), shard.carried(ann, "arrow")),
            (vec![100], vec![100])
        );
        assert_eq!(shard.view(ann).worn(Layer::Shirt).unwrap().serial, shirt);
    }
}

#[test]
fn what_is_held_far_from_its_origin_goes_into_the_backpack() {
    let mut shard = Shard::new();
    let (ann, apple) = (shard.enter("Ann"), shard.add("apple", START));
    shard.play(ann, |client| client.lift(apple));
    shard.run_to(ann, at(0, -5));
    shard.disconnect(ann);
    assert_eq!(shard.holder_of(apple), shard.view(ann).backpack());
}

#[test]
fn a_crash_takes_a_hand_over_back_whole_or_not_at_all() {
    let mut shard = Shard::new();
    let (ann, bob) = (shard.enter("Ann"), shard.enter("Bob"));
    let (diamond, taker) = (shard.give(ann, "diamond"), shard.serial(bob));
    shard.advance(SECOND);
    shard.stall_disk(true);
    shard.move_to_ground(ann, diamond, START);
    shard.move_onto(bob, diamond, taker);
    shard.advance(SECOND);
    shard.crash(SECOND);
    assert_eq!(
        (shard.carried(ann, "diamond"), shard.carried(bob, "diamond")),
        (vec![1], vec![])
    );
}

#[test]
fn a_serial_is_not_handed_out_again_after_a_deletion_and_a_crash() {
    let mut shard = Shard::new();
    let (staff, first) = (shard.staff(), shard.add("apple", START));
    shard.play(staff, |client| client.say(".remove"));
    shard.play(staff, |client| client.target(first)).unwrap();
    shard.commit_and_crash();
    assert!(shard.add("apple", START) > first);
    assert_eq!(shard.item(first), None);
}

fn position_after_crash(shard: &mut Shard) -> Point3 {
    shard.commit_and_crash();
    let ann = shard.enter("Ann");
    shard.client(ann).me().at
}

#[test]
fn a_position_is_written_after_half_a_minute_at_logout_and_with_any_item() {
    let mut shard = Shard::new();
    let ann = shard.enter("Ann");
    shard.run_to(ann, at(1, 0));
    assert_eq!(position_after_crash(&mut shard), START);

    let ann = shard.enter("Ann");
    shard.run_to(ann, at(2, 0));
    shard.advance(30 * SECOND);
    assert_eq!(position_after_crash(&mut shard), at(2, 0));

    let ann = shard.enter("Ann");
    shard.run_to(ann, at(3, 0));
    shard.disconnect(ann);
    assert_eq!(position_after_crash(&mut shard), at(3, 0));

    let (ann, apple) = (shard.enter("Ann"), shard.add("apple", at(4, 0)));
    shard.run_to(ann, at(4, 0));
    shard.move_to_ground(ann, apple, at(5, 0));
    assert_eq!(position_after_crash(&mut shard), at(4, 0));
}

#[test]
fn save_answers_only_when_the_disk_has_it() {
    let mut shard = Shard::new();
    assert_eq!(
        shard.console("save"),
        Some(Ok("Everything is on disk.".into()))
    );
    shard.stall_disk(true);
    assert_eq!(shard.console("save"), None);
}

#[test]
fn a_shutdown_warns_the_players_and_loses_nothing() {
    let mut shard = Shard::new();
    let ann = shard.enter("Ann");
    assert!(shard.console("shutdown 5").unwrap().is_ok());
    assert_eq!(
        shard.last_message(ann),
        "The shard shuts down in 5 seconds."
    );
    shard.run_to(ann, at(2, 0));
    shard.advance(5 * SECOND);
    assert!(shard.is_stopped() && !shard.is_connected(ann));
    assert_eq!(shard.last_message(ann), "The shard is shutting down.");
    assert_eq!(position_after_crash(&mut shard), at(2, 0));
}

#[test]
fn a_save_answers_only_once_a_whole_crowd_is_stored_where_it_stands() {
    let script = format!(
        r#"
        local crowd = {{}}
        commands.register("gather", {{ console = true }}, function()
            for _ = 1, 50 do
                npc.spawn("cow", "trammel", {x}, {y}, 0, function(it) crowd[#crowd + 1] = it end)
            end
        end)
        commands.register("turn", {{ console = true }}, function()
            for _, cow in ipairs(crowd) do assert(npc.face(cow, {x} - 20, {y})) end
        end)
        "#,
        x = START.x,
        y = START.y
    );
    let mut shard = Shard::with(&[("scripts/init.lua", &script)]);
    for line in ["gather"; 12].into_iter().chain(["save", "turn"]) {
        shard.console(line).unwrap().unwrap();
    }
    assert_eq!(
        shard.console("save"),
        None,
        "600 mobiles take several slices"
    );
    while shard.take_late_reply().is_none() {
        assert!(shard.uptime() < SECOND);
        shard.advance(SECOND / 1000);
    }
    shard.crash(SECOND);
    let facings: Vec<_> = shard.inspect(|it| it.unordered_npcs().map(|it| it.1.facing()).collect());
    assert_eq!(facings, [Direction::West; 600]);
}

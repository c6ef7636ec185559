use std::time::Duration;

use moongate_client::{Client, Problem};
use moongate_protocol::{Heading, Step};
use moongate_values::Direction::{East, North, South, West};
use moongate_values::{Layer, Point3};

use crate::shard::{POND_Y, SECOND, STAIR_X, START, Shard, WALL_X, at};

const RUN_NORTH: Heading = Heading {
    direction: North,
    running: true,
};

#[test]
fn players_see_each_other_come_move_and_go() {
    let mut shard = Shard::new();
    let (ann, bob) = (shard.enter("Ann"), shard.enter("Bob"));
    let serial = shard.serial(bob);
    assert!(shard.view(ann).worn_by(serial, Layer::Shirt).is_some());
    shard.run_to(bob, at(0, -18));
    assert_eq!(shard.view(ann).mobile(serial).unwrap().at, at(0, -18));
    shard.run_to(bob, at(0, -19));
    assert_eq!(
        (
            shard.view(ann).others().count(),
            shard.view(bob).others().count()
        ),
        (0, 0)
    );
    shard.run_to(ann, at(0, -1));
    assert_eq!(
        (
            shard.view(ann).others().count(),
            shard.view(bob).others().count()
        ),
        (1, 1)
    );
    assert!(shard.view(ann).worn_by(serial, Layer::Shirt).is_some());
    shard.disconnect(bob);
    assert_eq!(shard.view(ann).others().count(), 0);
}

#[test]
fn items_are_sent_again_when_they_come_back_into_view() {
    let mut shard = Shard::with_settings("[ultima.world]\nview_range = 5");
    let ann = shard.enter("Ann");
    let apple = shard.add("apple", START);
    shard.run_to(ann, at(0, -6));
    assert_eq!(shard.seen(ann, apple), None);
    shard.run_to(ann, at(0, -5));
    assert!(shard.seen(ann, apple).is_some());
}

#[test]
fn walls_water_and_solid_items_stop_a_step() {
    let mut shard = Shard::with_items("[[item]]\nid = 'boulder'\nitem_id = 0x1363");
    shard.add("boulder", at(0, -3));
    let stops = [
        (East, at(WALL_X - 1, 0)),
        (South, at(0, POND_Y - 1)),
        (North, at(0, -2)),
    ];
    for (name, (direction, stop)) in ["Ann", "Bob", "Cy"].into_iter().zip(stops) {
        let player = shard.enter(name);
        shard.act(player, |client| client.run(direction, 15));
        shard.advance(5 * SECOND);
        assert_eq!(shard.client(player).me().at, stop);
        assert_eq!(shard.view(player).step_refusals.len(), 1);
        shard.run_to(player, START);
    }
}

#[test]
fn a_stair_lifts_the_walker() {
    let mut shard = Shard::new();
    let (ann, bob) = (shard.enter("Ann"), shard.enter("Bob"));
    shard.run_to(ann, at(STAIR_X, 0));
    let expected = Point3 {
        z: 2,
        ..at(STAIR_X, 0)
    };
    assert_eq!(
        shard.view(bob).mobile(shard.serial(ann)).unwrap().at,
        expected
    );
    shard.act(ann, Client::resync);
    assert_eq!(shard.client(ann).me().at, expected);
}

#[test]
fn a_client_ten_percent_too_fast_gains_no_distance() {
    let mut shard = Shard::new();
    let (honest, fast) = (shard.enter("Ann"), shard.enter("Bob"));
    for tick in 0..3000 {
        for (player, every) in [(honest, 10), (fast, 9)] {
            if tick % every == 0 {
                shard.act(player, |client| client.step(RUN_NORTH));
            }
        }
        shard.advance(Duration::from_millis(20));
    }
    let covered = |player| START.y - shard.client(player).me().at.y;
    // A minute is 300 steps, of which the first was a turn. The sequence has wrapped on the way.
    assert_eq!(covered(honest), 299);
    assert!((299..=301).contains(&covered(fast)), "{}", covered(fast));
    assert_eq!(shard.view(honest).step_refusals, []);
}

#[test]
fn a_burst_after_lag_is_let_through_at_the_legal_pace() {
    let mut shard = Shard::new();
    let ann = shard.enter("Ann");
    shard.act(ann, |client| client.step(North));
    shard.advance(SECOND);
    shard.act(ann, |client| client.run(North, 5));
    assert_eq!(shard.client(ann).me().at, at(0, -2));
    shard.advance(Duration::from_millis(600));
    assert_eq!(shard.client(ann).me().at, at(0, -5));
    assert_eq!(shard.view(ann).step_refusals, []);
}

#[test]
fn walking_is_half_as_fast_as_running() {
    let mut shard = Shard::new();
    let ann = shard.enter("Ann");
    shard.act(ann, |client| client.walk(West, 9));
    shard.advance(2 * SECOND);
    assert_eq!(shard.client(ann).me().at, at(-6, 0));
}

#[test]
fn a_step_out_of_sequence_puts_the_player_back() {
    let mut shard = Shard::new();
    let ann = shard.enter("Ann");
    shard.run_to(ann, at(0, -1));
    let step = Step {
        heading: RUN_NORTH,
        sequence: 77,
    };
    shard.act(ann, |client| client.send(step));
    assert_eq!(shard.view(ann).step_refusals[0].at, at(0, -1));
    shard.run_to(ann, at(0, -3));
}

#[test]
fn a_first_step_that_crosses_a_teleport_is_mended_by_a_resync() {
    let mut shard = Shard::new();
    let (staff, bob) = (shard.staff(), shard.enter("Bob"));
    let goal = at(0, -5);
    shard.act(staff, |client| {
        client.say(&format!(".go {},{}", goal.x, goal.y));
        client.run(North, 3);
    });
    shard.advance(SECOND);
    let warnings = shard.act(staff, Client::take_warnings);
    let problems: Vec<_> = warnings.into_iter().map(|it| it.problem).collect();
    assert_eq!(problems, [0, 1].map(Problem::UnexpectedStep));
    let seen = shard.view(bob).mobile(shard.serial(staff)).unwrap().at;
    assert_eq!(shard.client(staff).me().at, seen);
    shard.run_to(staff, START);
}

#[test]
fn the_edge_of_the_map_stops_a_step() {
    let mut shard = Shard::new();
    let staff = shard.staff();
    shard.act(staff, |client| client.say(".go 0,0"));
    shard.act(staff, |client| client.run(North, 2));
    shard.advance(SECOND);
    assert_eq!(shard.client(staff).me().at, Point3::new(0, 0, 0));
}

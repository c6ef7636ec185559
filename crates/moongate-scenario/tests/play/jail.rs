//! Sentences, cells, fines and release notes.

mod orders;
mod terms;

use std::time::Duration;

use moongate_scenario::ClientId;
use moongate_values::{MapId, Point3, Serial};
use moongate_world::{MobileId, Spot};

use crate::scripts::stage_with;
use crate::shard::{SECOND, START, Shard};

const DAY: Duration = Duration::from_hours(24);
/// From one look at the prisoners to the next.
const CHECK: Duration = Duration::from_secs(10);
const JAIL: (&str, &str) = (
    "data/jail.toml",
    "map = 'felucca'
release = '(50, 50, 0)'
cell = [{ number = 1, location = '(100, 100, 0)' }, { number = 2, location = '(130, 100, 0)' }]",
);
const RAT: (&str, &str) = (
    "templates/mobiles/test.toml",
    "[[mobile]]\nid = 'test_rat'\nbody = 0xEE",
);

fn town() -> (Shard, ClientId) {
    town_with(&[])
}

fn town_with(others: &[(&str, &str)]) -> (Shard, ClientId) {
    stage_with("", &[&[JAIL, RAT], others].concat())
}

fn cell(number: u16) -> Spot {
    Spot::new(MapId::Felucca, Point3::new(70 + 30 * number, 100, 0))
}

fn start() -> Spot {
    Spot::new(MapId::Trammel, START)
}

fn spot(shard: &Shard, mobile: Serial) -> Spot {
    let id = MobileId::from_serial(mobile).unwrap();
    shard.inspect(|world| world.mobile(id).unwrap().spot())
}

/// Where the server has a player, which must be where the client shows them.
fn whereabouts(shard: &Shard, id: ClientId) -> Spot {
    let spot = spot(shard, shard.serial(id));
    assert_eq!(shard.client(id).me().at, spot.point);
    spot
}

/// The game master's command, and the last line of its answer.
fn order(shard: &mut Shard, line: &str) -> String {
    let staff = shard.staff();
    shard.play(staff, |client| client.say(line));
    shard.last_message(staff).to_owned()
}

/// Has the shard down for a time, and Ann log in afterwards.
fn ann_returns_after(shard: &mut Shard, downtime: Duration) -> ClientId {
    shard.advance(SECOND);
    shard.crash(downtime);
    let ann = shard.enter("Ann");
    let serial = shard.serial(ann);
    shard.lua(&format!("ann = {serial}"));
    ann
}

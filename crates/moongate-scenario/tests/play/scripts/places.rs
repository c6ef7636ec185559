//! The clock and the regions.

use super::{scripted, stage, stage_with};
use crate::shard::{MINUTE, SECOND, at};

const FILE: &str = "data/regions/trammel.toml";
/// The start is at (1496, 1628), in the town.
const REGIONS: &str = "
[[region]]
name = 'Realm'
priority = 1
areas = ['(-5, -5)..(2000000000, 1700)']
[[region]]
name = 'Town'
guarded = true
areas = ['(1400, 1600)..(1498, 1664)']
[[region]]
parent = 'Town'
areas = ['(1490, 1620)..(1494, 1640)']
[[region]]
name = 'Loft'
priority = 60
areas = [{ bounds = '(1496, 1628)..(1497, 1629)', z1 = 20, z2 = 40 }]
";
const LISTEN: &str =
    "events.on('player_region_changed', function(e) note(e.name, e.previous, e.current, e.x) end)";

#[test]
fn it_is_later_on_each_map_and_toward_the_east() {
    let (mut shard, _) = stage("");
    let times = "world.time(0, 15), world.time('trammel', 0), world.time(1, 1496)";
    assert_eq!(
        shard.lua(times),
        "{hours=0 minutes=0} {hours=5 minutes=20} {hours=6 minutes=53}"
    );
    shard.crash(119 * MINUTE + 55 * SECOND);
    assert_eq!(shard.lua("world.time(0, 0)"), "{hours=23 minutes=59}");
    assert_eq!(shard.lua("world.time(0, 16)"), "{hours=0 minutes=0}");
}

#[test]
fn a_setting_gives_the_length_of_a_minute() {
    let settings = "[ultima.world]\nseconds_per_uo_minute = 60";
    let (mut shard, _) = stage_with("", &[("config/moongate.toml", settings)]);
    shard.advance(3 * MINUTE);
    assert_eq!(shard.lua("world.time(0, 0)"), "{hours=0 minutes=3}");
}

#[test]
fn each_map_has_a_moon_of_its_own_pace() {
    let (mut shard, _) = stage("");
    assert_eq!(shard.lua("world.moon(0, 0), world.moon(1, 0)"), "0 2");
    shard.advance(200 * SECOND);
    assert_eq!(shard.lua("world.moon(0, 0), world.moon(1, 0)"), "4 4");
    assert_eq!(shard.lua("MoonPhaseType.FullMoon"), "4");
}

#[test]
fn the_best_region_at_a_spot_decides() {
    let (mut shard, _) = stage_with("", &[(FILE, REGIONS)]);
    for (spot, expected) in [
        ("1, 1496, 1628, 0", "Town true"),
        ("1, 1496, 1628, 20", "Loft false"),
        ("1, 1496, 1628, 40", "Town true"),
        ("1, 1400, 1600, 0", "Town true"),
        ("1, 1497, 1663, 0", "Town true"),
        ("1, 1497, 1664, 0", "Realm false"),
        ("1, 1498, 1628, 0", "Realm false"),
        ("1, 1492, 1628, 0", "Town false"),
        ("1, 65535, 0, 0", "Realm false"),
        ("1, 1496, 1700, 0", "nil false"),
        ("0, 1496, 1628, 0", "nil false"),
    ] {
        let found = shard.lua(&format!("world.region({spot}), world.is_guarded({spot})"));
        assert_eq!(found, expected, "{spot}");
    }
    assert_eq!(shard.lua("mobile.region(ann)"), "Town");
}

#[test]
fn scripts_hear_of_each_border_that_a_player_crosses() {
    let (mut shard, ann) = stage_with("", &[(FILE, REGIONS)]);
    shard.lua(LISTEN);
    shard.run_to(ann, at(-4, 0));
    shard.run_to(ann, at(4, 0));
    assert_eq!(shard.notes(), "Ann Town Realm 1498");
    shard.lua("mobile.teleport(ann, 1496, 1628, 0, 'felucca')");
    shard.enter("Bob");
    assert_eq!(shard.notes(), "Ann Realm nil 1496; Bob nil Town 1496");
    shard.reload(scripted("", &[(FILE, &REGIONS.replace("Town", "City"))]));
    assert_eq!(shard.notes(), "Bob Town City 1496");
}

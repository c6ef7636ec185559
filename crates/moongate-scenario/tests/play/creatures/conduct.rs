use std::collections::BTreeSet;

use moongate_scenario::ClientId;
use moongate_values::{Point3, Serial};

use super::arena_with;
use crate::shard::{SECOND, START, Shard, at};

/// South of the start, from west to east: a shrine, a yard and a hall, and a road in another zone.
const AREA: &str = "
name = 'Keep'
map = 'trammel'
zone = [{ id = 'outer' }]
room = [
    { id = 'hall', name = 'Hall', bounds = '(1494, 1631)..(1497, 1634)' },
    { id = 'yard', name = 'Yard', bounds = '(1491, 1631)..(1494, 1634)' },
    { id = 'shrine', name = 'Shrine', bounds = '(1488, 1631)..(1491, 1634)', no_mob = true },
    { id = 'road', name = 'Road', zone = 'outer', bounds = '(1497, 1631)..(1500, 1634)' },
]";
const FOLK: &str = "mobile = [
    { id = 'watch', base_id = 'dummy', script_id = 'animal', sentinel = true },
    { id = 'hound', base_id = 'dummy', stay_zone = true },
    { id = 'wolf', base_id = 'dummy', script_id = 'animal', group = 'pack' },
    { id = 'alpha', base_id = 'wolf', script_id = 'puppet', rank = 'hero' },
    { id = 'stray', base_id = 'wolf', group = true },
]";

fn keep(puppet: &str) -> (Shard, ClientId) {
    let files = [
        ("templates/areas/keep.toml", AREA),
        ("templates/mobiles/folk.toml", FOLK),
        ("config/moongate.toml", "ultima.npcs.pursuit_distance = 6"),
    ];
    arena_with(puppet, &files)
}

impl Shard {
    /// The tiles that an NPC stands on in so many seconds.
    fn trail(&mut self, npc: Serial, seconds: u32) -> BTreeSet<(u16, u16)> {
        let tiles = (0..seconds * 2).map(|_| {
            self.advance(SECOND / 2);
            let Point3 { x, y, .. } = self.place_of(npc);
            (x, y)
        });
        tiles.collect()
    }

    /// Has Ann wound the newest NPC from a spot.
    fn provoke_from(&mut self, Point3 { x, y, .. }: Point3) {
        self.lua(&format!(
            "mobile.teleport(ann, {x}, {y}, 0) combat.harm(it, 1, ann)"
        ));
    }
}

#[test]
fn a_sentinel_stays_put_pursues_only_so_far_and_goes_back_even_after_a_restart() {
    let (mut shard, _) = keep("");
    let watch = shard.spawn("watch", START);
    assert_eq!(shard.trail(watch, 60).len(), 1);
    shard.provoke_from(at(0, -11));
    let farthest = shard
        .trail(watch, 10)
        .iter()
        .map(|(_, y)| START.y - y)
        .max();
    assert_eq!(farthest, Some(6));

    shard.shut_down();
    shard.start_again(SECOND).unwrap();
    shard.enter("Ann");
    assert_ne!(shard.place_of(watch), START);
    shard.advance(SECOND * 10);
    assert_eq!(shard.place_of(watch), START);
}

#[test]
fn an_npc_wanders_through_its_zone_but_not_beyond_nor_into_a_no_mob_room() {
    let (mut shard, _) = keep("");
    let hound = shard.spawn("hound", at(-1, 4));
    let trail = shard.trail(hound, 900);
    let (xs, ys): (BTreeSet<_>, BTreeSet<_>) = trail.into_iter().unzip();
    assert_eq!((xs, ys), ((1491..1497).collect(), (1631..1634).collect()));
}

#[test]
fn pursuit_enters_a_no_mob_room_and_leaves_the_zone_up_to_the_distance() {
    let (mut shard, _) = keep("");
    let hound = shard.spawn("hound", at(-4, 4));
    shard.provoke_from(at(-8, 4));
    shard.advance(SECOND * 5);
    assert_eq!(shard.place_of(hound), at(-7, 4));

    shard.provoke_from(at(9, 4));
    shard.advance(SECOND * 15);
    assert_eq!(shard.place_of(hound), at(6, 4));
    shard.lua("combat.stop(it)");
    shard.advance(SECOND * 5);
    assert!(shard.trail(hound, 30).iter().all(|(x, _)| *x < 1497));
}

#[test]
fn a_group_follows_its_leader_and_fights_as_one() {
    let (mut shard, _) = keep("function puppet.on_think(s) npc.walk_to(s, 1496, 1610) end");
    let stray = shard.spawn("stray", at(0, -14));
    let wolves = [at(2, 0), at(-3, -1)].map(|spot| shard.spawn("wolf", spot));
    let alpha = shard.spawn("alpha", at(1, 0));
    shard.advance(SECOND * 15);
    assert_eq!(shard.place_of(alpha), at(0, -18));
    for wolf in wolves {
        assert!(shard.place_of(wolf).distance(at(0, -18)) <= 3);
    }
    shard.provoke_from(at(0, -16));
    let fights = |shard: &mut Shard, npc| shard.lua(&format!("combat.target({npc}) == ann"));
    assert_eq!(
        [wolves[0], wolves[1], stray].map(|it| fights(&mut shard, it)),
        ["true", "true", "false"]
    );
}

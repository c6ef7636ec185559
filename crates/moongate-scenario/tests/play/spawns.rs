//! Spawn regions.

mod items;
mod places;
mod rounds;
mod starter;

use moongate_scenario::ClientId;
use moongate_values::{Point3, Serial};

use crate::scripts::stage_with;
use crate::shard::{SECOND, Shard, at};

const FILE: &str = "templates/spawns/trammel/test.toml";

const MOBILES: &str = "mobile = [
    { id = 'dummy', name = 'a dummy', body = 0x11 },
    { id = 'hare', name = 'a hare', body = 0xCD },
    { id = 'ogre', name = 'an ogre', body = 0x01 },
    { id = 'fish', name = 'a fish', body = 0x97, movement = 'water' },
    { id = 'puppet', name = 'a seal', body = 0xDD, movement = 'both' },
]";

const LISTS: &str = "npc_list = [
    { id = 'outer', entries = [{ mobile_id = 'hare', weight = 6 }, { npc_list_id = 'inner', weight = 3 }] },
    { id = 'inner', entries = [{ mobile_id = 'ogre', weight = 1000 }] },
]";

const HOARD: &str = "
[[item]]
id = 'hoard'
base_id = 'magic_bag'
gold = 50
loot = ['stones']
movable = false
decays = true
decay_minutes = 20
[[item]]
id = 'quiverful'
base_id = 'arrow'
amount = 10
";

/// An area from one corner to the other, each so many tiles east and south of the start.
fn area((west, north): (i16, i16), (east, south): (i16, i16)) -> String {
    let (Point3 { x: x1, y: y1, .. }, Point3 { x: x2, y: y2, .. }) =
        (at(west, north), at(east, south));
    format!("{{ x1 = {x1}, y1 = {y1}, x2 = {x2}, y2 = {y2} }}")
}

/// The region `field` with these keys, on open ground in Ann's view unless they name `areas`.
fn field(keys: &str) -> String {
    match keys.contains("areas") {
        true => format!("[[spawn]]\nid = 'field'\n{keys}"),
        false => field(&format!("{keys}\nareas = [{}]", area((-5, -5), (5, 5)))),
    }
}

fn files(regions: &str) -> Vec<(&str, &str)> {
    vec![
        ("templates/mobiles/test.toml", MOBILES),
        ("templates/npc_lists/test.toml", LISTS),
        (FILE, regions),
    ]
}

/// A shard with Ann on it, a second after its start.
fn shard_with(regions: &str) -> (Shard, ClientId) {
    let hook = "function thing.on_create(s) note(item.template(s)) end";
    let stones = "loot = [{ id = 'stones', entries = [{ item_id = 'stone' }] }]";
    let items = vec![
        ("templates/items/test.toml", HOARD),
        ("templates/loots/test.toml", stones),
    ];
    let (mut shard, ann) = stage_with(hook, &[files(regions), items].concat());
    shard.advance(SECOND);
    (shard, ann)
}

impl Shard {
    /// The NPCs that a client shows, oldest first.
    fn shown_npcs(&self, id: ClientId) -> Vec<(Serial, Point3)> {
        let mut npcs: Vec<_> = (self.view(id).others().map(|it| (it.serial, it.at))).collect();
        npcs.sort_by_key(|(serial, _)| *serial);
        npcs
    }

    fn npc_count(&self) -> usize {
        self.inspect(|world| world.unordered_npcs().count())
    }
}

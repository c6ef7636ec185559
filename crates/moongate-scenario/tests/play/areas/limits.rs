use super::{AREA, ITEMS, MOBILES, by_the_glade, wood};
use crate::scripts::scripted;
use crate::shard::{MINUTE, SECOND};

const THINGS: &str = "item = [
    { id = 'crown', item_id = 0x108A, movable = true, layer = 'ring', world_limit = 2 },
    { id = 'pearl', item_id = 0x1870, movable = true, stackable = true, amount = 4, world_limit = 10 },
    { id = 'idol', item_id = 0x1870, movable = true, room_limit = 1 },
    { id = 'fang', item_id = 0x108A, movable = true, layer = 'ring', auto_junk = true },
]";
const LOOT: (&str, &str) = (
    "templates/loots/test.toml",
    "loot = [
    { id = 'pearls', entries = [{ item_id = 'pearl', amount = 4 }] },
    { id = 'idols', entries = [{ item_id = 'idol' }] },
    { id = 'fangs', entries = [{ item_id = 'fang' }] },
]",
);
const FOLK: (&str, &str) = (
    MOBILES,
    "mobile = [
    { id = 'king', body = 0x11, equipment = [{ items = ['crown'] }], loot = ['pearls'] },
    { id = 'priest', body = 0x11, loot = ['idols', 'idols'] },
    { id = 'wolf', body = 0x11, equipment = [{ items = ['fang'] }], loot = ['fangs', 'idols'] },
]",
);

#[test]
fn the_world_holds_no_more_than_the_limit_across_restarts() {
    let (mut shard, _) = by_the_glade("", &[(ITEMS, THINGS), LOOT, FOLK]);
    let first = shard.call_up("king", (-3, 0));
    shard.call_up("king", (-3, 1));
    shard.commit_and_crash();
    shard.call_up("king", (-3, 2));
    shard.call_up("king", (-3, 3));
    assert_eq!((shard.pieces("crown"), shard.pieces("pearl")), (2, 10));
    shard.lua(&format!("npc.delete({first})"));
    assert_eq!(shard.pieces("crown"), 1);
    shard.call_up("king", (-3, 0));
    assert_eq!((shard.pieces("crown"), shard.pieces("pearl")), (2, 10));
}

#[test]
fn a_limit_that_a_reload_brings_counts_what_exists() {
    let unlimited = THINGS.replace(", world_limit = 10", "");
    let (mut shard, _) = by_the_glade("", &[(ITEMS, &unlimited), LOOT]);
    assert_eq!(shard.lua("item.add_loot(ann, 'pearls', 2)"), "2");
    shard.reload(scripted(
        "",
        &[(AREA, &wood("", "")), (ITEMS, THINGS), LOOT],
    ));
    assert_eq!(shard.lua("item.add_loot(ann, 'pearls', 5)"), "1");
    assert_eq!(shard.pieces("pearl"), 10);
}

#[test]
fn a_room_holds_one_on_its_ground_or_on_its_npcs() {
    let spawn = "[[spawn]]\nid = 'idols'\nitem_ids = ['idol']\nmax = 5\ncall = 5
        areas = [{ x1 = 1499, y1 = 1629, x2 = 1501, y2 = 1631 }]";
    let files = [
        (ITEMS, THINGS),
        LOOT,
        FOLK,
        ("templates/spawns/trammel/test.toml", spawn),
    ];
    let (mut shard, _) = by_the_glade("", &files);
    shard.advance(2 * MINUTE);
    shard.call_up("priest", (4, 0));
    assert_eq!(shard.pieces("idol"), 1);
    shard.call_up("priest", (6, 34));
    assert_eq!(shard.pieces("idol"), 2);
    shard.call_up("priest", (-3, 0));
    assert_eq!(shard.pieces("idol"), 4);
}

#[test]
fn auto_junk_goes_with_an_npc_but_not_with_a_player() {
    let (mut shard, _) = by_the_glade("", &[(ITEMS, THINGS), LOOT, FOLK]);
    let wolf = shard.call_up("wolf", (-3, 0));
    shard.hand_ann("fang", 1);
    assert_eq!(shard.pieces("fang"), 3);
    assert_eq!(
        shard.lua(&format!("mobile.kill({wolf}), mobile.kill(ann)")),
        "true true"
    );
    shard.advance(2 * SECOND);
    assert_eq!((shard.pieces("fang"), shard.pieces("idol")), (1, 1));
}

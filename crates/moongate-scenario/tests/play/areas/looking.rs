use moongate_scenario::ClientId;

use super::{ITEMS, MOBILES, by_the_glade};
use crate::shard::{Shard, WALL_X, at};

const THINGS: &str = "item = [
    { id = 'red_ring', item_id = 0x108A, name = 'a red ring', movable = true, weight = 0, material = 'copper', keywords = 'ring red', extra = [{ keywords = 'runes', text = 'They spell a name.' }] },
    { id = 'blue_ring', item_id = 0x108A, name = 'a blue ring', movable = true, weight = 0, long_description = 'Something blue glints.' },
    { id = 'post', item_id = 0x1870, name = 'a post', movable = false },
    { id = 'secret', item_id = 0x1870, name = 'a secret', movable = true, visibility = 'game_master' },
]";
const FOLK: &str = "mobile = [
    { id = 'hermit', name = 'Old Tam', body = 0x190, keywords = ['hermit'], long_description = 'A hermit sits here.', description = 'He is thin.' },
    { id = 'hare', name = 'a hare', body = 0xCD },
]";

fn in_the_glade() -> (Shard, ClientId) {
    let (mut shard, ann) = by_the_glade("", &[(ITEMS, THINGS), (MOBILES, FOLK)]);
    shard.run_to(ann, at(2, 0));
    for (template, east) in [
        ("red_ring", 3),
        ("blue_ring", 4),
        ("post", 3),
        ("secret", 3),
        ("apple", 1),
    ] {
        shard.lay(template, (east, 0));
    }
    for (template, east) in [("hermit", 3), ("hare", 4), ("hare", 5), ("hare", 0)] {
        shard.call_up(template, (east, 1));
    }
    (shard, ann)
}

#[test]
fn look_lists_the_exits_and_what_is_in_the_room() {
    let (mut shard, ann) = in_the_glade();
    assert_eq!(
        shard.lines_after(ann, ".look"),
        [
            "The Glade",
            "Birches stand in a ring.",
            "It is quiet.",
            "Exits: north-east (door): The Den; down (hole): The Den",
            "A hermit sits here.",
            "A hare is here. (x2)",
            "A red ring is here on the ground.",
            "Something blue glints.",
        ]
    );
}

#[test]
fn a_word_finds_an_extra_an_exit_an_npc_or_an_item() {
    let (mut shard, ann) = in_the_glade();
    for (words, first_line) in [
        ("BETULLA", "Their bark peels."),
        ("at the birches", "Their bark peels."),
        ("runes", "They spell a name."),
        ("hermit", "He is thin."),
        ("tam", "He is thin."),
        ("hare", "A hare is here."),
        ("ring", "A red ring is here on the ground."),
        ("blue ring", "Something blue glints."),
        ("post", "A post is here on the ground."),
        ("northeast", "north-east (door): The Den"),
        ("birch", "You see no such thing here."),
        ("a dragon", "You see no such thing here."),
        ("secret", "You see no such thing here."),
        ("?!", "You see no such thing here."),
    ] {
        assert_eq!(
            shard.lines_after(ann, &format!(".look {words}"))[0],
            first_line,
            "{words}"
        );
    }
    assert_eq!(
        shard.lines_after(ann, ".look red ring")[1],
        "Material: copper"
    );
    assert_eq!(
        shard.lines_after(ann, ".look hole")[1],
        "The passage lies to the north-east. Steps from you: 4."
    );
    assert_eq!(
        shard.lua("area.look(ann, 'runes'), area.look(ann, 'dragon')"),
        "true false"
    );
}

#[test]
fn outside_a_room_one_sees_what_is_carried_and_not_what_a_wall_hides() {
    let (mut shard, ann) = by_the_glade("", &[(ITEMS, THINGS)]);
    shard.lay("blue_ring", (WALL_X + 1, 0));
    shard.run_to(ann, at(WALL_X - 1, 0));
    assert!(!shard.lines_after(ann, ".look").concat().contains("blue"));
    assert_eq!(
        shard.lines_after(ann, ".look ring"),
        ["You see no such thing here."]
    );
    shard.hand_ann("red_ring", 1);
    assert_eq!(
        shard.lines_after(ann, ".look ring"),
        ["A red ring", "Material: copper"]
    );
}

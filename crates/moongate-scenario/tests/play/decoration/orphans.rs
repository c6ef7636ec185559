//! Placed items whose template or script has gone.

use moongate_values::Direction::North;

use super::*;
use crate::shard::{START, at};

const TEMPLATES: &str = "templates/items/decorations.toml";

fn blocks() -> [String; 5] {
    let leading_to = |Point3 { x, y, .. }| format!("point_dest = [{x}, {y}, 0]");
    [
        block("DarkWoodDoor", 0x06A5, "", &[at(0, -1)]),
        block("MetalDoor", 0x0675, "locked = true", &[at(-1, 0)]),
        block("FillableLargeCrate", 0x0E3C, "", &[at(1, 0)]),
        block("Teleporter", 0x1BC3, &leading_to(at(5, -5)), &[at(0, -3)]),
        block("Teleporter", 0x1BC3, &leading_to(at(0, -3)), &[at(5, -5)]),
    ]
}

/// The root without the templates of [`blocks`].
fn without_templates() -> Arc<Catalog> {
    let ids = ["door", "fillable", "teleporter"].map(|it| format!("\nid = \"decoration_{it}\""));
    let shipped = moongate_starter::shipped();
    let mut entries: Vec<_> = shipped[TEMPLATES].split("[[item]]").collect();
    entries.retain(|entry| !ids.iter().any(|id| entry.contains(id)));
    root(&blocks(), &[(TEMPLATES, &entries.join("[[item]]"))])
}

fn without_scripts() -> Arc<Catalog> {
    let scripts = [
        ("scripts/items/door.lua", "door = {}"),
        ("scripts/items/teleporter.lua", "teleporter = {}"),
    ];
    root(&blocks(), &scripts)
}

#[test]
fn players_get_through_doors_and_teleporters_that_no_script_works() {
    for broken in [without_templates(), without_scripts()] {
        let mut shard = decorated(&blocks());
        let ann = shard.enter("Ann");
        let (door, locked) = (shard.the_item(at(0, -1)), shard.the_item(at(-1, 0)));
        let before = shard.item(door);
        shard.reload(broken);
        shard.play(ann, |client| client.double_click(locked));
        assert_eq!(shard.last_message(ann), "That is locked.");
        assert_eq!(shard.client(ann).me().at, START);
        shard.play(ann, |client| client.double_click(door));
        assert_eq!(shard.client(ann).me().at, at(0, -1));
        // The two teleporters lead to each other, and an arrival is no step.
        shard.act(ann, |client| client.walk(North, 2));
        shard.advance(2 * SECOND);
        assert_eq!(shard.client(ann).me().at, at(5, -5));
        assert_eq!(shard.item(door), before);
    }
}

#[test]
fn a_container_whose_template_is_gone_stays_put_and_opens() {
    let mut shard = decorated(&blocks());
    let (ann, chest) = (shard.enter("Ann"), shard.the_item(at(1, 0)));
    let apple = shard.add_into("apple", chest);
    shard.reload(without_templates());
    shard.play(ann, |client| client.lift(chest));
    assert_eq!(shard.lies_at(chest), Some(at(1, 0)));
    shard.play(ann, |client| client.double_click(chest));
    assert!(shard.seen(ann, apple).is_some());

    let report = shard.decorate();
    assert_eq!(report[0], summary(0, 0, 0, 5));
    assert!(report[2].contains("for want of the item template decoration_door"));
    shard.commit_and_crash();
    shard.reload(root(&blocks(), &[]));
    assert_eq!(shard.decorate()[0], summary(0, 0, 5, 0));
    assert_eq!(shard.holder_of(apple), Some(chest));
}

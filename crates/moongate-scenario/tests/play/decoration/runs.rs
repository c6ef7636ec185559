//! What a run places, leaves and reports, and how it goes on beside play.

use std::time::Duration;

use moongate_values::{AccessLevel, Hue};
use moongate_world::World;

use super::*;
use crate::shard::{START, at};

/// Enough for several slices.
fn many() -> Vec<String> {
    let spots: Vec<_> = (0..3000)
        .map(|n| Point3::new(n % 100 * 5, n / 100 * 5, 0))
        .collect();
    vec![block("Static", 1, "", &spots)]
}

#[test]
fn folders_name_the_maps_and_an_underscore_sets_aside() {
    let on = |east| block("Static", 1, "", &[at(east, 0)]);
    let files = [
        ("templates/decorations/britannia/both.toml", &*on(1)),
        ("templates/decorations/felucca/town/one.toml", &*on(2)),
        ("templates/decorations/felucca/_old.toml", &*on(3)),
        ("templates/decorations/_old_magincia/old.toml", &*on(4)),
    ];
    let mut shard = Shard::on(root(&[], &files), 1);
    assert_eq!(shard.decorate()[0], summary(3, 0, 0, 0));
    let counts = |map| [1, 2, 3, 4].map(|east| shard.placed(map, at(east, 0)).len());
    assert_eq!(counts(MapId::Felucca), [1, 1, 0, 0]);
    assert_eq!(counts(MapId::Trammel), [1, 0, 0, 0]);
}

#[test]
fn nothing_is_placed_twice_and_what_was_removed_comes_back() {
    let raised = |z| Point3 { z, ..at(3, 0) };
    let mut shard = Shard::on(
        root(
            &[
                block("Static", 1, "", &[at(1, 0), at(1, 0)]),
                block("LampPost1", 0x0B20, "", &[at(2, 0)]),
                block("Static", 0x0B20, "", &[at(2, 0)]),
                block(
                    "Teleporter",
                    0x1BC3,
                    "point_dest = [5, 6, 0]",
                    &[0, 12, 13].map(raised),
                ),
            ],
            &[],
        ),
        1,
    );
    assert_eq!(shard.decorate()[0], summary(4, 0, 3, 0));
    let lamp = shard.the_item(at(2, 0));
    shard.call(&format!("item.set_item_id({lamp}, 0x0B21)"));
    shard.commit_and_crash();
    assert_eq!(shard.decorate()[0], summary(0, 0, 7, 0));
    shard.call(&format!("item.delete({lamp})"));
    assert_eq!(shard.decorate()[0], summary(1, 0, 6, 0));
}

#[test]
fn what_a_player_dropped_does_not_stand_for_a_placement() {
    let mut shard = Shard::on(root(&[block("Static", 0x09D0, "", &[at(1, 0)])], &[]), 1);
    shard.add("apple", at(1, 0));
    assert_eq!(shard.decorate()[0], summary(1, 0, 0, 0));
}

#[test]
fn a_plain_placement_is_upgraded_where_it_stands_with_all_in_it() {
    let blocks = |crate_kind, other_kind, props| {
        [
            block(crate_kind, 0x0E3C, "", &[at(1, 0)]),
            block(other_kind, 0x1BC3, props, &[at(2, 0)]),
        ]
    };
    let mut shard = decorated(&blocks("Static", "Static", ""));
    let ann = shard.enter("Ann");
    let (chest, teleporter) = (shard.the_item(at(1, 0)), shard.the_item(at(2, 0)));
    let apple = shard.add_into("apple", chest);
    shard.call(&format!(
        "item.set_hue({chest}, 5) and item.set_prop({chest}, 'mine', 1)"
    ));
    assert!(shard.seen(ann, teleporter).is_some());

    shard.reload(root(
        &blocks("FillableLargeCrate", "Teleporter", "point_dest = [5, 6, 0]"),
        &[],
    ));
    assert_eq!(shard.decorate()[0], summary(0, 2, 0, 0));
    assert_eq!(shard.seen(ann, chest).unwrap().hue, Hue(5));
    assert_eq!(shard.seen(ann, teleporter), None);
    shard.crash(SECOND);
    assert_eq!(shard.template_of(chest), "decoration_fillable");
    assert_eq!(shard.props_of(chest), "mine=1");
    assert_eq!(shard.holder_of(apple), Some(chest));
    assert_eq!(shard.decorate()[0], summary(0, 0, 2, 0));
}

#[test]
fn the_report_accounts_for_what_is_skipped() {
    let heap: Vec<_> = (-126..126).map(|z| Point3::new(7, 7, z)).collect();
    let blocks = [
        block("AnvilEastAddon", 1, "", &[START]),
        block("StoneOvenEastAddon", 1, "", &[START, at(1, 0)]),
        block("Spawner", 1, "", &[START]),
        block("MarkContainer", 1, "", &[START]),
        block("SkillTeleporter", 1, "point_dest = [5, 6, 0]", &[START]),
        block("Static", 0, "", &[START]),
        block("Static", 1, "", &[Point3::new(2048, 0, 0)]),
        block("Teleporter", 1, "", &[START]),
        block(
            "Teleporter",
            1,
            "point_dest = [5, 6, 0], map_dest = 'Mars'",
            &[START],
        ),
        block("Teleporter", 1, "point_dest = [5000, 6, 0]", &[START]),
        block(
            "Teleporter",
            1,
            "point_dest = [5, 6, 0], map_dest = 'Malas'",
            &[START],
        ),
        block("Static", 1, "", &heap),
    ];
    let elsewhere = block("Static", 1, "", &[START]);
    let mut shard = Shard::on(
        root(
            &blocks,
            &[("templates/decorations/malas/a.toml", &elsewhere)],
        ),
        1,
    );
    assert_eq!(
        shard.decorate(),
        [
            &*summary(250, 0, 0, 15),
            "Among them, town doors: 0; listed moongates: 0. Double doors linked: 0.",
            "Skipped 1, on a map that the shard lacks: Static 1",
            "Skipped 3, built of several graphics: StoneOvenEastAddon 2, AnvilEastAddon 1",
            "Skipped 3, of a kind that cannot be placed: MarkContainer 1, SkillTeleporter 1, Spawner 1",
            "Skipped 1, without an item_id: Static 1",
            "Skipped 1, outside the map: Static 1",
            "Skipped 2, without a usable point_dest or map_dest: Teleporter 2",
            "Skipped 2, leading off the shard's maps: Teleporter 2",
            "Skipped 2, on a tile that is full: Static 2",
        ]
    );
}

#[test]
fn players_are_served_between_slices_and_a_second_run_is_refused() {
    let mut shard = Shard::on(root(&many(), &[]), 1);
    let (admin, staff) = (
        shard.enter_as("Ada", AccessLevel::Administrator),
        shard.staff(),
    );
    let before = shard.inspect(World::item_count);
    shard.act(staff, |client| client.say(".decorate"));
    assert_eq!(shard.inspect(World::item_count), before);
    shard.act(admin, |client| client.say(".decorate"));
    assert!((1..1000).contains(&(shard.inspect(World::item_count) - before)));
    shard.act(admin, |client| client.say(".decorate"));
    assert_eq!(
        shard.last_message(admin),
        "The world is being decorated already."
    );
    // The run keeps the files that it began with.
    shard.reload(root(&[], &[]));
    shard.advance(SECOND);
    assert!(shard.view(admin).heard(&summary(3000, 0, 0, 0)));
}

#[test]
fn a_run_that_a_crash_or_a_shutdown_cuts_short_is_finished_by_the_next() {
    let mut shard = Shard::on(root(&many(), &[]), 1);
    assert_eq!(shard.console("decorate"), None);
    shard.advance(Duration::from_millis(1));
    shard.crash(SECOND);
    let admin = shard.enter_as("Ada", AccessLevel::Administrator);
    shard.act(admin, |client| client.say(".decorate"));
    shard.console("shutdown");
    shard.advance(SECOND);
    assert!(shard.view(admin).heard("Decorate again to finish."));
    shard.crash(SECOND);
    let done = shard.inspect(|world| {
        let items = world.unordered_items();
        items
            .filter(|(_, it)| world.template_id(&it.nature) == "decoration")
            .count()
    });
    assert!((1..3000).contains(&done));
    assert_eq!(shard.decorate()[0], summary(3000 - done, 0, done, 0));
}

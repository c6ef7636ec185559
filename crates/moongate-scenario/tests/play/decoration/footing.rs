//! What `mgctl check` says of places where nobody can stand.

use moongate_game::check_footing;

use super::*;
use crate::shard::{BOULDER, POND_Y, START, WALL_X, at, setup};

/// Each warning as `file:line: message`.
fn warnings(blocks: &[String], others: &[(&str, &str)]) -> Vec<String> {
    let setup = setup(root(blocks, others), 1);
    let map = setup.maps.get(MapId::Trammel).unwrap();
    let found = check_footing(&setup.catalog, MapId::Trammel, map).into_iter();
    let shown = found.map(|warning| {
        let at = warning.location.unwrap();
        let name = at.file().rsplit('/').next().unwrap();
        format!("{name}:{}: {}", at.line().unwrap(), warning.message)
    });
    // The stage is too small for most starting cities.
    shown
        .filter(|it| !(it.starts_with("starting") && it.ends_with("off the map")))
        .collect()
}

#[test]
fn a_starting_city_under_furniture_is_reported_but_not_one_in_a_doorway() {
    assert_eq!(
        warnings(&[block("MetalDoor", 0x0675, "", &[START])], &[]),
        [""; 0]
    );
    assert_eq!(
        warnings(&[block("Static", BOULDER.0, "", &[START])], &[]),
        [
            "starting_cities.toml:8: `Britain` starts at (1496, 1628, 10) on trammel, where nobody can stand"
        ]
    );
}

#[test]
fn both_ends_of_teleporters_are_reported() {
    let blocks = [
        block("Teleporter", 1, "point_dest = [1496, 1638, 0]", &[START]),
        block(
            "Teleporter",
            1,
            "point_dest = [5, 5, 90]",
            &[START, at(WALL_X, 0)],
        ),
        block(
            "KeywordTeleporter",
            1,
            "point_dest = [5, 2048, 0]",
            &[at(WALL_X, 1)],
        ),
    ];
    assert_eq!(
        warnings(&blocks, &[]),
        [
            "test.toml:4: this teleporter leads to (1496, 1638, 0) on trammel, where nobody can stand",
            "test.toml:10: this teleporter lies at (1506, 1628, 0) on trammel, where nobody can stand",
            "test.toml:14: this teleporter leads to (5, 2048, 0) on trammel, which is off the map",
        ]
    );
}

#[test]
fn spawn_areas_are_judged_by_how_their_mobiles_move() {
    let mobiles = "[[mobile]]\nid = 'test_hen'\nbody = 1\n\
                   [[mobile]]\nid = 'test_eel'\nbody = 1\nmovement = 'water'";
    let list = "[[npc_list]]\nid = 'test_pond'\nentries = [{ mobile_id = 'test_eel' }]";
    let spawn = |id: &str, what: &str, Point3 { x, y, .. }, width: u16| {
        let area = format!("x1 = {x}, y1 = {y}, x2 = {}, y2 = {y}", x + width - 1);
        format!("[[spawn]]\nid = '{id}'\n{what}\nareas = [{{ {area} }}]\n")
    };
    let (hen, eel) = ("mobile_ids = ['test_hen']", "npc_list_ids = ['test_pond']");
    let spawns = [
        spawn("wet_hen", hen, at(0, POND_Y), 1),
        spawn("hen_on_the_bank", hen, at(0, POND_Y), 2),
        spawn("wet_eel", eel, at(0, POND_Y), 1),
        spawn("dry_eel", eel, START, 2),
    ];
    let files = [
        ("templates/mobiles/test.toml", mobiles),
        ("templates/npc_lists/test.toml", list),
        ("templates/spawns/trammel/herds.toml", &spawns.concat()),
    ];
    let mut found = warnings(&[], &files);
    found.retain(|it| it.starts_with("herds"));
    assert_eq!(
        found,
        [
            "herds.toml:4: nothing of `wet_hen` can stand between (1496, 1638) and (1496, 1638) on trammel",
            "herds.toml:16: nothing of `dry_eel` can stand between (1496, 1628) and (1497, 1628) on trammel",
        ]
    );
}

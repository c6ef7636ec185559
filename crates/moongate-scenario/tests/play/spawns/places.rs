use std::collections::BTreeSet;
use std::sync::Arc;

use moongate_values::{MapId, Point3};

use super::{area, field, files, shard_with};
use crate::shard::{
    MINUTE, POND_Y, ROOF_Y, SECOND, STAIR, STAIR_X, Shard, WALL_X, at, catalog, setup,
};

/// Where a region of forty puts its NPCs.
fn spots(keys: &str, areas: &[String]) -> BTreeSet<Point3> {
    let keys = format!("{keys}\nmax = 40\nareas = [{}]", areas.join(", "));
    let (shard, ann) = shard_with(&field(&keys));
    (shard.shown_npcs(ann).into_iter().map(|(_, at)| at)).collect()
}

#[test]
fn npcs_appear_on_free_tiles_of_the_areas_outside_what_is_excluded() {
    let keys = format!(
        "mobile_ids = ['dummy']\nexclude = [{}]",
        area((1, 0), (1, 0))
    );
    let areas = [area((0, 0), (2, 0)), area((WALL_X, 0), (WALL_X + 1, 0))];
    let expected = [at(0, 0), at(2, 0), at(WALL_X + 1, 0)];
    assert_eq!(spots(&keys, &areas), expected.into());
}

#[test]
fn the_area_that_an_npc_appears_in_is_its_home() {
    let areas = [area((0, 0), (1, 2)), area((5, 5), (7, 6))].join(", ");
    let keys = format!("mobile_ids = ['dummy']\nmax = 10\nareas = [{areas}]");
    let (mut shard, ann) = shard_with(&field(&keys));
    let homes: BTreeSet<_> = (shard.shown_npcs(ann).into_iter())
        .map(|(npc, spot)| {
            let edges = format!("local it = npc.home({npc}) return it.x1, it.y1, it.x2, it.y2");
            (spot.x > at(1, 0).x, shard.lua(&edges))
        })
        .collect();
    let expected = [
        (false, "1496 1628 1497 1630"),
        (true, "1501 1633 1503 1634"),
    ];
    assert_eq!(homes, expected.map(|(a, b)| (a, b.to_owned())).into());
}

#[test]
fn water_is_for_swimmers_and_the_last_resort_of_amphibians() {
    let (shore, pond) = (at(0, POND_Y - 1), at(0, POND_Y));
    let both = [area((0, POND_Y - 1), (0, POND_Y))];
    let wet = [area((0, POND_Y), (0, POND_Y))];
    assert_eq!(spots("mobile_ids = ['dummy']", &both), [shore].into());
    assert_eq!(spots("mobile_ids = ['fish']", &both), [pond].into());
    assert_eq!(spots("mobile_ids = ['puppet']", &both), [shore].into());
    assert_eq!(spots("mobile_ids = ['puppet']", &wet), [pond].into());
    assert_eq!(spots("mobile_ids = ['dummy']", &wet), [].into());
}

#[test]
fn only_outside_keeps_npcs_from_under_a_roof() {
    let porch = [area((0, ROOF_Y), (1, ROOF_Y))];
    assert_eq!(spots("mobile_ids = ['dummy']", &porch).len(), 2);
    assert_eq!(
        spots("mobile_ids = ['dummy']\nonly_outside = true", &porch),
        [at(1, ROOF_Y)].into()
    );
}

#[test]
fn the_highest_storey_within_the_limit_is_taken() {
    // Over the step of the stage, whose tread is at 2, go two more with theirs at 22 and 42.
    let tower = area((STAIR_X, 0), (STAIR_X, 0));
    for (limit, expected) in [
        ("", Some(2)),
        ("pref_z = 22", Some(22)),
        ("pref_z = 32767", Some(42)),
        ("z = 41", Some(22)),
        ("z = 5\npref_z = 50", Some(2)),
        ("z = 1", None),
        ("z = -32768", None),
    ] {
        let regions = field(&format!(
            "mobile_ids = ['dummy']\nareas = [{tower}]\n{limit}"
        ));
        let mut setup = setup(catalog(&files(&regions)), 1);
        let map = Arc::get_mut(&mut setup.maps)
            .unwrap()
            .get_mut(MapId::Trammel);
        let (map, Point3 { x, y, .. }) = (map.unwrap(), at(STAIR_X, 0));
        map.add_static(x, y, 20, STAIR);
        map.add_static(x, y, 40, STAIR);
        let mut shard = Shard::set_up(setup);
        let ann = shard.enter("Ann");
        let height = shard.shown_npcs(ann).first().map(|(_, at)| at.z);
        assert_eq!(height, expected, "{limit}");
    }
}

#[test]
fn a_region_that_found_no_spot_tries_again_a_minute_later() {
    let tile = area((3, 0), (3, 0));
    let keys = format!("mobile_ids = ['dummy']\nmax = 3\nmin_minutes = 600\nareas = [{tile}]");
    let regions = field(&keys);
    let rock = "item = [{ id = 'rock', item_id = 0x1363 }]";
    let mut shard =
        Shard::with(&[files(&regions), vec![("templates/items/rock.toml", rock)]].concat());
    let (rock, staff) = (shard.add("rock", at(3, 0)), shard.staff());
    shard.console("initial_spawn");
    shard.play(staff, |client| client.say(".remove"));
    shard.play(staff, |client| client.target(rock)).unwrap();
    shard.advance(SECOND * 50);
    assert_eq!(shard.npc_count(), 0);
    shard.advance(SECOND * 20);
    assert_eq!(shard.npc_count(), 3);
}

#[test]
fn an_area_off_the_map_gives_nothing() {
    let beyond = "areas = [{ x1 = 60000, y1 = 0, x2 = 65535, y2 = 65535 }]";
    let (mut shard, _) = shard_with(&field(&format!(
        "mobile_ids = ['dummy']\nmax = 10000\n{beyond}"
    )));
    shard.advance(MINUTE * 2);
    assert_eq!(shard.npc_count(), 0);
}

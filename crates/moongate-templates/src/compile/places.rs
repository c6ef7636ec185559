//! Maps, and the data files that name places on them.

use moongate_content::{MapData, MapFile, StartingCity, StartingCityFile};
use moongate_values::{MapId, Point3};

use crate::report::Report;

/// Empty if the file is absent or holds an error, so that nothing else is judged by it.
pub(super) fn maps(report: &mut Report<'_>) -> Vec<MapData> {
    let Some((top, file)) = report.required::<MapFile>("data/maps.toml") else {
        return Vec::new();
    };
    report.unique(
        "the map",
        top.each("map", &file.map)
            .map(|(at, map)| (at.key("map"), map.map)),
    );
    let mut is_sound = report.is_sound(top);
    for (at, map) in top.each("map", &file.map) {
        if ![map.size.x, map.size.y]
            .iter()
            .all(|side| (1..=65_535).contains(side))
        {
            report.error(
                at.key("size"),
                "out-of-range",
                "a map's width and height must be from 1 to 65535",
            );
            is_sound = false;
        }
    }
    if is_sound { file.map } else { Vec::new() }
}

/// The key to blame and the reason, if the point is not on a loaded map.
fn off_the_map(maps: &[MapData], id: MapId, point: Point3) -> Option<(&'static str, String)> {
    match maps.iter().find(|map| map.map == id) {
        None if maps.is_empty() => None,
        None => Some(("map", format!("the map `{id}` is not in `data/maps.toml`"))),
        Some(map) if i32::from(point.x) < map.size.x && i32::from(point.y) < map.size.y => None,
        Some(map) => Some((
            "location",
            format!("{point} lies outside `{id}`, whose size is {}", map.size),
        )),
    }
}

pub(super) fn starting_cities(maps: &[MapData], report: &mut Report<'_>) -> Vec<StartingCity> {
    let Some((top, file)) = report.required::<StartingCityFile>("data/starting_cities.toml") else {
        return Vec::new();
    };
    for (at, city) in top.each("starting_city", &file.starting_city) {
        if let Some((key, reason)) =
            off_the_map(maps, city.map, city.location).filter(|_| report.is_sound(at))
        {
            report.error(at.key(key), "off-the-map", reason);
        }
    }
    file.starting_city
}

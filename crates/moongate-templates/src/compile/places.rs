//! Maps, and the data files that name places on them.

use moongate_content::{
    Jail, LocationFile, MapData, MapFile, MoongateFacet, MoongateFile, NamedPlace, StartingCity,
    StartingCityFile,
};
use moongate_values::{MapId, Point3};

use super::regions::check_weather;
use crate::registry::Registry;
use crate::report::Report;

/// Empty if the file is absent or holds an error, so that nothing else is judged by it.
pub(super) fn maps(weather: &Registry, report: &mut Report<'_>) -> Vec<MapData> {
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
        check_weather(at, &map.weather, weather, report);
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
pub(super) fn off_the_map(
    maps: &[MapData],
    id: MapId,
    point: Point3,
) -> Option<(&'static str, String)> {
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

/// Without the gates that are on no loaded map.
pub(super) fn moongates(maps: &[MapData], report: &mut Report<'_>) -> Vec<MoongateFacet> {
    let entries = report.entries("data/moongates.toml", "facet", |file: MoongateFile| {
        file.facet
    });
    report.unique(
        "the map",
        entries.iter().map(|(at, facet)| (at.key("map"), facet.map)),
    );
    let mut facets = Vec::new();
    for (at, mut facet) in entries {
        if let Some((key, reason)) = off_the_map(maps, facet.map, Point3::default()) {
            report.warning(
                at.key(key),
                "off-the-map",
                format!("these gates are left out: {reason}"),
            );
            continue;
        }
        for (gate_at, gate) in at.each("destination", std::mem::take(&mut facet.destination)) {
            let Some((key, reason)) = off_the_map(maps, facet.map, gate.location) else {
                facet.destination.push(gate);
                continue;
            };
            if report.is_sound(at.key("map")) {
                report.warning(
                    gate_at.key(key),
                    "off-the-map",
                    format!("this gate is left out: {reason}"),
                );
            }
        }
        facets.extend((!facet.destination.is_empty()).then_some(facet));
    }
    facets
}

/// Without the places that are on no loaded map.
pub(super) fn locations(maps: &[MapData], report: &mut Report<'_>) -> Vec<NamedPlace> {
    let entries = report.entries("data/locations.toml", "location", |file: LocationFile| {
        file.location
    });
    for (at, place) in &entries {
        if place.location == Point3::default() {
            report.error(
                at.key("location"),
                "invalid-value",
                "a place cannot be at (0, 0, 0)",
            );
        }
        if !place.category.is_empty()
            && place.category.split('/').any(|part| part.trim().is_empty())
        {
            report.error(
                at.key("category"),
                "invalid-value",
                "`category` has an empty part",
            );
        }
    }
    let places = entries.into_iter().map(|(_, place)| place);
    places
        .filter(|place| off_the_map(maps, place.map, place.location).is_none())
        .collect()
}

pub(super) fn jail(maps: &[MapData], report: &mut Report<'_>) -> Option<Jail> {
    let (top, jail) = report.optional::<Jail>("data/jail.toml")?;
    report.unique(
        "the cell",
        top.each("cell", &jail.cell)
            .map(|(at, cell)| (at.key("number"), cell.number)),
    );
    if let Some((key, reason)) = off_the_map(maps, jail.map, Point3::default()) {
        report.error(top.key(key), "off-the-map", reason);
    } else if report.is_sound(top.key("map")) {
        let spots = top
            .each("cell", &jail.cell)
            .map(|(at, cell)| (at.key("location"), cell.location));
        for (at, spot) in spots.chain([(top.key("release"), jail.release)]) {
            if let Some((_, reason)) = off_the_map(maps, jail.map, spot) {
                report.error(at, "off-the-map", reason);
            }
        }
    }
    Some(jail)
}

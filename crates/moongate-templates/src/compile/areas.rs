//! Areas, their rooms and the exits between them.

use std::sync::Arc;

use moongate_content::{Area, Exit, Extra, MapData, Room};
use moongate_values::{MapId, Point2, Point3, Rect};

use super::declared::Declared;
use super::places::off_the_map;
use crate::catalog::{Areas, RoomIndex, Templates};
use crate::files::Place;
use crate::registry::Registry;
use crate::report::Report;
use crate::{AreaTemplate, ItemTemplate, RoomTemplate};

const FOLDER: &str = "templates/areas/";
const LARGEST_MAP: Point2 = Point2::new(65_535, 65_535);

pub(super) fn compile(maps: &[MapData], report: &mut Report<'_>) -> Areas {
    let (claimed, files) = (report.claim(FOLDER), report.files);
    let read = report.read::<Area>(&claimed);
    let ids = read.iter().map(|(top, _)| (*top, files[top.file].stem()));
    let registry = Registry::new("area", FOLDER, ids, report);

    let (mut entries, mut owners) = (Vec::new(), Vec::new());
    for ((top, area), id) in read.iter().zip(&registry.ids) {
        check_zones(*top, area, report);
        if let Some((key, reason)) = off_the_map(maps, area.map, Point3::default()) {
            report.error(top.key(key), "off-the-map", reason);
        }
        entries.extend(top.each("room", area.room.iter().cloned()));
        owners.extend(area.room.iter().map(|_| (id, area.map)));
    }
    let mut owners = owners.into_iter();
    let rooms = Declared::new("room", FOLDER, entries, |room| &room.id, report).build(|_, keys| {
        let (area, map) = owners.next().expect("each room was given an owner");
        let area = area.clone();
        RoomTemplate { area, map, keys }
    });

    let mut own_rooms = rooms.all.iter().cloned();
    let (mut all, mut has_map) = (Vec::new(), Vec::new());
    for ((top, keys), id) in read.into_iter().zip(registry.ids.iter().cloned()) {
        let is_known = files[top.file].find(top.key("map")).is_ok();
        let is_known = is_known && report.is_sound(top.key("map"));
        has_map.extend(keys.room.iter().map(|_| is_known));
        let rooms = own_rooms.by_ref().take(keys.room.len()).collect();
        all.push(Arc::new(AreaTemplate { id, keys, rooms }));
    }
    let (index, is_placed) = index(&rooms, &has_map, maps, report);
    let areas = Areas {
        areas: Templates { registry, all },
        rooms,
        index,
    };
    for (number, room) in areas.rooms.all.iter().enumerate() {
        let at = areas.rooms.registry.places[number];
        check_extras(at, &room.extra, report);
        check_exits(at, room, report);
        for (at, exit) in at.each("exit", &room.exit) {
            let to = areas.rooms.registry.resolve(at.key("to"), &exit.to, report);
            if let Some(to) = to.filter(|to| is_placed[number] && is_placed[*to]) {
                check_passage(at, exit, [number, to], &areas, report);
            }
        }
    }
    areas
}

/// Reports the unknown classes that rooms and items name.
pub(super) fn check_classes(
    areas: &Areas,
    items: &Templates<ItemTemplate>,
    classes: &Registry,
    report: &mut Report<'_>,
) {
    for (room, at) in areas.rooms.all.iter().zip(&areas.rooms.registry.places) {
        classes.resolve_all(*at, "only_for", &room.only_for, report);
    }
    for item in &items.all {
        if let Some(ids) = &item.classes
            && items.registry.origin(item.index, "classes", report.files) == Some(item.index)
        {
            classes.resolve_all(items.registry.places[item.index], "classes", ids, report);
        }
    }
}

fn check_zones(top: Place<'_>, area: &Area, report: &mut Report<'_>) {
    let ids = || area.zone.iter().map(|zone| zone.id.as_str());
    let places = top.each("zone", ids());
    report.unique("the zone", places.map(|(at, id)| (at.key("id"), id)));
    if !area.zone.is_empty() && !report.is_sound(top.key("zone")) {
        return;
    }
    for (at, room) in top.each("room", &area.room) {
        if let Some(zone) = room.zone.as_deref()
            && !ids().any(|id| id == zone)
        {
            report.unknown(at.key("zone"), "zone", zone, ids());
        }
    }
}

/// The index, and for each room whether all of it is in there.
fn index(
    rooms: &Templates<RoomTemplate>,
    has_map: &[bool],
    maps: &[MapData],
    report: &mut Report<'_>,
) -> (RoomIndex, Vec<bool>) {
    let (mut index, mut is_full) = (RoomIndex::default(), false);
    let (mut is_placed, mut parts) = (has_map.to_vec(), Vec::new());
    for (number, room) in rooms.all.iter().enumerate() {
        is_placed[number] &= !rooms.registry.broken[number];
        if !is_placed[number] {
            continue;
        }
        for (at, part) in rooms.registry.places[number].each("bounds", &room.bounds) {
            if let Some(reason) = outside(maps, room.map, part.bounds) {
                report.error(at, "off-the-map", reason);
                is_placed[number] = false;
            } else if is_full || !index.insert(room.map, *part, number) {
                if !is_full {
                    report.error(at, "too-many", "the rooms cover too much ground in all");
                }
                (is_full, is_placed[number]) = (true, false);
            }
            let heights = match (part.z1, part.z2) {
                (None, None) => String::new(),
                (z1, z2) => format!(", z {}..{}", z1.unwrap_or(-128), z2.unwrap_or(128)),
            };
            parts.push((at, format!("{} {}{heights}", room.map, part.bounds)));
        }
    }
    report.unique("the rectangle", parts);
    index.rank();
    (index, is_placed)
}

fn outside(maps: &[MapData], map: MapId, bounds: Rect) -> Option<String> {
    let known = maps.iter().find(|it| it.map == map);
    let (Rect { start, end }, size) = (bounds, known.map_or(LARGEST_MAP, |it| it.size));
    let is_outside = start.x < 0 || start.y < 0 || end.x > size.x || end.y > size.y;
    is_outside.then(|| format!("{bounds} reaches outside `{map}`, whose size is {size}"))
}

pub(super) fn check_extras(at: Place<'_>, extras: &[Extra], report: &mut Report<'_>) {
    for (at, extra) in at.each("extra", extras) {
        check_keywords(at, &extra.keywords, report);
    }
}

pub(super) fn check_keywords(at: Place<'_>, keywords: &[String], report: &mut Report<'_>) {
    for (at, keyword) in at.each("keywords", keywords) {
        if !keyword.contains(char::is_alphanumeric) {
            report.error(at, "invalid-value", "a keyword needs a letter or a digit");
        }
    }
}

fn check_exits(at: Place<'_>, room: &Room, report: &mut Report<'_>) {
    let (mut directions, mut tiles) = (Vec::new(), Vec::new());
    for (at, exit) in at.each("exit", &room.exit) {
        if !report.is_sound(at) {
            continue;
        }
        check_keywords(at, &exit.keywords, report);
        directions.push((at.key("direction"), exit.direction));
        tiles.extend(exit.at.map(|tile| (at.key("at"), tile)));
        if exit.at.is_some() != exit.arrive.is_some() {
            let given = if exit.at.is_some() { "at" } else { "arrive" };
            let message = "a passage needs both `at` and `arrive`";
            report.error(at.key(given), "missing-key", message);
        }
    }
    report.unique("the exit", directions);
    report.unique("the passage at", tiles);
}

/// Each end must lie in its room, or the passage would never be found, or lead elsewhere.
fn check_passage(
    at: Place<'_>,
    exit: &Exit,
    ends: [usize; 2],
    areas: &Areas,
    report: &mut Report<'_>,
) {
    let rooms = &areas.rooms.all;
    for (end, (key, tile)) in ends
        .into_iter()
        .zip([("at", exit.at), ("arrive", exit.arrive)])
    {
        let Some(tile) = tile else { continue };
        let id = &rooms[end].id;
        let message = match areas.index.find(rooms[end].map, tile) {
            Some(found) if found == end => continue,
            Some(found) => format!("{tile} lies in `{}`, not in `{id}`", rooms[found].id),
            None => format!("{tile} lies outside the room `{id}`"),
        };
        let bounds = areas.rooms.registry.places[end].key("bounds");
        report
            .error(at.key(key), "conflict", message)
            .related(bounds, format!("`{id}` covers this"));
    }
}

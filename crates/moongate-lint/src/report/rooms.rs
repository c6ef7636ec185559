//! A plan of an area's rooms. It keeps their order from west to east and from north to south, and
//! not their distances, so that a cellar at the other end of the map fits on the page.

use std::collections::HashMap;

use moongate_templates::values::Rect;
use moongate_templates::{Catalog, RoomTemplate};

use super::graph::{Arrow, Graph, Node};
use crate::survey::AreaSurvey;

const ZONE_FILLS: [&str; 5] = ["#e4f1dc", "#dfeaf7", "#f8efd4", "#ece1f5", "#d9f1ee"];
const ELSEWHERE: &str = "#f1f1f1";

pub(super) fn figure(catalog: &Catalog, found: &AreaSurvey<'_>) -> String {
    let (rooms, zones) = (found.area.rooms(), found.area.zones());
    let firsts = || rooms.iter().map(|room| room.bounds[0].bounds);
    let columns = ranks(firsts().map(|Rect { start, end }| (start.x, end.x)));
    let rows = ranks(firsts().map(|Rect { start, end }| (start.y, end.y)));
    let (mut graph, mut boxes) = (Graph::default(), HashMap::new());
    for (index, room) in rooms.iter().enumerate() {
        let zone = zones.iter().position(|(id, _)| *id == room.zone_id());
        let npcs = found.npcs.iter().filter(|it| it.rooms.contains(&*room.id));
        let npcs = Vec::from_iter(npcs.map(|it| it.template.id.as_str()));
        let node = graph.add(Node {
            column: columns[index],
            row: rows[index],
            lines: [room.name.clone(), flags(room), npcs.join(", ")],
            fill: ZONE_FILLS[zone.unwrap_or(0) % ZONE_FILLS.len()],
            is_faulty: room.death_trap,
        });
        boxes.insert(&room.id, node);
    }

    let beside = columns.iter().max().map_or(0, |last| last + 1);
    for (index, room) in rooms.iter().enumerate() {
        for exit in &room.exit {
            let Some(to) = catalog.room(&exit.to) else {
                continue;
            };
            let end = *boxes.entry(&to.id).or_insert_with(|| {
                graph.add(Node {
                    column: beside,
                    row: rows[index],
                    lines: [
                        to.name.clone(),
                        format!("in {}", to.area_id()),
                        String::new(),
                    ],
                    fill: ELSEWHERE,
                    is_faulty: to.death_trap,
                })
            });
            let back = exit.direction.opposite();
            let is_two_way = (to.exit.iter()).any(|it| it.direction == back && it.to == room.id);
            let kinds = [(exit.door, ", door"), (exit.at.is_some(), " *")];
            let kinds: String = kinds.iter().filter(|it| it.0).map(|it| it.1).collect();
            if !is_two_way || index < end {
                graph.join(Arrow {
                    from: index,
                    to: end,
                    label: match is_two_way {
                        true => format!("{}/{}{kinds}", short(exit.direction), short(back)),
                        false => format!("{}{kinds}", short(exit.direction)),
                    },
                    is_two_way,
                    is_faulty: !is_two_way,
                });
            }
        }
    }
    let caption = "North is up, and distances are not to scale. Each zone has a colour, and rooms of \
        other areas are grey. Red marks a death trap or an exit with no matching way back; * a passage.";
    super::figure(&graph.svg("Rooms and exits"), caption)
}

/// `NE` for `north_east`, `U` for `up`.
fn short(direction: impl ToString) -> String {
    let name = direction.to_string().to_uppercase();
    name.split('_').filter_map(|it| it.chars().next()).collect()
}

fn flags(room: &RoomTemplate) -> String {
    let flags = [
        (room.death_trap, "death trap"),
        (room.peaceful, "peaceful"),
        (room.no_mob, "no mob"),
        (room.indoors, "indoors"),
        (room.spacious, "spacious"),
    ];
    let flags = flags.iter().filter(|it| it.0).map(|it| it.1);
    let classes = room.only_for.iter().map(String::as_str);
    Vec::from_iter(flags.chain(classes)).join(", ")
}

/// A rank for each stretch of an axis. Those whose middles lie within the same stretch share one.
fn ranks(stretches: impl Iterator<Item = (i32, i32)>) -> Vec<u32> {
    let mut sorted = Vec::from_iter(stretches.enumerate());
    sorted.sort_by_key(|(_, (start, end))| start + end);
    let (mut ranks, mut rank) = (vec![0; sorted.len()], 0);
    let mut limit = i32::MAX;
    for (index, (start, end)) in sorted {
        if start.midpoint(end) >= limit {
            (rank, limit) = (rank + 1, i32::MAX);
        }
        (ranks[index], limit) = (rank, limit.min(end));
    }
    ranks
}

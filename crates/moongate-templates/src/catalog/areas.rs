//! Areas and their rooms.

use std::sync::Arc;

use moongate_content::{Area, Exit, RegionArea, Room};
use moongate_values::{MapId, Point3, Rect};
use rustc_hash::FxHashMap;

use super::Templates;
use crate::Catalog;

const CELL_TILES: i32 = 32;
/// Enough to cover every map several times over.
const MAX_ENTRIES: usize = 1_000_000;

/// An area. It dereferences to its keys.
pub struct AreaTemplate {
    pub(crate) id: String,
    pub(crate) keys: Area,
    pub(crate) rooms: Vec<Arc<RoomTemplate>>,
}

/// A room of an area. It dereferences to its keys.
pub struct RoomTemplate {
    pub(crate) area: String,
    pub(crate) map: MapId,
    pub(crate) keys: Room,
}

shows_its_keys!(AreaTemplate: Area, RoomTemplate: Room);

impl AreaTemplate {
    /// The name of its file, without the extension.
    pub fn id(&self) -> &str {
        &self.id
    }

    /// Its rooms, in the order of the file.
    pub fn rooms(&self) -> &[Arc<RoomTemplate>] {
        &self.rooms
    }

    /// The id of each zone that has rooms, with those rooms, in the order of the file.
    pub fn zones(&self) -> Vec<(&str, Vec<&Arc<RoomTemplate>>)> {
        let mut zones: Vec<(&str, Vec<_>)> = Vec::new();
        for room in &self.rooms {
            match zones.iter_mut().find(|(id, _)| *id == room.zone_id()) {
                Some((_, rooms)) => rooms.push(room),
                None => zones.push((room.zone_id(), vec![room])),
            }
        }
        zones
    }
}

impl RoomTemplate {
    /// The id of its area.
    pub fn area_id(&self) -> &str {
        &self.area
    }

    /// The id of its zone, which is the area's if it names none. Another area may use the same id.
    pub fn zone_id(&self) -> &str {
        self.zone.as_deref().unwrap_or(&self.area)
    }

    /// Whether both belong to one zone of one area.
    pub fn shares_zone_with(&self, other: &Self) -> bool {
        self.area == other.area && self.zone_id() == other.zone_id()
    }

    /// The map that it lies on.
    pub fn map(&self) -> MapId {
        self.map
    }

    /// Whether a character of this class can enter.
    pub fn admits(&self, class: &str) -> bool {
        self.only_for.is_empty() || self.only_for.iter().any(|it| it == class)
    }

    /// The exit that moves whoever steps on `point`. Its `at` may be up to 8 above or below.
    pub fn passage_at(&self, point: Point3) -> Option<&Exit> {
        let is_here = |at: Point3| at.distance(point) == 0 && at.z.abs_diff(point.z) <= 8;
        self.exit.iter().find(|exit| exit.at.is_some_and(is_here))
    }
}

pub(crate) struct Areas {
    pub(crate) areas: Templates<AreaTemplate>,
    pub(crate) rooms: Templates<RoomTemplate>,
    pub(crate) index: RoomIndex,
}

/// The rectangles of all rooms by where they lie, each with the index of its room.
#[derive(Default)]
pub(crate) struct RoomIndex {
    cells: FxHashMap<(MapId, i32, i32), Vec<(RegionArea, usize)>>,
    entries: usize,
}

impl RoomIndex {
    /// `part` must lie on its map. False if the index is full.
    pub(crate) fn insert(&mut self, map: MapId, part: RegionArea, room: usize) -> bool {
        let Rect { start, end } = part.bounds;
        for column in start.x / CELL_TILES..=(end.x - 1) / CELL_TILES {
            for row in start.y / CELL_TILES..=(end.y - 1) / CELL_TILES {
                if self.entries == MAX_ENTRIES {
                    return false;
                }
                self.entries += 1;
                let cell = self.cells.entry((map, column, row));
                cell.or_default().push((part, room));
            }
        }
        true
    }

    /// Puts the rectangle that wins an overlap first: the smaller, then the lower, then the earlier.
    pub(crate) fn rank(&mut self) {
        let size = |(part, _): &(RegionArea, usize)| {
            let Rect { start, end } = part.bounds;
            let height = part.z2.unwrap_or(128).abs_diff(part.z1.unwrap_or(-128));
            let tiles = i64::from(end.x - start.x) * i64::from(end.y - start.y);
            (tiles, height)
        };
        for cell in self.cells.values_mut() {
            cell.sort_by_key(size);
        }
    }

    pub(crate) fn find(&self, map: MapId, point: Point3) -> Option<usize> {
        let [column, row] = [point.x, point.y].map(|it| i32::from(it) / CELL_TILES);
        let mut parts = self.cells.get(&(map, column, row))?.iter();
        Some(parts.find(|(part, _)| part.contains(point))?.1)
    }
}

impl Catalog {
    /// The area with this id.
    pub fn area(&self, id: &str) -> Option<&Arc<AreaTemplate>> {
        self.areas.areas.get(id)
    }

    /// Every area, in the order of files.
    pub fn areas(&self) -> &[Arc<AreaTemplate>] {
        &self.areas.areas.all
    }

    /// The room with this id, in any area.
    pub fn room(&self, id: &str) -> Option<&Arc<RoomTemplate>> {
        self.areas.rooms.get(id)
    }

    /// Every room, in the order of files and lines.
    pub fn rooms(&self) -> &[Arc<RoomTemplate>] {
        &self.areas.rooms.all
    }

    /// A point of the room: the middle of its first rectangle, unless another room lies there. The
    /// height is a guess, since the catalog knows no terrain.
    pub fn point_in(&self, room: &RoomTemplate) -> Option<Point3> {
        let points = room.bounds.iter().flat_map(|part| {
            let Rect { start, end } = part.bounds;
            let z = part
                .z1
                .unwrap_or(0)
                .min(part.z2.unwrap_or(128).saturating_sub(1));
            let choices = |start: i32, end: i32| [start.midpoint(end - 1), start, end - 1];
            choices(start.x, end.x).into_iter().flat_map(move |x| {
                choices(start.y, end.y).into_iter().filter_map(move |y| {
                    let z = z.clamp(-128, 127).try_into().ok()?;
                    Some(Point3::new(x.try_into().ok()?, y.try_into().ok()?, z))
                })
            })
        });
        let is_own = |point: &Point3| {
            self.room_at(room.map, *point)
                .is_some_and(|it| it.id == room.id)
        };
        points.into_iter().find(is_own)
    }

    /// The room that a point lies in. This looks only at the rooms near it.
    pub fn room_at(&self, map: MapId, point: Point3) -> Option<&Arc<RoomTemplate>> {
        self.rooms().get(self.areas.index.find(map, point)?)
    }
}

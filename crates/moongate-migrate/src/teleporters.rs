//! Which tiles have a teleporter.

use std::collections::HashMap;

use moongate_content::Decoration;
use moongate_values::{MapId, Named, Point3};

use crate::{Content, Kind};

/// Two teleporters on a tile are on different floors if their heights differ by more than this.
const SAME_FLOOR: u8 = 12;

#[derive(Debug, Default)]
pub(crate) struct Teleporters {
    heights: HashMap<(MapId, u16, u16), Vec<i8>>,
}

impl Teleporters {
    /// Adds the teleporters that the root's file `path` places.
    pub(crate) fn add_file(&mut self, path: &str, content: &Content) {
        let Content::Decorations(file) = content else {
            return;
        };
        let blocks = file.decoration.iter().filter(|block| is_teleporter(block));
        let maps = maps_of(path);
        for spot in blocks.flat_map(|block| &block.locations) {
            maps.iter().for_each(|map| self.add(*map, *spot));
        }
    }

    pub(crate) fn add(&mut self, map: MapId, spot: Point3) {
        let heights = self.heights.entry((map, spot.x, spot.y)).or_default();
        if !heights.contains(&spot.z) {
            heights.push(spot.z);
        }
    }

    pub(crate) fn has(&self, map: MapId, spot: Point3) -> bool {
        let mut heights = self
            .heights
            .get(&(map, spot.x, spot.y))
            .into_iter()
            .flatten();
        heights.any(|z| z.abs_diff(spot.z) <= SAME_FLOOR)
    }
}

pub(crate) fn is_teleporter(block: &Decoration) -> bool {
    block.kind.eq_ignore_ascii_case("Teleporter")
}

/// The maps that the decoration file `path` is placed on; none if it is set aside.
pub(crate) fn maps_of(path: &str) -> Vec<MapId> {
    let inside = path
        .get(Kind::Decorations.place().len()..)
        .unwrap_or_default();
    match inside.split('/').next() {
        _ if inside.split('/').any(|part| part.starts_with('_')) => Vec::new(),
        Some(folder) if folder.eq_ignore_ascii_case("britannia") => {
            vec![MapId::Felucca, MapId::Trammel]
        }
        folder => Vec::from_iter(folder.and_then(|folder| MapId::from_name(folder).ok())),
    }
}

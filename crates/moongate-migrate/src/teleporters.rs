//! Which tiles have a teleporter.

use std::collections::HashMap;

use moongate_content::{Decoration, Value};
use moongate_values::{MapId, Named, Point3};

use crate::{Content, Kind};

/// Two teleporters on a tile are on different floors if their heights differ by more than this.
const SAME_FLOOR: u8 = 12;
/// The prop of a teleporter that works from every floor of its tile.
pub(crate) const ANY_HEIGHT: &str = "any_height";

#[derive(Debug, Default)]
pub(crate) struct Teleporters {
    heights: HashMap<(MapId, u16, u16), Vec<Option<i8>>>,
}

impl Teleporters {
    /// Adds the teleporters that the root's file `path` places.
    pub(crate) fn add_file(&mut self, path: &str, content: &Content) {
        let Content::Decorations(file) = content else {
            return;
        };
        let blocks = file.decoration.iter().filter(|block| is_teleporter(block));
        let maps = maps_of(path);
        for block in blocks {
            for spot in &block.locations {
                maps.iter()
                    .for_each(|map| self.add(*map, Pad::of(block, *spot)));
            }
        }
    }

    pub(crate) fn add(&mut self, map: MapId, pad: Pad) {
        let heights = self.heights.entry((map, pad.x, pad.y)).or_default();
        if !heights.contains(&pad.height) {
            heights.push(pad.height);
        }
    }

    pub(crate) fn has(&self, map: MapId, pad: Pad) -> bool {
        let heights = self.heights.get(&(map, pad.x, pad.y));
        let mut pairs = heights.into_iter().flatten().map(|it| it.zip(pad.height));
        pairs.any(|pair| pair.is_none_or(|(one, other)| one.abs_diff(other) <= SAME_FLOOR))
    }
}

/// Where a teleporter is stepped on.
#[derive(Clone, Copy)]
pub(crate) struct Pad {
    x: u16,
    y: u16,
    /// `None` is any.
    height: Option<i8>,
}

impl Pad {
    pub(crate) fn at(Point3 { x, y, z }: Point3) -> Self {
        let height = Some(z);
        Self { x, y, height }
    }

    pub(crate) fn of(block: &Decoration, location: Point3) -> Self {
        let mut pad = Self::at(location);
        if block.props.get(ANY_HEIGHT) == Some(&Value::Bool(true)) {
            pad.height = None;
        }
        pad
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

//! What only the server and the client's maps know.

use moongate_templates::Catalog;
use moongate_templates::values::{MapId, Point3};

/// What the catalog cannot tell. Start from the default, which tells nothing.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Outside {
    /// The item templates that the server asks for by their ids.
    pub server_templates: Vec<String>,
    /// The landings at which nobody can stand.
    pub blocked: Vec<Landing>,
}

/// Where a teleporter or a passage puts a traveller.
#[derive(Debug)]
#[non_exhaustive]
pub struct Landing {
    /// The map.
    pub map: MapId,
    /// The tile and the height.
    pub point: Point3,
    pub(crate) way: Way,
}

/// By indexes into the catalog's lists.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Way {
    Teleporter { file: usize, block: usize },
    Passage { room: usize, exit: usize },
}

impl Landing {
    /// That of a block of one of [`Catalog::decorations`]. Both indexes must be those of the catalog
    /// that is reviewed.
    pub fn of_teleporter(file: usize, block: usize, map: MapId, point: Point3) -> Self {
        let way = Way::Teleporter { file, block };
        Self { map, point, way }
    }

    /// Those of all exits that have an `arrive`.
    pub fn of_passages(catalog: &Catalog) -> impl Iterator<Item = Self> {
        let rooms = catalog.rooms().iter().enumerate();
        rooms.flat_map(move |(room, keys)| {
            (keys.exit.iter().enumerate()).filter_map(move |(exit, keys)| {
                Some(Self {
                    map: catalog.room(&keys.to)?.map(),
                    point: keys.arrive?,
                    way: Way::Passage { room, exit },
                })
            })
        })
    }
}

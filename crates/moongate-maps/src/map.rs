use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use moongate_values::{Graphic, MapId, Point3, TileFlags, TileTable};

use crate::grid::{Address, Statics, Terrain};
use crate::shapes::{LandShape, Shapes};

/// Every map of a shard.
#[derive(Clone, Debug, Default)]
pub struct Maps {
    pub(crate) maps: BTreeMap<MapId, Map>,
    /// The client's radar colours, if it has them.
    pub(crate) radar: Vec<u16>,
}

impl Maps {
    /// Level grass at `z` 0 with no statics. `tiles` gives ground items their shapes.
    pub fn open_ground(tiles: &TileTable, specs: impl IntoIterator<Item = MapSpec>) -> Self {
        let shapes = Arc::new(Shapes::with_plain_land(tiles));
        let open = |spec: MapSpec| Map {
            width: spec.width,
            height: spec.height,
            terrain: Terrain::default(),
            statics: Statics::default(),
            shapes: Arc::clone(&shapes),
        };
        let maps = specs.into_iter().map(|spec| (spec.id, open(spec)));
        Self {
            maps: maps.collect(),
            radar: Vec::new(),
        }
    }

    /// The map `id`, if the shard has it.
    pub fn get(&self, id: MapId) -> Option<&Map> {
        self.maps.get(&id)
    }

    /// The map `id`, to build scenery on.
    pub fn get_mut(&mut self, id: MapId) -> Option<&mut Map> {
        self.maps.get_mut(&id)
    }
}

/// What a shard says of one of its maps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct MapSpec {
    /// Which map it is.
    pub id: MapId,
    /// The `N` of `mapN.mul`.
    pub file_index: u8,
    /// Tiles from west to east.
    pub width: u16,
    /// Tiles from north to south.
    pub height: u16,
}

impl MapSpec {
    /// The map `id`, read from the files numbered `file_index`.
    pub const fn new(id: MapId, file_index: u8, width: u16, height: u16) -> Self {
        Self {
            id,
            file_index,
            width,
            height,
        }
    }
}

/// The terrain and statics of one facet.
///
/// Methods that take `items` call it with a tile's `x` and `y`, and expect the graphic and `z` of
/// each ground item there.
#[derive(Clone)]
pub struct Map {
    pub(crate) width: u16,
    pub(crate) height: u16,
    pub(crate) terrain: Terrain,
    pub(crate) statics: Statics,
    pub(crate) shapes: Arc<Shapes>,
}

impl Map {
    /// Tiles from west to east. With an old client's files this is less than was asked for.
    pub fn width(&self) -> u16 {
        self.width
    }

    /// Tiles from north to south.
    pub fn height(&self) -> u16 {
        self.height
    }

    /// Whether the tile lies on the map.
    pub fn contains(&self, x: u16, y: u16) -> bool {
        x < self.width && y < self.height
    }

    /// The land of a tile, or `None` off the map.
    pub fn land(&self, x: u16, y: u16) -> Option<Land> {
        self.address(x, y).map(|at| self.terrain.get(at))
    }

    /// The flags of a land graphic.
    pub fn land_flags(&self, graphic: u16) -> TileFlags {
        self.shapes.land(graphic).flags
    }

    /// The graphic and `z` of each static on a tile.
    pub fn statics(&self, x: u16, y: u16) -> impl Iterator<Item = (Graphic, i8)> {
        let at = self.address(x, y);
        at.into_iter().flat_map(|at| self.statics.get(at))
    }

    /// The statics of one of the blocks of 8 by 8 tiles, which are numbered from 0. `None` once no
    /// later block has any.
    pub fn statics_of_block(
        &self,
        block: usize,
    ) -> Option<impl ExactSizeIterator<Item = (Graphic, Point3)>> {
        let statics = self.statics.block(block)?.iter();
        Some(statics.map(move |it| (it.graphic, it.point(block, self.height))))
    }

    /// Whether a static that a client says it targeted is there. For a surface, clients from 7.0.9
    /// give the `z` of its top, so that counts as well as its base.
    pub fn has_static(&self, x: u16, y: u16, z: i8, graphic: Graphic) -> bool {
        let shape = self.shapes.item(graphic);
        let is_top = |base: i8| {
            shape.flags.has(TileFlags::SURFACE) && base.wrapping_add_unsigned(shape.height) == z
        };
        self.statics(x, y)
            .any(|(found, base)| found == graphic && (base == z || is_top(base)))
    }

    /// Replaces the land of a tile.
    ///
    /// # Panics
    /// If the tile is off the map.
    pub fn set_land(&mut self, x: u16, y: u16, land: Land) {
        let at = self.address(x, y).expect("scenery is built on the map");
        self.terrain.set(at, land);
    }

    /// Gives a land graphic its flags on this map. Wet land lies level; the rest slopes.
    pub fn set_land_flags(&mut self, graphic: u16, flags: TileFlags) {
        Arc::make_mut(&mut self.shapes).set_land(graphic, LandShape::plain(flags));
    }

    /// Adds a static to a tile.
    ///
    /// # Panics
    /// If the tile is off the map.
    pub fn add_static(&mut self, x: u16, y: u16, z: i8, graphic: Graphic) {
        let at = self.address(x, y).expect("scenery is built on the map");
        self.statics.add(at, graphic, z);
    }

    fn address(&self, x: u16, y: u16) -> Option<Address> {
        self.contains(x, y).then(|| Address::new(x, y, self.height))
    }
}

impl fmt::Debug for Map {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Map({} x {})", self.width, self.height)
    }
}

/// One tile of terrain.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Land {
    /// A picture in the client's land art, which is numbered apart from item art.
    pub graphic: u16,
    /// The height of the tile's north-west corner.
    pub z: i8,
}

impl Land {
    /// The graphic of open ground.
    pub const GRASS: u16 = 0x0003;
    /// A graphic that is wet and impassable, with or without client files.
    pub const WATER: u16 = 0x00A8;

    /// A tile of `graphic` at height `z`.
    pub const fn new(graphic: u16, z: i8) -> Self {
        Self { graphic, z }
    }

    /// Whether the tile is a hole in the terrain, such as a cave mouth: it neither bears nor blocks.
    pub const fn is_void(self) -> bool {
        matches!(self.graphic, 0x0002 | 0x01AE..=0x01B5 | 0x01DB)
    }
}

/// The `items` of a map with nothing lying on it.
pub fn no_items(_x: u16, _y: u16) -> [(Graphic, i8); 0] {
    []
}

//! The part of the tile data that footing and sight need, in tables small enough to stay cached.

use moongate_values::{Graphic, TileFacts, TileFlags, TileTable};

use crate::Land;

/// How many land graphics there are; the client ignores the bits above.
pub(crate) const LAND_GRAPHICS: u16 = 0x4000;

#[derive(Clone, Debug)]
pub(crate) struct Shapes {
    items: Vec<ItemShape>,
    land: Vec<LandShape>,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct ItemShape {
    pub(crate) flags: TileFlags,
    pub(crate) height: u8,
    pub(crate) fixed: bool,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct LandShape {
    pub(crate) flags: TileFlags,
    /// Whether the client stretches the tile to meet its neighbours. Otherwise it lies level.
    pub(crate) slopes: bool,
}

impl LandShape {
    /// Land that has no client files behind it: water lies level and the rest slopes.
    pub(crate) fn plain(flags: TileFlags) -> Self {
        Self {
            flags,
            slopes: !flags.has(TileFlags::WET),
        }
    }
}

impl Shapes {
    pub(crate) fn new(tiles: &TileTable, land: Vec<LandShape>) -> Self {
        let shape = |facts: &TileFacts| ItemShape {
            flags: facts.flags,
            height: facts.height,
            fixed: facts.weight == TileFacts::FIXED_WEIGHT,
        };
        let items = (0..=u16::MAX)
            .map(|graphic| tiles.get(Graphic(graphic)).map(shape).unwrap_or_default())
            .collect();
        Self { items, land }
    }

    pub(crate) fn with_plain_land(tiles: &TileTable) -> Self {
        let dry = LandShape::plain(TileFlags::default());
        let mut shapes = Self::new(tiles, vec![dry; usize::from(LAND_GRAPHICS)]);
        let water = LandShape::plain(TileFlags::WET | TileFlags::IMPASSABLE);
        shapes.set_land(Land::WATER, water);
        shapes
    }

    pub(crate) fn item(&self, graphic: Graphic) -> ItemShape {
        self.items[usize::from(graphic.0)]
    }

    pub(crate) fn land(&self, graphic: u16) -> LandShape {
        self.land[usize::from(graphic % LAND_GRAPHICS)]
    }

    pub(crate) fn set_land(&mut self, graphic: u16, shape: LandShape) {
        self.land[usize::from(graphic % LAND_GRAPHICS)] = shape;
    }
}

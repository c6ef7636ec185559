use std::ops::BitOr;

use crate::{Graphic, Layer};

/// What the client's tile data says of each item graphic.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct TileTable {
    tiles: Vec<Option<TileFacts>>,
}

impl TileTable {
    /// The facts of `graphic`, or `None` if the table has none.
    pub fn get(&self, graphic: Graphic) -> Option<&TileFacts> {
        self.tiles.get(usize::from(graphic.0))?.as_ref()
    }

    /// Sets the facts of `graphic`.
    pub fn insert(&mut self, graphic: Graphic, facts: TileFacts) {
        let index = usize::from(graphic.0);
        if index >= self.tiles.len() {
            self.tiles.resize(index + 1, None);
        }
        self.tiles[index] = Some(facts);
    }
}

/// What the client's tile data says of one item graphic.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct TileFacts {
    /// The client's own name for the graphic.
    pub name: String,
    /// How the graphic behaves.
    pub flags: TileFlags,
    /// Whole stones; [`TileFacts::FIXED_WEIGHT`] means that it cannot be lifted.
    pub weight: u8,
    /// Where it is worn, if it is flagged [`TileFlags::WEARABLE`].
    pub layer: Layer,
    /// Its height, in the units of `z`.
    pub height: u8,
}

impl TileFacts {
    /// The weight by which the client marks what cannot be lifted.
    pub const FIXED_WEIGHT: u8 = 255;
}

/// The flag bits of a land or item tile, as `tiledata.mul` stores them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct TileFlags(pub u64);

impl TileFlags {
    /// Drawn beneath other things at the same height.
    pub const BACKGROUND: Self = Self(0x1);
    /// A wall.
    pub const WALL: Self = Self(0x10);
    /// Cannot be walked through.
    pub const IMPASSABLE: Self = Self(0x40);
    /// Water.
    pub const WET: Self = Self(0x80);
    /// Can be stood on.
    pub const SURFACE: Self = Self(0x200);
    /// A stair or ramp, stood on at half its height.
    pub const BRIDGE: Self = Self(0x400);
    /// Forms piles; the client calls this flag `Generic`.
    pub const STACKABLE: Self = Self(0x800);
    /// A window.
    pub const WINDOW: Self = Self(0x1000);
    /// Blocks sight and missiles.
    pub const NO_SHOOT: Self = Self(0x2000);
    /// Holds other items.
    pub const CONTAINER: Self = Self(0x20_0000);
    /// Can be worn.
    pub const WEARABLE: Self = Self(0x40_0000);
    /// A roof.
    pub const ROOF: Self = Self(0x1000_0000);
    /// A door.
    pub const DOOR: Self = Self(0x2000_0000);

    /// Whether any of the bits of `other` is set.
    pub const fn has(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }
}

impl BitOr for TileFlags {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

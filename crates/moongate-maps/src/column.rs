//! The heights of what is on one tile.

use moongate_values::{Direction, Graphic, TileFlags};

use crate::Map;

/// The land of a tile as the client shapes it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Ground {
    pub(crate) flags: TileFlags,
    /// Clockwise from the north-west.
    corners: [i16; 4],
}

impl Ground {
    pub(crate) fn lowest(self) -> i16 {
        self.corners.into_iter().fold(i16::MAX, i16::min)
    }

    /// Where one stands: halfway along the more level diagonal, rounded down.
    pub(crate) fn middle(self) -> i16 {
        let [north_west, north_east, south_east, south_west] = self.corners;
        if north_west.abs_diff(south_east) <= north_east.abs_diff(south_west) {
            (north_west + south_east) >> 1
        } else {
            (north_east + south_west) >> 1
        }
    }

    /// The height of the corner or edge by which a step in `direction` leaves the tile.
    pub(crate) fn exit(self, direction: Direction) -> i16 {
        let side = usize::from(direction.number() / 2);
        let clockwise_end = self.corners[(side + 1) % 4];
        if direction.is_diagonal() {
            clockwise_end
        } else {
            (self.corners[side] + clockwise_end) >> 1
        }
    }

    pub(crate) fn is_level(self) -> bool {
        self.corners == [self.corners[0]; 4]
    }
}

/// A static or a ground item in its place.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Piece {
    pub(crate) flags: TileFlags,
    pub(crate) base: i16,
    pub(crate) top: i16,
    pub(crate) fixed: bool,
}

impl Piece {
    /// Where one stands on it: the top, or halfway up a stair.
    pub(crate) fn tread(self) -> i16 {
        if self.flags.has(TileFlags::BRIDGE) {
            self.base + (self.top - self.base) / 2
        } else {
            self.top
        }
    }
}

impl Map {
    /// `None` off the map and where the land is void.
    pub(crate) fn ground(&self, x: u16, y: u16) -> Option<Ground> {
        let land = self.land(x, y).filter(|land| !land.is_void())?;
        let shape = self.shapes.land(land.graphic);
        let mut corners = [land.z; 4];
        if shape.slopes {
            let corner = |x, y| self.land(x, y).unwrap_or(land).z;
            corners[1..].copy_from_slice(&[
                corner(x + 1, y),
                corner(x + 1, y + 1),
                corner(x, y + 1),
            ]);
        }
        Some(Ground {
            flags: shape.flags,
            corners: corners.map(i16::from),
        })
    }

    pub(crate) fn piece(&self, (graphic, z): (Graphic, i8)) -> Piece {
        let shape = self.shapes.item(graphic);
        Piece {
            flags: shape.flags,
            base: z.into(),
            top: i16::from(z) + i16::from(shape.height),
            fixed: shape.fixed,
        }
    }

    /// The statics of a tile, then `items`.
    pub(crate) fn pieces(
        &self,
        x: u16,
        y: u16,
        items: impl IntoIterator<Item = (Graphic, i8)>,
    ) -> impl Iterator<Item = Piece> {
        self.statics(x, y).chain(items).map(|item| self.piece(item))
    }
}

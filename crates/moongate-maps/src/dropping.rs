//! Where a dropped item comes to rest.

use moongate_values::{Graphic, TileFlags};

use crate::Map;
use crate::column::Piece;

impl Map {
    /// The height at which an item let go at `max_z` comes to rest: on land, a floor, a table or
    /// another item. `None` if it would be inside a wall, or land on water or anything else that
    /// bears nothing. A pile that has reached `max_z` takes more items at its top.
    pub fn drop_z<I: IntoIterator<Item = (Graphic, i8)>>(
        &self,
        x: u16,
        y: u16,
        max_z: i8,
        items: impl Fn(u16, u16) -> I,
    ) -> Option<i8> {
        if !self.contains(x, y) {
            return None;
        }
        let max_z = i16::from(max_z);
        let land = self.ground(x, y).map(|ground| Obstacle {
            base: ground.lowest(),
            top: ground.middle(),
            solid: true,
            bears: !ground.flags.has(TileFlags::IMPASSABLE),
        });
        let statics = self.statics(x, y);
        let statics = statics.filter_map(|placed| Obstacle::fixture(self.piece(placed)));
        let items = items(x, y).into_iter();
        let items = items.filter_map(|item| Obstacle::item(self.piece(item)));

        let mut landing = None;
        for obstacle in land.into_iter().chain(statics).chain(items) {
            if obstacle.top <= max_z {
                // At equal heights what bears wins, as planks do over water.
                landing = landing.max(Some((obstacle.top, obstacle.bears)));
            } else if obstacle.solid && obstacle.base <= max_z {
                return None;
            }
        }
        let (z, bears) = landing?;
        z.try_into().ok().filter(|_| bears)
    }
}

/// Something that stops a falling item.
struct Obstacle {
    base: i16,
    top: i16,
    solid: bool,
    bears: bool,
}

impl Obstacle {
    fn fixture(piece: Piece) -> Option<Self> {
        let bears = piece.flags.has(TileFlags::SURFACE | TileFlags::BRIDGE);
        (bears || piece.flags.has(TileFlags::IMPASSABLE)).then_some(Self {
            base: piece.base,
            top: piece.tread(),
            solid: true,
            bears,
        })
    }

    fn item(piece: Piece) -> Option<Self> {
        if piece.fixed || piece.flags.has(TileFlags::SURFACE | TileFlags::BRIDGE) {
            return Self::fixture(piece);
        }
        Some(Self {
            base: piece.base,
            // Even a flat item lifts the next, so that the client draws the newer on top.
            top: piece.top.max(piece.base + 1),
            solid: piece.flags.has(TileFlags::IMPASSABLE),
            bears: true,
        })
    }
}

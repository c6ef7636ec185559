//! What can be seen from where.

use moongate_values::{Graphic, Point3, TileFlags};

use crate::Map;
use crate::column::Piece;

const EYE_HEIGHT: i8 = 14;

/// The point from which a mobile that stands at `feet` sees, and at which it is seen.
pub fn eyes(feet: Point3) -> Point3 {
    Point3 {
        z: feet.z.saturating_add(EYE_HEIGHT),
        ..feet
    }
}

impl Map {
    /// Whether nothing hides two points from each other. Pass an item's own position, and
    /// [`eyes`] for a mobile. The order of the points makes no difference.
    ///
    /// Terrain, floors, roofs and whatever is flagged `NO_SHOOT` or `WINDOW` block the view, but
    /// a door or wall does not hide a point within itself.
    pub fn line_of_sight<I: IntoIterator<Item = (Graphic, i8)>>(
        &self,
        from: Point3,
        to: Point3,
        items: impl Fn(u16, u16) -> I,
    ) -> bool {
        if !self.contains(from.x, from.y) || !self.contains(to.x, to.y) {
            return false;
        }
        let ray = Ray::between(from, to);
        let hides = |index, (x, y)| {
            self.pieces(x, y, items(x, y))
                .any(|piece| ray.is_stopped_by(piece, index))
        };
        let squeezed = |index| {
            let ((last_x, last_y), (x, y)) = (ray.tile(index - 1), ray.tile(index));
            let shut = |x, y| {
                self.pieces(x, y, items(x, y))
                    .any(|piece| is_opaque(piece) && ray.enters_tile_within(piece, index))
            };
            last_x != x && last_y != y && shut(last_x, y) && shut(x, last_y)
        };
        !(self.crosses_terrain(ray)
            || (0..=ray.steps).any(|index| hides(index, ray.tile(index)))
            || (1..=ray.steps).any(squeezed))
    }

    /// Dungeons lie beneath the land, so what blocks is a change of side, unless through a void.
    fn crosses_terrain(&self, ray: Ray) -> bool {
        let mut was_above = None;
        (0..=ray.steps).any(|index| {
            let (x, y) = ray.tile(index);
            let is_above = self.ground(x, y).map(|ground| {
                // What lies on a slope may be lower than the middle of its tile.
                let is_end = index == 0 || index == ray.steps;
                let surface = if is_end {
                    ground.lowest()
                } else {
                    ground.middle()
                };
                ray.height(2 * index) >= ray.scaled(surface)
            });
            let crossed = was_above.zip(is_above).is_some_and(|(was, is)| was != is);
            was_above = is_above;
            crossed
        })
    }
}

fn is_opaque(piece: Piece) -> bool {
    piece.flags.has(TileFlags::NO_SHOOT | TileFlags::WINDOW)
}

fn parts_storeys(piece: Piece) -> bool {
    let has = |flag| piece.flags.has(flag);
    has(TileFlags::ROOF)
        || has(TileFlags::SURFACE) && !has(TileFlags::IMPASSABLE | TileFlags::BRIDGE)
}

/// A line over the tiles numbered `0..=steps`. Heights are multiplied by the number of half
/// steps, which keeps them exact.
#[derive(Clone, Copy)]
struct Ray {
    start: Point3,
    end: Point3,
    steps: i64,
}

impl Ray {
    fn between(one: Point3, other: Point3) -> Self {
        Self {
            start: one.min(other),
            end: one.max(other),
            // A vertical line visits its one tile twice, once for each end.
            steps: one.distance(other).max(1).into(),
        }
    }

    fn tile(self, index: i64) -> (u16, u16) {
        let nearest = |start: u16, end: u16| {
            let sum = i64::from(start) * (self.steps - index) + i64::from(end) * index;
            u16::try_from((2 * sum + self.steps) / (2 * self.steps))
                .expect("a point between two coordinates is a coordinate")
        };
        (
            nearest(self.start.x, self.end.x),
            nearest(self.start.y, self.end.y),
        )
    }

    fn scaled(self, z: i16) -> i64 {
        i64::from(z) * 2 * self.steps
    }

    fn height(self, half_steps: i64) -> i64 {
        let done = half_steps.clamp(0, 2 * self.steps);
        i64::from(self.start.z) * (2 * self.steps - done) + i64::from(self.end.z) * done
    }

    fn enters_tile_within(self, piece: Piece, index: i64) -> bool {
        (self.scaled(piece.base)..self.scaled(piece.top)).contains(&self.height(2 * index - 1))
    }

    fn is_stopped_by(self, piece: Piece, index: i64) -> bool {
        let (entry, exit) = (self.height(2 * index - 1), self.height(2 * index + 1));
        let meets =
            |base, top| entry.min(exit) < self.scaled(top) && entry.max(exit) >= self.scaled(base);
        let holds = |end: Point3| {
            self.tile(index) == (end.x, end.y) && (piece.base..=piece.top).contains(&end.z.into())
        };
        parts_storeys(piece) && meets(piece.base, piece.base)
            || is_opaque(piece)
                && meets(piece.base, piece.top)
                && !holds(self.start)
                && !holds(self.end)
    }
}

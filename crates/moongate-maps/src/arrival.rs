//! Where someone ends up who is put on a tile instead of walking there.

use moongate_values::{Graphic, Point3};

use crate::Map;

/// How many tiles away a place to stand is looked for.
const RADIUS: i16 = 8;
/// Footing further above or below than this is on another storey.
const SAME_STOREY: u8 = 16;

impl Map {
    /// The nearest point to `wanted` at which a walker can stand, if there is one within eight
    /// tiles. The floor beside a wall is nearer than the roof above it.
    pub fn arrival<I: IntoIterator<Item = (Graphic, i8)>>(
        &self,
        wanted: Point3,
        items: impl Fn(u16, u16) -> I,
    ) -> Option<Point3> {
        let footing = |(east, south)| {
            let x = wanted.x.checked_add_signed(east)?;
            let y = wanted.y.checked_add_signed(south)?;
            Some(Point3::new(x, y, self.standing_z(x, y, wanted.z, &items)?))
        };
        let mut on_another_storey = None;
        for point in (0..=RADIUS).flat_map(ring).filter_map(footing) {
            // Past the next tile, a slope is likelier than a wall.
            let is_beside = point.distance(wanted) <= 1;
            if !is_beside && on_another_storey.is_some() {
                break;
            }
            if point.z.abs_diff(wanted.z) <= SAME_STOREY {
                return Some(point);
            }
            on_another_storey.get_or_insert(point);
        }
        on_another_storey
    }
}

/// The offsets of the tiles `radius` steps away, the straightest first.
fn ring(radius: i16) -> impl Iterator<Item = (i16, i16)> {
    let asides = (0..=radius).flat_map(|aside| [aside, -aside]).skip(1);
    asides.flat_map(move |aside| {
        [
            (aside, radius),
            (radius, aside),
            (aside, -radius),
            (-radius, aside),
        ]
    })
}

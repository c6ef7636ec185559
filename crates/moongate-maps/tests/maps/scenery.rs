//! A field to build on.

use moongate_maps::{Land, Map, MapSpec, Maps, no_items};
use moongate_values::{Direction, Graphic, MapId, Point3, TileFacts, TileFlags, TileTable};

pub(crate) const WALL: Graphic = Graphic(1);
pub(crate) const FLOOR: Graphic = Graphic(2);
pub(crate) const STAIR: Graphic = Graphic(3);
pub(crate) const TABLE: Graphic = Graphic(4);
pub(crate) const TREE: Graphic = Graphic(5);
pub(crate) const ROOF: Graphic = Graphic(6);
pub(crate) const SEA: Graphic = Graphic(7);
pub(crate) const CRATE: Graphic = Graphic(8);
pub(crate) const APPLE: Graphic = Graphic(9);
pub(crate) const RAMP: Graphic = Graphic(10);
pub(crate) const VOID: u16 = 2;
pub(crate) const SIDE: u16 = 24;

pub(crate) fn field() -> Map {
    use TileFlags as F;
    let mut tiles = TileTable::default();
    for (graphic, flags, height, weight) in [
        (WALL, F::WALL | F::IMPASSABLE | F::NO_SHOOT, 20, 255),
        (FLOOR, F::SURFACE | F::BACKGROUND, 0, 255),
        (STAIR, F::SURFACE | F::BRIDGE, 5, 255),
        (RAMP, F::BRIDGE, 4, 255),
        (TABLE, F::SURFACE | F::IMPASSABLE, 6, 255),
        (TREE, F::IMPASSABLE, 20, 255),
        (ROOF, F::ROOF | F::IMPASSABLE, 3, 255),
        (SEA, F::WET | F::IMPASSABLE, 0, 255),
        (CRATE, F::IMPASSABLE, 3, 10),
        (APPLE, F::STACKABLE, 0, 1),
    ] {
        let mut facts = TileFacts::default();
        (facts.flags, facts.height, facts.weight) = (flags, height, weight);
        tiles.insert(graphic, facts);
    }
    let maps = Maps::open_ground(&tiles, [MapSpec::new(MapId::Felucca, 0, SIDE, SIDE)]);
    maps.get(MapId::Felucca).unwrap().clone()
}

/// A field with statics, each given as `x`, `y`, `z` and graphic.
pub(crate) fn field_with(statics: &[(u16, u16, i8, Graphic)]) -> Map {
    let mut map = field();
    for &(x, y, z, graphic) in statics {
        map.add_static(x, y, z, graphic);
    }
    map
}

/// A field whose land has these heights from `x` 0 eastwards, and the last from there on.
pub(crate) fn ridge(heights: &[i8]) -> Map {
    let mut map = field();
    for x in 0..SIDE {
        let z = *heights.get(usize::from(x)).or(heights.last()).unwrap();
        (0..SIDE).for_each(|y| map.set_land(x, y, Land::new(Land::GRASS, z)));
    }
    map
}

/// Ground items that all lie on the tile (5, 5).
pub(crate) fn lying(items: &[(Graphic, i8)]) -> impl Fn(u16, u16) -> Vec<(Graphic, i8)> {
    |x, y| match (x, y) {
        (5, 5) => items.to_vec(),
        _ => Vec::new(),
    }
}

pub(crate) fn at(x: u16, y: u16, z: i8) -> Point3 {
    Point3::new(x, y, z)
}

/// The height after each of up to `steps` steps, ending where the way is blocked.
pub(crate) fn walk(map: &Map, from: Point3, direction: Direction, steps: usize) -> Vec<i8> {
    let path = std::iter::successors(Some(from), |from| map.step(*from, direction, no_items));
    path.skip(1).take(steps).map(|at| at.z).collect()
}

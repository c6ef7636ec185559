//! Maps for benchmarks, since the client's own cannot be shipped: a town of two-storey houses
//! around each starting city, and woods elsewhere. The same catalog always gives the same maps.

use moongate_maps::{Map, MapSpec, Maps};
use moongate_templates::Catalog;
use moongate_values::{Graphic, MapId, Point3, TileFacts, TileFlags, TileTable};

/// Frames a door on any side, so every piece of wall has to be looked at.
const WALL: Graphic = Graphic(0x0080);
const FLOOR: Graphic = Graphic(0x04A9);
const ROOF: Graphic = Graphic(0x05A4);
const TREE: Graphic = Graphic(0x0CCA);

/// A house and its share of the streets.
const LOT: u16 = 16;
const HOUSE: u16 = 10;
const STOREY: i8 = 20;
/// How far a town reaches from its middle: about as far as Britain.
const TOWN_RADIUS: u16 = 160;
/// One tile in this many has a tree, which gives Felucca some three million statics.
const WOODS: u32 = 15;

/// The built-in tile facts, and those of the scenery. Load the root with these.
pub(crate) fn tiles() -> TileTable {
    let solid = TileFlags::IMPASSABLE | TileFlags::NO_SHOOT;
    let mut tiles = TileTable::built_in();
    for (graphic, flags, height) in [
        (WALL, TileFlags::WALL | solid, 19),
        (FLOOR, TileFlags::SURFACE | TileFlags::BACKGROUND, 0),
        (ROOF, TileFlags::ROOF | solid, 3),
        (TREE, TileFlags::IMPASSABLE, 20),
    ] {
        let mut facts = TileFacts::default();
        (facts.flags, facts.height, facts.weight) = (flags, height, TileFacts::FIXED_WEIGHT);
        tiles.insert(graphic, facts);
    }
    tiles
}

/// Every map of the catalog at its full size, and the number of statics on them.
pub(crate) fn generate(catalog: &Catalog) -> (Maps, usize) {
    let side = |tiles| u16::try_from(tiles).expect("the loader checks the size of maps");
    let specs = (catalog.maps().iter())
        .map(|map| MapSpec::new(map.map, map.file_index, side(map.size.x), side(map.size.y)));
    let mut maps = Maps::open_ground(catalog.tiles(), specs);
    let mut statics = 0;
    for id in catalog.maps().iter().map(|map| map.map) {
        let map = maps.get_mut(id).expect("it has just been made");
        statics += build(map, &town_centres(catalog, id, map));
    }
    (maps, statics)
}

/// Felucca and Trammel have every starting city; the other maps have one town in the middle.
fn town_centres(catalog: &Catalog, id: MapId, map: &Map) -> Vec<Point3> {
    match id {
        MapId::Felucca | MapId::Trammel => {
            let cities = catalog.starting_cities().iter();
            cities.map(|city| city.location).collect()
        }
        _ => vec![Point3::new(map.width() / 2, map.height() / 2, 0)],
    }
}

fn build(map: &mut Map, towns: &[Point3]) -> usize {
    let mut statics = 0;
    let (columns, rows) = (map.width() / LOT, map.height() / LOT);
    for (column, row) in (0..columns).flat_map(|column| (0..rows).map(move |row| (column, row))) {
        let corner = Point3::new(column * LOT, row * LOT, 0);
        let pieces = match towns.iter().any(|it| it.distance(corner) < TOWN_RADIUS) {
            true => house((column + row) % 4),
            false => trees(corner),
        };
        statics += pieces.len();
        for (graphic, at) in pieces {
            map.add_static(corner.x + at.x, corner.y + at.y, at.z, graphic);
        }
    }
    statics
}

/// Its way in faces south or east, and is one or two tiles wide, by `style`.
fn house(style: u16) -> Vec<(Graphic, Point3)> {
    let last = HOUSE - 1;
    let doorway = 4..5 + style % 2;
    let mut pieces = Vec::new();
    for (x, y) in square(HOUSE) {
        let is_edge = [x, y].iter().any(|it| [0, last].contains(it));
        let (along, across) = if style < 2 { (x, y) } else { (y, x) };
        let is_doorway = across == last && doorway.contains(&along);
        let piece = |is_wall| if is_wall { WALL } else { FLOOR };
        pieces.extend([
            (piece(is_edge && !is_doorway), Point3::new(x, y, 0)),
            (piece(is_edge), Point3::new(x, y, STOREY)),
            (ROOF, Point3::new(x, y, 2 * STOREY)),
        ]);
    }
    pieces
}

fn trees(corner: Point3) -> Vec<(Graphic, Point3)> {
    let has_tree = |&(x, y): &(u16, u16)| {
        let tile = u32::from(corner.x + x) << 16 | u32::from(corner.y + y);
        (tile.wrapping_mul(0x9E37_79B1) >> 16).is_multiple_of(WOODS)
    };
    let tiles = square(LOT).filter(has_tree);
    tiles.map(|(x, y)| (TREE, Point3::new(x, y, 0))).collect()
}

fn square(side: u16) -> impl Iterator<Item = (u16, u16)> {
    (0..side).flat_map(move |x| (0..side).map(move |y| (x, y)))
}

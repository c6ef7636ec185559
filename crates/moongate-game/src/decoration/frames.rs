//! Finds the doorways of towns: gaps of one or two tiles between the map's door frames.

use std::ops::RangeInclusive;

use moongate_maps::Map;
use moongate_values::DoorFacing::{self, EastCcw, NorthCcw, SouthCw, WestCw};
use moongate_values::{Direction, Graphic, MapId, Point3};

/// Where each leaf of a door stands, and how it hangs.
pub(super) type Doorway = Vec<(Point3, DoorFacing)>;

/// Looking along the wall from a frame, in looks at one static.
const FRAME_WORK: usize = 30;

/// One of the two ways in which a wall runs. The lists are sorted.
struct Wall {
    towards: Direction,
    /// The graphics that frame a doorway on either side.
    frames: &'static [u16],
    /// Those that frame it only on the west or the north.
    first_frames: &'static [u16],
    last_frames: &'static [u16],
    single: [DoorFacing; 1],
    double: [DoorFacing; 2],
}

const WALLS: [Wall; 2] = [
    Wall {
        towards: Direction::East,
        frames: &[
            0x007, 0x01A, 0x01C, 0x058, 0x059, 0x05C, 0x05E, 0x080, 0x081, 0x082, 0x084, 0x090,
            0x092, 0x095, 0x097, 0x098, 0x0A6, 0x0A8, 0x0AE, 0x0AF, 0x0C7, 0x0C8, 0x0EA, 0x0F8,
            0x0F9, 0x0FC, 0x0FE, 0x0FF, 0x102, 0x104, 0x105, 0x108, 0x127, 0x128, 0x12C, 0x12E,
            0x130, 0x132, 0x133, 0x135, 0x136, 0x138, 0x13A, 0x14C, 0x14D, 0x14F, 0x150, 0x152,
            0x154, 0x156, 0x158, 0x159, 0x15C, 0x15E, 0x160, 0x163, 0x1CF, 0x1D0, 0x1D3, 0x1FF,
            0x203, 0x207, 0x209,
        ],
        first_frames: &[0x00C, 0x021, 0x039, 0x0AD, 0x0B5, 0x200],
        last_frames: &[0x00A, 0x01E, 0x037, 0x0AB, 0x0B2, 0x12B, 0x205],
        single: [WestCw],
        double: [WestCw, EastCcw],
    },
    Wall {
        towards: Direction::South,
        frames: &[
            0x006, 0x008, 0x01A, 0x01B, 0x057, 0x059, 0x05B, 0x05D, 0x080, 0x081, 0x082, 0x084,
            0x090, 0x091, 0x094, 0x096, 0x099, 0x0A6, 0x0A7, 0x0AE, 0x0B0, 0x0C7, 0x0C9, 0x0F8,
            0x0FA, 0x0FD, 0x0FE, 0x100, 0x103, 0x104, 0x106, 0x109, 0x127, 0x129, 0x12B, 0x12D,
            0x12F, 0x131, 0x132, 0x134, 0x135, 0x137, 0x139, 0x13B, 0x14C, 0x14E, 0x14F, 0x151,
            0x153, 0x155, 0x157, 0x158, 0x15A, 0x15D, 0x15E, 0x15F, 0x162, 0x1CF, 0x1D1, 0x1D4,
            0x1FF, 0x204, 0x208, 0x20A,
        ],
        first_frames: &[0x00D, 0x020, 0x03A, 0x0AC, 0x201],
        last_frames: &[0x00B, 0x01F, 0x038, 0x0AA, 0x0B3, 0x206],
        single: [SouthCw],
        double: [NorthCcw, SouthCw],
    },
];
const HIGHEST_FRAME: u16 = 0x20A;

/// The `x` and the `y` of a rectangle.
type Area = (RangeInclusive<u16>, RangeInclusive<u16>);

/// The settled parts of Felucca and Trammel. Elsewhere the same walls make dungeons and ruins.
const BRITANNIA_TOWNS: &[Area] = &[
    (250..=774, 750..=1329),    // Yew
    (525..=924, 2095..=2429),   // Skara Brae
    (1025..=1264, 2155..=2309), // the hedge maze
    (1055..=1569, 3520..=4074), // Jhelom
    (1085..=1414, 1520..=1909), // Britain's castle and farms
    (1410..=1744, 1500..=1794), // Britain
    (1495..=1549, 1400..=1474), // Blackthorn's castle
    (1635..=1704, 2430..=2507), // north of Trinsic
    (1775..=2164, 2605..=2974), // Trinsic
    (2100..=2309, 1090..=1449), // Cove
    (2375..=3099, 330..=1044),  // Minoc and Vesper
    (2470..=3949, 1855..=3044), // Buccaneer's Den, Magincia and Ocllo
    (2860..=3119, 3310..=3629), // Serpent's Hold
    (3425..=3899, 990..=1454),  // Nujel'm
    (4175..=4839, 735..=1599),  // Moonglow
    (5120..=6142, 2300..=4094), // the Lost Lands
];
/// Gaps that look like doorways and are none.
const BRITANNIA_GAPS: &[Area] = &[
    (1320..=1320, 1618..=1640),
    (1343..=1344, 1743..=1743),
    (1383..=1383, 1642..=1643),
    (1392..=1393, 1679..=1679),
];
const ILSHENAR_GAPS: &[Area] = &[(644..=670, 925..=941), (985..=985, 994..=994)];
const EVERYWHERE: &[Area] = &[(0..=u16::MAX, 0..=u16::MAX)];

/// A walk over one map, block by block.
pub(super) struct Scan {
    pub(super) map: MapId,
    towns: &'static [Area],
    gaps: &'static [Area],
    next_block: usize,
}

impl Scan {
    /// `None` for a map whose doors are all in decoration files.
    pub(super) fn of(map: MapId) -> Option<Self> {
        let (towns, gaps) = match map {
            MapId::Felucca | MapId::Trammel => (BRITANNIA_TOWNS, BRITANNIA_GAPS),
            MapId::Ilshenar => (EVERYWHERE, ILSHENAR_GAPS),
            MapId::Malas => (EVERYWHERE, &[][..]),
            _ => return None,
        };
        Some(Self {
            map,
            towns,
            gaps,
            next_block: 0,
        })
    }

    /// The doorways whose first frame is in the next block; `None` after the last.
    pub(super) fn next(&mut self, map: &Map, work: &mut usize) -> Option<Vec<Doorway>> {
        let statics = map.statics_of_block(self.next_block)?;
        self.next_block += 1;
        *work += 1 + statics.len();
        let mut doorways = Vec::<Doorway>::new();
        for (graphic, at) in statics.filter(|(graphic, _)| graphic.0 <= HIGHEST_FRAME) {
            *work += FRAME_WORK;
            let walls = (WALLS.iter()).filter(|wall| wall.is_frame(graphic, wall.first_frames));
            for doorway in walls.filter_map(|wall| wall.doorway_after(at, map)) {
                let is_wanted = covers(self.towns, at)
                    && !doorway.iter().any(|(leaf, _)| covers(self.gaps, *leaf));
                if is_wanted && !doorways.contains(&doorway) {
                    doorways.push(doorway);
                }
            }
        }
        Some(doorways)
    }
}

impl Wall {
    fn doorway_after(&self, frame: Point3, map: &Map) -> Option<Doorway> {
        let ahead = |from: Point3| from.step(self.towards);
        let closing_frame = |at: Point3| {
            let mut statics = map.statics(at.x, at.y);
            statics.find(|&(it, z)| z.abs_diff(frame.z) <= 1 && self.is_frame(it, self.last_frames))
        };
        let first = ahead(frame)?;
        // Nearly every frame is followed by more wall.
        if closing_frame(first).is_some() {
            return None;
        }
        let second = ahead(first)?;
        let ((_, z), facings) = match closing_frame(second) {
            Some(closing) => (closing, &self.single[..]),
            None => (closing_frame(ahead(second)?)?, &self.double[..]),
        };
        let z = z.min(frame.z);
        let leaves = [first, second].map(|leaf| Point3 { z, ..leaf });
        let doorway: Doorway = leaves.into_iter().zip(facings.iter().copied()).collect();
        let is_open = doorway.iter().all(|(leaf, _)| has_room(map, *leaf, &[]));
        is_open.then_some(doorway)
    }

    fn is_frame(&self, Graphic(graphic): Graphic, on_this_side: &[u16]) -> bool {
        self.frames.binary_search(&graphic).is_ok() || on_this_side.contains(&graphic)
    }
}

/// Whether one could stand where a door is to hang, with these items on its tile.
pub(super) fn has_room(map: &Map, at: Point3, items: &[(Graphic, i8)]) -> bool {
    let footing = map.standing_z(at.x, at.y, at.z, |_, _| items.iter().copied());
    footing.is_some_and(|z| z.abs_diff(at.z) <= 1)
}

fn covers(areas: &[Area], at: Point3) -> bool {
    (areas.iter()).any(|(xs, ys)| xs.contains(&at.x) && ys.contains(&at.y))
}

//! Where one can stand and step. The client predicts each step and is never told the `z` it
//! arrived at, so these rules must give the client's own answer.

use std::array;
use std::cmp::Reverse;

use moongate_values::{Direction, Graphic, Named, Point3, TileFlags};
use smallvec::SmallVec;

use crate::Map;
use crate::column::{Ground, Piece};

const HEADROOM: i16 = 16;
const CLIMB: i16 = 2;
const SKY: i16 = 128;
/// The client's mark for "no footing", so nobody stands at this height.
const ABYSS: i16 = -128;

/// What a mobile can move over.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Gait {
    /// Dry land and surfaces.
    #[default]
    Walking,
    /// Water only.
    Swimming,
    /// Both.
    Amphibious,
}

impl Gait {
    fn walks(self) -> bool {
        self != Self::Swimming
    }

    fn swims_in(self, flags: TileFlags) -> bool {
        self != Self::Walking && flags.has(TileFlags::WET)
    }
}

impl Map {
    /// Where a walker arrives after one step, or `None` if the way is blocked.
    pub fn step<I: IntoIterator<Item = (Graphic, i8)>>(
        &self,
        from: Point3,
        direction: Direction,
        items: impl Fn(u16, u16) -> I,
    ) -> Option<Point3> {
        self.step_as(Gait::Walking, from, direction, items)
    }

    /// [`Map::step`] for any gait.
    pub fn step_as<I: IntoIterator<Item = (Graphic, i8)>>(
        &self,
        gait: Gait,
        from: Point3,
        direction: Direction,
        items: impl Fn(u16, u16) -> I,
    ) -> Option<Point3> {
        let mut here = self.solids(gait, from.x, from.y, &items)?;
        here.sort_by_key(|solid| solid.drawing_order);
        let towards = |direction| self.landfall(gait, &here, from, direction, &items);
        let arrival = towards(direction)?;
        if direction.is_diagonal() {
            towards(direction.turned(1))?;
            towards(direction.turned(-1))?;
        }
        Some(arrival)
    }

    /// [`Map::step_as`] in every direction, by its number, for a third of the work.
    pub fn steps_as<I: IntoIterator<Item = (Graphic, i8)>>(
        &self,
        gait: Gait,
        from: Point3,
        items: impl Fn(u16, u16) -> I,
    ) -> [Option<Point3>; 8] {
        let Some(mut here) = self.solids(gait, from.x, from.y, &items) else {
            return [None; 8];
        };
        here.sort_by_key(|solid| solid.drawing_order);
        let arrivals: [_; 8] =
            array::from_fn(|way| self.landfall(gait, &here, from, Direction::ALL[way], &items));
        array::from_fn(|way| {
            let has_room = || {
                arrivals[(way + 1) % 8]
                    .and(arrivals[(way + 7) % 8])
                    .is_some()
            };
            arrivals[way].filter(|_| !Direction::ALL[way].is_diagonal() || has_room())
        })
    }

    /// Where a step leads, whatever stands beside a diagonal.
    fn landfall<I: IntoIterator<Item = (Graphic, i8)>>(
        &self,
        gait: Gait,
        here: &[Solid],
        from: Point3,
        direction: Direction,
        items: &impl Fn(u16, u16) -> I,
    ) -> Option<Point3> {
        let to = from.step(direction)?;
        let there = self.solids(gait, to.x, to.y, items)?;
        let z = Reach::leaving(here, from.z.into(), direction).footing(&there)?;
        Some(Point3 { z, ..to })
    }

    /// The height nearest to `near_z` at which a walker can stand on a tile; of two storeys as near,
    /// the lower.
    pub fn standing_z<I: IntoIterator<Item = (Graphic, i8)>>(
        &self,
        x: u16,
        y: u16,
        near_z: i8,
        items: impl Fn(u16, u16) -> I,
    ) -> Option<i8> {
        self.standing_z_as(Gait::Walking, x, y, near_z, items)
    }

    /// [`Map::standing_z`] for any gait.
    pub fn standing_z_as<I: IntoIterator<Item = (Graphic, i8)>>(
        &self,
        gait: Gait,
        x: u16,
        y: u16,
        near_z: i8,
        items: impl Fn(u16, u16) -> I,
    ) -> Option<i8> {
        let anywhere = Reach {
            z: near_z.into(),
            floor: ABYSS,
            highest: SKY,
        };
        anywhere.footing(&self.solids(gait, x, y, &items)?)
    }

    fn solids<I: IntoIterator<Item = (Graphic, i8)>>(
        &self,
        gait: Gait,
        x: u16,
        y: u16,
        items: &impl Fn(u16, u16) -> I,
    ) -> Option<Solids> {
        if !self.contains(x, y) {
            return None;
        }
        let mut solids = Solids::new();
        solids.extend(self.ground(x, y).map(|ground| Solid::land(ground, gait)));
        let pieces = self.pieces(x, y, items(x, y));
        solids.extend(pieces.filter_map(|piece| Solid::piece(piece, gait)));
        Some(solids)
    }
}

/// On the stack for any tile of a real map; only a staged heap of furniture spills.
type Solids = SmallVec<[Solid; 32]>;

/// Something on a tile that bears a mobile or is in its way.
#[derive(Clone, Copy, Debug)]
struct Solid {
    base: i16,
    tread: i16,
    top: i16,
    blocks: bool,
    /// Can be stood on if its tread is within reach.
    surface: bool,
    /// Can be stood on if its base is within reach.
    ramp: bool,
    slope: Option<Ground>,
    drawing_order: i16,
}

impl Solid {
    fn land(ground: Ground, gait: Gait) -> Self {
        let passable = !ground.flags.has(TileFlags::IMPASSABLE);
        let bears = gait.walks() && passable || gait.swims_in(ground.flags);
        let tread = ground.middle();
        Self {
            base: ground.lowest(),
            tread,
            top: tread,
            blocks: true,
            surface: bears,
            ramp: bears,
            slope: (!ground.is_level()).then_some(ground),
            drawing_order: tread - 2,
        }
    }

    fn piece(piece: Piece, gait: Gait) -> Option<Self> {
        let has = |flag| piece.flags.has(flag);
        let walkable = gait.walks() && !has(TileFlags::IMPASSABLE);
        let solid = Self {
            base: piece.base,
            tread: piece.tread(),
            top: piece.top,
            blocks: has(TileFlags::IMPASSABLE | TileFlags::SURFACE),
            surface: walkable && has(TileFlags::SURFACE) || gait.swims_in(piece.flags),
            ramp: walkable && has(TileFlags::BRIDGE),
            slope: None,
            drawing_order: piece.base + i16::from(piece.top > piece.base)
                - i16::from(has(TileFlags::BACKGROUND)),
        };
        (solid.blocks || solid.surface || solid.ramp).then_some(solid)
    }
}

/// The heights open to a mobile as it leaves a tile.
#[derive(Clone, Copy, Debug)]
struct Reach {
    /// Of several footings, the one nearest to this wins.
    z: i16,
    /// What it steps off: it needs headroom above this too, even on the way down.
    floor: i16,
    highest: i16,
}

impl Reach {
    /// `here` is in drawing order, on which the client's result depends.
    fn leaving(here: &[Solid], z: i16, direction: Direction) -> Self {
        let (mut floor, mut highest) = (ABYSS, z);
        for solid in here.iter().filter(|solid| solid.tread <= z) {
            if let Some(slope) = solid.slope {
                floor = floor.max(slope.exit(direction));
                highest = highest.max(slope.exit(direction));
                continue;
            }
            if solid.blocks {
                floor = floor.max(solid.tread);
            }
            if solid.ramp && solid.tread == z {
                floor = floor.min(solid.base);
                highest = highest.max(solid.top);
            }
        }
        // In mid-air over void land there is nothing to climb from.
        let climb = if here.is_empty() { 0 } else { CLIMB };
        Self {
            z: z.max(floor),
            floor,
            highest: highest + climb,
        }
    }

    fn footing(self, there: &[Solid]) -> Option<i8> {
        let ranked = |solid: &Solid| {
            let ceiling = self.ceiling(solid.tread, there)?;
            // Of two as near, the client takes the lower room, and within a room the upper solid.
            let tie = (ceiling, Reverse((solid.base, solid.top)));
            Some((solid.tread.abs_diff(self.z), tie, solid.tread))
        };
        let mountable = there.iter().filter(|solid| self.can_mount(solid));
        let (_, _, z) = mountable.filter_map(ranked).min()?;
        z.try_into().ok().filter(|_| z != ABYSS)
    }

    fn can_mount(self, solid: &Solid) -> bool {
        solid.surface && solid.tread <= self.highest || solid.ramp && solid.base <= self.highest
    }

    /// The underside of the first thing above `feet`, if that leaves headroom.
    fn ceiling(self, feet: i16, there: &[Solid]) -> Option<i16> {
        let above = there
            .iter()
            .filter(|solid| solid.blocks && solid.tread > feet);
        let ceiling = above.map(|solid| solid.base).fold(SKY, i16::min);
        (ceiling >= feet.max(self.floor) + HEADROOM).then_some(ceiling)
    }
}

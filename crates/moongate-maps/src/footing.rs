//! Where one can stand and step. The client predicts each step and is never told the `z` it
//! arrived at, so these rules must give the client's own answer.

use moongate_values::{Direction, Graphic, Point3, TileFlags};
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
        let towards = |direction| {
            let to = from.step(direction)?;
            let there = self.solids(gait, to.x, to.y, &items)?;
            let z = Reach::leaving(&here, from.z.into(), direction).footing(&there)?;
            Some(Point3 { z, ..to })
        };
        let arrival = towards(direction)?;
        if direction.is_diagonal() {
            towards(direction.turned(1))?;
            towards(direction.turned(-1))?;
        }
        Some(arrival)
    }

    /// The height nearest to `near_z` at which a walker can stand on a tile; of two as near, the
    /// lower.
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
        Self {
            z: z.max(floor),
            floor,
            highest: highest + CLIMB,
        }
    }

    fn footing(self, there: &[Solid]) -> Option<i8> {
        let rank = |z: i16| (z.abs_diff(self.z), z);
        let mut best = None;
        for solid in there.iter().filter(|solid| self.can_mount(solid)) {
            let is_nearer = best.is_none_or(|best| rank(solid.tread) < rank(best));
            if is_nearer && self.has_headroom(solid.tread, there) {
                best = Some(solid.tread);
            }
        }
        best.filter(|z| *z != ABYSS)?.try_into().ok()
    }

    fn can_mount(self, solid: &Solid) -> bool {
        solid.surface && solid.tread <= self.highest || solid.ramp && solid.base <= self.highest
    }

    fn has_headroom(self, feet: i16, there: &[Solid]) -> bool {
        let head = feet.max(self.floor) + HEADROOM;
        let in_the_way = |solid: &Solid| solid.blocks && solid.base < head && solid.tread > feet;
        head <= SKY && !there.iter().any(in_the_way)
    }
}

//! The map's own rules, with the world's ground items taken into account.

use moongate_maps::{Gait, Map, eyes};
use moongate_values::{Direction, Graphic, MapId, Movement, Point3, TileFlags};
use moongate_world::{ItemId, Items, MobileId, Spot};

use crate::state::State;

/// How far above their feet players let go of an item.
const DROP_HEIGHT: i8 = 16;

/// How a mobile gets about.
#[derive(Default)]
pub(crate) struct Mover {
    pub(crate) gait: Gait,
    pub(crate) passes_doors: bool,
    /// The doors that stop it all the same.
    pub(crate) shut_doors: Vec<ItemId>,
}

impl State {
    pub(crate) fn is_on_a_map(&self, spot: Spot) -> bool {
        let map = self.maps.get(spot.map);
        map.is_some_and(|map| map.contains(spot.point.x, spot.point.y))
    }

    /// Ghosts walk through doors, as the client lets them.
    pub(crate) fn mover(&self, id: MobileId) -> Mover {
        let movement = self.world.npc_template(id).and_then(|it| it.movement);
        Mover {
            gait: gait(movement),
            passes_doors: self.is_dead(id),
            shut_doors: Vec::new(),
        }
    }

    /// Where one step leads a walker, unless the way is blocked.
    pub(crate) fn step_from(&self, from: Spot, direction: Direction) -> Option<Spot> {
        self.step_of(&Mover::default(), from, direction)
    }

    pub(crate) fn step_of(&self, mover: &Mover, from: Spot, direction: Direction) -> Option<Spot> {
        let items = |x, y| self.obstacles(mover, from.map, x, y);
        let point = self
            .map_of(from)?
            .step_as(mover.gait, from.point, direction, items)?;
        Some(Spot::new(from.map, point))
    }

    /// Where a step in each direction leads.
    pub(crate) fn steps_of(&self, mover: &Mover, from: Spot) -> [Option<Point3>; 8] {
        let items = |x, y| self.obstacles(mover, from.map, x, y);
        (self.map_of(from)).map_or([None; 8], |map| map.steps_as(mover.gait, from.point, items))
    }

    /// Whether two who stand on these spots see each other's faces.
    pub(crate) fn has_sight_of_eyes(&self, feet: Spot, other: Spot) -> bool {
        self.has_sight(feet, Spot::new(other.map, eyes(other.point)))
    }

    fn obstacles(
        &self,
        mover: &Mover,
        map: MapId,
        x: u16,
        y: u16,
    ) -> impl Iterator<Item = (Graphic, i8)> {
        let tile = Spot::new(map, Point3::new(x, y, 0));
        self.world.items_near(tile, 0).filter_map(|(id, point)| {
            let item = self.world.item(id)?;
            let passes =
                mover.passes_doors && self.is_door(item) && !mover.shut_doors.contains(&id);
            (!passes).then_some((item.nature.graphic, point.z))
        })
    }

    /// The spot at the nearest height at which one can stand on its tile, or as it is if none.
    pub(crate) fn footing_near(&self, mut spot: Spot) -> Spot {
        let Point3 { x, y, z } = spot.point;
        let items = |x, y| self.items_on_tile(spot.map, x, y);
        let footing = self
            .map_of(spot)
            .and_then(|map| map.standing_z(x, y, z, items));
        spot.point.z = footing.unwrap_or(z);
        spot
    }

    /// The nearest spot at which one can stand, or the spot as it is if there is none around.
    pub(crate) fn arrival(&self, spot: Spot) -> Spot {
        let items = |x, y| self.fixtures_on_tile(spot.map, x, y);
        let point = (self.map_of(spot)).and_then(|map| map.arrival(spot.point, items));
        Spot::new(spot.map, point.unwrap_or(spot.point))
    }

    /// Like [`Self::footing_near`], but whatever players put on the tile changes nothing.
    pub(crate) fn lasting_footing_near(&self, mut spot: Spot) -> Spot {
        let Point3 { x, y, z } = spot.point;
        let items = |x, y| self.fixtures_on_tile(spot.map, x, y);
        let footing = (self.map_of(spot)).and_then(|map| map.standing_z(x, y, z, items));
        spot.point.z = footing.unwrap_or(z);
        spot
    }

    /// Where an item comes to rest that someone standing at `feet` drops on a tile.
    pub(crate) fn landing(&self, feet: Spot, x: u16, y: u16) -> Option<Spot> {
        let items = |x, y| self.items_on_tile(feet.map, x, y);
        let hand = feet.point.z.saturating_add(DROP_HEIGHT);
        let z = self.map_of(feet)?.drop_z(x, y, hand, items)?;
        Some(Spot::new(feet.map, Point3::new(x, y, z)))
    }

    /// Whether someone standing at `feet` has a clear view of a point on the same map.
    pub(crate) fn has_sight(&self, feet: Spot, target: Spot) -> bool {
        let eyes = Spot::new(feet.map, eyes(feet.point));
        feet.map == target.map && self.is_line_clear(eyes, target.point)
    }

    /// Whether nothing stands between two points on one map.
    pub(crate) fn is_line_clear(&self, from: Spot, to: Point3) -> bool {
        let items = |x, y| self.items_on_tile(from.map, x, y);
        let max = self.settings().ultima.line_of_sight.max_distance;
        from.point.distance(to) <= max.into()
            && (self.map_of(from)).is_some_and(|map| map.line_of_sight(from.point, to, items))
    }

    /// The highest height, at or below the spot's, at which one can stand on its tile.
    pub(crate) fn footing_below(&self, spot: Spot) -> Option<i8> {
        self.footing_below_as(Gait::Walking, spot)
    }

    pub(crate) fn footing_below_as(&self, gait: Gait, spot: Spot) -> Option<i8> {
        let (Point3 { x, y, z }, map) = (spot.point, self.map_of(spot)?);
        let items = |x, y| self.items_on_tile(spot.map, x, y);
        // Storeys are at least twice this far apart, so each is the nearest to some probe.
        let probes = (i8::MIN..=z).rev().step_by(8);
        probes
            .map_while(|probe| map.standing_z_as(gait, x, y, probe, items))
            .find(|footing| *footing <= z)
    }

    /// Whether a roof, a floor or the land itself is over the head of someone who stands there.
    pub(crate) fn is_under_a_roof(&self, feet: Spot) -> bool {
        let (Point3 { x, y, .. }, Some(map)) = (feet.point, self.map_of(feet)) else {
            return false;
        };
        let (head, tiles) = (eyes(feet.point).z, self.catalog().tiles());
        let things = map.statics(x, y).chain(self.items_on_tile(feet.map, x, y));
        let mut overhead = (things.filter(|(_, z)| *z > head)).filter_map(|(it, _)| tiles.get(it));
        overhead.any(|it| it.flags.has(TileFlags::ROOF) || it.flags.has(TileFlags::SURFACE))
            || map.land(x, y).is_some_and(|land| land.z > head)
    }

    pub(crate) fn is_water(&self, id: MapId, x: u16, y: u16) -> bool {
        let Some(map) = self.maps.get(id) else {
            return false;
        };
        let tiles = self.catalog().tiles();
        let land = map.land(x, y).map(|land| map.land_flags(land.graphic));
        let statics = map
            .statics(x, y)
            .filter_map(|(graphic, _)| tiles.get(graphic));
        (land.into_iter().chain(statics.map(|tile| tile.flags))).any(|it| it.has(TileFlags::WET))
    }

    fn map_of(&self, spot: Spot) -> Option<&Map> {
        self.maps.get(spot.map)
    }

    /// What players can move or conjure does not count, or a ring of crates would put arrivals through a wall.
    fn fixtures_on_tile(&self, map: MapId, x: u16, y: u16) -> impl Iterator<Item = (Graphic, i8)> {
        let lying = (self.world).items_near(Spot::new(map, Point3::new(x, y, 0)), 0);
        let items = lying.filter_map(|(id, at)| Some((self.world.item(id)?, at.z)));
        let lasting = items.filter(|(item, _)| item.decays_at.is_none());
        let fixed = lasting.filter(|(item, _)| !self.world.facts(&item.nature).movable);
        fixed.map(|(item, z)| (item.nature.graphic, z))
    }

    fn items_on_tile(&self, map: MapId, x: u16, y: u16) -> impl Iterator<Item = (Graphic, i8)> {
        let tile = Spot::new(map, Point3::new(x, y, 0));
        (self.world.items_near(tile, 0))
            .filter_map(|(id, point)| Some((self.world.item(id)?.nature.graphic, point.z)))
    }
}

pub(crate) fn gait(movement: Option<Movement>) -> Gait {
    match movement {
        Some(Movement::Water) => Gait::Swimming,
        Some(Movement::Both) => Gait::Amphibious,
        _ => Gait::Walking,
    }
}

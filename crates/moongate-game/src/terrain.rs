//! The map's own rules, with the world's ground items taken into account.

use moongate_maps::{Map, eyes};
use moongate_values::{Direction, Graphic, MapId, Point3, TileFlags};
use moongate_world::{Items, Spot};

use crate::state::State;

/// How far above their feet players let go of an item.
const DROP_HEIGHT: i8 = 16;

impl State {
    pub(crate) fn is_on_a_map(&self, spot: Spot) -> bool {
        let map = self.maps.get(spot.map);
        map.is_some_and(|map| map.contains(spot.point.x, spot.point.y))
    }

    /// Where one step leads, unless the way is blocked.
    pub(crate) fn step_from(&self, from: Spot, direction: Direction) -> Option<Spot> {
        let items = |x, y| self.items_on_tile(from.map, x, y);
        let point = self.map_of(from)?.step(from.point, direction, items)?;
        Some(Spot::new(from.map, point))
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
    ///
    /// What players can move does not count, or a ring of crates would put them through a wall.
    pub(crate) fn arrival(&self, spot: Spot) -> Spot {
        let items = |x, y| {
            let lying = (self.world).items_near(Spot::new(spot.map, Point3::new(x, y, 0)), 0);
            let natures = lying.filter_map(|(id, at)| Some((&self.world.item(id)?.nature, at.z)));
            let fixed = natures.filter(|(nature, _)| !self.world.facts(nature).movable);
            fixed.map(|(nature, z)| (nature.graphic, z))
        };
        let point = (self.map_of(spot)).and_then(|map| map.arrival(spot.point, items));
        Spot::new(spot.map, point.unwrap_or(spot.point))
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
        let (Point3 { x, y, z }, map) = (spot.point, self.map_of(spot)?);
        let items = |x, y| self.items_on_tile(spot.map, x, y);
        // Storeys are at least twice this far apart, so each is the nearest to some probe.
        let probes = (i8::MIN..=z).rev().step_by(8);
        probes
            .map_while(|probe| map.standing_z(x, y, probe, items))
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

    fn items_on_tile(&self, map: MapId, x: u16, y: u16) -> impl Iterator<Item = (Graphic, i8)> {
        let tile = Spot::new(map, Point3::new(x, y, 0));
        (self.world.items_near(tile, 0))
            .filter_map(|(id, point)| Some((self.world.item(id)?.nature.graphic, point.z)))
    }
}

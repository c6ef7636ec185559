//! Finds what stands near a spot without looking at the rest of the world.

use moongate_values::{MapId, Point3};
use rustc_hash::FxHashMap;

use crate::Spot;

const SECTOR_SIDE: u16 = 16;

type SectorKey = (MapId, u16, u16);

pub(crate) struct Sectors<Id> {
    sectors: FxHashMap<SectorKey, Vec<(Id, Point3)>>,
}

impl<Id> Default for Sectors<Id> {
    fn default() -> Self {
        Self {
            sectors: FxHashMap::default(),
        }
    }
}

impl<Id: Copy + Eq> Sectors<Id> {
    pub(crate) fn insert(&mut self, id: Id, spot: Spot) {
        let sector = self.sectors.entry(key(spot)).or_default();
        sector.push((id, spot.point));
    }

    pub(crate) fn remove(&mut self, id: Id, spot: Spot) {
        let Some(sector) = self.sectors.get_mut(&key(spot)) else {
            return;
        };
        if let Some(index) = sector.iter().position(|(other, _)| *other == id) {
            sector.swap_remove(index);
        }
    }

    /// Everything at most `range` steps from `centre`, at any height.
    pub(crate) fn near(&self, centre: Spot, range: u16) -> impl Iterator<Item = (Id, Point3)> {
        let span = move |middle: u16| {
            middle.saturating_sub(range) / SECTOR_SIDE..=middle.saturating_add(range) / SECTOR_SIDE
        };
        span(centre.point.x)
            .flat_map(move |x| span(centre.point.y).map(move |y| (centre.map, x, y)))
            .filter_map(|key| self.sectors.get(&key))
            .flatten()
            .copied()
            .filter(move |(_, point)| point.distance(centre.point) <= range)
    }

    pub(crate) fn len_of_sector(&self, spot: Spot) -> usize {
        self.sectors.get(&key(spot)).map_or(0, Vec::len)
    }

    pub(crate) fn len(&self) -> usize {
        self.sectors.values().map(Vec::len).sum()
    }
}

fn key(spot: Spot) -> SectorKey {
    let Point3 { x, y, .. } = spot.point;
    (spot.map, x / SECTOR_SIDE, y / SECTOR_SIDE)
}

//! Finds what stands near a spot without looking at the rest of the world.

use moongate_values::{MapId, Point3};
use rustc_hash::FxHashMap;

use crate::Spot;

const SECTOR_SIDE: u16 = 16;

/// A square of 16 by 16 tiles.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Sector(MapId, u16, u16);

impl Sector {
    pub fn of(spot: Spot) -> Self {
        Self(
            spot.map,
            spot.point.x / SECTOR_SIDE,
            spot.point.y / SECTOR_SIDE,
        )
    }

    /// This sector and those at most `distance` sectors from it.
    pub fn around(self, distance: u16) -> impl Iterator<Item = Self> {
        let span = move |middle: u16| middle.saturating_sub(distance)..=middle + distance;
        span(self.1).flat_map(move |x| span(self.2).map(move |y| Self(self.0, x, y)))
    }
}

pub(crate) struct Sectors<Id> {
    sectors: FxHashMap<Sector, Vec<(Id, Point3)>>,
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
        let sector = self.sectors.entry(Sector::of(spot)).or_default();
        sector.push((id, spot.point));
    }

    pub(crate) fn remove(&mut self, id: Id, spot: Spot) {
        let Some(sector) = self.sectors.get_mut(&Sector::of(spot)) else {
            return;
        };
        if let Some(index) = sector.iter().position(|(other, _)| *other == id) {
            sector.swap_remove(index);
        }
    }

    pub(crate) fn shift(&mut self, id: Id, from: Spot, to: Spot) {
        let same = self.sectors.get_mut(&Sector::of(to));
        match same.and_then(|sector| sector.iter_mut().find(|(other, _)| *other == id)) {
            Some((_, point)) => *point = to.point,
            None => {
                self.remove(id, from);
                self.insert(id, to);
            }
        }
    }

    pub(crate) fn within(&self, sector: Sector) -> impl Iterator<Item = Id> {
        self.sectors
            .get(&sector)
            .into_iter()
            .flatten()
            .map(|(id, _)| *id)
    }

    /// Everything at most `range` steps from `centre`, at any height.
    pub(crate) fn near(&self, centre: Spot, range: u16) -> impl Iterator<Item = (Id, Point3)> {
        let span = move |middle: u16| {
            middle.saturating_sub(range) / SECTOR_SIDE..=middle.saturating_add(range) / SECTOR_SIDE
        };
        span(centre.point.x)
            .flat_map(move |x| span(centre.point.y).map(move |y| Sector(centre.map, x, y)))
            .filter_map(|key| self.sectors.get(&key))
            .flatten()
            .copied()
            .filter(move |(_, point)| point.distance(centre.point) <= range)
    }

    pub(crate) fn len_of_sector(&self, spot: Spot) -> usize {
        self.sectors.get(&Sector::of(spot)).map_or(0, Vec::len)
    }

    pub(crate) fn len(&self) -> usize {
        self.sectors.values().map(Vec::len).sum()
    }
}

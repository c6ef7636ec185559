//! Which region a spot lies in.

use std::ops::RangeInclusive;

use moongate_content::{Region, RegionArea};
use moongate_templates::Catalog;
use moongate_values::MapId;
use moongate_world::{MobileId, Spot};
use rustc_hash::FxHashMap;

use crate::state::State;

const SECTOR_TILES: u16 = 32;
/// An area over more sectors is listed once for its map, which bounds what one area can cost.
const MAX_SECTORS_OF_AN_AREA: usize = 1024;

/// The catalog's areas by where they lie. In each list, the one that wins an overlap is first.
#[derive(Default)]
pub(crate) struct RegionIndex {
    sectors: FxHashMap<(MapId, u16, u16), Vec<Entry>>,
    vast: FxHashMap<MapId, Vec<Entry>>,
}

#[derive(Clone, Copy)]
struct Entry {
    /// Where its region is in [`Catalog::regions`].
    rank: usize,
    area: RegionArea,
}

/// A region with a name, which stays the same region across a reload.
#[derive(Clone, PartialEq, Eq)]
pub(crate) struct NamedRegion {
    map: MapId,
    name: String,
}

impl RegionIndex {
    pub(crate) fn of(catalog: &Catalog) -> Self {
        let mut index = Self::default();
        for map in catalog.maps().iter().map(|entry| entry.map) {
            for (rank, region) in catalog.regions(map).iter().enumerate() {
                for &area in &region.areas {
                    index.insert(map, Entry { rank, area });
                }
            }
        }
        index
    }

    fn insert(&mut self, map: MapId, entry: Entry) {
        let (start, end) = (entry.area.bounds.start, entry.area.bounds.end);
        let (columns, rows) = (sectors(start.x, end.x), sectors(start.y, end.y));
        if columns.len() * rows.len() > MAX_SECTORS_OF_AN_AREA {
            return self.vast.entry(map).or_default().push(entry);
        }
        for column in columns {
            for row in rows.clone() {
                let sector = self.sectors.entry((map, column, row));
                sector.or_default().push(entry);
            }
        }
    }

    /// The best rank that covers a spot and is wanted.
    fn find(&self, Spot { map, point }: Spot, is_wanted: impl Fn(usize) -> bool) -> Option<usize> {
        let sector = (map, point.x / SECTOR_TILES, point.y / SECTOR_TILES);
        let fits = |entry: &&Entry| entry.area.contains(point) && is_wanted(entry.rank);
        [self.sectors.get(&sector), self.vast.get(&map)]
            .into_iter()
            .filter_map(|entries| Some(entries?.iter().find(fits)?.rank))
            .min()
    }
}

/// The sectors of the tiles from `start` up to, and without, `end`.
fn sectors(start: i32, end: i32) -> RangeInclusive<u16> {
    let sector = |tile: i32| u16::try_from(tile.max(0)).unwrap_or(u16::MAX) / SECTOR_TILES;
    sector(start)..=sector(end.saturating_sub(1))
}

impl State {
    /// The region whose rules hold at a spot.
    pub(crate) fn region_at(&self, spot: Spot) -> Option<&Region> {
        self.find_region(spot, |_| true)
    }

    pub(crate) fn is_guarded(&self, spot: Spot) -> bool {
        self.region_at(spot).is_some_and(|region| region.guarded)
    }

    /// A region without a name, such as a town's inn, goes by the name of the one around it.
    pub(crate) fn region_name_at(&self, spot: Spot) -> Option<&str> {
        let named = self.find_region(spot, |region| region.name.is_some());
        named?.name.as_deref()
    }

    /// Acts on where a player has come to be.
    pub(crate) fn notice_place(&mut self, id: MobileId) {
        self.show_climate(id);
        self.notice_region(id);
        self.notice_room(id);
    }

    /// Tells scripts if a player is no longer in the region that they last heard of.
    fn notice_region(&mut self, id: MobileId) {
        let (Some(player), Some(spot)) = (self.players.get(&id), self.spot_of(id)) else {
            return;
        };
        let here = self.region_name_at(spot).map(|name| (spot.map, name));
        if here == player.region.as_ref().map(|it| (it.map, it.name.as_str())) {
            return;
        }
        let here = here.map(|(map, name)| NamedRegion {
            map,
            name: name.to_owned(),
        });
        let name = |region: &Option<NamedRegion>| region.as_ref().map(|it| it.name.clone());
        self.announce_region(id, name(&player.region), name(&here));
        if let Some(player) = self.players.get_mut(&id) {
            player.region = here;
        }
    }

    /// The best of the wanted regions that cover a spot.
    pub(crate) fn find_region(
        &self,
        spot: Spot,
        is_wanted: impl Fn(&Region) -> bool,
    ) -> Option<&Region> {
        let regions = self.catalog().regions(spot.map);
        let rank = self.regions.find(spot, |rank| is_wanted(&regions[rank]))?;
        regions.get(rank)
    }
}

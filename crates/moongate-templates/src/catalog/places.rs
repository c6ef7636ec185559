use std::sync::Arc;

use moongate_content::{Jail, MapData, MoongateFacet, NamedPlace, Region, Weather};
use moongate_values::{MapId, Point3};

use crate::Catalog;

impl Catalog {
    /// The maps of the shard.
    pub fn maps(&self) -> &[MapData] {
        &self.maps
    }

    /// One map, if the shard has it.
    pub fn map(&self, id: MapId) -> Option<&MapData> {
        self.maps.iter().find(|map| map.map == id)
    }

    /// The regions of a map, with `music` and `season` passed down from their parents. Of two that
    /// overlap, the earlier wins.
    pub fn regions(&self, map: MapId) -> &[Region] {
        self.regions.get(&map).map_or(&[], Vec::as_slice)
    }

    /// The regions that cover a point, the winner first. This looks at every region of the map.
    pub fn regions_at(&self, map: MapId, point: Point3) -> impl Iterator<Item = &Region> {
        self.regions(map)
            .iter()
            .filter(move |region| region.areas.iter().any(|area| area.contains(point)))
    }

    /// The weather profile called `name`. `none` need not have one.
    pub fn weather(&self, name: &str) -> Option<&Weather> {
        self.weather.get(name).map(Arc::as_ref)
    }

    /// The public moongates on the shard's maps.
    pub fn moongates(&self) -> &[MoongateFacet] {
        &self.moongates
    }

    /// The named places on the shard's maps.
    pub fn locations(&self) -> &[NamedPlace] {
        &self.locations
    }

    /// The jail, if the shard has one.
    pub fn jail(&self) -> Option<&Jail> {
        self.jail.as_ref()
    }
}

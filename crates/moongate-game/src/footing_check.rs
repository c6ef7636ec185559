//! Finds the places of a root at which nobody can stand on the real map.

use std::collections::BTreeSet;

use moongate_content::SpawnArea;
use moongate_maps::{Gait, Map};
use moongate_templates::{Catalog, Diagnostic, Kind as TemplateKind, SpawnRegion};
use moongate_values::{Graphic, MapId, Point3};
use moongate_world::Spot;
use rustc_hash::FxHashMap;

use crate::decoration::{Design, Kind};
use crate::spawns::covers;
use crate::terrain::gait;

/// A spawn area with more tiles than this is not judged.
const MAX_AREA: usize = 1 << 20;
const ARRIVAL_HELP: &str = "players are put on the nearest free tile, if one is within eight";

/// Warns of the starting cities, the ends of teleporters and the spawn areas on the map `id` where
/// nobody can stand once it is decorated.
pub fn check_footing(catalog: &Catalog, id: MapId, map: &Map) -> Vec<Diagnostic> {
    let survey = Footing::new(catalog, id, map);
    [survey.cities(), survey.teleporters(), survey.spawn_areas()].concat()
}

/// Where the teleporters among the decorations lead, each with the index of its file among
/// [`Catalog::decorations`] and that of its block.
pub fn teleporter_ends(catalog: &Catalog) -> impl Iterator<Item = (usize, usize, MapId, Point3)> {
    let mut ends = Vec::new();
    for (file, set) in catalog.decorations().iter().enumerate() {
        for (block, keys) in set.blocks.iter().enumerate() {
            if let Some(design) = Design::of(keys).ok().filter(|it| it.kind.is_teleporter()) {
                let spots = set.maps.iter().filter_map(|map| design.destination(*map));
                ends.extend(spots.map(|spot| (file, block, spot.map, spot.point)));
            }
        }
    }
    ends.into_iter()
}

type Furniture = FxHashMap<(u16, u16), Vec<(Graphic, i8)>>;

/// One map with its decorations.
pub struct Footing<'a> {
    catalog: &'a Catalog,
    id: MapId,
    map: &'a Map,
    furniture: Furniture,
}

impl<'a> Footing<'a> {
    /// `map` is the client's for `id`.
    pub fn new(catalog: &'a Catalog, id: MapId, map: &'a Map) -> Self {
        Self {
            catalog,
            id,
            map,
            furniture: furniture(catalog, id),
        }
    }

    /// Whether nobody can stand on a tile, at any height.
    pub fn is_blocked(&self, point: Point3) -> bool {
        self.fault(Spot::new(self.id, point)).is_some()
    }

    fn cities(&self) -> Vec<Diagnostic> {
        let cities = self.catalog.starting_cities().iter().enumerate();
        let warnings = cities.filter_map(|(index, city)| {
            let spot = Spot::new(city.map, city.location);
            let message = format!("`{}` starts at {spot}, {}", city.town, self.fault(spot)?);
            let path = format!("starting_city.{index}.location");
            Some(self.warning(message, "data/starting_cities.toml", &path, ARRIVAL_HELP))
        });
        warnings.collect()
    }

    fn teleporters(&self) -> Vec<Diagnostic> {
        let mut warnings = Vec::new();
        for file in self.catalog.decorations() {
            for (index, block) in file.blocks.iter().enumerate() {
                let Some(design) = Design::of(block).ok().filter(|it| it.kind.is_teleporter())
                else {
                    continue;
                };
                let mut warn = |message, key: &str, help| {
                    let path = format!("decoration.{index}.{key}");
                    warnings.push(self.warning(message, &file.file, &path, help));
                };
                let ends = file.maps.iter().filter_map(|map| design.destination(*map));
                if let Some((end, fault)) =
                    ends.filter_map(|it| Some(it).zip(self.fault(it))).next()
                {
                    let message = format!("this teleporter leads to {end}, {fault}");
                    warn(message, "props.point_dest", ARRIVAL_HELP);
                }
                // A keyword is heard from a distance.
                if design.kind != Kind::Teleporter || !file.maps.contains(&self.id) {
                    continue;
                }
                for (index, point) in block.locations.iter().enumerate() {
                    let spot = Spot::new(self.id, *point);
                    if let Some(fault) = self.fault(spot) {
                        let message = format!("this teleporter lies at {spot}, {fault}");
                        let help = "move it to a tile that players can step on";
                        warn(message, &format!("locations.{index}"), help);
                    }
                }
            }
        }
        warnings
    }

    fn spawn_areas(&self) -> Vec<Diagnostic> {
        let mut warnings = Vec::new();
        for region in self.catalog.spawns().filter(|it| it.map_id() == self.id) {
            let gait = self.gait(region);
            for area in (region.areas.iter()).filter(|area| self.is_barren(region, area, gait)) {
                let SpawnArea { x1, y1, x2, y2, .. } = area;
                let message = format!(
                    "nothing of `{}` can stand between ({x1}, {y1}) and ({x2}, {y2}) on {}",
                    region.id, self.id
                );
                let mut warning = Diagnostic::warning("no-footing", message)
                    .with_help("move the area, or check the `movement` of its mobiles");
                let origin = (self.catalog).origin(TemplateKind::Spawn, &region.id, "areas");
                warning.location = origin.map(|origin| origin.location);
                warnings.push(warning);
            }
        }
        warnings
    }

    fn is_barren(&self, region: &SpawnRegion, area: &SpawnArea, gait: Gait) -> bool {
        let xs = area.x1..area.x2.saturating_add(1).min(self.map.width());
        let ys = area.y1..area.y2.saturating_add(1).min(self.map.height());
        let is_excluded = |x, y| region.exclude.iter().any(|it| covers(it, x, y));
        let is_judged = xs.len() * ys.len() <= MAX_AREA;
        let mut tiles = xs.flat_map(|x| ys.clone().map(move |y| (x, y)));
        is_judged && !tiles.any(|(x, y)| !is_excluded(x, y) && self.has_footing(gait, x, y))
    }

    /// What the region's mobiles can move over between them.
    fn gait(&self, region: &SpawnRegion) -> Gait {
        let mut mobiles: Vec<_> = region.mobile_ids.iter().collect();
        let (mut lists, mut seen) = (Vec::from_iter(&region.npc_list_ids), BTreeSet::new());
        while let Some(id) = lists.pop() {
            let list = self.catalog.npc_list(id).filter(|_| seen.insert(id));
            for entry in list.iter().flat_map(|list| &list.entries) {
                mobiles.extend(&entry.mobile_id);
                lists.extend(&entry.npc_list_id);
            }
        }
        let templates = mobiles.iter().filter_map(|id| self.catalog.mobile(id));
        let gaits = (templates.flat_map(|it| it.candidates())).map(|it| gait(it.movement));
        let together = |one, other| if one == other { one } else { Gait::Amphibious };
        gaits.reduce(together).unwrap_or_default()
    }

    /// What is wrong with a spot, if it is on this map. Its height is not: arrivals find the floor.
    fn fault(&self, spot: Spot) -> Option<&'static str> {
        let Point3 { x, y, .. } = spot.point;
        match spot.map == self.id {
            true if !self.map.contains(x, y) => Some("which is off the map"),
            true if !self.has_footing(Gait::Walking, x, y) => Some("where nobody can stand"),
            _ => None,
        }
    }

    fn has_footing(&self, gait: Gait, x: u16, y: u16) -> bool {
        let items = |x, y| self.furniture.get(&(x, y)).into_iter().flatten().copied();
        self.map.standing_z_as(gait, x, y, 0, items).is_some()
    }

    fn warning(&self, message: String, file: &str, path: &str, help: &str) -> Diagnostic {
        let mut warning = Diagnostic::warning("no-footing", message).with_help(help);
        warning.location = self.catalog.locate(file, path);
        warning
    }
}

/// What `.decorate` puts on each tile, but for doors, which open.
fn furniture(catalog: &Catalog, id: MapId) -> Furniture {
    let mut furniture = Furniture::default();
    let files = (catalog.decorations().iter()).filter(|file| file.maps.contains(&id));
    for block in files.flat_map(|file| &file.blocks) {
        if let Some(design) = Design::of(block).ok().filter(|it| it.kind != Kind::Door) {
            for at in &block.locations {
                let tile = furniture.entry((at.x, at.y)).or_default();
                tile.push((design.graphic, at.z));
            }
        }
    }
    furniture
}

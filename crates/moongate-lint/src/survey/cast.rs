//! Which NPCs the spawn regions keep in an area, and how many of each.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::{rc::Rc, sync::Arc};

use moongate_templates::content::{RegionArea, SpawnArea};
use moongate_templates::values::{Point2, Point3, Rect};
use moongate_templates::{AreaTemplate, Catalog, Kind, MobileTemplate, RoomTemplate, SpawnRegion};

/// A mobile template that appears in an area.
pub(crate) struct Npc<'a> {
    pub(crate) template: &'a Arc<MobileTemplate>,
    /// How many are alive on average, when the regions are full.
    pub(crate) copies: f64,
    /// The ids of the rooms that it spawns in.
    pub(crate) rooms: BTreeSet<&'a str>,
}

/// The area's NPCs, and the ids of the items that its regions spawn.
pub(super) fn of_area<'a>(
    catalog: &'a Catalog,
    area: &'a AreaTemplate,
    odds: &mut Odds<'a>,
) -> (Vec<Npc<'a>>, Vec<&'a str>) {
    let (mut npcs, mut items) = (BTreeMap::new(), Vec::new());
    for region in catalog.spawns().filter(|it| it.map_id() == area.map) {
        let inside = Vec::from_iter(region.areas.iter().filter(|it| lies_in(it, area)));
        if inside.is_empty() {
            continue;
        }
        items.extend(region.item_ids.iter().map(String::as_str));
        let is_used = |room: &&Arc<RoomTemplate>| {
            (inside.iter()).any(|it| reaches_into(catalog, region, it, room))
        };
        let rooms = Vec::from_iter(area.rooms().iter().filter(is_used));
        let copies = f64::from(region.max) * inside.len() as f64 / region.areas.len() as f64;
        for (id, chance) in odds.of_region(region) {
            let Some(template) = catalog.mobile(id) else {
                continue;
            };
            let npc = npcs.entry(id).or_insert_with(|| Npc {
                template,
                copies: 0.0,
                rooms: BTreeSet::new(),
            });
            npc.copies += copies * chance;
            npc.rooms.extend(rooms.iter().map(|room| room.id.as_str()));
        }
    }
    (npcs.into_values().collect(), items)
}

/// Whether the rooms cover half of it. A region for a whole forest is not that of a hut in it.
fn lies_in(spawn: &SpawnArea, area: &AreaTemplate) -> bool {
    let parts = area.rooms().iter().flat_map(|room| &room.bounds);
    let covered: i64 = parts
        .filter_map(|part| overlap(spawn, part))
        .map(tiles)
        .sum();
    covered * 2 >= tiles(rect(spawn))
}

/// Judged at the corners and the middle of each overlap, where a smaller room may lie instead.
fn reaches_into(
    catalog: &Catalog,
    region: &SpawnRegion,
    spawn: &SpawnArea,
    room: &RoomTemplate,
) -> bool {
    room.bounds.iter().any(|part| {
        let Some(Rect { start, end }) = overlap(spawn, part) else {
            return false;
        };
        let z = part.z1.unwrap_or(0).min(part.z2.unwrap_or(128) - 1);
        let lines = |start: i32, end: i32| [start, start.midpoint(end - 1), end - 1];
        let mut points = (lines(start.x, end.x).into_iter())
            .flat_map(|x| lines(start.y, end.y).map(|y| Point2::new(x, y)))
            .filter(|it| !region.exclude.iter().any(|hole| rect(hole).contains(*it)))
            .filter_map(|it| {
                Some(Point3::new(
                    it.x.try_into().ok()?,
                    it.y.try_into().ok()?,
                    z.try_into().ok()?,
                ))
            });
        points.any(|point| (catalog.room_at(room.map(), point)).is_some_and(|it| it.id == room.id))
    })
}

fn rect(area: &SpawnArea) -> Rect {
    let end = Point2::new(i32::from(area.x2) + 1, i32::from(area.y2) + 1);
    Rect::new(Point2::new(area.x1.into(), area.y1.into()), end)
}

fn overlap(spawn: &SpawnArea, part: &RegionArea) -> Option<Rect> {
    let (one, other) = (rect(spawn), part.bounds);
    let start = Point2::new(
        one.start.x.max(other.start.x),
        one.start.y.max(other.start.y),
    );
    let end = Point2::new(one.end.x.min(other.end.x), one.end.y.min(other.end.y));
    Some(Rect::new(start, end)).filter(|it| !it.is_empty())
}

fn tiles(Rect { start, end }: Rect) -> i64 {
    i64::from(end.x - start.x) * i64::from(end.y - start.y)
}

/// The chance of each mobile template, by its id.
type Chances<'a> = BTreeMap<&'a str, f64>;

/// Works out each list and each choice once, however many ways lead to it.
pub(super) struct Odds<'a> {
    catalog: &'a Catalog,
    known: HashMap<(Kind, &'a str), Rc<Chances<'a>>>,
}

impl<'a> Odds<'a> {
    pub(super) fn new(catalog: &'a Catalog) -> Self {
        let known = HashMap::new();
        Self { catalog, known }
    }

    pub(super) fn of_region(&mut self, region: &'a SpawnRegion) -> Chances<'a> {
        let mobiles = region
            .mobile_ids
            .iter()
            .map(|id| (Kind::Mobile, id.as_str(), 1));
        let listed = region.npc_list_ids.iter().flat_map(|id| self.entries(id));
        self.mix(mobiles.chain(listed).collect())
    }

    fn entries(&self, list: &str) -> Vec<(Kind, &'a str, u32)> {
        let entries = self.catalog.npc_list(list).into_iter();
        let entries = entries.flat_map(|list| &list.entries).filter_map(|entry| {
            let mobile = entry.mobile_id.as_deref().map(|id| (Kind::Mobile, id));
            let (kind, id) =
                mobile.or(entry.npc_list_id.as_deref().map(|id| (Kind::NpcList, id)))?;
            Some((kind, id, entry.weight))
        });
        entries.collect()
    }

    fn mix(&mut self, entries: Vec<(Kind, &'a str, u32)>) -> Chances<'a> {
        let total: f64 = entries.iter().map(|(.., it)| f64::from(*it)).sum();
        let mut chances = Chances::new();
        for (kind, id, weight) in entries {
            for (mobile, chance) in self.of(kind, id).iter() {
                *chances.entry(mobile).or_default() += chance * f64::from(weight) / total;
            }
        }
        chances
    }

    fn of(&mut self, kind: Kind, id: &'a str) -> Rc<Chances<'a>> {
        if let Some(known) = self.known.get(&(kind, id)) {
            return Rc::clone(known);
        }
        let chances = match self.catalog.mobile(id).filter(|_| kind == Kind::Mobile) {
            Some(mobile) if mobile.one_of.is_empty() => Chances::from([(mobile.id.as_str(), 1.0)]),
            Some(mobile) => {
                let choices = mobile.one_of.iter().map(|id| (kind, id.as_str(), 1));
                self.mix(choices.collect())
            }
            None => self.mix(self.entries(id)),
        };
        Rc::clone(self.known.entry((kind, id)).or_insert(chances.into()))
    }
}

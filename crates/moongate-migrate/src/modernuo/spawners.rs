//! `Spawns/<era>/<map>/*.json`, which holds both the creatures and the treasure chests.

use std::collections::HashMap;

use moongate_content::{Spawn, SpawnArea};
use moongate_values::{MapId, Named, Point2, Rect};

use super::json::Json;
use super::reader::{Input, Reader, letters};
use crate::{At, Content, Error, Kind, Report, file_name, map_folder};

pub(super) const KIND: &str = "spawners";
/// The eras whose maps a current client has.
const ERAS: [&str; 2] = ["shared", "post_uoml"];
/// How far above its spawner something may appear.
const HEADROOM: i16 = 16;
const USED: [&str; 10] = [
    "$type",
    "location",
    "map",
    "count",
    "minDelay",
    "maxDelay",
    "homeRange",
    "spawnBounds",
    "region",
    "entries",
];

/// A file of spawners.
pub(super) struct SpawnerFile {
    pub(super) name: String,
    /// The map of its folder. A spawner may name another.
    pub(super) map: Option<MapId>,
    pub(super) stem: String,
    era: String,
}

pub(super) struct Spawner {
    pub(super) map: MapId,
    pub(super) entries: Vec<Entry>,
    /// Its place, delays and count, with nothing to spawn yet.
    pub(super) spawn: Spawn,
}

pub(super) struct Entry {
    pub(super) class: String,
    pub(super) most: u32,
}

/// The ground of each named region, for the spawners that fill one.
pub(super) struct Grounds(HashMap<(MapId, String), Vec<Rect>>);

pub(super) fn files(input: &Input) -> Result<Vec<SpawnerFile>, Error> {
    let mut namesakes = HashMap::<_, usize>::new();
    let file = |name: String| {
        let (folders, stem) = input.split(&name);
        let map = folders.get(1).and_then(|map| MapId::from_name(map).ok());
        let (era, mut stem) = (file_name(folders.first().unwrap_or(&"")), file_name(stem));
        let count = namesakes
            .entry((map, era.clone(), stem.clone()))
            .or_default();
        *count += 1;
        if *count > 1 {
            stem += &count.to_string();
        }
        SpawnerFile {
            name,
            map,
            stem,
            era,
        }
    };
    let names = input.sources.list(&input.name, "json")?;
    Ok(names.into_iter().map(file).collect())
}

impl SpawnerFile {
    /// The map of its folder, or why the file does not convert.
    pub(super) fn current_map(&self) -> Result<MapId, String> {
        match self.map {
            None => Err("the file is not in a folder <era>/<map>".into()),
            Some(map) if ERAS.contains(&self.era.as_str()) => Ok(map),
            Some(_) => Err(format!("of an older era: {}", self.era)),
        }
    }

    pub(super) fn id(&self, map: MapId, what: &str, index: usize) -> String {
        let map = map_folder(map);
        format!("{map}_{what}_{}_{}_{index}", self.era, self.stem)
    }
}

impl Grounds {
    pub(super) fn new(reader: &Reader<'_>) -> Self {
        let own = reader.root.contents(Kind::Regions);
        let own = own.map(|file| (file.path, file.value));
        let mut grounds = HashMap::new();
        for (path, content) in own.chain(reader.conversion.files()) {
            let Content::Regions(file) = content else {
                continue;
            };
            let name = path[Kind::Regions.place().len()..].split('.').next();
            let map = name.and_then(|name| MapId::from_name(name).ok());
            for region in &file.region {
                let ground = region.areas.iter().map(|area| area.bounds).collect();
                grounds.extend(map.zip(region.name.clone()).map(|key| (key, ground)));
            }
        }
        Self(grounds)
    }
}

impl Spawner {
    pub(super) fn parse(json: &Json, grounds: &Grounds) -> Result<Self, String> {
        let map = json.required("map", Json::map)?;
        let spot = json.required("location", Json::point)?;
        let mut spawn = Spawn::default();
        spawn.max = json.optional("count", Json::number)?.unwrap_or(1);
        let shortest = json.optional("minDelay", minutes)?.unwrap_or(5);
        let longest = json.optional("maxDelay", minutes)?.unwrap_or(10);
        spawn.min_minutes = shortest.min(longest);
        spawn.max_minutes = (shortest != longest).then_some(shortest.max(longest));
        let ground = if let Some(bounds) = json.optional("spawnBounds", Json::bounds)? {
            spawn.z = Some(bounds.ceiling.unwrap_or(i8::MAX.into()));
            vec![bounds.ground]
        } else if let Some(ground) = grounds.of(json, map) {
            ground.clone()
        } else {
            let range = json.optional::<i16>("homeRange", Json::number)?;
            let range = i32::from(range.unwrap_or(0).max(0));
            let corner = |by| Point2::new(i32::from(spot.x) + by, i32::from(spot.y) + by);
            spawn.z = Some(i16::from(spot.z) + HEADROOM);
            vec![Rect::new(corner(-range), corner(range + 1))]
        };
        spawn.areas = ground.into_iter().map(area).collect();
        let mut entries = Vec::new();
        for entry in json.optional("entries", Json::list)?.unwrap_or_default() {
            let class = entry.required("name", Json::name)?.to_owned();
            let most = entry.optional("maxCount", Json::number)?;
            let most = most.unwrap_or(spawn.max).min(spawn.max);
            if most > 0 && entry.optional("probability", Json::number)? != Some(0) {
                entries.push(Entry { class, most });
            }
        }
        Ok(Self {
            map,
            entries,
            spawn,
        })
    }
}

impl Grounds {
    fn of(&self, spawner: &Json, map: MapId) -> Option<&Vec<Rect>> {
        let name = spawner.required("region", Json::name).ok()?;
        self.0.get(&(map, name.to_owned()))
    }

    /// Reports what the spawner `json`, which converted, had to leave behind.
    pub(super) fn account(&self, json: &Json, map: MapId, at: &At, report: &mut Report) {
        json.drop_others(KIND, &USED, report);
        let entries = json.required("entries", Json::list).unwrap_or_default();
        let chance = |entry: &Json| entry.required::<i64>("probability", Json::number).ok();
        if entries
            .windows(2)
            .any(|pair| chance(&pair[0]) != chance(&pair[1]))
        {
            report.dropped(KIND, "probability");
        }
        for entry in entries {
            entry.drop_others(KIND, &["name", "maxCount", "probability"], report);
        }
        if json.get("region").is_some() && self.of(json, map).is_none() {
            report.guess(
                at.clone(),
                "its region is unknown, so it spawns where it stands",
            );
        }
    }
}

impl Entry {
    /// The level, if it is a treasure chest.
    pub(super) fn chest_level(&self) -> Option<u8> {
        let level = letters(&self.class)
            .strip_prefix("treasurechestlevel")?
            .parse();
        level.ok().filter(|level| (1..=4).contains(level))
    }
}

/// `[days.]hours:minutes[:seconds]` in whole minutes, at least 1.
fn minutes(delay: &Json) -> Result<u32, String> {
    let text = delay.text()?;
    let seconds = || {
        let mut parts = text.splitn(3, ':');
        let first = parts.next()?;
        let (days, hours) = first.split_once('.').unwrap_or(("0", first));
        let minutes = parts.next()?;
        let seconds = parts.next().unwrap_or("0").split('.').next()?;
        let parts = [(days, 86_400), (hours, 3_600), (minutes, 60), (seconds, 1)];
        parts.into_iter().try_fold(0_u32, |sum, (number, unit)| {
            sum.checked_add(number.parse::<u32>().ok()?.checked_mul(unit)?)
        })
    };
    let seconds = seconds().ok_or_else(|| format!("`{text}` is not a time such as 00:05:00"))?;
    Ok((seconds.saturating_add(30) / 60).max(1))
}

fn area(ground: Rect) -> SpawnArea {
    let edge = |at: i32| u16::try_from(at.max(0)).unwrap_or(u16::MAX);
    let mut area = SpawnArea::default();
    (area.x1, area.y1) = (edge(ground.start.x), edge(ground.start.y));
    (area.x2, area.y2) = (edge(ground.end.x - 1), edge(ground.end.y - 1));
    area
}

/// The spawn regions that UOX3 gave the root, each with its map.
pub(super) fn of_uox<'a>(
    reader: &Reader<'a>,
) -> impl Iterator<Item = (MapId, &'a Spawn)> + use<'a> {
    let files = reader.root.contents(Kind::Spawns);
    let files = files
        .filter(|file| file.origin.is_from("uox"))
        .filter_map(|file| {
            let folder = file.path[Kind::Spawns.place().len()..].split('/').next()?;
            match file.value {
                Content::Spawns(spawns) => Some((MapId::from_name(folder).ok()?, &spawns.spawn)),
                _ => None,
            }
        });
    files.flat_map(|(map, spawns)| spawns.iter().map(move |spawn| (map, spawn)))
}

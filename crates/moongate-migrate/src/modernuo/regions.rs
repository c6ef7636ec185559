//! `regions.json`: the regions of every map, each after its parent.

use std::collections::{BTreeMap, HashMap};

use moongate_content::{Region, RegionArea, RegionFile};
use moongate_values::{MapId, Music, Named, RegionType};

use super::json::Json;
use super::reader::{Input, Reader, letters};
use crate::{At, Error, Report, map_folder};

const KIND: &str = "regions";
const USED: [&str; 14] = [
    "$type",
    "Map",
    "Name",
    "Priority",
    "Parent",
    "Area",
    "GoLocation",
    "Entrance",
    "Music",
    "RuneName",
    "GuardsDisabled",
    "NoLogoutDelay",
    "MinExpansion",
    "MaxExpansion",
];
/// The maps of a current client are those of this expansion.
const LATEST_EXPANSION: &str = "EJ";

#[derive(Default)]
struct Regions {
    file: RegionFile,
    by_name: HashMap<String, usize>,
}

pub(super) fn read(input: &Input, reader: &mut Reader<'_>) -> Result<(), Error> {
    let mut maps = BTreeMap::<MapId, Regions>::new();
    for entry in reader.json_list(input, &input.name)? {
        let at = At::new(&input.name, entry.line);
        let name = entry.required("Name", Json::name).unwrap_or("(unnamed)");
        let last = entry.required("MaxExpansion", Json::name);
        if let Some(last) = last
            .ok()
            .filter(|last| !last.eq_ignore_ascii_case(LATEST_EXPANSION))
        {
            let why = format_args!("only on the maps of older expansions: up to {last}");
            reader.report().skipped(KIND, at, name, why);
            continue;
        }
        entry.drop_others(KIND, &USED, reader.report());
        let read = entry.required("Map", Json::map).and_then(|map| {
            let known = maps.entry(map).or_default();
            Ok((map, region(&entry, known, &at, reader.report())?, known))
        });
        match read {
            Ok((_, region, known)) if known.by_name.contains_key(name) && region.name.is_some() => {
                let why = "an earlier region of the map has its name";
                reader.report().skipped(KIND, at, name, why);
            }
            Ok((map, region, known)) => {
                reader.report().converted(KIND, at, name, path(map));
                let index = known.file.region.len();
                known
                    .by_name
                    .extend(region.name.clone().map(|name| (name, index)));
                known.file.region.push(region);
            }
            Err(why) => reader.malformed(KIND, at, name, why),
        }
    }
    for (map, mut regions) in maps {
        reader.root.give_weather(map, &mut regions.file);
        reader.add(&path(map), &input.name, regions.file);
    }
    Ok(())
}

fn path(map: MapId) -> String {
    format!("{}.toml", map_folder(map))
}

fn region(entry: &Json, known: &Regions, at: &At, report: &mut Report) -> Result<Region, String> {
    let parent_name = entry.optional("Parent", |parent| parent.required("Name", Json::name))?;
    let parent = parent_name.and_then(|name| Some(&known.file.region[*known.by_name.get(name)?]));
    if let (Some(name), None) = (parent_name, parent) {
        let message = format_args!("`{name}` is no earlier region of this map; there is no parent");
        report.guess(at.clone(), message);
    }
    let mut region = parent.map(rules_of).unwrap_or_default();
    let class = entry.optional("$type", Json::name)?.unwrap_or("Region");
    match kind_of(class) {
        Some(kind) => set_kind(&mut region, kind),
        None => report.guess(
            at.clone(),
            format_args!("`{class}` is read as a plain region"),
        ),
    }
    let text = |key| {
        entry
            .optional(key, Json::text)
            .map(|text| text.filter(|text| !text.is_empty()).map(str::to_owned))
    };
    region.name = text("Name")?;
    region.rune_name = text("RuneName")?.or(region.rune_name);
    region.priority = entry
        .optional("Priority", Json::number)?
        .unwrap_or(region.priority);
    region.areas = entry.required("Area", areas)?;
    region.go_location = entry.optional("GoLocation", Json::point)?;
    region.entrance = entry.optional("Entrance", Json::point)?;
    region.guarded &= entry.optional("GuardsDisabled", Json::flag)? != Some(true);
    region.instant_logout |= entry.optional("NoLogoutDelay", Json::flag)? == Some(true);
    match text("Music")?.map(|name| Music::from_name(&name)) {
        Some(Ok(music)) => region.music = Some(music),
        Some(Err(error)) => {
            report.warning(at.clone(), error);
            report.dropped(KIND, "Music");
        }
        None => {}
    }
    Ok(region)
}

/// In ModernUO a region asks its parent about every rule; here only music and season pass down.
fn rules_of(parent: &Region) -> Region {
    let mut child = parent.clone();
    child.parent = child.name.take();
    child.music = None;
    if !matches!(parent.kind, RegionType::Dungeon | RegionType::Jail) {
        child.kind = RegionType::Base;
    }
    child
}

fn kind_of(class: &str) -> Option<RegionType> {
    match letters(class).trim_end_matches("region") {
        "" => Some(RegionType::Base),
        kind => RegionType::from_name(kind).ok(),
    }
}

fn set_kind(region: &mut Region, kind: RegionType) {
    if kind == RegionType::Base {
        return;
    }
    region.kind = kind;
    region.housing = false;
    region.guarded |= matches!(kind, RegionType::Town | RegionType::Guarded);
    if matches!(kind, RegionType::Jail | RegionType::GreenAcres) {
        [region.recall_in, region.recall_out] = [false; 2];
        [region.gate_in, region.gate_out, region.mark] = [false; 3];
        [region.teleport_in, region.teleport_out] = [false; 2];
    }
}

fn areas(list: &Json) -> Result<Vec<RegionArea>, String> {
    let area = |json: &Json| {
        let bounds = json.bounds()?;
        if bounds
            .floor
            .zip(bounds.ceiling)
            .is_some_and(|(floor, ceiling)| ceiling <= floor)
        {
            return Err("an area ends below its start".to_owned());
        }
        let mut area = RegionArea::default();
        (area.bounds, area.z1, area.z2) = (bounds.ground, bounds.floor, bounds.ceiling);
        Ok(area)
    };
    match list.list()? {
        [] => Err("the list is empty".into()),
        list => list.iter().map(area).collect(),
    }
}

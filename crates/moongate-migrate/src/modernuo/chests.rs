//! Spawn regions of treasure chests, from the spawners.

use std::collections::BTreeSet;

use moongate_content::{Item, SpawnFile};
use moongate_values::MapId;

use super::COMMAND;
use super::reader::{Input, Reader};
use super::spawners::{self, Grounds, Spawner};
use crate::inherit::Inherits;
use crate::root::Extent;
use crate::{At, Error, Kind, map_folder};

const KIND: &str = "chest spawners";
const PREFIX: &str = "treasure_chest_level_";

pub(super) fn read(input: &Input, reader: &mut Reader<'_>) -> Result<(), Error> {
    let grounds = Grounds::new(reader);
    let items = reader.contents(Kind::Items).into_iter().flat_map(Item::all);
    let names = items.flat_map(|item| item.aliases.iter().chain([&item.id]));
    let chests: BTreeSet<_> = names
        .filter(|name| name.starts_with(PREFIX))
        .cloned()
        .collect();
    // Loose folders show no items, and the starter root has the chests.
    let is_known = |id: &String| chests.contains(id) || reader.root.extent == Extent::Loose;
    let known: BTreeSet<_> = (1..=4).map(template).filter(is_known).collect();
    let filled = filled_by_uox(reader);
    for file in spawners::files(input)? {
        let source_map = file.current_map();
        for (index, json) in reader.json_list(input, &file.name)?.iter().enumerate() {
            let (at, name) = (At::new(&file.name, json.line), format!("spawner {index}"));
            let Ok(source_map) = source_map else {
                continue;
            };
            let spawner = match Spawner::parse(json, &grounds) {
                Ok(spawner) => spawner,
                Err(why) => {
                    reader.fault(at, &why);
                    continue;
                }
            };
            let (mut spawn, mut most) = (spawner.spawn, 0_u32);
            for entry in &spawner.entries {
                if let Some(level) = entry.chest_level() {
                    spawn.item_ids.push(template(level));
                    most = most.saturating_add(entry.most);
                }
            }
            if spawn.item_ids.is_empty() {
                continue;
            }
            if filled.contains(&spawner.map) {
                let why = "UOX3 has its own on the map (modernuo-chests adds these all the same)";
                reader.report().skipped(KIND, at, name, why);
                continue;
            }
            if let Some(id) = spawn.item_ids.iter().find(|id| !known.contains(*id)) {
                let why = format_args!("the root lacks the starter's chest: {id}");
                reader.report().skipped(KIND, at, name, why);
                continue;
            }
            spawn.id = file.id(source_map, "chest", index);
            spawn.max = spawn.max.min(most);
            reader.report().converted(KIND, at, name, &spawn.id);
            let mut converted = SpawnFile::default();
            converted.spawn.push(spawn);
            let path = format!("{}/treasure_chests.toml", map_folder(spawner.map));
            reader.add(&path, &input.name, converted);
        }
    }
    Ok(())
}

/// The maps on which UOX3 spawns treasure, unless their chests are asked for.
fn filled_by_uox(reader: &Reader<'_>) -> BTreeSet<MapId> {
    let is_asked =
        |map| reader.conversion.report.command != COMMAND || reader.options.maps.contains(&map);
    let spawns = spawners::of_uox(reader);
    let treasure =
        spawns.filter(|(_, spawn)| spawn.item_ids.iter().any(|id| id.contains("treasure")));
    treasure
        .map(|(map, _)| map)
        .filter(|map| !is_asked(*map))
        .collect()
}

fn template(level: u8) -> String {
    format!("{PREFIX}{level}")
}

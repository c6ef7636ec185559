//! Spawn regions of creatures, from the spawners.

use std::collections::{BTreeMap, BTreeSet};

use moongate_content::{Spawn, SpawnFile};
use moongate_values::{MapId, Named};

use super::json::Json;
use super::mobiles::Mobiles;
use super::reader::{Input, Reader, letters};
use super::spawners::{self, Entry, Grounds, KIND, Spawner, SpawnerFile};
use super::{COMMAND, Part};
use crate::{At, Error, file_name, map_folder};

const DOUBLE: &str = "UOX3 already fills the map (--maps converts it all the same)";
const GUILDMASTER: &str = "guildmaster";

struct Spawns {
    mobiles: Mobiles,
    grounds: Grounds,
    /// The maps that get nothing but the guildmasters that UOX3 lacks.
    filled: BTreeSet<MapId>,
    only: Option<String>,
}

/// One kind of creature in a spawner.
struct Share {
    /// None if the root has no template for it.
    mobiles: Vec<String>,
    most: u32,
}

pub(super) fn read(input: &Input, reader: &mut Reader<'_>) -> Result<(), Error> {
    let options = reader.options;
    let filled = spawners::of_uox(reader).filter(|(_, spawn)| spawn.item_ids.is_empty());
    let is_asked = !options.maps.is_empty() || options.only.is_some();
    let spawns = Spawns {
        mobiles: Mobiles::new(reader),
        grounds: Grounds::new(reader),
        filled: filled.map(|(map, _)| map).filter(|_| !is_asked).collect(),
        only: options.only.as_deref().map(letters),
    };
    let mut files = BTreeMap::<_, Vec<_>>::new();
    for file in spawners::files(input)? {
        files.entry(file.map).or_default().push(file);
    }
    for map in MapId::ALL.iter().copied().map(Some).chain([None]) {
        if !options.maps.is_empty() && map.is_none_or(|map| !options.maps.contains(&map)) {
            continue;
        }
        let part = [
            Some(Part::Spawns.command()),
            map.map(map_folder),
            spawns.only.clone(),
        ];
        let part: Vec<_> = part.into_iter().flatten().collect();
        reader.conversion.supersede(&part.join("-"));
        let before = reader.conversion.files().count();
        for file in files.remove(&map).unwrap_or_default() {
            for (index, json) in reader.json_list(input, &file.name)?.iter().enumerate() {
                spawns.convert(&file, index, json, reader);
            }
        }
        let is_filled = map.is_some_and(|map| spawns.filled.contains(&map));
        if reader.conversion.files().count() == before && !is_filled {
            reader.conversion.keep_earlier();
        }
    }
    Ok(())
}

impl Spawns {
    fn convert(&self, file: &SpawnerFile, index: usize, json: &Json, reader: &mut Reader<'_>) {
        let (at, name) = (At::new(&file.name, json.line), format!("spawner {index}"));
        let source_map = match file.current_map() {
            Ok(map) => map,
            Err(why) => return reader.report().skipped(KIND, at, name, why),
        };
        let spawner = match Spawner::parse(json, &self.grounds) {
            Ok(spawner) => spawner,
            Err(why) => return reader.malformed(KIND, at, name, why),
        };
        let is_filled = self.filled.contains(&spawner.map);
        let wanted = |entry: &&Entry| self.is_wanted(entry, is_filled);
        let wanted: Vec<_> = spawner.entries.iter().filter(wanted).collect();
        if wanted.is_empty() {
            let why = match &spawner.entries[..] {
                [] => "it spawns nothing",
                // These have a row of their own.
                entries if entries.iter().all(|entry| entry.chest_level().is_some()) => return,
                _ if is_filled => DOUBLE,
                _ => "it has no class that --only asks for",
            };
            return reader.report().skipped(KIND, at, name, why);
        }
        let mut unknown = Vec::new();
        let mut shares = BTreeMap::<_, u32>::new();
        for entry in &spawner.entries {
            let is_wanted = self.is_wanted(entry, is_filled);
            let mobiles = if is_wanted {
                self.mobiles.spawned_for(&entry.class)
            } else {
                Vec::new()
            };
            if is_wanted && mobiles.is_empty() {
                unknown.push(entry.class.as_str());
                let class = format_args!("class {}, which has no template", entry.class);
                reader.report().dropped(KIND, class);
            }
            // Each class without a template keeps a share of its own.
            let stranger = mobiles.is_empty().then(|| letters(&entry.class));
            let most = shares.entry((mobiles, stranger)).or_default();
            *most = most.saturating_add(entry.most);
        }
        let shares = shares
            .into_iter()
            .map(|((mobiles, _), most)| Share { mobiles, most });
        let mut spawn = spawner.spawn;
        spawn.id = file.id(source_map, COMMAND, index);
        let mut converted = SpawnFile::default();
        converted.spawn = divide(&spawn, shares.collect());
        if converted.spawn.is_empty() {
            reader.lacks_templates = true;
            let why = format_args!("no mobile template: {}", unknown.join(", "));
            return reader.report().skipped(KIND, at, name, why);
        }
        self.grounds
            .account(json, spawner.map, &at, reader.report());
        let ids: Vec<_> = converted
            .spawn
            .iter()
            .map(|spawn| spawn.id.as_str())
            .collect();
        reader.report().converted(KIND, at, name, ids.join(", "));
        let only = self.only.as_deref().or(is_filled.then_some(GUILDMASTER));
        let stem = only.map_or_else(|| file.stem.clone(), |only| file_name(only) + "s");
        let path = format!("{}/{COMMAND}_{stem}.toml", map_folder(spawner.map));
        reader.add(&path, &file.name, converted);
    }

    fn is_wanted(&self, entry: &Entry, is_filled: bool) -> bool {
        let class = letters(&entry.class);
        if is_filled {
            return class.ends_with(GUILDMASTER) && self.mobiles.is_new_to_uox(&entry.class);
        }
        entry.chest_level().is_none() && self.only.as_ref().is_none_or(|only| class.ends_with(only))
    }
}

/// The regions that together hold what one spawner did. A kind with a limit of its own gets a
/// region of its own, and the rest share one. What has no template leaves its room empty.
fn divide(whole: &Spawn, mut shares: Vec<Share>) -> Vec<Spawn> {
    let region = |id: String, mobiles: Vec<String>, max: u64| {
        let mut spawn = whole.clone();
        (spawn.id, spawn.mobile_ids) = (id, mobiles);
        spawn.max = max.try_into().unwrap_or(whole.max);
        spawn
    };
    // The lowest limit comes last.
    shares.sort_by_key(|share| std::cmp::Reverse(share.most));
    let limited = shares.iter().filter(|share| share.most < whole.max);
    let has_unlimited = limited.clone().count() < shares.len();
    let needed = limited.map(|share| u64::from(share.most)).sum::<u64>() + u64::from(has_unlimited);
    let (mut regions, mut room) = (Vec::new(), u64::from(whole.max));
    let all_fit = needed <= room;
    loop {
        let kinds = shares.len() as u64;
        // Where the limits add up to more than the count, only those below an even share bind.
        let binds = |share: &mut Share| {
            share.most < whole.max && (all_fit || u64::from(share.most) * kinds <= room)
        };
        let Some(share) = shares.pop_if(binds) else {
            break;
        };
        room -= u64::from(share.most);
        if let Some(first) = share.mobiles.first() {
            let id = format!("{}_{first}", whole.id);
            regions.push(region(id, share.mobiles, share.most.into()));
        }
    }
    let kinds = shares.len() as u64;
    let known = shares
        .iter()
        .filter(|share| !share.mobiles.is_empty())
        .count() as u64;
    if known > 0 {
        let max = ((room * known + kinds / 2) / kinds).max(1);
        let mobiles = shares.into_iter().flat_map(|share| share.mobiles).collect();
        regions.push(region(whole.id.clone(), mobiles, max));
    }
    regions.reverse();
    regions
}

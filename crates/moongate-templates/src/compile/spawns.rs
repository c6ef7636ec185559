//! NPC lists and spawn regions.

use moongate_content::{NpcList, NpcListFile, Spawn, SpawnFile};
use moongate_values::{MapId, Named};

use super::declared::Declared;
use crate::catalog::{NpcChoice, Templates, Weighted};
use crate::files::{File, Place};
use crate::graph::Link;
use crate::report::Report;
use crate::{ItemTemplate, MobileTemplate, NpcTable, SpawnRegion};

const FOLDER: &str = "templates/spawns/";

pub(super) fn npc_lists(
    mobiles: &Templates<MobileTemplate>,
    report: &mut Report<'_>,
) -> Templates<NpcTable> {
    const FOLDER: &str = "templates/npc_lists/";
    let entries = report.entries(FOLDER, "npc_list", |file: NpcListFile| file.npc_list);
    let mut declared = Declared::new("NPC list", FOLDER, entries, |list| &list.id, report);
    let links: Vec<_> = (0..declared.entries.len())
        .map(|index| check_list(&mut declared, index, mobiles, report))
        .collect();
    declared.build_in_order(&links, report, |_, keys, nested, _| {
        let (mut choices, mut nested) = (Weighted::default(), nested.into_iter().flatten());
        for entry in &keys.entries {
            let choice = match &entry.mobile_id {
                Some(id) => mobiles.get(id).cloned().map(NpcChoice::Mobile),
                None => nested.next().map(NpcChoice::List),
            };
            if let Some(choice) = choice {
                choices.push(entry.weight.into(), choice);
            }
        }
        NpcTable::new(keys, choices)
    })
}

/// Checks one list, and gives its links to others.
fn check_list(
    declared: &mut Declared<NpcList>,
    index: usize,
    mobiles: &Templates<MobileTemplate>,
    report: &mut Report<'_>,
) -> Vec<Link> {
    let (at, list) = &declared.entries[index];
    let mut links = Vec::new();
    for (at, entry) in at.each("entries", &list.entries) {
        match (&entry.mobile_id, &entry.npc_list_id) {
            (Some(id), None) => _ = mobiles.registry.resolve(at.key("mobile_id"), id, report),
            (None, Some(id)) => links.extend(declared.registry.link(
                index,
                at.key("npc_list_id"),
                id,
                report,
            )),
            _ => {
                _ = report.error(
                    at,
                    "conflict",
                    "an entry needs exactly one of `mobile_id` and `npc_list_id`",
                )
            }
        }
    }
    links
}

pub(super) fn compile(
    items: &Templates<ItemTemplate>,
    mobiles: &Templates<MobileTemplate>,
    lists: &Templates<NpcTable>,
    report: &mut Report<'_>,
) -> Templates<SpawnRegion> {
    let files = report.files;
    let entries = report.entries(FOLDER, "spawn", |file: SpawnFile| file.spawn);
    let declared = Declared::new("spawn region", FOLDER, entries, |spawn| &spawn.id, report);
    let mut last_file = None;
    declared.build(|at, keys| {
        let map = map_of(&files[at.file]);
        if last_file.replace(at.file) != Some(at.file) && map.is_none() {
            refuse_folder(at.file, "spawn regions", &[], report);
        }
        check_region(at, &keys, report);
        let mut npcs = Weighted::default();
        for mobile in mobiles.resolve_each(at, "mobile_ids", &keys.mobile_ids, report) {
            npcs.push(1, NpcChoice::Mobile(mobile));
        }
        // With the sum of its weights, a list's entries stand in the pool as if they were its own.
        for list in lists.resolve_each(at, "npc_list_ids", &keys.npc_list_ids, report) {
            npcs.push(list.total_weight(), NpcChoice::List(list));
        }
        let items = items.resolve_each(at, "item_ids", &keys.item_ids, report);
        SpawnRegion::new(keys, map.unwrap_or(MapId::Felucca), npcs, items)
    })
}

fn map_of(file: &File) -> Option<MapId> {
    MapId::from_name(file.set_folder()?).ok()
}

/// Reports a file that does not lie in the folder of a map, or in one of `others`.
pub(super) fn refuse_folder(file: usize, what: &str, others: &[&str], report: &mut Report<'_>) {
    let mut known = others.to_vec();
    known.extend(MapId::ALL.iter().map(|map| map.name()));
    let meant = report.files[file]
        .set_folder()
        .and_then(|folder| report.suggestion(folder, known.iter().copied()));
    report
        .error(
            Place::top(file),
            "unknown-name",
            format!("{what} must lie in the folder of a map"),
        )
        .mend(meant.unwrap_or_else(|| format!("the folders are `{}`", known.join("`, `"))));
}

fn check_region(at: Place<'_>, spawn: &Spawn, report: &mut Report<'_>) {
    let has_npcs = !spawn.mobile_ids.is_empty() || !spawn.npc_list_ids.is_empty();
    if has_npcs && !spawn.item_ids.is_empty() {
        report
            .error(
                at.key("item_ids"),
                "conflict",
                "a region spawns NPCs or items, not both",
            )
            .mend("make two regions of it");
    } else if !has_npcs && spawn.item_ids.is_empty() {
        report
            .error(
                at,
                "missing-key",
                format!("the region `{}` has nothing to spawn", spawn.id),
            )
            .mend("give it `mobile_ids`, `npc_list_ids` or `item_ids`");
    }
    if let Some(max) = spawn.max_minutes.filter(|max| spawn.min_minutes > *max) {
        let message = format!(
            "`min_minutes` ({}) is above `max_minutes` ({max})",
            spawn.min_minutes
        );
        report.error(at.key("min_minutes"), "conflict", message);
    }
    for (at, area) in at
        .each("areas", &spawn.areas)
        .chain(at.each("exclude", &spawn.exclude))
    {
        if area.x1 > area.x2 || area.y1 > area.y2 {
            report
                .error(at, "invalid-value", "the corners of this area are reversed")
                .mend("`x1` must not be above `x2`, nor `y1` above `y2`");
        }
    }
}

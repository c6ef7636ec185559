//! `[REGIONSPAWN n]`.

use moongate_content::{Spawn, SpawnArea, SpawnFile};
use moongate_values::MapId;

use super::Era;
use super::dfn::{Block, Folder, Line};
use super::expand::expand;
use super::ids::{self, Ids};
use super::job::Job;
use super::lists::Lists;
use super::npc_lists::{Npc, Npcs};
use super::numbers::WORD;
use crate::{Error, Kind, file_name, map_folder};

pub(super) const ROW: &str = "spawn regions";

/// A region of UOX3's, which can spawn both NPCs and items.
struct Draft {
    /// All but what it spawns.
    spawn: Spawn,
    map: Option<MapId>,
    corners: [u16; 4],
    max_npcs: u32,
    max_items: u32,
    is_instanced: bool,
}

pub(super) fn convert(
    job: &Job<'_>,
    folder: &Folder,
    npcs: &Npcs<'_>,
    lists: &Lists<'_>,
) -> Result<(), Error> {
    let blocks = || folder.of_kind("regionspawn");
    let expanded = expand(job, folder, "regionspawn ", blocks())?;
    let mut taken = Ids::default();
    for block in blocks() {
        let Some(number) = job.block_number(ROW, block) else {
            continue;
        };
        let run = expanded[block.index].runs.first();
        let draft = read(job, run.map_or(&[], |run| &run.lines));
        let (map, regions) = match draft.regions(job, block, npcs, lists) {
            Ok(found) => found,
            Err(why) => {
                job.skipped(ROW, block, why);
                continue;
            }
        };
        let mut file = SpawnFile::default();
        for (suffix, mut spawn) in ["", "_items"].into_iter().zip(regions) {
            spawn.id = taken.fresh(&format!("{}_{number}{suffix}", map_folder(map)));
            file.spawn.push(spawn);
        }
        let ids = Vec::from_iter(file.spawn.iter().map(|spawn| spawn.id.as_str()));
        job.converted(ROW, block, ids.join(" and "));
        job.add(&path(job, block, map), &block.spot.file, file);
    }
    Ok(())
}

fn read(job: &Job<'_>, lines: &[&Line]) -> Draft {
    let mut draft = Draft {
        spawn: Spawn::default(),
        map: Some(MapId::Felucca),
        corners: [0; 4],
        max_npcs: 0,
        max_items: 0,
        is_instanced: false,
    };
    let spawn = &mut draft.spawn;
    for line in lines {
        match line.tag.as_str() {
            "name" => spawn.name.clone_from(&line.use_up().value),
            "world" => draft.map = job.map(line, &line.value),
            "instanceid" => draft.is_instanced = job.int(line) != 0,
            "x1" => draft.corners[0] = job.within(line, WORD),
            "y1" => draft.corners[1] = job.within(line, WORD),
            "x2" => draft.corners[2] = job.within(line, WORD),
            "y2" => draft.corners[3] = job.within(line, WORD),
            "maxnpcs" => draft.max_npcs = job.within(line, WORD),
            "maxitems" => draft.max_items = job.within(line, WORD),
            "mintime" => spawn.min_minutes = job.within(line, WORD),
            "maxtime" => spawn.max_minutes = Some(job.within(line, WORD)),
            "call" => spawn.call = job.within(line, 1..=0xFFFF),
            "onlyoutside" => spawn.only_outside = job.int(line) == 1,
            "prefz" => spawn.pref_z = job.height(line, &line.value).into(),
            "defz" => spawn.z = Some(job.height(line, &line.value).into()),
            "excludearea" => match <[&str; 4]>::try_from(line.fields()) {
                Ok(corners) => spawn
                    .exclude
                    .push(area(corners.map(|it| job.word(line, it)))),
                Err(_) => job.warn(line, "UOX3 ignores this without four numbers"),
            },
            _ => {}
        }
    }
    let times = [
        spawn.min_minutes,
        spawn.max_minutes.unwrap_or(spawn.min_minutes),
    ];
    spawn.min_minutes = times[0].min(times[1]);
    spawn.max_minutes = (times[0] != times[1]).then_some(times[0].max(times[1]));
    spawn.areas = vec![area(draft.corners)];
    draft
}

impl Draft {
    /// A region for its NPCs and one for its items, or else why there is neither.
    fn regions(
        mut self,
        job: &Job<'_>,
        block: &Block,
        npcs: &Npcs<'_>,
        lists: &Lists<'_>,
    ) -> Result<(MapId, Vec<Spawn>), &'static str> {
        let map = self.map.ok_or("its world is no map of the client's")?;
        let [x1, y1, x2, y2] = self.corners;
        if !job.writes(Kind::Spawns) {
            return Err("there is no --spawns-destination");
        } else if !is_in_era(job, block) {
            return Err("it is for other eras");
        } else if self.is_instanced {
            return Err("it is in an instance");
        } else if self.corners == [0; 4] {
            return Err("it has no area");
        } else if x1 > x2 || y1 > y2 {
            let message = "the region's corners are reversed; put them in order";
            job.report(|report| report.guess(block.spot.at(), message));
        }
        self.spawn.comment = ids::comment(block);
        let (mut of_npcs, mut of_items) = (self.spawn.clone(), self.spawn);
        (of_npcs.max, of_items.max) = (self.max_npcs, self.max_items);
        // What it spawns is never inherited.
        for line in block.lines.iter().filter(|line| !line.value.is_empty()) {
            add_npcs(job, npcs, line, &mut of_npcs);
            add_items(job, lists, line, &mut of_items);
        }
        let mut regions = vec![of_npcs, of_items];
        regions.retain(|it| it.mobile_ids.len() + it.npc_list_ids.len() + it.item_ids.len() > 0);
        if regions.is_empty() {
            return Err("it names nothing that exists");
        }
        if regions.extract_if(.., |region| region.max == 0).count() > 0 {
            let message = "without MAXNPCS no NPCs spawn, and without MAXITEMS no items";
            job.report(|report| report.warning(block.spot.at(), message));
        }
        if regions.is_empty() {
            return Err("its maximum is 0");
        }
        Ok((map, regions))
    }
}

fn add_npcs(job: &Job<'_>, npcs: &Npcs<'_>, line: &Line, spawn: &mut Spawn) {
    if matches!(line.tag.as_str(), "npc" | "npclist") {
        match npcs.find(job, line, &line.value, line.tag == "npclist") {
            Some(Npc::Mobile(id)) => spawn.mobile_ids.push(id.to_owned()),
            Some(Npc::List(list)) => spawn
                .npc_list_ids
                .extend(npcs.list_id(list).map(Into::into)),
            None => {}
        }
    }
}

fn add_items(job: &Job<'_>, lists: &Lists<'_>, line: &Line, spawn: &mut Spawn) {
    let target = match line.tag.as_str() {
        "item" => lists.item(job, line, &line.value),
        "itemlist" => lists.list(job, line, "itemlist", &line.value),
        _ => None,
    };
    if let Some(target) = target {
        spawn.item_ids.extend(lists.picks(target).ids(lists.items));
    }
}

fn is_in_era(job: &Job<'_>, block: &Block) -> bool {
    block.last("eras").is_none_or(|line| {
        let eras = line.use_up().fields().into_iter().filter_map(|name| {
            let era = name.parse::<Era>();
            era.map_err(|_| job.missing(line, "era", name)).ok()
        });
        Vec::from_iter(eras).contains(&job.era)
    })
}

fn area([x1, y1, x2, y2]: [u16; 4]) -> SpawnArea {
    let mut area = SpawnArea::default();
    (area.x1, area.y1, area.x2, area.y2) = (x1.min(x2), y1.min(y2), x1.max(x2), y1.max(y2));
    area
}

/// `spawn_felucca_town_yew.dfn` gives `felucca/uox_town_yew.toml`.
fn path(job: &Job<'_>, block: &Block, map: MapId) -> String {
    let mut parts = block.spot.file.rsplit('/');
    let (file, folder) = (parts.next().unwrap_or_default(), parts.next());
    if let Some(named) = folder.and_then(|folder| folder.parse::<MapId>().ok())
        && named != map
    {
        let message = format!("this lies in the folder of {named}, but its WORLD is {map}");
        job.report(|report| report.warning(block.spot.at(), message));
    }
    let map = map_folder(map);
    let name = file_name(file.rsplit_once('.').map_or(file, |(stem, _)| stem));
    let name = name.strip_prefix(&format!("spawn_{map}_")).unwrap_or(&name);
    format!("{}{map}/uox_{name}.toml", Kind::Spawns.place())
}

//! `[REGION n]`, with its `[MUSICLIST n]`, and the inns of `[INSTALOG]`.

use std::collections::{BTreeMap, HashSet};

use moongate_content::{Region, RegionArea, RegionFile};
use moongate_values::{MapId, Music, Point2, Rect, RegionType, Season};

use super::dfn::{Block, Folder, Line};
use super::job::Job;
use super::numbers::WORD;
use crate::{Kind, map_folder};

pub(super) const ROW: &str = "regions";
/// A region this large is a map's wilderness, which gives way to any other.
const WILDERNESS_TILES: i64 = 1_000_000;

pub(super) fn convert(job: &Job<'_>, folder: &Folder) {
    if !job.writes(Kind::Regions) {
        return;
    }
    let blocks = folder.of_kind("region");
    let blocks = blocks.filter_map(|block| Some((job.block_number(ROW, block)?, block)));
    let mut blocks = Vec::from_iter(blocks);
    // Where regions overlap, UOX3 takes the lowest number, and the loader the first in the file.
    blocks.sort_by_key(|(number, _)| *number);
    let (mut by_map, mut names) = (BTreeMap::<MapId, RegionFile>::new(), HashSet::new());
    for (number, block) in blocks {
        let (map, mut region) = match read(job, folder, block) {
            Ok(found) => found,
            Err(why) => {
                job.skipped(ROW, block, why);
                continue;
            }
        };
        if let Some(name) = &mut region.name {
            while !names.insert((map, name.to_lowercase())) {
                region.rune_name.get_or_insert_with(|| name.clone());
                *name = format!("{name} ({number})");
            }
        }
        let name = region.name.as_deref().unwrap_or("a region without a name");
        job.converted(ROW, block, format_args!("{name} in {map}"));
        by_map.entry(map).or_default().region.push(region);
    }
    if let Some(block) = folder.get("instalog") {
        add_inns(job, block, &mut by_map);
    }
    for block in folder.of_kind("musiclist") {
        job.merged("music lists", block, "into the regions that name it");
    }
    for (map, mut file) in by_map {
        job.root.give_weather(map, &mut file);
        let path = format!("{}{}.toml", Kind::Regions.place(), map_folder(map));
        job.add(&path, "regions", file);
    }
}

/// A region as UOX3 has it before any tag.
fn blank() -> Region {
    let mut region = Region::default();
    (region.housing, region.mark) = (false, false);
    (region.recall_in, region.recall_out) = (false, false);
    (region.gate_in, region.gate_out) = (false, false);
    region
}

fn read(job: &Job<'_>, folder: &Folder, block: &Block) -> Result<(MapId, Region), &'static str> {
    let (mut region, mut map, mut corners) = (blank(), Some(MapId::Felucca), [0; 4]);
    for line in block.lines.iter().filter(|line| !line.value.is_empty()) {
        let is_on = || job.int(line) == 1;
        match line.tag.as_str() {
            "disabled" if is_on() => return Err("it is disabled"),
            "instanceid" if job.int(line) != 0 => return Err("it is in an instance"),
            "parentregion" => return Err("the rules of its parent region hold there"),
            "name" => region.name = Some(line.use_up().value.clone()),
            "world" => map = job.map(line, &line.value),
            "dungeon" if is_on() => region.kind = RegionType::Dungeon,
            "guarded" => region.guarded = is_on(),
            "housing" => region.housing = is_on(),
            "mark" => region.mark = is_on(),
            "recall" => [region.recall_in, region.recall_out] = [is_on(); 2],
            "gate" => [region.gate_in, region.gate_out] = [is_on(); 2],
            "teleport" => [region.teleport_in, region.teleport_out] = [is_on(); 2],
            "musiclist" | "midilist" => region.music = music(job, folder, line),
            "appearance" => region.season = season(line),
            _ => {
                if read_corner(job, line, &mut corners) == Some(3) {
                    region.areas.extend(area(job, line, corners));
                }
            }
        }
    }
    if region.areas.is_empty() {
        return Err("it has no area");
    }
    let tiles = region.areas.iter().map(|area| {
        let Rect { start, end } = area.bounds;
        i64::from(end.x - start.x) * i64::from(end.y - start.y)
    });
    if tiles.sum::<i64>() > WILDERNESS_TILES {
        region.priority = 0;
    }
    region.kind = kind(&region);
    Ok((map.ok_or("its world is no map of the client's")?, region))
}

/// UOX3 has no kinds but dungeons; the name tells the others, and its jail is a dungeon.
fn kind(region: &Region) -> RegionType {
    let name = region.name.as_deref().unwrap_or_default().to_lowercase();
    if name == "jail" {
        RegionType::Jail
    } else if region.kind != RegionType::Base {
        region.kind
    } else if name.contains("town of") || name.contains("city of") {
        RegionType::Town
    } else if region.guarded {
        RegionType::Guarded
    } else {
        RegionType::Base
    }
}

/// Says which of `x1`, `y1`, `x2` and `y2` the line is.
fn read_corner(job: &Job<'_>, line: &Line, corners: &mut [i32; 4]) -> Option<usize> {
    let index = ["x1", "y1", "x2", "y2"]
        .iter()
        .position(|tag| *tag == line.tag)?;
    corners[index] = job.within(line, WORD);
    Some(index)
}

/// UOX3 includes both corners, and a region's area only the first.
fn area(job: &Job<'_>, line: &Line, [x1, y1, x2, y2]: [i32; 4]) -> Option<RegionArea> {
    let mut area = RegionArea::default();
    area.bounds = Rect::new(Point2::new(x1, y1), Point2::new(x2 + 1, y2 + 1));
    if area.bounds.is_empty() {
        job.warn(
            line,
            "this area's corners are reversed, so it holds no tile",
        );
        return None;
    }
    Some(area)
}

/// The first track of the list.
fn music(job: &Job<'_>, folder: &Folder, line: &Line) -> Option<Music> {
    let number = job.int(line);
    let list = folder.find("musiclist", &number.to_string());
    if list.is_none() && number != 0 {
        job.missing(line, "music list", &line.value);
    }
    let mut tracks = list?.lines.iter();
    let track = tracks.find(|line| matches!(line.tag.as_str(), "music" | "midi"))?;
    Music::from_number(job.within(track, WORD))
}

fn season(line: &Line) -> Option<Season> {
    let name = line.use_up().value.to_lowercase();
    name.replace("autumn", "fall").parse().ok()
}

/// Only one region holds on a tile, so an inn repeats the rules of the region around it.
fn add_inns(job: &Job<'_>, block: &Block, by_map: &mut BTreeMap<MapId, RegionFile>) {
    let (mut corners, mut map) = ([0; 4], Some(MapId::Felucca));
    let mut inns = BTreeMap::<_, Vec<_>>::new();
    for line in &block.lines {
        read_corner(job, line, &mut corners);
        if line.tag == "world" {
            map = job.map(line, &line.value);
        } else if line.tag == "instanceid"
            && job.int(line) == 0
            && let Some((map, area)) = map.zip(area(job, line, corners))
        {
            let holds = |it: &RegionArea| it.bounds.contains(area.bounds.start);
            let mut regions = by_map.entry(map).or_default().region.iter();
            let around = regions.position(|region| region.areas.iter().any(holds));
            inns.entry((map, around)).or_default().push(area);
        }
    }
    job.converted(ROW, block, format_args!("{} regions of inns", inns.len()));
    for ((map, around), areas) in inns {
        let regions = &mut by_map.entry(map).or_default().region;
        let mut inn = around.map_or_else(blank, |index| regions[index].clone());
        inn.parent = inn.name.take();
        inn.rune_name = inn.rune_name.or(inn.parent.clone());
        inn.priority = Region::default().priority + 1;
        (inn.areas, inn.instant_logout) = (areas, true);
        regions.push(inn);
    }
}

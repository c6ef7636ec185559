//! `[LOCATION n]`, filed as the travel menus file it.

use std::collections::{HashMap, HashSet};

use moongate_content::{LocationFile, NamedPlace};
use moongate_values::{MapId, Point3};

use super::dfn::{Block, Folder};
use super::job::Job;
use super::numbers::exact;
use crate::Kind;

const ROW: &str = "locations";

pub(super) fn convert(job: &Job<'_>, folder: &Folder, items: &Folder) {
    if !job.writes(Kind::Places) {
        return;
    }
    let (menus, mut seen) = (menu_entries(items), HashSet::new());
    for block in folder.of_kind("location") {
        let Some(number) = job.block_number(ROW, block) else {
            continue;
        };
        let Some(mut place) = read(job, block) else {
            job.skipped(ROW, block, "it is no spot on a map of the client's");
            continue;
        };
        let (menu, entry) = menus.get(&number).copied().unwrap_or_default();
        let mut names = [&block.label, entry, &block.heading].into_iter();
        let name = names.find(|name| !name.is_empty());
        place.name = name.map_or_else(|| format!("Location {number}"), str::to_owned);
        place.category = match menu {
            "" => "UOX3".to_owned(),
            menu => format!("UOX3/{}", menu.replace('/', "-")),
        };
        if !seen.insert((place.map, place.location, place.name.clone())) {
            job.merged(ROW, block, "into an earlier place of that name and spot");
            continue;
        }
        job.converted(ROW, block, &place.name);
        let mut file = LocationFile::default();
        file.location.push(place);
        job.add(Kind::Places.place(), &block.spot.file, file);
    }
}

fn read(job: &Job<'_>, block: &Block) -> Option<NamedPlace> {
    let mut place = NamedPlace::default();
    place.map = MapId::Felucca;
    for line in &block.lines {
        let fields = line.fields();
        let tags = match line.tag.as_str() {
            "location" => &["x", "y", "z", "world"][..],
            tag => &[tag],
        };
        for (tag, text) in tags.iter().zip(fields) {
            match *tag {
                "x" => place.location.x = job.word(line, text),
                "y" => place.location.y = job.word(line, text),
                "z" => place.location.z = job.height(line, text),
                "world" => place.map = job.map(line, text)?,
                _ => {}
            }
        }
    }
    (place.location != Point3::default()).then_some(place)
}

/// For each location that a menu goes to, the menu's title and the entry's text.
fn menu_entries(items: &Folder) -> HashMap<i32, (&str, &str)> {
    let mut entries = HashMap::new();
    for menu in items.of_kind("itemmenu") {
        for pair in menu
            .lines
            .windows(2)
            .filter(|pair| pair[1].tag == "goplace")
        {
            if let Some(number) = exact(&pair[1].value) {
                let entry = (menu.lines[0].text.as_str(), pair[0].value.as_str());
                entries.entry(number).or_insert(entry);
            }
        }
    }
    entries
}

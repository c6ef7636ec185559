//! `[CARVE n]`.

use std::collections::HashMap;

use moongate_content::{Carve, CarveEntry, CarveFile};

use super::dfn::{Block, Folder, Line};
use super::ids::{self, Ids, stem};
use super::job::Job;
use super::lists::Lists;
use crate::{Content, Kind};

const ROW: &str = "carve tables";
/// A longer comment above a table is more than its creature's name.
const MAX_HEADING: usize = 30;

/// Returns the id of each table, by its name in lower case.
pub(super) fn convert(
    job: &Job<'_>,
    folder: &Folder,
    lists: &Lists<'_>,
) -> HashMap<String, String> {
    let earlier = job.root.contents(Kind::Carves).flat_map(|file| {
        let tables = match file.value {
            Content::Carves(tables) => &tables.carve[..],
            _ => &[],
        };
        tables
            .iter()
            .map(move |it| (file.origin, &*it.comment, &*it.id))
    });
    let (mut taken, mut ids) = (Ids::after(earlier), HashMap::new());
    for block in folder.of_kind("carve") {
        if !job.writes(Kind::Carves) {
            job.skipped(ROW, block, "there is no --carve-destination");
            continue;
        }
        let mut table = Carve::default();
        table.comment = ids::comment(block);
        table.id = taken.stable(&table.comment, &wanted_id(block));
        let lines = block.lines.iter().filter(|line| line.tag == "additem");
        let entries = lines.filter_map(|line| entry(job, lists, block, line));
        table.entries = entries.collect();
        job.converted(ROW, block, &table.id);
        ids.insert(block.name().to_lowercase(), table.id.clone());
        let mut file = CarveFile::default();
        file.carve.push(table);
        job.add_like(Kind::Carves, block, file);
    }
    ids
}

fn wanted_id(block: &Block) -> String {
    match block.name().parse::<u32>() {
        Err(_) => stem(block.name()),
        Ok(_) if (1..=MAX_HEADING).contains(&block.heading.len()) => stem(&block.heading),
        Ok(number) => format!("carve_{number}"),
    }
}

fn entry(job: &Job<'_>, lists: &Lists<'_>, block: &Block, line: &Line) -> Option<CarveEntry> {
    let fields = line.fields();
    let target = lists.item(job, line, fields[0])?;
    if lists.picks(target).chance < 100 {
        job.guess(
            line,
            "a carve table cannot pick from a list with blanks; left it out",
        );
        return None;
    }
    let item = lists.items.folder.get(fields[0])?.index;
    // After a part of a human comes its name in the dictionary.
    let amount = fields.get(1).filter(|_| block.key != "carve human");
    let mut entry = CarveEntry::default();
    entry.item = lists.items.id(item).to_owned();
    entry.amount = job.amount(line, amount.copied());
    Some(entry)
}

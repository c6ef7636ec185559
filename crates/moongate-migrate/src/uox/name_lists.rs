//! `[RANDOMNAME n]`, and the dictionary that names and titles are looked up in.

use std::collections::{HashMap, HashSet};

use moongate_content::{NameFile, NameList};

use super::dfn::Line;
use super::ids::{Ids, stem};
use super::job::Job;
use super::source::Files;
use crate::Kind;

const ROW: &str = "name lists";
/// What UOX3's own lists hold, from number 1.
const IDS: &str = "male female orc lizardman daemon ratman balron bird ethereal_warrior centaur \
    pixie list_12 fire_gargoyle dark_father darknight_creeper impaler shadow_knight \
    golem_controller savage ancient_lich";
/// The dictionary has the name of each body at this number plus the body's.
const BODY_NAMES: u32 = 3000;

pub(super) struct NameLists<'a> {
    dictionary: HashMap<u32, &'a str>,
    /// By the list's name in lower case.
    ids: HashMap<String, String>,
}

impl<'a> NameLists<'a> {
    pub(super) fn convert(job: &Job<'_>, files: &'a Files) -> Self {
        let entries = files.dictionary.live().flat_map(|block| &block.lines);
        let entries = entries.filter_map(|line| Some((line.tag.parse().ok()?, &*line.value)));
        let mut lists = Self {
            dictionary: entries.collect(),
            ids: HashMap::new(),
        };
        let mut taken = Ids::default();
        for block in files.npcs.of_kind("randomname") {
            let (mut list, mut seen) = (NameList::default(), HashSet::new());
            let names = block.lines.iter();
            let names = names.filter_map(|line| lists.look_up(job, line, &line.text, None));
            list.names = names.filter(|name| seen.insert(name.clone())).collect();
            if list.names.is_empty() {
                job.skipped(ROW, block, "it is empty");
                continue;
            }
            let mut known = (1..).zip(IDS.split(' '));
            let known = known.find(|(number, _)| block.name().parse() == Ok(*number));
            let own = || format!("list_{}", stem(block.name()));
            list.id = taken.fresh(&known.map_or_else(own, |(_, id)| id.to_owned()));
            job.converted(ROW, block, &list.id);
            lists
                .ids
                .insert(block.name().to_lowercase(), list.id.clone());
            let mut file = NameFile::default();
            file.names.push(list);
            job.add(Kind::Names.place(), &block.spot.file, file);
        }
        lists
    }

    /// The id of the list that `line` names.
    pub(super) fn list(&self, job: &Job<'_>, line: &Line) -> Option<String> {
        let id = self.ids.get(&line.use_up().value.to_lowercase());
        if id.is_none() {
            job.missing(line, "name list", &line.value);
        }
        id.cloned()
    }

    /// The name or title that `line` gives to a mobile with `body`.
    pub(super) fn text(&self, job: &Job<'_>, line: &Line, body: Option<u16>) -> Option<String> {
        self.look_up(job, line, &line.value, body)
    }

    /// A number is an entry of the dictionary, and `#` the body's entry.
    fn look_up(&self, job: &Job<'_>, line: &Line, text: &str, body: Option<u16>) -> Option<String> {
        line.use_up();
        let number = match text.parse() {
            Ok(number) => Some(number),
            Err(_) if text == "#" => body.map(|body| BODY_NAMES + u32::from(body)),
            Err(_) => return Some(text.to_owned()).filter(|text| !text.is_empty()),
        };
        let entry = number.and_then(|number| self.dictionary.get(&number));
        if let Some(entry) = entry.filter(|entry| !entry.is_empty()) {
            if entry.contains(char::REPLACEMENT_CHARACTER) {
                job.guess(
                    line,
                    "bytes of its dictionary entry were replaced; try --encoding",
                );
            }
            return Some((*entry).to_owned());
        }
        if let Some(number) = number {
            let message = format!("the dictionary has no entry {number}; took the line's comment");
            job.guess(line, message);
        }
        Some(line.comment.clone()).filter(|comment| !comment.is_empty())
    }
}

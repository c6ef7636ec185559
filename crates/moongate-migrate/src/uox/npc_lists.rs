//! `[NPCLIST name]`.

use std::collections::HashMap;

use moongate_content::{NpcList, NpcListEntry, NpcListFile};

use super::dfn::{Block, Folder, Line};
use super::ids::{self, Ids, stem};
use super::job::Job;
use super::lists::{MAX_NESTING, nesting_fault};
use super::mobiles::{self, Mobiles};
use crate::Kind;

const ROW: &str = "NPC lists";

/// What spawn regions can name.
pub(super) struct Npcs<'a> {
    folder: &'a Folder,
    mobiles: &'a Mobiles<'a>,
    /// By the position of the block; `None` for a list that gives nothing.
    lists: HashMap<usize, Option<List>>,
    taken: Ids,
}

struct List {
    id: String,
    weight: u32,
    depth: usize,
}

pub(super) enum Npc<'a> {
    Mobile(&'a str),
    List(&'a Block),
}

pub(super) fn convert<'a>(job: &Job<'_>, folder: &'a Folder, mobiles: &'a Mobiles<'a>) -> Npcs<'a> {
    let mut npcs = Npcs {
        folder,
        mobiles,
        lists: HashMap::new(),
        taken: Ids::default(),
    };
    for block in folder.of_kind("npclist") {
        npcs.convert(job, block, &mut Vec::new());
    }
    for block in folder.live().filter(|block| block.row.get().is_none()) {
        if let Some(line) = block.last("npclist") {
            let how = format!("into what names it, as the list `{}`", line.use_up().value);
            job.merged(mobiles::ROW, block, how);
        }
    }
    npcs
}

impl<'a> Npcs<'a> {
    /// The NPC, or the list if `is_list`, that `line` calls `name`; or else what it plainly
    /// meant, or a warning.
    pub(super) fn find(
        &self,
        job: &Job<'_>,
        line: &Line,
        name: &str,
        is_list: bool,
    ) -> Option<Npc<'a>> {
        line.use_up();
        let what = if is_list { "NPC list" } else { "NPC" };
        let joined = name.replace(' ', "_");
        let tries = [(name, is_list), (&joined, is_list), (&joined, !is_list)];
        for (attempt, (tried, as_list)) in tries.into_iter().enumerate() {
            let Some(found) = self.named(tried, as_list) else {
                continue;
            };
            if attempt > 0 {
                let taken = if as_list { "list" } else { "NPC" };
                let message = format!("UOX3 finds no {what} `{name}`; took the {taken} `{tried}`");
                job.guess(line, message);
            }
            return Some(found);
        }
        job.missing(line, what, name);
        None
    }

    fn named(&self, name: &str, is_list: bool) -> Option<Npc<'a>> {
        let list = |name| self.folder.find("npclist", name).map(Npc::List);
        if is_list {
            return list(name);
        }
        let block = self.folder.get(name)?;
        match block.last("npclist") {
            Some(line) => list(&line.value),
            None => self.mobiles.id(block).map(Npc::Mobile),
        }
    }

    /// The id of a list, unless it gives nothing.
    pub(super) fn list_id(&self, block: &Block) -> Option<&str> {
        Some(&self.lists.get(&block.index)?.as_ref()?.id)
    }

    fn convert(&mut self, job: &Job<'_>, block: &'a Block, path: &mut Vec<usize>) {
        if self.lists.contains_key(&block.index) {
            return;
        }
        path.push(block.index);
        let entries = block.lines.iter();
        let entries = entries.filter_map(|line| self.entry(job, line, path));
        let (entries, depths): (Vec<_>, Vec<_>) = entries.unzip();
        path.pop();
        let Some(depth) = depths.into_iter().max() else {
            self.lists.insert(block.index, None);
            return job.skipped(ROW, block, "it names no NPC that exists");
        };
        let id = self.taken.fresh(&stem(block.name()));
        let weights = entries.iter().map(|entry| entry.weight);
        let weight = weights.fold(0, u32::saturating_add);
        let (mut list, mut file) = (NpcList::default(), NpcListFile::default());
        (list.id, list.comment, list.entries) = (id.clone(), ids::comment(block), entries);
        file.npc_list.push(list);
        if job.writes(Kind::NpcLists) {
            job.converted(ROW, block, &id);
            job.add_like(Kind::NpcLists, block, file);
        } else {
            job.skipped(ROW, block, "there is no --npc-lists-destination");
        }
        let list = List { id, weight, depth };
        self.lists.insert(block.index, Some(list));
    }

    /// Reads `[weight|]npc` or `[weight|]NPCLIST=name`, and says how deep it nests.
    fn entry(
        &mut self,
        job: &Job<'_>,
        line: &Line,
        path: &mut Vec<usize>,
    ) -> Option<(NpcListEntry, usize)> {
        let (weight, name) = job.weighted(line);
        let is_list = name == "npclist";
        let found = self.find(job, line, if is_list { &line.value } else { name }, is_list);
        let mut entry = NpcListEntry::default();
        entry.weight = weight;
        let nested = match found.filter(|_| weight > 0)? {
            Npc::List(nested) => nested,
            Npc::Mobile(id) => {
                entry.mobile_id = Some(id.to_owned());
                return Some((entry, 0));
            }
        };
        if !path.contains(&nested.index) && path.len() <= MAX_NESTING {
            self.convert(job, nested, path);
        }
        let nested = match self.lists.get(&nested.index) {
            Some(None) => return None,
            Some(Some(nested)) if nested.depth < MAX_NESTING => nested,
            _ => {
                job.guess(line, nesting_fault());
                return None;
            }
        };
        // UOX3 splices in a list that has no weight, which gives the odds of its whole weight.
        if line.tag == "npclist" {
            entry.weight = nested.weight;
        }
        entry.npc_list_id = Some(nested.id.clone());
        Some((entry, nested.depth + 1))
    }
}

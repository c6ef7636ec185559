//! `[LOOTLIST name]` and `[ITEMLIST name]`, as loot tables and as random choices of items.

use std::cell::RefCell;
use std::collections::{BTreeMap, HashMap};
use std::rc::Rc;

use moongate_content::{Loot, LootEntry, LootFile};
use moongate_values::IntRange;

use super::dfn::{Block, Line};
use super::ids::{self, Ids, stem};
use super::items::Items;
use super::job::Job;
use crate::{Kind, file_name};

pub(super) const MAX_NESTING: usize = 32;
/// The most entries in a template's `loot`, or in a list of ids to pick from.
const MAX_IDS: usize = 1024;
/// A table that is rolled more often than this is not named once for each roll.
const MAX_MENTIONS: i32 = 20;

/// What a line gives, by the position of its block.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Target {
    Item(usize),
    List(usize),
}

pub(super) struct Lists<'a> {
    pub(super) items: &'a Items<'a>,
    lists: BTreeMap<usize, List>,
    packs: RefCell<Packs>,
}

struct List {
    id: String,
    entries: Vec<Entry>,
    /// Each item's share of a roll, nested lists included.
    shares: Rc<BTreeMap<usize, f64>>,
    depth: usize,
}

struct Entry {
    weight: u32,
    /// `None` gives nothing.
    target: Option<Target>,
    amount: IntRange,
}

/// Tables of one entry, since a template's `loot` names only tables.
#[derive(Default)]
struct Packs {
    ids: Ids,
    known: HashMap<(Target, i32, i32), String>,
    tables: Vec<Loot>,
}

/// Items of which one is picked.
pub(super) struct Picks {
    /// An item that is twice as likely stands here twice.
    pub(super) items: Vec<usize>,
    /// How often any is given, in percent.
    pub(super) chance: u8,
}

impl<'a> Lists<'a> {
    pub(super) fn read(job: &Job<'_>, items: &'a Items<'a>) -> Self {
        let mut lists = Self {
            items,
            lists: BTreeMap::new(),
            packs: RefCell::default(),
        };
        let folder = items.folder;
        for block in folder.of_kind("lootlist").chain(folder.of_kind("itemlist")) {
            lists.read_list(job, block, &mut Vec::new());
        }
        lists
    }

    fn read_list(&mut self, job: &Job<'_>, block: &'a Block, path: &mut Vec<usize>) {
        if self.lists.contains_key(&block.index) {
            return;
        }
        path.push(block.index);
        let (mut entries, mut depth) = (Vec::new(), 0);
        for line in &block.lines {
            let mut entry = self.entry(job, line);
            if let Some(Target::List(nested)) = entry.target {
                if !path.contains(&nested) && path.len() <= MAX_NESTING {
                    self.read_list(job, &self.items.folder.blocks[nested], path);
                }
                match self.lists.get(&nested).filter(|it| it.depth < MAX_NESTING) {
                    Some(nested) => depth = depth.max(nested.depth + 1),
                    None => {
                        job.guess(line, nesting_fault());
                        entry.target = None;
                    }
                }
            }
            entries.extend((entry.weight > 0).then_some(entry));
        }
        path.pop();
        let id = match block.kind() {
            "lootlist" => stem(block.name()),
            _ => format!("item_list_{}", stem(block.name())),
        };
        let list = List {
            id: self.packs.get_mut().ids.fresh(&id),
            shares: Rc::new(self.shares_of(&entries)),
            entries,
            depth,
        };
        self.lists.insert(block.index, list);
    }

    /// Reads `[weight|]item[,amount]` or `[weight|]LOOTLIST=name[,amount]`.
    fn entry(&self, job: &Job<'_>, line: &Line) -> Entry {
        let (weight, entry) = job.weighted(line);
        let is_nested = matches!(entry, "lootlist" | "itemlist");
        let mut fields = if is_nested { &line.value } else { entry }.split(',');
        let name = fields.next().unwrap_or_default().trim();
        let target = match name {
            _ if is_nested => self.list(job, line, entry, name),
            "blank" => None,
            _ => self.item(job, line, name),
        };
        Entry {
            weight,
            target,
            amount: job.amount(line, fields.next()),
        }
    }

    fn shares_of(&self, entries: &[Entry]) -> BTreeMap<usize, f64> {
        let total: f64 = entries.iter().map(|entry| f64::from(entry.weight)).sum();
        let mut shares = BTreeMap::new();
        for entry in entries {
            let Some(target) = entry.target else { continue };
            for (item, share) in self.shares(target).iter().take(MAX_IDS) {
                *shares.entry(*item).or_default() += share * f64::from(entry.weight) / total;
            }
        }
        shares
    }

    fn shares(&self, target: Target) -> Rc<BTreeMap<usize, f64>> {
        match target {
            Target::Item(item) => Rc::new([(item, 1.0)].into()),
            Target::List(list) => Rc::clone(&self.lists[&list].shares),
        }
    }

    /// The item that `line` calls `name`, or else a warning.
    pub(super) fn item(&self, job: &Job<'_>, line: &Line, name: &str) -> Option<Target> {
        let target = self.items.target(name);
        line.use_up();
        if target.is_none() {
            job.missing(line, "item", name);
        }
        target
    }

    /// The list of `kind` that `line` calls `name`, or else a warning.
    pub(super) fn list(
        &self,
        job: &Job<'_>,
        line: &Line,
        kind: &str,
        name: &str,
    ) -> Option<Target> {
        let list = self.items.list(kind, name);
        line.use_up();
        if list.is_none() {
            job.missing(line, kind, name);
        }
        list.map(Target::List)
    }

    pub(super) fn picks(&self, target: Target) -> Picks {
        let shares = self.shares(target);
        let total: f64 = shares.values().sum();
        let least = shares.values().copied().fold(total, f64::min);
        // The fewest mentions that keep the odds to within a few percent.
        let is_whole = |count: f64| (count - count.round()).abs() <= count * 0.03;
        let mut scales = (1..=16).map(|mentions| f64::from(mentions) / least);
        let scale = scales.find(|scale| shares.values().all(|share| is_whole(share * scale)));
        let scale = scale.unwrap_or(16.0 / least).min(256.0 / total);
        let mentions = shares
            .iter()
            .flat_map(|(item, share)| std::iter::repeat_n(*item, whole(share * scale).into()));
        Picks {
            items: mentions.take(MAX_IDS).collect(),
            chance: whole(total * 100.0),
        }
    }

    /// The `loot` for lines that put something in a container or a backpack.
    pub(super) fn contents(&self, job: &Job<'_>, lines: &[&Line]) -> Option<Vec<String>> {
        let mut loot = Vec::new();
        for line in lines.iter().filter(|_| job.writes(Kind::Loots)) {
            let fields = line.fields();
            let target = match line.tag.as_str() {
                "loot" => self.list(job, line, "lootlist", fields[0]),
                "spawnobjlist" => self.list(job, line, "itemlist", fields[0]),
                _ => self.item(job, line, fields[0]),
            };
            match target {
                // A spawning container gets every entry of its list.
                Some(Target::List(list)) if line.tag == "spawnobjlist" => {
                    let entries = self.lists[&list].entries.iter().take(MAX_IDS);
                    let entries = entries.filter_map(|entry| Some((entry.target?, entry.amount)));
                    loot.extend(entries.flat_map(|(target, amount)| self.tables(target, amount)));
                }
                Some(target) => {
                    loot.extend(self.tables(target, job.amount(line, fields.get(1).copied())));
                }
                None => {}
            }
            if loot.len() > MAX_IDS {
                job.guess(line, format_args!("kept the first {MAX_IDS} rolls of loot"));
                loot.truncate(MAX_IDS);
                break;
            }
        }
        (!loot.is_empty()).then_some(loot)
    }

    /// The tables to roll for `amount` of `target`.
    fn tables(&self, target: Target, amount: IntRange) -> Vec<String> {
        let (low, high) = (amount.lowest(), amount.highest());
        let name = match target {
            Target::List(list) if low == high && high <= MAX_MENTIONS => {
                return (0..high).map(|_| self.lists[&list].id.clone()).collect();
            }
            Target::List(list) => &self.lists[&list].id,
            Target::Item(item) => self.items.id(item),
        };
        let Packs { ids, known, tables } = &mut *self.packs.borrow_mut();
        let id = known.entry((target, low, high)).or_insert_with(|| {
            let mut table = Loot::default();
            table.id = ids.fresh(&stem(&format!("pack {amount} {name}")));
            table.entries = vec![self.loot_entry(&Entry {
                weight: 1,
                target: Some(target),
                amount,
            })];
            let id = table.id.clone();
            tables.push(table);
            id
        });
        vec![id.clone()]
    }

    fn loot_entry(&self, entry: &Entry) -> LootEntry {
        let mut written = LootEntry::default();
        (written.weight, written.amount) = (entry.weight, entry.amount);
        match entry.target {
            Some(Target::Item(item)) => written.item_id = Some(self.items.id(item).to_owned()),
            Some(Target::List(list)) => {
                written.loot_template_id = Some(self.lists[&list].id.clone());
            }
            None => written.comment = "nothing".into(),
        }
        written
    }

    /// Comes last, since other content adds tables.
    pub(super) fn write(&self, job: &Job<'_>) {
        let path = |id: &str| format!("{}uox/{}.toml", Kind::Loots.place(), file_name(id));
        for (block, list) in &self.lists {
            let block = &self.items.folder.blocks[*block];
            let row = match block.kind() {
                "lootlist" => "loot lists",
                _ => "item lists",
            };
            if !job.writes(Kind::Loots) {
                job.skipped(row, block, "there is no --loot-destination");
                continue;
            }
            let mut table = Loot::default();
            (table.id, table.comment) = (list.id.clone(), ids::comment(block));
            table.entries = list.entries.iter().map(|it| self.loot_entry(it)).collect();
            if table.entries.is_empty() {
                let message = format!("[{}] is empty, so it gives nothing", block.header);
                job.report(|report| report.warning(block.spot.at(), message));
                table.entries.push(self.loot_entry(&Entry {
                    weight: 1,
                    target: None,
                    amount: IntRange::exactly(1),
                }));
            }
            let mut file = LootFile::default();
            file.loot.push(table);
            job.converted(row, block, &list.id);
            job.add(&path(&list.id), &block.spot.file, file);
        }
        let mut file = LootFile::default();
        file.loot = self.packs.take().tables;
        file.loot.sort_by(|one, other| one.id.cmp(&other.id));
        job.add(&path("packs"), "PACKITEM and LOOT tags", file);
    }
}

impl Picks {
    pub(super) fn ids(&self, items: &Items<'_>) -> Vec<String> {
        let ids = self.items.iter().map(|item| items.id(*item).to_owned());
        ids.collect()
    }
}

pub(super) fn nesting_fault() -> String {
    format!("lists nest in a cycle, or more than {MAX_NESTING} deep; left this entry out")
}

#[expect(
    clippy::cast_possible_truncation,
    clippy::cast_sign_loss,
    reason = "the number is held to the range first"
)]
fn whole(number: f64) -> u8 {
    number.round().clamp(1.0, 255.0) as u8
}

//! Readable ids for items, most of whose headers are only a graphic's number.

use std::collections::{HashMap, HashSet};

use moongate_content::Item;

use super::{Items, Names, Shape};
use crate::Kind;
use crate::inherit::{Inherits, resolved};
use crate::uox::dfn::Block;
use crate::uox::ids::{self, Ids, stem};
use crate::uox::job::Job;
use crate::uox::numbers::exact;

/// A longer remark is more than a name.
const MAX_REMARK: usize = 40;

struct Naming<'a> {
    items: &'a Items<'a>,
    /// The starter root's templates, which converted ones of the same id replace.
    starter: Vec<Item>,
    taken: Ids,
    ids: Vec<Option<String>>,
}

/// A block whose header is just a number, and that is one item.
struct Plain<'a> {
    block: usize,
    /// As an id; empty if it has none.
    name: String,
    item: &'a Item,
}

pub(super) fn assign(job: &Job<'_>, items: &Items<'_>) -> Vec<Names> {
    let earlier = job.root.items();
    let taken =
        Ids::after(earlier.map(|item| (item.origin, &*item.value.comment, &*item.value.id)));
    let blocks = &items.folder.blocks;
    let ids = blocks.iter().map(|at| taken.earlier(&ids::comment(at)));
    let mut naming = Naming {
        items,
        starter: starter(),
        ids: ids.collect(),
        taken,
    };
    naming.name_after_headers();
    naming.give_bare_names();
    blocks.iter().map(|block| naming.finish(block)).collect()
}

impl<'a> Naming<'a> {
    fn offer(&mut self, block: usize, id: &str) {
        if self.ids[block].is_none() && self.taken.claim(id) {
            self.ids[block] = Some(id.to_owned());
        }
    }

    /// A block with tags of its own and a word for a header has named itself.
    fn name_after_headers(&mut self) {
        for block in self.items.folder.live().filter(|block| !is_numbered(block)) {
            let id = stem(&block.header);
            if self
                .only(block.index)
                .is_some_and(|item| self.may_be(&id, item))
            {
                self.offer(block.index, &id);
            }
        }
    }

    /// Of the plain blocks with one name, that name goes to the starter item's twin, or to what a
    /// header of that name leads to, or else to the first.
    fn give_bare_names(&mut self) {
        let items = self.items;
        let plain = items.folder.live().filter_map(|block| self.plain(block));
        let plain = Vec::from_iter(plain);
        for theirs in self.starter.clone() {
            let names = [Some(theirs.id.clone()), theirs.name.as_deref().map(bare)];
            let is_twin = |ours: &&Plain<'_>| {
                ours.item.item_id == theirs.item_id
                    && (theirs.stackable == Some(true) || names.contains(&Some(ours.name.clone())))
            };
            if let Some(twin) = plain.iter().find(is_twin) {
                self.offer(twin.block, &theirs.id);
            }
        }
        let mut headers = HashMap::<_, HashSet<_>>::new();
        for block in items.folder.live().filter(|block| !is_numbered(block)) {
            let leads_to = items.drafts(block.index).into_iter().map(|(at, ..)| at);
            let known = headers.entry(stem(&block.header)).or_default();
            known.extend(leads_to);
        }
        for ours in plain.iter().filter(|ours| !ours.name.is_empty()) {
            let header = headers.get(&ours.name);
            if header.is_none_or(|leads_to| leads_to.contains(&ours.block))
                && self.may_be(&ours.name, ours.item)
            {
                self.offer(ours.block, &ours.name);
            }
        }
    }

    fn finish(&mut self, block: &Block) -> Names {
        let shape = &self.items.shapes[block.index];
        if matches!(shape, Shape::Nothing | Shape::Same(_)) {
            return Names::default();
        }
        let id = self.ids[block.index].take();
        let id = id.unwrap_or_else(|| {
            let wanted = self.second_best(block);
            self.taken.fresh(&wanted)
        });
        let outcomes = match shape {
            Shape::Own(outcomes) => outcomes.names(&mut self.taken, block, &id),
            _ => Vec::new(),
        };
        Names { id, outcomes }
    }

    fn second_best(&self, block: &Block) -> String {
        if is_numbered(block) {
            let drafts = self.items.drafts(block.index);
            let name = name_of(block, drafts.first().map(|(.., draft)| &draft.item));
            return format!("{}_{}", name.as_deref().unwrap_or("item"), stem(&block.key));
        }
        let id = stem(&block.header);
        // A random choice cannot stand in for a starter template, which may be the base of others.
        if self.taken.is_free(&id) && self.starter.iter().all(|theirs| theirs.id != id) {
            id
        } else if self.only(block.index).is_some() {
            format!("uox_{id}")
        } else {
            format!("any_{id}")
        }
    }

    /// The engine and the scripts ask for some ids, which a mere namesake must not take.
    fn may_be(&self, id: &str, ours: &Item) -> bool {
        let theirs = self.starter.iter().find(|theirs| theirs.id == id);
        theirs.is_none_or(|theirs| {
            let is_relied_on = theirs.script_id.is_some() || theirs.movable == Some(false);
            let is_alike = ours.script_id.is_some() && ours.script_id == theirs.script_id;
            !is_relied_on || is_alike || ours.item_id.0.abs_diff(theirs.item_id.0) <= 1
        })
    }

    fn only(&self, block: usize) -> Option<&'a Item> {
        match &self.items.shapes[block] {
            Shape::Own(outcomes) => Some(&outcomes.only()?.item),
            _ => None,
        }
    }

    fn plain(&self, block: &Block) -> Option<Plain<'a>> {
        let item = self.only(exact(&block.key).map(|_| block.index)?)?;
        let (block, name) = (block.index, name_of(block, Some(item)).unwrap_or_default());
        Some(Plain { block, name, item })
    }
}

fn is_numbered(block: &Block) -> bool {
    block.key.starts_with("0x") || exact(&block.key).is_some()
}

/// Where the client names the item, a remark at the top of its block may say what it is.
fn name_of(block: &Block, item: Option<&Item>) -> Option<String> {
    let remark = Some(block.label.as_str()).filter(|label| (1..=MAX_REMARK).contains(&label.len()));
    item.and_then(|item| item.name.as_deref())
        .or(remark)
        .map(bare)
}

/// An item's name as an id, without its article.
fn bare(name: &str) -> String {
    let name = stem(&name.replace('&', " and "));
    let noun = name.strip_prefix("a_").or(name.strip_prefix("an_"));
    noun.unwrap_or(&name).to_owned()
}

pub(in crate::uox) fn starter() -> Vec<Item> {
    let files = moongate_starter::files().filter(|(path, _)| Kind::of(path) == Some(Kind::Items));
    let files = Vec::from_iter(files.map(|(_, text)| Kind::Items.parse(text)));
    let items = || files.iter().flat_map(Item::all);
    let by_id = items().map(|item| (item.id.as_str(), item)).collect();
    items().map(|item| resolved(item, &by_id)).collect()
}

//! The blocks under `items/` that are items.

mod naming;
mod values;
mod weapons;

use std::collections::HashMap;

use moongate_content::{Item, ItemFile};

pub(super) use self::naming::starter;
pub(super) use self::values::Draft;
use super::colours::Colours;
use super::dfn::{Block, Folder, Line};
use super::expand::{Expanded, expand};
use super::ids;
use super::job::Job;
use super::lists::{Lists, Target};
use super::scripts::Scripts;
use super::templates::Outcomes;
use crate::{Error, Kind};

pub(super) const ROW: &str = "items";
/// The blocks under `items/` that are something else.
const OTHER_KINDS: [&str; 6] = [
    "itemmenu",
    "itemlist",
    "lootlist",
    "shoplist",
    "foodlist",
    "randomname",
];

/// The items of a source, by the positions of their blocks.
pub(super) struct Items<'a> {
    pub(super) folder: &'a Folder,
    shapes: Vec<Shape<'a>>,
    names: Vec<Names>,
}

/// What a block comes to.
enum Shape<'a> {
    Nothing,
    Own(Outcomes<Draft<'a>>),
    /// Another name for that block.
    Same(usize),
    /// A random one of those blocks.
    Choice(Vec<usize>),
    /// A random entry of the item list that the line names.
    List(&'a Line),
}

#[derive(Clone, Default)]
struct Names {
    id: String,
    /// The id and the comment of each outcome.
    outcomes: Vec<(String, String)>,
}

impl<'a> Items<'a> {
    pub(super) fn read(
        job: &Job<'_>,
        folder: &'a Folder,
        colours: &Colours,
        scripts: &Scripts,
    ) -> Result<Self, Error> {
        let blocks = || folder.live().filter(|block| is_item(block));
        let expanded = expand(job, folder, "", blocks())?;
        let mut shapes: Vec<_> = folder.blocks.iter().map(|_| Shape::Nothing).collect();
        for block in blocks() {
            let Expanded {
                runs, only_gets, ..
            } = &expanded[block.index];
            shapes[block.index] = match (block.last("itemlist"), &only_gets[..]) {
                (Some(line), _) => Shape::List(line.use_up()),
                _ if runs.is_empty() => Shape::Nothing,
                (None, [only]) => Shape::Same(*only),
                (None, [_, ..]) => Shape::Choice(only_gets.clone()),
                (None, []) => Shape::Own(Outcomes::of(job, runs, |lines, graphic| {
                    values::read(job, colours, scripts, lines, graphic.unwrap_or(0))
                })),
            };
            for line in block.lines.iter().filter(|line| line.tag == "script") {
                if !line.value.is_empty() {
                    scripts.account(job, ROW, line);
                }
            }
            if let Shape::Own(outcomes) = &shapes[block.index]
                && let Some(draft) = outcomes.only().filter(|d| d.item.script_id.is_none())
            {
                scripts.account_implied(job, ROW, draft.kind, draft.item.item_id.0);
            }
        }
        let mut items = Self {
            folder,
            shapes,
            names: Vec::new(),
        };
        items.names = naming::assign(job, &items);
        Ok(items)
    }

    /// What a line that names the item `header` gives.
    pub(super) fn target(&self, header: &str) -> Option<Target> {
        self.target_at(self.folder.get(header)?.index)
    }

    fn target_at(&self, block: usize) -> Option<Target> {
        let block = self.real(block);
        match &self.shapes[block] {
            Shape::Own(_) => Some(Target::Item(block)),
            Shape::Choice(_) => self.drafts(block).first().map(|_| Target::Item(block)),
            Shape::List(line) => self.list("itemlist", &line.value).map(Target::List),
            Shape::Nothing | Shape::Same(_) => None,
        }
    }

    /// The `[ITEMLIST name]` or `[LOOTLIST name]`; the one of `kind` if there are both.
    pub(super) fn list(&self, kind: &str, name: &str) -> Option<usize> {
        let mut kinds = [kind, "itemlist", "lootlist"].into_iter();
        Some(kinds.find_map(|kind| self.folder.find(kind, name))?.index)
    }

    pub(super) fn id(&self, block: usize) -> &str {
        &self.names[self.real(block)].id
    }

    /// The templates that a block can turn out to be, with their ids.
    pub(super) fn candidates(&self, block: usize) -> Vec<(&str, &Draft<'a>)> {
        let found = self.drafts(block).into_iter();
        let id = |block: usize, outcome: usize| self.names[block].outcomes[outcome].0.as_str();
        Vec::from_iter(found.map(|(block, outcome, draft)| (id(block, outcome), draft)))
    }

    /// Every template that is no random choice.
    pub(super) fn all(&self) -> impl Iterator<Item = (&str, &Draft<'a>)> {
        let own = (0..self.shapes.len()).filter(|at| matches!(self.shapes[*at], Shape::Own(_)));
        own.flat_map(|block| self.candidates(block))
    }

    /// What a block can turn out to be: a block, the number of its outcome, and that outcome.
    fn drafts(&self, block: usize) -> Vec<(usize, usize, &Draft<'a>)> {
        match &self.shapes[block] {
            Shape::Own(outcomes) => (outcomes.distinct.iter().enumerate())
                .map(|(number, (draft, _))| (block, number, draft))
                .collect(),
            Shape::Same(other) => self.drafts(*other),
            Shape::Choice(blocks) => blocks.iter().flat_map(|at| self.drafts(*at)).collect(),
            Shape::Nothing | Shape::List(_) => Vec::new(),
        }
    }

    /// The block that `block` is another name for, or else itself.
    fn real(&self, mut block: usize) -> usize {
        while let Shape::Same(other) = self.shapes[block] {
            block = other;
        }
        block
    }

    pub(super) fn write(&self, job: &Job<'_>, lists: &Lists<'_>) {
        let blocks = || self.folder.live().filter(|block| is_item(block));
        let mut aliases = HashMap::<_, Vec<_>>::new();
        for block in blocks() {
            let known = aliases.entry(self.real(block.index)).or_default();
            known.extend(ids::aliases(block));
        }
        for block in blocks() {
            let mut file = ItemFile::default();
            file.item = self.templates(job, lists, block);
            if let Some(item) = file.item.first_mut() {
                item.aliases = aliases.remove(&block.index).unwrap_or_default();
                job.converted(ROW, block, &item.id);
                job.add_like(Kind::Items, block, file);
                continue;
            }
            match self.target_at(block.index) {
                Some(Target::Item(real)) => {
                    job.merged(ROW, block, format!("into the aliases of {}", self.id(real)));
                }
                Some(_) => job.merged(ROW, block, "into what names it, as it may give nothing"),
                None => job.skipped(ROW, block, "it has no tags, or gets only what is missing"),
            }
        }
    }

    /// The template of a block, followed by those of its outcomes if it has several.
    fn templates(&self, job: &Job<'_>, lists: &Lists<'_>, block: &Block) -> Vec<Item> {
        let Names { id, outcomes: own } = &self.names[block.index];
        let (mut choice, mut templates) = (Item::default(), Vec::new());
        match &self.shapes[block.index] {
            Shape::Nothing | Shape::Same(_) => {}
            Shape::Choice(blocks) => {
                let is_item = |at: &&usize| matches!(self.target_at(**at), Some(Target::Item(_)));
                let ids = blocks.iter().filter(is_item).map(|at| self.id(*at));
                choice.one_of = ids.map(str::to_owned).collect();
            }
            Shape::List(line) => match self.target_at(block.index).map(|list| lists.picks(list)) {
                Some(picks) if picks.chance == 100 => choice.one_of = picks.ids(self),
                Some(_) => {}
                None => job.missing(line, "item list", &line.value),
            },
            Shape::Own(outcomes) => {
                for ((draft, base), name) in outcomes.distinct.iter().zip(own) {
                    let mut item = self.over_base(job, lists, draft, *base);
                    (item.id, item.comment) = name.clone();
                    templates.push(item);
                }
                if outcomes.only().is_none() {
                    choice.one_of = outcomes.picks.iter().map(|at| own[*at].0.clone()).collect();
                }
            }
        }
        if !choice.one_of.is_empty() {
            (choice.id, choice.comment) = (id.clone(), ids::comment(block));
            templates.insert(0, choice);
        }
        templates
    }

    /// The keys of `draft`, less those that it can take from `base` or from a base of that.
    fn over_base(
        &self,
        job: &Job<'_>,
        lists: &Lists<'_>,
        draft: &Draft<'_>,
        mut base: Option<usize>,
    ) -> Item {
        let whole = draft.filled(job, lists);
        while let Some(block) = base.map(|block| self.real(block))
            && let Shape::Own(outcomes) = &self.shapes[block]
        {
            let theirs = outcomes.only().map(|draft| draft.filled(job, lists));
            if let Some(mut item) = theirs.and_then(|theirs| values::less(&whole, &theirs)) {
                item.base_id = Some(self.id(block).to_owned());
                return item;
            }
            base = outcomes.distinct[0].1;
        }
        whole
    }
}

fn is_item(block: &Block) -> bool {
    !OTHER_KINDS.contains(&block.kind()) && block.key != "itemtypes"
}

//! The blocks under `npc/` that are creatures or people.

mod bodies;
mod outfit;
mod values;

use std::collections::HashMap;

use moongate_content::{Mobile, MobileFile};

pub(super) use self::bodies::Bodies;
pub(super) use self::values::Draft;
use super::colours::Colours;
use super::dfn::{Block, Folder};
use super::expand::{Expanded, expand};
use super::ids::{self, Ids, stem};
use super::job::Job;
use super::lists::Lists;
use super::name_lists::NameLists;
use super::scripts::Scripts;
use super::templates::Outcomes;
use crate::{Error, Kind};

pub(super) const ROW: &str = "mobiles";

/// What a mobile's tags refer to.
pub(super) struct Known<'a> {
    pub(super) lists: &'a Lists<'a>,
    pub(super) colours: &'a Colours,
    pub(super) scripts: &'a Scripts,
    pub(super) bodies: Bodies,
    pub(super) names: NameLists<'a>,
    /// The id of each `[CARVE name]`, by its name in lower case.
    pub(super) carves: HashMap<String, String>,
}

/// The mobiles of a source, by the positions of their blocks.
pub(super) struct Mobiles<'a> {
    ids: Vec<Option<String>>,
    /// `None` for a block that only chooses among others.
    outcomes: Vec<Option<Outcomes<Draft<'a>>>>,
    /// The id and the comment of each outcome.
    names: Vec<Vec<(String, String)>>,
}

impl<'a> Mobiles<'a> {
    pub(super) fn convert(
        job: &Job<'_>,
        folder: &'a Folder,
        known: &Known<'_>,
    ) -> Result<Self, Error> {
        let blocks = || folder.live().filter(|block| is_mobile(block));
        let expanded = expand(job, folder, "", blocks())?;
        let earlier = job.root.mobiles();
        let mut taken =
            Ids::after(earlier.map(|it| (it.origin, &*it.value.comment, &*it.value.id)));
        let mut mobiles = Self {
            ids: vec![None; folder.blocks.len()],
            outcomes: folder.blocks.iter().map(|_| None).collect(),
            names: vec![Vec::new(); folder.blocks.len()],
        };
        for block in blocks().filter(|block| !expanded[block.index].runs.is_empty()) {
            let id = taken.stable(&ids::comment(block), &stem(&block.header));
            mobiles.ids[block.index] = Some(id);
        }
        for block in blocks() {
            let Expanded {
                runs, only_gets, ..
            } = &expanded[block.index];
            let has_id = |at: &usize| mobiles.ids[*at].is_some();
            let only_chooses = only_gets.len() > 1 && only_gets.iter().all(has_id);
            if let Some(id) = mobiles.ids[block.index].as_ref().filter(|_| !only_chooses) {
                let outcomes = Outcomes::of(job, runs, |lines, body| {
                    values::read(job, known, block, lines, body)
                });
                mobiles.names[block.index] = outcomes.names(&mut taken, block, id);
                mobiles.outcomes[block.index] = Some(outcomes);
            }
        }
        for block in blocks() {
            mobiles.write(job, block, &expanded[block.index].only_gets);
            for line in block.lines.iter().filter(|line| line.tag == "script") {
                known.scripts.account(job, ROW, line);
            }
        }
        Ok(mobiles)
    }

    pub(super) fn id(&self, block: &Block) -> Option<&str> {
        self.ids[block.index].as_deref()
    }

    /// Every template that is no random choice, and that has a body.
    pub(super) fn all(&self) -> impl Iterator<Item = (&str, &Draft<'a>)> {
        let blocks = self.outcomes.iter().zip(&self.names);
        let all = blocks.flat_map(|(outcomes, names)| {
            let drafts = outcomes.iter().flat_map(|outcomes| &outcomes.distinct);
            names.iter().zip(drafts)
        });
        all.map(|((id, _), (draft, _))| (id.as_str(), draft))
            .filter(|(_, draft)| draft.mobile.body.is_some() || draft.mobile.gender.is_some())
    }

    fn write(&self, job: &Job<'_>, block: &Block, chooses: &[usize]) {
        let Some(id) = self.id(block) else {
            return job.skipped(ROW, block, "it has no tags, or gets only what is missing");
        };
        let (mut choice, mut file) = (Mobile::default(), MobileFile::default());
        if let Some(outcomes) = &self.outcomes[block.index] {
            let names = &self.names[block.index];
            for ((draft, base), name) in outcomes.distinct.iter().zip(names) {
                let mut mobile = self.over_base(&draft.mobile, *base);
                (mobile.id, mobile.comment) = name.clone();
                file.mobile.push(mobile);
            }
            if outcomes.only().is_none() {
                choice.one_of =
                    Vec::from_iter(outcomes.picks.iter().map(|at| names[*at].0.clone()));
            }
        } else {
            choice.one_of = Vec::from_iter(chooses.iter().filter_map(|at| self.ids[*at].clone()));
        }
        if !choice.one_of.is_empty() {
            (choice.id, choice.comment) = (id.to_owned(), ids::comment(block));
            file.mobile.insert(0, choice);
        }
        file.mobile[0].aliases = ids::aliases(block).collect();
        job.converted(ROW, block, id);
        job.add_like(Kind::Mobiles, block, file);
    }

    /// The keys of `whole`, less those that it can take from `base` or from a base of that.
    fn over_base(&self, whole: &Mobile, mut base: Option<usize>) -> Mobile {
        while let Some(block) = base
            && let Some(outcomes) = &self.outcomes[block]
        {
            let theirs = outcomes.only();
            if let Some(mut own) = theirs.and_then(|theirs| values::less(whole, &theirs.mobile)) {
                own.base_id.clone_from(&self.ids[block]);
                return own;
            }
            base = outcomes.distinct[0].1;
        }
        whole.clone()
    }
}

/// A block with an `NPCLIST` line only stands for that list.
fn is_mobile(block: &Block) -> bool {
    !matches!(block.kind(), "npclist" | "randomname") && block.last("npclist").is_none()
}

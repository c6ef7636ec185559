//! `get=`: UOX3 applies the named block's tags where the line stands, and picks one of several.

use super::Era;
use super::dfn::{Block, Folder, Line};
use super::job::Job;
use super::tags;
use crate::Error;

const MAX_DEPTH: usize = 60;
/// The most outcomes of one block.
pub(super) const MAX_RUNS: usize = 256;
/// The most lines in the outcomes of one block, and of all the blocks of a folder.
const MAX_LINES: usize = 20_000;
const MAX_ALL_LINES: usize = 20_000_000;

/// A block with its `get` lines followed.
#[derive(Clone, Default)]
pub(super) struct Expanded<'a> {
    /// One for each way that its random choices can fall; none if it has no tag at all.
    pub(super) runs: Vec<Run<'a>>,
    /// If it does nothing but `get=` one of some blocks, those.
    pub(super) only_gets: Vec<usize>,
    depth: usize,
}

/// The lines that UOX3 applies to one new object, in order.
#[derive(Clone, Default)]
pub(super) struct Run<'a> {
    pub(super) lines: Vec<&'a Line>,
    /// The first block that it gets and that leaves nothing to chance.
    pub(super) base: Option<usize>,
}

/// Expands `blocks`, whose `get=x` means the block `[{prefix}x]` of `folder`. The result has a
/// place for every block of the folder.
pub(super) fn expand<'a>(
    job: &Job<'_>,
    folder: &'a Folder,
    prefix: &str,
    blocks: impl Iterator<Item = &'a Block>,
) -> Result<Vec<Expanded<'a>>, Error> {
    let mut expander = Expander {
        job,
        folder,
        prefix,
        done: vec![None; folder.blocks.len()],
        path: Vec::new(),
        lines: 0,
    };
    for block in blocks {
        expander.expand(block)?;
    }
    let done = expander.done.into_iter();
    Ok(done.map(Option::unwrap_or_default).collect())
}

struct Expander<'a, 'j> {
    job: &'j Job<'j>,
    folder: &'a Folder,
    prefix: &'j str,
    done: Vec<Option<Expanded<'a>>>,
    /// The blocks being expanded, each waiting for the next.
    path: Vec<usize>,
    lines: usize,
}

impl<'a> Expander<'a, '_> {
    fn expand(&mut self, block: &'a Block) -> Result<(), Error> {
        if self.done[block.index].is_some() {
            return Ok(());
        }
        self.path.push(block.index);
        let era = self.era_for(block);
        let mut expanded = Expanded::default();
        let (mut runs, mut steps) = (vec![Run::default()], 0);
        for line in &block.lines {
            if line.value.is_empty() && !tags::stands_alone(&line.tag) {
                continue;
            }
            steps += usize::from(line.tag != "sectionid");
            if line.tag == "get" || Era::of_get(&line.tag) == Some(era) {
                let targets = self.targets(line)?;
                let depths = targets.iter().map(|target| self.of(*target).depth + 1);
                expanded.depth = depths.fold(expanded.depth, usize::max);
                self.follow(line, &targets, &mut runs);
                if line.tag == "get" {
                    expanded.only_gets = targets;
                }
            } else if Era::of_get(&line.tag).is_none() {
                self.spend(block, runs.len())?;
                runs.iter_mut().for_each(|run| run.lines.push(line));
            }
        }
        if steps != 1 {
            expanded.only_gets.clear();
        }
        self.spend(block, size(&runs))?;
        runs.retain(|run| !run.lines.is_empty());
        expanded.runs = runs;
        self.done[block.index] = Some(expanded);
        self.path.pop();
        Ok(())
    }

    fn of(&self, block: usize) -> &Expanded<'a> {
        let expanded = self.done[block].as_ref();
        expanded.expect("a target is expanded before it is used")
    }

    fn spend(&mut self, block: &Block, lines: usize) -> Result<(), Error> {
        self.lines += lines;
        if self.lines > MAX_ALL_LINES {
            return Err(Error::Unusable(format!(
                "{}: with `get` followed, the blocks come to more than {MAX_ALL_LINES} lines",
                block.spot.at()
            )));
        }
        Ok(())
    }

    /// The chosen era; or the nearest that the block has, where UOX3 would make a blank object.
    fn era_for(&self, block: &Block) -> Era {
        let wanted = self.job.era;
        let eras = || block.lines.iter().filter_map(|line| Era::of_get(&line.tag));
        let earlier = eras().filter(|era| *era <= wanted).max();
        let nearest = earlier.or_else(|| eras().min()).unwrap_or(wanted);
        if nearest == wanted || block.last("get").or(block.last("id")).is_some() {
            return wanted;
        }
        let message = format!(
            "[{}] has no `get{wanted}`; took `get{nearest}`",
            block.header
        );
        self.job
            .report(|report| report.guess(block.spot.at(), message));
        nearest
    }

    /// The blocks that `line` picks from, less those that cannot be followed.
    fn targets(&mut self, line: &Line) -> Result<Vec<usize>, Error> {
        let mut targets = Vec::new();
        for name in line.use_up().value.split_whitespace() {
            let Some(target) = self.folder.get(&format!("{}{name}", self.prefix)) else {
                self.job.missing(line, "block", name);
                continue;
            };
            if let Some(start) = self.path.iter().position(|index| *index == target.index) {
                let cycle = self.path[start..].iter().chain([&target.index]);
                let cycle = cycle.map(|index| self.folder.blocks[*index].header.as_str());
                let cycle = Vec::from_iter(cycle).join(" -> ");
                let message = format!("`get` goes in a cycle ({cycle}); left this step out");
                self.job.guess(line, message);
                continue;
            }
            let has_room = self.path.len() <= MAX_DEPTH;
            if has_room {
                self.expand(target)?;
            }
            if !has_room || self.of(target.index).depth >= MAX_DEPTH {
                let message = format!("`get` goes more than {MAX_DEPTH} deep; left `{name}` out");
                self.job.guess(line, message);
            } else if !self.of(target.index).runs.is_empty() {
                targets.push(target.index);
            }
        }
        Ok(targets)
    }

    /// Continues each of `runs` with each outcome of each of `targets`.
    fn follow(&self, line: &Line, targets: &[usize], runs: &mut Vec<Run<'a>>) {
        let outcomes = || targets.iter().map(|target| &self.of(*target).runs);
        let count: usize = outcomes().map(Vec::len).sum();
        if count == 0 {
            return;
        }
        let lines = || {
            let added: usize = outcomes().map(|runs| size(runs)).sum();
            size(runs) * count + added * runs.len()
        };
        if count.saturating_mul(runs.len()) > MAX_RUNS || lines() > MAX_LINES {
            let message = format!(
                "this gives more than {MAX_RUNS} outcomes or {MAX_LINES} lines; left it out"
            );
            return self.job.guess(line, message);
        }
        for run in std::mem::take(runs) {
            for (target, outcomes) in targets.iter().zip(outcomes()) {
                let is_certain = outcomes.len() == 1;
                runs.extend(outcomes.iter().map(|outcome| Run {
                    lines: [&run.lines[..], &outcome.lines[..]].concat(),
                    base: run.base.or(is_certain.then_some(*target)).or(outcome.base),
                }));
            }
        }
    }
}

fn size(runs: &[Run<'_>]) -> usize {
    runs.iter().map(|run| run.lines.len()).sum()
}

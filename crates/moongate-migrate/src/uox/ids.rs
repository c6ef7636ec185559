//! Ids that no two blocks share, and that a block keeps from run to run.

use std::collections::{HashMap, HashSet};

use super::COMMAND;
use super::dfn::Block;
use crate::{Origin, snake_case};

/// Leaves room for what is added to tell ids apart.
const MAX_STEM: usize = 80;

/// The ids of one kind of template.
#[derive(Default)]
pub(super) struct Ids {
    taken: HashSet<String>,
    /// The last number that was added to each wanted id.
    numbers: HashMap<String, usize>,
    /// The ids of an earlier run, by the comment that names their block.
    earlier: HashMap<String, String>,
}

impl Ids {
    /// Keeps the ids that an earlier run gave, out of each template's origin, comment and id.
    pub(super) fn after<'a>(root: impl Iterator<Item = (&'a Origin, &'a str, &'a str)>) -> Self {
        let mut ids = Self::default();
        for (origin, comment, id) in root {
            let is_ours = origin.is_from(COMMAND) && comment.starts_with("UOX3 [");
            if is_ours && !ids.earlier.contains_key(comment) && ids.claim(id) {
                ids.earlier.insert(comment.to_owned(), id.to_owned());
            }
        }
        ids
    }

    /// The id that an earlier run gave to the template with this comment.
    pub(super) fn earlier(&self, comment: &str) -> Option<String> {
        self.earlier.get(comment).cloned()
    }

    pub(super) fn is_free(&self, id: &str) -> bool {
        !self.taken.contains(id)
    }

    /// Takes `id` if it is free.
    pub(super) fn claim(&mut self, id: &str) -> bool {
        self.taken.insert(id.to_owned())
    }

    /// `wanted`, with a number if it is taken.
    pub(super) fn fresh(&mut self, wanted: &str) -> String {
        let mut id = wanted.to_owned();
        while !self.claim(&id) {
            let number = self.numbers.entry(wanted.to_owned()).or_insert(1);
            *number += 1;
            id = format!("{wanted}_{number}");
        }
        id
    }

    /// The earlier id of the template with this comment, or else a fresh one.
    pub(super) fn stable(&mut self, comment: &str, wanted: &str) -> String {
        self.earlier(comment).unwrap_or_else(|| self.fresh(wanted))
    }
}

/// The comment of the template that is made of `block`.
pub(super) fn comment(block: &Block) -> String {
    format!("UOX3 [{}]", block.key)
}

/// `name` as an id, or as a part of one.
pub(super) fn stem(name: &str) -> String {
    let mut stem = snake_case(name);
    stem.truncate(MAX_STEM);
    if stem.is_empty() {
        stem.push_str("unnamed");
    }
    stem
}

/// What else `block` is known by: its header, and the id that the original Moongate made of it.
pub(super) fn aliases(block: &Block) -> impl Iterator<Item = String> {
    let name = block.last("name").filter(|_| block.key.starts_with("0x"));
    let name = name.map_or("", |line| &line.value);
    let original = original_snake_case(&format!("{}_{name}", block.header));
    let aliases = [block.key.clone(), original].into_iter();
    aliases.filter(|alias| (1..=2 * MAX_STEM).contains(&alias.len()))
}

/// Unlike ours, the original's snake case keeps punctuation.
fn original_snake_case(name: &str) -> String {
    let words = name.split(|c: char| c.is_whitespace() || matches!(c, '_' | '-'));
    let words = words.filter(|word| !word.is_empty()).map(|word| {
        let pieces = word.split_inclusive(|c: char| !c.is_ascii_alphanumeric());
        let pieces = pieces.map(|piece| {
            let mark = piece.trim_start_matches(|c: char| c.is_ascii_alphanumeric());
            snake_case(piece) + &mark.to_lowercase()
        });
        pieces.collect::<String>()
    });
    Vec::from_iter(words).join("_")
}

//! What items and mobiles share: outcomes, custom tags, and leaving to a base what it already says.

use std::collections::BTreeMap;

use moongate_content::Value;

use super::dfn::{Block, Line};
use super::expand::{MAX_RUNS, Run};
use super::ids::{self, Ids};
use super::job::Job;

const MAX_TAGS: usize = 256;

/// The objects that one block can give.
pub(super) struct Outcomes<T> {
    /// Each that differs from the others, with the block that it builds on.
    pub(super) distinct: Vec<(T, Option<usize>)>,
    /// One of `distinct` for each equally likely way.
    pub(super) picks: Vec<usize>,
}

impl<T: PartialEq> Outcomes<T> {
    /// Has `read` make an object of each run, for each graphic or body of its last `id=a b`.
    pub(super) fn of<'a>(
        job: &Job<'_>,
        runs: &[Run<'a>],
        read: impl Fn(&[&'a Line], Option<u16>) -> T,
    ) -> Self {
        let (mut distinct, mut picks) = (Vec::<(T, _)>::new(), Vec::new());
        for run in runs {
            for id in looks(job, run, MAX_RUNS / runs.len()) {
                let object = read(&run.lines, id);
                let known = distinct.iter().position(|(known, _)| *known == object);
                picks.push(known.unwrap_or(distinct.len()));
                if known.is_none() {
                    distinct.push((object, run.base));
                }
            }
        }
        Self { distinct, picks }
    }

    /// The object, if nothing about it is left to chance.
    pub(super) fn only(&self) -> Option<&T> {
        match &self.distinct[..] {
            [(only, _)] => Some(only),
            _ => None,
        }
    }

    /// The id and the comment of each object's template, where `id` is that of `block`.
    pub(super) fn names(&self, ids: &mut Ids, block: &Block, id: &str) -> Vec<(String, String)> {
        if self.only().is_some() {
            return vec![(id.to_owned(), ids::comment(block))];
        }
        let names = (1..=self.distinct.len()).map(|number| {
            let comment = format!("{}, outcome {number}", ids::comment(block));
            (ids.stable(&comment, &format!("{id}_{number}")), comment)
        });
        names.collect()
    }
}

fn looks(job: &Job<'_>, run: &Run<'_>, most: usize) -> Vec<Option<u16>> {
    let lines = run.lines.iter().filter(|line| line.tag == "id");
    let Some(line) = lines.fold(None, |_, line| Some(line.use_up())) else {
        return vec![None];
    };
    let mut words = line.value.split_whitespace();
    let looks = words.by_ref().take(most);
    let looks = looks.map(|word| Some(job.word(line, word))).collect();
    if words.next().is_some() {
        job.guess(line, format_args!("took the first {most} values only"));
    }
    looks
}

/// Reads `custominttag=name 3` or `customstringtag=name some text`.
pub(super) fn custom_tag(job: &Job<'_>, line: &Line, tags: &mut BTreeMap<String, Value>) {
    let Some((name, value)) = line.value.split_once(char::is_whitespace) else {
        return job.warn(line, "UOX3 ignores a custom tag without a name and a value");
    };
    if tags.len() < MAX_TAGS {
        let value = match line.use_up().tag.as_str() {
            "custominttag" => job.number(line, value.trim()).to_string(),
            _ => value.trim().to_owned(),
        };
        tags.insert(name.to_owned(), value.into());
    }
}

/// Unsets `own` if `base` has the same. Where only `base` is set, `own` becomes `unset`, the value
/// that means the same as none. False if there is no such value, so that `base` cannot serve.
pub(super) fn leave_to<T: PartialEq>(
    own: &mut Option<T>,
    base: &Option<T>,
    unset: Option<T>,
) -> bool {
    if own == base {
        *own = None;
    } else if own.is_none() {
        *own = unset;
        return own.is_some();
    }
    true
}

/// The same for keys that are inherited one by one.
pub(super) fn leave_entries_to<K: Ord, V: PartialEq>(
    own: &mut BTreeMap<K, V>,
    base: &BTreeMap<K, V>,
) -> bool {
    let covers = base.keys().all(|key| own.contains_key(key));
    own.retain(|key, value| base.get(key) != Some(value));
    covers
}

/// Whether [`leave_to`] holds for all of these keys, each with its value for "unset", if any.
macro_rules! leave_keys_to {
    ($own:ident, $base:ident: $($key:ident $(= $unset:expr)?),+ $(,)?) => {
        true $(& $crate::uox::templates::leave_to(
            &mut $own.$key,
            &$base.$key,
            None$(.or(Some($unset)))?,
        ))+
    };
}
pub(super) use leave_keys_to;

use std::collections::HashMap;

use moongate_values::Serial;

use crate::files::{File, Place};
use crate::graph::Link;
use crate::report::{Added, Report, Unseen};

/// The ids of one kind of template: which exist, where each is written, and what it inherits from.
#[derive(Debug)]
pub(crate) struct Registry {
    /// What one is called in a message, such as `item template`.
    what: &'static str,
    indexes: HashMap<String, usize>,
    pub(crate) ids: Vec<String>,
    pub(crate) places: Vec<Place<'static>>,
    pub(crate) bases: Vec<Option<usize>>,
    /// An error has been reported that leaves the template unfit to judge its users by.
    pub(crate) broken: Vec<bool>,
    unseen: Unseen,
}

impl Registry {
    /// Registers `entries`, which were read from `folder`, and reports the ids given twice.
    pub(crate) fn new<'a>(
        what: &'static str,
        folder: &str,
        entries: impl ExactSizeIterator<Item = (Place<'static>, &'a str)>,
        report: &mut Report<'_>,
    ) -> Self {
        let count = entries.len();
        let (places, ids): (Vec<_>, Vec<_>) = entries.map(|(at, id)| (at, id.to_owned())).unzip();
        let broken = places
            .iter()
            .map(|place| !report.is_sound(*place))
            .collect();
        let mut indexes = HashMap::with_capacity(count);
        for (index, id) in ids.iter().enumerate().filter(|(_, id)| !id.is_empty()) {
            let first = *indexes.entry(id.clone()).or_insert(index);
            if first != index {
                // Regions and weather profiles have a `name` in place of an `id`.
                let named = |at: Place<'static>| {
                    let has_id = report.files[at.file].find(at.key("id")).is_ok();
                    at.key(if has_id { "id" } else { "name" })
                };
                let (at, first) = (named(places[index]), named(places[first]));
                report.duplicate(at, first, format_args!("the {what} `{id}`"));
            }
        }
        Self {
            what,
            indexes,
            unseen: report.unseen(folder, &places, &ids),
            ids,
            places,
            bases: vec![None; count],
            broken,
        }
    }

    /// Registers an id that no file defines.
    pub(crate) fn add_built_in(&mut self, id: &str, place: Place<'static>) {
        self.indexes.insert(id.to_owned(), self.ids.len());
        self.ids.push(id.to_owned());
        self.places.push(place);
        self.bases.push(None);
        self.broken.push(false);
    }

    pub(crate) fn add_aliases(
        &mut self,
        index: usize,
        aliases: &[String],
        report: &mut Report<'_>,
    ) {
        for (at, alias) in self.places[index].each("aliases", aliases) {
            let owner = *self.indexes.entry(alias.clone()).or_insert(index);
            if owner != index {
                let message = format!(
                    "`{alias}` already names the {} `{}`",
                    self.what, self.ids[owner]
                );
                report
                    .error(at, "duplicate", message)
                    .related(self.places[owner].key("id"), "that one is here");
            }
        }
    }

    pub(crate) fn get(&self, id: &str) -> Option<usize> {
        self.indexes.get(id).copied()
    }

    /// Ids and aliases, in no order.
    pub(crate) fn names(&self) -> impl Iterator<Item = &str> {
        self.indexes.keys().map(String::as_str)
    }

    pub(crate) fn may_exist(&self, id: &str) -> bool {
        self.get(id).is_some() || self.unseen.may_hold(id)
    }

    /// The template that the reference at `place` names; if there is none, that is reported.
    pub(crate) fn resolve(
        &self,
        place: Place<'_>,
        id: &str,
        report: &mut Report<'_>,
    ) -> Option<usize> {
        let index = self.get(id);
        if index.is_none() && !self.unseen.may_hold(id) {
            self.unknown(place, id, report);
        }
        index
    }

    pub(crate) fn unknown<'r>(
        &self,
        place: Place<'_>,
        id: &str,
        report: &'r mut Report<'_>,
    ) -> Added<'r> {
        report.unknown(place, self.what, id, self.names())
    }

    pub(crate) fn resolve_all(
        &self,
        place: Place<'_>,
        key: &'static str,
        ids: &[String],
        report: &mut Report<'_>,
    ) {
        for (at, id) in place.each(key, ids) {
            self.resolve(at, id, report);
        }
    }

    /// Resolves a reference from the template `from` to another of its kind.
    pub(crate) fn link(
        &mut self,
        from: usize,
        at: Place<'static>,
        id: &str,
        report: &mut Report<'_>,
    ) -> Option<Link> {
        let to = self.resolve(at, id, report);
        self.broken[from] |= to.is_none();
        Some(Link { to: to?, at })
    }

    /// The template at `index` and its bases, nearest first.
    pub(crate) fn lineage(&self, index: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(index), |index| self.bases[*index])
    }

    /// The template that gives the one at `index` its value for `key`.
    pub(crate) fn origin(&self, index: usize, key: &str, files: &[File]) -> Option<usize> {
        self.lineage(index).find(|index| {
            let (place, file) = (self.places[*index], &files[self.places[*index].file]);
            file.find(place.key(key)).is_ok_and(|value| {
                let written = file.text[value.span.clone()].trim_matches(['"', '\'']);
                key != "item_id" || written.parse() != Ok(Serial::NONE)
            })
        })
    }

    /// Reports that the template at `index` is unfit for its use at `place` because of `key`, and
    /// shows the line that sets that key, which may be a base's.
    pub(crate) fn unfit<'r>(
        &self,
        index: usize,
        key: &'static str,
        (place, message): (Place<'_>, String),
        report: &'r mut Report<'_>,
    ) -> Added<'r> {
        let (origin, id) = (self.origin(index, key, report.files), &self.ids[index]);
        let (shown, label) = match origin {
            Some(origin) if origin == index => {
                (self.places[index].key(key), format!("`{id}` sets it here"))
            }
            Some(origin) => (
                self.places[origin].key(key),
                format!("`{id}` inherits this from `{}`", self.ids[origin]),
            ),
            None => (
                self.places[index].key("id"),
                format!("`{id}` does not set `{key}`"),
            ),
        };
        report
            .error(place, "unfit-template", message)
            .related(shown, label)
    }
}

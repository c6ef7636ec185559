//! What items and mobiles share: `aliases`, `base_id` and `one_of`.

use std::{collections::BTreeMap, sync::Arc};

use moongate_content::{Item, Mobile, Model, Value};

use super::declared::Declared;
use crate::catalog::Templates;
use crate::files::Place;
use crate::graph::Link;
use crate::report::Report;

/// The keys that a template with `one_of` may have.
const KEYS_OF_A_CHOICE: &[&str] = &["id", "aliases", "comment", "lint", "one_of"];

/// The most bytes of lists and tags that the templates of one kind may copy from their bases.
const MAX_COPIED: usize = 256 << 20;

/// About how many bytes a template's lists and tags take.
pub(super) trait Bulk {
    fn bulk(&self) -> usize;
}

impl Bulk for Item {
    fn bulk(&self) -> usize {
        let lists = [&self.loot, &self.keywords, &self.classes];
        let extras = self.extra.iter().flatten();
        let extras = extras.flat_map(|extra| extra.keywords.iter().chain([&extra.text]));
        bulk(
            lists.into_iter().flatten().flatten().chain(extras),
            self.tags.iter().flatten(),
        )
    }
}

impl Bulk for Mobile {
    fn bulk(&self) -> usize {
        let equipment = self
            .equipment
            .iter()
            .flatten()
            .flat_map(|entry| &entry.items);
        bulk(
            self.loot.iter().flatten().chain(equipment),
            self.tags.iter(),
        ) + (self.dialogue.iter().flatten())
            .map(|entry| entry.to_toml().len() + size_of_val(entry))
            .sum::<usize>()
    }
}

fn bulk<'a>(
    ids: impl Iterator<Item = &'a String>,
    tags: impl Iterator<Item = (&'a String, &'a Value)>,
) -> usize {
    let texts = tags.flat_map(|(key, value)| match value {
        Value::Text(text) => [key.len(), text.len()],
        _ => [key.len(), 0],
    });
    ids.map(String::len)
        .chain(texts)
        .map(|length| length + size_of::<String>())
        .sum()
}

pub(super) trait Inherits: Model + Bulk {
    fn aliases(&self) -> &[String];
    fn base_id(&self) -> Option<&str>;
    fn one_of(&self) -> &[String];
    fn inherit(&mut self, base: &Self);
}

macro_rules! inherits {
    ($($type:ty),+) => {$(
        impl Inherits for $type {
            fn aliases(&self) -> &[String] {
                &self.aliases
            }

            fn base_id(&self) -> Option<&str> {
                self.base_id.as_deref()
            }

            fn one_of(&self) -> &[String] {
                &self.one_of
            }

            fn inherit(&mut self, base: &Self) {
                self.inherit_from(base);
            }
        }
    )+};
}
inherits!(Item, Mobile);

impl<T: Inherits> Declared<T> {
    pub(super) fn with_aliases(mut self, report: &mut Report<'_>) -> Self {
        for (index, (_, entry)) in self.entries.iter().enumerate() {
            self.registry.add_aliases(index, entry.aliases(), report);
        }
        self
    }

    /// Applies inheritance, and has `build` make each template from its index, its resolved keys
    /// and the templates that it chooses among.
    pub(super) fn resolve<R: std::ops::Deref<Target = T>>(
        mut self,
        build: impl Fn(usize, T, Vec<Arc<R>>) -> R,
        report: &mut Report<'_>,
    ) -> Templates<R> {
        self.report_unknown_bases(report);
        let links: Vec<_> = (0..self.entries.len())
            .map(|index| self.links(index, report))
            .collect();
        let (mut bases, mut copied) = (vec![None; links.len()], 0);
        let mut templates =
            self.build_in_order(&links, report, |index, mut keys, linked, report| {
                let mut linked: Vec<Arc<R>> = linked.unwrap_or_default();
                if keys.one_of().is_empty()
                    && let Some(base) = linked.pop()
                    && copied <= MAX_COPIED
                {
                    copied += base.bulk();
                    if copied > MAX_COPIED {
                        let message = format!(
                            "templates inherit more than {} MiB of lists and tags",
                            MAX_COPIED >> 20
                        );
                        report.error(links[index][0].at, "too-large", message);
                    }
                    keys.inherit(&base);
                    bases[index] = Some(links[index][0].to);
                }
                build(index, keys, linked)
            });
        templates.registry.bases = bases;
        templates
    }

    /// One error for each, however many templates derive from it.
    fn report_unknown_bases(&self, report: &mut Report<'_>) {
        let mut orphans: BTreeMap<&str, Vec<Place<'_>>> = BTreeMap::new();
        for (at, entry) in &self.entries {
            if let Some(id) = entry.base_id()
                && entry.one_of().is_empty()
                && !self.registry.may_exist(id)
            {
                orphans.entry(id).or_default().push(at.key("base_id"));
            }
        }
        for (id, places) in orphans {
            let error = self.registry.unknown(places[0], id, report);
            if let [_, second, ..] = places[..] {
                let label = format!("{} templates have this base", places.len());
                error.related(second, label);
            }
        }
    }

    /// What the template chooses among, or else its base.
    fn links(&mut self, index: usize, report: &mut Report<'_>) -> Vec<Link> {
        let (at, entry) = &self.entries[index];
        if !entry.one_of().is_empty() {
            check_only_chooses(*at, entry, report);
            let choices = at.each("one_of", entry.one_of());
            return choices
                .filter_map(|(at, id)| self.registry.link(index, at, id, report))
                .collect();
        }
        let base = entry.base_id().and_then(|id| {
            let (to, at) = (self.registry.get(id), at.key("base_id"));
            self.registry.broken[index] |= to.is_none();
            Some(Link { to: to?, at })
        });
        if let Some(base) = &base
            && let (base_at, keys) = &self.entries[base.to]
            && !keys.one_of().is_empty()
        {
            report
                .error(
                    base.at,
                    "unfit-template",
                    format!(
                        "`{}` only chooses, so it cannot be a base",
                        self.registry.ids[base.to]
                    ),
                )
                .related(base_at.key("one_of"), "it chooses here")
                .mend("derive a template from each of its choices, and list those in `one_of`");
            self.registry.broken[index] = true;
        }
        Vec::from_iter(base)
    }
}

fn check_only_chooses(at: Place<'_>, entry: &impl Model, report: &mut Report<'_>) {
    let keys = entry.to_json();
    let mut keys = keys
        .as_object()
        .into_iter()
        .flat_map(|object| object.keys());
    if let Some(key) = keys.find(|key| !KEYS_OF_A_CHOICE.contains(&key.as_str())) {
        report
            .error(
                at.key(key),
                "conflict",
                format!("a template with `one_of` cannot also set `{key}`"),
            )
            .mend("set it on the templates that are chosen");
    }
}

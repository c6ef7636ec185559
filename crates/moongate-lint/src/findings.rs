//! Collects findings, each at the line that causes it and as grave as the root wants it.

use std::collections::HashSet;
use std::fmt::Display;

use moongate_templates::{Catalog, Diagnostic, Location};

use crate::subject::Subject;
use crate::{Config, Rule};

/// Something that a rule has found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Finding {
    /// The rule.
    pub rule: &'static Rule,
    /// The severity, the place, what is wrong and the mend. Its code is the rule's name.
    pub diagnostic: Diagnostic,
}

pub(crate) struct Findings<'a> {
    catalog: &'a Catalog,
    config: &'a Config,
    found: Vec<Finding>,
    /// A line that many templates inherit is reported once.
    seen: HashSet<(&'static str, String, String)>,
}

impl<'a> Findings<'a> {
    pub(crate) fn new(catalog: &'a Catalog, config: &'a Config) -> Self {
        Self {
            catalog,
            config,
            found: Vec::new(),
            seen: HashSet::new(),
        }
    }

    /// Reports the value at the dotted `key` of `subject`, of which `fault` ends the sentence.
    pub(crate) fn add(
        &mut self,
        rule: &'static Rule,
        subject: &Subject<'_>,
        key: &str,
        fault: impl Display,
    ) -> Added<'_> {
        let base = subject.base_that_sets(self.catalog, key);
        let holder = base.as_ref().unwrap_or(subject);
        let location = holder.locate(self.catalog, key);
        let file = location.as_ref().map_or("", Location::file);
        let place = location.as_ref().map(Location::to_string);
        let Some(severity) = (self.config.severity(rule, &[subject, holder], file)).filter(|_| {
            (self.seen).insert((rule.name, place.unwrap_or_default(), fault.to_string()))
        }) else {
            return Added(None);
        };
        let mut diagnostic =
            Diagnostic::warning(rule.name, format!("{subject} {fault}")).with_help(rule.mend);
        (diagnostic.severity, diagnostic.location) = (severity, location);
        let finding = self.found.push_mut(Finding { rule, diagnostic });
        Added(Some(&mut finding.diagnostic))
    }

    /// In the order of files and lines.
    pub(crate) fn finish(mut self) -> Vec<Finding> {
        self.found.sort_by_cached_key(|finding| {
            let at = finding.diagnostic.location.as_ref();
            at.map(|at| (at.file().to_owned(), at.line(), at.column()))
        });
        self.found
    }
}

/// A finding that has just been reported, unless it was allowed.
pub(crate) struct Added<'f>(Option<&'f mut Diagnostic>);

impl Added<'_> {
    /// Gives a more exact mend than the rule's.
    pub(crate) fn mend(self, mend: impl Into<String>) {
        if let Some(diagnostic) = self.0 {
            diagnostic.help = Some(mend.into());
        }
    }

    pub(crate) fn related(self, location: Option<Location>, label: impl Into<String>) {
        if let Some(diagnostic) = self.0 {
            (diagnostic.related).extend(location.map(|location| (location, label.into())));
        }
    }
}

/// "`a`, `b`, `c` and 2 more".
pub(crate) fn listed(names: impl IntoIterator<Item = impl Display>) -> String {
    const SHOWN: usize = 5;
    let mut names = names.into_iter();
    let shown = names.by_ref().take(SHOWN).map(|name| format!("`{name}`"));
    let shown = shown.collect::<Vec<_>>().join(", ");
    match names.count() {
        0 => shown,
        more => format!("{shown} and {more} more"),
    }
}

/// Whether `part` is more than `percent` of `whole`.
pub(crate) fn exceeds(part: usize, whole: usize, percent: u8) -> bool {
    part * 100 > whole * usize::from(percent)
}

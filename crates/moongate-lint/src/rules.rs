//! What each rule is called, what it finds, and why that matters.

use moongate_templates::{Severity, content::closest};

/// Declares the rules of one module, and its `ALL`.
macro_rules! rules {
    ($($constant:ident = $severity:ident $name:literal {
        finds: $finds:literal,
        reason: $reason:literal,
        mend: $mend:literal,
        thresholds: [$($threshold:literal),*],
    })+) => {
        $(pub(crate) const $constant: &crate::Rule = &crate::Rule {
            name: $name,
            severity: moongate_templates::Severity::$severity,
            finds: $finds,
            reason: $reason,
            mend: $mend,
            thresholds: &[$($threshold),*],
        };)+

        pub(super) const ALL: &[&crate::Rule] = &[$($constant),+];
    };
}

pub(crate) mod any_root;
pub(crate) mod areas;
pub(crate) mod exits;
pub(crate) mod items;
pub(crate) mod npcs;
pub(crate) mod rooms;
pub(crate) mod texts;

/// A rule of good design.
#[derive(Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Rule {
    /// Its stable name, such as `no-story`.
    pub name: &'static str,
    /// That of its findings, unless it is denied.
    pub severity: Severity,
    /// What it finds, in a sentence.
    pub finds: &'static str,
    /// Why that matters.
    pub reason: &'static str,
    /// How to mend a finding.
    pub mend: &'static str,
    /// The keys of `[thresholds]` that it goes by.
    pub thresholds: &'static [&'static str],
}

impl Rule {
    /// Every rule, in the order of the manual.
    pub fn all() -> impl Iterator<Item = &'static Self> {
        let groups = [
            areas::ALL,
            rooms::ALL,
            exits::ALL,
            texts::ALL,
            items::ALL,
            npcs::ALL,
            any_root::ALL,
        ];
        groups.into_iter().flatten().copied()
    }

    /// The rule called `name`, in any letter case and with `_` for `-`.
    pub fn named(name: &str) -> Option<&'static Self> {
        let name = name.trim().to_ascii_lowercase().replace('_', "-");
        Self::all().find(|rule| rule.name == name)
    }

    /// What to tell someone who has written a `name` that no rule has.
    pub fn hint(name: &str) -> String {
        match closest(name, Self::all().map(|rule| rule.name)) {
            Some(meant) => format!("did you mean `{meant}`?"),
            None => "`mgctl lint --explain` lists the rules".to_owned(),
        }
    }
}

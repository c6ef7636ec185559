//! Decides what an upgrade does to each file. Reads and writes nothing.

use std::collections::{BTreeMap, BTreeSet};

use crate::Manifest;
use crate::definitions::{self, Name};

/// What `init` does with one starter file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FileReport {
    /// Its path in the root, with `/` between folders.
    pub path: String,
    /// What becomes of it.
    pub outcome: Outcome,
    /// The ids that our version goes without, because the owner's files define them.
    pub left_out: Vec<String>,
    /// Our version as the root last got it, if it ever did.
    pub before: Option<String>,
    /// Our version now; `None` if we no longer ship it.
    pub after: Option<String>,
    /// Whether it is made from the code, and so is written whatever the owner did to it.
    pub is_generated: bool,
}

/// What becomes of a starter file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// The root already has it as we ship it.
    Current,
    /// It is new to the root.
    Created,
    /// It was unedited, and ours has changed.
    Updated,
    /// It was unedited, and we no longer ship it.
    Removed,
    /// The owner edited it, or has a file of their own at its path; it is left alone.
    Edited,
    /// The owner deleted it, and it stays deleted.
    Deleted,
    /// It is one template, whose id the owner has defined.
    Skipped,
    /// Changing it would break the root, as when it needs something that the owner deleted.
    HeldBack,
}

impl Outcome {
    /// Whether the file is written or deleted.
    pub const fn changes_file(self) -> bool {
        matches!(self, Self::Created | Self::Updated | Self::Removed)
    }
}

/// Texts by path, with plain line ends.
pub(crate) type Texts = BTreeMap<String, String>;

pub(crate) struct Planner<'a> {
    shipped: &'a Texts,
    manifest: &'a Manifest,
    on_disk: &'a Texts,
    /// The files of the root that define each name.
    definers: BTreeMap<Name, Vec<&'a str>>,
    pub(crate) held_back: BTreeSet<String>,
}

impl<'a> Planner<'a> {
    pub(crate) fn new(shipped: &'a Texts, manifest: &'a Manifest, on_disk: &'a Texts) -> Self {
        let mut definers = BTreeMap::<_, Vec<_>>::new();
        for (path, text) in on_disk {
            for name in definitions::names(path, text) {
                definers.entry(name).or_default().push(path.as_str());
            }
        }
        Self {
            shipped,
            manifest,
            on_disk,
            definers,
            held_back: BTreeSet::new(),
        }
    }

    pub(crate) fn plan(&self) -> Vec<FileReport> {
        let paths: BTreeSet<_> = self
            .shipped
            .keys()
            .chain(self.manifest.files.keys())
            .collect();
        paths.into_iter().map(|path| self.plan_file(path)).collect()
    }

    fn plan_file(&self, path: &str) -> FileReport {
        let is_taken = |name: &Name| {
            let mut definers = self.definers.get(name).into_iter().flatten();
            definers.any(|&definer| definer != path && self.stays_as_it_is(definer))
        };
        let pruned = self
            .shipped
            .get(path)
            .map(|text| definitions::prune(path, text, is_taken));
        let (after, left_out) = pruned
            .map(|ours| (ours.text, ours.left_out))
            .unwrap_or_default();
        let before = self.manifest.files.get(path).cloned();
        let outcome = match (self.on_disk.get(path), &before, &after) {
            (None, Some(_), _) => Outcome::Deleted,
            (None, None, Some(_)) => Outcome::Created,
            (None, None, None) => Outcome::Skipped,
            (Some(theirs), _, Some(ours)) if theirs == ours => Outcome::Current,
            (Some(_), ..) if !self.is_ours(path) => Outcome::Edited,
            (Some(_), _, Some(_)) => Outcome::Updated,
            (Some(_), _, None) => Outcome::Removed,
        };
        let held_back = outcome.changes_file() && self.held_back.contains(path);
        let outcome = if held_back {
            Outcome::HeldBack
        } else {
            outcome
        };
        FileReport {
            path: path.to_owned(),
            outcome,
            left_out,
            before,
            after,
            is_generated: false,
        }
    }

    /// Whether the file on disk is one that we shipped, then or now, and so may be replaced.
    fn is_ours(&self, path: &str) -> bool {
        let theirs = self.on_disk.get(path);
        theirs == self.manifest.files.get(path) || theirs == self.shipped.get(path)
    }

    fn stays_as_it_is(&self, path: &str) -> bool {
        !self.is_ours(path) || self.held_back.contains(path)
    }
}

/// The manifest of a root once `reports` have been carried out.
pub(crate) fn manifest_after(reports: &[FileReport]) -> Manifest {
    let owners = reports.iter().filter(|report| !report.is_generated);
    let files = owners.filter_map(|report| {
        let recorded = match report.outcome {
            Outcome::Current | Outcome::Created | Outcome::Updated => report.after.as_ref(),
            Outcome::Removed | Outcome::Skipped => None,
            Outcome::Edited | Outcome::Deleted | Outcome::HeldBack => report.before.as_ref(),
        };
        Some((report.path.clone(), recorded?.clone()))
    });
    Manifest {
        files: files.collect(),
    }
}

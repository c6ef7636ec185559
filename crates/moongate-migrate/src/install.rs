//! Fitting a conversion into a root that the owner, the starter and other sources also write in.

mod doubles;
mod shared;
mod stand_ins;
mod templates;
mod verify;

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use moongate_content::{Book, Model, Severity};
use moongate_starter::Manifest;
use moongate_templates::Diagnostic;

use crate::conversion::Output;
use crate::names::is_portable;
use crate::root::{Extent, RootFile};
use crate::{Content, Conversion, Error, Kind, Origin, Report, Root, sources, stamp};

const KEPT_FILES: &str = "Files kept as you left them (--force overwrites edits)";
const KEPT_ENTRIES: &str = "Left out because the root has its own";

/// The changes that put a conversion in a root, checked and ready to be made.
#[derive(Debug)]
pub struct Plan {
    report: Report,
    warnings: Vec<Diagnostic>,
    kept: Vec<String>,
    /// Only what differs from the disk.
    changes: Vec<(PathBuf, Change, Option<String>)>,
    report_path: Option<PathBuf>,
}

/// What becomes of a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Change {
    Created,
    Updated,
    Removed,
}

/// A conversion on its way into a root.
struct Fitting<'a> {
    root: &'a Root,
    force: bool,
    report: Report,
    outputs: BTreeMap<String, Output>,
    superseded: BTreeSet<String>,
    manifest: Manifest,
    /// The root's files that are replaced or removed.
    leaving: BTreeSet<&'a str>,
    /// The new text of each file; `None` removes it.
    texts: BTreeMap<String, Option<String>>,
    kept: Vec<String>,
}

impl Plan {
    /// Works out what to write, and loads the root as it would then be. Nothing is written.
    /// `force` overwrites converted files that the owner has edited.
    pub fn new(root: &Root, conversion: Conversion, force: bool) -> Result<Self, Error> {
        let mut fitting = Fitting {
            root,
            force,
            report: conversion.report,
            outputs: conversion.files,
            superseded: conversion.superseded,
            manifest: root.manifest.clone(),
            leaving: BTreeSet::new(),
            texts: BTreeMap::new(),
            kept: Vec::new(),
        };
        fitting.check_paths()?;
        fitting.claim_files()?;
        templates::settle_ids(&mut fitting);
        doubles::leave_out_shops(&mut fitting);
        doubles::leave_out_teleporters(&mut fitting);
        shared::merge(&mut fitting)?;
        fitting.render();
        let warnings = verify::read_back(root, &fitting.texts)?;
        fitting.finish(warnings)
    }

    /// Also writes the report to `path`.
    pub fn report_to(&mut self, path: &Path) -> Result<(), Error> {
        self.changes.retain(|(known, ..)| known != path);
        self.report_path = Some(path.to_owned());
        self.change(path.to_owned(), Some(self.report.to_string()))
    }

    pub const fn report(&self) -> &Report {
        &self.report
    }

    /// Where the report goes, if anywhere.
    pub fn report_path(&self) -> Option<&Path> {
        self.report_path.as_deref()
    }

    /// The loader's warnings about the converted files.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }

    /// The files that are not converted again, because the owner has edited or renamed them.
    pub fn kept(&self) -> &[String] {
        &self.kept
    }

    /// The files that change.
    pub fn changes(&self) -> impl Iterator<Item = (&Path, Change)> {
        self.changes
            .iter()
            .map(|(path, change, _)| (path.as_path(), *change))
    }

    /// Makes all of the changes, or none.
    pub fn apply(&self) -> Result<(), Error> {
        let changes = self
            .changes
            .iter()
            .map(|(path, _, text)| (path, text.as_deref()));
        Ok(moongate_starter::commit(
            Path::new(""),
            &Vec::from_iter(changes),
        )?)
    }

    fn change(&mut self, path: PathBuf, text: Option<String>) -> Result<(), Error> {
        let change = match &text {
            None if !path.exists() => return Ok(()),
            None => Change::Removed,
            Some(_) if !path.exists() => Change::Created,
            Some(text) if holds(&path, text)? => return Ok(()),
            Some(_) => Change::Updated,
        };
        self.changes.push((path, change, text));
        Ok(())
    }
}

impl<'a> Fitting<'a> {
    fn check_paths(&mut self) -> Result<(), Error> {
        let root = self.root;
        self.outputs
            .retain(|path, _| root.destination(path).is_some());
        let mut seen = BTreeSet::new();
        for (path, output) in &self.outputs {
            let is_at_home = Kind::of(path) == Some(output.content.kind());
            if !is_portable(path) || !is_at_home || !seen.insert(path.to_ascii_lowercase()) {
                let (source, path) = (output.source.escape_debug(), path.escape_debug());
                return Err(Error::Unusable(format!(
                    "{source} cannot be written as `{path}`"
                )));
            }
        }
        Ok(())
    }

    /// Decides which wholly converted files are written, and which earlier ones go.
    fn claim_files(&mut self) -> Result<(), Error> {
        let root = self.root;
        // Some file systems take names that differ in letter case for the same.
        let paths = self
            .outputs
            .keys()
            .map(|path| (path.to_ascii_lowercase(), path.clone()));
        let paths: BTreeMap<_, _> = paths.collect();
        for (path, file) in root.files.iter().filter(|(_, file)| !file.kind.is_shared()) {
            if let Some(ours) = paths.get(&path.to_ascii_lowercase()) {
                if ours == path && self.may_replace(file) {
                    self.leaving.insert(path);
                    self.keep_translations(path, file)?;
                } else {
                    self.keep(ours, path);
                }
            } else if let Origin::Converted { part, is_edited } = &file.origin {
                let original = renamings(path).find(|name| self.outputs.contains_key(name));
                match original.filter(|name| !root.files.contains_key(name)) {
                    Some(original) if *is_edited => self.keep(&original, path),
                    _ if *is_edited || !self.superseded.contains(part) => {}
                    _ if root.destination(path).is_some() => drop(self.leaving.insert(path)),
                    _ => {}
                }
            }
        }
        Ok(())
    }

    fn may_replace(&self, file: &RootFile) -> bool {
        match file.origin {
            Origin::Converted { is_edited, .. } => self.force || !is_edited,
            // Books that the original Moongate imported have no stamp.
            _ => self.force || (file.kind == Kind::Books && self.root.extent == Extent::Loose),
        }
    }

    /// Gives up the converted file `ours` for the owner's `theirs`.
    fn keep(&mut self, ours: &str, theirs: &str) {
        self.outputs.remove(ours);
        self.report.fitted(KEPT_FILES, theirs);
        self.kept.push(theirs.to_owned());
    }

    fn keep_translations(&mut self, path: &str, file: &RootFile) -> Result<(), Error> {
        let Some(Content::Book(book)) = self.outputs.get_mut(path).map(|o| &mut o.content) else {
            return Ok(());
        };
        let parsed = Book::parse(&file.text);
        let mut problems = parsed.problems.iter();
        let fault = problems.find(|p| p.severity == Severity::Error && p.code != "missing-key");
        let fault = fault.map(|problem| problem.message.as_str());
        if let Some(fault) = fault.or((!file.is_utf8).then_some("it is not UTF-8")) {
            return Err(Error::Unusable(format!(
                "cannot keep the translations of {path}: {fault}"
            )));
        }
        book.translations = parsed.value.unwrap_or_default().translations;
        Ok(())
    }

    /// The root's files of `kind` that are still there afterwards.
    fn staying(&self, kind: Kind) -> Vec<crate::Defined<'a, Content>> {
        let files = self.root.contents(kind);
        files
            .filter(|file| !self.leaving.contains(file.path))
            .collect()
    }

    fn render(&mut self) {
        for path in &self.leaving {
            self.texts.insert((*path).to_owned(), None);
        }
        for (path, output) in self.outputs.iter().filter(|(_, o)| !o.content.is_empty()) {
            let kind = output.content.kind();
            *self.report.written.entry(kind).or_default() += output.content.len();
            if !kind.is_shared() {
                let text = whole_file(path, output, self.root.files.get(path));
                self.texts.insert(path.clone(), Some(text));
            }
        }
    }

    fn finish(mut self, warnings: Vec<Diagnostic>) -> Result<Plan, Error> {
        let root = self.root;
        if root.extent == Extent::New {
            let starter = moongate_starter::shipped().into_iter();
            for (path, text) in starter.chain(moongate_starter::generated()) {
                self.texts.entry(path).or_insert(Some(text));
            }
        }
        if root.extent == Extent::New || self.manifest != root.manifest {
            self.texts
                .insert(Manifest::PATH.into(), Some(self.manifest.to_text()));
        }
        let report_path = format!("reports/{}.txt", self.report.command);
        let mut plan = Plan {
            report: self.report,
            warnings,
            kept: self.kept,
            changes: Vec::new(),
            report_path: None,
        };
        for (path, text) in self.texts {
            if let Some(target) = target(root, &path)? {
                plan.change(target, text)?;
            }
        }
        if let Some(path) = target(root, &report_path)? {
            plan.report_to(&path)?;
        }
        Ok(plan)
    }
}

fn whole_file(path: &str, output: &Output, earlier: Option<&RootFile>) -> String {
    let body = output.content.to_toml();
    let stamp = |sealed: &str| stamp::stamp(path, &output.part, &output.source, sealed);
    let Content::Book(book) = &output.content else {
        return stamp(&body) + &body;
    };
    let mut untranslated = book.clone();
    untranslated.translations.clear();
    let stamp = stamp(&untranslated.to_toml());
    // The translator's layout and comments stay for as long as the source does.
    match earlier.filter(|file| *file.content() == output.content) {
        Some(file) if file.text.starts_with(&stamp) => file.text.clone(),
        _ => stamp + &body,
    }
}

/// The paths that `path` had if the owner has set its file or folder aside, or brought it back.
fn renamings(path: &str) -> impl Iterator<Item = String> {
    path.rmatch_indices('/').take(2).map(|(slash, _)| {
        let (before, name) = path.split_at(slash + 1);
        match name.strip_prefix('_') {
            Some(name) => format!("{before}{name}"),
            None => format!("{before}_{name}"),
        }
    })
}

/// Where the root's file `path` is written. A link on the way there could lead anywhere.
fn target(root: &Root, path: &str) -> Result<Option<PathBuf>, Error> {
    let Some((mount, target)) = root.destination(path) else {
        return Ok(None);
    };
    let mut inside = target.ancestors().take_while(|step| *step != mount.path);
    if let Some(link) = inside.find(|step| step.is_symlink()) {
        return Err(Error::Unusable(format!(
            "{} is a symbolic link, and nothing is written through one",
            link.display()
        )));
    }
    Ok(Some(target))
}

/// Whether the file at `path` has `text`, as an editor or Git on any system may have saved it.
fn holds(path: &Path, text: &str) -> Result<bool, Error> {
    let bytes = sources::read(path)?;
    let (saved, _) = encoding_rs::UTF_8.decode_with_bom_removal(&bytes);
    Ok(saved == text || saved.replace("\r\n", "\n") == text)
}

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use moongate_templates::{Diagnostic, Location, Options, Source};
use moongate_values::TileTable;

use crate::plan::{Planner, manifest_after};
use crate::shipped::is_of_town;
use crate::{FileReport, Manifest, Outcome, disk, generated, shipped};

/// Creates `root`, or upgrades it, from this release's starter root.
pub fn init(root: &Path) -> Result<Upgrade, InitError> {
    let upgrade = Upgrade::plan(root, &shipped(), TileTable::built_in())?;
    let upgrade = upgrade.with_generated(generated())?;
    upgrade.apply()?;
    Ok(upgrade)
}

/// The changes that bring a root up to date. Creating a root is upgrading one that has nothing.
#[derive(Debug)]
pub struct Upgrade {
    root: PathBuf,
    files: Vec<FileReport>,
    diagnostics: Vec<Diagnostic>,
    manifest_before: Manifest,
}

/// Why a root was left as it was.
#[derive(Debug, thiserror::Error)]
pub enum InitError {
    #[error("cannot read {}", path.display())]
    Read { path: PathBuf, source: io::Error },
    #[error("cannot write {}", path.display())]
    Write { path: PathBuf, source: io::Error },
    #[error(
        "{} is unusable: {reason}. Restore it, or delete it to have every file that differs from \
         ours counted as edited",
        path.display()
    )]
    Manifest { path: PathBuf, reason: String },
    /// [`Upgrade::diagnostics`] has the errors.
    #[error("the root would not load, so nothing was written")]
    WouldNotLoad,
}

impl Upgrade {
    /// Works out what to do with each file of `shipped`, and checks the root as it would then be.
    /// Nothing is written.
    pub fn plan(
        root: &Path,
        shipped: &BTreeMap<String, String>,
        tiles: impl Into<Arc<TileTable>>,
    ) -> Result<Self, InitError> {
        Self::plan_without(root, shipped, tiles.into(), |_| false)
    }

    /// The same, but the files of the town and the adventure that the root lacks count as deleted
    /// by the owner, so that no later upgrade brings them either.
    pub fn plan_bare(
        root: &Path,
        shipped: &BTreeMap<String, String>,
        tiles: impl Into<Arc<TileTable>>,
    ) -> Result<Self, InitError> {
        Self::plan_without(root, shipped, tiles.into(), is_of_town)
    }

    fn plan_without(
        root: &Path,
        shipped: &BTreeMap<String, String>,
        tiles: Arc<TileTable>,
        is_unwanted: fn(&str) -> bool,
    ) -> Result<Self, InitError> {
        let manifest_before = Manifest::load(root)?;
        let mut manifest = manifest_before.clone();
        for (path, text) in shipped.iter().filter(|(path, _)| is_unwanted(path)) {
            (manifest.files.entry(path.clone())).or_insert_with(|| text.clone());
        }
        let on_disk = disk::read_root(root, shipped.keys().chain(manifest.files.keys()))?;
        let mut planner = Planner::new(shipped, &manifest, &on_disk);
        loop {
            let files = planner.plan();
            let source = source_after(root, &files);
            let loaded = moongate_templates::load(&source, tiles.clone(), &Options::default());
            let culprits = culprits(&files, &loaded.diagnostics);
            if culprits.is_empty() {
                let (root, diagnostics) = (root.to_owned(), loaded.diagnostics);
                return Ok(Self {
                    root,
                    files,
                    diagnostics,
                    manifest_before,
                });
            }
            planner.held_back.extend(culprits);
        }
    }

    /// Adds files that are made from the code, as pairs of a path and a text. They are not the
    /// owner's: each is written whenever the root lacks it or has another text, and the manifest
    /// does not list it.
    pub fn with_generated<P: Into<String>>(
        mut self,
        files: impl IntoIterator<Item = (P, String)>,
    ) -> Result<Self, InitError> {
        for (path, text) in files {
            let path = path.into();
            let before = disk::read(&self.root, &path)?;
            let outcome = match &before {
                None => Outcome::Created,
                Some(before) if *before == text => Outcome::Current,
                Some(_) => Outcome::Updated,
            };
            self.files.retain(|file| file.path != path);
            self.files.push(FileReport {
                path,
                outcome,
                left_out: Vec::new(),
                before,
                after: Some(text),
                is_generated: true,
            });
        }
        self.files.sort_by(|a, b| a.path.cmp(&b.path));
        Ok(self)
    }

    /// What becomes of each starter file, in the order of their paths.
    pub fn files(&self) -> &[FileReport] {
        &self.files
    }

    /// The errors and warnings of the root as it would be.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }

    /// Makes all of the changes, or none.
    pub fn apply(&self) -> Result<(), InitError> {
        if self.diagnostics.iter().any(Diagnostic::is_error) {
            return Err(InitError::WouldNotLoad);
        }
        let manifest = manifest_after(&self.files);
        let manifest = (manifest != self.manifest_before).then(|| manifest.to_text());
        let files = changed(&self.files).map(|file| (file.path.as_str(), file.after.as_deref()));
        // The manifest goes last: a run that is killed before then is finished by the next.
        let manifest = manifest.as_deref().map(|text| (Manifest::PATH, Some(text)));
        disk::commit(&self.root, &files.chain(manifest).collect::<Vec<_>>())
    }
}

fn changed(files: &[FileReport]) -> impl Iterator<Item = &FileReport> {
    files.iter().filter(|file| file.outcome.changes_file())
}

fn source_after(root: &Path, files: &[FileReport]) -> Source {
    let before = if root.exists() {
        Source::directory(root)
    } else {
        Source::default()
    };
    changed(files).fold(before, |source, file| match &file.after {
        Some(text) => source.with_file(&file.path, text.as_str()),
        None => source.without_file(&file.path),
    })
}

/// The changes to give up for the root to load: those that hold an error, or else the removals,
/// whose templates the owner may still use.
fn culprits(files: &[FileReport], diagnostics: &[Diagnostic]) -> Vec<String> {
    let errors: Vec<_> = diagnostics
        .iter()
        .filter(|found| found.is_error())
        .collect();
    let holds_error = |file: &&FileReport| {
        let mut places = errors
            .iter()
            .map(|error| error.location.as_ref().map(Location::file));
        places.any(|place| place == Some(&file.path))
    };
    let mut culprits: Vec<_> = changed(files).filter(holds_error).collect();
    if culprits.is_empty() && !errors.is_empty() {
        culprits.extend(files.iter().filter(|file| file.outcome == Outcome::Removed));
    }
    culprits.into_iter().map(|file| file.path.clone()).collect()
}

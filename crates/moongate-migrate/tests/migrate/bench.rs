//! A source folder and a root to convert it into.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use moongate_migrate::{Conversion, Error, Plan, Root};
use moongate_templates::{Catalog, Options, Source};
use moongate_values::TileTable;
use tempfile::TempDir;

pub(crate) struct Bench {
    folder: TempDir,
}

impl Bench {
    /// The files of `source`, and a root that the first conversion creates.
    pub(crate) fn new(source: &str) -> Self {
        let folder = TempDir::new().unwrap();
        let bench = Self { folder };
        write_files(&bench.source(), source);
        bench
    }

    pub(crate) fn source(&self) -> PathBuf {
        self.folder.path().join("source")
    }

    pub(crate) fn root(&self) -> PathBuf {
        self.folder.path().join("root")
    }

    /// Puts what `read` makes in the root.
    pub(crate) fn convert(
        &self,
        force: bool,
        read: impl FnOnce(&Root) -> Result<Conversion, Error>,
    ) -> Result<Plan, Error> {
        let root = Root::open(&self.root())?;
        let plan = Plan::new(&root, read(&root)?, force)?;
        plan.apply()?;
        Ok(plan)
    }

    /// The root as the server loads it.
    pub(crate) fn catalog(&self) -> Catalog {
        let source = Source::directory(self.root());
        let loaded = moongate_templates::load(&source, TileTable::built_in(), &Options::default());
        loaded.into_result().unwrap()
    }

    /// The text of the root's file `path`.
    pub(crate) fn text(&self, path: &str) -> String {
        fs::read_to_string(self.root().join(path)).unwrap_or_else(|error| panic!("{path}: {error}"))
    }

    /// Every file of the source and the root, and whatever lies beside them.
    pub(crate) fn snapshot(&self) -> BTreeMap<PathBuf, Vec<u8>> {
        let entries = walkdir::WalkDir::new(self.folder.path()).into_iter();
        let files = entries.flatten().filter(|entry| entry.path().is_file());
        files
            .map(|file| (file.path().to_owned(), fs::read(file.path()).unwrap()))
            .collect()
    }
}

pub(crate) fn write_files(folder: &Path, files: &str) {
    fs::create_dir_all(folder).unwrap();
    for file in format!("\n{files}").split("\n--- ").skip(1) {
        let (path, text) = file.split_once('\n').unwrap_or((file, ""));
        let path = folder.join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, format!("{}\n", text.trim_end_matches('\n'))).unwrap();
    }
}

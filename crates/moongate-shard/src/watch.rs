//! Notices that content files have changed, by their sizes and modification times.
//!
//! Polling also works on network shares and in Docker's mounts, where change events do not come.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use walkdir::{DirEntry, WalkDir};

use crate::reload::Reloader;
use crate::threads::off_thread;

const POLL_EVERY: Duration = Duration::from_millis(250);
const FOLDERS: [&str; 4] = ["config", "data", "scripts", "templates"];
const EXTENSIONS: [&str; 4] = ["json", "lua", "toml", "xml"];
/// More than the loader accepts.
const MAX_ENTRIES: usize = 200_000;

pub(crate) struct Watch {
    root: PathBuf,
    loaded: u64,
    last_seen: u64,
}

impl Watch {
    /// Call it before the root is first loaded, so that no edit falls between the two.
    pub(crate) fn new(root: &Path) -> Self {
        let seen = fingerprint(root);
        Self {
            root: root.to_owned(),
            loaded: seen,
            last_seen: seen,
        }
    }

    pub(crate) async fn run(mut self, reloader: Arc<Reloader>) {
        loop {
            tokio::time::sleep(POLL_EVERY).await;
            let root = self.root.clone();
            if self.is_due(off_thread(move || fingerprint(&root)).await) {
                reloader.reload().await.log();
            }
        }
    }

    /// A change counts once the files have stood still from one look to the next.
    fn is_due(&mut self, seen: u64) -> bool {
        let is_due = seen == self.last_seen && seen != self.loaded;
        self.last_seen = seen;
        if is_due {
            self.loaded = seen;
        }
        is_due
    }
}

fn fingerprint(root: &Path) -> u64 {
    let mut hasher = DefaultHasher::new();
    let walk = WalkDir::new(root).min_depth(1).follow_links(true);
    let entries = walk
        .sort_by_file_name()
        .into_iter()
        .filter_entry(is_content);
    for entry in entries.take(MAX_ENTRIES).flatten() {
        if let Some(file) = entry.metadata().ok().filter(|found| found.is_file()) {
            (entry.path(), file.len(), file.modified().ok()).hash(&mut hasher);
        }
    }
    hasher.finish()
}

fn is_content(entry: &DirEntry) -> bool {
    let name = entry.file_name();
    if entry.depth() == 1 {
        return FOLDERS.iter().any(|known| name.eq_ignore_ascii_case(known));
    }
    let extension = entry.path().extension().unwrap_or_default();
    let is_known = |known| extension.eq_ignore_ascii_case(known);
    !name.as_encoded_bytes().starts_with(b".")
        && (entry.file_type().is_dir() || EXTENSIONS.iter().any(is_known))
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn only_settled_changes_of_content_are_due() {
        let root = tempfile::tempdir().unwrap();
        let mut watch = Watch::new(root.path());
        let mut look_after_writing = |paths: &[&str]| {
            for path in paths.iter().map(|path| root.path().join(path)) {
                fs::create_dir_all(path.parent().unwrap()).unwrap();
                fs::write(path, "text").unwrap();
            }
            watch.is_due(fingerprint(root.path()))
        };
        let others = ["world/a.toml", "data/.a.toml", "data/a.toml~", "server.log"];
        assert!(!look_after_writing(&others));
        assert!(!look_after_writing(&[]));

        assert!(!look_after_writing(&["templates/items/a.TOML"]));
        assert!(!look_after_writing(&["data/b.toml"]));
        assert!(look_after_writing(&[]));
        assert!(!look_after_writing(&[]));
    }
}

//! Reading a root's files, and changing several of them all at once or not at all.

use std::collections::BTreeSet;
use std::ffi::OsStr;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::{fs, io, process};

use walkdir::WalkDir;

use crate::InitError;
use crate::plan::Texts;

/// The loader's own limits. It refuses a root that passes them, and so does the check.
const MAX_FILE_BYTES: u64 = 32 << 20;
const MAX_ENTRIES: usize = 100_000;

/// Those of `paths` that the root has, and all of its files of templates and messages.
pub(crate) fn read_root<'a>(
    root: &Path,
    paths: impl Iterator<Item = &'a String>,
) -> Result<Texts, InitError> {
    let mut texts = Texts::new();
    for path in paths
        .cloned()
        .chain(files(root, "templates", "toml"))
        .chain(files(root, "data/messages", "toml"))
        .chain(files(root, "scripts", "lua"))
        .collect::<BTreeSet<_>>()
    {
        if let Some(text) = read(root, &path)? {
            texts.insert(path, text);
        }
    }
    Ok(texts)
}

/// What cannot be listed is passed over here, and reported by the check.
fn files(root: &Path, folder: &str, extension: &str) -> impl Iterator<Item = String> {
    let walk = WalkDir::new(root.join(folder))
        .follow_links(true)
        .into_iter();
    let walk = walk.filter_entry(|entry| {
        !entry
            .file_name()
            .to_string_lossy()
            .starts_with(['.', '#', '~'])
    });
    walk.take(MAX_ENTRIES).flatten().filter_map(move |entry| {
        let path = entry.path().strip_prefix(root).ok()?;
        let is_wanted = path.extension()?.eq_ignore_ascii_case(extension);
        let parts: Vec<_> = path.iter().map(OsStr::to_str).collect::<Option<_>>()?;
        (is_wanted && entry.file_type().is_file()).then(|| parts.join("/"))
    })
}

/// The [`plain`] text of a file of the root, or `None` if there is none.
pub(crate) fn read(root: &Path, path: &str) -> Result<Option<String>, InitError> {
    let path = root.join(path);
    let mut bytes = Vec::new();
    match fs::File::open(&path).and_then(|file| file.take(MAX_FILE_BYTES).read_to_end(&mut bytes)) {
        Ok(_) => Ok(Some(plain(&String::from_utf8_lossy(&bytes)))),
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        Err(source) => Err(InitError::Read { path, source }),
    }
}

/// `text` without what an editor on Windows adds.
pub(crate) fn plain(text: &str) -> String {
    text.trim_start_matches('\u{feff}').replace("\r\n", "\n")
}

/// Writes each file that has a text and deletes each that has none, in order.
///
/// Every text is on disk, under a hidden name, before any file changes. After that there are only
/// renames, so a full disk cannot leave a file half written, and a failure can be undone.
pub fn commit(root: &Path, changes: &[(impl AsRef<Path>, Option<&str>)]) -> Result<(), InitError> {
    let mut journal = Journal::default();
    let result = journal.run(root, changes);
    if result.is_ok() {
        journal.discard_replaced();
    } else {
        journal.undo();
    }
    result
}

#[derive(Default)]
struct Journal {
    steps: Vec<Step>,
}

enum Step {
    MadeFolder(PathBuf),
    MadeFile(PathBuf),
    Saved { original: PathBuf, copy: PathBuf },
}

impl Journal {
    fn run(
        &mut self,
        root: &Path,
        changes: &[(impl AsRef<Path>, Option<&str>)],
    ) -> Result<(), InitError> {
        let failed = |path: &Path, source| InitError::Write {
            path: path.to_owned(),
            source,
        };
        let mut staged = Vec::new();
        for &(ref path, text) in changes {
            let path = root.join(path);
            // A file that the owner has made a link stays one.
            let linked = path
                .canonicalize()
                .ok()
                .filter(|_| text.is_some() && path.is_symlink());
            let target = linked.unwrap_or(path);
            self.stage(&target, text)
                .map_err(|error| failed(&target, error))?;
            staged.push((target, text));
        }
        for (target, text) in staged {
            let done = match text {
                Some(_) => fs::rename(beside(&target, "new"), &target),
                None => fs::remove_file(&target),
            };
            done.map_err(|error| failed(&target, error))?;
        }
        Ok(())
    }

    fn stage(&mut self, target: &Path, text: Option<&str>) -> io::Result<()> {
        let missing = target
            .ancestors()
            .skip(1)
            .take_while(|folder| !folder.exists());
        let missing: Vec<_> = missing
            .filter(|folder| !folder.as_os_str().is_empty())
            .collect();
        for folder in missing.into_iter().rev() {
            fs::create_dir_all(folder)?;
            self.steps.push(Step::MadeFolder(folder.to_owned()));
        }
        let existing = target.metadata().ok();
        if existing.is_some() {
            let copy = beside(target, "old");
            self.steps.push(Step::MadeFile(copy.clone()));
            fs::copy(target, &copy)?;
            self.steps.push(Step::Saved {
                original: target.to_owned(),
                copy,
            });
        } else if !target.is_symlink() {
            self.steps.push(Step::MadeFile(target.to_owned()));
        }
        if let Some(text) = text {
            let staged = beside(target, "new");
            self.steps.push(Step::MadeFile(staged.clone()));
            fs::write(&staged, text)?;
            if let Some(existing) = existing {
                fs::set_permissions(&staged, existing.permissions())?;
            }
        }
        Ok(())
    }

    fn undo(self) {
        for step in self.steps.into_iter().rev() {
            // The first error is the one to report, and each step is worth trying regardless.
            let _ = match step {
                Step::MadeFolder(folder) => fs::remove_dir(folder),
                Step::MadeFile(file) => fs::remove_file(file),
                Step::Saved { original, copy } => fs::rename(copy, original),
            };
        }
    }

    fn discard_replaced(self) {
        for step in self.steps {
            if let Step::Saved { copy, .. } = step {
                // A copy that cannot be deleted is hidden, and so does no harm.
                let _ = fs::remove_file(copy);
            }
        }
    }
}

fn beside(target: &Path, role: &str) -> PathBuf {
    let name = target.file_name().unwrap_or_default().to_string_lossy();
    target.with_file_name(format!(".{name}.{}.{role}", process::id()))
}

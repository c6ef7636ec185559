use std::collections::BTreeMap;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use crate::files::File;
use crate::{Diagnostic, Location, scripts};

const MAX_FILE_BYTES: u64 = 32 << 20;
const MAX_TOTAL_BYTES: usize = 512 << 20;
/// Also ends a walk through links that lead to the same folders again and again.
const MAX_ENTRIES: usize = 100_000;

/// The files that were read, and what was wrong with their bytes.
type Found = (Vec<File>, Vec<Diagnostic>);

/// Where a root's files come from: a directory, memory, or a directory with changes laid over it.
///
/// ```
/// use moongate_templates::Source;
///
/// let draft = Source::directory("shard")
///     .with_file("templates/items/new.toml", "[[item]]\nid = \"new\"")
///     .without_file("templates/items/old.toml");
/// ```
#[derive(Clone, Debug, Default)]
pub struct Source {
    directory: Option<PathBuf>,
    /// `None` hides a file of the directory.
    overlay: BTreeMap<String, Option<Vec<u8>>>,
}

impl Source {
    /// The root in `directory`.
    pub fn directory(directory: impl Into<PathBuf>) -> Self {
        Self {
            directory: Some(directory.into()),
            overlay: BTreeMap::new(),
        }
    }

    /// A root made of `files`: pairs of a path from the root and the file's contents.
    pub fn memory<P: AsRef<str>, C: Into<Vec<u8>>>(
        files: impl IntoIterator<Item = (P, C)>,
    ) -> Self {
        files
            .into_iter()
            .fold(Self::default(), |source, (path, text)| {
                source.with_file(path, text)
            })
    }

    /// The same root with a file added or replaced. Nothing is written.
    #[must_use]
    pub fn with_file(mut self, path: impl AsRef<str>, contents: impl Into<Vec<u8>>) -> Self {
        self.overlay
            .insert(path.as_ref().replace('\\', "/"), Some(contents.into()));
        self
    }

    /// The same root without a file. Nothing is deleted.
    #[must_use]
    pub fn without_file(mut self, path: impl AsRef<str>) -> Self {
        self.overlay.insert(path.as_ref().replace('\\', "/"), None);
        self
    }

    /// The content files under `folders`, in the order of their paths.
    pub(crate) fn read(&self, folders: &[&str]) -> Result<Found, Box<Diagnostic>> {
        // A mistake in a test must not keep a shard from starting.
        self.read_where(folders, &|path| {
            is_content(path, folders) && !is_scenario(path)
        })
    }

    pub(crate) fn read_scenarios(&self) -> Result<Found, Box<Diagnostic>> {
        self.read_where(&["data"], &is_scenario)
    }

    fn read_where(
        &self,
        folders: &[&str],
        is_wanted: &dyn Fn(&str) -> bool,
    ) -> Result<Found, Box<Diagnostic>> {
        let (mut files, mut problems) = (Vec::new(), Vec::new());
        if let Some(directory) = &self.directory {
            self.walk(directory, folders, is_wanted, &mut files, &mut problems)?;
        }
        for (path, contents) in &self.overlay {
            if let Some(contents) = contents.as_ref().filter(|_| is_wanted(path)) {
                files.push(decode(path.clone(), limited(&contents[..]), &mut problems));
            }
        }
        files.sort_by(|a, b| (&a.key, &a.path).cmp(&(&b.key, &b.path)));
        Ok((files, problems))
    }

    fn walk(
        &self,
        root: &Path,
        folders: &[&str],
        is_wanted: &dyn Fn(&str) -> bool,
        files: &mut Vec<File>,
        problems: &mut Vec<Diagnostic>,
    ) -> Result<(), Box<Diagnostic>> {
        let refusal = |code, why| {
            Box::new(Diagnostic::error(
                code,
                format!("the root `{}` {why}", root.display()),
            ))
        };
        if let Err(error) = root.read_dir() {
            return Err(refusal("unreadable", format!("cannot be read: {error}")));
        }
        let from_root = |path: &Path| {
            let parts: Vec<_> = path
                .strip_prefix(root)
                .unwrap_or(path)
                .iter()
                .map(|part| part.to_string_lossy())
                .collect();
            parts.join("/")
        };
        let walk = WalkDir::new(root)
            .follow_links(true)
            .sort_by_file_name()
            .into_iter();
        let entries = walk.filter_entry(|entry| {
            entry.depth() == 0 || is_within(&from_root(entry.path()), folders)
        });
        let mut total = 0;
        for (count, entry) in entries.enumerate() {
            if count > MAX_ENTRIES || total > MAX_TOTAL_BYTES {
                let why = format!(
                    "holds more than {MAX_ENTRIES} files or {} MiB",
                    MAX_TOTAL_BYTES >> 20
                );
                return Err(refusal("too-large", why));
            }
            match entry {
                Ok(entry) => {
                    let path = from_root(entry.path());
                    if entry.file_type().is_file()
                        && is_wanted(&path)
                        && !self.overlay.contains_key(&path)
                    {
                        let file = decode(
                            path,
                            std::fs::File::open(entry.path()).and_then(limited),
                            problems,
                        );
                        total += file.text.len();
                        files.push(file);
                    }
                }
                Err(error) => {
                    let path = error.path().map(from_root).unwrap_or_default();
                    if is_within(&path, folders) {
                        problems.push(walk_failure(path, &error));
                    }
                }
            }
        }
        Ok(())
    }
}

fn walk_failure(path: String, error: &walkdir::Error) -> Diagnostic {
    let message = match error.io_error() {
        Some(cause) => format!("this cannot be read: {cause}"),
        None => "this link leads back to a folder that holds it".to_owned(),
    };
    Diagnostic::error("unreadable", message).at(Location::whole_file(path))
}

/// Whether `path` lies under one of `folders` and is neither hidden nor an editor's own file.
fn is_within(path: &str, folders: &[&str]) -> bool {
    let top = path.split('/').next().unwrap_or_default();
    folders
        .iter()
        .any(|folder| folder.eq_ignore_ascii_case(top))
        && !path
            .split('/')
            .any(|part| part.starts_with(['.', '#', '~']) || part.ends_with('~'))
}

fn is_content(path: &str, folders: &[&str]) -> bool {
    let extension = path.rsplit_once('.').map_or("", |(_, extension)| extension);
    let known: &[&str] = match is_within(path, &[scripts::FOLDER]) {
        true => &["lua"],
        false if path.to_ascii_lowercase().starts_with("data/frameworks/") => &["toml", "json"],
        false => &["toml", "xml"],
    };
    is_within(path, folders) && known.iter().any(|it| it.eq_ignore_ascii_case(extension))
}

fn is_scenario(path: &str) -> bool {
    let path = path.to_ascii_lowercase();
    path.starts_with("data/scenarios/")
        && is_within(&path, &["data"])
        && (path.ends_with(".toml") || path.ends_with(".json"))
}

fn limited(contents: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    if contents.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes)? as u64 > MAX_FILE_BYTES {
        let why = format!("it is larger than {} MiB", MAX_FILE_BYTES >> 20);
        return Err(io::Error::new(io::ErrorKind::FileTooLarge, why));
    }
    Ok(bytes)
}

fn decode(path: String, bytes: io::Result<Vec<u8>>, problems: &mut Vec<Diagnostic>) -> File {
    let (text, problem) = match bytes.map(String::from_utf8) {
        Ok(Ok(mut text)) => {
            if text.starts_with('\u{FEFF}') {
                text.remove(0);
            }
            return File::new(path, text);
        }
        Ok(Err(error)) => {
            let text = String::from_utf8_lossy(error.as_bytes()).into_owned();
            let start = error.utf8_error().valid_up_to();
            // Only the lint goes by its settings, so they must not keep a shard from starting.
            let diagnose = match path.eq_ignore_ascii_case("config/lint.toml") {
                true => Diagnostic::warning,
                false => Diagnostic::error,
            };
            let problem = diagnose("encoding", "the file is not UTF-8")
                .at(Location::new(
                    &path,
                    &text,
                    start..start + char::REPLACEMENT_CHARACTER.len_utf8(),
                ))
                .with_help("save it again with the encoding UTF-8");
            (text, problem)
        }
        Err(error) => {
            let message = format!("the file cannot be read: {error}");
            (
                String::new(),
                Diagnostic::error("unreadable", message).at(Location::whole_file(&path)),
            )
        }
    };
    problems.push(problem);
    File::new(path, text).damaged()
}

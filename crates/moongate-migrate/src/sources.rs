//! Finding and reading the files of another server.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

pub use encoding_rs::Encoding;
use walkdir::WalkDir;

use crate::{At, Error, Report};

pub(crate) const MAX_FILE_BYTES: u64 = 32 << 20;
/// Also ends a walk through links that lead to the same folders again and again.
const MAX_ENTRIES: usize = 100_000;

/// A folder of source files. Files are named by their path from it, with `/` between the parts.
#[derive(Clone, Debug)]
pub struct Sources {
    folder: PathBuf,
    encoding: &'static Encoding,
}

impl Sources {
    /// The files under `folder`. Those without a byte order mark are read in `encoding`.
    pub fn new(folder: impl Into<PathBuf>, encoding: &'static Encoding) -> Self {
        let folder = folder.into();
        Self { folder, encoding }
    }

    /// The name of the file or folder at `path`, which may differ from it in letter case.
    pub fn find(&self, path: &str) -> Option<String> {
        let mut found = String::new();
        for part in path.split('/').filter(|part| !part.is_empty()) {
            let entries = self
                .folder
                .join(&found)
                .join(".")
                .read_dir()
                .ok()?
                .flatten();
            let names = entries.filter_map(|entry| entry.file_name().into_string().ok());
            let name = names
                .filter(|name| name.eq_ignore_ascii_case(part))
                .min_by_key(|name| (name != part, name.clone()))?;
            found = joined(&found, &name);
        }
        Some(found)
    }

    /// The files with `extension`, in any letter case, at any depth under `folder`, in order.
    pub fn list(&self, folder: &str, extension: &str) -> Result<Vec<String>, Error> {
        let names = files_under(&self.folder.join(folder).join("."), extension)?;
        Ok(names.iter().map(|name| joined(folder, name)).collect())
    }

    /// The text of a file, with plain line ends. Each line with unreadable bytes is a guess.
    pub fn text(&self, name: &str, report: &mut Report) -> Result<String, Error> {
        let bytes = read(&self.folder.join(name))?;
        let (text, encoding, is_damaged) = self.encoding.decode(&bytes);
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        let lines = text.lines().zip(1..).take_while(|_| is_damaged);
        for (_, line) in lines.filter(|(line, _)| line.contains(char::REPLACEMENT_CHARACTER)) {
            let message = format!(
                "bytes that are not {} were replaced; name the files' encoding with --encoding, \
                 such as windows-1252",
                encoding.name()
            );
            report.guess(At::new(name, line), message);
        }
        Ok(text)
    }
}

pub(crate) fn joined(folder: &str, name: &str) -> String {
    match folder.trim_end_matches('/') {
        "" => name.to_owned(),
        folder => format!("{folder}/{name}"),
    }
}

pub(crate) fn read(path: &Path) -> Result<Vec<u8>, Error> {
    let limited = || {
        // Opening a pipe would wait for ever.
        if !path.metadata()?.is_file() {
            return Err(io::Error::other("it is not a file"));
        }
        let mut bytes = Vec::new();
        let mut file = File::open(path)?.take(MAX_FILE_BYTES + 1);
        if file.read_to_end(&mut bytes)? as u64 > MAX_FILE_BYTES {
            let limit = MAX_FILE_BYTES >> 20;
            return Err(io::Error::other(format!("it is larger than {limit} MiB")));
        }
        Ok(bytes)
    };
    limited().map_err(|error| Error::read(path, error))
}

/// The paths from `folder` of its files with `extension`, less hidden ones and editors' own.
pub(crate) fn files_under(folder: &Path, extension: &str) -> Result<Vec<String>, Error> {
    let walk = WalkDir::new(folder)
        .follow_links(true)
        .min_depth(1)
        .into_iter();
    let walk = walk.filter_entry(|entry| {
        let name = entry.file_name().to_string_lossy();
        !name.starts_with(['.', '#', '~'])
    });
    let mut names = Vec::new();
    for (count, entry) in walk.enumerate() {
        if count == MAX_ENTRIES {
            let why = format!("it holds more than {MAX_ENTRIES} files");
            return Err(Error::read(folder, io::Error::other(why)));
        }
        let entry =
            entry.map_err(|error| Error::read(error.path().unwrap_or(folder).to_owned(), error))?;
        let path = entry.path().strip_prefix(folder).unwrap_or(entry.path());
        let is_wanted = path
            .extension()
            .is_some_and(|found| found.eq_ignore_ascii_case(extension));
        if is_wanted && entry.file_type().is_file() {
            let parts: Vec<_> = path.iter().map(|part| part.to_string_lossy()).collect();
            names.push(parts.join("/"));
        }
    }
    names.sort();
    Ok(names)
}

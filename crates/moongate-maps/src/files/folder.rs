//! Finding files whatever their letter case, and reading them within their bounds.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use super::{ClientFileError, FileProblem};

pub(super) struct Folder {
    path: PathBuf,
    /// By lower-case name.
    files: BTreeMap<String, PathBuf>,
}

impl Folder {
    pub(super) fn list(path: &Path) -> Result<Self, ClientFileError> {
        let mut paths: Vec<PathBuf> = fs::read_dir(path)
            .and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect())
            .map_err(|error| ClientFileError {
                path: path.to_owned(),
                problem: FileProblem::NoFolder(error),
            })?;
        // Of names that differ only in case, the one in lower case sorts last and wins.
        paths.sort();
        let files = paths
            .into_iter()
            .filter(|path| path.is_file())
            .filter_map(|path| Some((path.file_name()?.to_str()?.to_ascii_lowercase(), path)));
        Ok(Self {
            path: path.to_owned(),
            files: files.collect(),
        })
    }

    pub(super) fn path(&self) -> &Path {
        &self.path
    }

    pub(super) fn find(&self, name: &str) -> Option<&PathBuf> {
        self.files.get(&name.to_ascii_lowercase())
    }

    pub(super) fn open(&self, name: &str) -> Result<DataFile, ClientFileError> {
        let Some(path) = self.find(name).cloned() else {
            return Err(self.error(name, FileProblem::Missing));
        };
        match File::open(&path).and_then(|file| Ok((file.metadata()?.len(), file))) {
            Ok((length, file)) => Ok(DataFile { path, file, length }),
            Err(error) => Err(ClientFileError {
                path,
                problem: FileProblem::Unreadable(error),
            }),
        }
    }

    pub(super) fn error(&self, name: &str, problem: FileProblem) -> ClientFileError {
        let path = self.path.join(name);
        ClientFileError { path, problem }
    }
}

pub(super) struct DataFile {
    path: PathBuf,
    file: File,
    length: u64,
}

impl DataFile {
    pub(super) fn length(&self) -> u64 {
        self.length
    }

    pub(super) fn name(&self) -> impl std::fmt::Display {
        self.path.file_name().unwrap_or_default().display()
    }

    pub(super) fn read_all(&self, limit: u64) -> Result<Vec<u8>, ClientFileError> {
        let bytes = self.length;
        let length = usize::try_from(bytes).ok().filter(|_| bytes <= limit);
        let length = length.ok_or_else(|| self.error(FileProblem::TooLarge { bytes, limit }))?;
        let mut content = vec![0; length];
        self.read_at(0, &mut content)?;
        Ok(content)
    }

    pub(super) fn read_at(&self, offset: u64, buffer: &mut [u8]) -> Result<(), ClientFileError> {
        self.check_holds(offset, buffer.len() as u64)?;
        let mut file = &self.file;
        file.seek(SeekFrom::Start(offset))
            .and_then(|_| file.read_exact(buffer))
            .map_err(|error: io::Error| self.error(FileProblem::Unreadable(error)))
    }

    pub(super) fn check_holds(&self, offset: u64, bytes: u64) -> Result<(), ClientFileError> {
        if offset.saturating_add(bytes) <= self.length {
            return Ok(());
        }
        Err(self.damaged(format!(
            "it ends at byte {}, but {bytes} bytes are expected at byte {offset}",
            self.length
        )))
    }

    pub(super) fn damaged(&self, how: impl Into<String>) -> ClientFileError {
        self.error(FileProblem::Damaged(how.into()))
    }

    pub(super) fn error(&self, problem: FileProblem) -> ClientFileError {
        let path = self.path.clone();
        ClientFileError { path, problem }
    }
}

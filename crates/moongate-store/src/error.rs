use std::io;
use std::path::{Path, PathBuf};

use crate::file::FORMAT;
use crate::verdict::Verdict;

/// Why a store could not be opened, read or written.
#[derive(Debug, thiserror::Error)]
pub enum StoreError {
    #[error("{} is in use by another Moongate process", .path.display())]
    InUse { path: PathBuf },
    #[error(
        "{} has store format {found}, and this release reads up to format {FORMAT}; \
         use the newer Moongate that wrote it",
        .path.display()
    )]
    Newer { path: PathBuf, found: u32 },
    #[error(
        "{} is damaged: {detail}; put a backup in its place with `mgctl restore FILE`, \
         or move it away to start afresh",
        .path.display()
    )]
    Damaged { path: PathBuf, detail: String },
    #[error("the backup {} is damaged: {detail}", .path.display())]
    DamagedBackup { path: PathBuf, detail: String },
    /// A file that was named on the command line is not what the command takes.
    #[error("{}: {detail}", .path.display())]
    Unsuitable { path: PathBuf, detail: String },
    #[error("{0}")]
    Flawed(Verdict),
    #[error("cannot use {}: {cause}", .path.display())]
    Disk { path: PathBuf, cause: io::Error },
}

impl StoreError {
    pub(crate) fn disk(path: &Path) -> impl Fn(io::Error) -> Self + Copy {
        move |cause| Fault::Disk(cause).at(path)
    }

    pub(crate) fn unsuitable(path: &Path, detail: impl Into<String>) -> Self {
        Self::Unsuitable {
            path: path.to_owned(),
            detail: detail.into(),
        }
    }
}

/// A failure that does not know its file yet.
pub(crate) enum Fault {
    InUse,
    Newer(u32),
    Damaged(String),
    Disk(io::Error),
}

impl Fault {
    pub(crate) fn at(self, path: &Path) -> StoreError {
        let path = path.to_owned();
        match self {
            Self::InUse => StoreError::InUse { path },
            Self::Newer(found) => StoreError::Newer { path, found },
            Self::Damaged(detail) => StoreError::Damaged { path, detail },
            Self::Disk(cause) => StoreError::Disk { path, cause },
        }
    }
}

impl<E: Into<redb::Error>> From<E> for Fault {
    fn from(error: E) -> Self {
        use io::ErrorKind::{InvalidData, UnexpectedEof};
        use redb::Error;

        match error.into() {
            Error::DatabaseAlreadyOpen => Self::InUse,
            Error::Corrupted(detail) => Self::Damaged(detail),
            Error::Io(cause) if matches!(cause.kind(), InvalidData | UnexpectedEof) => {
                Self::Damaged(cause.to_string())
            }
            Error::Io(cause) => Self::Disk(cause),
            error @ (Error::TableDoesNotExist(_)
            | Error::TableTypeMismatch(_)
            | Error::UpgradeRequired(_)) => Self::Damaged(error.to_string()),
            error => Self::Disk(io::Error::other(error.to_string())),
        }
    }
}

use std::io;
use std::path::PathBuf;

use moongate_starter::InitError;
use moongate_templates::Diagnostic;

/// Why a conversion stopped. Nothing has been written.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The source is missing, malformed or yields nothing, or the call makes no sense.
    #[error("{0}")]
    Unusable(String),
    #[error("cannot read {}", path.display())]
    Read { path: PathBuf, source: io::Error },
    #[error(transparent)]
    Root(#[from] InitError),
    /// The loader's errors for the root as it would have been.
    #[error("the result would not load, so nothing was written")]
    WouldNotLoad(Vec<Diagnostic>),
}

impl Error {
    pub(crate) fn read(path: impl Into<PathBuf>, source: impl Into<io::Error>) -> Self {
        Self::Read {
            path: path.into(),
            source: source.into(),
        }
    }
}

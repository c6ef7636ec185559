use std::io;
use std::path::PathBuf;

use moongate_values::MapId;

/// Why a client's folder cannot be used. The message names the file and says what to do.
#[derive(Debug, thiserror::Error)]
#[error("{}: {problem}; {}", path.display(), problem.advice())]
#[non_exhaustive]
pub struct ClientFileError {
    /// The file at fault, or the folder if that cannot be listed.
    pub path: PathBuf,
    /// What is wrong with it.
    pub problem: FileProblem,
}

/// What is wrong with a client file.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum FileProblem {
    /// The folder cannot be listed.
    #[error("cannot list the folder of client files: {0}")]
    NoFolder(io::Error),
    /// The file is not in the folder.
    #[error("the file is missing")]
    Missing,
    /// The terrain of a map is there in neither format.
    #[error("the file is missing, and so is map{0}LegacyMUL.uop")]
    MissingMap(u8),
    /// The system refused to read the file.
    #[error("cannot read the file: {0}")]
    Unreadable(io::Error),
    /// The file is far larger than any client's.
    #[error("the file has {bytes} bytes, over the limit of {limit}")]
    TooLarge {
        /// Its length.
        bytes: u64,
        /// The most that is read.
        limit: u64,
    },
    /// The terrain does not have the size that the shard gives the map.
    #[error(
        "the file holds {found} blocks of terrain, but {map} at {width} x {height} needs {needed}"
    )]
    WrongSize {
        /// The map that was being loaded.
        map: MapId,
        /// The width that the shard gives it.
        width: u16,
        /// The height that the shard gives it.
        height: u16,
        /// Blocks of 8 by 8 tiles in the file.
        found: u64,
        /// Blocks in a map of that size.
        needed: u64,
    },
    /// The file is cut short or contradicts itself; the text says how.
    #[error("the file is damaged: {0}")]
    Damaged(String),
}

impl FileProblem {
    /// What to do about it.
    pub fn advice(&self) -> &'static str {
        match self {
            Self::NoFolder(_) | Self::Missing => {
                "name the folder of a complete Ultima Online client, the one with tiledata.mul in it"
            }
            Self::MissingMap(_) => "use a client that has this map, or take the map off the shard",
            Self::Unreadable(_) => "check that the server's user may read it",
            Self::WrongSize { .. } => {
                "correct the map's width and height, or copy the file again from the client"
            }
            Self::TooLarge { .. } | Self::Damaged(_) => "copy it again from an intact client",
        }
    }
}

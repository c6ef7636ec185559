use std::io;
use std::net::SocketAddr;
use std::path::PathBuf;

use moongate_maps::ClientFileError;
use moongate_store::{AccountError, StoreError};
use moongate_templates::Diagnostic;

/// Why a shard did not start.
#[derive(Debug, thiserror::Error)]
pub enum StartError {
    /// The diagnostics, warnings included.
    #[error("the root has {}", count_errors(.0))]
    Content(Vec<Diagnostic>),
    #[error(
        "`redis.url` cannot be read; write it as redis://[USER:PASSWORD@]HOST[:PORT][/DATABASE], \
         with the signs in a password percent-encoded"
    )]
    RedisUrl,
    #[error("a realm that listens on {0} needs --advertise, for the login node to send players to")]
    UnknownWay(SocketAddr),
    #[error(transparent)]
    ClientFiles(#[from] ClientFileError),
    #[error(
        "the root {} is in use: another server is already running on it, or mgctl has its store open",
        .0.display()
    )]
    InUse(PathBuf),
    #[error(transparent)]
    Store(#[from] StoreError),
    #[error("cannot create the first account: {0}")]
    FirstAccount(#[from] AccountError),
    /// The saved world or the first script.
    #[error("{0}")]
    Game(String),
    #[error("cannot listen on {address}: {cause}")]
    Listen {
        address: SocketAddr,
        cause: io::Error,
    },
    #[error("cannot advertise `{address}`: {cause}")]
    Advertise { address: String, cause: String },
    #[error(transparent)]
    Failure(#[from] Failure),
    #[error(transparent)]
    System(#[from] io::Error),
}

/// A bug, which has been reported as a panic.
#[derive(Debug, thiserror::Error)]
pub enum Failure {
    #[error("the game failed; the world is stored as it was before the step that failed")]
    Game,
    #[error("the commit thread failed; the world is stored as of its last commit")]
    Commits,
}

pub(crate) fn count_errors(diagnostics: &[Diagnostic]) -> String {
    match diagnostics.iter().filter(|found| found.is_error()).count() {
        1 => "1 error".into(),
        errors => format!("{errors} errors"),
    }
}

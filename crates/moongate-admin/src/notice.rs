//! How a server tells programs on its machine where its endpoint is.
//!
//! The notice counts only while its lock file is held. A killed server leaves the notice behind,
//! and its port may by now be another program's, which must be sent no password.

use std::fs::{self, File, TryLockError};
use std::io;
use std::net::SocketAddr;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
pub(crate) struct Notice {
    pub address: SocketAddr,
    pub token: String,
}

impl Notice {
    pub(crate) fn path(root: &Path) -> PathBuf {
        root.join("private").join("control.json")
    }

    pub(crate) fn post(&self, root: &Path) -> io::Result<Posted> {
        let path = Self::path(root);
        moongate_store::write_private(&path, &serde_json::to_vec(self)?)?;
        let lock = File::create(path.with_extension("lock"))?;
        // Readers hold it for an instant; a second server stops earlier, at the store.
        lock.lock()?;
        Ok(Posted { path, _lock: lock })
    }

    /// The notice of the server that is running on `root`, if one is.
    pub(crate) fn read(root: &Path) -> io::Result<Option<Self>> {
        let path = Self::path(root);
        let read = || match File::open(path.with_extension("lock"))?.try_lock_shared() {
            Ok(()) => Ok(None),
            Err(TryLockError::WouldBlock) => Ok(Some(serde_json::from_slice(&fs::read(&path)?)?)),
            Err(TryLockError::Error(error)) => Err(error),
        };
        match read() {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
            result => result,
        }
    }
}

/// Takes the notice down when dropped.
pub(crate) struct Posted {
    path: PathBuf,
    _lock: File,
}

impl Drop for Posted {
    fn drop(&mut self) {
        // One that stays is void without the lock.
        let _ = fs::remove_file(&self.path);
    }
}

//! What happens once in a shard's life: its root is created, and its owner gets a password.

use std::fmt;
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use anyhow::Context;
use moongate_shard::FIRST_ACCOUNT;
use moongate_store::{Password, write_private};

/// What may be in a folder before it has content: settings, a store, a fresh volume's own entry.
const NOT_CONTENT: [&str; 4] = ["config", "lost+found", "private", "world"];

#[derive(Debug)]
pub(crate) struct UnusableRoot(PathBuf);

impl fmt::Display for UnusableRoot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "cannot use {} as a root", self.0.display())
    }
}

pub(crate) fn create_root_if_missing(root: &Path) -> anyhow::Result<()> {
    let unusable = || UnusableRoot(root.to_owned());
    if has_content(root).with_context(unusable)? {
        return Ok(());
    }
    match moongate_starter::init(root) {
        Ok(_) => tracing::info!("created the starter shard in {}", root.display()),
        // The owner's settings are at fault, and loading the root shows where.
        Err(moongate_starter::InitError::WouldNotLoad) => {}
        Err(error) => return Err(error).with_context(unusable),
    }
    Ok(())
}

fn has_content(root: &Path) -> io::Result<bool> {
    let entries = match root.read_dir() {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(false),
        entries => entries?,
    };
    for entry in entries {
        let name = entry?.file_name();
        let is_hidden = name.as_encoded_bytes().starts_with(b".");
        if !is_hidden && !NOT_CONTENT.iter().any(|known| name == *known) {
            return Ok(true);
        }
    }
    Ok(false)
}

/// Shows the password on a terminal. Logs are kept and passed on, so they only name a file.
pub(crate) fn hand_over_password(root: &Path, password: &Password) -> io::Result<()> {
    let password = password.reveal();
    if io::stdout().is_terminal() {
        return writeln!(
            io::stdout(),
            "\nLog in as `{FIRST_ACCOUNT}` with the password {password}\nIt is shown only this once.\n"
        );
    }
    let path = root.join("private").join("admin-password.txt");
    write_private(&path, format!("{password}\n").as_bytes())
        .map_err(|cause| io::Error::other(format!("cannot write {}: {cause}", path.display())))?;
    tracing::info!(
        "the password of the new account `{FIRST_ACCOUNT}` is in {}",
        path.display()
    );
    Ok(())
}

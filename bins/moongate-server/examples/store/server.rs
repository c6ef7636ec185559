//! The real server as a child process, on loopback.

use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::net::SocketAddr;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};

use anyhow::{Context, anyhow, ensure};
use moongate_admin::{Call, ControlClient};
use tempfile::TempDir;

/// The starter root, in which nothing spawns.
pub(crate) fn bare_root() -> anyhow::Result<TempDir> {
    let root = tempfile::tempdir()?;
    moongate_starter::init(root.path())?;
    fs::remove_dir_all(root.path().join("templates/spawns"))?;
    Ok(root)
}

/// Dropping it kills the process, as SIGKILL does.
pub(crate) struct Server {
    pub(crate) child: Child,
    root: PathBuf,
}

impl Server {
    pub(crate) fn spawn(program: &Path, root: &Path) -> anyhow::Result<Self> {
        let mut command = Command::new(program);
        command
            .args(["--listen", "127.0.0.1:0", "--root"])
            .arg(root);
        command.stdin(Stdio::null()).stdout(Stdio::piped());
        command.stderr(File::create(root.join("server.log"))?);
        Ok(Self {
            child: command.spawn()?,
            root: root.to_owned(),
        })
    }

    /// Waits until players can connect.
    pub(crate) fn address(&mut self) -> anyhow::Result<SocketAddr> {
        let stdout = self.child.stdout.take().context("it has started already")?;
        for line in BufReader::new(stdout).lines() {
            if let Some(address) = line?.strip_prefix("listening on ") {
                return Ok(address.parse()?);
            }
        }
        Err(anyhow!("the server did not start:\n{}", self.log()))
    }

    pub(crate) fn exec(&self, line: &str) -> anyhow::Result<String> {
        let control = ControlClient::find(&self.root)?.context("the server has gone")?;
        control
            .call(Call::Command(line.into()))?
            .map_err(|refusal| anyhow!(refusal))
    }

    pub(crate) fn stop(mut self) -> anyhow::Result<()> {
        self.exec("shutdown")?;
        ensure!(
            self.child.wait()?.success(),
            "the server failed:\n{}",
            self.log()
        );
        Ok(())
    }

    pub(crate) fn log(&self) -> String {
        fs::read_to_string(self.root.join("server.log")).unwrap_or_default()
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

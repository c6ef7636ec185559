//! The audit log: `private/audit.jsonl`, with one JSON line for each thing that staff do.

use std::fs::{self, OpenOptions};
use std::io::{self, Write};
use std::net::IpAddr;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::SystemTime;

use moongate_game::StaffAction;
use moongate_store::{AccountCommand, StoreCommand};
use serde::Serialize;
use tokio::sync::{mpsc, oneshot};

use crate::threads;

const MAX_FILE_BYTES: u64 = 16 << 20;
const OLDER_FILES: u32 = 9;
const MAX_WAITING: usize = 4096;
/// Of a command; the rest is cut.
const MAX_CHARACTERS: usize = 1000;

/// Hands lines to a thread that writes them, so that a slow disk holds nobody up.
#[derive(Clone)]
pub(crate) struct Audit {
    queue: mpsc::Sender<Job>,
    lost: Arc<AtomicU64>,
}

enum Job {
    Write(SystemTime, StaffAction),
    Flush(oneshot::Sender<()>),
}

/// Outside programs rely on these keys.
#[derive(Serialize)]
struct Line<'a> {
    time: String,
    via: &'static str,
    account: Option<&'a str>,
    level: String,
    character: Option<&'a str>,
    address: Option<IpAddr>,
    action: &'static str,
    command: Option<String>,
    target: Option<&'a str>,
}

impl Audit {
    pub(crate) fn start(root: &Path) -> io::Result<Self> {
        let (queue, mut jobs) = mpsc::channel(MAX_WAITING);
        let lost = Arc::new(AtomicU64::new(0));
        let (path, uncounted) = (path(root), Arc::clone(&lost));
        threads::spawn("audit", move || {
            while let Some(job) = jobs.blocking_recv() {
                match job {
                    Job::Write(time, action) => write_and_log(&path, time, &action),
                    Job::Flush(done) => done.send(()).unwrap_or_default(),
                }
                if let lost @ 1.. = uncounted.swap(0, Ordering::Relaxed) {
                    tracing::error!("the audit log's disk is too slow, and {lost} lines are lost");
                }
            }
        })?;
        Ok(Self { queue, lost })
    }

    pub(crate) fn record(&self, action: StaffAction) {
        let job = Job::Write(SystemTime::now(), action);
        if self.queue.try_send(job).is_err() {
            self.lost.fetch_add(1, Ordering::Relaxed);
        }
    }

    /// Waits until all that has been recorded is written.
    pub(crate) async fn flush(&self) {
        let (done, written) = oneshot::channel();
        let _ = self.queue.send(Job::Flush(done)).await;
        let _ = written.await;
    }
}

/// Adds a line to the audit log of a root on which no server runs.
pub fn append_to_audit_log(root: &Path, action: &StaffAction) -> io::Result<()> {
    let line = Line::new(SystemTime::now(), action);
    append(&path(root), &line, MAX_FILE_BYTES)
}

/// The command as the console takes it, without its password.
pub fn describe_account_command(command: &AccountCommand) -> String {
    match command {
        AccountCommand::Create { name, level, .. } => {
            let level = level.as_deref().unwrap_or("regular");
            format!("account create {name} *** {level}")
        }
        AccountCommand::List => "account list".to_owned(),
        AccountCommand::Password { name, .. } => format!("account password {name} ***"),
        AccountCommand::Level { name, level } => format!("account level {name} {level}"),
        AccountCommand::Ban { name } => format!("account ban {name}"),
        AccountCommand::Unban { name } => format!("account unban {name}"),
    }
}

pub(crate) fn describe_store_command(command: &StoreCommand) -> String {
    match command {
        StoreCommand::Stats { .. } => "world stats".to_owned(),
        StoreCommand::Verify => "world verify".to_owned(),
        StoreCommand::Backup { file } => format!("backup {}", file.display()),
    }
}

fn path(root: &Path) -> PathBuf {
    root.join("private").join("audit.jsonl")
}

fn write_and_log(path: &Path, time: SystemTime, action: &StaffAction) {
    let line = Line::new(time, action);
    tracing::info!(
        via = line.via,
        account = line.account,
        command = line.command,
        on = line.target,
        "staff: {}",
        line.action
    );
    if let Err(error) = append(path, &line, MAX_FILE_BYTES) {
        tracing::error!("cannot write the audit log {}: {error}", path.display());
    }
}

/// Opens the file anew each time, so that another program may move it away.
fn append(path: &Path, line: &Line<'_>, max_bytes: u64) -> io::Result<()> {
    let text = serde_json::to_string(line)? + "\n";
    path.parent().map(fs::create_dir_all).transpose()?;
    let is_full = fs::metadata(path).is_ok_and(|file| file.len() + text.len() as u64 > max_bytes);
    let rotated = if is_full { rotate(path) } else { Ok(()) };
    let mut options = OpenOptions::new();
    options.append(true).create(true);
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.open(path)?.write_all(text.as_bytes())?;
    rotated
}

fn rotate(path: &Path) -> io::Result<()> {
    let older = |number: u32| path.with_extension(format!("{number}.jsonl"));
    // First, so that a file which cannot be moved, as one open on Windows, costs no older ones.
    if !older(0).exists() {
        fs::rename(path, older(0))?;
    }
    let first_free = (1..OLDER_FILES).find(|it| !older(*it).exists());
    for number in (1..first_free.unwrap_or(OLDER_FILES)).rev() {
        fs::rename(older(number), older(number + 1))?;
    }
    fs::rename(older(0), older(1))
}

impl<'a> Line<'a> {
    fn new(time: SystemTime, action: &'a StaffAction) -> Self {
        let (actor, command) = (&action.actor, action.command.as_deref());
        let time = time.max(SystemTime::UNIX_EPOCH);
        Self {
            time: humantime::format_rfc3339_millis(time).to_string(),
            via: actor.via.into(),
            account: actor.account.as_deref(),
            level: actor.level.to_string(),
            character: actor.character.as_deref(),
            address: actor.address,
            action: action.action,
            command: command.map(|text| text.chars().take(MAX_CHARACTERS).collect()),
            target: action.target.as_deref(),
        }
    }
}

#[cfg(test)]
mod tests {
    use moongate_game::{Actor, Via};

    use super::*;

    #[test]
    fn full_files_move_up_and_the_oldest_goes() {
        let root = tempfile::tempdir().unwrap();
        for number in 0..30 {
            let text = format!("say {number:02}\n{}", "a".repeat(5000));
            let action = Actor::owner(Via::Mgctl).did("command", Some(text));
            let line = Line::new(SystemTime::now(), &action);
            append(&path(root.path()), &line, 3000).unwrap();
        }
        let folder = root.path().join("private");
        assert_eq!(folder.read_dir().unwrap().count(), 10);
        let numbers = |name| -> Vec<String> {
            let text = fs::read_to_string(folder.join(name)).unwrap();
            let number = |line: &str| line.split_once("say ").unwrap().1[..2].to_owned();
            text.lines().map(number).collect()
        };
        assert_eq!(numbers("audit.jsonl"), ["28", "29"]);
        assert_eq!(numbers("audit.9.jsonl"), ["10", "11"]);
    }

    #[test]
    fn a_rotation_that_fails_loses_no_line() {
        let root = tempfile::tempdir().unwrap();
        let action = Actor::owner(Via::Mgctl).did("command", None);
        let (line, path) = (Line::new(SystemTime::now(), &action), path(root.path()));
        fs::create_dir_all(path.with_extension("9.jsonl").join("in the way")).unwrap();
        let failures = (0..20).filter(|_| append(&path, &line, 1).is_err()).count();
        let files = path.parent().unwrap().read_dir().unwrap();
        let texts = files.filter_map(|file| fs::read_to_string(file.unwrap().path()).ok());
        assert!(failures > 0);
        assert_eq!(texts.map(|text| text.lines().count()).sum::<usize>(), 20);
    }
}

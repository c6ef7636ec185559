//! Backups on a schedule. The files' names are the only record of it, so a restart loses nothing.

use std::fs;
use std::io;
use std::path::{self, Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant, SystemTime};

use moongate_store::StoreCommand;
use moongate_templates::content::BackupSettings;
use tokio::sync::watch;

use crate::pulse::Pulse;
use crate::threads::off_thread;
use crate::upkeep::Upkeep;

const LOOK_EVERY: Duration = Duration::from_mins(1);
const RETRY_AFTER: Duration = Duration::from_mins(10);
/// A shard with no backup gets its first this long after it has started.
const FIRST_AFTER: Duration = Duration::from_hours(1);
const PREFIX: &str = "moongate-";
const SUFFIX: &str = ".backup";

/// How the scheduled backups stand.
#[derive(Clone, Default)]
pub struct BackupStatus {
    pub newest: Option<SystemTime>,
    /// Why the last attempt failed, if it did.
    pub failure: Option<String>,
}

struct Backups {
    root: PathBuf,
    upkeep: Upkeep,
    started: Instant,
    status: watch::Sender<BackupStatus>,
}

/// Follows the settings of each reload, until the game stops.
pub(crate) fn start(
    root: &Path,
    upkeep: Upkeep,
    pulse: watch::Receiver<Arc<Pulse>>,
) -> watch::Receiver<BackupStatus> {
    let (status, receiver) = watch::channel(BackupStatus::default());
    let backups = Backups {
        root: root.to_owned(),
        upkeep,
        started: Instant::now(),
        status,
    };
    tokio::spawn(async move {
        while pulse.has_changed().is_ok() {
            let settings = pulse.borrow().overview.catalog.settings().backup.clone();
            let failure = backups.make_if_due(&settings).await.err();
            if let Some(failure) = &failure {
                tracing::error!(
                    "the scheduled backup failed: {failure}. It is tried again in ten minutes; \
                     check `backup.folder` and the room on its disk"
                );
            }
            let pause = failure.as_ref().map_or(LOOK_EVERY, |_| RETRY_AFTER);
            backups.status.send_modify(|it| it.failure = failure);
            tokio::time::sleep(pause).await;
        }
    });
    receiver
}

impl Backups {
    async fn make_if_due(&self, settings: &BackupSettings) -> Result<(), String> {
        if settings.interval_hours == 0 {
            return Ok(());
        }
        let folder = path::absolute(self.root.join(&settings.folder));
        let folder = folder.map_err(|error| error.to_string())?;
        let unusable = |error: io::Error| format!("cannot use {}: {error}", folder.display());
        let (now, listed) = (SystemTime::now(), folder.clone());
        let earlier = off_thread(move || made_before(&listed, now)).await;
        let earlier = earlier.map_err(unusable)?;
        let newest = earlier.last().map(|it| it.0);
        self.status.send_modify(|it| it.newest = newest);
        let interval = Duration::from_hours(settings.interval_hours.into());
        let is_due = newest.map_or(self.started.elapsed() >= FIRST_AFTER, |it| {
            it + interval <= now
        });
        if !is_due {
            return Ok(());
        }
        let file = folder.join(name_at(now));
        self.upkeep.run(StoreCommand::Backup { file }).await?;
        self.status.send_modify(|it| it.newest = Some(now));
        let surplus = (earlier.len() + 1).saturating_sub(settings.keep.into());
        let mut oldest = earlier.into_iter().take(surplus);
        let removed = off_thread(move || oldest.try_for_each(|(_, file)| remove(&file)));
        removed.await.map_err(unusable)
    }
}

/// The oldest first. One from the future, as a wrong clock leaves, neither counts nor is removed.
fn made_before(folder: &Path, now: SystemTime) -> io::Result<Vec<(SystemTime, PathBuf)>> {
    fs::create_dir_all(folder)?;
    let mut found = Vec::new();
    for entry in folder.read_dir()? {
        let entry = entry?;
        let time = entry.file_name().to_str().and_then(time_of);
        found.extend(time.filter(|it| *it <= now).map(|it| (it, entry.path())));
    }
    found.sort();
    Ok(found)
}

fn remove(file: &Path) -> io::Result<()> {
    fs::remove_file(file)?;
    tracing::info!("removed the old backup {}", file.display());
    Ok(())
}

/// In UTC, and without colons, which Windows forbids.
fn name_at(time: SystemTime) -> String {
    let stamp = humantime::format_rfc3339_seconds(time).to_string();
    format!("{PREFIX}{}{SUFFIX}", stamp.replace(':', "-"))
}

fn time_of(name: &str) -> Option<SystemTime> {
    let stamp = name.strip_prefix(PREFIX)?.strip_suffix(SUFFIX)?;
    let (day, time) = stamp.split_once('T')?;
    humantime::parse_rfc3339(&format!("{day}T{}", time.replace('-', ":"))).ok()
}

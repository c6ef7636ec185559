//! The commit thread, which takes the game's changes to disk without ever making the game wait.
//!
//! A second thread stands between the two. It merges what the game hands over while the disk is
//! behind, so that the game does no such work and shares no lock, and it watches the disk.

use std::io;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Condvar, Mutex, MutexGuard};
use std::thread;
use std::time::{Duration, Instant};

use moongate_game::{CommitId, Input};
use moongate_store::{StoreError, WorldStore};
use moongate_world::records::ChangedRecords;

use crate::alarm::{Alarm, Attempt};
use crate::inbox::Inbox;
use crate::threads::{self, Finished};

const RETRY_AFTER: Duration = Duration::from_secs(1);
const WATCH_INTERVAL: Duration = Duration::from_millis(250);

type Commit = (CommitId, ChangedRecords);

/// The game's end. Dropping it lets the writer finish what is pending and return.
pub(crate) struct Commits(Sender<Commit>);

/// Closes the queue when it is dropped.
struct Gatherer(Arc<Shared>);

/// The commit thread's end.
struct Writer(Arc<Shared>);

#[derive(Default)]
struct Shared {
    queue: Mutex<Queue>,
    changed: Condvar,
}

/// Commits merge by serial, so however far behind the disk is, this is no larger than the world.
#[derive(Default)]
struct Queue {
    pending: Option<Commit>,
    closed: bool,
    /// What the writer is busy with.
    attempt: Option<Attempt>,
}

pub(crate) fn start(store: Arc<WorldStore>, inbox: Inbox) -> io::Result<(Commits, Finished)> {
    let (sender, handed_over) = mpsc::channel();
    let (gatherer, writer) = channel();
    let (shared, to_staff) = (Arc::clone(&gatherer.0), inbox.clone());
    let (writing, writer_ended) = mpsc::channel::<()>();
    threads::spawn("gatherer", move || {
        let mut alarm = Alarm::default();
        let mut watch = || {
            let attempt = shared.queue().attempt.clone();
            if let Some(news) = alarm.check(attempt.as_ref(), Instant::now()) {
                to_staff.blocking_input(news);
            }
        };
        gatherer.run(&handed_over, &mut watch);
        // A server that is told to stop may wait long for its disk, and the log should say why.
        while writer_ended.recv_timeout(WATCH_INTERVAL) == Err(RecvTimeoutError::Timeout) {
            watch();
        }
    })?;
    let finished = threads::spawn("commits", move || {
        let _writing = writing;
        writer.run(
            RETRY_AFTER,
            |changes| store.commit(changes),
            |id| inbox.blocking_input(Input::Committed(id)),
        );
    })?;
    Ok((Commits(sender), finished))
}

fn channel() -> (Gatherer, Writer) {
    let shared = Arc::new(Shared::default());
    (Gatherer(Arc::clone(&shared)), Writer(shared))
}

impl Shared {
    fn queue(&self) -> MutexGuard<'_, Queue> {
        self.queue.lock().expect("merging does not panic")
    }
}

impl Commits {
    pub(crate) fn push(&self, id: CommitId, changes: ChangedRecords) {
        let _timed_by_the_benchmark = tracing::trace_span!("save").entered();
        self.0
            .send((id, changes))
            .expect("the gatherer outlives the game");
    }
}

impl Gatherer {
    /// Returns once the game's end is dropped.
    fn run(self, handed_over: &Receiver<Commit>, mut watch: impl FnMut()) {
        loop {
            match handed_over.recv_timeout(WATCH_INTERVAL) {
                Ok((id, changes)) => self.push(id, changes),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => return,
            }
            watch();
        }
    }

    fn push(&self, id: CommitId, changes: ChangedRecords) {
        match &mut self.0.queue().pending {
            Some((last, pending)) => {
                *last = id;
                pending.merge(changes);
            }
            empty => *empty = Some((id, changes)),
        }
        self.0.changed.notify_one();
    }
}

impl Drop for Gatherer {
    fn drop(&mut self) {
        self.0.queue().closed = true;
        self.0.changed.notify_one();
    }
}

impl Writer {
    /// Stores changes until the queue is closed. It never gives up on any.
    fn run(
        self,
        retry_after: Duration,
        mut store: impl FnMut(&ChangedRecords) -> Result<(), StoreError>,
        mut acknowledge: impl FnMut(CommitId),
    ) {
        while let Some((mut id, mut changes)) = self.wait() {
            let since = Instant::now();
            self.0.queue().attempt = Some(Attempt::new(since, &changes, None));
            while !changes.is_empty()
                && let Err(error) = store(&changes)
            {
                self.0.queue().attempt = Some(Attempt::new(since, &changes, Some(&error)));
                thread::sleep(retry_after);
                let later = self.0.queue().pending.take();
                if let Some((later_id, later)) = later {
                    id = later_id;
                    changes.merge(later);
                }
            }
            self.0.queue().attempt = None;
            acknowledge(id);
        }
    }

    fn wait(&self) -> Option<Commit> {
        let idle = |queue: &mut Queue| queue.pending.is_none() && !queue.closed;
        let queue = self.0.changed.wait_while(self.0.queue(), idle);
        queue.expect("merging does not panic").pending.take()
    }
}

#[cfg(test)]
mod tests {
    use moongate_world::records::MobileRecord;

    use super::*;

    fn named(names: &[(u32, &str)]) -> ChangedRecords {
        let record = |name: &str| MobileRecord {
            name: name.into(),
            ..MobileRecord::default()
        };
        let mobiles = names.iter().map(|&(n, name)| (n, Some(record(name))));
        ChangedRecords {
            mobiles: mobiles.collect(),
            ..ChangedRecords::default()
        }
    }

    /// What was stored and what was acknowledged, with `before` run ahead of each attempt.
    fn run(
        writer: Writer,
        mut before: impl FnMut() -> Result<(), StoreError>,
    ) -> (Vec<ChangedRecords>, Vec<u64>) {
        let (mut stored, mut acknowledged) = (Vec::new(), Vec::new());
        writer.run(
            Duration::ZERO,
            |changes| before().map(|()| stored.push(changes.clone())),
            |id| acknowledged.push(id.0),
        );
        (stored, acknowledged)
    }

    #[test]
    fn commits_that_wait_become_one() {
        let (commits, writer) = channel();
        commits.push(CommitId(1), named(&[(1, "Ann"), (2, "Bob")]));
        commits.push(CommitId(2), named(&[(1, "Anne")]));
        drop(commits);
        let merged = named(&[(1, "Anne"), (2, "Bob")]);
        assert_eq!(run(writer, || Ok(())), (vec![merged], vec![2]));
    }

    #[test]
    fn an_empty_commit_is_acknowledged_without_a_write() {
        let (commits, writer) = channel();
        commits.push(CommitId(1), ChangedRecords::default());
        drop(commits);
        assert_eq!(run(writer, || Ok(())), (vec![], vec![1]));
    }

    #[test]
    fn changes_outlast_a_full_disk_even_when_the_game_has_stopped() {
        let (commits, writer) = channel();
        commits.push(CommitId(1), named(&[(1, "Ann"), (2, "Bob")]));
        let (mut commits, mut attempts) = (Some(commits), 0);
        let outcome = run(writer, || {
            if let Some(commits) = commits.take() {
                commits.push(CommitId(2), named(&[(1, "Anne"), (3, "Cy")]));
            }
            attempts += 1;
            if attempts > 3 {
                return Ok(());
            }
            Err(StoreError::Disk {
                path: "world.redb".into(),
                cause: io::ErrorKind::StorageFull.into(),
            })
        });
        let merged = named(&[(1, "Anne"), (2, "Bob"), (3, "Cy")]);
        assert_eq!(outcome, (vec![merged], vec![2]));
    }
}

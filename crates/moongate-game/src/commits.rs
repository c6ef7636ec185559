//! Hands what changed to the store, and goes on with what had to wait for the disk.

use std::collections::VecDeque;
use std::time::Duration;

use moongate_world::records::ChangedRecords;
use moongate_world::{COMMIT_INTERVAL, DriftMark, MobileId};

use crate::messages::Message;
use crate::state::State;
use crate::timers::Timer;
use crate::{Caller, CommitId, ConnectionId, Output};

const PAUSE_BETWEEN_SLICES: Duration = Duration::from_millis(1);

#[derive(Default)]
pub(crate) struct Commits {
    last: CommitId,
    waiting: VecDeque<(CommitId, Sequel)>,
    /// Who has asked for `save`, with the movement that must be written before the answer.
    saving: VecDeque<(Caller, DriftMark)>,
    /// Why commits do not reach the disk, while they do not.
    failure: Option<String>,
}

/// What happens once a commit is on disk.
pub(crate) enum Sequel {
    EnterWorld(ConnectionId, MobileId),
    Answer(Caller, String),
}

impl State {
    pub(crate) fn commit_on_time(&mut self) {
        let records = self.cut();
        if !records.is_empty() {
            let commit = self.commits.next();
            self.outbox.push(Output::Commit(commit, records));
        }
        let next = self.now.uptime + COMMIT_INTERVAL;
        self.timers.set(next, Timer::Commit);
    }

    /// Keeps the records of a burst from piling up into one long pause.
    pub(crate) fn commit_if_much_changed(&mut self) {
        if self.world.has_many_changes() && !self.is_stopped {
            self.commit_then(None);
        }
    }

    /// Writes everyone's position too, and answers once all is on disk.
    pub(crate) fn start_saving(&mut self, caller: Caller) {
        self.commits
            .saving
            .push_back((caller, self.world.drift_mark()));
        if self.commits.saving.len() == 1 {
            self.save_a_slice();
        }
    }

    pub(crate) fn save_a_slice(&mut self) {
        while let Some(&(caller, mark)) = self.commits.saving.front() {
            if !self.world.hasten_drift_to(mark) {
                self.commit_then(None);
                return (self.timers).set(self.now.uptime + PAUSE_BETWEEN_SLICES, Timer::Save);
            }
            self.commits.saving.pop_front();
            self.commit_then(Some(Sequel::Answer(caller, self.text(Message::Saved, &[]))));
        }
    }

    /// Commits at once. Call it last, when the input has been dealt with in full.
    pub(crate) fn commit_then(&mut self, sequel: Option<Sequel>) {
        let records = self.cut();
        let commit = self.commits.next();
        self.outbox.push(Output::Commit(commit, records));
        self.commits.waiting.extend(sequel.map(|it| (commit, it)));
    }

    pub(crate) fn acknowledge_commit(&mut self, durable: CommitId) {
        while let Some((_, sequel)) = (self.commits.waiting).pop_front_if(|it| it.0 <= durable) {
            match sequel {
                Sequel::EnterWorld(connection, mobile) => self.enter_world(connection, mobile),
                Sequel::Answer(caller, text) => self.reply(caller, Ok(text)),
            }
        }
    }

    pub(crate) fn note_failing_disk(&mut self, cause: String) {
        self.commits.failure = Some(cause);
        for player in self.online() {
            self.warn_of_failing_disk(player);
        }
    }

    pub(crate) fn warn_of_failing_disk(&mut self, player: MobileId) {
        if let Some(cause) = self.commits.failure.clone()
            && self.is_staff(player)
        {
            self.tell(player, Message::DiskFailing, &[&cause]);
        }
    }

    pub(crate) fn note_recovered_disk(&mut self) {
        self.commits.failure = None;
        for player in self.online() {
            if self.is_staff(player) {
                self.tell(player, Message::DiskRecovered, &[]);
            }
        }
    }

    pub(crate) fn send_everyone_away(&mut self) {
        self.broadcast(&self.text(Message::ShuttingDown, &[]));
        for connection in self.sessions.keys().copied().collect::<Vec<_>>() {
            self.close(connection);
        }
    }

    /// Commits what is left and stops the game.
    pub(crate) fn stop(&mut self) {
        self.world.hasten_drift();
        self.commit_then(None);
        self.outbox.push(Output::Stopped);
        self.is_stopped = true;
    }

    fn cut(&mut self) -> ChangedRecords {
        // Or a crash would bring an NPC back beside its corpse.
        self.bury_the_dead();
        let _timed_by_the_benchmark = tracing::trace_span!("save").entered();
        self.world.take_changed_records(self.now.uptime)
    }
}

impl Commits {
    fn next(&mut self) -> CommitId {
        self.last.0 += 1;
        self.last
    }
}

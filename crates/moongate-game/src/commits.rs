//! Hands what changed to the store, and goes on with what had to wait for the disk.

use std::collections::VecDeque;
use std::time::Duration;

use moongate_world::MobileId;

use crate::messages::Message;
use crate::state::State;
use crate::timers::Timer;
use crate::{Caller, CommitId, ConnectionId, Output};

const COMMIT_INTERVAL: Duration = Duration::from_millis(250);

#[derive(Default)]
pub(crate) struct Commits {
    last: CommitId,
    waiting: VecDeque<(CommitId, Sequel)>,
}

/// What happens once a commit is on disk.
pub(crate) enum Sequel {
    EnterWorld(ConnectionId, MobileId),
    Answer(Caller, String),
}

impl State {
    pub(crate) fn commit_on_time(&mut self) {
        // Or a crash would bring an NPC back beside its corpse.
        self.bury_the_dead();
        let records = self.world.take_changed_records(self.now.uptime);
        if !records.is_empty() {
            let commit = self.commits.next();
            self.outbox.push(Output::Commit(commit, records));
        }
        let next = self.now.uptime + COMMIT_INTERVAL;
        self.timers.set(next, Timer::Commit);
    }

    /// Commits at once. Call it last, when the input has been dealt with in full.
    pub(crate) fn commit_then(&mut self, sequel: Option<Sequel>) {
        let records = self.world.take_changed_records(self.now.uptime);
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
}

impl Commits {
    fn next(&mut self) -> CommitId {
        self.last.0 += 1;
        self.last
    }
}

//! Timers, waits and subscriptions: the calls that are yet to be made.

use std::collections::BTreeMap;
use std::rc::Rc;
use std::time::Duration;

use mlua::Thread;
use moongate_values::Serial;

use crate::handles::{Callback, Owner};

#[derive(Clone, Default)]
pub(crate) struct Schedule {
    /// By time, then by the order of making.
    due: BTreeMap<(Duration, u64), Due>,
    /// When each timer is next due.
    timers: BTreeMap<u64, Duration>,
    subscriptions: BTreeMap<u64, (&'static str, Callback)>,
    last_id: u64,
}

#[derive(Clone)]
pub(crate) enum Due {
    Timer {
        callback: Callback,
        every: Option<Duration>,
        entity: Serial,
    },
    Wait {
        thread: Thread,
        owner: Rc<Owner>,
        entity: Serial,
    },
}

impl Schedule {
    pub(crate) fn timer_count(&self) -> usize {
        self.timers.len()
    }

    pub(crate) fn wait_count(&self) -> usize {
        self.due.len() - self.timers.len()
    }

    pub(crate) fn subscription_count(&self) -> usize {
        self.subscriptions.len()
    }

    pub(crate) fn add(&mut self, at: Duration, due: Due) -> u64 {
        self.last_id += 1;
        self.put(at, self.last_id, due);
        self.last_id
    }

    fn put(&mut self, at: Duration, id: u64, due: Due) {
        if matches!(due, Due::Timer { .. }) {
            self.timers.insert(id, at);
        }
        self.due.insert((at, id), due);
    }

    pub(crate) fn cancel_timer(&mut self, id: u64) -> bool {
        self.timers
            .remove(&id)
            .and_then(|at| self.due.remove(&(at, id)))
            .is_some()
    }

    pub(crate) fn next_due(&self) -> Option<Duration> {
        self.due.first_key_value().map(|((at, _), _)| *at)
    }

    /// The earliest call that is due. A repeating timer keeps its beat, but skips missed firings.
    pub(crate) fn pop_due(&mut self, now: Duration) -> Option<Due> {
        let ((at, id), due) = self
            .due
            .first_entry()
            .filter(|first| first.key().0 <= now)?
            .remove_entry();
        self.timers.remove(&id);
        if let Due::Timer {
            every: Some(every), ..
        } = due
        {
            let next = if at + every > now {
                at + every
            } else {
                now + every
            };
            self.put(next, id, due.clone());
        }
        Some(due)
    }

    pub(crate) fn subscribe(&mut self, event: &'static str, handler: Callback) -> u64 {
        self.last_id += 1;
        self.subscriptions.insert(self.last_id, (event, handler));
        self.last_id
    }

    pub(crate) fn unsubscribe(&mut self, id: u64) -> bool {
        self.subscriptions.remove(&id).is_some()
    }

    pub(crate) fn subscriptions_to(&self, event: &str) -> impl Iterator<Item = u64> {
        self.subscriptions
            .iter()
            .filter(move |(_, (name, _))| *name == event)
            .map(|(id, _)| *id)
    }

    pub(crate) fn handler(&self, id: u64) -> Option<Callback> {
        self.subscriptions
            .get(&id)
            .map(|(_, handler)| handler.clone())
    }

    /// Goes back to an earlier state. Handles that were given out since are not used again.
    pub(crate) fn restore(&mut self, earlier: Self) {
        *self = Self {
            last_id: self.last_id,
            ..earlier
        };
    }

    /// Drops all that belongs to files that have been reloaded or have failed to load.
    pub(crate) fn drop_ended(&mut self) {
        self.due.retain(|_, due| match due {
            Due::Timer { callback, .. } => callback.is_live(),
            Due::Wait { owner, .. } => owner.is_live(),
        });
        self.timers
            .retain(|id, at| self.due.contains_key(&(*at, *id)));
        self.subscriptions
            .retain(|_, (_, handler)| handler.is_live());
    }
}

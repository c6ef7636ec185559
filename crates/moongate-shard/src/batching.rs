//! When a client is written what it did not ask for.
//!
//! A write costs as much as hundreds of packets in it, and in a crowd everyone has news at every
//! moment. So news waits for more, the longer the more clients have some.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use moongate_game::ConnectionId;
use rustc_hash::FxHashSet;

/// This allows 20,000 such writes a second.
const WAIT_PER_CLIENT: Duration = Duration::from_micros(50);
/// Half a step on a galloping horse.
const MAX_WAIT: Duration = Duration::from_millis(50);
/// Less is not worth a wake-up of its own.
const MIN_WAIT: Duration = Duration::from_millis(1);

#[derive(Default)]
pub(crate) struct Batching {
    /// Oldest first, each with the time of its first news.
    queue: VecDeque<(Instant, ConnectionId)>,
    queued: FxHashSet<ConnectionId>,
}

impl Batching {
    pub(crate) fn hold(&mut self, connection: ConnectionId, now: Instant) {
        if self.queued.insert(connection) {
            self.queue.push_back((now, connection));
        }
    }

    pub(crate) fn next_due(&self) -> Option<Instant> {
        let clients = u32::try_from(self.queue.len()).unwrap_or(u32::MAX);
        let wait = Some((WAIT_PER_CLIENT * clients).min(MAX_WAIT)).filter(|it| *it > MIN_WAIT);
        Some(self.queue.front()?.0 + wait.unwrap_or_default())
    }

    pub(crate) fn pop_due(&mut self, now: Instant) -> Option<ConnectionId> {
        self.next_due().filter(|due| *due <= now)?;
        let (_, connection) = self.queue.pop_front()?;
        self.queued.remove(&connection);
        Some(connection)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// How many writes one second takes, if each client has news every millisecond.
    fn writes_in_a_second(clients: u64) -> usize {
        let (mut batching, start, mut writes) = (Batching::default(), Instant::now(), 0);
        for now in (0..1000).map(|ms| start + Duration::from_millis(ms)) {
            (0..clients).for_each(|id| batching.hold(ConnectionId(id), now));
            writes += std::iter::from_fn(|| batching.pop_due(now)).count();
        }
        writes
    }

    #[test]
    fn a_few_clients_never_wait() {
        assert_eq!(writes_in_a_second(20), 20 * 1000);
    }

    #[test]
    fn a_crowd_is_written_at_a_bounded_rate_and_after_a_bounded_wait() {
        assert_eq!(writes_in_a_second(200), 200 * (1000 / 11));
        assert_eq!(writes_in_a_second(1500), 1500 * (1000 / 51));
    }
}

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::time::Duration;

use moongate_world::MobileId;

use crate::ConnectionId;

/// Work for later. Timers are never cancelled: each checks, when due, that it is still wanted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum::IntoStaticStr)]
pub(crate) enum Timer {
    Climate,
    Commit,
    Save,
    Decay,
    Decorate,
    ForgetAddresses,
    ItemTimers,
    Jail,
    LampPosts,
    Pets,
    Spawns,
    SpawnSlice,
    Refusal(ConnectionId),
    SessionDeadline(ConnectionId),
    Steps(MobileId),
    Think(MobileId),
    Search,
    Stride(MobileId),
    Unsummon(MobileId),
    Swings,
    Recovery(MobileId),
    Enchantments(MobileId),
    Poison(MobileId),
    Cast(MobileId),
    Fall(MobileId),
    Burial,
    Dismissal(MobileId),
    MurderReports(MobileId),
    Pulse(MobileId),
    Shutdown,
}

impl Timer {
    /// Those that start with the game and set themselves again.
    pub(crate) const PERIODIC: [Self; 9] = [
        Self::Climate,
        Self::Commit,
        Self::Decay,
        Self::ForgetAddresses,
        Self::ItemTimers,
        Self::Jail,
        Self::LampPosts,
        Self::Pets,
        Self::Spawns,
    ];
}

#[derive(Default)]
pub(crate) struct Timers(BinaryHeap<Reverse<(Duration, Timer)>>);

impl Timers {
    pub(crate) fn set(&mut self, uptime: Duration, timer: Timer) {
        self.0.push(Reverse((uptime, timer)));
    }

    pub(crate) fn next_due(&self) -> Option<Duration> {
        self.0.peek().map(|Reverse((due, _))| *due)
    }

    pub(crate) fn pop_due(&mut self, uptime: Duration) -> Option<Timer> {
        if self.next_due()? > uptime {
            return None;
        }
        self.0.pop().map(|Reverse((_, timer))| timer)
    }
}

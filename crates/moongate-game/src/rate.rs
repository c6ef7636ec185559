//! Rate limits on the game's own clock.

use std::time::Duration;

/// So many at once, and then one for each interval.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Rate {
    pub(crate) burst: u32,
    pub(crate) interval: Duration,
}

/// How much of a [`Rate`] someone has used: the uptime at which all of it is back.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Allowance(Duration);

impl Allowance {
    /// Spends `cost`, unless that is more than is left.
    pub(crate) fn spend(&mut self, rate: Rate, uptime: Duration, cost: u32) -> bool {
        let full_at = self.0.max(uptime) + rate.interval * cost;
        let is_covered = full_at <= uptime + rate.interval * rate.burst;
        if is_covered {
            self.0 = full_at;
        }
        is_covered
    }

    pub(crate) fn refund(&mut self, rate: Rate) {
        self.0 = self.0.saturating_sub(rate.interval);
    }

    pub(crate) fn is_full(self, uptime: Duration) -> bool {
        self.0 <= uptime
    }
}

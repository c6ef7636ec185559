//! How fast one client's packets are taken.

use std::time::{Duration, Instant};

/// 500 a second. ClassicUO may ask for tooltips on each of its 250 frames a second.
const PER_PACKET: Duration = Duration::from_millis(2);
/// 125 kB a second.
const PER_BYTE: Duration = Duration::from_micros(8);
/// How much a quiet client saves up for a burst.
const CREDIT: Duration = Duration::from_secs(2);

/// A client past the rate is read more slowly, not dropped: a burst after lag looks the same.
pub(crate) struct Pace {
    paid_until: Instant,
}

impl Pace {
    pub(crate) fn new(now: Instant) -> Self {
        Self { paid_until: now }
    }

    /// Counts what was read, and returns how long to wait before going on.
    pub(crate) fn charge(&mut self, now: Instant, packets: u32, bytes: usize) -> Duration {
        let bytes = u32::try_from(bytes).unwrap_or(u32::MAX);
        self.paid_until = self.paid_until.max(now) + PER_PACKET * packets + PER_BYTE * bytes;
        self.paid_until.saturating_duration_since(now + CREDIT)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_full_tooltip_request_on_every_frame_never_waits() {
        let mut now = Instant::now();
        let mut pace = Pace::new(now);
        for frame in 0..250 * 600 {
            let steps = u32::from(frame % 25 == 0);
            let wait = pace.charge(now, 1 + steps, 3 + 15 * 4 + 7);
            assert_eq!(wait, Duration::ZERO);
            now += Duration::from_millis(4);
        }
    }

    #[test]
    fn a_flood_is_slowed_to_the_rate_however_long_the_quiet_before() {
        let opened = Instant::now();
        let mut pace = Pace::new(opened);
        let start = opened + Duration::from_secs(3600);
        let mut now = start;
        for _ in 0..6000 {
            now += pace.charge(now, 1, 0);
        }
        assert_eq!(now - start, Duration::from_secs(10));
    }
}

//! Tells the log and the staff when commits do not reach the disk, and when they do again.

use std::time::{Duration, Instant};

use moongate_game::Input;
use moongate_store::StoreError;
use moongate_world::records::ChangedRecords;

/// A disk that hangs gives no error.
const HUNG_AFTER: Duration = Duration::from_secs(10);
const LOG_EVERY: Duration = Duration::from_secs(30);
/// Staff in the game get one in this many of the log's reminders.
const TELL_EVERY: u64 = 10;

/// A commit that is being written.
#[derive(Clone)]
pub(crate) struct Attempt {
    since: Instant,
    records: usize,
    /// Why it has failed so far, in full and without the file's path.
    failure: Option<(String, String)>,
}

impl Attempt {
    pub(crate) fn new(
        since: Instant,
        changes: &ChangedRecords,
        error: Option<&StoreError>,
    ) -> Self {
        let brief = |error: &StoreError| match error {
            StoreError::Disk { cause, .. } => cause.to_string(),
            _ => "the store cannot be used, as the log explains".to_owned(),
        };
        Self {
            since,
            records: changes.items.len() + changes.mobiles.len(),
            failure: error.map(|error| (error.to_string(), brief(error))),
        }
    }

    fn trouble(&self, now: Instant) -> Option<(String, String)> {
        let hung = || "the disk does not answer".to_owned();
        let is_hung = now.saturating_duration_since(self.since) >= HUNG_AFTER;
        self.failure
            .clone()
            .or_else(|| is_hung.then(|| (hung(), hung())))
    }
}

#[derive(Default)]
pub(crate) struct Alarm {
    /// While there is trouble: when it was last logged, and how often so far.
    raised: Option<(Instant, u64)>,
}

impl Alarm {
    /// Logs what is due, and gives what the game is to be told.
    pub(crate) fn check(&mut self, attempt: Option<&Attempt>, now: Instant) -> Option<Input> {
        let Some((attempt, (full, brief))) = attempt.and_then(|it| Some((it, it.trouble(now)?)))
        else {
            self.raised.take()?;
            tracing::info!("the world is being saved again, and nothing was lost");
            return Some(Input::DiskRecovered);
        };
        let times = match self.raised {
            Some((last, _)) if now < last + LOG_EVERY => return None,
            Some((_, times)) => times,
            None => 0,
        };
        self.raised = Some((now, times + 1));
        tracing::error!(
            "the world is not being saved: {full}. {} changed records wait in memory until \
             writing works again",
            attempt.records
        );
        times
            .is_multiple_of(TELL_EVERY)
            .then_some(Input::DiskFailing(brief))
    }
}

#[cfg(test)]
mod tests {
    use std::io;

    use super::*;

    /// The seconds, of the first ten minutes, at which staff hear of the attempt.
    fn warnings(alarm: &mut Alarm, attempt: &Attempt) -> Vec<(u64, String)> {
        let warning = |second| match alarm
            .check(Some(attempt), attempt.since + Duration::from_secs(second))?
        {
            Input::DiskFailing(cause) => Some((second, cause)),
            _ => panic!("the disk has not recovered"),
        };
        (0..600).filter_map(warning).collect()
    }

    #[test]
    fn a_failure_is_told_at_once_then_every_five_minutes_and_so_is_its_end() {
        let error = StoreError::Disk {
            path: "/secret/world.redb".into(),
            cause: io::Error::other("full"),
        };
        let (mut alarm, start) = (Alarm::default(), Instant::now());
        let attempt = Attempt::new(start, &ChangedRecords::default(), Some(&error));
        assert_eq!(
            warnings(&mut alarm, &attempt),
            [(0, "full".into()), (300, "full".into())]
        );
        assert!(matches!(
            alarm.check(None, start),
            Some(Input::DiskRecovered)
        ));
        assert!(alarm.check(None, start).is_none());
    }

    #[test]
    fn a_disk_that_hangs_is_told_of_too() {
        let attempt = Attempt::new(Instant::now(), &ChangedRecords::default(), None);
        let warnings = warnings(&mut Alarm::default(), &attempt);
        assert_eq!(warnings[0], (10, "the disk does not answer".into()));
    }
}

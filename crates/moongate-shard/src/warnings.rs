//! Warnings that outsiders can provoke at will.

use std::sync::Mutex;
use std::time::{Duration, Instant};

const WARN_EVERY: Duration = Duration::from_secs(30);

/// Logs the first warning, and after it one in a while.
#[derive(Default)]
pub(crate) struct Sparing(Mutex<Option<Instant>>);

impl Sparing {
    pub(crate) fn warn(&self, warning: impl std::fmt::Display) {
        let mut last = self.0.lock().expect("it is only assigned");
        if last.is_none_or(|at| at.elapsed() >= WARN_EVERY) {
            *last = Some(Instant::now());
            tracing::warn!("{warning}");
        }
    }
}

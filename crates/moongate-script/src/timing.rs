//! How long each file runs. It is only reported, so the host's outcomes stay free of clocks.

use std::rc::Rc;
use std::time::Duration;

#[derive(Default)]
pub(crate) struct Timing {
    pub(crate) stopwatch: Option<Box<dyn Fn() -> Duration>>,
    /// By path, since the lap began.
    pub(crate) lap: Vec<(Rc<str>, Duration)>,
}

impl Timing {
    pub(crate) fn start(&self) -> Option<Duration> {
        self.stopwatch.as_ref().map(|read| read())
    }

    pub(crate) fn stop(&mut self, path: &Rc<str>, started: Duration) -> Duration {
        let time = self.start().unwrap_or(started).saturating_sub(started);
        match self.lap.iter_mut().find(|it| Rc::ptr_eq(&it.0, path)) {
            Some((_, total)) => *total += time,
            None => self.lap.push((path.clone(), time)),
        }
        time
    }
}

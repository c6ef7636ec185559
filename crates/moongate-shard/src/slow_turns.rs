//! Names what took the time when a turn of the game's loop is slow.

use std::time::{Duration, Instant};

/// Players begin to feel it.
const SLOW: Duration = Duration::from_millis(50);
const REPORT_EVERY: Duration = Duration::from_secs(5);

/// What the game thread spends time on.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Work {
    Packet(&'static str),
    Input(&'static str),
    Timer(&'static str),
    Sockets,
}

pub(crate) struct Stopwatch {
    turn_began: Instant,
    last_lap: Instant,
    spent: Vec<(Work, Duration)>,
    last_report: Option<Instant>,
    unreported: u32,
}

impl Stopwatch {
    pub(crate) fn new(now: Instant) -> Self {
        Self {
            turn_began: now,
            last_lap: now,
            spent: Vec::new(),
            last_report: None,
            unreported: 0,
        }
    }

    pub(crate) fn begin_turn(&mut self, now: Instant) {
        (self.turn_began, self.last_lap) = (now, now);
        self.spent.clear();
    }

    /// Puts the time since the last lap down to `work`.
    pub(crate) fn lap(&mut self, work: Work, now: Instant) {
        let time = now - std::mem::replace(&mut self.last_lap, now);
        match self.spent.iter_mut().find(|(known, _)| *known == work) {
            Some((_, total)) => *total += time,
            None => self.spent.push((work, time)),
        }
    }

    /// The time of the last lap, which saves reading the clock.
    pub(crate) fn now(&self) -> Instant {
        self.last_lap
    }

    /// The line to log, if the turn was slow. `script` is the one that ran longest in it.
    pub(crate) fn end_turn(&mut self, script: Option<(&str, Duration)>) -> Option<String> {
        let (now, took) = (self.last_lap, self.last_lap - self.turn_began);
        let &(work, time) = self.spent.iter().max_by_key(|it| it.1)?;
        if took < SLOW {
            return None;
        }
        if self.last_report.is_some_and(|at| now - at < REPORT_EVERY) {
            self.unreported += 1;
            return None;
        }
        self.last_report = Some(now);
        let work = match work {
            Work::Packet(name) => format!("{name} packets"),
            Work::Input(name) => format!("the input {name}"),
            Work::Timer(name) => format!("the system {name}"),
            Work::Sockets => "sockets".to_owned(),
        };
        let (took_ms, ms) = (took.as_millis(), time.as_millis());
        let mut line = format!("a turn of the game took {took_ms} ms, {ms} ms of it for {work}");
        if let Some((path, time)) = script.filter(|(_, time)| *time >= took / 10) {
            line += &format!("; scripts/{path} ran for {} ms", time.as_millis());
        }
        if let more @ 1.. = std::mem::take(&mut self.unreported) {
            line += &format!(" (slow turns since the last report: {more})");
        }
        Some(line)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_slow_turn_names_its_cause_but_does_not_flood_the_log() {
        let (start, ms) = (Instant::now(), Duration::from_millis);
        let mut stopwatch = Stopwatch::new(start);
        let mut turn = |second: u64, laps: &[(Work, u64)], script| {
            let mut now = start + Duration::from_secs(second);
            stopwatch.begin_turn(now);
            for &(work, time) in laps {
                now += ms(time);
                stopwatch.lap(work, now);
            }
            stopwatch.end_turn(script)
        };
        let (think, step) = (Work::Timer("Think"), Work::Packet("Step"));
        assert_eq!(turn(0, &[(think, 49)], None), None);
        assert_eq!(
            turn(
                1,
                &[(think, 20), (step, 30), (think, 20)],
                Some(("mobiles/orc.lua", ms(35)))
            )
            .unwrap(),
            "a turn of the game took 70 ms, 40 ms of it for the system Think; \
             scripts/mobiles/orc.lua ran for 35 ms"
        );
        assert_eq!(turn(2, &[(think, 60)], None), None);
        assert_eq!(
            turn(7, &[(step, 60)], Some(("init.lua", ms(1)))).unwrap(),
            "a turn of the game took 60 ms, 60 ms of it for Step packets \
             (slow turns since the last report: 1)"
        );
    }
}

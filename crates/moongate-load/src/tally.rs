//! What the bots saw during a stretch of play, and what it cost.

use std::fmt;
use std::time::Duration;

use crate::process::Usage;

pub(crate) const STEPS_A_SECOND: u32 = 5;

#[derive(Default)]
pub(crate) struct Tally {
    /// The round trip of each accepted step.
    pub steps: Vec<Duration>,
    pub refused_steps: usize,
    /// How long each line took to reach another bot.
    pub heard: Vec<Duration>,
    pub swings: usize,
    pub moves: usize,
    pub refused_moves: usize,
    pub bytes: usize,
}

pub(crate) struct Figures {
    pub bots: usize,
    pub time: Duration,
    pub tally: Tally,
    pub server: Usage,
    pub generator: Usage,
}

impl Figures {
    /// The share of the steps that were due which were accepted.
    pub(crate) fn pace(&self) -> f64 {
        self.rate(self.tally.steps.len()) / f64::from(STEPS_A_SECOND) / self.bots as f64
    }

    pub(crate) fn refused_share(&self) -> f64 {
        let Tally {
            steps,
            refused_steps,
            ..
        } = &self.tally;
        *refused_steps as f64 / (steps.len() + refused_steps).max(1) as f64
    }

    pub(crate) fn p99(&self) -> Duration {
        percentile(&self.tally.steps, 99)
    }

    fn rate(&self, count: usize) -> f64 {
        count as f64 / self.time.as_secs_f64()
    }

    fn show_cost(&self, f: &mut fmt::Formatter<'_>, who: &str, usage: &Usage) -> fmt::Result {
        writeln!(
            f,
            "{who:<10} {:.1} µs of CPU a step, {:.0}% of a core, at most {} MiB",
            usage.cpu.as_secs_f64() * 1e6 / self.tally.steps.len() as f64,
            usage.cpu.div_duration_f64(self.time) * 100.0,
            usage.peak_bytes >> 20,
        )
    }
}

impl fmt::Display for Figures {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { tally, .. } = self;
        writeln!(
            f,
            "steps      {:.0} a second by {} bots, {:.1}% of full pace; {:.2}% refused",
            self.rate(tally.steps.len()),
            self.bots,
            self.pace() * 100.0,
            self.refused_share() * 100.0,
        )?;
        for (what, times) in [("round trip", &tally.steps), ("speech", &tally.heard)] {
            if !times.is_empty() {
                let [median, p99, max] = [50, 99, 100].map(|share| percentile(times, share));
                writeln!(
                    f,
                    "{what:<10} median {median:.1?}, p99 {p99:.1?}, longest {max:.1?}"
                )?;
            }
        }
        if tally.swings + tally.moves + tally.refused_moves > 0 {
            writeln!(
                f,
                "errands    {:.0} swings and {:.0} moves of items a second; {} moves refused",
                self.rate(tally.swings),
                self.rate(tally.moves),
                tally.refused_moves,
            )?;
        }
        writeln!(
            f,
            "received   {:.1} MB a second",
            self.rate(tally.bytes) / 1e6
        )?;
        self.show_cost(f, "server", &self.server)?;
        self.show_cost(f, "generator", &self.generator)
    }
}

fn percentile(times: &[Duration], share: usize) -> Duration {
    let Some(rank) = (times.len() * share).div_ceil(100).checked_sub(1) else {
        return Duration::MAX;
    };
    *times.to_vec().select_nth_unstable(rank).1
}

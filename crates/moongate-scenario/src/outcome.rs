//! What came of running a scenario, of either kind.

use std::fmt;
use std::time::Duration;

use moongate_templates::Diagnostic;

#[derive(Clone, Debug, PartialEq)]
pub struct Outcome {
    pub verdict: Verdict,
    pub description: String,
    /// `None` if nothing was played.
    pub seed: Option<u64>,
    /// What scripts warned of, each once.
    pub warnings: Vec<String>,
    pub transcript: Vec<Line>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Verdict {
    Passed,
    Failed(Box<Failure>),
    /// The scenario has mistakes of its own, and was not run.
    Invalid(Vec<Diagnostic>),
}

/// The first thing that was not as the scenario says.
#[derive(Clone, Debug, PartialEq)]
pub struct Failure {
    /// Points at the scenario's line.
    pub diagnostic: Diagnostic,
    /// From 1. `None` before the first.
    pub step: Option<usize>,
    pub expected: String,
    pub actual: String,
    /// The end of the transcript, for the player of that step.
    pub last_seen: Vec<Line>,
}

/// A line of a transcript: a step, something that a player saw, or what a script logged.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    /// Since the scenario began.
    pub time: Duration,
    /// `None` for the shard's own lines.
    pub player: Option<String>,
    /// It holds no control characters.
    pub text: String,
}

impl From<Verdict> for Outcome {
    fn from(verdict: Verdict) -> Self {
        Self {
            verdict,
            description: String::new(),
            seed: None,
            warnings: Vec::new(),
            transcript: Vec::new(),
        }
    }
}

impl fmt::Display for Line {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (seconds, tenths) = (self.time.as_secs(), self.time.subsec_millis() / 100);
        let (hours, minutes, seconds) = (seconds / 3600, seconds / 60 % 60, seconds % 60);
        let who = self.player.as_deref().unwrap_or("-");
        write!(
            f,
            "{hours}:{minutes:02}:{seconds:02}.{tenths} {who:<6} {}",
            self.text
        )
    }
}

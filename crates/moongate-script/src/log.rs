use std::collections::BTreeMap;
use std::fmt;
use std::time::Duration;

use moongate_values::Serial;

/// How long repeats of a failure are counted instead of logged.
const QUIET_PERIOD: Duration = Duration::from_secs(60);
/// Past this many distinct failures in a quiet period, those of one line count as the same.
const MAX_DISTINCT_FAILURES: usize = 256;
const MAX_UNREAD_LINES: usize = 10_000;
const MAX_LINE_CHARACTERS: usize = 2_000;

/// What went wrong in a script, and where.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, thiserror::Error)]
#[error("{file}:{line}: {message}")]
#[non_exhaustive]
pub struct Failure {
    /// The path under `scripts/`.
    pub file: String,
    /// The line, from 1.
    pub line: u32,
    /// One line of text, with control characters escaped.
    pub message: String,
}

impl Failure {
    pub(crate) fn new(file: &str, line: u32, message: &str) -> Self {
        Self {
            file: one_line(file),
            line: line.max(1),
            message: one_line(message),
        }
    }
}

/// A line for the server's log. `Display` gives all of it but the level.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct LogLine {
    /// How much it matters.
    pub level: Level,
    /// The path under `scripts/`.
    pub file: String,
    /// The line, from 1.
    pub line: u32,
    /// One line of text, with control characters escaped.
    pub message: String,
    /// The entity that the caller named, or `Serial::NONE`.
    pub entity: Serial,
}

impl fmt::Display for LogLine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}: {}", self.file, self.line, self.message)?;
        if self.entity != Serial::NONE {
            write!(f, " (for {})", self.entity)?;
        }
        Ok(())
    }
}

/// How much a [`LogLine`] matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Level {
    /// `log.debug`.
    Debug,
    /// `log.info` and `print`.
    Info,
    /// `log.warning`, and the host's own warnings.
    Warning,
    /// `log.error`.
    Error,
    /// A script failed.
    Failure,
}

#[derive(Default)]
pub(crate) struct Log {
    lines: Vec<LogLine>,
    dropped: u64,
    quiet: BTreeMap<Failure, Repeats>,
}

struct Repeats {
    level: Level,
    count: u64,
    until: Duration,
}

impl Log {
    pub(crate) fn write(&mut self, level: Level, entry: Failure, entity: Serial) {
        if level != Level::Failure && self.lines.len() >= MAX_UNREAD_LINES {
            self.dropped += 1;
            return;
        }
        let Failure {
            file,
            line,
            message,
        } = entry;
        self.lines.push(LogLine {
            level,
            file,
            line,
            message,
            entity,
        });
    }

    /// Writes the line, unless it is a repeat within its quiet period.
    pub(crate) fn write_once(
        &mut self,
        level: Level,
        failure: Failure,
        entity: Serial,
        now: Duration,
    ) {
        let mut key = failure.clone();
        if self.quiet.len() >= MAX_DISTINCT_FAILURES && !self.quiet.contains_key(&key) {
            key.message = "various failures".to_owned();
        }
        if let Some(repeats) = self.quiet.get_mut(&key) {
            repeats.count += 1;
            return;
        }
        self.quiet.insert(
            key,
            Repeats {
                level,
                count: 0,
                until: now + QUIET_PERIOD,
            },
        );
        self.write(level, failure, entity);
    }

    pub(crate) fn next_summary(&self) -> Option<Duration> {
        let repeated = self.quiet.values().filter(|repeats| repeats.count > 0);
        repeated.map(|repeats| repeats.until).min()
    }

    /// Ends the quiet periods that are over at `now`, with a count for each repeated failure.
    pub(crate) fn summarise(&mut self, now: Duration) {
        let over: Vec<_> = self
            .quiet
            .extract_if(.., |_, repeats| repeats.until <= now)
            .collect();
        for (mut failure, Repeats { level, count, .. }) in over {
            if count > 0 {
                failure.message += &format!(" (repeats since it was logged: {count})");
                self.write(level, failure, Serial::NONE);
            }
        }
    }

    pub(crate) fn take(&mut self) -> Vec<LogLine> {
        let dropped = std::mem::take(&mut self.dropped);
        if let Some(last) = self.lines.last().filter(|_| dropped > 0) {
            let message = format!("{dropped} more log lines were dropped");
            self.lines.push(LogLine {
                level: Level::Warning,
                message,
                ..last.clone()
            });
        }
        std::mem::take(&mut self.lines)
    }
}

fn one_line(text: &str) -> String {
    let mut line = String::new();
    let mut characters = text.chars();
    for character in characters.by_ref().take(MAX_LINE_CHARACTERS) {
        if character.is_control() && character != '\t' {
            line.extend(character.escape_default());
        } else {
            line.push(character);
        }
    }
    if characters.next().is_some() {
        line.push('…');
    }
    line
}

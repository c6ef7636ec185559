//! The log. A thread of its own writes it, so that a reader who blocks, as a full pipe or a paused
//! Windows console does, holds up nobody else.

use std::backtrace::{Backtrace, BacktraceStatus};
use std::collections::VecDeque;
use std::io::{self, IsTerminal, Write};
use std::sync::{Condvar, Mutex, MutexGuard, OnceLock, PoisonError};
use std::time::Duration;
use std::{mem, panic, thread};

use moongate_templates::Diagnostic;
use tracing::Level;

/// Past it, lines are counted and dropped.
const MAX_WAITING_BYTES: usize = 16 << 20;
/// How long [`flush`] waits for a reader who takes nothing.
const PATIENCE: Duration = Duration::from_secs(2);

static STDERR: Queue = Queue::new(MAX_WAITING_BYTES);
static FORMAT: OnceLock<Format> = OnceLock::new();

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Format {
    Text,
    Json,
}

struct Queue {
    limit: usize,
    waiting: Mutex<Waiting>,
    changed: Condvar,
}

struct Waiting {
    lines: VecDeque<Vec<u8>>,
    /// With the line that is being written.
    bytes: usize,
    lost: u64,
}

pub(crate) fn start(level: Level, format: Format) -> io::Result<()> {
    FORMAT.get_or_init(|| format);
    thread::Builder::new().name("log".into()).spawn(|| {
        loop {
            if let lost @ 1.. = STDERR.write_next(&mut io::stderr()) {
                tracing::error!("the log's reader did not keep up, and {lost} lines are lost");
            }
        }
    })?;
    let log = tracing_subscriber::fmt()
        .with_writer(|| &STDERR)
        .with_max_level(level)
        .log_internal_errors(false);
    match format {
        Format::Text => log.with_ansi(use_colour()).with_target(false).init(),
        Format::Json => log.json().flatten_event(true).init(),
    }
    panic::set_hook(Box::new(|panic| {
        let (thread, trace) = (thread::current(), Backtrace::capture());
        let name = thread.name().unwrap_or_default();
        match trace.status() {
            BacktraceStatus::Captured => tracing::error!("thread '{name}' {panic}\n{trace}"),
            _ => tracing::error!("thread '{name}' {panic}"),
        }
        if name == "main" {
            flush();
        }
    }));
    Ok(())
}

/// Text for the operator, which in a JSON log is a line like any other.
pub(crate) fn complain(text: &str) {
    match FORMAT.get() {
        Some(Format::Json) => tracing::error!("{}", text.trim_end()),
        _ => STDERR.push(format!("{text}\n").into_bytes()),
    }
}

pub(crate) fn show(diagnostic: &Diagnostic) {
    let colour = use_colour() && FORMAT.get() != Some(&Format::Json);
    complain(&(diagnostic.render(colour) + "\n"));
}

/// Waits until all is written, for as long as the reader keeps reading.
pub(crate) fn flush() {
    STDERR.flush_within(PATIENCE);
}

fn use_colour() -> bool {
    io::stderr().is_terminal() && std::env::var_os("NO_COLOR").is_none_or(|set| set.is_empty())
}

impl Queue {
    const fn new(limit: usize) -> Self {
        Self {
            limit,
            waiting: Mutex::new(Waiting {
                lines: VecDeque::new(),
                bytes: 0,
                lost: 0,
            }),
            changed: Condvar::new(),
        }
    }

    fn waiting(&self) -> MutexGuard<'_, Waiting> {
        self.waiting.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn push(&self, line: Vec<u8>) {
        let mut waiting = self.waiting();
        if waiting.bytes >= self.limit {
            waiting.lost += 1;
            return;
        }
        waiting.bytes += line.len();
        waiting.lines.push_back(line);
        self.changed.notify_all();
    }

    /// Waits for a line and writes it. Once there is room again, it gives how many were lost.
    fn write_next(&self, to: &mut impl Write) -> u64 {
        let waiting = (self.changed).wait_while(self.waiting(), |it| it.lines.is_empty());
        let line = waiting.map_or(None, |mut it| it.lines.pop_front());
        let line = line.unwrap_or_default();
        // A closed pipe is no reason to stop a shard.
        let _ = to.write_all(&line);
        let mut waiting = self.waiting();
        waiting.bytes -= line.len();
        self.changed.notify_all();
        match waiting.bytes <= self.limit / 2 {
            true => mem::take(&mut waiting.lost),
            false => 0,
        }
    }

    fn flush_within(&self, patience: Duration) {
        let mut waiting = self.waiting();
        while let before @ 1.. = waiting.bytes {
            let is_stuck = |it: &mut Waiting| it.bytes >= before;
            match self.changed.wait_timeout_while(waiting, patience, is_stuck) {
                Ok((moved, wait)) if !wait.timed_out() => waiting = moved,
                _ => return,
            }
        }
    }
}

/// The subscriber writes each line in one call.
impl Write for &Queue {
    fn write(&mut self, line: &[u8]) -> io::Result<usize> {
        self.push(line.to_vec());
        Ok(line.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn with_no_reader_the_oldest_lines_stay_and_the_rest_are_counted() {
        let (queue, mut written) = (Queue::new(8), Vec::new());
        for number in 0..10 {
            queue.push(format!("{number}\n").into_bytes());
        }
        queue.flush_within(Duration::ZERO);
        let lost = [(); 4].map(|()| queue.write_next(&mut written));
        assert_eq!((&written[..], lost), (&b"0\n1\n2\n3\n"[..], [0, 6, 0, 0]));
    }
}

//! Results go to standard output and all else to standard error. Neither panics on a closed pipe.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};

use anyhow::Context;
use clap::ValueEnum;
use moongate_templates::Diagnostic;

#[derive(Clone, Copy, Default, PartialEq, Eq, ValueEnum)]
pub(crate) enum Format {
    #[default]
    Text,
    Json,
}

/// Prints a line of the result. A reader that has gone, such as `head`, is no error, so the exit
/// code still tells how the command went.
pub(crate) fn say(line: impl Display) -> anyhow::Result<()> {
    match writeln!(io::stdout(), "{line}") {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        written => written.context("cannot write to standard output"),
    }
}

/// Prints a line on standard error.
pub(crate) fn note(line: impl Display) {
    // There is nowhere left to report a failure.
    let _ = writeln!(io::stderr(), "{line}");
}

/// Prints on standard error the errors that keep a command from its work.
pub(crate) fn note_errors(diagnostics: &[Diagnostic]) {
    let colour = wants_colour(&io::stderr());
    for error in diagnostics.iter().filter(|found| found.is_error()) {
        note(format_args!("{}\n", error.render(colour)));
    }
}

pub(crate) fn wants_colour(stream: &impl IsTerminal) -> bool {
    stream.is_terminal() && std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
}

/// `3 errors`, `1 error`.
pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

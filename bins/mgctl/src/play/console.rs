//! The player's keyboard and screen: a line editor on a terminal, and plain lines otherwise.

use std::io::{self, BufRead, IsTerminal, Read};
use std::sync::mpsc::{Receiver, SyncSender, TryRecvError, sync_channel};
use std::thread;

use moongate_terminal::{Line, Tone, is_quit};
use rustyline::error::ReadlineError;
use rustyline::{Config, DefaultEditor, ExternalPrinter};

use crate::output::{note, say, wants_colour};

const PROMPT: &str = "> ";
const MAX_LINE_BYTES: usize = 1024;
const LINES_AHEAD: usize = 64;
const HISTORY: usize = 1000;
const MAX_WIDTH: usize = 100;

pub(super) enum Input {
    Line(String),
    End,
}

pub(super) struct Console {
    lines: Receiver<String>,
    /// What was typed during a command.
    waiting: Option<Input>,
    terminal: Option<Terminal>,
}

struct Terminal {
    /// Writes above the line that is being edited.
    printer: Box<dyn ExternalPrinter>,
    width: usize,
    has_colour: bool,
}

impl Console {
    pub(super) fn open() -> anyhow::Result<Self> {
        let (sender, lines) = sync_channel(LINES_AHEAD);
        let config = Config::builder()
            .auto_add_history(true)
            .max_history_size(HISTORY)?
            .build();
        let mut terminal = None;
        if io::stdin().is_terminal() && io::stdout().is_terminal() {
            let mut editor = DefaultEditor::with_config(config)?;
            // A dumb terminal has none.
            if let Ok(printer) = editor.create_external_printer() {
                let columns = editor
                    .dimensions()
                    .map_or(MAX_WIDTH, |(columns, _)| columns.into());
                terminal = Some(Terminal {
                    printer: Box::new(printer),
                    width: columns.clamp(20, MAX_WIDTH) - 1,
                    has_colour: wants_colour(&io::stdout()),
                });
                let sender = sender.clone();
                thread::spawn(move || edit_lines(editor, &sender));
            }
        }
        if terminal.is_none() {
            thread::spawn(move || read_lines(&sender));
        }
        Ok(Self {
            lines,
            waiting: None,
            terminal,
        })
    }

    /// A line from a pipe is shown, so that the output reads as a session.
    pub(super) fn next_input(&mut self) -> Option<Input> {
        let input = self.waiting.take().or_else(|| self.receive());
        if let (Some(Input::Line(line)), None) = (&input, &self.terminal) {
            self.show(&Line::new(Tone::Plain, &format!("{PROMPT}{line}")));
        }
        input
    }

    /// A pipe's commands run one after the other, each to its end.
    pub(super) fn is_interrupted(&mut self) -> bool {
        if self.terminal.is_some() && self.waiting.is_none() {
            self.waiting = self.receive();
        }
        self.waiting.is_some()
    }

    pub(super) fn show(&mut self, line: &Line) {
        let Some(terminal) = &mut self.terminal else {
            if say(line.text()).is_err() {
                self.waiting = Some(Input::End);
            }
            return;
        };
        let text = match line.tone() {
            Tone::Drawing => line.text().to_owned(),
            _ => textwrap::fill(line.text(), terminal.width),
        };
        let text = match colour(line.tone()).filter(|_| terminal.has_colour) {
            Some(colour) => format!("\x1b[{colour}m{text}\x1b[0m\n"),
            None => format!("{text}\n"),
        };
        if terminal.printer.print(text).is_err() {
            self.waiting = Some(Input::End);
        }
    }

    /// Only the editor can put the terminal back as it was, and only once its line has ended.
    pub(super) fn close(&mut self) {
        if self.terminal.is_some() {
            self.show(&Line::new(Tone::Hint, "Type `quit` to leave."));
            self.lines.iter().for_each(drop);
        }
    }

    fn receive(&self) -> Option<Input> {
        match self.lines.try_recv() {
            Ok(line) => Some(Input::Line(line)),
            Err(TryRecvError::Empty) => None,
            Err(TryRecvError::Disconnected) => Some(Input::End),
        }
    }
}

fn colour(tone: Tone) -> Option<&'static str> {
    match tone {
        Tone::Heading => Some("1;33"),
        Tone::Speech => Some("36"),
        Tone::Harm => Some("31"),
        Tone::Hint => Some("2"),
        Tone::Plain | Tone::Drawing => None,
    }
}

fn edit_lines(mut editor: DefaultEditor, lines: &SyncSender<String>) {
    loop {
        let line = match editor.readline(PROMPT) {
            Ok(line) if !is_quit(&line) => line,
            Err(ReadlineError::Io(error)) if error.kind() == io::ErrorKind::InvalidData => continue,
            _ => return,
        };
        if lines.send(line).is_err() {
            return;
        }
    }
}

fn read_lines(lines: &SyncSender<String>) {
    let mut input = io::stdin().lock();
    loop {
        let mut bytes = Vec::new();
        let read = (&mut input)
            .take(MAX_LINE_BYTES as u64 + 1)
            .read_until(b'\n', &mut bytes);
        if !matches!(read, Ok(1..)) {
            return;
        }
        if bytes.len() > MAX_LINE_BYTES && !bytes.ends_with(b"\n") {
            note(format_args!(
                "warning: a line of more than {MAX_LINE_BYTES} bytes is left out"
            ));
            // The next read meets the same failure.
            let _ = input.skip_until(b'\n');
            continue;
        }
        let line = String::from_utf8_lossy(&bytes);
        let line = line.trim_start_matches('\u{FEFF}').trim();
        let is_command = !line.is_empty() && !line.starts_with('#');
        if is_quit(line) || (is_command && lines.send(line.to_owned()).is_err()) {
            return;
        }
    }
}

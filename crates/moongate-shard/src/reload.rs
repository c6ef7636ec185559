//! Builds a new catalog beside the running one, and swaps it in whole or not at all.

use std::fmt::Write;
use std::sync::Arc;
use std::time::SystemTime;

use moongate_game::{Input, Reply, check_scripts};
use moongate_maps::MapSpec;
use moongate_templates::{Catalog, Diagnostic, Loaded, Source, load, load_scripts};
use moongate_values::TileTable;
use tokio::sync::{Mutex, watch};

use crate::content::{Content, map_specs};
use crate::error::count_errors;
use crate::inbox::Inbox;
use crate::options::{Fixed, Options};
use crate::threads::off_thread;

/// What fits in a player's journal.
const MAX_BRIEF_DIAGNOSTICS: usize = 8;

pub(crate) struct Reloader {
    options: Options,
    fixed: Fixed,
    tiles: Arc<TileTable>,
    maps: Vec<MapSpec>,
    inbox: Inbox,
    /// One at a time, so that an older reading never replaces a newer one.
    turn: Mutex<()>,
    last_load: watch::Sender<Arc<LastLoad>>,
}

/// The last reading of the whole root.
pub struct LastLoad {
    pub time: SystemTime,
    /// `None` for the one at the start.
    pub verdict: Option<Reply>,
    pub diagnostics: Vec<Diagnostic>,
}

pub(crate) struct Outcome {
    verdict: Reply,
    diagnostics: Vec<Diagnostic>,
}

impl Reloader {
    pub(crate) fn new(options: Options, content: &Content, inbox: Inbox) -> Self {
        let running = &content.catalog;
        let start = LastLoad::now(None, &content.diagnostics);
        Self {
            fixed: Fixed::new(&options, running.settings()),
            options,
            tiles: Arc::clone(running.tiles()),
            maps: map_specs(running),
            inbox,
            turn: Mutex::new(()),
            last_load: watch::Sender::new(start),
        }
    }

    pub(crate) fn last_load(&self) -> Arc<LastLoad> {
        Arc::clone(&self.last_load.borrow())
    }

    pub(crate) async fn reload(&self) -> Outcome {
        let _turn = self.turn.lock().await;
        let source = Source::directory(&self.options.root);
        let (tiles, loading) = (Arc::clone(&self.tiles), self.options.loading.clone());
        let loaded = off_thread(move || {
            let mut loaded = load(&source, tiles, &loading);
            (loaded.diagnostics).extend(check_scripts(&source, loaded.catalog.as_ref()));
            loaded
        });
        let Loaded {
            catalog,
            diagnostics,
            ..
        } = loaded.await;
        let is_sound = !diagnostics.iter().any(Diagnostic::is_error);
        let verdict = match catalog.filter(|_| is_sound) {
            Some(catalog) => self.swap_in(catalog).await,
            None => Err(format!(
                "Not reloaded: the root has {}. The old content stays.",
                count_errors(&diagnostics)
            )),
        };
        (self.last_load).send_replace(LastLoad::now(Some(verdict.clone()), &diagnostics));
        Outcome {
            verdict,
            diagnostics,
        }
    }

    /// Runs one script anew, or all that have changed.
    pub(crate) async fn reload_scripts(&self, path: Option<String>) -> Reply {
        let _turn = self.turn.lock().await;
        let source = Source::directory(&self.options.root);
        let scripts = off_thread(move || load_scripts(&source)).await;
        let scripts = scripts.map_err(|error| error.to_string())?;
        let answer = self
            .inbox
            .ask(|number| Input::Scripts(number, path, scripts));
        answer.await.map(|answer| match answer.as_str() {
            "" => "No script has changed.".to_owned(),
            _ => answer,
        })
    }

    async fn swap_in(&self, catalog: Catalog) -> Reply {
        // The rest of the new content may lie on ground that is not loaded.
        if map_specs(&catalog) != self.maps {
            return Err("Not reloaded: adding, removing or resizing a map needs a restart.".into());
        }
        let wanted = Fixed::new(&self.options, catalog.settings());
        let waiting = wanted.differences(&self.fixed).join(", ");
        let verdict = match waiting.as_str() {
            "" => "Reloaded.".into(),
            waiting => format!("Reloaded, but it takes a restart to change {waiting}."),
        };
        let scripts = self
            .inbox
            .ask(|number| Input::Reloaded(number, Arc::new(catalog)));
        let with_verdict = |scripts| format!("{verdict}\n{scripts}").trim_end().to_owned();
        scripts.await.map(with_verdict).map_err(with_verdict)
    }
}

impl LastLoad {
    fn now(verdict: Option<Reply>, diagnostics: &[Diagnostic]) -> Arc<Self> {
        Arc::new(Self {
            time: SystemTime::now(),
            verdict,
            diagnostics: diagnostics.to_vec(),
        })
    }
}

impl Outcome {
    /// Each diagnostic with its text underlined, for a terminal.
    pub(crate) fn in_full(&self) -> Reply {
        let diagnostics = self.diagnostics.iter();
        self.after(diagnostics.map(|found| format!("{found}\n\n")).collect())
    }

    /// One line for each of the first few diagnostics, errors first, for a player.
    pub(crate) fn in_brief(&self) -> Reply {
        let (errors, warnings): (Vec<_>, Vec<_>) =
            self.diagnostics.iter().partition(|found| found.is_error());
        let first = errors.iter().chain(&warnings).take(MAX_BRIEF_DIAGNOSTICS);
        let mut text: String = first.map(|found| one_line(found) + "\n").collect();
        if let more @ 1.. = self.diagnostics.len().saturating_sub(MAX_BRIEF_DIAGNOSTICS) {
            let _ = writeln!(text, "The server's log has {more} more.");
        }
        self.after(text)
    }

    pub(crate) fn log(&self) {
        match self.in_full() {
            Ok(text) => tracing::info!("{text}"),
            Err(text) => tracing::error!("{text}"),
        }
    }

    fn after(&self, text: String) -> Reply {
        match &self.verdict {
            Ok(verdict) => Ok(text + verdict),
            Err(verdict) => Err(text + verdict),
        }
    }
}

fn one_line(diagnostic: &Diagnostic) -> String {
    let message = &diagnostic.message;
    let Some(location) = &diagnostic.location else {
        return message.clone();
    };
    match location.line() {
        Some(line) => format!("{}:{line}: {message}", location.file()),
        None => format!("{}: {message}", location.file()),
    }
}

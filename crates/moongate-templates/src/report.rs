//! Reads files into the model and collects diagnostics, so that one cause gives one error.

use std::collections::{HashMap, HashSet};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::{fmt::Display, hash::Hash, ops::Range};

use moongate_content::{Model, Parsed, Severity, closest};

use crate::files::{File, Place};
use crate::{Diagnostic, Location};

/// Of errors, and of warnings. The rest are only counted.
const MAX_DIAGNOSTICS: usize = 1000;
/// A suggestion compares each letter of a name with each of every id. Past this many, none is made.
const MAX_COMPARISONS: usize = 500_000_000;

pub(crate) struct Report<'f> {
    pub(crate) files: &'f [File],
    /// Whether a file that a shard needs may be absent.
    pub(crate) is_partial: bool,
    states: Vec<FileState>,
    diagnostics: Vec<Diagnostic>,
    errors: usize,
    warnings: usize,
    comparisons: usize,
}

#[derive(Clone, Default)]
struct FileState {
    is_claimed: bool,
    is_unreadable: bool,
    /// Where the values start that could not be read. Blanks stand in for them.
    errors: Vec<usize>,
}

/// The ids that may be defined by what could not be read.
#[derive(Debug, Default)]
pub(crate) struct Unseen {
    any: bool,
    quoted: HashSet<String>,
}

impl Unseen {
    pub(crate) fn may_hold(&self, id: &str) -> bool {
        self.any || self.quoted.contains(id)
    }

    fn add_quoted(&mut self, text: &str) {
        let parts = text.split(['"', '\'', '\n']);
        self.quoted.extend(parts.map(|part| part.trim().to_owned()));
    }
}

impl<'f> Report<'f> {
    pub(crate) fn new(files: &'f [File], is_partial: bool) -> Self {
        let states = vec![FileState::default(); files.len()];
        Self {
            files,
            is_partial,
            states,
            diagnostics: Vec::new(),
            errors: 0,
            warnings: 0,
            comparisons: 0,
        }
    }

    /// The TOML files whose lower-case path starts with `prefix` and that nothing has claimed yet.
    pub(crate) fn claim(&mut self, prefix: &str) -> Vec<usize> {
        let is_wanted = |file: &File| file.key.starts_with(prefix) && file.key.ends_with(".toml");
        self.claim_where(is_wanted)
    }

    pub(crate) fn claim_where(&mut self, is_wanted: impl Fn(&File) -> bool) -> Vec<usize> {
        let mut claimed = Vec::new();
        for (index, (file, state)) in self.files.iter().zip(&mut self.states).enumerate() {
            if !state.is_claimed && is_wanted(file) {
                state.is_claimed = true;
                claimed.push(index);
            }
        }
        claimed
    }

    /// Reads `files` on every core. Those that are not TOML are reported and left out.
    pub(crate) fn read<T: Model>(&mut self, files: &[usize]) -> Vec<(Place<'static>, T)> {
        let (next, all) = (AtomicUsize::new(0), self.files);
        let work = || {
            let jobs = std::iter::from_fn(|| files.get(next.fetch_add(1, Ordering::Relaxed)));
            let parse = |file: &File| (!file.is_damaged).then(|| T::parse(&file.text));
            jobs.map(|&file| (file, parse(&all[file])))
                .collect::<Vec<_>>()
        };
        let cores = if files.len() > 1 {
            std::thread::available_parallelism().map_or(1, usize::from)
        } else {
            1
        };
        let mut parsed = std::thread::scope(|scope| {
            let spawn = |_| std::thread::Builder::new().spawn_scoped(scope, work).ok();
            let others: Vec<_> = (1..cores.min(files.len())).filter_map(spawn).collect();
            let mut parsed = work();
            for other in others {
                parsed.extend(
                    other
                        .join()
                        .unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
                );
            }
            parsed
        });
        parsed.sort_by_key(|(file, _)| *file);
        parsed
            .into_iter()
            .filter_map(|(file, parsed)| Some((Place::top(file), self.take(file, parsed)?)))
            .collect()
    }

    /// Reports what was wrong with one file, and gives what was read of it.
    pub(crate) fn take<T>(&mut self, file: usize, parsed: Option<Parsed<T>>) -> Option<T> {
        let (value, problems) = parsed
            .map(|parsed| (parsed.value, parsed.problems))
            .unwrap_or_default();
        self.states[file].is_unreadable = value.is_none();
        for problem in problems {
            if problem.severity == Severity::Error {
                self.states[file].errors.push(problem.span.start);
            }
            self.add_at(
                file,
                problem.span,
                problem.severity,
                problem.code,
                problem.message,
            )
            .help(problem.help);
        }
        value
    }

    /// The entries under `key` of every file in `folder`.
    pub(crate) fn entries<F: Model, T>(
        &mut self,
        folder: &str,
        key: &'static str,
        list: fn(F) -> Vec<T>,
    ) -> Vec<(Place<'static>, T)> {
        let files = self.claim(folder);
        self.read(&files)
            .into_iter()
            .flat_map(|(at, file)| at.each(key, list(file)))
            .collect()
    }

    /// The file at `path`, or `None` if it is absent or cannot be read.
    pub(crate) fn optional<T: Model>(&mut self, path: &str) -> Option<(Place<'static>, T)> {
        let file = self.claim_one(path)?;
        self.read(&[file]).pop()
    }

    pub(crate) fn required<T: Model>(&mut self, path: &str) -> Option<(Place<'static>, T)> {
        if !self.is_partial && !self.exists(path) {
            let missing = Diagnostic::error("missing-file", format!("the root has no `{path}`"));
            self.add(
                missing
                    .at(Location::whole_file(path))
                    .with_help("`mgctl init` makes a root to copy it from"),
            );
        }
        self.optional(path)
    }

    pub(crate) fn claim_one(&mut self, path: &str) -> Option<usize> {
        let files = self.claim_where(|file| file.key == path);
        for &other in files.iter().skip(1) {
            let message = format!(
                "this file is `{}` in other letter case",
                self.files[files[0]].path
            );
            self.error(Place::top(other), "duplicate", message);
        }
        files.first().copied()
    }

    pub(crate) fn exists(&self, path: &str) -> bool {
        self.files.iter().any(|file| file.key == path)
    }

    /// What errors may hide in the files under `prefix`, which gave the entries at `places` their `ids`.
    pub(crate) fn unseen(&self, prefix: &str, places: &[Place<'_>], ids: &[String]) -> Unseen {
        let mut unseen = Unseen::default();
        let has_entries = |file| places.binary_search_by_key(&file, |at| at.file).is_ok();
        for (index, (file, state)) in self.files.iter().zip(&self.states).enumerate() {
            let is_lost = state.is_unreadable || (!state.errors.is_empty() && !has_entries(index));
            if is_lost && file.key.starts_with(prefix) {
                unseen.any |= file.text.is_empty() || file.text.contains('\0');
                unseen.add_quoted(&file.text);
                unseen.quoted.insert(file.stem().to_owned());
            }
        }
        for (at, id) in places.iter().zip(ids) {
            let file = &self.files[at.file];
            if id.is_empty()
                && !self.is_sound(*at)
                && let Ok(entry) = file.find(*at)
            {
                unseen.add_quoted(&file.text[entry.extent.clone()]);
            }
        }
        unseen
    }

    /// Whether everything at `place` was read without an error.
    pub(crate) fn is_sound(&self, place: Place<'_>) -> bool {
        let errors = &self.states[place.file].errors;
        if errors.is_empty() {
            return true;
        }
        let (Ok(found) | Err(found)) = self.files[place.file].find(place);
        let next = errors.get(errors.partition_point(|start| *start < found.extent.start));
        next.is_none_or(|start| *start >= found.extent.end.max(1))
    }

    /// Reports an error, unless the value at `place` has been refused already.
    pub(crate) fn error(
        &mut self,
        place: Place<'_>,
        code: &'static str,
        message: impl Into<String>,
    ) -> Added<'_> {
        self.check(place, Severity::Error, code, message.into())
    }

    pub(crate) fn warning(
        &mut self,
        place: Place<'_>,
        code: &'static str,
        message: impl Into<String>,
    ) -> Added<'_> {
        self.check(place, Severity::Warning, code, message.into())
    }

    fn check(
        &mut self,
        place: Place<'_>,
        severity: Severity,
        code: &'static str,
        message: String,
    ) -> Added<'_> {
        if !self.is_sound(place) {
            return Added {
                diagnostic: None,
                files: self.files,
            };
        }
        let (Ok(found) | Err(found)) = self.files[place.file].find(place);
        self.add_at(place.file, found.span.clone(), severity, code, message)
    }

    pub(crate) fn add_at(
        &mut self,
        file: usize,
        span: Range<usize>,
        severity: Severity,
        code: &'static str,
        message: String,
    ) -> Added<'_> {
        let files = self.files;
        let added = self.add(Diagnostic {
            severity,
            ..Diagnostic::error(code, message)
        });
        if let Some(diagnostic) = added.diagnostic {
            diagnostic.location = Some(files[file].location(span));
            return Added {
                diagnostic: Some(diagnostic),
                files,
            };
        }
        added
    }

    pub(crate) fn add(&mut self, diagnostic: Diagnostic) -> Added<'_> {
        let count = if diagnostic.is_error() {
            &mut self.errors
        } else {
            &mut self.warnings
        };
        *count += 1;
        let diagnostic = (*count <= MAX_DIAGNOSTICS).then(|| self.diagnostics.push_mut(diagnostic));
        Added {
            diagnostic,
            files: self.files,
        }
    }

    /// Reports that `id` names no `what`, with the closest of `known`.
    pub(crate) fn unknown<'a>(
        &mut self,
        place: Place<'_>,
        what: &str,
        id: &str,
        known: impl IntoIterator<Item = &'a str>,
    ) -> Added<'_> {
        let help = self.suggestion(id, known);
        self.error(place, "unknown-id", format!("unknown {what} `{id}`"))
            .help(help)
    }

    pub(crate) fn suggestion<'a>(
        &mut self,
        id: &str,
        known: impl IntoIterator<Item = &'a str>,
    ) -> Option<String> {
        let affordable = known.into_iter().take_while(|name| {
            let cost = (id.len() + 1).saturating_mul(name.len() + 1);
            self.comparisons = self.comparisons.saturating_add(cost);
            self.comparisons <= MAX_COMPARISONS
        });
        let meant = closest(id, affordable).filter(|_| self.comparisons <= MAX_COMPARISONS)?;
        Some(format!("did you mean `{meant}`?"))
    }

    pub(crate) fn duplicate(&mut self, place: Place<'_>, first: Place<'_>, what: impl Display) {
        self.error(place, "duplicate", format!("{what} is given twice"))
            .related(first, "first given here");
    }

    /// Reports each of `values` that an earlier one equals.
    pub(crate) fn unique<'k, T: Hash + Eq + Display>(
        &mut self,
        what: &str,
        values: impl IntoIterator<Item = (Place<'k>, T)>,
    ) {
        let mut seen = HashMap::new();
        for (place, value) in values {
            if !self.is_sound(place) {
                continue;
            }
            match seen.get(&value) {
                Some(first) => self.duplicate(place, *first, format_args!("{what} `{value}`")),
                None => drop(seen.insert(value, place)),
            }
        }
    }

    /// The diagnostics in the order of files and lines, and whether any is an error.
    pub(crate) fn finish(mut self) -> (Vec<Diagnostic>, bool) {
        self.diagnostics.sort_by_cached_key(|diagnostic| {
            diagnostic
                .location
                .as_ref()
                .map(|at| (at.file().to_owned(), at.line(), at.column()))
        });
        for (count, severity) in [
            (self.warnings, Severity::Warning),
            (self.errors, Severity::Error),
        ] {
            if count > MAX_DIAGNOSTICS {
                let message = format!(
                    "{} more {}s are not shown",
                    count - MAX_DIAGNOSTICS,
                    severity.name()
                );
                self.diagnostics.push(Diagnostic {
                    severity,
                    ..Diagnostic::error("too-many", message)
                });
            }
        }
        (self.diagnostics, self.errors > 0)
    }
}

/// A diagnostic that has just been reported, to which more can be added.
pub(crate) struct Added<'r> {
    diagnostic: Option<&'r mut Diagnostic>,
    files: &'r [File],
}

impl Added<'_> {
    pub(crate) fn help<T: Into<String>>(mut self, help: Option<T>) -> Self {
        if let Some(diagnostic) = &mut self.diagnostic {
            diagnostic.help = help.map(Into::into);
        }
        self
    }

    pub(crate) fn mend(self, help: impl Into<String>) -> Self {
        self.help(Some(help))
    }

    pub(crate) fn related(mut self, place: Place<'_>, label: impl Into<String>) -> Self {
        if let Some(diagnostic) = &mut self.diagnostic {
            diagnostic
                .related
                .push((self.files[place.file].locate(place), label.into()));
        }
        self
    }
}

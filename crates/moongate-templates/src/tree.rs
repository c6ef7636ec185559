//! Frameworks and rules scenarios, which are TOML or JSON, as the tree that `moongate-rules` reads.

use std::ops::Range;

use moongate_content::{Model, Motd, Severity};
use moongate_rules::{Problem, Scenario};
use serde_json::Value as Json;

use crate::Diagnostic;
use crate::files::{File, Step};

const MAX_BYTES: usize = 1 << 20;

/// A rules scenario together with its text, so that a failure can point at its line.
#[derive(Debug)]
pub struct RulesScenario {
    file: File,
    scenario: Scenario,
}

impl RulesScenario {
    /// Reads the `text` of the file at `path`: as JSON if that ends in `.json`, and else as TOML.
    ///
    /// # Errors
    ///
    /// Every mistake in its syntax and its keys.
    pub fn parse(path: &str, text: &str) -> Result<Self, Vec<Diagnostic>> {
        let file = File::new(path.into(), text.trim_start_matches('\u{FEFF}').into());
        let read = Scenario::read(parse(&file).map_err(|error| vec![*error])?);
        match read.value {
            Some(scenario) => Ok(Self { file, scenario }),
            None => Err(read.problems.iter().map(|it| locate(&file, it)).collect()),
        }
    }

    /// The scenario.
    pub fn scenario(&self) -> &Scenario {
        &self.scenario
    }

    /// One of the problems that [`Scenario::run`] gave, at its place in the file.
    pub fn locate(&self, problem: &Problem) -> Diagnostic {
        locate(&self.file, problem)
    }
}

pub(crate) fn parse(file: &File) -> Result<Json, Box<Diagnostic>> {
    let text = &file.text;
    let error = |code, message, span| Diagnostic::error(code, message).at(file.location(span));
    if text.len() > MAX_BYTES {
        return Err(error("too-large", "the file is larger than 1 MiB".into(), 0..0).into());
    }
    if !file.is_json() {
        return toml::from_str(text).map_err(|fault| {
            // Any model words a mistake of syntax better than the parser does.
            let problem = (Motd::parse(text).problems.into_iter()).find(|it| it.code == "syntax");
            Box::new(match problem {
                Some(it) => Diagnostic {
                    help: it.help,
                    ..error(it.code, it.message, it.span)
                },
                None => error(
                    "syntax",
                    fault.message().into(),
                    fault.span().unwrap_or(0..0),
                ),
            })
        });
    }
    let tree = serde_json::from_str(text).map_err(|fault| {
        let lines = text
            .split_inclusive('\n')
            .take(fault.line().saturating_sub(1));
        let start = lines.map(str::len).sum::<usize>() + fault.column().saturating_sub(1);
        let (start, message) = (start.min(text.len()), fault.to_string());
        let message = message.split(" at line ").next().unwrap_or_default();
        error(
            "syntax",
            format!("invalid JSON: {message}"),
            start..start + 1,
        )
    })?;
    let (Ok(top) | Err(top)) = file.follow(std::iter::empty());
    match top.repeated_key() {
        Some(span) => Err(error("duplicate", "this key is given twice".into(), span).into()),
        None => Ok(tree),
    }
}

pub(crate) fn locate(file: &File, problem: &Problem) -> Diagnostic {
    Diagnostic {
        severity: match problem.is_warning {
            true => Severity::Warning,
            false => Severity::Error,
        },
        help: problem.help.clone(),
        ..Diagnostic::error(problem.code, &problem.message)
            .at(file.location(span(file, &problem.path)))
    }
}

/// The value at `path` in either spelling of its keys, or else the nearest table around it.
pub(crate) fn span(file: &File, path: &[impl AsRef<str>]) -> Range<usize> {
    let (Ok(mut found) | Err(mut found)) = file.follow(std::iter::empty());
    for step in path.iter().map(AsRef::as_ref) {
        let inner = (found.get(Step::Key(step)))
            .or_else(|| found.get(Step::Index(step.parse().ok()?)))
            .or_else(|| found.named(step));
        let Some(inner) = inner else { break };
        found = inner;
    }
    found.span.clone()
}

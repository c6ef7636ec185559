//! What is wrong with a file, and why the rules say no.

use std::fmt;

/// Something wrong in a framework, or a way in which a scenario fails.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Problem {
    /// The id of the framework that it is in, when a [`Rulebook`](crate::Rulebook) reports it.
    pub framework: Option<String>,
    /// The keys and positions that lead to it, such as `pools`, `traits`, `inputs`, `0`.
    pub path: Vec<String>,
    /// A stable name for the kind of problem, such as `missing-key`.
    pub code: &'static str,
    /// What is wrong.
    pub message: String,
    /// How to mend it.
    pub help: Option<String>,
    /// What a scenario expected, and what it found.
    pub mismatch: Option<(String, String)>,
    /// Whether the file can be used all the same.
    pub is_warning: bool,
}

impl Problem {
    pub(crate) fn new(at: &At, code: &'static str, message: impl Into<String>) -> Self {
        Self {
            framework: None,
            path: at.0.clone(),
            code,
            message: message.into(),
            help: None,
            mismatch: None,
            is_warning: false,
        }
    }

    /// `name` is none of `known`.
    pub(crate) fn unknown<'a>(
        at: &At,
        what: &str,
        name: &str,
        known: impl IntoIterator<Item = &'a String>,
    ) -> Self {
        Self {
            help: suggestion(name, known.into_iter().map(String::as_str)),
            ..Self::new(at, "unknown-id", format!("unknown {what} `{name}`"))
        }
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let place: Vec<_> = self.framework.iter().chain(&self.path).cloned().collect();
        if !place.is_empty() {
            write!(f, "{}: ", place.join("."))?;
        }
        f.write_str(&self.message)?;
        if let Some((expected, actual)) = &self.mismatch {
            write!(f, ": expected {expected}, found {actual}")?;
        }
        self.help.iter().try_for_each(|help| write!(f, " ({help})"))
    }
}

/// Every problem that was found. It displays one on each line.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", problems.iter().map(Problem::to_string).collect::<Vec<_>>().join("\n"))]
#[non_exhaustive]
pub struct Invalid {
    /// At least one of them is no warning.
    pub problems: Vec<Problem>,
}

impl Invalid {
    pub(crate) fn unless_empty(problems: Vec<Problem>) -> Result<(), Self> {
        match problems.is_empty() {
            true => Ok(()),
            false => Err(Self { problems }),
        }
    }
}

/// Why an element cannot be made or changed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
#[non_exhaustive]
pub struct Refusal {
    /// Such as `pointBuy.budget` or `LIST_CAP`. The README lists them.
    pub code: &'static str,
    /// The pool, input, list, field or action that it is about.
    pub subject: String,
    /// The reason in English, with the code.
    pub message: String,
}

impl Refusal {
    pub(crate) fn new(code: &'static str, subject: &str, reason: impl fmt::Display) -> Self {
        Self {
            code,
            subject: subject.to_owned(),
            message: format!("{reason}: {code}"),
        }
    }
}

/// The path to a value.
#[derive(Clone, Debug, Default)]
pub(crate) struct At(pub(crate) Vec<String>);

impl At {
    pub(crate) fn top(key: &str) -> Self {
        Self::default().then(key)
    }

    pub(crate) fn then(&self, step: impl ToString) -> Self {
        Self(self.0.iter().cloned().chain([step.to_string()]).collect())
    }
}

/// Comparing takes the product of two lengths, so long names and long lists get no suggestion.
pub(crate) fn closest<'a>(name: &str, known: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let limit = (name.len() / 3).clamp(1, 3);
    let alike = |known: &&str| name.len() <= 64 && known.len().abs_diff(name.len()) <= limit;
    let distances = (known.take(1000).filter(alike)).map(|it| (strsim::osa_distance(name, it), it));
    let (_, meant) = distances.filter(|(distance, _)| *distance <= limit).min()?;
    Some(meant)
}

pub(crate) fn suggestion<'a>(name: &str, known: impl Iterator<Item = &'a str>) -> Option<String> {
    closest(name, known).map(|meant| format!("did you mean `{meant}`?"))
}

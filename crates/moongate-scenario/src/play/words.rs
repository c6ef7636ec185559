//! The small languages within a scenario's texts, and how texts are compared and quoted.

use std::fmt;
use std::ops::{Bound, RangeBounds};

use moongate_values::Direction;

use super::plan::Place;

const MAX_SHOWN_CHARACTERS: usize = 1000;
pub(super) const MAX_WALK: u16 = 1000;

/// An expected number: `3`, `3-8`, `>= 3`, `< 8`.
#[derive(Clone)]
pub(super) struct Bounds {
    written: String,
    range: (Bound<f64>, Bound<f64>),
}

impl Bounds {
    pub(super) fn parse(written: &str) -> Option<Self> {
        use Bound::{Excluded, Included, Unbounded};
        let number = |text: &str| text.trim().parse().ok().filter(|it: &f64| it.is_finite());
        let written = written.trim();
        let range = if let Some(exact) = number(written) {
            (Included(exact), Included(exact))
        } else if let Some(rest) = written.strip_prefix(">=") {
            (Included(number(rest)?), Unbounded)
        } else if let Some(rest) = written.strip_prefix("<=") {
            (Unbounded, Included(number(rest)?))
        } else if let Some(rest) = written.strip_prefix('>') {
            (Excluded(number(rest)?), Unbounded)
        } else if let Some(rest) = written.strip_prefix('<') {
            (Unbounded, Excluded(number(rest)?))
        } else {
            // The first character may be a minus sign.
            let dash = 1 + written.get(1..)?.find('-')?;
            let (lowest, highest) = (number(&written[..dash])?, number(&written[dash + 1..])?);
            (lowest <= highest).then_some((Included(lowest), Included(highest)))?
        };
        let written = written.to_owned();
        Some(Self { written, range })
    }

    pub(super) fn at_least_one() -> Self {
        Self {
            written: "at least 1".to_owned(),
            range: (Bound::Included(1.0), Bound::Unbounded),
        }
    }

    pub(super) fn contains(&self, number: impl Into<f64>) -> bool {
        self.range.contains(&number.into())
    }
}

impl fmt::Display for Bounds {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.written)
    }
}

/// Reads `(x, y)`, `(x, y, z)` or `2 north 3 east`.
pub(super) fn coordinates(text: &str) -> Option<Place> {
    let words = text.split([' ', ',', '(', ')']);
    let words: Vec<_> = words.filter(|word| !word.is_empty()).collect();
    let point = |x: &str, y: &str, z| {
        let (x, y) = (x.parse().ok()?, y.parse().ok()?);
        Some(Place::Point { x, y, z })
    };
    let leg = |pair: &[&str]| {
        let tiles = pair[0].parse().ok().filter(|tiles| *tiles <= MAX_WALK)?;
        Some((
            tiles,
            pair.get(1)?.replace('-', "_").parse::<Direction>().ok()?,
        ))
    };
    match words[..] {
        [] => None,
        [x, y] if y.parse::<u16>().is_ok() => point(x, y, None),
        [x, y, z] => point(x, y, Some(z.parse().ok()?)),
        _ => (words.chunks(2).map(leg).collect::<Option<_>>()).map(Place::Away),
    }
}

/// Lower case with single spaces, so that letter case and line breaks make no difference.
pub(super) fn folded(text: &str) -> String {
    let words: Vec<_> = text.split_whitespace().collect();
    words.join(" ").to_lowercase()
}

/// Fit for one line of a report: a file or a script cannot write to the terminal through it.
pub(super) fn one_line(text: &str) -> String {
    let words: Vec<_> = text.split_whitespace().collect();
    let line = words.join(" ").replace(char::is_control, "\u{FFFD}");
    match line.char_indices().nth(MAX_SHOWN_CHARACTERS) {
        Some((end, _)) => format!("{}…", &line[..end]),
        None => line,
    }
}

/// `a, b, c`, or `nothing`.
pub(super) fn listed(entries: impl IntoIterator<Item = impl fmt::Display>) -> String {
    let entries: Vec<_> = entries.into_iter().map(|it| it.to_string()).collect();
    match entries.is_empty() {
        true => "nothing".to_owned(),
        false => entries.join(", "),
    }
}

pub(super) fn quoted(text: impl fmt::Display) -> String {
    format!("\"{text}\"")
}

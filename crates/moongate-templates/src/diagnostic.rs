use std::{fmt, ops::Range};

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};
use moongate_content::Severity;
use serde::ser::{Serialize, SerializeStruct, Serializer};

/// How much of a long line is kept on either side of what is underlined, in bytes.
const EXCERPT: usize = 200;
/// The most characters of a message, which may quote a file's text.
const MESSAGE: usize = 2000;

/// A problem in a root. It displays as rustc's diagnostics do, and serialises as
/// `{severity, code, message, file, line, column}`.
///
/// ```
/// use moongate_templates::{Diagnostic, Location};
///
/// let script = "retrun true\n";
/// let diagnostic = Diagnostic::error("script", "unexpected name")
///     .at(Location::new("scripts/door.lua", script, 0..6))
///     .with_help("did you mean `return`?");
/// assert!(diagnostic.to_string().contains("scripts/door.lua:1:1"));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Diagnostic {
    /// Whether the root fails to load because of it.
    pub severity: Severity,
    /// A stable name for the kind of problem, such as `unknown-id`.
    pub code: &'static str,
    /// What is wrong.
    pub message: String,
    /// Where it is wrong.
    pub location: Option<Location>,
    /// Other places that bear on it, each with what it has to do with it.
    pub related: Vec<(Location, String)>,
    /// How to mend it.
    pub help: Option<String>,
}

impl Diagnostic {
    /// An error that has no place yet.
    pub fn error(code: &'static str, message: impl Into<String>) -> Self {
        let (severity, message) = (Severity::Error, message.into());
        Self {
            severity,
            code,
            message,
            location: None,
            related: Vec::new(),
            help: None,
        }
    }

    /// A warning that has no place yet.
    pub fn warning(code: &'static str, message: impl Into<String>) -> Self {
        Self {
            severity: Severity::Warning,
            ..Self::error(code, message)
        }
    }

    /// Sets the place.
    #[must_use]
    pub fn at(self, location: Location) -> Self {
        Self {
            location: Some(location),
            ..self
        }
    }

    /// Adds another place that bears on it.
    #[must_use]
    pub fn with_related(mut self, location: Location, label: impl Into<String>) -> Self {
        self.related.push((location, label.into()));
        self
    }

    /// Says how to mend it.
    #[must_use]
    pub fn with_help(self, help: impl Into<String>) -> Self {
        Self {
            help: Some(help.into()),
            ..self
        }
    }

    /// Whether the root fails to load because of it.
    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }

    /// The message with the text at fault underlined, and no line end after it.
    pub fn render(&self, colour: bool) -> String {
        let level = if self.is_error() {
            Level::ERROR
        } else {
            Level::WARNING
        };
        let mut group =
            Group::with_title(level.primary_title(printable(&self.message)).id(self.code));
        if let Some(location) = &self.location {
            group = location.shown_in(group, AnnotationKind::Primary, None);
        }
        for (location, label) in &self.related {
            group = location.shown_in(group, AnnotationKind::Context, Some(printable(label)));
        }
        if let Some(help) = &self.help {
            group = group.element(Level::HELP.message(printable(help)));
        }
        if colour {
            Renderer::styled()
        } else {
            Renderer::plain()
        }
        .render(&[group])
    }
}

/// `text` with its control characters escaped, so that a file cannot write to the terminal.
fn printable(text: &str) -> String {
    let mut shown = String::new();
    for (count, character) in text.chars().enumerate() {
        if count == MESSAGE {
            return shown + "…";
        } else if character.is_control() {
            shown.extend(character.escape_debug());
        } else {
            shown.push(character);
        }
    }
    shown
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.render(false))
    }
}

impl Serialize for Diagnostic {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let location = self.location.as_ref();
        let mut object = serializer.serialize_struct("Diagnostic", 6)?;
        object.serialize_field("severity", self.severity.name())?;
        object.serialize_field("code", self.code)?;
        object.serialize_field("message", &self.message)?;
        object.serialize_field("file", &location.map(Location::file))?;
        object.serialize_field("line", &location.and_then(Location::line))?;
        object.serialize_field("column", &location.and_then(Location::column))?;
        object.end()
    }
}

/// A file, or a stretch of text in one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Location {
    file: String,
    excerpt: Option<Box<Excerpt>>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct Excerpt {
    line: usize,
    column: usize,
    text: String,
    underlined: Range<usize>,
}

impl Location {
    /// The bytes `span` of `text`, the contents of `file`. A span past the end is cut to fit.
    pub fn new(file: impl Into<String>, text: &str, span: Range<usize>) -> Self {
        let before = &text[..text.floor_char_boundary(span.start)];
        let line_start = before.rfind('\n').map_or(0, |end| end + 1);
        Self::on_line(
            file.into(),
            text,
            span,
            (before.matches('\n').count() + 1, line_start),
        )
    }

    /// As [`Location::new`], for one who knows the number and the first byte of the line.
    pub(crate) fn on_line(
        file: String,
        text: &str,
        span: Range<usize>,
        (line, line_start): (usize, usize),
    ) -> Self {
        let start = text.floor_char_boundary(span.start);
        let first = text
            .floor_char_boundary(start.saturating_sub(EXCERPT))
            .max(line_start);
        let rest = &text[start..text.floor_char_boundary(start + 2 * EXCERPT)];
        let last = start + rest.find(['\r', '\n']).unwrap_or(rest.len());
        let end = text.floor_char_boundary(span.end).clamp(start, last);
        let excerpt = Excerpt {
            line,
            column: text[line_start..start].chars().count() + 1,
            text: without_secrets(&file, &text[line_start..last], first - line_start),
            underlined: start - first..end - first,
        };
        Self {
            file,
            excerpt: Some(excerpt.into()),
        }
    }

    /// A file as a whole.
    pub fn whole_file(file: impl Into<String>) -> Self {
        Self {
            file: file.into(),
            excerpt: None,
        }
    }

    /// The file's path from the root, with `/` between its parts. For a setting that an environment
    /// variable gave, the variable's name.
    pub fn file(&self) -> &str {
        &self.file
    }

    /// The line, from 1.
    pub fn line(&self) -> Option<usize> {
        self.excerpt.as_ref().map(|excerpt| excerpt.line)
    }

    /// The column, in characters from 1.
    pub fn column(&self) -> Option<usize> {
        self.excerpt.as_ref().map(|excerpt| excerpt.column)
    }

    fn shown_in<'a>(
        &'a self,
        group: Group<'a>,
        kind: AnnotationKind,
        label: Option<String>,
    ) -> Group<'a> {
        let path = printable(&self.file);
        let Some(excerpt) = &self.excerpt else {
            let note = label.map(|label| Level::NOTE.message(label));
            return group.element(Origin::path(path)).elements(note);
        };
        let annotation = kind.span(excerpt.underlined.clone()).label(label);
        group.element(
            Snippet::source(&excerpt.text)
                .path(path)
                .line_start(excerpt.line)
                .annotation(annotation),
        )
    }
}

/// `file:line:column`, or the file alone.
impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&printable(&self.file))?;
        self.excerpt
            .iter()
            .try_for_each(|at| write!(f, ":{}:{}", at.line, at.column))
    }
}

/// A line from the byte `first` on. Diagnostics are logged, so the value of a setting that may hold
/// a password is blotted out, byte for byte.
fn without_secrets(file: &str, line: &str, first: usize) -> String {
    use crate::compile::settings::{PATH, PREFIX};

    const SIGNS: [&str; 7] = [
        "auth",
        "connection",
        "pass",
        "redis",
        "secret",
        "token",
        "url",
    ];
    let is_key = |text: &&str| {
        text.chars()
            .all(|it| it.is_alphanumeric() || "_-. \t".contains(it))
    };
    let key = line.split_once('=').map(|(key, _)| key).filter(is_key);
    let name = key.unwrap_or(line).to_ascii_lowercase();
    let is_secret = (file.eq_ignore_ascii_case(PATH) || file.starts_with(PREFIX))
        && (SIGNS.iter().any(|sign| name.contains(sign)) || line.contains("://"));
    let shown = match is_secret {
        true => key.map_or(0, |key| key.len() + 1).max(first),
        false => line.len(),
    };
    let blots = (line.bytes().skip(shown)).map(|byte| if byte == b' ' { ' ' } else { '*' });
    line[first..shown].chars().chain(blots).collect()
}

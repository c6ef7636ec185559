use std::ops::Range;

/// Something wrong in the text of one file.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Problem {
    /// Whether the file is unusable because of it.
    pub severity: Severity,
    /// A stable name for the kind of problem, such as `unknown-key`.
    pub code: &'static str,
    /// What is wrong.
    pub message: String,
    /// How to mend it.
    pub help: Option<String>,
    /// The bytes of the text that are at fault.
    pub span: Range<usize>,
}

/// How much a problem matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Severity {
    /// The content loads, but is probably not what its author meant.
    Warning,
    /// The content does not load.
    Error,
}

impl Severity {
    /// `warning` or `error`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Warning => "warning",
            Self::Error => "error",
        }
    }
}

impl Problem {
    pub(crate) fn error(code: &'static str, span: Range<usize>, message: String) -> Self {
        Self {
            severity: Severity::Error,
            code,
            message,
            help: None,
            span,
        }
    }

    pub(crate) fn warning(code: &'static str, span: Range<usize>, message: String) -> Self {
        Self {
            severity: Severity::Warning,
            ..Self::error(code, span, message)
        }
    }

    /// Text that is not TOML. The parser's message misleads where the cause is hard to see.
    pub(crate) fn syntax(error: &toml::de::Error, text: &str) -> Self {
        let span = error.span().unwrap_or(0..0);
        let before = &text[..text.floor_char_boundary(span.start)];
        let line_start = before.rfind('\n').map_or(0, |end| end + 1);
        let line = text[line_start..].lines().next().unwrap_or_default();
        let help = if error.message().contains("escape") || error.message().contains("unicode") {
            Some("to keep backslashes, as in a Windows path, put the text in single quotes")
        } else if line.contains('\u{A0}') {
            Some("this line holds a no-break space; type an ordinary one in its place")
        } else if line.contains(['“', '”', '‘', '’']) {
            Some("curly quotes do not start or end a text; use straight ones")
        } else {
            None
        };
        let message = format!("invalid TOML: {}", error.message().replace('\n', "; "));
        Self::error("syntax", span, message).help(help.map(str::to_owned))
    }

    pub(crate) fn help(self, help: impl Into<Option<String>>) -> Self {
        Self {
            help: help.into(),
            ..self
        }
    }
}

/// The one of `known` that `text` is most likely a misspelling of. Ties go to the first by name.
///
/// ```
/// let known = ["longsword", "long_pants"];
/// assert_eq!(moongate_content::closest("longswrod", known), Some("longsword"));
/// assert_eq!(moongate_content::closest("dagger", known), None);
/// ```
pub fn closest<'a>(text: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let text = text.trim().to_lowercase();
    let limit = (text.len() / 3).clamp(1, 3);
    known
        .into_iter()
        .filter(|name| name.len().abs_diff(text.len()) <= limit)
        .map(|name| (strsim::osa_distance(&text, &name.to_lowercase()), name))
        .filter(|(distance, _)| *distance <= limit)
        .min()
        .map(|(_, name)| name)
}

/// Suggests the closest of `known`, or else lists them if they are few.
pub(crate) fn suggestion(text: &str, known: &[&str]) -> Option<String> {
    if let Some(name) = closest(text, known.iter().copied()) {
        return Some(format!("did you mean `{name}`?"));
    }
    (known.len() <= 12).then(|| format!("expected one of `{}`", known.join("`, `")))
}

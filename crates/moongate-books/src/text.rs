use std::borrow::Cow;
use std::ops::Range;

use crate::{Field, Problem, RenderError, TextError, is_valid_name};

/// A text cut into literal parts and variables.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Text {
    parts: Vec<Part>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Part {
    Literal(String),
    Variable(String),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Syntax {
    /// `$name`, `${name}` and `$$`.
    Document,
    /// `${name}`; any other `$` is itself.
    BracesOnly,
}

enum Token<'a> {
    Dollar,
    Variable(&'a str),
    Wrong(Problem),
}

impl Text {
    /// Parses `source`, whose literal parts may come to `limit` UTF-16 units.
    pub(crate) fn parse(
        source: &str,
        syntax: Syntax,
        limit: usize,
        is_known: impl Fn(&str) -> bool,
    ) -> Result<Self, Vec<TextError>> {
        let source_limit = limit.max(Field::Content.max_units());
        check_length(utf16_len(&with_plain_line_ends(source)), source_limit)?;

        let mut text = Self::default();
        let mut errors = control_characters(source);
        let mut rest = source;
        while let Some(dollar) = rest.find('$') {
            text.push_literal(&rest[..dollar]);
            let start = source.len() - rest.len() + dollar;
            let (token, length) = token(&rest[dollar..], syntax);
            let span = start..start + length;
            match token {
                Token::Dollar => text.push_literal("$"),
                Token::Variable(name) if is_known(name) => {
                    text.parts.push(Part::Variable(name.to_owned()));
                }
                Token::Variable(name) => {
                    errors.push(error_at(span, Problem::UnknownVariable(name.to_owned())));
                }
                Token::Wrong(problem) => errors.push(error_at(span, problem)),
            }
            rest = &rest[dollar + length..];
        }
        text.push_literal(rest);

        if !errors.is_empty() {
            errors.sort_by_key(|error| error.span.as_ref().map(|span| span.start));
            return Err(errors);
        }
        check_length(text.literal_units(), limit)?;
        Ok(text)
    }

    /// Fills in the variables, and stops as soon as the result passes `limit`.
    pub(crate) fn render<'a>(
        &'a self,
        field: Field,
        limit: usize,
        value_of: impl Fn(&str) -> Result<Cow<'a, str>, RenderError>,
    ) -> Result<String, RenderError> {
        let mut rendered = String::new();
        let mut units = 0;
        for part in &self.parts {
            let piece = match part {
                Part::Literal(literal) => Cow::Borrowed(literal.as_str()),
                Part::Variable(name) => value_of(name)?,
            };
            units += utf16_len(&piece);
            if units > limit {
                return Err(RenderError::TooLong { field, limit });
            }
            rendered.push_str(&piece);
        }
        Ok(rendered)
    }

    fn push_literal(&mut self, literal: &str) {
        if !literal.is_empty() {
            self.parts
                .push(Part::Literal(with_plain_line_ends(literal).into_owned()));
        }
    }

    fn literal_units(&self) -> usize {
        let units = self.parts.iter().map(|part| match part {
            Part::Literal(literal) => utf16_len(literal),
            Part::Variable(_) => 0,
        });
        units.sum()
    }
}

/// The token that opens `text`, which starts with `$`, and its length in bytes.
fn token(text: &str, syntax: Syntax) -> (Token<'_>, usize) {
    if let Some(inside) = text.strip_prefix("${") {
        return match inside.find(['}', '$', '\r', '\n']) {
            Some(end) if inside[end..].starts_with('}') => (variable(&inside[..end]), end + 3),
            _ => (
                Token::Wrong(Problem::UnclosedBrace),
                2 + leading_word(inside).len(),
            ),
        };
    }
    if syntax == Syntax::BracesOnly {
        return (Token::Dollar, 1);
    }
    let after = &text[1..];
    if after.starts_with('$') {
        return (Token::Dollar, 2);
    }
    if !after.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_') {
        return (Token::Wrong(Problem::StrayDollar), 1);
    }
    let name = leading_word(after);
    (variable(name), 1 + name.len())
}

fn variable(name: &str) -> Token<'_> {
    if is_valid_name(name) {
        Token::Variable(name)
    } else {
        Token::Wrong(Problem::InvalidName(name.to_owned()))
    }
}

fn leading_word(text: &str) -> &str {
    let end = text.find(|c: char| !c.is_ascii_alphanumeric() && c != '_');
    &text[..end.unwrap_or(text.len())]
}

/// The first refused control character; a binary file would otherwise bring thousands of errors.
fn control_characters(source: &str) -> Vec<TextError> {
    let first = source.char_indices().find(|&(_, c)| is_refused_control(c));
    let error = first.map(|(at, c)| error_at(at..at + c.len_utf8(), Problem::ControlCharacter(c)));
    error.into_iter().collect()
}

fn check_length(units: usize, limit: usize) -> Result<(), Vec<TextError>> {
    if units > limit {
        return Err(vec![TextError {
            span: None,
            problem: Problem::TooLong { units, limit },
        }]);
    }
    Ok(())
}

fn error_at(span: Range<usize>, problem: Problem) -> TextError {
    TextError {
        span: Some(span),
        problem,
    }
}

pub(crate) fn utf16_len(text: &str) -> usize {
    text.chars().map(char::len_utf16).sum()
}

pub(crate) fn is_refused_control(c: char) -> bool {
    c.is_control() && !matches!(c, '\n' | '\r' | '\t')
}

pub(crate) fn with_plain_line_ends(text: &str) -> Cow<'_, str> {
    if text.contains('\r') {
        text.replace("\r\n", "\n").replace('\r', "\n").into()
    } else {
        text.into()
    }
}

/// Makes `text` safe to show in an HTML gump.
///
/// ClassicUO decodes no entities and takes every `<` for the start of a tag, so angle brackets
/// become the look-alikes `‹` and `›`. All else, line ends too, is left alone, and the length in
/// UTF-16 units does not change.
///
/// ```
/// assert_eq!(moongate_books::escape_html("<b>salt & pepper"), "‹b›salt & pepper");
/// ```
pub fn escape_html(text: &str) -> String {
    text.replace('<', "‹").replace('>', "›")
}

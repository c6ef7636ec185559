//! One element with checked values, whether a file or a script gave them.

use moongate_values::Serial;

use super::{Attribute, AttributeKind, Tag};

/// An element that has all that it needs, and nothing that contradicts it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Element {
    tag: Tag,
    values: Vec<(&'static Attribute, Value)>,
    pub(crate) line: Option<usize>,
}

/// The value of an attribute.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Value {
    /// A whole number.
    Number(i32),
    /// True or false.
    Flag(bool),
    /// A name, or a text that [`pieces`] takes apart.
    Text(String),
    /// The name of the argument that gives the number or the flag.
    Placeholder(String),
}

impl Element {
    /// An element with these values, each of which [`Attribute::parse`] or
    /// [`Attribute::number`] has given.
    ///
    /// # Errors
    ///
    /// An attribute is missing, or two exclude each other. The error is the reason.
    pub fn new(tag: Tag, values: Vec<(&'static Attribute, Value)>) -> Result<Self, String> {
        let element = Self {
            tag,
            values,
            line: None,
        };
        element.problem().map_or(Ok(element), Err)
    }

    /// Its kind.
    pub fn tag(&self) -> Tag {
        self.tag
    }

    /// Its line, if it comes from a file.
    pub fn line(&self) -> Option<usize> {
        self.line
    }

    /// The attribute called `name` and its value, if it is given.
    pub fn get(&self, name: &str) -> Option<(&'static Attribute, &Value)> {
        let (attribute, value) = self.values.iter().find(|(it, _)| it.name == name)?;
        Some((attribute, value))
    }

    /// The value of `name`, if it is a number and no placeholder.
    pub fn number(&self, name: &str) -> Option<i32> {
        match self.get(name)? {
            (_, Value::Number(number)) => Some(*number),
            _ => None,
        }
    }

    /// The value of `name`, if it is a name or a text.
    pub fn text(&self, name: &str) -> Option<&str> {
        match self.get(name)? {
            (_, Value::Text(text)) => Some(text),
            _ => None,
        }
    }

    fn problem(&self) -> Option<String> {
        let tag = self.tag.name();
        let given = |names: &[&'static str]| -> Vec<_> {
            let names = names.iter().copied();
            names.filter(|name| self.get(name).is_some()).collect()
        };
        let required = self.tag.attributes().iter().filter(|it| it.is_required);
        let missing: Vec<_> = (required.map(|it| it.name))
            .filter(|name| self.get(name).is_none())
            .collect();
        if !missing.is_empty() {
            return Some(format!("`{tag}` needs `{}`", missing.join("`, `")));
        }
        if self.tag == Tag::Button {
            return (given(&["on_click", "id", "page", "open"]).len() != 1).then(|| {
                "`button` needs exactly one of `on_click`, `id`, `page` and `open`".to_owned()
            });
        }
        if let [first, second, ..] = given(&["text", "plain", "message", "cliloc"])[..] {
            return Some(format!(
                "`{tag}` cannot show both its `{first}` and a `{second}`"
            ));
        }
        let for_cliloc = given(&["args", "color"]).pop();
        let idle = for_cliloc.filter(|_| self.get("cliloc").is_none())?;
        Some(format!("`{idle}` needs a `cliloc`"))
    }
}

impl Attribute {
    /// Reads a value as XML writes it.
    ///
    /// # Errors
    ///
    /// The attribute cannot hold it. The error is the reason.
    pub fn parse(&self, text: &str) -> Result<Value, String> {
        let word = text.trim();
        let value = match (self.kind, placeholder(word)) {
            (AttributeKind::Text | AttributeKind::Content, _) => Some(Value::Text(text.to_owned())),
            (AttributeKind::Name, _) => is_name(word).then(|| Value::Text(word.to_owned())),
            (AttributeKind::Number(..) | AttributeKind::Flag, Some((name, ""))) => {
                Some(Value::Placeholder(name.to_owned()))
            }
            (AttributeKind::Flag, _) => match word.to_ascii_lowercase().as_str() {
                "true" | "1" => Some(Value::Flag(true)),
                "false" | "0" => Some(Value::Flag(false)),
                _ => None,
            },
            (AttributeKind::Number(..) | AttributeKind::Id(..), _) => {
                let hexadecimal = || word.parse::<Serial>().ok().map(|it| it.0.into());
                let number = word.parse().ok().or_else(hexadecimal);
                number.and_then(|number| self.number(number).ok())
            }
        };
        value.ok_or_else(|| self.refusal(&word.chars().take(40).collect::<String>()))
    }

    /// Takes a number.
    ///
    /// # Errors
    ///
    /// The attribute cannot hold it. The error is the reason.
    pub fn number(&self, number: i64) -> Result<Value, String> {
        match (self.kind, i32::try_from(number)) {
            (AttributeKind::Number(min, max) | AttributeKind::Id(min, max), Ok(number))
                if (min..=max).contains(&number) =>
            {
                Ok(Value::Number(number))
            }
            _ => Err(self.refusal(&number.to_string())),
        }
    }

    fn refusal(&self, given: &str) -> String {
        let expected = match self.kind {
            AttributeKind::Number(min, max) | AttributeKind::Id(min, max) => {
                format!("a whole number from {min} to {max}")
            }
            AttributeKind::Flag => "true or false".to_owned(),
            AttributeKind::Name => {
                format!("a name of up to {MAX_NAME} lower-case letters, digits and `_`")
            }
            AttributeKind::Text | AttributeKind::Content => "text".to_owned(),
        };
        format!("`{}` must be {expected}, not `{given}`", self.name)
    }
}

/// A part of a text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Piece<'a> {
    /// Stands as it is.
    Written(&'a str),
    /// The `name` of a `${name}`.
    Placeholder(&'a str),
}

/// Takes a text apart at its placeholders. A `${` that starts none is ordinary text.
///
/// ```
/// use moongate_templates::gumps::{Piece, pieces};
///
/// assert!(pieces("Hi ${name}").eq([Piece::Written("Hi "), Piece::Placeholder("name")]));
/// ```
pub fn pieces(mut text: &str) -> impl Iterator<Item = Piece<'_>> {
    std::iter::from_fn(move || {
        if let Some((name, rest)) = placeholder(text) {
            text = rest;
            return Some(Piece::Placeholder(name));
        }
        let mut starts = text.match_indices("${").map(|(start, _)| start);
        let end = starts.find(|start| placeholder(&text[*start..]).is_some());
        let (written, rest) = text.split_at(end.unwrap_or(text.len()));
        text = rest;
        (!written.is_empty()).then_some(Piece::Written(written))
    })
}

pub(super) const MAX_NAME: usize = 64;

/// The name of the placeholder that `text` starts with, and what follows it.
fn placeholder(text: &str) -> Option<(&str, &str)> {
    let inside = text.strip_prefix("${")?;
    let (name, rest) = inside.split_at(inside.find(|letter| !is_name_letter(letter))?);
    Some((name, rest.strip_prefix('}').filter(|_| is_name(name))?))
}

fn is_name(text: &str) -> bool {
    (1..=MAX_NAME).contains(&text.len())
        && text.chars().all(is_name_letter)
        && !text.starts_with(|letter: char| letter.is_ascii_digit())
}

fn is_name_letter(letter: char) -> bool {
    matches!(letter, 'a'..='z' | '0'..='9' | '_')
}

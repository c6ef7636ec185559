use std::borrow::Cow;
use std::collections::BTreeMap;

use crate::RenderError;
use crate::text::{is_refused_control, with_plain_line_ends};

/// The values given for a document's declared variables, by name.
pub type Values = BTreeMap<String, Value>;

/// What a declared variable stands for. It is inserted as it is, never expanded again.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Value {
    /// Text, which may be empty.
    Text(String),
    /// A whole number, written without separators.
    Integer(i64),
    /// A finite number, written with a decimal point if it has a fraction.
    Float(f64),
    /// Written as `true` or `false`.
    Bool(bool),
}

impl Value {
    pub(crate) fn written(&self, name: &str) -> Result<Cow<'_, str>, RenderError> {
        match self {
            Self::Text(text) => checked_text(name, text),
            Self::Integer(number) => Ok(number.to_string().into()),
            Self::Float(number) if number.is_finite() => Ok(number.to_string().into()),
            Self::Float(_) => Err(RenderError::NotFinite {
                name: name.to_owned(),
            }),
            Self::Bool(truth) => Ok(truth.to_string().into()),
        }
    }
}

fn checked_text<'a>(name: &str, text: &'a str) -> Result<Cow<'a, str>, RenderError> {
    match text.chars().find(|&c| is_refused_control(c)) {
        Some(character) => Err(RenderError::ControlCharacter {
            name: name.to_owned(),
            character,
        }),
        None => Ok(with_plain_line_ends(text)),
    }
}

impl From<&str> for Value {
    fn from(text: &str) -> Self {
        Self::Text(text.to_owned())
    }
}

impl From<String> for Value {
    fn from(text: String) -> Self {
        Self::Text(text)
    }
}

impl From<i64> for Value {
    fn from(number: i64) -> Self {
        Self::Integer(number)
    }
}

impl From<f64> for Value {
    fn from(number: f64) -> Self {
        Self::Float(number)
    }
}

impl From<bool> for Value {
    fn from(truth: bool) -> Self {
        Self::Bool(truth)
    }
}

/// The variables that every document, and the message of the day, can use undeclared.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct BuiltIns {
    /// The name of the character who gets the text.
    pub player_name: String,
    /// The shard's name.
    pub server_name: String,
    /// The name of the realm that the character is in.
    pub realm_name: String,
    /// The server's version.
    pub version: String,
    /// The code name of that version.
    pub codename: String,
    /// How many connected sessions have a character.
    pub users_online: usize,
}

impl BuiltIns {
    /// The name of each built-in variable.
    pub const NAMES: &[&str] = &[
        "player_name",
        "server_name",
        "realm_name",
        "version",
        "codename",
        "users_online",
    ];

    pub(crate) fn written(&self, name: &str) -> Result<Cow<'_, str>, RenderError> {
        let text = match name {
            "player_name" => &self.player_name,
            "server_name" => &self.server_name,
            "realm_name" => &self.realm_name,
            "version" => &self.version,
            "codename" => &self.codename,
            "users_online" => return Ok(self.users_online.to_string().into()),
            _ => {
                return Err(RenderError::MissingValue {
                    name: name.to_owned(),
                });
            }
        };
        checked_text(name, text)
    }
}

/// Whether `name` can name a variable or a document: lower-case ASCII letters, digits and
/// underscores, with a letter first.
pub fn is_valid_name(name: &str) -> bool {
    name.starts_with(|c: char| c.is_ascii_lowercase())
        && name
            .bytes()
            .all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'_'))
}

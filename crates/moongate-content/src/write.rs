//! Writes the model as tidy TOML, and as JSON.

use std::fmt::{self, Write as _};

use toml_writer::{TomlStringBuilder, TomlWrite};

use crate::Value;

/// An array that is longer than this on one line gets a line for each element.
const LINE_WIDTH: usize = 100;

/// A value together with the way it is laid out.
#[derive(Clone, Debug)]
pub(crate) enum Written {
    Bool(bool),
    Integer(i64),
    Hex(u16),
    Float(f64),
    Text(String),
    List(Vec<Written>),
    /// `{ key = value }`
    Inline(Vec<(String, Written)>),
    /// `[header]`, or `[[header]]` inside a list.
    Section(Vec<(String, Written)>),
}

impl Written {
    pub(crate) fn table(entries: Vec<(String, Self)>, inline: bool) -> Self {
        if inline {
            Self::Inline(entries)
        } else {
            Self::Section(entries)
        }
    }

    pub(crate) fn json(&self) -> serde_json::Value {
        match self {
            Self::Bool(value) => (*value).into(),
            Self::Integer(value) => (*value).into(),
            Self::Hex(value) => (*value).into(),
            Self::Float(value) => (*value).into(),
            Self::Text(value) => value.as_str().into(),
            Self::List(values) => values.iter().map(Self::json).collect(),
            Self::Inline(entries) | Self::Section(entries) => entries
                .iter()
                .map(|(key, value)| (key, value.json()))
                .collect(),
        }
    }

    fn has_header(&self) -> bool {
        match self {
            Self::Section(_) => true,
            Self::List(values) => !values.is_empty() && values.iter().all(Self::has_header),
            _ => false,
        }
    }
}

impl From<&Value> for Written {
    fn from(value: &Value) -> Self {
        match value {
            Value::Bool(value) => Self::Bool(*value),
            Value::Integer(value) => Self::Integer(*value),
            Value::Float(value) => Self::Float(*value),
            Value::Text(value) => Self::Text(value.clone()),
            Value::List(values) => Self::List(values.iter().map(Self::from).collect()),
            Value::Table(entries) => Self::Inline(
                entries
                    .iter()
                    .map(|(key, value)| (key.clone(), value.into()))
                    .collect(),
            ),
        }
    }
}

/// The value as it stands after `=`.
impl fmt::Display for Written {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Bool(value) => f.value(value),
            Self::Integer(value) => f.value(value),
            Self::Hex(value) => write!(f, "0x{value:04X}"),
            Self::Float(value) => f.value(value),
            Self::Text(value) => f.value(TomlStringBuilder::new(value).as_default()),
            Self::List(values) => {
                f.write_char('[')?;
                for (index, value) in values.iter().enumerate() {
                    write!(f, "{}{value}", if index == 0 { "" } else { ", " })?;
                }
                f.write_char(']')
            }
            Self::Inline(entries) | Self::Section(entries) => {
                f.write_char('{')?;
                for (index, (key, value)) in entries.iter().enumerate() {
                    f.write_str(if index == 0 { " " } else { ", " })?;
                    f.key(key.as_str())?;
                    write!(f, " = {value}")?;
                }
                f.write_str(if entries.is_empty() { "}" } else { " }" })
            }
        }
    }
}

pub(crate) fn document(entries: &[(String, Written)]) -> String {
    let mut text = String::new();
    section(&mut text, "", entries).expect("writing to a string cannot fail");
    text
}

fn section(out: &mut String, path: &str, entries: &[(String, Written)]) -> fmt::Result {
    for (key, value) in entries.iter().filter(|(_, value)| !value.has_header()) {
        out.key(key.as_str())?;
        let line = value.to_string();
        match value {
            Written::List(values) if key.len() + line.len() + 3 > LINE_WIDTH => {
                out.push_str(" = [\n");
                values
                    .iter()
                    .try_for_each(|value| writeln!(out, "    {value},"))?;
                out.push_str("]\n");
            }
            _ => writeln!(out, " = {line}")?,
        }
    }
    for (key, value) in entries.iter().filter(|(_, value)| value.has_header()) {
        let mut header = path.to_owned();
        header.key(key.as_str())?;
        let (tables, is_list) = match value {
            Written::List(values) => (&values[..], true),
            _ => (std::slice::from_ref(value), false),
        };
        for table in tables {
            let Written::Section(entries) = table else {
                continue;
            };
            let is_implied = !entries.is_empty() && entries.iter().all(|(_, v)| v.has_header());
            let gap = if out.is_empty() { "" } else { "\n" };
            if is_list {
                writeln!(out, "{gap}[[{header}]]")?;
            } else if !is_implied {
                writeln!(out, "{gap}[{header}]")?;
            }
            section(out, &format!("{header}."), entries)?;
        }
    }
    Ok(())
}

//! What a key accepts, for people and for editors.

use serde_json::{Map, Value, json};

use crate::{field::Rules, write::Written};

/// The declaration of one key.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Key {
    /// The key as a file writes it.
    pub name: &'static str,
    /// What it means, in Markdown.
    pub description: String,
    /// What it accepts, in words: `integer, 1 to 500`.
    pub accepts: String,
    /// Whether it must be given.
    pub required: bool,
    /// The value that it has when it is left out, as TOML, unless that is "nothing".
    pub default: Option<String>,
    /// The keys of its table, or of each table in its list.
    pub keys: Vec<Key>,
    schema: Value,
}

/// What a type accepts.
pub(crate) struct Shape {
    pub(crate) words: String,
    pub(crate) schema: Value,
    pub(crate) keys: Vec<Key>,
}

impl Shape {
    pub(crate) fn new(words: impl Into<String>, schema: Value) -> Self {
        Self {
            words: words.into(),
            schema,
            keys: Vec::new(),
        }
    }

    pub(crate) fn table(keys: Vec<Key>, rules: &Rules) -> Self {
        let idle = json!({ "description": "Has no effect in this release." });
        let mut properties: Map<_, _> = rules
            .idle
            .iter()
            .map(|name| ((*name).to_owned(), idle.clone()))
            .collect();
        properties.extend(
            keys.iter()
                .map(|key| (key.name.to_owned(), key.schema.clone())),
        );
        let required: Vec<_> = keys
            .iter()
            .filter(|key| key.required)
            .map(|key| key.name)
            .collect();
        let mut schema =
            json!({ "type": "object", "properties": properties, "additionalProperties": false });
        if !required.is_empty() {
            schema["required"] = required.into();
        }
        Self {
            words: "table".into(),
            schema,
            keys,
        }
    }
}

impl Key {
    pub(crate) fn new(
        name: &'static str,
        doc_lines: &[&str],
        shape: Shape,
        rules: &Rules,
        default: Option<Written>,
    ) -> Self {
        let description = doc_lines
            .iter()
            .map(|line| line.trim())
            .collect::<Vec<_>>()
            .join(" ");
        let mut schema = shape.schema;
        schema["description"] = description.as_str().into();
        if let Some(default) = &default {
            schema["default"] = default.json();
        }
        Self {
            name,
            description,
            accepts: shape.words,
            required: rules.required,
            default: default.map(|value| value.to_string()),
            keys: shape.keys,
            schema,
        }
    }
}

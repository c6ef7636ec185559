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
        if rules.short {
            schema["type"] = json!(["object", "string"]);
        }
        Self {
            words: if rules.short {
                "text or table"
            } else {
                "table"
            }
            .into(),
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

impl Key {
    /// The keys of a table that is declared in another crate.
    pub(crate) fn of_schema(table: &'static Value) -> Vec<Self> {
        let properties = table["properties"].as_object().into_iter().flatten();
        let key = |(name, schema): (&'static String, &'static Value)| {
            let (accepts, keys) = describe(schema);
            let default = Some(&schema["default"]).filter(|it| it.is_number() || it.is_boolean());
            Self {
                name,
                description: schema["description"]
                    .as_str()
                    .unwrap_or_default()
                    .replace('\n', " "),
                accepts,
                required: (table["required"].as_array())
                    .is_some_and(|all| all.contains(&json!(name))),
                default: default.map(Value::to_string),
                keys,
                schema: schema.clone(),
            }
        };
        properties.map(key).collect()
    }
}

/// What a schema accepts, in words, and the keys of its tables.
fn describe(schema: &'static Value) -> (String, Vec<Key>) {
    let within = |words: &str, inner| {
        let (inner, keys) = describe(inner);
        (format!("{words} {inner}"), keys)
    };
    let (kind, free) = (&schema["type"], &schema["additionalProperties"]);
    let words = match kind.as_str().or(kind[0].as_str()) {
        Some("array") => return within("list of", &schema["items"]),
        Some("object") if free.is_object() => return within("table of name =", free),
        Some("object") if schema["properties"].is_null() => "table of integer = integer".into(),
        Some("object") => return ("table".into(), Key::of_schema(schema)),
        Some("string") => "text".into(),
        Some(kind) => kind.into(),
        None if let Some(choices) = schema["oneOf"].as_array() => {
            let names = choices.iter().filter_map(|it| it["const"].as_str());
            format!("`{}`", names.collect::<Vec<_>>().join("`, `"))
        }
        None if schema["anyOf"].is_array() => "text, number or boolean".into(),
        None => "any value".into(),
    };
    (words, Vec::new())
}

//! Optional keys, lists, tables of free keys, and free values.

use std::collections::BTreeMap;

use moongate_books::Language;
use moongate_values::{Named, Resistance, Skill, SoundKind};
use serde_json::json;
use toml::de::DeValue;

use super::numbers::{finite, integer};
use super::{Field, Node, Reader, Rules, Slot};
use crate::{Problem, Value, problem::suggestion, shape::Shape, write::Written};

/// An unset key takes its base's value.
impl<T: Field + Clone> Field for Option<T> {
    fn blank() -> Self {
        None
    }

    fn fill(&mut self, node: &Node<'_>, slot: &Slot<'_>, reader: &mut Reader) -> bool {
        let mut value = T::blank();
        let is_usable = value.fill(node, slot, reader);
        if is_usable {
            *self = Some(value);
        }
        is_usable
    }

    fn inherit(&mut self, parent: &Self) {
        if self.is_none() {
            self.clone_from(parent);
        }
    }

    fn written(&self, rules: &Rules) -> Written {
        self.as_ref()
            .map_or_else(|| T::blank().written(rules), |value| value.written(rules))
    }

    fn shape(rules: &Rules) -> Shape {
        T::shape(rules)
    }
}

fn check_count(count: usize, node: &Node<'_>, slot: &Slot<'_>) -> Result<(), Problem> {
    let fault = match count {
        0 if slot.rules.non_empty => "must not be empty".to_owned(),
        _ if count > slot.rules.count => format!("may hold at most {} entries", slot.rules.count),
        _ => return Ok(()),
    };
    Err(Problem::error(
        "invalid-value",
        node.span(),
        format!("`{}` {fault}", slot.key),
    ))
}

/// A wrong element stays as a blank, so that the others keep their positions.
impl<T: Field> Field for Vec<T> {
    fn blank() -> Self {
        Self::new()
    }

    fn fill(&mut self, node: &Node<'_>, slot: &Slot<'_>, reader: &mut Reader) -> bool {
        let Some(list) = node.get_ref().as_array() else {
            if slot.rules.one_or_more {
                let mut element = T::blank();
                let is_usable = element.fill(node, slot, reader);
                if is_usable {
                    *self = vec![element];
                }
                return is_usable;
            }
            let is_table = node.get_ref().is_table();
            let help = is_table.then(|| format!("start each entry with `[[{}]]`", slot.path()));
            return reader.refuse(slot.wrong_type(node, "a list").help(help));
        };
        if let Err(problem) = check_count(list.len(), node, slot) {
            return reader.refuse(problem);
        }
        *self = Self::with_capacity(list.len());
        for node in list {
            let mut element = T::blank();
            element.fill(
                node,
                &Slot {
                    is_element: true,
                    ..*slot
                },
                reader,
            );
            self.push(element);
        }
        true
    }

    fn written(&self, rules: &Rules) -> Written {
        Written::List(self.iter().map(|element| element.written(rules)).collect())
    }

    fn shape(rules: &Rules) -> Shape {
        let element = T::shape(rules);
        let mut schema = json!({ "type": "array", "items": element.schema });
        if rules.non_empty {
            schema["minItems"] = 1.into();
        }
        if rules.count < Rules::NONE.count {
            schema["maxItems"] = rules.count.into();
        }
        if rules.one_or_more {
            let words = format!("{}, or a list", element.words);
            return Shape::new(words, json!({ "anyOf": [element.schema, schema] }));
        }
        Shape {
            words: format!("list of {}", element.words),
            schema,
            keys: element.keys,
        }
    }
}

/// What the keys of a table can be, where they are not declared one by one.
pub(crate) trait FreeKey: Ord + Clone {
    const KIND: &'static str;

    fn from_key(key: &str) -> Option<Self>;

    fn key(&self) -> &str;

    /// Every key, or none if any will do.
    fn known() -> Vec<&'static str>;
}

impl FreeKey for String {
    const KIND: &'static str = "name";

    fn from_key(key: &str) -> Option<Self> {
        (!key.trim().is_empty()).then(|| key.to_owned())
    }

    fn key(&self) -> &str {
        self
    }

    fn known() -> Vec<&'static str> {
        Vec::new()
    }
}

impl FreeKey for Language {
    const KIND: &'static str = "language";

    fn from_key(key: &str) -> Option<Self> {
        Self::from_code(key)
    }

    fn key(&self) -> &str {
        self.code()
    }

    fn known() -> Vec<&'static str> {
        Self::ALL.iter().map(|language| language.code()).collect()
    }
}

macro_rules! named_keys {
    ($($type:ty),+) => {$(
        impl FreeKey for $type {
            const KIND: &'static str = <Self as Named>::KIND;

            fn from_key(key: &str) -> Option<Self> {
                Self::from_name(key).ok()
            }

            fn key(&self) -> &str {
                self.name()
            }

            fn known() -> Vec<&'static str> {
                Self::ALL.iter().map(|member| member.name()).collect()
            }
        }
    )+};
}
named_keys!(Resistance, Skill, SoundKind);

fn refused_key<K: FreeKey>(name: &str, span: std::ops::Range<usize>, slot: &Slot<'_>) -> Problem {
    if K::known().is_empty() {
        let message = format!("a key of `{}` must not be blank", slot.key);
        return Problem::error("invalid-value", span, message);
    }
    let problem = if slot.rules.strict {
        Problem::error
    } else {
        Problem::warning
    };
    problem("unknown-key", span, format!("unknown {} `{name}`", K::KIND))
        .help(suggestion(name, &K::known()))
}

/// Inherited key by key.
impl<K: FreeKey, T: Field + Clone> Field for BTreeMap<K, T> {
    fn blank() -> Self {
        Self::new()
    }

    fn fill(&mut self, node: &Node<'_>, slot: &Slot<'_>, reader: &mut Reader) -> bool {
        let Some(table) = node.get_ref().as_table() else {
            return reader.refuse(slot.wrong_type(node, "a table"));
        };
        if let Err(problem) = check_count(table.len(), node, slot) {
            return reader.refuse(problem);
        }
        for (name, node) in table {
            let Some(key) = K::from_key(name.get_ref()) else {
                reader.report(refused_key::<K>(name.get_ref(), name.span(), slot));
                continue;
            };
            let mut value = T::blank();
            value.fill(node, &slot.child(name.get_ref(), slot.rules), reader);
            if self.insert(key.clone(), value).is_some() {
                let message = format!("`{}` is given twice in `{}`", key.key(), slot.key);
                reader.report(Problem::error("duplicate", name.span(), message));
            }
        }
        true
    }

    fn inherit(&mut self, parent: &Self) {
        for (key, value) in parent {
            self.entry(key.clone()).or_insert_with(|| value.clone());
        }
    }

    fn written(&self, rules: &Rules) -> Written {
        let entry = |(key, value): (&K, &T)| {
            let rules = Rules {
                hex: rules.hex || key.key() == "hue",
                ..*rules
            };
            (key.key().to_owned(), value.written(&rules))
        };
        Written::table(self.iter().map(entry).collect(), rules.inline)
    }

    fn shape(rules: &Rules) -> Shape {
        let (value, known) = (T::shape(rules), K::known());
        let mut schema = json!({ "type": "object", "additionalProperties": value.schema });
        if !known.is_empty() {
            schema["properties"] = known
                .iter()
                .map(|key| (*key, value.schema.clone()))
                .collect();
            schema["additionalProperties"] = false.into();
        }
        Shape {
            words: format!("table of {} = {}", K::KIND, value.words),
            schema,
            keys: value.keys,
        }
    }
}

fn free_value(node: &Node<'_>, slot: &Slot<'_>) -> Result<Value, Problem> {
    Ok(match node.get_ref() {
        DeValue::Boolean(value) => Value::Bool(*value),
        DeValue::Integer(_) => Value::Integer(integer(node, slot, (i64::MIN, i64::MAX))?),
        DeValue::Float(_) => Value::Float(finite(node, slot)?),
        DeValue::String(_) => Value::Text(super::Leaf::read(node, slot)?),
        DeValue::Array(list) if slot.rules.nested => Value::List(
            list.iter()
                .map(|node| free_value(node, slot))
                .collect::<Result<_, _>>()?,
        ),
        DeValue::Table(table) if slot.rules.nested => Value::Table(
            table
                .iter()
                .map(|(key, node)| Ok((key.get_ref().to_string(), free_value(node, slot)?)))
                .collect::<Result<_, _>>()?,
        ),
        _ => return Err(slot.wrong_type(node, "text, a number, true or false")),
    })
}

impl super::Leaf for Value {
    fn blank() -> Self {
        Self::Bool(false)
    }

    fn read(node: &Node<'_>, slot: &Slot<'_>) -> Result<Self, Problem> {
        free_value(node, slot)
    }

    fn written(&self, rules: &Rules) -> Written {
        match self {
            Self::Integer(number) if rules.hex => {
                u16::try_from(*number).map_or(Written::Integer(*number), Written::Hex)
            }
            other => other.into(),
        }
    }

    fn shape(rules: &Rules) -> Shape {
        if rules.nested {
            return Shape::new("any value", json!({}));
        }
        Shape::new(
            "text, number or boolean",
            json!({ "type": ["string", "number", "boolean"] }),
        )
    }
}

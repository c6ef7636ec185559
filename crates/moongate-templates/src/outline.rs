use std::{collections::BTreeMap, ops::Range};

use jsonc_parser::{ast, common::Ranged, parse_to_ast};
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use crate::files::Step;

/// Where the values of a TOML or JSON text lie.
#[derive(Debug, Default)]
pub(crate) struct Outline {
    /// The value, or the header of a table.
    pub(crate) span: Range<usize>,
    /// From the first byte to the last of everything in it.
    pub(crate) extent: Range<usize>,
    pub(crate) keys: BTreeMap<String, Outline>,
    elements: Vec<Outline>,
    /// A key of this table that JSON let pass a second time.
    repeated: Option<Range<usize>>,
}

impl Outline {
    pub(crate) fn of(text: &str) -> Self {
        let Ok(table) = DeTable::parse(text) else {
            return Self::default();
        };
        Self::of_value(&Spanned::new(0..0, DeValue::Table(table.into_inner())))
    }

    fn of_value(value: &Spanned<DeValue<'_>>) -> Self {
        let mut outline = Self {
            span: value.span(),
            ..Self::default()
        };
        match value.get_ref() {
            DeValue::Array(list) => outline.elements = list.iter().map(Self::of_value).collect(),
            DeValue::Table(table) => {
                let entries = table
                    .iter()
                    .map(|(key, value)| (key.get_ref().to_string(), Self::of_value(value)));
                outline.keys = entries.collect();
            }
            _ => {}
        }
        let inner = outline.keys.values().chain(&outline.elements);
        outline.extent = inner.fold(value.span(), |extent, inner| {
            extent.start.min(inner.extent.start)..extent.end.max(inner.extent.end)
        });
        outline
    }

    pub(crate) fn of_json(text: &str) -> Self {
        // This also holds the depth to what the second parser can take.
        if serde_json::from_str::<serde_json::Value>(text).is_err() {
            return Self::default();
        }
        let parsed = parse_to_ast(text, &Default::default(), &Default::default());
        let top = parsed.ok().and_then(|parsed| parsed.value);
        top.as_ref().map(Self::of_json_value).unwrap_or_default()
    }

    fn of_json_value(value: &ast::Value<'_>) -> Self {
        let mut outline = Self {
            span: value.start()..value.end(),
            extent: value.start()..value.end(),
            ..Self::default()
        };
        let elements = value.as_array().into_iter().flat_map(|it| &it.elements);
        outline.elements = elements.map(Self::of_json_value).collect();
        for entry in value.as_object().into_iter().flat_map(|it| &it.properties) {
            let (key, inner) = (entry.name.as_str(), Self::of_json_value(&entry.value));
            if outline.keys.insert(key.to_owned(), inner).is_some() {
                outline.repeated = Some(entry.name.start()..entry.name.end());
            }
        }
        outline
    }

    pub(crate) fn repeated_key(&self) -> Option<Range<usize>> {
        let mut inner = self.keys.values().chain(&self.elements);
        (self.repeated.clone()).or_else(|| inner.find_map(Self::repeated_key))
    }

    pub(crate) fn get(&self, step: Step<'_>) -> Option<&Self> {
        match step {
            Step::Index(index) => self.elements.get(index),
            Step::Key(key) => self.keys.get(key),
        }
    }

    /// The value of a key that names a member of an enum, however the file spells it.
    pub(crate) fn named(&self, name: &str) -> Option<&Self> {
        let letters = |key: &str| key.trim().replace('_', "").to_ascii_lowercase();
        self.keys
            .iter()
            .find(|(key, _)| letters(key) == letters(name))
            .map(|(_, value)| value)
    }
}

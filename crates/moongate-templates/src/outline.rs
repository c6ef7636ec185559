use std::{collections::BTreeMap, ops::Range};

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use crate::files::Step;

/// Where the values of a TOML text lie.
#[derive(Debug, Default)]
pub(crate) struct Outline {
    /// The value, or the header of a table.
    pub(crate) span: Range<usize>,
    /// From the first byte to the last of everything in it.
    pub(crate) extent: Range<usize>,
    pub(crate) keys: BTreeMap<String, Outline>,
    elements: Vec<Outline>,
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

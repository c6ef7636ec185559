use std::{collections::BTreeMap, ops::Deref};

use moongate_books::{Document, Language, Values};
use moongate_content::{Book, Value};

use crate::Catalog;

/// A document under `templates/books/`. It dereferences to the keys of its file.
#[derive(Debug)]
pub struct BookTemplate {
    id: String,
    keys: Book,
    document: Document,
}

impl BookTemplate {
    pub(crate) fn new(id: String, keys: Book, document: Document) -> Self {
        Self { id, keys, document }
    }

    /// The name of its file, without `.toml`.
    pub fn id(&self) -> &str {
        &self.id
    }

    /// Its texts, ready to be rendered.
    pub fn document(&self) -> &Document {
        &self.document
    }
}

impl Deref for BookTemplate {
    type Target = Book;

    fn deref(&self) -> &Book {
        &self.keys
    }
}

/// A starting item's `book_values`, as [`Document::render`] takes them.
pub fn book_values(values: &BTreeMap<String, Value>) -> Values {
    let convert = |value: &Value| match value {
        Value::Bool(value) => moongate_books::Value::Bool(*value),
        Value::Integer(value) => moongate_books::Value::Integer(*value),
        Value::Float(value) => moongate_books::Value::Float(*value),
        other => moongate_books::Value::Text(other.to_string()),
    };
    values
        .iter()
        .map(|(name, value)| (name.clone(), convert(value)))
        .collect()
}

impl Catalog {
    /// The document whose file is called `id`.
    pub fn book(&self, id: &str) -> Option<&BookTemplate> {
        self.books.get(id)?.as_ref().as_ref()
    }

    /// Every document.
    pub fn books(&self) -> impl Iterator<Item = &BookTemplate> {
        self.books
            .all
            .iter()
            .filter_map(|book| book.as_ref().as_ref())
    }

    /// The language that new documents are written in; English if the shard's has no translations.
    pub fn book_language(&self) -> Language {
        Language::from_code(self.settings.language()).unwrap_or_default()
    }
}

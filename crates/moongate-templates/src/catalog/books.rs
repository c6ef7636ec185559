use std::collections::BTreeMap;

use moongate_books::{BuiltIns, Document, Language, Values};
use moongate_content::{Attachment, Book, Settings, Value};
use rand::Rng;

use super::pile;
use crate::{Catalog, RolledItem};

/// The name of this release, which documents know as `$codename`.
pub const CODENAME: &str = "Britain";

/// A document under `templates/books/`. It dereferences to the keys of its file.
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

shows_its_keys!(BookTemplate: Book);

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

pub(crate) fn built_ins(settings: &Settings, player_name: &str, users_online: usize) -> BuiltIns {
    let mut built_ins = BuiltIns::default();
    player_name.clone_into(&mut built_ins.player_name);
    built_ins.server_name.clone_from(&settings.shard.shard_name);
    built_ins.realm_name = settings.realm_name().to_owned();
    env!("CARGO_PKG_VERSION").clone_into(&mut built_ins.version);
    CODENAME.clone_into(&mut built_ins.codename);
    built_ins.users_online = users_online;
    built_ins
}

impl Catalog {
    /// The variables that documents and the message of the day have without being given them.
    pub fn built_ins(&self, player_name: &str, users_online: usize) -> BuiltIns {
        built_ins(&self.settings, player_name, users_online)
    }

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

    /// What one attachment of a letter gives: one pile, or a copy for each of its amount.
    pub fn roll_attachment(
        &self,
        attachment: &Attachment,
        rng: &mut (impl Rng + ?Sized),
    ) -> Vec<RolledItem> {
        let Some(template) = self.item(&attachment.item_template) else {
            return Vec::new();
        };
        let mut items = template.roll_many(pile(attachment.amount.roll(rng)), rng);
        items
            .iter_mut()
            .for_each(|item| item.recolour(attachment.hue.as_ref(), rng));
        items
    }

    /// The language that new documents are written in; English if the shard's has no translations.
    pub fn book_language(&self) -> Language {
        Language::from_code(self.settings.language()).unwrap_or_default()
    }
}

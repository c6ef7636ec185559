//! Ties items to templates by id, so that they outlive a reload of the catalog.

use std::sync::Arc;

use moongate_templates::{Catalog, ItemTemplate};
use rustc_hash::FxHashMap;

use crate::tray::TRAY_ID;

/// Stands for a template id, whether or not the catalog still has it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct TemplateKey(u32);

impl TemplateKey {
    /// The first that is handed out.
    pub(crate) const TRAY: Self = Self(0);
}

pub(crate) struct Templates {
    catalog: Arc<Catalog>,
    entries: Vec<Entry>,
    keys: FxHashMap<Arc<str>, TemplateKey>,
}

struct Entry {
    id: Arc<str>,
    template: Option<Arc<ItemTemplate>>,
    /// How many items of the world have it.
    items: usize,
}

/// What decides the indexes that a template's items are in.
#[derive(PartialEq)]
pub(crate) struct Indexing {
    key: usize,
    is_watching: bool,
    /// The id that it has today, if its copies are counted.
    limited_as: Option<String>,
}

impl Templates {
    pub(crate) fn new(catalog: Arc<Catalog>) -> Self {
        let mut templates = Self {
            catalog: Arc::clone(&catalog),
            entries: Vec::new(),
            keys: FxHashMap::default(),
        };
        templates.intern(TRAY_ID);
        templates.rebind(catalog);
        templates
    }

    pub(crate) fn rebind(&mut self, catalog: Arc<Catalog>) {
        for entry in &mut self.entries {
            entry.template = catalog.item(&entry.id).cloned();
        }
        self.catalog = Arc::clone(&catalog);
        for template in catalog.items() {
            self.intern(&template.id);
        }
    }

    pub(crate) fn intern(&mut self, id: &str) -> TemplateKey {
        if let Some(key) = self.key(id) {
            return key;
        }
        let index = u32::try_from(self.entries.len()).expect("far fewer templates fit in memory");
        let id = Arc::<str>::from(id);
        self.entries.push(Entry {
            template: self.catalog.item(&id).cloned(),
            id: Arc::clone(&id),
            items: 0,
        });
        self.keys.insert(id, TemplateKey(index));
        TemplateKey(index)
    }

    pub(crate) fn key(&self, id: &str) -> Option<TemplateKey> {
        self.keys.get(id).copied()
    }

    pub(crate) fn catalog(&self) -> &Arc<Catalog> {
        &self.catalog
    }

    pub(crate) fn get(&self, key: TemplateKey) -> Option<&Arc<ItemTemplate>> {
        self.entry(key).template.as_ref()
    }

    /// The id that the item was made under, which may be an alias by now.
    pub(crate) fn stored_id(&self, key: TemplateKey) -> &str {
        &self.entry(key).id
    }

    /// The id that the template has today.
    pub(crate) fn current_id(&self, key: TemplateKey) -> &str {
        let entry = self.entry(key);
        entry.template.as_ref().map_or(&entry.id, |found| &found.id)
    }

    pub(crate) fn item_count_mut(&mut self, key: TemplateKey) -> &mut usize {
        &mut self.entries[key.0 as usize].items
    }

    /// The ids that items name and the catalog lacks, each with its number of items.
    pub(crate) fn missing(&self) -> impl Iterator<Item = (&str, usize)> {
        let entries = self.entries.iter();
        entries
            .filter(|it| it.items > 0 && it.template.is_none() && &*it.id != TRAY_ID)
            .map(|it| (&*it.id, it.items))
    }

    /// While this stays the same, a new catalog leaves the indexes of items valid.
    pub(crate) fn indexing(&self) -> Vec<Indexing> {
        let in_use = self.entries.iter().enumerate().filter(|it| it.1.items > 0);
        let indexing = in_use.map(|(key, entry)| {
            let template = entry.template.as_ref();
            let limited = template.filter(|it| it.world_limit.or(it.room_limit).is_some());
            Indexing {
                key,
                is_watching: template.and_then(|it| it.watch_range).unwrap_or(0) > 0,
                limited_as: limited.map(|it| it.id.clone()),
            }
        });
        indexing.collect()
    }

    fn entry(&self, key: TemplateKey) -> &Entry {
        &self.entries[key.0 as usize]
    }
}

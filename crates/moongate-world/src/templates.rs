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

    fn entry(&self, key: TemplateKey) -> &Entry {
        &self.entries[key.0 as usize]
    }
}

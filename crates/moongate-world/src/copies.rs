//! The items whose templates have a `world_limit` or a `room_limit`.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use crate::templates::Templates;
use crate::{Item, ItemId};

/// By the id that each template has today.
#[derive(Default)]
pub(crate) struct Copies(FxHashMap<String, BTreeSet<ItemId>>);

impl Copies {
    pub(crate) fn insert(&mut self, id: ItemId, item: &Item, templates: &Templates) {
        if let Some(template) = templates.get(item.nature.template)
            && template.world_limit.or(template.room_limit).is_some()
        {
            self.0.entry(template.id.clone()).or_default().insert(id);
        }
    }

    pub(crate) fn remove(&mut self, id: ItemId, item: &Item, templates: &Templates) {
        if !self.0.is_empty()
            && let Some(ids) = self.0.get_mut(templates.current_id(item.nature.template))
        {
            ids.remove(&id);
        }
    }

    pub(crate) fn of(&self, template: &str) -> impl Iterator<Item = ItemId> {
        self.0.get(template).into_iter().flatten().copied()
    }
}

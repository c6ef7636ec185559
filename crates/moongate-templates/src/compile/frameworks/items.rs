//! Item templates as the entries of lists.

use std::collections::BTreeSet;

use moongate_content::{Item, Model, Value as Tag};
use moongate_rules::{Effect, Entry, Framework, List, Rulebook, Value};
use moongate_values::Named;
use serde_json::Value as Json;

use super::Site;
use crate::catalog::Templates;
use crate::report::Report;
use crate::{Catalog, ItemTemplate};

/// Reports where the effects are written, not where they are inherited.
pub(super) fn check_effects(
    character: &Framework,
    items: &Templates<ItemTemplate>,
    report: &mut Report<'_>,
) {
    let are_applied = (character.lists.get(Catalog::WORN_LIST)).is_some_and(|it| it.effects);
    for item in &items.all {
        let effects = item.effects.as_deref().unwrap_or_default();
        if effects.is_empty()
            || items.registry.origin(item.index, "effects", report.files) != Some(item.index)
        {
            continue;
        }
        let place = items.registry.places[item.index];
        if !are_applied {
            let message = "the framework `character` has no list `worn` with `effects = true`";
            report.warning(place.key("effects"), "without-effect", message);
            continue;
        }
        for (at, effect) in place.each("effects", effects) {
            if !report.is_sound(at) {
                continue;
            }
            match character.modifier(&effect.modifier) {
                None => {
                    let known = character.modifiers.keys().map(String::as_str);
                    report.unknown(at.key("modifier"), "modifier", &effect.modifier, known);
                }
                Some((id, modifier)) if !modifier.each.contains(effect.amount) => {
                    let message = format!("an amount of `{id}` is from {}", modifier.each);
                    (report.error(at.key("amount"), "out-of-range", message)).mend(
                        "change it, or the modifier's `each` in `data/frameworks/character.toml`",
                    );
                }
                Some(_) => {}
            }
        }
    }
}

fn item_lists(framework: &Framework) -> impl Iterator<Item = (&String, &List)> {
    (framework.lists.iter()).filter(|(_, list)| list.of == Catalog::ITEM_KIND)
}

pub(super) fn entries(book: &Rulebook, items: &Templates<ItemTemplate>) -> Vec<Entry> {
    let lists = book.frameworks().flat_map(item_lists);
    let read: BTreeSet<_> = lists.flat_map(|(_, list)| list.fields_read()).collect();
    let keys = Item::keys();
    let read: Vec<_> = (read.into_iter())
        .map(|name| (name, keys.iter().any(|key| key.name == name)))
        .collect();
    let entry = |item: &ItemTemplate| {
        let mut json = None;
        let fields = read.iter().filter_map(|&(name, is_key)| {
            let value = match name.as_str() {
                "name" => item.name.as_deref()?.into(),
                "layer" => item.worn_on().name().into(),
                "rarity" if item.rarity == Item::default().rarity => "common".into(),
                key if is_key => key_value(json.get_or_insert_with(|| item.to_json()), key)?,
                tag => tag_value(item, tag.strip_prefix("tags.").unwrap_or(tag))?,
            };
            Some((name.clone(), value))
        });
        let effects = item.effects.iter().flatten();
        let effects = effects.map(|it| Effect::new(&it.modifier, it.amount));
        Entry::new(&item.id, fields.collect(), effects.collect())
    };
    items.all.iter().map(|item| entry(item)).collect()
}

fn key_value(keys: &Json, key: &str) -> Option<Value> {
    serde_json::from_value(keys.get(key)?.clone()).ok()
}

fn tag_value(item: &ItemTemplate, tag: &str) -> Option<Value> {
    Some(match item.tags.as_ref()?.get(tag)? {
        Tag::Bool(value) => (*value).into(),
        Tag::Integer(value) => (*value).into(),
        Tag::Float(value) => (*value).into(),
        other => other.to_string().into(),
    })
}

/// A misspelt field or value would switch a limit off unnoticed.
pub(super) fn check_fields(framework: &Framework, entries: &[Entry], site: &mut Site<'_, '_>) {
    for (id, list) in item_lists(framework).filter(|_| !entries.is_empty()) {
        if let Some(field) = list.distinct_by.as_ref().filter(|field| *field != "name")
            && !entries.iter().any(|it| it.fields.contains_key(field))
        {
            let message = format!("no item template has the key or tag `{field}`");
            site.idle(&["lists", id, "distinct_by"], message, None);
        }
        for (position, cap) in list.caps.iter().enumerate() {
            if !entries.iter().any(|entry| cap.counts(entry)) {
                let path = ["lists", id, "caps", &position.to_string(), "where"];
                site.idle(&path, "no item template falls under this cap".into(), None);
            }
        }
    }
}

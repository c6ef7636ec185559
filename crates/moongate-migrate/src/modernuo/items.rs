//! Which item templates stand for one of ModernUO's classes.

use std::collections::HashMap;

use moongate_content::Item;
use moongate_values::{Graphic, Hue};

use super::reader::{Reader, letters};
use crate::Kind;
use crate::inherit::{Inherits, resolved};

/// The endings of UOX3's headers for a graphic's plain piece, the best first. The bare header is
/// the piece of the era that was converted.
const PLAIN_ENDINGS: [&str; 5] = ["", "lbr", "aos", "t2a", "tol"];

pub(super) struct Items {
    all: Vec<Template>,
    by_graphic: HashMap<Graphic, Vec<usize>>,
    by_name: HashMap<String, usize>,
}

pub(super) struct Template {
    pub(super) id: String,
    /// The [`letters`] of its id and aliases.
    ids: Vec<String>,
    /// Those of the name that players see.
    name: String,
    has_hue: bool,
}

impl Template {
    pub(super) fn is_named_like(&self, class: &str) -> bool {
        self.likeness(&letters(class)).is_some()
    }

    /// The lower, the closer.
    fn likeness(&self, class: &str) -> Option<usize> {
        self.ids
            .iter()
            .chain([&self.name])
            .position(|name| name == class)
    }
}

impl Items {
    pub(super) fn new(reader: &Reader<'_>) -> Self {
        let files = reader.contents(Kind::Items);
        let written: Vec<_> = files.into_iter().flat_map(Item::all).collect();
        let by_id: HashMap<_, _> = written.iter().map(|item| (item.id(), *item)).collect();
        let mut items = Self {
            all: Vec::new(),
            by_graphic: HashMap::new(),
            by_name: HashMap::new(),
        };
        for item in written {
            let names = || [&item.id].into_iter().chain(&item.aliases);
            if names().any(|name| name.starts_with("base_")) {
                continue;
            }
            let (whole, index) = (resolved(item, &by_id), items.all.len());
            let name = whole.name.unwrap_or_default();
            let name = ["a ", "an "]
                .iter()
                .find_map(|article| name.strip_prefix(article))
                .unwrap_or(&name);
            let template = Template {
                id: item.id.clone(),
                ids: names().map(|name| letters(name)).collect(),
                name: letters(name),
                has_hue: whole.hue.is_some_and(|hue| hue.fixed() != Some(Hue::NONE)),
            };
            for name in &template.ids {
                items.by_name.entry(name.clone()).or_insert(index);
            }
            items
                .by_graphic
                .entry(whole.item_id)
                .or_default()
                .push(index);
            items.all.push(template);
        }
        items.by_graphic.remove(&Graphic(0));
        items
    }

    pub(super) fn drawn_as(&self, graphic: Graphic) -> impl Iterator<Item = &Template> {
        let indexes = self.by_graphic.get(&graphic).into_iter().flatten();
        indexes.map(|index| &self.all[*index])
    }

    /// The template whose id or alias is `class`, whatever it looks like.
    pub(super) fn named(&self, class: &str) -> Option<&Template> {
        Some(&self.all[*self.by_name.get(&letters(class))?])
    }

    /// The template with `graphic` that is named like `class`.
    pub(super) fn named_and_drawn(&self, class: &str, graphic: Graphic) -> Option<&Template> {
        let class = letters(class);
        let alike = self.drawn_as(graphic).filter_map(|template| {
            let likeness = template.likeness(&class)?;
            let is_by_name = likeness == template.ids.len();
            // Materials and eras share the name of the plain piece.
            (!is_by_name || !template.has_hue).then(|| {
                (
                    (is_by_name, plainness(template, graphic), likeness),
                    template,
                )
            })
        });
        alike
            .min_by_key(|(rank, _)| *rank)
            .map(|(_, template)| template)
    }

    /// The plain piece with `graphic`: not one of a special material, which has a hue.
    pub(super) fn plain(&self, graphic: Graphic) -> Option<&Template> {
        let ranked = self
            .drawn_as(graphic)
            .map(|template| (plainness(template, graphic), template));
        let plain =
            ranked.filter(|(rank, template)| *rank < PLAIN_ENDINGS.len() || !template.has_hue);
        plain
            .min_by_key(|(rank, _)| *rank)
            .map(|(_, template)| template)
    }

    /// The best template for an item of `class`, which is drawn as one of `graphics`.
    pub(super) fn best(&self, class: &str, graphics: &[Graphic]) -> Option<&Template> {
        let graphics = || graphics.iter().copied();
        graphics()
            .find_map(|graphic| self.named_and_drawn(class, graphic))
            .or_else(|| graphics().find_map(|graphic| self.plain(graphic)))
            .or_else(|| self.named(class))
    }
}

fn plainness(template: &Template, graphic: Graphic) -> usize {
    let header = format!("0x{:04x}", graphic.0);
    let endings = template
        .ids
        .iter()
        .filter_map(|id| id.strip_prefix(&header));
    let ranks =
        endings.filter_map(|ending| PLAIN_ENDINGS.iter().position(|plain| *plain == ending));
    ranks.min().unwrap_or(PLAIN_ENDINGS.len())
}

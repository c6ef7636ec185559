//! What a converted template keeps of the starter template that it replaces.

use std::collections::{BTreeSet, HashMap};

use moongate_content::{Item, Mobile, Model};
use moongate_values::{Layer, Rarity};
use toml_edit::DocumentMut;

use super::Fitting;
use crate::inherit::{Inherits, resolved};
use crate::{Content, Kind};

/// Completes the converted templates that have a starter template's id. Returns the ids whose
/// starter template has to stay, since a random choice cannot do its work.
pub(super) fn prepare(
    fitting: &mut Fitting<'_>,
    kind: Kind,
    starter: &[Content],
) -> BTreeSet<String> {
    match kind {
        Kind::Items => prepare_all::<Item>(fitting, starter),
        Kind::Mobiles => prepare_all::<Mobile>(fitting, starter),
        _ => BTreeSet::new(),
    }
}

trait StandIn: Inherits {
    fn all_mut(content: &mut Content) -> &mut [Self];

    /// Whether the engine or a script relies on more than this resolved template's id.
    fn is_relied_on(&self) -> bool;

    /// Takes what is needed of `starter`, given that `self` resolves to `whole`.
    fn complete(&mut self, whole: &Self, starter: &Self);

    fn aliases_mut(&mut self) -> &mut Vec<String>;
}

fn prepare_all<T: StandIn>(fitting: &mut Fitting<'_>, starter: &[Content]) -> BTreeSet<String> {
    let starter = by_id(starter.iter().flat_map(T::all));
    let bases: BTreeSet<_> = starter
        .values()
        .filter_map(|template| template.base_id())
        .collect();
    let converted = by_id(
        fitting
            .outputs
            .values()
            .flat_map(|output| T::all(&output.content)),
    );
    let pairs = starter.iter().filter_map(|(id, theirs)| {
        let ours = converted.get(id)?;
        Some((
            *id,
            (resolved(*ours, &converted), resolved(*theirs, &starter)),
        ))
    });
    let pairs: HashMap<_, _> = pairs.collect();
    let mut irreplaceable = BTreeSet::new();
    for template in fitting
        .outputs
        .values_mut()
        .flat_map(|output| T::all_mut(&mut output.content))
    {
        let Some((whole, theirs)) = pairs.get(template.id()) else {
            continue;
        };
        template.aliases_mut().extend_from_slice(theirs.aliases());
        if template.one_of().is_empty() {
            template.complete(whole, theirs);
        } else if theirs.is_relied_on() || bases.contains(template.id()) {
            irreplaceable.insert(template.id().to_owned());
        }
    }
    irreplaceable
}

fn by_id<'a, T: Inherits>(templates: impl Iterator<Item = &'a T>) -> HashMap<&'a str, &'a T> {
    templates
        .map(|template| (template.id(), template))
        .collect()
}

impl StandIn for Item {
    fn all_mut(content: &mut Content) -> &mut [Self] {
        match content {
            Content::Items(file) => &mut file.item,
            _ => &mut [],
        }
    }

    fn is_relied_on(&self) -> bool {
        self.script_id.is_some()
            || self.max_items.is_some()
            || self.stackable == Some(true)
            || self.movable == Some(false)
    }

    fn complete(&mut self, whole: &Self, starter: &Self) {
        let mut offered = starter.clone();
        // Where the starter only spells out the usual, the tile knows better.
        offered.layer = offered.layer.filter(|layer| *layer != Layer::None);
        offered.movable = None;
        offered.stackable = None;
        offered.rarity = Rarity::Common.into();
        *self = with_missing_keys(self, whole, &offered);
        if self.rarity == offered.rarity {
            self.rarity = starter.rarity.clone();
        }
        let has_script = starter.script_id.is_some();
        if has_script && whole.script_id != starter.script_id {
            self.script_id.clone_from(&starter.script_id);
        }
        let is_needed =
            has_script || starter.max_items.is_some() || starter.stackable == Some(true);
        if is_needed && starter.stackable.is_some() && whole.stackable != starter.stackable {
            self.stackable = starter.stackable;
        }
        if starter.movable == Some(false) && whole.movable != starter.movable {
            self.movable = starter.movable;
        }
    }

    fn aliases_mut(&mut self) -> &mut Vec<String> {
        &mut self.aliases
    }
}

impl StandIn for Mobile {
    fn all_mut(content: &mut Content) -> &mut [Self] {
        match content {
            Content::Mobiles(file) => &mut file.mobile,
            _ => &mut [],
        }
    }

    fn is_relied_on(&self) -> bool {
        self.npc_guild.is_some()
    }

    fn complete(&mut self, whole: &Self, starter: &Self) {
        if whole.script_id.is_none() {
            self.script_id.clone_from(&starter.script_id);
        }
        if whole.npc_guild.is_none() {
            self.npc_guild = starter.npc_guild;
        }
    }

    fn aliases_mut(&mut self) -> &mut Vec<String> {
        &mut self.aliases
    }
}

/// `own`, which resolves to `whole`, with the keys that only `offered` sets.
fn with_missing_keys(own: &Item, whole: &Item, offered: &Item) -> Item {
    let set = whole.to_json();
    let mut missing: DocumentMut = offered.to_toml().parse().expect("the model writes TOML");
    missing.retain(|key, _| {
        set.get(key).is_none() && !["aliases", "base_id", "comment", "one_of"].contains(&key)
    });
    // A range of damage is taken whole or not at all.
    if whole.damage_min.or(whole.damage_max).is_some() {
        missing.retain(|key, _| !key.starts_with("damage_"));
    }
    let completed = own.clone().parse_over(&missing.to_string());
    completed.value.unwrap_or_else(|| own.clone())
}

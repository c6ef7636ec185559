use std::{sync::Arc, time::Duration};

use moongate_content::{Container, Item, closest};
use moongate_values::{
    AccessLevel, Graphic, Hue, HueSpec, ItemKind, Layer, Named, Rarity, TileFacts, TileFlags,
    TileTable, Weight,
};
use rand::Rng;
use rustc_hash::FxHashMap;

use super::{Chooses, candidates, choose, pile};
use crate::Catalog;

const DECAY_MINUTES: u32 = 60;
const CONTAINER_STONES: u32 = 400;
const USE_RANGE: u8 = 2;
/// What an item weighs if neither its template nor the tile facts know.
const UNKNOWN_WEIGHT: Weight = Weight::stones(1);

/// An item template with its inheritance applied. It dereferences to its keys, where `None` means
/// that no template in its line sets the key; methods and [`Catalog::item_facts`] add the defaults.
pub struct ItemTemplate {
    pub(crate) index: usize,
    keys: Item,
    choices: Vec<Arc<Self>>,
    stacks: bool,
    tile_layer: Layer,
}

/// A new item, with everything that is left to chance decided.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct RolledItem {
    /// Its template; never one that only chooses.
    pub template: Arc<ItemTemplate>,
    /// Its graphic.
    pub graphic: Graphic,
    /// Its hue.
    pub hue: Hue,
    /// The size of its pile; 1 if it does not stack.
    pub amount: u16,
    /// Its rarity.
    pub rarity: Rarity,
}

/// How an item behaves physically, from its template and else from its graphic.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ItemFacts {
    /// The weight of one piece.
    pub weight: Weight,
    /// Whether it forms piles.
    pub stackable: bool,
    /// Where it is worn; [`Layer::None`] if it cannot be.
    pub layer: Layer,
    /// Whether, worn, it leaves no hand free.
    pub two_handed: bool,
    /// Whether players can pick it up.
    pub movable: bool,
    /// Whether it holds other items.
    pub container: bool,
    /// The most items that a player can put in it, if there is a limit.
    pub max_items: Option<u32>,
    /// The most weight that a player can put in it, if there is a limit.
    pub max_weight: Option<Weight>,
    /// How long it lasts on the ground, if it decays.
    pub decay: Option<Duration>,
}

impl ItemTemplate {
    pub(crate) fn new(
        index: usize,
        keys: Item,
        choices: Vec<Arc<Self>>,
        tiles: &TileTable,
    ) -> Self {
        let tile = tiles.get(keys.item_id);
        let stackable = match &choices[..] {
            [] => keys.stackable.unwrap_or(has(tile, TileFlags::STACKABLE)),
            choices => choices.iter().all(|choice| choice.stacks),
        };
        Self {
            index,
            keys,
            choices,
            stacks: stackable,
            tile_layer: layer_of(tile),
        }
    }

    /// Makes one item, or one pile of the template's own `amount`.
    pub fn roll(self: &Arc<Self>, rng: &mut (impl Rng + ?Sized)) -> RolledItem {
        let template = choose(self, rng);
        let amount = template.amount.filter(|_| template.is_stackable());
        RolledItem {
            template: Arc::clone(template),
            graphic: template.item_id,
            hue: template.hue.as_ref().map_or(Hue::NONE, |hue| hue.roll(rng)),
            amount: amount.map_or(1, |amount| pile(amount.roll(rng))),
            rarity: template.rarity.roll(rng),
        }
    }

    /// Makes `amount` pieces: one pile, or that many items if the template does not stack.
    /// A template that only chooses does so once for them all.
    pub fn roll_many(
        self: &Arc<Self>,
        amount: u16,
        rng: &mut (impl Rng + ?Sized),
    ) -> Vec<RolledItem> {
        let template = choose(self, rng);
        if template.is_stackable() && amount > 0 {
            return vec![RolledItem {
                amount,
                ..template.roll(rng)
            }];
        }
        (0..amount).map(|_| template.roll(rng)).collect()
    }

    /// The templates that a roll can give: those that `one_of` leads to, or else this one.
    pub fn candidates(self: &Arc<Self>) -> impl Iterator<Item = &Arc<Self>> {
        candidates(self)
    }

    /// Whether it forms piles while it has its own graphic; for a choice, whether every candidate does.
    pub fn is_stackable(&self) -> bool {
        self.stacks
    }

    /// Where it is worn while it has its own graphic.
    pub fn worn_on(&self) -> Layer {
        self.layer_for(self.tile_layer)
    }

    fn layer_for(&self, of_tile: Layer) -> Layer {
        match (self.layer, self.layers.as_deref()) {
            (Some(layer), _) => layer,
            (None, Some([first, ..])) if of_tile == Layer::None => *first,
            _ => of_tile,
        }
    }

    /// The name of its script, if it has one.
    pub fn script(&self) -> Option<&str> {
        let of_kind = self
            .kind
            .filter(|kind| matches!(kind, ItemKind::Tree | ItemKind::Rock));
        let script = self.script_id.as_deref().or(of_kind.map(Named::name));
        script.filter(|script| !script.is_empty())
    }

    /// The lowest account level that sees it.
    pub fn visible_to(&self) -> AccessLevel {
        self.visibility.unwrap_or_default()
    }

    /// From how many tiles away it can be used on the ground.
    pub fn reach(&self) -> u8 {
        self.use_range.unwrap_or(USE_RANGE)
    }

    fn decay(&self, movable: bool) -> Option<Duration> {
        let is_timed = self.decays == Some(true) && self.decay_minutes.is_some();
        let decays = (is_timed || (movable && self.decays != Some(false)))
            && self.visible_to() == AccessLevel::Regular;
        decays.then(|| Duration::from_mins(self.decay_minutes.unwrap_or(DECAY_MINUTES).into()))
    }
}

shows_its_keys!(ItemTemplate: Item);

impl Chooses for ItemTemplate {
    fn choices(&self) -> &[Arc<Self>] {
        &self.choices
    }
}

impl RolledItem {
    pub(crate) fn recolour(&mut self, hue: Option<&HueSpec>, rng: &mut (impl Rng + ?Sized)) {
        self.hue = hue.map_or(self.hue, |hue| hue.roll(rng));
    }
}

fn has(tile: Option<&TileFacts>, flag: TileFlags) -> bool {
    tile.is_some_and(|tile| tile.flags.has(flag))
}

fn layer_of(tile: Option<&TileFacts>) -> Layer {
    tile.filter(|tile| tile.flags.has(TileFlags::WEARABLE))
        .map_or(Layer::None, |tile| tile.layer)
}

#[derive(Default)]
pub(crate) struct Containers {
    all: Vec<Container>,
    by_graphic: FxHashMap<Graphic, usize>,
    default: usize,
}

impl Containers {
    pub(crate) fn new(all: Vec<Container>) -> Self {
        let mut by_graphic = FxHashMap::default();
        for (index, container) in all.iter().enumerate() {
            by_graphic.extend(container.items.iter().map(|graphic| (*graphic, index)));
        }
        let default = all
            .iter()
            .position(|container| container.default)
            .unwrap_or(0);
        Self {
            all,
            by_graphic,
            default,
        }
    }
}

impl Catalog {
    /// The item template with this id or alias.
    pub fn item(&self, id: &str) -> Option<&Arc<ItemTemplate>> {
        self.items.get(id)
    }

    /// Every item template, in the order of files and lines.
    pub fn items(&self) -> &[Arc<ItemTemplate>] {
        &self.items.all
    }

    /// The id or alias of an item template that `id` may be a misspelling of.
    pub fn closest_item(&self, id: &str) -> Option<&str> {
        closest(id, self.items.registry.names())
    }

    /// The window that a container with this graphic opens: its own entry of
    /// `data/containers.toml`, or the default one. `None` only in a partial root without that file.
    pub fn container(&self, graphic: Graphic) -> Option<&Container> {
        let containers = &self.containers;
        containers.all.get(
            *containers
                .by_graphic
                .get(&graphic)
                .unwrap_or(&containers.default),
        )
    }

    /// How an item with this template and graphic behaves. The graphic need not be the template's.
    /// An item whose template has gone goes by its graphic alone, and never decays.
    pub fn item_facts(&self, template: Option<&ItemTemplate>, graphic: Graphic) -> ItemFacts {
        let tile = self.tiles.get(graphic);
        let liftable = tile.is_none_or(|tile| tile.weight != TileFacts::FIXED_WEIGHT);
        let movable = template.and_then(|item| item.movable).unwrap_or(liftable);
        let layer = template.map_or(layer_of(tile), |item| item.layer_for(layer_of(tile)));
        let (max_items, max_stones) =
            template.map_or((None, None), |item| (item.max_items, item.max_weight));
        let tile_weight = tile.map_or(UNKNOWN_WEIGHT, |tile| Weight::stones(tile.weight.into()));
        ItemFacts {
            weight: template.and_then(|item| item.weight).unwrap_or(tile_weight),
            stackable: template
                .and_then(|item| item.stackable)
                .unwrap_or_else(|| has(tile, TileFlags::STACKABLE)),
            layer,
            two_handed: layer == Layer::TwoHanded
                && template.is_some_and(|item| item.two_handed_weapon == Some(true)),
            movable,
            container: max_items.or(max_stones).is_some()
                || has(tile, TileFlags::CONTAINER)
                || self.containers.by_graphic.contains_key(&graphic),
            max_items,
            max_weight: match max_stones.unwrap_or(CONTAINER_STONES) {
                0 => None,
                stones => Some(Weight(stones.saturating_mul(100))),
            },
            decay: template.and_then(|item| item.decay(movable)),
        }
    }
}

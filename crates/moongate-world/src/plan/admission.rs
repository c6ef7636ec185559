//! Whether a place can take an item.

use moongate_templates::rules::ListRefusal;
use moongate_values::{Layer, Weight};

use super::Plan;
use crate::{
    Holder, Item, ItemId, Items, MobileId, Nature, Origin, Place, Spot, TRAY_LAYER, is_for_clothes,
    may_wear,
};

/// The most items in one container, at any depth. One packet lists about 3,270.
pub const MAX_CONTENTS: usize = 3000;
/// The most containers around one item.
pub const MAX_NESTING: usize = 16;
/// The most items that players can heap on one tile.
const MAX_ON_TILE: usize = 250;

/// Whether a move is held to the limits that players have.
///
/// [`MAX_CONTENTS`] and [`MAX_NESTING`] hold either way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Limits {
    Enforced,
    Waived,
}

/// Why a step of a plan cannot be taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    #[error("the item or mobile no longer exists")]
    Gone,
    #[error("the item is on someone's cursor")]
    Held,
    #[error("something is on that cursor already")]
    CursorBusy,
    #[error("the amount is 0, or above 1 for an item that forms no piles")]
    BadAmount,
    #[error("the two do not form one pile")]
    Unlike,
    #[error("that is not a container")]
    NotAContainer,
    #[error("a container cannot go inside itself")]
    InsideItself,
    #[error("containers nest at most {MAX_NESTING} deep")]
    TooDeep,
    #[error("the container cannot hold more items")]
    TooManyItems,
    #[error("the container cannot hold more weight")]
    TooHeavy,
    #[error("too many items lie on that tile")]
    TileFull,
    #[error("the item cannot be worn there")]
    NotWearable,
    #[error("something is worn on that layer already")]
    LayerTaken,
    #[error("a two-handed weapon needs both hands")]
    HandsFull,
    #[error("the list `worn` refuses it with {}", .0.code())]
    Unwearable(ListRefusal),
}

impl Plan<'_> {
    /// Checks that `item`, which is new if it has no `id`, may go to `place`.
    pub(super) fn admit(
        &self,
        id: Option<ItemId>,
        item: &Item,
        place: Place,
        limits: Limits,
    ) -> Result<(), Refusal> {
        match place {
            Place::Ground(spot) => self.admit_to_ground(spot, limits),
            Place::Inside(container, _) => self.admit_inside(id, item, container, limits),
            Place::Worn(mobile, layer) => self.admit_worn(id, item, mobile, layer),
            Place::Held(mobile, _) if !self.has_mobile(mobile) => Err(Refusal::Gone),
            Place::Held(mobile, _) if self.held(mobile).is_some() => Err(Refusal::CursorBusy),
            Place::Held(..) => Ok(()),
        }
    }

    pub(super) fn check_amount(&self, nature: &Nature, amount: u16) -> Result<(), Refusal> {
        let is_valid = amount == 1 || amount > 1 && self.world.can_stack(nature, nature);
        is_valid.then_some(()).ok_or(Refusal::BadAmount)
    }

    /// Checks `container` and those around it, but for the ones that the weight comes `from`.
    pub(super) fn check_weight(
        &self,
        container: ItemId,
        added: Weight,
        from: Option<Place>,
    ) -> Result<(), Refusal> {
        let source = from.and_then(|place| match place.origin() {
            Origin::Inside(source, _) => Some(source),
            _ => None,
        });
        for (id, outer) in self.lineage(container) {
            if source.is_some_and(|source| self.is_within(source, id)) {
                break;
            }
            let total = || self.weight_inside(Holder::Item(id)).saturating_add(added);
            let max = self.world.facts(&outer.nature).max_weight;
            if !outer.place.is_bank() && max.is_some_and(|max| total() > max) {
                return Err(Refusal::TooHeavy);
            }
        }
        Ok(())
    }

    fn admit_to_ground(&self, spot: Spot, limits: Limits) -> Result<(), Refusal> {
        if limits == Limits::Waived {
            return Ok(());
        }
        let lying = self.world.items_near(spot, 0);
        let untouched = lying.filter(|(id, _)| !self.draft.items.contains_key(id));
        let drafted = self.draft.items.values().flatten();
        let arriving =
            drafted.filter(|it| matches!(it.place, Place::Ground(at) if at.is_within(0, spot)));
        match untouched.count() + arriving.count() < MAX_ON_TILE {
            true => Ok(()),
            false => Err(Refusal::TileFull),
        }
    }

    fn admit_inside(
        &self,
        id: Option<ItemId>,
        item: &Item,
        container: ItemId,
        limits: Limits,
    ) -> Result<(), Refusal> {
        let target = self.existing(container)?;
        if !self.world.facts(&target.nature).container || target.amount > 1 {
            return Err(Refusal::NotAContainer);
        }
        if id.is_some_and(|id| self.is_within(container, id)) {
            return Err(Refusal::InsideItself);
        }
        if self.lineage(container).count() + id.map_or(0, |id| self.depth(id)) > MAX_NESTING {
            return Err(Refusal::TooDeep);
        }
        let count = 1 + id.map_or(0, |id| self.count_inside(id));
        for (outer_id, outer) in self.lineage(container) {
            if id.is_some_and(|id| self.is_within(id, outer_id)) {
                break;
            }
            if self.count_inside(outer_id) + count > self.max_items(outer, limits) {
                return Err(Refusal::TooManyItems);
            }
        }
        if limits == Limits::Waived {
            return Ok(());
        }
        let weight = id.map_or_else(|| self.world.pile_weight(item), |id| self.weight(id));
        self.check_weight(container, weight, id.map(|_| item.place))
    }

    fn admit_worn(
        &self,
        id: Option<ItemId>,
        item: &Item,
        mobile: MobileId,
        layer: Layer,
    ) -> Result<(), Refusal> {
        if !self.has_mobile(mobile) {
            return Err(Refusal::Gone);
        }
        // Hair and beard are a mobile's looks, not items.
        let is_looks = matches!(layer, Layer::Hair | Layer::FacialHair);
        if is_looks || (layer == TRAY_LAYER) != item.nature.is_tray() || item.amount > 1 {
            return Err(Refusal::NotWearable);
        }
        let other_on = |layer| self.worn(mobile, layer).filter(|worn| Some(*worn) != id);
        if other_on(layer).is_some() {
            return Err(Refusal::LayerTaken);
        }
        let other_hand = match layer {
            Layer::OneHanded => other_on(Layer::TwoHanded),
            Layer::TwoHanded => other_on(Layer::OneHanded),
            _ => None,
        };
        match other_hand.and_then(|other| self.item(other)) {
            Some(other) if self.needs_both_hands(item) || self.needs_both_hands(other) => {
                Err(Refusal::HandsFull)
            }
            _ if is_for_clothes(layer) => {
                may_wear(self, mobile, id, &item.nature).map_err(Refusal::Unwearable)
            }
            _ => Ok(()),
        }
    }

    fn needs_both_hands(&self, item: &Item) -> bool {
        self.world.facts(&item.nature).two_handed
    }

    fn max_items(&self, container: &Item, limits: Limits) -> usize {
        let in_bank = self.world.catalog().settings().ultima.bank.max_items;
        let own = match container.place.is_bank() {
            true => Some(in_bank).filter(|max| *max > 0),
            false => self.world.facts(&container.nature).max_items,
        };
        let own = own.filter(|_| limits == Limits::Enforced);
        own.map_or(MAX_CONTENTS, |own| MAX_CONTENTS.min(own as usize))
    }

    /// Whether `id` is `container` or lies somewhere in it.
    fn is_within(&self, id: ItemId, container: ItemId) -> bool {
        self.lineage(id).any(|(outer, _)| outer == container)
    }

    /// How many levels of contents an item has; at most [`MAX_NESTING`].
    fn depth(&self, id: ItemId) -> usize {
        let children = self.contents(Holder::Item(id)).iter();
        children.map(|id| 1 + self.depth(*id)).max().unwrap_or(0)
    }
}

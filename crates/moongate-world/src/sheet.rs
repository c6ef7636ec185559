//! A mobile's side of the `character` framework: what was chosen for it, and what its gear adds.

use std::collections::BTreeMap;

use moongate_templates::Catalog;
use moongate_templates::rules::{Entry, ListRefusal};
use moongate_values::{Hue, Layer, Skill};

use crate::{Holder, ItemId, Items, MobileId, Nature, Place, Props, World};

/// The scores that a character started with. Gains in play are not among them.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Sheet {
    pub inputs: Props,
    /// The totals that the server rolled last, by pool.
    pub rolls: BTreeMap<String, Vec<i32>>,
    /// The skills of the creation screen.
    pub picked: [Option<Skill>; 4],
    /// Its player has yet to finish choosing.
    pub is_open: bool,
    /// Set while its starting kit waits for its skills.
    pub kit: Option<Dyes>,
}

/// The hues chosen for a new character's clothes; `None` leaves an item its own.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Dyes {
    pub shirt: Option<Hue>,
    pub pants: Option<Hue>,
}

/// By how much each derived field differs from the mobile's own number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bonuses {
    /// By the number of each [`moongate_values::Stat`].
    pub stats: [i32; 3],
    /// Of hits, stamina and mana.
    pub pools: [i32; 3],
    pub armor: i32,
    /// By the number of each [`moongate_values::Resistance`].
    pub resistances: [i32; 5],
    /// In percent.
    pub hit_chance: i32,
    /// In percent.
    pub damage: i32,
}

impl Bonuses {
    pub const NONE: Self = Self {
        stats: [0; 3],
        pools: [0; 3],
        armor: 0,
        resistances: [0; 5],
        hit_chance: 0,
        damage: 0,
    };
}

/// A number with its bonus. A loss stops at 1, or at 0 for one that was 0.
pub(crate) fn raised(own: u16, bonus: i32) -> u16 {
    let sum = i32::from(own).saturating_add(bonus).max(own.min(1).into());
    u16::try_from(sum).unwrap_or(u16::MAX)
}

/// Whether a layer is for what players put on, rather than for the engine's own use.
pub fn is_for_clothes(layer: Layer) -> bool {
    use Layer::{Backpack, Bank, FacialHair, Hair, Mount, ShopBuy, ShopResale, ShopSell};
    !matches!(
        layer,
        Layer::None | Hair | FacialHair | Backpack | Mount | ShopBuy | ShopResale | ShopSell | Bank
    )
}

impl World {
    /// An item as the entry of a list; `None` if its template has gone.
    pub fn entry(&self, nature: &Nature) -> Option<&Entry> {
        self.catalog().item_entry(self.template(nature)?)
    }
}

/// The list `worn` of a mobile.
pub fn worn_entries(
    items: &impl Items,
    wearer: MobileId,
) -> impl Iterator<Item = (ItemId, &Entry)> {
    items
        .children(Holder::Mobile(wearer))
        .filter_map(|(id, item)| match item.place {
            Place::Worn(_, layer) if is_for_clothes(layer) => {
                Some((id, items.world().entry(&item.nature)?))
            }
            _ => None,
        })
}

/// Whether the list `worn` takes an item, which is new if it has no `id`.
pub fn may_wear(
    items: &impl Items,
    wearer: MobileId,
    id: Option<ItemId>,
    nature: &Nature,
) -> Result<(), ListRefusal> {
    let world = items.world();
    let list = world
        .catalog()
        .character_rules()
        .lists
        .get(Catalog::WORN_LIST);
    let Some((list, new)) = list.zip(world.entry(nature)) else {
        return Ok(());
    };
    let others = worn_entries(items, wearer).filter(|(other, _)| Some(*other) != id);
    let others: Vec<_> = others.map(|(_, entry)| entry).collect();
    list.admits(others.into_iter(), new)
}

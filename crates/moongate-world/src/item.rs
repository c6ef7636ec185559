use moongate_values::{Graphic, Hue, LootType, Rarity};

use crate::templates::TemplateKey;
use crate::{Place, Props, WallTime};

/// The most that one pile holds, which is all that the protocol can count.
pub const MAX_PILE: u16 = u16::MAX;

/// One item, or one pile of like items.
#[derive(Clone, Debug, PartialEq)]
pub struct Item {
    pub nature: Nature,
    /// Never 0.
    pub amount: u16,
    pub place: Place,
    /// Set only on the ground.
    pub decays_at: Option<WallTime>,
}

/// What was rolled or changed for an item; the rest is read from its template.
///
/// A split copies it whole, and piles merge only when it is equal.
#[derive(Clone, Debug, PartialEq)]
pub struct Nature {
    pub(crate) template: TemplateKey,
    pub graphic: Graphic,
    pub hue: Hue,
    pub rarity: Rarity,
    /// Overrides the template's.
    pub loot_type: Option<LootType>,
    /// Boxed and `None` while empty, as it is for most items of a large world.
    uncommon: Option<Box<Uncommon>>,
}

#[derive(Clone, Debug, Default, PartialEq)]
struct Uncommon {
    name: Option<String>,
    props: Props,
}

impl Nature {
    pub(crate) fn new(template: TemplateKey, graphic: Graphic) -> Self {
        Self {
            template,
            graphic,
            hue: Hue::NONE,
            rarity: Rarity::Common,
            loot_type: None,
            uncommon: None,
        }
    }

    /// The item's own name, which overrides the template's.
    pub fn name(&self) -> Option<&str> {
        self.uncommon.as_ref()?.name.as_deref()
    }

    pub fn set_name(&mut self, name: Option<String>) {
        self.edit_uncommon(|uncommon| uncommon.name = name);
    }

    pub fn props(&self) -> &Props {
        static NONE: Props = Props::new();
        self.uncommon
            .as_ref()
            .map_or(&NONE, |uncommon| &uncommon.props)
    }

    pub fn edit_props(&mut self, edit: impl FnOnce(&mut Props)) {
        self.edit_uncommon(|uncommon| edit(&mut uncommon.props));
    }

    fn edit_uncommon(&mut self, edit: impl FnOnce(&mut Uncommon)) {
        let mut uncommon = self.uncommon.take().map(|boxed| *boxed).unwrap_or_default();
        edit(&mut uncommon);
        self.uncommon = (uncommon != Uncommon::default()).then(|| Box::new(uncommon));
    }
}

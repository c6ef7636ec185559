//! The container for what a trader offers. It is the engine's own, so that no root can lack it.

use moongate_templates::ItemFacts;
use moongate_values::{Graphic, Layer, Weight};

use crate::templates::TemplateKey;
use crate::{ItemId, Limits, MobileId, Nature, Place, Plan, Refusal};

/// A trader carries the tray on no layer, as clients expect. Nothing else can be there.
pub const TRAY_LAYER: Layer = Layer::None;
/// What the store names in place of a template. No template's id has a space.
pub(crate) const TRAY_ID: &str = "trade tray";
const MAX_ITEMS: u32 = 125;

impl Nature {
    pub fn is_tray(&self) -> bool {
        self.template == TemplateKey::TRAY
    }
}

impl Plan<'_> {
    pub fn create_tray(&mut self, trader: MobileId) -> Result<ItemId, Refusal> {
        let nature = Nature::new(TemplateKey::TRAY, Graphic(0));
        self.create(nature, 1, Place::Worn(trader, TRAY_LAYER), Limits::Waived)
    }
}

pub(crate) fn make_tray(facts: &mut ItemFacts) {
    (facts.container, facts.movable, facts.stackable) = (true, false, false);
    (facts.weight, facts.max_weight) = (Weight(0), None);
    facts.max_items = Some(MAX_ITEMS);
}

//! Plans a new character together with all that it starts with, so that both exist or neither.

use moongate_protocol::CreateCharacter;
use moongate_templates::ItemTemplate;
use moongate_values::{Hue, Layer, LootType, Race};
use moongate_world::{Items, Limits, Mobile, MobileId, Nature, Place, Plan, Refusal};

use super::choices::clothes_hue;
use crate::handling::is_for_clothes;
use crate::minting::{create_inside, nature_of};
use crate::state::State;

impl State {
    pub(super) fn create_with_items(
        &mut self,
        mobile: Mobile,
        choices: &CreateCharacter,
    ) -> Result<MobileId, Refusal> {
        let (catalog, rng) = (self.world.catalog(), &mut self.rng);
        let skills = mobile.skills.iter().map(|(skill, it)| (skill, it.value));
        let sets =
            catalog.starting_sets_for(skills, mobile.race.unwrap_or(Race::Human), mobile.gender);
        let mut plan = self.world.plan(self.now.wall);
        let wearer = plan.create_mobile(mobile);
        let template = catalog.item(&catalog.settings().ultima.items.backpack_template);
        let nature = nature_of(&plan, &template.ok_or(Refusal::Gone)?.roll(rng));
        let place = Place::Worn(wearer, Layer::Backpack);
        let backpack = plan.create(nature, 1, place, Limits::Waived)?;
        let outfit = Outfit {
            wearer,
            shirt_hue: clothes_hue(choices.shirt_hue),
            pants_hue: clothes_hue(choices.pants_hue),
        };
        for entry in sets.iter().flat_map(|set| &set.items) {
            for item in catalog.roll_starting_item(entry, rng) {
                let mut nature = nature_of(&plan, &item);
                nature.loot_type = loot_type(&item.template, entry.newbie);
                if !(entry.equip && outfit.wear(&mut plan, &nature, item.amount)) {
                    create_inside(&mut plan, rng, backpack, nature, item.amount)?;
                }
            }
        }
        self.apply(plan.finish());
        Ok(wearer)
    }
}

struct Outfit {
    wearer: MobileId,
    shirt_hue: Option<Hue>,
    pants_hue: Option<Hue>,
}

impl Outfit {
    /// Puts an item on, unless it has no layer or the layer is taken.
    fn wear(&self, plan: &mut Plan, nature: &Nature, amount: u16) -> bool {
        let layer = plan.world().facts(nature).layer;
        let chosen = match layer {
            Layer::Shirt | Layer::MiddleTorso | Layer::OuterTorso => self.shirt_hue,
            Layer::Pants | Layer::OuterLegs => self.pants_hue,
            _ => None,
        };
        let mut nature = nature.clone();
        nature.hue = chosen.unwrap_or(nature.hue);
        let place = Place::Worn(self.wearer, layer);
        is_for_clothes(layer) && plan.create(nature, amount, place, Limits::Waived).is_ok()
    }
}

/// The loot type that `newbie` asks for, or `None` where the template has it already: a pile with
/// a type of its own would not join the plain ones.
fn loot_type(template: &ItemTemplate, newbie: bool) -> Option<LootType> {
    let wanted = if newbie {
        LootType::Newbied
    } else {
        LootType::Regular
    };
    (wanted != template.loot_type.unwrap_or_default()).then_some(wanted)
}

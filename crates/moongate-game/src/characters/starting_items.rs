//! Plans a new character together with all that it starts with, so that both exist or neither.

use moongate_protocol::CreateCharacter;
use moongate_values::{Hue, Layer, Race};
use moongate_world::{Items, Limits, Mobile, MobileId, Nature, Place, Plan};

use super::choices::{Objection, clothes_hue};
use crate::documents::Manuscript;
use crate::handling::is_for_clothes;
use crate::minting::{create_backpack, create_inside, loot_type, nature_of};
use crate::state::State;

impl State {
    pub(super) fn create_with_items(
        &mut self,
        mobile: Mobile,
        choices: &CreateCharacter,
    ) -> Result<MobileId, Objection> {
        let built_ins = self.built_ins(&mobile.name);
        let (catalog, rng) = (self.world.catalog(), &mut self.rng);
        let skills = mobile.skills.iter().map(|(skill, it)| (skill, it.value));
        let sets =
            catalog.starting_sets_for(skills, mobile.race.unwrap_or(Race::Human), mobile.gender);
        let mut plan = self.world.plan(self.now.wall);
        let wearer = plan.create_mobile(mobile);
        let backpack = create_backpack(&mut plan, rng, wearer)?;
        let outfit = Outfit {
            wearer,
            shirt_hue: clothes_hue(choices.shirt_hue),
            pants_hue: clothes_hue(choices.pants_hue),
        };
        for entry in sets.iter().flat_map(|set| &set.items) {
            let manuscript = Manuscript::for_starting_item(catalog, entry, &built_ins)?;
            for item in catalog.roll_starting_item(entry, rng) {
                let mut nature = nature_of(&plan, &item);
                nature.loot_type = loot_type(&item.template, entry.newbie);
                if let Some(manuscript) = &manuscript {
                    manuscript.issue(&mut nature, rng)?;
                }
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

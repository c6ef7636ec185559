//! Plans a new character together with all that it starts with, so that both exist or neither.
//! Only where a gump sets its skills does the kit come later.

use moongate_books::BuiltIns;
use moongate_protocol::CreateCharacter;
use moongate_values::{Layer, Race};
use moongate_world::{Dyes, Items, Limits, Mobile, MobileId, Nature, Place, Plan, Refusal};
use rand::Rng;

use super::choices::{Objection, clothes_hue};
use super::scores::awaits_skills;
use crate::documents::Manuscript;
use crate::handling::is_for_clothes;
use crate::minting::{create_backpack, create_inside, loot_type, nature_of};
use crate::state::State;

impl State {
    pub(super) fn create_with_items(
        &mut self,
        mut mobile: Mobile,
        choices: &CreateCharacter,
    ) -> Result<MobileId, Objection> {
        let dyes = Dyes {
            shirt: clothes_hue(choices.shirt_hue),
            pants: clothes_hue(choices.pants_hue),
        };
        let is_deferred = awaits_skills(self.catalog().character_rules(), &mobile);
        mobile.sheet.get_or_insert_default().kit = is_deferred.then_some(dyes);
        let built_ins = self.built_ins(&mobile.name);
        let mut plan = self.world.plan(self.now.wall);
        let wearer = plan.create_mobile(mobile.clone());
        create_backpack(&mut plan, &mut self.rng, wearer)?;
        if !is_deferred {
            let outfit = Outfit { wearer, dyes };
            outfit.plan(&mut plan, &mut self.rng, &mobile, &built_ins)?;
        }
        self.apply(plan.finish());
        self.start_fresh(wearer);
        Ok(wearer)
    }

    pub(super) fn give_kit(&mut self, wearer: MobileId, dyes: Dyes) -> Result<(), Objection> {
        let mobile = self.world.mobile(wearer).ok_or(Refusal::Gone)?;
        let built_ins = self.built_ins(&mobile.name);
        let mut plan = self.world.plan(self.now.wall);
        Outfit { wearer, dyes }.plan(&mut plan, &mut self.rng, mobile, &built_ins)?;
        self.apply(plan.finish());
        Ok(())
    }
}

struct Outfit {
    wearer: MobileId,
    dyes: Dyes,
}

impl Outfit {
    fn plan(
        &self,
        plan: &mut Plan,
        rng: &mut impl Rng,
        mobile: &Mobile,
        built_ins: &BuiltIns,
    ) -> Result<(), Objection> {
        let catalog = plan.world().catalog().clone();
        let backpack = plan
            .worn(self.wearer, Layer::Backpack)
            .ok_or(Refusal::Gone)?;
        let skills = mobile.skills.iter().map(|(skill, it)| (skill, it.value));
        let sets =
            catalog.starting_sets_for(skills, mobile.race.unwrap_or(Race::Human), mobile.gender);
        for entry in sets.iter().flat_map(|set| &set.items) {
            let manuscript = Manuscript::for_starting_item(&catalog, entry, built_ins)?;
            for item in catalog.roll_starting_item(entry, rng) {
                let mut nature = nature_of(plan, &item);
                nature.loot_type = loot_type(&item.template, entry.newbie);
                if let Some(manuscript) = &manuscript {
                    manuscript.issue(&mut nature, rng)?;
                }
                if !(entry.equip && self.wear(plan, &nature, item.amount)) {
                    create_inside(plan, rng, backpack, nature, item.amount)?;
                }
            }
        }
        Ok(())
    }

    /// Puts an item on, unless it has no layer, the layer is taken or the list `worn` refuses it.
    fn wear(&self, plan: &mut Plan, nature: &Nature, amount: u16) -> bool {
        let layer = plan.world().facts(nature).layer;
        let chosen = match layer {
            Layer::Shirt | Layer::MiddleTorso | Layer::OuterTorso => self.dyes.shirt,
            Layer::Pants | Layer::OuterLegs => self.dyes.pants,
            _ => None,
        };
        let mut nature = nature.clone();
        nature.hue = chosen.unwrap_or(nature.hue);
        let place = Place::Worn(self.wearer, layer);
        is_for_clothes(layer) && plan.create(nature, amount, place, Limits::Waived).is_ok()
    }
}

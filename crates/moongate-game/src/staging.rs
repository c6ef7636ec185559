//! What a scenario has done for it, with no player or staff to do it.

use moongate_books::Values;
use moongate_values::Serial;
use moongate_world::{ItemId, Limits, MobileId, Refusal, Spot};

use crate::minting::{add_inside, fill, nature_of};
use crate::state::State;

/// Items come with what their template's `loot` and `gold` give, as by `.add`.
#[derive(Clone, Copy, Debug)]
pub enum Arrangement<'a> {
    ItemAt {
        template: &'a str,
        amount: Option<u16>,
        spot: Spot,
    },
    ItemInside {
        template: &'a str,
        amount: Option<u16>,
        container: ItemId,
    },
    Document {
        id: &'a str,
        values: &'a Values,
        recipient: MobileId,
    },
    Npc {
        template: &'a str,
        spot: Spot,
    },
    Teleport(MobileId, Spot),
}

impl State {
    pub(crate) fn arrange(&mut self, arrangement: Arrangement<'_>) -> Result<Serial, String> {
        let made = match arrangement {
            Arrangement::ItemAt { spot, .. }
            | Arrangement::Npc { spot, .. }
            | Arrangement::Teleport(_, spot)
                if !self.is_on_a_map(spot) =>
            {
                return Err(format!("{spot} is off the map"));
            }
            Arrangement::ItemAt {
                template,
                amount,
                spot,
            } => self.create_at(template, amount, spot).map(ItemId::serial),
            Arrangement::ItemInside {
                template,
                amount,
                container,
            } => self.create_in(template, amount, container),
            Arrangement::Document {
                id,
                values,
                recipient,
            } => {
                let given = self.give_document(recipient, id, values);
                return given.map(ItemId::serial).map_err(|error| error.to_string());
            }
            Arrangement::Npc { template, spot } => self.create_npc(template, spot),
            Arrangement::Teleport(mobile, spot) => {
                self.teleport(mobile, self.arrival(spot));
                Ok(mobile.serial())
            }
        };
        made.map_err(|refusal| refusal.to_string())
    }

    fn create_in(
        &mut self,
        id: &str,
        amount: Option<u16>,
        container: ItemId,
    ) -> Result<Serial, Refusal> {
        let template = self.world.catalog().item(id).ok_or(Refusal::Gone)?;
        let mut plan = self.world.plan(self.now.wall);
        let rolled = template.roll(&mut self.rng);
        let goods = (nature_of(&plan, &rolled), amount.unwrap_or(rolled.amount));
        let id = add_inside(&mut plan, &mut self.rng, container, goods, Limits::Waived)?;
        fill(&mut plan, &mut self.rng, id, &rolled.template);
        self.apply(plan.finish());
        Ok(id.serial())
    }

    fn create_npc(&mut self, id: &str, spot: Spot) -> Result<Serial, Refusal> {
        let template = self.catalog().mobile(id).cloned().ok_or(Refusal::Gone)?;
        let made = self.spawn_npc(&template, self.arrival(spot), |_| {});
        made.map(MobileId::serial)
    }
}

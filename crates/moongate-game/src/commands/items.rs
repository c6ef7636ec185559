//! `.add`, `.remove` and `.decorate`.

use moongate_world::{ItemId, Items, Limits, MobileId, Place, Refusal, Spot};

use super::{Outcome, TargetedCommand};
use crate::Caller;
use crate::handling::is_part_of_wearer;
use crate::messages::Message;
use crate::minting::{fill, nature_of};
use crate::state::State;
use crate::targeting::Pick;

impl State {
    pub(super) fn add(&mut self, player: MobileId, arguments: &[&str]) -> Outcome {
        let (id, amount) = match arguments {
            [id] => (*id, None),
            [id, amount] => match amount.parse() {
                Ok(amount @ 1..) => (*id, Some(amount)),
                _ => return Outcome::Misused,
            },
            _ => return Outcome::Misused,
        };
        let catalog = self.catalog();
        let Some(template) = catalog
            .item(id)
            .or_else(|| catalog.item(&id.to_lowercase()))
        else {
            let mut text = self.text(Message::UnknownTemplate, &[&id]);
            if let Some(similar) = catalog.closest_item(id) {
                text = format!("{text} {}", self.text(Message::DidYouMean, &[&similar]));
            }
            return Outcome::Failed(text);
        };
        let template = template.id.clone();
        let question = self.text(Message::PickSpot, &[&template]);
        self.ask_target(player, TargetedCommand::Add { template, amount });
        Outcome::Done(question)
    }

    pub(super) fn add_at(
        &mut self,
        player: MobileId,
        template: &str,
        amount: Option<u16>,
        pick: Pick,
    ) {
        match self.create_at(template, amount, pick.spot) {
            Ok(id) => {
                let name = self.world.item(id).map(|item| self.item_name(item));
                self.tell(
                    player,
                    Message::Added,
                    &[&name.unwrap_or_default(), &id, &pick.spot],
                );
            }
            Err(Refusal::Gone) => self.tell(player, Message::UnknownTemplate, &[&template]),
            Err(refusal) => self.tell(player, Message::NotAdded, &[&refusal]),
        }
    }

    pub(crate) fn create_at(
        &mut self,
        id: &str,
        amount: Option<u16>,
        spot: Spot,
    ) -> Result<ItemId, Refusal> {
        // A reload may have come between the command and the pick.
        let template = self.world.catalog().item(id).ok_or(Refusal::Gone)?;
        let mut plan = self.world.plan(self.now.wall);
        let rolled = template.roll(&mut self.rng);
        let (nature, amount) = (nature_of(&plan, &rolled), amount.unwrap_or(rolled.amount));
        let id = plan.create(nature, amount, Place::Ground(spot), Limits::Waived)?;
        fill(&mut plan, &mut self.rng, id, &rolled.template);
        self.apply(plan.finish());
        Ok(id)
    }

    pub(super) fn decorate(&mut self, caller: Caller, arguments: &[&str]) -> Outcome {
        if !arguments.is_empty() {
            return Outcome::Misused;
        }
        match self.start_decorating(caller) {
            true => Outcome::Answered,
            false => Outcome::Failed(self.text(Message::DecoratingAlready, &[])),
        }
    }

    pub(super) fn remove(&mut self, player: MobileId, arguments: &[&str]) -> Outcome {
        if !arguments.is_empty() {
            return Outcome::Misused;
        }
        self.ask_target(player, TargetedCommand::Remove);
        Outcome::Done(self.text(Message::PickRemoved, &[]))
    }

    pub(super) fn remove_picked(&mut self, player: MobileId, pick: Pick) {
        if let Some(npc) = pick.object.and_then(MobileId::from_serial)
            && let Some(name) = self.world.mobile(npc).map(|it| it.name.clone())
            && self.remove_npc(npc)
        {
            return self.tell(player, Message::Removed, &[&name, &npc]);
        }
        let Some(id) = pick.object.and_then(ItemId::from_serial) else {
            return self.tell(player, Message::NotRemovable, &[]);
        };
        if let Err(why) = self.reach(player, id, 0) {
            return self.tell_out_of_reach(player, why);
        }
        let item = self.world.item(id);
        let item = item.filter(|item| !is_part_of_wearer(item.place));
        match item.map(|item| self.item_name(item)) {
            Some(name) if self.change_items(|plan| plan.delete(id)).is_ok() => {
                self.tell(player, Message::Removed, &[&name, &id]);
            }
            _ => self.tell(player, Message::NotRemovable, &[]),
        }
    }
}

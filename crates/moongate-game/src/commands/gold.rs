//! `.add_gold` and `.create_check`.

use moongate_world::{Limits, MobileId, Refusal};

use super::{Outcome, TargetedCommand};
use crate::gold::{CHECK_TEMPLATE, new_check};
use crate::messages::Message;
use crate::minting::{add_inside, create_inside, nature_of};
use crate::state::State;
use crate::targeting::Pick;

const MAX_GOLD: u16 = 60_000;
const MAX_CHECK: u64 = 2_000_000_000;

impl State {
    pub(super) fn create_check(&mut self, player: MobileId, arguments: &[&str]) -> Outcome {
        let [worth] = arguments else {
            return Outcome::Misused;
        };
        let Ok(worth @ 1..=MAX_CHECK) = worth.parse() else {
            return Outcome::Misused;
        };
        let mut plan = self.world.plan(self.now.wall);
        let Some(check) = new_check(&plan, &mut self.rng, worth) else {
            return Outcome::Failed(self.text(Message::UnknownTemplate, &[&CHECK_TEMPLATE]));
        };
        let backpack = self.backpack(player).ok_or(Refusal::NotAContainer);
        match backpack.and_then(|it| create_inside(&mut plan, &mut self.rng, it, check, 1)) {
            Ok(_) => {
                self.apply(plan.finish());
                Outcome::Done(self.text(Message::CheckCreated, &[&worth]))
            }
            Err(refusal) => Outcome::Failed(self.text(Message::NotAdded, &[&refusal])),
        }
    }

    pub(super) fn add_gold(&mut self, player: MobileId, arguments: &[&str]) -> Outcome {
        let [amount] = arguments else {
            return Outcome::Misused;
        };
        let Ok(amount @ 1..=MAX_GOLD) = amount.parse() else {
            return Outcome::Misused;
        };
        self.ask_target(player, TargetedCommand::AddGold(amount));
        Outcome::Done(self.text(Message::PickGoldReceiver, &[&amount]))
    }

    pub(super) fn add_gold_to(&mut self, player: MobileId, amount: u16, pick: Pick) {
        let receiver = pick.object.and_then(MobileId::from_serial);
        let found = receiver.and_then(|id| Some((self.world.mobile(id)?, self.backpack(id)?)));
        let Some((receiver, backpack)) = found else {
            return self.tell(player, Message::NoBackpack, &[]);
        };
        let name = receiver.name.clone();
        let mut plan = self.world.plan(self.now.wall);
        let piles = (self.world.catalog()).gold_piles(amount.into(), &mut self.rng);
        let added: Result<(), Refusal> = piles.iter().try_for_each(|pile| {
            let gold = (nature_of(&plan, pile), pile.amount);
            add_inside(&mut plan, &mut self.rng, backpack, gold, Limits::Waived).map(drop)
        });
        match added {
            Ok(()) => {
                self.apply(plan.finish());
                self.tell(player, Message::GoldAdded, &[&amount, &name]);
            }
            Err(refusal) => self.tell(player, Message::NotAdded, &[&refusal]),
        }
    }
}

//! The two ends of a trade: the exchange, or everything back to its owner.

use moongate_protocol::LiftRefusal;
use moongate_world::{
    Change, Holder, Items, Limits, MobileId, Origin, Place, Plan, Refusal, TRAY_LAYER,
};

use crate::handling::plan_into;
use crate::messages::Message;
use crate::state::State;

impl State {
    /// Ends the player's trade, if there is one, with each offer back in its owner's backpack.
    pub(crate) fn cancel_trades(&mut self, player: MobileId) {
        let traders = self.traders(player);
        self.end_trade(player, Message::TradeCancelled, |state| {
            for trader in traders {
                state.return_offer(trader);
            }
        });
    }

    /// Ends the trades that were open when the store was last written.
    pub(crate) fn return_stored_offers(&mut self) {
        let characters: Vec<_> = self.world.all_characters().map(|(id, _)| id).collect();
        for character in characters {
            self.return_offer(character);
        }
    }

    /// Swaps the offers whole. If one does not fit, the window stays open for a smaller one.
    pub(super) fn exchange(&mut self, player: MobileId) {
        match self.plan_exchange(player) {
            Ok(change) => self.end_trade(player, Message::TradeDone, |state| state.apply(change)),
            Err((receiver, refusal)) => {
                let message = match refusal {
                    Refusal::TooHeavy => Message::TradeTooHeavy,
                    _ => Message::TradeNoRoom,
                };
                let name = self.trader_name(receiver);
                for trader in self.traders(player) {
                    self.tell(trader, message, &[&name]);
                }
                self.clear_ticks(player);
            }
        }
    }

    /// A refusal comes with the trader who cannot take what they are offered.
    fn plan_exchange(&mut self, player: MobileId) -> Result<Change, (MobileId, Refusal)> {
        let (own, theirs) = self.sides(player).ok_or((player, Refusal::Gone))?;
        let mut plan = self.world.plan(self.now.wall);
        for side in [own, theirs] {
            let receiver = side.partner;
            let (backpack, limits) = (self.backpack(receiver), self.limits(receiver));
            let mut hand_over = |plan: &mut Plan| {
                for &item in self.world.contents(Holder::Item(side.tray)) {
                    let backpack = backpack.ok_or(Refusal::NotAContainer)?;
                    plan_into(plan, &mut self.rng, item, backpack, limits)?;
                }
                plan.delete(side.tray)
            };
            hand_over(&mut plan).map_err(|refusal| (receiver, refusal))?;
        }
        Ok(plan.finish())
    }

    /// The trade is forgotten before anything moves, so it cannot end twice.
    fn end_trade(&mut self, player: MobileId, message: Message, settle: impl FnOnce(&mut Self)) {
        let traders = self.traders(player);
        let mut holding = traders.clone();
        holding.retain(|trader| self.holds_from_a_tray(*trader));
        for &trader in &holding {
            self.send(trader, LiftRefusal::Silent);
        }
        for &trader in &traders {
            self.close_trade_window(trader);
        }
        for trader in &traders {
            self.trades.remove(trader);
        }
        settle(self);
        // With the tray gone, a later bounce would leave such an item on the ground.
        for trader in holding {
            self.stow_held_item(trader);
        }
        for trader in traders {
            self.tell(trader, message, &[]);
        }
    }

    fn holds_from_a_tray(&self, trader: MobileId) -> bool {
        let held = self.world.held(trader).and_then(|id| self.world.item(id));
        held.is_some_and(|item| match item.place.origin() {
            Origin::Inside(container, _) => self.offered_by(container).is_some(),
            _ => false,
        })
    }

    /// Empties a tray into its owner's backpack, however full, or failing that at their feet.
    fn return_offer(&mut self, owner: MobileId) {
        let (Some(tray), Some(mobile)) =
            (self.world.worn(owner, TRAY_LAYER), self.world.mobile(owner))
        else {
            return;
        };
        let (backpack, feet) = (self.backpack(owner), Place::Ground(mobile.spot()));
        let mut plan = self.world.plan(self.now.wall);
        for &item in self.world.contents(Holder::Item(tray)) {
            (backpack.ok_or(Refusal::NotAContainer))
                .and_then(|it| plan_into(&mut plan, &mut self.rng, item, it, Limits::Waived))
                .or_else(|_| plan.move_to(item, feet, Limits::Waived))
                .expect("the ground takes anything");
        }
        plan.delete(tray).expect("it was found above");
        self.apply(plan.finish());
    }
}

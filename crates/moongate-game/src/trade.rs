//! Secure trade between two players.
//!
//! What a player offers lies on their tray, a container that they carry while the window is open.
//! So it stays theirs, in the store too, until one plan swaps the contents of both trays.

mod ending;
mod window;

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use moongate_protocol::AcceptTrade;
use moongate_values::Serial;
use moongate_world::{ItemChange, ItemId, Items, MobileId, Place, Refusal, TRAY_LAYER};

use crate::handling::Denial;
use crate::messages::Message;
use crate::reach::{ARMS_LENGTH, OutOfReach};
use crate::state::State;

/// A tick that comes sooner than this after the partner changed their offer was meant for the old
/// one.
const TIME_TO_LOOK: Duration = Duration::from_secs(1);

/// Both sides of every open trade, by trader. A player is in one trade at a time.
pub(crate) type Trades = BTreeMap<MobileId, Side>;

#[derive(Clone, Copy)]
pub(crate) struct Side {
    partner: MobileId,
    tray: ItemId,
    has_accepted: bool,
    may_accept_at: Duration,
}

impl State {
    /// The tray for what `player` drops on `other`, in a trade that is opened if need be. `None`
    /// if that is no offer: `other` is not another player, or staff are filling a backpack.
    pub(crate) fn tray_towards(
        &mut self,
        player: MobileId,
        other: MobileId,
    ) -> Result<Option<ItemId>, Denial> {
        if let Some(side) = self.trades.get(&player).filter(|it| it.partner == other) {
            return Ok(Some(side.tray));
        }
        if !self.players.contains_key(&other) || self.reach_belongings(player, other).is_ok() {
            return Ok(None);
        }
        self.reach_partner(player, other)?;
        if self.is_dead(other) {
            return Err(Denial::Because(Message::NotWhileDead));
        }
        if self.trades.contains_key(&player) {
            return Err(Denial::Because(Message::AlreadyTrading));
        }
        if self.trades.contains_key(&other) {
            return Err(Denial::Because(Message::PartnerBusy));
        }
        Ok(Some(self.open_trade(player, other)?))
    }

    pub(crate) fn accept_trade(&mut self, player: MobileId, accept: AcceptTrade) {
        let Some(side) = self.side_with_tray(player, accept.own_tray) else {
            return;
        };
        let is_hasty = self.now.uptime < side.may_accept_at;
        if accept.accepted && is_hasty {
            self.tell(player, Message::OfferChanged, &[]);
        }
        let has_accepted = accept.accepted && !is_hasty && self.may_act(player);
        self.edit_side(player, |side| side.has_accepted = has_accepted);
        match self.sides(player) {
            Some((own, theirs)) if own.has_accepted && theirs.has_accepted => self.exchange(player),
            _ if has_accepted != side.has_accepted => self.show_ticks_to_both(player),
            _ => self.show_ticks(player),
        }
    }

    pub(crate) fn close_trade(&mut self, player: MobileId, tray: Serial) {
        if self.side_with_tray(player, tray).is_some() {
            self.cancel_trades(player);
        }
    }

    pub(crate) fn cancel_trade_out_of_reach(&mut self, player: MobileId) {
        let side = self.trades.get(&player);
        if side.is_some_and(|side| self.reach_partner(player, side.partner).is_err()) {
            self.cancel_trades(player);
        }
    }

    /// The traders whose offer these changes alter, at any depth and in any way.
    pub(crate) fn offers_altered_by(&self, changes: &[ItemChange]) -> BTreeSet<MobileId> {
        if self.trades.is_empty() {
            return BTreeSet::new();
        }
        let versions = (changes.iter()).flat_map(|it| [it.before.as_ref(), self.world.item(it.id)]);
        let traders = versions.flatten().filter_map(|item| match item.place {
            Place::Inside(container, _) => self.offered_by(container),
            _ => None,
        });
        traders.collect()
    }

    pub(crate) fn note_new_offer(&mut self, trader: MobileId) {
        if let Some(&Side { partner, .. }) = self.trades.get(&trader) {
            let may_accept_at = self.now.uptime + TIME_TO_LOOK;
            self.edit_side(partner, |side| side.may_accept_at = may_accept_at);
            self.clear_ticks(trader);
        }
    }

    fn open_trade(&mut self, player: MobileId, other: MobileId) -> Result<ItemId, Refusal> {
        let (own, theirs) = self.change_items(|plan| {
            Ok::<_, Refusal>((plan.create_tray(player)?, plan.create_tray(other)?))
        })?;
        for (trader, partner, tray) in [(player, other, own), (other, player, theirs)] {
            let side = Side {
                partner,
                tray,
                has_accepted: false,
                may_accept_at: Duration::ZERO,
            };
            self.trades.insert(trader, side);
        }
        self.open_trade_window(player);
        self.open_trade_window(other);
        Ok(own)
    }

    fn clear_ticks(&mut self, player: MobileId) {
        for trader in self.traders(player) {
            self.edit_side(trader, |side| side.has_accepted = false);
        }
        self.show_ticks_to_both(player);
    }

    fn reach_partner(&self, player: MobileId, other: MobileId) -> Result<(), OutOfReach> {
        for (one, another) in [(player, other), (other, player)] {
            let spot = self.spot_of(another);
            let spot = spot.filter(|_| self.sees_mobile(one, another));
            self.reach_spot(one, spot.ok_or(OutOfReach::NotThere)?, ARMS_LENGTH)?;
        }
        Ok(())
    }

    /// Whose tray an item is, or lies on.
    fn offered_by(&self, id: ItemId) -> Option<MobileId> {
        match self.world.outermost(id)?.1.place {
            Place::Worn(trader, TRAY_LAYER) => Some(trader),
            _ => None,
        }
    }

    /// A packet for another tray belongs to a trade that has ended.
    fn side_with_tray(&self, player: MobileId, tray: Serial) -> Option<Side> {
        let side = self.trades.get(&player).copied();
        side.filter(|side| side.tray.serial() == tray)
    }

    /// The player's side, then the partner's.
    fn sides(&self, player: MobileId) -> Option<(Side, Side)> {
        let own = *self.trades.get(&player)?;
        Some((own, *self.trades.get(&own.partner)?))
    }

    /// The player and their partner, or nobody.
    fn traders(&self, player: MobileId) -> Vec<MobileId> {
        let side = self.trades.get(&player);
        side.map_or(Vec::new(), |side| vec![player, side.partner])
    }

    fn edit_side(&mut self, trader: MobileId, edit: impl FnOnce(&mut Side)) {
        if let Some(side) = self.trades.get_mut(&trader) {
            edit(side);
        }
    }
}

//! What the two traders are shown. Nobody else is shown a tray.

use moongate_protocol::{CloseTrade, ContainedItem, OpenTrade, Remove, TradeTicks};
use moongate_values::Hue;
use moongate_world::{Holder, ItemId, Items, MobileId};

use crate::state::State;

impl State {
    /// Whether an item is one of the two trays in a player's window.
    pub(crate) fn sees_tray(&self, viewer: MobileId, id: ItemId) -> bool {
        (self.sides(viewer)).is_some_and(|(own, theirs)| id == own.tray || id == theirs.tray)
    }

    /// Whether an item is part of the offer that a player is made, and open to inspection. What is
    /// in a container with a script is not, since the script may keep it locked.
    pub(crate) fn may_inspect_offer(&self, viewer: MobileId, id: ItemId) -> bool {
        let side = self.trades.get(&viewer);
        side.is_some_and(|side| self.offered_by(id) == Some(side.partner))
            && (self.world.lineage(id)).all(|(outer, _)| self.script_of(outer).is_none())
    }

    /// Shows the tray of `owner` with what is on it, if `viewer` is in that trade. A client drops
    /// it whenever it is introduced to `owner` again.
    pub(crate) fn show_tray(&mut self, viewer: MobileId, owner: MobileId) {
        let tray = self.trades.get(&owner).map(|side| side.tray);
        let Some(tray) = tray.filter(|tray| self.sees_tray(viewer, *tray)) else {
            return;
        };
        self.forget_open_for(viewer, tray);
        let shown = ContainedItem {
            serial: tray.serial(),
            graphic: OpenTrade::TRAY,
            amount: 1,
            x: 0,
            y: 0,
            container: owner.serial(),
            hue: Hue::NONE,
        };
        self.send(viewer, shown);
        for item in self.world.contents(Holder::Item(tray)).to_vec() {
            self.show_item(viewer, item);
        }
    }

    pub(super) fn open_trade_window(&mut self, player: MobileId) {
        let Some((own, theirs)) = self.sides(player) else {
            return;
        };
        self.show_tray(player, player);
        self.show_tray(player, own.partner);
        let open = OpenTrade {
            partner: own.partner.serial(),
            own_tray: own.tray.serial(),
            their_tray: theirs.tray.serial(),
            name: self.trader_name(own.partner),
        };
        self.send(player, open);
    }

    pub(super) fn close_trade_window(&mut self, player: MobileId) {
        let Some((own, theirs)) = self.sides(player) else {
            return;
        };
        let own_tray = own.tray.serial();
        self.send(player, CloseTrade { own_tray });
        for tray in [own.tray, theirs.tray] {
            let serial = tray.serial();
            self.send(player, Remove { serial });
            self.forget_open_for(player, tray);
        }
    }

    pub(super) fn show_ticks(&mut self, player: MobileId) {
        if let Some((own, theirs)) = self.sides(player) {
            let ticks = TradeTicks {
                own_tray: own.tray.serial(),
                own: own.has_accepted,
                theirs: theirs.has_accepted,
            };
            self.send(player, ticks);
        }
    }

    pub(super) fn show_ticks_to_both(&mut self, player: MobileId) {
        for trader in self.traders(player) {
            self.show_ticks(trader);
        }
    }

    pub(super) fn trader_name(&self, trader: MobileId) -> String {
        let mobile = self.world.mobile(trader);
        mobile.map(|it| it.name.clone()).unwrap_or_default()
    }
}

//! The trade window.

use moongate_protocol::{OpenTrade, TradeTicks};
use moongate_values::Serial;

use super::{Problem, View};

/// An open trade window. [`View::contents`] lists what is on each tray.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Trade {
    pub partner: Serial,
    pub name: String,
    pub own_tray: Serial,
    pub their_tray: Serial,
    pub own_tick: bool,
    pub their_tick: bool,
}

impl View {
    pub(super) fn open_trade(&mut self, open: &OpenTrade) -> Result<(), Problem> {
        for tray in [open.own_tray, open.their_tray] {
            self.item(tray).ok_or(Problem::Unknown(tray))?;
        }
        self.trade = Some(Trade {
            partner: open.partner,
            name: open.name.clone(),
            own_tray: open.own_tray,
            their_tray: open.their_tray,
            own_tick: false,
            their_tick: false,
        });
        Ok(())
    }

    pub(super) fn tick_trade(&mut self, ticks: TradeTicks) {
        if let Some(trade) = &mut self.trade
            && trade.own_tray == ticks.own_tray
        {
            (trade.own_tick, trade.their_tick) = (ticks.own, ticks.theirs);
        }
    }
}

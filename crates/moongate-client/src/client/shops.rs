//! What a player does in a vendor's windows.

use moongate_protocol::{Buy, OrderLine, Sell};
use moongate_values::Serial;

use super::{Client, NotAsked};

impl Client {
    /// Buys so many of each of these lines of the open window, which closes.
    pub fn buy(&mut self, order: &[(Serial, u16)]) -> Result<(), NotAsked> {
        let shop = self.view.shop.take_if(|shop| shop.is_for_buying);
        let vendor = shop.ok_or(NotAsked("vendor's wares"))?.vendor;
        let lines = lines(order);
        self.send(Buy { vendor, lines });
        Ok(())
    }

    /// Sells so many of each of these lines of the open window, which closes.
    pub fn sell(&mut self, order: &[(Serial, u16)]) -> Result<(), NotAsked> {
        let shop = self.view.shop.take_if(|shop| !shop.is_for_buying);
        let vendor = shop.ok_or(NotAsked("list of what to sell"))?.vendor;
        let lines = lines(order);
        self.send(Sell { vendor, lines });
        Ok(())
    }
}

fn lines(order: &[(Serial, u16)]) -> Vec<OrderLine> {
    let lines = order.iter();
    lines
        .map(|&(serial, amount)| OrderLine { serial, amount })
        .collect()
}

//! Buying and selling.

use moongate_client::ShopLine;
use moongate_protocol::ServerPacket;
use moongate_values::Serial;

use crate::session::{Done, cannot};
use crate::things::{around, cliloc, counted, pick};
use crate::windows::Window;
use crate::{Link, Session, Tone};

const BUY: u32 = 3_006_103;
const SELL: u32 = 3_006_104;
/// How many of those nearby are asked whether they keep a shop.
const MAX_ASKED: usize = 8;

impl<L: Link> Session<L> {
    /// Without a ware, shows the list.
    pub(crate) fn deal(&mut self, is_buying: bool, words: &str) -> Done {
        let (goods, vendor) = around(words, &[if is_buying { "from" } else { "to" }]);
        let (amount, goods) = counted(goods)?;
        let asked = match vendor {
            Some(words) => vec![self.find_among(words, Self::mobiles, "You see nobody called")?],
            None => self.mobiles().into_iter().take(MAX_ASKED).collect(),
        };
        self.open_shop(&asked, if is_buying { BUY } else { SELL })?;
        if goods.is_empty() {
            self.tell_news();
            return Ok(());
        }
        let has_list = self.tell_news_but(|packet| {
            matches!(
                packet,
                ServerPacket::SellList(_) | ServerPacket::OpenContainer(_)
            )
        });
        let Some(shop) = self.view().shop.as_ref().filter(|_| has_list) else {
            return Ok(());
        };
        let names: Vec<_> = shop.lines.iter().map(ware).collect();
        match pick(goods, &names) {
            Some(index) => self.order(index, amount.unwrap_or(1)),
            None => cannot(format!(
                "{} does not deal in `{goods}`.",
                self.name(shop.vendor)
            )),
        }
    }

    pub(crate) fn show_shop(&mut self) {
        let Some(shop) = self.view().shop.clone() else {
            return;
        };
        let verb = if shop.is_for_buying { "sells" } else { "buys" };
        self.show(Tone::Heading, format!("{} {verb}", self.name(shop.vendor)));
        for (number, line) in (1..).zip(&shop.lines) {
            let text = format!(
                "{number:3}. {}, {} gold ({})",
                ware(line),
                line.price,
                line.amount
            );
            self.show(Tone::Drawing, text);
        }
        self.show(Tone::Hint, "Type a number, and after it how many.");
        self.window = Some(Window::Shop);
    }

    pub(crate) fn order(&mut self, index: usize, amount: u16) -> Done {
        let shop = self.view().shop.as_ref();
        let Some((line, is_buying)) =
            shop.and_then(|it| Some((it.lines.get(index)?.serial, it.is_for_buying)))
        else {
            return cannot("There is no such line in a shop's list.");
        };
        self.window.take_if(|it| matches!(it, Window::Shop));
        let order = [(line, amount)];
        Ok(self.act(|client| {
            if is_buying {
                client.buy(&order)
            } else {
                client.sell(&order)
            }
        })??)
    }

    /// Chooses `entry` from the menu of the first who offers it. The answer is left untold.
    fn open_shop(&mut self, asked: &[Serial], entry: u32) -> Done {
        for &vendor in asked {
            if asked.len() == 1 {
                self.approach(vendor, 2)?;
            }
            self.link
                .with_client(|client| client.ask_context_menu(vendor));
            self.link.sync()?;
            self.tell_news_but(|it| matches!(it, ServerPacket::ContextMenu(_)));
            let menu = self
                .view()
                .context_menu
                .iter()
                .filter(|it| it.serial == vendor);
            let found = menu
                .flat_map(|it| &it.entries)
                .find(|it| it.cliloc == entry);
            if let Some(index) = found.map(|it| it.index) {
                self.link.with_client(|client| client.choose(index))?;
                return Ok(self.link.sync()?);
            }
        }
        cannot("No shopkeeper is near who deals so.")
    }
}

fn ware(line: &ShopLine) -> String {
    line.name
        .parse()
        .map_or_else(|_| line.name.clone(), |number| cliloc(number, ""))
}

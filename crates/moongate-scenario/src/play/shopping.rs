//! Buying and selling, through a vendor's menu and windows.

use moongate_client::{NotAsked, ShopLine};
use moongate_values::Serial;

use super::actions::Granted;
use super::plan::{Deal, Goods, Meaning, Thing};
use super::stage::Stage;
use super::words::listed;
use super::{Played, trouble};

/// The clilocs of a vendor's context menu.
const BUY: u32 = 3_006_103;
const SELL: u32 = 3_006_104;

impl Stage {
    pub(super) fn deal(
        &mut self,
        deal: Deal,
        goods: &Goods,
        vendor: Option<&Thing>,
    ) -> Played<Granted> {
        let is_buying = deal == Deal::Buy;
        if !is_buying {
            self.carried(goods)?;
        }
        if let Some(vendor) = vendor {
            let serial = self.find(vendor)?;
            let is_chosen = self
                .choose(if is_buying { BUY } else { SELL }, vendor)?
                .is_ok();
            let shop = self.view().shop.as_ref();
            if !is_chosen
                || shop.is_none_or(|it| (it.vendor, it.is_for_buying) != (serial, is_buying))
            {
                return Ok(Err(self.refusal("the vendor opens no window")));
            }
        }
        let lines = self.shop_lines(&goods.thing)?;
        let amount = goods.amount.unwrap_or(1);
        let Some(line) = lines.iter().min_by_key(|line| line.amount < amount) else {
            return Ok(Err(self.on_offer()));
        };
        let (order, before) = ([(line.serial, amount)], self.at_hand(&goods.thing));
        self.answer(|client| {
            if is_buying {
                client.buy(&order)
            } else {
                client.sell(&order)
            }
        })?;
        Ok(match self.at_hand(&goods.thing) == before {
            true => Err(self.refusal("there is no deal")),
            false => Ok(()),
        })
    }

    /// The first line of the open window that is so called.
    pub(super) fn shop_line(&self, thing: &Thing) -> Played<ShopLine> {
        self.shop_lines(thing)?.into_iter().next().map_or_else(
            || {
                trouble(
                    "impossible",
                    format!("the window has no `{}`", thing.name),
                    &thing.name,
                    self.on_offer(),
                )
            },
            Ok,
        )
    }

    fn shop_lines(&self, thing: &Thing) -> Played<Vec<ShopLine>> {
        let Some(shop) = &self.view().shop else {
            return self.not_shown(NotAsked("shop"));
        };
        let mut lines = shop.lines.clone();
        lines.retain(|line| match (self.ware(line.serial), &thing.meaning) {
            (Some(template), Meaning::Any { items, .. }) => items.contains(&template),
            _ => self.is(thing, line.serial),
        });
        Ok(lines)
    }

    fn on_offer(&self) -> String {
        let lines = self.view().shop.iter().flat_map(|shop| &shop.lines);
        let id = |line: &ShopLine| {
            self.ware(line.serial)
                .unwrap_or_else(|| self.describe(line.serial))
        };
        format!("the window lists {}", listed(lines.map(id)))
    }

    /// The template of a line that is for sale, which is no item yet.
    fn ware(&self, line: Serial) -> Option<String> {
        let game = self.simulation.game();
        let ware = game.ware(self.my_id(), line)?;
        Some(game.inspect(|world| world.template_id(&ware.nature).to_owned()))
    }

    /// What does not fit in the backpack is put at the buyer's feet.
    fn at_hand(&self, thing: &Thing) -> u32 {
        self.count(
            thing,
            &[self.contents(self.me().serial), self.around()].concat(),
        )
    }
}

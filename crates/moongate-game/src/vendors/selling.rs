//! Players sell to a vendor.

use std::collections::BTreeMap;

use moongate_protocol::{Saleable, Sell, SellList};
use moongate_values::LootType;
use moongate_world::{Change, Holder, Item, ItemId, Items, MobileId};

use super::{NoDeal, Visit, Window, add_to_total, name_in_window, shop_of, tally};
use crate::bank::plan_box;
use crate::gold::give_coins;
use crate::messages::Message;
use crate::reach::ARMS_LENGTH;
use crate::speech::one_line;
use crate::state::State;

const MAX_LINES: usize = 99;
const MAX_NAME_CHARACTERS: usize = 100;
const COINS_SOUND: u16 = 0x37;

/// A line of an order, settled.
struct Sold {
    id: ItemId,
    item: Item,
    amount: u16,
    price: u64,
}

impl State {
    /// False if the window did not open; the player has been told why, if the NPC has a shop.
    pub(crate) fn show_sell_list(&mut self, vendor: MobileId, player: MobileId) -> bool {
        self.start_visit(vendor, player, Self::send_sell_list)
    }

    pub(crate) fn sell(&mut self, player: MobileId, order: &Sell) {
        self.end_visit(player, (order.vendor, &order.lines), |state, visit| {
            let Visit {
                vendor,
                window: Window::SellList(listed),
            } = visit
            else {
                return Err(NoDeal::Because(Message::OrderOutdated));
            };
            state.settle_sale(vendor, player, &listed, order)
        });
    }

    /// What a vendor would buy out of a player's backpack, each with the price of a piece.
    fn saleable(&self, vendor: MobileId, player: MobileId) -> Vec<(ItemId, &Item, u64)> {
        let mut prices = BTreeMap::new();
        for offer in shop_of(&self.world, vendor)
            .iter()
            .flat_map(|it| it.wanted())
        {
            for template in offer.item.candidates() {
                prices.entry(template.id.as_str()).or_insert(offer.price);
            }
        }
        let vendors = &self.settings().ultima.vendors;
        let backpack = self.backpack(player).map(Holder::Item);
        let carried = backpack.into_iter().flat_map(|it| self.world.carried(it));
        let priced = carried.filter_map(|(id, item)| {
            let template = self.world.template(&item.nature)?;
            let price = u64::from(*prices.get(template.id.as_str())?);
            let loot_type = item.nature.loot_type.or(template.loot_type);
            let is_free = loot_type.unwrap_or_default() == LootType::Regular
                && self.world.facts(&item.nature).movable
                && self.world.count_inside(id) == 0
                && self.reach(player, id, ARMS_LENGTH).is_ok();
            is_free.then(|| {
                (
                    id,
                    item,
                    price * vendors.percent_for(self.rarity_of(&item.nature)) / 100,
                )
            })
        });
        priced.collect()
    }

    fn send_sell_list(&mut self, vendor: MobileId, player: MobileId) -> Result<Window, NoDeal> {
        let mut saleable = self.saleable(vendor, player);
        saleable.truncate(SellList::MAX_ITEMS);
        if saleable.is_empty() {
            return Err(NoDeal::Answer(Message::NothingWanted));
        }
        let listed = saleable.iter().map(|&(id, _, price)| (id, price)).collect();
        let items = saleable.iter().map(|&(id, item, price)| Saleable {
            serial: id.serial(),
            graphic: item.nature.graphic,
            hue: item.nature.hue,
            amount: item.amount,
            price: u16::try_from(price).unwrap_or(u16::MAX),
            name: name_in_window(one_line(&self.item_name(item), MAX_NAME_CHARACTERS)),
        });
        let (vendor, items) = (vendor.serial(), items.collect());
        self.send(player, SellList { vendor, items });
        Ok(Window::SellList(listed))
    }

    fn settle_sale(
        &mut self,
        vendor: MobileId,
        player: MobileId,
        listed: &BTreeMap<ItemId, u64>,
        order: &Sell,
    ) -> Result<(), NoDeal> {
        let saleable = self.saleable(vendor, player);
        let (mut sold, mut total) = (Vec::new(), 0);
        for (serial, amount) in tally(&order.lines, MAX_LINES)? {
            let found = saleable.iter().find(|(id, ..)| id.serial() == serial);
            let found = found.filter(|(id, _, price)| listed.get(id) == Some(price));
            let &(id, item, price) = found.ok_or(NoDeal::Because(Message::OrderOutdated))?;
            let amount = u16::try_from(amount).map_or(item.amount, |it| it.min(item.amount));
            total = add_to_total(total, price, amount)?;
            let item = item.clone();
            sold.push(Sold {
                id,
                item,
                amount,
                price,
            });
        }
        let (change, receipt) = match self.plan_sale(player, &sold, total, false) {
            Some(change) => (change, Message::Sold),
            None => {
                let change = self.plan_sale(player, &sold, total, true);
                let change = change.ok_or(NoDeal::Answer(Message::NoRoomForGold))?;
                (change, Message::SoldIntoBank)
            }
        };
        self.apply(change);
        self.shelve(vendor, sold);
        if let Some(spot) = self.spot_of(player) {
            self.play_sound(spot, COINS_SOUND);
        }
        self.answer_as(vendor, receipt, &[&total]);
        Ok(())
    }

    /// `None` if the gold does not fit.
    fn plan_sale(
        &mut self,
        player: MobileId,
        sold: &[Sold],
        total: u64,
        into_bank: bool,
    ) -> Option<Change> {
        let mut plan = self.world.plan(self.now.wall);
        for line in sold {
            plan.set_amount(line.id, line.item.amount - line.amount)
                .ok()?;
        }
        let purse = match into_bank {
            true => plan_box(&mut plan, &mut self.rng, player).ok()?,
            false => self.backpack(player)?,
        };
        let limits = self.limits(player);
        (give_coins(&mut plan, &mut self.rng, purse, total, limits) == 0).then(|| plan.finish())
    }

    fn shelve(&mut self, vendor: MobileId, sold: Vec<Sold>) {
        self.refresh_stock(vendor);
        let mut plan = self.world.plan(self.now.wall);
        if let Some(stock) = self.vendors.stocks.get_mut(&vendor) {
            for line in sold {
                let goods = (line.item.nature, line.amount);
                stock.take_in(&mut plan, goods, line.price, self.now.uptime);
            }
        }
        self.apply(plan.finish());
    }
}

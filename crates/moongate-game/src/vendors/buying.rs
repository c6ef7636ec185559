//! Players buy from a vendor.

use moongate_protocol::{
    Buy, ContainedItem, ContainerContents, OpenContainer, Price, PriceList, Remove, WornItem,
};
use moongate_values::{Hue, Layer, Serial};
use moongate_world::{Item, ItemId, Items, Limits, MobileId, Place, Plan, Refusal, Spot};
use rand::Rng;

use super::stock::{Stock, Ware};
use super::{NoDeal, Visit, Window, add_to_total, name_in_window, shop_of, tally};
use crate::gold::{take_coins, take_funds};
use crate::messages::Message;
use crate::minting::{add_inside, fill};
use crate::state::State;

const MAX_LINES: usize = 100;
/// The most separate items of one order. A backpack and a tile take 375.
const MAX_PIECES: usize = 500;
/// The least total for which a vendor draws on the bank.
const CREDIT_FROM: u64 = 2000;
const COINS_SOUND: u16 = 0x32;

/// Where goods go, and how that went.
struct Delivery {
    backpack: Option<ItemId>,
    feet: Spot,
    limits: Limits,
    pieces: usize,
    has_spilled: bool,
}

impl State {
    /// False if the window did not open; the player has been told why, if the NPC has a shop.
    pub(crate) fn show_wares(&mut self, vendor: MobileId, player: MobileId) -> bool {
        self.start_visit(vendor, player, Self::send_wares)
    }

    pub(crate) fn buy(&mut self, player: MobileId, order: &Buy) {
        self.end_visit(player, (order.vendor, &order.lines), |state, visit| {
            let Visit {
                vendor,
                window: Window::Wares,
            } = visit
            else {
                return Err(NoDeal::Because(Message::OrderOutdated));
            };
            state.settle_purchase(vendor, player, order)
        });
    }

    /// A line of the window that a player has open, as one piece of it would be.
    pub(crate) fn shown_ware(&self, player: MobileId, serial: Serial) -> Option<Item> {
        let vendor = self.vendors.visits.get(&player)?.vendor;
        let ware = self.vendors.stocks.get(&vendor)?.ware(serial)?;
        let mut sample = sample(ware, vendor);
        if let Some(name) = ware.name.as_ref().filter(|it| it.parse::<u32>().is_err()) {
            sample.nature.set_name(Some(name.clone()));
        }
        Some(sample)
    }

    /// Makes a vendor's stock if need be, and brings it up to date.
    pub(super) fn refresh_stock(&mut self, vendor: MobileId) {
        let (mut plan, now) = (self.world.plan(self.now.wall), self.now.uptime);
        if let Some(shop) = shop_of(&self.world, vendor) {
            let stock = self.vendors.stocks.entry(vendor);
            let stock = stock.or_insert_with(|| Stock::new(&mut plan, now));
            stock.refresh(&mut plan, &mut self.rng, shop, now);
        }
        self.apply(plan.finish());
    }

    fn send_wares(&mut self, vendor: MobileId, player: MobileId) -> Result<Window, NoDeal> {
        self.refresh_stock(vendor);
        let sold_out = NoDeal::Answer(Message::NothingForSale);
        let stock = self.vendors.stocks.get(&vendor).ok_or(sold_out)?;
        let wares = stock.on_shelves();
        if wares.iter().all(Vec::is_empty) {
            return Err(sold_out);
        }
        let lists = [0, 1].map(|it| self.shelf_lists(vendor, stock.shelves[it], &wares[it]));
        for ((contents, prices), layer) in
            lists.into_iter().zip([Layer::ShopBuy, Layer::ShopResale])
        {
            // No list can empty a shelf, so the client gets a new one each time.
            let serial = prices.shelf;
            self.send(player, Remove { serial });
            let shelf = WornItem {
                serial,
                graphic: PriceList::SHELF,
                layer,
                wearer: vendor.serial(),
                hue: Hue::NONE,
            };
            self.send(player, shelf);
            if !contents.items.is_empty() {
                self.send(player, contents);
                self.send(player, prices);
            }
        }
        let (serial, gump) = (vendor.serial(), PriceList::GUMP);
        self.send(player, OpenContainer { serial, gump });
        Ok(Window::Wares)
    }

    fn shelf_lists(
        &self,
        vendor: MobileId,
        shelf: Serial,
        wares: &[&Ware],
    ) -> (ContainerContents, PriceList) {
        let items = wares.iter().zip(1..).map(|(ware, x)| ContainedItem {
            serial: ware.serial,
            graphic: ware.nature.graphic,
            amount: ware.left,
            x,
            y: 1,
            container: shelf,
            hue: ware.nature.hue,
        });
        let prices = wares.iter().map(|ware| Price {
            gold: ware.price,
            name: (ware.name.clone())
                .unwrap_or_else(|| name_in_window(self.item_name(&sample(ware, vendor)))),
        });
        let (items, prices) = (items.collect(), prices.collect());
        (ContainerContents { items }, PriceList { shelf, prices })
    }

    fn settle_purchase(
        &mut self,
        vendor: MobileId,
        player: MobileId,
        order: &Buy,
    ) -> Result<(), NoDeal> {
        let outdated = NoDeal::Because(Message::OrderOutdated);
        let stock = self.vendors.stocks.get(&vendor).ok_or(outdated)?;
        let (mut goods, mut total) = (Vec::new(), 0);
        for (serial, amount) in tally(&order.lines, MAX_LINES)? {
            let ware = stock.ware(serial).ok_or(outdated)?;
            let amount = u16::try_from(amount).ok().filter(|it| *it <= ware.left);
            let amount = amount.ok_or(NoDeal::Answer(Message::NotInStock))?;
            total = add_to_total(total, ware.price.into(), amount)?;
            goods.push((ware, amount));
        }
        let total = if self.is_staff(player) { 0 } else { total };

        let mut plan = self.world.plan(self.now.wall);
        let on_credit = take_coins(&mut plan, self.backpack(player), total);
        let bank = self.bank_box(player).filter(|_| total >= CREDIT_FROM);
        if take_funds(&mut plan, bank, on_credit) > 0 {
            return Err(NoDeal::Answer(Message::CannotAfford));
        }
        let mut delivery = Delivery {
            backpack: self.backpack(player),
            feet: self.spot_of(player).ok_or(outdated)?,
            limits: self.limits(player),
            pieces: 0,
            has_spilled: false,
        };
        for &(ware, amount) in &goods {
            (delivery.add(&mut plan, &mut self.rng, ware, amount))
                .or(Err(NoDeal::Answer(Message::NoRoomForGoods)))?;
        }
        let sold: Vec<_> = goods.iter().map(|(ware, it)| (ware.serial, *it)).collect();
        self.apply(plan.finish());

        if let Some(stock) = self.vendors.stocks.get_mut(&vendor) {
            sold.into_iter()
                .for_each(|(serial, amount)| stock.hand_out(serial, amount));
        }
        self.play_sound(delivery.feet, COINS_SOUND);
        let receipt = match (total, on_credit) {
            (0, _) => Message::BoughtForNothing,
            (_, 0) => Message::Bought,
            _ => Message::BoughtOnCredit,
        };
        self.answer_as(vendor, receipt, &[&total, &on_credit]);
        if delivery.has_spilled {
            self.tell(player, Message::GoodsAtFeet, &[]);
        }
        Ok(())
    }
}

impl Delivery {
    /// Makes one pile, or an item for each piece.
    fn add(
        &mut self,
        plan: &mut Plan,
        rng: &mut impl Rng,
        ware: &Ware,
        amount: u16,
    ) -> Result<(), Refusal> {
        let template = plan.world().template(&ware.nature).cloned();
        let (count, size) = match plan.world().can_stack(&ware.nature, &ware.nature) {
            true => (1, amount),
            false => (amount, 1),
        };
        self.pieces += usize::from(count);
        if self.pieces > MAX_PIECES {
            return Err(Refusal::TooManyItems);
        }
        for _ in 0..count {
            let piece = (ware.nature.clone(), size);
            let packed =
                (self.backpack).and_then(|it| add_inside(plan, rng, it, piece, self.limits).ok());
            self.has_spilled |= packed.is_none();
            let id = match packed {
                Some(id) => id,
                None => plan.create(
                    ware.nature.clone(),
                    size,
                    Place::Ground(self.feet),
                    self.limits,
                )?,
            };
            // A used container was sold empty, and comes back so.
            if let Some(template) = template.as_ref().filter(|_| ware.is_new) {
                fill(plan, rng, id, template);
            }
        }
        Ok(())
    }
}

fn sample(ware: &Ware, vendor: MobileId) -> Item {
    Item {
        nature: ware.nature.clone(),
        amount: 1,
        place: Place::Worn(vendor, Layer::ShopBuy),
        decays_at: None,
    }
}

//! Vendors: who may deal with one, and which window each customer has open.

mod buying;
mod selling;
mod stock;

use std::collections::BTreeMap;
use std::fmt::Display;

use moongate_protocol::{CloseShop, OrderLine};
use moongate_templates::ShopTemplate;
use moongate_values::{Notoriety, Serial};
use moongate_world::{ItemId, MobileId, World};
use rustc_hash::FxHashMap;

use self::stock::Stock;
use crate::messages::Message;
use crate::state::State;

const RANGE: u16 = 10;
/// The client counts gold in a signed 32-bit number.
const MAX_TOTAL: u64 = i32::MAX as u64;

/// None of this is saved.
#[derive(Default)]
pub(crate) struct Vendors {
    /// Only looked up, or changed all alike.
    stocks: FxHashMap<MobileId, Stock>,
    /// By customer. An order counts once, and only for the window that was opened last.
    visits: BTreeMap<MobileId, Visit>,
}

struct Visit {
    vendor: MobileId,
    window: Window,
}

enum Window {
    Wares,
    /// The items that were listed, each with the price of a piece.
    SellList(BTreeMap<ItemId, u64>),
}

/// Why there is no deal.
#[derive(Clone, Copy)]
enum NoDeal {
    /// The customer is told.
    Because(Message),
    /// The vendor says so.
    Answer(Message),
}

fn shop_of(world: &World, vendor: MobileId) -> Option<&ShopTemplate> {
    world.catalog().shop_of(&world.npc_template(vendor)?.id)
}

/// The amount of each serial of an order, with repeats summed.
fn tally(lines: &[OrderLine], max_lines: usize) -> Result<BTreeMap<Serial, u32>, NoDeal> {
    if lines.len() > max_lines {
        return Err(NoDeal::Answer(Message::OrderTooLong));
    }
    let mut amounts = BTreeMap::new();
    for line in lines {
        if line.amount == 0 {
            return Err(NoDeal::Because(Message::OrderOutdated));
        }
        *amounts.entry(line.serial).or_default() += u32::from(line.amount);
    }
    Ok(amounts)
}

fn add_to_total(total: u64, price: u64, amount: u16) -> Result<u64, NoDeal> {
    let sum = price
        .checked_mul(amount.into())
        .and_then(|it| it.checked_add(total));
    (sum.filter(|sum| *sum <= MAX_TOTAL)).ok_or(NoDeal::Answer(Message::OrderTooDear))
}

/// Keeps the client from reading a name as the number of one of its texts.
fn name_in_window(name: String) -> String {
    match name.trim().parse::<i64>() {
        Ok(_) => format!("'{name}'"),
        Err(_) => name,
    }
}

impl State {
    pub(crate) fn keeps_a_shop(&self, npc: MobileId) -> bool {
        shop_of(&self.world, npc).is_some()
    }

    /// Whether a vendor is near enough to a player, and in sight.
    pub(crate) fn is_at_the_counter_of(&self, vendor: MobileId, player: MobileId) -> bool {
        let spots = self.spot_of(player).zip(self.spot_of(vendor));
        self.sees_mobile(player, vendor)
            && !self.is_dead(vendor)
            && spots.is_some_and(|(here, there)| {
                here.is_within(RANGE, there) && self.has_sight_of_eyes(here, there)
            })
    }

    /// Forgets a mobile that leaves the world, as a customer and as a vendor.
    pub(crate) fn leave_shops(&mut self, id: MobileId) {
        self.vendors.visits.remove(&id);
        if self.keeps_a_shop(id) {
            self.close_shop_windows(|visit| visit.vendor == id);
        }
        self.vendors.stocks.remove(&id);
    }

    /// After a reload, nobody may deal at the old prices.
    pub(crate) fn reprice_shops(&mut self) {
        self.close_shop_windows(|_| true);
        self.vendors.stocks.values_mut().for_each(Stock::outdate);
    }

    fn close_shop_windows(&mut self, is_over: impl Fn(&Visit) -> bool) {
        let over = self
            .vendors
            .visits
            .extract_if(.., |_, visit| is_over(visit));
        for (player, visit) in over.collect::<Vec<_>>() {
            let vendor = visit.vendor.serial();
            self.send(player, CloseShop { vendor });
        }
    }

    fn may_deal(&mut self, vendor: MobileId, player: MobileId) -> Result<(), NoDeal> {
        if !self.may_act(player) {
            return Err(NoDeal::Because(Message::TooFast));
        }
        if self.is_dead(player) {
            return Err(NoDeal::Because(Message::NotWhileDead));
        }
        if !self.is_at_the_counter_of(vendor, player) {
            return Err(NoDeal::Because(Message::VendorOutOfReach));
        }
        let is_guarded = self.spot_of(vendor).is_some_and(|it| self.is_guarded(it));
        if is_guarded && self.notoriety_of(player) == Some(Notoriety::Murderer) {
            return Err(NoDeal::Answer(Message::NoDealWithMurderers));
        }
        Ok(())
    }

    /// Opens one of a vendor's windows in place of any other. False if it did not open.
    fn start_visit(
        &mut self,
        vendor: MobileId,
        player: MobileId,
        open: fn(&mut Self, MobileId, MobileId) -> Result<Window, NoDeal>,
    ) -> bool {
        if !self.keeps_a_shop(vendor) {
            return false;
        }
        if let Some(last) = self.vendors.visits.remove(&player) {
            let vendor = last.vendor.serial();
            self.send(player, CloseShop { vendor });
        }
        let window = self.may_deal(vendor, player);
        match window.and_then(|()| open(self, vendor, player)) {
            Ok(window) => _ = self.vendors.visits.insert(player, Visit { vendor, window }),
            Err(why) => self.refuse_deal(vendor, player, why),
        }
        self.vendors.visits.contains_key(&player)
    }

    /// Closes the window that an order answers, and has `deal` settle it unless it is empty.
    fn end_visit(
        &mut self,
        player: MobileId,
        (named, lines): (Serial, &[OrderLine]),
        deal: impl FnOnce(&mut Self, Visit) -> Result<(), NoDeal>,
    ) {
        self.send(player, CloseShop { vendor: named });
        let visit = self.vendors.visits.remove(&player);
        if lines.is_empty() {
            return;
        }
        let Some(visit) = visit.filter(|visit| visit.vendor.serial() == named) else {
            return self.tell(player, Message::OrderOutdated, &[]);
        };
        let vendor = visit.vendor;
        if let Err(why) = self
            .may_deal(vendor, player)
            .and_then(|()| deal(self, visit))
        {
            self.refuse_deal(vendor, player, why);
        }
    }

    fn refuse_deal(&mut self, vendor: MobileId, player: MobileId, why: NoDeal) {
        match why {
            NoDeal::Because(message) => self.tell(player, message, &[]),
            NoDeal::Answer(message) => self.answer_as(vendor, message, &[]),
        }
    }

    pub(crate) fn answer_as(
        &mut self,
        vendor: MobileId,
        message: Message,
        values: &[&dyn Display],
    ) {
        self.say_for(vendor, self.text(message, values));
    }
}

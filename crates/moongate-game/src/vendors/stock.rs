//! What one vendor has on its shelves. The wares are no items until they are bought; they only
//! have serials, for the client.

use std::time::Duration;

use moongate_protocol::PriceList;
use moongate_templates::{Offer, ShopTemplate};
use moongate_values::{Hue, Serial};
use moongate_world::{Items, Nature, Plan};
use rand::Rng;

use crate::minting::nature_of;

const HOUR: Duration = Duration::from_secs(3600);
const MAX_USED_KINDS: usize = 250;
/// Demand makes a line grow to this.
const BUSIEST: u16 = 999;
/// Want of demand does not shrink a line of this or less.
const QUIETEST: u16 = 20;

pub(super) struct Stock {
    /// The containers of the new and of the used wares.
    pub(super) shelves: [Serial; 2],
    new: Vec<NewWare>,
    used: Vec<UsedWare>,
    restocked_at: Duration,
    /// A reload may have changed the shop.
    is_outdated: bool,
}

/// A line of the window. What is bought is exactly what it shows.
pub(super) struct Ware {
    pub(super) serial: Serial,
    pub(super) nature: Nature,
    pub(super) price: u32,
    pub(super) left: u16,
    /// The shop's own name for it.
    pub(super) name: Option<String>,
    pub(super) is_new: bool,
}

struct NewWare {
    ware: Ware,
    offer: Offer,
    /// What the last restock brought it to.
    full: u16,
}

struct UsedWare {
    ware: Ware,
    until: Duration,
}

impl Stock {
    pub(super) fn new(plan: &mut Plan, now: Duration) -> Self {
        Self {
            shelves: [plan.reserve_serial(), plan.reserve_serial()],
            new: Vec::new(),
            used: Vec::new(),
            restocked_at: now,
            is_outdated: true,
        }
    }

    pub(super) fn outdate(&mut self) {
        self.is_outdated = true;
    }

    /// Brings the shelves up to date with the shop and the time.
    pub(super) fn refresh(
        &mut self,
        plan: &mut Plan,
        rng: &mut impl Rng,
        shop: &ShopTemplate,
        now: Duration,
    ) {
        if std::mem::take(&mut self.is_outdated) {
            self.follow(plan, rng, shop);
        }
        self.used.retain(|it| {
            it.until > now && it.ware.left > 0 && plan.world().template(&it.ware.nature).is_some()
        });
        if now - self.restocked_at <= HOUR {
            return;
        }
        self.restocked_at = now;
        for line in &mut self.new {
            line.full = restocked(line.full, line.ware.left);
            line.ware.left = line.full;
            // A new serial, so that no open window buys something other than it shows.
            let nature = roll(plan, rng, &line.offer);
            if nature != line.ware.nature {
                (line.ware.serial, line.ware.nature) = (plan.reserve_serial(), nature);
            }
        }
    }

    /// What is left on each shelf.
    pub(super) fn on_shelves(&self) -> [Vec<&Ware>; 2] {
        let in_stock = |ware: &&Ware| ware.left > 0;
        [
            self.new
                .iter()
                .map(|it| &it.ware)
                .filter(in_stock)
                .collect(),
            self.used
                .iter()
                .map(|it| &it.ware)
                .filter(in_stock)
                .collect(),
        ]
    }

    pub(super) fn ware(&self, serial: Serial) -> Option<&Ware> {
        let used = self.used.iter().map(|it| &it.ware);
        let mut all = self.new.iter().map(|it| &it.ware).chain(used);
        all.find(|ware| ware.serial == serial)
    }

    pub(super) fn hand_out(&mut self, serial: Serial, amount: u16) {
        let used = self.used.iter_mut().map(|it| &mut it.ware);
        let mut all = self.new.iter_mut().map(|it| &mut it.ware).chain(used);
        if let Some(ware) = all.find(|ware| ware.serial == serial) {
            ware.left = ware.left.saturating_sub(amount);
        }
    }

    /// Offers what a player has sold for an hour, at 1.9 times what was paid for it.
    pub(super) fn take_in(
        &mut self,
        plan: &mut Plan,
        (mut nature, amount): (Nature, u16),
        paid: u64,
        now: Duration,
    ) {
        nature.set_name(None);
        nature.edit_props(|props| props.clear());
        nature.loot_type = None;
        let price = u32::try_from(paid.saturating_mul(19) / 10).unwrap_or(u32::MAX);
        let same = |it: &UsedWare| it.ware.nature == nature && it.ware.price == price;
        let mut ware = match self.used.iter().position(same) {
            Some(index) => self.used.remove(index).ware,
            None => Ware {
                serial: plan.reserve_serial(),
                nature,
                price,
                left: 0,
                name: None,
                is_new: false,
            },
        };
        ware.left = ware.left.saturating_add(amount);
        if self.used.len() == MAX_USED_KINDS {
            self.used.remove(0);
        }
        let until = now + HOUR;
        self.used.push(UsedWare { ware, until });
    }

    /// Takes on the shop's lines. One that is as it was keeps its count.
    fn follow(&mut self, plan: &mut Plan, rng: &mut impl Rng, shop: &ShopTemplate) {
        let before = std::mem::take(&mut self.new);
        for offer in shop.wares().iter().take(PriceList::MAX_PRICES) {
            let old = before.iter().find(|old| is_same_line(&old.offer, offer));
            self.new.push(NewWare {
                ware: Ware {
                    serial: plan.reserve_serial(),
                    nature: roll(plan, rng, offer),
                    price: offer.price,
                    left: old.map_or(offer.amount, |old| old.ware.left),
                    name: offer.name.clone(),
                    is_new: true,
                },
                offer: offer.clone(),
                full: old.map_or(offer.amount, |old| old.full),
            });
        }
    }
}

fn is_same_line(one: &Offer, other: &Offer) -> bool {
    one.item.id == other.item.id
        && (one.price, one.amount, one.hue) == (other.price, other.amount, other.hue)
}

fn roll(plan: &Plan, rng: &mut impl Rng, offer: &Offer) -> Nature {
    let rolled = offer.item.roll(rng);
    let mut nature = nature_of(plan, &rolled);
    if offer.hue != Hue::NONE {
        nature.hue = offer.hue;
    }
    // Or players would buy gems until a rare one came, and sell that back at a profit.
    let rarities = rolled.template.rarity.members().iter();
    nature.rarity = rarities.copied().min().unwrap_or(nature.rarity);
    nature
}

/// How many of a line a vendor orders, by how many of the last order are `left`.
fn restocked(full: u16, left: u16) -> u16 {
    let halved = if full == BUSIEST { 640 } else { full / 2 };
    match left {
        0 => full.saturating_mul(2).min(BUSIEST).max(full),
        _ if full > QUIETEST && left >= full - full / 2 => halved,
        _ => full,
    }
}

#[cfg(test)]
mod tests {
    use super::restocked;

    #[test]
    fn a_line_follows_demand() {
        let cases = [
            ((20, 0), 40),
            ((640, 0), 999),
            ((5000, 0), 5000),
            ((40, 19), 40),
            ((40, 20), 20),
            ((21, 21), 10),
            ((20, 20), 20),
            ((999, 500), 640),
            ((999, 499), 999),
        ];
        for ((full, left), expected) in cases {
            assert_eq!(restocked(full, left), expected, "{left} of {full}");
        }
    }
}

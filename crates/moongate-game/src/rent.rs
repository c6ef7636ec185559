//! Rent: what a character pays, on coming back, for the days away.

use std::time::Duration;

use moongate_values::Rarity;
use moongate_world::{Holder, Item, ItemId, Items, Limits, MobileId, Nature, Place, Prop, Props};

use crate::bank::plan_box;
use crate::gold::coins_in;
use crate::handling::is_part_of_wearer;
use crate::messages::Message;
use crate::minting::random_place;
use crate::state::State;

pub(crate) const PREFIX: &str = "rent.";
/// On a character who is away: since when.
const SINCE: &str = "rent.since";
/// On a character: how many items stayed on the ground when it left.
const DROPPED: &str = "rent.dropped";
/// On a character, or on an item that the bank holds: the gold that has yet to be paid.
const OWED: &str = "rent.owed";

const DAY_MILLIS: u64 = 24 * 60 * 60 * 1000;
const WARNING_INTERVAL: Duration = Duration::from_secs(3);

fn number(props: &Props, key: &str) -> Option<u64> {
    match props.get(key)? {
        Prop::Integer(number) => u64::try_from(*number).ok(),
        _ => None,
    }
}

fn prop(number: u64) -> Prop {
    Prop::Integer(number.try_into().unwrap_or(i64::MAX))
}

impl State {
    pub(crate) fn rarity_of(&self, nature: &Nature) -> Rarity {
        let rent = self.written_rent(nature);
        self.settings().ultima.rent.rarity(nature.rarity, rent)
    }

    /// The gold for which the bank holds an item.
    pub(crate) fn ransom_of(&self, item: &Item) -> Option<u64> {
        number(item.nature.props(), OWED).filter(|_| self.charges_rent())
    }

    pub(crate) fn rent_line(&self, item: &Item) -> Option<String> {
        if let Some(owed) = self.ransom_of(item) {
            return Some(self.text(Message::TooltipHeld, &[&owed]));
        }
        match self.rent_of(item) {
            0 => (self.is_unrentable(item)).then(|| self.text(Message::TooltipUnrentable, &[])),
            rent => Some(self.text(Message::TooltipRent, &[&rent])),
        }
    }

    /// What a day away costs a character with all that it has now.
    pub(crate) fn daily_rent(&self, id: MobileId) -> u64 {
        if !self.charges_rent() || self.is_staff(id) || self.is_npc(id) {
            return 0;
        }
        let rents = self.belongings(id).map(|(_, item)| self.rent_of(item));
        rents.fold(self.settings().ultima.rent.base.into(), u64::saturating_add)
    }

    /// As a player leaves: notes the time, and puts down what cannot be kept.
    pub(crate) fn start_rent(&mut self, id: MobileId) {
        let Some(feet) = self
            .spot_of(id)
            .filter(|_| self.charges_rent() && !self.is_staff(id))
        else {
            return;
        };
        let (unrentable, backpack) = (self.unrentable_items(id), self.backpack(id));
        let mut plan = self.world.plan(self.now.wall);
        let contents = (unrentable.iter()).flat_map(|it| self.world.children(Holder::Item(*it)));
        for (item, _) in contents {
            if let Some(backpack) = backpack {
                let place = random_place(&plan, &mut self.rng, backpack);
                // What finds no room there goes to the ground with its bag.
                let _ = plan.move_to(item, place, Limits::Waived);
            }
        }
        let dropped = (unrentable.into_iter())
            .filter(|item| {
                plan.move_to(*item, Place::Ground(feet), Limits::Waived)
                    .is_ok()
            })
            .count();
        self.apply(plan.finish());
        let now = self.now.wall.0;
        self.set_rent_prop(id, SINCE, Some(now));
        self.set_rent_prop(id, DROPPED, Some(dropped as u64).filter(|it| *it > 0));
    }

    /// As a player comes back: charges the whole days away.
    pub(crate) fn settle_rent(&mut self, id: MobileId) {
        if let Some(count) = self.take_rent_prop(id, DROPPED) {
            self.tell(id, Message::RentDropped, &[&count]);
        }
        let since = self.take_rent_prop(id, SINCE);
        let days = since.map_or(0, |since| {
            self.now.wall.0.saturating_sub(since) / DAY_MILLIS
        });
        self.collect_arrears(id);
        if days == 0 || !self.charges_rent() || self.is_staff(id) {
            return;
        }
        let funds = self.funds(id);
        let base = days.saturating_mul(self.settings().ultima.rent.base.into());
        let (mut paid, mut unpaid) = (base.min(funds), Vec::new());
        let mut debt = base - paid;
        for (item, it) in self.belongings(id) {
            match self.rent_of(it).saturating_mul(days) {
                due if due <= funds - paid => paid += due,
                due => unpaid.push((item, due)),
            }
        }
        self.take_gold(id, paid);
        self.tell(id, Message::RentPaid, &[&days, &paid]);
        for (item, due) in unpaid {
            if !self.impound(id, item, due) {
                debt = debt.saturating_add(due);
            }
        }
        debt = debt.saturating_add(self.take_rent_prop(id, OWED).unwrap_or(0));
        if debt > 0 {
            self.set_rent_prop(id, OWED, Some(debt));
            self.tell(id, Message::RentOwed, &[&debt]);
        }
    }

    /// Takes what a player owes, as far as their gold goes, and frees each item that is paid for.
    /// A shard that no longer charges rent forgives it all.
    pub(crate) fn collect_arrears(&mut self, id: MobileId) {
        let debt = self.take_rent_prop(id, OWED).unwrap_or(0);
        let bank = self.bank_box(id).into_iter();
        let held = bank.flat_map(|bank| self.world.children(Holder::Item(bank)));
        let held: Vec<_> = held
            .filter_map(|(item, it)| Some((item, number(it.nature.props(), OWED)?)))
            .collect();
        if debt == 0 && held.is_empty() {
            return;
        }
        let funds = if self.charges_rent() {
            self.funds(id)
        } else {
            u64::MAX
        };
        let mut paid = debt.min(funds);
        self.set_rent_prop(id, OWED, Some(debt - paid).filter(|it| *it > 0));
        for (item, due) in held {
            if due <= funds - paid {
                paid += due;
                self.set_item_prop(item, OWED.to_owned(), None);
            }
        }
        if paid > 0 && self.charges_rent() {
            self.take_gold(id, paid);
            self.tell(id, Message::ArrearsPaid, &[&paid]);
        }
    }

    /// Warns a player once of each item that they have come by and cannot keep.
    pub(crate) fn watch_for_unrentable(&mut self, id: MobileId) {
        let uptime = self.now.uptime;
        let is_due = self.keys_in_use.unrentable
            && (self.players.get(&id)).is_some_and(|it| it.visitor.next_warning <= uptime);
        if !is_due {
            return;
        }
        let items = self.unrentable_items(id);
        let Some(player) = self.players.get_mut(&id) else {
            return;
        };
        player.visitor.next_warning = uptime + WARNING_INTERVAL;
        let known = std::mem::replace(
            &mut player.visitor.warned_of,
            items.iter().copied().collect(),
        );
        self.warn_of(id, items.into_iter().find(|item| !known.contains(item)));
    }

    pub(crate) fn warn_of_unrentable(&mut self, id: MobileId) {
        if self.keys_in_use.unrentable && self.may_act(id) {
            self.warn_of(id, self.unrentable_items(id).first().copied());
        }
    }

    fn warn_of(&mut self, id: MobileId, item: Option<ItemId>) {
        if let Some(item) = item.and_then(|item| self.world.item(item)) {
            self.tell(id, Message::Unrentable, &[&self.item_name(item)]);
        }
    }

    /// Moves an item into its owner's bank box, where it stays until `due` is paid.
    fn impound(&mut self, owner: MobileId, item: ItemId, due: u64) -> bool {
        let Some(name) = self.world.item(item).map(|it| self.item_name(it)) else {
            return false;
        };
        let mut plan = self.world.plan(self.now.wall);
        let Ok(bank) = plan_box(&mut plan, &mut self.rng, owner) else {
            return false;
        };
        let place = random_place(&plan, &mut self.rng, bank);
        let mark = |props: &mut Props| drop(props.insert(OWED.to_owned(), prop(due)));
        let is_held = plan.move_to(item, place, Limits::Waived).is_ok()
            && plan.edit(item, |nature| nature.edit_props(mark)).is_ok();
        if is_held {
            self.apply(plan.finish());
            self.tell(owner, Message::RentHeld, &[&name, &due]);
        }
        is_held
    }

    fn charges_rent(&self) -> bool {
        self.settings().ultima.rent.enabled
    }

    fn written_rent(&self, nature: &Nature) -> Option<i32> {
        self.world
            .template(nature)?
            .rent
            .filter(|_| self.charges_rent())
    }

    /// For one day and the whole pile. What the bank holds costs no more.
    fn rent_of(&self, item: &Item) -> u64 {
        let real = self
            .written_rent(&item.nature)
            .and_then(|it| u64::try_from(it / 2).ok());
        let threshold = u64::from(self.settings().ultima.rent.threshold);
        let charged = real.filter(|real| *real >= threshold && self.ransom_of(item).is_none());
        charged.unwrap_or(0) * u64::from(item.amount)
    }

    fn is_unrentable(&self, item: &Item) -> bool {
        self.written_rent(&item.nature) == Some(-1)
    }

    fn unrentable_items(&self, id: MobileId) -> Vec<ItemId> {
        let items = self.belongings(id).filter(|(_, it)| self.is_unrentable(it));
        // Or logging out would free what the bank holds.
        let is_free = |item: &ItemId| {
            self.world
                .lineage(*item)
                .all(|(_, it)| self.ransom_of(it).is_none())
        };
        items
            .map(|(id, _)| id)
            .filter(is_free)
            .filter(|_| !self.is_staff(id))
            .collect()
    }

    /// With what is in the bank box, but without the box and the backpack themselves.
    fn belongings(&self, id: MobileId) -> impl Iterator<Item = (ItemId, &Item)> {
        (self.world.descendants(Holder::Mobile(id))).filter(|(_, it)| !is_part_of_wearer(it.place))
    }

    fn funds(&self, id: MobileId) -> u64 {
        let coins = self
            .backpack(id)
            .map(|it| coins_in(&self.world, Holder::Item(it)));
        self.balance(id).saturating_add(coins.unwrap_or(0))
    }

    fn take_rent_prop(&mut self, id: MobileId, key: &str) -> Option<u64> {
        let value = number(&self.world.mobile(id)?.props, key)?;
        self.set_rent_prop(id, key, None);
        Some(value)
    }

    fn set_rent_prop(&mut self, id: MobileId, key: &str, value: Option<u64>) {
        self.edit_mobile(id, |mobile| match value {
            Some(value) => drop(mobile.props.insert(key.to_owned(), prop(value))),
            None => drop(mobile.props.remove(key)),
        });
    }
}

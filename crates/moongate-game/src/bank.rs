//! The bank box, and what bankers do with the gold in it. Each operation is all or nothing.

use moongate_values::Layer;
use moongate_world::{Holder, ItemId, Items, Limits, MobileId, Place, Plan};
use rand::Rng;
use rand::rngs::Xoshiro256PlusPlus;

use crate::gold::{
    FULL_PILE, Short, funds_in, give_coins, in_full, is_coin, new_check, set_worth, take_coins,
    take_funds, worth_of_check,
};
use crate::minting::{nature_of, random_place};
use crate::state::State;

pub(crate) const BOX_TEMPLATE: &str = "bank_box";
const MAX_CASHED_AT_ONCE: u64 = 125 * FULL_PILE as u64;

/// Why the bank did nothing. Scripts know these by their numbers, and 0 as success.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum BankRefusal {
    NotEnoughGold = 1,
    TooMuch,
    BackpackFull,
    BankFull,
    BadAmount,
    NoPlayer,
    NoBank,
    Busy,
    CheckTooSmall,
    CheckTooBig,
    NotInBank,
}

impl From<Short> for BankRefusal {
    fn from(_: Short) -> Self {
        Self::NotEnoughGold
    }
}

pub(crate) type BankResult = Result<(), BankRefusal>;

/// A player's box, which is made on first use.
pub(crate) fn plan_box(
    plan: &mut Plan,
    rng: &mut impl Rng,
    owner: MobileId,
) -> Result<ItemId, BankRefusal> {
    if let Some(existing) = plan.worn(owner, Layer::Bank) {
        return Ok(existing);
    }
    let template = plan.world().catalog().item(BOX_TEMPLATE);
    let nature = nature_of(plan, &template.ok_or(BankRefusal::NoBank)?.roll(rng));
    if !plan.world().facts(&nature).container {
        return Err(BankRefusal::NoBank);
    }
    let place = Place::Worn(owner, Layer::Bank);
    (plan.create(nature, 1, place, Limits::Waived)).or(Err(BankRefusal::NoBank))
}

/// What one operation works with.
struct Teller<'a> {
    plan: Plan<'a>,
    rng: &'a mut Xoshiro256PlusPlus,
    bank: ItemId,
    backpack: Option<ItemId>,
    limits: Limits,
}

impl Teller<'_> {
    fn credit(&mut self, amount: u64) -> BankResult {
        match give_coins(&mut self.plan, self.rng, self.bank, amount, self.limits) {
            0 => Ok(()),
            _ => Err(BankRefusal::BankFull),
        }
    }

    /// The coins may overload the backpack, unless it is at its limit already.
    fn pay_out(&mut self, amount: u64) -> BankResult {
        let backpack = self.backpack.ok_or(BankRefusal::BackpackFull)?;
        let plan = &mut self.plan;
        let facts = plan.item(backpack).map(|it| plan.world().facts(&it.nature));
        let facts = facts.filter(|_| self.limits == Limits::Enforced);
        let load = plan.weight_inside(Holder::Item(backpack));
        let is_at_its_weight = facts
            .and_then(|it| it.max_weight)
            .is_some_and(|max| load >= max);
        let slots = facts.and_then(|it| it.max_items).map(|max| max as usize);
        let slots = slots.map_or(usize::MAX, |max| max.max(plan.count_inside(backpack)));
        let unpaid = give_coins(plan, self.rng, backpack, amount, Limits::Waived);
        match is_at_its_weight || unpaid > 0 || plan.count_inside(backpack) > slots {
            true => Err(BankRefusal::BackpackFull),
            false => Ok(()),
        }
    }
}

impl State {
    pub(crate) fn bank_box(&self, owner: MobileId) -> Option<ItemId> {
        self.world.worn(owner, Layer::Bank)
    }

    pub(crate) fn is_bank_open(&self, owner: MobileId) -> bool {
        self.players.get(&owner).is_some_and(|it| it.is_bank_open)
    }

    /// Opens a living player's box until they move.
    pub(crate) fn open_bank(&mut self, owner: MobileId) -> bool {
        if self.is_dead(owner) || self.at_the_counter(owner, |_| Ok(())).is_err() {
            return false;
        }
        self.collect_arrears(owner);
        if let (Some(bank), Some(player)) = (self.bank_box(owner), self.players.get_mut(&owner)) {
            player.is_bank_open = true;
            self.open_container(owner, bank);
        }
        true
    }

    /// The caller closes the windows that are now out of reach.
    pub(crate) fn close_bank(&mut self, owner: MobileId) {
        if let Some(player) = self.players.get_mut(&owner) {
            player.is_bank_open = false;
        }
    }

    pub(crate) fn balance(&self, owner: MobileId) -> u64 {
        (self.bank_box(owner)).map_or(0, |bank| funds_in(&self.world, bank))
    }

    /// Takes what there is up to an amount, from the backpack and then the bank, and says how much.
    pub(crate) fn take_gold(&mut self, owner: MobileId, at_most: u64) -> u64 {
        let mut plan = self.plan();
        let owed = take_coins(&mut plan, self.backpack(owner), at_most);
        let owed = take_funds(&mut plan, self.bank_box(owner), owed);
        self.apply(plan.finish());
        at_most - owed
    }

    pub(crate) fn withdraw(&mut self, owner: MobileId, amount: u64) -> BankResult {
        if amount > self.settings().ultima.bank.max_withdraw.into() {
            return Err(BankRefusal::TooMuch);
        }
        self.at_the_counter(owner, |it| {
            in_full(take_funds(&mut it.plan, Some(it.bank), amount))?;
            it.pay_out(amount)
        })
    }

    pub(crate) fn deposit(&mut self, owner: MobileId, amount: u64) -> BankResult {
        self.at_the_counter(owner, |it| {
            in_full(take_coins(&mut it.plan, it.backpack, amount))?;
            it.credit(amount)
        })
    }

    /// Banks a pile of coins or a check. The caller has made sure that it is the player's.
    pub(crate) fn deposit_item(&mut self, owner: MobileId, id: ItemId) -> BankResult {
        let item = self.world.item(id).ok_or(BankRefusal::BadAmount)?;
        let coins = is_coin(&self.world, item).then_some(item.amount);
        if coins.is_none() && worth_of_check(&self.world, item).is_none() {
            return Err(BankRefusal::BadAmount);
        }
        self.at_the_counter(owner, |it| match coins {
            Some(coins) => {
                it.plan.delete(id).or(Err(BankRefusal::BadAmount))?;
                it.credit(coins.into())
            }
            None => {
                let place = random_place(&it.plan, it.rng, it.bank);
                (it.plan.move_to(id, place, it.limits)).or(Err(BankRefusal::BankFull))
            }
        })
    }

    pub(crate) fn write_check(&mut self, owner: MobileId, worth: u64) -> BankResult {
        let settings = &self.settings().ultima.bank;
        if worth < settings.min_check.into() {
            return Err(BankRefusal::CheckTooSmall);
        }
        if worth > settings.max_check.into() {
            return Err(BankRefusal::CheckTooBig);
        }
        self.at_the_counter(owner, |it| {
            in_full(take_coins(&mut it.plan, Some(it.bank), worth))?;
            let check = new_check(&it.plan, it.rng, worth).ok_or(BankRefusal::NoBank)?;
            let place = random_place(&it.plan, it.rng, it.bank);
            let created = it.plan.create(check, 1, place, it.limits);
            created.map(drop).or(Err(BankRefusal::BankFull))
        })
    }

    /// Turns a check in the open box into coins. What finds no room stays on the check.
    pub(crate) fn cash_check(&mut self, owner: MobileId, check: ItemId) -> BankResult {
        let worth = self.world.item(check);
        let worth = worth.and_then(|item| worth_of_check(&self.world, item));
        let worth = worth.ok_or(BankRefusal::BadAmount)?;
        let outermost = self.world.outermost(check).map(|(id, _)| id);
        if !self.is_bank_open(owner) || outermost != self.bank_box(owner) {
            return Err(BankRefusal::NotInBank);
        }
        // Cashed whole, it leaves its own slot to the coins.
        let whole = self.at_the_counter(owner, |it| {
            let is_gone = worth <= MAX_CASHED_AT_ONCE && set_worth(&mut it.plan, check, 0);
            is_gone.then_some(()).ok_or(BankRefusal::TooMuch)?;
            it.credit(worth)
        });
        whole.or_else(|_| {
            self.at_the_counter(owner, |it| {
                let asked = worth.min(MAX_CASHED_AT_ONCE);
                let paid = asked - give_coins(&mut it.plan, it.rng, it.bank, asked, it.limits);
                let is_drawn = paid > 0 && set_worth(&mut it.plan, check, worth - paid);
                is_drawn.then_some(()).ok_or(BankRefusal::BankFull)
            })
        })
    }

    fn at_the_counter(
        &mut self,
        owner: MobileId,
        operation: impl FnOnce(&mut Teller) -> BankResult,
    ) -> BankResult {
        self.players.get(&owner).ok_or(BankRefusal::NoPlayer)?;
        let (backpack, limits) = (self.backpack(owner), self.limits(owner));
        let mut plan = self.world.plan(self.now.wall);
        let mut teller = Teller {
            bank: plan_box(&mut plan, &mut self.rng, owner)?,
            plan,
            rng: &mut self.rng,
            backpack,
            limits,
        };
        operation(&mut teller)?;
        let change = teller.plan.finish();
        self.apply(change);
        Ok(())
    }
}

//! Coins and checks: counting them, and planning to take and to give them.

use moongate_world::{Holder, Item, ItemId, Items, Limits, Nature, Plan, Prop, World};
use rand::Rng;

use crate::minting::{nature_of, random_place};

/// The size of the piles that vendors and bankers make.
pub(crate) const FULL_PILE: u16 = 60_000;
pub(crate) const CHECK_TEMPLATE: &str = "bank_check";
const WORTH_PROP: &str = "bank.worth";

/// There is not that much gold. The plan may hold part of the payment, and must be dropped.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Short;

fn is_made_from(world: &World, item: &Item, id: &str) -> bool {
    let template = world.catalog().item(id);
    template.is_some_and(|it| it.id == world.template_id(&item.nature))
}

pub(crate) fn is_coin(world: &World, item: &Item) -> bool {
    let id = &world.catalog().settings().ultima.items.gold_template;
    is_made_from(world, item, id)
}

/// `None` for anything but a check.
pub(crate) fn worth_of_check(world: &World, item: &Item) -> Option<u64> {
    let Prop::Integer(worth @ 1..) = item.nature.props().get(WORTH_PROP)? else {
        return None;
    };
    let worth = worth.unsigned_abs().saturating_mul(item.amount.into());
    is_made_from(world, item, CHECK_TEMPLATE).then_some(worth)
}

/// The coins in a container or on a mobile, at any depth.
pub(crate) fn coins_in(items: &impl Items, holder: Holder) -> u64 {
    let piles = items.carried(holder);
    let coins = piles.filter(|(_, item)| is_coin(items.world(), item));
    coins.map(|(_, item)| u64::from(item.amount)).sum()
}

/// The coins and the checks in a container, at any depth.
pub(crate) fn funds_in(items: &impl Items, container: ItemId) -> u64 {
    let holder = Holder::Item(container);
    let checks = items.carried(holder);
    checks
        .filter_map(|(_, item)| worth_of_check(items.world(), item))
        .fold(coins_in(items, holder), u64::saturating_add)
}

/// Takes up to `amount` coins out of a container, and returns how many are still owed.
pub(crate) fn take_coins(plan: &mut Plan, container: Option<ItemId>, amount: u64) -> u64 {
    let worth = |world: &World, item: &Item| is_coin(world, item).then_some(item.amount.into());
    draw(plan, container, amount, worth, |plan, id, left| {
        plan.set_amount(id, u16::try_from(left).unwrap_or(0))
            .is_ok()
    })
}

/// Takes up to `amount` out of a bank box, coins before checks, and returns what is still owed.
pub(crate) fn take_funds(plan: &mut Plan, container: Option<ItemId>, amount: u64) -> u64 {
    let owed = take_coins(plan, container, amount);
    draw(plan, container, owed, worth_of_check, set_worth)
}

/// Turns what is still owed after a payment into its outcome.
pub(crate) fn in_full(owed: u64) -> Result<(), Short> {
    if owed == 0 { Ok(()) } else { Err(Short) }
}

/// Draws down the items that have a `worth`, oldest first.
fn draw(
    plan: &mut Plan,
    container: Option<ItemId>,
    mut owed: u64,
    worth: impl Fn(&World, &Item) -> Option<u64>,
    leave: impl Fn(&mut Plan, ItemId, u64) -> bool,
) -> u64 {
    let inside = container
        .iter()
        .flat_map(|it| plan.carried(Holder::Item(*it)));
    let sources = inside.filter_map(|(id, item)| Some((id, worth(plan.world(), item)?)));
    for (id, worth) in sources.collect::<Vec<_>>() {
        let taken = worth.min(owed);
        if taken > 0 && leave(plan, id, worth - taken) {
            owed -= taken;
        }
    }
    owed
}

/// Tops up the piles of a container, then makes new ones. Returns how many coins found no room.
pub(crate) fn give_coins(
    plan: &mut Plan,
    rng: &mut impl Rng,
    container: ItemId,
    mut amount: u64,
    limits: Limits,
) -> u64 {
    let Some(coin) = plan.world().catalog().gold_piles(1, rng).pop() else {
        return amount;
    };
    let coin = nature_of(plan, &coin);
    let share = |amount: u64, room: u16| u16::try_from(amount).map_or(room, |it| it.min(room));
    let piles = plan.children(Holder::Item(container));
    let piles = piles.filter(|(_, pile)| plan.world().can_stack(&coin, &pile.nature));
    let rooms = piles.map(|(id, pile)| (id, FULL_PILE.saturating_sub(pile.amount)));
    for (pile, room) in rooms.collect::<Vec<_>>() {
        let added = share(amount, room);
        if added > 0 && plan.grow(pile, added, limits).is_ok() {
            amount -= u64::from(added);
        }
    }
    while amount > 0 {
        let (added, place) = (share(amount, FULL_PILE), random_place(plan, rng, container));
        if plan.create(coin.clone(), added, place, limits).is_err() {
            break;
        }
        amount -= u64::from(added);
    }
    amount
}

/// A new check, unless the root lacks the template.
pub(crate) fn new_check(plan: &Plan, rng: &mut impl Rng, worth: u64) -> Option<Nature> {
    let template = plan.world().catalog().item(CHECK_TEMPLATE)?;
    let mut nature = nature_of(plan, &template.roll(rng));
    write_worth(&mut nature, worth);
    Some(nature)
}

/// Makes a check worth so much; at 0 it is gone. False if there is no such item.
pub(crate) fn set_worth(plan: &mut Plan, check: ItemId, worth: u64) -> bool {
    let outcome = match worth {
        0 => plan.delete(check),
        _ => {
            (plan.set_amount(check, 1)).and_then(|()| plan.edit(check, |it| write_worth(it, worth)))
        }
    };
    outcome.is_ok()
}

fn write_worth(nature: &mut Nature, worth: u64) {
    let worth = Prop::Integer(i64::try_from(worth).unwrap_or(i64::MAX));
    nature.edit_props(|props| drop(props.insert(WORTH_PROP.to_owned(), worth)));
}

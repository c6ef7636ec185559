//! `bank`: players' boxes and the gold in them.

use moongate_script::Api;
use moongate_values::Serial;
use moongate_world::{ItemId, Items, MobileId};

use crate::bank::BankRefusal::{self, BadAmount, Busy, NoPlayer};
use crate::bank::BankResult;
use crate::gold::worth_of_check;
use crate::state::State;

/// Going through a full box, in instructions.
const BOX_COST: u64 = 500;

/// In the order of [`BankRefusal`].
#[rustfmt::skip]
const RESULTS: &[&str] = &[
    "Ok", "NotEnoughGold", "TooMuch", "BackpackFull", "BankFull", "BadAmount", "NoPlayer", "NoBank",
    "Busy", "CheckTooSmall", "CheckTooBig", "NotInBank",
];

type WithAmount = fn(&mut State, MobileId, u64) -> BankResult;
type WithItem = fn(&mut State, MobileId, ItemId) -> BankResult;

pub(super) fn declare(api: &mut Api<State>) {
    api.numbers(
        "BankResultType",
        "How an operation of the bank ended. Anything but `Ok` has changed nothing.",
        RESULTS.iter().copied().zip(0..),
    );
    let mut bank = api.module(
        "bank",
        "Bank boxes. Where the player stands, and whether they are a criminal, is for the script to check.",
    );
    bank.action(
        "open",
        &["player"],
        "Opens a living player's box, until they move.",
        |state, player: Serial| Ok(state.open_bank(state.need_mobile(player)?.0)),
    )
    .cost(BOX_COST);
    bank.query(
        "is_open",
        &["player"],
        "Whether their box is open.",
        |state, player: Serial| {
            Ok((state.find_mobile(player)).is_some_and(|(id, _)| state.is_bank_open(id)))
        },
    );
    bank.action(
        "attend",
        &["player"],
        "True for the first banker to ask, until the player speaks again or half a second has passed.",
        |state, player: Serial| Ok(state.attend(state.need_mobile(player)?.0, "bank")),
    );
    bank.query(
        "balance",
        &["player"],
        "The coins and checks in their box.",
        |state, player: Serial| {
            Ok((state.find_mobile(player)).map_or(0, |(id, _)| integer(state.balance(id))))
        },
    )
    .cost(BOX_COST);
    bank.query(
        "worth",
        &["item"],
        "What a check is worth; 0 for anything else.",
        |state, item: Serial| {
            let worth =
                (state.find_item(item)).and_then(|(_, it)| worth_of_check(&state.world, it));
            Ok(worth.map_or(0, integer))
        },
    );

    #[rustfmt::skip]
    let with_amount: [(_, _, WithAmount); 3] = [
        ("withdraw", "Moves gold from the box to the backpack: coins first, then from checks. Gives a `BankResultType`.", State::withdraw),
        ("deposit", "Moves coins from the backpack to the box. Gives a `BankResultType`.", State::deposit),
        ("check", "Turns coins in the box into a check there. Gives a `BankResultType`.", State::write_check),
    ];
    for (name, doc, operation) in with_amount {
        let action = move |state: &mut State, (player, amount): (Serial, i64)| {
            let amount = u64::try_from(amount).ok().filter(|it| *it > 0);
            let given = customer(state, player).and_then(|it| Ok((it, amount.ok_or(BadAmount)?)));
            Ok(number(
                given.and_then(|(id, amount)| operation(state, id, amount)),
            ))
        };
        (bank.action(name, &["player", "amount"], doc, action)).cost(BOX_COST);
    }

    #[rustfmt::skip]
    let with_item: [(_, _, WithItem); 2] = [
        ("cash", "Turns a check in the open box into coins, at most 125 piles; the rest stays on the check. Gives a `BankResultType`.", State::cash_check),
        ("deposit_item", "Banks coins or a check that lie in the backpack, or that the player is dropping on the NPC. Gives a `BankResultType`.", deposit_own_item),
    ];
    for (name, doc, operation) in with_item {
        let action = move |state: &mut State, (player, item): (Serial, Serial)| {
            let item = ItemId::from_serial(item);
            let given = customer(state, player).and_then(|it| Ok((it, item.ok_or(BadAmount)?)));
            Ok(number(
                given.and_then(|(id, item)| operation(state, id, item)),
            ))
        };
        (bank.action(name, &["player", "item"], doc, action)).cost(BOX_COST);
    }
}

fn customer(state: &State, serial: Serial) -> Result<MobileId, BankRefusal> {
    let id = MobileId::from_serial(serial);
    id.filter(|id| state.players.contains_key(id))
        .ok_or(NoPlayer)
}

fn deposit_own_item(state: &mut State, player: MobileId, id: ItemId) -> BankResult {
    let (outermost, _) = state.world.outermost(id).ok_or(BadAmount)?;
    let is_at_hand = match state.is_on_offer(id) {
        true => state.world.carrier(id) == Some(player),
        false => state.backpack(player) == Some(outermost) && !state.is_held(id),
    };
    is_at_hand.then_some(()).ok_or(Busy)?;
    state.deposit_item(player, id)
}

fn number(result: BankResult) -> i64 {
    result.map_or_else(|refusal| refusal as i64, |()| 0)
}

fn integer(gold: u64) -> i64 {
    i64::try_from(gold).unwrap_or(i64::MAX)
}

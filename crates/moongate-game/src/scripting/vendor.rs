//! `vendor`: the windows of an NPC's shop.

use moongate_script::{Api, Module};
use moongate_values::Serial;
use moongate_world::MobileId;

use crate::state::State;

/// Listing a large shop, in instructions.
const OPEN_COST: u64 = 2000;

type Open = fn(&mut State, MobileId, MobileId) -> bool;

pub(super) fn declare(api: &mut Api<State>) {
    let mut vendor = api.module(
        "vendor",
        "Shops. The player must be alive, within 10 tiles and in sight, and is told of a refusal.",
    );
    vendor.query(
        "has_shop",
        &["npc"],
        "Whether a shop lists its template among its `vendors`.",
        |state, npc: Serial| Ok((state.find_npc(npc)).is_some_and(|(id, _)| state.keeps_a_shop(id))),
    );
    let windows: [(_, _, Open); 2] = [
        (
            ["open_buy", "open_buy_once"],
            "Shows the player its wares. False if no window opened.",
            State::show_wares,
        ),
        (
            ["open_sell", "open_sell_once"],
            "Shows the player what it would buy from them. False if no window opened.",
            State::show_sell_list,
        ),
    ];
    for (names, doc, open) in windows {
        declare_window(&mut vendor, names, doc, open);
    }
}

fn declare_window(
    vendor: &mut Module<'_, State>,
    [name, name_for_once]: [&'static str; 2],
    doc: &'static str,
    open: Open,
) {
    vendor
        .action(
            name,
            &["npc", "player"],
            doc,
            move |state, (npc, player): (Serial, Serial)| {
                let (npc, player) = (state.need_npc(npc)?.0, state.need_mobile(player)?.0);
                Ok(open(state, npc, player))
            },
        )
        .cost(OPEN_COST);
    vendor
        .action(
            name_for_once,
            &["npc", "player"],
            "The same, for speech that several vendors hear: only the first in reach to call it answers, until the player speaks again or half a second has passed.",
            move |state, (npc, player): (Serial, Serial)| {
                let (npc, player) = (state.need_npc(npc)?.0, state.need_mobile(player)?.0);
                let can_serve = state.keeps_a_shop(npc) && state.is_at_the_counter_of(npc, player);
                Ok(can_serve && state.attend(player, name) && open(state, npc, player))
            },
        )
        .cost(OPEN_COST);
}

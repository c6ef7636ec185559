//! `board`: bulletin boards.

use moongate_script::Api;
use moongate_values::Serial;

use crate::state::State;

/// Going through a full board, in instructions.
const OPEN_COST: u64 = 1000;

pub(super) fn declare(api: &mut Api<State>) {
    api.module("board", "Bulletin boards.")
        .action(
            "open",
            &["item", "player"],
            "Shows the item as a bulletin board, with the posts that are saved on it. False unless the player is within its `use_range`.",
            |state, (item, player): (Serial, Serial)| {
                let (item, player) = (state.need_item(item)?.0, state.need_mobile(player)?.0);
                Ok(state.open_board(player, item))
            },
        )
        .cost(OPEN_COST);
}

//! `law`: what a guard's script asks and does.

use moongate_script::Api;
use moongate_values::Serial;
use moongate_world::MobileId;

use super::effect::BROADCAST_COST;
use super::npc::senses::{LOOK_COST, Look, in_sight};
use crate::state::State;

pub(super) fn declare(api: &mut Api<State>) {
    let mut law = api.module("law", "Guards, and those whom they want.");
    law.query(
        "is_wanted",
        &["mobile"],
        "Whether it is a living criminal, murderer or NPC with the script `monster`, in a guarded region. Staff never are, and nobody is without `guards_enabled`.",
        |state, serial: Serial| {
            Ok(MobileId::from_serial(serial).is_some_and(|id| state.is_wanted(id)))
        },
    );
    law.query(
        "wanted_in_sight",
        &["guard", "range", "limit"],
        "As `npc.mobiles_in_sight`, for those who are wanted.",
        |state, look: Look| Ok(in_sight(state, look, |id, _| state.is_wanted(id))),
    )
    .cost(LOOK_COST);
    law.action(
        "punish",
        &["guard", "outlaw"],
        "Has an NPC kill a mobile in one blow; without `guards_kill_players` it starts a fight with a player. False unless its weapon reaches.",
        |state, (guard, outlaw): (Serial, Serial)| {
            let (guard, _) = state.need_npc(guard)?;
            Ok(MobileId::from_serial(outlaw).is_some_and(|it| state.punish(guard, it)))
        },
    )
    .cost(10 * BROADCAST_COST);
}

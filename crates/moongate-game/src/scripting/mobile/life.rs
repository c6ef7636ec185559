//! A mobile's needs, its crimes, and its death.

use moongate_script::{Module, ScriptError, script_class};
use moongate_values::{Notoriety, Serial};
use moongate_world::Mobile;

use super::{fact, test};
use crate::repute::notoriety;
use crate::scripting::effect::BROADCAST_COST;
use crate::scripting::values::require;
use crate::state::State;

script_class! {
    /// The murders that a mobile has been reported for.
    struct MurderCounts {
        /// Five make a murderer.
        kills: u16,
        /// These fade sooner.
        short_term: u16,
    }
}

pub(super) fn declare(mobile: &mut Module<'_, State>) {
    fact(
        mobile,
        "hunger",
        "From 20, sated, down to 0.",
        |_, _, it| Some(it.hunger),
    );
    fact(
        mobile,
        "thirst",
        "From 20, slaked, down to 0.",
        |_, _, it| Some(it.thirst),
    );
    mobile.action(
        "set_hunger",
        &["serial", "level"],
        "Sets its hunger, from 0 to 20.",
        |state, arguments| set_need(state, arguments, |it| &mut it.hunger),
    );
    mobile.action(
        "set_thirst",
        &["serial", "level"],
        "Sets its thirst, from 0 to 20.",
        |state, arguments| set_need(state, arguments, |it| &mut it.thirst),
    );

    test(
        mobile,
        "criminal",
        "Whether it is a criminal just now.",
        |_, _, it| it.repute.criminal_until.is_some(),
    );
    test(
        mobile,
        "is_murderer",
        "Whether it is a murderer.",
        |_, _, it| notoriety(it) == Notoriety::Murderer,
    );
    fact(mobile, "murders", "Its murders.", |_, _, it| {
        let (kills, short_term) = (it.repute.kills.count, it.repute.short_term.count);
        Some(MurderCounts { kills, short_term })
    });
    mobile
        .action(
            "set_murders",
            &["serial", "kills", "short_term"],
            "Sets its murders. Without `short_term`, that count stays.",
            |state, (serial, kills, short_term): (Serial, u16, Option<u16>)| {
                let (id, mobile) = state.need_mobile(serial)?;
                let short_term = short_term.unwrap_or(mobile.repute.short_term.count);
                state.set_murders(id, kills, short_term);
                Ok(true)
            },
        )
        .cost(BROADCAST_COST);
    mobile
        .action(
            "set_criminal",
            &["serial", "criminal"],
            "Makes it a criminal for `criminal_seconds` from now, or pardons it.",
            |state, (serial, is_criminal): (Serial, bool)| {
                state.set_criminal(state.need_mobile(serial)?.0, is_criminal);
                Ok(true)
            },
        )
        .cost(BROADCAST_COST);

    test(
        mobile,
        "is_dead",
        "Whether it is a player's ghost, or a human NPC in the 1.5 seconds of its fall.",
        |state, id, _| state.is_dead(id),
    );
    mobile
        .action(
            "kill",
            &["serial", "killer"],
            "Kills it, even if it is invulnerable. False if it is dead or its player is away.",
            |state, (serial, killer): (Serial, Option<Serial>)| {
                let killer = killer
                    .and_then(|it| state.find_mobile(it))
                    .map(|(id, _)| id);
                Ok(state.kill(state.need_mobile(serial)?.0, killer))
            },
        )
        .cost(10 * BROADCAST_COST);
    mobile
        .action(
            "resurrect",
            &["serial"],
            "Raises a player's ghost, or puts a fresh NPC in the place of an NPC's corpse.",
            |state, serial: Serial| match serial.is_mobile() {
                true => Ok(state.resurrect(state.need_mobile(serial)?.0)),
                false => Ok(state.raise_corpse(state.need_item(serial)?.0).is_some()),
            },
        )
        .cost(10 * BROADCAST_COST);
}

fn set_need(
    state: &mut State,
    (serial, level): (Serial, i64),
    need: fn(&mut Mobile) -> &mut u8,
) -> Result<bool, ScriptError> {
    let level = u8::try_from(level).unwrap_or(u8::MAX);
    require(level <= Mobile::SATED, "the level is from 0 to 20")?;
    *need(state.need_mobile_mut(serial)?.1) = level;
    Ok(true)
}

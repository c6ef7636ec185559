//! Changing a mobile's looks, state and place.

use moongate_script::{Module, ScriptError};
use moongate_values::{Hue, Serial};
use moongate_world::Mobile;

use crate::enchantments::Enchantment;
use crate::scripting::effect::BROADCAST_COST;
use crate::scripting::values::{Line, Map, require};
use crate::state::State;

const MAX_NAME_CHARACTERS: usize = 30;

pub(super) fn declare(mobile: &mut Module<'_, State>) {
    mobile
        .action(
            "set_name",
            &["serial", "name"],
            "Names it, in up to 30 characters.",
            set_name,
        )
        .cost(10 * BROADCAST_COST);
    mobile
        .action(
            "set_body",
            &["serial", "body"],
            "Gives it another body.",
            |state, (serial, body): (Serial, u16)| {
                require(body > 0, "a body's number is above 0")?;
                unmask(state, serial)?;
                restyle(state, serial, |it| it.body = body)
            },
        )
        .cost(BROADCAST_COST);
    mobile
        .action(
            "set_hue",
            &["serial", "hue"],
            "Colours its skin.",
            |state, (serial, hue): (Serial, Hue)| {
                unmask(state, serial)?;
                restyle(state, serial, |it| it.hue = hue)
            },
        )
        .cost(BROADCAST_COST);
    mobile
        .action(
            "set_hidden",
            &["serial", "hidden"],
            "Hides it from all but staff, or shows it. A player is shown again by a step, a word or a blow.",
            |state, (serial, hidden): (Serial, bool)| {
                state.set_hidden(state.need_mobile(serial)?.0, hidden);
                Ok(true)
            },
        )
        .cost(10 * BROADCAST_COST);
    mobile
        .action(
            "set_frozen",
            &["serial", "frozen"],
            "Keeps it from moving, or frees it. Leaving the world frees it too.",
            |state, (serial, frozen): (Serial, bool)| {
                restyle(state, serial, |it| it.frozen = frozen)
            },
        )
        .cost(BROADCAST_COST);
    mobile
        .action(
            "set_war_mode",
            &["serial", "on"],
            "Has it stand ready to fight, or at ease.",
            |state, (serial, on): (Serial, bool)| {
                state.set_war_mode(state.need_mobile(serial)?.0, on);
                Ok(true)
            },
        )
        .cost(BROADCAST_COST);
    mobile
        .action(
            "teleport",
            &["serial", "x", "y", "z", "map"],
            "Puts it there at once, or on the nearest spot where it can stand; on its own map unless told. False if a room's `only_for` keeps the player out.",
            |state, (serial, x, y, z, map): (Serial, u16, u16, i8, Option<Map>)| {
                let (id, mobile) = state.need_mobile(serial)?;
                let map = map.unwrap_or(Map(mobile.spot().map));
                let spot = state.arrival(state.need_on_a_map(map.at(x, y, z))?);
                Ok(state.teleport_if_admitted(id, spot))
            },
        )
        .cost(10 * BROADCAST_COST);
}

pub(super) fn check_name(name: &str) -> Result<(), ScriptError> {
    let length = name.chars().count();
    require(
        (1..=MAX_NAME_CHARACTERS).contains(&length),
        "a name has 1 to 30 characters",
    )
}

fn set_name(state: &mut State, (serial, Line(name)): (Serial, Line)) -> Result<bool, ScriptError> {
    check_name(&name)?;
    unmask(state, serial)?;
    let (id, mobile) = state.need_mobile_mut(serial)?;
    mobile.name = name;
    state.show_name(id);
    Ok(true)
}

/// The end of a disguise would undo a change that was made under it.
fn unmask(state: &mut State, serial: Serial) -> Result<(), ScriptError> {
    state.disenchant(state.need_mobile(serial)?.0, Enchantment::Disguise);
    Ok(())
}

fn restyle(
    state: &mut State,
    serial: Serial,
    change: impl FnOnce(&mut Mobile),
) -> Result<bool, ScriptError> {
    let (id, _) = state.need_mobile(serial)?;
    state.change_sight(id, |state| state.edit_mobile(id, change));
    state.dismount_if_unfit(id);
    Ok(true)
}

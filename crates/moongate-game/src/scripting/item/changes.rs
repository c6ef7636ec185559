//! Changing, moving and deleting items.

use moongate_script::{Enum, Module, ScriptError};
use moongate_values::{Graphic, Hue, Light, Named, Point3, Serial};
use moongate_world::{ItemId, Items, Limits, Nature, Place, Prop, Spot};

use super::making::CHANGE_COST;
use crate::appearance::LIGHT_PROP;
use crate::handling::is_for_clothes;
use crate::minting::random_place;
use crate::scripting::values::{Line, require};
use crate::state::State;

pub(super) fn declare(item: &mut Module<'_, State>) {
    declare_looks(item);
    item.action(
        "set_amount",
        &["serial", "amount"],
        "† Sets the size of its pile, from 1 to 65,535.",
        |state, (serial, amount): (Serial, u16)| {
            let (id, _) = state.need_loose_item(serial)?;
            require(amount > 0, "a pile has at least 1 item; use `item.delete`")?;
            set_amount(state, id, amount)
        },
    )
    .cost(CHANGE_COST);
    item.action(
        "consume",
        &["serial", "amount"],
        "† Takes 1, or the amount, from its pile, and deletes it at 0. False if it has too few.",
        |state, (serial, amount): (Serial, Option<u16>)| {
            let (id, item) = state.need_loose_item(serial)?;
            let left = item.amount.checked_sub(amount.unwrap_or(1));
            left.map_or(Ok(false), |left| set_amount(state, id, left))
        },
    )
    .cost(CHANGE_COST);
    item.action(
        "delete",
        &["serial"],
        "† Deletes it. False for a container that is not empty.",
        |state, serial: Serial| set_amount(state, state.need_loose_item(serial)?.0, 0),
    )
    .cost(CHANGE_COST);
    item.action(
        "carve",
        &["corpse", "carver"],
        "Puts what the dead mobile's `carve` table gives into a corpse within the carver's reach, once. The carver is told how it went.",
        |state, (corpse, carver): (Serial, Serial)| {
            Ok(state.carve(state.need_mobile(carver)?.0, state.need_item(corpse)?.0))
        },
    )
    .cost(10 * CHANGE_COST);
    item.action(
        "move_to",
        &["serial", "x", "y", "z"],
        "Moves an item that lies on the ground, on the same map. It starts to decay afresh.",
        move_to,
    )
    .cost(CHANGE_COST);
    item.action(
        "move_into",
        &["serial", "holder"],
        "† Moves it into a container or a mobile's backpack, past `max_items`, `max_weight` and the `can_` hooks. Never from one mobile to another.",
        move_into,
    )
    .cost(CHANGE_COST);
    item.action(
        "equip",
        &["serial", "mobile"],
        "† Puts it on a mobile whose layer for it is free. Never from one mobile to another.",
        equip,
    )
    .cost(CHANGE_COST);
}

fn declare_looks(item: &mut Module<'_, State>) {
    item.action(
        "set_name",
        &["serial", "name"],
        "† Names it; `nil` gives it its template's name again.",
        |state, (serial, name): (Serial, Option<Line>)| {
            let name = name.map(|Line(name)| name).filter(|name| !name.is_empty());
            edit(state, serial, |nature| nature.set_name(name))
        },
    )
    .cost(CHANGE_COST);
    item.action(
        "set_hue",
        &["serial", "hue"],
        "† Colours it.",
        |state, (serial, hue): (Serial, Hue)| edit(state, serial, |nature| nature.hue = hue),
    )
    .cost(CHANGE_COST);
    item.action(
        "set_item_id",
        &["serial", "graphic"],
        "Gives it another graphic, unless it is on a cursor.",
        |state, (serial, graphic): (Serial, Graphic)| {
            state.edit_item(state.need_unheld_item(serial)?, |it| it.graphic = graphic);
            Ok(true)
        },
    )
    .cost(CHANGE_COST);
    item.action(
        "set_light",
        &["serial", "light"],
        "Sets the shape of the light that its graphic gives, unless it is on a cursor. It is kept in the prop `light`; `nil` removes it.",
        |state, (serial, light): (Serial, Option<Enum<Light>>)| {
            let id = state.need_unheld_item(serial)?;
            let name = light.map(|Enum(light)| Prop::Text(light.name().to_owned()));
            state.set_item_prop(id, LIGHT_PROP.to_owned(), name);
            Ok(true)
        },
    )
    .cost(CHANGE_COST);
}

fn edit(
    state: &mut State,
    serial: Serial,
    edit: impl FnOnce(&mut Nature),
) -> Result<bool, ScriptError> {
    state.edit_item(state.need_loose_item(serial)?.0, edit);
    Ok(true)
}

fn set_amount(state: &mut State, id: ItemId, amount: u16) -> Result<bool, ScriptError> {
    if amount == 0 && state.world.count_inside(id) > 0 {
        return Ok(false);
    }
    let changed = state.change_items(|plan| plan.set_amount(id, amount));
    changed.map(|()| true).map_err(ScriptError::warning)
}

fn move_to(
    state: &mut State,
    (serial, x, y, z): (Serial, u16, u16, i8),
) -> Result<bool, ScriptError> {
    let (id, item) = state.need_item(serial)?;
    let Place::Ground(from) = item.place else {
        return Ok(false);
    };
    let to = state.need_on_a_map(Spot::new(from.map, Point3::new(x, y, z)))?;
    Ok(place(state, id, Place::Ground(to)))
}

fn move_into(state: &mut State, (serial, holder): (Serial, Serial)) -> Result<bool, ScriptError> {
    let (id, _) = state.need_loose_item(serial)?;
    let Some(container) = state.need_receptacle(holder)? else {
        return Ok(false);
    };
    if let Some(receiver) = state.world.carrier(container) {
        keeps_its_owner(state, id, receiver.serial())?;
    }
    let inside = random_place(&state.world, &mut state.rng, container);
    Ok(place(state, id, inside))
}

fn equip(state: &mut State, (serial, mobile): (Serial, Serial)) -> Result<bool, ScriptError> {
    let (id, item) = state.need_loose_item(serial)?;
    let (wearer, _) = state.need_mobile(mobile)?;
    keeps_its_owner(state, id, mobile)?;
    let layer = state.layer_for(wearer, &item.nature, None);
    Ok(is_for_clothes(layer) && place(state, id, Place::Worn(wearer, layer)))
}

fn keeps_its_owner(state: &State, id: ItemId, receiver: Serial) -> Result<(), ScriptError> {
    let owner = state.world.carrier(id);
    let is_kept = state.is_on_offer(id) || owner.is_none_or(|owner| owner.serial() == receiver);
    require(is_kept, "an item is never moved from one mobile to another")
}

fn place(state: &mut State, id: ItemId, place: Place) -> bool {
    (state.change_items(|plan| plan.move_to(id, place, Limits::Waived))).is_ok()
}

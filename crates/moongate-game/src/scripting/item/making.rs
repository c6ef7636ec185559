//! Making items. A container is made empty, whatever `loot` its template has.

use moongate_script::{Module, ScriptError};
use moongate_values::{Hue, Serial};
use moongate_world::{ItemId, Items, Limits, Nature, Place, Refusal};

use crate::minting::{add_inside, create_loot, nature_of};
use crate::scripting::values::{Map, require};
use crate::state::State;

/// The most that `add_loot` fills a container to.
const MAX_LOOT_ITEMS: usize = 125;
const MAX_ROLLS: u16 = 125;
/// Planning, applying and showing a change, in instructions.
pub(super) const CHANGE_COST: u64 = 100;

pub(super) fn declare(item: &mut Module<'_, State>) {
    item.action(
        "give",
        &["mobile", "template", "amount", "hue"],
        "Makes an item in the mobile's backpack, and returns it or the pile that it joined. `nil` if the backpack has no room for it.",
        give,
    )
    .cost(CHANGE_COST);
    item.action(
        "create",
        &["template", "map", "x", "y", "z", "amount"],
        "Makes an item on the ground.",
        create,
    )
    .cost(CHANGE_COST);
    item.action(
        "add_loot",
        &["holder", "table", "rolls"],
        "Rolls a loot table, once unless told, into a container or a mobile's backpack. It stops at 125 items there, and returns how many it added.",
        add_loot,
    )
    .cost(10 * CHANGE_COST);
}

fn give(
    state: &mut State,
    (mobile, template, amount, hue): (Serial, String, Option<u16>, Option<Hue>),
) -> Result<Option<Serial>, ScriptError> {
    let backpack = state.backpack(state.need_mobile(mobile)?.0);
    let (mut nature, amount) = roll(state, &template, amount)?;
    nature.hue = hue.unwrap_or(nature.hue);
    let Some(backpack) = backpack else {
        return Ok(None);
    };
    let mut plan = state.world.plan(state.now.wall);
    let given = add_inside(
        &mut plan,
        &mut state.rng,
        backpack,
        (nature, amount),
        Limits::Enforced,
    );
    state.apply(plan.finish());
    Ok(given.ok().map(ItemId::serial))
}

fn create(
    state: &mut State,
    (template, map, x, y, z, amount): (String, Map, u16, u16, i8, Option<u16>),
) -> Result<Option<Serial>, ScriptError> {
    let place = Place::Ground(state.need_on_a_map(map.at(x, y, z))?);
    let (nature, amount) = roll(state, &template, amount)?;
    let made = state.change_items(|plan| plan.create(nature, amount, place, Limits::Enforced));
    Ok(Some(made.map_err(ScriptError::warning)?.serial()))
}

fn roll(
    state: &mut State,
    template: &str,
    amount: Option<u16>,
) -> Result<(Nature, u16), ScriptError> {
    let rolled = state.need_template(template)?.roll(&mut state.rng);
    let (nature, amount) = (
        nature_of(&state.plan(), &rolled),
        amount.unwrap_or(rolled.amount),
    );
    let is_possible = amount == 1 || amount > 1 && state.world.can_stack(&nature, &nature);
    is_possible
        .then_some((nature, amount))
        .ok_or_else(|| ScriptError::warning(Refusal::BadAmount))
}

fn add_loot(
    state: &mut State,
    (holder, table, rolls): (Serial, String, Option<u16>),
) -> Result<u32, ScriptError> {
    let rolls = rolls.unwrap_or(1);
    require(
        rolls <= MAX_ROLLS,
        "a table is rolled at most 125 times at once",
    )?;
    let unknown = || ScriptError::warning(format!("unknown loot table `{table}`"));
    let table = state.world.catalog().loot(&table).ok_or_else(unknown)?;
    let Some(container) = state.need_receptacle(holder)? else {
        return Ok(0);
    };
    let (mut plan, mut added) = (state.world.plan(state.now.wall), 0);
    'rolling: for _ in 0..rolls {
        for rolled in table.roll(&mut state.rng) {
            if plan.count_inside(container) >= MAX_LOOT_ITEMS {
                break 'rolling;
            }
            match create_loot(&mut plan, &mut state.rng, container, &rolled) {
                Ok(made) => added += u32::from(made.is_some()),
                Err(_) => break 'rolling,
            }
        }
    }
    state.apply(plan.finish());
    Ok(added)
}

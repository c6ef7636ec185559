//! The timers that are saved with an item.

use std::time::Duration;

use moongate_script::{Module, ScriptError};
use moongate_values::Serial;
use moongate_world::{Item, WallTime};

use super::making::CHANGE_COST;
use crate::item_timers::timers_of;
use crate::scripting::values::require;
use crate::state::State;

const MAX_NAME_CHARACTERS: usize = 32;
const MAX_TIMERS: usize = 32;
const YEAR: Duration = Duration::from_hours(366 * 24);

pub(super) fn declare(item: &mut Module<'_, State>) {
    item.action(
        "start_timer",
        &["serial", "name", "seconds"],
        "Calls its `on_timer` once, in up to a year, or starts that timer afresh. The timer is saved, counts downtime and is looked at every second. An item has at most 32.",
        start,
    )
    .cost(CHANGE_COST);
    item.action(
        "stop_timer",
        &["serial", "name"],
        "Stops a timer. False if it is not running.",
        |state, (serial, name): (Serial, String)| {
            let (id, item) = state.need_item(serial)?;
            let was_running = due(item, &name).is_some();
            state.set_item_timer(id, &name, None);
            Ok(was_running)
        },
    )
    .cost(CHANGE_COST);
    item.query(
        "timer",
        &["serial", "name"],
        "The seconds that a timer has left, or `nil`.",
        |state, (serial, name): (Serial, String)| {
            let due = state
                .find_item(serial)
                .and_then(|(_, item)| due(item, &name));
            let left = due.map(|due| Duration::from_millis(due.0.saturating_sub(state.now.wall.0)));
            Ok(left.map(|left| left.as_secs_f64()))
        },
    );
}

fn start(
    state: &mut State,
    (serial, name, seconds): (Serial, String, f64),
) -> Result<bool, ScriptError> {
    let (id, item) = state.need_item(serial)?;
    let is_named = !name.trim().is_empty() && name.chars().count() <= MAX_NAME_CHARACTERS;
    require(is_named, "a timer's name has 1 to 32 characters")?;
    let delay = Duration::try_from_secs_f64(seconds).unwrap_or_default();
    require(
        !delay.is_zero() && delay <= YEAR,
        "the seconds are above 0 and at most a year",
    )?;
    let others = timers_of(item).filter(|(other, _)| *other != name);
    require(others.count() < MAX_TIMERS, "an item has at most 32 timers")?;
    state.set_item_timer(id, &name, Some(state.now.wall + delay));
    Ok(true)
}

fn due(item: &Item, name: &str) -> Option<WallTime> {
    timers_of(item).find_map(|(other, due)| (other == name).then_some(due))
}

//! `world`: the time and the region of a place.

use moongate_script::{Module, script_class};

use crate::scripting::values::Map;
use crate::state::State;

script_class! {
    /// A time of day in the game.
    struct TimeOfDay {
        /// From 0 to 23.
        hours: u8,
        /// From 0 to 59.
        minutes: u8,
    }
}

pub(super) fn declare(world: &mut Module<'_, State>) {
    world.query(
        "time",
        &["map", "x"],
        "The time of day there. It is later on each further map, and toward the east.",
        |state, (Map(map), x): (Map, u16)| {
            let time = state.time_at(map, x);
            let (hours, minutes) = (time.hours(), time.minutes());
            Ok(TimeOfDay { hours, minutes })
        },
    );
    world.query(
        "moon",
        &["map", "x"],
        "The phase of the map's moon there, a `MoonPhaseType`.",
        |state, (Map(map), x): (Map, u16)| Ok(state.moon_at(map, x)),
    );
    world.query(
        "region",
        &["map", "x", "y", "z"],
        "The name of the region there. One without a name goes by that of the region around it.",
        |state, (map, x, y, z): (Map, u16, u16, i8)| {
            Ok(state.region_name_at(map.at(x, y, z)).map(str::to_owned))
        },
    );
    world.query(
        "is_guarded",
        &["map", "x", "y", "z"],
        "Whether the region there is guarded.",
        |state, (map, x, y, z): (Map, u16, u16, i8)| Ok(state.is_guarded(map.at(x, y, z))),
    );
}

//! `world`: light, seasons and weather.

use moongate_script::{Enum, Module, ScriptError, ScriptValue, script_class};
use moongate_values::{Season, Serial};
use moongate_world::Spot;

use crate::climate::{MAX_DARKNESS, WEATHER_KINDS};
use crate::scripting::effect::BROADCAST_COST;
use crate::scripting::values::{Checked, Map, require};
use crate::state::State;

/// Looking at every player, in instructions.
const CHANGE_COST: u64 = 10 * BROADCAST_COST;

script_class! {
    /// The weather at a place.
    struct WeatherState {
        /// A `WeatherKindType`.
        kind: u8,
        /// From 10 to 70, or 0 when it is dry.
        density: u8,
        /// In the profile's degrees.
        temperature: i16,
    }
}

pub(super) fn declare(world: &mut Module<'_, State>) {
    declare_light(world);
    declare_seasons(world);
    declare_weather(world);
}

/// A query of where a mobile stands, which is `nil` for one that is on no map.
fn here<R: ScriptValue>(
    world: &mut Module<'_, State>,
    name: &'static str,
    doc: &'static str,
    read: fn(&State, Spot) -> R,
) {
    world.query(name, &["player"], doc, move |state, serial: Serial| {
        let spot = state
            .find_mobile(serial)
            .and_then(|(id, _)| state.spot_of(id));
        Ok(spot.map(|spot| read(state, spot)))
    });
}

fn declare_light(world: &mut Module<'_, State>) {
    here(
        world,
        "light_here",
        "How dark it is where the player stands, from 0 for day.",
        State::darkness_at,
    );
    world.query(
        "global_light",
        &[],
        "The darkness that was set for everywhere, if one was.",
        |state, ()| Ok(state.forced_darkness()),
    );
    world
        .action(
            "set_global_light",
            &["level"],
            "Makes it that dark everywhere, from 0 to 31, until it is cleared or the server stops.",
            |state, level: Checked<u8>| {
                let level = level.get()?;
                require(level <= MAX_DARKNESS, "a light level is from 0 to 31")?;
                state.force_darkness(Some(level));
                Ok(true)
            },
        )
        .cost(CHANGE_COST);
    world
        .action(
            "clear_global_light",
            &[],
            "Lets the light follow the time and the regions again.",
            |state, ()| {
                state.force_darkness(None);
                Ok(true)
            },
        )
        .cost(CHANGE_COST);
}

fn declare_seasons(world: &mut Module<'_, State>) {
    world.query(
        "season",
        &["map"],
        "The season of a map, where no region has its own.",
        |state, Map(map): Map| Ok(state.season_of(map).map(Enum)),
    );
    here(
        world,
        "season_here",
        "The season where the player stands.",
        |state, spot| Enum(state.season_at(spot)),
    );
    world
        .action(
            "set_season",
            &["player", "season"],
            "Sets the season of the player's map, until it is cleared or the server stops.",
            |state, (player, Enum(season)): (Serial, Enum<Season>)| {
                force_season(state, player, Some(season))
            },
        )
        .cost(CHANGE_COST);
    world
        .action(
            "clear_season",
            &["player"],
            "Gives the player's map its own season back.",
            |state, player: Serial| force_season(state, player, None),
        )
        .cost(CHANGE_COST);
}

fn force_season(
    state: &mut State,
    player: Serial,
    season: Option<Season>,
) -> Result<bool, ScriptError> {
    let spot = state.spot_of(state.need_mobile(player)?.0);
    Ok(spot
        .map(|spot| state.force_season(spot.map, season))
        .is_some())
}

fn declare_weather(world: &mut Module<'_, State>) {
    here(
        world,
        "weather",
        "The weather where the player stands. Under a roof it is dry.",
        |state, spot| {
            let weather = state.weather_at(spot);
            WeatherState {
                kind: weather.kind as u8,
                density: weather.density,
                temperature: weather.temperature,
            }
        },
    );
    here(
        world,
        "weather_profile",
        "The name of the weather profile where the player stands, or `\"none\"`.",
        |state, spot| state.weather_profile_at(spot).to_owned(),
    );
    world
        .action(
            "set_weather",
            &["player", "kind"],
            "Gives the profile where the player stands a `WeatherKindType` until the next game hour. False where there is no profile.",
            |state, (player, number): (Serial, i64)| {
                let mut kinds = WEATHER_KINDS.into_iter().map(|(_, kind)| kind);
                let unknown = || ScriptError::warning(format!("{number} is no `WeatherKindType`"));
                let kind = kinds.find(|kind| *kind as i64 == number).ok_or_else(unknown)?;
                let spot = state.spot_of(state.need_mobile(player)?.0);
                Ok(spot.is_some_and(|spot| state.force_weather(spot, kind)))
            },
        )
        .cost(CHANGE_COST);
}

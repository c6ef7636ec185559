//! `world`.

mod climate;
mod places;

use moongate_protocol::Sound;
use moongate_script::{Api, Module};
use moongate_values::{Direction, Named, Point3, Serial};
use moongate_world::{MobileId, Spot};

use super::effect::BROADCAST_COST;
use super::values::{Line, Location, Map, Range};
use crate::state::State;

/// How many tiles away a sound is heard.
const EARSHOT: u16 = 15;
/// A search of the sectors or a walk over the map, in instructions.
const SEARCH_COST: u64 = 100;

pub(super) fn declare(api: &mut Api<State>) {
    let mut world = api.module("world", "The shard as a whole.");
    world.query(
        "now",
        &[],
        "The seconds since the start of 1970.",
        |state, ()| Ok(i64::try_from(state.now.wall.0 / 1000).unwrap_or(i64::MAX)),
    );
    world
        .action(
            "broadcast",
            &["text"],
            "Shows a system message to every player.",
            |state, Line(text)| {
                state.broadcast(&text);
                Ok(true)
            },
        )
        .cost(10 * BROADCAST_COST);
    world
        .action(
            "play_sound",
            &["map", "x", "y", "z", "sound"],
            "Plays a sound to the players within 15 tiles.",
            |state, (map, x, y, z, sound): (Map, u16, u16, i8, u16)| {
                state.play_sound(state.need_on_a_map(map.at(x, y, z))?, sound);
                Ok(true)
            },
        )
        .cost(BROADCAST_COST);
    declare_searches(&mut world);
    declare_terrain(&mut world);
    places::declare(&mut world);
    climate::declare(&mut world);
}

fn declare_searches(world: &mut Module<'_, State>) {
    world
        .query("players", &[], "Every player in the world.", |state, ()| {
            Ok(state
                .online()
                .into_iter()
                .map(MobileId::serial)
                .collect::<Vec<_>>())
        })
        .cost(SEARCH_COST);
    world.query(
        "is_staff",
        &["player"],
        "Whether a game master or an administrator plays the mobile.",
        |state, serial: Serial| {
            Ok(MobileId::from_serial(serial).is_some_and(|id| state.is_staff(id)))
        },
    );
    world
        .query(
            "mobiles_in_range",
            &["map", "x", "y", "range"],
            "The mobiles within up to 32 tiles, at any height, nearest first.",
            |state, (map, x, y, Range(range)): (Map, u16, u16, Range)| {
                let centre = map.at(x, y, 0);
                let near = state.world.mobiles_near(centre, range);
                Ok(nearest_first(
                    centre,
                    near.map(|(id, at)| (id.serial(), at)),
                ))
            },
        )
        .cost(SEARCH_COST);
    world
        .query(
            "items_in_range",
            &["map", "x", "y", "range"],
            "The items on the ground within up to 32 tiles, at any height, nearest first.",
            |state, (map, x, y, Range(range)): (Map, u16, u16, Range)| {
                let centre = map.at(x, y, 0);
                let near = state.world.items_near(centre, range);
                Ok(nearest_first(
                    centre,
                    near.map(|(id, at)| (id.serial(), at)),
                ))
            },
        )
        .cost(SEARCH_COST);
    world.query(
        "is_occupied",
        &["map", "x", "y"],
        "Whether a mobile stands on the tile, at any height.",
        |state, (map, x, y): (Map, u16, u16)| {
            Ok(state
                .world
                .mobiles_near(map.at(x, y, 0), 0)
                .next()
                .is_some())
        },
    );
}

fn declare_terrain(world: &mut Module<'_, State>) {
    world.query(
        "is_water",
        &["map", "x", "y"],
        "Whether the land or a static of the tile is water.",
        |state, (Map(map), x, y): (Map, u16, u16)| Ok(state.is_water(map, x, y)),
    );
    world
        .query(
            "line_of_sight",
            &["map", "x1", "y1", "z1", "x2", "y2", "z2"],
            "Whether nothing stands between two points. Eyes are 14 above the feet.",
            |state, (map, x1, y1, z1, x2, y2, z2): (Map, u16, u16, i8, u16, u16, i8)| {
                Ok(state.is_line_clear(map.at(x1, y1, z1), Point3::new(x2, y2, z2)))
            },
        )
        .cost(SEARCH_COST);
    world
        .query(
            "standing_z",
            &["map", "x", "y", "z"],
            "The highest height, at or below `z`, at which one can stand on the tile.",
            |state, (map, x, y, z): (Map, u16, u16, i8)| Ok(state.footing_below(map.at(x, y, z))),
        )
        .cost(SEARCH_COST);
    world
        .query(
            "spot_beside",
            &["map", "x", "y", "z"],
            "A place that one step from there reaches.",
            |state, (map, x, y, z): (Map, u16, u16, i8)| {
                let mut ways = Direction::ALL.iter();
                Ok(ways
                    .find_map(|way| state.step_from(map.at(x, y, z), *way))
                    .map(Location::from))
            },
        )
        .cost(SEARCH_COST);
}

/// Of two as near, the lower serial first.
fn nearest_first(centre: Spot, things: impl Iterator<Item = (Serial, Point3)>) -> Vec<Serial> {
    let mut things: Vec<_> = things
        .map(|(serial, at)| (at.distance(centre.point), serial))
        .collect();
    things.sort_unstable();
    things.into_iter().map(|(_, serial)| serial).collect()
}

impl State {
    pub(crate) fn play_sound(&mut self, spot: Spot, sound: u16) {
        self.send_near(
            spot,
            EARSHOT,
            Sound {
                sound,
                at: spot.point,
            },
        );
    }
}

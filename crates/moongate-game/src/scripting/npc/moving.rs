//! Moving an NPC. Each call takes at most one step; the pace is the caller's.

use moongate_script::{Enum, Module, ScriptError};
use moongate_values::{Direction, Point3, Serial};

use crate::npcs::{Goal, Progress};
use crate::scripting::values::Range;
use crate::state::State;

/// A step, shown to those in view, in instructions.
const STEP_COST: u64 = 100;
const SEARCH_COST: u64 = 5000;

pub(super) fn declare(npc: &mut Module<'_, State>) {
    npc.action(
        "step",
        &["serial", "direction", "running"],
        "Turns it, then moves it one tile. False if the way is blocked.",
        |state, (serial, Enum(way), running): (Serial, Enum<Direction>, Option<bool>)| {
            let (id, mobile) = state.need_npc(serial)?;
            let ahead = mobile
                .spot()
                .point
                .step(way)
                .filter(|_| !mobile.is_held_still());
            let has_moved = state.step_npc(id, way, running == Some(true));
            if let Some(ahead) = ahead.filter(|_| !has_moved) {
                state.turn_npc(id, ahead);
            }
            Ok(has_moved)
        },
    )
    .cost(STEP_COST);
    npc.action(
        "step_away",
        &["serial", "other", "running"],
        "Moves it one tile away from a mobile. False if it is cornered, or the other is gone.",
        |state, (serial, other, running): (Serial, Serial, Option<bool>)| {
            let (id, _) = state.need_npc(serial)?;
            let threat = state
                .find_mobile(other)
                .and_then(|(other, _)| state.spot_of(other));
            Ok(threat.is_some_and(|it| state.step_away(id, it.point, running == Some(true))))
        },
    )
    .cost(STEP_COST);
    npc.action(
        "wander",
        &["serial"],
        "One step, straight on two times in three, within its home or back towards it.",
        |state, serial: Serial| Ok(state.wander(state.need_npc(serial)?.0)),
    )
    .cost(STEP_COST);
    npc.action(
        "walk_to",
        &["serial", "x", "y", "z", "range", "running"],
        "One step towards being within `range` of a tile, round walls and through doors. Returns `\"arrived\"`, `\"moving\"`, `\"blocked\"` or `\"no_path\"`.",
        walk_to,
    )
    .cost(5 * STEP_COST);
    npc.query(
        "find_path",
        &["serial", "x", "y", "z", "partial"],
        "The steps to a tile, from a search of at most 200 tiles, fewer among many items; `nil` if it found none. With `partial`, the steps to the nearest tile that it reached.",
        |state, (serial, x, y, z, partial): (Serial, u16, u16, Option<i8>, Option<bool>)| {
            let goal = Goal { x, y, z, range: 0 };
            let steps = state.find_npc(serial).and_then(|(id, _)| state.find_path(id, goal, partial == Some(true)));
            Ok(steps.map(|steps| steps.into_iter().map(Enum).collect::<Vec<_>>()))
        },
    )
    .cost(SEARCH_COST);
    npc.action(
        "face",
        &["serial", "x", "y"],
        "Turns it towards a tile.",
        |state, (serial, x, y): (Serial, u16, u16)| {
            state.turn_npc(state.need_npc(serial)?.0, Point3::new(x, y, 0));
            Ok(true)
        },
    );
    npc.action(
        "look_at",
        &["serial", "other"],
        "Turns it towards a mobile or an item.",
        |state, (serial, other): (Serial, Serial)| {
            let (id, _) = state.need_npc(serial)?;
            Ok(state
                .need_spot_of(other)?
                .map(|it| state.turn_npc(id, it.point))
                .is_some())
        },
    );
    npc.query(
        "distance_to",
        &["serial", "x", "y"],
        "How many steps away a tile is on open ground.",
        |state, (serial, x, y): (Serial, u16, u16)| {
            Ok(state
                .find_npc(serial)
                .map(|(_, it)| it.spot().point.distance(Point3::new(x, y, 0))))
        },
    );
}

fn walk_to(
    state: &mut State,
    (serial, x, y, z, range, running): (Serial, u16, u16, Option<i8>, Option<Range>, Option<bool>),
) -> Result<Option<String>, ScriptError> {
    let (id, _) = state.need_npc(serial)?;
    let range = range.map_or(0, |Range(range)| range);
    let progress = match state.walk_to(id, Goal { x, y, z, range }, running == Some(true)) {
        Progress::Arrived => "arrived",
        Progress::Moving => "moving",
        Progress::Blocked => "blocked",
        Progress::NoPath => "no_path",
    };
    Ok(Some(progress.to_owned()))
}

//! Whom an NPC has around it. It never sees staff or the hidden.

use moongate_script::{Module, ScriptError};
use moongate_values::Serial;
use moongate_world::{Mobile, MobileId};

use crate::scripting::values::Range;
use crate::state::State;

const USUAL_RANGE: Range = Range(16);
/// In a crowd, the lines of sight that one call follows.
const MAX_LOOKS: usize = 64;
pub(crate) const LOOK_COST: u64 = 300;

pub(crate) type Look = (Serial, Option<Range>, Option<u16>);

pub(super) fn declare(npc: &mut Module<'_, State>) {
    npc.query(
        "nearby",
        &["serial", "range", "kind"],
        "The others within up to 32 tiles, seen or not, nearest first: `\"npcs\"` unless told `\"players\"` or `\"all\"`.",
        nearby,
    )
    .cost(LOOK_COST);
    npc.query(
        "can_see",
        &["serial", "other", "range", "in_sight"],
        "Whether a living mobile is within 16 tiles, or the range, and in its line of sight unless `in_sight` is false.",
        |state, (serial, other, range, in_sight): (Serial, Serial, Option<Range>, Option<bool>)| {
            let Range(range) = range.unwrap_or(USUAL_RANGE);
            let Some(((_, own), (id, other))) = state.find_npc(serial).zip(state.find_mobile(other)) else {
                return Ok(false);
            };
            Ok(own.spot().is_within(range, other.spot())
                && !other.is_dead()
                && is_noticeable(state, id, other)
                && (in_sight == Some(false) || state.has_sight_of_eyes(own.spot(), other.spot())))
        },
    )
    .cost(LOOK_COST / 10);
    npc.query(
        "players_in_sight",
        &["serial", "range", "limit"],
        "The living players that it sees within 16 tiles, or the range, nearest first; at most 64.",
        |state, look: Look| {
            Ok(in_sight(state, look, |_, it| {
                it.npc.is_none() && !it.is_dead()
            }))
        },
    )
    .cost(LOOK_COST);
    npc.query(
        "mobiles_in_sight",
        &["serial", "range", "limit"],
        "As `players_in_sight`, with NPCs too.",
        |state, look: Look| Ok(in_sight(state, look, |_, it| !it.is_dead())),
    )
    .cost(LOOK_COST);
    npc.query(
        "ghosts_in_sight",
        &["serial", "range", "limit"],
        "As `players_in_sight`, for the dead.",
        |state, look: Look| Ok(in_sight(state, look, |_, it| it.is_dead())),
    )
    .cost(LOOK_COST);
}

fn nearby(
    state: &State,
    (serial, Range(range), kind): (Serial, Range, Option<String>),
) -> Result<Vec<Serial>, ScriptError> {
    let is_wanted: fn(&Mobile) -> bool = match kind.as_deref().unwrap_or("npcs") {
        "npcs" => |it| it.npc.is_some(),
        "players" => |it| it.npc.is_none(),
        "all" => |_| true,
        _ => {
            return Err(ScriptError::new(
                "the kind is \"npcs\", \"players\" or \"all\"",
            ));
        }
    };
    let others = others(state, serial, range, |_, it| is_wanted(it)).into_iter();
    Ok(others.map(|(_, id, _)| id.serial()).collect())
}

pub(crate) fn in_sight(
    state: &State,
    (serial, range, limit): Look,
    is_wanted: impl Fn(MobileId, &Mobile) -> bool,
) -> Vec<Serial> {
    let Some(eyes) = state.find_npc(serial).map(|(_, it)| it.spot()) else {
        return Vec::new();
    };
    let near = others(state, serial, range.unwrap_or(USUAL_RANGE).0, is_wanted).into_iter();
    let near = near
        .filter(|(_, id, it)| is_noticeable(state, *id, it))
        .take(MAX_LOOKS);
    let seen = near.filter(|(.., it)| state.has_sight_of_eyes(eyes, it.spot()));
    seen.take(limit.map_or(MAX_LOOKS, usize::from))
        .map(|(_, id, _)| id.serial())
        .collect()
}

/// With their distances, nearest first.
fn others(
    state: &State,
    serial: Serial,
    range: u16,
    is_wanted: impl Fn(MobileId, &Mobile) -> bool,
) -> Vec<(u16, MobileId, &Mobile)> {
    let Some((own, spot)) = state.find_npc(serial).map(|(id, it)| (id, it.spot())) else {
        return Vec::new();
    };
    let near = state
        .world
        .mobiles_near(spot, range)
        .filter(|(id, _)| *id != own);
    let found =
        near.filter_map(|(id, at)| Some((at.distance(spot.point), id, state.world.mobile(id)?)));
    let mut found: Vec<_> = found.filter(|(_, id, it)| is_wanted(*id, it)).collect();
    found.sort_unstable_by_key(|(distance, id, _)| (*distance, *id));
    found
}

fn is_noticeable(state: &State, id: MobileId, mobile: &Mobile) -> bool {
    mobile.is_on_map() && !mobile.hidden && !state.is_staff(id) && !state.is_falling(id)
}

//! `jail`.

use moongate_script::{Api, Enum, ScriptError, script_class};
use moongate_values::{MapId, Serial};
use moongate_world::MobileId;

use crate::jail::{JailResult, Warrant};
use crate::state::State;

/// Reading every sentence, in instructions.
const LIST_COST: u64 = 1000;

const RESULTS: [(&str, JailResult); 9] = [
    ("Ok", JailResult::Ok),
    ("Disabled", JailResult::Disabled),
    ("NoSuchCell", JailResult::NoSuchCell),
    ("CellOccupied", JailResult::CellOccupied),
    ("BadDays", JailResult::BadDays),
    ("NotInWorld", JailResult::NotInWorld),
    ("Refused", JailResult::Refused),
    ("MapNotLoaded", JailResult::MapNotLoaded),
    ("Pending", JailResult::Pending),
];

script_class! {
    /// A cell of `data/jail.toml`. The fields from `prisoner` on are set while it is taken.
    struct JailCell {
        /// Its number.
        number: u16,
        /// The map.
        map: Enum<MapId>,
        /// Tiles east.
        x: u16,
        /// Tiles south.
        y: u16,
        /// The height.
        z: i8,
        /// Who has it.
        prisoner: Option<Serial>,
        /// Their name when they were sentenced.
        name: Option<String>,
        /// As in `JailSentence`.
        seconds_left: Option<u32>,
        /// As in `JailSentence`.
        reason: Option<String>,
        /// As in `JailSentence`.
        pending: Option<bool>,
    }
}

script_class! {
    /// What a prisoner has been sentenced to.
    struct JailSentence {
        /// The cell's number.
        cell: u16,
        /// The whole term, in real days.
        days: u16,
        /// 0 once it is served and only the release is awaited.
        seconds_left: u32,
        /// The name of whoever passed it.
        by: String,
        /// It may be empty.
        reason: String,
        /// Whether the term has yet to start, at the player's next log-in.
        pending: bool,
    }
}

pub(super) fn declare(api: &mut Api<State>) {
    api.numbers(
        "JailResultType",
        "What came of `jail.send`.",
        RESULTS.map(|(name, result)| (name, result as i64)),
    );
    let mut jail = api.module("jail", "The jail of `data/jail.toml`.");
    jail.query(
        "cells",
        &[],
        "The cells, in the file's order; none without the file.",
        |state, ()| Ok(cells(state)),
    )
    .cost(LIST_COST);
    jail.query(
        "sentence",
        &["serial"],
        "A mobile's sentence, or `nil`.",
        |state, serial: Serial| {
            let sentence = MobileId::from_serial(serial).and_then(|id| state.sentence(id));
            Ok(sentence.map(|it| JailSentence {
                cell: it.cell,
                days: it.days,
                seconds_left: it.seconds_left(state.now.wall),
                pending: it.is_pending(),
                by: it.by,
                reason: it.reason,
            }))
        },
    );
    jail.query("max_days", &[], "The longest sentence.", |state, ()| {
        Ok(state.settings().ultima.jail.max_days)
    });
    jail.action(
        "send",
        &["serial", "cell", "days", "by", "reason"],
        "Jails a player or an NPC, and returns a `JailResultType`. `by` must rank higher: an NPC counts as a game master, and `nil` as an administrator.",
        send,
    )
    .cost(LIST_COST);
    jail.action(
        "release",
        &["serial"],
        "Ends a sentence early, without fine or note. False if there is none.",
        |state, serial: Serial| Ok(state.release(state.need_mobile(serial)?.0)),
    )
    .cost(LIST_COST);
}

fn send(
    state: &mut State,
    (serial, cell, days, by, reason): (Serial, i64, i64, Option<Serial>, Option<String>),
) -> Result<u8, ScriptError> {
    let find = |serial| state.find_mobile(serial).map(|(id, _)| id);
    let judge = by.and_then(find);
    let Some(id) = find(serial).filter(|_| judge.is_some() == by.is_some()) else {
        return Ok(JailResult::NotInWorld as u8);
    };
    // No cell and no term is 0.
    let warrant = Warrant {
        cell: cell.try_into().unwrap_or(0),
        days: days.try_into().unwrap_or(0),
        by: judge,
        level: state.authority(judge),
        reason: &reason.unwrap_or_default(),
    };
    Ok(state.jail(id, &warrant) as u8)
}

fn cells(state: &State) -> Vec<JailCell> {
    let Some(jail) = state.catalog().jail() else {
        return Vec::new();
    };
    let sentences = state.sentences();
    let cells = jail.cell.iter().map(|cell| {
        let found = sentences.binary_search_by_key(&cell.number, |(_, it)| it.cell);
        let taken = found.ok().map(|index| &sentences[index]);
        let sentence = taken.map(|(_, sentence)| sentence);
        JailCell {
            number: cell.number,
            map: Enum(jail.map),
            x: cell.location.x,
            y: cell.location.y,
            z: cell.location.z,
            prisoner: taken.map(|(id, _)| id.serial()),
            name: sentence.map(|it| it.name.clone()),
            seconds_left: sentence.map(|it| it.seconds_left(state.now.wall)),
            reason: sentence.map(|it| it.reason.clone()),
            pending: sentence.map(|it| it.is_pending()),
        }
    });
    cells.collect()
}

//! Rooms and their exits.

use std::collections::HashSet;

use moongate_templates::values::Sector;
use moongate_templates::{Catalog, RoomTemplate};

use crate::Config;
use crate::findings::{Findings, listed};
use crate::rules::exits::*;
use crate::rules::rooms::*;
use crate::subject::Subject;

pub(super) fn check(catalog: &Catalog, config: &Config, findings: &mut Findings<'_>) {
    let reached = reached(catalog);
    let exits = catalog.rooms().iter().flat_map(|room| &room.exit);
    let targets: HashSet<_> = exits.map(|exit| &exit.to).collect();
    for room in catalog.rooms() {
        let subject = &Subject::room(catalog, room);
        check_text(room, subject, config, findings);
        check_flags(room, subject, findings);
        if !reached.contains(room.id.as_str()) {
            findings.add(
                UNREACHABLE_ROOM,
                subject,
                "id",
                "cannot be reached by exits",
            );
        }
        if room.death_trap && !targets.contains(&room.id) {
            let fault = "is a death trap to which no exit leads, so no room warns of it";
            (findings.add(UNWARNED_DEATH_TRAP, subject, "death_trap", fault))
                .mend("give the room beside it an exit to it, and a warning in its description");
        }
        for index in 0..room.exit.len() {
            check_exit(catalog, room, index, config, findings);
        }
    }
}

fn check_text(
    room: &RoomTemplate,
    subject: &Subject<'_>,
    config: &Config,
    findings: &mut Findings<'_>,
) {
    let count = room.description.split_whitespace().count();
    let least = config.thresholds().description_words;
    if count < least as usize {
        let fault = format!("has a short description: {count} of at least {least} words");
        findings.add(SHORT_DESCRIPTION, subject, "description", fault);
    }
    if let Some(phrase) = config.words.travel.find_in(&room.description) {
        let fault = format!("assumes which way the reader is going: \"{phrase}\"");
        findings.add(TRAVEL_DIRECTION, subject, "description", fault);
    }
    if room.extra.is_empty() {
        findings.add(NO_EXTRAS, subject, "id", "has no extras");
    }
}

fn check_flags(room: &RoomTemplate, subject: &Subject<'_>, findings: &mut Findings<'_>) {
    if room.death_trap {
        findings.add(DEATH_TRAP, subject, "death_trap", "is a death trap");
    }
    let flags = [("peaceful", room.peaceful), ("no_mob", room.no_mob)];
    if let Some((flag, _)) = flags
        .iter()
        .find(|(_, is_set)| *is_set && room.reason.is_empty())
    {
        findings.add(
            UNEXPLAINED_FLAG,
            subject,
            flag,
            format!("is `{flag}` with no reason"),
        );
    }
    if room.sector == Some(Sector::Inside) && !room.indoors {
        findings.add(
            INSIDE_NOT_INDOORS,
            subject,
            "sector",
            "is `inside` and not `indoors`",
        );
    }
}

fn check_exit(
    catalog: &Catalog,
    room: &RoomTemplate,
    index: usize,
    config: &Config,
    findings: &mut Findings<'_>,
) {
    let (exit, words) = (&room.exit[index], &config.words);
    let subject = &Subject::exit(catalog, room, index);
    let Some(to) = catalog.room(&exit.to) else {
        return;
    };
    let back = exit.direction.opposite();
    let has_way_back = (to.exit.iter()).any(|it| it.direction == back && it.to == room.id);
    if !has_way_back && !to.death_trap && exit.reason.is_empty() {
        let fault = format!("leads to `{}`, whose exit {back} does not lead back", to.id);
        findings.add(NO_WAY_BACK, subject, "to", fault);
    }
    if to.death_trap && !room.death_trap && words.warnings.find_in(&room.description).is_none() {
        let fault = format!(
            "leads to the death trap `{}`, and its room gives no warning",
            to.id
        );
        findings.add(UNWARNED_DEATH_TRAP, subject, "to", fault);
    }
    let compass = words.compass.among(&exit.keywords);
    if !compass.is_empty() {
        let fault = format!("has {} among its keywords", listed(compass));
        findings.add(COMPASS_KEYWORD, subject, "keywords", fault);
    }
    if exit.door && words.doors.find_in(&exit.keywords.join(" ")).is_none() {
        findings.add(
            NO_DOOR_KEYWORD,
            subject,
            "door",
            "is a door, and no keyword says so",
        );
    }
}

/// The rooms that exits lead to from where players arrive.
fn reached(catalog: &Catalog) -> HashSet<&str> {
    let first_rooms = catalog.areas().iter().filter_map(|it| it.rooms().first());
    // Druids come to these through the trees.
    let trees = (catalog.rooms().iter()).filter(|it| it.sector == Some(Sector::Tree));
    let mut waiting = Vec::from_iter(first_rooms.chain(trees));
    let mut reached = HashSet::new();
    while let Some(room) = waiting.pop() {
        if reached.insert(room.id.as_str()) {
            waiting.extend(room.exit.iter().filter_map(|exit| catalog.room(&exit.to)));
        }
    }
    reached
}

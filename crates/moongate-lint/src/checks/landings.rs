//! Teleporters and passages that lead into a wall.

use std::collections::HashSet;

use moongate_templates::Catalog;

use crate::findings::Findings;
use crate::outside::{Landing, Outside, Way};
use crate::rules::any_root::BLOCKED_TELEPORTER;
use crate::subject::Subject;

pub(super) fn check(catalog: &Catalog, outside: &Outside, findings: &mut Findings<'_>) {
    // A block for two maps is reported for the first.
    let mut seen = HashSet::new();
    for Landing { map, point, way } in outside.blocked.iter().filter(|it| seen.insert(it.way)) {
        let (subject, key) = match *way {
            Way::Teleporter { file, block } => (
                Subject::teleporter(&catalog.decorations()[file], block),
                "props.point_dest",
            ),
            Way::Passage { room, exit } => (
                Subject::exit(catalog, &catalog.rooms()[room], exit),
                "arrive",
            ),
        };
        let fault = format!("lands at {point} on {map}, where nobody can stand");
        findings.add(BLOCKED_TELEPORTER, &subject, key, fault);
    }
}

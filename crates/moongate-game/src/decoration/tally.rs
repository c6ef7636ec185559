//! What a run of `.decorate` has done, and its report.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use moongate_world::Spot;
use tracing::warn;

use crate::messages::Message;
use crate::speech::one_line;
use crate::state::State;

const MAX_WARNINGS: usize = 100;
/// How many kinds one line of the report names, and how much of each name.
const MAX_KINDS: usize = 10;
const MAX_KIND_CHARACTERS: usize = 40;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Done {
    Placed,
    Upgraded,
    Present,
}

/// Why a placement was not made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Skip {
    NoTemplate(&'static str),
    NoSuchMap,
    Addon,
    Unsupported,
    NoGraphic,
    OffTheMap,
    NoDestination,
    LeadsOffTheMap,
    Furnished,
    TileFull,
}

#[derive(Default)]
pub(super) struct Tally {
    placed: usize,
    upgraded: usize,
    present: usize,
    /// For each reason, how many of each kind.
    skipped: BTreeMap<Skip, BTreeMap<String, usize>>,
    /// Those that the log is to name one by one: why, and which.
    faults: Vec<(Skip, String)>,
    pub(super) moongates: usize,
    pub(super) town_doors: usize,
    pub(super) double_doors: usize,
}

impl Tally {
    pub(super) fn count(&mut self, outcome: Result<Done, Skip>, kind: &str, at: Spot, file: &str) {
        match outcome {
            Ok(Done::Placed) => self.placed += 1,
            Ok(Done::Upgraded) => self.upgraded += 1,
            Ok(Done::Present) => self.present += 1,
            Err(why) => {
                let kind = one_line(kind, MAX_KIND_CHARACTERS);
                // The reasons before this one hold for a whole kind or map.
                if why >= Skip::NoGraphic && self.faults.len() < MAX_WARNINGS {
                    (self.faults).push((why, format!("{kind} at {at}, from {file}")));
                }
                *(self.skipped.entry(why).or_default().entry(kind)).or_default() += 1;
            }
        }
    }

    /// Grows whenever the world is changed.
    pub(super) fn changes(&self) -> usize {
        self.placed + self.upgraded + self.double_doors
    }
}

impl State {
    /// Also logs the placements that are at fault.
    pub(super) fn report(&self, tally: &Tally) -> String {
        for (why, which) in &tally.faults {
            warn!("not placed ({}): {which}", self.reason(*why));
        }
        let skipped: usize = tally.skipped.values().flat_map(BTreeMap::values).sum();
        let mut lines = vec![
            self.text(
                Message::Decorated,
                &[&tally.placed, &tally.upgraded, &tally.present, &skipped],
            ),
            self.text(
                Message::DecoratedAmong,
                &[&tally.town_doors, &tally.moongates, &tally.double_doors],
            ),
        ];
        for (why, kinds) in &tally.skipped {
            let (count, why): (usize, _) = (kinds.values().sum(), self.reason(*why));
            lines.push(self.text(Message::Skipped, &[&count, &why, &commonest(kinds)]));
        }
        lines.join("\n")
    }

    fn reason(&self, why: Skip) -> String {
        let message = match why {
            Skip::NoTemplate(id) => return self.text(Message::SkipNoTemplate, &[&id]),
            Skip::NoSuchMap => Message::SkipNoSuchMap,
            Skip::Addon => Message::SkipAddon,
            Skip::Unsupported => Message::SkipUnsupported,
            Skip::NoGraphic => Message::SkipNoGraphic,
            Skip::OffTheMap => Message::SkipOffTheMap,
            Skip::NoDestination => Message::SkipNoDestination,
            Skip::LeadsOffTheMap => Message::SkipLeadsOffTheMap,
            Skip::Furnished => Message::SkipFurnished,
            Skip::TileFull => Message::SkipTileFull,
        };
        self.text(message, &[])
    }
}

fn commonest(kinds: &BTreeMap<String, usize>) -> String {
    let mut kinds: Vec<_> = kinds.iter().collect();
    kinds.sort_by_key(|(_, count)| Reverse(**count));
    let named = kinds.iter().take(MAX_KINDS);
    let mut parts: Vec<_> = named.map(|(kind, n)| format!("{kind} {n}")).collect();
    parts.extend((kinds.len() > MAX_KINDS).then(|| "…".to_owned()));
    parts.join(", ")
}

//! Applies the rules, one module for each kind of thing judged.

mod areas;
mod items;
mod landings;
mod npcs;
mod prices;
mod quests;
mod rooms;
mod scripts;
mod texts;
mod unused;

use crate::findings::Findings;
use crate::survey::Survey;
use crate::{Config, Outside};

pub(crate) fn run(
    survey: &Survey<'_>,
    config: &Config,
    outside: &Outside,
    findings: &mut Findings<'_>,
) {
    areas::check(survey, config.thresholds(), findings);
    quests::check(survey, findings);
    rooms::check(survey.catalog, config, findings);
    items::check(survey, config, findings);
    npcs::check(survey, config, findings);
    unused::check(survey, outside, findings);
    scripts::check(survey.catalog, findings);
    prices::check(survey.catalog, findings);
    landings::check(survey.catalog, outside, findings);
}

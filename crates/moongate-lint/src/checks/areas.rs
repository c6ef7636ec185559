//! An area as a whole.

use moongate_templates::content::LintThresholds;
use moongate_templates::{Catalog, ItemTemplate};

use super::items::is_wearable;
use crate::findings::{Findings, exceeds, listed};
use crate::rules::areas::*;
use crate::rules::items::MOSTLY_PLAIN_ITEMS;
use crate::subject::Subject;
use crate::survey::{AreaSurvey, Survey};

pub(super) fn check(survey: &Survey<'_>, limits: &LintThresholds, findings: &mut Findings<'_>) {
    for found in &survey.areas {
        let (area, subject) = (found.area, &Subject::area(found.area));
        if area.story.is_empty() {
            findings.add(NO_STORY, subject, "story", "has no story");
        }
        for (zone, rooms) in area.zones() {
            let (count, most) = (rooms.len(), limits.zone_rooms);
            if count > most as usize {
                let index = area.zone.iter().position(|it| it.id == zone);
                let key = index.map_or("name".to_owned(), |index| format!("zone.{index}.id"));
                let fault = format!("has {count} rooms in the zone `{zone}`, more than {most}");
                findings.add(LARGE_ZONE, subject, &key, fault);
            }
        }
        check_shares(survey.catalog, found, limits, findings);
        if let Some(fault) = uneven_experience(survey.catalog, found, limits) {
            findings.add(UNEVEN_EXPERIENCE, subject, "name", fault);
        }
        for npc in found
            .npcs
            .iter()
            .filter(|it| it.template.immortal != Some(true))
        {
            if let (Some(level), Some(levels)) = (npc.template.level, area.levels)
                && let (lowest, highest) = (levels.lowest(), levels.highest())
                && !(lowest..=highest).contains(&level.into())
            {
                let id = area.id();
                let fault =
                    format!("has level {level}, and `{id}` is for levels {lowest} to {highest}");
                findings.add(
                    LEVEL_OUT_OF_RANGE,
                    &Subject::mobile(npc.template),
                    "level",
                    fault,
                );
            }
        }
    }
}

fn check_shares(
    catalog: &Catalog,
    found: &AreaSurvey<'_>,
    limits: &LintThresholds,
    findings: &mut Findings<'_>,
) {
    let mut judge = |rule, some: Vec<&String>, (all, percent): (usize, u8), what| {
        if all >= limits.sample as usize && exceeds(some.len(), all, percent) {
            let fault = format!("has {} of its {all} {what}: {}", some.len(), listed(&some));
            findings.add(rule, &Subject::area(found.area), "name", fault);
        }
    };
    let (npcs, count) = (|| found.npcs.iter().map(|it| it.template), found.npcs.len());
    let fixed = npcs().filter(|it| it.sentinel == Some(true));
    let fixed = fixed.map(|it| &it.id).collect();
    judge(
        MOSTLY_FIXED,
        fixed,
        (count, limits.fixed_percent),
        "NPCs fixed in place",
    );
    let mute = npcs().filter(|it| catalog.talker(it).is_none());
    let mute = mute.map(|it| &it.id).collect();
    judge(MOSTLY_MUTE, mute, (count, limits.mute_percent), "NPCs mute");

    let equipment = || found.prizes.values().filter(|it| is_wearable(catalog, it));
    let is_plain = |it: &ItemTemplate| ![it.magic, it.glow, it.hum].contains(&Some(true));
    let plain = equipment().filter(|it| is_plain(it)).map(|it| &it.id);
    let what = "pieces of equipment free of `magic`, `glow` and `hum`";
    judge(
        MOSTLY_PLAIN_ITEMS,
        plain.collect(),
        (equipment().count(), limits.plain_percent),
        what,
    );
}

fn uneven_experience(
    catalog: &Catalog,
    found: &AreaSurvey<'_>,
    limits: &LintThresholds,
) -> Option<String> {
    /// Copies are sums of chances, which need not come out whole.
    const SLACK: f64 = 1e-6;
    let worth = found.npcs.iter().map(|npc| {
        let each = f64::from(catalog.kill_experience(npc.template));
        (&npc.template.id, each, npc.copies)
    });
    let mut worth = Vec::from_iter(worth.filter(|(_, each, _)| *each > 0.0));
    worth.sort_by(|a, b| b.1.total_cmp(&a.1));
    let sums = |npcs: &[(&String, f64, f64)]| {
        (npcs.iter()).fold((0.0, 0.0), |sums, (_, each, copies)| {
            (sums.0 + each * copies, sums.1 + copies)
        })
    };
    let (total, copies) = sums(&worth);
    (1..worth.len().min(3)).rev().find_map(|count| {
        let (rich, others) = worth.split_at(count);
        let ((gathered, few), (rest, many)) = (sums(rich), sums(others));
        let percent = gathered / total * 100.0;
        let is_uneven = copies + SLACK >= limits.sample.into()
            && few <= 2.0 + SLACK
            && rich[count - 1].1 > 2.0 * rest / many
            && percent > limits.experience_percent.into();
        let ids = listed(rich.iter().map(|(id, ..)| id));
        is_uneven.then(|| format!("has {percent:.0}% of its kill experience in {ids}"))
    })
}

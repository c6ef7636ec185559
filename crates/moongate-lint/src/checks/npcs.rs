//! The NPCs of areas, and any others that use the keys of areas.

use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;

use moongate_templates::content::LintThresholds;
use moongate_templates::{Catalog, ItemTemplate, Kind, MobileTemplate};
use rand::{SeedableRng, rngs::ChaCha8Rng};

use super::texts;
use crate::Config;
use crate::findings::{Findings, listed};
use crate::rules::npcs::*;
use crate::subject::Subject;
use crate::survey::{Npc, Survey};

pub(super) fn check(survey: &Survey<'_>, config: &Config, findings: &mut Findings<'_>) {
    let (catalog, limits) = (survey.catalog, config.thresholds());
    let mut of_areas = HashSet::new();
    for npc in survey.areas.iter().flat_map(|it| &it.npcs) {
        of_areas.insert(&npc.template.id);
        check_in_area(catalog, npc, limits, findings);
    }
    let bases = catalog.mobiles().iter().flat_map(|it| &it.base_id);
    let bases: HashSet<_> = (bases.filter_map(|id| Some(&catalog.mobile(id)?.id))).collect();
    for mobile in catalog.mobiles() {
        // A base that has no name is judged through those that derive from it.
        let is_unfinished = bases.contains(&mobile.id) && mobile.name.is_none();
        if !of_areas.contains(&mobile.id) && (is_unfinished || !has_area_keys(mobile)) {
            continue;
        }
        let subject = &Subject::mobile(mobile);
        if let Some(keywords) = &mobile.keywords {
            texts::check_keywords(
                subject,
                mobile.name.as_deref(),
                keywords,
                &config.words,
                findings,
            );
        }
        texts::check_full_stop(
            subject,
            "long_description",
            mobile.long_description.as_deref(),
            findings,
        );
        texts::check_full_stop(
            subject,
            "description",
            mobile.description.as_deref(),
            findings,
        );
        check_keys(mobile, subject, limits, findings);
        check_rewards(survey, mobile, findings);
    }
}

fn has_area_keys(mobile: &MobileTemplate) -> bool {
    let flags = [
        mobile.sentinel,
        mobile.stay_zone,
        mobile.immortal,
        mobile.huge,
    ];
    let keys = [
        mobile.keywords.is_some(),
        mobile.long_description.is_some(),
        mobile.description.is_some(),
        flags.iter().any(Option::is_some),
        mobile.group.is_some(),
        mobile.level.is_some(),
        mobile.class.is_some(),
        mobile.rank.is_some(),
        mobile.abilities.is_some(),
        mobile.xp_bonus.is_some(),
        mobile.inventory.is_some(),
        mobile.dialogue.is_some(),
    ];
    keys.contains(&true)
}

fn check_keys(
    mobile: &MobileTemplate,
    subject: &Subject<'_>,
    limits: &LintThresholds,
    findings: &mut Findings<'_>,
) {
    if (mobile.description.as_ref()).is_none_or(|it| it.trim().is_empty()) {
        findings.add(NO_DESCRIPTION, subject, "id", "has no description");
    }
    if mobile.sentinel == Some(true) && mobile.stay_zone == Some(true) {
        let fault = "is both `sentinel` and `stay_zone`";
        findings.add(SENTINEL_AND_STAY_ZONE, subject, "sentinel", fault);
    }
    if let Some([first, _, ..]) = mobile.class.as_deref() {
        let fault = format!("has several classes, and is only a `{first}`");
        findings.add(SEVERAL_CLASSES, subject, "class", fault);
    }
    let abilities = mobile.abilities.as_ref().map_or(0, Vec::len);
    let (bonus, most) = (mobile.xp_bonus.unwrap_or(0), limits.max_xp_bonus);
    let half = |count: usize| count.min(most.into());
    let fair = half(abilities / 2)..=half(abilities.div_ceil(2));
    let (rule, fault) = match usize::try_from(bonus) {
        Ok(bonus) if fair.contains(&bonus) => return,
        Ok(bonus) if bonus <= most.into() => {
            (XP_BONUS_MISMATCH, format!("and {abilities} in `abilities`"))
        }
        _ => (XP_BONUS_OUT_OF_RANGE, format!("outside 0 to {most}")),
    };
    let key = mobile.xp_bonus.map_or("abilities", |_| "xp_bonus");
    (findings.add(
        rule,
        subject,
        key,
        format!("has an `xp_bonus` of {bonus}, {fault}"),
    ))
    .mend(format!("set `xp_bonus = {}`", fair.start()));
}

fn check_in_area(
    catalog: &Catalog,
    npc: &Npc<'_>,
    limits: &LintThresholds,
    findings: &mut Findings<'_>,
) {
    let (mobile, subject) = (npc.template, &Subject::mobile(npc.template));
    if mobile.sentinel != Some(true) && mobile.stay_zone != Some(true) {
        findings.add(
            ROAMS_FREELY,
            subject,
            "id",
            "is neither `sentinel` nor `stay_zone`",
        );
    }
    let rooms = npc.rooms.iter().filter_map(|id| catalog.room(id));
    let cramped = Vec::from_iter(
        rooms
            .filter(|it| it.indoors && !it.spacious)
            .map(|it| &it.id),
    );
    if let (Some(true), Some(first)) = (mobile.huge, cramped.first()) {
        let fault = format!("is huge and spawns indoors, in {}", listed(&cramped));
        let room = catalog.locate_in(Kind::Room, first, "indoors");
        (findings.add(HUGE_INDOORS, subject, "huge", fault)).related(room, "not `spacious`");
    }
    let copies = npc.copies.round();
    if copies >= limits.alike_copies.into() && is_always_equipped_alike(catalog, mobile) {
        let fault = format!("has {copies} copies, all equipped alike");
        findings.add(EQUIPPED_ALIKE, subject, "equipment", fault);
    }
}

/// A difference too rare to show in a crowd is none.
fn is_always_equipped_alike(catalog: &Catalog, mobile: &Arc<MobileTemplate>) -> bool {
    const CROWD: usize = 32;
    let rng = &mut ChaCha8Rng::seed_from_u64(0);
    let mut outfit = || {
        let worn = catalog.roll_mobile(mobile, rng).equipment.into_iter();
        Vec::from_iter(worn.map(|(_, it)| (it.template.id.clone(), it.hue)))
    };
    let first = outfit();
    !first.is_empty() && (1..CROWD).all(|_| outfit() == first)
}

fn check_rewards(survey: &Survey<'_>, mobile: &MobileTemplate, findings: &mut Findings<'_>) {
    let catalog = survey.catalog;
    let Some((talker, owner)) =
        (catalog.talker(mobile)).and_then(|it| Some((it, catalog.mobile(&it.names[0])?)))
    else {
        return;
    };
    let who = match owner.id == mobile.id {
        true => "it".to_owned(),
        false => format!("`{}`", mobile.id),
    };
    for (index, topic) in talker.topics.iter().enumerate() {
        let subject = &Subject::dialogue(owner, index);
        // By id, since two lines may ask for the same item.
        let mut rewards = BTreeMap::new();
        for goods in &topic.give {
            if let Some(item) = catalog.item(&goods.item) {
                rewards.entry(&item.id).or_insert((item, 0)).1 += u64::from(goods.amount);
            }
        }
        for (id, (item, wanted)) in rewards {
            let carried = surely_carried(survey, mobile, item);
            if carried < wanted {
                let fault =
                    format!("gives {wanted} of `{id}`, and {who} is sure to carry {carried}");
                (findings.add(REWARD_NOT_CARRIED, subject, "give", fault)).mend(format!(
                    "have {wanted} of `{id}` in the `inventory` of `{}`",
                    mobile.id
                ));
            }
            let drops =
                |it: &Arc<ItemTemplate>| it.auto_junk != Some(true) && !survey.goods.is_gold(it);
            if mobile.immortal != Some(true) && item.candidates().any(drops) {
                let fault =
                    format!("gives `{id}`, which lacks `auto_junk` and so drops when the NPC dies");
                findings.add(REWARD_NOT_JUNKED, subject, "give", fault);
            }
        }
    }
}

/// How many of an item every NPC of the template has when it spawns, if no copies exist yet.
fn surely_carried(survey: &Survey<'_>, mobile: &MobileTemplate, wanted: &Arc<ItemTemplate>) -> u64 {
    let fitting: HashSet<_> = wanted.candidates().map(|it| &it.id).collect();
    let fits = |id: &String| {
        (survey.catalog.item(id))
            .is_some_and(|it| it.candidates().all(|it| fitting.contains(&it.id)))
    };
    let stocked = (mobile.inventory.iter().flatten()).filter(|it| fits(&it.item));
    let mut count: u64 = stocked.map(|it| u64::from(it.amount)).sum();
    let limits = wanted
        .candidates()
        .flat_map(|it| [it.world_limit, it.room_limit]);
    let limit = limits.flatten().min().map_or(u64::MAX, u64::from);
    for entry in mobile.equipment.iter().flatten() {
        let is_sure = entry.chance == 100 && entry.gender.is_none();
        count += u64::from(is_sure && entry.items.iter().all(fits));
    }
    for table in mobile
        .loot
        .iter()
        .flatten()
        .filter_map(|id| survey.catalog.loot(id))
    {
        let amounts = table.entries.iter().map(|entry| match &entry.item_id {
            Some(id) if fits(id) => entry.amount.lowest().unsigned_abs(),
            _ => 0,
        });
        count += u64::from(amounts.min().unwrap_or(0));
    }
    if let Some(gold) = mobile
        .gold
        .as_ref()
        .filter(|_| survey.goods.is_gold(wanted))
    {
        count += u64::from(gold.lowest().unsigned_abs());
    }
    count.min(limit)
}

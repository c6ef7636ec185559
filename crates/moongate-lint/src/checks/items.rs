//! The items of areas, and any others that use the keys of areas.

use std::collections::HashSet;

use moongate_templates::content::LintThresholds;
use moongate_templates::values::{ItemKind, Layer};
use moongate_templates::{Catalog, ItemTemplate};

use super::texts;
use crate::Config;
use crate::findings::Findings;
use crate::rules::items::*;
use crate::subject::Subject;
use crate::survey::Survey;

pub(super) fn check(survey: &Survey<'_>, config: &Config, findings: &mut Findings<'_>) {
    let (catalog, limits) = (survey.catalog, config.thresholds());
    let of_areas: HashSet<_> = survey.areas.iter().flat_map(|it| it.items.keys()).collect();
    for item in catalog.items() {
        let is_of_area = of_areas.contains(&item.id);
        // One without a graphic is a base, and is judged through those that derive from it.
        if !is_of_area && (item.item_id.0 == 0 || !has_area_keys(item)) {
            continue;
        }
        let subject = &Subject::item(item);
        if let Some(keywords) = &item.keywords {
            texts::check_keywords(
                subject,
                item.name.as_deref(),
                keywords,
                &config.words,
                findings,
            );
        }
        texts::check_full_stop(
            subject,
            "long_description",
            item.long_description.as_deref(),
            findings,
        );
        check_flags(catalog, item, subject, findings);
        check_hit_bonus(catalog, item, subject, limits, findings);
        check_power(item, subject, limits, findings);
        let weight = catalog.item_facts(Some(item), item.item_id).weight;
        if is_of_area && weight < limits.min_weight && !survey.goods.is_gold(item) {
            let fault = format!("weighs {weight} stones, less than {}", limits.min_weight);
            findings.add(TOO_LIGHT, subject, "weight", fault);
        }
    }
}

fn has_area_keys(item: &ItemTemplate) -> bool {
    let keys = [
        item.keywords.is_some(),
        item.long_description.is_some(),
        item.action_description.is_some(),
        item.extra.is_some(),
        item.kind.is_some(),
        item.material.is_some(),
        item.magic.or(item.glow).or(item.hum).is_some(),
        item.classes.is_some(),
        item.layers.is_some(),
        item.auto_junk.is_some(),
        item.world_limit.or(item.room_limit).is_some(),
        item.rent.is_some(),
    ];
    keys.contains(&true)
}

pub(super) fn is_wearable(catalog: &Catalog, item: &ItemTemplate) -> bool {
    let layer = catalog.item_facts(Some(item), item.item_id).layer;
    !matches!(
        layer,
        Layer::None | Layer::Hair | Layer::FacialHair | Layer::Backpack | Layer::Mount
    )
}

fn check_flags(
    catalog: &Catalog,
    item: &ItemTemplate,
    subject: &Subject<'_>,
    findings: &mut Findings<'_>,
) {
    let acts = matches!(
        item.kind,
        Some(ItemKind::Wand | ItemKind::Staff | ItemKind::Audio)
    );
    if item.action_description.is_some() && !acts {
        let fault = "has an action text that is never shown";
        findings.add(MISPLACED_ACTION_TEXT, subject, "action_description", fault);
    }
    if item.effects.iter().flatten().next().is_some() && item.magic != Some(true) {
        findings.add(
            EFFECTS_WITHOUT_MAGIC,
            subject,
            "effects",
            "has effects and is not `magic`",
        );
    }
    if is_wearable(catalog, item) && !catalog.item_facts(Some(item), item.item_id).movable {
        let fault = "can be worn and cannot be picked up";
        findings.add(WEARABLE_NOT_MOVABLE, subject, "movable", fault);
    }
    if let Some(limit) = item.room_limit.filter(|limit| *limit != 1) {
        findings.add(
            ROOM_LIMIT,
            subject,
            "room_limit",
            format!("has a room limit of {limit}"),
        );
    }
}

fn check_hit_bonus(
    catalog: &Catalog,
    item: &ItemTemplate,
    subject: &Subject<'_>,
    limits: &LintThresholds,
    findings: &mut Findings<'_>,
) {
    let effects = || item.effects.iter().flatten();
    let modifier = |name| catalog.character_rules().modifier(name).map(|(id, _)| id);
    let hit = modifier(&limits.hit_modifier);
    let to_hit = effects().filter(|it| hit.is_some() && modifier(&it.modifier) == hit);
    let bonus: i64 = to_hit.map(|it| i64::from(it.amount)).sum();
    let is_balanced =
        effects().any(|it| it.amount < 0) || item.classes.iter().flatten().next().is_some();
    if bonus > limits.max_hit_bonus.into() {
        let fault = format!("has a hit bonus of {bonus}, above {}", limits.max_hit_bonus);
        findings.add(EXCESSIVE_HIT_BONUS, subject, "effects", fault);
    } else if bonus >= limits.hit_bonus.into() && !is_balanced {
        let fault = format!("has a hit bonus of {bonus}, with no drawback and no class limit");
        findings.add(UNBALANCED_HIT_BONUS, subject, "effects", fault);
    }
}

fn check_power(
    item: &ItemTemplate,
    subject: &Subject<'_>,
    limits: &LintThresholds,
    findings: &mut Findings<'_>,
) {
    let amounts = item.effects.iter().flatten().map(|it| i64::from(it.amount));
    let Ok(power @ 1..) = u64::try_from(amounts.sum::<i64>()) else {
        return;
    };
    let [least, most] = [limits.min_gold_per_power, limits.max_gold_per_power]
        .map(|gold| power.saturating_mul(gold.into()));
    let mut prices = [
        ("buy_price", item.buy_price),
        ("sell_price", item.sell_price),
    ]
    .into_iter();
    if let Some((key, price)) =
        prices.find_map(|(key, price)| Some((key, price.filter(|it| *it > 0)?)))
        && !(least..=most).contains(&price.into())
    {
        let fault = format!("has a power of {power} and a price of {price}");
        (findings.add(PRICE_OUT_OF_STEP, subject, key, fault))
            .mend(format!("set a price from {least} to {most}"));
    }
    let copies = (u64::from(limits.world_power) / power).max(1);
    if power >= limits.rare_power.into() && item.world_limit.is_none_or(|it| copies < it.into()) {
        let limit = (item.world_limit).map_or("no world limit".into(), |it| {
            format!("a world limit of {it}")
        });
        let key = item.world_limit.map_or("effects", |_| "world_limit");
        let fault = format!("has a power of {power} and {limit}");
        (findings.add(LIMIT_OUT_OF_STEP, subject, key, fault))
            .mend(format!("set `world_limit` to {copies} or less"));
    }
}

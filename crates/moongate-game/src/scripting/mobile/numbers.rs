//! A mobile's stats and skills.

use std::collections::BTreeMap;

use moongate_script::{Enum, Module, ScriptError, script_class};
use moongate_values::{Lock, Named, Serial, Skill, Stat};
use moongate_world::Mobile;

use super::fact;
use crate::commands::MAX_REPUTE;
use crate::scripting::effect::BROADCAST_COST;
use crate::scripting::values::require;
use crate::state::State;

script_class! {
    /// A mobile's numbers. The three statistics are its own; `rules.get` adds what it wears.
    struct MobileStats {
        /// Its body.
        body: u16,
        /// Strength.
        strength: u16,
        /// Dexterity.
        dexterity: u16,
        /// Intelligence.
        intelligence: u16,
        /// Hit points.
        hits: u16,
        /// The most hit points, which for a player follows the strength.
        hits_max: u16,
        /// Mana.
        mana: u16,
        /// The most mana, which for a player follows the intelligence.
        mana_max: u16,
        /// Stamina.
        stamina: u16,
        /// The most stamina, which for a player follows the dexterity.
        stamina_max: u16,
        /// Fame.
        fame: i32,
        /// Karma.
        karma: i32,
    }
}

script_class! {
    /// New numbers for a mobile. Those left out stay.
    struct StatChanges {
        /// Must be what it is; see `mobile.set_body`.
        body: Option<u16>,
        /// At least 1.
        strength: Option<u16>,
        /// At least 1.
        dexterity: Option<u16>,
        /// At least 1.
        intelligence: Option<u16>,
        /// Kept between 0 and the most.
        hits: Option<i64>,
        /// A player's must be what it is.
        hits_max: Option<u16>,
        /// Kept between 0 and the most.
        mana: Option<i64>,
        /// A player's must be what it is.
        mana_max: Option<u16>,
        /// Kept between 0 and the most.
        stamina: Option<i64>,
        /// A player's must be what it is.
        stamina_max: Option<u16>,
        /// Kept between 0 and 32,000.
        fame: Option<i32>,
        /// Kept between -32,000 and 32,000.
        karma: Option<i32>,
    }
}

script_class! {
    /// How good a mobile is at a skill.
    struct SkillPoints {
        /// Points, with one decimal.
        value: f64,
        /// The most that it can reach.
        cap: f64,
        /// The player's arrow.
        lock: Enum<Lock>,
    }
}

pub(super) fn declare(mobile: &mut Module<'_, State>) {
    fact(mobile, "stats", "Its numbers.", |_, _, it| Some(stats(it)));
    mobile
        .action(
            "set_stats",
            &["serial", "changes"],
            "Changes its numbers: all that are given, or none.",
            set_stats,
        )
        .cost(10 * BROADCAST_COST);
    mobile.query(
        "skill",
        &["serial", "skill"],
        "One of its skills.",
        |state, (serial, Enum(skill)): (Serial, Enum<Skill>)| {
            let level = state.find_mobile(serial).map(|(_, it)| it.skills[skill]);
            Ok(level.map(|level| SkillPoints {
                value: points(level.value),
                cap: points(level.cap),
                lock: Enum(level.lock),
            }))
        },
    );
    fact(
        mobile,
        "skills",
        "The points of its skills above 0, by names such as `animal_lore`.",
        |_, _, it| {
            let trained = it.skills.iter().filter(|(_, level)| level.value > 0);
            let named =
                trained.map(|(skill, level)| (skill.name().to_owned(), points(level.value)));
            Some(named.collect::<BTreeMap<_, _>>())
        },
    );
    mobile.action(
        "set_skill",
        &["serial", "skill", "value", "cap"],
        "Sets a skill, and its cap if given. The value is at most the cap.",
        set_skill,
    );
}

fn stats(mobile: &Mobile) -> MobileStats {
    let (pools, full) = (mobile.pools, mobile.full_pools());
    MobileStats {
        body: mobile.body,
        strength: mobile.stats[Stat::Str].value,
        dexterity: mobile.stats[Stat::Dex].value,
        intelligence: mobile.stats[Stat::Int].value,
        hits: pools.hits,
        hits_max: full.hits,
        mana: pools.mana,
        mana_max: full.mana,
        stamina: pools.stamina,
        stamina_max: full.stamina,
        fame: mobile.repute.fame,
        karma: mobile.repute.karma,
    }
}

fn set_stats(state: &mut State, (serial, new): (Serial, StatChanges)) -> Result<bool, ScriptError> {
    let (id, mobile) = state.need_mobile_mut(serial)?;
    let old = stats(mobile);
    let fixed = [
        (new.body, old.body),
        (new.hits_max, old.hits_max),
        (new.mana_max, old.mana_max),
        (new.stamina_max, old.stamina_max),
    ];
    let is_kept = fixed[..if mobile.npc.is_some() { 1 } else { fixed.len() }]
        .iter()
        .all(|(new, old)| new.is_none_or(|new| new == *old));
    require(
        is_kept,
        "`body` and a player's `_max` values cannot be set here",
    )?;
    let values = [
        (Stat::Str, new.strength),
        (Stat::Dex, new.dexterity),
        (Stat::Int, new.intelligence),
    ];
    require(
        values.iter().all(|(_, value)| *value != Some(0)),
        "a stat is at least 1",
    )?;

    for (stat, value) in values {
        mobile.stats[stat].value = value.unwrap_or(mobile.stats[stat].value);
    }
    if let Some(npc) = &mut mobile.npc {
        // What `mobile.stats` gave holds the bonuses, which must not become its own.
        let changed = |new: Option<u16>, old| new.filter(|new| *new != old);
        npc.full.hits = changed(new.hits_max, old.hits_max)
            .unwrap_or(npc.full.hits)
            .max(1);
        npc.full.mana = changed(new.mana_max, old.mana_max).unwrap_or(npc.full.mana);
        npc.full.stamina = changed(new.stamina_max, old.stamina_max).unwrap_or(npc.full.stamina);
    }
    mobile.repute.fame = new.fame.map_or(old.fame, |it| it.clamp(0, MAX_REPUTE));
    mobile.repute.karma = new
        .karma
        .map_or(old.karma, |it| it.clamp(-MAX_REPUTE, MAX_REPUTE));
    let within = |new: Option<i64>, old: u16, max: u16| {
        u16::try_from(new.unwrap_or(old.into()).clamp(0, max.into())).unwrap_or(max)
    };
    let full = mobile.full_pools();
    mobile.pools.hits = within(new.hits, old.hits, full.hits);
    mobile.pools.mana = within(new.mana, old.mana, full.mana);
    mobile.pools.stamina = within(new.stamina, old.stamina, full.stamina);
    state.derive_fields(id);
    state.show_status(id);
    Ok(true)
}

fn set_skill(
    state: &mut State,
    (serial, Enum(skill), value, cap): (Serial, Enum<Skill>, f64, Option<f64>),
) -> Result<bool, ScriptError> {
    let (id, mobile) = state.need_mobile_mut(serial)?;
    let level = &mut mobile.skills[skill];
    let (value, cap) = (tenths(value)?, cap.map_or(Ok(level.cap), tenths)?);
    require(value <= cap, "a skill is at most its cap")?;
    (level.value, level.cap) = (value, cap);
    state.send_skill(id, skill);
    Ok(true)
}

fn points(tenths: u16) -> f64 {
    f64::from(tenths) / 10.0
}

#[expect(
    clippy::cast_possible_truncation,
    clippy::cast_sign_loss,
    reason = "the range is checked"
)]
fn tenths(points: f64) -> Result<u16, ScriptError> {
    require(
        (0.0..=6500.0).contains(&points),
        "skill points are from 0 to 6,500",
    )?;
    Ok((points * 10.0).round() as u16)
}

//! Skill checks, and the skills and statistics that players gain by them.

use std::time::Duration;

use moongate_values::{Lock, Named, Skill, Stat};
use moongate_world::{Mobile, MobileId};
use rand::{Rng, RngExt};

use crate::state::State;

/// Below this many tenths a skill rises with every use, and by more.
const NOVICE: u16 = 100;
const LOWEST_STAT: u16 = 10;
/// A skill's `str_gain` and the like, divided by this, is the chance of a point.
const STAT_GAIN_SCALE: f64 = 33.3;

impl State {
    /// In points.
    pub(crate) fn skill_of(&self, id: MobileId, skill: Skill) -> f64 {
        (self.world.mobile(id)).map_or(0.0, |it| f64::from(it.skills[skill].value) / 10.0)
    }

    /// Fails below `min` and passes from `max`; only a check between the two trains. The dead fail.
    pub(crate) fn check_skill(&mut self, id: MobileId, skill: Skill, min: f64, max: f64) -> bool {
        let value = self.skill_of(id, skill);
        !self.is_dead(id)
            && value >= min
            && (value >= max || self.roll_skill(id, skill, (value - min) / (max - min)))
    }

    /// Passes with a chance from 0 to 1, and trains a player either way.
    pub(crate) fn roll_skill(&mut self, id: MobileId, skill: Skill, chance: f64) -> bool {
        let has_passed = self.rng.random::<f64>() < chance;
        if self.settings().ultima.skills.gain_enabled && self.players.contains_key(&id) {
            self.gain_skill(id, skill, chance.min(1.0), has_passed);
            if has_passed {
                self.gain_stats(id, skill);
            }
        }
        has_passed
    }

    fn gain_skill(&mut self, id: MobileId, skill: Skill, chance: f64, has_passed: bool) {
        let total_cap = self.settings().ultima.skills.total_cap * 10;
        let (Some(mobile), Some(data)) = (self.world.mobile(id), self.world.catalog().skill(skill))
        else {
            return;
        };
        let (level, rng) = (mobile.skills[skill], &mut self.rng);
        if level.lock != Lock::Up || level.value >= level.cap {
            return;
        }
        let total: u32 = mobile
            .skills
            .iter()
            .map(|(_, it)| u32::from(it.value))
            .sum();
        let filled = f64::from(total) / f64::from(total_cap);
        let room = (1.0 - filled)
            .max(0.0)
            .midpoint(1.0 - f64::from(level.value) / f64::from(level.cap));
        let lesson = (1.0 - chance) * if has_passed { 0.5 } else { 0.2 };
        let gain_chance = (room.midpoint(lesson) * data.gain_factor).max(0.01);
        if level.value >= NOVICE && rng.random::<f64>() >= gain_chance {
            return;
        }
        let gain = if level.value <= NOVICE {
            rng.random_range(1..=4)
        } else {
            1
        };
        let gain = gain.min(level.cap - level.value);
        let mut falling = mobile
            .skills
            .iter()
            .filter(|(_, it)| it.lock == Lock::Down && it.value >= gain);
        let lowered = falling
            .next()
            .map(|(skill, _)| skill)
            .filter(|_| rng.random::<f64>() < filled);
        drop(falling);
        if lowered.is_none() && total + u32::from(gain) > total_cap {
            return;
        }
        self.edit_mobile(id, |mobile| {
            mobile.skills[skill].value += gain;
            lowered
                .into_iter()
                .for_each(|it| mobile.skills[it].value -= gain);
        });
        for changed in lowered.into_iter().chain([skill]) {
            self.send_skill(id, changed);
        }
    }

    fn gain_stats(&mut self, id: MobileId, skill: Skill) {
        let catalog = self.catalog().clone();
        let (settings, Some(data)) = (&catalog.settings().ultima.skills, catalog.skill(skill))
        else {
            return;
        };
        let gains = [
            (Stat::Str, data.str_gain),
            (Stat::Dex, data.dex_gain),
            (Stat::Int, data.int_gain),
        ];
        for (stat, gain) in gains {
            let is_up = (self.world.mobile(id)).is_some_and(|it| it.stats[stat].lock == Lock::Up);
            let is_rested =
                (self.stat_rests.get(&(id, stat))).is_none_or(|it| *it <= self.now.uptime);
            if !is_up || !is_rested || self.rng.random::<f64>() >= gain / STAT_GAIN_SCALE {
                continue;
            }
            let rest = Duration::from_mins(settings.stat_gain_minutes.into());
            self.stat_rests.insert((id, stat), self.now.uptime + rest);
            if let Some(mobile) = self.world.mobile_mut(id) {
                raise_stat(
                    mobile,
                    stat,
                    (settings.stat_max, settings.stat_cap),
                    &mut self.rng,
                );
            }
            self.derive_fields(id);
            self.show_status(id);
        }
    }
}

/// The nearer the total is to its cap, the more often a statistic that is locked down gives way.
fn raise_stat(mobile: &mut Mobile, stat: Stat, (max, cap): (u16, u32), rng: &mut impl Rng) {
    if mobile.stats[stat].value >= max {
        return;
    }
    let all = || Stat::ALL.iter().map(|stat| (*stat, mobile.stats[*stat]));
    let total: u32 = all().map(|(_, level)| u32::from(level.value)).sum();
    let falling = all().filter(|(_, it)| it.lock == Lock::Down && it.value > LOWEST_STAT);
    let lowered = falling
        .min_by_key(|(_, level)| level.value)
        .map(|(stat, _)| stat);
    let lowered = lowered.filter(|_| rng.random_range(0..cap) < total);
    if let Some(lowered) = lowered {
        mobile.stats[lowered].value -= 1;
    }
    if total - u32::from(lowered.is_some()) < cap {
        mobile.stats[stat].value += 1;
    }
}

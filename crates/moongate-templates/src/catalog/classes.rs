//! Classes, levels and experience.

use moongate_content::{Class, Mobile};
use moongate_values::Dice;

use super::mobiles::{DAMAGE, STAT};
use crate::Catalog;

/// The class of whoever has no other. Every root has it.
pub const DEFAULT_CLASS: &str = "warrior";
/// The highest `xp_bonus` that counts.
pub const MAX_XP_BONUS: i16 = 10;

impl Catalog {
    /// The class called `id`.
    pub fn class(&self, id: &str) -> Option<&Class> {
        self.classes.get(id).map(AsRef::as_ref)
    }

    /// Every class.
    pub fn classes(&self) -> impl Iterator<Item = &Class> {
        self.classes.all.iter().map(AsRef::as_ref)
    }

    /// The id of the class that a character of this profession starts in.
    pub fn class_of_profession(&self, profession: u8) -> &str {
        let profession = self.professions.iter().find(|it| it.id == profession);
        let lists = |class: &&Class| {
            let names = &mut class.professions.iter();
            names.any(|name| profession.is_some_and(|it| it.name.eq_ignore_ascii_case(name)))
        };
        (self.classes().find(lists)).map_or(DEFAULT_CLASS, |class| &class.id)
    }

    /// The class by which an NPC fights; none if it has neither a `class` nor a `level`.
    pub fn fighting_class(&self, mobile: &Mobile) -> Option<&Class> {
        match mobile.class.iter().flatten().next() {
            Some(id) => self.class(id),
            None => self.class(DEFAULT_CLASS).filter(|_| mobile.level.is_some()),
        }
    }

    /// What killing an NPC is worth; 0 if it has no `level` or is `immortal`.
    ///
    /// It is ten times the level, the mean hits, five times the mean damage and twice the mean
    /// armour, with hits and damage as its rank has them. Each point of `xp_bonus` adds a tenth.
    pub fn kill_experience(&self, mobile: &Mobile) -> u32 {
        let Some(level) = mobile.level.filter(|_| mobile.immortal != Some(true)) else {
            return 0;
        };
        let twice_mean = |dice: Option<&Dice>| {
            dice.map(|it| (i64::from(it.lowest()) + i64::from(it.highest())).unsigned_abs())
        };
        let hits = twice_mean(mobile.hits.as_ref().or(mobile.strength.as_ref()));
        let hits = hits.unwrap_or(2 * u64::from(STAT));
        let damage = twice_mean(mobile.damage.as_ref());
        let damage = damage.unwrap_or((DAMAGE.start() + DAMAGE.end()).into());
        let armor = twice_mean(mobile.armor.as_ref()).unwrap_or(0);
        let rank = mobile.rank.unwrap_or_default();
        let figures = 100 * (20 * u64::from(level) + 2 * armor)
            + hits * u64::from(rank.hits_percent())
            + 5 * damage * u64::from(rank.damage_percent());
        let bonus = mobile.xp_bonus.unwrap_or(0).clamp(0, MAX_XP_BONUS);
        let total = figures * (10 + u64::from(bonus.unsigned_abs())) / (2 * 100 * 10);
        u32::try_from(total).unwrap_or(u32::MAX)
    }

    /// The experience at which a character reaches `level`.
    pub fn experience_for(&self, level: u8) -> u64 {
        let steps = u64::from(level) * u64::from(level.saturating_sub(1)) / 2;
        steps * u64::from(self.settings.ultima.experience.level_step)
    }

    /// The level of a character with so much experience.
    pub fn level_at(&self, experience: u64) -> u8 {
        let levels = 2..=self.settings.ultima.experience.max_level;
        let reached = levels.take_while(|level| self.experience_for(*level) <= experience);
        reached.last().unwrap_or(1)
    }
}

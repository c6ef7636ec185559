//! What a new character is made from.

use std::cmp::Reverse;

use moongate_content::{Profession, RaceData, SkillData, StartingCity, StartingItem, StartingSet};
use moongate_values::{Gender, Race, Skill};
use rand::Rng;

use super::{pick, pile};
use crate::{Catalog, RolledItem};

pub(crate) const MAX_NAME_LENGTH: usize = 16;
const SEPARATORS: [char; 4] = [' ', '-', '.', '\''];

/// Why a character cannot have a name. It displays as a sentence for the player.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum NameRefusal {
    /// It is too short or too long.
    #[error("A name has 2 to {MAX_NAME_LENGTH} characters.")]
    Length,
    /// It holds something other than ASCII letters and separators.
    #[error(
        "A name may hold only the letters A to Z, spaces, hyphens, full stops and apostrophes."
    )]
    Character,
    /// A separator comes first, or follows another.
    #[error("A name starts with a letter, and has a letter between any two separators.")]
    Separator,
    /// It starts with, or holds, this entry of `data/banned_names.toml`.
    #[error("A name may not use \"{0}\".")]
    Banned(String),
}

impl Catalog {
    /// The cities where a character can begin, in the order that the client numbers them.
    pub fn starting_cities(&self) -> &[StartingCity] {
        &self.starting_cities
    }

    /// The skills of the shard, in the order of their numbers.
    pub fn skills(&self) -> &[SkillData] {
        &self.skills
    }

    /// One skill, if the shard has it.
    pub fn skill(&self, skill: Skill) -> Option<&SkillData> {
        self.skills.get(usize::from(skill.number()))
    }

    /// The professions.
    pub fn professions(&self) -> &[Profession] {
        &self.professions
    }

    /// The profession that the client calls `id`.
    pub fn profession(&self, id: u8) -> Option<&Profession> {
        self.professions
            .iter()
            .find(|profession| profession.id == id)
    }

    /// The races that players can choose.
    pub fn races(&self) -> &[RaceData] {
        &self.races
    }

    /// One race, if the shard has it.
    pub fn race(&self, race: Race) -> Option<&RaceData> {
        self.races.iter().find(|data| data.race == race)
    }

    /// The title that a character with this fame and karma has earned; empty if there is none.
    /// A score below every threshold counts as the lowest.
    pub fn title(&self, fame: i32, karma: i32, gender: Gender) -> &str {
        let earned = self
            .titles
            .iter()
            .rfind(|row| row.fame <= fame)
            .or(self.titles.first());
        let mut rows = self
            .titles
            .iter()
            .filter(|row| earned.is_some_and(|earned| earned.fame == row.fame));
        let Some(row) = rows
            .clone()
            .rfind(|row| row.karma <= karma)
            .or_else(|| rows.next())
        else {
            return "";
        };
        row.female_title
            .as_ref()
            .filter(|_| gender == Gender::Female)
            .unwrap_or(&row.title)
    }

    /// The name without its outer spaces, if a character may have it.
    ///
    /// # Errors
    ///
    /// The first rule that it breaks.
    pub fn check_name<'a>(&self, name: &'a str) -> Result<&'a str, NameRefusal> {
        let name = name.trim();
        if !name
            .chars()
            .all(|letter| letter.is_ascii_alphabetic() || SEPARATORS.contains(&letter))
        {
            return Err(NameRefusal::Character);
        }
        if !(2..=MAX_NAME_LENGTH).contains(&name.len()) {
            return Err(NameRefusal::Length);
        }
        if name.split_terminator(SEPARATORS).any(str::is_empty) {
            return Err(NameRefusal::Separator);
        }
        let (lower, banned) = (name.to_ascii_lowercase(), &self.banned_names);
        let spaced = |text: &str| format!(" {} ", text.replace(SEPARATORS, " "));
        let words = spaced(&lower);
        let prefix = banned
            .starts_with
            .iter()
            .find(|prefix| lower.starts_with(*prefix));
        match prefix.or_else(|| {
            banned
                .words
                .iter()
                .find(|word| words.contains(&spaced(word)))
        }) {
            Some(entry) => Err(NameRefusal::Banned(entry.clone())),
            None => Ok(name),
        }
    }

    /// Every set of `data/starting_items.toml`, in the order of the file.
    pub fn starting_sets(&self) -> &[StartingSet] {
        &self.starting_sets
    }

    /// The sets that a new character gets, in the order in which they are given: those of its best
    /// skills, highest first, then the common ones, then those of its race and gender.
    ///
    /// `ultima.starting_items.best_skills` says how many skills count. Of two equal skills the one
    /// with the lower number wins, and a skill at 0 never counts.
    pub fn starting_sets_for(
        &self,
        skills: impl IntoIterator<Item = (Skill, u16)>,
        race: Race,
        gender: Gender,
    ) -> Vec<&StartingSet> {
        let mut best: Vec<_> = skills.into_iter().filter(|(_, value)| *value > 0).collect();
        best.sort_by_key(|&(skill, value)| (Reverse(value), skill));
        best.truncate(self.settings.ultima.starting_items.best_skills.into());
        let turn = |set: &StartingSet| {
            let fits = set.race.is_none_or(|only| only == race)
                && set.gender.is_none_or(|only| only == gender);
            match set.skill {
                _ if set.common => Some(best.len()),
                _ if !fits => None,
                Some(wanted) => best.iter().position(|(skill, _)| *skill == wanted),
                None => Some(best.len() + 1),
            }
        };
        let mut sets: Vec<_> = self
            .starting_sets
            .iter()
            .filter(|set| turn(set).is_some())
            .collect();
        sets.sort_by_key(|set| turn(set));
        sets
    }

    /// What one entry of a starting set gives: one pile, or a copy for each of its amount.
    pub fn roll_starting_item(
        &self,
        entry: &StartingItem,
        rng: &mut (impl Rng + ?Sized),
    ) -> Vec<RolledItem> {
        let Some(template) = pick(&entry.items, rng).and_then(|id| self.item(id)) else {
            return Vec::new();
        };
        let mut items = template.roll_many(pile(entry.amount.roll(rng)), rng);
        items
            .iter_mut()
            .for_each(|item| item.recolour(entry.hue.as_ref(), rng));
        items
    }
}

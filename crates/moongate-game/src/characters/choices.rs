//! Checks what a player chose for a new character. An illegal choice is refused, never replaced.

use moongate_protocol::{
    CharacterRefusal, ClientVersion, CreateCharacter, DeleteRefusal, HairChoice, ServerPacket,
};
use moongate_templates::NameRefusal;
use moongate_values::{Graphic, Hue, HueSpec, Race, Skill, Stat};
use moongate_world::{Character, Hair, Mobile, Refusal, Spot};

use crate::documents::DocumentError;
use crate::state::State;

/// Tells the client to colour only the skin of a body.
const PARTIAL_HUE: u16 = 0x8000;
const HUE_BITS: u16 = 0x3FFF;
const STAT_RANGE: std::ops::RangeInclusive<u16> = 10..=60;
const MAX_STARTING_SKILL: u8 = 50;
const SKILL_TOTALS: [u16; 2] = [100, 120];
const NEVER_AT_START: [Skill; 3] = [Skill::Stealth, Skill::RemoveTrap, Skill::Spellweaving];

#[derive(Debug, thiserror::Error)]
pub(super) enum Objection {
    #[error("the account has no free slot")]
    NoFreeSlot,
    #[error("{0}")]
    Name(NameRefusal),
    #[error("the race is not in data/races.toml")]
    Race,
    #[error("profession {0} is not in data/professions.toml")]
    Profession(u8),
    #[error("starting city {0} is not in data/starting_cities.toml")]
    City(u8),
    #[error("each statistic must be 10 to 60, and their sum {0}")]
    Stats(u16),
    #[error("the skills must differ, be at most 50 each, and sum to 100 or 120")]
    Skills,
    #[error("this character cannot start with {0}")]
    Skill(Skill),
    #[error("the skills or statistics pass the shard's caps")]
    Caps,
    #[error("data/races.toml does not give this race and gender the {0} {1:#06X}")]
    Looks(&'static str, u16),
    #[error("the starting items do not fit: {0}")]
    Items(#[from] Refusal),
    #[error("a starting document cannot be made: {0}")]
    Document(#[from] DocumentError),
}

impl Objection {
    /// The nearest of the client's fixed texts; the log has the exact reason.
    pub(super) fn refusal(&self) -> ServerPacket {
        match self {
            Self::Name(_) => CharacterRefusal::InvalidName.into(),
            Self::Items(_) | Self::Document(_) => CharacterRefusal::CouldNotAttach.into(),
            _ => DeleteRefusal::Failed.into(),
        }
    }
}

impl State {
    pub(super) fn check_choices(
        &self,
        choices: &CreateCharacter,
        version: ClientVersion,
        character: Character,
    ) -> Result<Mobile, Objection> {
        let catalog = self.catalog();
        let name = catalog.check_name(&choices.name).map_err(Objection::Name)?;
        let city = catalog.starting_cities().get(usize::from(choices.city));
        let city = city.ok_or(Objection::City(choices.city))?;
        let spot = self.arrival(Spot::new(city.map, city.location));
        let mut mobile = Mobile::new(spot, Some(character));
        mobile.name = name.to_owned();
        self.choose_looks(&mut mobile, choices)?;
        match choices.ready_made() {
            None => choose_freely(&mut mobile, choices, version)?,
            Some(id) => self.choose_profession(&mut mobile, id)?,
        }
        self.check_caps(&mobile)?;
        mobile.pools = mobile.full_pools();
        Ok(mobile)
    }

    fn choose_looks(
        &self,
        mobile: &mut Mobile,
        choices: &CreateCharacter,
    ) -> Result<(), Objection> {
        let race = choices.race.and_then(|race| self.catalog().race(race));
        let race = race.ok_or(Objection::Race)?;
        let looks = race.looks(choices.gender);
        let skin = check_hue(choices.skin_hue, &race.skin_hues, "skin hue")?;
        let style = |choice: HairChoice, styles: &[Graphic]| match choice.graphic {
            Graphic(0) => Ok(None),
            graphic if styles.contains(&graphic) => {
                let hue = check_hue(choice.hue, &race.hair_hues, "hair hue")?;
                Ok(Some(Hair { graphic, hue }))
            }
            graphic => Err(Objection::Looks("hair or beard", graphic.0)),
        };
        mobile.race = Some(race.race);
        mobile.gender = choices.gender;
        mobile.body = looks.body;
        mobile.hue = Hue(skin.0 | PARTIAL_HUE);
        mobile.hair = style(choices.hair, &looks.hair)?;
        mobile.beard = style(choices.beard, &looks.beard)?;
        Ok(())
    }

    fn choose_profession(&self, mobile: &mut Mobile, id: u8) -> Result<(), Objection> {
        let profession = self.catalog().profession(id);
        let profession = profession.ok_or(Objection::Profession(id))?;
        set_stats(mobile, [profession.str, profession.dex, profession.int]);
        for entry in &profession.skills {
            // Gargoyles throw where the other races shoot.
            let skill = match (entry.skill, mobile.race) {
                (Skill::Archery, Some(Race::Gargoyle)) => Skill::Throwing,
                (skill, _) => skill,
            };
            mobile.skills[skill].value = u16::from(entry.value) * 10;
        }
        Ok(())
    }

    fn check_caps(&self, mobile: &Mobile) -> Result<(), Objection> {
        let caps = &self.settings().ultima.skills;
        let tenths: u32 = mobile
            .skills
            .iter()
            .map(|(_, it)| u32::from(it.value))
            .sum();
        let stats = [Stat::Str, Stat::Dex, Stat::Int].map(|it| u32::from(mobile.stats[it].value));
        let fits = tenths <= caps.total_cap * 10 && stats.iter().sum::<u32>() <= caps.stat_cap;
        fits.then_some(()).ok_or(Objection::Caps)
    }
}

fn choose_freely(
    mobile: &mut Mobile,
    choices: &CreateCharacter,
    version: ClientVersion,
) -> Result<(), Objection> {
    let stats = [choices.strength, choices.dexterity, choices.intelligence].map(u16::from);
    let total = if version >= ClientVersion::new(7, 0, 16, 0) {
        90
    } else {
        80
    };
    if !stats.iter().all(|it| STAT_RANGE.contains(it)) || stats.iter().sum::<u16>() != total {
        return Err(Objection::Stats(total));
    }
    set_stats(mobile, stats);
    let chosen = || choices.skills.iter().filter(|choice| choice.value > 0);
    if !SKILL_TOTALS.contains(&chosen().map(|choice| u16::from(choice.value)).sum()) {
        return Err(Objection::Skills);
    }
    for choice in chosen() {
        let skill = Skill::from_number(choice.skill).ok_or(Objection::Skills)?;
        if choice.value > MAX_STARTING_SKILL || mobile.skills[skill].value > 0 {
            return Err(Objection::Skills);
        }
        let of_other_races = match mobile.race {
            Some(Race::Gargoyle) => Skill::Archery,
            _ => Skill::Throwing,
        };
        if skill == of_other_races || NEVER_AT_START.contains(&skill) {
            return Err(Objection::Skill(skill));
        }
        mobile.skills[skill].value = u16::from(choice.value) * 10;
    }
    Ok(())
}

fn set_stats(mobile: &mut Mobile, values: [u16; 3]) {
    for (stat, value) in [Stat::Str, Stat::Dex, Stat::Int].into_iter().zip(values) {
        mobile.stats[stat].value = value;
    }
}

fn check_hue(chosen: Hue, allowed: &[HueSpec], what: &'static str) -> Result<Hue, Objection> {
    let hue = Hue(chosen.0 & HUE_BITS);
    let is_allowed = allowed.is_empty() || allowed.iter().any(|spec| spec.contains(hue));
    is_allowed
        .then_some(hue)
        .ok_or(Objection::Looks(what, hue.0))
}

/// The hue chosen for a shirt or trousers; `None` leaves the item its own.
pub(super) fn clothes_hue(chosen: Hue) -> Option<Hue> {
    let hue = chosen.0 & HUE_BITS;
    (hue != 0).then(|| Hue(hue.clamp(2, 1001)))
}

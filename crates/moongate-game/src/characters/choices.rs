//! Checks what a player chose for a new character. An illegal choice is refused, never replaced.

use moongate_protocol::{
    CharacterRefusal, CreateCharacter, DeleteRefusal, HairChoice, ServerPacket,
};
use moongate_templates::{NameRefusal, rules};
use moongate_values::{Graphic, Hue, HueSpec, Race, Skill, Stat};
use moongate_world::{Character, Hair, Mobile, Refusal, Spot};

use super::scores::{Proposal, propose, skip_gump};
use crate::documents::DocumentError;
use crate::state::State;

/// Tells the client to colour only the skin of a body.
const PARTIAL_HUE: u16 = 0x8000;
const HUE_BITS: u16 = 0x3FFF;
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
    #[error("{0}")]
    Scores(#[from] rules::Refusal),
    #[error("a skill is unknown, or given twice")]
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
        let proposal = match choices.ready_made() {
            None => choose_freely(&mobile, choices)?,
            Some(id) => self.choose_profession(&mobile, id)?,
        };
        propose(catalog.character_rules(), &mut mobile, &proposal)?;
        if self.skips_score_gump {
            skip_gump(&mut mobile, &proposal);
        }
        self.check_caps(&mobile)?;
        let class = choices
            .ready_made()
            .map(|id| catalog.class_of_profession(id));
        let class = class.filter(|it| *it != moongate_templates::DEFAULT_CLASS);
        mobile.edit_career(|career| career.class = class.map(str::to_owned));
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

    fn choose_profession(&self, mobile: &Mobile, id: u8) -> Result<Proposal, Objection> {
        let profession = self.catalog().profession(id);
        let profession = profession.ok_or(Objection::Profession(id))?;
        let skills = std::array::from_fn(|slot| {
            let entry = profession.skills.get(slot)?;
            // Gargoyles throw where the other races shoot.
            Some(match (entry.skill, mobile.race) {
                (Skill::Archery, Some(Race::Gargoyle)) => (Skill::Throwing, entry.value),
                (skill, _) => (skill, entry.value),
            })
        });
        Ok(Proposal {
            stats: [profession.str, profession.dex, profession.int],
            skills,
            is_ready_made: true,
        })
    }

    pub(super) fn check_caps(&self, mobile: &Mobile) -> Result<(), Objection> {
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

fn choose_freely(mobile: &Mobile, choices: &CreateCharacter) -> Result<Proposal, Objection> {
    let of_other_races = match mobile.race {
        Some(Race::Gargoyle) => Skill::Archery,
        _ => Skill::Throwing,
    };
    let mut skills = [None; 4];
    // A slot without points may hold anything, so those with points go first.
    let mut slots: Vec<_> = choices.skills.iter().enumerate().collect();
    slots.sort_by_key(|(_, choice)| choice.value == 0);
    for (slot, choice) in slots {
        let is_taken = |skill: &Skill| skills.iter().flatten().any(|(other, _)| other == skill);
        let checked = match Skill::from_number(choice.skill).filter(|it| !is_taken(it)) {
            Some(skill) if skill == of_other_races || NEVER_AT_START.contains(&skill) => {
                Err(Objection::Skill(skill))
            }
            skill => skill.ok_or(Objection::Skills),
        };
        match checked {
            Ok(skill) => skills[slot] = Some((skill, choice.value)),
            Err(objection) if choice.value > 0 => return Err(objection),
            Err(_) => {}
        }
    }
    Ok(Proposal {
        stats: [choices.strength, choices.dexterity, choices.intelligence].map(u16::from),
        skills,
        is_ready_made: false,
    })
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

use moongate_protocol::{CreateCharacter, HairChoice, SkillChoice};
use moongate_values::{Gender, Graphic, Hue, Race, Skill};

/// The choices on the screens that create a character.
///
/// ```
/// # use moongate_client::NewCharacter;
/// # use moongate_values::{Race, Skill};
/// let mage = NewCharacter {
///     skills: vec![(Skill::Magery, 50), (Skill::Meditation, 50), (Skill::Wrestling, 20)],
///     ..NewCharacter::named("Ann").of_race(Race::Elf)
/// };
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NewCharacter {
    pub name: String,
    pub race: Race,
    pub gender: Gender,
    /// 255, as ClassicUO sends, or 0 for a free choice of skills and statistics.
    pub profession: u8,
    pub strength: u8,
    pub dexterity: u8,
    pub intelligence: u8,
    /// In whole points. The packet has room for four, or three before 7.0.16.
    pub skills: Vec<(Skill, u8)>,
    pub skin_hue: Hue,
    pub hair: HairChoice,
    pub beard: HairChoice,
    pub shirt_hue: Hue,
    pub pants_hue: Hue,
    pub city: u8,
}

impl NewCharacter {
    /// A male human fighter in the first city, as ClassicUO's screens would allow him.
    pub fn named(name: impl Into<String>) -> Self {
        let skills = [
            Skill::Swordsmanship,
            Skill::Tactics,
            Skill::Healing,
            Skill::Anatomy,
        ];
        Self {
            name: name.into(),
            race: Race::Human,
            gender: Gender::Male,
            profession: u8::MAX,
            strength: 60,
            dexterity: 20,
            intelligence: 10,
            skills: skills.map(|skill| (skill, 30)).to_vec(),
            skin_hue: Hue(0x03EA),
            hair: HairChoice {
                graphic: Graphic(0x203B),
                hue: Hue(0x044E),
            },
            beard: HairChoice::default(),
            shirt_hue: Hue(0x0021),
            pants_hue: Hue(0x0059),
            city: 0,
        }
    }

    /// The same character as a bald member of `race`, with a skin of that race.
    pub fn of_race(self, race: Race) -> Self {
        let skin_hue = match race {
            Race::Elf => Hue(0x04DE),
            Race::Gargoyle => Hue(0x06DB),
            _ => Hue(0x03EA),
        };
        let bald = HairChoice::default();
        Self {
            race,
            skin_hue,
            hair: bald,
            beard: bald,
            ..self
        }
    }

    pub fn female(self) -> Self {
        Self {
            gender: Gender::Female,
            beard: HairChoice::default(),
            ..self
        }
    }

    /// The packet that creates this character in `slot`.
    pub fn packet(&self, slot: u32) -> CreateCharacter {
        let mut skills = [SkillChoice::default(); 4];
        for (choice, &(skill, value)) in skills.iter_mut().zip(&self.skills) {
            *choice = SkillChoice {
                skill: skill.number(),
                value,
            };
        }
        CreateCharacter {
            name: self.name.clone(),
            profession: self.profession,
            race: Some(self.race),
            gender: self.gender,
            strength: self.strength,
            dexterity: self.dexterity,
            intelligence: self.intelligence,
            skills,
            skin_hue: self.skin_hue,
            hair: self.hair,
            beard: self.beard,
            city: self.city,
            slot,
            shirt_hue: self.shirt_hue,
            pants_hue: self.pants_hue,
        }
    }
}

impl From<&str> for NewCharacter {
    fn from(name: &str) -> Self {
        Self::named(name)
    }
}

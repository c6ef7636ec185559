use std::collections::BTreeMap;

use moongate_values::{Dice, Gender, Graphic, HueSpec, MapId, Point3, Race, Serial, Skill, Stat};

use crate::{Value, declare::model};

model! {
    /// `data/starting_cities.toml`: where a new character can begin.
    pub struct StartingCityFile {
        /// A city. The client names it by its position in this list.
        starting_city: Vec<StartingCity>, required(), non_empty(), count(255);
    }

    /// A `[[starting_city]]`.
    pub struct StartingCity {
        /// The city's name.
        town: String, required(), non_blank(), ascii(), length(32);
        /// The building or the place in it.
        description: String, required(), non_blank(), ascii(), length(32);
        /// Where the character appears.
        location: Point3, required();
        /// The map.
        map: MapId, required();
        /// The client's text about the city.
        cliloc: Serial;
    }

    /// `data/skills.toml`: the skills, in the client's order and without gaps.
    pub struct SkillFile {
        /// A skill.
        skill: Vec<SkillData>, required(), non_empty();
    }

    /// A `[[skill]]`.
    pub struct SkillData {
        /// The skill, by its number from 0 or by its name.
        id: Skill, required(), numbered();
        /// The name that players see.
        name: String, required(), non_blank();
        /// What one who has the skill is called.
        title: String;
        /// The skill's name in the client's list of professions.
        profession_name: String;
        /// The statistic that the skill trains most.
        primary_stat: Stat, required();
        /// The statistic that it trains next.
        secondary_stat: Stat, required();
        /// How much strength adds to the skill.
        str_scale: f64 = 0.0;
        /// How much dexterity adds to the skill.
        dex_scale: f64 = 0.0;
        /// How much intelligence adds to the skill.
        int_scale: f64 = 0.0;
        /// How readily using the skill raises strength.
        str_gain: f64 = 0.0;
        /// How readily using the skill raises dexterity.
        dex_gain: f64 = 0.0;
        /// How readily using the skill raises intelligence.
        int_gain: f64 = 0.0;
        /// Multiplies the chance that the skill rises.
        gain_factor: f64 = 1.0;
        /// Seconds before another skill can be used.
        delay: f64 = 1.0, range(0, 3600);
    }

    /// `data/professions.toml`: the ready-made choices at character creation.
    pub struct ProfessionFile {
        /// A profession.
        profession: Vec<Profession>, required(), non_empty();
    }

    /// A `[[profession]]`.
    pub struct Profession {
        /// The number that the client sends; 0 and 255 are its custom choice.
        id: u8, required(), range(1, 254);
        /// The profession's name.
        name: String, required(), non_blank();
        /// The client's text for the name.
        name_cliloc: Serial;
        /// The client's text about the profession.
        description_cliloc: Serial;
        /// The client's picture of the profession.
        gump: u16;
        /// Starting strength.
        str: u16, required();
        /// Starting dexterity.
        dex: u16, required();
        /// Starting intelligence.
        int: u16, required();
        /// A starting skill.
        skills: Vec<ProfessionSkill>, inline();
    }

    /// A starting skill of a profession.
    pub struct ProfessionSkill {
        /// The skill.
        skill: Skill, required();
        /// Whole points.
        value: u8, required(), range(0, 120);
    }

    /// `data/races.toml`: the races, and how each may look.
    pub struct RaceFile {
        /// A race that players can choose.
        race: Vec<RaceData>, required(), non_empty();
    }

    /// A `[[race]]`.
    pub struct RaceData {
        /// The race.
        race: Race, required();
        /// The name that players see.
        name: String;
        /// The hues that skin may have. Empty, any.
        skin_hues: Vec<HueSpec>;
        /// The hues that hair and beards may have. Empty, any.
        hair_hues: Vec<HueSpec>;
        /// How a male looks.
        male: Looks, required();
        /// How a female looks.
        female: Looks, required();
    }

    /// A `[race.male]` or a `[race.female]`.
    pub struct Looks {
        /// The body of a living character.
        body: u16, required(), at_least(1);
        /// The hair styles allowed. None at all is always allowed.
        hair: Vec<Graphic>, at_least(1);
        /// The beard styles allowed. None at all is always allowed.
        beard: Vec<Graphic>, at_least(1);
    }

    /// `data/banned_names.toml`: what a character may not be called, in any letter case.
    pub struct BannedNames {
        /// Beginnings that no name may have.
        starts_with: Vec<String>, trimmed(), non_blank();
        /// Whole words that no name may hold.
        words: Vec<String>, trimmed(), non_blank();
    }

    /// `data/starting_items.toml`: what a new character gets.
    pub struct StartingItemFile {
        /// Items for every character, or for those who pass all of the set's filters.
        set: Vec<StartingSet>;
    }

    /// A `[[set]]`.
    pub struct StartingSet {
        /// A note for people.
        comment: String;
        /// Whether every character gets the set, whatever its filters say.
        common: bool = false;
        /// Only for those who have this among their best skills.
        skill: Option<Skill>;
        /// Only for this race.
        race: Option<Race>;
        /// Only for this gender.
        gender: Option<Gender>;
        /// Something in the set.
        items: Vec<StartingItem>, required(), non_empty();
    }

    /// A `[[set.items]]`.
    pub struct StartingItem {
        /// Item templates, of which one is picked.
        items: Vec<String>, required(), id(), non_empty();
        /// The size of the pile, or the number of copies of what does not stack.
        amount: Dice = Dice::constant(1), range(1, 65_535);
        /// Unset, the item's own hue.
        hue: Option<HueSpec>;
        /// Whether it is worn. If its layer is taken, it goes into the backpack.
        equip: bool = false;
        /// Whether its owner keeps it at death.
        newbie: bool = true;
        /// The document under `templates/books/` that is written on the item.
        book_template: Option<String>, id();
        /// A value for each variable that the document declares.
        book_values: Option<BTreeMap<String, Value>>, inline();
        /// A note for people.
        comment: String;
    }

    /// `data/titles.toml`: titles by fame and karma. Each fame needs a row for each karma.
    pub struct TitleFile {
        /// A title.
        titles: Vec<Title>, required(), non_empty();
    }

    /// A `[[titles]]`.
    pub struct Title {
        /// The least fame that earns it.
        fame: i32, required();
        /// The least karma that earns it.
        karma: i32, required();
        /// The title; `""` is none.
        title: String, required();
        /// The title of a female. Unset, the same.
        female_title: Option<String>;
    }
}

impl RaceData {
    /// How one of `gender` looks.
    pub fn looks(&self, gender: Gender) -> &Looks {
        match gender {
            Gender::Male => &self.male,
            Gender::Female => &self.female,
        }
    }
}

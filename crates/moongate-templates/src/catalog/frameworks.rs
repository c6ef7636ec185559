//! The frameworks of a root, and what the game makes of the one called `character`.

use moongate_rules::{Entry, Framework, Rulebook};
use moongate_values::{Named, Skill, Stat};

use crate::{Catalog, ItemTemplate};

pub(crate) const CHARACTER: &str = "character";

#[derive(Default)]
pub(crate) struct Frameworks {
    pub(crate) book: Rulebook,
    /// By the index of each item template.
    pub(crate) entries: Vec<Entry>,
}

/// What an input of the `character` framework sets, by its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Score {
    /// `strength`, `dexterity` or `intelligence`.
    Stat(Stat),
    /// `skill_1` to `skill_4`: a skill that the player picks on the creation screen, from 0.
    Picked(usize),
    /// A skill by its own name, such as `animal_lore`.
    Skill(Skill),
}

impl Score {
    /// The inputs for strength, dexterity and intelligence.
    pub const STATS: [&str; 3] = ["strength", "dexterity", "intelligence"];
    /// The inputs for the skills of the creation screen.
    pub const PICKED: [&str; 4] = ["skill_1", "skill_2", "skill_3", "skill_4"];

    /// `None` for an input that only scripts and derived fields read.
    pub fn of(input: &str) -> Option<Self> {
        let position = |names: &[&str]| names.iter().position(|name| *name == input);
        let stat = position(&Self::STATS).map(|it| [Stat::Str, Stat::Dex, Stat::Int][it]);
        let skill = || Skill::ALL.iter().copied().find(|it| it.name() == input);
        (stat.map(Self::Stat))
            .or_else(|| position(&Self::PICKED).map(Self::Picked))
            .or_else(|| skill().map(Self::Skill))
    }
}

impl Catalog {
    /// The kind of content that item templates are, for a list's `of`.
    pub const ITEM_KIND: &str = "item";
    /// The list of the `character` framework that holds what a mobile wears.
    pub const WORN_LIST: &str = "worn";
    /// The derived fields of the `character` framework that the game acts on.
    pub const GAME_FIELDS: &[&str] = &[
        "strength",
        "dexterity",
        "intelligence",
        "hits_max",
        "stamina_max",
        "mana_max",
        "armor",
        "physical_resistance",
        "fire_resistance",
        "cold_resistance",
        "poison_resistance",
        "energy_resistance",
        "hit_chance",
        "damage",
    ];

    /// The frameworks of `data/frameworks/`.
    pub fn rulebook(&self) -> &Rulebook {
        &self.frameworks.book
    }

    /// The framework `character`: the root's, or else the usual rules.
    pub fn character_rules(&self) -> &Framework {
        let character = self.rulebook().framework(CHARACTER);
        character.expect("the loader supplies one")
    }

    /// One of this catalog's item templates as the entry of a list: its effects, and those of its
    /// keys and tags that some list looks at.
    pub fn item_entry(&self, template: &ItemTemplate) -> Option<&Entry> {
        self.frameworks.entries.get(template.index)
    }
}

/// The `guard` of `rules/guard.lua`, which is how a framework names `scripts/rules/guard.lua`.
pub fn rule_script_name(path: &str) -> Option<&str> {
    let file = path.strip_prefix("rules/")?;
    Some(file.rsplit_once('.').map_or(file, |(stem, _)| stem)).filter(|it| !it.contains('/'))
}

use std::ops::{Index, IndexMut};

use moongate_values::{Direction, Gender, Graphic, Hue, Lock, Named, Race, Skill, Stat};

use crate::{AccountId, Props, Spot, WallTime};

/// A player's character or a creature.
#[derive(Clone, Debug, PartialEq)]
pub struct Mobile {
    pub name: String,
    pub body: u16,
    pub hue: Hue,
    pub gender: Gender,
    pub race: Option<Race>,
    pub hair: Option<Hair>,
    pub beard: Option<Hair>,
    pub stats: Stats,
    pub pools: Pools,
    pub skills: Skills,
    pub props: Props,
    /// Not stored: everyone wakes in peace.
    pub war_mode: bool,
    /// Unable to step. Not stored, so that no script's mistake outlasts a log-out.
    pub frozen: bool,
    pub(crate) character: Option<Character>,
    pub(crate) spot: Spot,
    pub(crate) facing: Direction,
    pub(crate) on_map: bool,
}

impl Mobile {
    /// A blank mobile, which is not on its map until [`crate::World::put_on_map`].
    pub fn new(spot: Spot, character: Option<Character>) -> Self {
        Self {
            name: String::new(),
            body: 0,
            hue: Hue::NONE,
            gender: Gender::Male,
            race: None,
            hair: None,
            beard: None,
            stats: Stats::default(),
            pools: Pools::default(),
            skills: Skills::default(),
            props: Props::new(),
            war_mode: false,
            frozen: false,
            character,
            spot,
            facing: Direction::South,
            on_map: false,
        }
    }

    /// `None` for a creature.
    pub fn character(&self) -> Option<Character> {
        self.character
    }

    /// Where it stands, or where it will come back.
    pub fn spot(&self) -> Spot {
        self.spot
    }

    pub fn facing(&self) -> Direction {
        self.facing
    }

    /// False for a character whose player is away.
    pub fn is_on_map(&self) -> bool {
        self.on_map
    }

    pub fn full_pools(&self) -> Pools {
        Pools {
            hits: self.stats[Stat::Str].value,
            stamina: self.stats[Stat::Dex].value,
            mana: self.stats[Stat::Int].value,
        }
    }
}

/// What only a player's mobile has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Character {
    pub account: AccountId,
    /// Its position in the account's character list.
    pub slot: u8,
    pub created_at: WallTime,
    /// A deleted character keeps its belongings, so that staff can bring it back.
    pub deleted_at: Option<WallTime>,
}

/// A hair or beard style.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hair {
    pub graphic: Graphic,
    pub hue: Hue,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Pools {
    pub hits: u16,
    pub stamina: u16,
    pub mana: u16,
}

/// Strength, dexterity and intelligence.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Stats(pub(crate) [StatLevel; 3]);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct StatLevel {
    pub value: u16,
    pub lock: Lock,
}

impl Index<Stat> for Stats {
    type Output = StatLevel;

    fn index(&self, stat: Stat) -> &StatLevel {
        &self.0[usize::from(stat.number())]
    }
}

impl IndexMut<Stat> for Stats {
    fn index_mut(&mut self, stat: Stat) -> &mut StatLevel {
        &mut self.0[usize::from(stat.number())]
    }
}

/// A level for every skill.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Skills(Box<[SkillLevel; Skill::ALL.len()]>);

/// Both numbers are tenths of a point.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SkillLevel {
    pub value: u16,
    pub cap: u16,
    pub lock: Lock,
}

impl SkillLevel {
    pub const UNTRAINED: Self = Self {
        value: 0,
        cap: 1000,
        lock: Lock::Up,
    };
}

impl Skills {
    pub fn iter(&self) -> impl Iterator<Item = (Skill, SkillLevel)> + '_ {
        Skill::ALL.iter().copied().zip(self.0.iter().copied())
    }
}

impl Default for Skills {
    fn default() -> Self {
        Self(Box::new([SkillLevel::UNTRAINED; Skill::ALL.len()]))
    }
}

impl Index<Skill> for Skills {
    type Output = SkillLevel;

    fn index(&self, skill: Skill) -> &SkillLevel {
        &self.0[usize::from(skill.number())]
    }
}

impl IndexMut<Skill> for Skills {
    fn index_mut(&mut self, skill: Skill) -> &mut SkillLevel {
        &mut self.0[usize::from(skill.number())]
    }
}

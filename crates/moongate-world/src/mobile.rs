use std::ops::{Index, IndexMut};

use moongate_values::{Direction, Gender, Graphic, Hue, Lock, Named, Notoriety, Race, Skill, Stat};

use crate::sheet::raised;
use crate::{AccountId, Bond, Bonuses, Career, Mount, Props, Sheet, Spot, WallTime};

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
    pub repute: Repute,
    /// From [`Mobile::SATED`] down to 0.
    pub hunger: u8,
    pub thirst: u8,
    pub hidden: bool,
    /// Not stored: everyone wakes in peace.
    pub war_mode: bool,
    /// Unable to step. Not stored, so that no script's mistake outlasts a log-out.
    pub frozen: bool,
    /// Held still by the words of a spell. Not stored.
    pub casting: bool,
    /// Hidden only for a time, and therefore stored as not hidden.
    pub invisible: bool,
    /// What a disguise covers. These looks are the ones that are stored.
    pub true_looks: Option<Box<Looks>>,
    /// `None` for an NPC, and for a character from a release that kept no scores.
    pub sheet: Option<Box<Sheet>>,
    /// `None` if there are none. Not stored: they follow from what it wears.
    pub bonuses: Option<Box<Bonuses>>,
    /// `None` while it is blank, as for every NPC.
    pub(crate) career: Option<Box<Career>>,
    pub(crate) character: Option<Character>,
    /// `None` for a player's character.
    pub npc: Option<Box<Npc>>,
    /// Not stored: it follows from the creature's [`Bond`].
    pub mount: Option<Box<Mount>>,
    pub(crate) spot: Spot,
    pub(crate) facing: Direction,
    pub(crate) on_map: bool,
}

impl Mobile {
    pub const SATED: u8 = 20;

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
            repute: Repute::default(),
            hunger: Self::SATED,
            thirst: Self::SATED,
            hidden: false,
            war_mode: false,
            frozen: false,
            casting: false,
            invisible: false,
            true_looks: None,
            sheet: None,
            bonuses: None,
            career: None,
            character,
            npc: None,
            mount: None,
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

    /// False for a character whose player is away, for a pet that is ridden, stabled or away with
    /// its owner, and for an NPC in the instant of its death.
    pub fn is_on_map(&self) -> bool {
        self.on_map
    }

    /// Whether it is a player's ghost.
    pub fn is_dead(&self) -> bool {
        self.character.is_some() && Self::is_ghost_body(self.body)
    }

    pub fn is_ghost_body(body: u16) -> bool {
        matches!(body, 402 | 403 | 607 | 608 | 694 | 695)
    }

    /// Whether it can neither step nor strike.
    pub fn is_held_still(&self) -> bool {
        self.frozen || self.casting
    }

    pub fn bond(&self) -> Option<&Bond> {
        self.npc.as_ref()?.bond.as_deref()
    }

    pub fn is_summoned(&self) -> bool {
        self.npc.as_ref().is_some_and(|npc| npc.is_summoned)
    }

    pub fn career(&self) -> &Career {
        self.career.as_deref().unwrap_or(Career::blank())
    }

    pub fn edit_career(&mut self, edit: impl FnOnce(&mut Career)) {
        let mut career = self.career.take().unwrap_or_default();
        edit(&mut career);
        self.career = Some(career).filter(|it| **it != *Career::blank());
    }

    pub fn bonuses(&self) -> &Bonuses {
        self.bonuses.as_deref().unwrap_or(&Bonuses::NONE)
    }

    /// A statistic with its bonus: what the rules of play go by.
    pub fn stat(&self, stat: Stat) -> u16 {
        raised(
            self.stats[stat].value,
            self.bonuses().stats[usize::from(stat.number())],
        )
    }

    pub fn full_pools(&self) -> Pools {
        let (own, [hits, stamina, mana]) = (self.own_full_pools(), self.bonuses().pools);
        Pools {
            hits: raised(own.hits, hits),
            stamina: raised(own.stamina, stamina),
            mana: raised(own.mana, mana),
        }
    }

    /// Without bonuses.
    pub fn own_full_pools(&self) -> Pools {
        if let Some(npc) = &self.npc {
            return npc.full;
        }
        Pools {
            hits: self.stats[Stat::Str].value,
            stamina: self.stats[Stat::Dex].value,
            mana: self.stats[Stat::Int].value,
        }
    }
}

/// What a disguise can change.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Looks {
    pub name: String,
    pub body: u16,
    pub hue: Hue,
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

/// What was rolled for an NPC; the rest is read from its template.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Npc {
    /// The id that it was made under, which may be an alias by now, or gone.
    pub template: String,
    pub full: Pools,
    pub armor: u16,
    pub notoriety: Notoriety,
    pub opens_doors: bool,
    /// Percentages, by the number of each [`moongate_values::Resistance`].
    pub resistances: [u8; 5],
    pub bond: Option<Box<Bond>>,
    /// It leaves no corpse, and does not outlast a restart.
    pub is_summoned: bool,
}

/// What the world thinks of a mobile.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Repute {
    pub fame: i32,
    pub karma: i32,
    /// Set while it is a criminal.
    pub criminal_until: Option<WallTime>,
    pub kills: Murders,
    pub short_term: Murders,
}

/// A count of reported murders, which fade one by one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Murders {
    pub count: u16,
    pub next_fades_at: WallTime,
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

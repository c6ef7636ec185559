//! The spells that players cast, what each costs and makes, and how far each cast has come.

use std::fmt;
use std::time::Duration;

use moongate_world::{Mobile, WallTime};

use super::town::Town;
use super::{Feat, Warrant};

const DELAY_PER_CIRCLE: Duration = Duration::from_millis(250);

pub(super) struct Spell {
    pub(super) number: u16,
    pub(super) key: &'static str,
    circle: u32,
    pub(super) aim: Aim,
    pub(super) reagents: &'static [&'static str],
    /// It makes one of these lots, or nothing.
    makes: &'static [&'static [(&'static str, i64)]],
    feat: Feat,
}

/// What a player means to point the next cursor at.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Aim {
    Nothing,
    Mobile,
    Ground,
    Item(&'static str),
    WildSteed,
    OwnSteed,
}

/// A spell whose words a player has begun.
#[derive(Clone, Copy)]
pub(super) struct Cast {
    pub(super) spell: &'static Spell,
    is_read: bool,
    said_at: WallTime,
}

const PEARL: &str = "black_pearl";
const MOSS: &str = "blood_moss";
const GARLIC: &str = "garlic";
const GINSENG: &str = "ginseng";
const ROOT: &str = "mandrake_root";
const SILK: &str = "spider_silk";
const ASH: &str = "sulfurous_ash";
pub(super) const RUNE: &str = "marked_rune";
pub(super) const ELEMENTAL: &str = "summoned_air_elemental";
const STONE: &str = "conjured_stone";
const FIRE: &str = "conjured_fire";

#[rustfmt::skip]
pub(super) const SPELLS: &[Spell] = &[
    Spell { number: 2, key: "create_food", circle: 1, aim: Aim::Nothing, reagents: &[GARLIC, GINSENG, ROOT],
        makes: &[&[("apple", 1)], &[("bread_loaf", 1)], &[("wheel_of_cheese", 1)]], feat: Feat::CreateFood },
    Spell { number: 18, key: "fireball", circle: 3, aim: Aim::Mobile, reagents: &[PEARL],
        makes: &[], feat: Feat::Cast },
    Spell { number: 20, key: "poison", circle: 3, aim: Aim::Mobile, reagents: &["nightshade"],
        makes: &[], feat: Feat::Cast },
    Spell { number: 24, key: "wall_of_stone", circle: 3, aim: Aim::Ground, reagents: &[MOSS, GARLIC],
        makes: &[&[(STONE, 1)], &[(STONE, 2)], &[(STONE, 3)]], feat: Feat::Field },
    Spell { number: 28, key: "fire_field", circle: 4, aim: Aim::Ground, reagents: &[PEARL, SILK, ASH],
        makes: &[&[(FIRE, 1)], &[(FIRE, 2)], &[(FIRE, 3)], &[(FIRE, 4)], &[(FIRE, 5)]], feat: Feat::Field },
    Spell { number: 32, key: "recall", circle: 4, aim: Aim::Item(RUNE), reagents: &[PEARL, MOSS, ROOT],
        makes: &[], feat: Feat::Cast },
    Spell { number: 34, key: "dispel_field", circle: 5, aim: Aim::Item(FIRE), reagents: &[PEARL, GARLIC, SILK, ASH],
        makes: &[], feat: Feat::Cast },
    Spell { number: 45, key: "mark", circle: 6, aim: Aim::Item(RUNE), reagents: &[PEARL, MOSS, ROOT],
        makes: &[], feat: Feat::Cast },
    Spell { number: 52, key: "gate_travel", circle: 7, aim: Aim::Item(RUNE), reagents: &[PEARL, ROOT, ASH],
        makes: &[&[("conjured_gate", 2)]], feat: Feat::Gate },
    Spell { number: 60, key: "air_elemental", circle: 8, aim: Aim::Nothing, reagents: &[MOSS, ROOT, SILK],
        makes: &[&[(ELEMENTAL, 1), ("backpack", 1)]], feat: Feat::Summon },
];

impl Spell {
    pub(super) fn scroll(&self) -> String {
        format!("{}_scroll", self.key)
    }

    pub(super) fn on_scroll(template: &str) -> Option<&'static Self> {
        let key = template.strip_suffix("_scroll")?;
        SPELLS.iter().find(|spell| spell.key == key)
    }
}

impl fmt::Debug for Spell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.key)
    }
}

impl Town {
    /// Has a player ask for a spell, and takes note if they begin its words.
    pub(super) fn start_cast(
        &mut self,
        player: usize,
        (spell, is_read): (&'static Spell, bool),
        ask: impl FnOnce(&mut Self),
    ) {
        let was_chanting = self.is_chanting(player);
        ask(self);
        if !was_chanting && self.is_chanting(player) {
            let said_at = self.shard.wall_time() + DELAY_PER_CIRCLE * (spell.circle + 1);
            self.players[player].aim = spell.aim;
            self.players[player].cast = Some(Cast {
                spell,
                is_read,
                said_at,
            });
        }
    }

    /// A cast that ends before its time gets no warrant. One that needs no target gets it on time.
    pub(super) fn notice_casts(&mut self, until: WallTime) {
        for player in 0..self.players.len() {
            let Some(cast) = self.players[player].cast else {
                continue;
            };
            if self.shard.wall_time() < cast.said_at {
                if !self.is_chanting(player) {
                    self.players[player].cast = None;
                    self.count(Feat::Interruption);
                }
            } else if cast.spell.aim == Aim::Nothing {
                self.certify_cast(player, until);
            }
        }
    }

    /// The price is paid once, whether the spell works or fizzles.
    pub(super) fn certify_cast(&mut self, player: usize, until: WallTime) {
        let now = self.shard.wall_time();
        let Some(cast) = self.players[player].cast.take_if(|it| it.said_at <= now) else {
            return;
        };
        let scroll = [cast.spell.scroll()];
        let (price, feat): (Vec<&str>, _) = match cast.is_read {
            true => (
                scroll.iter().map(String::as_str).collect(),
                Feat::ReadScroll,
            ),
            false => (cast.spell.reagents.to_vec(), Feat::Cast),
        };
        let outcome = |made: &[(&str, i64)], feat| {
            let paid = price.iter().map(|good| (*good, -1));
            let warrant = Warrant::new(paid.chain(made.iter().copied()));
            warrant.counted_as(feat).until(until)
        };
        let making = cast
            .spell
            .makes
            .iter()
            .map(|it| outcome(it, cast.spell.feat));
        (self.ledger).permit_one_of(making.chain([outcome(&[], feat)]));
    }

    fn is_chanting(&self, player: usize) -> bool {
        let is_chanting = |it: &Mobile| it.casting && it.is_on_map();
        (self.shard).inspect(|world| {
            world
                .mobile(self.mobile_of(player))
                .is_some_and(is_chanting)
        })
    }
}

//! The global tables of named numbers.

use moongate_script::Api;
use moongate_values::{
    AccessLevel, BodyType, Direction, Gender, Layer, Light, Lock, MapId, Music, Race, Season, Skill,
};

use crate::climate::WEATHER_KINDS;
use crate::clock::MOON_PHASES;
use crate::pets::ORDER_KEYWORDS;
use crate::state::State;

#[rustfmt::skip]
const HUMAN_ANIMATIONS: &[&str] = &[
    "Walk", "WalkArmed", "Run", "RunArmed", "Stand", "Fidget1", "Fidget2", "CombatStand1H",
    "CombatStand2H", "AttackSlash1H", "AttackPierce1H", "AttackBash1H", "AttackBash2H",
    "AttackSlash2H", "AttackPierce2H", "CombatAdvance", "Spell1", "Spell2", "AttackBow",
    "AttackCrossbow", "GetHit", "DieForward", "DieBack", "MountedWalk", "MountedRun",
    "MountedStand", "MountedAttack1H", "MountedAttackBow", "MountedAttackCrossbow",
    "MountedAttack2H", "BlockShield", "Punch", "Bow", "Salute", "Eat",
];

#[rustfmt::skip]
const MONSTER_ANIMATIONS: &[&str] = &[
    "Walk", "Stand", "Die1", "Die2", "Attack1", "Attack2", "Attack3", "AttackBow",
    "AttackCrossbow", "AttackThrow", "GetHit", "Pillage", "Stomp", "Cast2", "Cast3", "BlockRight",
    "BlockLeft", "Fidget1", "Fidget2", "Fly", "TakeOff", "GetHitInAir",
];

#[rustfmt::skip]
const ANIMAL_ANIMATIONS: &[&str] = &[
    "Walk", "Run", "Stand", "Eat", "Alert", "Attack1", "Attack2", "GetHit", "Die1", "Fidget1",
    "Fidget2", "LieDown", "Die2",
];

#[rustfmt::skip]
const EFFECT_GRAPHICS: &[(&str, i64)] = &[
    ("None", 0), ("Splash", 0x352D), ("Explosion", 0x36B0), ("ExplosionBurst", 0x36BD),
    ("ExplosionFlash", 0x36CB), ("LargeFireball", 0x36D4), ("SmallFireball", 0x36E4),
    ("FireSnake", 0x36F4), ("ExplosionBall", 0x36FE), ("FireColumn", 0x3709), ("Smoke", 0x3728),
    ("Fizzle", 0x3735), ("SparkleBless", 0x373A), ("SparkleCurse", 0x374A), ("Sparkle", 0x375A),
    ("SparkleHeal", 0x376A), ("SparkleSwirl", 0x3779), ("DeathVortex", 0x3789),
    ("GlowingArrow", 0x379E), ("SmallBolt", 0x379F), ("FieldOfBlades", 0x37A0), ("Glow", 0x37B9),
    ("GlowPulse", 0x37BE), ("GlowBurst", 0x37C4), ("DeathVortexLarge", 0x37CC), ("Energy", 0x3818),
    ("PoisonFieldEastWest", 0x3915), ("PoisonFieldNorthSouth", 0x3922),
    ("EnergyFieldEastWest", 0x3946), ("EnergyFieldNorthSouth", 0x3956),
    ("ParalysisFieldEastWest", 0x3967), ("ParalysisFieldNorthSouth", 0x3979),
    ("FireFieldEastWest", 0x398C), ("FireFieldNorthSouth", 0x3996),
];

#[rustfmt::skip]
const SPEECH_KEYWORDS: &[(&str, i64)] = &[
    ("Withdraw", 0), ("Balance", 1), ("Bank", 2), ("Check", 3), ("Join", 4), ("Resign", 5),
    ("Guards", 7), ("Stable", 8), ("Claim", 9), ("VendorBuy", 0x3C), ("Train", 0x6C),
    ("VendorSell", 0x14D), ("Buy", 0x171), ("Sell", 0x177),
];

#[rustfmt::skip]
const SPEECH_KINDS: &[(&str, i64)] =
    &[("Regular", 0), ("System", 1), ("Emote", 2), ("Whisper", 8), ("Yell", 9)];

#[rustfmt::skip]
const MUSIC_SPELLINGS: &[&str] = &[
    "LBCastle", "BTCastle", "Forest_a", "Jungle_a", "Mountn_a", "Plains_a", "Swamp_a",
    "Humanoids_U9", "SerpentIsleCombat_U7", "NorthernForestBattleonStones", "ASkaranLullaby",
];

pub(super) fn declare(api: &mut Api<State>) {
    api.enumeration(
        "AccountType",
        "What an account may do.",
        AccessLevel::number,
    );
    api.enumeration("BodyType", "Which animations a body has.", BodyType::number);
    api.enumeration("DirectionType", "The eight directions.", Direction::number);
    api.enumeration("GenderType", "The genders.", Gender::number);
    api.enumeration("LayerType", "Where an item is worn.", Layer::number);
    api.enumeration("LightType", "The shapes of light.", Light::number);
    api.enumeration("LockType", "The arrows of a skill.", Lock::number);
    api.enumeration("MapType", "The maps.", MapId::number);
    api.enumeration("MusicType", "The client's music.", Music::number);
    api.respell(MUSIC_SPELLINGS);
    api.enumeration("RaceType", "The races.", Race::number);
    api.enumeration("SeasonType", "The seasons.", Season::number);
    api.enumeration("SkillType", "The skills.", Skill::number);

    let counted = |names: &'static [&'static str]| names.iter().copied().zip(0..);
    let listed = |members: &'static [(&'static str, i64)]| members.iter().copied();
    api.numbers(
        "HumanAnimationType",
        "Actions of human bodies.",
        counted(HUMAN_ANIMATIONS),
    );
    api.numbers(
        "MonsterAnimationType",
        "Actions of monsters.",
        counted(MONSTER_ANIMATIONS),
    );
    api.numbers(
        "AnimalAnimationType",
        "Actions of animals.",
        counted(ANIMAL_ANIMATIONS),
    );
    api.numbers(
        "EffectGraphicType",
        "Graphics that effects often use.",
        listed(EFFECT_GRAPHICS),
    );
    api.numbers(
        "MoonPhaseType",
        "The phases of a moon.",
        counted(&MOON_PHASES),
    );
    api.numbers(
        "WeatherKindType",
        "What falls from the sky.",
        WEATHER_KINDS.map(|(name, kind)| (name, kind as i64)),
    );
    api.numbers(
        "SpeechType",
        "How something was said.",
        listed(SPEECH_KINDS),
    );
    api.numbers(
        "SpeechKeywordType",
        "Words that clients know in every language.",
        listed(SPEECH_KEYWORDS).chain(ORDER_KEYWORDS.iter().map(|it| (it.0, it.1.into()))),
    );
}

//! `combat` and `skill`.

use moongate_script::{
    Api, Data, Enum, Input, Module, ScriptError, ScriptValue, Type, script_class,
};
use moongate_values::{Graphic, Named, Point3, Resistance, Serial, Skill};
use moongate_world::{MobileId, Spot};

use super::effect::BROADCAST_COST;
use crate::state::State;

/// A whole swing, which may kill, in instructions.
const BLOW_COST: u64 = 500;

script_class! {
    /// What a mobile fights with.
    struct WeaponFacts {
        /// The skill that it takes, such as `"mace_fighting"`.
        skill: String,
        /// Whether it shoots or is thrown.
        ranged: bool,
        /// How many tiles it reaches.
        range: u16,
        /// The graphic that flies.
        projectile: Option<Graphic>,
        /// The graphic of its ammunition.
        ammo: Option<Graphic>,
    }
}

/// A skill, by its number or by its name in any spelling.
struct AnySkill(Skill);

impl ScriptValue for AnySkill {
    fn script_type() -> Type {
        Type::Plain("SkillType|string")
    }

    fn from_script(input: Input<'_>) -> Result<Self, ScriptError> {
        super::values::named_or_numbered(&input).map(Self)
    }

    fn into_script(self) -> Data {
        Enum(self.0).into_script()
    }
}

pub(super) fn declare(api: &mut Api<State>) {
    let mut combat = api.module("combat", "Fighting, for players and NPCs.");
    declare_fighting(&mut combat);
    declare_abilities(&mut combat);
    declare_weapons(&mut combat);
    api.module("skill", "Using skills.")
        .action(
            "check",
            &["mobile", "skill", "min", "max"],
            "Fails below `min` points and passes from `max`. In between the chance rises evenly, and a player may gain the skill.",
            |state, (serial, AnySkill(skill), min, max): (Serial, AnySkill, f64, f64)| {
                Ok(state.check_skill(state.need_mobile(serial)?.0, skill, min, max))
            },
        )
        .cost(50);
}

fn declare_fighting(combat: &mut Module<'_, State>) {
    combat
        .action(
            "attack",
            &["attacker", "target"],
            "Starts a fight, in which the server swings whenever the target is in reach. False unless the target is alive, vulnerable, in view and in sight.",
            |state, (attacker, target): (Serial, Serial)| {
                let (attacker, _) = state.need_mobile(attacker)?;
                Ok(MobileId::from_serial(target).is_some_and(|it| state.attack(attacker, it)))
            },
        )
        .cost(BLOW_COST);
    combat.action(
        "stop",
        &["mobile"],
        "Ends its fight. False if it has none.",
        |state, serial: Serial| Ok(state.stop_fight(state.need_mobile(serial)?.0)),
    );
    combat.query(
        "target",
        &["mobile"],
        "Whom it is fighting.",
        |state, serial: Serial| {
            Ok(MobileId::from_serial(serial)
                .and_then(|id| state.target_of(id))
                .map(MobileId::serial))
        },
    );
    combat
        .action(
            "aggress",
            &["attacker", "target"],
            "Counts as a hostile act: against an innocent it is a player's crime, and an NPC fights back.",
            |state, (attacker, target): (Serial, Serial)| {
                Ok(state.aggress(state.need_mobile(attacker)?.0, state.need_mobile(target)?.0))
            },
        )
        .cost(BROADCAST_COST);
    combat
        .action(
            "harm",
            &["target", "damage", "attacker", "kind"],
            "Takes hit points, past any armour, and kills at 0. With an attacker it is a hostile act. With a kind (`\"physical\"`, `\"fire\"`, `\"cold\"`, `\"poison\"` or `\"energy\"`) its resistance lessens it. False for the dead and the invulnerable.",
            |state, (target, damage, attacker, kind): (Serial, u16, Option<Serial>, Option<String>)| {
                let kind = kind.map(|it| it.parse::<Resistance>()).transpose().map_err(ScriptError::new)?;
                let (target, _) = state.need_mobile(target)?;
                let damage = kind.map_or(damage, |kind| state.resist(target, kind, damage));
                let attacker = attacker.and_then(|it| state.find_mobile(it)).map(|(id, _)| id);
                if let Some(attacker) = attacker {
                    state.aggress(attacker, target);
                }
                Ok(state.harm(target, damage, attacker))
            },
        )
        .cost(BLOW_COST);
}

fn declare_abilities(combat: &mut Module<'_, State>) {
    combat
        .query(
            "can_see",
            &["mobile", "other", "range"],
            "Whether a player or an NPC has another within `range` and in its line of sight.",
            |state, (serial, other, range): (Serial, Serial, u8)| {
                let ids = MobileId::from_serial(serial).zip(MobileId::from_serial(other));
                Ok(ids.is_some_and(|(id, other)| state.sees_in_line(id, other, range.into())))
            },
        )
        .cost(50);
    combat
        .action(
            "stun",
            &["mobile", "seconds"],
            "Keeps it from moving and striking for up to 60 seconds. False if it is frozen already, dead or invulnerable.",
            |state, (serial, seconds): (Serial, f64)| {
                super::values::require((0.0..=60.0).contains(&seconds), "a stun lasts 0 to 60 seconds")?;
                let (id, _) = state.need_mobile(serial)?;
                Ok(state.stun(id, std::time::Duration::from_secs_f64(seconds)))
            },
        )
        .cost(BLOW_COST);
}

fn declare_weapons(combat: &mut Module<'_, State>) {
    combat.query(
        "weapon",
        &["mobile"],
        "What it fights with, which may be its fists.",
        |state, serial: Serial| {
            let weapon = state.find_mobile(serial).map(|(id, _)| state.weapon_of(id));
            Ok(weapon.map(|weapon| WeaponFacts {
                skill: weapon.skill().name().to_owned(),
                ranged: weapon.missile().is_some(),
                range: state.reach_of(&weapon),
                projectile: weapon.missile().map(|it| it.in_flight),
                ammo: weapon.missile().and_then(|it| it.ammunition),
            }))
        },
    );
    combat.query(
        "range",
        &["mobile"],
        "How many tiles its weapon reaches.",
        |state, serial: Serial| {
            Ok(state
                .find_mobile(serial)
                .map(|(id, _)| state.reach_of(&state.weapon_of(id))))
        },
    );
    combat.query(
        "armor_rating",
        &["mobile"],
        "Its armour, as the status window shows it.",
        |state, serial: Serial| {
            Ok(state
                .find_mobile(serial)
                .map(|(id, _)| state.armor_rating(id)))
        },
    );
    combat
        .action(
            "swing",
            &["mobile", "x", "y"],
            "Shows it striking towards a tile, with no effect.",
            |state, (serial, x, y): (Serial, u16, u16)| {
                let (id, mobile) = state.need_mobile(serial)?;
                state.show_swing(id, Spot::new(mobile.spot().map, Point3::new(x, y, 0)));
                Ok(true)
            },
        )
        .cost(BROADCAST_COST);
    combat
        .action(
            "spend_ammo",
            &["mobile"],
            "Takes one arrow or bolt for its weapon from its backpack. False if there is none.",
            |state, serial: Serial| {
                let (id, _) = state.need_mobile(serial)?;
                let ammunition = state.weapon_of(id).missile().and_then(|it| it.ammunition);
                Ok(ammunition.is_some_and(|it| state.spend_ammunition(id, it).is_some()))
            },
        )
        .cost(BROADCAST_COST);
}

//! Poison, and the changes to a mobile that last for a time.

use std::time::Duration;

use moongate_script::{Data, Input, Module, ScriptError, ScriptValue, Type, script_class};
use moongate_values::{Hue, Serial, Stat};
use moongate_world::{Looks, Mobile};
use rand::seq::IndexedRandom;

use super::changes::check_name;
use super::{fact, test};
use crate::enchantments::{Attribute, Enchantment, LONGEST};
use crate::poison::{Poisoning, STRONGEST};
use crate::scripting::effect::BROADCAST_COST;
use crate::scripting::values::{Line, require};
use crate::state::State;

const KEENEST_SIGHT: u16 = 30;
const ATTRIBUTES: [(&str, Attribute); 4] = [
    ("strength", Attribute::Stat(Stat::Str)),
    ("dexterity", Attribute::Stat(Stat::Dex)),
    ("intelligence", Attribute::Stat(Stat::Int)),
    ("armor", Attribute::Armor),
];

script_class! {
    /// What a disguise changes. What is left out stays.
    struct Disguise {
        /// Up to 30 characters.
        name: Option<Line>,
        /// A list of `data/names.toml` to draw the name from.
        name_list: Option<String>,
        /// Any body but a ghost's.
        body: Option<u16>,
        /// The colour of its skin.
        hue: Option<Hue>,
    }
}

impl ScriptValue for Attribute {
    fn script_type() -> Type {
        Type::Plain(r#""strength"|"dexterity"|"intelligence"|"armor""#)
    }

    fn from_script(input: Input<'_>) -> Result<Self, ScriptError> {
        let given: String = input.parse()?;
        let found = ATTRIBUTES.iter().find(|(name, _)| *name == given);
        let mismatch = || input.mismatch("strength, dexterity, intelligence or armor");
        found.map(|(_, attribute)| *attribute).ok_or_else(mismatch)
    }

    fn into_script(self) -> Data {
        let found = ATTRIBUTES.iter().find(|(_, attribute)| *attribute == self);
        found.map(|(name, _)| (*name).to_owned()).into_script()
    }
}

impl ScriptValue for Poisoning {
    fn script_type() -> Type {
        Type::Plain(r#""poisoned"|"higher"|false"#)
    }

    fn from_script(input: Input<'_>) -> Result<Self, ScriptError> {
        Err(input.mismatch("nothing"))
    }

    fn into_script(self) -> Data {
        match self {
            Self::Poisoned => "poisoned".to_owned().into_script(),
            Self::Higher => "higher".to_owned().into_script(),
            Self::Immune => false.into_script(),
        }
    }
}

pub(super) fn declare(mobile: &mut Module<'_, State>) {
    declare_poison(mobile);
    declare_stats(mobile);
    declare_senses(mobile);
    declare_looks(mobile);
    declare_wards(mobile);
}

fn declare_poison(mobile: &mut Module<'_, State>) {
    fact(
        mobile,
        "poison_level",
        "From 0, lesser, to 4, lethal; `nil` if it is not poisoned.",
        |state, id, _| state.poison_level(id),
    );
    mobile
        .action(
            "poison",
            &["serial", "level", "poisoner"],
            "Poisons it, from level 0 to 4. `\"higher\"` if a poison as strong is at work; false if it is immune. With a poisoner it is a hostile act.",
            |state, (serial, level, poisoner): (Serial, u8, Option<Serial>)| {
                require(level <= STRONGEST, "a poison's level is from 0 to 4")?;
                let poisoner = poisoner.and_then(|it| state.find_mobile(it)).map(|(id, _)| id);
                Ok(state.poison(state.need_mobile(serial)?.0, level, poisoner))
            },
        )
        .cost(BROADCAST_COST);
    mobile
        .action(
            "cure",
            &["serial"],
            "Ends its poison. False if it has none.",
            |state, serial: Serial| Ok(state.cure(state.need_mobile(serial)?.0)),
        )
        .cost(BROADCAST_COST);
}

fn declare_stats(mobile: &mut Module<'_, State>) {
    mobile
        .action(
            "add_stat_bonus",
            &["serial", "stat", "amount", "seconds", "replace"],
            "Raises a statistic with its pool, or the armour, for up to a day. False if it has a bonus there, unless this one is stronger and `replace` is true.",
            |state, (serial, stat, amount, seconds, replace): (Serial, Attribute, u16, f64, Option<bool>)| {
                let yields = |old| replace == Some(true) && old < amount;
                enchant(state, serial, (Enchantment::Bonus(stat), amount), seconds, yields)
            },
        )
        .cost(10 * BROADCAST_COST);
    mobile
        .action(
            "add_stat_curse",
            &["serial", "stat", "amount", "seconds"],
            "Lowers it likewise, to 1 at the least. False if it has a curse as strong there.",
            |state, (serial, stat, amount, seconds): (Serial, Attribute, u16, f64)| {
                enchant(
                    state,
                    serial,
                    (Enchantment::Curse(stat), amount),
                    seconds,
                    |old| old < amount,
                )
            },
        )
        .cost(10 * BROADCAST_COST);
    mobile.query(
        "stat_bonus",
        &["serial", "stat"],
        "Its timed bonus there, less its timed curse.",
        |state, (serial, stat): (Serial, Attribute)| {
            Ok((state.find_mobile(serial)).map(|(id, _)| state.timed_change(id, stat)))
        },
    );
}

fn declare_senses(mobile: &mut Module<'_, State>) {
    test(
        mobile,
        "has_night_sight",
        "Whether it sees in the dark just now.",
        |state, id, _| state.enchantment(id, Enchantment::NightSight).is_some(),
    );
    mobile.action(
        "set_night_sight",
        &["serial", "level", "seconds"],
        "Lets it see in the dark, from level 0 to 30, for up to a day. False if it does already.",
        |state, (serial, level, seconds): (Serial, u16, f64)| {
            require(level <= KEENEST_SIGHT, "night sight is from 0 to 30")?;
            enchant(
                state,
                serial,
                (Enchantment::NightSight, level),
                seconds,
                |_| false,
            )
        },
    );
    test(
        mobile,
        "is_paralyzed",
        "Whether it is paralysed.",
        |state, id, _| state.enchantment(id, Enchantment::Paralysis).is_some(),
    );
    mobile
        .action(
            "paralyze",
            &["serial", "seconds"],
            "Keeps it from moving, striking and casting until it is hurt, for up to a day. False if it is frozen already, dead or invulnerable.",
            |state, (serial, seconds): (Serial, f64)| {
                Ok(state.paralyze(state.need_mobile(serial)?.0, term(seconds)?))
            },
        )
        .cost(BROADCAST_COST);
    mobile
        .action(
            "release_paralysis",
            &["serial"],
            "Ends its paralysis. False if it has none.",
            |state, serial: Serial| {
                Ok(state.disenchant(state.need_mobile(serial)?.0, Enchantment::Paralysis))
            },
        )
        .cost(BROADCAST_COST);
}

fn declare_looks(mobile: &mut Module<'_, State>) {
    test(
        mobile,
        "is_disguised",
        "Whether it is disguised.",
        |_, _, it| it.true_looks.is_some(),
    );
    mobile
        .action(
            "disguise",
            &["serial", "looks", "seconds"],
            "Changes its looks for up to a day, or until it dies, leaves, or is given a name, a body or a hue. False if it is disguised already.",
            disguise,
        )
        .cost(10 * BROADCAST_COST);
    mobile
        .action(
            "end_disguise",
            &["serial"],
            "Gives it its own looks back. False if it has them.",
            |state, serial: Serial| {
                Ok(state.disenchant(state.need_mobile(serial)?.0, Enchantment::Disguise))
            },
        )
        .cost(10 * BROADCAST_COST);
    mobile
        .action(
            "make_invisible",
            &["serial", "seconds"],
            "Hides it for up to a day, or until it is revealed. False if it is hidden already.",
            |state, (serial, seconds): (Serial, f64)| {
                Ok(!state.need_mobile(serial)?.1.hidden
                    && enchant(
                        state,
                        serial,
                        (Enchantment::Invisibility, 0),
                        seconds,
                        |_| true,
                    )?)
            },
        )
        .cost(10 * BROADCAST_COST);
}

fn declare_wards(mobile: &mut Module<'_, State>) {
    test(
        mobile,
        "has_reactive_armor",
        "Whether a part of each blow goes back to its attacker.",
        |state, id, _| state.enchantment(id, Enchantment::ReactiveArmor).is_some(),
    );
    mobile.action(
        "set_reactive_armor",
        &["serial", "percent", "seconds"],
        "Turns that percentage of each blow from the next tile back on the attacker, for up to a day. False if it has such armour already.",
        |state, (serial, percent, seconds): (Serial, u16, f64)| {
            require(percent <= 100, "a percentage is from 0 to 100")?;
            enchant(state, serial, (Enchantment::ReactiveArmor, percent), seconds, |_| false)
        },
    );
    test(
        mobile,
        "has_reflection",
        "Whether the next `reflectable` spell at it goes back to its caster.",
        |state, id, _| state.enchantment(id, Enchantment::Reflection).is_some(),
    );
    mobile.action(
        "set_reflection",
        &["serial", "seconds"],
        "Has it reflect one spell, within up to a day. False if it would already.",
        |state, (serial, seconds): (Serial, f64)| {
            enchant(state, serial, (Enchantment::Reflection, 0), seconds, |_| {
                false
            })
        },
    );
}

/// `yields` says whether one of its kind, with that strength, gives way.
fn enchant(
    state: &mut State,
    serial: Serial,
    (kind, strength): (Enchantment, u16),
    seconds: f64,
    yields: impl FnOnce(u16) -> bool,
) -> Result<bool, ScriptError> {
    let (id, time) = (state.need_mobile(serial)?.0, term(seconds)?);
    Ok(state.enchantment(id, kind).is_none_or(yields) && state.enchant(id, kind, strength, time))
}

fn disguise(
    state: &mut State,
    (serial, new, seconds): (Serial, Disguise, f64),
) -> Result<bool, ScriptError> {
    let name = match (new.name, new.name_list) {
        (Some(Line(name)), _) => Some(check_name(&name).map(|()| name)?),
        (None, Some(list)) => {
            let unknown = || ScriptError::warning(format!("unknown list of names `{list}`"));
            let names = state.world.catalog().names(&list).ok_or_else(unknown)?;
            names.choose(&mut state.rng).cloned()
        }
        (None, None) => None,
    };
    require(
        new.body
            .is_none_or(|it| it > 0 && !Mobile::is_ghost_body(it)),
        "a disguise's body is above 0, and no ghost's",
    )?;
    let (id, mobile) = state.need_mobile(serial)?;
    let looks = Looks {
        name: name.unwrap_or_else(|| mobile.name.clone()),
        body: new.body.unwrap_or(mobile.body),
        hue: new.hue.unwrap_or(mobile.hue),
    };
    Ok(state.disguise(id, looks, term(seconds)?))
}

fn term(seconds: f64) -> Result<Duration, ScriptError> {
    let time = Duration::try_from_secs_f64(seconds).unwrap_or_default();
    require(
        !time.is_zero() && time <= LONGEST,
        "the seconds are above 0 and at most a day",
    )?;
    Ok(time)
}

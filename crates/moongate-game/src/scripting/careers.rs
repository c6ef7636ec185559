//! `career`, and the scripts of abilities.

use moongate_script::{Api, Hook, Host, Module, ScriptError};
use moongate_values::Serial;
use moongate_world::{Career, MobileId};

use super::effect::MESSAGE_COST;
use super::item_hooks::{Verdict, is_handled};
use super::values::require;
use crate::state::State;

const ON_USE: Hook<(Serial, Serial), Verdict> = Hook::question(
    "on_use",
    &["user", "foe"],
    "A fighter tries the ability on its foe, who may be out of reach. `true` says that it was used, and the next waits for `ability_seconds`.",
);

/// Whether the script says that it took effect.
pub(crate) fn use_ability(host: &Host<State>, name: &str, id: MobileId, foe: MobileId) -> bool {
    let arguments = (id.serial(), foe.serial());
    is_handled(&host.call(name, &ON_USE, arguments, id.serial()))
}

pub(super) fn declare(api: &mut Api<State>) {
    api.folder(
        "abilities",
        "What a fighter does besides striking. `abilities` of a mobile or a class names the file.",
    )
    .hook(&ON_USE);
    let mut career = api.module("career", "Levels, experience, classes and quest flags.");
    declare_facts(&mut career);
    declare_changes(&mut career);
}

fn declare_facts(career: &mut Module<'_, State>) {
    career.query(
        "level",
        &["mobile"],
        "Its level; `nil` for an NPC that has none.",
        |state, serial: Serial| Ok(MobileId::from_serial(serial).and_then(|id| state.level_of(id))),
    );
    career.query(
        "class",
        &["mobile"],
        "The id of its class.",
        |state, serial: Serial| {
            let found = state.find_mobile(serial);
            Ok(found.map(|(id, _)| state.class_of(id).to_owned()))
        },
    );
    career.query(
        "experience",
        &["player"],
        "All that the character has earned.",
        |state, serial: Serial| {
            let experience = career_of(state, serial).map(|it| it.experience);
            Ok(experience.map(|it| i64::try_from(it).unwrap_or(i64::MAX)))
        },
    );
    career.query(
        "has_flag",
        &["player", "flag"],
        "Whether the character has the flag. Raises if no dialogue sets it and `script_flags` lacks it.",
        |state, (serial, flag): (Serial, String)| {
            check_flag(state, &flag)?;
            Ok(career_of(state, serial).is_some_and(|it| it.flags.contains(&flag)))
        },
    );
}

fn declare_changes(career: &mut Module<'_, State>) {
    career
        .action(
            "add_experience",
            &["player", "amount"],
            "Grants experience, and tells the player. False for an NPC, as are the others below.",
            |state, (serial, amount): (Serial, u32)| {
                Ok(state.grant_experience(state.need_mobile(serial)?.0, amount))
            },
        )
        .cost(MESSAGE_COST);
    career
        .action(
            "set_experience",
            &["player", "amount"],
            "Sets the experience, and with it the level.",
            |state, (serial, amount): (Serial, u32)| {
                edit(state, serial, |it| it.experience = amount.into())
            },
        )
        .cost(MESSAGE_COST);
    career
        .action(
            "set_level",
            &["player", "level"],
            "Sets the experience to the least of that level.",
            |state, (serial, level): (Serial, u8)| {
                let levels = 1..=state.settings().ultima.experience.max_level;
                require(levels.contains(&level), "a level is from 1 to `max_level`")?;
                let experience = state.catalog().experience_for(level);
                edit(state, serial, |it| it.experience = experience)
            },
        )
        .cost(MESSAGE_COST);
    career
        .action(
            "set_class",
            &["player", "class"],
            "Puts the character in a class. Raises for an unknown one.",
            |state, (serial, class): (Serial, String)| {
                if state.catalog().class(&class).is_none() {
                    return Err(ScriptError::new(format!("there is no class `{class}`")));
                }
                edit(state, serial, |it| it.class = Some(class))
            },
        )
        .cost(MESSAGE_COST);
    career
        .action(
            "set_flag",
            &["player", "flag", "on"],
            "Gives the character a flag, or with `false` takes it away. Raises as `has_flag` does.",
            |state, (serial, flag, on): (Serial, String, Option<bool>)| {
                check_flag(state, &flag)?;
                edit(state, serial, |it| match on {
                    Some(false) => _ = it.flags.remove(&flag),
                    _ => _ = it.flags.insert(flag),
                })
            },
        )
        .cost(MESSAGE_COST);
}

fn career_of(state: &State, serial: Serial) -> Option<&Career> {
    state.career_of(MobileId::from_serial(serial)?)
}

fn edit(
    state: &mut State,
    serial: Serial,
    change: impl FnOnce(&mut Career),
) -> Result<bool, ScriptError> {
    let (id, _) = state.need_mobile(serial)?;
    Ok(state.edit_career(id, change))
}

fn check_flag(state: &State, flag: &str) -> Result<(), ScriptError> {
    match state.catalog().flags().contains(flag) {
        true => Ok(()),
        false => Err(ScriptError::new(format!(
            "there is no flag `{flag}`; list it in `script_flags` of a file of mobiles"
        ))),
    }
}

//! The scripts of skills, and what they need of mobiles and items.

use moongate_script::{Api, Hook, Host, Lenient, Module, Outcome, script_class};
use moongate_values::Serial;
use moongate_world::{Item, MobileId};

use super::effect::BROADCAST_COST;
use super::values::require;
use crate::combat::durability;
use crate::state::State;

const MAX_STEALTH_STEPS: u16 = 1000;

type Delay = Option<Lenient<f64>>;

const ON_USE: Hook<Serial, Delay> = Hook::event(
    "on_use",
    &["user"],
    "A living player used the skill from the skill window. A number from 0 to 3600 is the seconds until their next skill; else the skill's `delay` counts.",
);

script_class! {
    /// What an expert can tell of an item.
    struct Appraisal {
        /// Its `buy_price`.
        price: Option<u32>,
        /// The least damage of a weapon.
        damage_min: Option<u16>,
        /// The most.
        damage_max: Option<u16>,
        /// Its `armor_rating`.
        armor: Option<u16>,
        /// What is left of its `max_hits`.
        hits: Option<u16>,
        /// Its `max_hits`.
        hits_max: Option<u16>,
    }
}

/// An item or an ability may have a script of a skill's name, which is not the skill's.
pub(crate) fn use_skill(host: &Host<State>, name: &str, user: MobileId) -> Outcome<Delay> {
    let is_skills = |path: String| path.starts_with("skills/");
    match host.script_path(name).is_some_and(is_skills) {
        true => host.call(name, &ON_USE, user.serial(), user.serial()),
        false => Outcome::Missing,
    }
}

pub(super) fn declare(api: &mut Api<State>) {
    api.folder(
        "skills",
        "What a skill does when it is used from the skill window. The file has the skill's name, such as `animal_lore.lua`.",
    )
    .hook(&ON_USE);
}

pub(super) fn declare_for_mobiles(mobile: &mut Module<'_, State>) {
    mobile.query(
        "stealth_steps",
        &["player"],
        "The steps that they can still walk and stay hidden.",
        |state, serial: Serial| {
            let player = MobileId::from_serial(serial).and_then(|id| state.players.get(&id));
            Ok(player.map(|it| it.skills.stealth_steps))
        },
    );
    mobile.action(
        "set_stealth_steps",
        &["player", "steps"],
        "Lets a hidden player walk up to 1000 steps unseen. Running, riding and being revealed end that.",
        |state, (serial, steps): (Serial, u16)| {
            require(steps <= MAX_STEALTH_STEPS, "the steps are from 0 to 1000")?;
            let (id, _) = state.need_mobile(serial)?;
            let player = state.players.get_mut(&id);
            Ok(player.map(|it| it.skills.stealth_steps = steps).is_some())
        },
    );
    mobile.query(
        "is_meditating",
        &["player"],
        "Whether they meditate.",
        |state, serial: Serial| {
            Ok(MobileId::from_serial(serial).is_some_and(|id| state.is_meditating(id)))
        },
    );
    mobile.action(
        "set_meditating",
        &["player", "on"],
        "Has their mana come back twice as fast, until it is full or they step, speak, strike or are hurt.",
        |state, (serial, on): (Serial, bool)| {
            let (id, _) = state.need_mobile(serial)?;
            let player = state.players.get_mut(&id);
            Ok(player.map(|it| it.skills.is_meditating = on).is_some())
        },
    );
}

pub(super) fn declare_for_items(item: &mut Module<'_, State>) {
    item.query(
        "appraise",
        &["serial"],
        "Its worth, and its quality as a weapon or as armour.",
        |state, serial: Serial| {
            Ok(state
                .find_item(serial)
                .and_then(|(_, it)| appraise(state, it)))
        },
    );
    item.query(
        "is_locked",
        &["serial"],
        "Whether a container is locked, by its prop `locked` or else that tag. `nil` for any other item, a corpse, and what is worn.",
        |state, serial: Serial| Ok(state.find_item(serial).and_then(|(_, it)| state.is_locked(it))),
    );
    item.action(
        "set_locked",
        &["serial", "locked"],
        "Locks or unlocks a container. Only staff open a locked one, take from it or put into it; a lockpick works on it if it has the prop or tag `lock_skill`. False where `is_locked` gives `nil`.",
        |state, (serial, is_locked): (Serial, bool)| {
            Ok(state.set_locked(state.need_unheld_item(serial)?, is_locked))
        },
    )
    .cost(10 * BROADCAST_COST);
}

fn appraise(state: &State, item: &Item) -> Option<Appraisal> {
    let template = state.world.template(&item.nature)?;
    let (hits, hits_max) = durability(item, template).unzip();
    let damage_max = template.damage_max.filter(|it| *it > 0);
    Some(Appraisal {
        price: template.buy_price,
        damage_min: damage_max.map(|_| template.damage_min.unwrap_or(0)),
        damage_max,
        armor: template.armor_rating.filter(|it| *it > 0),
        hits,
        hits_max,
    })
}

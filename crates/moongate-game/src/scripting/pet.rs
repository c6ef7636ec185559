//! `pet` and `mount`.

use std::time::Duration;

use moongate_script::{Api, Module, ScriptError, script_class};
use moongate_values::{Named, Serial};
use moongate_world::{Items, Keeping, MobileId, Order};

use super::effect::BROADCAST_COST;
use super::values::{Location, require};
use crate::pets::Taming;
use crate::state::State;

const MAX_SUMMONING_SECONDS: f64 = 86_400.0;
/// Showing a creature anew to all around it, in instructions.
pub(super) const CHANGE_COST: u64 = 10 * BROADCAST_COST;

/// In the order of their enums in [`crate::pets`].
#[rustfmt::skip]
const RESULTS: [(&str, &str, &[&str]); 3] = [
    ("TameResultType", "How `pet.tame` ended.", &["Ok", "NotTamable", "AlreadyOwned", "TooManyFollowers", "NoPlayer"]),
    ("ObeyResultType", "How `pet.obey` ended.", &["Ok", "Refused", "WentWild", "NotOwner"]),
    ("FeedResultType", "How `pet.feed` ended.", &["Ok", "NotItsFood", "NotHungry", "NotOwner"]),
];

script_class! {
    /// A creature that can be tamed, or has an owner.
    struct PetInfo {
        /// The least Animal Taming that tames it; `nil` if none does.
        min_skill: Option<f64>,
        /// How many followers it counts as.
        slots: u8,
        /// Who owns it.
        owner: Option<Serial>,
        /// What it eats, such as `"meat"`.
        food: Vec<String>,
        /// Whether it can be ridden.
        rideable: bool,
    }
}

pub(super) fn declare(api: &mut Api<State>) {
    for (name, doc, members) in RESULTS {
        api.numbers(name, doc, members.iter().copied().zip(0..));
    }
    let mut pet = api.yielding_module(
        "pet",
        "Tamed and summoned creatures. Skill and distance are for the script to check.",
    );
    declare_facts(&mut pet);
    declare_keeping(&mut pet);
    declare_summoning(&mut pet);

    let mut mount = api.yielding_module("mount", "Riding.");
    mount
        .action(
            "ride",
            &["player", "creature"],
            "Seats the player on a pet of theirs within 2 tiles. False if they cannot ride it.",
            |state, pair| parties(state, pair).map(|(player, pet)| state.ride(player, pet).is_ok()),
        )
        .cost(CHANGE_COST);
    mount
        .action(
            "dismount",
            &["player"],
            "Sets a rider down beside the mount. False for one on foot.",
            |state, player: Serial| Ok(state.dismount(state.need_mobile(player)?.0)),
        )
        .cost(CHANGE_COST);
}

fn declare_facts(pet: &mut Module<'_, State>) {
    pet.query(
        "info",
        &["creature"],
        "`nil` unless it can be tamed or has an owner.",
        |state, serial: Serial| Ok(MobileId::from_serial(serial).and_then(|id| info(state, id))),
    );
    pet.query(
        "owner",
        &["creature"],
        "Who tamed or summoned it.",
        |state, serial: Serial| {
            let owner = MobileId::from_serial(serial).and_then(|id| state.owner_of(id));
            Ok(owner.map(MobileId::serial))
        },
    );
    pet.query(
        "of",
        &["owner"],
        "Their pets, mount and summons, but for the stabled; the oldest first.",
        |state, serial: Serial| {
            let pets = MobileId::from_serial(serial)
                .into_iter()
                .flat_map(|id| state.pets_of(id));
            let out = pets.filter(|(_, bond)| bond.keeping != Keeping::Stabled);
            Ok(Vec::from_iter(out.map(|(pet, _)| pet.serial())))
        },
    );
    pet.query(
        "followers",
        &["owner"],
        "The follower slots that they have filled.",
        |state, serial: Serial| {
            Ok(MobileId::from_serial(serial).map_or(0, |id| state.followers(id)))
        },
    );
    pet.query(
        "max_followers",
        &[],
        "The slots that each has.",
        |state, ()| Ok(state.pet_settings().max_followers),
    );
    pet.query(
        "loyalty",
        &["creature"],
        "From 100 down to 1; `nil` for a wild one.",
        |state, serial: Serial| {
            let bond = MobileId::from_serial(serial).and_then(|id| state.bond_of(id));
            Ok(bond.map(|it| it.loyalty))
        },
    );
    pet.query(
        "control_chance",
        &["player", "creature"],
        "How likely it is to obey them, from 0 to 1.",
        |state, pair| {
            let found = parties(state, pair).ok();
            Ok(found.map(|(player, pet)| state.control_chance(player, pet)))
        },
    );
    pet.query(
        "can_tame",
        &["player", "creature"],
        "The `TameResultType` that `tame` would give.",
        |state, (player, creature): (Serial, Serial)| {
            let ids = MobileId::from_serial(player).zip(MobileId::from_serial(creature));
            let verdict = ids.map(|(player, creature)| state.may_tame(player, creature));
            Ok(verdict.unwrap_or(Taming::NotTamable) as u8)
        },
    );
}

fn declare_keeping(pet: &mut Module<'_, State>) {
    pet.action(
        "tame",
        &["player", "creature"],
        "Makes it theirs, and gives a `TameResultType`. It leaves its spawn region, and follows them.",
        |state, pair| parties(state, pair).map(|(player, pet)| Some(state.tame(player, pet) as u8)),
    )
    .cost(CHANGE_COST);
    pet.action(
        "obey",
        &["player", "creature"],
        "Rolls whether it heeds an order, which moves its loyalty, and gives an `ObeyResultType`.",
        |state, pair| parties(state, pair).map(|(player, pet)| Some(state.obey(player, pet) as u8)),
    )
    .cost(BROADCAST_COST);
    pet.action(
        "order",
        &["creature", "order", "other"],
        "Has a pet `\"follow\"` its owner or `other`, `\"kill\"` `other`, `\"come\"`, `\"guard\"`, `\"stay\"` or `\"stop\"`, without a roll. False if it takes no orders.",
        order,
    )
    .cost(CHANGE_COST);
    pet.action(
        "feed",
        &["player", "creature", "item"],
        "Has their pet eat as much of the pile as it needs, and gives a `FeedResultType`.",
        |state, (player, creature, item): (Serial, Serial, Serial)| {
            let (player, pet) = parties(state, (player, creature))?;
            let (food, _) = state.need_loose_item(item)?;
            let carrier = state.world.carrier(food);
            require(
                carrier.is_none_or(|it| it == player),
                "the food is another's",
            )?;
            Ok(Some(state.feed(player, pet, food) as u8))
        },
    )
    .cost(BROADCAST_COST);
    pet.action(
        "release",
        &["player", "creature"],
        "Sets their pet free. False unless it is theirs and on the map.",
        |state, pair| {
            let (player, pet) = parties(state, pair)?;
            let is_theirs = state.owner_of(pet) == Some(player) && state.spot_of(pet).is_some();
            if is_theirs {
                state.release_pet(pet);
            }
            Ok(is_theirs)
        },
    )
    .cost(CHANGE_COST);
    pet.action(
        "attend",
        &["player"],
        "True for the first pet to ask, until the player speaks again or half a second has passed.",
        |state, player: Serial| Ok(state.attend(state.need_mobile(player)?.0, "pet")),
    );
}

fn declare_summoning(pet: &mut Module<'_, State>) {
    pet.action(
        "summon",
        &["template", "at", "seconds", "caster", "obeys"],
        "Calls up a creature for up to a day. It leaves no corpse, and vanishes early at a restart or when its caster leaves the world. It fills `control_slots` of the caster's, who answers for it in law, and guards them; with `obeys` false it takes no orders and runs its own script. `nil` if the caster lacks the slots.",
        summon,
    )
    .cost(2 * CHANGE_COST);
    pet.query(
        "slots",
        &["template"],
        "The follower slots that a summoned creature of this template fills.",
        |state, id: String| {
            Ok((state.catalog().mobile(&id)).map(|it| it.control_slots.unwrap_or(1)))
        },
    );
    pet.query(
        "is_summoned",
        &["creature"],
        "Whether `summon` made it.",
        |state, serial: Serial| {
            Ok(state
                .find_npc(serial)
                .is_some_and(|(_, it)| it.is_summoned()))
        },
    );
    pet.action(
        "dismiss",
        &["creature"],
        "Has a summoned creature vanish now. False for any other.",
        |state, serial: Serial| Ok(state.unsummon(state.need_mobile(serial)?.0)),
    )
    .cost(CHANGE_COST);
}

pub(super) fn parties(
    state: &State,
    (player, creature): (Serial, Serial),
) -> Result<(MobileId, MobileId), ScriptError> {
    Ok((state.need_mobile(player)?.0, state.need_mobile(creature)?.0))
}

fn info(state: &State, id: MobileId) -> Option<PetInfo> {
    let (tamable, owner) = (state.tamable(id), state.owner_of(id));
    (tamable.is_some() || owner.is_some()).then(|| PetInfo {
        min_skill: tamable.map(|it| it.min_skill),
        slots: state.slots_of(id),
        owner: owner.map(MobileId::serial),
        food: Vec::from_iter(state.diet(id).iter().map(|it| it.name().to_owned())),
        rideable: state.mount_graphic(id).is_some(),
    })
}

fn order(
    state: &mut State,
    (serial, order, other): (Serial, String, Option<Serial>),
) -> Result<bool, ScriptError> {
    let (pet, _) = state.need_mobile(serial)?;
    let other = other.map(|it| state.need_mobile(it)).transpose()?;
    let order = match (order.as_str(), other.map(|(id, _)| id)) {
        ("follow", other) => Order::Follow(other.unwrap_or(state.principal(pet))),
        ("kill", Some(foe)) => Order::Kill(foe),
        ("come", _) => Order::Come,
        ("guard", _) => Order::Guard,
        ("stay", _) => Order::Stay,
        ("stop", _) => Order::Stop,
        _ => {
            return Err(ScriptError::new(
                "the order is \"follow\", \"come\", \"guard\", \"stay\", \"stop\", or \"kill\" with a mobile",
            ));
        }
    };
    let is_possible = state.is_pet(pet) && state.spot_of(pet).is_some();
    if is_possible {
        state.set_order(pet, order);
    }
    Ok(is_possible)
}

fn summon(
    state: &mut State,
    (id, at, seconds, caster, obeys): (String, Location, f64, Option<Serial>, Option<bool>),
) -> Result<Option<Serial>, ScriptError> {
    let unknown = || ScriptError::warning(format!("unknown mobile template `{id}`"));
    let template = state.catalog().mobile(&id).cloned().ok_or_else(unknown)?;
    let is_lasting = seconds > 0.0 && seconds <= MAX_SUMMONING_SECONDS;
    require(
        is_lasting,
        "a summoning lasts over 0 seconds, and up to a day",
    )?;
    let spot = state.need_on_a_map(at.into())?;
    let caster = caster.map(|it| state.need_mobile(it)).transpose()?;
    let master = caster.map(|(id, _)| (id, obeys != Some(false)));
    let summoned = state.summon(&template, spot, Duration::from_secs_f64(seconds), master);
    Ok(summoned.map(MobileId::serial))
}

//! `stable`.

use moongate_script::{Api, ScriptError, script_class};
use moongate_values::Serial;
use moongate_world::MobileId;

use super::pet::{CHANGE_COST, parties};
use crate::pets::Stabling;
use crate::state::State;

/// In the order of [`Stabling`].
#[rustfmt::skip]
const RESULTS: &[&str] = &[
    "Ok", "NotOwner", "Summoned", "Fighting", "Full", "NotEnoughGold", "NoSuchPet",
    "TooManyFollowers", "NoPlayer",
];

script_class! {
    /// A pet in the stables.
    struct StabledPet {
        /// Its place in the list, from 1.
        place: u8,
        /// The creature, which is on no map.
        serial: Serial,
        /// The id of its template.
        template: String,
        /// Its name.
        name: String,
    }
}

pub(super) fn declare(api: &mut Api<State>) {
    api.numbers(
        "StableResultType",
        "How stabling or claiming ended. Anything but `Ok` has changed nothing.",
        RESULTS.iter().copied().zip(0..),
    );
    let mut stable = api.yielding_module(
        "stable",
        "The stables, which all keepers share. Where the player stands is for the script to check.",
    );
    stable
        .query(
            "pets",
            &["player"],
            "Their stabled pets, the oldest first.",
            |state, player: Serial| {
                Ok(MobileId::from_serial(player).map_or(Vec::new(), |id| listed(state, id)))
            },
        )
        .cost(200);
    stable
        .action(
            "stable",
            &["player", "pet"],
            "Takes in a pet that they see, for the fee from their backpack or bank, and gives a `StableResultType`.",
            |state, pair| parties(state, pair).map(|(player, pet)| Some(state.stable(player, pet) as u8)),
        )
        .cost(CHANGE_COST);
    stable
        .action(
            "claim",
            &["player", "place", "template"],
            "Brings out the pet at that place of `pets`, and gives a `StableResultType`. With a template, only if the pet there has it.",
            claim,
        )
        .cost(CHANGE_COST);
    stable.action(
        "attend",
        &["player"],
        "True for the first keeper to ask, until the player speaks again or half a second has passed.",
        |state, player: Serial| Ok(state.attend(state.need_mobile(player)?.0, "stable")),
    );
    stable.query(
        "max_pets",
        &[],
        "The most that one character keeps there.",
        |state, ()| Ok(state.settings().ultima.stable.max_pets),
    );
    stable.query(
        "fee",
        &[],
        "The gold that stabling one costs.",
        |state, ()| Ok(state.settings().ultima.stable.fee),
    );
}

fn listed(state: &State, owner: MobileId) -> Vec<StabledPet> {
    let pets = state
        .stabled_pets(owner)
        .zip(1..)
        .filter_map(|(id, place)| {
            let mobile = state.world.mobile(id)?;
            let current = state.world.npc_template(id).map(|it| &it.id);
            Some(StabledPet {
                place,
                serial: id.serial(),
                template: current.unwrap_or(&mobile.npc.as_ref()?.template).clone(),
                name: mobile.name.clone(),
            })
        });
    pets.collect()
}

fn claim(
    state: &mut State,
    (player, place, template): (Serial, i64, Option<String>),
) -> Result<Option<u8>, ScriptError> {
    let (owner, _) = state.need_mobile(player)?;
    let pet = listed(state, owner).into_iter().find(|it| {
        i64::from(it.place) == place && template.as_ref().is_none_or(|id| *id == it.template)
    });
    let pet = pet.and_then(|it| MobileId::from_serial(it.serial));
    Ok(Some(
        pet.map_or(Stabling::NoSuchPet, |pet| state.claim(owner, pet)) as u8,
    ))
}

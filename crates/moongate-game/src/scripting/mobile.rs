//! `mobile`: who a mobile is and where, and what it shows and is shown.

mod changes;
mod enchantments;
mod life;
mod numbers;

use moongate_protocol::{ClilocSpeech, Music, Pathfind, Speech, Voice};
use moongate_script::{Api, Enum, Module, ScriptError, ScriptValue, script_class};
use moongate_values::{Gender, Layer, Named, Point3, Serial, Stat};
use moongate_world::{Holder, ItemId, Items, Mobile, MobileId};

use super::effect::{BROADCAST_COST, MESSAGE_COST};
use super::values::{Line, Location};
use crate::repute::notoriety;
use crate::state::State;
use crate::status::{max_load, whole_stones};

script_class! {
    /// The state of a mobile.
    struct MobileFlags {
        /// Whether only staff see it.
        hidden: bool,
        /// Whether it is kept from moving.
        frozen: bool,
        /// Whether it stands ready to fight.
        war_mode: bool,
    }
}

pub(super) fn declare(api: &mut Api<State>) {
    let mut mobile = api.module(
        "mobile",
        "Players' characters and NPCs, by serial. A character whose player is away can be read and changed, but has no location and is shown nothing.",
    );
    declare_facts(&mut mobile);
    numbers::declare(&mut mobile);
    life::declare(&mut mobile);
    enchantments::declare(&mut mobile);
    changes::declare(&mut mobile);
    declare_messages(&mut mobile);
    declare_acting(&mut mobile);
    super::skills::declare_for_mobiles(&mut mobile);
}

/// A query of one mobile, which is `nil` for a stale serial.
fn fact<R: ScriptValue>(
    mobile: &mut Module<'_, State>,
    name: &'static str,
    doc: &'static str,
    read: fn(&State, MobileId, &Mobile) -> Option<R>,
) {
    mobile.query(name, &["serial"], doc, move |state, serial: Serial| {
        Ok(state
            .find_mobile(serial)
            .and_then(|(id, it)| read(state, id, it)))
    });
}

/// A question about one mobile, which is false for a stale serial.
fn test(
    mobile: &mut Module<'_, State>,
    name: &'static str,
    doc: &'static str,
    holds: fn(&State, MobileId, &Mobile) -> bool,
) {
    mobile.query(name, &["serial"], doc, move |state, serial: Serial| {
        Ok(state
            .find_mobile(serial)
            .is_some_and(|(id, it)| holds(state, id, it)))
    });
}

fn declare_facts(mobile: &mut Module<'_, State>) {
    fact(mobile, "name", "Its name.", |_, _, it| {
        Some(it.name.clone())
    });
    fact(
        mobile,
        "template",
        "The id of an NPC's template.",
        |state, id, it| {
            let current = state.world.npc_template(id).map(|template| &template.id);
            current
                .or(it.npc.as_ref().map(|npc| &npc.template))
                .cloned()
        },
    );
    fact(mobile, "location", "Where it stands.", |state, id, _| {
        state.spot_of(id).map(Location::from)
    });
    fact(
        mobile,
        "region",
        "The name of its region.",
        |state, id, _| state.region_name_at(state.spot_of(id)?).map(str::to_owned),
    );
    fact(
        mobile,
        "light",
        "How dark it is where it stands, from 0 for day.",
        |state, id, _| state.spot_of(id).map(|spot| state.darkness_at(spot)),
    );
    fact(mobile, "direction", "Which way it faces.", |_, _, it| {
        Some(Enum(it.facing()))
    });
    fact(mobile, "backpack", "Its backpack.", |state, id, _| {
        state.backpack(id).map(ItemId::serial)
    });
    fact(
        mobile,
        "body_type",
        "The kind of its body.",
        |state, _, it| Some(Enum(state.catalog().body_type(it.body))),
    );
    fact(
        mobile,
        "notoriety",
        "Its standing, such as `\"innocent\"`.",
        |_, _, it| Some(notoriety(it).name().to_owned()),
    );
    fact(mobile, "flags", "Its state.", |_, _, it| {
        let (hidden, frozen, war_mode) = (it.hidden, it.frozen, it.war_mode);
        Some(MobileFlags {
            hidden,
            frozen,
            war_mode,
        })
    });
    mobile
        .query(
            "weight",
            &["serial"],
            "The stones that it carries, rounded up.",
            |state, serial: Serial| {
                let holder = state.find_mobile(serial).map(|(id, _)| Holder::Mobile(id));
                Ok(holder.map(|holder| whole_stones(state.world.weight_inside(holder))))
            },
        )
        .cost(100);
    fact(
        mobile,
        "max_weight",
        "The stones that its strength is good for.",
        |_, _, it| Some(max_load(it.stat(Stat::Str))),
    );
    test(
        mobile,
        "is_player",
        "Whether it is a player's character.",
        |_, _, it| it.character().is_some(),
    );
    test(mobile, "is_mounted", "Whether it rides.", |_, _, it| {
        it.mount.is_some()
    });
    test(mobile, "is_female", "Whether it is female.", |_, _, it| {
        it.gender == Gender::Female
    });
    test(
        mobile,
        "has_free_hand",
        "Whether one of its hands is empty.",
        |state, id, _| has_free_hand(state, id),
    );
}

fn has_free_hand(state: &State, id: MobileId) -> bool {
    let hands = [Layer::OneHanded, Layer::TwoHanded].into_iter();
    let held = hands.filter_map(|hand| state.world.item(state.world.worn(id, hand)?));
    let taken = held.map(|item| 1 + u8::from(state.world.facts(&item.nature).two_handed));
    taken.sum::<u8>() < 2
}

fn declare_messages(mobile: &mut Module<'_, State>) {
    mobile
        .action(
            "message",
            &["player", "text"],
            "Shows the player a system message.",
            |state, (player, Line(text)): (Serial, Line)| {
                state.for_player(player, |state, id| state.send(id, Speech::system(text)))
            },
        )
        .cost(MESSAGE_COST);
    mobile
        .action(
            "message_cliloc",
            &["player", "cliloc", "arguments"],
            "Shows the player a text of the client's. Tabs separate the arguments.",
            |state, (player, cliloc, arguments): (Serial, u32, Option<String>)| {
                let speech = ClilocSpeech {
                    voice: Voice::SYSTEM,
                    cliloc,
                    name: "System".to_owned(),
                    arguments: arguments.unwrap_or_default(),
                };
                state.for_player(player, |state, id| state.send(id, speech))
            },
        )
        .cost(MESSAGE_COST);
    mobile.action(
        "play_music",
        &["player", "music"],
        "Plays the player a piece of music.",
        |state, (player, Enum(music)): (Serial, Enum<moongate_values::Music>)| {
            let track = music.number();
            state.for_player(player, |state, id| state.send(id, Music { track }))
        },
    );
    mobile.action(
        "pathfind_to",
        &["player", "x", "y", "z"],
        "Asks the player's client to walk there.",
        |state, (player, x, y, z): (Serial, u16, u16, i8)| {
            let to = Point3::new(x, y, z);
            state.for_player(player, |state, id| state.send(id, Pathfind { to }))
        },
    );
}

fn declare_acting(mobile: &mut Module<'_, State>) {
    mobile
        .action(
            "say",
            &["serial", "text"],
            "Shows a text over its head to all within 15 tiles. No script hears it.",
            say,
        )
        .cost(BROADCAST_COST);
    mobile
        .action(
            "animate",
            &["serial", "action", "frames", "repeats"],
            "Makes it act, for 5 frames and once unless told. Which actions it has depends on its body type.",
            animate,
        )
        .cost(BROADCAST_COST);
    mobile
        .action(
            "play_sound",
            &["serial", "sound"],
            "Plays a sound where it stands, to the players within 15 tiles.",
            |state, (serial, sound): (Serial, u16)| {
                let spot = state.spot_of(state.need_mobile(serial)?.0);
                Ok(spot.map(|spot| state.play_sound(spot, sound)).is_some())
            },
        )
        .cost(BROADCAST_COST);
}

fn say(state: &mut State, (serial, Line(text)): (Serial, Line)) -> Result<bool, ScriptError> {
    Ok(state.say_for(state.need_mobile(serial)?.0, text))
}

fn animate(
    state: &mut State,
    (serial, action, frames, repeats): (Serial, u16, Option<u16>, Option<u16>),
) -> Result<bool, ScriptError> {
    let (id, _) = state.need_mobile(serial)?;
    state.animate(id, action, frames.unwrap_or(5), repeats.unwrap_or(1));
    Ok(state.spot_of(id).is_some())
}

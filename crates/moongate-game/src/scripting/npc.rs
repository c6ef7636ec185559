//! `npc`: what an NPC is, how it speaks, and how it comes and goes.

mod moving;
pub(super) mod senses;

use moongate_protocol::{
    AffixFlags, AffixedClilocSpeech, ClilocSpeech, ServerPacket, SpeechKind, Voice,
};
use moongate_script::{Api, Callback, Module, Scalar, ScriptError, ScriptValue, script_class};
use moongate_values::{Serial, SoundKind};
use moongate_world::{Mobile, MobileId};

use super::effect::BROADCAST_COST;
use super::values::{Line, Location, Map, scalar};
use crate::speech::earshot;
use crate::state::State;

script_class! {
    /// A rectangle of tiles, with both corners.
    struct Area {
        /// Its western edge.
        x1: u16,
        /// Its northern edge.
        y1: u16,
        /// Its eastern edge.
        x2: u16,
        /// Its southern edge.
        y2: u16,
    }
}

pub(super) fn declare(api: &mut Api<State>) {
    let mut npc = api.module(
        "npc",
        "NPCs, by serial. A player's serial counts as unknown.",
    );
    declare_facts(&mut npc);
    declare_voice(&mut npc);
    moving::declare(&mut npc);
    senses::declare(&mut npc);
    npc.action(
        "spawn",
        &["template", "map", "x", "y", "z", "done"],
        "Makes an NPC there. `done` is called after its `on_spawn`.",
        spawn,
    )
    .cost(10 * BROADCAST_COST)
    .parameter_type("done", "fun(serial: integer)");
    npc.action(
        "delete",
        &["serial"],
        "Deletes it with all that it carries, once this call has returned or waits.",
        |state, serial: Serial| {
            let (id, _) = state.need_npc(serial)?;
            (state.queue).then(move |host| _ = host.state().borrow_mut().remove_npc(id));
            Ok(true)
        },
    );
}

/// A query of one NPC, which is `nil` for any other serial.
fn fact<R: ScriptValue>(
    npc: &mut Module<'_, State>,
    name: &'static str,
    doc: &'static str,
    read: fn(&State, MobileId, &Mobile) -> Option<R>,
) {
    npc.query(name, &["serial"], doc, move |state, serial: Serial| {
        Ok(state
            .find_npc(serial)
            .and_then(|(id, it)| read(state, id, it)))
    });
}

fn declare_facts(npc: &mut Module<'_, State>) {
    fact(npc, "name", "Its name.", |_, _, it| Some(it.name.clone()));
    fact(npc, "script_id", "Its `script_id`.", |state, id, _| {
        state.npc_script(id).map(str::to_owned)
    });
    fact(npc, "location", "Where it stands.", |_, _, it| {
        Some(Location::from(it.spot()))
    });
    fact(
        npc,
        "home",
        "The area that it wanders in, from the props `spawn.x1` and so on.",
        |state, id, _| {
            state
                .home_of(id)
                .map(|[x1, y1, x2, y2]| Area { x1, y1, x2, y2 })
        },
    );
    fact(
        npc,
        "flee_at",
        "Its template's `flee_at`; without one, -1 for a sentinel, and else its class's.",
        |state, id, _| {
            let template = state.world.npc_template(id)?;
            let own = (template.flee_at).or((template.sentinel == Some(true)).then_some(-1));
            own.or_else(|| state.catalog().fighting_class(template)?.flee_at)
        },
    );
    fact(
        npc,
        "spell_circles",
        "The highest circle that it casts from; `nil` if it casts nothing.",
        |state, id, _| {
            state
                .world
                .npc_template(id)?
                .spell_circles
                .filter(|it| *it > 0)
        },
    );
    fact(
        npc,
        "is_huge",
        "Whether its template is `huge`.",
        |state, id, _| Some(state.world.npc_template(id)?.huge == Some(true)),
    );
    fact(
        npc,
        "rank",
        "`\"normal\"`, `\"hero\"` or `\"lord\"`.",
        |state, id, _| {
            Some(
                state
                    .world
                    .npc_template(id)?
                    .rank
                    .unwrap_or_default()
                    .to_string(),
            )
        },
    );
    fact(
        npc,
        "kill_experience",
        "What killing it is worth.",
        |state, id, _| {
            Some(
                state
                    .catalog()
                    .kill_experience(state.world.npc_template(id)?),
            )
        },
    );
    npc.query(
        "group",
        &["serial"],
        "Those of its `group` within 12 tiles, itself among them, the leader first.",
        |state, serial: Serial| {
            let members = MobileId::from_serial(serial).map(|id| state.group_of(id));
            Ok(Vec::from_iter(
                members.into_iter().flatten().map(MobileId::serial),
            ))
        },
    )
    .cost(200);
    npc.query(
        "tag",
        &["serial", "key"],
        "A value of its template's `tags`.",
        |state, (serial, key): (Serial, String)| {
            let template =
                MobileId::from_serial(serial).and_then(|id| state.world.npc_template(id));
            Ok(template.and_then(|template| scalar(template.tags.get(&key)?)))
        },
    );
}

fn declare_voice(npc: &mut Module<'_, State>) {
    npc.action(
        "say",
        &["serial", "text"],
        "Shows a text over its head to all within 15 tiles.",
        |state, (serial, Line(text)): (Serial, Line)| {
            Ok(state.say_for(state.need_npc(serial)?.0, text))
        },
    )
    .cost(BROADCAST_COST);
    npc.action(
        "say_cliloc",
        &["serial", "cliloc", "arguments", "affix"],
        "As `say`, with a text of the client's. Tabs separate the arguments, and the affix follows the text.",
        say_cliloc,
    )
    .cost(BROADCAST_COST);
    npc.action(
        "play_sound",
        &["serial", "sound"],
        "Plays a sound, or the one that its template has for `\"idle\"`, `\"start_attack\"`, `\"attack\"`, `\"hurt\"` or `\"death\"`. False if it has none.",
        play_sound,
    )
    .cost(BROADCAST_COST)
    .parameter_type("sound", "integer|string");
}

fn say_cliloc(
    state: &mut State,
    (serial, cliloc, arguments, affix): (Serial, u32, Option<String>, Option<Line>),
) -> Result<bool, ScriptError> {
    let (_, mobile) = state.need_npc(serial)?;
    let voice = Voice {
        serial,
        body: mobile.body,
        ..Voice::SYSTEM
    };
    let (name, arguments) = (mobile.name.clone(), arguments.unwrap_or_default());
    let packet: ServerPacket = match affix {
        None => ClilocSpeech {
            voice,
            cliloc,
            name,
            arguments,
        }
        .into(),
        Some(Line(affix)) => {
            let flags = AffixFlags::default();
            AffixedClilocSpeech {
                voice,
                cliloc,
                flags,
                name,
                affix,
                arguments,
            }
            .into()
        }
    };
    state.send_near(mobile.spot(), earshot(SpeechKind::Regular), packet);
    Ok(true)
}

fn play_sound(state: &mut State, (serial, sound): (Serial, Scalar)) -> Result<bool, ScriptError> {
    let (id, mobile) = state.need_npc(serial)?;
    let spot = mobile.spot();
    let sound = match sound {
        Scalar::Text(kind) => {
            state.sound_of(id, kind.parse::<SoundKind>().map_err(ScriptError::new)?)
        }
        Scalar::Integer(number) => Some(number.try_into().map_err(ScriptError::new)?),
        _ => return Err(ScriptError::new("a sound is a whole number or a name")),
    };
    Ok(sound.map(|sound| state.play_sound(spot, sound)).is_some())
}

fn spawn(
    state: &mut State,
    (template, map, x, y, z, done): (String, Map, u16, u16, i8, Option<Callback>),
) -> Result<bool, ScriptError> {
    let unknown = || ScriptError::warning(format!("unknown mobile template `{template}`"));
    let template = state
        .catalog()
        .mobile(&template)
        .cloned()
        .ok_or_else(unknown)?;
    let spot = state.need_on_a_map(map.at(x, y, z))?;
    let serial = (state.spawn_npc(&template, spot, |_| {}))
        .map_err(ScriptError::warning)?
        .serial();
    if let Some(done) = done {
        state.queue.callback(done, serial, serial);
    }
    Ok(true)
}

//! `target`, `prompt` and `hue_picker`.

use moongate_script::{Api, Callback, Enum, ScriptError, script_class};
use moongate_values::{Graphic, MapId, Point3, Serial};

use crate::state::State;
use crate::targeting::{Pick, Purpose};

script_class! {
    /// What a player pointed at.
    #[derive(Default)]
    pub(crate) struct Picked {
        /// `"object"`, `"location"` or `"canceled"`.
        kind: String,
        /// The item or mobile, for an object.
        serial: Option<Serial>,
        /// The map, for a location.
        map: Option<Enum<MapId>>,
        /// Tiles east.
        x: Option<u16>,
        /// Tiles south.
        y: Option<u16>,
        /// The height.
        z: Option<i8>,
        /// The graphic of the static, or 0 for bare land.
        graphic: Option<Graphic>,
        /// The graphic of the land there.
        land: Option<u16>,
    }
}

pub(super) fn declare(api: &mut Api<State>) {
    api.class::<Picked>();
    let mut target = api.module("target", "The target cursor. A player has one at a time.");
    target
        .action(
            "pick",
            &["player", "done"],
            "Asks for an item or a mobile in view. `done` is called once: with `\"canceled\"` too, if the cursor is replaced or the player leaves.",
            |state, (player, done)| pick(state, player, done, false),
        )
        .parameter_type("done", "fun(picked: Picked)");
    target
        .action(
            "pick_location",
            &["player", "done"],
            "As `pick`, but the ground can be picked too.",
            |state, (player, done)| pick(state, player, done, true),
        )
        .parameter_type("done", "fun(picked: Picked)");
    target.action(
        "cancel",
        &["player"],
        "Takes the cursor away. False if there is none.",
        |state, player: Serial| Ok(state.cancel_target(state.need_mobile(player)?.0)),
    );

    let mut prompt = api.module("prompt", "A line that a player types.");
    prompt
        .action(
            "ask",
            &["player", "done"],
            "Gives `done` the player's next line, trimmed and cut to 256 characters, or `nil` if the prompt is cancelled or replaced. Put the question with `mobile.message`.",
            |state, (player, done): (Serial, Callback)| state.for_player(player, |state, id| state.ask_prompt(id, done)),
        )
        .parameter_type("done", "fun(text: string?)");
    prompt.action(
        "cancel",
        &["player"],
        "Ends the prompt. False if there is none.",
        |state, player: Serial| Ok(state.cancel_prompt(state.need_mobile(player)?.0)),
    );

    api.module("hue_picker", "The client's choice of dyes.")
        .action(
            "open",
            &["player", "graphic", "done"],
            "Gives `done` a hue from 2 to 1001, or `nil` for any other. It is never called if the player closes the window.",
            |state, (player, graphic, done): (Serial, Graphic, Callback)| {
                state.for_player(player, |state, id| state.open_hue_picker(id, graphic, done))
            },
        )
        .parameter_type("done", "fun(hue: integer?)");
}

fn pick(
    state: &mut State,
    player: Serial,
    callback: Callback,
    allows_ground: bool,
) -> Result<bool, ScriptError> {
    let purpose = Purpose::Script {
        callback,
        allows_ground,
    };
    state.for_player(player, |state, id| state.ask_target(id, purpose))
}

impl State {
    pub(crate) fn picked(&self, pick: Option<Pick>) -> Picked {
        let of_kind = |kind: &str| Picked {
            kind: kind.to_owned(),
            ..Picked::default()
        };
        let Some(Pick {
            spot,
            object,
            graphic,
        }) = pick
        else {
            return of_kind("canceled");
        };
        if object.is_some() {
            return Picked {
                serial: object,
                ..of_kind("object")
            };
        }
        let Point3 { x, y, z } = spot.point;
        let land = self.maps.get(spot.map).and_then(|map| map.land(x, y));
        Picked {
            map: Some(Enum(spot.map)),
            x: Some(x),
            y: Some(y),
            z: Some(z),
            graphic: Some(graphic),
            land: land.map(|land| land.graphic),
            ..of_kind("location")
        }
    }
}

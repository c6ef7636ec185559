//! `effect`.

use moongate_protocol::{Effect, EffectKind, ParticleEffect, ServerPacket};
use moongate_script::{Api, Enum, ScriptError, script_class};
use moongate_values::{Graphic, Hue, Named, Serial};
use moongate_world::{MobileId, Spot};

use super::values::{Checked, Map};
use crate::state::State;

const DEFAULT_PACE: u8 = 10;
/// Sending to those in view, in instructions.
pub(super) const BROADCAST_COST: u64 = 100;
/// A line for one player. An endless loop of them must not fill a connection, which would be closed.
pub(super) const MESSAGE_COST: u64 = 100;

macro_rules! client_enum {
    ($name:ident, $kind:literal, $($text:literal = $number:literal),+) => {
        #[derive(Clone, Copy)]
        struct $name(&'static str, u8);

        impl Named for $name {
            const KIND: &'static str = $kind;
            const ALL: &'static [Self] = &[$(Self($text, $number)),+];

            fn name(self) -> &'static str {
                self.0
            }
        }
    };
}

client_enum! {
    RenderMode, "render mode",
    "normal" = 0, "darken" = 1, "lighten" = 2, "lighten_transparent" = 3, "translucent" = 4,
    "translucent_color" = 5, "negative" = 6, "negative_transparent" = 7
}

client_enum! {
    BodyPart, "effect layer",
    "head" = 0, "right_hand" = 1, "left_hand" = 2, "waist" = 3, "left_foot" = 4, "right_foot" = 5,
    "center_feet" = 7, "none" = 255
}

script_class! {
    /// How an effect looks.
    #[derive(Default)]
    struct EffectOptions {
        /// From 0 to 255; 10 unless given.
        speed: Option<u8>,
        /// From 0 to 255; 10 unless given.
        duration: Option<u8>,
        /// Its colour.
        hue: Option<Hue>,
        /// How it mixes with what lies behind.
        render: Option<Enum<RenderMode>>,
        /// Keeps a moving graphic from turning the way that it flies.
        fixed_direction: Option<bool>,
        /// Whether it explodes at its end.
        explodes: Option<bool>,
        /// The particles of clients that draw any; ClassicUO does not.
        particle: Option<u16>,
        /// The particles of the explosion.
        explode_particle: Option<u16>,
        /// The sound of the explosion, for clients with particles.
        explode_sound: Option<u16>,
        /// The part of the body that the particles follow.
        layer: Option<Enum<BodyPart>>,
    }
}

type Options = Checked<Option<EffectOptions>>;
/// A thing, or `Serial::NONE`, and where it is.
type End = (Serial, Spot);

pub(super) fn declare(api: &mut Api<State>) {
    api.enumeration(
        "EffectRenderModeType",
        "How an effect is drawn.",
        |it: RenderMode| it.1,
    );
    api.enumeration(
        "EffectLayerType",
        "Where particles go on a body.",
        |it: BodyPart| it.1,
    );
    let mut effect = api.module(
        "effect",
        "Animated graphics, shown to all in view. A wrong option gives false.",
    );
    effect
        .action(
            "at",
            &["map", "x", "y", "z", "graphic", "options"],
            "Shows a graphic at a place.",
            |state, (map, x, y, z, graphic, options): (Map, u16, u16, i8, Graphic, Options)| {
                let place = (Serial::NONE, state.need_on_a_map(map.at(x, y, z))?);
                let options = options.get()?.unwrap_or_default();
                state.show_effect(EffectKind::AtPlace, [place; 2], graphic, &options);
                Ok(true)
            },
        )
        .cost(BROADCAST_COST);
    effect
        .action(
            "on",
            &["serial", "graphic", "options"],
            "Shows a graphic that follows a mobile or an item.",
            |state, (serial, graphic, options): (Serial, Graphic, Options)| {
                let options = options.get()?.unwrap_or_default();
                between(state, EffectKind::OnSource, [serial; 2], graphic, &options)
            },
        )
        .cost(BROADCAST_COST);
    effect
        .action(
            "moving",
            &["from", "to", "graphic", "options"],
            "Flies a graphic from one mobile or item to another on the same map.",
            |state, (from, to, graphic, options): (Serial, Serial, Graphic, Options)| {
                let options = options.get()?.unwrap_or_default();
                between(state, EffectKind::Moving, [from, to], graphic, &options)
            },
        )
        .cost(BROADCAST_COST);
    effect
        .action(
            "lightning",
            &["serial", "hue"],
            "Strikes a mobile or an item, without a sound.",
            |state, (serial, hue): (Serial, Option<Hue>)| {
                let options = EffectOptions {
                    hue,
                    ..EffectOptions::default()
                };
                between(
                    state,
                    EffectKind::Lightning,
                    [serial; 2],
                    Graphic(0),
                    &options,
                )
            },
        )
        .cost(BROADCAST_COST);
}

fn between(
    state: &mut State,
    kind: EffectKind,
    [source, target]: [Serial; 2],
    graphic: Graphic,
    options: &EffectOptions,
) -> Result<bool, ScriptError> {
    let spots = state.need_spot_of(source)?.zip(state.need_spot_of(target)?);
    let Some((from, to)) = spots.filter(|(from, to)| from.map == to.map) else {
        return Ok(false);
    };
    state.show_effect(kind, [(source, from), (target, to)], graphic, options);
    Ok(true)
}

impl State {
    /// Shows a graphic on a mobile, with a sound unless that is 0.
    pub(crate) fn show_on(&mut self, id: MobileId, graphic: Graphic, sound: u16) {
        let Some(spot) = self.spot_of(id) else {
            return;
        };
        let ends = [(id.serial(), spot); 2];
        self.show_effect(
            EffectKind::OnSource,
            ends,
            graphic,
            &EffectOptions::default(),
        );
        if sound != 0 {
            self.play_sound(spot, sound);
        }
    }

    pub(crate) fn show_missile(&mut self, ends: [End; 2], graphic: Graphic) {
        let options = EffectOptions {
            speed: Some(18),
            duration: Some(1),
            ..EffectOptions::default()
        };
        self.show_effect(EffectKind::Moving, ends, graphic, &options);
    }

    fn show_effect(
        &mut self,
        kind: EffectKind,
        ends: [End; 2],
        graphic: Graphic,
        options: &EffectOptions,
    ) {
        let [(source, from), (target, to)] = ends;
        let effect = Effect {
            kind,
            source,
            target,
            graphic,
            from: from.point,
            to: to.point,
            speed: options.speed.unwrap_or(DEFAULT_PACE),
            duration: options.duration.unwrap_or(DEFAULT_PACE),
            fixed_direction: options
                .fixed_direction
                .unwrap_or(kind != EffectKind::Moving),
            explodes: options.explodes.unwrap_or(false),
            hue: options.hue.unwrap_or(Hue::NONE),
            blend: options.render.map_or(0, |Enum(mode)| mode.1.into()),
        };
        let particles = [
            options.particle,
            options.explode_particle,
            options.explode_sound,
        ];
        let packet: ServerPacket = match (particles, options.layer) {
            ([None, None, None], None) => effect.into(),
            ([particle, explosion, sound], layer) => ServerPacket::from(ParticleEffect {
                effect,
                particle: particle.unwrap_or(0),
                explosion_particle: explosion.unwrap_or(0),
                explosion_sound: sound.unwrap_or(0),
                attached_to: target,
                body_part: layer.map_or(u8::MAX, |Enum(part)| part.1),
            }),
        };
        let range = self.view_range();
        let mut viewers = self.viewers(from, range);
        let far = self.viewers(to, range).into_iter();
        viewers.extend(far.filter(|viewer| viewer.at.distance(from.point) > range));
        (self.outbox).broadcast(viewers.iter().map(|it| it.connection), packet);
    }
}

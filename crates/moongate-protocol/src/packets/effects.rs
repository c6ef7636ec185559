//! What is seen or heard for a moment.

use moongate_values::{Graphic, Hue, Point3, Serial};

use crate::wire::{Wide, wire_enum, wire_struct};

wire_struct! {
    /// 0x54: plays a sound once.
    #[derive(Copy)]
    pub struct Sound {
        [1] pub sound: u16,
        [0; 2] pub at: Point3 as Wide,
    }

    /// 0x6D: plays a piece of music.
    #[derive(Copy)]
    pub struct Music {
        pub track: u16,
    }

    /// 0x6E: makes a mobile act.
    #[derive(Copy)]
    pub struct Animation {
        pub serial: Serial,
        pub action: u16,
        pub frames: u16,
        pub times: u16,
        pub backwards: bool,
        pub repeats: bool,
        pub delay: u8,
    }

    /// 0xC0: an animated graphic.
    #[derive(Copy)]
    pub struct Effect {
        pub kind: EffectKind,
        pub source: Serial,
        pub target: Serial,
        pub graphic: Graphic,
        pub from: Point3,
        pub to: Point3,
        pub speed: u8,
        pub duration: u8,
        /// The graphic is not turned to face the way that it flies.
        [0; 2] pub fixed_direction: bool,
        pub explodes: bool,
        [0; 2] pub hue: Hue,
        /// How it is mixed with what lies behind, from 0, opaque, to 6.
        pub blend: u32,
    }

    /// 0xC7: an [`Effect`] with particles. ClassicUO draws only the effect.
    #[derive(Copy)]
    pub struct ParticleEffect {
        pub effect: Effect,
        pub particle: u16,
        pub explosion_particle: u16,
        pub explosion_sound: u16,
        pub attached_to: Serial,
        /// The part of the body, or 255 for none.
        pub body_part: u8,
        ..[0; 2]
    }
}

wire_enum! {
    pub enum EffectKind {
        /// Flies from the source to the target.
        Moving = 0,
        /// Strikes the source.
        Lightning = 1,
        /// Stays at `from`.
        AtPlace = 2,
        /// Follows the source.
        OnSource = 3,
    }
}

impl Music {
    pub const STOP: Self = Self { track: 0x1FFF };
}

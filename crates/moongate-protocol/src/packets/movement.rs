//! The player's own walking.

use moongate_values::{Direction, Hue, Notoriety, Point3, Serial};

use crate::wire::{Reader, Wide, Wire, Writer, wire_signal, wire_struct};
use crate::{Fault, MobileFlags};

wire_struct! {
    /// 0x02: a step, or only a turn if the player faces another way.
    #[derive(Copy)]
    pub struct Step {
        pub heading: Heading,
        /// Starts at 0, and again after a [`StepRefused`] or a [`PlacePlayer`].
        pub sequence: u8,
        ..[0; 4]
    }

    /// 0x22: accepts a [`Step`].
    #[derive(Copy)]
    pub struct StepAccepted {
        pub sequence: u8,
        pub notoriety: Notoriety,
    }

    /// 0x38: makes the client walk to a place by itself.
    #[derive(Copy)]
    pub struct Pathfind {
        pub to: Point3 as Wide,
    }
}

wire_signal! {
    /// 0x22: the client has lost track, and stands still until a [`PlacePlayer`].
    pub struct Resync = [0; 2];
}

impl Step {
    /// The sequence number after `sequence`: 255 is followed by 1.
    pub const fn sequence_after(sequence: u8) -> u8 {
        sequence % 255 + 1
    }
}

/// A direction, walked or run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Heading {
    pub direction: Direction,
    pub running: bool,
}

impl Heading {
    const RUNNING: u8 = 0x80;
}

impl From<Direction> for Heading {
    fn from(direction: Direction) -> Self {
        Self {
            direction,
            running: false,
        }
    }
}

impl Wire for Heading {
    fn put(&self, w: &mut Writer) {
        (self.direction.number() | if self.running { Self::RUNNING } else { 0 }).put(w);
    }

    fn get(r: &mut Reader) -> Result<Self, Fault> {
        let byte = r.get::<u8>()?;
        Ok(Self {
            direction: Direction::from_number(byte % 8).ok_or(Fault::Invalid("Direction"))?,
            running: byte & Self::RUNNING != 0,
        })
    }
}

/// 0x21: refuses a [`Step`] and those sent after it, and puts the player back.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct StepRefused {
    pub sequence: u8,
    pub at: Point3,
    pub direction: Direction,
}

impl Wire for StepRefused {
    fn put(&self, w: &mut Writer) {
        self.sequence.put(w);
        self.at.x.put(w);
        self.at.y.put(w);
        self.direction.put(w);
        self.at.z.put(w);
    }

    fn get(r: &mut Reader) -> Result<Self, Fault> {
        let (sequence, x, y, direction, z) = (r.get()?, r.get()?, r.get()?, r.get()?, r.get()?);
        Ok(Self {
            sequence,
            at: Point3::new(x, y, z),
            direction,
        })
    }
}

/// 0x20: puts the player somewhere, and restarts the sequence of its steps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PlacePlayer {
    pub serial: Serial,
    pub body: u16,
    pub hue: Hue,
    pub flags: MobileFlags,
    pub at: Point3,
    pub direction: Direction,
}

impl Wire for PlacePlayer {
    fn put(&self, w: &mut Writer) {
        self.serial.put(w);
        self.body.put(w);
        w.zeros(1);
        self.hue.put(w);
        self.flags.put(w);
        self.at.x.put(w);
        self.at.y.put(w);
        w.zeros(2);
        self.direction.put(w);
        self.at.z.put(w);
    }

    fn get(r: &mut Reader) -> Result<Self, Fault> {
        let (serial, body, _, hue, flags) = (r.get()?, r.get()?, r.take(1)?, r.get()?, r.get()?);
        let (x, y, _, direction, z) = (r.get()?, r.get()?, r.take(2)?, r.get()?, r.get()?);
        Ok(Self {
            serial,
            body,
            hue,
            flags,
            at: Point3::new(x, y, z),
            direction,
        })
    }
}

//! The status window and the health bar.

use moongate_values::{Gender, Lock, Race, Serial, Stat};

use crate::Fault;
use crate::wire::{Fixed, Latin, Layout, Reader, Wire, Writer, wire_enum, wire_struct};

wire_struct! {
    /// 0x34: asks for a mobile's [`Status`] or for the [`SkillList`](crate::SkillList).
    #[derive(Copy)]
    pub struct Query {
        [0xED; 4] pub kind: QueryKind,
        pub serial: Serial,
    }

    /// 0x11: the status of a mobile that the client knows.
    pub struct Status {
        pub serial: Serial,
        pub name: String as Fixed<Latin, 30>,
        pub hits: Gauge,
        pub renamable: bool,
        /// Only for the player's own mobile.
        pub details: Option<StatusDetails> as Level,
    }

    /// What only a mobile's own player sees.
    #[derive(Copy)]
    pub struct StatusDetails {
        pub gender: Gender,
        pub strength: u16,
        pub dexterity: u16,
        pub intelligence: u16,
        pub stamina: Gauge,
        pub mana: Gauge,
        pub gold: u32,
        pub physical_resistance: i16,
        /// In stones.
        pub weight: Gauge,
        pub race: Race as FromOne,
        pub stat_cap: u16,
        pub followers: u8,
        pub max_followers: u8,
        pub fire_resistance: i16,
        pub cold_resistance: i16,
        pub poison_resistance: i16,
        pub energy_resistance: i16,
        pub luck: u16,
        pub min_damage: u16,
        pub max_damage: u16,
        pub tithing_points: u32,
    }

    /// A value and its maximum.
    #[derive(Copy, Default)]
    pub struct Gauge {
        pub current: u16,
        pub max: u16,
    }

    /// 0xA1: a mobile's hit points.
    #[derive(Copy)]
    pub struct UpdateHits {
        pub serial: Serial,
        pub hits: Gauge as MaxFirst,
    }

    /// 0xA2: a mobile's mana.
    #[derive(Copy)]
    pub struct UpdateMana {
        pub serial: Serial,
        pub mana: Gauge as MaxFirst,
    }

    /// 0xA3: a mobile's stamina.
    #[derive(Copy)]
    pub struct UpdateStamina {
        pub serial: Serial,
        pub stamina: Gauge as MaxFirst,
    }

    /// 0xBF/0x1A: the player turns a statistic's arrow.
    #[derive(Copy)]
    pub struct SetStatLock {
        pub stat: Stat,
        pub lock: Lock,
    }
}

wire_enum! {
    pub enum QueryKind {
        /// Anything else, which needs no answer.
        Other = 0,
        Status = 4,
        Skills = 5,
    } else Other
}

impl Gauge {
    pub const fn new(current: u16, max: u16) -> Self {
        Self { current, max }
    }
}

/// 0xBF/0x19: the arrows of the player's statistics.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct StatLocks {
    pub serial: Serial,
    pub strength: Lock,
    pub dexterity: Lock,
    pub intelligence: Lock,
}

impl Wire for StatLocks {
    fn put(&self, w: &mut Writer) {
        let bits =
            self.strength.number() << 4 | self.dexterity.number() << 2 | self.intelligence.number();
        self.serial.put(w);
        w.bytes(&[0, bits]);
    }

    fn get(r: &mut Reader) -> Result<Self, Fault> {
        let (serial, [_, bits]) = (r.get()?, r.array()?);
        let lock = |shift: u8| Lock::from_number(bits >> shift & 3).ok_or(Fault::Invalid("Lock"));
        Ok(Self {
            serial,
            strength: lock(4)?,
            dexterity: lock(2)?,
            intelligence: lock(0)?,
        })
    }
}

/// A byte that says how much follows: nothing, or the fields of Mondain's Legacy.
struct Level;

impl Layout<Option<StatusDetails>> for Level {
    fn put(details: &Option<StatusDetails>, w: &mut Writer) {
        match details {
            None => w.bytes(&[0]),
            Some(details) => {
                w.bytes(&[5]);
                details.put(w);
            }
        }
    }

    fn get(r: &mut Reader) -> Result<Option<StatusDetails>, Fault> {
        match r.get::<u8>()? {
            0 => Ok(None),
            5.. => r.get().map(Some),
            _ => Err(Fault::Invalid("status level")),
        }
    }
}

struct FromOne;

impl Layout<Race> for FromOne {
    fn put(race: &Race, w: &mut Writer) {
        (race.number() + 1).put(w);
    }

    fn get(r: &mut Reader) -> Result<Race, Fault> {
        Race::from_number(r.get::<u8>()?.saturating_sub(1)).ok_or(Fault::Invalid("Race"))
    }
}

struct MaxFirst;

impl Layout<Gauge> for MaxFirst {
    fn put(gauge: &Gauge, w: &mut Writer) {
        gauge.max.put(w);
        gauge.current.put(w);
    }

    fn get(r: &mut Reader) -> Result<Gauge, Fault> {
        Ok(Gauge {
            max: r.get()?,
            current: r.get()?,
        })
    }
}

//! The character list: choosing, creating and deleting.

use moongate_values::{Gender, Graphic, Hue, MapId, Point3, Race};

use crate::Fault;
use crate::wire::{
    Counted, Fixed, Latin, Layout, Reader, Wire, Writer, put_count, wire_enum, wire_flags,
    wire_struct,
};

wire_flags! {
    /// 0xB9: the expansions that the client unlocks. Sent before the [`CharacterList`].
    pub struct Features: u32 {
        /// Also turns on the chat window.
        const SECOND_AGE = 0x1;
        const RENAISSANCE = 0x2;
        const THIRD_DAWN = 0x4;
        const BLACKTHORNS_REVENGE = 0x8;
        const AGE_OF_SHADOWS = 0x10;
        const SIXTH_SLOT = 0x20;
        const SAMURAI_EMPIRE = 0x40;
        /// Needed for elves, with [`ListFlags::ELVES`].
        const MONDAINS_LEGACY = 0x80;
        const NINTH_AGE = 0x200;
        const SEVENTH_SLOT = 0x1000;
        const LIVE_ACCOUNT = 0x8000;
        /// Needed for gargoyles.
        const STYGIAN_ABYSS = 0x1_0000;
        const HIGH_SEAS = 0x2_0000;
    }

    /// What the [`CharacterList`] turns on. Without a flag for slots there are five.
    pub struct ListFlags: u32 {
        /// The client sends [`LogoutRequest`](crate::LogoutRequest) and waits for the reply.
        const ASK_TO_LOG_OUT = 0x2;
        const ONE_SLOT = 0x4;
        const CONTEXT_MENUS = 0x8;
        /// Also offers the paladin and the necromancer.
        const TOOLTIPS = 0x20;
        const SIX_SLOTS = 0x40;
        const SAMURAI_AND_NINJA = 0x80;
        const ELVES = 0x100;
        const SEVEN_SLOTS = 0x1000;
    }
}

wire_enum! {
    /// 0x53: refuses to play or create a character. Each member gives ClassicUO's text.
    pub enum CharacterRefusal {
        /// "Incorrect password"
        WrongPassword = 0,
        /// "This character does not exist anymore. You will have to recreate it."
        NoSuchCharacter = 1,
        /// "This character already exists."
        AlreadyExists = 2,
        /// Says that another character of the account is online.
        AnotherCharacterOnline = 5,
        /// Says that the log-in server and the world are out of step, and to try again.
        OutOfSync = 6,
        /// "You have been idle for too long. ..."
        Idle = 7,
        /// "Could not attach to game server."
        CouldNotAttach = 8,
        /// "Character transfer in progress."
        TransferInProgress = 9,
        /// "Invalid name"
        InvalidName = 10,
    }

    /// 0x85: refuses to delete a character. Each member gives ClassicUO's text.
    pub enum DeleteRefusal {
        /// Says that the character's password is invalid.
        WrongPassword = 0,
        /// "That character does not exist."
        NoSuchCharacter = 1,
        /// "That character is being played right now."
        BeingPlayed = 2,
        /// Says that the character is not old enough to delete.
        TooYoung = 3,
        /// Says that the character is queued for backup.
        QueuedForBackup = 4,
        /// "Couldn't carry out your request."
        Failed = 5,
    }
}

wire_struct! {
    /// 0x86: the slots again, after a deletion. Sent right after a refusal, it returns ClassicUO
    /// to the list with the refusal's text on top; without it, the OK button disconnects.
    pub struct CharacterListUpdate {
        /// As [`CharacterList::slots`].
        pub slots: Vec<String> as Slots,
    }

    /// 0x5D: enters the world with a character of the list.
    pub struct PlayCharacter {
        [0xED; 4] pub name: String as Fixed<Latin, 30>,
        [0; 30] pub slot: u32,
        ..[0; 4]
    }

    /// 0x83: deletes a character of the list.
    #[derive(Copy)]
    pub struct DeleteCharacter {
        [0; 30] pub slot: u32,
        ..[0; 4]
    }

    /// A starting skill, unchecked. A value of 0 is no choice.
    #[derive(Copy, Default)]
    pub struct SkillChoice {
        pub skill: u8,
        /// In whole points.
        pub value: u8,
    }

    /// Hair or a beard, unchecked. Graphic 0 is none.
    #[derive(Copy, Default)]
    pub struct HairChoice {
        pub graphic: Graphic,
        pub hue: Hue,
    }
}

/// 0xA9: an account's characters and the cities where a new one may start.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CharacterList {
    /// A name for each slot, empty if the slot is free.
    pub slots: Vec<String>,
    pub cities: Vec<City>,
    pub flags: ListFlags,
}

impl CharacterList {
    pub const MAX_SLOTS: usize = 7;
    pub const MAX_CITIES: usize = 255;
}

type Cities = Counted<u8, { CharacterList::MAX_CITIES }>;

impl Wire for CharacterList {
    fn put(&self, w: &mut Writer) {
        Slots::put(&self.slots, w);
        Cities::put(&self.cities, w);
        self.flags.put(w);
        if w.layouts.located_cities {
            // The slot played last, which only EA's client reads: none.
            (-1_i16).put(w);
        }
    }

    fn get(r: &mut Reader) -> Result<Self, Fault> {
        Ok(Self {
            slots: Slots::get(r)?,
            cities: Cities::get(r)?,
            flags: r.get()?,
        })
    }
}

/// Names, each followed by an unused password.
struct Slots;

impl Layout<Vec<String>> for Slots {
    fn put(names: &Vec<String>, w: &mut Writer) {
        for name in put_count::<u8, _>(names, CharacterList::MAX_SLOTS, w) {
            Fixed::<Latin, 30>::put(name, w);
            w.zeros(30);
        }
    }

    fn get(r: &mut Reader) -> Result<Vec<String>, Fault> {
        let count = r.get::<u8>()?.into();
        r.many(count, |r| {
            let name = Fixed::<Latin, 30>::get(r)?;
            r.take(30).map(|_| name)
        })
    }
}

/// A starting city. Clients before 7.0.13 are told only its index, name and building.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct City {
    /// Comes back in [`CreateCharacter::city`]; give each city its position in the list.
    pub index: u8,
    pub name: String,
    pub building: String,
    pub at: Point3,
    pub map: MapId,
    /// A cliloc.
    pub description: u32,
}

impl Wire for City {
    fn put(&self, w: &mut Writer) {
        self.index.put(w);
        if !w.layouts.located_cities {
            Fixed::<Latin, 31>::put(&self.name, w);
            Fixed::<Latin, 31>::put(&self.building, w);
            return;
        }
        Fixed::<Latin, 32>::put(&self.name, w);
        Fixed::<Latin, 32>::put(&self.building, w);
        u32::from(self.at.x).put(w);
        u32::from(self.at.y).put(w);
        i32::from(self.at.z).put(w);
        u32::from(self.map.number()).put(w);
        self.description.put(w);
        w.zeros(4);
    }

    fn get(r: &mut Reader) -> Result<Self, Fault> {
        fn narrow<T: TryFrom<i32>>(r: &mut Reader) -> Result<T, Fault> {
            T::try_from(r.get()?).map_err(|_| Fault::Invalid("place"))
        }

        if !r.layouts.located_cities {
            return Ok(Self {
                index: r.get()?,
                name: Fixed::<Latin, 31>::get(r)?,
                building: Fixed::<Latin, 31>::get(r)?,
                at: Point3::default(),
                map: MapId::Felucca,
                description: 0,
            });
        }
        let city = Self {
            index: r.get()?,
            name: Fixed::<Latin, 32>::get(r)?,
            building: Fixed::<Latin, 32>::get(r)?,
            at: Point3::new(narrow(r)?, narrow(r)?, narrow(r)?),
            map: MapId::from_number(narrow(r)?).ok_or(Fault::Invalid("MapId"))?,
            description: r.get()?,
        };
        r.take(4).map(|_| city)
    }
}

/// 0xF8, or 0x00 before 7.0.16: creates a character and enters the world. Nothing is checked.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CreateCharacter {
    pub name: String,
    /// As sent; see [`Self::ready_made`].
    pub profession: u8,
    /// `None` for a number that is no race.
    pub race: Option<Race>,
    pub gender: Gender,
    pub strength: u8,
    pub dexterity: u8,
    pub intelligence: u8,
    /// The fourth is zero from a client before 7.0.16.
    pub skills: [SkillChoice; 4],
    pub skin_hue: Hue,
    pub hair: HairChoice,
    pub beard: HairChoice,
    pub city: u8,
    pub slot: u32,
    pub shirt_hue: Hue,
    pub pants_hue: Hue,
}

impl CreateCharacter {
    const BEFORE_NAME: [u8; 9] = [0xED, 0xED, 0xED, 0xED, 0xFF, 0xFF, 0xFF, 0xFF, 0];
    /// The client's expansions, and a count of its log-ins.
    const AFTER_NAME: [u8; 14] = [0, 0, 0, 0, 0, 0x3F, 0, 0, 0, 1, 0, 0, 0, 0];

    /// The profession, unless the player chose skills and statistics freely. ClassicUO sends 255
    /// for that, and other clients 0.
    pub fn ready_made(&self) -> Option<u8> {
        Some(self.profession).filter(|id| !matches!(*id, 0 | u8::MAX))
    }

    pub(crate) fn get_with_three_skills(r: &mut Reader) -> Result<Self, Fault> {
        r.layouts.four_skills = false;
        r.get()
    }
}

impl Wire for CreateCharacter {
    fn put(&self, w: &mut Writer) {
        w.bytes(&Self::BEFORE_NAME);
        Fixed::<Latin, 30>::put(&self.name, w);
        w.bytes(&Self::AFTER_NAME);
        self.profession.put(w);
        w.zeros(15);
        let race = self.race.map_or(0x7F, |race| race.number() + 1);
        (race * 2 + self.gender.number()).put(w);
        w.bytes(&[self.strength, self.dexterity, self.intelligence]);
        for choice in &self.skills[..w.layouts.starting_skills()] {
            choice.put(w);
        }
        self.skin_hue.put(w);
        self.hair.put(w);
        self.beard.put(w);
        w.bytes(&[0, self.city]);
        self.slot.put(w);
        w.zeros(4);
        self.shirt_hue.put(w);
        self.pants_hue.put(w);
    }

    fn get(r: &mut Reader) -> Result<Self, Fault> {
        r.skip(&Self::BEFORE_NAME)?;
        let name = Fixed::<Latin, 30>::get(r)?;
        r.skip(&Self::AFTER_NAME)?;
        let [profession, .., kind, strength, dexterity, intelligence] = r.array::<20>()?;
        let mut skills = [SkillChoice::default(); 4];
        for choice in &mut skills[..r.layouts.starting_skills()] {
            *choice = r.get()?;
        }
        let (skin_hue, hair, beard) = (r.get()?, r.get()?, r.get()?);
        let [_shard, city] = r.array()?;
        let (slot, _address) = (r.get()?, r.take(4)?);
        Ok(Self {
            name,
            profession,
            // Humans are 2 and 3, and were 0 and 1 before there were races.
            race: Race::from_number((kind / 2).saturating_sub(1)),
            gender: if kind % 2 == 0 {
                Gender::Male
            } else {
                Gender::Female
            },
            strength,
            dexterity,
            intelligence,
            skills,
            skin_hue,
            hair,
            beard,
            city,
            slot,
            shirt_hue: r.get()?,
            pants_hue: r.get()?,
        })
    }
}

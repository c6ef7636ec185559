//! What is stored of the world.
//!
//! These types are the save format. A field's number is never reused, and a new field is an
//! `Option`, so that older records still decode. Enums of the game are stored by their numbers.
//!
//! Their serde form is what `mgctl world export` writes, so a field's name stays too.

mod exact;

use std::collections::BTreeMap;

use minicbor::{Decode, Encode};
use serde::{Deserialize, Serialize};

/// One record with its serial, for going through a world without holding all of it.
#[derive(Clone, Debug, PartialEq)]
pub enum Record {
    Shard(ShardRecord),
    Mobile(u32, Box<MobileRecord>),
    Item(u32, ItemRecord),
}

/// Every record of a world, by serial.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct SavedWorld {
    pub shard: ShardRecord,
    pub items: Vec<(u32, ItemRecord)>,
    pub mobiles: Vec<(u32, MobileRecord)>,
}

impl SavedWorld {
    pub fn into_records(self) -> impl Iterator<Item = Record> {
        let mobiles = (self.mobiles.into_iter()).map(|(n, it)| Record::Mobile(n, Box::new(it)));
        let items = self.items.into_iter().map(|(n, it)| Record::Item(n, it));
        std::iter::once(Record::Shard(self.shard))
            .chain(mobiles)
            .chain(items)
    }

    pub fn add(&mut self, record: Record) {
        match record {
            Record::Shard(shard) => self.shard = shard,
            Record::Mobile(serial, mobile) => self.mobiles.push((serial, *mobile)),
            Record::Item(serial, item) => self.items.push((serial, item)),
        }
    }
}

/// The records that changed between two instants, by serial; `None` is a deletion.
///
/// Applied whole to the world as it was at the first instant, they give the world as it was at
/// the second.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ChangedRecords {
    pub shard: Option<ShardRecord>,
    pub items: BTreeMap<u32, Option<ItemRecord>>,
    pub mobiles: BTreeMap<u32, Option<MobileRecord>>,
}

impl ChangedRecords {
    pub fn is_empty(&self) -> bool {
        self.shard.is_none() && self.items.is_empty() && self.mobiles.is_empty()
    }

    /// Adds the changes that followed these; the later record of a serial wins.
    pub fn merge(&mut self, later: Self) {
        if later.shard.is_some() {
            self.shard = later.shard;
        }
        self.items.extend(later.items);
        self.mobiles.extend(later.mobiles);
    }
}

/// What belongs to no item or mobile.
#[derive(Clone, Debug, Default, PartialEq, Encode, Decode, Serialize, Deserialize)]
#[cbor(map)]
#[serde(deny_unknown_fields)]
pub struct ShardRecord {
    /// The serial handed out last, or 0.
    #[n(0)]
    pub last_item: u32,
    /// The serial handed out last, or 0.
    #[n(1)]
    pub last_mobile: u32,
    #[n(2)]
    pub props: Option<PropsRecord>,
    /// The reason, by address or block of addresses.
    #[n(3)]
    pub banned_addresses: Option<BTreeMap<String, String>>,
    /// True for a realm, whose characters' accounts are on its login node.
    #[n(4)]
    pub is_realm: Option<bool>,
}

#[derive(Clone, Debug, PartialEq, Encode, Decode, Serialize, Deserialize)]
#[cbor(map)]
#[serde(deny_unknown_fields)]
pub struct ItemRecord {
    #[n(0)]
    pub template: String,
    #[n(1)]
    pub graphic: u16,
    #[n(2)]
    pub hue: u16,
    #[n(3)]
    pub amount: u16,
    #[n(4)]
    pub place: PlaceRecord,
    /// The mobile whose cursor holds the item; `place` is then where it was lifted from.
    #[n(5)]
    pub held_by: Option<u32>,
    /// Unix milliseconds.
    #[n(6)]
    pub decays_at: Option<u64>,
    #[n(7)]
    pub rarity: Option<u8>,
    #[n(8)]
    pub loot_type: Option<u8>,
    #[n(9)]
    pub name: Option<String>,
    #[n(10)]
    pub props: Option<PropsRecord>,
}

impl ItemRecord {
    /// One item with nothing of its own, which does not decay.
    pub fn plain(template: &str, graphic: u16, place: PlaceRecord) -> Self {
        Self {
            template: template.to_owned(),
            graphic,
            hue: 0,
            amount: 1,
            place,
            held_by: None,
            decays_at: None,
            rarity: None,
            loot_type: None,
            name: None,
            props: None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Encode, Decode, Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "snake_case")]
pub enum PlaceRecord {
    #[n(0)]
    Ground(#[n(0)] SpotRecord),
    #[n(1)]
    Inside {
        #[n(0)]
        container: u32,
        #[n(1)]
        x: u16,
        #[n(2)]
        y: u16,
    },
    #[n(2)]
    Worn {
        #[n(0)]
        mobile: u32,
        #[n(1)]
        layer: u8,
    },
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Encode, Decode, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SpotRecord {
    #[n(0)]
    pub map: u8,
    #[n(1)]
    pub x: u16,
    #[n(2)]
    pub y: u16,
    #[n(3)]
    pub z: i8,
}

#[derive(Clone, Debug, Default, PartialEq, Encode, Decode, Serialize, Deserialize)]
#[cbor(map)]
#[serde(deny_unknown_fields)]
pub struct MobileRecord {
    #[n(0)]
    pub name: String,
    #[n(1)]
    pub body: u16,
    #[n(2)]
    pub hue: u16,
    #[n(3)]
    pub gender: u8,
    #[n(4)]
    pub race: Option<u8>,
    #[n(5)]
    pub spot: SpotRecord,
    #[n(6)]
    pub facing: u8,
    /// Graphic and hue.
    #[n(7)]
    pub hair: Option<(u16, u16)>,
    /// Graphic and hue.
    #[n(8)]
    pub beard: Option<(u16, u16)>,
    /// Value and lock of strength, dexterity and intelligence.
    #[n(9)]
    pub stats: [(u16, u8); 3],
    /// Current hits, stamina and mana.
    #[n(10)]
    pub pools: [u16; 3],
    /// The skills that differ from a new mobile's.
    #[n(11)]
    pub skills: Vec<SkillRecord>,
    #[n(12)]
    pub character: Option<CharacterRecord>,
    #[n(13)]
    pub props: Option<PropsRecord>,
    #[n(14)]
    pub npc: Option<NpcRecord>,
    #[n(15)]
    pub repute: Option<ReputeRecord>,
    /// Hunger and thirst, unless it is sated.
    #[n(16)]
    pub needs: Option<(u8, u8)>,
    #[n(17)]
    pub hidden: Option<bool>,
    #[n(18)]
    pub sheet: Option<SheetRecord>,
    #[n(23)]
    pub career: Option<CareerRecord>,
}

/// What a character has earned and done.
#[derive(Clone, Debug, Default, PartialEq, Encode, Decode, Serialize, Deserialize)]
#[cbor(map)]
#[serde(deny_unknown_fields)]
pub struct CareerRecord {
    #[n(0)]
    pub experience: u64,
    #[n(1)]
    pub class: Option<String>,
    #[n(2)]
    pub flags: Vec<String>,
    /// A mobile template, and the name of its dialogue entry or none for its experience.
    #[n(3)]
    pub rewards: Vec<(String, Option<String>)>,
}

/// The scores that a character started with.
#[derive(Clone, Debug, Default, PartialEq, Encode, Decode, Serialize, Deserialize)]
#[cbor(map)]
#[serde(deny_unknown_fields)]
pub struct SheetRecord {
    #[n(0)]
    pub inputs: Option<PropsRecord>,
    /// The totals that were rolled, by pool.
    #[n(1)]
    pub rolls: BTreeMap<String, Vec<i32>>,
    /// The skills of the creation screen.
    #[n(2)]
    pub picked: [Option<u8>; 4],
    #[n(3)]
    pub is_open: bool,
    /// The hues of shirt and trousers, while the starting kit waits.
    #[n(4)]
    pub kit: Option<(Option<u16>, Option<u16>)>,
}

/// What only an NPC has.
#[derive(Clone, Debug, PartialEq, Encode, Decode, Serialize, Deserialize)]
#[cbor(map)]
#[serde(deny_unknown_fields)]
pub struct NpcRecord {
    #[n(0)]
    pub template: String,
    /// Full hits, stamina and mana.
    #[n(1)]
    pub full: [u16; 3],
    #[n(2)]
    pub armor: u16,
    #[n(3)]
    pub notoriety: u8,
    #[n(4)]
    pub opens_doors: bool,
    #[n(5)]
    pub resistances: [u8; 5],
    #[n(6)]
    pub bond: Option<BondRecord>,
    #[n(7)]
    pub is_summoned: Option<bool>,
}

/// What only a pet has.
#[derive(Clone, Copy, Debug, PartialEq, Encode, Decode, Serialize, Deserialize)]
#[cbor(map)]
#[serde(deny_unknown_fields)]
pub struct BondRecord {
    #[n(0)]
    pub owner: u32,
    #[n(1)]
    pub loyalty: u8,
    #[n(2)]
    pub order: u8,
    #[n(3)]
    pub keeping: u8,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Encode, Decode, Serialize, Deserialize)]
#[cbor(map)]
#[serde(deny_unknown_fields)]
pub struct ReputeRecord {
    #[n(0)]
    pub fame: i32,
    #[n(1)]
    pub karma: i32,
    /// Unix milliseconds.
    #[n(2)]
    pub criminal_until: Option<u64>,
    /// The count, and the Unix milliseconds at which one fades.
    #[n(3)]
    pub kills: (u16, u64),
    /// As `kills`.
    #[n(4)]
    pub short_term: (u16, u64),
}

#[derive(Clone, Copy, Debug, PartialEq, Encode, Decode, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SkillRecord {
    #[n(0)]
    pub skill: u8,
    /// Tenths of a point.
    #[n(1)]
    pub value: u16,
    /// Tenths of a point.
    #[n(2)]
    pub cap: u16,
    #[n(3)]
    pub lock: u8,
}

/// What only a player's mobile has.
#[derive(Clone, Copy, Debug, Default, PartialEq, Encode, Decode, Serialize, Deserialize)]
#[cbor(map)]
#[serde(deny_unknown_fields)]
pub struct CharacterRecord {
    #[n(0)]
    pub account: u32,
    #[n(1)]
    pub slot: u8,
    /// Unix milliseconds.
    #[n(2)]
    pub created_at: u64,
    /// Unix milliseconds.
    #[n(3)]
    pub deleted_at: Option<u64>,
}

pub type PropsRecord = BTreeMap<String, PropRecord>;

#[derive(Clone, Debug, PartialEq, Encode, Decode, Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "snake_case")]
pub enum PropRecord {
    #[n(0)]
    Bool(#[n(0)] bool),
    #[n(1)]
    #[serde(with = "exact::integer")]
    Integer(#[n(0)] i64),
    #[n(2)]
    #[serde(with = "exact::float")]
    Float(#[n(0)] f64),
    #[n(3)]
    Text(#[n(0)] String),
}

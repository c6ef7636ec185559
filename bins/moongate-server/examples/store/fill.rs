//! Adds plain items of the starter root to a store, spread as on an old shard: two fifths in the
//! packs and banks of characters, a third in chests, and a quarter on the ground. None decays.

use std::mem;
use std::path::Path;

use moongate_store::{AccountName, AccountStore, Password, WorldStore};
use moongate_values::{AccessLevel, Layer, MapId};
use moongate_world::records::{
    ChangedRecords, CharacterRecord, ItemRecord, MobileRecord, PlaceRecord, ShardRecord, SpotRecord,
};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

/// A template, its graphic, and its largest pile.
type Kind = (&'static str, u16, u16);

const BACKPACK: Kind = ("backpack", 0x0E75, 1);
const BANK_BOX: Kind = ("bank_box", 0x0E7C, 1);
const BAG: Kind = ("bag", 0x0E76, 1);
const CHEST: Kind = ("wooden_chest", 0x0E43, 1);
const GOODS: [Kind; 12] = [
    ("gold_coin", 0x0EED, 2000),
    ("arrow", 0x0F3F, 200),
    ("iron_ingot", 0x1BF2, 100),
    ("garlic", 0x0F84, 50),
    ("ruby", 0x0F13, 5),
    ("apple", 0x09D0, 5),
    ("dagger", 0x0F52, 1),
    ("katana", 0x13FF, 1),
    ("shirt", 0x1517, 1),
    ("boots", 0x170B, 1),
    ("scissors", 0x0F9F, 1),
    ("lute", 0x0EB3, 1),
];

const BEFORE_FIRST_ITEM: u32 = 0x4000_0000;
const CHARACTERS_ON_AN_ACCOUNT: u8 = 5;
const ITEMS_IN_A_COMMIT: usize = 50_000;

pub(crate) fn fill(root: &Path, items: u32) -> anyhow::Result<()> {
    let (world, accounts) = (WorldStore::open(root)?, AccountStore::open(root)?);
    let mut filler = Filler::new(world.load()?.shard, items);
    // Nobody is to log in on these.
    let password = Password::random().hash();
    while filler.left > 0 {
        let name = AccountName::new(&format!("hoarder {}", filler.shard.last_mobile))?;
        let account = accounts.create(&name, password.clone(), AccessLevel::Regular)?;
        for slot in 0..CHARACTERS_ON_AN_ACCOUNT {
            filler.add_share(account.id.0, slot);
        }
        if filler.changes.items.len() >= ITEMS_IN_A_COMMIT || filler.left == 0 {
            filler.changes.shard = Some(filler.shard.clone());
            world.commit(&mem::take(&mut filler.changes))?;
        }
    }
    Ok(())
}

struct Filler {
    rng: Xoshiro256PlusPlus,
    shard: ShardRecord,
    changes: ChangedRecords,
    left: u32,
}

impl Filler {
    fn new(mut shard: ShardRecord, left: u32) -> Self {
        shard.last_item = shard.last_item.max(BEFORE_FIRST_ITEM);
        Self {
            rng: Xoshiro256PlusPlus::seed_from_u64(shard.last_item.into()),
            shard,
            changes: ChangedRecords::default(),
            left,
        }
    }

    /// One character, and 500 items.
    fn add_share(&mut self, account: u32, slot: u8) {
        let mobile = self.add_character(account, slot);
        let worn = |layer: Layer| PlaceRecord::Worn {
            mobile,
            layer: layer.number(),
        };
        self.add_container(BACKPACK, worn(Layer::Backpack), 39, 2);
        self.add_container(BANK_BOX, worn(Layer::Bank), 39, 4);
        for _ in 0..5 {
            let place = PlaceRecord::Ground(self.anywhere());
            self.add_container(CHEST, place, 14, 1);
        }
        for _ in 0..125 {
            let place = PlaceRecord::Ground(self.anywhere());
            self.add_goods(place);
        }
    }

    fn add_character(&mut self, account: u32, slot: u8) -> u32 {
        self.shard.last_mobile += 1;
        let record = MobileRecord {
            name: "Hoarder".into(),
            body: 400,
            spot: self.anywhere(),
            stats: [(50, 0); 3],
            pools: [50; 3],
            character: Some(CharacterRecord {
                account,
                slot,
                ..CharacterRecord::default()
            }),
            ..MobileRecord::default()
        };
        self.changes
            .mobiles
            .insert(self.shard.last_mobile, Some(record));
        self.shard.last_mobile
    }

    /// Each of the bags has 19 goods of its own.
    fn add_container(&mut self, kind: Kind, place: PlaceRecord, goods: u32, bags: u32) {
        let container = self.add(kind, place);
        for number in 0..goods + bags {
            let (x, y) = (
                self.rng.random_range(45..140),
                self.rng.random_range(65..130),
            );
            let place = PlaceRecord::Inside { container, x, y };
            match number < goods {
                true => self.add_goods(place),
                false => self.add_container(BAG, place, 19, 0),
            }
        }
    }

    fn add_goods(&mut self, place: PlaceRecord) {
        let kind = GOODS[self.rng.random_range(0..GOODS.len())];
        self.add(kind, place);
    }

    /// Does nothing once there are enough.
    fn add(&mut self, (template, graphic, most): Kind, place: PlaceRecord) -> u32 {
        if self.left > 0 {
            self.left -= 1;
            // Most items that a shard ever made are gone.
            self.shard.last_item += self.rng.random_range(1..20);
            let record = ItemRecord {
                amount: self.rng.random_range(1..=most),
                ..ItemRecord::plain(template, graphic, place)
            };
            self.changes
                .items
                .insert(self.shard.last_item, Some(record));
        }
        self.shard.last_item
    }

    fn anywhere(&mut self) -> SpotRecord {
        SpotRecord {
            map: MapId::Felucca.number(),
            x: self.rng.random_range(0..5120),
            y: self.rng.random_range(0..4096),
            z: 0,
        }
    }
}

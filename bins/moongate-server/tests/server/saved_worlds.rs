//! What earlier releases stored, from `fixtures/worlds`.

use std::fs;
use std::path::Path;

use moongate_client::Connection;
use moongate_protocol::LoginRefusal;
use moongate_store::{AccountStore, WorldStore};
use moongate_values::{AccessLevel, Layer, Point3, Serial};
use moongate_world::records::{PlaceRecord, SpotRecord};

use crate::harness::{Root, add, assert_says, hear, open};

const BAG: u32 = 0x4000_000E;
const POUCH: u32 = 0x4000_000F;
const COINS_IN_POUCH: u32 = 0x4000_0010;
const CHEST: u32 = 0x4000_0011;
const HELD_COINS: u32 = 0x4000_0018;
const LAST_ITEM: u32 = 0x4000_0020;

fn root_with(fixture: &str) -> Root {
    let fixtures = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../fixtures/worlds");
    let root = Root::starter();
    for file in ["world.redb", "accounts.redb"] {
        let bytes = fs::read(fixtures.join(fixture).join(file)).unwrap();
        root.write(&format!("world/{file}"), bytes);
    }
    root
}

const fn on_trammel(x: u16, y: u16) -> SpotRecord {
    SpotRecord { map: 1, x, y, z: 0 }
}

#[test]
fn format_1_has_its_items() {
    let root = root_with("format-1");
    let world = WorldStore::open(&root.path).unwrap().load().unwrap();
    assert_eq!((world.shard.last_item, world.items.len()), (LAST_ITEM, 32));
    let item = |serial| &world.items.iter().find(|(n, _)| *n == serial).unwrap().1;

    let coins = item(COINS_IN_POUCH);
    assert_eq!(
        (&*coins.template, coins.graphic, coins.amount),
        ("gold_coin", 0x0EED, 250)
    );
    let (container, x, y) = (POUCH, 185, 100);
    assert_eq!(coins.place, PlaceRecord::Inside { container, x, y });

    let shirt = item(0x4000_000A);
    assert_eq!(
        (&*shirt.template, shirt.hue, shirt.loot_type),
        ("shirt", 0x21, Some(1))
    );
    let (mobile, layer) = (1, 5);
    assert_eq!(shirt.place, PlaceRecord::Worn { mobile, layer });

    assert_eq!(
        item(CHEST).place,
        PlaceRecord::Ground(on_trammel(1497, 1628))
    );
    assert_eq!(item(CHEST).decays_at, Some(1_798_230_171_227));
    assert_eq!(
        (item(HELD_COINS).held_by, item(HELD_COINS).amount),
        (Some(2), 40)
    );
}

#[test]
fn format_1_has_its_characters_and_accounts() {
    let root = root_with("format-1");
    let world = WorldStore::open(&root.path).unwrap().load().unwrap();
    let [(1, aldric), (2, elf)] = &world.mobiles[..] else {
        panic!("{:?}", world.mobiles);
    };
    assert_eq!(
        (&*aldric.name, aldric.body, aldric.hue),
        ("Aldric", 400, 0x83EA)
    );
    assert_eq!((aldric.spot, aldric.facing), (on_trammel(1494, 1628), 6));
    assert_eq!((aldric.hair, aldric.beard), (Some((0x203B, 0x044E)), None));
    assert_eq!(aldric.stats, [(60, 0), (20, 0), (10, 0)]);
    assert_eq!(aldric.pools, [60, 20, 10]);
    let skills: Vec<_> = aldric
        .skills
        .iter()
        .map(|it| (it.skill, it.value, it.cap))
        .collect();
    assert_eq!(skills, [1, 17, 27, 40].map(|skill| (skill, 300, 1000)));
    assert_eq!((&*elf.name, elf.gender, elf.race), ("Beatrice", 1, Some(1)));
    let character = elf.character.unwrap();
    assert_eq!(
        (character.account, character.created_at),
        (183_698_186, 1_798_226_571_511)
    );

    let accounts = AccountStore::open(&root.path).unwrap().list().unwrap();
    let accounts: Vec<_> = accounts
        .iter()
        .map(|it| (&*it.name, it.id.0, it.level, it.banned))
        .collect();
    let expected = [
        ("admin", 2_186_943_316, AccessLevel::Administrator, false),
        ("Bea", 183_698_186, AccessLevel::GameMaster, false),
        ("Cad", 1_065_565_311, AccessLevel::Regular, true),
    ];
    assert_eq!(accounts, expected);
}

#[test]
fn format_1_can_be_played() {
    let root = root_with("format-1");
    let server = root.serve();
    let play = |account, name| Connection::enter(server.address, account, "fixture", name).unwrap();

    let mut aldric = play("admin", "Aldric");
    assert_eq!(aldric.me().at, Point3::new(1494, 1628, 0));
    assert_eq!(aldric.view().worn(Layer::Shirt).unwrap().hue.0, 0x21);
    // He has no scores on record, and is asked for none.
    assert_eq!(aldric.view().status.unwrap().strength, 60);
    assert_eq!(aldric.view().gumps, []);
    let backpack = aldric.view().backpack().unwrap();
    assert_eq!(open(&mut aldric, backpack).len(), 10);
    open(&mut aldric, Serial(BAG));
    let [coins] = open(&mut aldric, Serial(POUCH)).try_into().unwrap();
    assert_eq!((coins.serial.0, coins.amount), (COINS_IN_POUCH, 250));
    assert!(add(&mut aldric, "bag").0 > LAST_ITEM);

    let mut beatrice = play("Bea", "Beatrice");
    let backpack = beatrice.view().backpack().unwrap();
    let carried = open(&mut beatrice, backpack).into_iter();
    let piles = carried.filter(|item| item.graphic == coins.graphic);
    assert_eq!(piles.map(|pile| pile.amount).sum::<u16>(), 1000);

    let banned = Some(LoginRefusal::AccountBlocked);
    assert_eq!(server.refusal("Cad", "fixture"), banned);
}

#[test]
fn format_1_has_its_town() {
    let root = root_with("format-1-town");
    let world = WorldStore::open(&root.path).unwrap().load().unwrap();
    assert_eq!((world.items.len(), world.mobiles.len()), (568, 170));
    let mobile = |name| {
        &world
            .mobiles
            .iter()
            .rfind(|it| it.1.name == name)
            .unwrap()
            .1
    };
    assert_eq!(
        mobile("Osbert").npc.as_ref().unwrap().template,
        "town_banker"
    );
    let sentence = format!("{:?} {:?}", mobile("Bob").props, world.shard.props);
    assert_says(&sentence, &["stole a pie"]);
    let repute = mobile("Ann").repute.as_ref().unwrap();
    assert_eq!((repute.fame, repute.kills.0), (1200, 2));
    assert_eq!(
        mobile("Bob").spot,
        SpotRecord {
            map: 0,
            x: 5276,
            y: 1164,
            z: 0
        }
    );
}

#[test]
fn format_1_keeps_savings_and_experience() {
    let root = root_with("format-1-town");
    let server = root.serve();
    let mut ann = Connection::enter(server.address, "Ann", "fixture", "Ann").unwrap();
    for (words, answer) in [
        ("balance", "You have 300 gold"),
        (".score", "Experience: 100."),
    ] {
        ann.say(words);
        hear(&mut ann, answer);
    }
}

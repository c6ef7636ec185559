//! A quick run of the conservation simulation, and what its checker objects to.

use moongate_scenario::conservation::{Checked, Feat, Ledger, Report, Trial, Warrant};
use moongate_world::WallTime;
use moongate_world::records::{
    ChangedRecords, ItemRecord, MobileRecord, PlaceRecord, ShardRecord, SpotRecord,
};

fn play(seed: u64, actions: u64, upset_every: u32) -> Report {
    let trial = Trial {
        seed,
        actions,
        players: 6,
        upset_every,
    };
    trial.run().unwrap_or_else(|fault| panic!("{fault}"))
}

#[test]
fn nothing_is_doubled_or_lost_and_clients_stay_in_step() {
    // Further seeds are played until everything has happened at least once.
    let mut untried = Feat::ALL.to_vec();
    for seed in 1..=8 {
        let report = play(seed, if seed == 1 { 5000 } else { 2500 }, 500);
        assert_eq!(report.glitches, [""; 0], "seed {seed}");
        untried.retain(|feat| !report.feats.contains_key(feat));
        if untried.is_empty() {
            return;
        }
    }
    panic!("these never happened: {untried:?}");
}

#[test]
fn the_same_seed_gives_the_same_packets_and_records() {
    let first = play(2, 400, 150);
    assert_eq!(play(2, 400, 150), first);
    assert_ne!(play(3, 20, 150).digest, play(4, 20, 150).digest);
}

const ANN: u32 = 1;
const PACK: u32 = 0x4000_0001;
const COINS: u32 = 0x4000_0002;
const NEW: u32 = 0x4000_0003;
const ON_ANN: PlaceRecord = PlaceRecord::Worn {
    mobile: ANN,
    layer: 21,
};

fn inside(container: u32) -> PlaceRecord {
    let (x, y) = (0, 0);
    PlaceRecord::Inside { container, x, y }
}

fn item(template: &str, amount: u16, place: PlaceRecord) -> Option<ItemRecord> {
    Some(ItemRecord {
        template: template.to_owned(),
        graphic: 1,
        hue: 0,
        amount,
        place,
        held_by: None,
        decays_at: None,
        rarity: None,
        loot_type: None,
        name: None,
        props: None,
    })
}

fn gold(amount: u16) -> Option<ItemRecord> {
    item("gold_coin", amount, inside(PACK))
}

fn commit(items: &[(u32, Option<ItemRecord>)]) -> ChangedRecords {
    let shard = ShardRecord {
        last_item: items.iter().map(|it| it.0).fold(COINS, u32::max),
        last_mobile: ANN,
        ..ShardRecord::default()
    };
    ChangedRecords {
        shard: Some(shard),
        items: items.iter().cloned().collect(),
        ..ChangedRecords::default()
    }
}

/// Ann wears a pack with 100 coins.
fn ledger() -> Ledger {
    let mut first = commit(&[(PACK, item("backpack", 1, ON_ANN)), (COINS, gold(100))]);
    first.mobiles.insert(ANN, Some(MobileRecord::default()));
    let mut ledger = Ledger::default();
    ledger.open_with(&first).unwrap();
    ledger
}

fn read(ledger: &mut Ledger, items: &[(u32, Option<ItemRecord>)]) -> Checked {
    ledger.read(WallTime(1), &commit(items)).map(drop)
}

#[test]
fn the_checker_objects_to_a_doubled_lost_or_misplaced_item() {
    assert_eq!(
        read(&mut ledger(), &[(COINS, gold(60)), (NEW, gold(40))]),
        Ok(())
    );
    let on_the_ground = PlaceRecord::Ground(SpotRecord::default());
    for (items, objection) in [
        (vec![(NEW, gold(100))], r#"{"gold_coin": 100}"#),
        (
            vec![(COINS, gold(61)), (NEW, gold(40))],
            r#"{"gold_coin": 1}"#,
        ),
        (
            vec![(NEW, item("backpack", 1, on_the_ground))],
            r#"{"backpack": 1}"#,
        ),
        (vec![(COINS, None)], r#"{"gold_coin": -100}"#),
        (vec![(PACK, None)], "what it held is nowhere"),
        (
            vec![(COINS, item("gold_coin", 100, inside(NEW)))],
            "not stored",
        ),
        (
            vec![(COINS, item("gold_coin", 100, ON_ANN))],
            "shares a layer",
        ),
        (
            vec![(PACK, item("backpack", 1, inside(COINS)))],
            "inside itself",
        ),
        (
            vec![(COINS, gold(100)), (NEW, gold(0))],
            "a pile of nothing",
        ),
        (
            vec![(COINS, gold(60)), (PACK - 1, gold(40))],
            "its serial is not",
        ),
    ] {
        let finding = read(&mut ledger(), &items).unwrap_err();
        assert!(finding.contains(objection), "{finding}");
    }
}

#[test]
fn a_warrant_covers_its_exact_change_once_and_then_lapses() {
    let arrows = |amount| item("arrow", amount, inside(PACK));
    let buying = || {
        let mut ledger = ledger();
        ledger.permit(Warrant::new([("arrow", 5), ("gold_coin", -35)]));
        ledger.permit(Warrant::new([("apple", 1), ("gold_coin", -11)]));
        ledger
    };
    let purchase = [(COINS, gold(65)), (NEW, arrows(5))];
    assert!(read(&mut buying(), &[(NEW, arrows(5))]).is_err());
    assert!(read(&mut buying(), &[(COINS, gold(66)), (NEW, arrows(5))]).is_err());
    assert!(read(&mut buying(), &[(COINS, gold(30)), (NEW, arrows(10))]).is_err());

    let mut ledger = buying();
    assert_eq!(read(&mut ledger, &purchase), Ok(()));
    assert!(read(&mut ledger, &[(COINS, gold(30)), (NEW, arrows(10))]).is_err());

    let mut ledger = buying();
    assert_eq!(read(&mut ledger, &[]), Ok(()));
    assert!(read(&mut ledger, &purchase).is_err());
}

#[test]
fn of_a_choice_of_warrants_only_one_is_used() {
    let meal = |size: i64| Warrant::new([("gold_coin", -size)]);
    for (left, is_covered) in [(99, true), (98, true), (97, false)] {
        let mut ledger = ledger();
        ledger.permit_one_of([meal(1), meal(2)]);
        assert_eq!(
            read(&mut ledger, &[(COINS, gold(left))]).is_ok(),
            is_covered
        );
    }
}

use std::collections::{BTreeMap, BTreeSet};

use moongate_templates::values::{Gender, Graphic, Hue, Layer, Notoriety, Rarity, Skill};
use moongate_templates::{RolledItem, Spawned};

use crate::{catalog, rng};

const ROLLS: u32 = 4000;

const CONTENT: &str = r#"
--- templates/items/a.toml
item = [
    { id = "gem", stackable = true, amount = "2-3", hue = [5, "7-8"], rarity = "random_of:common,common,rare" },
    { id = "arms", one_of = ["bow", "bow", "melee"] },
    { id = "melee", one_of = ["longsword", "bow"] },
    { id = "chest", loot = ["swords", "swords"], gold = 140000 },
]
--- templates/loots/a.toml
loot = [
    { id = "swords", entries = [{ item_id = "longsword", amount = 2 }] },
    { id = "inner", entries = [{ item_id = "gem", amount = "1-3" }, { weight = 2 }, { item_id = "arms" }] },
    { id = "outer", entries = [{ loot_template_id = "inner", amount = "1-3", weight = 3 }, { item_id = "gem", amount = 10 }] },
]
--- templates/carves/a.toml
carve = [{ id = "hide", message = 7, entries = [{ item = "gem", amount = 4 }, { item = "bow", chance = 25, message = 9 }] }]
--- templates/mobiles/a.toml
[[mobile]]
id = "guard"
gender = "random"
race = "human"
name_list = "{gender}"
strength = "1d25+95"
loot = ["swords"]
gold = "1d6"
skills.tactics = "1d26+54"
equipment = [{ items = ["bow"], gender = "female", hue = 9 }, { items = ["shield"] }, { items = ["longsword"] }]
[[mobile]]
id = "recruit"
equipment = [{ items = ["shield"], chance = 25 }]
[[mobile]]
id = "beast"
one_of = ["rat", "troll"]
--- templates/npc_lists/a.toml
npc_list = [
    { id = "cave", entries = [{ mobile_id = "rat", weight = 2 }, { npc_list_id = "deep" }] },
    { id = "deep", entries = [{ mobile_id = "troll", weight = 50 }] },
]
--- templates/spawns/felucca/a.toml
spawn = [
    { id = "mixed", mobile_ids = ["guard"], npc_list_ids = ["cave"], areas = [{ x1 = 1, y1 = 1, x2 = 1, y2 = 1 }] },
    { id = "racks", item_ids = ["melee"], areas = [{ x1 = 1, y1 = 1, x2 = 1, y2 = 1 }] },
]
"#;

/// How often each result comes, in twelfths.
fn twelfths<T: Ord>(mut roll: impl FnMut() -> T) -> Vec<(T, u32)> {
    let mut counts = BTreeMap::new();
    (0..ROLLS).for_each(|_| *counts.entry(roll()).or_insert(0) += 1);
    counts
        .into_iter()
        .map(|(result, count)| (result, (count * 12 + ROLLS / 2) / ROLLS))
        .collect()
}

fn named(items: &[RolledItem]) -> Vec<(&str, u16)> {
    items
        .iter()
        .map(|item| (item.template.id.as_str(), item.amount))
        .collect()
}

#[test]
fn an_item_rolls_its_hue_amount_and_rarity() {
    let (catalog, mut rng) = (catalog(CONTENT), rng());
    let gem = catalog.item("gem").unwrap();
    assert_eq!(
        twelfths(|| gem.roll(&mut rng).hue.0),
        [(5, 6), (7, 3), (8, 3)]
    );
    assert_eq!(twelfths(|| gem.roll(&mut rng).amount), [(2, 6), (3, 6)]);
    assert_eq!(
        twelfths(|| gem.roll(&mut rng).rarity),
        [(Rarity::Common, 8), (Rarity::Rare, 4)]
    );
}

#[test]
fn a_choice_gives_the_template_that_it_chose() {
    let (catalog, mut rng) = (catalog(CONTENT), rng());
    let arms = catalog.item("arms").unwrap();
    assert_eq!(
        twelfths(|| arms.roll(&mut rng).graphic),
        [(Graphic(0x0F61), 2), (Graphic(0x13B2), 10)]
    );
    assert_eq!(
        arms.candidates().map(|item| &item.id).collect::<Vec<_>>(),
        ["bow", "longsword"]
    );
    let beast = catalog.mobile("beast").unwrap();
    assert_eq!(
        twelfths(|| catalog.roll_mobile(beast, &mut rng).body),
        [(17, 6), (200, 6)]
    );
}

#[test]
fn a_container_rolls_each_mention_of_a_table_and_piles_its_gold() {
    let (catalog, mut rng) = (catalog(CONTENT), rng());
    let contents = catalog.roll_contents(catalog.item("chest").unwrap(), &mut rng);
    assert_eq!(named(&contents.items), [("longsword", 1); 4]);
    let piles = catalog.gold_piles(contents.gold, &mut rng);
    assert_eq!(
        named(&piles),
        [
            ("gold_coin", 65_535),
            ("gold_coin", 65_535),
            ("gold_coin", 8930)
        ]
    );
    assert!(catalog.gold_piles(0, &mut rng).is_empty());
}

#[test]
fn the_odds_of_a_table_are_what_its_rolls_give() {
    let (catalog, mut rng) = (catalog(CONTENT), rng());
    let table = catalog.loot("outer").unwrap();
    let rolls: Vec<_> = (0..ROLLS).map(|_| table.roll(&mut rng)).collect();
    let mean = |of: &dyn Fn(&[RolledItem]) -> f64| {
        rolls.iter().map(|roll| of(roll)).sum::<f64>() / f64::from(ROLLS)
    };
    let odds = table.odds();
    assert!((odds.nothing - 0.75 * (0.5 + 0.25 + 0.125) / 3.0).abs() < 1e-12);
    assert!((odds.nothing - mean(&|roll| roll.is_empty().into())).abs() < 0.02);
    assert_eq!(
        odds.items
            .iter()
            .map(|item| &item.template.id)
            .collect::<Vec<_>>(),
        ["gem", "bow", "longsword"]
    );
    for item in &odds.items {
        let pieces = |roll: &[RolledItem]| -> f64 {
            roll.iter()
                .filter(|one| one.template.id == item.template.id)
                .map(|one| f64::from(one.amount))
                .sum()
        };
        assert!(
            (item.chance - mean(&|roll| pieces(roll).min(1.0))).abs() < 0.02,
            "{item:?}"
        );
        assert!(
            (item.mean_amount / mean(&pieces) - 1.0).abs() < 0.15,
            "{item:?}"
        );
    }
}

#[test]
fn a_carve_table_rolls_each_entry_by_itself() {
    let (catalog, mut rng) = (catalog(CONTENT), rng());
    let table = catalog.carve("hide").unwrap();
    let results = twelfths(|| {
        table
            .roll(&mut rng)
            .iter()
            .map(|part| (part.items[0].amount, part.message))
            .collect::<Vec<_>>()
    });
    assert_eq!(
        results,
        [
            (vec![(4, Some(7))], 9),
            (vec![(4, Some(7)), (1, Some(9))], 3)
        ]
    );
}

#[test]
fn equipment_is_worn_as_often_as_its_chance_says() {
    let (catalog, mut rng) = (catalog(CONTENT), rng());
    let recruit = catalog.mobile("recruit").unwrap();
    let worn = twelfths(|| catalog.roll_mobile(recruit, &mut rng).equipment.len());
    assert_eq!(worn, [(0, 9), (1, 3)]);
}

#[test]
fn a_human_takes_its_looks_from_its_race_and_wears_one_thing_in_each_hand() {
    let (catalog, mut rng) = (catalog(CONTENT), rng());
    let mut genders = BTreeSet::new();
    for _ in 0..50 {
        let guard = catalog.roll_mobile(catalog.mobile("guard").unwrap(), &mut rng);
        let worn: Vec<_> = guard
            .equipment
            .iter()
            .map(|(layer, item)| (*layer, item.hue))
            .collect();
        let (hair, hair_hue) = guard.hair.unwrap();
        let looks = (
            guard.name.as_str(),
            guard.body,
            hair,
            guard.beard,
            guard.backpack.items.len(),
        );
        if guard.gender == Gender::Male {
            assert_eq!(
                looks,
                (
                    "Abe",
                    400,
                    Graphic(0x203B),
                    Some((Graphic(0x203E), hair_hue)),
                    2
                )
            );
            assert_eq!(
                worn,
                [(Layer::TwoHanded, Hue::NONE), (Layer::OneHanded, Hue::NONE)]
            );
        } else {
            assert_eq!(looks, ("Bea", 401, Graphic(0x2046), None, 4));
            assert_eq!(worn, [(Layer::TwoHanded, Hue(9))]);
        }
        assert!((1002..=1058).contains(&guard.skin_hue.0) && (1102..=1149).contains(&hair_hue.0));
        assert!(
            (96..=120).contains(&guard.strength)
                && (55..=80).contains(&guard.skills[&Skill::Tactics])
        );
        assert!((1..=6).contains(&guard.backpack.gold));
        assert_eq!(
            (guard.hits, guard.mana, guard.notoriety),
            (guard.strength, 10, Notoriety::Innocent)
        );
        genders.insert(guard.gender);
    }
    assert_eq!(genders.len(), 2);
}

#[test]
fn a_creature_gets_the_defaults_of_its_body() {
    let (catalog, mut rng) = (catalog(""), rng());
    let [rat, troll] =
        ["rat", "troll"].map(|id| catalog.roll_mobile(catalog.mobile(id).unwrap(), &mut rng));
    assert_eq!(
        (rat.gender, rat.notoriety, rat.hair, rat.stamina, rat.armor),
        (Gender::Male, Notoriety::Attackable, None, 10, 0)
    );
    assert_eq!([rat.opens_doors, troll.opens_doors], [false, true]);
    assert_eq!(
        twelfths(|| rat.template.roll_damage(&mut rng)),
        [(1, 3), (2, 3), (3, 3), (4, 3)]
    );
    assert_eq!(rat.template.low_health_percent(), 25);
}

#[test]
fn a_region_picks_from_one_pool_of_its_mobiles_and_its_lists_entries() {
    let (catalog, mut rng) = (catalog(CONTENT), rng());
    let mut picks = |id| {
        twelfths(|| match catalog.spawn(id).unwrap().pick(&mut rng) {
            Spawned::Mobile(mobile) => mobile.id.as_str(),
            Spawned::Item(item) => item.id.as_str(),
            other => panic!("{other:?}"),
        })
    };
    assert_eq!(picks("mixed"), [("guard", 3), ("rat", 6), ("troll", 3)]);
    assert_eq!(picks("racks"), [("bow", 6), ("longsword", 6)]);
}

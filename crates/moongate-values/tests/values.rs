//! The written forms of the values, and what rolling them gives.

#![allow(clippy::unwrap_used)]

use std::collections::BTreeSet;

use moongate_values::*;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use rand::{SeedableRng, rngs::ChaCha8Rng};

fn results<T: Ord>(roll: impl Fn(&mut ChaCha8Rng) -> T) -> Vec<T> {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    Vec::from_iter((0..3000).map(|_| roll(&mut rng)).collect::<BTreeSet<_>>())
}

#[test]
fn dice_roll_their_lowest_and_highest_and_nothing_beyond() {
    for (text, lowest, highest) in [
        ("-7", -7, -7),
        ("10-20", -10, -10),
        (" 1 d 25 + 95 ", 96, 120),
        ("2+3*4", 14, 14),
        ("20-5-3", 12, 12),
        ("2*-3", -6, -6),
        ("5/2", 2, 2),
        ("7/2", 4, 4),
        ("-7/2", -4, -4),
        ("5/-3", -2, -2),
        ("3d3k2", 2, 6),
        ("2d4k9", 2, 8),
        ("(1d2)d3", 1, 6),
        ("1d2d3", 1, 6),
        ("1d4-1d4", -3, 3),
        ("(1d4-2)*(1d4-3)", -4, 2),
        ("12/1d3", 4, 12),
    ] {
        let dice: Dice = text.parse().unwrap();
        let rolled = results(|rng| dice.roll(rng));
        assert_eq!((dice.lowest(), dice.highest()), (lowest, highest), "{text}");
        assert_eq!(
            (rolled[0], rolled[rolled.len() - 1]),
            (lowest, highest),
            "{text}"
        );
    }
}

#[test]
fn keeping_takes_the_highest_dice() {
    let dice: Dice = "200d6k2".parse().unwrap();
    assert_eq!(results(|rng| dice.roll(rng)), [12]);
}

#[test]
fn bad_dice_say_why() {
    let nested = format!("{}1{}", "(".repeat(5000), ")".repeat(5000));
    for (text, reason) in [
        ("", "expected a number at the end"),
        ("d6", "expected a number, found `d`"),
        ("2d", "expected a number at the end"),
        (
            "1D6",
            "expected an operator (d, k, *, /, + or -), found `D`",
        ),
        (
            "0x10",
            "expected an operator (d, k, *, /, + or -), found `x`",
        ),
        (
            "1 2",
            "expected an operator (d, k, *, /, + or -), found `2`",
        ),
        ("-(1d6)", "expected a number, found `(`"),
        ("(1d6", "expected `)` at the end"),
        ("5k2", "`k` must follow a throw, as in 5d8k2"),
        ("1d0", "a die needs at least one side"),
        ("-1d6", "the number of dice can be negative"),
        ("4/(1d3-2)", "a divisor must stay above zero, or below it"),
        ("999999d999999", "a roll may throw at most 10000 dice"),
        (
            "9999d999999",
            "a result must stay between -2147483648 and 2147483647",
        ),
        (
            "-2147483648/-1",
            "a result must stay between -2147483648 and 2147483647",
        ),
        (&nested, "dice may be at most 256 characters long"),
    ] {
        assert_eq!(text.parse::<Dice>().unwrap_err().to_string(), reason);
    }
}

#[test]
fn a_range_becomes_one_die() {
    let die = |text: &str| Dice::uniform(text.parse().unwrap()).map(|dice| dice.to_string());
    assert_eq!(
        ["20-29", "1-6", "-8--3", "4"].map(|text| die(text).unwrap()),
        ["1d10+19", "1d6", "1d6-9", "4"]
    );
    assert_eq!(die("-2000000000-2000000000"), None);
}

#[test]
fn ranges_include_both_ends() {
    let rolled = |text: &str| {
        text.parse()
            .ok()
            .map(|range: IntRange| results(|rng| range.roll(rng)))
    };
    assert_eq!(
        ["3", " 3 - 5 ", "-4--3"].map(|text| rolled(text).unwrap()),
        [vec![3], vec![3, 4, 5], vec![-4, -3]]
    );
    assert!(
        ["8-3", "", "-", "3-", "1.5", "é-1"]
            .iter()
            .all(|text| rolled(text).is_none())
    );
}

#[test]
fn hues_in_every_form() {
    let rolled = |text: &str| {
        text.parse()
            .ok()
            .map(|hues: HueSpec| results(|rng| hues.roll(rng).0))
    };
    for text in ["30-32", "0x1E-0x20", " HUE( 30 : 0x20 ) "] {
        assert_eq!(rolled(text).unwrap(), [30, 31, 32]);
    }
    assert!(
        ["-1", "65536", "40-30", "1.5", "hue(3)", "+3", ""]
            .iter()
            .all(|text| rolled(text).is_none())
    );
    let list = HueSpec::list(["0x21".parse().unwrap(), "5-6".parse().unwrap()]).unwrap();
    assert_eq!(
        (results(|rng| list.roll(rng).0), list.fixed()),
        (vec![5, 6, 33], None)
    );
}

#[test]
fn random_enums() {
    let members = |text: &str| {
        text.parse()
            .map(|choice: Choice<Rarity>| choice.members().to_vec())
    };
    assert_eq!(members("Rare").unwrap(), [Rarity::Rare]);
    assert_eq!(members("random_of").unwrap(), Rarity::ALL);
    assert_eq!(
        members("random_of: rare, rare ,epic").unwrap(),
        [Rarity::Rare, Rarity::Rare, Rarity::Epic]
    );
    assert!(
        ["random_of:", "2", "rare|epic", "rare,epic"]
            .iter()
            .all(|text| members(text).is_err())
    );
}

#[test]
fn enums_ignore_case_and_underscores_and_keep_the_clients_numbers() {
    assert_eq!(
        ["ter_mur", "TerMur"].map(str::parse),
        [Ok(MapId::TerMur), Ok(MapId::TerMur)]
    );
    let music = ["LBCastle", "Humanoids_U9", "DungeonOutpost", "NoMusic"]
        .map(|name| name.parse::<Music>().unwrap().number());
    assert_eq!(music, [13, 61, 104, 0x1FFF]);
    assert_eq!(
        [
            Light::Circle300.number(),
            Light::NorthWestBig2.number(),
            DoorFacing::WestSn.number()
        ],
        [29, 55, 11]
    );
}

#[test]
fn serials_points_and_rectangles() {
    assert_eq!(
        [" 0x1A2B ", "6699"].map(str::parse),
        [Ok(Serial(6699)), Ok(Serial(6699))]
    );
    assert_eq!("( 10,20, -5 )".parse(), Ok(Point3::new(10, 20, -5)));
    let rect = Ok(Rect::new(Point2::new(10, 20), Point2::new(30, 40)));
    assert_eq!(
        ["(10, 20)..(30, 40)", "(10, 20) + (20, 20)"].map(str::parse),
        [rect.clone(), rect]
    );
    assert!(
        ["-1", "+1", "1.0", "0x100000000"]
            .iter()
            .all(|text| text.parse::<Serial>().is_err())
    );
    assert!(
        ["1, 2, 3", "(1, 2)", "(1, 2, 3, 4)", "(1, 2, 128)"]
            .iter()
            .all(|text| text.parse::<Point3>().is_err())
    );
    assert!(
        ["(1, 2)", "(1, 2)..(3, 4)+(1, 1)", "(2147483647, 0)+(1, 1)"]
            .iter()
            .all(|text| text.parse::<Rect>().is_err())
    );
}

fn expressions() -> impl Strategy<Value = String> {
    let number = prop_oneof![8 => 1..9, 1 => -9..1, 1 => any::<i32>()]
        .prop_map(|number: i32| number.to_string());
    number.prop_recursive(4, 16, 2, |operand| {
        (operand.clone(), "[ddk*/+-]", operand)
            .prop_map(|(left, sign, right)| format!("({left}{sign}{right})"))
    })
}

proptest! {
    #![proptest_config(Config { cases: 2000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn dice_that_parse_roll_within_their_bounds(text in expressions(), seed: u64) {
        if let Ok(dice) = text.parse::<Dice>() {
            let result = dice.roll(&mut ChaCha8Rng::seed_from_u64(seed));
            prop_assert!((dice.lowest()..=dice.highest()).contains(&result));
            prop_assert_eq!(dice.to_string().parse(), Ok(dice));
        }
    }

    #[test]
    fn what_parses_is_written_back_the_same(text in "[0-9dkx(),.:+é -]{0,12}") {
        fn check<T: std::str::FromStr + ToString + PartialEq>(text: &str) -> bool {
            text.parse::<T>().ok().is_none_or(|value| value.to_string().parse().ok() == Some(value))
        }
        prop_assert!(check::<Dice>(&text) && check::<IntRange>(&text) && check::<HueSpec>(&text));
        prop_assert!(check::<Serial>(&text) && check::<Point3>(&text) && check::<Rect>(&text));
    }
}

use moongate_rules::rand::{SeedableRng, rngs::ChaCha8Rng};
use moongate_rules::serde_json::{Value as Json, json};
use moongate_rules::{Dice, Method, Rolled, Rolls};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use crate::{book, book_with, values};

fn verdict(method: &str, might: Json, wit: Json, totals: &[i32]) -> &'static str {
    let inputs = values(json!({ "method": method, "might": might, "wit": wit }));
    let rolled = totals.iter().copied().map(Rolled::from).collect();
    let rolls = Rolls::from([("traits".into(), rolled)]);
    let checked = book().framework("keeper").unwrap().check(&inputs, &rolls);
    checked.map_or_else(|refusal| refusal.code, |_| "ok")
}

#[test]
fn each_method_holds_to_its_rule() {
    for (method, might, wit, totals, code) in [
        ("standard_array", 2, 5, &[][..], "ok"),
        ("standardArray", 5, 2, &[], "ok"),
        ("standard_array", 5, 5, &[], "standardArray.values"),
        ("point_buy", 3, 2, &[], "ok"),
        ("pointBuy", 1, 1, &[], "ok"),
        ("point_buy", 3, 3, &[], "pointBuy.budget"),
        ("point_buy", 4, 1, &[], "pointBuy.range"),
        ("manual", 90, 99, &[], "ok"),
        ("manual", 1, 0, &[], "manual.range"),
        ("manual", 91, 1, &[], "input.range"),
        ("budget", 6, 3, &[], "ok"),
        ("budget", 6, 4, &[], "budget.total"),
        ("budget", 7, 2, &[], "budget.range"),
        ("budget", i32::MAX, i32::MIN, &[], "budget.range"),
        ("roll", 90, 15, &[15, 90], "ok"),
        ("roll", 90, 90, &[15, 90], "roll.totals"),
        ("roll", 90, 15, &[], "roll.missing"),
        ("roll", 16, 15, &[15, 16], "roll.impossible"),
        ("roll", 15, 95, &[15, 95], "roll.impossible"),
        ("roll", 15, 15, &[15, 15, 15], "roll.impossible"),
        ("wish", 1, 1, &[], "method.unknown"),
    ] {
        let found = verdict(method, might.into(), wit.into(), totals);
        assert_eq!(found, code, "{method} {might} {wit}");
    }
}

#[test]
fn a_score_is_a_whole_number() {
    for score in [json!("2"), json!(2.5), json!(true), json!(1_i64 << 32)] {
        assert_eq!(verdict("budget", score, 2.into(), &[]), "budget.missing");
    }
}

#[test]
fn a_method_without_a_default_must_be_chosen() {
    let book = book_with(&[("keeper.inputs.method.default_value", Json::Null)]).unwrap();
    let keeper = book.framework("keeper").unwrap();
    let refusal = keeper.check(&values(json!({})), &Rolls::new()).unwrap_err();
    let expected = "the pool `traits` is not satisfied: method.missing";
    assert_eq!(refusal.to_string(), expected);
}

#[test]
fn dice_are_one_group_that_keeps_a_die() {
    for good in ["1d1", "10d100", " 4D6dl1 ", "10d6dh9", "9d6kh9", "2d20kl1"] {
        assert!(good.parse::<Dice>().is_ok(), "{good}");
    }
    let bad = "3d6x5 3d6+1 3d6d 0d6 11d6 3d0 3d101 3d6dl3 3d6dl0 3d6kh4 10d6kh10 +3d6 d6 3 3d6dé 3d6dl1dh1";
    for bad in bad.split(' ') {
        assert!(bad.parse::<Dice>().is_err(), "{bad}");
    }
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn no_text_breaks_the_dice_parser(text in "[0-9dklhé+ ]{0,9}") {
        if let Ok(dice) = text.parse::<Dice>() {
            prop_assert_eq!(dice.to_string().parse(), Ok(dice));
        }
    }

    #[test]
    fn a_roll_keeps_the_right_dice_and_is_one_that_it_can_give(
        dice in "([4-9]|10)d[1-9][0-9]?(dl|dh|kl|kh)[1-3]",
        bonus in -20..=100,
        multiplier in 1..=10,
        seed: u64,
    ) {
        let book = book_with(&[
            ("keeper.inputs.might", json!({})),
            ("keeper.pools.traits.methods.roll", json!({ "dice": dice, "count": 2, "bonus": bonus, "multiplier": multiplier })),
        ]).unwrap();
        let roll = book.framework("keeper").unwrap().pools["traits"].methods.roll.as_ref().unwrap();
        let rolled = roll.roll(&mut ChaCha8Rng::seed_from_u64(seed));
        prop_assert!(roll.can_give(&rolled));
        let selected: usize = dice[dice.len() - 1..].parse().unwrap();
        for it in rolled {
            prop_assert_eq!(it.total, (it.dice.iter().sum::<i32>() + bonus) * multiplier);
            prop_assert!(Method::Roll(roll).bounds().contains(it.total));
            prop_assert_eq!(if dice.contains('k') { it.dice.len() } else { it.dropped.len() }, selected);
            let keeps_high = dice.contains("dl") || dice.contains("kh");
            let (low, high) = if keeps_high { (it.dropped, it.dice) } else { (it.dice, it.dropped) };
            prop_assert!(low.iter().max() <= high.iter().min());
        }
    }
}

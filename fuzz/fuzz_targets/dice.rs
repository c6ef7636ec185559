//! Dice, and the other values that are written as text.

#![no_main]

use std::fmt::{Debug, Display};
use std::str::FromStr;

use libfuzzer_sys::fuzz_target;
use moongate_values::{Dice, HueSpec, IntRange, Point3, Rect, Serial};
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;

fuzz_target!(|text: &str| {
    read::<IntRange>(text);
    read::<HueSpec>(text);
    read::<Serial>(text);
    read::<Point3>(text);
    read::<Rect>(text);
    let Some(dice) = read::<Dice>(text) else {
        return;
    };
    let bounds = dice.lowest()..=dice.highest();
    let roll = dice.roll(&mut Xoshiro256PlusPlus::seed_from_u64(1));
    assert!(bounds.contains(&roll), "{roll} is outside {bounds:?}");
    // Odds are slow by nature, so they are tried only where there are few.
    if dice.highest().abs_diff(dice.lowest()) < 100
        && let Some(odds) = dice.odds()
    {
        assert!(odds.keys().all(|result| bounds.contains(result)));
        assert!((odds.values().sum::<f64>() - 1.0).abs() < 1e-6);
    }
});

/// What parses is written back in a form that reads the same.
fn read<T: FromStr + Display + Debug + PartialEq>(text: &str) -> Option<T> {
    let value: T = text.parse().ok()?;
    assert_eq!(value.to_string().parse().ok().as_ref(), Some(&value));
    Some(value)
}

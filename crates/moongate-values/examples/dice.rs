//! Prints the range of a dice expression and ten rolls of it: `dice EXPRESSION`.

use moongate_values::Dice;
use rand::{SeedableRng, rngs::ChaCha8Rng};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let text = std::env::args().nth(1).unwrap_or_else(|| "3d6+2".into());
    let dice: Dice = text.parse()?;
    let mut rng = ChaCha8Rng::seed_from_u64(7);
    let rolls: Vec<_> = (0..10).map(|_| dice.roll(&mut rng)).collect();
    println!(
        "{dice} gives {} to {}: {rolls:?}",
        dice.lowest(),
        dice.highest()
    );
    Ok(())
}

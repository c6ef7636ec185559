//! The server rolls three scores. It accepts them in any order, and accepts nothing else.

use moongate_rules::rand::{SeedableRng, rngs::ChaCha8Rng};
use moongate_rules::{Framework, Rolls, Rulebook, Values, serde_json::json};

const TRAITS: [&str; 3] = ["might", "wit", "grace"];

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let keeper = Framework::read(json!({
        "id": "keeper",
        "inputs": { "might": {}, "wit": {}, "grace": {} },
        "pools": { "traits": {
            "inputs": TRAITS,
            "methods": { "roll": { "dice": "4d6dl1", "count": 3 } }
        } }
    }));
    let book = Rulebook::new([keeper.into_result()?])?;
    let keeper = book.framework("keeper").ok_or("no keeper")?;
    let roll = keeper.pools["traits"].methods.roll.as_ref();

    let rolled = roll
        .ok_or("no roll")?
        .roll(&mut ChaCha8Rng::seed_from_u64(7));
    for score in &rolled {
        println!(
            "{} from {:?}, without {:?}",
            score.total, score.dice, score.dropped
        );
    }
    let reversed: Vec<_> = rolled.iter().rev().map(|score| score.total).collect();
    let record = Rolls::from([("traits".into(), rolled)]);
    for scores in [reversed, vec![18, 18, 18]] {
        let pairs = TRAITS.iter().zip(&scores);
        let inputs: Values = pairs.map(|(id, it)| ((*id).into(), (*it).into())).collect();
        match keeper.check(&inputs, &record) {
            Ok(_) => println!("{scores:?} is accepted"),
            Err(refusal) => println!("{scores:?}: {refusal}"),
        }
    }
    Ok(())
}

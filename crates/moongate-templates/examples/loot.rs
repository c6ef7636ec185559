//! Rolls what a mobile of a root on disk carries: `loot DIRECTORY MOBILE`.

use moongate_templates::rand::{SeedableRng, rngs::ChaCha8Rng};
use moongate_templates::{Options, Source, load, values::TileTable};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut args = std::env::args().skip(1);
    let (root, id) = args
        .next()
        .zip(args.next())
        .ok_or("give a root and an id")?;
    let (source, options) = (Source::directory(root), Options::default().partial());
    let catalog = load(&source, TileTable::built_in(), &options).into_result()?;
    let template = catalog.mobile(&id).ok_or("there is no such mobile")?;
    let mobile = catalog.roll_mobile(template, &mut ChaCha8Rng::seed_from_u64(7));
    for item in &mobile.backpack.items {
        println!("{} {}", item.amount, item.template.id);
    }
    println!("{} gold", mobile.backpack.gold);
    Ok(())
}

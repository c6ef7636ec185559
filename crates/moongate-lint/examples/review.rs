//! Prints what the rules find in a root: `cargo run --example review -- ROOT`.

use std::error::Error;

use moongate_lint::{Config, Outside, review};
use moongate_templates::{Options, Source, load, values::TileTable};

fn main() -> Result<(), Box<dyn Error>> {
    let root = std::env::args_os().nth(1).ok_or("name a root")?;
    let (source, options) = (Source::directory(root), Options::default().partial());
    let catalog = load(&source, TileTable::built_in(), &options).into_result()?;
    let config = Config::of(&catalog).map_err(|errors| errors[0].to_string())?;
    for finding in review(&catalog, &config, &Outside::default()) {
        println!("{}\n", finding.diagnostic);
    }
    Ok(())
}

//! Checks the root in a directory and prints what is wrong with it: `check DIRECTORY`.

use std::process::ExitCode;

use moongate_templates::{Options, Source, load, values::TileTable};

fn main() -> ExitCode {
    let directory = std::env::args_os().nth(1).unwrap_or_else(|| "shard".into());
    let loaded = load(
        &Source::directory(directory),
        TileTable::built_in(),
        &Options::default(),
    );
    for diagnostic in &loaded.diagnostics {
        eprintln!("{diagnostic}\n");
    }
    let Some(catalog) = loaded.catalog else {
        return ExitCode::FAILURE;
    };
    println!("{} item templates", catalog.items().len());
    ExitCode::SUCCESS
}

//! Prints the JSON Schema of one kind of file: `schema KIND`.

use moongate_content::file_kinds;

fn main() -> Result<(), String> {
    let name = std::env::args().nth(1).unwrap_or_else(|| "items".into());
    let Some(kind) = file_kinds().iter().find(|kind| kind.name == name) else {
        let names: Vec<_> = file_kinds().iter().map(|kind| kind.name).collect();
        return Err(format!("the kinds are {}", names.join(", ")));
    };
    println!("{:#}", kind.json_schema());
    Ok(())
}

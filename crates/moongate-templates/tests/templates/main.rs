//! Roots are written as text: a line `--- path` starts each file.

#![allow(clippy::unwrap_used)]

mod bad_input;
mod characters;
mod data;
mod diagnostics;
mod dialogue;
mod gumps;
mod inheritance;
mod rolling;
mod settings;

use moongate_templates::values::{Graphic, Layer, TileFacts, TileFlags, TileTable};
use moongate_templates::{Catalog, Loaded, Options, Source, load};
use rand::{SeedableRng, rngs::ChaCha8Rng};

/// The smallest root that runs a shard, which every test adds to.
const ROOT: &str = include_str!("root.txt");

fn files(text: &str) -> impl Iterator<Item = (&str, &str)> {
    text.split("--- ")
        .skip(1)
        .map(|file| file.split_once('\n').unwrap_or((file, "")))
}

/// The root with `text` laid over it; `--- -path` takes a file away.
fn source(text: &str) -> Source {
    files(text).fold(
        Source::memory(files(ROOT)),
        |source, (path, text)| match path.strip_prefix('-') {
            Some(path) => source.without_file(path),
            None => source.with_file(path, text),
        },
    )
}

fn tiles() -> TileTable {
    let mut table = TileTable::default();
    for (graphic, flags, weight, layer) in [
        (
            0x0E75,
            TileFlags::CONTAINER | TileFlags::WEARABLE,
            3,
            Layer::Backpack,
        ),
        (0x0EED, TileFlags::STACKABLE, 0, Layer::None),
        (0x0F61, TileFlags::WEARABLE, 7, Layer::OneHanded),
        (
            0x0ED4,
            TileFlags::IMPASSABLE,
            TileFacts::FIXED_WEIGHT,
            Layer::Shoes,
        ),
    ] {
        let mut facts = TileFacts::default();
        (facts.flags, facts.weight, facts.layer) = (flags, weight, layer);
        table.insert(Graphic(graphic), facts);
    }
    table
}

fn loaded(text: &str) -> Loaded {
    load(&source(text), tiles(), &Options::default())
}

fn catalog(text: &str) -> Catalog {
    loaded(text).into_result().unwrap()
}

/// Such as `cycle warning:layer`.
fn codes(loaded: &Loaded) -> String {
    let codes = loaded.diagnostics.iter().map(|found| {
        format!(
            "{}{}",
            if found.is_error() { "" } else { "warning:" },
            found.code
        )
    });
    codes.collect::<Vec<_>>().join(" ")
}

fn rng() -> ChaCha8Rng {
    ChaCha8Rng::seed_from_u64(1)
}

//! What NPCs cost: a full world asleep, 2,000 awake, and the longest slice of a search for a path.

use std::path::{self, PathBuf};

use crate::workspace::run_example;

/// Measure the processor time of NPCs on generated maps with towns and woods
#[derive(clap::Args)]
pub(crate) struct Args {
    /// A root with spawn regions and decorations, such as `moongate-convert` writes
    root: PathBuf,
}

pub(super) fn run(args: &Args) -> anyhow::Result<()> {
    let root = path::absolute(&args.root)?.into_os_string();
    run_example("moongate-scenario", "creatures", &[root])
}

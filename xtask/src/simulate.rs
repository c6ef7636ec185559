//! The long run of the conservation simulation.

use std::ffi::OsString;

use clap::value_parser;

use crate::workspace::run_example;

/// Play at random with crashes, and check that no item and no gold is doubled or lost
#[derive(clap::Args)]
pub(crate) struct Args {
    #[arg(long, default_value_t = 1)]
    seed: u64,
    #[arg(long, default_value_t = 1_000_000)]
    actions: u64,
    #[arg(long, default_value_t = 8, value_parser = value_parser!(u64).range(2..=26))]
    players: u64,
    /// About one action in so many is a crash, a restart or a reload
    #[arg(long, default_value_t = 2000, value_parser = value_parser!(u64).range(10..=1_000_000_000))]
    upset_every: u64,
}

pub(crate) fn run(args: &Args) -> anyhow::Result<()> {
    let numbers = [args.seed, args.actions, args.players, args.upset_every];
    let arguments = numbers.map(|number| OsString::from(number.to_string()));
    run_example("moongate-scenario", "conservation", &arguments)
}

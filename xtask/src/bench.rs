//! Benchmarks, one module for each. Each prints its figures, and fails if it misses a target.

mod content;
mod creatures;
mod decorate;
mod players;
mod scenarios;
pub(crate) mod store;

use crate::workspace::run_example;

/// Measure the optimised programs
#[derive(clap::Subcommand)]
pub(crate) enum Bench {
    Content(content::Args),
    Creatures(creatures::Args),
    Decorate(decorate::Args),
    Players(players::Args),
    Scenarios(scenarios::Args),
    /// Time the call of an empty Lua hook
    Script,
    World(store::World),
    Crashes(store::Crashes),
    Churn(store::Churn),
}

impl Bench {
    pub(crate) fn run(self) -> anyhow::Result<()> {
        match self {
            Self::Content(args) => content::run(&args),
            Self::Creatures(args) => creatures::run(&args),
            Self::Decorate(args) => decorate::run(&args),
            Self::Players(args) => players::run(&args),
            Self::Scenarios(args) => scenarios::run(&args),
            Self::Script => run_example("moongate-script", "hook_call", &[]),
            Self::World(args) => args.run(),
            Self::Crashes(args) => args.run(),
            Self::Churn(args) => args.run(),
        }
    }
}

//! Benchmarks, one module for each. Each prints its figures, and fails if it misses a target.

mod content;

/// Measure the optimised programs
#[derive(clap::Subcommand)]
pub(crate) enum Bench {
    Content(content::Args),
}

impl Bench {
    pub(crate) fn run(self) -> anyhow::Result<()> {
        match self {
            Self::Content(args) => content::run(&args),
        }
    }
}

//! `cargo xtask`: the project's own chores, one module for each.

mod bench;
mod dist;
mod docs;
mod simulate;
mod workspace;

use clap::Parser;

/// The project's own chores.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Build the archive with the three programs and the manual
    Dist,
    Docs(docs::Args),
    Fill(bench::store::Fill),
    Simulate(simulate::Args),
    #[command(subcommand)]
    Bench(bench::Bench),
}

fn main() -> anyhow::Result<()> {
    match Task::parse() {
        Task::Dist => dist::run(),
        Task::Docs(args) => docs::run(&args),
        Task::Fill(args) => args.run(),
        Task::Simulate(args) => simulate::run(&args),
        Task::Bench(bench) => bench.run(),
    }
}

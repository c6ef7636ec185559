//! How long `.decorate` takes, and how long players wait for any one slice of it.

use std::path::{self, PathBuf};

use crate::workspace::run_example;

/// Time `.decorate` on generated maps with towns and woods
#[derive(clap::Args)]
pub(crate) struct Args {
    /// A root with decorations, such as `moongate-convert modernuo` writes
    root: PathBuf,
    /// Judge by processor time, as suits a machine that is busy
    #[arg(long)]
    cpu_time: bool,
}

pub(super) fn run(args: &Args) -> anyhow::Result<()> {
    let mut arguments = vec![path::absolute(&args.root)?.into_os_string()];
    arguments.extend(args.cpu_time.then(|| "--cpu-time".into()));
    run_example("moongate-scenario", "decorate", &arguments)
}

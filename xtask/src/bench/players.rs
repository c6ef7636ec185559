//! A server under the load of many players. The bots are the program `moongate-load`.

use std::ffi::OsString;
use std::process::Command;

use anyhow::ensure;

use crate::workspace::release_binary;

/// Load a server with bots that run and speak
#[derive(clap::Args)]
#[command(disable_help_flag = true)]
pub(crate) struct Args {
    #[arg(allow_hyphen_values = true)]
    arguments: Vec<OsString>,
}

pub(super) fn run(args: &Args) -> anyhow::Result<()> {
    release_binary("moongate-server")?;
    let mut bots = Command::new(release_binary("moongate-load")?);
    ensure!(
        bots.args(&args.arguments).status()?.success(),
        "the benchmark failed"
    );
    Ok(())
}

use std::path::Path;
use std::process::ExitCode;

use anyhow::Context;
use moongate_admin::{Call, ControlClient};

use crate::output::{note, say};

/// Run a console command on the running server; `mgctl exec help` lists them
#[derive(clap::Args)]
pub(crate) struct Args {
    /// The command and its words; put `--` before them if one starts with a dash
    #[arg(required = true, allow_negative_numbers = true, value_name = "COMMAND")]
    words: Vec<String>,
}

pub(crate) fn run(root: &Path, args: Args) -> anyhow::Result<ExitCode> {
    let server = ControlClient::find(root)?
        .with_context(|| format!("no server is running on the root {}", root.display()))?;
    match server.call(Call::Command(args.words.join(" ")))? {
        Ok(output) => say(output).map(|()| ExitCode::SUCCESS),
        Err(refusal) => {
            note(refusal);
            Ok(ExitCode::FAILURE)
        }
    }
}

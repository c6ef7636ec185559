//! The store under strain. The work is in an example of the server, so that it is optimised.

use std::ffi::OsString;
use std::path::{self, PathBuf};

use crate::workspace::{release_binary, run_example};

/// Add plain items to a root's store: in characters' packs and banks, in chests, and on the ground
/// all over Felucca
#[derive(clap::Args)]
pub(crate) struct Fill {
    /// A root with the starter's item templates, on which no server runs
    root: PathBuf,
    #[arg(long, default_value_t = 1_000_000)]
    items: u32,
}

/// Measure the start, the memory and the pauses to save of a world with a million items
#[derive(clap::Args)]
pub(crate) struct World {
    #[arg(long, default_value_t = 1_000_000)]
    items: u32,
    /// Judge the pauses by processor time, as suits a machine that is busy
    #[arg(long)]
    cpu_time: bool,
}

/// Kill the server at random moments under load, and check what it has lost each time
#[derive(clap::Args)]
pub(crate) struct Crashes {
    #[arg(long, default_value_t = 200)]
    kills: u32,
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

/// Watch the size of the store while a script makes and deletes 400 items a second
#[derive(clap::Args)]
pub(crate) struct Churn {
    #[arg(long, default_value_t = 60)]
    minutes: u32,
    /// Make the same commits without the pauses between them
    #[arg(long)]
    hurry: bool,
}

impl Fill {
    pub(crate) fn run(self) -> anyhow::Result<()> {
        run(&[
            "fill".into(),
            path::absolute(self.root)?.into(),
            word(self.items),
        ])
    }
}

impl World {
    pub(crate) fn run(self) -> anyhow::Result<()> {
        let mut arguments = vec!["world".into(), server()?, word(self.items)];
        arguments.extend(self.cpu_time.then(|| "--cpu-time".into()));
        run(&arguments)
    }
}

impl Crashes {
    pub(crate) fn run(self) -> anyhow::Result<()> {
        let mgctl = release_binary("mgctl")?.into();
        run(&[
            "crashes".into(),
            server()?,
            mgctl,
            word(self.kills),
            word(self.seed),
        ])
    }
}

impl Churn {
    pub(crate) fn run(self) -> anyhow::Result<()> {
        let mut arguments = vec!["churn".into(), server()?, word(self.minutes)];
        arguments.extend(self.hurry.then(|| "--hurry".into()));
        run(&arguments)
    }
}

fn server() -> anyhow::Result<OsString> {
    Ok(release_binary("moongate-server")?.into())
}

fn word(number: impl Into<u64>) -> OsString {
    number.into().to_string().into()
}

fn run(arguments: &[OsString]) -> anyhow::Result<()> {
    run_example("moongate-server", "store", arguments)
}

//! The store under strain. `cargo xtask` builds the programs, and runs this with their paths.

mod churn;
mod crashes;
mod fill;
mod pauses;
mod server;
mod start;

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use anyhow::ensure;
use clap::Parser;

const MOST_PLAY_LOST: Duration = Duration::from_secs(1);
const MOST_WALKING_LOST: Duration = Duration::from_secs(30);

#[derive(Parser)]
enum Task {
    /// Add plain items to the store of a root
    Fill { root: PathBuf, items: u32 },
    /// Measure the start, the memory and the pauses of a large world
    World {
        server: PathBuf,
        items: u32,
        #[arg(long)]
        cpu_time: bool,
    },
    /// Kill a server under load, again and again
    Crashes {
        server: PathBuf,
        mgctl: PathBuf,
        kills: u32,
        seed: u64,
    },
    /// Watch the size of the store while items come and go
    Churn {
        server: PathBuf,
        minutes: u32,
        #[arg(long)]
        hurry: bool,
    },
}

fn main() -> anyhow::Result<()> {
    match Task::parse() {
        Task::Fill { root, items } => {
            ensure!(
                root.join("config").is_dir(),
                "there is no root at {}",
                root.display()
            );
            fill::fill(&root, items)
        }
        Task::World {
            server,
            items,
            cpu_time,
        } => {
            let (empty, full) = (server::bare_root()?, server::bare_root()?);
            fill::fill(full.path(), items)?;
            let start = start::measure(&server, empty.path(), full.path(), items);
            pauses::measure(full.path(), cpu_time).and(start)
        }
        Task::Crashes {
            server,
            mgctl,
            kills,
            seed,
        } => crash(&server, &mgctl, kills, seed),
        Task::Churn {
            server,
            minutes,
            hurry,
        } => churn::watch(&server, minutes, hurry),
    }
}

fn crash(server: &Path, mgctl: &Path, kills: u32, seed: u64) -> anyhow::Result<()> {
    let verify = |root: &Path| {
        let verify = Command::new(mgctl)
            .args(["world", "verify", "--root"])
            .arg(root)
            .output()?;
        let said = [verify.stdout, verify.stderr].concat();
        ensure!(
            verify.status.success(),
            "{}",
            String::from_utf8_lossy(&said)
        );
        Ok(())
    };
    let plan = crashes::Plan {
        kills,
        seed,
        items: 20_000,
        longest_short_round: Duration::from_secs(3),
    };
    let lost = crashes::run(server, &plan, verify)?;
    println!(
        "{kills} kills, {} of them during a start",
        lost.kills_during_start
    );
    println!(
        "{} changes and {} steps were confirmed",
        lost.changes, lost.steps
    );
    println!(
        "the oldest change that was lost: {:.0?}",
        lost.oldest_change
    );
    println!("the oldest step that was lost: {:.1?}", lost.oldest_step);
    ensure!(
        lost.oldest_change <= MOST_PLAY_LOST && lost.oldest_step <= MOST_WALKING_LOST,
        "missed the target of {MOST_PLAY_LOST:?}, and {MOST_WALKING_LOST:?} for steps"
    );
    Ok(())
}

//! Bots that load an Ultima Online server on loopback: `cargo xtask bench players`.
//!
//! They speak the protocol and nothing else, so any server will do that has accounts for them and
//! a command that teleports.

mod bot;
mod frames;
mod nuisance;
mod process;
mod scene;
mod shard;
mod swarm;
mod tally;

use std::net::{Ipv4Addr, SocketAddr};
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;
use std::{env, thread};

use anyhow::ensure;
use clap::Parser;

use crate::nuisance::Nuisance;
use crate::scene::Scene;
use crate::shard::Shard;
use crate::swarm::Swarm;
use crate::tally::Figures;

const WARM_UP: Duration = Duration::from_secs(3);
const MAX_REFUSED_SHARE: f64 = 0.01;
const FULL_PACE: f64 = 0.99;
const MEMORY_TARGET: u64 = 1 << 30;
const NUISANCE_TARGET: Duration = Duration::from_millis(5);

/// Load a server with dressed bots that run five steps a second and speak every ten seconds
#[derive(Parser)]
#[command(bin_name = "cargo xtask bench players")]
struct Args {
    scene: Scene,
    /// How many [default: as in docs/performance.md]
    #[arg(long, value_parser = clap::value_parser!(u16).range(1..=7200))]
    bots: Option<u16>,
    /// How long to measure
    #[arg(long, default_value_t = 20, value_parser = clap::value_parser!(u64).range(1..=3600))]
    seconds: u64,
    /// Serve a copy of this root, world included, instead of the starter root
    #[arg(long)]
    root: Option<PathBuf>,
    /// Serve these client files instead of open, level ground
    #[arg(long)]
    client_files: Option<PathBuf>,
    /// Check only that the bots can play, for builds and machines that are not fit for timing
    #[arg(long)]
    no_targets: bool,
    #[command(flatten)]
    other: Option<OtherServer>,
}

/// A server that is running already.
#[derive(clap::Args)]
#[group(requires_all = ["port", "pid", "teleport"], conflicts_with_all = ["root", "client_files"])]
struct OtherServer {
    /// Load the server on this loopback port. It needs accounts `bot0`, `bot1`, … with the password
    /// `bench`, which pass through each other and do not tire
    #[arg(long, required = false)]
    port: u16,
    /// That server's process, for its processor time and memory
    #[arg(long, required = false)]
    pid: u32,
    /// What a bot says there to be put on a tile, such as ".go {x} {y}"
    #[arg(long, required = false)]
    teleport: String,
}

fn main() -> anyhow::Result<()> {
    let args = Args::parse();
    let bots = args.bots.unwrap_or(args.scene.usual_bots()).into();
    rlimit::increase_nofile_limit(u64::MAX)?;
    if let Some(other) = &args.other {
        let address = (Ipv4Addr::LOCALHOST, other.port).into();
        return play(&args, bots, (address, other.pid), &other.teleport);
    }
    let program = env::current_exe()?.with_file_name("moongate-server");
    let (root, client_files) = (args.root.as_deref(), args.client_files.as_deref());
    let (mut shard, address) = Shard::start(&program, root, client_files, bots)?;
    if args.scene == Scene::Busy {
        shard.populate()?;
    }
    let before = shard.complaints()?.len();
    let outcome = play(&args, bots, (address, shard.pid()), shard::TELEPORT);
    for line in shard.complaints()?.iter().skip(before).take(20) {
        eprintln!("{line}");
    }
    outcome
}

fn play(
    args: &Args,
    bots: usize,
    (address, pid): (SocketAddr, u32),
    teleport: &str,
) -> anyhow::Result<()> {
    let roles = args.scene.roles(bots, teleport, args.root.as_deref())?;
    let mut swarm = Swarm::gather(address, roles)?;
    eprintln!(
        "{bots} bots are at their posts; each wears at least {} things",
        swarm.least_worn()
    );
    swarm.run(WARM_UP, pid)?;
    let time = Duration::from_secs(args.seconds);
    let figures = swarm.run(time, pid)?;
    print!("{figures}");
    let mut is_on_target = holds_up(&figures)? && figures.p99() < args.scene.p99_target();

    for nuisance in Nuisance::ALL
        .iter()
        .filter(|_| args.scene == Scene::Pestered)
    {
        let stop = AtomicBool::new(false);
        let (pestered, deeds) = thread::scope(|scope| {
            let pest = scope.spawn(|| nuisance.pester(address, &stop));
            let pestered = swarm.run(time, pid);
            stop.store(true, Ordering::Relaxed);
            (pestered, pest.join().expect("a nuisance does not panic"))
        });
        let pestered = pestered?;
        print!("\n{nuisance:?}: {}\n{pestered}", deeds?);
        is_on_target &= holds_up(&pestered)? && pestered.p99() < figures.p99() + NUISANCE_TARGET;
    }
    let is_judged = args.other.is_none() && !args.no_targets;
    ensure!(is_on_target || !is_judged, "missed a target");
    Ok(())
}

/// Whether pace and memory are on target. A run with many refused steps is an error.
fn holds_up(figures: &Figures) -> anyhow::Result<bool> {
    ensure!(
        !figures.tally.steps.is_empty() && figures.refused_share() <= MAX_REFUSED_SHARE,
        "too many steps were refused for the run to count"
    );
    Ok(figures.pace() >= FULL_PACE && figures.server.peak_bytes < MEMORY_TARGET)
}

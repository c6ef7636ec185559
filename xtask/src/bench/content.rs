//! How long `mgctl check` takes on a large root, and on one ten times as large.

mod root;

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::ensure;
use wait4::Wait4;

use crate::workspace;

const TARGET: Duration = Duration::from_millis(300);
/// The most that ten times the root may cost, in time and in memory.
const TARGET_GROWTH: f64 = 12.0;
const MIB: u64 = 1 << 20;

/// Time `mgctl check` on a generated root, and on one ten times as large
#[derive(clap::Args)]
pub(crate) struct Args {
    /// How many times each root is checked; the median counts
    #[arg(long, default_value_t = 7, value_parser = clap::value_parser!(u8).range(1..))]
    runs: u8,
    /// Judge by processor time, summed over the cores, as suits a machine that is busy
    #[arg(long)]
    cpu_time: bool,
    /// Leave the roots in this folder, for a profiler
    #[arg(long, value_name = "DIR")]
    keep: Option<PathBuf>,
}

pub(super) struct Cost {
    pub(super) elapsed: Duration,
    pub(super) cpu: Duration,
    pub(super) peak_bytes: u64,
}

pub(super) fn run(args: &Args) -> anyhow::Result<()> {
    let mgctl = workspace::release_binary("mgctl")?;
    let scratch = tempfile::tempdir()?;
    let folder = args.keep.as_deref().unwrap_or(scratch.path());
    println!("  items  mobiles  spawns  placements     TOML   elapsed       CPU   memory");
    let small = measure(&mgctl, folder, 1, args.runs)?;
    let large = measure(&mgctl, folder, 10, args.runs)?;

    let time = |cost: &Cost| {
        if args.cpu_time {
            cost.cpu
        } else {
            cost.elapsed
        }
    };
    let time_growth = time(&large).div_duration_f64(time(&small));
    let memory_growth = large.peak_bytes as f64 / small.peak_bytes as f64;
    println!(
        "ten times the root: {time_growth:.1} times the time, {memory_growth:.1} times the memory"
    );
    ensure!(time(&small) < TARGET, "missed the target of {TARGET:?}");
    ensure!(
        time_growth.max(memory_growth) <= TARGET_GROWTH,
        "missed the target of {TARGET_GROWTH} times"
    );
    Ok(())
}

fn measure(mgctl: &Path, folder: &Path, scale: usize, runs: u8) -> anyhow::Result<Cost> {
    let root = folder.join(format!("times-{scale}"));
    cost_of(mgctl, &["init"], &root)?;
    let size = root::Size::times(scale);
    let bytes = root::generate(&root, size)?;
    let costs = (0..runs).map(|_| cost_of(mgctl, &["check", "--strict"], &root));
    let costs = costs.collect::<anyhow::Result<Vec<_>>>()?;
    let cost = Cost {
        elapsed: median(costs.iter().map(|cost| cost.elapsed)),
        cpu: median(costs.iter().map(|cost| cost.cpu)),
        peak_bytes: median(costs.iter().map(|cost| cost.peak_bytes)),
    };
    println!(
        "{:>7} {:>8} {:>7} {:>11} {:>4.1} MiB {:>6} ms {:>6} ms {:>4} MiB",
        size.items,
        size.mobiles,
        size.spawns,
        size.placements,
        bytes as f64 / MIB as f64,
        cost.elapsed.as_millis(),
        cost.cpu.as_millis(),
        cost.peak_bytes / MIB
    );
    Ok(cost)
}

/// What the whole process costs, from its start to its exit.
pub(super) fn cost_of(mgctl: &Path, args: &[&str], root: &Path) -> anyhow::Result<Cost> {
    let mut command = Command::new(mgctl);
    command.args(args).arg("--root").arg(root);
    command.stdout(Stdio::null()).stderr(Stdio::null());
    let start = Instant::now();
    let used = command.spawn()?.wait4()?;
    let elapsed = start.elapsed();
    ensure!(
        used.status.success(),
        "{command:?} failed; keep the root with --keep, and run it to see why"
    );
    Ok(Cost {
        elapsed,
        cpu: used.rusage.utime + used.rusage.stime,
        peak_bytes: used.rusage.maxrss,
    })
}

pub(super) fn median<T: Ord>(values: impl Iterator<Item = T>) -> T {
    let mut values: Vec<_> = values.collect();
    values.sort();
    values.swap_remove(values.len() / 2)
}

//! How long `mgctl test` takes over many scenarios on the starter root.

use std::fs;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::ensure;

use super::content::{cost_of, median};
use crate::workspace;

const TARGET: Duration = Duration::from_secs(2);
const SCENARIOS: usize = 100;

/// Each has ten steps, and is played with many seeds.
const STORIES: &[&str] = &[
    r#"step = [
        { use = "welcome_letter", expect.gump = "Dear Ann" },
        { press = 0, expect_not.open = "gump" },
        { walk = "5 east", expect.at = "5 east" },
        { drop = "gold_coin", amount = 100, expect.has.gold_coin = 900 },
        { wait = "1m" },
        { take = "gold_coin", expect.status.gold = 1000 },
        { unequip = "longsword" },
        { equip = "dagger", expect.wears = "dagger" },
        { relog = true, expect.heard = "Welcome" },
        { use = "blank_book", expect.book = "Ann" },
    ]"#,
    r#"player = [{ name = "Ann" }, { name = "Bob" }]
    step = [
        { as = "Bob", walk = "1 south" },
        { say = "Bread?" },
        { as = "Bob", expect.heard = "Ann: Bread?" },
        { give = "bread_loaf", to = "Bob", expect.open = "trade" },
        { accept_trade = true },
        { as = "Bob", accept_trade = true, expect.has.bread_loaf = 6 },
        { add = "wooden_box", at = "1 west" },
        { put = "candle", into = "wooden_box" },
        { restart = true, expect.holds.wooden_box.candle = 1 },
        { go = "Yew", expect_not.sees = "Bob" },
    ]"#,
    r#"step = [
        { spawn = "town_weaponsmith", name = "smith" },
        { say = "vendor buy", expect.prices.mace = 34 },
        { buy = "mace", expect.has.mace = 1 },
        { sell = "mace", to = "smith", expect.has.mace = 0 },
        { set.skills.swordsmanship = 90 },
        { go = "(1200, 1200)" },
        { spawn = "orc" },
        { attack = "orc", chase = true, within = "5m", expect.dead = "orc" },
        { take = "gold_coin", from = "corpse" },
        { crash = true, expect.has.gold_coin = "> 986" },
    ]"#,
];

/// Time `mgctl test` on 100 play scenarios of ten steps
#[derive(clap::Args)]
pub(crate) struct Args {
    /// How many times they are run; the median counts
    #[arg(long, default_value_t = 7, value_parser = clap::value_parser!(u8).range(1..))]
    runs: u8,
    /// Judge by processor time, summed over the cores, as suits a machine that is busy
    #[arg(long)]
    cpu_time: bool,
    /// Leave the root in this folder, for a profiler
    #[arg(long, value_name = "DIR")]
    keep: Option<PathBuf>,
}

pub(super) fn run(args: &Args) -> anyhow::Result<()> {
    let mgctl = workspace::release_binary("mgctl")?;
    let scratch = tempfile::tempdir()?;
    let root = args.keep.as_deref().unwrap_or(scratch.path());
    cost_of(&mgctl, &["init"], root)?;
    let folder = root.join("data/scenarios/bench");
    fs::create_dir_all(&folder)?;
    for (seed, story) in (1..=SCENARIOS).zip(STORIES.iter().cycle()) {
        fs::write(
            folder.join(format!("{seed}.toml")),
            format!("seed = {seed}\n{story}"),
        )?;
    }

    let costs = (0..args.runs).map(|_| cost_of(&mgctl, &["test", "bench/"], root));
    let costs = costs.collect::<anyhow::Result<Vec<_>>>()?;
    let elapsed = median(costs.iter().map(|cost| cost.elapsed));
    let cpu = median(costs.iter().map(|cost| cost.cpu));
    println!(
        "{SCENARIOS} scenarios of ten steps: {} ms elapsed, {} ms of CPU, {} MiB",
        elapsed.as_millis(),
        cpu.as_millis(),
        median(costs.iter().map(|cost| cost.peak_bytes)) >> 20
    );
    let time = if args.cpu_time { cpu } else { elapsed };
    ensure!(time <= TARGET, "missed the target of {TARGET:?}");
    Ok(())
}

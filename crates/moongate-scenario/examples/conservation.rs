//! The long run of the conservation simulation: `cargo xtask simulate`. The arguments are
//! `SEED ACTIONS PLAYERS UPSET_EVERY`.

use std::env;
use std::process::ExitCode;

use anyhow::Context;
use cpu_time::ProcessTime;
use moongate_scenario::conservation::Trial;

fn main() -> anyhow::Result<ExitCode> {
    let argument = |index| env::args().nth(index).context("an argument is missing");
    let trial = Trial {
        seed: argument(1)?.parse()?,
        actions: argument(2)?.parse()?,
        players: argument(3)?.parse()?,
        upset_every: argument(4)?.parse()?,
    };
    let start = ProcessTime::now();
    let report = match trial.run() {
        Ok(report) => report,
        Err(fault) => {
            eprintln!("{fault}");
            return Ok(ExitCode::FAILURE);
        }
    };
    for (feat, count) in &report.feats {
        println!("{count:>10} {feat:?}");
    }
    println!(
        "Seed {}: {} actions and {} commits in {:.1?} of CPU. Nothing was doubled or lost. Digest {:016x}.",
        trial.seed,
        trial.actions,
        report.commits,
        start.elapsed(),
        report.digest,
    );
    if !report.glitches.is_empty() {
        eprintln!(
            "But clients were out of step {} times:",
            report.glitches.len()
        );
        for glitch in report.glitches.iter().take(20) {
            eprintln!("{glitch}");
        }
        return Ok(ExitCode::FAILURE);
    }
    let untried = report.untried();
    if !untried.is_empty() {
        eprintln!("But the run was too short for these: {untried:?}");
        return Ok(ExitCode::FAILURE);
    }
    Ok(ExitCode::SUCCESS)
}

use std::collections::BTreeMap;
use std::path::Path;
use std::process::ExitCode;
use std::time::{Duration, Instant};

use anyhow::Context;
use moongate_templates::Kind;
use moongate_values::{Dice, IntRange};
use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;

use crate::content::{self, ClientArgs};
use crate::output::{note, say};

const MAX_ROWS: u32 = 30;
const BAR_WIDTH: u8 = 40;
const MAX_SAMPLES: u32 = 100_000;
const SAMPLING_TIME: Duration = Duration::from_secs(2);

/// Print the range, mean and histogram of dice, or the odds of a loot table
#[derive(clap::Args)]
pub(crate) struct Args {
    /// Dice, such as 2d6+3 or 4d6k3
    #[arg(value_name = "EXPR", allow_negative_numbers = true)]
    #[arg(required_unless_present = "loot", conflicts_with = "loot")]
    dice: Option<String>,
    /// A loot table of the root
    #[arg(long, value_name = "ID")]
    loot: Option<String>,
    #[command(flatten)]
    client: ClientArgs,
}

pub(crate) fn run(root: &Path, args: Args) -> anyhow::Result<ExitCode> {
    match args.loot {
        Some(id) => show_loot(root, &args.client, &id),
        None => show_dice(&args.dice.unwrap_or_default()),
    }
}

fn show_loot(root: &Path, client: &ClientArgs, id: &str) -> anyhow::Result<ExitCode> {
    let Some(catalog) = content::catalog(root, client)? else {
        return Ok(ExitCode::FAILURE);
    };
    let odds = catalog
        .loot(id)
        .ok_or_else(|| content::unknown(&catalog, Kind::Loot, id))?
        .odds();
    say("  chance  per roll  item")?;
    for item in &odds.items {
        let (chance, id) = (percent(item.chance), item.template.id.escape_debug());
        say(format_args!("{chance:>8}  {:>8.3}  {id}", item.mean_amount))?;
    }
    if odds.nothing > 0.0 {
        say(format_args!(
            "{:>8}  {:>8}  (nothing)",
            percent(odds.nothing),
            ""
        ))?;
    }
    Ok(ExitCode::SUCCESS)
}

fn show_dice(text: &str) -> anyhow::Result<ExitCode> {
    let dice: Dice = text.parse().context("these dice cannot be rolled")?;
    let meant = text
        .parse::<IntRange>()
        .ok()
        .filter(|range| range.lowest() < range.highest());
    if let Some(uniform) = meant.and_then(Dice::uniform) {
        note(format_args!(
            "warning: in dice this is a subtraction; for the range, write {uniform}"
        ));
    }
    let odds = dice.odds().unwrap_or_else(|| sample(&dice));
    let mean: f64 = odds
        .iter()
        .map(|(&result, chance)| f64::from(result) * chance)
        .sum();
    say(format_args!(
        "range  {} to {}",
        dice.lowest(),
        dice.highest()
    ))?;
    say(format_args!("mean   {mean:.2}\n"))?;

    let rows = histogram(&odds);
    let label_width = rows
        .iter()
        .map(|(label, _)| label.len())
        .max()
        .unwrap_or_default();
    let likeliest = rows.iter().map(|&(_, chance)| chance).fold(0.0, f64::max);
    for (label, chance) in rows {
        let length = chance / likeliest * f64::from(BAR_WIDTH);
        let bar = "#".repeat(
            (0..BAR_WIDTH)
                .filter(|&cell| f64::from(cell) + 0.5 < length)
                .count(),
        );
        say(format!("{label:>label_width$}  {:>7}  {bar}", percent(chance)).trim_end())?;
    }
    Ok(ExitCode::SUCCESS)
}

fn sample(dice: &Dice) -> BTreeMap<i32, f64> {
    let (mut rng, start) = (ChaCha8Rng::seed_from_u64(0), Instant::now());
    let (mut counts, mut rolls) = (BTreeMap::<i32, f64>::new(), 0);
    while rolls == 0 || (rolls < MAX_SAMPLES && start.elapsed() < SAMPLING_TIME) {
        *counts.entry(dice.roll(&mut rng)).or_default() += 1.0;
        rolls += 1;
    }
    note(format_args!(
        "note: the mean and the histogram are estimated from {rolls} rolls"
    ));
    counts
        .into_iter()
        .map(|(result, count)| (result, count / f64::from(rolls)))
        .collect()
}

/// A row for each result if they are few, or else for each of some equal spans.
fn histogram(odds: &BTreeMap<i32, f64>) -> Vec<(String, f64)> {
    let (Some(&lowest), Some(&highest)) = (odds.keys().next(), odds.keys().next_back()) else {
        return Vec::new();
    };
    let is_few = odds.len() <= MAX_ROWS as usize;
    let span = if is_few {
        1
    } else {
        highest.abs_diff(lowest) / MAX_ROWS + 1
    };
    let mut rows = BTreeMap::<i32, f64>::new();
    for (&result, chance) in odds {
        let first = lowest.saturating_add_unsigned(result.abs_diff(lowest) / span * span);
        *rows.entry(first).or_default() += chance;
    }
    let label = |first: i32| match first.saturating_add_unsigned(span - 1).min(highest) {
        last if last == first => first.to_string(),
        last => format!("{first} to {last}"),
    };
    rows.into_iter()
        .map(|(first, chance)| (label(first), chance))
        .collect()
}

fn percent(chance: f64) -> String {
    if chance < 0.000_05 {
        "<0.01%".to_owned()
    } else {
        format!("{:.2}%", chance * 100.0)
    }
}

mod json;
mod junit;
mod text;

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::{Arc, Mutex, mpsc};
use std::time::{Duration, Instant};
use std::{fs, io, thread};

use anyhow::{Context, ensure};
use clap::ValueEnum;
use moongate_game::check_scripts;
use moongate_maps::{MapSpec, Maps};
use moongate_scenario::{Kind, Outcome, Root, Scenario, Verdict};
use moongate_templates::content::closest;
use moongate_templates::{Diagnostic, Source, load};

use crate::content::{self, ClientArgs};
use crate::output::{note, say, wants_colour};

/// As much as a main thread has on Linux: scripts can nest deeply.
const STACK_BYTES: usize = 8 << 20;

/// Run the root's scenarios, each in a new world of its own
#[derive(clap::Args)]
pub(crate) struct Args {
    /// Run only the scenarios whose path holds one of these
    filter: Vec<String>,
    /// Decides every roll [default: each scenario's own]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Play each scenario with this many seeds in a row, to find those that pass by luck
    #[arg(long, value_name = "N", default_value_t = 1)]
    #[arg(value_parser = clap::value_parser!(u64).range(1..=10_000))]
    repeat: u64,
    /// Fail on scripts' warnings too
    #[arg(long)]
    strict: bool,
    /// Print all that the players did and saw
    #[arg(long)]
    transcript: bool,
    /// How to print the results
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    /// Also write the results to this file, as JUnit XML
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
    #[command(flatten)]
    client: ClientArgs,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, ValueEnum)]
enum Format {
    #[default]
    Text,
    Json,
    Junit,
}

/// One scenario that has been run.
struct Case {
    name: String,
    file: String,
    status: Status,
    outcome: Outcome,
    took: Duration,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Status {
    Passed,
    Failed,
    Error,
}

pub(crate) fn run(root: &Path, args: Args) -> anyhow::Result<ExitCode> {
    let (source, started) = (content::source(root)?, Instant::now());
    let colour = wants_colour(&io::stdout());
    let mut cases = Vec::new();
    let mut finished = |case: Case| {
        let line = text::line(&case, colour);
        cases.push(case);
        if args.format == Format::Text {
            say(line)
        } else {
            Ok(())
        }
    };
    match prepare(root, &source, &args)? {
        Ok((scenarios, root)) => run_all(&scenarios, &root, &args, &mut finished)?,
        Err(errors) => finished(Case {
            name: "(root)".to_owned(),
            file: ".".to_owned(),
            status: Status::Error,
            outcome: Outcome {
                description: "The root does not load, so no scenario was run".to_owned(),
                ..Verdict::Invalid(errors).into()
            },
            took: started.elapsed(),
        })?,
    }
    match args.format {
        Format::Text => say(text::conclusion(&cases, started.elapsed(), colour))?,
        Format::Json => say(format_args!("{:#}", json::report(&cases, args.transcript)))?,
        Format::Junit => say(junit::report(&cases)?)?,
    }
    if let Some(path) = &args.junit {
        let folder = path.parent().unwrap_or(path);
        (fs::create_dir_all(folder).and_then(|()| fs::write(path, junit::report(&cases)?)))
            .with_context(|| format!("cannot write {}", path.display()))?;
    }
    Ok(match count(&cases, Status::Passed) == cases.len() {
        true => ExitCode::SUCCESS,
        false => ExitCode::FAILURE,
    })
}

/// The scenarios to run and what they run on, or else the root's errors.
type Prepared = Result<(Vec<Scenario>, Root), Vec<Diagnostic>>;

fn prepare(root: &Path, source: &Source, args: &Args) -> anyhow::Result<Prepared> {
    let scenarios = match Scenario::all(source) {
        Ok(all) => select(all, &args.filter)?,
        Err(error) => return Ok(Err(error.diagnostics)),
    };
    let is_played = scenarios.iter().any(|it| it.kind() == Kind::Play);
    let options = if is_played {
        content::options()
    } else {
        content::options().partial()
    };
    let client = args.client.open(root)?;
    let loaded = load(source, content::tiles(client.as_ref()), &options);
    let mut errors = loaded.diagnostics;
    errors.extend(check_scripts(source, loaded.catalog.as_ref()));
    errors.retain(Diagnostic::is_error);
    let Some(catalog) = loaded.catalog.filter(|_| errors.is_empty()) else {
        return Ok(Err(errors));
    };
    let specs = catalog
        .maps()
        .iter()
        .filter(|_| is_played)
        .filter_map(|map| {
            let (width, height) = (map.size.x.try_into().ok()?, map.size.y.try_into().ok()?);
            Some(MapSpec::new(map.map, map.file_index, width, height))
        });
    let maps = match client.as_ref() {
        Some(client) => client.load_maps(specs)?,
        None => Maps::open_ground(catalog.tiles(), specs),
    };
    if is_played && client.is_none() {
        note(
            "note: without client files (--client-files), the ground is open and level: no wall, water or height is tested",
        );
    }
    let (catalog, maps) = (Arc::new(catalog), Arc::new(maps));
    Ok(Ok((scenarios, Root { catalog, maps })))
}

/// A run of nothing must not look like a pass.
fn select(mut scenarios: Vec<Scenario>, filters: &[String]) -> anyhow::Result<Vec<Scenario>> {
    ensure!(
        !scenarios.is_empty(),
        "there are no scenarios: no .toml or .json file lies under data/scenarios/"
    );
    let fits = |scenario: &Scenario, filter: &str| {
        let filter = filter.replace('\\', "/").to_lowercase();
        match filter.rsplit_once("data/scenarios/") {
            Some((_, rest)) => scenario
                .file
                .to_lowercase()
                .starts_with(&format!("data/scenarios/{rest}")),
            None if filter.contains('.') => scenario.file.to_lowercase().contains(&filter),
            None => scenario.name.to_lowercase().contains(&filter),
        }
    };
    for filter in filters {
        let meant = || closest(filter, scenarios.iter().map(|it| it.name.as_str()));
        ensure!(
            scenarios.iter().any(|it| fits(it, filter)),
            "no scenario's name holds `{}`{}",
            filter.escape_debug(),
            meant()
                .map(|name| format!("; did you mean `{name}`?"))
                .unwrap_or_default()
        );
    }
    scenarios.retain(|it| filters.is_empty() || filters.iter().any(|filter| fits(it, filter)));
    Ok(scenarios)
}

/// Runs on every core, and hands the cases over in the scenarios' order.
fn run_all(
    scenarios: &[Scenario],
    root: &Root,
    args: &Args,
    finished: &mut dyn FnMut(Case) -> anyhow::Result<()>,
) -> anyhow::Result<()> {
    let (senders, receivers): (Vec<_>, Vec<_>) = scenarios.iter().map(|_| mpsc::channel()).unzip();
    let jobs = Mutex::new(scenarios.iter().zip(senders));
    let work = || {
        while let Some((scenario, sender)) = jobs.lock().ok().and_then(|mut jobs| jobs.next()) {
            // No one listens once printing has failed.
            let _ = sender.send(run_one(scenario, root, args));
        }
    };
    let cores = thread::available_parallelism().map_or(1, usize::from);
    thread::scope(|scope| {
        for _ in 0..cores.min(scenarios.len()) {
            thread::Builder::new()
                .stack_size(STACK_BYTES)
                .spawn_scoped(scope, work)?;
        }
        receivers.iter().try_for_each(|case| finished(case.recv()?))
    })
}

/// Gives the first run that does not pass, or else the last.
fn run_one(scenario: &Scenario, root: &Root, args: &Args) -> Case {
    let started = Instant::now();
    let status = |outcome: &Outcome| match outcome.verdict {
        Verdict::Passed if !args.strict || outcome.warnings.is_empty() => Status::Passed,
        Verdict::Passed | Verdict::Failed(_) => Status::Failed,
        Verdict::Invalid(_) => Status::Error,
    };
    let mut outcome = scenario.run(root, args.seed);
    for _ in 1..args.repeat {
        match outcome.seed.filter(|_| status(&outcome) == Status::Passed) {
            Some(seed) => outcome = scenario.run(root, Some(seed.wrapping_add(1))),
            None => break,
        }
    }
    if !args.transcript {
        outcome.transcript = Vec::new();
    }
    Case {
        name: scenario.name.replace(char::is_control, "\u{FFFD}"),
        file: scenario.file.clone(),
        status: status(&outcome),
        outcome,
        took: started.elapsed(),
    }
}

fn count(cases: &[Case], status: Status) -> usize {
    cases.iter().filter(|case| case.status == status).count()
}

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::{cmp::Reverse, fs, io};

use anyhow::{Context, anyhow};
use moongate_game::{Footing, server_templates, teleporter_ends};
use moongate_lint::{Config, Finding, Landing, Outside, Rule};
use moongate_maps::{ClientFiles, MapSpec};
use moongate_templates::content::{LintThresholds, Model};
use moongate_templates::{Catalog, Location};

use crate::content::{self, ClientArgs};
use crate::output::{Format, counted, note, note_errors, say, wants_colour};

/// Up to so many findings are all printed. Of more, only the first of each rule is.
const FEW: usize = 20;

/// Review the design of the root's content
#[derive(clap::Args)]
pub(crate) struct Args {
    /// Report only these rules, with every finding
    #[arg(value_name = "RULE")]
    only: Vec<String>,
    /// Print every finding, however many there are
    #[arg(long)]
    all: bool,
    /// Fail on warnings too
    #[arg(long)]
    strict: bool,
    /// Print a rule, or without a name list them all
    #[arg(long, value_name = "RULE", conflicts_with_all = ["only", "report", "format"])]
    explain: Option<Option<String>>,
    /// Also write a page that draws each area
    #[arg(long, value_name = "FILE.html")]
    report: Option<PathBuf>,
    /// How to print the findings
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    #[command(flatten)]
    client: ClientArgs,
}

pub(crate) fn run(root: &Path, args: Args) -> anyhow::Result<ExitCode> {
    if let Some(name) = &args.explain {
        name.as_deref().map_or_else(list_rules, explain)?;
        return Ok(ExitCode::SUCCESS);
    }
    let only = args.only.iter().map(|name| rule(name));
    let only = only.collect::<anyhow::Result<Vec<_>>>()?;
    let source = content::source(root)?;
    let client = args.client.open(root)?;
    let tiles = content::tiles(client.as_ref());
    let loaded = moongate_templates::load(&source, tiles, &content::options().partial());
    let ready = (loaded.catalog.ok_or(loaded.diagnostics))
        .and_then(|catalog| Ok((Config::of(&catalog)?, catalog)));
    let (config, catalog) = match ready {
        Ok(ready) => ready,
        Err(mut errors) => {
            errors.retain(|it| it.is_error());
            match args.format {
                Format::Json => say(serde_json::to_string_pretty(&errors)?)?,
                Format::Text => note_errors(&errors),
            }
            note("error: nothing was reviewed; mend these errors first");
            return Ok(ExitCode::FAILURE);
        }
    };

    let mut outside = Outside::default();
    outside.server_templates = server_templates().map(str::to_owned).collect();
    match &client {
        Some(client) => outside.blocked = blocked_landings(client, &catalog)?,
        None => note(
            "note: without client files (--client-files), the ends of teleporters and passages \
             were not checked, nor a weight or a layer that a template leaves to the client's tile data",
        ),
    }
    let mut findings = moongate_lint::review(&catalog, &config, &outside);
    findings.retain(|finding| only.is_empty() || only.contains(&finding.rule));
    if let Some(path) = &args.report {
        fs::write(path, moongate_lint::report(&catalog, &findings))
            .with_context(|| format!("cannot write {}", path.display()))?;
        note(format_args!("wrote {}", path.display()));
    }

    let errors = findings.iter().filter(|it| it.diagnostic.is_error());
    let errors = errors.count();
    let warnings = findings.len() - errors;
    let passed = errors == 0 && !(args.strict && warnings > 0);
    match args.format {
        Format::Json => print_json(&findings)?,
        Format::Text => {
            print_text(&findings, args.all || !only.is_empty())?;
            let verdict = if passed { "passed" } else { "failed" };
            let (errors, warnings) = (counted(errors, "error"), counted(warnings, "warning"));
            let root = root.display();
            say(format_args!("{root} {verdict}: {errors}, {warnings}"))?;
        }
    }
    Ok(if passed {
        ExitCode::SUCCESS
    } else {
        ExitCode::FAILURE
    })
}

fn rule(name: &str) -> anyhow::Result<&'static Rule> {
    let shown = name.escape_debug();
    Rule::named(name).ok_or_else(|| anyhow!("there is no rule `{shown}`; {}", Rule::hint(name)))
}

fn list_rules() -> anyhow::Result<()> {
    Rule::all().try_for_each(|rule| {
        let (name, severity) = (rule.name, rule.severity.name());
        say(format_args!("{name:<24}{severity:<9}{}", rule.finds))
    })
}

fn explain(name: &str) -> anyhow::Result<()> {
    let rule = rule(name)?;
    say(format_args!("{} ({})\n", rule.name, rule.severity.name()))?;
    say(format_args!("{}\n\n{}\n", rule.finds, rule.reason))?;
    say(format_args!("To mend it, {}.\n", rule.mend))?;
    let keys = LintThresholds::keys().into_iter();
    let keys: Vec<_> = (keys.filter(|key| rule.thresholds.contains(&key.name))).collect();
    if !keys.is_empty() {
        say("Its [thresholds] in config/lint.toml, with their defaults:\n")?;
        for key in keys {
            let default = key.default.unwrap_or_default();
            say(format_args!("    # {}", key.description))?;
            say(format_args!("    {} = {default}", key.name))?;
        }
        say("")?;
    }
    say(format_args!(
        "To allow it, write `lint.allow = [\"{0}\"]` in one entry, or `allow = [\"{0}\"]`\n\
         in config/lint.toml: at the top for the whole root, or with `paths` under [[files]] for\n\
         some files and folders. With `deny` instead, it is an error.",
        rule.name
    ))
}

/// Reads only the maps on which something lands, and holds one in memory at a time.
fn blocked_landings(client: &ClientFiles, catalog: &Catalog) -> anyhow::Result<Vec<Landing>> {
    let teleporters = teleporter_ends(catalog)
        .map(|(file, block, map, point)| Landing::of_teleporter(file, block, map, point));
    let mut landings: Vec<_> = teleporters.chain(Landing::of_passages(catalog)).collect();
    landings.retain(|landing| catalog.map(landing.map).is_some());
    for data in catalog.maps() {
        if !landings.iter().any(|landing| landing.map == data.map) {
            continue;
        }
        let unreadable = || format!("the map `{}` cannot be read", data.map);
        let (width, height) = (data.size.x.try_into()?, data.size.y.try_into()?);
        let spec = MapSpec::new(data.map, data.file_index, width, height);
        let maps = client.load_maps([spec]).with_context(unreadable)?;
        let map = maps.get(data.map).with_context(unreadable)?;
        let footing = Footing::new(catalog, data.map, map);
        landings.retain(|landing| landing.map != data.map || footing.is_blocked(landing.point));
    }
    Ok(landings)
}

fn print_json(findings: &[Finding]) -> anyhow::Result<()> {
    let mut objects = Vec::new();
    for Finding {
        rule, diagnostic, ..
    } in findings
    {
        let mut object = serde_json::to_value(diagnostic)?;
        object["reason"] = rule.reason.into();
        object["help"] = diagnostic.help.clone().into();
        objects.push(object);
    }
    say(serde_json::to_string_pretty(&objects)?)
}

fn print_text(findings: &[Finding], wants_all: bool) -> anyhow::Result<()> {
    let colour = wants_colour(&io::stdout());
    let (is_whole, mut shown) = (wants_all || findings.len() <= FEW, BTreeSet::new());
    for Finding {
        rule, diagnostic, ..
    } in findings
    {
        let is_first = shown.insert((rule.name, diagnostic.is_error()));
        if is_whole || is_first {
            say(format_args!("{}\n", diagnostic.render(colour)))?;
        }
    }
    if findings.len() > FEW {
        print_summary(findings)?;
    }
    if !is_whole {
        say("The first finding of each rule is shown; `mgctl lint RULE` prints the others.")?;
    }
    if !findings.is_empty() {
        say("`mgctl lint --explain RULE` says why it matters, and how to allow it.")?;
    }
    Ok(())
}

/// A line for each rule, errors first, and under it where most of its findings are: the files, or
/// if they are many, their folders.
fn print_summary(findings: &[Finding]) -> anyhow::Result<()> {
    const PLACES: usize = 3;
    let mut rules: BTreeMap<_, BTreeMap<&str, usize>> = BTreeMap::new();
    for Finding {
        rule, diagnostic, ..
    } in findings
    {
        let file = diagnostic.location.as_ref().map_or("", Location::file);
        let key = (
            !diagnostic.is_error(),
            diagnostic.severity.name(),
            rule.name,
        );
        *rules.entry(key).or_default().entry(file).or_default() += 1;
    }
    for ((_, severity, name), files) in rules {
        let total: usize = files.values().sum();
        let spread = counted(files.len(), "file");
        say(format_args!("{total:>6}  {severity}[{name}] in {spread}"))?;
        let mut places: BTreeMap<String, usize> = BTreeMap::new();
        let parts = if files.len() > FEW { 3 } else { usize::MAX };
        for (file, count) in files {
            let place = file.split_inclusive('/').take(parts).collect();
            *places.entry(place).or_default() += count;
        }
        let mut places = Vec::from_iter(places);
        places.sort_by_key(|(_, count)| Reverse(*count));
        for (place, count) in places.into_iter().take(PLACES) {
            say(format_args!("{count:>12}  {}", place.escape_debug()))?;
        }
    }
    say("")
}

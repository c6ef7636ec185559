use std::path::Path;
use std::process::ExitCode;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use moongate_templates::{ExplainedKey, Kind};
use moongate_values::Named;

use crate::content::{self, ClientArgs};
use crate::output::{Format, say};

/// Longer lines do not push the others' origins to the right.
const ALIGNED_WIDTH: usize = 48;

/// Print a resolved template, with the file and template that each value came from
#[derive(clap::Args)]
pub(crate) struct Args {
    /// The kind of template
    #[arg(value_parser = kinds(), ignore_case = true)]
    kind: Kind,
    /// Its id, or an alias
    id: String,
    /// How to print it
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    #[command(flatten)]
    client: ClientArgs,
}

pub(crate) fn run(root: &Path, args: Args) -> anyhow::Result<ExitCode> {
    let Some(catalog) = content::catalog(root, &args.client)? else {
        return Ok(ExitCode::FAILURE);
    };
    let template = catalog.explain(args.kind, &args.id);
    let template = template.ok_or_else(|| content::unknown(&catalog, args.kind, &args.id))?;
    match args.format {
        Format::Json => say(format_args!("{:#}", template.json))?,
        Format::Text => show_keys(&template.keys)?,
    }
    Ok(ExitCode::SUCCESS)
}

fn show_keys(keys: &[ExplainedKey]) -> anyhow::Result<()> {
    let lines: Vec<_> = keys
        .iter()
        .map(|key| format!("{} = {}", key.key, key.value))
        .collect();
    let widths = lines.iter().map(|line| line.chars().count());
    let width = widths
        .filter(|&width| width <= ALIGNED_WIDTH)
        .max()
        .unwrap_or_default();
    for (key, line) in keys.iter().zip(lines) {
        let origin = match &key.origin {
            Some(origin) => format!("{}, {}", origin.template.escape_debug(), origin.location),
            None => "default".to_owned(),
        };
        say(format_args!("{line:<width$}  # {origin}"))?;
    }
    Ok(())
}

fn kinds() -> impl TypedValueParser<Value = Kind> {
    PossibleValuesParser::new(Kind::ALL.iter().map(|kind| kind.name()))
        .try_map(|name| name.parse::<Kind>())
}

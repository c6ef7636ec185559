use std::io;
use std::path::Path;
use std::process::ExitCode;

use moongate_game::{check_footing, check_scripts};
use moongate_maps::{ClientFiles, MapSpec};
use moongate_templates::{Catalog, Diagnostic, Location, load};

use crate::content::{self, ClientArgs};
use crate::output::{Format, counted, note, say, wants_colour};

/// Load the root as the server does, and report every problem in it
#[derive(clap::Args)]
pub(crate) struct Args {
    /// Fail on warnings too
    #[arg(long)]
    strict: bool,
    /// How to print the problems
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    #[command(flatten)]
    client: ClientArgs,
}

pub(crate) fn run(root: &Path, args: Args) -> anyhow::Result<ExitCode> {
    let source = content::source(root)?;
    let client = args.client.open(root)?;
    let loaded = load(
        &source,
        content::tiles(client.as_ref()),
        &content::options(),
    );
    let mut diagnostics = loaded.diagnostics;
    diagnostics.extend(check_scripts(&source, loaded.catalog.as_ref()));
    match (&client, &loaded.catalog) {
        (Some(client), Some(catalog)) => diagnostics.extend(check_maps(client, catalog)),
        (Some(_), None) => {}
        (None, _) => note(
            "note: without client files (--client-files), the maps' files were not checked, nor \
             where one can stand, nor whatever a template leaves to the client's tile data: stacking, layer and weight",
        ),
    }

    let errors = diagnostics.iter().filter(|found| found.is_error()).count();
    let warnings = diagnostics.len() - errors;
    let passed = errors == 0 && !(args.strict && warnings > 0);
    match args.format {
        Format::Json => say(serde_json::to_string_pretty(&diagnostics)?)?,
        Format::Text => {
            let colour = wants_colour(&io::stdout());
            for diagnostic in &diagnostics {
                say(format_args!("{}\n", diagnostic.render(colour)))?;
            }
            let verdict = if passed { "passed" } else { "failed" };
            let (errors, warnings) = (counted(errors, "error"), counted(warnings, "warning"));
            say(format_args!(
                "{} {verdict}: {errors}, {warnings}",
                root.display()
            ))?;
        }
    }
    Ok(if passed {
        ExitCode::SUCCESS
    } else {
        ExitCode::FAILURE
    })
}

/// Holds one map in memory at a time.
fn check_maps(client: &ClientFiles, catalog: &Catalog) -> Vec<Diagnostic> {
    let findings = catalog.maps().iter().filter_map(|map| {
        let (width, height) = (map.size.x.try_into().ok()?, map.size.y.try_into().ok()?);
        match client.load_maps([MapSpec::new(map.map, map.file_index, width, height)]) {
            Ok(loaded) => Some(check_footing(catalog, map.map, loaded.get(map.map)?)),
            Err(error) => {
                let message = format!("the map `{}` cannot be read: {error}", map.map);
                let diagnostic = Diagnostic::error("client-files", message)
                    .at(Location::whole_file("data/maps.toml"))
                    .with_help("use the files of a client that has this map, or remove the map");
                Some(vec![diagnostic])
            }
        }
    });
    findings.flatten().collect()
}

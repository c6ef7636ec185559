//! Finds mistakes in a root's scripts without running them.

use std::collections::BTreeMap;

use moongate_script::{Finding, Severity, Sources, check};
use moongate_templates::{Catalog, Diagnostic, Kind, Location, Scripts, Source, load_scripts};

/// Compiles every script, and looks for misspelt hooks and for `script_id`s that name no script.
///
/// Without a catalog, as when the root has other errors, the scripts are read from `source`.
pub fn check_scripts(source: &Source, catalog: Option<&Catalog>) -> Vec<Diagnostic> {
    let Some(catalog) = catalog else {
        // The loader has reported the files that cannot be read.
        return compile(&load_scripts(source).unwrap_or_default());
    };
    let mut diagnostics = compile(catalog.scripts());
    diagnostics.extend(missing_scripts(catalog));
    diagnostics
}

fn compile(scripts: &Scripts) -> Vec<Diagnostic> {
    let sources = Sources::from_iter(scripts);
    let findings = check(&sources, super::api().declarations()).into_iter();
    findings.map(|finding| locate(finding, &sources)).collect()
}

fn locate(finding: Finding, sources: &Sources) -> Diagnostic {
    let text = sources.get(&finding.file).unwrap_or_default();
    let mut lines = text.split_inclusive('\n');
    let before = lines.by_ref().take(finding.line as usize - 1);
    let start: usize = before.map(str::len).sum();
    let line = lines.next().unwrap_or_default();
    let indent = line.len() - line.trim_start().len();
    let span = start + indent..start + indent + line.trim().len();
    let mut diagnostic = match finding.severity {
        Severity::Error => Diagnostic::error("script", finding.message),
        Severity::Warning => Diagnostic::warning("script", finding.message),
    };
    diagnostic.help = finding.help;
    diagnostic.at(Location::new(
        format!("scripts/{}", finding.file),
        text,
        span,
    ))
}

/// One warning for each name, at the first template that uses it.
fn missing_scripts(catalog: &Catalog) -> Vec<Diagnostic> {
    let present: Vec<_> = (catalog.scripts().keys())
        .filter_map(|path| Some(path.strip_prefix("items/")?.rsplit_once('.')?.0))
        .collect();
    let mut users = BTreeMap::new();
    for template in catalog.items() {
        if let Some(script) = template.script() {
            users.entry(script).or_insert(&template.id);
        }
    }
    let missing = users.into_iter().filter(|(it, _)| !present.contains(it));
    let warnings = missing.map(|(script, user)| {
        let message = format!("there is no script `{script}`, so its items do nothing");
        let mut warning = Diagnostic::warning("unknown-script", message).with_help(format!(
            "write `scripts/items/{script}.lua`, or mend the name"
        ));
        let origin = catalog.origin(Kind::Item, user, "script_id");
        warning.location = origin.map(|origin| origin.location);
        warning
    });
    warnings.collect()
}

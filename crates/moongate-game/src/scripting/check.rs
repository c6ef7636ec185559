//! Finds mistakes in a root's scripts without running them.

use std::collections::{BTreeMap, BTreeSet};

use moongate_content::Value;
use moongate_script::{Finding, Severity, Sources, check};
use moongate_templates::{Catalog, Diagnostic, Kind, Location, Scripts, Source, load_scripts};

use crate::derived::{is_rule_script, rule_api};
use crate::magery::{SPELLS_TAG, is_book, script_path, spells_named};

/// Compiles every script, and looks for misspelt hooks and for scripts and functions that content
/// names in vain.
///
/// Without a catalog, as when the root has other errors, the scripts are read from `source`.
pub fn check_scripts(source: &Source, catalog: Option<&Catalog>) -> Vec<Diagnostic> {
    let Some(catalog) = catalog else {
        // The loader has reported the files that cannot be read.
        return compile(&load_scripts(source).unwrap_or_default());
    };
    let mut diagnostics = compile(catalog.scripts());
    diagnostics.extend(missing_scripts(catalog));
    diagnostics.extend(missing_gump_functions(catalog));
    diagnostics
}

fn compile(scripts: &Scripts) -> Vec<Diagnostic> {
    let sources = |are_rules| {
        Sources::from_iter(
            scripts
                .iter()
                .filter(|(path, _)| is_rule_script(path) == are_rules),
        )
    };
    let (own, rules) = (sources(false), sources(true));
    let findings = check(&own, super::api().declarations()).into_iter();
    let of_rules = check(&rules, rule_api().declarations()).into_iter();
    (findings.map(|finding| locate(finding, &own)))
        .chain(of_rules.map(|finding| locate(finding, &rules)))
        .collect()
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

fn missing_scripts(catalog: &Catalog) -> Vec<Diagnostic> {
    let items = catalog.items().iter().map(|it| (it.script(), &it.id));
    let mobiles = catalog.mobiles().iter().map(|it| (it.script(), &it.id));
    let mut warnings = missing_in(catalog, Kind::Item, "items", items);
    warnings.extend(missing_in(catalog, Kind::Mobile, "mobiles", mobiles));
    warnings.extend(missing_abilities(catalog));
    warnings.extend(missing_spells(catalog));
    warnings.extend(unknown_spells_in_books(catalog));
    warnings
}

/// One warning for each name.
fn missing_abilities(catalog: &Catalog) -> Vec<Diagnostic> {
    let mut known = BTreeSet::new();
    let mut is_missing = |name: &String| {
        let path = format!("abilities/{name}.lua");
        known.insert(name.clone()) && !catalog.scripts().contains_key(&path)
    };
    let mut missing = Vec::new();
    for mobile in catalog.mobiles() {
        for name in mobile
            .abilities
            .iter()
            .flatten()
            .filter(|it| is_missing(it))
        {
            let origin = catalog.origin(Kind::Mobile, &mobile.id, "abilities");
            missing.push((name, origin.map(|it| it.location)));
        }
    }
    for (index, class) in catalog.classes().enumerate() {
        for name in class.abilities.iter().filter(|it| is_missing(it)) {
            let key = format!("class.{index}.abilities");
            missing.push((name, catalog.locate("data/classes.toml", &key)));
        }
    }
    let warnings = missing.into_iter().map(|(name, location)| {
        let message = format!("there is no ability `{name}`, so it is never used");
        let help = format!("write `scripts/abilities/{name}.lua`, or mend the name");
        let mut warning = Diagnostic::warning("unknown-script", message).with_help(help);
        warning.location = location;
        warning
    });
    warnings.collect()
}

fn missing_spells(catalog: &Catalog) -> impl Iterator<Item = Diagnostic> {
    let spells = catalog.spells().iter().enumerate();
    let missing =
        spells.filter(|(_, it)| it.enabled && !catalog.scripts().contains_key(&script_path(it)));
    missing.map(|(index, spell)| {
        let message = format!(
            "the spell `{}` has no script, so it cannot be cast",
            spell.key
        );
        let help = format!("write `scripts/{}`, or mend the key", script_path(spell));
        let mut warning = Diagnostic::warning("unknown-script", message).with_help(help);
        warning.location = catalog.locate("data/spells.toml", &format!("spell.{index}.key"));
        warning
    })
}

/// One warning for each name.
fn unknown_spells_in_books(catalog: &Catalog) -> impl Iterator<Item = Diagnostic> {
    let mut known = BTreeSet::new();
    catalog.items().iter().filter_map(move |item| {
        let message = match item.tags.as_ref()?.get(SPELLS_TAG)? {
            _ if !is_book(item.item_id) || catalog.spells().is_empty() => return None,
            Value::Text(names) => {
                format!("there is no spell `{}`", spells_named(catalog, names).1?)
            }
            _ => "the tag `spells` is not a text".to_owned(),
        };
        known.insert(message.clone()).then_some(())?;
        let help = "name keys of `data/spells.toml`, `circle N` or `all`, with commas between them";
        let mut warning = Diagnostic::warning("unknown-id", message).with_help(help);
        warning.location = (catalog.origin(Kind::Item, &item.id, "tags")).map(|it| it.location);
        Some(warning)
    })
}

/// One warning for each name, at the first template that uses it.
fn missing_in<'a>(
    catalog: &Catalog,
    kind: Kind,
    folder: &str,
    templates: impl Iterator<Item = (Option<&'a str>, &'a String)>,
) -> Vec<Diagnostic> {
    let mut users = BTreeMap::new();
    for (script, id) in templates {
        users.extend(
            script
                .filter(|it| !users.contains_key(it))
                .map(|script| (script, id)),
        );
    }
    for path in catalog.scripts().keys() {
        if let Some((home, file)) = path.split_once('/')
            && let Some((name, _)) = file.rsplit_once('.').filter(|_| home == folder)
        {
            users.remove(name);
        }
    }
    let warnings = users.into_iter().map(|(script, user)| {
        let message = format!("there is no script `{script}`, so its {folder} do nothing");
        let mut warning = Diagnostic::warning("unknown-script", message).with_help(format!(
            "write `scripts/{folder}/{script}.lua`, or mend the name"
        ));
        warning.location = (catalog.origin(kind, user, "script_id")).map(|it| it.location);
        warning
    });
    warnings.collect()
}

/// One warning for each function that a gump's file names and its script never mentions.
fn missing_gump_functions(catalog: &Catalog) -> Vec<Diagnostic> {
    let words = |text| str::split(text, |it: char| it != '_' && !it.is_ascii_alphanumeric());
    let scripts: BTreeMap<_, _> = (catalog.scripts().iter())
        .filter_map(|(path, text)| Some((path.strip_prefix("gumps/")?.rsplit_once('.')?.0, text)))
        .collect();
    let mut warnings = Vec::new();
    for gump in catalog.gumps() {
        let script = scripts.get(gump.id.as_str());
        let mut known: BTreeSet<_> = script.into_iter().flat_map(|text| words(text)).collect();
        // Its table may inherit from any other.
        if known.contains("__index") {
            continue;
        }
        for (name, location) in gump.functions.iter().filter(|(name, _)| known.insert(name)) {
            let (id, location) = (&gump.id, location.clone());
            let message = format!("`scripts/gumps/{id}.lua` has no function `{name}`");
            let help = format!("write `function {id}.{name}` there, or mend the name");
            warnings.push(
                Diagnostic::warning("unknown-script", message)
                    .at(location)
                    .with_help(help),
            );
        }
    }
    warnings
}

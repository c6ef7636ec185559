//! `data/frameworks/`: reading them, and holding item templates and scripts to them.

mod character;
mod items;

use std::collections::{BTreeMap, BTreeSet};

use moongate_content::{Settings, Severity};
use moongate_rules::{Framework, Rulebook};

use crate::catalog::{CHARACTER, Frameworks, Templates};
use crate::files::Place;
use crate::report::{Added, Report};
use crate::{Catalog, ItemTemplate, rule_script_name, tree};

const FOLDER: &str = "data/frameworks/";
const USUAL_CHARACTER: &str = include_str!("frameworks/character.toml");
const MAX_FRAMEWORKS: usize = 256;

/// Reports at the paths of one framework. The usual `character` has no file, and no mistakes.
struct Site<'r, 'f> {
    file: Option<usize>,
    report: &'r mut Report<'f>,
}

impl Site<'_, '_> {
    fn add(
        &mut self,
        severity: Severity,
        path: &[&str],
        code: &'static str,
        message: String,
    ) -> Option<Added<'_>> {
        let file = self.file?;
        let span = tree::span(&self.report.files[file], path);
        Some(self.report.add_at(file, span, severity, code, message))
    }

    fn error(&mut self, path: &[&str], message: String, help: impl Into<Option<String>>) {
        if let Some(added) = self.add(Severity::Error, path, "invalid-value", message) {
            added.help(help.into());
        }
    }

    fn idle(&mut self, path: &[&str], message: String, help: impl Into<Option<String>>) {
        if let Some(added) = self.add(Severity::Warning, path, "without-effect", message) {
            added.help(help.into());
        }
    }
}

pub(super) fn compile(
    items: &Templates<ItemTemplate>,
    settings: &Settings,
    report: &mut Report<'_>,
) -> Frameworks {
    let files = claim(report);
    let (mut frameworks, mut kinds) = (Vec::new(), vec![Catalog::ITEM_KIND]);
    for (id, &file) in &files {
        match read(id, file, report) {
            Some(framework) => frameworks.push(framework),
            // Lists of it are not wrong too.
            None => kinds.push(id),
        }
    }
    if !files.contains_key(CHARACTER) {
        let usual = toml::from_str(USUAL_CHARACTER);
        frameworks.push(usual.expect("the usual rules are well formed"));
    }
    for framework in &frameworks {
        let file = files.get(&framework.id).copied();
        check_scripts(framework, &mut Site { file, report });
    }
    let character = frameworks.iter().find(|it| it.id == CHARACTER).cloned();
    let book = Rulebook::with_kinds(frameworks, &kinds);
    let mut is_character_sound = true;
    for problem in book.as_ref().err().into_iter().flat_map(|it| &it.problems) {
        let id = problem.framework.as_deref().unwrap_or_default();
        is_character_sound &= id != CHARACTER;
        if let Some(&file) = files.get(id) {
            report.add(tree::locate(&report.files[file], problem));
        }
    }
    if let Some(character) = character.filter(|_| is_character_sound) {
        let file = files.get(CHARACTER).copied();
        character::check(&character, settings, &mut Site { file, report });
        items::check_effects(&character, items, report);
    }
    let book = book.unwrap_or_default();
    let entries = items::entries(&book, items);
    for framework in book.frameworks() {
        let file = files.get(&framework.id).copied();
        items::check_fields(framework, &entries, &mut Site { file, report });
    }
    Frameworks { book, entries }
}

/// The file of each id.
fn claim(report: &mut Report<'_>) -> BTreeMap<String, usize> {
    let claimed = report.claim_where(|file| file.key.starts_with(FOLDER));
    let mut files = BTreeMap::new();
    for file in claimed {
        let (top, id) = (Place::top(file), report.files[file].stem().to_lowercase());
        if files.len() == MAX_FRAMEWORKS {
            let message = format!("a root has at most {MAX_FRAMEWORKS} frameworks");
            report.error(top, "too-many", message);
            break;
        }
        match files.get(&id) {
            Some(first) => {
                report.duplicate(top, Place::top(*first), format!("the framework `{id}`"))
            }
            None => drop(files.insert(id, file)),
        }
    }
    files
}

fn read(id: &str, index: usize, report: &mut Report<'_>) -> Option<Framework> {
    let file = Some(&report.files[index]).filter(|file| !file.is_damaged)?;
    let mut tree = (tree::parse(file).map_err(|error| report.add(*error))).ok()?;
    if let Some(top) = tree.as_object_mut() {
        top.entry("id").or_insert(id.into());
    }
    let read = Framework::read(tree);
    for problem in &read.problems {
        report.add(tree::locate(file, problem));
    }
    let framework = read.value?;
    if framework.id != id {
        let message = format!("a framework's id is its file's name in lower case, here `{id}`");
        let file = Some(index);
        Site { file, report }.error(&["id"], message, None);
        return None;
    }
    Some(framework)
}

fn check_scripts(framework: &Framework, site: &mut Site<'_, '_>) {
    let files = site.report.files.iter();
    let known: BTreeSet<_> = files
        .filter(|file| file.key.starts_with("scripts/"))
        .filter_map(|file| rule_script_name(file.path.split_once('/')?.1))
        .collect();
    let mut check = |path: &[&str], script: &Option<String>| {
        let Some(script) = script else { return };
        let help = match rule_script_name(script) {
            Some(name) if known.contains(name) => return,
            Some(name) => (site.report.suggestion(name, known.iter().copied()))
                .unwrap_or_else(|| format!("write `scripts/rules/{name}.lua`")),
            None => "name a file of `scripts/rules/`, as in \"rules/guard.lua\"".to_owned(),
        };
        site.error(path, format!("there is no script `{script}`"), help);
    };
    check(&["constructor"], &framework.constructor);
    for (position, derived) in framework.derived.iter().enumerate() {
        check(
            &["derived", &position.to_string(), "script"],
            &derived.script,
        );
    }
}

//! `config/lint.toml`, and the names that it and the entries allow or deny.

use moongate_templates::books::Language;
use moongate_templates::content::{LintFile, LintThresholds, Model};
use moongate_templates::{Catalog, Diagnostic, Location, Severity};

use crate::Rule;
use crate::subject::{self, Subject};
use crate::words::Words;

const PATH: &str = "config/lint.toml";

/// What a root asks of the lint.
pub struct Config {
    file: LintFile,
    pub(crate) words: Words,
}

impl Config {
    /// Reads the root's `config/lint.toml`, if it has one.
    ///
    /// # Errors
    ///
    /// The file has a mistake, or it or an entry names a rule that does not exist.
    pub fn of(catalog: &Catalog) -> Result<Self, Vec<Diagnostic>> {
        let (path, text) = catalog.file_text(PATH).unwrap_or_default();
        if let Some((start, damage)) = text.match_indices(char::REPLACEMENT_CHARACTER).next() {
            let error = Diagnostic::error("encoding", "the file is not UTF-8")
                .at(Location::new(path, text, start..start + damage.len()))
                .with_help("save it again with the encoding UTF-8");
            return Err(vec![error]);
        }
        let parsed = LintFile::parse(text);
        let mut errors = Vec::new();
        for problem in parsed.problems {
            let mut error = Diagnostic::error(problem.code, problem.message);
            error.help = problem.help;
            errors.push(error.at(Location::new(path, text, problem.span)));
        }
        let file = parsed
            .value
            .filter(|_| errors.is_empty())
            .unwrap_or_default();

        let locate = |key: &str| catalog.locate(path, key);
        errors.extend(misnamed(&file.allow, &file.deny, locate));
        for (index, files) in file.files.iter().enumerate() {
            let locate = |key: &str| locate(&format!("files.{index}.{key}"));
            errors.extend(misnamed(&files.allow, &files.deny, locate));
        }
        for entry in subject::all(catalog) {
            let locate = |key: &str| entry.locate(catalog, &format!("lint.{key}"));
            errors.extend(misnamed(&entry.own.allow, &entry.own.deny, locate));
        }

        let modifier = &file.thresholds.hit_modifier;
        if *modifier != LintThresholds::default().hit_modifier
            && catalog.character_rules().modifier(modifier).is_none()
        {
            let message = format!("the framework `character` has no modifier `{modifier}`");
            let mut error = Diagnostic::error("unknown-id", message);
            error.location = locate("thresholds.hit_modifier");
            errors.push(error);
        }

        let mut languages = Vec::new();
        for (index, code) in file.languages.iter().enumerate() {
            match Language::from_code(code).filter(|it| Words::exist(*it, &file)) {
                Some(language) => languages.push(language),
                None => {
                    let message = format!("there are no word lists for `{code}`");
                    let mut error = Diagnostic::error("invalid-value", message)
                        .with_help("`eng` and `ita` are built in; write others under `[words]`");
                    error.location = locate(&format!("languages.{index}"));
                    errors.push(error);
                }
            }
        }
        if !errors.is_empty() {
            return Err(errors);
        }
        if languages.is_empty() {
            languages.extend(Language::ALL);
        }
        let words = Words::of(&languages, &file);
        Ok(Self { file, words })
    }

    pub(crate) fn thresholds(&self) -> &LintThresholds {
        &self.file.thresholds
    }

    /// How grave a finding is, or `None` if it is allowed. The nearest to speak of the rule decides:
    /// the entry, those around it, its file, the root.
    pub(crate) fn severity(
        &self,
        rule: &Rule,
        subjects: &[&Subject<'_>],
        file: &str,
    ) -> Option<Severity> {
        let entries = subjects.iter().flat_map(|subject| subject.levels());
        let files = (self.file.files.iter().rev())
            .filter(|files| files.paths.iter().any(|path| is_within(file, path)));
        let lists = (entries.map(|it| (&it.allow, &it.deny)))
            .chain(files.map(|it| (&it.allow, &it.deny)))
            .chain([(&self.file.allow, &self.file.deny)]);
        for (allow, deny) in lists {
            if names(allow, rule) {
                return None;
            } else if names(deny, rule) {
                return Some(Severity::Error);
            }
        }
        Some(rule.severity)
    }
}

fn names(list: &[String], rule: &Rule) -> bool {
    list.iter().any(|name| Rule::named(name) == Some(rule))
}

fn is_within(file: &str, path: &str) -> bool {
    let mut parts = file.split('/');
    (path.split(['/', '\\']))
        .filter(|part| !matches!(*part, "" | "."))
        .all(|part| parts.next().is_some_and(|it| it.eq_ignore_ascii_case(part)))
}

/// The names that are no rule's, and those that are both allowed and denied.
fn misnamed(
    allow: &[String],
    deny: &[String],
    locate: impl Fn(&str) -> Option<Location>,
) -> Vec<Diagnostic> {
    let mut errors = Vec::new();
    for (key, list) in [("allow", allow), ("deny", deny)] {
        for (index, name) in list.iter().enumerate() {
            let mut error = match Rule::named(name) {
                None => Diagnostic::error("unknown-rule", format!("there is no rule `{name}`"))
                    .with_help(Rule::hint(name)),
                Some(rule) if key == "deny" && names(allow, rule) => {
                    Diagnostic::error("conflict", format!("`{name}` is both allowed and denied"))
                }
                Some(_) => continue,
            };
            error.location = locate(&format!("{key}.{index}"));
            errors.push(error);
        }
    }
    errors
}

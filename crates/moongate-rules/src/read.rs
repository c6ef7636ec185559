//! Reads the model from a JSON tree, going on after a mistake to find the others.

use schemars::{JsonSchema, generate::SchemaSettings};
use serde::de::DeserializeOwned;
use serde_json::Value as Json;
use serde_path_to_error::Segment;

use crate::problem::{At, closest, suggestion};
use crate::{Invalid, Problem};

/// Each mistake costs one more reading of the whole.
const MAX_ATTEMPTS: usize = 64;

/// What came of reading a framework or a scenario.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Read<T> {
    /// `None` if any problem is more than a warning.
    pub value: Option<T>,
    /// Errors and warnings.
    pub problems: Vec<Problem>,
}

impl<T> Read<T> {
    /// The value, unless there is an error or a warning.
    ///
    /// # Errors
    ///
    /// Every problem.
    pub fn into_result(self) -> Result<T, Invalid> {
        let problems = self.problems;
        (self.value.filter(|_| problems.is_empty())).ok_or(Invalid { problems })
    }
}

/// Serde stops at the first mistake, so the value at fault is taken out and the rest read again.
pub(crate) fn read<T: DeserializeOwned>(mut tree: Json, is_strict: bool) -> Read<T> {
    if let Some(top) = tree.as_object_mut() {
        top.remove("$schema");
    }
    let mut findings = Findings::default();
    for _ in 0..MAX_ATTEMPTS {
        let error = match serde_path_to_error::deserialize(&tree) {
            Ok(value) => {
                let problems = findings.problems;
                let value = problems.iter().all(|it| it.is_warning).then_some(value);
                return Read { value, problems };
            }
            Err(error) => error,
        };
        let steps = error.path().iter().map_while(|segment| match segment {
            Segment::Seq { index } => Some(index.to_string()),
            Segment::Map { key } => Some(key.clone()),
            _ => None,
        });
        let at = At(steps.collect());
        findings.note(&at, &error.inner().to_string(), is_strict);
        if take_out(&mut tree, &at.0).is_none() {
            break;
        }
        findings.taken_out.push(at);
    }
    let mut problems = findings.problems;
    if problems.iter().all(|it| it.is_warning) {
        let message = format!("there are more than {MAX_ATTEMPTS} unknown keys");
        problems.push(Problem::new(&At::default(), "too-many", message));
    }
    Read {
        value: None,
        problems,
    }
}

#[derive(Default)]
struct Findings {
    problems: Vec<Problem>,
    taken_out: Vec<At>,
    /// What an unknown key was probably meant to be, and the index of its problem.
    meant: Vec<(At, usize)>,
}

impl Findings {
    fn note(&mut self, at: &At, message: &str, is_strict: bool) {
        if let Some(rest) = message.strip_prefix("unknown field `") {
            self.unknown_key(at, rest, is_strict);
        } else if let Some(key) = message.strip_prefix("missing field `") {
            self.missing_key(&at.then(key.trim_end_matches('`')));
        } else {
            let message = in_plain_words(message);
            (self.problems).push(Problem::new(at, "invalid-value", message));
        }
    }

    fn unknown_key(&mut self, at: &At, expected: &str, is_strict: bool) {
        let (key, table) = at.0.split_last().map_or(("", &[][..]), |(a, b)| (a, b));
        let expected = expected.rsplit_once("expected ").map_or("", |it| it.1);
        let known = || expected.split('`').skip(1).step_by(2);
        if let Some(meant) = closest(key, known()) {
            (self.meant).push((At(table.to_vec()).then(meant), self.problems.len()));
        }
        let is_plain = |key: &&str| !key.contains(char::is_uppercase);
        let plain: Vec<_> = known().filter(is_plain).collect();
        let all = || format!("expected one of `{}`", plain.join("`, `"));
        self.problems.push(Problem {
            help: Some(suggestion(key, known()).unwrap_or_else(all)),
            is_warning: !is_strict,
            ..Problem::new(at, "unknown-key", format!("unknown key `{key}`"))
        });
    }

    /// One that was misspelt or wrong has been reported already.
    fn missing_key(&mut self, at: &At) {
        if let Some((_, index)) = self.meant.iter().find(|(meant, _)| meant.0 == at.0) {
            self.problems[*index].is_warning = false;
        } else if !self.taken_out.iter().any(|taken| taken.0 == at.0) {
            let message = format!("Required: `{}` is missing", at.0.join("."));
            self.problems.push(Problem::new(at, "missing-key", message));
        }
    }
}

fn in_plain_words(message: &str) -> String {
    let Some((found, expected)) = message.rsplit_once(", expected ") else {
        return message.replace("duplicate field", "two spellings of the key");
    };
    let expected = match expected {
        "i32" => "a whole number of up to 9 digits",
        "u32" | "usize" => "a whole number from 0",
        "a string" => "text in quotes",
        "a sequence" => "a list",
        "a boolean" => "true or false",
        table if table == "a map" || table.starts_with("struct ") => "a table",
        other => other,
    };
    let found = found
        .replacen("unknown variant", "unknown name", 1)
        .replacen("type: map", "type: table", 1)
        .replacen("type: sequence", "type: list", 1);
    format!("{found}, expected {expected}")
}

/// An element of a list takes those after it along, since their positions would change.
fn take_out(tree: &mut Json, path: &[String]) -> Option<()> {
    let (last, steps) = path.split_last()?;
    let parent = steps.iter().try_fold(tree, |tree, step| match tree {
        Json::Array(list) => list.get_mut(step.parse::<usize>().ok()?),
        other => other.get_mut(step),
    })?;
    match parent {
        Json::Array(list) => list.truncate(last.parse().ok()?),
        other => drop(other.as_object_mut()?.remove(last)?),
    }
    Some(())
}

/// Draft 7, with every definition in place.
pub(crate) fn schema<T: JsonSchema>() -> Json {
    let settings = SchemaSettings::draft07().with(|it| it.inline_subschemas = true);
    let generator = settings.into_generator();
    generator.into_root_schema_for::<T>().to_value()
}

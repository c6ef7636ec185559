//! Rules scenarios: a framework is tried by itself, with no game.

use moongate_game::{ScriptLevel, run_rules_scenario};
use moongate_templates::rules::Problem;
use moongate_templates::{Diagnostic, Location, RulesScenario};

use crate::{Failure, Outcome, Root, Scenario, Verdict};

/// Only a script's `math.random` uses it.
const SEED: u64 = 1;

pub(crate) fn run(scenario: &Scenario, root: &Root, seed: Option<u64>) -> Outcome {
    let file = match RulesScenario::parse(&scenario.file, &scenario.text) {
        Ok(file) => file,
        Err(mistakes) => return Verdict::Invalid(mistakes).into(),
    };
    let whole_file = |message: String| {
        Diagnostic::error("script", message).at(Location::whole_file(&scenario.file))
    };
    let ran = run_rules_scenario(&root.catalog, file.scenario(), seed.unwrap_or(SEED));
    let (verdict, log) = match ran {
        Ok(ran) => ran,
        Err(error) => return Verdict::Invalid(vec![whole_file(error.to_string())]).into(),
    };
    let logged = |is_wanted: fn(ScriptLevel) -> bool| {
        let lines = log.iter().filter(move |line| is_wanted(line.level));
        lines.map(|line| format!("scripts/{line}"))
    };
    let script_error = logged(|level| level > ScriptLevel::Warning).next();
    let problems = verdict.err().map_or_else(Vec::new, |it| it.problems);
    let failed = |diagnostic, problem: Option<&Problem>, expected: &str, actual: &str| {
        Verdict::Failed(Box::new(Failure {
            diagnostic,
            step: problem.and_then(step),
            expected: expected.to_owned(),
            actual: actual.to_owned(),
            last_seen: Vec::new(),
        }))
    };
    let verdict = match (problems.first(), &script_error) {
        (None, None) => Verdict::Passed,
        (problem, Some(error)) => {
            let located = problem
                .filter(|it| it.code == "script")
                .map(|it| file.locate(it));
            let diagnostic = located.unwrap_or_else(|| whole_file("a script failed".into()));
            failed(diagnostic, problem, "no error in a script", error)
        }
        (Some(it), None) => match &it.mismatch {
            Some((expected, actual)) => failed(file.locate(it), Some(it), expected, actual),
            None if matches!(it.code, "refused" | "script") => {
                failed(file.locate(it), Some(it), "no refusal", &it.message)
            }
            None => Verdict::Invalid(problems.iter().map(|it| file.locate(it)).collect()),
        },
    };
    let mut warnings: Vec<_> = logged(|level| level == ScriptLevel::Warning).collect();
    warnings.sort();
    warnings.dedup();
    let id = file.scenario().id.as_deref().unwrap_or_default();
    Outcome {
        description: id.replace(char::is_control, " "),
        warnings,
        ..verdict.into()
    }
}

/// The action that a problem is in, from 1.
fn step(problem: &Problem) -> Option<usize> {
    match &problem.path[..] {
        [key, position, ..] if key == "actions" => Some(position.parse::<usize>().ok()? + 1),
        _ => None,
    }
}

//! The results for people.

use std::time::Duration;

use clap::builder::styling::AnsiColor;
use moongate_scenario::{Line, Verdict};

use super::{Case, Status, count};
use crate::output::counted;

/// Printed as soon as the case is done.
pub(super) fn line(case: &Case, colour: bool) -> String {
    let (word, hue) = match case.status {
        Status::Passed => ("ok    ", AnsiColor::Green),
        Status::Failed => ("FAILED", AnsiColor::Red),
        Status::Error => ("ERROR ", AnsiColor::Red),
    };
    let style = if colour {
        hue.on_default().bold()
    } else {
        Default::default()
    };
    let heading = format!(
        "{style}{word}{style:#} {:<24} {}",
        case.name, case.outcome.description
    );
    let warnings = case
        .outcome
        .warnings
        .iter()
        .map(|it| format!("\n       warning: {it}"));
    format!(
        "{}{}{}",
        heading.trim_end(),
        warnings.collect::<String>(),
        indented(&case.outcome.transcript)
    )
}

/// Why each case that did not pass did not, and the totals.
pub(super) fn conclusion(cases: &[Case], took: Duration, colour: bool) -> String {
    let unsound = cases.iter().filter(|case| case.status != Status::Passed);
    let details: String = unsound
        .map(|case| format!("\n{}\n", details(case, colour)))
        .collect();
    let (passed, failed) = (count(cases, Status::Passed), count(cases, Status::Failed));
    let errors = counted(count(cases, Status::Error), "error");
    format!(
        "{details}\n{passed} passed, {failed} failed, {errors} in {:.2} s",
        took.as_secs_f64()
    )
}

pub(super) fn details(case: &Case, colour: bool) -> String {
    let mut text = match &case.outcome.verdict {
        Verdict::Passed => format!("error: {}: {}", case.name, headline(case)),
        Verdict::Invalid(errors) => {
            let rendered: Vec<_> = errors.iter().map(|it| it.render(colour)).collect();
            rendered.join("\n\n")
        }
        Verdict::Failed(failure) => {
            let (expected, actual) = (&failure.expected, &failure.actual);
            let mut text = format!(
                "{}\n  expected: {expected}\n    actual: {actual}",
                failure.diagnostic.render(colour)
            );
            if !failure.last_seen.is_empty() {
                text += &format!("\n  last seen:{}", indented(&failure.last_seen));
            }
            text
        }
    };
    if let Some(seed) = case.outcome.seed {
        let quote = if case.name.contains(' ') { "\"" } else { "" };
        text += &format!(
            "\n  all of it: mgctl test {quote}{}{quote} --seed {seed} --transcript",
            case.name
        );
    }
    text
}

/// Why a case did not pass, in one line.
pub(super) fn headline(case: &Case) -> String {
    match &case.outcome.verdict {
        Verdict::Passed => format!("a script warned: {}", case.outcome.warnings.join("; ")),
        Verdict::Failed(it) => format!(
            "{}; expected: {}; actual: {}",
            it.diagnostic.message, it.expected, it.actual
        ),
        Verdict::Invalid(errors) => errors
            .first()
            .map(|it| it.message.clone())
            .unwrap_or_default(),
    }
}

fn indented(lines: &[Line]) -> String {
    lines.iter().map(|line| format!("\n    {line}")).collect()
}

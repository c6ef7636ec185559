//! The results for programs. They hold no real time, so the same run gives the same bytes.

use moongate_scenario::{Line, Verdict};
use serde_json::{Value, json};

use super::{Case, Status, count};

pub(super) fn report(cases: &[Case], with_transcripts: bool) -> Value {
    let scenarios: Vec<_> = cases.iter().map(|it| case(it, with_transcripts)).collect();
    json!({
        "passed": count(cases, Status::Passed),
        "failed": count(cases, Status::Failed),
        "errors": count(cases, Status::Error),
        "scenarios": scenarios,
    })
}

fn case(case: &Case, with_transcript: bool) -> Value {
    let outcome = &case.outcome;
    let mut object = json!({
        "name": case.name,
        "file": case.file,
        "description": outcome.description,
        "status": match case.status {
            Status::Passed => "passed",
            Status::Failed => "failed",
            Status::Error => "error",
        },
        "seed": outcome.seed,
        "warnings": outcome.warnings,
        "failure": null,
        "errors": [],
    });
    match &outcome.verdict {
        Verdict::Passed => {}
        Verdict::Invalid(errors) => object["errors"] = json!(errors),
        Verdict::Failed(failure) => {
            let shown = &mut object["failure"];
            *shown = json!(failure.diagnostic);
            shown["step"] = json!(failure.step);
            shown["expected"] = json!(failure.expected);
            shown["actual"] = json!(failure.actual);
            shown["last_seen"] = lines(&failure.last_seen);
        }
    }
    if with_transcript {
        object["transcript"] = lines(&outcome.transcript);
    }
    object
}

fn lines(lines: &[Line]) -> Value {
    let line = |it: &Line| json!({ "seconds": it.time.as_secs_f64(), "player": it.player, "text": it.text });
    lines.iter().map(line).collect()
}

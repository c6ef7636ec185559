//! Play scenarios. A file is read into a [`Plan`], with every name checked, and then acted out on a
//! [`Stage`] by clients that send what players' would.

mod actions;
mod expectations;
mod gumps;
mod handling;
mod plan;
mod reading;
mod shopping;
mod stage;
mod staging;
mod things;
mod transcript;
mod walking;
mod words;

use std::time::Duration;

use moongate_templates::{Diagnostic, Location};

use self::plan::{Action, Plan, Span, Step};
use self::stage::{MOMENT, Stage};
use crate::{Failure, Outcome, Root, Scenario, Verdict};

/// Why a scenario cannot go on.
struct Trouble {
    code: &'static str,
    message: String,
    expected: String,
    actual: String,
    /// Where it is narrower than the step's action.
    span: Option<Span>,
}

type Played<T = ()> = Result<T, Box<Trouble>>;

fn trouble<T>(
    code: &'static str,
    message: impl Into<String>,
    expected: impl Into<String>,
    actual: impl Into<String>,
) -> Played<T> {
    Err(Box::new(Trouble {
        code,
        message: message.into(),
        expected: expected.into(),
        actual: actual.into(),
        span: None,
    }))
}

/// Gives a trouble its place in the file, unless it has one.
fn at(span: &Span) -> impl FnOnce(Box<Trouble>) -> Box<Trouble> {
    move |mut trouble| {
        trouble.span.get_or_insert_with(|| span.clone());
        trouble
    }
}

pub(crate) fn run(scenario: &Scenario, root: &Root, seed: Option<u64>) -> Outcome {
    let plan = match reading::read(scenario, &root.catalog) {
        Ok(plan) => plan,
        Err(mistakes) => return Verdict::Invalid(mistakes).into(),
    };
    let seed = seed.unwrap_or(plan.seed);
    let mut outcome = Outcome {
        description: words::one_line(&plan.description),
        seed: Some(seed),
        ..Verdict::Passed.into()
    };
    match Stage::new(root, seed) {
        Ok(mut stage) => {
            if let Err(trouble) = stage.perform(&plan) {
                let mut failure = failure(scenario, *trouble, stage.step);
                failure.last_seen = stage.last_seen();
                outcome.verdict = Verdict::Failed(failure);
            }
            (outcome.transcript, outcome.warnings) = stage.transcript.finish();
        }
        Err(trouble) => outcome.verdict = Verdict::Failed(failure(scenario, *trouble, None)),
    }
    outcome
}

fn failure(scenario: &Scenario, trouble: Trouble, step: Option<usize>) -> Box<Failure> {
    let message = match step {
        Some(number) => format!("step {number}: {}", trouble.message),
        None => trouble.message,
    };
    let location = locate(scenario, trouble.span.unwrap_or_default());
    Box::new(Failure {
        diagnostic: Diagnostic::error(trouble.code, message).at(location),
        step,
        expected: words::one_line(&trouble.expected),
        actual: words::one_line(&trouble.actual),
        last_seen: Vec::new(),
    })
}

/// An empty span at the very start stands for the whole file.
fn locate(scenario: &Scenario, span: Span) -> Location {
    match span.end {
        0 => Location::whole_file(&scenario.file),
        _ => Location::new(&scenario.file, &scenario.text, span),
    }
}

impl Stage {
    fn perform(&mut self, plan: &Plan) -> Played {
        self.observe()?;
        for player in &plan.players {
            self.admit(player).map_err(at(&player.span))?;
        }
        self.pass(MOMENT)?;
        for (step, number) in plan.steps.iter().zip(1..) {
            (self.step, self.actor) = (Some(number), step.player);
            self.take_step(step).map_err(at(&step.span))?;
        }
        Ok(())
    }

    fn take_step(&mut self, step: &Step) -> Played {
        let mut refusal = None;
        if let Some(action) = &step.action {
            self.begin_action(&step.summary);
            refusal = self.act(action)?.err();
            self.pass(MOMENT)?;
        }
        if let Some(why) = refusal.as_ref().filter(|_| !step.asks_about_refusal()) {
            let message = "the shard refused this; if it should, add `expect.refused = true`";
            return trouble("refused", message, "the action succeeds", why);
        }
        let mut waited = Duration::ZERO;
        loop {
            let verdict = self.judge(&step.expectations, refusal.as_deref());
            self.observe()?;
            match verdict {
                Err(unmet) if waited < step.within && unmet.code != "script" => {}
                Err(mut unmet) if !waited.is_zero() => {
                    unmet.message += &format!(" after {}", humantime::format_duration(waited));
                    return Err(unmet);
                }
                verdict => return verdict,
            }
            let moment = MOMENT.min(step.within - waited);
            match &step.action {
                Some(Action::Attack {
                    is_chased: true, ..
                }) => self.chase(moment)?,
                _ => self.pass(moment)?,
            }
            waited += moment;
        }
    }
}

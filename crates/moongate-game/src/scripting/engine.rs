//! `engine`, `dice` and `localization`.

use moongate_content::Value;
use moongate_script::{Api, Rest, Scalar, ScriptError};
use moongate_templates::CODENAME;
use moongate_values::Dice;

use crate::state::State;

/// Reading and rolling an expression, in instructions.
const DICE_COST: u64 = 100;

pub(super) fn declare(api: &mut Api<State>) {
    let mut engine = api.module("engine", "The server.");
    engine.constant("name", "`\"Moongate\"`.", "Moongate".to_owned());
    engine.constant(
        "version",
        "Its version.",
        env!("CARGO_PKG_VERSION").to_owned(),
    );
    engine.constant("codename", "The name of its release.", CODENAME.to_owned());
    let platform = std::env::consts::OS.to_owned();
    engine.constant(
        "platform",
        "`\"linux\"`, `\"macos\"` or `\"windows\"`.",
        platform,
    );

    let mut dice = api.module("dice", "Dice, written as in templates: `2d6+3`.");
    dice.action(
        "roll",
        &["expression"],
        "Rolls the dice. Raises if they are malformed.",
        |state, expression: String| {
            let dice: Dice = expression.parse().map_err(ScriptError::new)?;
            Ok(dice.roll(&mut state.rng))
        },
    )
    .cost(DICE_COST);
    dice.action(
        "try_roll",
        &["expression"],
        "Rolls the dice, or returns `nil` if they are malformed.",
        |state, expression: String| {
            let dice = expression.parse::<Dice>().ok();
            Ok(dice.map(|dice| dice.roll(&mut state.rng)))
        },
    )
    .cost(DICE_COST);

    let mut texts = api.module("localization", "The messages of `data/messages/`.");
    texts.query(
        "get",
        &["id", "..."],
        "The message in the shard's language, with `{0}`, `{1}` and so on filled in. Raises for an unknown id or too few values.",
        |state, (id, Rest(values)): (u32, Rest<Scalar>)| message(state, id, values),
    );
    texts.query(
        "text",
        &["id"],
        "The message as it is written, or `nil`.",
        |state, id: u32| Ok(state.wording(id).map(|it| it.as_str().to_owned())),
    );
    texts.query(
        "language",
        &[],
        "The code of the shard's language, such as `\"eng\"`.",
        |state, ()| Ok(state.settings().language().to_lowercase()),
    );
}

fn message(state: &State, id: u32, values: Vec<Scalar>) -> Result<String, ScriptError> {
    let unknown = || ScriptError::new(format!("there is no message {id}"));
    let wording = state.wording(id).ok_or_else(unknown)?;
    let (needed, given) = (wording.values(), values.len());
    if given < needed {
        return Err(ScriptError::new(format!(
            "message {id} takes {needed} values, not {given}"
        )));
    }
    let values = values.into_iter().map(|value| match value {
        Scalar::Bool(value) => Value::Bool(value),
        Scalar::Integer(value) => Value::Integer(value),
        Scalar::Float(value) => Value::Float(value),
        Scalar::Text(value) => Value::Text(value),
    });
    Ok(wording.format(&values.collect::<Vec<_>>()))
}

//! `book`: letters and books.

use std::collections::BTreeMap;

use moongate_books::{Value, Values};
use moongate_script::{Api, Scalar, ScriptError};
use moongate_values::Serial;

use super::values::Checked;
use crate::state::State;

/// Rendering, or laying out and sending, a text of the greatest length, in instructions.
const TEXT_COST: u64 = 1000;

type GivenValues = Option<Checked<BTreeMap<String, Scalar>>>;

pub(super) fn declare(api: &mut Api<State>) {
    let mut book = api.module("book", "Letters and books, from `templates/books/`.");
    book.action(
        "give",
        &["player", "template_id", "values"],
        "Makes a copy of a document in the player's backpack, even past its limits, and returns it.",
        give,
    )
    .cost(TEXT_COST);
    book.action(
        "write",
        &["item", "template_id", "player", "values"],
        "Replaces the text of a scroll or a book with a document, addressed to the player. Its graphic and its attachments stay.",
        write,
    )
    .cost(TEXT_COST);
    book.action(
        "open",
        &["item", "player"],
        "Shows the item's text, if the player may read it: a book at once, a parchment once this call returns or waits.",
        |state, (item, player): (Serial, Serial)| {
            let (item, player) = (state.need_item(item)?.0, state.need_mobile(player)?.0);
            Ok(state.open_document(player, item))
        },
    )
    .cost(TEXT_COST);
}

fn give(
    state: &mut State,
    (player, document, given): (Serial, String, GivenValues),
) -> Result<Option<Serial>, ScriptError> {
    let player = state.need_mobile(player)?.0;
    let made = state.give_document(player, &document, &values(given)?);
    Ok(Some(made.map_err(ScriptError::warning)?.serial()))
}

fn write(
    state: &mut State,
    (item, document, player, given): (Serial, String, Serial, GivenValues),
) -> Result<bool, ScriptError> {
    let (item, player) = (state.need_item(item)?.0, state.need_mobile(player)?.0);
    let written = state.write_document(item, &document, player, &values(given)?);
    written.map(|()| true).map_err(ScriptError::warning)
}

fn values(given: GivenValues) -> Result<Values, ScriptError> {
    let given = given.map(Checked::get).transpose()?.unwrap_or_default();
    let value = |scalar| match scalar {
        Scalar::Bool(value) => Value::Bool(value),
        Scalar::Integer(value) => Value::Integer(value),
        Scalar::Float(value) => Value::Float(value),
        Scalar::Text(value) => Value::Text(value),
    };
    Ok(given
        .into_iter()
        .map(|(name, it)| (name, value(it)))
        .collect())
}

//! The `rules` module: the fields and scores of mobiles, and the checks of any framework.

use std::collections::BTreeMap;

use moongate_script::{Api, Scalar, ScriptError, script_class};
use moongate_templates::rules::{Rolls, Values};
use moongate_values::Serial;
use moongate_world::may_wear;

use super::effect::BROADCAST_COST;
use super::values::require;
use crate::characters::inputs_of;
use crate::derived::{declare_element, scalar, table, value};
use crate::state::State;

/// Working out every field of a mobile, in instructions.
const FIELDS_COST: u64 = 2000;
const MAX_TEXT_BYTES: usize = 256;

type Table = BTreeMap<String, Scalar>;

script_class! {
    /// Why a framework says no.
    struct RulesRefusal {
        /// Such as `pointBuy.budget`.
        code: String,
        /// The pool or the input.
        subject: String,
        /// The reason in English.
        message: String,
    }
}

pub(super) fn declare(api: &mut Api<State>) {
    declare_element(api);
    let mut rules = api.module("rules", "Pools, modifiers and derived fields.");
    rules
        .query(
            "get",
            &["mobile", "field"],
            "An input, a modifier or a derived field of the `character` framework. `nil` for an NPC that wears no effects.",
            get,
        )
        .cost(FIELDS_COST);
    rules.query(
        "scores",
        &["mobile"],
        "The inputs that a character started with; none for one that was made before scores were kept.",
        |state, serial: Serial| Ok(state.find_mobile(serial).map(|(_, it)| table(&inputs_of(it)))),
    );
    rules
        .action(
            "set_scores",
            &["mobile", "scores"],
            "Changes starting scores, if their pools allow it; gains from play stay. Otherwise it is false, and logs why.",
            |state, (serial, scores): (Serial, Table)| {
                let is_short = |it: &Scalar| !matches!(it, Scalar::Text(it) if it.len() > MAX_TEXT_BYTES);
                require(scores.values().all(is_short), "a text has at most 256 bytes")?;
                let changed = state.set_scores(state.need_mobile(serial)?.0, &values(scores));
                changed.map(|()| true).map_err(ScriptError::warning)
            },
        )
        .cost(FIELDS_COST + BROADCAST_COST);
    rules.query(
        "is_choosing",
        &["mobile"],
        "Whether its player has yet to finish the gump for scores.",
        |state, serial: Serial| {
            Ok((state.find_mobile(serial)).is_some_and(|(id, _)| state.is_choosing_scores(id)))
        },
    );
    rules
        .query(
            "check",
            &["framework", "inputs"],
            "Why these inputs break the framework's pools or ranges; `nil` if they do not. Nothing counts as rolled.",
            check,
        )
        .cost(FIELDS_COST);
    rules.query(
        "effects",
        &["item"],
        "What it adds while worn, by the id of each modifier.",
        |state, serial: Serial| {
            let rules = state.catalog().character_rules();
            Ok(state.find_item(serial).map(|(_, item)| {
                let mut amounts = BTreeMap::new();
                for effect in state
                    .world
                    .entry(&item.nature)
                    .into_iter()
                    .flat_map(|it| &it.effects)
                {
                    if let Some((id, _)) = rules.modifier(&effect.modifier) {
                        *amounts.entry(id.clone()).or_insert(0) += i64::from(effect.amount);
                    }
                }
                amounts
            }))
        },
    );
    rules
        .query(
            "wear_refusal",
            &["mobile", "item"],
            "`SAME_NAME`, `LIST_CAP` or `LIST_FULL` if the list `worn` would refuse the item; else `nil`.",
            |state, (mobile, item): (Serial, Serial)| {
                let ((wearer, _), (id, item)) = (state.need_mobile(mobile)?, state.need_item(item)?);
                let refusal = may_wear(&state.world, wearer, Some(id), &item.nature).err();
                Ok(refusal.map(|why| why.code().to_owned()))
            },
        )
        .cost(100);
}

fn get(state: &State, (serial, field): (Serial, String)) -> Result<Option<Scalar>, ScriptError> {
    let fields = (state.find_mobile(serial)).and_then(|(id, _)| state.fields_of(id));
    match fields.as_ref().map(|fields| fields.get(&field)) {
        Some(None)
            if !state
                .catalog()
                .character_rules()
                .inputs
                .contains_key(&field) =>
        {
            Err(ScriptError::warning(format!("there is no field `{field}`")))
        }
        found => Ok(found.flatten().map(scalar)),
    }
}

fn check(
    state: &State,
    (id, inputs): (String, Table),
) -> Result<Option<RulesRefusal>, ScriptError> {
    let framework = state.catalog().rulebook().framework(&id);
    // A warning would give `nil`, which says that the inputs are good.
    let framework =
        framework.ok_or_else(|| ScriptError::new(format!("there is no framework `{id}`")))?;
    let refusal = framework.check(&values(inputs), &Rolls::new()).err();
    Ok(refusal.map(|it| RulesRefusal {
        code: it.code.to_owned(),
        subject: it.subject,
        message: it.message,
    }))
}

fn values(table: Table) -> Values {
    table.into_iter().map(|(id, it)| (id, value(it))).collect()
}

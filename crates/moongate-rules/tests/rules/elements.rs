use std::collections::BTreeMap;

use moongate_rules::serde_json::{Value as Json, json};
use moongate_rules::{Element, NoScripts, Rolls, Rulebook};

use crate::{book, book_with, values};

fn keeper(book: &Rulebook, inputs: Json) -> Element<'_> {
    (book.create("keeper", &values(inputs), Rolls::new(), &NoScripts)).unwrap()
}

/// The modifier after the action, or the code of its refusal.
fn with_charm(keeper: &mut Element<'_>, action: &str, charm: &str) -> String {
    let choices = BTreeMap::from([("charm".into(), charm.into())]);
    match keeper.act(action, &values(json!({})), &choices) {
        Ok(_) => keeper.fields()["mod_guard"].to_string(),
        Err(refusal) => refusal.code.to_owned(),
    }
}

#[test]
fn a_list_refuses_and_a_sum_is_clamped_only_at_the_end() {
    let book = book();
    let mut mira = keeper(&book, json!({}));
    for (action, charm, outcome) in [
        ("wear", "ring", "3"),
        ("wear", "band", "LIST_CAP"),
        ("wear", "cloak", "5"),
        ("wear", "spare", "SAME_NAME"),
        ("wear", "rag", "4"),
        ("wear", "cape", "LIST_FULL"),
        ("wear", "crown", "choice.unknown"),
        ("remove", "band", "NOT_IN_LIST"),
        ("remove", "ring", "1"),
        ("wear", "band", "2"),
    ] {
        assert_eq!(with_charm(&mut mira, action, charm), outcome, "{charm}");
    }
    assert_eq!(mira.fields()["ward"], 6.into());
}

#[test]
fn the_greatest_effect_may_be_a_loss() {
    let book = book_with(&[("keeper.modifiers.mod_guard.stack", json!("max"))]).unwrap();
    let mut mira = keeper(&book, json!({}));
    let worn = ["rag", "ring", "cape"].map(|charm| with_charm(&mut mira, "wear", charm));
    assert_eq!(worn, ["-2", "3", "3"]);
}

#[test]
fn a_list_without_effects_feeds_nothing() {
    let book = book_with(&[("keeper.lists.worn.effects", Json::Null)]).unwrap();
    assert_eq!(
        with_charm(&mut keeper(&book, json!({})), "wear", "ring"),
        "0"
    );
}

#[test]
fn a_cap_may_exclude_or_list_values() {
    for test in [json!({ "ne": "Ring" }), json!({ "in": ["Cloak"] })] {
        let book = book_with(&[("keeper.lists.worn.caps.0.where.slot", test)]).unwrap();
        let mut mira = keeper(&book, json!({}));
        let worn = ["rag", "cape", "band", "ring"].map(|it| with_charm(&mut mira, "wear", it));
        assert_eq!(worn, ["-2", "LIST_CAP", "-1", "2"]);
    }
}

#[test]
fn an_action_that_breaks_a_pool_changes_nothing() {
    let book = book();
    let mut mira = keeper(&book, json!({ "method": "budget", "might": 2, "wit": 5 }));
    let mut train = |by| mira.act("train", &values(json!({ "by": by })), &BTreeMap::new());
    assert_eq!(train(3).unwrap_err().code, "budget.total");
    assert_eq!(train(0).unwrap_err().code, "input.range");
    assert_eq!(train(2).unwrap()[1].to_string(), "add might 2");
    let fields = mira.fields();
    assert_eq!([&fields["hp"], &fields["guard"]], [&9.into(), &4.into()]);
}

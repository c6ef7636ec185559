//! A keeper tries on charms. Guard is worked out in Rust.

use std::collections::BTreeMap;

use moongate_rules::{Environment, Framework, Rolls, Rulebook, Value, Values, serde_json::json};

struct Formulas;

impl Environment for Formulas {
    fn derive(&self, script: &str, _: &str, _: &Value, fields: &Values) -> Result<Value, String> {
        let number = |name| fields.get(name).and_then(Value::as_integer).unwrap_or(0);
        match script {
            "guard" => Ok((10 + number("mod_guard")).into()),
            _ => Err(format!("there is no formula `{script}`")),
        }
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let keeper = json!({
        "id": "keeper",
        "modifiers": { "mod_guard": {
            "label": "Guard", "stack": "sum",
            "each": { "min": -3, "max": 3 }, "total": { "min": -5, "max": 5 }
        } },
        "lists": { "worn": {
            "of": "charm", "effects": true,
            "caps": [{ "label": "Rings", "where": { "slot": { "eq": "Ring" } }, "max": 1 }]
        } },
        "derived": [{ "field": "guard", "script": "guard" }],
        "actions": { "wear": { "writes": [{ "op": "list.add", "key": "worn" }] } }
    });
    let charm = json!({
        "id": "charm",
        "inputs": { "slot": { "options": ["Ring", "Cloak"] }, "effect": {}, "amount": {} },
        "effects": [{ "target": "effect", "amount": "amount" }],
        "content": [
            { "id": "ring", "parameters": { "slot": "Ring", "effect": "Guard", "amount": 2 } },
            { "id": "cloak", "parameters": { "slot": "Cloak", "effect": "Guard", "amount": 1 } }
        ]
    });
    let book = Rulebook::new([
        Framework::read(keeper).into_result()?,
        Framework::read(charm).into_result()?,
    ])?;

    let mut mira = book.create("keeper", &Values::new(), Rolls::new(), &Formulas)?;
    for charm in ["ring", "ring", "cloak"] {
        let choices = BTreeMap::from([("charm".into(), charm.into())]);
        match mira.act("wear", &Values::new(), &choices) {
            Ok(_) => println!("with the {charm}, guard is {}", mira.fields()["guard"]),
            Err(refusal) => println!("{refusal}"),
        }
    }
    Ok(())
}

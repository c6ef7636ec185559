//! Frameworks are written as JSON, and spoiled by setting one value.

#![allow(clippy::unwrap_used)]

mod elements;
mod mistakes;
mod pools;
mod scenarios;

use moongate_rules::serde_json::{self, Value as Json, json};
use moongate_rules::{Framework, Invalid, Rulebook, Values};

fn keeper() -> Json {
    json!({
        "id": "keeper",
        "inputs": {
            "might": { "min": 1, "max": 90, "default_value": 1 },
            "wit": { "default_value": 1 },
            "hp": { "min": 0, "default_value": 10 },
            "method": {
                "options": ["standard_array", "pointBuy", "manual", "budget", "roll"],
                "default_value": "manual"
            }
        },
        "pools": { "traits": {
            "inputs": ["might", "wit"],
            "method_input": "method",
            "methods": {
                "standard_array": { "values": [5, 2] },
                "point_buy": { "budget": 4, "min": 1, "max": 3, "costs": { "1": 0, "2": 1, "3": 3 } },
                "manual": { "min": 1, "max": 99 },
                "budget": { "total": 9, "min": 2, "max": 6 },
                "roll": { "dice": "3d6", "count": 2, "multiplier": 5 }
            }
        } },
        "modifiers": { "mod_guard": {
            "label": "Guard", "stack": "sum",
            "each": { "min": -3, "max": 3 }, "total": { "min": -5, "max": 5 }
        } },
        "lists": { "worn": {
            "of": "charm", "max": 3, "effects": true, "distinct_by": "name",
            "caps": [{ "label": "Rings", "where": { "slot": { "eq": "Ring" } }, "max": 1 }]
        } },
        "derived": [
            { "field": "guard", "add": ["mod_guard", "might"] },
            { "field": "ward", "add": ["guard", "guard"] }
        ],
        "actions": {
            "wear": { "writes": [{ "op": "list.add", "key": "worn" }] },
            "remove": { "writes": [{ "op": "list.remove", "key": "worn" }] },
            "train": {
                "inputs": { "by": { "min": 1, "max": 9 } },
                "writes": [
                    { "op": "add", "key": "hp", "value": -1 },
                    { "op": "add", "key": "might", "from": "by" }
                ]
            }
        }
    })
}

fn charm() -> Json {
    let preset = |id, name, slot, amount| json!({ "id": id, "name": name, "parameters": { "slot": slot, "effect": "Guard", "amount": amount } });
    json!({
        "id": "charm",
        "inputs": { "slot": { "options": ["Ring", "Cloak"] }, "effect": {}, "amount": {} },
        "effects": [{ "target": "effect", "amount": "amount" }],
        "content": [
            preset("ring", "Ring", "Ring", 3), preset("band", "Band", "Ring", 1),
            preset("cloak", "Cloak", "Cloak", 3), preset("spare", "Cloak", "Cloak", 1),
            preset("rag", "Rag", "Cloak", -2), preset("cape", "Cape", "Cloak", 1)
        ]
    })
}

/// The two frameworks with values set at paths such as `keeper.pools.traits`; null removes one.
fn book_with(changes: &[(&str, Json)]) -> Result<Rulebook, Invalid> {
    let mut both = json!({ "keeper": keeper(), "charm": charm() });
    for (path, value) in changes {
        let (parent, key) = path.rsplit_once('.').unwrap();
        let pointer = format!("/{}", parent.replace('.', "/"));
        let table = both.pointer_mut(&pointer).unwrap().as_object_mut().unwrap();
        match value {
            Json::Null => table.remove(key),
            _ => table.insert(key.into(), value.clone()),
        };
    }
    let read = |id| Framework::read(Json::clone(&both[id])).into_result();
    Rulebook::new([read("keeper")?, read("charm")?])
}

fn book() -> Rulebook {
    book_with(&[]).unwrap()
}

fn values(json: Json) -> Values {
    serde_json::from_value(json).unwrap()
}

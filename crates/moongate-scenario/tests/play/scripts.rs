//! Scripts at work in a game.

mod climate;
mod commands;
mod dialogs;
mod hooks;
mod items;
mod mistakes;
mod mobiles;
mod odd_calls;
mod places;
mod reload;

use std::sync::Arc;

use moongate_scenario::ClientId;
use moongate_templates::Catalog;

use crate::shard::{Shard, catalog};

/// Adds `lua EXPRESSION` to the console, and `note`, which remembers its arguments.
const INIT: &str = r#"
local notes = {}
local function show(value)
    if type(value) ~= "table" then return tostring(value) end
    local parts = {}
    for key, entry in pairs(value) do
        parts[#parts + 1] = (type(key) == "string" and key .. "=" or "") .. show(entry)
    end
    return "{" .. table.concat(parts, " ") .. "}"
end
local function line(...)
    local values = table.pack(...)
    for index = 1, values.n do values[index] = show(values[index]) end
    return table.concat(values, " ")
end
function note(...) notes[#notes + 1] = line(...) end
function take_notes()
    local text = table.concat(notes, "; ")
    notes = {}
    return text
end
commands.register("lua", { console = true }, function(_, words)
    local text = table.concat(words, " ")
    return line(assert(load("return " .. text) or load(text))())
end)
"#;

/// Four templates whose script is `thing`.
const THINGS: &str = "
[[item]]
id = 'stone'
item_id = 0x1870
name = 'stone'
weight = 1
movable = true
script_id = 'thing'
tags = { power = 3 }
[[item]]
id = 'tripwire'
base_id = 'stone'
watch_range = 2
[[item]]
id = 'magic_bag'
base_id = 'bag'
script_id = 'thing'
[[item]]
id = 'magic_robe'
base_id = 'robe'
script_id = 'thing'
";

/// The starter root with [`THINGS`], whose script has these lines after its first.
pub(crate) fn scripted(thing: &str, others: &[(&str, &str)]) -> Arc<Catalog> {
    let thing = format!("thing = {{}}\n{thing}");
    let files = [
        ("scripts/init.lua", INIT),
        ("scripts/items/thing.lua", &thing),
        ("templates/items/things.toml", THINGS),
    ];
    catalog(&[&files, others].concat())
}

/// A shard with Ann on it, who is the global `ann` to scripts.
fn stage(thing: &str) -> (Shard, ClientId) {
    stage_with(thing, &[])
}

pub(crate) fn stage_with(thing: &str, others: &[(&str, &str)]) -> (Shard, ClientId) {
    let mut shard = Shard::on(scripted(thing, others), 1);
    let ann = shard.enter("Ann");
    let serial = shard.serial(ann);
    shard.lua(&format!("ann = {serial}"));
    (shard, ann)
}

impl Shard {
    /// Runs Lua, and gives what it returned.
    pub(crate) fn lua(&mut self, code: &str) -> String {
        let answer = self.console(&format!("lua {code}")).unwrap();
        answer.unwrap_or_else(|_| panic!("{:?}", self.script_log()))
    }

    pub(crate) fn notes(&mut self) -> String {
        self.lua("take_notes()")
    }

    /// The one line that scripts have logged must say all this.
    #[track_caller]
    pub(crate) fn logged_once(&mut self, parts: &[&str]) {
        let log = self.script_log();
        assert_eq!(log.len(), 1, "{log:?}");
        assert!(parts.iter().all(|part| log[0].contains(part)), "{log:?}");
    }
}

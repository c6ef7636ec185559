//! The item scripts that ship with the starter root.

mod doors;
mod household;
mod meals;
mod travel;

use moongate_scenario::ClientId;
use moongate_values::{Point3, Serial};

use crate::shard::Shard;

/// Adds `eval` to the console, and `place`, which puts an item down as `.decorate` would.
const INIT: &str = r#"
commands.register("eval", { console = true }, function(_, words)
    return tostring(load("return " .. table.concat(words, " "))())
end)
function place(template, x, y, z, graphic, props)
    local serial = item.create(template, "trammel", x, y, z)
    item.set_item_id(serial, graphic)
    for name, value in pairs(props) do item.set_prop(serial, name, value) end
    return serial
end
"#;

/// A shard with Ann on it.
fn stage(files: &[(&str, &str)]) -> (Shard, ClientId) {
    let kinds = [
        "door",
        "light",
        "teleporter",
        "keyword_teleporter",
        "public_moongate",
        "fillable",
    ];
    let templates = kinds.map(|kind| {
        format!("[[item]]\nid = 'a_{kind}'\nbase_id = 'decoration_{kind}'\nitem_id = 1\n")
    });
    let templates = templates.concat();
    let own = [
        ("scripts/init.lua", INIT),
        ("templates/items/placed.toml", &templates),
    ];
    let mut shard = Shard::with(&[&own, files].concat());
    let ann = shard.enter("Ann");
    (shard, ann)
}

impl Shard {
    fn eval(&mut self, expression: &str) -> String {
        let answer = self.console(&format!("eval {expression}")).unwrap();
        answer.unwrap_or_else(|_| panic!("{:?}", self.script_log()))
    }

    /// `props` are the entries of a Lua table.
    fn place(&mut self, kind: &str, graphic: u16, spot: Point3, props: &str) -> Serial {
        let Point3 { x, y, z } = spot;
        let call = format!("place('a_{kind}', {x}, {y}, {z}, {graphic}, {{ {props} }})");
        self.eval(&call).parse().unwrap()
    }

    fn place_npc(&mut self, template: &str, Point3 { x, y, z }: Point3) -> String {
        self.eval(&format!(
            "npc.spawn('{template}', 'trammel', {x}, {y}, {z})"
        ));
        self.eval(&format!(
            "world.mobiles_in_range('trammel', {x}, {y}, 0)[1]"
        ))
    }

    fn use_item(&mut self, id: ClientId, item: Serial) {
        self.play(id, |client| client.double_click(item));
    }

    fn use_on(&mut self, id: ClientId, item: Serial, target: Serial) {
        self.use_item(id, item);
        self.play(id, |client| client.target(target)).unwrap();
    }

    fn say_and_pick(&mut self, id: ClientId, command: &str, target: Serial) {
        self.play(id, |client| client.say(command));
        self.play(id, |client| client.target(target)).unwrap();
    }

    fn shown_graphic(&self, id: ClientId, item: Serial) -> u16 {
        self.seen(id, item).unwrap().graphic.0
    }

    fn stands_at(&self, id: ClientId) -> Point3 {
        self.client(id).me().at
    }
}

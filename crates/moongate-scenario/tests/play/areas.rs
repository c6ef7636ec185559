//! Areas: their rooms, and the keys of items that go with them.

mod items;
mod limits;
mod looking;
mod rent;
mod rooms;

use moongate_scenario::ClientId;
use moongate_values::{Point3, Serial};

use crate::scripts::stage_with;
use crate::shard::{Shard, at};

const AREA: &str = "templates/areas/wood.toml";
const ITEMS: &str = "templates/items/test.toml";
const MOBILES: &str = "templates/mobiles/test.toml";

/// The glade starts two tiles east of the start, and the den lies well to its south.
const WOOD: &str = r#"
name = "The Wood"
map = "trammel"
levels = "1-5"

[[room]]
id = "glade"
name = "The Glade"
description = """
Birches stand
in a ring.

It is quiet."""
sector = "forest"
bounds = "(1498, 1624)..(1505, 1633)"
extra = [{ keywords = ["birches", "betullà"], text = "Their bark peels." }]
exit = [
    { direction = "north_east", to = "den", door = true },
    { direction = "down", to = "den", keywords = ["hole"], at = "(1502, 1626, 0)", arrive = "(1502, 1662, 0)" },
]
GLADE

[[room]]
id = "den"
name = "The Den"
bounds = "(1500, 1660)..(1505, 1665)"
exit = [{ direction = "up", to = "glade", at = "(1502, 1662, 0)", arrive = "(1502, 1626, 0)" }]
DEN
"#;

fn wood(glade: &str, den: &str) -> String {
    WOOD.replace("GLADE", glade).replace("DEN", den)
}

/// Ann at the start, by a wood whose glade has these keys.
fn by_the_glade(keys: &str, others: &[(&str, &str)]) -> (Shard, ClientId) {
    stage_with("", &[&[(AREA, wood(keys, "").as_str())], others].concat())
}

impl Shard {
    /// The lines that reach a player during an action.
    fn lines_from(&mut self, id: ClientId, action: impl FnOnce(&mut Self)) -> Vec<String> {
        let before = self.view(id).journal.len();
        action(self);
        let lines = self.view(id).journal[before..].iter();
        lines.map(|line| line.text.clone()).collect()
    }

    fn lines_after(&mut self, id: ClientId, line: &str) -> Vec<String> {
        self.lines_from(id, |shard| shard.play(id, |client| client.say(line)))
    }

    fn make_ann_a(&mut self, class: &str) {
        assert_eq!(
            self.lua(&format!("career.set_class(ann, '{class}')")),
            "true"
        );
    }

    fn lay(&mut self, template: &str, (east, south): (i16, i16)) -> Serial {
        let Point3 { x, y, .. } = at(east, south);
        let made = self.lua(&format!(
            "item.create('{template}', 'trammel', {x}, {y}, 0)"
        ));
        Serial(made.parse().unwrap())
    }

    fn hand_ann(&mut self, template: &str, amount: u16) -> Serial {
        Serial(
            self.lua(&format!("item.give(ann, '{template}', {amount})"))
                .parse()
                .unwrap(),
        )
    }

    fn call_up(&mut self, template: &str, (east, south): (i16, i16)) -> Serial {
        let Point3 { x, y, .. } = at(east, south);
        self.lua(&format!(
            "npc.spawn('{template}', 'trammel', {x}, {y}, 0, function(it) made = it end)"
        ));
        Serial(self.lua("made").parse().unwrap())
    }

    /// How many pieces of a template the world holds.
    fn pieces(&self, template: &str) -> u32 {
        self.inspect(|world| {
            let items = world.unordered_items().map(|(_, item)| item);
            let items = items.filter(|item| world.template_id(&item.nature) == template);
            items.map(|item| u32::from(item.amount)).sum()
        })
    }
}

//! `.decorate`, and the world that it leaves.

mod doors;
mod footing;
mod kinds;
mod orphans;
mod runs;

use std::sync::Arc;

use moongate_templates::Catalog;
use moongate_values::{MapId, Point3, Serial};
use moongate_world::{Prop, Spot};

use crate::shard::{SECOND, Shard, catalog};

const FILE: &str = "templates/decorations/trammel/test.toml";
const INIT: &str = r#"
commands.register("lua", { console = true }, function(_, words)
    return tostring(assert(load("return " .. table.concat(words, " ")))())
end)
"#;

/// A block of a decoration file.
fn block(kind: &str, graphic: u16, props: &str, locations: &[Point3]) -> String {
    let points = locations
        .iter()
        .map(|at| format!("[{}, {}, {}]", at.x, at.y, at.z));
    format!(
        "[[decoration]]\ntype = '{kind}'\nitem_id = {graphic}\nprops = {{ {props} }}\nlocations = [{}]\n",
        points.collect::<Vec<_>>().join(", ")
    )
}

/// The starter root with these blocks on Trammel, and no moongates.
fn root(blocks: &[String], others: &[(&str, &str)]) -> Arc<Catalog> {
    let text = blocks.concat();
    let files = [
        (FILE, &*text),
        ("data/moongates.toml", ""),
        ("scripts/init.lua", INIT),
    ];
    catalog(&[&files, others].concat())
}

fn decorated(blocks: &[String]) -> Shard {
    let mut shard = Shard::on(root(blocks, &[]), 1);
    shard.decorate();
    shard
}

fn summary(placed: usize, upgraded: usize, present: usize, skipped: usize) -> String {
    format!(
        "Decorated: {placed} placed, {upgraded} upgraded, {present} there already, {skipped} skipped."
    )
}

impl Shard {
    /// The lines of the report.
    fn decorate(&mut self) -> Vec<String> {
        let at_once = self.console("decorate");
        self.advance(SECOND);
        let report = at_once.or_else(|| self.take_late_reply()).unwrap().unwrap();
        report.lines().map(str::to_owned).collect()
    }

    /// Runs a Lua call that must give `true`.
    #[track_caller]
    fn call(&mut self, code: &str) {
        assert_eq!(
            self.console(&format!("lua {code}")),
            Some(Ok("true".into()))
        );
    }

    /// The items on a tile, oldest first.
    fn placed(&self, map: MapId, at: Point3) -> Vec<Serial> {
        let mut serials: Vec<_> = self.inspect(|world| {
            let items = world.items_near(Spot::new(map, at), 0);
            items.map(|(id, _)| id.serial()).collect()
        });
        serials.sort_unstable();
        serials
    }

    /// The one item on a tile of Trammel.
    #[track_caller]
    fn the_item(&self, at: Point3) -> Serial {
        let serials = self.placed(MapId::Trammel, at);
        assert_eq!(serials.len(), 1, "at {at}");
        serials[0]
    }

    fn template_of(&self, item: Serial) -> String {
        let item = self.item(item).unwrap();
        self.inspect(|world| world.template_id(&item.nature).to_owned())
    }

    /// An item's props as `key=value`, without those that only `.decorate` reads.
    fn props_of(&self, item: Serial) -> String {
        let item = self.item(item).unwrap();
        let props = item.nature.props().iter();
        let shown =
            (props.filter(|(key, _)| !key.starts_with("placed."))).map(|(key, prop)| match prop {
                Prop::Bool(it) => format!("{key}={it}"),
                Prop::Integer(it) => format!("{key}={it}"),
                Prop::Float(it) => format!("{key}={it:?}"),
                Prop::Text(it) => format!("{key}='{it}'"),
            });
        shown.collect::<Vec<_>>().join(" ")
    }
}

//! The entries that findings are about.

use std::fmt;

use moongate_templates::content::LintLevels;
use moongate_templates::{
    AreaTemplate, CarveTable, Catalog, DecorationSet, ItemTemplate, Kind, Location, LootTable,
    MobileTemplate, NpcTable, RoomTemplate, ShopTemplate,
};

/// An entry: what a message calls it, where it is written, and what it allows and denies.
pub(crate) struct Subject<'a> {
    label: String,
    home: Home<'a>,
    /// The way from its home to it, such as `exit.2.`.
    path: String,
    pub(crate) own: &'a LintLevels,
    /// Those of the entries that hold it, nearest first.
    around: Vec<&'a LintLevels>,
}

#[derive(Clone, Copy)]
enum Home<'a> {
    Template(Kind, &'a str),
    File(&'a str),
}

impl<'a> Subject<'a> {
    fn template(kind: Kind, id: &'a str, own: &'a LintLevels) -> Self {
        Self {
            label: format!("the {} `{id}`", kind.to_string().replace("npc_", "NPC ")),
            home: Home::Template(kind, id),
            path: String::new(),
            own,
            around: Vec::new(),
        }
    }

    pub(crate) fn item(item: &'a ItemTemplate) -> Self {
        Self::template(Kind::Item, &item.id, &item.lint)
    }

    pub(crate) fn mobile(mobile: &'a MobileTemplate) -> Self {
        Self::template(Kind::Mobile, &mobile.id, &mobile.lint)
    }

    pub(crate) fn loot(table: &'a LootTable) -> Self {
        Self {
            label: format!("the loot table `{}`", table.id),
            ..Self::template(Kind::Loot, &table.id, &table.lint)
        }
    }

    pub(crate) fn carve(table: &'a CarveTable) -> Self {
        Self {
            label: format!("the carve table `{}`", table.id),
            ..Self::template(Kind::Carve, &table.id, &table.lint)
        }
    }

    pub(crate) fn npc_list(list: &'a NpcTable) -> Self {
        Self::template(Kind::NpcList, &list.id, &list.lint)
    }

    pub(crate) fn shop(shop: &'a ShopTemplate) -> Self {
        Self::template(Kind::Shop, &shop.id, &shop.lint)
    }

    pub(crate) fn area(area: &'a AreaTemplate) -> Self {
        Self::template(Kind::Area, area.id(), &area.lint)
    }

    pub(crate) fn room(catalog: &'a Catalog, room: &'a RoomTemplate) -> Self {
        Self {
            around: Vec::from_iter(catalog.area(room.area_id()).map(|area| &area.lint)),
            ..Self::template(Kind::Room, &room.id, &room.lint)
        }
    }

    pub(crate) fn exit(catalog: &'a Catalog, room: &'a RoomTemplate, index: usize) -> Self {
        let exit = &room.exit[index];
        let label = format!("the exit {} of `{}`", exit.direction, room.id);
        Self::room(catalog, room).part(label, format!("exit.{index}."), &exit.lint)
    }

    /// An entry of the dialogue that `owner` has in its own lines.
    pub(crate) fn dialogue(owner: &'a MobileTemplate, index: usize) -> Self {
        let entry = &owner.dialogue.as_deref().unwrap_or_default()[index];
        let label = format!("dialogue entry {} of `{}`", index + 1, owner.id);
        Self::mobile(owner).part(label, format!("dialogue.{index}."), &entry.lint)
    }

    pub(crate) fn teleporter(file: &'a DecorationSet, index: usize) -> Self {
        Self {
            label: "this teleporter".to_owned(),
            home: Home::File(&file.file),
            path: format!("decoration.{index}."),
            own: &file.blocks[index].lint,
            around: Vec::new(),
        }
    }

    fn part(self, label: String, path: String, own: &'a LintLevels) -> Self {
        Self {
            label,
            home: self.home,
            path,
            own,
            around: self.levels().collect(),
        }
    }

    pub(crate) fn levels(&self) -> impl Iterator<Item = &'a LintLevels> {
        std::iter::once(self.own).chain(self.around.iter().copied())
    }

    /// Its value at the dotted `key`, or else the head of its table.
    pub(crate) fn locate(&self, catalog: &Catalog, key: &str) -> Option<Location> {
        let path = format!("{}{key}", self.path);
        match self.home {
            Home::File(file) => catalog.locate(file, &path),
            // An area's table is its file, which has no head.
            Home::Template(kind, id) => (catalog.locate_in(kind, id, &path))
                .filter(|location| location.line().is_some())
                .or_else(|| catalog.locate_in(kind, id, "name")),
        }
    }

    /// The base that it inherits `key` from, if it does.
    pub(crate) fn base_that_sets(&self, catalog: &'a Catalog, key: &str) -> Option<Self> {
        let Home::Template(kind @ (Kind::Item | Kind::Mobile), id) = self.home else {
            return None;
        };
        let key = key.split('.').next().filter(|_| self.path.is_empty())?;
        let base = Some(catalog.origin(kind, id, key)?.template).filter(|base| base != id)?;
        Some(match kind {
            Kind::Item => Self::item(catalog.item(&base)?),
            _ => Self::mobile(catalog.mobile(&base)?),
        })
    }
}

impl fmt::Display for Subject<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.label)
    }
}

/// Every entry that can have a `lint`.
pub(crate) fn all(catalog: &Catalog) -> impl Iterator<Item = Subject<'_>> {
    let owners = catalog.mobiles().iter().filter_map(|mobile| {
        let talker = catalog.talker(mobile)?;
        (talker.names[0] == mobile.id).then_some((mobile, talker.topics.len()))
    });
    let dialogue = owners.flat_map(|(it, count)| (0..count).map(|at| Subject::dialogue(it, at)));
    let exits = (catalog.rooms().iter())
        .flat_map(move |it| (0..it.exit.len()).map(move |at| Subject::exit(catalog, it, at)));
    let decorations = (catalog.decorations().iter())
        .flat_map(|it| (0..it.blocks.len()).map(move |at| Subject::teleporter(it, at)));
    (catalog.items().iter().map(|it| Subject::item(it)))
        .chain(catalog.mobiles().iter().map(|it| Subject::mobile(it)))
        .chain(catalog.loots().map(Subject::loot))
        .chain(catalog.carves().map(Subject::carve))
        .chain(catalog.npc_lists().map(Subject::npc_list))
        .chain(catalog.shops().map(Subject::shop))
        .chain(catalog.areas().iter().map(|it| Subject::area(it)))
        .chain((catalog.rooms().iter()).map(move |it| Subject::room(catalog, it)))
        .chain(exits)
        .chain(dialogue)
        .chain(decorations)
}

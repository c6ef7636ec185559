//! Any kind of template by its id, and where each of its values came from.

use std::{fmt, str::FromStr};

use moongate_content::{Model, closest};
use moongate_values::{Named, UnknownName};
use serde_json::Value;

use crate::files::Step;
use crate::registry::Registry;
use crate::{AreaTemplate, Catalog, Location};

/// The keys of a mobile that are inherited key by key.
const MERGED: &[&str] = &["resistances", "skills", "sounds", "tags"];

/// A kind of template. It parses from and displays as `item`, `npc_list` and so on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Kind {
    /// An item template.
    Item,
    /// A mobile template.
    Mobile,
    /// A loot table.
    Loot,
    /// A carve table.
    Carve,
    /// An NPC list.
    NpcList,
    /// A spawn region.
    Spawn,
    /// A shop.
    Shop,
    /// A document.
    Book,
    /// An area.
    Area,
    /// A room of an area.
    Room,
}

impl Named for Kind {
    const KIND: &'static str = "kind";
    const ALL: &'static [Self] = &[
        Self::Item,
        Self::Mobile,
        Self::Loot,
        Self::Carve,
        Self::NpcList,
        Self::Spawn,
        Self::Shop,
        Self::Book,
        Self::Area,
        Self::Room,
    ];

    fn name(self) -> &'static str {
        match self {
            Self::Item => "item",
            Self::Mobile => "mobile",
            Self::Loot => "loot",
            Self::Carve => "carve",
            Self::NpcList => "npc_list",
            Self::Spawn => "spawn",
            Self::Shop => "shop",
            Self::Book => "book",
            Self::Area => "area",
            Self::Room => "room",
        }
    }
}

impl FromStr for Kind {
    type Err = UnknownName;

    fn from_str(text: &str) -> Result<Self, UnknownName> {
        Self::from_name(text)
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// A resolved template, with the source of each value.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Explained {
    /// Its id, which differs from the one asked for if that was an alias.
    pub id: String,
    /// One object with its TOML keys: those that are set or inherited, and those with a default.
    pub json: Value,
    /// The same keys, in the order of the manual.
    pub keys: Vec<ExplainedKey>,
}

/// One value of a resolved template.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ExplainedKey {
    /// The key; dotted for what is inherited key by key, as in `skills.tactics`.
    pub key: String,
    /// The value, as TOML.
    pub value: String,
    /// Who sets it; `None` for a default.
    pub origin: Option<Origin>,
}

/// The line that sets a value.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Origin {
    /// The id of the template that holds the line: the one asked for, or one of its bases.
    pub template: String,
    /// The line.
    pub location: Location,
}

impl Catalog {
    /// The ids of one kind, without aliases, in the order of files and lines.
    pub fn ids(&self, kind: Kind) -> &[String] {
        &self.registry(kind).ids
    }

    /// The id or alias of one kind that `id` may be a misspelling of.
    pub fn closest(&self, kind: Kind, id: &str) -> Option<&str> {
        closest(id, self.registry(kind).names())
    }

    /// The line that gives a template its value for a top-level `key`, for diagnostics of one's own.
    pub fn origin(&self, kind: Kind, id: &str, key: &str) -> Option<Origin> {
        let registry = self.registry(kind);
        let index = registry.get(id)?;
        let is_own = matches!(key, "id" | "aliases" | "comment" | "lint" | "rarity");
        let origin = registry
            .origin(index, key, &self.files)
            .filter(|origin| *origin == index || !is_own)?;
        let place = registry.places[origin].key(key);
        Some(Origin {
            template: registry.ids[origin].clone(),
            location: self.files[place.file].locate(place),
        })
    }

    /// The value of a file that a path such as `decoration.3.locations.0` leads to, or the nearest
    /// table around it that the file has; for diagnostics of one's own.
    pub fn locate(&self, file: &str, path: &str) -> Option<Location> {
        let exact = self.files.iter().find(|it| it.path == file);
        let file = exact.or_else(|| self.files.iter().find(|it| it.key == file))?;
        let (Ok(found) | Err(found)) = file.follow(Step::each_of(path));
        Some(file.location(found.span.clone()))
    }

    /// As [`Catalog::locate`], for a `path` such as `sell.2.price` inside a template's own table.
    pub fn locate_in(&self, kind: Kind, id: &str, path: &str) -> Option<Location> {
        let registry = self.registry(kind);
        let place = registry.places[registry.get(id)?];
        let file = &self.files[place.file];
        let (Ok(found) | Err(found)) = file.follow(place.steps().chain(Step::each_of(path)));
        Some(file.location(found.span.clone()))
    }

    /// The path and the text of a file, by its path from the root in lower case.
    pub fn file_text(&self, file: &str) -> Option<(&str, &str)> {
        let file = self.files.iter().find(|it| it.key == file)?;
        Some((&file.path, &file.text))
    }

    /// The resolved template with this id or alias, and where each of its values came from.
    pub fn explain(&self, kind: Kind, id: &str) -> Option<Explained> {
        let id = &self.ids(kind)[self.registry(kind).get(id)?];
        Some(match kind {
            Kind::Item => self.explain_keys(kind, id, &***self.item(id)?),
            Kind::Mobile => self.explain_keys(kind, id, &***self.mobile(id)?),
            Kind::Loot => self.explain_keys(kind, id, &**self.loot(id)?),
            Kind::Carve => self.explain_keys(kind, id, &**self.carve(id)?),
            Kind::NpcList => self.explain_keys(kind, id, &**self.npc_list(id)?),
            Kind::Spawn => self.explain_keys(kind, id, &**self.spawn(id)?),
            Kind::Shop => self.explain_keys(kind, id, &**self.shop(id)?),
            Kind::Book => self.explain_keys(kind, id, &**self.book(id)?),
            Kind::Area => self.explain_area(self.area(id)?),
            Kind::Room => self.explain_keys(kind, id, &***self.room(id)?),
        })
    }

    /// Its rooms are listed by id: each can be asked for.
    fn explain_area(&self, area: &AreaTemplate) -> Explained {
        let mut explained = self.explain_keys(Kind::Area, area.id(), &**area);
        for key in explained.keys.iter_mut().filter(|it| it.key == "room") {
            let ids = area.room.iter().map(|room| room.id.as_str());
            key.value = Value::from_iter(ids).to_string();
        }
        explained
    }

    fn explain_keys<T: Model>(&self, kind: Kind, id: &str, template: &T) -> Explained {
        let (mut json, pairs, schema) = (template.to_json(), template.to_pairs(), T::json_schema());
        let mut keys = Vec::new();
        for key in T::keys() {
            let set = pairs
                .iter()
                .find(|(name, _)| name == key.name)
                .map(|(_, value)| value.clone());
            let Some(value) = set.or(key.default) else {
                continue;
            };
            if json[key.name].is_null() {
                json[key.name] = schema["properties"][key.name]["default"].clone();
            }
            match json[key.name]
                .as_object()
                .filter(|_| kind == Kind::Mobile && MERGED.contains(&key.name))
            {
                Some(entries) => keys.extend(entries.iter().map(|(name, value)| ExplainedKey {
                    key: format!("{}.{name}", key.name),
                    value: value.to_string(),
                    origin: self.merged_origin(id, key.name, name),
                })),
                None => keys.push(ExplainedKey {
                    key: key.name.into(),
                    value,
                    origin: self.origin(kind, id, key.name),
                }),
            }
        }
        Explained {
            id: id.to_owned(),
            json,
            keys,
        }
    }

    fn merged_origin(&self, mobile: &str, table: &str, name: &str) -> Option<Origin> {
        let registry = &self.mobiles.registry;
        registry.lineage(registry.get(mobile)?).find_map(|index| {
            let file = &self.files[registry.places[index].file];
            let found = file.find(registry.places[index].key(table)).ok()?;
            let value = if table == "tags" {
                found.keys.get(name)
            } else {
                found.named(name)
            }?;
            Some(Origin {
                template: registry.ids[index].clone(),
                location: file.location(value.span.clone()),
            })
        })
    }

    fn registry(&self, kind: Kind) -> &Registry {
        match kind {
            Kind::Item => &self.items.registry,
            Kind::Mobile => &self.mobiles.registry,
            Kind::Loot => &self.loots.registry,
            Kind::Carve => &self.carves.registry,
            Kind::NpcList => &self.npc_lists.registry,
            Kind::Spawn => &self.spawns.registry,
            Kind::Shop => &self.shops.templates.registry,
            Kind::Book => &self.books.registry,
            Kind::Area => &self.areas.areas.registry,
            Kind::Room => &self.areas.rooms.registry,
        }
    }
}

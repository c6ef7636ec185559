use std::sync::LazyLock;

use moongate_rules::{Framework, Scenario};
use serde_json::json;

use crate::{Key, Model, model::*};

/// One kind of file in a root.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct FileKind {
    /// A short name, fit for the file name of its schema: `items`, `starting_cities`.
    pub name: &'static str,
    /// Where files of this kind lie, from the root: `templates/items/**/*.toml`.
    pub glob: &'static str,
    keys: fn() -> Vec<Key>,
    json_schema: fn() -> serde_json::Value,
}

impl FileKind {
    const fn of<T: Model>(name: &'static str, glob: &'static str) -> Self {
        Self {
            name,
            glob,
            keys: T::keys,
            json_schema: T::json_schema,
        }
    }

    /// The declarations of the file's keys.
    pub fn keys(&self) -> Vec<Key> {
        (self.keys)()
    }

    /// The file's JSON Schema (draft 7), with each key's description.
    pub fn json_schema(&self) -> serde_json::Value {
        (self.json_schema)()
    }
}

static FRAMEWORK_SCHEMA: LazyLock<serde_json::Value> = LazyLock::new(|| {
    let mut schema = Framework::json_schema();
    // In a root, the file's name gives the id.
    schema.as_object_mut().and_then(|it| it.remove("required"));
    schema
});

/// Every kind of file that a root can hold.
pub fn file_kinds() -> &'static [FileKind] {
    const KINDS: &[FileKind] = &[
        FileKind::of::<Settings>("settings", "config/moongate.toml"),
        FileKind::of::<LintFile>("lint", "config/lint.toml"),
        FileKind::of::<ItemFile>("items", "templates/items/**/*.toml"),
        FileKind::of::<MobileFile>("mobiles", "templates/mobiles/**/*.toml"),
        FileKind::of::<LootFile>("loots", "templates/loots/**/*.toml"),
        FileKind::of::<CarveFile>("carves", "templates/carves/**/*.toml"),
        FileKind::of::<NpcListFile>("npc_lists", "templates/npc_lists/**/*.toml"),
        FileKind::of::<SpawnFile>("spawns", "templates/spawns/**/*.toml"),
        FileKind::of::<DecorationFile>("decorations", "templates/decorations/**/*.toml"),
        FileKind::of::<ShopFile>("shops", "templates/shops/**/*.toml"),
        FileKind::of::<Area>("areas", "templates/areas/**/*.toml"),
        FileKind::of::<Book>("books", "templates/books/**/*.toml"),
        FileKind::of::<MapFile>("maps", "data/maps.toml"),
        FileKind::of::<StartingCityFile>("starting_cities", "data/starting_cities.toml"),
        FileKind::of::<SkillFile>("skills", "data/skills.toml"),
        FileKind::of::<ProfessionFile>("professions", "data/professions.toml"),
        FileKind::of::<ClassFile>("classes", "data/classes.toml"),
        FileKind::of::<RaceFile>("races", "data/races.toml"),
        FileKind::of::<BannedNames>("banned_names", "data/banned_names.toml"),
        FileKind::of::<ContainerFile>("containers", "data/containers.toml"),
        FileKind::of::<Bodies>("bodies", "data/bodies.toml"),
        FileKind::of::<StartingItemFile>("starting_items", "data/starting_items.toml"),
        FileKind::of::<Motd>("motd", "data/motd.toml"),
        FileKind::of::<KeywordFile>("keywords", "data/keywords.toml"),
        FileKind::of::<NameFile>("names", "data/names.toml"),
        FileKind::of::<TitleFile>("titles", "data/titles.toml"),
        FileKind::of::<WeatherFile>("weather", "data/weather.toml"),
        FileKind::of::<RegionFile>("regions", "data/regions/*.toml"),
        FileKind::of::<MoongateFile>("moongates", "data/moongates.toml"),
        FileKind::of::<LocationFile>("locations", "data/locations.toml"),
        FileKind::of::<Jail>("jail", "data/jail.toml"),
        FileKind::of::<TamingFile>("taming", "data/taming.toml"),
        FileKind::of::<PetFoodFile>("pet_food", "data/pet_food.toml"),
        FileKind::of::<SpellFile>("spells", "data/spells.toml"),
        FileKind {
            name: "frameworks",
            glob: "data/frameworks/**/*.toml",
            keys: || Key::of_schema(&FRAMEWORK_SCHEMA),
            json_schema: || FRAMEWORK_SCHEMA.clone(),
        },
        FileKind::of::<MessageFile>("messages", "data/messages/**/*.toml"),
        FileKind {
            json_schema: scenario_schema,
            ..FileKind::of::<PlayScenario>("scenarios", "data/scenarios/**/*.toml")
        },
    ];
    KINDS
}

/// A file that names a `framework` is a rules scenario, and any other a play scenario.
fn scenario_schema() -> serde_json::Value {
    let mut schema = PlayScenario::json_schema();
    let keys: Vec<_> = PlayScenario::keys().iter().map(|key| key.name).collect();
    schema["if"] = json!({ "required": ["framework"] });
    schema["then"] = Scenario::json_schema();
    (schema["then"].as_object_mut()).and_then(|it| it.remove("$schema"));
    schema["else"] = json!({ "required": schema["required"], "propertyNames": { "enum": keys } });
    schema["required"] = json!([]);
    schema["additionalProperties"] = true.into();
    schema
}

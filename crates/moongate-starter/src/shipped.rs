//! What this release puts in a root.

use std::collections::BTreeMap;

use moongate_content::{FileKind, file_kinds};
use moongate_templates::Source;

const CONTENT: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/files.rs"));

const GIT_IGNORE: &str = "\
# The saved world and accounts, and the files that hold passwords and tokens.
/world/
/private/
";

const TAPLO_HEADING: &str = "\
# Gives editors that use Taplo, such as VS Code with Even Better TOML, the schema of each file:
# they then complete keys, show what each means and underline mistakes.
";

/// Tells the Lua language server of the sandbox, and of the definitions that the server writes.
const LUARC: &str = r#"{
  "runtime.version": "Lua 5.4",
  "runtime.path": ["?.lua"],
  "runtime.builtin": { "debug": "disable", "io": "disable", "os": "disable", "package": "disable" },
  "runtime.special": { "require": "require" },
  "workspace.library": ["definitions.lua"],
  "workspace.checkThirdParty": false,
  "type.weakNilCheck": true,
  "type.weakUnionCheck": true,
  "diagnostics.disable": ["lowercase-global", "need-check-nil"]
}
"#;

/// Whether a file belongs to the starter's town and its surroundings, or to its adventure.
pub(crate) fn is_of_town(path: &str) -> bool {
    const FOLDERS: [&str; 3] = [
        "templates/areas/",
        "templates/shops/",
        "templates/spawns/trammel/",
    ];
    const FILES: [&str; 3] = [
        "templates/mobiles/traders.toml",
        "data/scenarios/horse.toml",
        "data/scenarios/vendor.toml",
    ];
    FOLDERS.iter().any(|it| path.starts_with(it))
        || FILES.contains(&path)
        || path.contains("/dark_lamp")
}

/// The starter root's settings, data, templates and scripts: pairs of a path from the root and a text.
pub fn files() -> impl Iterator<Item = (&'static str, &'static str)> {
    CONTENT.iter().copied()
}

/// The starter root in memory, for [`moongate_templates::load`].
pub fn source() -> Source {
    Source::memory(files())
}

/// The files that become the owner's to edit, by path: [`files`], and the configuration of editors
/// and of Git.
pub fn shipped() -> BTreeMap<String, String> {
    let mut all: BTreeMap<_, _> = files()
        .map(|(path, text)| (path.into(), text.into()))
        .collect();
    let mut taplo = TAPLO_HEADING.to_owned();
    for kind in file_kinds() {
        let path = schema_path(kind);
        taplo += &format!(
            "\n[[rule]]\ninclude = [\"{}\"]\nschema.path = \"./{path}\"\n",
            kind.glob
        );
    }
    all.insert(".taplo.toml".into(), taplo);
    all.insert("scripts/.luarc.json".into(), LUARC.into());
    all.insert(".gitignore".into(), GIT_IGNORE.into());
    all
}

/// The files that are made from the model, for [`Upgrade::with_generated`](crate::Upgrade): a JSON
/// Schema for each kind of TOML file, and the XML Schema of gumps.
pub fn generated() -> BTreeMap<String, String> {
    let schema = |kind: &FileKind| (schema_path(kind), format!("{:#}\n", kind.json_schema()));
    let gumps = (
        "templates/gumps/gump.xsd".to_owned(),
        moongate_templates::gumps::schema(),
    );
    file_kinds().iter().map(schema).chain([gumps]).collect()
}

fn schema_path(kind: &FileKind) -> String {
    format!("schemas/{}.json", kind.name)
}

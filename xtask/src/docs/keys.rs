//! The tables of TOML keys, from the declarations that the JSON Schemas are made of.

use moongate_content::{FileKind, Key, file_kinds};

const SCENARIOS: &str = "data/scenarios/";

pub(super) fn templates() -> String {
    let introduction = "# Keys of templates\n\n\
        [Templates](../templates.md) explains inheritance and the checks, and \
        [Values](../values.md) how dice, ranges and hues are written.\n";
    page(introduction, "templates/")
}

pub(super) fn data_files() -> String {
    let introduction = "# Keys of data files\n\n\
        [Data files](../data-files.md) says which are required and how they are checked, and \
        [Values](../values.md) how points, hues and names are written.\n";
    page(introduction, "data/")
}

pub(super) fn settings() -> String {
    let introduction = "# Keys of the settings\n\n\
        [Settings](../settings.md) explains overrides and what a reload changes.\n";
    page(introduction, "config/")
}

pub(super) fn scenarios() -> String {
    let introduction = "# Keys of play scenarios\n\n\
        [Testing](../testing.md) explains things, places and how a scenario is run.\n";
    page(introduction, SCENARIOS)
}

fn page(introduction: &str, folder: &str) -> String {
    let mut page = introduction.to_owned();
    for kind in file_kinds() {
        // Scenarios lie under `data/` too, and have a page of their own.
        if kind.glob.starts_with(folder)
            && kind.glob.starts_with(SCENARIOS) == (folder == SCENARIOS)
        {
            page += &section(kind);
        }
    }
    page
}

fn section(kind: &FileKind) -> String {
    let mut text = format!("\n## {}\n\nIn `{}`.\n", kind.name, kind.glob);
    describe(&kind.keys(), "", &mut text);
    text
}

/// Adds the table of the plain ones of `keys`, then a part for each that has keys of its own.
fn describe(keys: &[Key], path: &str, text: &mut String) {
    // Most kinds of entry have a `lint`, whose keys the manual gives once.
    let is_plain = |key: &&Key| key.keys.is_empty() || key.name == "lint";
    let (plain, tables): (Vec<_>, Vec<_>) = keys.iter().partition(is_plain);
    if !plain.is_empty() {
        *text += "\n| Key | Takes | Default | Meaning |\n| --- | --- | --- | --- |\n";
        text.extend(plain.into_iter().map(row));
    }
    for key in tables {
        let path = match key.accepts.strip_prefix("table of ") {
            Some(free) => {
                let (name, _) = free.split_once(" = ").unwrap_or_default();
                format!("{path}{}.<{name}>", key.name)
            }
            None => format!("{path}{}", key.name),
        };
        let header = match key.accepts.starts_with("list of ") {
            true => format!("[[{path}]]"),
            false => format!("[{path}]"),
        };
        let required = if key.required { " Required." } else { "" };
        *text += &format!("\n### `{header}`\n\n{}{required}\n", key.description);
        describe(&key.keys, &format!("{path}."), text);
    }
}

fn row(key: &Key) -> String {
    let default = match &key.default {
        _ if key.required => "required".to_owned(),
        Some(value) => format!("`{value}`"),
        None => String::new(),
    };
    let name = format!("`{}`", key.name);
    let cells = [&name, &key.accepts, &default, &key.description];
    let cells = cells.map(|cell| cell.replace('|', "\\|"));
    format!("| {} |\n", cells.join(" | "))
}

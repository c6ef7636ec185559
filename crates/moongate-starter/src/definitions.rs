//! Which ids a script, or a file of templates or messages, defines, and taking some of them out.

use toml_edit::{DocumentMut, Item, Table, TableLike};

/// Each folder of `templates/` whose files define ids, and the key of its array of tables.
const KINDS: [(&str, &str); 7] = [
    ("items", "item"),
    ("mobiles", "mobile"),
    ("loots", "loot"),
    ("carves", "carve"),
    ("npc_lists", "npc_list"),
    ("spawns", "spawn"),
    ("shops", "shop"),
];

const SCRIPT_FOLDERS: [&str; 6] = ["abilities", "gumps", "items", "mobiles", "skills", "spells"];

/// An id or alias. Each kind of template has its own.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Name {
    kind: &'static str,
    id: String,
}

impl Name {
    /// Each language has its own numbers, and `7` is `07`.
    fn of_message(language: &str, key: &str) -> Option<Self> {
        let number: u32 = key.trim().parse().ok()?;
        Some(Self::new("message", &format!("{language} {number}")))
    }

    fn new(kind: &'static str, id: &str) -> Self {
        Self {
            kind,
            id: id.trim().to_owned(),
        }
    }
}

/// A file less some of its templates or messages.
pub(crate) struct Pruned {
    /// `None` if the file was itself the template.
    pub(crate) text: Option<String>,
    pub(crate) left_out: Vec<String>,
}

/// The ids and aliases in a file. One that does not parse has none; the check reports it.
pub(crate) fn names(path: &str, text: &str) -> Vec<Name> {
    if let Some(name) = name_of_file(path) {
        return vec![name];
    }
    if let Some((language, mut document)) = parse_messages(path, text) {
        let keys = messages(&mut document).into_iter().flat_map(|it| it.iter());
        return Vec::from_iter(keys.filter_map(|(key, _)| Name::of_message(&language, key)));
    }
    let Some((kind, document)) = parse(path, text) else {
        return Vec::new();
    };
    let mut names = Vec::new();
    for table in tables(&document, kind) {
        let aliases = table
            .get("aliases")
            .and_then(Item::as_array)
            .into_iter()
            .flatten();
        let ids = id_of(&table)
            .into_iter()
            .chain(aliases.filter_map(|alias| alias.as_str()));
        names.extend(ids.map(|id| Name::new(kind, id)));
    }
    names
}

/// The file without the templates whose id is taken, and without the aliases that are.
pub(crate) fn prune(path: &str, text: &str, is_taken: impl Fn(&Name) -> bool) -> Pruned {
    let whole = || Pruned {
        text: Some(text.to_owned()),
        left_out: Vec::new(),
    };
    if !names(path, text).iter().any(&is_taken) {
        return whole();
    }
    if let Some(name) = name_of_file(path) {
        return Pruned {
            text: None,
            left_out: vec![name.id],
        };
    }
    if let Some((language, document)) = parse_messages(path, text) {
        return prune_messages(&language, document, is_taken);
    }
    let Some((kind, mut document)) = parse(path, text) else {
        return whole();
    };
    let Some(tables) = document
        .get_mut(kind)
        .and_then(Item::as_array_of_tables_mut)
    else {
        return whole();
    };
    // The comment that heads the file hangs on its first table, which may go.
    let heading = tables.get_mut(0).map(take_comment).unwrap_or_default();
    let mut left_out = Vec::new();
    tables.retain(|table| {
        let taken = id_of(table).filter(|id| is_taken(&Name::new(kind, id)));
        left_out.extend(taken.map(str::to_owned));
        taken.is_none()
    });
    for aliases in tables
        .iter_mut()
        .filter_map(|table| table.get_mut("aliases")?.as_array_mut())
    {
        aliases.retain(|alias| {
            !alias
                .as_str()
                .is_some_and(|id| is_taken(&Name::new(kind, id)))
        });
    }
    Pruned {
        text: Some(heading + document.to_string().trim_start()),
        left_out,
    }
}

fn prune_messages(
    language: &str,
    mut document: DocumentMut,
    is_taken: impl Fn(&Name) -> bool,
) -> Pruned {
    let mut left_out = Vec::new();
    if let Some(messages) = messages(&mut document) {
        left_out.extend(messages.iter().map(|(key, _)| key.to_owned()));
        left_out.retain(|key| Name::of_message(language, key).is_some_and(|it| is_taken(&it)));
        for key in &left_out {
            messages.remove(key);
        }
    }
    Pruned {
        text: Some(document.to_string()),
        left_out,
    }
}

/// The file without the template `id`, if that is written there exactly as in `shipped`.
pub(crate) fn without_unedited(path: &str, text: &str, shipped: &str, id: &str) -> Option<Pruned> {
    let written = |text: &str| {
        if name_of_file(path).is_some_and(|book| book.id == id) {
            return Some(text.to_owned());
        }
        let (kind, document) = parse(path, text)?;
        let mut table = tables(&document, kind)
            .into_iter()
            .find(|t| id_of(t) == Some(id))?;
        take_comment(&mut table);
        Some(DocumentMut::from(table).to_string())
    };
    (written(text)? == written(shipped)?).then(|| prune(path, text, |name| name.id == id))
}

/// A book and a script are named by their files. Scripts share their names across folders.
fn name_of_file(path: &str) -> Option<Name> {
    let (folder, file) = path.rsplit_once('/')?;
    let kind = match folder.strip_prefix("scripts/") {
        Some(folder) if SCRIPT_FOLDERS.contains(&folder) => "script",
        _ if path.starts_with("templates/books/") => "book",
        _ => return None,
    };
    Some(Name::new(kind, file.rsplit_once('.')?.0))
}

fn parse(path: &str, text: &str) -> Option<(&'static str, DocumentMut)> {
    let (folder, _) = path.strip_prefix("templates/")?.split_once('/')?;
    let (_, kind) = KINDS
        .iter()
        .find(|(name, _)| name.eq_ignore_ascii_case(folder))?;
    Some((kind, text.parse().ok()?))
}

/// The language and the text of `data/messages/LANGUAGE.toml`, or of a file in a folder of that name.
fn parse_messages(path: &str, text: &str) -> Option<(String, DocumentMut)> {
    let (name, _) = path.strip_prefix("data/messages/")?.rsplit_once('.')?;
    let mut parts = name.split('/');
    let language = parts.next().filter(|_| parts.count() <= 1)?;
    Some((language.to_ascii_lowercase(), text.parse().ok()?))
}

fn messages(document: &mut DocumentMut) -> Option<&mut dyn TableLike> {
    document.get_mut("messages")?.as_table_like_mut()
}

/// The templates of a file, whether written as `[[item]]` or as `item = [{ … }]`.
fn tables(document: &DocumentMut, kind: &str) -> Vec<Table> {
    let array = document
        .get(kind)
        .and_then(|item| item.clone().into_array_of_tables().ok());
    array.into_iter().flatten().collect()
}

fn id_of(table: &Table) -> Option<&str> {
    table.get("id")?.as_str()
}

fn take_comment(table: &mut Table) -> String {
    let comment = table
        .decor()
        .prefix()
        .and_then(|prefix| prefix.as_str())
        .map(str::to_owned);
    table.decor_mut().set_prefix("");
    comment.unwrap_or_default()
}

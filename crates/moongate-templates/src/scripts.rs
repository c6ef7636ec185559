//! The Lua files of a root, as text. Compiling them takes the server.

use std::collections::BTreeMap;

use crate::report::Report;

pub(crate) const FOLDER: &str = "scripts";
/// Describes the server's functions to editors, and is never run.
const DEFINITIONS: &str = "definitions.lua";

/// The text of each script, by its path under `scripts/`, such as `items/door.lua`.
pub type Scripts = BTreeMap<String, String>;

pub(crate) fn read(report: &mut Report<'_>) -> Scripts {
    let files = report.files;
    let claimed = report.claim_where(|file| file.key.ends_with(".lua"));
    let scripts = claimed.into_iter().filter_map(|index| {
        let file = &files[index];
        let (_, path) = file.path.split_once('/')?;
        (!path.eq_ignore_ascii_case(DEFINITIONS)).then(|| (path.to_owned(), file.text.clone()))
    });
    scripts.collect()
}

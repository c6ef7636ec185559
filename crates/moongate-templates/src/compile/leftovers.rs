//! Files under `data/` and `templates/` that nothing has read.

use moongate_content::file_kinds;

use crate::Diagnostic;
use crate::files::{File, Place};
use crate::report::Report;

/// Where the files of systems that this release does not have lie.
const NOT_BUILT: &[&str] = &["data/crafts/", "data/harvest.toml", "data/schedule.toml"];

pub(super) fn report_unread(report: &mut Report<'_>) {
    let files = report.files;
    let mut not_built = Vec::new();
    for path in NOT_BUILT {
        if !report
            .claim_where(|file| file.key.starts_with(path))
            .is_empty()
        {
            not_built.push(*path);
        }
    }
    if !not_built.is_empty() {
        let message = format!("this release does not use `{}`", not_built.join("`, `"));
        report.add(Diagnostic::warning("without-effect", message));
    }
    let known: Vec<_> = file_kinds()
        .iter()
        .filter_map(|kind| kind.glob.split('*').next())
        .chain([super::gumps::FOLDER])
        .collect();
    let is_stray = |file: &File| !file.key.starts_with("config/");
    for index in report.claim_where(is_stray) {
        // Up to the end of the second part: `templates/item/`, `data/map.toml`.
        let start: String = files[index].key.split_inclusive('/').take(2).collect();
        let help = if start == super::gumps::FOLDER {
            Some("a gump is an `.xml` file".to_owned())
        } else {
            report.suggestion(&start, known.iter().copied())
        };
        report
            .warning(Place::top(index), "unknown-file", "nothing reads this file")
            .help(help);
    }
}

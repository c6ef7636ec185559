//! Whether the jail can fill in the note that it gives to released prisoners.

use crate::catalog::Templates;
use crate::report::Report;
use crate::{BookTemplate, Diagnostic};

const ID: &str = "jail_release_note";
const VARIABLES: [&str; 7] = [
    "days",
    "cell",
    "jailed_at",
    "released_at",
    "fine",
    "jailed_by",
    "reason_line",
];

pub(super) fn check(books: &Templates<Option<BookTemplate>>, report: &mut Report<'_>) {
    if !books.registry.may_exist(ID) {
        let message =
            format!("the jail has no `templates/books/{ID}.toml` to give to the released");
        let missing = Diagnostic::warning("missing-file", message);
        report.add(missing).mend("`mgctl init` writes it");
    }
    let Some(index) = books.registry.get(ID) else {
        return;
    };
    let note = books.all[index].as_ref().as_ref();
    let variables = note.map_or(&[][..], |note| &note.variables);
    for (at, name) in books.registry.places[index].each("variables", variables) {
        if !VARIABLES.contains(&name.as_str()) {
            let message = format!("the jail has no value for `{name}`");
            let help = format!("it gives {}", VARIABLES.join(", "));
            report.error(at, "invalid-value", message).mend(help);
        }
    }
}

use moongate_books::{Language, RenderError};
use moongate_content::{Settings, StartingItem, StartingItemFile, StartingSet};

use super::books::check_carrier;
use crate::catalog::{MAX_NAME_LENGTH, Templates, built_ins};
use crate::files::Place;
use crate::report::Report;
use crate::{BookTemplate, ItemTemplate, book_values};

pub(super) fn compile(
    items: &Templates<ItemTemplate>,
    books: &Templates<Option<BookTemplate>>,
    settings: &Settings,
    report: &mut Report<'_>,
) -> Vec<StartingSet> {
    let Some((top, file)) = report.required::<StartingItemFile>("data/starting_items.toml") else {
        return Vec::new();
    };
    for (at, set) in top.each("set", &file.set) {
        check_filters(at, set, report);
        for (at, entry) in at.each("items", &set.items) {
            items
                .registry
                .resolve_all(at, "items", &entry.items, report);
            let Some(id) = &entry.book_template else {
                if entry.book_values.is_some() && report.is_sound(at) {
                    report.error(
                        at.key("book_values"),
                        "conflict",
                        "`book_values` needs a `book_template`",
                    );
                }
                continue;
            };
            if entry.equip {
                report.error(
                    at.key("equip"),
                    "conflict",
                    "an item with a `book_template` cannot be equipped",
                );
            }
            let index = books.registry.resolve(at.key("book_template"), id, report);
            if let Some(book) = index.and_then(|index| books.all[index].as_ref().as_ref()) {
                for (at, id) in at.each("items", &entry.items) {
                    check_carrier(at, id, book, items, report);
                }
                check_text(at, entry, book, settings, report);
            }
        }
    }
    file.set
}

fn check_filters(at: Place<'_>, set: &StartingSet, report: &mut Report<'_>) {
    let filters = [
        ("skill", set.skill.is_some()),
        ("race", set.race.is_some()),
        ("gender", set.gender.is_some()),
    ];
    match (set.common, filters.into_iter().find(|(_, is_set)| *is_set)) {
        (false, None) => {
            report
                .error(at, "missing-key", "no character would get this set")
                .mend("set `common = true`, or a `skill`, `race` or `gender`");
        }
        (true, Some((key, _))) => {
            let message = format!("`{key}` has no effect, since every character gets a common set");
            report.warning(at.key(key), "without-effect", message);
        }
        _ => {}
    }
}

/// Renders the document for the longest name that a character can have.
fn check_text(
    at: Place<'_>,
    entry: &StartingItem,
    book: &BookTemplate,
    settings: &Settings,
    report: &mut Report<'_>,
) {
    let values = entry
        .book_values
        .as_ref()
        .map(book_values)
        .unwrap_or_default();
    let mut errors = book.document().check_values(&values);
    if errors.is_empty() {
        let built_ins = built_ins(settings, &"W".repeat(MAX_NAME_LENGTH), 0);
        let language = Language::from_code(settings.language()).unwrap_or_default();
        errors.extend(book.document().render(language, &built_ins, &values).err());
    }
    let mut absent: Vec<_> = book
        .document()
        .variables()
        .filter(|name| !values.contains_key(*name))
        .collect();
    // A misspelt name is one mistake, not an extra value and a missing one.
    errors.sort_by_key(|error| matches!(error, RenderError::MissingValue { .. }));
    for error in &errors {
        match error {
            RenderError::ExtraValue { name } | RenderError::ControlCharacter { name, .. } => {
                let meant = moongate_content::closest(name, absent.iter().copied());
                absent.retain(|name| Some(*name) != meant);
                let help = meant.map(|meant| format!("did you mean `{meant}`?"));
                report
                    .error(
                        at.key("book_values").key(name),
                        "invalid-text",
                        error.to_string(),
                    )
                    .help(help);
            }
            RenderError::MissingValue { name } if !absent.contains(&name.as_str()) => {}
            _ if report.is_sound(at) => {
                report.error(at.key("book_template"), "invalid-text", error.to_string());
            }
            _ => {}
        }
    }
}

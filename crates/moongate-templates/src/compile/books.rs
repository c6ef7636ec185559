//! Documents and the message of the day. `moongate-books` judges their texts.

use std::{ops::Range, sync::Arc};

use moongate_books::{
    BuiltIns, Document, Field, MotdLine, Problem, SourceKey, is_valid_name, paginate,
};
use moongate_content::{Book, Motd, Severity};

use crate::catalog::Templates;
use crate::files::Place;
use crate::registry::Registry;
use crate::report::Report;
use crate::{BookTemplate, Diagnostic, ItemTemplate, Location};

const FOLDER: &str = "templates/books/";
const MOTD: &str = "data/motd.toml";
const BOOK_SCRIPT: &str = "readable_book";
const SCROLL_SCRIPTS: [&str; 2] = ["readable_scroll", "jail_note"];
const MAX_ATTACHED_ITEMS: i64 = 32;

/// A document whose texts are wrong is `None`.
pub(super) fn compile(
    items: &Templates<ItemTemplate>,
    report: &mut Report<'_>,
) -> Templates<Option<BookTemplate>> {
    let (claimed, files) = (report.claim(FOLDER), report.files);
    let sources = report.read::<Book>(&claimed);
    let ids = sources.iter().map(|(at, _)| (*at, files[at.file].stem()));
    let registry = Registry::new("document", FOLDER, ids, report);
    let mut all = Vec::new();
    for ((at, keys), id) in sources.into_iter().zip(&registry.ids) {
        if !is_valid_name(id) {
            report
                .error(
                    at,
                    "invalid-value",
                    format!("`{id}` cannot be a document's id"),
                )
                .mend("name the file with lower-case letters, digits and `_`, with a letter first");
        }
        if items
            .registry
            .resolve(at.key("item_template"), &keys.item_template, report)
            .is_some()
        {
            check_carrier(
                at.key("item_template"),
                &keys.item_template,
                &keys,
                items,
                report,
            );
        }
        check_attachments(at, &keys, items, report);
        let document = document(at, &keys, report);
        all.push(Arc::new(
            document.map(|document| BookTemplate::new(id.clone(), keys, document)),
        ));
    }
    Templates { registry, all }
}

fn document(at: Place<'_>, book: &Book, report: &mut Report<'_>) -> Option<Document> {
    let mut source = moongate_books::Source::new(&book.title, &book.content);
    source.author.clone_from(&book.author);
    source.variables.clone_from(&book.variables);
    source.writable = book.writable;
    source.pages = book.pages.map(i64::from);
    for (language, texts) in &book.translations {
        let translation = source.translations.entry(*language).or_default();
        translation.title.clone_from(&texts.title);
        translation.author.clone_from(&texts.author);
        translation.content.clone_from(&texts.content);
    }
    let errors = match Document::compile(&source) {
        Ok(document) => return Some(document),
        Err(errors) => errors,
    };
    for error in errors {
        let (place, text) = text_at(at, book, error.key);
        report_text(
            place,
            text.unwrap_or_default(),
            error.span,
            &error.problem,
            &book.variables,
            report,
        );
    }
    None
}

fn text_at<'a, 'b>(at: Place<'a>, book: &'b Book, key: SourceKey) -> (Place<'a>, Option<&'b str>) {
    let pick = |field, [title, author, content]: [Option<&'b str>; 3]| match field {
        Field::Title => title,
        Field::Author => author,
        _ => content,
    };
    match key {
        SourceKey::Text(field) => (
            at.key(field.key()),
            pick(
                field,
                [&book.title, &book.author, &book.content].map(|text| Some(text.as_str())),
            ),
        ),
        SourceKey::Translated(language, field) => {
            let texts = &book.translations[&language];
            let place = at.key("translations").key(language.code()).key(field.key());
            (
                place,
                pick(
                    field,
                    [&texts.title, &texts.author, &texts.content].map(Option::as_deref),
                ),
            )
        }
        SourceKey::Variable(index) => (at.key("variables").index(index), None),
        SourceKey::Pages => (at.key("pages"), None),
        _ => (at, None),
    }
}

/// Reports a problem in the bytes `part` of `text`, the string at `place`.
pub(super) fn report_text(
    place: Place<'_>,
    text: &str,
    part: Option<Range<usize>>,
    problem: &Problem,
    variables: &[String],
    report: &mut Report<'_>,
) {
    if !report.is_sound(place) {
        return;
    }
    let help = match problem {
        Problem::UnknownVariable(name) => {
            let known = variables
                .iter()
                .map(String::as_str)
                .chain(BuiltIns::NAMES.iter().copied());
            report.suggestion(name, known)
        }
        other => other.help().map(str::to_owned),
    };
    let file = &report.files[place.file];
    let (Ok(value) | Err(value)) = file.find(place);
    // Quotes and escapes shift the text, so the part is found again by counting its occurrences.
    let narrowed = part.and_then(|part| {
        let wanted = text.get(part.clone())?;
        let earlier = text[..part.start].matches(wanted).count();
        let (offset, _) = file.text[value.span.clone()]
            .match_indices(wanted)
            .nth(earlier)?;
        Some(value.span.start + offset..value.span.start + offset + wanted.len())
    });
    let span = narrowed.unwrap_or(value.span.clone());
    report
        .add_at(
            place.file,
            span,
            Severity::Error,
            "invalid-text",
            problem.to_string(),
        )
        .help(help);
}

/// Checks that whatever the item template `id` can be is able to show `book`.
pub(super) fn check_carrier(
    at: Place<'_>,
    id: &str,
    book: &Book,
    items: &Templates<ItemTemplate>,
    report: &mut Report<'_>,
) {
    for item in items
        .registry
        .get(id)
        .into_iter()
        .flat_map(|index| items.sound_candidates(index))
    {
        let script = item.script().unwrap_or_default();
        let (key, fault, mend) = if script != BOOK_SCRIPT && !SCROLL_SCRIPTS.contains(&script) {
            (
                "script_id",
                "cannot be read",
                "give it the script `readable_scroll`, `readable_book` or `jail_note`",
            )
        } else if item.stackable != Some(false) {
            (
                "stackable",
                "could stack, so it cannot carry a text",
                "set `stackable = false`",
            )
        } else if book.writable && script != BOOK_SCRIPT {
            (
                "script_id",
                "is not a book, so it cannot be writable",
                "use an item whose script is `readable_book`",
            )
        } else if !book.attachments.is_empty() && script == BOOK_SCRIPT {
            (
                "script_id",
                "is a book, which has no button to claim attachments",
                "use a scroll for a letter with gifts",
            )
        } else {
            if script == BOOK_SCRIPT {
                check_pages(at, book, report);
            }
            continue;
        };
        items
            .registry
            .unfit(
                item.index,
                key,
                (at, format!("`{}` {fault}", item.id)),
                report,
            )
            .mend(mend);
        return;
    }
}

fn check_pages(at: Place<'_>, book: &Book, report: &mut Report<'_>) {
    let translated = book
        .translations
        .values()
        .filter_map(|texts| texts.content.as_ref());
    if let Some(error) = translated
        .chain([&book.content])
        .find_map(|content| paginate(content).err())
    {
        report.warning(
            at,
            "invalid-text",
            format!("this book would not open: {error}"),
        );
    }
}

fn check_attachments(
    at: Place<'_>,
    book: &Book,
    items: &Templates<ItemTemplate>,
    report: &mut Report<'_>,
) {
    let mut most = 0;
    for (at, attachment) in at.each("attachments", &book.attachments) {
        let item =
            items
                .registry
                .resolve(at.key("item_template"), &attachment.item_template, report);
        let stacks = item
            .is_none_or(|index| items.all[index].is_stackable() || items.registry.broken[index]);
        let before = most;
        most += if stacks {
            1
        } else {
            i64::from(attachment.amount.highest())
        };
        if before <= MAX_ATTACHED_ITEMS && most > MAX_ATTACHED_ITEMS {
            let message = format!(
                "this brings the letter's attachments to {most} items, and the limit is {MAX_ATTACHED_ITEMS}"
            );
            report
                .error(at, "too-large", message)
                .mend("each copy of what does not stack counts as one");
        }
    }
}

pub(super) fn motd(report: &mut Report<'_>) -> Vec<MotdLine> {
    if !report.is_partial && !report.exists(MOTD) {
        let absent = Diagnostic::warning("missing-file", "the root has no message of the day");
        report.add(
            absent
                .at(Location::whole_file(MOTD))
                .with_help("write `lines = []` there to have none"),
        );
    }
    let Some((top, file)) = report.optional::<Motd>(MOTD) else {
        return Vec::new();
    };
    let mut lines = Vec::new();
    for (at, text) in top
        .each("lines", &file.lines)
        .filter(|(_, text)| !text.trim().is_empty())
    {
        match MotdLine::compile(text) {
            Ok(line) => lines.push(line),
            Err(errors) => errors
                .into_iter()
                .for_each(|error| report_text(at, text, error.span, &error.problem, &[], report)),
        }
    }
    lines
}

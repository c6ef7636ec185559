//! Gump files, and the checks that span more than one element.

mod reader;

use std::collections::{BTreeMap, BTreeSet};

use moongate_content::Severity;

use self::reader::{Read, Reader};
use crate::Message;
use crate::gumps::{Gump, MAX_ENTRIES, Tag};
use crate::report::Report;

pub(super) const FOLDER: &str = "templates/gumps/";

pub(super) fn compile(
    messages: &BTreeMap<u32, Message>,
    report: &mut Report<'_>,
) -> BTreeMap<String, Gump> {
    let files = report.files;
    let claimed =
        report.claim_where(|file| file.key.starts_with(FOLDER) && file.key.ends_with(".xml"));
    let read: Vec<_> = (claimed.iter())
        .map(|&file| (file, Reader { file, report }.gump()))
        .collect();
    let id_of = |(file, gump): &(usize, Option<reader::ReadGump>)| {
        let id = gump.as_ref().and_then(|gump| gump.id());
        id.map_or_else(|| files[*file].stem().to_ascii_lowercase(), str::to_owned)
    };
    let ids: BTreeSet<_> = read.iter().map(id_of).collect();
    // With no messages at all, their files have failed to load and that has been reported.
    let has_message_files = files.iter().any(|it| it.key.starts_with("data/messages/"));
    let messages = (!messages.is_empty() || !has_message_files).then_some(messages);

    let mut gumps = BTreeMap::<String, Gump>::new();
    for (file, gump) in read.into_iter().filter_map(|(file, it)| Some((file, it?))) {
        let reader = &mut Reader { file, report };
        check_inputs(&gump.elements, reader);
        check_pages(&gump.elements, reader);
        check_references(&gump.elements, &ids, messages, reader);
        let (Some(id), Some(root)) = (gump.id().map(str::to_owned), gump.root) else {
            continue;
        };
        if let Some(first) = gumps.get(&id) {
            let message = format!("the gump `{id}` is already in `{}`", first.file);
            reader.error(root.span("id"), "duplicate", message);
            continue;
        }
        if !id.eq_ignore_ascii_case(files[file].stem()) {
            let message = format!("this gump is opened as `{id}`, not by the name of its file");
            reader
                .add(root.span("id"), Severity::Warning, "file-name", message)
                .mend(format!("call the file `{id}.xml`, or change the `id`"));
        }
        let function = |read: &Read| {
            let key = if read.element.tag() == Tag::Slot {
                "name"
            } else {
                "on_click"
            };
            Some((
                read.element.text(key)?.to_owned(),
                files[file].location(read.span(key)),
            ))
        };
        let gump = Gump {
            functions: gump.elements.iter().filter_map(function).collect(),
            id: id.clone(),
            file: files[file].path.clone(),
            root: root.element,
            elements: gump.elements.into_iter().map(|it| it.element).collect(),
        };
        gumps.insert(id, gump);
    }
    gumps
}

fn check_inputs(elements: &[Read], reader: &mut Reader<'_, '_>) {
    for key in ["switch", "entry"] {
        let mut lines = BTreeMap::new();
        for read in elements {
            let Some(id) = read.element.number(key) else {
                continue;
            };
            if let Some(Some(line)) = lines.insert(id, read.element.line()) {
                let message = format!("the {key} {id} is already on line {line}");
                reader.error(read.span(key), "duplicate", message);
            }
        }
    }
    if let Some(read) = with_tag(elements, Tag::TextEntry).nth(MAX_ENTRIES) {
        let message = format!("a gump has at most {MAX_ENTRIES} text entries");
        reader.error(read.span("entry"), "too-large", message);
    }
}

fn check_pages(elements: &[Read], reader: &mut Reader<'_, '_>) {
    // A slot can add pages.
    if with_tag(elements, Tag::Slot).next().is_some() {
        return;
    }
    let pages = with_tag(elements, Tag::Page).count();
    for read in elements {
        let page = read.element.number("page").map(usize::try_from);
        if let Some(Ok(page)) = page
            && page > pages
        {
            let message = format!("this gump has no page {page}");
            reader.add(read.span("page"), Severity::Warning, "unknown-id", message);
        }
    }
}

fn check_references(
    elements: &[Read],
    gumps: &BTreeSet<String>,
    messages: Option<&BTreeMap<u32, Message>>,
    reader: &mut Reader<'_, '_>,
) {
    for read in elements {
        if let Some(id) = read.element.text("open").filter(|id| !gumps.contains(*id)) {
            let help = (reader.report).suggestion(id, gumps.iter().map(String::as_str));
            reader
                .error(
                    read.span("open"),
                    "unknown-id",
                    format!("unknown gump `{id}`"),
                )
                .help(help);
        }
        if let Some(id) = read.element.number("message")
            && messages.is_some_and(|messages| !messages.contains_key(&id.unsigned_abs()))
        {
            let message = format!("`data/messages/` has no message {id}");
            reader.error(read.span("message"), "unknown-id", message);
        }
    }
}

fn with_tag(elements: &[Read], tag: Tag) -> impl Iterator<Item = &Read> {
    elements.iter().filter(move |it| it.element.tag() == tag)
}

//! A document's text: its variables, its pages, and what a player writes into it.

#![no_main]

use libfuzzer_sys::fuzz_target;
use moongate_books::*;

fuzz_target!(|text: &str| {
    let (typed, content) = text.split_once('|').unwrap_or(("title", text));
    check_document(typed, content);
    check_pages(typed, content);
    assert!(!escape_html(content).contains(['<', '>']));
    assert!(cover_title(&edited_title(typed)).len() <= COVER_TITLE_BYTES);
    assert!(cover_author(&edited_author(typed)).len() <= COVER_AUTHOR_BYTES);
    if let Ok(line) = MotdLine::compile(content) {
        _ = line.render(&BuiltIns::default());
    }
    if let Ok(line) = SpokenLine::compile(content) {
        _ = line.render(&BuiltIns::default(), typed);
    }
});

fn check_document(value: &str, content: &str) {
    let mut source = Source::new("title", content);
    source.variables.push("name".to_owned());
    match Document::compile(&source) {
        Ok(document) => {
            let values = Values::from([("name".to_owned(), value.into())]);
            _ = document.render(Language::English, &BuiltIns::default(), &values);
        }
        Err(errors) => {
            for span in errors.into_iter().filter_map(|error| error.span) {
                assert!(content.get(span).is_some());
            }
        }
    }
}

fn check_pages(typed: &str, content: &str) {
    let Ok(pages) = paginate(content) else {
        return;
    };
    assert_within_limits(&pages);
    assert_eq!(ink(&pages.concat().concat()), ink(content));
    let lines: Vec<_> = typed.split('/').collect();
    if let Ok(edited) = edit_pages(content, 3, [(2, &lines[..])]) {
        let pages = paginate_reserving(&edited, 3).expect("what was saved can be opened");
        assert_within_limits(&pages);
        assert_eq!(ink(&pages[1].concat()), ink(&lines.concat()));
    }
}

fn assert_within_limits(pages: &[Page]) {
    assert!(pages.len() <= MAX_PAGES);
    assert!(pages.iter().all(|page| page.len() <= LINES_PER_PAGE));
    let mut lines = pages.iter().flatten();
    assert!(lines.all(|line| line.encode_utf16().count() <= MAX_LINE_UNITS));
}

fn ink(text: &str) -> String {
    text.replace(|it: char| it.is_whitespace() || it.is_control(), "")
}

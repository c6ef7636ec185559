use moongate_books::*;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn units(text: &str) -> usize {
    text.encode_utf16().count()
}

fn ink(text: &str) -> String {
    text.replace([' ', '\n'], "")
}

fn visible(page: &[String]) -> Vec<&str> {
    let mut lines: Vec<_> = page.iter().map(|line| line.trim_end_matches(' ')).collect();
    while lines.pop_if(|line| line.is_empty()).is_some() {}
    lines
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 128,
        rng_seed: RngSeed::Fixed(3),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn pages_lose_no_text_and_pass_no_limit(text in "([aé😀]{0,100}[ \n]{0,3}){0,30}") {
        let pages = paginate(&text).unwrap();
        prop_assert!(pages.iter().all(|page| page.len() <= LINES_PER_PAGE));
        prop_assert!(pages.concat().iter().all(|line| units(line) <= MAX_LINE_UNITS));
        prop_assert_eq!(ink(&pages.concat().concat()), ink(&text));
    }

    #[test]
    fn what_a_player_writes_comes_back_on_the_same_pages(
        written in prop::collection::vec(prop::collection::vec("( ?|[aé😀 ]{0,39})", 0..=8), 12),
    ) {
        let mut saved = String::new();
        for (number, lines) in written.iter().enumerate().rev() {
            saved = edit_pages(&saved, 12, [(number + 1, &lines[..])]).unwrap();
        }
        let reopened = paginate_reserving(&saved, 12).unwrap();
        prop_assert_eq!(reopened.len(), 12);
        for (before, after) in written.iter().zip(&reopened) {
            prop_assert_eq!(visible(before), visible(after));
        }
    }

    #[test]
    fn doubling_dollars_makes_any_text_literal(text in "x[a{}$ é😀\n]{0,60}") {
        let document = Document::compile(&Source::new("t", text.replace('$', "$$"))).unwrap();
        let letter = document.render(Language::English, &BuiltIns::default(), &Values::new());
        prop_assert_eq!(letter.unwrap().content, text);
    }

    #[test]
    fn every_span_lies_on_characters_of_the_source(text in "[aZ{}$ é😀\r\n\u{0}\u{85}]{0,40}") {
        let errors = Document::compile(&Source::new("t", &text)).err().unwrap_or_default();
        for span in errors.into_iter().filter_map(|error| error.span) {
            prop_assert!(text.get(span).is_some_and(|underlined| !underlined.is_empty()));
        }
    }

    #[test]
    fn a_cover_is_the_longest_start_that_fits(text in "[aé€😀]{0,70}") {
        let title = cover_title(&text);
        prop_assert!(text.starts_with(title) && title.len() <= COVER_TITLE_BYTES);
        let next = text[title.len()..].chars().next();
        prop_assert!(next.is_none_or(|c| title.len() + c.len_utf8() > COVER_TITLE_BYTES));
    }

    #[test]
    fn escaped_text_opens_no_tag_and_keeps_its_length(text in "[a<>&😀\n]{0,40}") {
        let escaped = escape_html(&text);
        prop_assert!(!escaped.contains(['<', '>']));
        prop_assert_eq!(units(&escaped), units(&text));
    }
}

use moongate_books::*;

#[test]
fn an_empty_line_breaks_the_page_and_a_space_does_not() {
    assert_eq!(
        paginate("a\n \nb\n\nc\n\n\n").unwrap(),
        [vec!["a", " ", "b"], vec!["c"]]
    );
    assert_eq!(
        paginate("a\r\n\r\n\r\nb").unwrap(),
        [vec!["a"], vec![], vec!["b"]]
    );
    assert_eq!(paginate("").unwrap(), [Page::new()]);
}

#[test]
fn a_long_page_goes_on_and_a_full_one_breaks_once() {
    let sizes = |text: String| {
        paginate(&text)
            .unwrap()
            .iter()
            .map(Vec::len)
            .collect::<Vec<_>>()
    };
    assert_eq!(sizes("x\n".repeat(9) + "\ny"), [8, 1, 1]);
    assert_eq!(sizes("x\n".repeat(8) + "\ny"), [8, 1]);
}

#[test]
fn a_long_line_breaks_at_its_last_space_or_at_the_limit() {
    let lines = |text: String| paginate(&text).unwrap().concat();
    let a = |count| "a".repeat(count);
    assert_eq!(lines(a(79)), [a(79)]);
    assert_eq!(lines(a(80)), [a(79), a(1)]);
    assert_eq!(lines(a(79) + " b"), [a(79), "b".into()]);
    assert_eq!(lines(a(70) + " b " + &a(10)), [a(70) + " b", a(10)]);
    assert_eq!(
        lines(format!("  {}", a(80))),
        [format!("  {}", a(77)), a(3)]
    );
    assert_eq!(lines("😀".repeat(40)), ["😀".repeat(39), "😀".into()]);
}

#[test]
fn a_book_holds_255_pages() {
    assert_eq!(paginate(&"x\n\n".repeat(255)).unwrap().len(), 255);
    assert_eq!(paginate(&"x\n\n".repeat(256)).unwrap_err().needed, 256);
    assert_eq!(paginate_reserving("x", 20).unwrap().len(), 20);
    assert_eq!(paginate_reserving("x\n\ny", 1).unwrap().len(), 2);
}

#[test]
fn a_cover_is_cut_between_characters() {
    assert_eq!(
        cover_title(&format!("a{}", "é".repeat(30))),
        format!("a{}", "é".repeat(29))
    );
    assert_eq!(cover_author(&"😀".repeat(8)), "😀".repeat(7));
    assert_eq!(edited_author("\t#1042971\0"), "-1042971");
    assert_eq!(edited_title("   "), "");
}

#[test]
fn an_edit_past_the_clients_limits_is_refused() {
    let edit = |number, lines: &[&str]| edit_pages("kept", 20, [(number, lines)]);
    assert_eq!(edit(0, &["x"]), Err(EditError::NoSuchPage(0)));
    assert_eq!(edit(21, &["x"]), Err(EditError::NoSuchPage(21)));
    assert_eq!(edit(1, &["x"; 9]), Err(EditError::TooManyLines));
    assert_eq!(edit(1, &[&"x".repeat(80)]), Err(EditError::LineTooLong));
    assert_eq!(edit(1, &["a\nb"]), Err(EditError::ControlCharacter));
    assert_eq!(edit(1, &[""; 8]).as_deref(), Ok(""));

    let full = vec!["x".repeat(79); 8];
    let fill = |pages| edit_pages("", 255, (1..=pages).map(|number| (number, &full[..])));
    assert!(fill(25).is_ok());
    assert_eq!(fill(26), Err(EditError::BookFull));
}

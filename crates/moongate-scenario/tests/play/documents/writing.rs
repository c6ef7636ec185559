use moongate_protocol::{BookPage, WriteBookPages};
use moongate_scenario::ClientId;
use moongate_values::Serial;
use moongate_world::Prop;

use crate::shard::{START, Shard};

impl Shard {
    /// Sends a page whatever the client shows.
    pub(super) fn send_page(&mut self, id: ClientId, serial: Serial, number: u16, lines: &[&str]) {
        let pages = vec![page(number, lines)];
        self.play(id, |client| client.send(WriteBookPages { serial, pages }));
    }

    fn write_cover(&mut self, id: ClientId, book: Serial, title: &str, author: &str) {
        self.play(id, |client| client.write_cover(book, title, author))
            .unwrap();
    }
}

fn page(number: u16, lines: &[&str]) -> BookPage {
    let lines = lines.iter().map(|line| (*line).to_owned()).collect();
    BookPage { number, lines }
}

/// Ann, with her blank book open.
fn writer() -> (Shard, ClientId, Serial) {
    let mut shard = Shard::new();
    let ann = shard.enter("Ann");
    let book = shard.copies(ann, "blank_book")[0];
    shard.open_backpack(ann);
    assert!(shard.read_book(ann, book).unwrap().writable);
    (shard, ann, book)
}

#[test]
fn what_is_written_is_there_after_a_crash_accents_and_all() {
    let (mut shard, ann, serial) = writer();
    let lines = ["Perché è così", "", "Żółć, Привет, 日本 🐉"];
    shard.write_cover(ann, serial, "Città", "Zoë");
    shard
        .play(ann, |client| client.write_page(serial, 1, &lines))
        .unwrap();
    shard
        .play(ann, |client| client.write_page(serial, 20, &["Fin"]))
        .unwrap();
    shard.commit_and_crash();

    let ann = shard.enter("Ann");
    let book = shard.read_book(ann, serial).unwrap();
    assert_eq!(
        (&*book.title, &*book.author, book.page_count),
        ("Città", "Zoë", 20)
    );
    assert_eq!(book.pages[&1], [lines[0], " ", lines[2]]);
    assert_eq!(book.pages[&2], [""; 0]);
    assert_eq!(book.pages[&20].concat().trim_end(), "Fin");
}

#[test]
fn the_spaces_that_guide_the_clients_caret_are_never_saved() {
    let (mut shard, ann, book) = writer();
    assert_eq!(shard.view(ann).books[&book].pages[&20], [" "; 8]);
    shard.send_page(ann, book, 1, &["One"]);
    shard.send_page(ann, book, 20, &[" "; 8]);
    assert_eq!(shard.saved_text(book, "book.content"), "One");
}

#[test]
fn the_title_names_the_book_and_carries_no_markup() {
    let (mut shard, ann, book) = writer();
    shard.write_cover(ann, book, "<b>Diary #2", "#1000");
    assert_eq!(shard.tooltip(ann, book)[0], "(b)Diary -2");
    assert_eq!(shard.saved_text(book, "book.author"), "-1000");
    shard.write_cover(ann, book, "  ", "");
    assert_eq!(shard.known_tooltip(ann, book)[0], "a book");
    assert_eq!(shard.item(book).unwrap().nature.name(), None);
}

#[test]
fn a_cover_past_its_bytes_is_not_saved() {
    let (mut shard, ann, book) = writer();
    let (title, author) = ("é".repeat(30), "é".repeat(15));
    shard.write_cover(ann, book, &title, &author);
    shard.write_cover(ann, book, &format!("a{title}"), "Ann");
    assert!(shard.last_message(ann).contains("title is too long"));
    shard.write_cover(ann, book, "Diary", &format!("a{author}"));
    assert!(shard.last_message(ann).contains("name is too long"));
    assert_eq!(shard.saved_text(book, "book.title"), title);
    assert_eq!(shard.saved_text(book, "book.author"), author);
}

#[test]
fn a_page_past_the_clients_limits_writes_nothing_not_even_its_neighbours() {
    let (mut shard, ann, serial) = writer();
    let (fits, wide, astral) = ("é".repeat(79), "é".repeat(80), "🐉".repeat(40));
    for bad in [
        page(0, &["x"]),
        page(21, &["x"]),
        page(2, &["x"; 9]),
        page(2, &[&wide]),
        page(2, &[&astral]),
        page(2, &["a\n\nb"]),
    ] {
        let pages = vec![page(1, &["Good"]), bad];
        shard.play(ann, |client| client.send(WriteBookPages { serial, pages }));
        assert_eq!(shard.saved_text(serial, "book.content"), "");
        assert!(shard.last_message(ann).starts_with("Nothing was saved"));
    }
    shard.send_page(ann, serial, 1, &[&*fits; 8]);
    assert_eq!(shard.read_book(ann, serial).unwrap().pages[&1], [&*fits; 8]);
}

#[test]
fn a_line_without_its_terminator_writes_nothing() {
    let (mut shard, ann, book) = writer();
    let packet = |end: &[u8]| {
        let length = 17 + u8::try_from(end.len()).unwrap();
        [
            &[0x66, 0, length],
            &book.0.to_be_bytes()[..],
            &[0, 1, 0, 1, 0, 2],
            b"a\0bc",
            end,
        ]
        .concat()
    };
    shard.play(ann, |client| client.send_bytes(&packet(b"\0")));
    assert_eq!(shard.saved_text(book, "book.content"), "a\nbc");
    shard.play(ann, |client| client.send_bytes(&packet(b"d")));
    assert_eq!(shard.saved_text(book, "book.content"), "a\nbc");
}

#[test]
fn a_full_book_takes_no_more() {
    let mut shard = Shard::with_document(
        "title = 'Ledger'\nitem_template = 'readable_book'\nwritable = true\npages = 255",
    );
    let ann = shard.enter("Ann");
    let (book, line) = (shard.deliver(ann, "test"), "x".repeat(79));
    for number in 1..=26 {
        shard.send_page(ann, book, number, &[&*line; 8]);
    }
    assert_eq!(
        shard.last_message(ann),
        "Nothing was saved: the book is full."
    );
    let pages = shard.read_book(ann, book).unwrap().pages;
    assert_eq!(
        (pages.len(), pages[&25].len(), pages[&26].len()),
        (255, 8, 0)
    );
}

#[test]
fn a_line_that_moves_every_page_of_the_longest_book_is_saved_whole() {
    let mut shard = Shard::with_document(
        "title = 'Ledger'\nitem_template = 'readable_book'\nwritable = true\npages = 255",
    );
    let ann = shard.enter("Ann");
    let book = shard.deliver(ann, "test");
    shard.read_book(ann, book).unwrap();
    shard.play(ann, |client| {
        (1..=255).for_each(|page| client.write_page(book, page, &[&page.to_string()]).unwrap());
    });
    let pages = shard.read_book(ann, book).unwrap().pages;
    assert!((1..=255).all(|page| pages[&page][0] == page.to_string()));
}

#[test]
fn a_given_text_can_be_overwritten_and_its_pages_stay() {
    let mut shard = Shard::with_document(
        "title = 'Log'\nitem_template = 'readable_book'\nwritable = true\npages = 1\n\
         content = \"One\\n\\nTwo\\n\\nThree\"",
    );
    let ann = shard.enter("Ann");
    let book = shard.deliver(ann, "test");
    assert_eq!(shard.saved(book, "book.pages"), Some(Prop::Integer(1)));
    assert_eq!(shard.read_book(ann, book).unwrap().page_count, 3);
    shard.send_page(ann, book, 3, &[]);
    assert_eq!(shard.saved_text(book, "book.content"), "One\n\nTwo");
    shard.send_page(ann, book, 3, &["Tre"]);
    assert_eq!(shard.saved_text(book, "book.content"), "One\n\nTwo\n\nTre");
}

#[test]
fn only_whoever_carries_the_book_at_that_moment_writes_in_it() {
    let (mut shard, ann, book) = writer();
    let (bob, staff, bag) = (shard.enter("Bob"), shard.staff(), shard.give(ann, "bag"));
    let writes = |shard: &mut Shard, id| {
        let line = format!("At {:?}", shard.uptime());
        shard.send_page(id, book, 1, &[&line]);
        shard.saved_text(book, "book.content") == line
    };
    shard.move_onto(ann, book, bag);
    assert_eq!(
        [ann, bob, staff].map(|id| writes(&mut shard, id)),
        [true, false, false]
    );
    assert!(!shard.read_book(staff, book).unwrap().writable);

    shard.play(ann, |client| client.lift(bag));
    assert!(!writes(&mut shard, ann));
    shard.play(ann, |client| client.drop_on_ground(bag, START));
    assert!(!writes(&mut shard, ann));
    assert!(!shard.read_book(ann, book).unwrap().writable);

    let backpack = shard.open_backpack(bob);
    shard.move_onto(bob, bag, backpack);
    assert_eq!([ann, bob].map(|id| writes(&mut shard, id)), [false, true]);
    assert!(shard.read_book(bob, book).unwrap().writable);
}

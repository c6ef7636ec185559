use moongate_protocol::{BookPageRequest, ServerPacket, WriteBookCover};
use moongate_values::Graphic;

use crate::shard::{START, Shard, at};

fn with_book(content: &str) -> Shard {
    Shard::with_document(&format!(
        "title = '{}'\nauthor = '{}'\nitem_template = 'readable_book'\nitem_id = 0x0FEF\n\
         content = '''{content}'''",
        "€".repeat(21),
        format_args!("a{}", "è".repeat(15)),
    ))
}

#[test]
fn a_book_has_its_cover_and_its_pages() {
    let long = format!("{} {}", "a".repeat(70), "b".repeat(90));
    let mut shard = with_book(&format!(
        "Città\n \n<b>\n\n1\n2\n3\n4\n5\n6\n7\n{long}\n\n\n"
    ));
    let (staff, serial) = (shard.staff(), shard.make_document("test"));
    let book = shard.read_book(staff, serial).unwrap();
    assert_eq!(
        (book.title, book.author),
        ("€".repeat(20), format!("a{}", "è".repeat(14)))
    );
    assert_eq!((book.writable, book.page_count), (false, 3));
    assert_eq!(book.pages[&1], ["Città", " ", "<b>"]);
    assert_eq!(book.pages[&2][7], "a".repeat(70));
    assert_eq!(book.pages[&3], ["b".repeat(79), "b".repeat(11)]);
    assert_eq!(shard.seen(staff, serial).unwrap().graphic, Graphic(0x0FEF));
    assert_eq!(shard.tooltip(staff, serial)[0], "€".repeat(21));
    assert_eq!(shard.view(staff).gumps, []);
}

#[test]
fn wide_lines_get_spare_pages_to_wrap_into() {
    for (width, lines, page_count) in [
        (30, 16, 2),
        (79, 2, 1),
        (79, 3, 2),
        (72, 10, 5),
        (31, 500, 125),
    ] {
        let mut shard = with_book(&format!("{}\n", "w".repeat(width)).repeat(lines));
        let (staff, serial) = (shard.staff(), shard.make_document("test"));
        let book = shard.read_book(staff, serial).unwrap();
        assert_eq!(
            (book.page_count, book.pages.values().flatten().count()),
            (page_count, lines)
        );
    }
}

#[test]
fn a_book_holds_255_pages_and_a_longer_one_does_not_open() {
    for (pages, last) in [(255, Some(vec!["255".to_owned()])), (256, None)] {
        let content: String = (1..=pages).map(|page| format!("{page}\n\n")).collect();
        let mut shard = with_book(&content);
        let (staff, serial) = (shard.staff(), shard.make_document("test"));
        let book = shard.read_book(staff, serial);
        assert_eq!(book.map(|book| book.pages[&255].clone()), last);
    }
}

#[test]
fn a_page_is_sent_only_to_who_may_read_the_book_now() {
    let mut shard = with_book("One\n\nTwo");
    let (ann, bob) = (shard.enter("Ann"), shard.enter("Bob"));
    let serial = shard.deliver(ann, "test");
    let ask = |shard: &mut Shard, id, page| {
        shard.act(id, |client| client.take_packets());
        shard.play(id, |client| client.send(BookPageRequest { serial, page }));
        let packets = shard.act(id, |client| client.take_packets());
        packets
            .iter()
            .any(|it| matches!(it, ServerPacket::BookPages(_)))
    };
    assert!(shard.read_book(bob, serial).is_none());
    assert!(!ask(&mut shard, bob, 1));
    shard.move_to_ground(ann, serial, START);
    assert!(shard.read_book(bob, serial).is_some());
    assert_eq!(
        [0, 2, 3].map(|page| ask(&mut shard, bob, page)),
        [false, true, false]
    );
    shard.run_to(bob, at(3, 0));
    assert!(!ask(&mut shard, bob, 2));
}

#[test]
fn nobody_writes_in_a_read_only_book_or_on_a_letter() {
    let mut shard = with_book("One");
    let ann = shard.enter("Ann");
    for serial in [
        shard.deliver(ann, "test"),
        shard.copies(ann, "welcome_letter")[0],
    ] {
        let before = shard.item(serial);
        let (title, author) = ("Mine".to_owned(), "Ann".to_owned());
        shard.play(ann, |client| {
            client.send(WriteBookCover {
                serial,
                title,
                author,
            })
        });
        shard.send_page(ann, serial, 1, &["Mine"]);
        assert_eq!(shard.item(serial), before);
    }
}

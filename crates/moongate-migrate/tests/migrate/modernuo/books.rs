//! Books.

use std::fs;

use moongate_content::{Book, Model};
use moongate_migrate::modernuo::{Options, Part};
use moongate_values::Graphic;

use super::{assert_has, convert, convert_part};
use crate::bench::{Bench, write_files};

const DIARY: &str = "templates/books/modernuo/old_diary2b.toml";
pub(super) const BOOKS: &str = r#"--- Projects/UOContent/Books.cs
namespace Server.Items;
// public static readonly BookContent Ghost = new("no", "no");
public class OldDiary2b : BaseBook
{
    public static readonly BookContent Content = new(
        "A \"Diary\"", "Ann " + /* née Bell */ "Caf\u00e9",
        new BookPageInfo("It cost $5,", "", @"a ""lot"" \ more"),
        new BookPageInfo(),
        new BookPageInfo(new string[] { "The end." })
    );
    public OldDiary2b() : base(Utility.Random(0xFEF, 2), false) { }
}
public class Note : BlueBook
{
    public static readonly BookContent Content = new BookContent("Note", "Bo", new BookPageInfo("Hi"));
    public Note() : base(20, false) { }
}"#;

fn book(bench: &Bench, path: &str) -> Book {
    Book::parse(&bench.text(path)).value.unwrap()
}

#[test]
fn a_book_keeps_its_text_pages_and_cover() {
    let bench = Bench::new(BOOKS);
    assert_has(
        &convert(&bench),
        &["books                          2          2"],
    );
    let diary = book(&bench, DIARY);
    assert_eq!((&*diary.title, &*diary.author), ("A \"Diary\"", "Ann Café"));
    assert_eq!(
        diary.content,
        "It cost $$5,\n \na \"lot\" \\ more\n\n \n\nThe end."
    );
    assert_eq!(
        (&*diary.item_template, diary.item_id),
        ("readable_book", Some(Graphic(0xFEF)))
    );
    assert_eq!(
        book(&bench, "templates/books/modernuo/note.toml").item_id,
        Some(Graphic(0xFF2))
    );
}

#[test]
fn translations_are_kept_when_a_book_is_imported_again() {
    let bench = Bench::new(BOOKS);
    convert(&bench);
    let translated = bench.text(DIARY) + "\n# By Bo.\n[translations.ita]\ntitle = 'Diario'\n";
    fs::write(bench.root().join(DIARY), &translated).unwrap();
    convert(&bench);
    assert_eq!(bench.text(DIARY), translated);

    write_files(
        &bench.source(),
        &BOOKS.replace("The end.", "To be continued."),
    );
    convert(&bench);
    assert_has(
        &bench.text(DIARY),
        &["To be continued.", "[translations.ita]\ntitle = \"Diario\""],
    );

    fs::write(
        bench.root().join(DIARY),
        bench.text(DIARY).replace(".ita]", ".klingon]"),
    )
    .unwrap();
    let before = bench.snapshot();
    let error = convert_part(&bench, Part::Books, &Options::default()).unwrap_err();
    assert_has(
        &error.to_string(),
        &["cannot keep the translations", "klingon"],
    );
    assert!(before == bench.snapshot());
}

#[test]
fn a_book_that_cannot_be_read_is_named_and_the_others_convert() {
    let class = |name: &str, text: &str| {
        format!(
            "class {name} {{ static readonly BookContent C = new(\"t\", \"a\", new BookPageInfo({text})); }}"
        )
    };
    let nested = format!("{}\"x\"{}", "(".repeat(5_000), ")".repeat(5_000));
    for (code, fault) in [
        (class("Odd", "Name()"), "only string literals"),
        (class("Odd", "$\"{Name}\""), "only string literals"),
        (class("Odd", &nested), "only string literals"),
        (
            class("Odd", &format!("\"{}\"", "x".repeat(17_000))),
            "16384",
        ),
        (class("Odd", "\"x\" \"y\""), "not valid C#"),
        (class("Note", "\"x\""), "another book has the id `note`"),
    ] {
        let bench = Bench::new(&format!("{BOOKS}\n--- Projects/UOContent/Odd.cs\n{code}"));
        let error = convert_part(&bench, Part::Books, &Options::default()).unwrap_err();
        assert_has(&error.to_string().replace(',', ""), &["Odd.cs:1: ", fault]);
        convert(&bench);
        assert!(
            bench.catalog().book("old_diary2b").is_some() && bench.catalog().book("odd").is_none()
        );
    }
}

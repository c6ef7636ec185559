use moongate_templates::gumps::{Gump, MAX_ELEMENTS, MAX_ENTRIES, Piece, Tag, pieces, schema};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::{catalog, codes, loaded};

fn gump(file: &str, text: &str) -> Gump {
    let catalog = catalog(&format!("--- {file}\n{text}"));
    catalog.gump("a").unwrap().clone()
}

fn codes_of(inside: &str) -> String {
    codes(&loaded(&format!(
        "--- templates/gumps/a.xml\n<gump id='a'>{inside}</gump>"
    )))
}

#[test]
fn what_stands_outside_pages_comes_first() {
    let gump = gump(
        "templates/gumps/a.xml",
        "<gump id='a'>
           <page><group><radio x='1' y='1' off='1' on='2' switch='1'/></group></page>
           <image x='1' y='1' gump='1'/>
           <page/>
         </gump>",
    );
    let read: Vec<_> = (gump.elements.iter())
        .map(|element| (element.tag().name(), element.line().unwrap()))
        .collect();
    assert_eq!(
        read,
        [
            ("image", 3),
            ("page", 2),
            ("group", 2),
            ("radio", 2),
            ("page", 4)
        ]
    );
}

#[test]
fn a_file_as_people_save_it_reads_like_a_clean_one() {
    let clean = gump(
        "templates/gumps/a.xml",
        "<gump id='a' movable='false'>\n<html x='16' y='-2' width='1' height='1'>One&#10;twö</html></gump>",
    );
    let saved = gump(
        "Templates/Gumps/A.XML",
        "\u{FEFF}<?xml version='1.0'?><gump id=' a ' movable='False'>\r\n\
         <html x='0x10' y = ' -2 ' width='01' height='+1'>\r\n\tOne \r\n\t<!-- c -->twö\r\n</html>\r\n</gump>\r\n",
    );
    assert_eq!(clean.elements[0].text("text"), Some("One\ntwö"));
    assert_eq!((saved.root, saved.elements), (clean.root, clean.elements));
}

#[test]
fn sizes_are_limited() {
    let entries = |count| -> String {
        let entry = |id| format!("<text_entry x='1' y='1' width='1' height='1' entry='{id}'/>");
        (0..count).map(entry).collect()
    };
    assert_eq!(codes_of(&entries(MAX_ENTRIES)), "");
    assert_eq!(codes_of(&entries(MAX_ENTRIES + 1)), "too-large");
    assert_eq!(codes_of(&"<page/>".repeat(MAX_ELEMENTS)), "");
    assert_eq!(codes_of(&"<page/>".repeat(MAX_ELEMENTS + 1)), "too-large");
    assert_eq!(codes_of(&" ".repeat(256 << 10)), "too-large");
    let nested = |depth| "<group>".repeat(depth) + &"</group>".repeat(depth);
    assert_eq!(codes_of(&nested(4000)), "unknown-name");
    assert_eq!(codes_of(&nested(17_000)), "too-large");
}

#[test]
fn the_schema_declares_every_type_that_it_names() {
    let schema = schema();
    let document = roxmltree::Document::parse(&schema).unwrap();
    let top = document.root_element().children();
    let declared: Vec<_> = top.filter_map(|node| node.attribute("name")).collect();
    assert!(Tag::ALL.iter().all(|tag| declared.contains(&tag.name())));
    for node in document.descendants() {
        let lists = ["type", "base", "memberTypes"].map(|name| node.attribute(name));
        for name in lists.into_iter().flatten().flat_map(str::split_whitespace) {
            assert!(
                name.starts_with("xs:") || declared.contains(&name),
                "{name}"
            );
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 200, rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn the_pieces_of_a_text_make_it_up_again(text in r"(\$\{|\}|\$|a|9|é| ){0,12}") {
        let written = |piece| match piece {
            Piece::Written(text) => text.to_owned(),
            Piece::Placeholder(name) => format!("${{{name}}}"),
        };
        prop_assert_eq!(&pieces(&text).map(written).collect::<String>(), &text);
    }

    #[test]
    fn a_damaged_file_loads_or_is_refused_with_its_name(
        start in 0..1500_usize,
        length in 0..20_usize,
        put in r#"[<>/&"é\r\n${}]{0,3}"#,
    ) {
        let all = include_str!("cases/gumps.txt").split("=== ").nth(1).unwrap();
        let (before, text) = all.split_at(all.find("<?xml").unwrap());
        let (head, tail) = (&text[..start.min(text.len())], &text[(start + length).min(text.len())..]);
        let loaded = loaded(&format!("{}{head}{put}{tail}", before.split_once('\n').unwrap().1));
        prop_assert_eq!(loaded.catalog.is_none(), loaded.diagnostics.iter().any(|it| it.is_error()));
        for diagnostic in &loaded.diagnostics {
            prop_assert!(diagnostic.to_string().contains("templates/gumps/all.xml"));
        }
    }
}

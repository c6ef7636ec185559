use roxmltree::{Document, Node, ParsingOptions};

use crate::mill::{AREA, Mill, mill};

fn page(root: &Mill) -> String {
    moongate_lint::report(&root.catalog(), &root.findings())
}

fn parse(page: &str) -> Document<'_> {
    let options = ParsingOptions {
        allow_dtd: true,
        ..ParsingOptions::default()
    };
    Document::parse_with_options(page, options).unwrap()
}

fn all<'a>(within: Node<'a, 'a>, tag: &str) -> Vec<Node<'a, 'a>> {
    let nodes = within.descendants();
    nodes.filter(|it| it.tag_name().name() == tag).collect()
}

fn texts<'a>(within: Node<'a, 'a>, tag: &str) -> Vec<&'a str> {
    all(within, tag).iter().filter_map(Node::text).collect()
}

#[test]
fn rooms_quests_and_npcs_are_drawn() {
    let page = page(&mill());
    let document = parse(&page);
    let [rooms, quests, npcs] = all(document.root(), "svg")[..] else {
        panic!("{page}");
    };
    let plan = [
        "The yard",
        "bandit, rat",
        "The hall",
        "indoors",
        "miller",
        "N/S, door",
    ];
    assert_eq!(texts(rooms, "text"), plan);
    let top = |it: &Node<'_, '_>| it.attribute("y").unwrap().parse::<i32>().unwrap();
    let boxes = all(rooms, "rect");
    assert!(
        top(&boxes[0]) > top(&boxes[1]),
        "the yard lies to the south"
    );

    let steps = [
        "miller",
        "say work",
        "miller",
        "give tooth",
        "100 xp, ring",
        "asked",
    ];
    assert_eq!(texts(quests, "text"), steps);
    assert_eq!(all(npcs, "rect").len(), 9);
    // Copies, level, experience for a kill and from dialogue, gold.
    let rows = all(document.root(), "tr");
    assert_eq!(texts(rows[2], "td")[1..], ["4", "2", "42", "0", "7.0"]);
    assert_eq!(texts(rows[3], "td")[1..], ["4", "1", "32", "0", "3.0"]);
}

#[test]
fn whatever_builders_write_stays_text() {
    let (written, read) = (r#"<b>&\"'\u0007</svg>"#, "<b>&\"' </svg>");
    let root = (mill()
        .with("The Old Mill", written)
        .with("The yard", written))
    .with("the miller\"", &format!("{written}\""))
    .with("The miller has", written)
    .with("words = \"work\"", "words = \"<b>\"")
    .add(
        AREA,
        &format!("[[room]]\nid = \"{written}\"\nname = \"x\"\nbounds = \"(1, 1)..(2, 2)\""),
    );
    let page = page(&root);
    let document = parse(&page);
    assert!(all(document.root(), "b").is_empty());
    assert!(texts(document.root(), "h2").contains(&read));
    assert!(texts(document.root(), "text").contains(&read));
    assert!(
        texts(document.root(), "li")
            .iter()
            .any(|it| it.contains(read))
    );
}

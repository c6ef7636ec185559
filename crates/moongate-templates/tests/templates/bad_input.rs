use std::{fs, path::Path};

use moongate_templates::content::Model;
use moongate_templates::values::MapId;
use moongate_templates::{Loaded, Options, Source, load};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use crate::{ROOT, catalog, codes, files, loaded, rng, source, tiles};

/// A file of `count` entries, each made from its number.
fn numbered(path: &str, count: usize, entry: impl Fn(usize) -> String) -> String {
    format!("--- {path}\n{}", (0..count).map(entry).collect::<String>())
}

fn chain(length: usize, end: &str) -> String {
    let links = numbered("templates/items/a.toml", length, |n| {
        format!("[[item]]\nid='{n}'\nbase_id='{}'\n", n + 1)
    });
    format!("{links}[[item]]\nid='{length}'\n{end}")
}

#[test]
fn a_chain_loads_up_to_the_limit_and_is_one_error_past_it() {
    assert_eq!(
        catalog(&chain(64, "speed = 9")).item("0").unwrap().speed,
        Some(9)
    );
    assert_eq!(codes(&loaded(&chain(65, ""))), "too-deep");
    assert_eq!(codes(&loaded(&chain(100_000, ""))), "too-deep");
    assert_eq!(codes(&loaded(&chain(5000, "base_id = '0'"))), "cycle");
}

#[test]
fn tables_and_choices_that_branch_at_every_level_cost_no_more_than_their_text() {
    let loot = numbered("templates/loots/a.toml", 60, |n| {
        let entry = if n == 59 {
            "{ item_id = '0', amount = 2 }".into()
        } else {
            format!("{{ loot_template_id = '{}' }}", n + 1)
        };
        format!("[[loot]]\nid = '{n}'\nentries = [{entry}, {entry}]\n")
    });
    let items = numbered("templates/items/a.toml", 60, |n| {
        let next = if n == 59 {
            "bow".into()
        } else {
            (n + 1).to_string()
        };
        format!("[[item]]\nid = '{n}'\none_of = ['{next}', '{next}']\n")
    });
    let catalog = catalog(&(loot + &items));
    let table = catalog.loot("0").unwrap();
    assert_eq!(
        (
            table.roll(&mut rng()).len(),
            table.odds().items[0].mean_amount
        ),
        (2, 2.0)
    );
    assert!(format!("{table:?}{:?}", catalog.item("0")).len() < 5000);
}

#[test]
fn a_bulky_base_cannot_be_copied_without_end() {
    let tags: String = (0..256)
        .map(|n| format!("tags.{n} = '{}'\n", "x".repeat(4096)))
        .collect();
    let children = numbered("templates/items/a.toml", 3000, |n| {
        format!("[[item]]\nid='{n}'\nbase_id='base'\n")
    });
    assert_eq!(
        codes(&loaded(&format!("{children}[[item]]\nid='base'\n{tags}"))),
        "too-large"
    );
}

#[test]
fn huge_values_are_refused() {
    let (open, close) = ("(".repeat(5000), ")".repeat(5000));
    for (line, code) in [
        ("gold = '999999d999999'".into(), "invalid-value"),
        (format!("gold = '{open}1{close}'"), "invalid-value"),
        (format!("name = '{}'", "é".repeat(100_000)), "invalid-value"),
        (format!("tags = {}", "[".repeat(100_000)), "syntax"),
        (format!("tags{} = 1", ".a".repeat(100_000)), "syntax"),
    ] {
        let loaded = loaded(&format!(
            "--- templates/items/a.toml\n[[item]]\nid = 'a'\n{line}"
        ));
        assert_eq!(codes(&loaded), code);
        assert!(loaded.diagnostics[0].to_string().len() < 2000);
    }
}

#[test]
fn a_flood_of_errors_is_cut_short_and_counted() {
    let loaded = loaded(&numbered("templates/items/a.toml", 1200, |n| {
        format!("[[item]]\nid='{n}'\nbase_id='no such base {n}'\n")
    }));
    assert_eq!(loaded.diagnostics.len(), 1001);
    assert_eq!(
        loaded.diagnostics[1000].message,
        "200 more errors are not shown"
    );
}

#[test]
fn a_list_past_the_limit_is_one_error() {
    let entries = "1,".repeat(500_001);
    let loaded = loaded(&format!("--- templates/items/a.toml\nitem = [{entries}]"));
    assert_eq!(codes(&loaded), "invalid-value");
    let message = &loaded.diagnostics[0].message;
    assert_eq!(message, "`item` may hold at most 500000 entries");
}

#[test]
fn suggestions_end_when_they_have_cost_too_much() {
    let (id, unknown) = ("a".repeat(190), "b".repeat(150));
    let loaded = loaded(&numbered("templates/items/a.toml", 200, |n| {
        let base = match n {
            0 | 199 => format!("{n}longsword"),
            _ => format!("1{n}{unknown}"),
        };
        format!("[[item]]\nid='{id}{n}'\nbase_id='{base}'\n")
    }));
    let helps: Vec<_> = (loaded.diagnostics.iter())
        .map(|found| found.help.as_deref())
        .collect();
    assert_eq!(helps[0], Some("did you mean `longsword`?"));
    assert_eq!(helps[199], None);
}

#[test]
fn a_book_that_would_not_open_is_a_warning() {
    let book = format!(
        "--- templates/books/a.toml\ntitle = 'A'\nitem_template = 'readable_book'\ncontent = '''{}'''",
        "page\n\n".repeat(256)
    );
    assert_eq!(codes(&loaded(&book)), "warning:invalid-text");
}

fn write(root: &Path, path: &str, contents: impl AsRef<[u8]>) {
    fs::create_dir_all(root.join(path).parent().unwrap()).unwrap();
    fs::write(root.join(path), contents).unwrap();
}

fn on_disk(prepare: impl FnOnce(&Path)) -> Loaded {
    let root = tempfile::tempdir().unwrap();
    files(ROOT).for_each(|(path, text)| write(root.path(), path, text));
    prepare(root.path());
    load(
        &Source::directory(root.path()),
        tiles(),
        &Options::default(),
    )
}

#[test]
fn files_saved_on_windows_load_the_same() {
    let book = "--- templates/books/note.toml\ntitle = 'A'\ncontent = \"\"\"\none\ntwo\n\"\"\"\n";
    let root = tempfile::tempdir().unwrap();
    for (path, text) in files(ROOT).chain(files(book)) {
        let path = path
            .replace(".toml", ".TOML")
            .replace("data/", "Data/")
            .replace("/items", "/Items");
        write(
            root.path(),
            &path,
            format!("\u{FEFF}{}", text.replace('\n', "\r\n")),
        );
    }
    let loaded = load(
        &Source::directory(root.path()),
        tiles(),
        &Options::default(),
    );
    assert_eq!(loaded.diagnostics, []);
    let (saved, clean) = (loaded.catalog.unwrap(), catalog(book));
    assert_eq!(
        saved.book("note").unwrap().to_toml(),
        clean.book("note").unwrap().to_toml()
    );
    assert_eq!(
        (saved.items().len(), saved.races()),
        (clean.items().len(), clean.races())
    );
}

#[test]
fn the_folder_of_a_map_is_spelt_as_freely_as_its_name() {
    let spawn = "spawn = [{ id = 'a', mobile_ids = ['rat'], areas = [{ x1 = 1, y1 = 1, x2 = 1, y2 = 1 }] }]";
    for (folder, map) in [("Trammel", MapId::Trammel), ("ter_mur", MapId::TerMur)] {
        let catalog = catalog(&format!(
            "--- templates/spawns/{folder}/a.toml\n{spawn}\n--- templates/decorations/{folder}/a.toml\n"
        ));
        assert_eq!(catalog.spawn("a").unwrap().map_id(), map);
        assert_eq!(catalog.decorations()[0].maps, [map]);
    }
}

#[test]
fn a_file_that_is_not_utf8_is_one_error() {
    let user = "item = [{ id = 'child', base_id = 'epee' }]";
    let utf16: Vec<u8> = "\u{FEFF}[[item]]\nid = 'epee'"
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    for (bytes, line) in [
        (b"[[item]]\nid = 'epee'\nname = '\xE9p\xE9e'".to_vec(), 3),
        (utf16, 1),
    ] {
        let source = source(&format!("--- templates/items/b.toml\n{user}"))
            .with_file("templates/items/a.toml", bytes);
        let loaded = load(&source, tiles(), &Options::default());
        assert_eq!(codes(&loaded), "encoding");
        assert_eq!(
            loaded.diagnostics[0].location.as_ref().unwrap().line(),
            Some(line)
        );
    }
}

#[test]
fn a_huge_file_and_an_absent_root_are_refused() {
    let huge = on_disk(|root| {
        fs::File::create(root.join("templates/items/a.toml"))
            .unwrap()
            .set_len((32 << 20) + 1)
            .unwrap()
    });
    assert_eq!(
        huge.diagnostics[0].message,
        "the file cannot be read: it is larger than 32 MiB"
    );
    let folder = tempfile::tempdir().unwrap();
    assert_eq!(
        codes(&load(
            &Source::directory(folder.path().join("absent")),
            tiles(),
            &Options::default()
        )),
        "unreadable"
    );
}

#[cfg(unix)]
#[test]
fn a_loop_of_links_is_refused_and_an_editors_dangling_link_is_passed_over() {
    let loaded = on_disk(|root| {
        std::os::unix::fs::symlink("..", root.join("templates/items/up")).unwrap();
        std::os::unix::fs::symlink("nowhere", root.join("templates/items/.#a.toml")).unwrap();
    });
    assert_eq!(codes(&loaded), "unreadable");
    assert_eq!(
        loaded.diagnostics[0].location.as_ref().unwrap().file(),
        "templates/items/up"
    );
}

const CASES: &str = concat!(
    include_str!("root.txt"),
    include_str!("cases/books.txt"),
    include_str!("cases/loot.txt"),
    include_str!("cases/mobiles.txt"),
    include_str!("cases/places.txt"),
    include_str!("cases/spawns.txt"),
);

proptest! {
    #![proptest_config(Config { cases: 400, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn a_mangled_file_gives_diagnostics_that_render(
        file in prop::sample::select(files(CASES).collect::<Vec<_>>()),
        (at, length) in (any::<prop::sample::Index>(), 0..6usize),
        insert in prop::sample::select(&["", "é", "0", "-1", "\"", "\r", "\n", "[]", "{}", "$", "\t", "😀", "99999999999"][..]),
    ) {
        let (path, text) = (file.0, file.1.split("=== ").next().unwrap());
        let start = text.floor_char_boundary(at.index(text.len() + 1));
        let mangled = [&text[..start], insert, &text[text.floor_char_boundary(start + length)..]].concat();
        let loaded = load(&source("").with_file(path, mangled), tiles(), &Options::default());
        prop_assert_eq!(loaded.catalog.is_none(), loaded.diagnostics.iter().any(|found| found.is_error()));
        for found in &loaded.diagnostics {
            prop_assert!(found.to_string().contains(found.code));
        }
    }
}

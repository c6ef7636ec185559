//! Fitting a conversion into a root that others write in.

use std::fs;

use moongate_content::{ItemFile, Model, NameFile, StartingItemFile};
use moongate_migrate::{Conversion, Error, Plan, Root, file_name};
use moongate_values::Graphic;

use crate::bench::{Bench, write_files};

const ITEMS: &str = "templates/items/uox/a.toml";
const DUCAT: &str = "[[item]]\nid = 'gold_coin'\nitem_id = 0x0EED\nname = 'ducat'\n";
const ANVIL: &str = "[[item]]\nid = 'test_anvil'\nitem_id = 0x0FAF\nname = 'anvil'\n";

fn new_root() -> Bench {
    let bench = Bench::new("");
    moongate_starter::init(&bench.root()).unwrap();
    bench
}

fn conversion<T: Model + Into<moongate_migrate::Content>>(path: &str, text: &str) -> Conversion {
    let mut conversion = Conversion::new("uox");
    conversion.supersede("uox");
    conversion.add(path, "a.dfn", T::parse(text).value.unwrap());
    conversion
}

fn convert_items(bench: &Bench, force: bool, text: &str) -> Result<Plan, Error> {
    bench.convert(force, |_| Ok(conversion::<ItemFile>(ITEMS, text)))
}

fn name_of(bench: &Bench, id: &str) -> String {
    bench.catalog().item(id).unwrap().name.clone().unwrap()
}

fn edit(bench: &Bench, path: &str, from: &str, to: &str) {
    let text = bench.text(path);
    assert!(text.contains(from), "{from:?} is not in {path}");
    fs::write(bench.root().join(path), text.replace(from, to)).unwrap();
}

#[test]
fn a_second_run_changes_no_byte() {
    for bench in [Bench::new(""), new_root()] {
        convert_items(&bench, false, DUCAT).unwrap();
        assert!(bench.text(ITEMS).starts_with("# Converted from a.dfn."));
        let before = bench.snapshot();
        assert_eq!(
            convert_items(&bench, false, DUCAT)
                .unwrap()
                .changes()
                .count(),
            0
        );
        assert!(before == bench.snapshot());
    }
}

#[test]
fn a_converted_template_replaces_the_starters_and_keeps_what_the_engine_needs() {
    let bench = new_root();
    let book = "[[item]]\nid = 'readable_book'\nitem_id = 0x0FF2\nstackable = true\n";
    convert_items(&bench, false, &format!("{DUCAT}{book}")).unwrap();
    let catalog = bench.catalog();
    let coin = catalog.item("0x0eed_gold_coin").unwrap();
    assert_eq!(
        (coin.name.as_deref(), coin.stackable),
        (Some("ducat"), Some(true))
    );
    let book = catalog.item("readable_book").unwrap();
    assert_eq!(
        (book.item_id, book.stackable),
        (Graphic(0x0FF2), Some(false))
    );
    assert_eq!(book.script_id.as_deref(), Some("readable_book"));
    assert!(
        bench
            .text("reports/uox.txt")
            .contains("item templates: gold_coin")
    );

    let before = bench.snapshot();
    moongate_starter::init(&bench.root()).unwrap();
    assert!(
        before == bench.snapshot(),
        "an upgrade brought the starter's back"
    );
}

#[test]
fn a_starter_template_returns_when_the_source_loses_its_replacement() {
    let bench = new_root();
    convert_items(&bench, false, DUCAT).unwrap();
    convert_items(&bench, false, ANVIL).unwrap();
    assert_eq!(name_of(&bench, "gold_coin"), "gold coin");
    assert_eq!(
        convert_items(&bench, false, ANVIL)
            .unwrap()
            .changes()
            .count(),
        0
    );
    convert_items(&bench, false, DUCAT).unwrap();
    assert_eq!(name_of(&bench, "gold_coin"), "ducat");
}

#[test]
fn what_the_owner_wrote_or_edited_is_kept_and_reported_even_with_force() {
    let bench = new_root();
    edit(
        &bench,
        "templates/items/treasure.toml",
        "\"gold coin\"",
        "\"florin\"",
    );
    let own = ANVIL.replace("'anvil'", "'my anvil'");
    write_files(
        &bench.root(),
        &format!("--- templates/items/mine.toml\n{own}"),
    );
    convert_items(&bench, true, &format!("{DUCAT}{ANVIL}")).unwrap();
    assert_eq!(name_of(&bench, "gold_coin"), "florin");
    assert_eq!(name_of(&bench, "test_anvil"), "my anvil");
    let report = bench.text("reports/uox.txt");
    assert!(report.contains("`gold_coin` is in templates/items/treasure.toml"));
    assert!(report.contains("`test_anvil` is in templates/items/mine.toml"));
}

#[test]
fn an_edited_file_is_overwritten_only_with_force() {
    let bench = new_root();
    convert_items(&bench, false, ANVIL).unwrap();
    edit(&bench, ITEMS, "\"anvil\"", "\"great anvil\"");
    assert_eq!(convert_items(&bench, false, ANVIL).unwrap().kept(), [ITEMS]);
    assert_eq!(name_of(&bench, "test_anvil"), "great anvil");
    assert!(
        convert_items(&bench, true, ANVIL)
            .unwrap()
            .kept()
            .is_empty()
    );
    assert_eq!(name_of(&bench, "test_anvil"), "anvil");
}

#[test]
fn saving_a_file_on_windows_is_no_edit() {
    let bench = new_root();
    convert_items(&bench, false, ANVIL).unwrap();
    let saved = format!("\u{feff}{}", bench.text(ITEMS).replace('\n', "\r\n"));
    fs::write(bench.root().join(ITEMS), saved).unwrap();
    assert_eq!(
        convert_items(&bench, false, ANVIL)
            .unwrap()
            .changes()
            .count(),
        0
    );
    convert_items(&bench, false, &ANVIL.replace("'anvil'", "'new anvil'")).unwrap();
    assert_eq!(name_of(&bench, "test_anvil"), "new anvil");
}

#[test]
fn the_owners_starting_entries_survive() {
    const PATH: &str = "data/starting_items.toml";
    let bench = new_root();
    let own = "\n# Mine.\n[[set.items]]\nitems = ['ruby']\n\n[[set.items]]\nitems = ['readable_scroll']\n\
               book_template = 'welcome_letter'\nbook_values = { contact_name = 'Bo' }\n";
    fs::write(bench.root().join(PATH), bench.text(PATH) + own).unwrap();
    let sets = "[[set]]\nskill = 'anatomy'\nitems = [{ items = ['bone'], equip = false }]\n\
                [[set]]\ncommon = true\nitems = [{ items = ['ruby'], equip = false }, { items = ['emerald'], equip = false }]";
    let read = |_: &Root| Ok(conversion::<StartingItemFile>(PATH, sets));
    bench.convert(false, read).unwrap();
    let text = bench.text(PATH);
    assert!(text.ends_with(own), "{text}");
    let counts = ["ruby", "emerald", "\"anatomy\""].map(|word| text.matches(word).count());
    assert_eq!(counts, [1, 1, 1], "{text}");
    assert_eq!(bench.convert(false, read).unwrap().changes().count(), 0);
}

#[test]
fn a_shared_file_holds_a_section_that_the_owner_can_edit() {
    const PATH: &str = "data/names.toml";
    let bench = new_root();
    let lists =
        "[[names]]\nid = 'male'\nnames = ['Abe']\n[[names]]\nid = 'test_orc'\nnames = ['Ug']";
    let read = |_: &Root| Ok(conversion::<NameFile>(PATH, lists));
    bench.convert(false, read).unwrap();
    let text = bench.text(PATH);
    assert!(text.contains("Abe") && text.contains("Avice") && !text.contains("Aldous"));
    edit(&bench, PATH, "Ug", "Og");
    assert_eq!(bench.convert(false, read).unwrap().kept(), [PATH]);
    assert!(bench.text(PATH).contains("Og"));
    bench.convert(true, read).unwrap();
    assert_eq!(bench.text(PATH), text);
}

#[test]
fn a_result_that_would_not_load_writes_nothing() {
    for bench in [Bench::new(""), new_root()] {
        let before = bench.snapshot();
        let failed = convert_items(&bench, false, &format!("{DUCAT}base_id = 'nothing'"));
        assert!(matches!(failed, Err(Error::WouldNotLoad(errors)) if errors.len() == 1));
        assert!(before == bench.snapshot());
    }
}

#[test]
fn a_write_that_fails_halfway_is_undone() {
    let bench = new_root();
    let root = Root::open(&bench.root()).unwrap();
    let plan = Plan::new(&root, conversion::<ItemFile>(ITEMS, DUCAT), false).unwrap();
    fs::write(bench.root().join("reports"), "not a folder").unwrap();
    let before = bench.snapshot();
    assert!(plan.apply().is_err());
    assert!(before == bench.snapshot());
    assert!(!bench.root().join("templates/items/uox").exists());
}

#[test]
fn nothing_is_written_outside_the_root() {
    let bench = new_root();
    let before = bench.snapshot();
    for name in [
        "../../../out",
        "a/../../../../out",
        "a\\..\\b",
        "nul",
        "c:d",
    ] {
        let path = format!("templates/items/{name}.toml");
        let failed = bench.convert(false, |_| Ok(conversion::<ItemFile>(&path, ANVIL)));
        assert!(matches!(failed, Err(Error::Unusable(_))), "{name}");
        assert!(
            file_name(name)
                .chars()
                .all(|c| c.is_ascii_lowercase() || c == '_')
        );
    }
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink(bench.source(), bench.root().join("templates/items/uox"))
            .unwrap();
        let error = convert_items(&bench, true, ANVIL).unwrap_err().to_string();
        assert!(error.contains("symbolic link"), "{error}");
    }
    assert!(before == bench.snapshot());
}

#[test]
fn a_folder_that_is_no_root_is_refused() {
    let bench = Bench::new("--- notes.txt\nmine");
    let error = Root::open(&bench.source()).unwrap_err().to_string();
    assert!(error.contains("mgctl init"), "{error}");
}

//! Roots made by an older release, changed by their owner, then upgraded.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use moongate_starter::{
    InitError, Manifest, Outcome, Remainder, Upgrade, generated, init, shipped,
};
use moongate_values::TileTable;
use tempfile::TempDir;

type Files = BTreeMap<String, String>;

const FOOD: &str = "templates/items/food.toml";
const TOOLS: &str = "templates/items/tools.toml";
const TREASURE: &str = "templates/items/treasure.toml";
const MOTD: &str = "data/motd.toml";
const MINE: &str = "templates/items/mine.toml";
const EXTRA: &str = "templates/items/extra.toml";

struct Root(TempDir);

impl Root {
    fn made_from(release: &Files) -> Self {
        let root = Self(TempDir::new().unwrap());
        root.upgrade(release);
        root
    }

    fn path(&self) -> &Path {
        self.0.path()
    }

    fn plan(&self, release: &Files) -> Upgrade {
        Upgrade::plan(self.path(), release, TileTable::built_in()).unwrap()
    }

    /// Upgrades, and sees that doing so again changes nothing. Returns the first run's outcomes.
    fn upgrade(&self, release: &Files) -> BTreeMap<String, Outcome> {
        let upgrade = self.plan(release);
        upgrade
            .apply()
            .unwrap_or_else(|_| panic!("{:#?}", upgrade.diagnostics()));
        let upgraded = self.snapshot();
        self.plan(release).apply().unwrap();
        assert!(self.snapshot() == upgraded, "a second run changed the root");
        upgrade
            .files()
            .iter()
            .map(|file| (file.path.clone(), file.outcome))
            .collect()
    }

    fn read(&self, path: &str) -> String {
        fs::read_to_string(self.path().join(path)).unwrap()
    }

    fn write(&self, path: &str, text: &str) {
        let path = self.path().join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }

    fn delete(&self, path: &str) {
        fs::remove_file(self.path().join(path)).unwrap();
    }

    fn has(&self, path: &str) -> bool {
        self.path().join(path).exists()
    }

    fn snapshot(&self) -> BTreeMap<PathBuf, Option<Vec<u8>>> {
        let entries = walkdir::WalkDir::new(self.path()).into_iter().flatten();
        entries
            .map(|entry| (entry.path().to_owned(), fs::read(entry.path()).ok()))
            .collect()
    }
}

fn item(id: &str, more: &str) -> String {
    format!("[[item]]\nid = \"{id}\"\nitem_id = 0x0ED4\n{more}\n")
}

fn release_with(path: &str, text: &str) -> Files {
    let mut release = shipped();
    release.insert(path.into(), text.into());
    release
}

/// A release whose every TOML file differs from today's.
fn older_release() -> Files {
    let mut release = shipped();
    for (_, text) in release
        .iter_mut()
        .filter(|(path, _)| path.ends_with(".toml"))
    {
        text.push_str("# as first shipped\n");
    }
    release
}

#[test]
fn a_new_root_gets_every_file_even_in_a_new_folder() {
    let parent = TempDir::new().unwrap();
    let root = parent.path().join("a/shard");
    assert!(init(&root).unwrap().diagnostics().is_empty());
    for (path, text) in shipped().into_iter().chain(generated()) {
        assert_eq!(fs::read_to_string(root.join(path)).unwrap(), text);
    }
    assert!(shipped()[".gitignore"].contains("/world/\n/private/\n"));
}

#[test]
fn generated_files_come_back_whatever_was_done_to_them() {
    let [edited, deleted, listed] =
        ["items", "loots", "maps"].map(|kind| format!("schemas/{kind}.json"));
    let root = Root::made_from(&release_with(&listed, "{}"));
    init(root.path()).unwrap();
    root.write(&edited, "{}");
    root.delete(&deleted);

    init(root.path()).unwrap();

    let (schemas, manifest) = (generated(), Manifest::load(root.path()).unwrap());
    for path in [edited, deleted, listed] {
        assert_eq!(root.read(&path), schemas[&path]);
        assert_eq!(manifest.shipped(&path), None);
    }
    let again = init(root.path()).unwrap();
    assert!(
        again
            .files()
            .iter()
            .all(|file| file.outcome == Outcome::Current)
    );
}

#[test]
fn an_upgrade_updates_the_unedited_and_respects_edits_and_deletions() {
    let mut older = older_release();
    older.remove(".taplo.toml");
    let root = Root::made_from(&older);
    let edited = root.read(FOOD) + "# my note\n";
    root.write(FOOD, &edited);
    root.write(
        TOOLS,
        &format!("\u{feff}{}", root.read(TOOLS).replace('\n', "\r\n")),
    );
    root.delete(MOTD);

    let outcomes = root.upgrade(&shipped());

    assert_eq!((outcomes[FOOD], root.read(FOOD)), (Outcome::Edited, edited));
    assert_eq!((outcomes[MOTD], root.has(MOTD)), (Outcome::Deleted, false));
    assert_eq!(outcomes[".taplo.toml"], Outcome::Created);
    for path in [TOOLS, TREASURE] {
        assert_eq!(
            (outcomes[path], &root.read(path)),
            (Outcome::Updated, &shipped()[path])
        );
    }
    let later = root.plan(&shipped());
    let food = later.files().iter().find(|file| file.path == FOOD).unwrap();
    assert_eq!(
        food.before.as_ref(),
        Some(&older[FOOD]),
        "the difference can still be shown"
    );
    assert!(
        !root
            .snapshot()
            .keys()
            .any(|path| path.extension().is_some_and(|end| end == "old"))
    );
}

#[test]
fn a_root_checked_out_on_windows_is_still_current() {
    let root = Root::made_from(&shipped());
    for path in shipped().keys().map(String::as_str).chain([Manifest::PATH]) {
        root.write(
            path,
            &format!("\u{feff}{}", root.read(path).replace('\n', "\r\n")),
        );
    }
    let before = root.snapshot();
    assert!(
        root.upgrade(&shipped())
            .values()
            .all(|&outcome| outcome == Outcome::Current)
    );
    assert!(root.snapshot() == before);
}

#[test]
fn a_message_that_the_owner_words_is_left_out_of_that_language() {
    let ours = |language| format!("data/messages/{language}/server.toml");
    let root = Root::made_from(&shipped());
    root.write("data/messages/ita.toml", "[messages]\n031451 = 'Prendi'");
    root.write(
        "data/messages/eng/Mine.TOML",
        "\u{feff}messages = { 30001 = 'Scarce', 40000 = 'Mine' }\r\n",
    );
    root.upgrade(&shipped());
    for (language, line) in [
        ("ita", "31451 = \"Ritira allegati\"\n"),
        ("eng", "30001 = \"Uncommon\"\n"),
        ("fre", ""),
    ] {
        let path = ours(language);
        assert_eq!(root.read(&path), shipped()[&path].replace(line, ""));
    }

    root.delete("data/messages/ita.toml");
    root.upgrade(&shipped());
    assert_eq!(root.read(&ours("ita")), shipped()[&ours("ita")]);
}

#[test]
fn a_new_id_that_the_owner_has_is_left_out_until_they_drop_it() {
    let root = Root::made_from(&shipped());
    root.write(
        "templates/items/sub/Mine.TOML",
        &item("lamp", "aliases = [\"torch\"]"),
    );
    root.write("templates/items/.hidden.toml", &item("rope", ""));
    let ours = format!(
        "# Lights\n\n{}{}{}",
        item("lamp", ""),
        item("torch", ""),
        item("rope", "")
    );
    let release = release_with(EXTRA, &ours);

    let plan = root.plan(&release);
    let extra = plan.files().iter().find(|file| file.path == EXTRA).unwrap();
    assert_eq!(extra.left_out, ["lamp", "torch"]);
    root.upgrade(&release);
    assert_eq!(
        root.read(EXTRA).trim(),
        format!("# Lights\n\n{}", item("rope", "")).trim()
    );

    root.delete("templates/items/sub/Mine.TOML");
    root.upgrade(&release);
    assert_eq!(root.read(EXTRA), ours);
}

#[test]
fn an_id_that_is_our_alias_takes_only_the_alias() {
    let root = Root(TempDir::new().unwrap());
    root.write(
        MINE,
        "item = [{ id = \"0x0eed_gold_coin\", item_id = 0x0EED }]",
    );
    root.upgrade(&shipped());
    let treasure = root.read(TREASURE);
    assert!(treasure.contains("\"gold_coin\"") && !treasure.contains("0x0eed_gold_coin"));
}

#[test]
fn a_document_that_the_owner_has_elsewhere_is_skipped() {
    let root = Root::made_from(&shipped());
    let letter = "title = \"t\"\ncontent = \"c\"\n";
    root.write("templates/books/mine/note.toml", letter);
    let outcomes = root.upgrade(&release_with("templates/books/note.toml", letter));
    assert_eq!(outcomes["templates/books/note.toml"], Outcome::Skipped);
    assert!(!root.has("templates/books/note.toml"));
}

#[test]
fn a_script_whose_name_the_owner_has_in_another_folder_is_skipped() {
    let root = Root::made_from(&shipped());
    root.write("scripts/items/gust.lua", "gust = {}");
    let outcomes = root.upgrade(&release_with("scripts/spells/gust.lua", "gust = {}"));
    assert_eq!(outcomes["scripts/spells/gust.lua"], Outcome::Skipped);
}

#[test]
fn the_owners_file_at_a_new_path_of_ours_is_kept() {
    let root = Root::made_from(&shipped());
    root.write(EXTRA, &item("mine", ""));
    assert_eq!(
        root.upgrade(&release_with(EXTRA, &item("ours", "")))[EXTRA],
        Outcome::Edited
    );
    assert_eq!(root.read(EXTRA), item("mine", ""));
}

#[test]
fn a_template_that_we_move_is_not_doubled() {
    let (older, newer) = (
        release_with(MINE, &item("lamp", "")),
        release_with(EXTRA, &item("lamp", "")),
    );
    let unedited = Root::made_from(&older);
    assert_eq!(unedited.upgrade(&newer)[MINE], Outcome::Removed);
    assert!(!unedited.has(MINE) && unedited.read(EXTRA).contains("lamp"));

    let edited = Root::made_from(&older);
    edited.write(MINE, &item("lamp", "hue = 5"));
    assert_eq!(edited.upgrade(&newer)[MINE], Outcome::Edited);
    assert!(edited.has(MINE) && !edited.read(EXTRA).contains("lamp"));
}

#[test]
fn a_retired_file_stays_while_the_owner_builds_on_it() {
    let root = Root::made_from(&release_with(EXTRA, &item("lamp", "")));
    root.write(MINE, &item("my_lamp", "base_id = \"lamp\""));
    assert_eq!(root.upgrade(&shipped())[EXTRA], Outcome::HeldBack);
    root.delete(MINE);
    assert_eq!(root.upgrade(&shipped())[EXTRA], Outcome::Removed);
}

#[test]
fn a_new_file_that_needs_a_deleted_one_is_held_back_and_the_rest_goes_ahead() {
    let mut older = older_release();
    older.insert(MINE.into(), item("lamp", ""));
    let root = Root::made_from(&older);
    root.delete(MINE);
    let mut newer = release_with(MINE, &item("lamp", ""));
    newer.insert(EXTRA.into(), item("red_lamp", "base_id = \"lamp\""));

    let outcomes = root.upgrade(&newer);
    assert_eq!(
        [outcomes[EXTRA], outcomes[FOOD]],
        [Outcome::HeldBack, Outcome::Updated]
    );
    assert!(!root.has(EXTRA));
}

#[test]
fn a_root_that_would_not_load_is_left_as_it_was() {
    let root = Root::made_from(&older_release());
    root.write(MINE, &item("lamp", "base_id = \"nothing\""));
    let before = root.snapshot();
    assert!(matches!(init(root.path()), Err(InitError::WouldNotLoad)));
    assert!(root.snapshot() == before);
}

#[test]
fn a_write_that_fails_leaves_the_root_as_it_was() {
    let root = Root::made_from(&older_release());
    let mut newer = release_with("zone/last.txt", "text");
    newer.insert("new/deep/first.txt".into(), "text".into());
    let upgrade = root.plan(&newer);
    root.write("zone", "a file where a folder is needed");
    let before = root.snapshot();
    assert!(matches!(upgrade.apply(), Err(InitError::Write { .. })));
    assert!(root.snapshot() == before);
}

#[test]
fn a_run_that_was_killed_before_the_manifest_is_finished_by_the_next() {
    let root = Root::made_from(&older_release());
    root.write(FOOD, &shipped()[FOOD]);
    root.upgrade(&shipped());
    assert!(
        Manifest::load(root.path())
            .unwrap()
            .is_unedited(FOOD, &root.read(FOOD))
    );
}

#[test]
fn an_unusable_manifest_is_refused() {
    let root = Root::made_from(&shipped());
    for text in [
        "<<<<<<< HEAD",
        "format = 2\n[files]",
        "format = 1\n[files]\n\"../x\" = \"\"",
    ] {
        root.write(Manifest::PATH, text);
        assert!(
            matches!(init(root.path()), Err(InitError::Manifest { .. })),
            "{text}"
        );
    }
}

#[test]
fn a_replaced_template_stays_out_of_a_file_that_is_still_upgraded() {
    let root = Root::made_from(&older_release());
    let mut manifest = Manifest::load(root.path()).unwrap();
    let Some(Remainder::Text(text)) = manifest.remove_template(FOOD, &root.read(FOOD), "apple")
    else {
        panic!("`apple` is an unedited starter template");
    };
    root.write(FOOD, &text);
    root.write(MINE, &item("apple", ""));
    root.write(Manifest::PATH, &manifest.to_text());

    assert_eq!(root.upgrade(&shipped())[FOOD], Outcome::Updated);
    assert!(!root.read(FOOD).contains("\"apple\"") && root.read(FOOD).contains("\"bread_loaf\""));
}

#[test]
fn only_the_unedited_templates_of_an_edited_file_can_be_replaced() {
    let root = Root::made_from(&shipped());
    let mut manifest = Manifest::load(root.path()).unwrap();
    let edited = root
        .read(FOOD)
        .replace("name = \"apple\"", "name = \"red apple\"");
    assert!(!manifest.is_unedited(FOOD, &edited));
    assert_eq!(manifest.remove_template(FOOD, &edited, "apple"), None);
    assert_eq!(
        manifest.remove_template(MINE, &item("apple", ""), "apple"),
        None
    );
    let remainder = manifest.remove_template(FOOD, &edited, "raw_bird");
    assert!(matches!(remainder, Some(Remainder::Text(text)) if text.contains("red apple")));
}

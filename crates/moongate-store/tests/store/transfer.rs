//! Backups, exports, and the verdict on what they hold.

use std::fs;
use std::path::Path;

use moongate_store::{
    AccountName, AccountStore, BackupFile, ExportFile, Parts, Password, Replaced, Snapshot,
    StoreError, Tolerance, WorldStore, export, replace, write_backup,
};
use moongate_world::records::{ChangedRecords, PropRecord};
use tempfile::TempDir;

const FIRST: u32 = 0x4000_0001;
const GROUND: &str = r#"{"ground":{"map":0,"x":1,"y":1,"z":0}}"#;

fn town() -> TempDir {
    let fixture = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../fixtures/worlds/format-1-town");
    let root = tempfile::tempdir().unwrap();
    fs::create_dir(root.path().join("world")).unwrap();
    for file in ["world.redb", "accounts.redb"] {
        fs::copy(fixture.join(file), root.path().join("world").join(file)).unwrap();
    }
    root
}

fn stores(root: &TempDir) -> (WorldStore, AccountStore) {
    (
        WorldStore::open(root.path()).unwrap(),
        AccountStore::open(root.path()).unwrap(),
    )
}

/// All that the root has. As text, because NaN equals nothing.
fn contents(root: &TempDir) -> String {
    let (world, accounts) = stores(root);
    let accounts = accounts.list().unwrap();
    format!("{:?} {accounts:?}", world.load().unwrap())
}

fn exported(root: &TempDir, parts: Parts) -> String {
    let ((world, accounts), mut text) = (stores(root), Vec::new());
    export(
        Snapshot::of(&world, &accounts).unwrap(),
        parts,
        &mut text,
        Path::new("out"),
    )
    .unwrap();
    String::from_utf8(text).unwrap()
}

fn import(root: &TempDir, text: impl AsRef<[u8]>) -> Result<Replaced, StoreError> {
    let file = ExportFile::new(text.as_ref(), Path::new("in"));
    replace(root.path(), file, Tolerance::CleanOnly)
}

fn back_up(root: &TempDir) -> Vec<u8> {
    let ((world, accounts), file) = (stores(root), root.path().join("backup"));
    write_backup(Snapshot::of(&world, &accounts).unwrap(), &file).unwrap();
    fs::read(file).unwrap()
}

fn restore(root: &TempDir, backup: &[u8]) -> Result<Replaced, StoreError> {
    let file = root.path().join("given");
    fs::write(&file, backup).unwrap();
    replace(root.path(), BackupFile::open(&file)?, Tolerance::CleanOnly)
}

fn world_of(lines: &[String]) -> String {
    let start = r#"{"moongate":{"format":1}}
{"shard":{"last_item":1073741900,"last_mobile":9}}"#;
    format!("{start}\n{}\n{{\"end\":{{}}}}\n", lines.join("\n"))
}

fn item(index: u32, place: &str) -> String {
    let record = format!(r#"{{"template":"bag","graphic":1,"hue":0,"amount":1,"place":{place}}}"#);
    format!(
        r#"{{"item":{{"serial":{},"record":{record}}}}}"#,
        FIRST + index
    )
}

fn inside(index: u32) -> String {
    format!(
        r#"{{"inside":{{"container":{},"x":0,"y":0}}}}"#,
        FIRST + index
    )
}

#[test]
fn a_backup_and_an_export_each_give_back_the_whole_shard() {
    let root = town();
    let floats = [
        0.1 + 0.2,
        -0.0,
        5e-324,
        f64::MAX,
        f64::NEG_INFINITY,
        f64::NAN,
        -f64::NAN,
    ];
    let others = [i64::MIN, i64::MAX, (1 << 53) + 1, -7].map(PropRecord::Integer);
    let texts = ["\"\n\0é\u{1F409}", "12"].map(|text| PropRecord::Text(text.into()));
    let props = floats
        .map(PropRecord::Float)
        .into_iter()
        .chain(others)
        .chain(texts);
    let (world, _) = stores(&root);
    let mut shard = world.load().unwrap().shard;
    shard.props = Some((0..).map(|n: u8| n.to_string()).zip(props).collect());
    let shard = Some(shard);
    world
        .commit(&ChangedRecords {
            shard,
            ..ChangedRecords::default()
        })
        .unwrap();
    drop(world);

    let (by_export, by_backup) = (TempDir::new().unwrap(), TempDir::new().unwrap());
    let text = exported(&root, Parts::WorldAndAccounts);
    import(&by_export, &text).unwrap();
    restore(&by_backup, &back_up(&root)).unwrap();
    for copy in [by_export, by_backup] {
        assert_eq!(contents(&copy), contents(&root));
        assert!(back_up(&copy) == back_up(&root), "the stored bytes differ");
    }
    assert!(
        text.contains(r#"{"integer":"9007199254740993"}"#) && text.contains(r#"{"integer":-7}"#)
    );
}

#[test]
fn a_snapshot_is_of_its_instant_and_holds_up_no_commit() {
    let root = town();
    let before = exported(&root, Parts::WorldAndAccounts);
    let (world, accounts) = stores(&root);
    let snapshot = Snapshot::of(&world, &accounts).unwrap();
    let items = world
        .load()
        .unwrap()
        .items
        .into_iter()
        .map(|(serial, _)| (serial, None));
    world
        .commit(&ChangedRecords {
            items: items.collect(),
            ..ChangedRecords::default()
        })
        .unwrap();
    let (name, hash) = (AccountName::new("Late").unwrap(), Password::random().hash());
    accounts.create(&name, hash, Default::default()).unwrap();

    let mut text = Vec::new();
    export(
        snapshot,
        Parts::WorldAndAccounts,
        &mut text,
        Path::new("out"),
    )
    .unwrap();
    assert_eq!(String::from_utf8(text).unwrap(), before);
}

#[test]
fn a_cut_or_altered_backup_replaces_nothing() {
    let root = town();
    let (whole, before) = (back_up(&root), contents(&root));
    for at in (17..whole.len())
        .step_by(whole.len() / 12)
        .chain([whole.len() - 1])
    {
        let mut altered = whole.clone();
        altered[at] ^= 0x10;
        for bytes in [&whole[..at], &altered] {
            let error = restore(&root, bytes).unwrap_err();
            let is_told = matches!(
                error,
                StoreError::DamagedBackup { .. } | StoreError::Newer { .. }
            );
            assert!(is_told, "byte {at}: {error}");
        }
    }
    assert_eq!(contents(&root), before);
    assert_eq!(fs::read_dir(root.path().join("world")).unwrap().count(), 4);
}

#[test]
fn a_damaged_store_can_be_replaced_and_is_kept() {
    let root = town();
    let (backup, before) = (back_up(&root), contents(&root));
    fs::write(WorldStore::path(root.path()), "ruins").unwrap();
    let kept = restore(&root, &backup).unwrap().kept.unwrap();
    assert_ne!(restore(&root, &backup).unwrap().kept.unwrap(), kept);
    assert_eq!(contents(&root), before);
    assert_eq!(fs::read(kept.join("world.redb")).unwrap(), b"ruins");
    assert!(kept.join("accounts.redb").is_file());
}

#[test]
fn a_swap_that_a_crash_cut_short_is_finished_by_the_next_start() {
    let (new, root) = (town(), TempDir::new().unwrap());
    let expected = contents(&new);
    drop(stores(&root));
    fs::rename(WorldStore::path(new.path()), WorldStore::path(root.path())).unwrap();
    fs::rename(new.path().join("world"), root.path().join("world/incoming")).unwrap();
    assert_eq!(contents(&root), expected);
}

#[test]
fn an_export_without_accounts_needs_and_keeps_those_of_the_root() {
    let root = town();
    let (text, before) = (exported(&root, Parts::World), contents(&root));
    assert!(!text.contains("argon2"));
    assert!(!import(&root, &text).unwrap().has_new_accounts);
    assert_eq!(contents(&root), before);
    let error = import(&TempDir::new().unwrap(), &text).unwrap_err();
    assert!(error.to_string().contains("belongs to account"), "{error}");
}

#[test]
fn an_export_is_read_as_editors_save_it() {
    let root = town();
    let (text, before) = (exported(&root, Parts::WorldAndAccounts), contents(&root));
    let edited = format!("\u{FEFF}{}", text.trim_end().replace('\n', " \r\n\r\n\t"));
    import(&root, edited).unwrap();
    assert_eq!(contents(&root), before);
    let wide: Vec<_> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert!(
        import(&root, wide)
            .unwrap_err()
            .to_string()
            .contains("UTF-16")
    );
}

#[test]
fn each_mistake_and_flaw_is_named_and_replaces_nothing() {
    let root = town();
    let before = contents(&root);
    let worn = r#"{"worn":{"mobile":1,"layer":5}}"#;
    let town = exported(&root, Parts::WorldAndAccounts);
    let mobile = town
        .lines()
        .find(|line| line.contains(r#""slot":0"#))
        .unwrap();
    let serial = mobile.split(['{', ',']).nth(2).unwrap();
    let mobile = |number: u32| mobile.replacen(serial, &format!(r#""serial":{number}"#), 1);
    let chain: Vec<_> = (1..=17)
        .map(|n| item(n, &inside(n - 1)))
        .chain([item(0, GROUND)])
        .collect();
    let one = world_of(&[item(0, GROUND)]);
    for (text, expected) in [
        (String::new(), "this is no export"),
        (
            one.replace(r#""format":1"#, r#""format":2"#),
            "has store format 2",
        ),
        (one.replace("{\"end\":{}}", ""), "cut short"),
        (one.repeat(2), "line 5: nothing may follow"),
        (one.replace("hue", "hew"), "line 3: unknown field `hew`"),
        (
            one.replace(r#""hue":0"#, r#""hue":70000"#),
            "line 3: invalid value",
        ),
        (
            one.replace(r#""amount":1"#, r#""amount":0"#),
            "does not know",
        ),
        (one.replace(&FIRST.to_string(), "7"), "does not know"),
        (
            world_of(&[item(0, GROUND), item(0, GROUND)]),
            "line 4: the serial 0x40000001 comes twice",
        ),
        (
            world_of(&[item(0, &inside(1))]),
            "0x40000001 is inside 0x40000002, which does not",
        ),
        (
            world_of(&[item(0, &inside(1)), item(1, &inside(0))]),
            "0x40000002 is inside itself",
        ),
        (
            world_of(&chain),
            "0x40000012 is inside a loop, or more than 16 containers deep\nThe world has 1 flaw",
        ),
        (world_of(&[item(0, worn)]), "who does not exist"),
        (
            world_of(&[mobile(1), item(0, worn), item(1, worn)]),
            "has the same place on",
        ),
        (
            world_of(&[mobile(1), mobile(2)]),
            "has the same account and slot",
        ),
        (world_of(&[mobile(10)]), "past the last serial"),
        (world_of(&[item(500, GROUND)]), "past the last serial"),
    ] {
        let error = import(&root, &text).unwrap_err().to_string();
        assert!(error.contains(expected), "`{expected}` is not in: {error}");
    }
    assert_eq!(contents(&root), before);
}

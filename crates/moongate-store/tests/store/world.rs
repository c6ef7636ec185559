use std::fs;
use std::path::{Path, PathBuf};

use moongate_store::{AccountStore, StoreError, WorldStore};
use moongate_world::records::{
    ChangedRecords, ItemRecord, MobileRecord, PlaceRecord, SavedWorld, ShardRecord, SpotRecord,
};
use redb::{Database, Key, TableDefinition};
use tempfile::TempDir;

const FIRST: u32 = 0x4000_0001;

fn coins(amount: u16) -> ItemRecord {
    ItemRecord {
        template: "gold_coin".into(),
        graphic: 0x0EED,
        hue: 0,
        amount,
        place: PlaceRecord::Ground(SpotRecord::default()),
        held_by: None,
        decays_at: Some(7),
        rarity: None,
        loot_type: None,
        name: None,
        props: None,
    }
}

fn file(root: &Path) -> PathBuf {
    root.join("world/world.redb")
}

fn load(root: &Path) -> Result<SavedWorld, StoreError> {
    WorldStore::open(root)?.load()
}

fn root_with_coins() -> TempDir {
    let root = tempfile::tempdir().unwrap();
    let store = WorldStore::open(root.path()).unwrap();
    let piles = (1..=300).map(|n| (FIRST + u32::from(n), Some(coins(n))));
    let changes = ChangedRecords {
        items: piles.collect(),
        ..ChangedRecords::default()
    };
    store.commit(&changes).unwrap();
    store.compact().unwrap();
    root
}

fn overwrite<K: Key + 'static>(root: &Path, table: &str, key: K::SelfType<'_>, value: &[u8]) {
    let database = Database::open(file(root)).unwrap();
    let transaction = database.begin_write().unwrap();
    let definition = TableDefinition::<K, &[u8]>::new(table);
    let mut table = transaction.open_table(definition).unwrap();
    table.insert(key, value).unwrap();
    drop(table);
    transaction.commit().unwrap();
}

#[test]
fn a_new_store_is_empty() {
    let root = tempfile::tempdir().unwrap();
    assert_eq!(load(root.path()).unwrap(), SavedWorld::default());
}

#[test]
fn commits_add_replace_and_delete() {
    let root = tempfile::tempdir().unwrap();
    let shard = ShardRecord {
        last_item: FIRST + 1,
        last_mobile: 1,
        ..ShardRecord::default()
    };
    let ann = MobileRecord {
        name: "Ann".into(),
        ..MobileRecord::default()
    };
    let first = ChangedRecords {
        shard: Some(shard.clone()),
        items: [(FIRST, Some(coins(5))), (FIRST + 1, Some(coins(6)))].into(),
        mobiles: [(1, Some(ann.clone()))].into(),
    };
    let second = ChangedRecords {
        items: [
            (FIRST, Some(coins(11))),
            (FIRST + 1, None),
            (FIRST + 2, None),
        ]
        .into(),
        ..ChangedRecords::default()
    };
    let store = WorldStore::open(root.path()).unwrap();
    store.commit(&first).unwrap();
    store.commit(&second).unwrap();
    drop(store);

    let expected = SavedWorld {
        shard,
        items: vec![(FIRST, coins(11))],
        mobiles: vec![(1, ann)],
    };
    assert_eq!(load(root.path()).unwrap(), expected);
}

#[test]
fn a_store_is_open_once() {
    let root = tempfile::tempdir().unwrap();
    let first = WorldStore::open(root.path()).unwrap();
    assert!(matches!(load(root.path()), Err(StoreError::InUse { .. })));
    drop(first);
    assert!(load(root.path()).is_ok());
}

#[test]
fn a_newer_format_is_refused() {
    let root = root_with_coins();
    overwrite::<&[u8]>(root.path(), "meta", b"format", &[2]);
    let error = load(root.path()).unwrap_err();
    assert!(matches!(error, StoreError::Newer { found: 2, .. }));
}

#[test]
fn an_unreadable_record_fails_the_load_and_is_named() {
    let root = root_with_coins();
    overwrite::<u32>(root.path(), "items", FIRST + 9, b"\xA1\x00");
    let message = load(root.path()).unwrap_err().to_string();
    assert!(
        message.contains("world.redb is damaged: record 0x4000000A of the items"),
        "{message}"
    );
}

#[test]
fn a_cut_or_foreign_file_is_refused_and_kept() {
    let root = root_with_coins();
    let whole = fs::read(file(root.path())).unwrap();
    let cuts = [0, 1, 100, 4096, whole.len() / 2, whole.len() - 1];
    let foreign = b"not a database\n".repeat(1000);
    for bytes in cuts.iter().map(|&cut| &whole[..cut]).chain([&*foreign]) {
        fs::write(file(root.path()), bytes).unwrap();
        let result = load(root.path());
        assert!(
            matches!(result, Err(StoreError::Damaged { .. })),
            "{} bytes gave {:?}",
            bytes.len(),
            result.map(|world| world.items.len()),
        );
        assert!(fs::read(file(root.path())).unwrap() == bytes);
    }
}

#[test]
fn the_account_store_does_not_pass_for_a_world() {
    let root = tempfile::tempdir().unwrap();
    drop(AccountStore::open(root.path()).unwrap());
    fs::rename(root.path().join("world/accounts.redb"), file(root.path())).unwrap();
    assert!(matches!(load(root.path()), Err(StoreError::Damaged { .. })));
}

#[test]
fn a_changed_byte_is_refused_or_harmless() {
    let root = root_with_coins();
    let world = load(root.path()).unwrap();
    let whole = fs::read(file(root.path())).unwrap();
    let header = (0..320).step_by(5);
    let pages = (0..whole.len()).step_by(4096).flat_map(|at| [at, at + 99]);
    let mut refused = 0;
    for at in header.chain(pages) {
        let mut bytes = whole.clone();
        bytes[at] ^= 0x55;
        fs::write(file(root.path()), bytes).unwrap();
        match load(root.path()) {
            Ok(loaded) => assert!(loaded == world, "byte {at} changed the world"),
            Err(StoreError::Damaged { .. }) => refused += 1,
            Err(error) => panic!("byte {at}: {error}"),
        }
    }
    assert!(refused > 10);
}

#[cfg(unix)]
#[test]
fn a_dangling_link_is_not_a_new_world() {
    let root = tempfile::tempdir().unwrap();
    fs::create_dir(root.path().join("world")).unwrap();
    std::os::unix::fs::symlink(root.path().join("unmounted"), file(root.path())).unwrap();
    assert!(matches!(load(root.path()), Err(StoreError::Disk { .. })));
}

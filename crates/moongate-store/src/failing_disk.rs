//! The world store on a disk that fills up at every possible moment of a commit.

use std::fs::File;
use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};

use moongate_world::records::{ChangedRecords, MobileRecord};
use redb::backends::FileBackend;
use redb::{BackendError, StorageBackend};

use crate::{StoreError, WorldStore};

#[derive(Debug)]
struct FailingDisk {
    file: FileBackend,
    /// How many more writes, growths and syncs succeed.
    room: Arc<AtomicUsize>,
}

impl FailingDisk {
    fn spend(&self) -> Result<(), BackendError> {
        match self.room.fetch_update(SeqCst, SeqCst, |n| n.checked_sub(1)) {
            Ok(_) => Ok(()),
            Err(_) => Err(BackendError::Io(io::ErrorKind::StorageFull.into())),
        }
    }
}

impl StorageBackend for FailingDisk {
    fn len(&self) -> Result<u64, BackendError> {
        self.file.len()
    }

    fn read(&self, offset: u64, out: &mut [u8]) -> Result<(), BackendError> {
        self.file.read(offset, out)
    }

    fn set_len(&self, len: u64) -> Result<(), BackendError> {
        self.spend()?;
        self.file.set_len(len)
    }

    fn sync_data(&self) -> Result<(), BackendError> {
        self.spend()
    }

    fn write(&self, offset: u64, data: &[u8]) -> Result<(), BackendError> {
        self.spend()?;
        self.file.write(offset, data)
    }
}

fn put_on_failing_disk(store: &WorldStore) -> Arc<AtomicUsize> {
    let room = Arc::new(AtomicUsize::new(usize::MAX));
    let shared = Arc::clone(&room);
    store.file().reopen_with(Box::new(move |builder, path| {
        let file = File::options().read(true).write(true).open(path)?;
        builder.create_with_backend(FailingDisk {
            file: FileBackend::new(file),
            room: Arc::clone(&shared),
        })
    }));
    room
}

/// Gives a hundred mobiles the same name.
fn rename_all(name: &str) -> ChangedRecords {
    let mobile = MobileRecord {
        name: name.repeat(20),
        ..MobileRecord::default()
    };
    ChangedRecords {
        mobiles: (1..=100).map(|n| (n, Some(mobile.clone()))).collect(),
        ..ChangedRecords::default()
    }
}

fn holds(store: &WorldStore, changes: &ChangedRecords) -> bool {
    let stored = store.load().unwrap().mobiles.into_iter();
    stored
        .map(|(serial, mobile)| (serial, Some(mobile)))
        .eq(changes.mobiles.clone())
}

#[test]
fn a_commit_that_fails_at_any_point_leaves_a_whole_world_and_can_be_repeated() {
    let root = tempfile::tempdir().unwrap();
    let store = WorldStore::open(root.path()).unwrap();
    let room = put_on_failing_disk(&store);
    let (old, new) = (rename_all("Ann"), rename_all("Bertram"));

    for operations in 0.. {
        store.commit(&old).unwrap();
        room.store(operations, SeqCst);
        let Err(error) = store.commit(&new) else {
            assert!(operations > 3, "the disk never failed");
            break;
        };
        assert!(
            matches!(&error, StoreError::Disk { cause, .. } if cause.kind() == io::ErrorKind::StorageFull),
            "{error}"
        );
        assert!(store.commit(&new).is_err(), "the disk is still full");

        room.store(usize::MAX, SeqCst);
        assert!(holds(&store, &old) || holds(&store, &new));
        store.commit(&new).unwrap();
        assert!(holds(&store, &new));
    }
}

#[test]
fn the_store_stays_locked_while_the_disk_is_full() {
    let root = tempfile::tempdir().unwrap();
    let store = WorldStore::open(root.path()).unwrap();
    put_on_failing_disk(&store).store(0, SeqCst);
    assert!(store.commit(&rename_all("Ann")).is_err());

    let second = WorldStore::open(root.path());
    assert!(matches!(second, Err(StoreError::InUse { .. })));
}

#[test]
fn a_repeated_commit_does_not_cut_off_the_backup_of_a_full_disk() {
    let root = tempfile::tempdir().unwrap();
    let store = WorldStore::open(root.path()).unwrap();
    let accounts = crate::AccountStore::open(root.path()).unwrap();
    let room = put_on_failing_disk(&store);
    store.commit(&rename_all("Ann")).unwrap();
    room.store(0, SeqCst);
    assert!(store.commit(&rename_all("Bob")).is_err());

    // Opening the file again may take a write that needs no room.
    room.store(usize::MAX, SeqCst);
    let reading = store.begin_reading();
    let snapshot = crate::Snapshot::of(&store, &accounts).unwrap();
    room.store(0, SeqCst);
    assert!(store.commit(&rename_all("Bob")).is_err());
    crate::write_backup(snapshot, &root.path().join("backup")).unwrap();

    drop(reading);
    room.store(usize::MAX, SeqCst);
    store.commit(&rename_all("Bob")).unwrap();
}

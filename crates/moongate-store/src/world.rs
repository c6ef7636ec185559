use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::TryLockError::WouldBlock;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};

use minicbor::Encode;
use moongate_world::Loader;
use moongate_world::records::{ChangedRecords, Record, SavedWorld, ShardRecord};
use redb::{TableDefinition, WriteTransaction};

use crate::entry::Content;
use crate::error::{Fault, StoreError};
use crate::file::{META, StoreFile, encode, is_missing};
use crate::snapshot::Reader;

pub(crate) type BySerial = TableDefinition<'static, u32, &'static [u8]>;

pub(crate) const ITEMS: BySerial = TableDefinition::new("items");
pub(crate) const MOBILES: BySerial = TableDefinition::new("mobiles");
pub(crate) const SHARD_KEY: &[u8] = b"shard";

/// The items and mobiles of a root. Threads may share it; one process at a time can have it open.
pub struct WorldStore {
    file: Mutex<StoreFile>,
    is_failing: AtomicBool,
    /// Held by a command that reads the whole store.
    reading: Mutex<()>,
}

impl WorldStore {
    /// Opens `world/world.redb` in `root` and verifies its checksums, or creates it empty.
    pub fn open(root: &Path) -> Result<Self, StoreError> {
        let empty = ChangedRecords {
            shard: Some(ShardRecord::default()),
            ..ChangedRecords::default()
        };
        let file = StoreFile::open(Self::path(root), |transaction| write(transaction, &empty))?;
        Ok(Self {
            file: Mutex::new(file),
            is_failing: AtomicBool::new(false),
            reading: Mutex::new(()),
        })
    }

    pub fn path(root: &Path) -> PathBuf {
        root.join("world").join("world.redb")
    }

    /// Whether [`WorldStore::open`] would create it.
    pub fn is_missing(root: &Path) -> bool {
        let path = Self::path(root);
        let incoming = path.with_file_name(crate::file::INCOMING);
        is_missing(&path).unwrap_or(false) && !incoming.exists()
    }

    /// Every record, in order of serial. One that cannot be read fails the whole load.
    pub fn load(&self) -> Result<SavedWorld, StoreError> {
        let mut saved = SavedWorld::default();
        self.each_record(|record| {
            saved.add(record);
            Ok(())
        })?;
        Ok(saved)
    }

    /// As [`WorldStore::load`], but holds only one record at a time.
    pub fn load_into(&self, loader: &mut Loader) -> Result<(), StoreError> {
        self.each_record(|record| {
            loader.add(record).map_err(|error| {
                let serial = error.serial;
                Fault::Damaged(format!(
                    "record {serial} has a value that is wrong, or that only a newer release knows"
                ))
            })
        })
    }

    /// Stores all the changes or none, and returns once they are on disk.
    ///
    /// After an error, call it again with the same changes, or with later ones merged into them.
    pub fn commit(&self, changes: &ChangedRecords) -> Result<(), StoreError> {
        let mut file = self.file();
        // Each failure closes the file under its readers, so a backup would never get to its end.
        if self.is_failing.load(Relaxed) && matches!(self.reading.try_lock(), Err(WouldBlock)) {
            let cause = io::Error::other("writing has failed, and waits for a backup or a check");
            return Err(StoreError::disk(file.path())(cause));
        }
        let result = file.write(|transaction| write(transaction, changes));
        self.is_failing.store(result.is_err(), Relaxed);
        result
    }

    /// Keeps a commit that has failed from being tried again.
    pub(crate) fn begin_reading(&self) -> MutexGuard<'_, ()> {
        self.reading.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Gives the file's free space back to the disk.
    pub fn compact(&self) -> Result<(), StoreError> {
        self.file().compact()
    }

    pub(crate) fn file(&self) -> MutexGuard<'_, StoreFile> {
        // A panic aborts its transaction, so the file is whole.
        self.file.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn each_record(
        &self,
        mut visit: impl FnMut(Record) -> Result<(), Fault>,
    ) -> Result<(), StoreError> {
        let reader = Reader::of(&mut self.file())?;
        reader.each_of_world(&mut |entry| match entry.content {
            Content::World(record) => visit(record).map_err(|fault| fault.at(&reader.path)),
            Content::Account(_) => Ok(()),
        })
    }
}

fn write(transaction: &WriteTransaction, changes: &ChangedRecords) -> Result<(), Fault> {
    if let Some(shard) = &changes.shard {
        transaction
            .open_table(META)?
            .insert(SHARD_KEY, &*encode(shard))?;
    }
    write_table(transaction, ITEMS, &changes.items)?;
    write_table(transaction, MOBILES, &changes.mobiles)
}

fn write_table(
    transaction: &WriteTransaction,
    table: BySerial,
    changes: &BTreeMap<u32, Option<impl Encode<()>>>,
) -> Result<(), Fault> {
    let mut table = transaction.open_table(table)?;
    for (serial, record) in changes {
        match record {
            Some(record) => table.insert(serial, &*encode(record))?,
            None => table.remove(serial)?,
        };
    }
    Ok(())
}

//! What the two stores share: a lock, a format version, and recovery from a failed write.

use std::fmt::Display;
use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};

use minicbor::{Decode, Encode};
use redb::{
    Builder, CompactionMode, Database, DatabaseError, ReadTransaction, ReadableDatabase,
    ReadableTable, TableDefinition, WriteTransaction,
};

use crate::error::{Fault, StoreError};
use crate::private::{create_private, rename_durably};

/// The format that this release writes.
pub(crate) const FORMAT: u32 = 1;

/// Single records, by name.
pub(crate) const META: TableDefinition<&[u8], &[u8]> = TableDefinition::new("meta");
const FORMAT_KEY: &[u8] = b"format";

/// The game keeps the world in memory, so the cache only has to hold the upper levels of the trees.
const CACHE_BYTES: usize = 16 << 20;

/// The folder, beside the stores, of those that are to replace them. It appears at once with all
/// of them, and whoever next locks a store moves that one in, so a crash cannot mix old and new.
pub(crate) const INCOMING: &str = "incoming";

type Opener = Box<dyn Fn(&Builder, &Path) -> Result<Database, DatabaseError> + Send>;

pub(crate) struct StoreFile {
    path: PathBuf,
    opener: Opener,
    /// `None` after a failure: redb refuses all work until it is opened again.
    database: Option<Database>,
    /// redb's own lock would lapse while the database is closed.
    _lock: File,
}

impl StoreFile {
    /// Opens the file, first creating it with the tables that `furnish` makes if there is none.
    pub(crate) fn open(
        path: PathBuf,
        furnish: impl FnOnce(&WriteTransaction) -> Result<(), Fault>,
    ) -> Result<Self, StoreError> {
        let lock = lock_and_create(&path, furnish).map_err(|fault| fault.at(&path))?;
        let mut file = Self {
            path,
            opener: Box::new(|builder, path| builder.open(path)),
            database: None,
            _lock: lock,
        };
        file.read(check_format)?;
        Ok(file)
    }

    pub(crate) fn read<T>(
        &mut self,
        work: impl FnOnce(&ReadTransaction) -> Result<T, Fault>,
    ) -> Result<T, StoreError> {
        self.with_database(|database| work(&database.begin_read()?))
    }

    /// The last commit, which stays readable while later ones are written.
    pub(crate) fn begin_read(&mut self) -> Result<ReadTransaction, StoreError> {
        self.with_database(|database| Ok(database.begin_read()?))
    }

    /// Opens the file anew, which verifies every checksum. No reader may be left.
    pub(crate) fn check(&mut self) -> Result<(), StoreError> {
        self.database = None;
        self.read(check_format)
    }

    pub(crate) fn path(&self) -> &Path {
        &self.path
    }

    /// Does all of `work` or none of it, and returns once it is on disk.
    pub(crate) fn write<T>(
        &mut self,
        work: impl FnOnce(&WriteTransaction) -> Result<T, Fault>,
    ) -> Result<T, StoreError> {
        self.with_database(|database| transact(database, work))
    }

    pub(crate) fn compact(&mut self) -> Result<(), StoreError> {
        self.with_database(|database| {
            database.compact(CompactionMode::Maximum)?;
            Ok(())
        })
    }

    fn with_database<T>(
        &mut self,
        work: impl FnOnce(&mut Database) -> Result<T, Fault>,
    ) -> Result<T, StoreError> {
        let attempt = || {
            let mut database = match self.database.take() {
                Some(database) => database,
                None => (self.opener)(&builder(), &self.path)?,
            };
            let result = work(&mut database)?;
            self.database = Some(database);
            Ok(result)
        };
        attempt().map_err(|fault: Fault| fault.at(&self.path))
    }

    #[cfg(test)]
    pub(crate) fn reopen_with(&mut self, opener: Opener) {
        self.database = None;
        self.opener = opener;
    }
}

fn builder() -> Builder {
    let mut builder = Builder::new();
    builder
        .set_cache_size(CACHE_BYTES)
        .set_check_integrity_on_open(true);
    builder
}

fn transact<T>(
    database: &Database,
    work: impl FnOnce(&WriteTransaction) -> Result<T, Fault>,
) -> Result<T, Fault> {
    let transaction = begin_write(database)?;
    let result = work(&transaction)?;
    transaction.commit()?;
    Ok(result)
}

fn begin_write(database: &Database) -> Result<WriteTransaction, Fault> {
    let mut transaction = database.begin_write()?;
    // With one phase, damage to the last commit would pass for a torn write and undo it silently.
    transaction.set_two_phase_commit(true);
    Ok(transaction)
}

fn lock_and_create(
    path: &Path,
    furnish: impl FnOnce(&WriteTransaction) -> Result<(), Fault>,
) -> Result<File, Fault> {
    let lock = lock(path)?;
    if is_missing(path)? {
        // Built aside, so that a file which is there but incomplete is always a damaged one.
        let aside = path.with_extension("new");
        let draft = Draft::create(&aside)?;
        furnish(&draft.transaction)?;
        draft.finish()?;
        rename_durably(&aside, path)?;
    }
    Ok(lock)
}

pub(crate) fn is_missing(path: &Path) -> io::Result<bool> {
    // A link to a volume that is not mounted must not pass for a missing store.
    Ok(!path.is_symlink() && !path.try_exists()?)
}

/// Keeps other processes from the store at `path` for as long as the result lives.
pub(crate) fn lock(path: &Path) -> Result<File, Fault> {
    if let Some(folder) = path.parent() {
        fs::create_dir_all(folder)?;
    }
    let lock = File::create(path.with_extension("lock"))?;
    match lock.try_lock() {
        Ok(()) => {}
        Err(TryLockError::WouldBlock) => return Err(Fault::InUse),
        Err(TryLockError::Error(cause)) => return Err(Fault::Disk(cause)),
    }
    move_in_replacement(path)?;
    Ok(lock)
}

/// Call it only with the store's lock.
pub(crate) fn move_in_replacement(path: &Path) -> io::Result<()> {
    let folder = path.with_file_name(INCOMING);
    let replacement = folder.join(path.file_name().unwrap_or_default());
    if replacement.try_exists()? {
        rename_durably(&replacement, path)?;
    }
    // It stays while the other store is in it.
    let _ = fs::remove_dir(folder);
    Ok(())
}

/// A new store in the middle of its first transaction.
pub(crate) struct Draft {
    pub(crate) transaction: WriteTransaction,
    database: Database,
}

impl Draft {
    pub(crate) fn create(path: &Path) -> Result<Self, Fault> {
        create_private(path)?;
        let database = builder().create(path)?;
        let transaction = begin_write(&database)?;
        let format = encode(&FORMAT);
        transaction.open_table(META)?.insert(FORMAT_KEY, &*format)?;
        Ok(Self {
            transaction,
            database,
        })
    }

    pub(crate) fn finish(self) -> Result<(), Fault> {
        self.transaction.commit()?;
        Ok(self.database.close()?)
    }
}

fn check_format(transaction: &ReadTransaction) -> Result<(), Fault> {
    accept_format(read_meta(transaction, FORMAT_KEY)?)
}

pub(crate) fn accept_format(format: u32) -> Result<(), Fault> {
    match format {
        FORMAT => Ok(()),
        found if found > FORMAT => Err(Fault::Newer(found)),
        found => Err(Fault::Damaged(format!("there is no format {found}"))),
    }
}

fn read_meta<T>(transaction: &ReadTransaction, key: &[u8]) -> Result<T, Fault>
where
    T: for<'b> Decode<'b, ()>,
{
    let what = format!("the {} record", key.escape_ascii());
    match transaction.open_table(META)?.get(key)? {
        Some(bytes) => decode(bytes.value(), what),
        None => Err(Fault::Damaged(format!("{what} is missing"))),
    }
}

pub(crate) fn encode(record: &impl Encode<()>) -> Vec<u8> {
    minicbor::to_vec(record).expect("records encode, and a vector takes any bytes")
}

pub(crate) fn decode<T>(bytes: &[u8], what: impl Display) -> Result<T, Fault>
where
    T: for<'b> Decode<'b, ()>,
{
    minicbor::decode(bytes)
        .map_err(|error| Fault::Damaged(format!("{what} cannot be read ({error})")))
}

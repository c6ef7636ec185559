use std::collections::BTreeMap;
use std::path::Path;

use minicbor::{Decode, Encode};
use moongate_world::records::{ChangedRecords, SavedWorld, ShardRecord};
use redb::{ReadTransaction, ReadableTable, TableDefinition, TableHandle, WriteTransaction};

use crate::error::{Fault, StoreError};
use crate::file::{META, StoreFile, decode, encode, read_meta};

type BySerial = TableDefinition<'static, u32, &'static [u8]>;

const ITEMS: BySerial = TableDefinition::new("items");
const MOBILES: BySerial = TableDefinition::new("mobiles");
const SHARD_KEY: &[u8] = b"shard";

/// The items and mobiles of a root. One process at a time can have it open.
pub struct WorldStore {
    pub(crate) file: StoreFile,
}

impl WorldStore {
    /// Opens `world/world.redb` in `root` and verifies its checksums, or creates it empty.
    pub fn open(root: &Path) -> Result<Self, StoreError> {
        let empty = ChangedRecords {
            shard: Some(ShardRecord::default()),
            ..ChangedRecords::default()
        };
        let path = root.join("world").join("world.redb");
        let file = StoreFile::open(path, |transaction| write(transaction, &empty))?;
        Ok(Self { file })
    }

    /// Every record, in order of serial. One that cannot be read fails the whole load.
    pub fn load(&mut self) -> Result<SavedWorld, StoreError> {
        self.file.read(|transaction| {
            Ok(SavedWorld {
                shard: read_meta(transaction, SHARD_KEY)?,
                items: read_table(transaction, ITEMS)?,
                mobiles: read_table(transaction, MOBILES)?,
            })
        })
    }

    /// Stores all the changes or none, and returns once they are on disk.
    ///
    /// After an error, call it again with the same changes, or with later ones merged into them.
    pub fn commit(&mut self, changes: &ChangedRecords) -> Result<(), StoreError> {
        self.file.write(|transaction| write(transaction, changes))
    }

    /// Gives the file's free space back to the disk.
    pub fn compact(&mut self) -> Result<(), StoreError> {
        self.file.compact()
    }
}

fn read_table<T>(transaction: &ReadTransaction, table: BySerial) -> Result<Vec<(u32, T)>, Fault>
where
    T: for<'b> Decode<'b, ()>,
{
    let name = table.name();
    let mut records = Vec::new();
    for entry in transaction.open_table(table)?.iter()? {
        let (serial, bytes) = entry?;
        let serial = serial.value();
        let record = decode(
            bytes.value(),
            format_args!("record 0x{serial:08X} of the {name}"),
        )?;
        records.push((serial, record));
    }
    Ok(records)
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

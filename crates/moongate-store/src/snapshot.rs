//! Both stores as they were at one instant, to be read at leisure.

use std::path::{Path, PathBuf};

use redb::{ReadTransaction, ReadableTable};

use crate::accounts::{ACCOUNTS, AccountStore};
use crate::entry::{Entry, Kind, Source, Visit};
use crate::error::{Fault, StoreError};
use crate::file::{META, StoreFile};
use crate::world::{ITEMS, MOBILES, SHARD_KEY, WorldStore};

/// Commits go on while it is held, but the files reuse no space until it is dropped.
pub struct Snapshot {
    pub(crate) world: Reader,
    pub(crate) accounts: Reader,
}

impl Snapshot {
    pub fn of(world: &WorldStore, accounts: &AccountStore) -> Result<Self, StoreError> {
        let (mut world, mut accounts) = (world.file(), accounts.file());
        Ok(Self {
            world: Reader::of(&mut world)?,
            accounts: Reader::of(&mut accounts)?,
        })
    }
}

impl Source for Snapshot {
    fn path(&self) -> &Path {
        &self.world.path
    }

    fn each(self, visit: &mut Visit<'_>) -> Result<(), StoreError> {
        self.accounts.each_account(visit)?;
        self.world.each_of_world(visit)
    }
}

/// One commit of one store.
pub(crate) struct Reader {
    pub(crate) path: PathBuf,
    transaction: ReadTransaction,
}

impl Reader {
    pub(crate) fn of(file: &mut StoreFile) -> Result<Self, StoreError> {
        Ok(Self {
            path: file.path().to_owned(),
            transaction: file.begin_read()?,
        })
    }

    pub(crate) fn each_of_world(&self, visit: &mut Visit<'_>) -> Result<(), StoreError> {
        let meta = self.here(self.transaction.open_table(META))?;
        let missing = || Fault::Damaged("the shard record is missing".into());
        let shard = self.here(self.here(meta.get(SHARD_KEY))?.ok_or_else(missing))?;
        visit(self.here(Entry::decode(Kind::Shard, 0, shard.value()))?)?;
        for (kind, table) in [(Kind::Mobile, MOBILES), (Kind::Item, ITEMS)] {
            let table = self.here(self.transaction.open_table(table))?;
            for row in self.here(table.iter())? {
                let (serial, stored) = self.here(row)?;
                visit(self.here(Entry::decode(kind, serial.value(), stored.value()))?)?;
            }
        }
        Ok(())
    }

    pub(crate) fn each_account(&self, visit: &mut Visit<'_>) -> Result<(), StoreError> {
        let table = self.here(self.transaction.open_table(ACCOUNTS))?;
        for row in self.here(table.iter())? {
            let (_, stored) = self.here(row)?;
            visit(self.here(Entry::decode(Kind::Account, 0, stored.value()))?)?;
        }
        Ok(())
    }

    fn here<T>(&self, result: Result<T, impl Into<Fault>>) -> Result<T, StoreError> {
        result.map_err(|fault| fault.into().at(&self.path))
    }
}

use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use minicbor::{Decode, Encode};
use moongate_values::{AccessLevel, UnknownName};
use moongate_world::AccountId;
use redb::{ReadableTable, ReadableTableMetadata, TableDefinition, WriteTransaction};
use serde::{Deserialize, Serialize};

use crate::credentials::{AccountName, BadCredential, PasswordHash};
use crate::error::{Fault, StoreError};
use crate::file::{StoreFile, decode, encode};

/// Records by lower-case name.
pub(crate) const ACCOUNTS: TableDefinition<&[u8], &[u8]> = TableDefinition::new("accounts");
/// The lower-case name of every id that was handed out.
const IDS: TableDefinition<u32, &[u8]> = TableDefinition::new("account_ids");

/// The accounts of a root. Threads may share it; one process at a time can have it open.
///
/// It takes and gives hashes, so that no caller hashes while it holds the store.
pub struct AccountStore {
    file: Mutex<StoreFile>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Account {
    /// Random, so that a new account store gives nobody the characters of an old one.
    pub id: AccountId,
    /// As it was first written.
    pub name: String,
    pub password: PasswordHash,
    pub level: AccessLevel,
    pub banned: bool,
}

#[derive(Debug, thiserror::Error)]
pub enum AccountError {
    #[error("the account `{0}` exists already")]
    Taken(AccountName),
    #[error("there is no account `{0}`")]
    Unknown(AccountName),
    #[error(transparent)]
    Credential(#[from] BadCredential),
    #[error("{0}; the levels are {levels}", levels = .0.known.join(", "))]
    Level(#[from] UnknownName),
    #[error(transparent)]
    Store(#[from] StoreError),
}

impl AccountStore {
    /// Opens `world/accounts.redb` in `root` and verifies its checksums, or creates it empty.
    pub fn open(root: &Path) -> Result<Self, StoreError> {
        let file = StoreFile::open(Self::path(root), create_tables)?;
        Ok(Self {
            file: Mutex::new(file),
        })
    }

    pub fn path(root: &Path) -> PathBuf {
        root.join("world").join("accounts.redb")
    }

    pub fn is_empty(&self) -> Result<bool, StoreError> {
        self.file()
            .read(|transaction| Ok(transaction.open_table(ACCOUNTS)?.is_empty()?))
    }

    pub fn find(&self, name: &AccountName) -> Result<Option<Account>, StoreError> {
        self.file()
            .read(|transaction| get(&transaction.open_table(ACCOUNTS)?, &name.key()))
    }

    /// Every account, in order of name.
    pub fn list(&self) -> Result<Vec<Account>, StoreError> {
        self.file().read(|transaction| {
            let mut accounts = Vec::new();
            for entry in transaction.open_table(ACCOUNTS)?.iter()? {
                let (key, bytes) = entry?;
                accounts.push(from_stored(key.value(), bytes.value())?);
            }
            Ok(accounts)
        })
    }

    pub fn create(
        &self,
        name: &AccountName,
        password: PasswordHash,
        level: AccessLevel,
    ) -> Result<Account, AccountError> {
        let key = name.key();
        let created = self.file().write(|transaction| {
            let mut accounts = transaction.open_table(ACCOUNTS)?;
            if accounts.get(&*key)?.is_some() {
                return Ok(None);
            }
            let account = Account {
                id: claim_id(transaction, &key)?,
                name: name.to_string(),
                password,
                level,
                banned: false,
            };
            accounts.insert(&*key, &*to_stored(&account))?;
            Ok(Some(account))
        })?;
        created.ok_or_else(|| AccountError::Taken(name.clone()))
    }

    pub fn set_password(
        &self,
        name: &AccountName,
        password: PasswordHash,
    ) -> Result<Account, AccountError> {
        self.change(name, |account| account.password = password)
    }

    pub fn set_level(
        &self,
        name: &AccountName,
        level: AccessLevel,
    ) -> Result<Account, AccountError> {
        self.change(name, |account| account.level = level)
    }

    pub fn set_banned(&self, name: &AccountName, banned: bool) -> Result<Account, AccountError> {
        self.change(name, |account| account.banned = banned)
    }

    /// Gives the file's free space back to the disk.
    pub fn compact(&self) -> Result<(), StoreError> {
        self.file().compact()
    }

    fn change(
        &self,
        name: &AccountName,
        edit: impl FnOnce(&mut Account),
    ) -> Result<Account, AccountError> {
        let key = name.key();
        let changed = self.file().write(|transaction| {
            let mut accounts = transaction.open_table(ACCOUNTS)?;
            let Some(mut account) = get(&accounts, &key)? else {
                return Ok(None);
            };
            edit(&mut account);
            accounts.insert(&*key, &*to_stored(&account))?;
            Ok(Some(account))
        })?;
        changed.ok_or_else(|| AccountError::Unknown(name.clone()))
    }

    pub(crate) fn file(&self) -> MutexGuard<'_, StoreFile> {
        // A panic aborts its transaction, so the file is whole.
        self.file.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

pub(crate) fn create_tables(transaction: &WriteTransaction) -> Result<(), Fault> {
    transaction.open_table(ACCOUNTS)?;
    transaction.open_table(IDS)?;
    Ok(())
}

/// Adds an account from another store. False if its name or its number is taken.
pub(crate) fn adopt(
    transaction: &WriteTransaction,
    account: &AccountRecord,
    stored: &[u8],
) -> Result<bool, Fault> {
    let key = account.name.to_lowercase().into_bytes();
    let (mut accounts, mut ids) = (
        transaction.open_table(ACCOUNTS)?,
        transaction.open_table(IDS)?,
    );
    let is_new_name = accounts.insert(&*key, stored)?.is_none();
    Ok(ids.insert(account.id, &*key)?.is_none() && is_new_name)
}

fn get(
    accounts: &impl ReadableTable<&'static [u8], &'static [u8]>,
    key: &[u8],
) -> Result<Option<Account>, Fault> {
    let bytes = accounts.get(key)?;
    bytes
        .map(|bytes| from_stored(key, bytes.value()))
        .transpose()
}

fn claim_id(transaction: &WriteTransaction, key: &[u8]) -> Result<AccountId, Fault> {
    let mut ids = transaction.open_table(IDS)?;
    loop {
        let id = getrandom::u32().expect("the operating system has random numbers");
        if id != 0 && ids.get(id)?.is_none() {
            ids.insert(id, key)?;
            return Ok(AccountId(id));
        }
    }
}

/// The save format: a field's number is never reused, and a new field is an `Option`.
#[derive(Encode, Decode, Serialize, Deserialize)]
#[cbor(map)]
#[serde(deny_unknown_fields)]
pub(crate) struct AccountRecord {
    #[n(0)]
    pub(crate) id: u32,
    #[n(1)]
    pub(crate) name: String,
    /// A PHC string.
    #[n(2)]
    password: String,
    #[n(3)]
    level: u8,
    #[n(4)]
    banned: bool,
}

fn to_stored(account: &Account) -> Vec<u8> {
    encode(&AccountRecord {
        id: account.id.0,
        name: account.name.clone(),
        password: account.password.to_stored(),
        level: account.level.number(),
        banned: account.banned,
    })
}

fn from_stored(key: &[u8], bytes: &[u8]) -> Result<Account, Fault> {
    let what = format!("the account `{}`", key.escape_ascii());
    decode::<AccountRecord>(bytes, what)?
        .account()
        .map_err(Fault::Damaged)
}

impl AccountRecord {
    /// The account, or what is wrong with the record.
    pub(crate) fn account(&self) -> Result<Account, String> {
        let name = self.name.escape_debug();
        let unreadable = |field| format!("the {field} of the account `{name}` cannot be read");
        if !AccountName::new(&self.name).is_ok_and(|valid| valid.as_str() == self.name) {
            return Err(unreadable("name"));
        }
        Ok(Account {
            id: AccountId(self.id),
            name: self.name.clone(),
            password: PasswordHash::from_stored(&self.password)
                .ok_or_else(|| unreadable("password"))?,
            level: AccessLevel::from_number(self.level).ok_or_else(|| unreadable("level"))?,
            banned: self.banned,
        })
    }
}

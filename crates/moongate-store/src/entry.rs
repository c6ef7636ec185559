//! One stored record, on its way between the stores, a backup and an export.

use std::fmt;
use std::path::Path;

use moongate_world::records::Record;

use crate::accounts::AccountRecord;
use crate::error::{Fault, StoreError};
use crate::file::{decode, encode};

/// The most that a backup or an export may have in one record.
pub(crate) const MAX_RECORD_BYTES: u32 = 256 << 20;

/// A whole shard that can be read from end to end.
pub trait Source {
    /// The file that it is read from.
    fn path(&self) -> &Path;

    /// Stops at the first error, be it the source's or the visitor's.
    fn each(self, visit: &mut Visit<'_>) -> Result<(), StoreError>;
}

pub(crate) type Visit<'v> = dyn FnMut(Entry<'_>) -> Result<(), StoreError> + 'v;

pub struct Entry<'a> {
    pub(crate) content: Content,
    /// As a store has it, with any fields that only a later release knows.
    pub(crate) stored: &'a [u8],
}

pub(crate) enum Content {
    World(Record),
    Account(AccountRecord),
}

/// The numbers are those of the backup format.
#[derive(Clone, Copy)]
pub(crate) enum Kind {
    Shard = 1,
    Mobile = 2,
    Item = 3,
    Account = 4,
}

impl Kind {
    pub(crate) fn from_number(number: u8) -> Option<Self> {
        let kinds = [Self::Shard, Self::Mobile, Self::Item, Self::Account];
        kinds.into_iter().find(|kind| *kind as u8 == number)
    }
}

impl<'a> Entry<'a> {
    pub(crate) fn decode(kind: Kind, serial: u32, stored: &'a [u8]) -> Result<Self, Fault> {
        let record = match kind {
            Kind::Shard => Record::Shard(decode(stored, "the shard record")?),
            Kind::Mobile => {
                let what = format_args!("record 0x{serial:08X} of the mobiles");
                Record::Mobile(serial, Box::new(decode(stored, what)?))
            }
            Kind::Item => {
                let what = format_args!("record 0x{serial:08X} of the items");
                Record::Item(serial, decode(stored, what)?)
            }
            Kind::Account => {
                let account: AccountRecord = decode(stored, "an account")?;
                account.account().map_err(Fault::Damaged)?;
                let content = Content::Account(account);
                return Ok(Self { content, stored });
            }
        };
        let content = Content::World(record);
        Ok(Self { content, stored })
    }
}

impl Content {
    /// Its kind, and its serial or 0.
    pub(crate) fn key(&self) -> (Kind, u32) {
        match self {
            Self::World(Record::Shard(_)) => (Kind::Shard, 0),
            Self::World(Record::Mobile(serial, _)) => (Kind::Mobile, *serial),
            Self::World(Record::Item(serial, _)) => (Kind::Item, *serial),
            Self::Account(_) => (Kind::Account, 0),
        }
    }

    pub(crate) fn encode(&self) -> Vec<u8> {
        match self {
            Self::World(Record::Shard(record)) => encode(record),
            Self::World(Record::Mobile(_, record)) => encode(record),
            Self::World(Record::Item(_, record)) => encode(record),
            Self::Account(record) => encode(record),
        }
    }
}

/// It displays as `2 items, 1 mobile and 1 account`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize)]
pub struct Counts {
    pub items: u64,
    pub mobiles: u64,
    pub accounts: u64,
}

impl Counts {
    pub(crate) fn add(&mut self, content: &Content) {
        match content.key().0 {
            Kind::Shard => {}
            Kind::Mobile => self.mobiles += 1,
            Kind::Item => self.items += 1,
            Kind::Account => self.accounts += 1,
        }
    }
}

impl fmt::Display for Counts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (items, mobiles) = (counted(self.items, "item"), counted(self.mobiles, "mobile"));
        write!(
            f,
            "{items}, {mobiles} and {}",
            counted(self.accounts, "account")
        )
    }
}

pub(crate) fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

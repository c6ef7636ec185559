//! Puts a backup or an export in place of a root's stores.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use moongate_values::Serial;
use moongate_world::records::Record;

use crate::accounts::{self, AccountStore};
use crate::entry::{Content, Source};
use crate::error::{Fault, StoreError};
use crate::file::{Draft, INCOMING, META, is_missing, lock, move_in_replacement};
use crate::private::{rename_durably, sync_folder};
use crate::snapshot::Reader;
use crate::verdict::{Judge, Verdict};
use crate::world::{ITEMS, MOBILES, SHARD_KEY, WorldStore};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Tolerance {
    CleanOnly,
    /// Any flaws with which a server still starts.
    Usable,
}

#[derive(Debug)]
pub struct Replaced {
    pub verdict: Verdict,
    /// False if the source had no accounts, so that the root's stayed.
    pub has_new_accounts: bool,
    /// The folder that has the old stores, if there were any.
    pub kept: Option<PathBuf>,
}

/// Builds new stores aside and verifies them, and only then swaps them in. The old ones may be
/// damaged; they are kept.
pub fn replace(
    root: &Path,
    source: impl Source,
    tolerance: Tolerance,
) -> Result<Replaced, StoreError> {
    let (world, accounts) = (WorldStore::path(root), AccountStore::path(root));
    let _world_lock = lock(&world).map_err(|fault| fault.at(&world))?;
    if let Some(link) = [&world, &accounts].into_iter().find(|it| it.is_symlink()) {
        let advice = "it is a link, which a new store would take the place of; link the folder \
                      `world` instead, or remove the link";
        return Err(StoreError::unsuitable(link, advice));
    }
    let aside = Aside::create(world.with_file_name("incoming.new"))?;
    let mut judge = build(source, &aside.holding(&world), &aside.holding(&accounts))?;

    let has_new_accounts = judge.counts.accounts > 0;
    let (mut replaced, mut _accounts_lock) = (vec![world], None);
    if has_new_accounts {
        _accounts_lock = Some(lock(&accounts).map_err(|fault| fault.at(&accounts))?);
        replaced.push(accounts);
    } else {
        fs::remove_file(aside.holding(&accounts)).map_err(StoreError::disk(&aside.0))?;
        let own = AccountStore::open(root)?;
        Reader::of(&mut own.file())?.each_account(&mut |entry| {
            judge.add(entry.content);
            Ok(())
        })?;
    }
    let verdict = judge.verdict();
    if verdict.is_fatal() || tolerance == Tolerance::CleanOnly && !verdict.flaws.is_empty() {
        return Err(StoreError::Flawed(verdict));
    }
    let kept = swap(&aside.0, &replaced).map_err(StoreError::disk(&replaced[0]))?;
    Ok(Replaced {
        verdict,
        has_new_accounts,
        kept,
    })
}

/// The folder in which the new stores are built. What is still there when it is dropped goes.
struct Aside(PathBuf);

impl Aside {
    fn create(path: PathBuf) -> Result<Self, StoreError> {
        fs::create_dir_all(&path).map_err(StoreError::disk(&path))?;
        Ok(Self(path))
    }

    fn holding(&self, store: &Path) -> PathBuf {
        namesake(&self.0, store)
    }
}

impl Drop for Aside {
    fn drop(&mut self) {
        let _ = fs::remove_dir_all(&self.0);
    }
}

fn namesake(folder: &Path, store: &Path) -> PathBuf {
    folder.join(store.file_name().unwrap_or_default())
}

fn build(
    source: impl Source,
    world_path: &Path,
    accounts_path: &Path,
) -> Result<Judge, StoreError> {
    let in_world = |fault: Fault| fault.at(world_path);
    let in_accounts = |fault: Fault| fault.at(accounts_path);
    let world = Draft::create(world_path).map_err(in_world)?;
    let accounts = Draft::create(accounts_path).map_err(in_accounts)?;
    accounts::create_tables(&accounts.transaction).map_err(in_accounts)?;
    let mut tables = Tables::of(&world).map_err(in_world)?;

    let (name, mut judge) = (source.path().to_owned(), Judge::default());
    source.each(&mut |entry| {
        let is_new = match &entry.content {
            Content::World(record) => tables.adopt(record, entry.stored).map_err(in_world)?,
            Content::Account(account) => {
                accounts::adopt(&accounts.transaction, account, entry.stored)
                    .map_err(in_accounts)?
            }
        };
        if !is_new {
            let detail = format!("{} comes twice", describe(&entry.content));
            return Err(StoreError::unsuitable(&name, detail));
        }
        judge.add(entry.content);
        Ok(())
    })?;
    if !tables.has_shard {
        return Err(StoreError::unsuitable(&name, "the shard record is missing"));
    }
    drop(tables);
    world.finish().map_err(in_world)?;
    accounts.finish().map_err(in_accounts)?;
    Ok(judge)
}

fn describe(content: &Content) -> String {
    match content {
        Content::World(Record::Shard(_)) => "the shard record".to_owned(),
        Content::World(Record::Mobile(serial, _) | Record::Item(serial, _)) => {
            format!("the serial {}", Serial(*serial))
        }
        Content::Account(account) => {
            format!("the name or number of the account `{}`", account.name)
        }
    }
}

struct Tables<'t> {
    meta: redb::Table<'t, &'static [u8], &'static [u8]>,
    mobiles: redb::Table<'t, u32, &'static [u8]>,
    items: redb::Table<'t, u32, &'static [u8]>,
    has_shard: bool,
}

impl<'t> Tables<'t> {
    fn of(world: &'t Draft) -> Result<Self, Fault> {
        Ok(Self {
            meta: world.transaction.open_table(META)?,
            mobiles: world.transaction.open_table(MOBILES)?,
            items: world.transaction.open_table(ITEMS)?,
            has_shard: false,
        })
    }

    /// False if its key was taken.
    fn adopt(&mut self, record: &Record, stored: &[u8]) -> Result<bool, Fault> {
        self.has_shard |= matches!(record, Record::Shard(_));
        let earlier = match record {
            Record::Shard(_) => self.meta.insert(SHARD_KEY, stored)?,
            Record::Mobile(serial, _) => self.mobiles.insert(serial, stored)?,
            Record::Item(serial, _) => self.items.insert(serial, stored)?,
        };
        Ok(earlier.is_none())
    }
}

/// Moves the stores in `aside` to their places, and gives the folder that has the old ones.
fn swap(aside: &Path, stores: &[PathBuf]) -> io::Result<Option<PathBuf>> {
    let mut kept = None;
    for store in stores {
        if !is_missing(store)? {
            let folder = kept.map_or_else(|| create_keeping_folder(aside), Ok)?;
            keep(store, &namesake(&folder, store))?;
            sync_folder(&folder)?;
            kept = Some(folder);
        }
    }
    sync_folder(aside)?;
    rename_durably(aside, &aside.with_file_name(INCOMING))?;
    stores
        .iter()
        .try_for_each(|store| move_in_replacement(store))?;
    Ok(kept)
}

fn create_keeping_folder(beside: &Path) -> io::Result<PathBuf> {
    let time = humantime::format_rfc3339_seconds(SystemTime::now()).to_string();
    let name = format!("replaced-{}", time.replace(':', ""));
    let mut folder = beside.with_file_name(&name);
    for number in 2.. {
        match fs::create_dir(&folder) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => {}
            outcome => return outcome.map(|()| folder),
        }
        folder.set_file_name(format!("{name}-{number}"));
    }
    Err(ErrorKind::AlreadyExists.into())
}

/// The store stays in its place too, since a missing one would be taken for a new world.
fn keep(store: &Path, copy: &Path) -> io::Result<()> {
    if fs::hard_link(store, copy).is_err() {
        fs::copy(store, copy)?;
        File::options().write(true).open(copy)?.sync_all()?;
    }
    Ok(())
}

//! What staff see of a running shard and do to it from outside the game.

use std::sync::Arc;
use std::time::{Duration, Instant};

use moongate_game::{Actor, Input, OnlinePlayer, Reply, StaffAction};
use moongate_store::{
    Account, AccountCommand, AccountName, AccountStore, Password, StoreCommand, StoreError,
};
use moongate_values::AccessLevel;
use tokio::sync::{Mutex, Semaphore, broadcast, watch};
use tokio::time::{sleep_until, timeout};

use crate::ShardHandle;
use crate::audit::{Audit, describe_account_command, describe_store_command};
use crate::backups::BackupStatus;
use crate::pulse::{Demotion, Observed, Pulse};
use crate::reload::{LastLoad, Reloader};
use crate::threads::off_thread;

const MAX_LISTED_PLAYERS: usize = 10_000;
/// However many look, the game lists its players no more often.
const LIST_EVERY: Duration = Duration::from_millis(250);
const PATIENCE: Duration = Duration::from_secs(5);
const MAX_WAITING_PASSWORDS: usize = 16;

type Roll = (Instant, Arc<[OnlinePlayer]>);

pub(crate) struct Staff {
    observed: Observed,
    backups: watch::Receiver<BackupStatus>,
    audit: Audit,
    reloader: Arc<Reloader>,
    accounts: Arc<AccountStore>,
    roll: Mutex<Option<Roll>>,
    waiting_passwords: Arc<Semaphore>,
    /// Apart from those of the players, so that neither crowd keeps the other out.
    hasher: Arc<Mutex<()>>,
}

/// Why a password could not be checked.
#[derive(Debug, thiserror::Error)]
pub enum Unchecked {
    #[error("too many log-ins are waiting")]
    Busy,
    #[error(transparent)]
    Store(#[from] StoreError),
}

impl Staff {
    pub(crate) fn new(
        observed: Observed,
        backups: watch::Receiver<BackupStatus>,
        audit: Audit,
        reloader: Arc<Reloader>,
        accounts: Arc<AccountStore>,
    ) -> Arc<Self> {
        Arc::new(Self {
            observed,
            backups,
            audit,
            reloader,
            accounts,
            roll: Mutex::default(),
            waiting_passwords: Arc::new(Semaphore::new(MAX_WAITING_PASSWORDS)),
            hasher: Arc::default(),
        })
    }
}

/// Looking.
impl ShardHandle {
    pub fn pulse(&self) -> Arc<Pulse> {
        Arc::clone(&self.staff.observed.pulse.borrow())
    }

    /// Why the shard should get no players just now, if there is a reason.
    pub fn trouble(&self) -> Option<String> {
        if self.staff.observed.pulse.has_changed().is_err() {
            return Some("the server is stopping".to_owned());
        }
        (self.pulse().trouble(Instant::now())).or_else(|| self.directory_trouble())
    }

    pub fn backups(&self) -> BackupStatus {
        self.staff.backups.borrow().clone()
    }

    pub fn last_load(&self) -> Arc<LastLoad> {
        self.staff.reloader.last_load()
    }

    /// `None` if the game does not answer in time.
    pub async fn online_players(&self) -> Option<Arc<[OnlinePlayer]>> {
        let asked = Instant::now();
        let listing = async {
            let mut roll = self.staff.roll.lock().await;
            match &*roll {
                Some((taken, players)) if *taken >= asked => return Some(Arc::clone(players)),
                Some((taken, _)) => sleep_until((*taken + LIST_EVERY).into()).await,
                None => {}
            }
            let taken = Instant::now();
            let look = (self.inbox).look(|game| game.online_players(MAX_LISTED_PLAYERS));
            let players: Arc<[_]> = look.await?.into();
            *roll = Some((taken, Arc::clone(&players)));
            Some(players)
        };
        timeout(PATIENCE, listing).await.ok()?
    }
}

/// Accounts.
impl ShardHandle {
    pub async fn list_accounts(&self) -> Result<Vec<Account>, StoreError> {
        let store = Arc::clone(&self.staff.accounts);
        off_thread(move || store.list()).await
    }

    pub async fn find_account(&self, name: &str) -> Result<Option<Account>, StoreError> {
        let Ok(name) = AccountName::new(name) else {
            return Ok(None);
        };
        let store = Arc::clone(&self.staff.accounts);
        off_thread(move || store.find(&name)).await
    }

    /// Whether `password` is the account's. Without an account it takes just as long.
    pub async fn check_password(
        &self,
        account: Option<&Account>,
        password: &str,
    ) -> Result<bool, Unchecked> {
        let Ok(password) = Password::new(password) else {
            return Ok(false);
        };
        let place = Arc::clone(&self.staff.waiting_passwords).try_acquire_owned();
        let place = place.map_err(|_| Unchecked::Busy)?;
        let hasher = Arc::clone(&self.staff.hasher).lock_owned().await;
        let stored = account.map(|account| account.password.clone());
        let check = move || {
            // Held here, since the hashing goes on when the caller hangs up.
            let _held = (place, hasher);
            match stored {
                Some(stored) => stored.matches(&password),
                None => {
                    std::hint::black_box(password.hash());
                    false
                }
            }
        };
        Ok(off_thread(check).await)
    }

    /// Tells of each ban and each change of level from now on.
    pub fn demotions(&self) -> broadcast::Receiver<Demotion> {
        self.staff.observed.demotions.subscribe()
    }
}

/// Acting, with a line in the audit log for each deed.
impl ShardHandle {
    pub async fn command_as(&self, actor: &Actor, line: String) -> Reply {
        let actor = Box::new(actor.clone());
        let command = |number| Input::StaffCommand(number, actor, line);
        self.inbox.ask(command).await
    }

    pub async fn account_as(&self, actor: &Actor, command: AccountCommand) -> Reply {
        self.admit(actor, describe_account_command(&command))?;
        self.account(command).await
    }

    pub async fn store_as(&self, actor: &Actor, command: StoreCommand) -> Reply {
        self.admit(actor, describe_store_command(&command))?;
        self.store(command).await
    }

    pub fn audit(&self, action: StaffAction) {
        self.staff.audit.record(action);
    }

    /// Waits, but not for long, until the audit log is written.
    pub async fn flush_audit_log(&self) {
        let _ = timeout(PATIENCE, self.staff.audit.flush()).await;
    }

    fn admit(&self, actor: &Actor, command: String) -> Result<(), String> {
        if actor.level < AccessLevel::Administrator {
            self.audit(actor.did("refused", Some(command)));
            return Err("Only an administrator may do that.".to_owned());
        }
        self.audit(actor.did("command", Some(command)));
        Ok(())
    }
}

//! Log-ins and account commands, which hash passwords and so stay off the game thread.

use std::io;
use std::num::NonZero;
use std::sync::Arc;
use std::thread;

use moongate_game::{Account, ConnectionId, Credentials, Input, LoginFailure, Reply};
use moongate_store::{
    self as store, AccountCommand, AccountError, AccountName, AccountOutcome, AccountStore,
    Password,
};
use moongate_values::AccessLevel;
use tokio::sync::{Mutex, Semaphore};

use crate::StartError;
use crate::inbox::Inbox;
use crate::threads::off_thread;

/// The administrator that a new account store gets.
pub const FIRST_ACCOUNT: &str = "admin";

const MAX_WAITING_LOGINS: usize = 1024;
/// Each takes a core and 19 MiB.
const MAX_HASHERS: usize = 4;

pub(crate) struct Accounts {
    store: Arc<AccountStore>,
    inbox: Inbox,
    waiting: Semaphore,
    hashers: Semaphore,
    /// Held from the last look at an account until the game has been told. Without it, news of a
    /// ban could overtake a log-in that was checked just before.
    telling: Mutex<()>,
}

/// An account whose password matched, as it was then.
struct Verified {
    name: AccountName,
    account: store::Account,
    created: bool,
}

impl Accounts {
    pub(crate) fn new(store: Arc<AccountStore>, inbox: Inbox) -> Self {
        let cores = thread::available_parallelism().map_or(1, NonZero::get);
        Self {
            store,
            inbox,
            waiting: Semaphore::new(MAX_WAITING_LOGINS),
            hashers: Semaphore::new((cores - 1).clamp(1, MAX_HASHERS)),
            telling: Mutex::new(()),
        }
    }

    pub(crate) async fn authenticate(&self, connection: ConnectionId, credentials: Credentials) {
        let verified = self.verify_in_turn(credentials).await;
        let _telling = self.telling.lock().await;
        let result = match verified {
            Ok(verified) => self.with_store(|store| admit(store, verified)).await,
            Err(failure) => Err(failure),
        };
        let answer = Input::Authenticated(connection, result);
        self.inbox.input(answer).await;
    }

    /// Runs a command, and lets the game apply it to the account's players.
    pub(crate) async fn run(&self, command: AccountCommand) -> Reply {
        let _telling = self.telling.lock().await;
        let outcome = self.with_store(move |store| command.run(store)).await;
        let outcome = outcome.map_err(|error| error.to_string())?;
        match &outcome {
            AccountOutcome::Listed(_) => return Ok(outcome.to_string()),
            AccountOutcome::Banned(account) => self.inbox.input(Input::Banned(account.id)).await,
            // This also voids the log-ins that are under way with the old password.
            AccountOutcome::LevelSet(account) | AccountOutcome::PasswordSet(account) => {
                let news = Input::LevelChanged(account.id, account.level);
                self.inbox.input(news).await;
            }
            _ => {}
        }
        tracing::info!("{outcome}");
        Ok(outcome.to_string())
    }

    async fn verify_in_turn(&self, credentials: Credentials) -> Result<Verified, LoginFailure> {
        let busy = LoginFailure::Unavailable;
        let _place = self.waiting.try_acquire().map_err(|_| busy)?;
        let _hasher = self.hashers.acquire().await.map_err(|_| busy)?;
        self.with_store(move |store| verify(store, &credentials))
            .await
    }

    async fn with_store<T: Send + 'static>(
        &self,
        work: impl FnOnce(&AccountStore) -> T + Send + 'static,
    ) -> T {
        let store = Arc::clone(&self.store);
        off_thread(move || work(&store)).await
    }
}

/// The password is handed over first: an account whose password nobody got would stay for good.
pub(crate) fn create_first_account(
    store: &AccountStore,
    hand_over: impl FnOnce(&Password) -> io::Result<()>,
) -> Result<(), StartError> {
    if store.is_empty()? {
        let name = AccountName::new(FIRST_ACCOUNT).map_err(AccountError::from)?;
        let password = Password::random();
        hand_over(&password)?;
        store.create(&name, password.hash(), AccessLevel::Administrator)?;
    }
    Ok(())
}

fn verify(store: &AccountStore, credentials: &Credentials) -> Result<Verified, LoginFailure> {
    let name = AccountName::new(&credentials.name);
    let (Ok(name), Ok(password)) = (name, Password::new(&credentials.password)) else {
        return Err(LoginFailure::BadCredentials);
    };
    let (account, created) = match store.find(&name).map_err(unavailable)? {
        Some(account) if account.password.matches(&password) => (account, false),
        Some(_) => return Err(LoginFailure::BadCredentials),
        None => {
            // Hashed either way, so that the time taken does not tell which names exist.
            let hash = password.hash();
            if !credentials.may_create {
                return Err(LoginFailure::BadCredentials);
            }
            match store.create(&name, hash, AccessLevel::Regular) {
                Ok(account) => {
                    tracing::info!("created the account {name} at its first log-in");
                    (account, true)
                }
                Err(AccountError::Taken(_)) => return verify(store, credentials),
                Err(error) => return Err(unavailable(error)),
            }
        }
    };
    Ok(Verified {
        name,
        account,
        created,
    })
}

/// Reads the account again, since staff may have changed it during the hashing.
fn admit(store: &AccountStore, verified: Verified) -> Result<Account, LoginFailure> {
    let current = store.find(&verified.name).map_err(unavailable)?;
    match current.filter(|current| current.password == verified.account.password) {
        None => Err(LoginFailure::BadCredentials),
        Some(account) if account.banned => Err(LoginFailure::Banned),
        Some(account) => Ok(Account {
            id: account.id,
            name: account.name,
            level: account.level,
            created: verified.created,
        }),
    }
}

fn unavailable(error: impl std::fmt::Display) -> LoginFailure {
    tracing::error!("a log-in failed: {error}");
    LoginFailure::Unavailable
}

#[cfg(test)]
mod tests {
    use super::*;

    fn credentials(name: &str, password: &str, may_create: bool) -> Credentials {
        Credentials {
            name: name.into(),
            password: password.into(),
            may_create,
        }
    }

    #[test]
    fn an_unknown_name_becomes_an_account_only_when_it_may() {
        let root = tempfile::tempdir().unwrap();
        let store = AccountStore::open(root.path()).unwrap();
        let log_in = |name, password, may_create| {
            let verified = verify(&store, &credentials(name, password, may_create))?;
            admit(&store, verified).map(|account| (account.name, account.created))
        };
        let refused = Err(LoginFailure::BadCredentials);
        assert_eq!(log_in("Ann", "pw", false), refused);
        assert_eq!(log_in("Ann", "", true), refused);
        assert_eq!(log_in(" ", "pw", true), refused);
        assert_eq!(log_in("Ann", "pw", true), Ok(("Ann".into(), true)));
        assert_eq!(log_in("ANN ", "pw", true), Ok(("Ann".into(), false)));
        assert_eq!(log_in("Ann", "PW", true), refused);
    }

    #[test]
    fn a_change_during_the_hashing_counts() {
        let root = tempfile::tempdir().unwrap();
        let store = AccountStore::open(root.path()).unwrap();
        let name = AccountName::new("Ann").unwrap();
        let hashed = || verify(&store, &credentials("Ann", "pw", true)).unwrap();
        let (first, second) = (hashed(), hashed());

        store.set_banned(&name, true).unwrap();
        assert_eq!(admit(&store, first), Err(LoginFailure::Banned));
        let other = Password::random().hash();
        store.set_password(&name, other).unwrap();
        assert_eq!(admit(&store, second), Err(LoginFailure::BadCredentials));
    }
}

//! What the game asks to have done elsewhere. Each errand ends with an input that answers it.

use std::sync::Arc;

use moongate_game::{Caller, ConnectionId, Credentials, Input, Reply, Request};
use moongate_store::AccountCommand;
use tokio::runtime::Handle;
use tokio::sync::Semaphore;

use crate::accounts::Accounts;
use crate::inbox::Inbox;
use crate::reload::Reloader;

const MAX_WAITING_REQUESTS: usize = 64;

#[derive(Clone)]
pub(crate) struct Errands {
    runtime: Handle,
    inbox: Inbox,
    accounts: Arc<Accounts>,
    reloader: Arc<Reloader>,
    waiting: Arc<Semaphore>,
}

impl Errands {
    /// Errands will run on the current runtime.
    pub(crate) fn new(inbox: Inbox, accounts: Arc<Accounts>, reloader: Arc<Reloader>) -> Self {
        Self {
            runtime: Handle::current(),
            inbox,
            accounts,
            reloader,
            waiting: Arc::new(Semaphore::new(MAX_WAITING_REQUESTS)),
        }
    }

    pub(crate) fn authenticate(&self, connection: ConnectionId, credentials: Credentials) {
        let accounts = Arc::clone(&self.accounts);
        self.runtime
            .spawn(async move { accounts.authenticate(connection, credentials).await });
    }

    pub(crate) fn request(&self, caller: Caller, request: Request) {
        let errands = self.clone();
        self.runtime.spawn(async move {
            let reply = errands.carry_out(caller, request).await;
            errands.inbox.input(Input::Answer(caller, reply)).await;
        });
    }

    async fn carry_out(&self, caller: Caller, request: Request) -> Reply {
        let Ok(_place) = self.waiting.try_acquire() else {
            return Err("Too many commands are waiting. Try again.".into());
        };
        match request {
            Request::Reload => {
                let outcome = self.reloader.reload().await;
                if let Caller::Console(..) = caller {
                    return outcome.in_full();
                }
                outcome.log();
                outcome.in_brief()
            }
            Request::Scripts(path) => self.reloader.reload_scripts(path).await,
            Request::Account(words) => match AccountCommand::from_words(&words) {
                Some(command) => self.accounts.run(command).await,
                None => Err(format!("Usage:\n{}", AccountCommand::USAGE)),
            },
        }
    }
}

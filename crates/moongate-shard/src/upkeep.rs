//! Backs up, verifies and counts the stores of a running shard, beside play and commits.

use std::sync::{Arc, Weak};
use std::time::Duration;

use moongate_game::{Input, Reply};
use moongate_store::{AccountStore, StoreCommand, WorldStore};
use tokio::sync::Mutex;
use tokio::time::timeout;

use crate::inbox::Inbox;
use crate::threads::off_thread;

/// A disk that takes no commits is a good reason for a backup, so it must not hold one up.
const PATIENCE_WITH_SAVE: Duration = Duration::from_secs(5);

#[derive(Clone)]
pub(crate) struct Upkeep {
    /// One command has them at a time. The world's closes with the commit thread.
    stores: Arc<Mutex<(Weak<WorldStore>, Arc<AccountStore>)>>,
    inbox: Inbox,
}

impl Upkeep {
    pub(crate) fn new(
        world: &Arc<WorldStore>,
        accounts: &Arc<AccountStore>,
        inbox: &Inbox,
    ) -> Self {
        Self {
            stores: Arc::new(Mutex::new((Arc::downgrade(world), Arc::clone(accounts)))),
            inbox: inbox.clone(),
        }
    }

    /// Saves first, so that the command sees all that happened before it was given.
    pub(crate) async fn run(&self, command: StoreCommand) -> Reply {
        let is_backup = matches!(command, StoreCommand::Backup { .. });
        if matches!(&command, StoreCommand::Backup { file } if file.is_relative()) {
            return Err("the path of the backup must be absolute".into());
        }
        let stores = Arc::clone(&self.stores).lock_owned().await;
        let save = self
            .inbox
            .ask(|number| Input::Command(number, "save".into()));
        let is_saved = matches!(timeout(PATIENCE_WITH_SAVE, save).await, Ok(Ok(_)));
        let world = stores.0.upgrade().ok_or("the server is stopping")?;
        let outcome = off_thread(move || command.run(&world, &stores.1)).await;
        let mut text = outcome.map_err(|error| error.to_string())?;
        if is_backup {
            if !is_saved {
                text += " It has the last commit; later changes are still waiting for the disk.";
            }
            tracing::info!("{text}");
        }
        Ok(text)
    }
}

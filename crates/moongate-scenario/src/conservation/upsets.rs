//! What befalls the shard as a whole.

use std::sync::Arc;
use std::time::Duration;

use rand::RngExt;

use super::root::EDITIONS;
use super::town::Town;
use super::{Checked, Feat};

impl Town {
    pub(super) fn stall_disk(&mut self, is_stalled: bool) {
        match is_stalled {
            true => _ = self.durable.get_or_insert_with(|| self.ledger.clone()),
            false => self.durable = None,
        }
        self.shard.stall_disk(is_stalled);
    }

    pub(super) fn reload(&mut self) {
        self.edition = 1 - self.edition;
        self.shard.reload(Arc::clone(&EDITIONS[self.edition]));
        self.count(Feat::Reload);
    }

    /// An orderly stop loses nothing.
    pub(super) fn restart(&mut self, downtime: Duration) -> Checked {
        self.stall_disk(false);
        self.shard.shut_down();
        self.notice_lives();
        self.read_commits()?;
        self.compare_with_store()?;
        self.count(Feat::Restart);
        self.start_again(downtime)
    }

    pub(super) fn crash(&mut self, downtime: Duration) -> Checked {
        match self.durable.take() {
            Some(durable) => {
                self.ledger = durable;
                self.count(Feat::CrashWithDiskBehind);
            }
            None => self.count(Feat::Crash),
        }
        self.start_again(downtime)
    }

    /// The new game must have just what was stored, but for cursors and trays that it has emptied.
    fn start_again(&mut self, downtime: Duration) -> Checked {
        self.ledger.forget_the_unstored();
        self.shard.setup_mut().seed = self.rng.random();
        self.shard.boot(downtime).map_err(|it| it.to_string())?;
        self.recall_lives();
        self.watching_decay(Duration::ZERO, |shard| shard.settle());
        self.notice_lives();
        self.audit()
    }
}

//! Listens to what a game puts out.

use std::collections::VecDeque;
use std::hash::{Hash, Hasher};

use moongate_game::Output;
use moongate_world::WallTime;
use moongate_world::records::ChangedRecords;
use rustc_hash::FxHasher;

#[derive(Default)]
pub(crate) struct Tap {
    /// The commits that nobody has read yet, each with the time of its cut.
    pub(crate) commits: VecDeque<(WallTime, ChangedRecords)>,
    digest: FxHasher,
}

impl Tap {
    pub(crate) fn note(&mut self, now: WallTime, output: &Output) {
        match output {
            Output::Send(connection, bytes) => (connection, &bytes[..]).hash(&mut self.digest),
            Output::Commit(_, records) => {
                let stored = minicbor::to_vec((&records.shard, &records.items, &records.mobiles));
                (now, stored.expect("a vector takes any record")).hash(&mut self.digest);
                self.commits.push_back((now, records.clone()));
            }
            _ => {}
        }
    }

    /// Of every byte sent and every record stored so far.
    pub(crate) fn digest(&self) -> u64 {
        self.digest.finish()
    }
}

use std::collections::{BTreeMap, VecDeque};

use moongate_game::CommitId;
use moongate_world::records::{ChangedRecords, SavedWorld};

/// A store in memory.
#[derive(Default)]
pub(crate) struct Disk {
    pub(crate) is_stalled: bool,
    /// Every commit so far, merged.
    durable: ChangedRecords,
    waiting: VecDeque<(CommitId, ChangedRecords)>,
}

impl Disk {
    pub(crate) fn submit(&mut self, commit: CommitId, records: ChangedRecords) {
        self.waiting.push_back((commit, records));
    }

    /// Makes the oldest waiting commit durable.
    pub(crate) fn write_next(&mut self) -> Option<CommitId> {
        let (commit, records) = self.waiting.pop_front_if(|_| !self.is_stalled)?;
        self.durable.merge(records);
        Some(commit)
    }

    /// Loses what was not durable, and reads the rest.
    pub(crate) fn recover(&mut self) -> SavedWorld {
        self.waiting.clear();
        self.is_stalled = false;
        SavedWorld {
            shard: self.durable.shard.clone().unwrap_or_default(),
            items: existing(&self.durable.items),
            mobiles: existing(&self.durable.mobiles),
        }
    }
}

fn existing<Record: Clone>(records: &BTreeMap<u32, Option<Record>>) -> Vec<(u32, Record)> {
    let records = records.iter();
    records
        .filter_map(|(serial, record)| Some((*serial, record.clone()?)))
        .collect()
}

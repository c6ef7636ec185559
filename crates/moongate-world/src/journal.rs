//! Remembers which records have yet to be handed to the store.

use std::collections::{BTreeSet, VecDeque};
use std::time::Duration;

use rustc_hash::FxHashSet;

use crate::{ItemId, MobileId};

/// How long a mobile that has only moved about goes unwritten.
const DRIFT_DELAY: Duration = Duration::from_secs(30);

#[derive(Default)]
pub(crate) struct Journal {
    pub(crate) shard: bool,
    pub(crate) items: BTreeSet<ItemId>,
    pub(crate) mobiles: BTreeSet<MobileId>,
    drifting: FxHashSet<MobileId>,
    /// The same mobiles, oldest first, each with the cut that came before its first step.
    drift_queue: VecDeque<(Duration, MobileId)>,
    last_cut: Duration,
}

impl Journal {
    pub(crate) fn note_drift(&mut self, mobile: MobileId) {
        if self.drifting.insert(mobile) {
            self.drift_queue.push_back((self.last_cut, mobile));
        }
    }

    /// Has the mobile written with the next cut if it has drifted.
    pub(crate) fn hasten_drift(&mut self, mobile: MobileId) {
        if self.drifting.contains(&mobile) {
            self.mobiles.insert(mobile);
        }
    }

    pub(crate) fn hasten_all_drift(&mut self) {
        let drifting = self.drift_queue.iter().map(|(_, mobile)| *mobile);
        self.mobiles.extend(drifting);
    }

    /// Adds the mobiles that have drifted for long enough to those that changed.
    pub(crate) fn begin_cut(&mut self, uptime: Duration) {
        self.last_cut = uptime;
        while let Some((_, mobile)) = self
            .drift_queue
            .pop_front_if(|(since, _)| *since + DRIFT_DELAY <= uptime)
        {
            self.drifting.remove(&mobile);
            self.mobiles.insert(mobile);
        }
    }
}

//! Remembers which records have yet to be handed to the store.

use std::collections::{BTreeSet, VecDeque};
use std::time::Duration;

use rustc_hash::FxHashSet;

use crate::{ItemId, MobileId};

/// How often the game takes the changed records.
pub const COMMIT_INTERVAL: Duration = Duration::from_millis(250);

/// How long a mobile that has only moved about goes unwritten. The disk has the rest of 30 s.
const DRIFT_DELAY: Duration = Duration::from_secs(29);

/// A mobile's record takes about as long to make as those of this many items.
const MOBILE_COST: usize = 6;

/// The work, counted in items, that is enough for one cut.
const FULL: usize = 768;

#[derive(Default)]
pub(crate) struct Journal {
    pub(crate) shard: bool,
    pub(crate) items: BTreeSet<ItemId>,
    pub(crate) mobiles: BTreeSet<MobileId>,
    drifting: FxHashSet<MobileId>,
    /// The same mobiles, oldest first, each with the cut that came before its first step.
    drift_queue: VecDeque<(Duration, MobileId)>,
    /// How many have left the queue.
    dequeued: usize,
    last_cut: Duration,
}

/// Stands for all the movement up to one instant.
#[derive(Clone, Copy, Debug)]
pub struct DriftMark(usize);

impl Journal {
    pub(crate) fn is_full(&self) -> bool {
        self.items.len() + self.mobiles.len() * MOBILE_COST >= FULL
    }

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

    pub(crate) fn drift_mark(&self) -> DriftMark {
        DriftMark(self.dequeued + self.drift_queue.len())
    }

    /// Adds the drift up to `mark` to what changed, and returns false if that fills the cut first.
    pub(crate) fn hasten_drift_to(&mut self, mark: DriftMark) -> bool {
        while self.dequeued < mark.0 && !self.is_full() {
            self.dequeue();
        }
        self.dequeued >= mark.0
    }

    /// Adds this cut's share of the drifting mobiles to those that changed.
    pub(crate) fn begin_cut(&mut self, uptime: Duration) {
        self.last_cut = uptime;
        for _ in 0..self.share_of_drift(uptime) {
            self.dequeue();
        }
    }

    /// The least steady number for each cut that has everyone written in time. A few mobiles wait
    /// until they are due; thousands that set off together are spread over the cuts before.
    fn share_of_drift(&self, uptime: Duration) -> usize {
        let (mut share, mut counted) = (0, 0);
        while let Some(&(since, _)) = self.drift_queue.get(counted) {
            counted = self.drift_queue.partition_point(|it| it.0 <= since);
            let left = (since + DRIFT_DELAY).saturating_sub(uptime);
            let later_cuts = left.as_millis() / COMMIT_INTERVAL.as_millis();
            let cuts = usize::try_from(later_cuts).map_or(usize::MAX, |later| later + 1);
            share = share.max(counted / cuts);
        }
        share
    }

    fn dequeue(&mut self) {
        if let Some((_, mobile)) = self.drift_queue.pop_front() {
            self.dequeued += 1;
            self.drifting.remove(&mobile);
            self.mobiles.insert(mobile);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// How many mobiles each cut of the next 30 s writes, when this many have just moved.
    fn cuts(mobiles: u32) -> Vec<usize> {
        let mut journal = Journal::default();
        (1..=mobiles).for_each(|n| journal.note_drift(MobileId(n)));
        let cut = |n| {
            journal.begin_cut(COMMIT_INTERVAL * n);
            std::mem::take(&mut journal.mobiles).len()
        };
        (1..120).map(cut).collect()
    }

    #[test]
    fn a_lone_walker_is_written_once_and_late() {
        let cuts = cuts(1);
        assert_eq!((cuts.iter().sum::<usize>(), cuts[115]), (1, 1));
    }

    #[test]
    fn a_crowd_is_written_in_time_and_evenly() {
        let cuts = cuts(11_600);
        assert_eq!(cuts[..116], [100; 116]);
    }
}

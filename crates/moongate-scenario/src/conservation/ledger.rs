//! The checker's own copy of the store.

use std::mem;

use moongate_world::WallTime;
use moongate_world::records::{ChangedRecords, MobileRecord};
use rustc_hash::FxHashMap;

use super::entry::{Entry, Whereabouts};
use super::root::STABLED;
use super::warrant::{Tally, cover};
use super::{Checked, Feat, Warrant};

/// Deeper than any bag can lie, so whatever is this deep lies inside itself.
const BOTTOMLESS: usize = 1000;
const STORED_AS_STABLED: u8 = 2;

/// Reads commits in their order, and objects to the first after which an item has no single
/// place, or which makes or destroys anything without a [`Warrant`].
#[derive(Clone, Default)]
pub struct Ledger {
    pub(super) items: FxHashMap<u32, Entry>,
    pub(super) mobiles: FxHashMap<u32, MobileRecord>,
    /// How many items are directly in or on each holder.
    holdings: FxHashMap<u32, i32>,
    /// How many items are on each layer and cursor.
    occupants: FxHashMap<Whereabouts, i32>,
    last_item: u32,
    last_mobile: u32,
    warrants: Vec<Warrant>,
    choices: u64,
    /// Items whose time on the ground has run out, each with all that it held.
    decayed: FxHashMap<u32, Tally>,
    /// What players have sold and not bought back.
    shelved: Tally,
}

impl Ledger {
    pub fn permit(&mut self, warrant: Warrant) {
        self.permit_one_of([warrant]);
    }

    pub fn permit_one_of(&mut self, warrants: impl IntoIterator<Item = Warrant>) {
        self.choices += 1;
        for warrant in warrants {
            let place = (self.warrants).partition_point(|it| it.until <= warrant.until);
            let choice = self.choices;
            self.warrants.insert(place, Warrant { choice, ..warrant });
        }
    }

    /// Returns what the warrants that it used stand for.
    pub fn read(&mut self, cut_at: WallTime, commit: &ChangedRecords) -> Checked<Vec<Feat>> {
        let (mut change, mut feats) = (self.book(commit)?, Vec::new());
        for (serial, _) in commit.items.iter().filter(|(_, it)| it.is_none()) {
            if let Some(goods) = self.decayed.remove(serial) {
                change.add_all(&goods, 1);
                feats.push(Feat::Decay);
            }
        }
        let used = cover(&change, &self.warrants).ok_or_else(|| {
            let open = Vec::from_iter(self.warrants.iter().map(|it| &it.change.0));
            format!(
                "a commit changes the world's goods by {:?}, and players' actions allow only {open:?}",
                change.0
            )
        })?;
        let mut made = Vec::new();
        for warrant in used.into_iter().map(|index| &self.warrants[index]) {
            self.shelved.add_all(&warrant.shelved, 1);
            feats.extend(warrant.feat);
            made.push(warrant.choice);
        }
        if let Some((good, _)) = self.shelved.0.iter().find(|(_, left)| **left < 0) {
            return Err(format!("more {good} was bought back than was sold"));
        }
        self.warrants
            .retain(|it| it.until > cut_at && !made.contains(&it.choice));
        Ok(feats)
    }

    /// Reads a commit whose goods need no warrant, as those that the world starts with.
    pub fn open_with(&mut self, commit: &ChangedRecords) -> Checked {
        self.book(commit).map(drop)
    }

    pub(super) fn expect_decay(&mut self, serial: u32, goods: Tally) {
        self.decayed.insert(serial, goods);
    }

    /// What was not stored does not outlast a crash.
    pub(super) fn forget_the_unstored(&mut self) {
        self.warrants.clear();
        self.decayed.clear();
        self.shelved = Tally::default();
    }

    /// Takes in the records, and gives what they add to the world's goods.
    fn book(&mut self, commit: &ChangedRecords) -> Checked<Tally> {
        let (mut change, mut newcomers) = (Tally::default(), Vec::new());
        for (&serial, record) in &commit.mobiles {
            let before = self.mobiles.remove(&serial);
            for (record, sign) in [(before.as_ref(), -1), (record.as_ref(), 1)] {
                record
                    .into_iter()
                    .for_each(|it| change.add(kind_of(it), sign));
            }
            newcomers.extend((before.is_none() && record.is_some()).then_some(serial));
            self.mobiles.extend(record.clone().map(|it| (serial, it)));
        }
        for (&serial, record) in &commit.items {
            let (before, after) = (
                self.items.remove(&serial),
                record.as_ref().map(Entry::stored),
            );
            newcomers.extend((before.is_none() && after.is_some()).then_some(serial));
            // A field or a gate may end at any time.
            if let (Some(entry), None) = (&before, &after)
                && entry.is_conjured()
            {
                change.add(&entry.template, 1);
            }
            for (entry, sign) in [(&before, -1), (&after, 1)] {
                entry
                    .iter()
                    .for_each(|it| self.count(it, sign, &mut change));
            }
            self.items.extend(after.map(|it| (serial, it)));
        }
        self.check_serials(commit, &newcomers)?;
        for serial in commit.items.keys().chain(commit.mobiles.keys()) {
            self.check_place(*serial)?;
        }
        Ok(change)
    }

    fn count(&mut self, entry: &Entry, sign: i32, change: &mut Tally) {
        if let Some((good, amount)) = entry.worth() {
            change.add(good, amount * i64::from(sign));
        }
        if let Some(holder) = entry.place.holder() {
            shift(&mut self.holdings, holder, sign);
        }
        if entry.place.is_exclusive() {
            shift(&mut self.occupants, entry.place, sign);
        }
    }

    /// A new serial is past the counter as it was stored before, and within it as it is now.
    fn check_serials(&mut self, commit: &ChangedRecords, newcomers: &[u32]) -> Checked {
        let counters = (self.last_item, self.last_mobile);
        let shard = commit.shard.as_ref();
        let (item, mobile) = shard.map_or(counters, |it| (it.last_item, it.last_mobile));
        let items = mem::replace(&mut self.last_item, item) + 1..=item;
        let mobiles = mem::replace(&mut self.last_mobile, mobile) + 1..=mobile;
        match (newcomers.iter()).find(|it| !items.contains(it) && !mobiles.contains(it)) {
            Some(serial) => Err(format!("{serial:#x} is new, but its serial is not")),
            None => Ok(()),
        }
    }

    fn check_place(&self, serial: u32) -> Checked {
        let fault = |what: &str| Err(format!("after a commit, {serial:#x} {what}"));
        let Some(entry) = self.items.get(&serial) else {
            return match self.holdings.contains_key(&serial) && !self.mobiles.contains_key(&serial)
            {
                true => fault("is gone, and what it held is nowhere"),
                false => Ok(()),
            };
        };
        if entry.amount == 0 {
            return fault("is a pile of nothing");
        }
        if self.occupants.get(&entry.place).is_some_and(|it| *it > 1) {
            return fault("shares a layer or a cursor with another item");
        }
        let mut place = entry.place;
        for _ in 0..BOTTOMLESS {
            place = match place {
                Whereabouts::Ground(..) => return Ok(()),
                Whereabouts::Inside(container) => match self.items.get(&container) {
                    Some(container) => container.place,
                    None => return fault("is in a container that is not stored"),
                },
                Whereabouts::Worn(mobile, _) | Whereabouts::Held(mobile) => {
                    return match self.mobiles.contains_key(&mobile) {
                        true => Ok(()),
                        false => fault("is on a mobile that is not stored"),
                    };
                }
            };
        }
        fault("is inside itself")
    }
}

/// Mobiles are counted like goods.
fn kind_of(mobile: &MobileRecord) -> &str {
    match &mobile.npc {
        Some(npc) if npc.bond.is_some_and(|it| it.keeping == STORED_AS_STABLED) => STABLED,
        Some(npc) => &npc.template,
        None => "character",
    }
}

fn shift<Key: Eq + std::hash::Hash + Copy>(counts: &mut FxHashMap<Key, i32>, key: Key, by: i32) {
    let count = counts.entry(key).or_default();
    *count += by;
    if *count == 0 {
        counts.remove(&key);
    }
}

//! What may be made or destroyed, and finding the warrants that cover a commit.

use std::collections::BTreeMap;

use moongate_world::WallTime;

use super::Feat;

/// Leave for one exact change of the world's goods. It is used whole and once, or not at all.
#[derive(Clone, Debug)]
pub struct Warrant {
    pub(super) feat: Option<Feat>,
    pub(super) change: Tally,
    /// What goes onto the vendor's shelf of used wares, or comes off it.
    pub(super) shelved: Tally,
    /// It lapses with the first commit that is cut at this time or later.
    pub(super) until: WallTime,
    /// Of the warrants that share this number, only one is used.
    pub(super) choice: u64,
}

/// So many of each good. None is listed with 0.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Tally(pub(super) BTreeMap<String, i64>);

impl Warrant {
    /// For the next commit. A good is a template's id, and what is destroyed counts below 0.
    pub fn new<'a>(change: impl IntoIterator<Item = (&'a str, i64)>) -> Self {
        let mut tally = Tally::default();
        for (good, amount) in change {
            tally.add(good, amount);
        }
        Self {
            feat: None,
            change: tally,
            shelved: Tally::default(),
            until: WallTime(0),
            choice: 0,
        }
    }

    pub(super) fn counted_as(self, feat: Feat) -> Self {
        let feat = Some(feat);
        Self { feat, ..self }
    }

    pub(super) fn until(self, until: WallTime) -> Self {
        Self { until, ..self }
    }
}

impl Tally {
    pub(super) fn add(&mut self, good: &str, amount: i64) {
        match self.0.get_mut(good) {
            Some(sum) if *sum == -amount => _ = self.0.remove(good),
            Some(sum) => *sum += amount,
            None if amount != 0 => _ = self.0.insert(good.to_owned(), amount),
            None => {}
        }
    }

    pub(super) fn add_all(&mut self, other: &Self, times: i64) {
        for (good, amount) in &other.0 {
            self.add(good, amount * times);
        }
    }
}

/// The indexes of warrants that add up to `change` exactly; of two alike, the earlier.
pub(super) fn cover(change: &Tally, warrants: &[Warrant]) -> Option<Vec<usize>> {
    search(&mut change.clone(), warrants, (0..warrants.len()).collect())
}

fn search(rest: &mut Tally, warrants: &[Warrant], mut open: Vec<usize>) -> Option<Vec<usize>> {
    // Any cover has a warrant that moves each good the right way; the scarcest is tried first.
    let helpers = |(good, amount): (&String, &i64)| {
        let sign = |index: &usize| warrants[*index].change.0.get(good).map(|it| it.signum());
        Vec::from_iter(
            open.iter()
                .copied()
                .filter(|it| sign(it) == Some(amount.signum())),
        )
    };
    let Some(candidates) = rest.0.iter().map(helpers).min_by_key(Vec::len) else {
        return Some(Vec::new());
    };
    for index in candidates {
        let warrant = &warrants[index];
        let others = open
            .iter()
            .filter(|it| warrants[**it].choice != warrant.choice);
        rest.add_all(&warrant.change, -1);
        if let Some(mut found) = search(rest, warrants, others.copied().collect()) {
            found.push(index);
            return Some(found);
        }
        rest.add_all(&warrant.change, 1);
        // Every cover with it has been tried.
        open.retain(|it| *it != index);
    }
    None
}

use rand::{Rng, RngExt};

/// Outcomes, each picked in proportion to its weight.
#[derive(Debug)]
pub(crate) struct Weighted<T> {
    /// With the sum of the weights up to and including each.
    outcomes: Vec<(u64, T)>,
}

impl<T> Default for Weighted<T> {
    fn default() -> Self {
        Self {
            outcomes: Vec::new(),
        }
    }
}

impl<T> Weighted<T> {
    pub(crate) fn push(&mut self, weight: u64, outcome: T) {
        self.outcomes
            .push((self.total().saturating_add(weight), outcome));
    }

    pub(crate) fn total(&self) -> u64 {
        self.outcomes.last().map_or(0, |(end, _)| *end)
    }

    pub(crate) fn pick(&self, rng: &mut (impl Rng + ?Sized)) -> Option<&T> {
        let point = if self.total() > 1 {
            rng.random_range(0..self.total())
        } else {
            0
        };
        let index = self.outcomes.partition_point(|(end, _)| *end <= point);
        self.outcomes.get(index).map(|(_, outcome)| outcome)
    }

    /// Each outcome with the chance that it is picked.
    pub(crate) fn chances(&self) -> impl Iterator<Item = (f64, &T)> {
        let starts = std::iter::once(0).chain(self.outcomes.iter().map(|(end, _)| *end));
        starts
            .zip(&self.outcomes)
            .map(|(start, (end, outcome))| ((end - start) as f64 / self.total() as f64, outcome))
    }
}

use std::fmt;

/// A weight in hundredths of a stone. It displays in stones: `0.02`, `3`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Weight(pub u32);

impl Weight {
    /// That many whole stones.
    pub const fn stones(stones: u16) -> Self {
        Self(stones as u32 * 100)
    }

    /// The sum of two weights, or the greatest weight if that is less.
    #[must_use]
    pub const fn saturating_add(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }

    /// The weight of `amount` pieces, or the greatest weight if that is less.
    #[must_use]
    pub const fn saturating_mul(self, amount: u16) -> Self {
        Self(self.0.saturating_mul(amount as u32))
    }
}

impl fmt::Display for Weight {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", f64::from(self.0) / 100.0)
    }
}

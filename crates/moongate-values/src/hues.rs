use std::{fmt, ops::RangeInclusive, str::FromStr, sync::Arc};

use rand::{Rng, RngExt};

use crate::{Hue, InvalidValue, text::unsigned};

/// A hue, a range of hues (`"0x1E-0x28"`, `"hue(30:40)"`), or a list of either.
///
/// A roll picks one element of the list, then one hue of that element.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct HueSpec(Parts);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum Parts {
    One((Hue, Hue)),
    Many(Arc<[(Hue, Hue)]>),
}

impl HueSpec {
    /// The hues from `first` to `last`, unless they are reversed.
    pub fn range(first: Hue, last: Hue) -> Option<Self> {
        (first <= last).then_some(Self(Parts::One((first, last))))
    }

    /// The list of the elements of all `specs`, unless there are none.
    pub fn list(specs: impl IntoIterator<Item = Self>) -> Option<Self> {
        let mut parts = Vec::new();
        for spec in specs {
            parts.extend_from_slice(spec.parts());
        }
        match parts[..] {
            [] => None,
            [part] => Some(Self(Parts::One(part))),
            _ => Some(Self(Parts::Many(parts.into()))),
        }
    }

    /// The elements of the list; a single hue is a range of one.
    pub fn ranges(&self) -> impl ExactSizeIterator<Item = RangeInclusive<Hue>> + '_ {
        self.parts().iter().map(|&(first, last)| first..=last)
    }

    /// The hue, if only one is written.
    pub fn fixed(&self) -> Option<Hue> {
        match self.0 {
            Parts::One((first, last)) if first == last => Some(first),
            _ => None,
        }
    }

    /// Whether a roll can give `hue`.
    pub fn contains(&self, hue: Hue) -> bool {
        self.ranges().any(|range| range.contains(&hue))
    }

    /// Picks a hue.
    pub fn roll(&self, rng: &mut (impl Rng + ?Sized)) -> Hue {
        let (first, last) = match &self.0 {
            Parts::One(part) => *part,
            Parts::Many(parts) => parts[rng.random_range(0..parts.len())],
        };
        if first == last {
            return first;
        }
        Hue(rng.random_range(first.0..=last.0))
    }

    fn parts(&self) -> &[(Hue, Hue)] {
        match &self.0 {
            Parts::One(part) => std::slice::from_ref(part),
            Parts::Many(parts) => parts,
        }
    }
}

impl From<Hue> for HueSpec {
    fn from(hue: Hue) -> Self {
        Self(Parts::One((hue, hue)))
    }
}

impl Default for HueSpec {
    fn default() -> Self {
        Hue::NONE.into()
    }
}

/// Reads one hue or one range. A list is an array in TOML; see [`HueSpec::list`].
impl FromStr for HueSpec {
    type Err = InvalidValue;

    fn from_str(text: &str) -> Result<Self, InvalidValue> {
        let text = text.trim().to_ascii_lowercase();
        let call = text
            .strip_prefix("hue(")
            .and_then(|rest| rest.strip_suffix(')'));
        let ends = match call {
            Some(inner) => inner.split_once(':'),
            None => text.split_once('-').or(Some((&text, &text))),
        };
        let hue = |text| u16::try_from(unsigned(text)?).ok().map(Hue);
        let (first, last) = ends
            .and_then(|(first, last)| hue(first).zip(hue(last)))
            .ok_or_else(|| {
                InvalidValue::new("expected a hue from 0 to 0xFFFF, or a range such as \"30-40\"")
            })?;
        Self::range(first, last).ok_or_else(|| InvalidValue::new("the range starts above its end"))
    }
}

impl fmt::Display for HueSpec {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, (first, last)) in self.parts().iter().enumerate() {
            write!(f, "{}{first}", if index == 0 { "" } else { ", " })?;
            if first != last {
                write!(f, "-{last}")?;
            }
        }
        Ok(())
    }
}

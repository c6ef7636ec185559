use std::{fmt, str::FromStr};

use rand::{Rng, RngExt};

use crate::{Named, UnknownName};

/// A member of an enum, fixed or picked at random: `"rare"`, `"random_of"` (any member) or
/// `"random_of:common,common,rare"`, where a name written twice is twice as likely.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Choice<T>(Members<T>);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum Members<T> {
    One(T),
    Many(Box<[T]>),
}

impl<T: Named> Choice<T> {
    /// A choice among `members`, unless there are none.
    pub fn among(members: &[T]) -> Option<Self> {
        match members {
            [] => None,
            [member] => Some(Self::from(*member)),
            _ => Some(Self(Members::Many(members.into()))),
        }
    }

    /// What can be picked; never empty.
    pub fn members(&self) -> &[T] {
        match &self.0 {
            Members::One(member) => std::slice::from_ref(member),
            Members::Many(members) => members,
        }
    }

    /// Picks a member.
    pub fn roll(&self, rng: &mut (impl Rng + ?Sized)) -> T {
        match &self.0 {
            Members::One(member) => *member,
            Members::Many(members) => members[rng.random_range(0..members.len())],
        }
    }
}

impl<T> From<T> for Choice<T> {
    fn from(member: T) -> Self {
        Self(Members::One(member))
    }
}

impl<T: Default> Default for Choice<T> {
    fn default() -> Self {
        T::default().into()
    }
}

impl<T: Named> FromStr for Choice<T> {
    type Err = UnknownName;

    fn from_str(text: &str) -> Result<Self, UnknownName> {
        let is_random = |word: &str| word.trim().eq_ignore_ascii_case("random_of");
        let members = match text.split_once(':') {
            Some((word, names)) if is_random(word) => names
                .split(',')
                .map(|name| T::from_name(name.trim()))
                .collect::<Result<_, _>>()?,
            None if is_random(text) => T::ALL.to_vec(),
            _ => Vec::new(),
        };
        Self::among(&members).map_or_else(|| T::from_name(text).map(Self::from), Ok)
    }
}

impl<T: Named> fmt::Display for Choice<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Members::One(member) => f.write_str(member.name()),
            Members::Many(members) => {
                let names: Vec<_> = members.iter().map(|member| member.name()).collect();
                write!(f, "random_of:{}", names.join(","))
            }
        }
    }
}

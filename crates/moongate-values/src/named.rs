/// An enum whose members content files write by name.
pub trait Named: Copy + 'static {
    /// What one member is called in a message, such as `layer`.
    const KIND: &'static str;
    /// Every member, in the order of their numbers.
    const ALL: &'static [Self];

    /// The member's name as content files write it, such as `one_handed`.
    fn name(self) -> &'static str;

    /// The member called `text`. Letter case, underscores and outer spaces are ignored.
    fn from_name(text: &str) -> Result<Self, UnknownName> {
        let found = Self::ALL
            .iter()
            .find(|member| letters(member.name()).eq(letters(text.trim())));
        found.copied().ok_or_else(|| UnknownName {
            kind: Self::KIND,
            text: text.to_owned(),
            known: Self::ALL.iter().map(|member| member.name()).collect(),
        })
    }
}

fn letters(name: &str) -> impl Iterator<Item = u8> + '_ {
    name.bytes()
        .filter(|byte| *byte != b'_')
        .map(|byte| byte.to_ascii_lowercase())
}

/// A name that no member of an enum has.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("unknown {kind} `{text}`")]
#[non_exhaustive]
pub struct UnknownName {
    /// What was expected, such as `layer`.
    pub kind: &'static str,
    /// The name that was given.
    pub text: String,
    /// The names that exist.
    pub known: Vec<&'static str>,
}

/// Declares an enum with a name and a number for each member.
macro_rules! named_enum {
    (
        $(#[$attribute:meta])*
        $name:ident($number:ty), $kind:literal {
            $($(#[$member_attribute:meta])* $member:ident $(= $value:literal)? => $text:literal,)+
        }
    ) => {
        $(#[$attribute])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[repr($number)]
        pub enum $name {
            $(#[doc = concat!("`", $text, "`")] $(#[$member_attribute])* $member $(= $value)?,)+
        }

        impl $name {
            /// The member's number, which never changes.
            pub const fn number(self) -> $number {
                self as $number
            }

            /// The member with that number.
            pub const fn from_number(number: $number) -> Option<Self> {
                $(if number == Self::$member as $number {
                    return Some(Self::$member);
                })+
                None
            }
        }

        impl $crate::Named for $name {
            const KIND: &'static str = $kind;
            const ALL: &'static [Self] = &[$(Self::$member),+];

            fn name(self) -> &'static str {
                match self {
                    $(Self::$member => $text,)+
                }
            }
        }

        impl ::std::str::FromStr for $name {
            type Err = $crate::UnknownName;

            fn from_str(text: &str) -> Result<Self, Self::Err> {
                $crate::Named::from_name(text)
            }
        }

        impl ::std::fmt::Display for $name {
            fn fmt(&self, f: &mut ::std::fmt::Formatter<'_>) -> ::std::fmt::Result {
                f.pad($crate::Named::name(*self))
            }
        }
    };
}
pub(crate) use named_enum;

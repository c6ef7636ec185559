use std::ops::Range;

use crate::{Field, Language, MAX_PAGES};

/// A mistake in a [`Source`](crate::Source).
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{problem}")]
#[non_exhaustive]
pub struct SourceError {
    /// The value that holds the mistake.
    pub key: SourceKey,
    /// The bytes of that value's text to underline, or `None` for the whole value.
    pub span: Option<Range<usize>>,
    /// What is wrong.
    pub problem: Problem,
}

/// One value of a [`Source`](crate::Source).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SourceKey {
    /// A top-level text.
    Text(Field),
    /// A text of a translation.
    Translated(Language, Field),
    /// The entry of `variables` with this index.
    Variable(usize),
    /// `pages`.
    Pages,
}

/// A mistake in one text.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{problem}")]
#[non_exhaustive]
pub struct TextError {
    /// The bytes of the text to underline, or `None` for the whole text.
    pub span: Option<Range<usize>>,
    /// What is wrong.
    pub problem: Problem,
}

/// What can be wrong with a source.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Problem {
    /// A required text is empty or all white space.
    #[error("the {0} is empty")]
    Blank(Field),
    /// A text is too long, whatever its variables stand for.
    #[error("the text is {units} UTF-16 units long, and the limit is {limit}")]
    TooLong {
        /// Its length in UTF-16 units.
        units: usize,
        /// The most that it may have.
        limit: usize,
    },
    /// A control character other than a line end or a tab.
    #[error("the text holds the control character U+{:04X}", u32::from(*.0))]
    ControlCharacter(char),
    /// A `$` with no name after it.
    #[error("this `$` starts no variable")]
    StrayDollar,
    /// A `${` whose name is not followed by `}`.
    #[error("this variable has no closing brace")]
    UnclosedBrace,
    /// A name that [`is_valid_name`](crate::is_valid_name) refuses.
    #[error("`{}` is not a valid variable name", .0.escape_debug())]
    InvalidName(String),
    /// A variable that is neither built in nor declared.
    #[error("unknown variable `{0}`")]
    UnknownVariable(String),
    /// A name that `variables` lists twice.
    #[error("the variable `{0}` is declared twice")]
    DeclaredTwice(String),
    /// A declared name that is already built in.
    #[error("`{0}` is a built-in variable and cannot be declared")]
    HidesBuiltIn(String),
    /// `pages` is outside 1 to 255.
    #[error("`pages` is {0}, and must be from 1 to {MAX_PAGES}")]
    PagesOutOfRange(i64),
    /// `pages` is set on a document that nobody can write in.
    #[error("`pages` is set, but the book is not writable")]
    PagesNotWritable,
}

impl Problem {
    /// How to mend the mistake, where the message alone does not say.
    pub const fn help(&self) -> Option<&'static str> {
        match self {
            Self::Blank(Field::Content) => Some("only a book with `writable = true` may be empty"),
            Self::ControlCharacter(_) => Some("only line ends and tabs are allowed"),
            Self::StrayDollar => Some("write `$$` for a dollar sign"),
            Self::UnclosedBrace => Some("write a variable as `${name}`"),
            Self::InvalidName(_) => {
                Some("use lower-case letters, digits and `_`, with a letter first")
            }
            Self::PagesNotWritable => Some("set `writable = true`, or remove `pages`"),
            _ => None,
        }
    }
}

/// Why a sound source gave no text.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RenderError {
    /// A declared variable got no value.
    #[error("no value is given for the variable `{name}`")]
    MissingValue {
        /// The variable.
        name: String,
    },
    /// A value was given for a variable that the document does not declare.
    #[error("the document declares no variable `{}`", name.escape_debug())]
    ExtraValue {
        /// The name that was given.
        name: String,
    },
    /// A number is infinite or not a number.
    #[error("the value of `{name}` is not a finite number")]
    NotFinite {
        /// The variable.
        name: String,
    },
    /// A value holds a control character other than a line end or a tab.
    #[error("the value of `{name}` holds the control character U+{:04X}", u32::from(*character))]
    ControlCharacter {
        /// The variable.
        name: String,
        /// The first such character.
        character: char,
    },
    /// With its values filled in, a text passes its limit.
    #[error("with its values filled in, the {field} is longer than {limit} UTF-16 units")]
    TooLong {
        /// The text. A line of the message of the day counts as [`Field::Content`].
        field: Field,
        /// The most UTF-16 units that it may have.
        limit: usize,
    },
}

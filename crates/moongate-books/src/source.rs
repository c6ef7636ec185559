use std::collections::BTreeMap;
use std::fmt;

use crate::Language;

/// A document as its author wrote it, not yet checked.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Source {
    /// The title, which must not be blank.
    pub title: String,
    /// The author, which may be empty.
    pub author: String,
    /// The body, which may be blank only in a writable book.
    pub content: String,
    /// The names of the values that whoever creates the document must give.
    pub variables: Vec<String>,
    /// Whether the player who carries the book may write in it.
    pub writable: bool,
    /// The least number of pages of a writable book, from 1 to 255.
    pub pages: Option<i64>,
    /// Replacements for the three texts, by language.
    pub translations: BTreeMap<Language, Translation>,
}

impl Source {
    /// A read-only source with no author, variables or translations.
    pub fn new(title: impl Into<String>, content: impl Into<String>) -> Self {
        Self {
            title: title.into(),
            content: content.into(),
            ..Self::default()
        }
    }
}

/// A document's texts in one language. Each one left out falls back to the source's own.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Translation {
    /// Replaces [`Source::title`].
    pub title: Option<String>,
    /// Replaces [`Source::author`].
    pub author: Option<String>,
    /// Replaces [`Source::content`].
    pub content: Option<String>,
}

/// One of a document's texts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Field {
    /// The title.
    Title,
    /// The author.
    Author,
    /// The body.
    Content,
}

impl Field {
    /// The field's key in a source file.
    pub const fn key(self) -> &'static str {
        match self {
            Self::Title => "title",
            Self::Author => "author",
            Self::Content => "content",
        }
    }

    /// The most UTF-16 units that the field holds once its variables are filled in.
    pub const fn max_units(self) -> usize {
        match self {
            Self::Title | Self::Author => 128,
            Self::Content => 16_384,
        }
    }
}

impl fmt::Display for Field {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.key())
    }
}

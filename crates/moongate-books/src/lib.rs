//! The text of letters and books: variables, translations, pages, edits and escaping.
//!
//! This crate knows nothing of the catalog, of items or of files.
//!
#![doc = include_str!("../README.md")]
#![warn(missing_docs)]

mod cover;
mod document;
mod error;
mod language;
mod motd;
mod pages;
mod source;
mod spoken;
mod text;
mod variables;

pub use cover::{
    COVER_AUTHOR_BYTES, COVER_TITLE_BYTES, cover_author, cover_title, edited_author, edited_title,
};
pub use document::{DEFAULT_RESERVED_PAGES, Document, Rendered};
pub use error::{Problem, RenderError, SourceError, SourceKey, TextError};
pub use language::Language;
pub use motd::{MAX_MOTD_UNITS, MotdLine};
pub use pages::{
    EditError, LINES_PER_PAGE, MAX_LINE_UNITS, MAX_PAGES, Page, TooManyPages, edit_pages, paginate,
    paginate_reserving,
};
pub use source::{Field, Source, Translation};
pub use spoken::SpokenLine;
pub use text::escape_html;
pub use variables::{BuiltIns, Value, Values, is_valid_name};

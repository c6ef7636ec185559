//! The model of every TOML file in a Moongate root.
//!
//! Each key is declared once, with its type, default, bounds and description. Reading, writing,
//! suggestions for misspelt keys, the JSON Schemas and the manual's tables all come from that
//! declaration, through the [`Model`] trait.
//!
//! This crate sees one file at a time and knows nothing of the others: references between files are
//! checked by `moongate-templates`.
//!
//! ```
//! use moongate_content::{Item, ItemFile, Model};
//! use moongate_values::Graphic;
//!
//! let mut stone = Item::default();
//! stone.id = "blue_stone".into();
//! stone.item_id = Graphic(0x0ED4);
//! let mut file = ItemFile::default();
//! file.item.push(stone);
//!
//! let text = file.to_toml();
//! assert_eq!(text, "[[item]]\nid = \"blue_stone\"\nitem_id = 0x0ED4\n");
//! assert_eq!(ItemFile::parse(&text).value, Some(file));
//! ```

#![warn(missing_docs)]

mod declare;
mod field;
mod files;
mod model;
mod problem;
mod shape;
mod value;
mod write;

pub use declare::{Model, Parsed};
pub use files::{FileKind, file_kinds};
pub use model::*;
pub use problem::{Problem, Severity, closest};
pub use shape::Key;
pub use value::Value;

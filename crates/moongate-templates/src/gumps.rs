//! The XML layouts under `templates/gumps/`, and the elements that they are made of.
//!
//! Each element is declared once, as a [`Tag`]. The reader, the [`schema`] for editors and the
//! server's Lua builder all follow that declaration.

mod element;
mod schema;
mod tags;

pub use self::element::{Element, Piece, Value, pieces};
pub use self::schema::schema;
pub use self::tags::{Attribute, AttributeKind, Tag};
use crate::{Catalog, Location};

/// The most elements of one gump, pages and groups included.
pub const MAX_ELEMENTS: usize = 4096;
/// The most text entries of one gump: so many full ones still fit in a reply.
pub const MAX_ENTRIES: usize = 128;

/// A file under `templates/gumps/`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Gump {
    /// Its name, which is also that of its script.
    pub id: String,
    /// The path of its file from the root.
    pub file: String,
    /// The `<gump>` itself.
    pub root: Element,
    /// What shows on every page, and then each page. A [`Tag::Page`] or a [`Tag::Group`] is
    /// followed by what it holds.
    pub elements: Vec<Element>,
    /// Each function of its script that a button or a slot names, and where.
    pub functions: Vec<(String, Location)>,
}

impl Catalog {
    /// The gump with this id.
    pub fn gump(&self, id: &str) -> Option<&Gump> {
        self.gumps.get(id)
    }

    /// Every gump, in the order of the ids.
    pub fn gumps(&self) -> impl Iterator<Item = &Gump> {
        self.gumps.values()
    }
}

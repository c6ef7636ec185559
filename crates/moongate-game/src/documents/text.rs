//! The props in which an item keeps its text. Scripts can set them too, so any may be absent or of
//! another type.

use moongate_books::{DEFAULT_RESERVED_PAGES, Rendered};
use moongate_templates::BookTemplate;
use moongate_world::{Nature, Prop};

const TEMPLATE: &str = "book.template";
const TITLE: &str = "book.title";
const AUTHOR: &str = "book.author";
const CONTENT: &str = "book.content";
const WRITABLE: &str = "book.writable";
const PAGES: &str = "book.pages";
/// All that an old release note from a jail has.
const JAIL_TEXT: &str = "jail.text";

/// What is written on an item.
pub(super) struct Text<'a> {
    pub(super) title: &'a str,
    pub(super) author: &'a str,
    pub(super) content: &'a str,
    /// The least number of pages, if players can write in it.
    pub(super) reserved_pages: Option<u8>,
}

impl<'a> Text<'a> {
    pub(super) fn saved(nature: &'a Nature) -> Option<Self> {
        let props = nature.props();
        let text = |key| match props.get(key) {
            Some(Prop::Text(text)) => Some(text.as_str()),
            _ => None,
        };
        let pages = match props.get(PAGES) {
            Some(Prop::Integer(pages)) => u8::try_from((*pages).max(1)).unwrap_or(u8::MAX),
            _ => DEFAULT_RESERVED_PAGES,
        };
        Some(Self {
            title: text(TITLE).unwrap_or_default(),
            author: text(AUTHOR).unwrap_or_default(),
            content: text(CONTENT).or_else(|| text(JAIL_TEXT))?,
            reserved_pages: (props.get(WRITABLE) == Some(&Prop::Bool(true))).then_some(pages),
        })
    }
}

/// Replaces all that is written on an item.
pub(super) fn inscribe(nature: &mut Nature, source: &BookTemplate, rendered: &Rendered) {
    set_title(nature, &rendered.title);
    set_author(nature, &rendered.author);
    set_text(nature, TEMPLATE, source.id());
    set_content(
        nature,
        &rendered.content,
        source.document().reserved_pages(),
    );
}

/// The title is the item's name too; without one, the item goes by its template's.
pub(super) fn set_title(nature: &mut Nature, title: &str) {
    set_text(nature, TITLE, title);
    nature.set_name((!title.trim().is_empty()).then(|| title.to_owned()));
}

pub(super) fn set_author(nature: &mut Nature, author: &str) {
    set_text(nature, AUTHOR, author);
}

pub(super) fn set_content(nature: &mut Nature, content: &str, reserved_pages: Option<u8>) {
    set_text(nature, CONTENT, content);
    nature.edit_props(|props| match reserved_pages {
        Some(pages) => {
            props.insert(WRITABLE.to_owned(), Prop::Bool(true));
            props.insert(PAGES.to_owned(), Prop::Integer(pages.into()));
        }
        None => {
            props.remove(WRITABLE);
            props.remove(PAGES);
        }
    });
}

pub(super) fn set_text(nature: &mut Nature, key: &str, text: &str) {
    nature.edit_props(|props| {
        props.insert(key.to_owned(), Prop::Text(text.to_owned()));
    });
}

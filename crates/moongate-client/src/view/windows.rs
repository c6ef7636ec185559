//! Paperdolls, gumps, books and the target cursor.

use std::collections::BTreeMap;

use moongate_protocol::{BookPage, BookPages, Gump, Paperdoll, TargetCursor, TargetIntent};
use moongate_values::Serial;

use super::{Problem, View};

/// An open book.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Book {
    pub title: String,
    pub author: String,
    pub writable: bool,
    pub page_count: u16,
    /// The lines of each page that has come or was written, by its number from 1.
    pub pages: BTreeMap<u16, Vec<String>>,
}

impl View {
    pub(super) fn open_paperdoll(&mut self, paperdoll: &Paperdoll) -> Result<(), Problem> {
        self.known_mobile(paperdoll.serial)?;
        self.paperdolls.insert(paperdoll.serial, paperdoll.clone());
        Ok(())
    }

    pub(super) fn set_cursor(&mut self, cursor: TargetCursor) {
        self.target_cursor = (cursor.intent != TargetIntent::Cancel).then_some(cursor);
    }

    pub(super) fn open_gump(&mut self, gump: &Gump) -> Result<(), Problem> {
        self.gumps
            .retain(|open| (open.sender, open.id) != (gump.sender, gump.id));
        self.gumps.push(gump.clone());
        if gump.sender == Serial::NONE || gump.id == 0 {
            return Err(Problem::Unanswerable);
        }
        Ok(())
    }

    /// A book that is already open keeps its pages, and their count.
    pub(super) fn open_book(
        &mut self,
        serial: Serial,
        writable: bool,
        page_count: u16,
        title: &str,
        author: &str,
    ) {
        let book = self.books.entry(serial).or_insert(Book {
            page_count,
            ..Book::default()
        });
        book.writable = writable;
        title.clone_into(&mut book.title);
        author.clone_into(&mut book.author);
    }

    pub(super) fn fill_book(&mut self, pages: &BookPages) -> Result<(), Problem> {
        let book = self
            .books
            .get_mut(&pages.serial)
            .ok_or(Problem::BookNotOpen(pages.serial))?;
        for page in &pages.pages {
            if !(1..=book.page_count).contains(&page.number) || page.lines.len() > BookPage::LINES {
                return Err(Problem::BadPage(page.number));
            }
            book.pages.insert(page.number, page.lines.clone());
        }
        Ok(())
    }
}

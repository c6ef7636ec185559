//! The client's own book window: reading, and writing in it.

use std::time::Duration;

use moongate_books::{
    COVER_AUTHOR_BYTES, COVER_TITLE_BYTES, EditError, cover_author, cover_title, edit_pages,
    edited_author, edited_title,
};
use moongate_protocol::{
    BookPage, BookPageRequest, BookPages, OpenBook, WriteBookCover, WriteBookPages,
};
use moongate_values::Serial;
use moongate_world::{ItemId, Items, MobileId, Nature};
use tracing::warn;

use super::access::Access;
use super::text::{self, Text};
use super::{Form, window};
use crate::messages::Message;
use crate::rate::Rate;
use crate::state::State;

/// Writes and requests for pages. A line added on the first page moves every later one, and the
/// client then sends up to 255 pages at once, each by itself.
const PAGE_TURNS: Rate = Rate {
    burst: 600,
    interval: Duration::from_millis(20),
};

impl State {
    /// Sends every page, since the client asks for none of a writable book.
    pub(super) fn open_book(&mut self, reader: MobileId, id: ItemId, access: Access) -> bool {
        let Some(text) = self.book_text(id) else {
            return false;
        };
        let writable = text.reserved_pages.is_some() && access.may_write;
        let pages = match window::pages(&text, writable) {
            Ok(pages) => pages,
            Err(error) => {
                warn!(serial = %id, "a book does not open: {error}");
                self.tell(reader, Message::TooLongToShow, &[]);
                return false;
            }
        };
        let serial = id.serial();
        let cover = OpenBook {
            serial,
            writable,
            page_count: pages.last().map_or(0, |page| page.number),
            title: cover_title(text.title).to_owned(),
            author: cover_author(text.author).to_owned(),
        };
        self.send(reader, cover);
        for pages in pages.chunks(BookPages::MAX_PAGES).map(<[_]>::to_vec) {
            self.send(reader, BookPages { serial, pages });
        }
        true
    }

    pub(crate) fn send_book_page(&mut self, reader: MobileId, request: BookPageRequest) {
        if self.may_turn_page(reader)
            && let Some(page) = self.requested_page(reader, request)
        {
            let (serial, pages) = (request.serial, vec![page]);
            self.send(reader, BookPages { serial, pages });
        }
    }

    pub(crate) fn write_book_pages(&mut self, writer: MobileId, write: &WriteBookPages) {
        self.write_in_book(writer, write.serial, |nature, text| {
            // A page that the writer has before them stays, even when its text is rubbed out.
            let shown = window::pages(text, true)
                .map_err(|_| Message::BookFull)?
                .len();
            let shown = u8::try_from(shown).unwrap_or(u8::MAX);
            let edits = write.pages.iter();
            let edits = edits.map(|page| (page.number.into(), &page.lines[..]));
            let content = edit_pages(text.content, shown, edits).map_err(|error| match error {
                EditError::BookFull => Message::BookFull,
                _ => Message::PageUnfit,
            })?;
            text::set_content(nature, &content, Some(shown));
            Ok(())
        });
    }

    pub(crate) fn write_book_cover(&mut self, writer: MobileId, write: &WriteBookCover) {
        self.write_in_book(writer, write.serial, |nature, text| {
            if write.title.trim().len() > COVER_TITLE_BYTES {
                return Err(Message::TitleTooLong);
            }
            if write.author.trim().len() > COVER_AUTHOR_BYTES {
                return Err(Message::AuthorTooLong);
            }
            // The client sends both fields, and has seen only as much of each as a cover shows.
            if write.title != cover_title(text.title) {
                text::set_title(nature, &edited_title(&write.title));
            }
            if write.author != cover_author(text.author) {
                text::set_author(nature, &edited_author(&write.author));
            }
            Ok(())
        });
    }

    /// Saves all that `edit` does to a copy of the book, or else tells the writer why not.
    fn write_in_book(
        &mut self,
        writer: MobileId,
        serial: Serial,
        edit: impl FnOnce(&mut Nature, &Text) -> Result<(), Message>,
    ) {
        if !self.may_turn_page(writer) {
            return self.tell(writer, Message::TooFast, &[]);
        }
        let book = self.writable_book(writer, serial);
        let edited = book
            .ok_or(Message::CannotWrite)
            .and_then(|(id, mut nature, text)| {
                edit(&mut nature, &text)?;
                Ok((id, nature))
            });
        match edited {
            Ok((id, edited)) => self.edit_item(id, |nature| *nature = edited),
            Err(refusal) => self.tell(writer, refusal, &[]),
        }
    }

    fn writable_book(
        &self,
        writer: MobileId,
        serial: Serial,
    ) -> Option<(ItemId, Nature, Text<'_>)> {
        let id = ItemId::from_serial(serial)?;
        self.access(writer, id).filter(|access| access.may_write)?;
        let text = self
            .book_text(id)
            .filter(|text| text.reserved_pages.is_some())?;
        Some((id, self.world.item(id)?.nature.clone(), text))
    }

    fn requested_page(&self, reader: MobileId, request: BookPageRequest) -> Option<BookPage> {
        let id = ItemId::from_serial(request.serial)?;
        let (access, text) = (self.access(reader, id)?, self.book_text(id)?);
        // A writer has every page, and another copy would replace what they have typed since.
        if access.may_write && text.reserved_pages.is_some() {
            return None;
        }
        let mut pages = window::pages(&text, false).ok()?.into_iter();
        pages.find(|page| page.number == request.page)
    }

    fn book_text(&self, id: ItemId) -> Option<Text<'_>> {
        let nature = &self.world.item(id)?.nature;
        Text::saved(nature).filter(|_| Form::of(&self.world, nature) == Some(Form::Book))
    }

    fn may_turn_page(&mut self, player: MobileId) -> bool {
        let uptime = self.now.uptime;
        (self.players.get_mut(&player)).is_some_and(|it| it.page_turns.spend(PAGE_TURNS, uptime, 1))
    }
}

//! What a player does in the windows and with the cursors that the server opened.

use moongate_protocol::{
    AcceptTrade, BookPage, BookPageRequest, CloseTrade, ContextMenuReply, GumpEntry, GumpReply,
    HueReply, Language, PromptReply, Target, TargetReply, WriteBookCover, WriteBookPages,
};
use moongate_values::{Graphic, Hue, Point3, Serial};

use super::Client;
use crate::Book;

/// The player tried to answer something that is not on the screen. Nothing was sent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the client shows no {0}")]
pub struct NotAsked(pub &'static str);

impl Client {
    /// Points the target cursor at an item or a mobile.
    pub fn target(&mut self, serial: Serial) -> Result<(), NotAsked> {
        self.answer_target(Target::Object(serial))
    }

    pub fn target_ground(&mut self, at: Point3) -> Result<(), NotAsked> {
        if self
            .view
            .target_cursor
            .is_some_and(|cursor| !cursor.allows_ground)
        {
            return Err(NotAsked("target cursor for the ground"));
        }
        self.answer_target(Target::Tile {
            at,
            graphic: Graphic(0),
        })
    }

    pub fn cancel_target(&mut self) -> Result<(), NotAsked> {
        self.answer_target(Target::Cancelled)
    }

    pub fn answer_target(&mut self, target: Target) -> Result<(), NotAsked> {
        let cursor = self
            .view
            .target_cursor
            .take()
            .ok_or(NotAsked("target cursor"))?;
        self.send(TargetReply {
            id: cursor.id,
            intent: cursor.intent,
            target,
        });
        Ok(())
    }

    /// Presses a button of the newest gump; 0 closes it.
    pub fn press(&mut self, button: u32) -> Result<(), NotAsked> {
        self.answer_gump(button, &[], &[])
    }

    /// Presses a button of the newest gump, with these switches on and these fields filled in.
    pub fn answer_gump(
        &mut self,
        button: u32,
        switches: &[u32],
        entries: &[(u16, &str)],
    ) -> Result<(), NotAsked> {
        let gump = self.view.gumps.last().ok_or(NotAsked("gump"))?;
        let entry = |&(id, text): &(u16, &str)| GumpEntry {
            id,
            text: text.to_owned(),
        };
        self.reply_to_gump(GumpReply {
            sender: gump.sender,
            id: gump.id,
            button,
            switches: switches.to_vec(),
            entries: entries.iter().map(entry).collect(),
        });
        Ok(())
    }

    /// Sends any reply, and closes the gump that it names if that is open.
    pub fn reply_to_gump(&mut self, reply: GumpReply) {
        self.view
            .gumps
            .retain(|gump| (gump.sender, gump.id) != (reply.sender, reply.id));
        self.send(reply);
    }

    /// Chooses from the context menu by an entry's index.
    pub fn choose(&mut self, index: u16) -> Result<(), NotAsked> {
        let menu = self
            .view
            .context_menu
            .take()
            .ok_or(NotAsked("context menu"))?;
        self.send(ContextMenuReply {
            serial: menu.serial,
            index,
        });
        Ok(())
    }

    /// Answers the prompt, or cancels it with `None`.
    pub fn answer_prompt(&mut self, text: Option<&str>) -> Result<(), NotAsked> {
        let prompt = self.view.prompt.take().ok_or(NotAsked("prompt"))?;
        self.send(PromptReply {
            serial: prompt.serial,
            id: prompt.id,
            language: Language::ENGLISH,
            text: text.map(str::to_owned),
        });
        Ok(())
    }

    pub fn pick_hue(&mut self, hue: Hue) -> Result<(), NotAsked> {
        let picker = self.view.hue_picker.take().ok_or(NotAsked("hue picker"))?;
        self.send(HueReply { id: picker.id, hue });
        Ok(())
    }

    /// Sets or clears the player's tick in the trade window.
    pub fn accept_trade(&mut self, accepted: bool) -> Result<(), NotAsked> {
        let trade = self.view.trade.as_mut().ok_or(NotAsked("trade"))?;
        trade.own_tick = accepted;
        let own_tray = trade.own_tray;
        self.send(AcceptTrade { own_tray, accepted });
        Ok(())
    }

    pub fn cancel_trade(&mut self) -> Result<(), NotAsked> {
        let own_tray = self.view.trade.take().ok_or(NotAsked("trade"))?.own_tray;
        self.send(CloseTrade { own_tray });
        Ok(())
    }

    /// Turns to a page, which asks for it if the book is read-only and the page has not come yet.
    pub fn turn_to_page(&mut self, serial: Serial, page: u16) -> Result<(), NotAsked> {
        let book = self.view.books.get(&serial).ok_or(NotAsked("such book"))?;
        if !book.writable && !book.pages.contains_key(&page) {
            self.send(BookPageRequest { serial, page });
        }
        Ok(())
    }

    /// Writes a page, filled up to eight lines as ClassicUO does.
    pub fn write_page(
        &mut self,
        serial: Serial,
        number: u16,
        lines: &[&str],
    ) -> Result<(), NotAsked> {
        let mut lines: Vec<String> = lines.iter().map(|line| (*line).to_owned()).collect();
        self.writable_book(serial)?
            .pages
            .insert(number, lines.clone());
        lines.resize(lines.len().max(BookPage::LINES), String::new());
        self.send(WriteBookPages {
            serial,
            pages: vec![BookPage { number, lines }],
        });
        Ok(())
    }

    pub fn write_cover(
        &mut self,
        serial: Serial,
        title: &str,
        author: &str,
    ) -> Result<(), NotAsked> {
        let book = self.writable_book(serial)?;
        title.clone_into(&mut book.title);
        author.clone_into(&mut book.author);
        self.send(WriteBookCover {
            serial,
            title: title.to_owned(),
            author: author.to_owned(),
        });
        Ok(())
    }

    /// Closes the window of a book, a board, a container or a paperdoll. The server is not told.
    pub fn close_window(&mut self, serial: Serial) {
        self.view.books.remove(&serial);
        self.view.boards.remove(&serial);
        self.view.open_containers.remove(&serial);
        self.view.paperdolls.remove(&serial);
    }

    fn writable_book(&mut self, serial: Serial) -> Result<&mut Book, NotAsked> {
        let book = self
            .view
            .books
            .get_mut(&serial)
            .filter(|book| book.writable);
        book.ok_or(NotAsked("such writable book"))
    }
}

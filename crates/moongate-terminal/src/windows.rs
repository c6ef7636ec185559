//! Gumps, menus and boards as numbered choices, and books as text.

use std::mem;

use moongate_client::{Position, Sheet};
use moongate_protocol::{ContextMenu, Gump, MenuFlags};
use moongate_values::Serial;

use crate::session::{BEAT, Done, cannot};
use crate::things::cliloc;
use crate::{Link, Session, Tone};

const MAX_PAGES: u16 = 256;

pub(crate) enum Window {
    Gump(Sheet, Vec<Choice>),
    /// The index of each entry.
    Menu(Vec<u16>),
    Shop,
    /// With its posts.
    Board(Serial, Vec<Serial>),
}

/// A control, by its place in the sheet's list of its kind.
#[derive(Clone, Copy)]
pub(crate) enum Choice {
    Button(usize),
    Switch(usize),
    Field(usize),
}

impl<L: Link> Session<L> {
    /// All pages show at once. A gump with nothing to choose is closed when it has been shown.
    pub(crate) fn show_gump(&mut self, gump: &Gump) {
        let sheet = Sheet::of(gump);
        let choices = self.show_sheet(&sheet);
        if choices.is_empty() && sheet.is_closable {
            self.link
                .with_client(|client| client.reply_to_gump(sheet.reply(0)));
            return;
        }
        let fields = if sheet.entries.is_empty() {
            ""
        } else {
            ", for a field with its text"
        };
        let closing = if sheet.is_closable {
            ", or `close`"
        } else {
            ""
        };
        self.show(Tone::Hint, format!("Type a number{fields}{closing}."));
        self.window = Some(Window::Gump(sheet, choices));
    }

    pub(crate) fn ask_menu(&mut self, words: &str) -> Done {
        let thing = self.find(words)?;
        self.approach(thing, 2)?;
        self.window.take_if(|it| matches!(it, Window::Menu(_)));
        self.act(|client| client.ask_context_menu(thing))?;
        match self.window {
            Some(Window::Menu(_)) => Ok(()),
            _ => cannot("It has no menu."),
        }
    }

    pub(crate) fn show_menu(&mut self, menu: &ContextMenu) {
        let entries = menu
            .entries
            .iter()
            .filter(|it| !it.flags.contains(MenuFlags::DISABLED));
        self.show(Tone::Heading, self.name(menu.serial));
        for (number, entry) in (1..).zip(entries.clone()) {
            self.show(
                Tone::Plain,
                format!("{number:3}. {}", cliloc(entry.cliloc, "")),
            );
        }
        self.window = Some(Window::Menu(entries.map(|it| it.index).collect()));
    }

    /// `rest` is a field's text, or an amount to buy or sell.
    pub(crate) fn choose(&mut self, number: usize, rest: &str) -> Done {
        let missing = || cannot(format!("There is no choice {number}."));
        let Some(index) = number.checked_sub(1) else {
            return self.cancel();
        };
        match &mut self.window {
            None => cannot("Nothing is waiting for a number."),
            Some(Window::Shop) => match if rest.is_empty() { Ok(1) } else { rest.parse() } {
                Ok(amount @ 1..) => self.order(index, amount),
                _ => cannot("After the number comes how many, such as `2 10`."),
            },
            Some(Window::Menu(entries)) => {
                let Some(&entry) = entries.get(index) else {
                    return missing();
                };
                self.window = None;
                Ok(self.act(|client| client.choose(entry))??)
            }
            Some(Window::Board(board, posts)) => {
                let (board, Some(&post)) = (*board, posts.get(index)) else {
                    return missing();
                };
                Ok(self.act(|client| client.read_post(board, post))??)
            }
            Some(Window::Gump(sheet, choices)) => {
                match choices.get(index).copied() {
                    None => return missing(),
                    Some(Choice::Button(it)) => {
                        let button = sheet.buttons[it].id;
                        return self.press(button);
                    }
                    Some(Choice::Switch(it)) => {
                        sheet.set_switch(it, !sheet.switches[it].state.is_on)
                    }
                    Some(Choice::Field(it)) => sheet.fill(it, rest),
                }
                let sheet = sheet.clone();
                self.show_sheet(&sheet);
                Ok(())
            }
        }
    }

    /// Dismisses the cursor, or else the prompt, the window or the trade.
    pub(crate) fn cancel(&mut self) -> Done {
        if self
            .act(|client| {
                client
                    .cancel_target()
                    .or_else(|_| client.answer_prompt(None))
            })?
            .is_ok()
        {
            return Ok(());
        }
        match &self.window {
            Some(Window::Gump(sheet, _)) if sheet.is_closable => self.press(0),
            Some(Window::Gump(..)) => cannot("This one needs an answer."),
            Some(_) => {
                self.window = None;
                self.show_next_gump();
                Ok(())
            }
            None if self.view().trade.is_some() => Ok(self.act(|client| client.cancel_trade())??),
            None if self.view().gumps.is_empty() => cannot("Nothing is open."),
            None => {
                self.show_next_gump();
                Ok(())
            }
        }
    }

    /// Reads out the books and the boards that the shard has opened.
    pub(crate) fn read_books(&mut self) -> Done {
        for serial in mem::take(&mut self.unread) {
            // A board's rows come after a question for each.
            self.act(|_| ())?;
            if let Some(board) = self.view().boards.get(&serial).cloned() {
                self.show(Tone::Heading, &board.name);
                for (number, row) in (1..).zip(&board.rows) {
                    self.show(
                        Tone::Plain,
                        format!("{number:3}. {}, by {}", row.subject, row.author),
                    );
                }
                self.window = Some(Window::Board(
                    serial,
                    board.rows.iter().map(|it| it.post).collect(),
                ));
            }
            let Some(book) = self.view().books.get(&serial).cloned() else {
                continue;
            };
            let by = if book.author.is_empty() { "" } else { ", by " };
            self.show(Tone::Heading, format!("{}{by}{}", book.title, book.author));
            for number in 1..=book.page_count.min(MAX_PAGES) {
                if !book.writable && !book.pages.contains_key(&number) {
                    self.act(|client| client.turn_to_page(serial, number))??;
                    self.pass(BEAT)?;
                }
                let page = self
                    .view()
                    .books
                    .get(&serial)
                    .and_then(|it| it.pages.get(&number));
                let text = page.map(|lines| lines.join("\n")).unwrap_or_default();
                if !text.trim().is_empty() {
                    self.show(Tone::Plain, text.trim_end());
                }
            }
            self.link.with_client(|client| client.close_window(serial));
        }
        Ok(())
    }

    fn press(&mut self, button: u32) -> Done {
        if let Some(Window::Gump(sheet, _)) = self.window.take() {
            let reply = sheet.reply(button);
            if !self
                .view()
                .gumps
                .iter()
                .any(|it| (it.sender, it.id) == (reply.sender, reply.id))
            {
                return cannot("That window has closed.");
            }
            self.act(|client| client.reply_to_gump(reply))?;
        }
        self.show_next_gump();
        Ok(())
    }

    /// The gump that another had covered.
    fn show_next_gump(&mut self) {
        if let Some(gump) = self
            .view()
            .gumps
            .last()
            .filter(|_| self.window.is_none())
            .cloned()
        {
            self.show_gump(&gump);
        }
    }

    /// From the top down. Returns the controls in the order of their numbers.
    fn show_sheet(&mut self, sheet: &Sheet) -> Vec<Choice> {
        let mut rows: Vec<(Position, Option<Choice>, String)> = Vec::new();
        let mut labels = Vec::new();
        let mut label = |at, is_after| {
            let (at, text) = sheet.label(at, is_after)?;
            labels.push(*at);
            Some(text.trim())
        };
        for (index, it) in sheet.buttons.iter().enumerate() {
            let text = label(it.at, true).unwrap_or(if it.id == 0 { "Close" } else { "Go on" });
            rows.push((it.at, Some(Choice::Button(index)), text.to_owned()));
        }
        for (index, it) in sheet.switches.iter().enumerate() {
            let (mark, text) = (
                if it.state.is_on { 'x' } else { ' ' },
                label(it.at, true).unwrap_or_default(),
            );
            rows.push((
                it.at,
                Some(Choice::Switch(index)),
                format!("[{mark}] {text}"),
            ));
        }
        for (index, it) in sheet.entries.iter().enumerate() {
            let text = label(it.at, false).unwrap_or_default();
            rows.push((
                it.at,
                Some(Choice::Field(index)),
                format!("{text} [{}]", it.state.0),
            ));
        }
        let others = sheet
            .texts
            .iter()
            .filter(|(at, text)| !labels.contains(at) && !text.trim().is_empty());
        rows.extend(others.map(|(at, text)| (*at, None, text.trim().to_owned())));
        rows.sort_by_key(|(at, ..)| (at.page, at.y, at.x));
        let mut choices = Vec::new();
        for (_, choice, text) in rows {
            choices.extend(choice);
            match choice {
                Some(_) => self.show(Tone::Plain, format!("{:3}. {text}", choices.len())),
                None => self.show(Tone::Plain, text),
            }
        }
        choices
    }
}

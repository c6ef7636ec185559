//! Letters and books.

mod attachments;
mod letters;
mod reading;
mod scripts;
mod starting;
mod writing;

use moongate_client::Book;
use moongate_protocol::Gump;
use moongate_scenario::ClientId;
use moongate_values::Serial;
use moongate_world::{Holder, Items, MobileId, Prop};

use crate::shard::Shard;

const DOCUMENT: &str = "templates/books/test.toml";

impl Shard {
    /// The starter root with a document called `test`.
    fn with_document(source: &str) -> Self {
        Self::with(&[(DOCUMENT, source)])
    }

    /// Has the game master make a document, given as `ID [NAME=VALUE ...]`.
    fn make_document(&mut self, what: &str) -> Serial {
        let staff = self.staff();
        self.play(staff, |client| client.say(&format!(".book {what}")));
        let answer = self.last_message(staff);
        let serial = answer.split(['(', ')']).find_map(|part| part.parse().ok());
        serial.unwrap_or_else(|| panic!("{answer}"))
    }

    /// Puts a document made for the game master into a player's backpack, which is then open.
    fn deliver(&mut self, id: ClientId, what: &str) -> Serial {
        let (backpack, document) = (self.open_backpack(id), self.make_document(what));
        let (staff, player) = (self.staff(), self.serial(id));
        self.move_onto(staff, document, player);
        assert_eq!(self.holder_of(document), Some(backpack));
        document
    }

    /// A player's copies of a document, oldest first.
    fn copies(&self, id: ClientId, document: &str) -> Vec<Serial> {
        let holder = Holder::Mobile(MobileId::from_serial(self.serial(id)).unwrap());
        let wanted = Prop::Text(document.to_owned());
        self.inspect(|world| {
            let items = world.descendants(holder);
            let copies =
                items.filter(|(_, it)| it.nature.props().get("book.template") == Some(&wanted));
            copies.map(|(id, _)| id.serial()).collect()
        })
    }

    fn saved(&self, item: Serial, key: &str) -> Option<Prop> {
        self.item(item).unwrap().nature.props().get(key).cloned()
    }

    fn saved_text(&self, item: Serial, key: &str) -> String {
        match self.saved(item, key) {
            Some(Prop::Text(text)) => text,
            other => panic!("{key} is {other:?}"),
        }
    }

    /// The gump that a double click opens, if it opens one.
    fn read_letter(&mut self, id: ClientId, letter: Serial) -> Option<Gump> {
        let before = self.view(id).gumps.last().cloned();
        self.play(id, |client| client.double_click(letter));
        self.view(id)
            .gumps
            .last()
            .cloned()
            .filter(|it| Some(it) != before.as_ref())
    }

    /// The window that a double click opens, if it opens one.
    fn read_book(&mut self, id: ClientId, book: Serial) -> Option<Book> {
        self.act(id, |client| client.close_window(book));
        self.play(id, |client| client.double_click(book));
        self.view(id).books.get(&book).cloned()
    }
}

/// A gump's texts as the client shows them: tags obeyed, and so gone.
fn shown(gump: &Gump) -> Vec<String> {
    let plain = |html: &String| {
        let html = html.replace("<br>", "\n");
        let pieces = html
            .split('<')
            .map(|piece| piece.split_once('>').map_or(piece, |it| it.1));
        pieces.collect::<String>().trim_end().to_owned()
    };
    gump.content.texts().iter().map(plain).collect()
}

use std::collections::BTreeMap;

use moongate_books::Language;
use moongate_values::{Dice, Graphic, HueSpec};

use crate::declare::model;

/// `moongate-books` holds these texts to the client's limits, which count UTF-16 units.
const CHECKED_ELSEWHERE: usize = usize::MAX;

model! {
    /// A document under `templates/books/`. The file's name is its id.
    pub struct Book {
        /// The title; it may use variables.
        title: String, required(), length(CHECKED_ELSEWHERE);
        /// The author; it may use variables.
        author: String, length(CHECKED_ELSEWHERE);
        /// The item that carries the text: `readable_scroll`, or `readable_book` for a book.
        item_template: String = "readable_scroll".into(), id();
        /// The graphic of that item. Unset, its template's.
        item_id: Option<Graphic>, at_least(1);
        /// Whether the player who carries the book can write in it.
        writable: bool = false;
        /// The least number of pages of a writable book. Unset, 20.
        pages: Option<u8>, range(1, 255);
        /// The names of the values that whoever creates the document must give.
        variables: Vec<String>, count(256);
        /// The text; it may use variables. Required unless the book is writable.
        content: String, length(CHECKED_ELSEWHERE);
        /// A gift that the letter's bearer can claim once.
        attachments: Vec<Attachment>;
        /// The texts in another language: `eng`, `ita`, `fre`, `ger`, `spa`, `por`, `pol` or `cze`.
        translations: BTreeMap<Language, Translation>, strict();
    }

    /// An `[[attachments]]` of a letter.
    pub struct Attachment {
        /// The item template that it gives.
        item_template: String, required(), id();
        /// How many.
        amount: Dice = Dice::constant(1), range(1, 65_535);
        /// Unset, the item's own hue.
        hue: Option<HueSpec>;
        /// Whether its owner keeps it at death.
        newbie: bool = false;
    }

    /// A `[translations.<language>]` of a document.
    pub struct Translation, strict() {
        /// Unset, the document's own title.
        title: Option<String>, length(CHECKED_ELSEWHERE);
        /// Unset, the document's own author.
        author: Option<String>, length(CHECKED_ELSEWHERE);
        /// Unset, the document's own text.
        content: Option<String>, length(CHECKED_ELSEWHERE);
    }

    /// `data/motd.toml`: the message of the day.
    pub struct Motd {
        /// What a player is told on entering the world. Built-in variables are written
        /// `${player_name}`; blank lines are skipped.
        lines: Vec<String>, required(), length(CHECKED_ELSEWHERE);
    }

    /// `data/messages/<language>.toml`, or a file in `data/messages/<language>/`.
    pub struct MessageFile {
        /// Texts by number. `{0}`, `{1,6}` and `{0:x}` stand for values; `{{` and `}}` are braces.
        messages: BTreeMap<String, String>, required(), non_blank();
    }
}

//! A client without a screen, which sends what ClassicUO sends and keeps what ClassicUO would show.
//!
//! [`Client`] is the state machine: it owns no socket and reads no clock, so a test can join it to
//! a game in memory. [`Connection`] drives one over TCP. This crate knows nothing of the server's
//! state, nor of client files: it has no map, and clilocs stay numbers.

mod client;
mod connection;
mod new_character;
mod sheet;
mod spells;
mod texts;
mod view;
mod walker;

pub use client::{Client, NotAsked, Refusal, Stage};
pub use connection::{Connection, ConnectionError};
pub use new_character::NewCharacter;
pub use sheet::{Control, Position, Sheet, Switch, without_tags};
pub use spells::SPELL_NAMES;
pub use texts::{cliloc_text, refusal_words};
pub use view::{
    Board, Book, Held, Item, Message, Mobile, Place, Problem, Shop, ShopLine, Trade, View, Warning,
};

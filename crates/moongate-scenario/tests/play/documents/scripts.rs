use moongate_scenario::ClientId;
use moongate_values::{Graphic, Serial};
use moongate_world::Prop;

use super::attachments::GIFT;
use super::{DOCUMENT, shown};
use crate::shard::{MINUTE, SECOND, START, Shard, at};

/// Runs what a player says as Lua, and tells them the result.
const DESK: &str = r#"desk = {}
function desk.on_speech(_, me, text)
    local run = load("local me = ...; " .. text, "said")
    if run then mobile.message(me, tostring((run(me)))) end
end"#;
const NOTE: &str = "title = 'To $player_name'\nvariables = ['a']\ncontent = '[$a]'";

/// Ann, beside a desk that runs what she says as Lua.
fn at_the_desk() -> (Shard, ClientId) {
    let mut shard = Shard::with(&[
        (DOCUMENT, GIFT),
        ("templates/books/note.toml", NOTE),
        ("scripts/items/desk.lua", DESK),
        (
            "templates/items/test.toml",
            "item = [{ id = 'desk', base_id = 'apple', script_id = 'desk' },
                     { id = 'flyer', base_id = 'readable_scroll', stackable = true }]",
        ),
    ]);
    shard.add("desk", START);
    let ann = shard.enter("Ann");
    (shard, ann)
}

impl Shard {
    fn at_desk(&mut self, id: ClientId, code: &str) -> String {
        self.act(id, |client| client.say(code));
        self.advance(SECOND);
        self.last_message(id).to_owned()
    }

    fn give_from_lua(&mut self, id: ClientId, arguments: &str) -> Serial {
        let answer = self.at_desk(id, &format!("return book.give(me, {arguments})"));
        Serial(answer.parse().unwrap())
    }

    /// Checks that a call gives `result`, and one warning that names `cause`.
    fn assert_refused(&mut self, id: ClientId, call: &str, result: &str, cause: &str) {
        self.script_log();
        assert_eq!(
            self.at_desk(id, &format!("return {call}")),
            result,
            "{call}"
        );
        let log = self.script_log();
        assert!(
            matches!(&log[..], [line] if line.contains(cause)),
            "{call}: {log:?}"
        );
    }
}

#[test]
fn a_script_gives_a_letter_with_any_kind_of_value() {
    let (mut shard, ann) = at_the_desk();
    for (value, written) in [
        ("''", "[]"),
        ("'$a'", "[$a]"),
        ("2000000 / 2", "[1000000]"),
        ("-0.25", "[-0.25]"),
        ("false", "[false]"),
    ] {
        let letter = shard.give_from_lua(ann, &format!("'note', {{ a = {value} }}"));
        assert_eq!(
            shown(&shard.read_letter(ann, letter).unwrap()),
            ["To Ann", written]
        );
    }
}

#[test]
fn a_wrong_gift_is_nil_and_takes_no_serial() {
    let (mut shard, ann) = at_the_desk();
    let first = shard.give_from_lua(ann, "'test'");
    for (arguments, cause) in [
        ("me, 'nope'", "unknown document `nope`"),
        ("12345, 'test'", "there is no mobile"),
        ("me, 'note'", "`a`"),
        ("me, 'note', { a = 1, b = 2 }", "`b`"),
        ("me, 'note', { a = 1, player_name = 'X' }", "`player_name`"),
        ("me, 'note', { a = {} }", "got a table"),
        ("me, 'note', { a = print }", "got a function"),
        ("me, 'note', { a = 1 / 0 }", "finite"),
        (r"me, 'note', { a = '\0' }", "control"),
        ("me, 'note', { a = ('x'):rep(16383) }", "content"),
    ] {
        shard.assert_refused(ann, &format!("book.give({arguments})"), "nil", cause);
    }
    assert_eq!(shard.give_from_lua(ann, "'test'").0, first.0 + 1);
}

#[test]
fn a_letter_reaches_a_player_who_is_away_but_does_not_open() {
    let (mut shard, ann) = at_the_desk();
    let bob = shard.enter("Bob");
    let serial = shard.serial(bob);
    shard.disconnect(bob);
    let code = format!("return book.open(book.give({serial}, 'test'), {serial})");
    assert_eq!(shard.at_desk(ann, &code), "false");
    let bob = shard.enter("Bob");
    shard.claim(bob, shard.copies(bob, "test")[0]);
    assert_eq!(shard.gifts(bob), 1);
}

#[test]
fn writing_replaces_the_text_and_whether_the_book_is_writable() {
    let (mut shard, ann) = at_the_desk();
    let book = shard.give(ann, "readable_book");
    assert_eq!(
        shard.at_desk(ann, &format!("return book.write({book}, 'blank_book', me)")),
        "true"
    );
    assert_eq!(shard.saved(book, "book.writable"), Some(Prop::Bool(true)));
    assert_eq!(shard.saved(book, "book.pages"), Some(Prop::Integer(20)));

    shard.at_desk(ann, &format!("book.write({book}, 'note', me, {{ a = 1 }})"));
    assert_eq!(
        ["book.writable", "book.pages"].map(|key| shard.saved(book, key)),
        [None, None]
    );
    let window = shard.read_book(ann, book).unwrap();
    assert_eq!(
        (&*window.title, &*window.author, window.writable),
        ("To Ann", "", false)
    );
    assert_eq!(shard.tooltip(ann, book)[0], "To Ann");
    assert_eq!(shard.seen(ann, book).unwrap().graphic, Graphic(0x0FF1));
}

#[test]
fn a_refused_write_leaves_the_item_as_it_was() {
    let (mut shard, ann) = at_the_desk();
    let (letter, held) = (
        shard.copies(ann, "welcome_letter")[0],
        shard.copies(ann, "blank_book")[0],
    );
    let (katana, flyers) = (shard.give(ann, "katana"), shard.give(ann, "flyer 2"));
    shard.play(ann, |client| client.lift(held));
    for (item, rest, cause) in [
        (letter, "'note', me", "`a`"),
        (letter, "'test', me", "attachments cannot be added"),
        (letter, "'blank_book', me", "needs a book"),
        (katana, "'note', me, { a = 1 }", "not a single scroll"),
        (flyers, "'note', me, { a = 2 }", "not a single scroll"),
        (held, "'note', me, { a = 1 }", "cursor"),
    ] {
        let before = shard.item(item);
        shard.advance(MINUTE);
        shard.assert_refused(ann, &format!("book.write({item}, {rest})"), "false", cause);
        assert_eq!(shard.item(item), before);
    }
}

#[test]
fn no_script_renews_or_removes_attachments() {
    let (mut shard, ann) = at_the_desk();
    let letter = shard.give_from_lua(ann, "'test'");
    let forge = format!("item.set_prop({letter}, 'book.attachments', nil)");
    shard.assert_refused(ann, &forge, "false", "the server's own");
    shard.at_desk(
        ann,
        &format!("book.write({letter}, 'note', me, {{ a = 1 }})"),
    );
    shard.claim(ann, letter);
    assert_eq!(
        shard.at_desk(ann, &format!("return book.write({letter}, 'test', me)")),
        "true"
    );
    assert_eq!(
        (shard.offers_claim(ann, letter), shard.gifts(ann)),
        (false, 1)
    );
}

#[test]
fn a_parchment_is_checked_again_after_the_script_and_a_book_is_sent_at_once() {
    let (mut shard, ann) = at_the_desk();
    let (letter, book) = (
        shard.copies(ann, "welcome_letter")[0],
        shard.copies(ann, "blank_book")[0],
    );
    let bag = shard.add("bag", at(5, 0));
    let away = format!("item.move_into({letter}, {bag})");
    let code = format!("return book.open({letter}, me) and {away}");
    assert_eq!(shard.at_desk(ann, &code), "true");
    assert_eq!(
        shard.at_desk(ann, &format!("return book.open({letter}, me)")),
        "false"
    );
    shard.at_desk(
        ann,
        "local it = book.give(me, 'test'); book.open(it, me); item.delete(it)",
    );
    assert_eq!(shard.view(ann).gumps, []);

    shard.at_desk(ann, &format!("book.open({book}, me); item.delete({book})"));
    assert_eq!(shard.view(ann).books[&book].pages.len(), 20);
}

#[test]
fn an_old_note_with_only_a_jail_text_is_readable() {
    let (mut shard, ann) = at_the_desk();
    let note = shard.give(ann, "readable_scroll");
    shard.at_desk(
        ann,
        &format!("item.set_prop({note}, 'jail.text', 'You are free.')"),
    );
    assert_eq!(
        shown(&shard.read_letter(ann, note).unwrap()),
        ["", "You are free."]
    );
}

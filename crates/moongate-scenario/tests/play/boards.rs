//! Bulletin boards.

use std::time::Duration;

use moongate_protocol::{PostText, WritePost};
use moongate_scenario::ClientId;
use moongate_values::Serial;

use crate::shard::{MINUTE, SECOND, Shard, at};

const DAY: Duration = Duration::from_secs(24 * 60 * 60);
const NO_WAITING: &str = "thread_seconds = 0\nreply_seconds = 0\n";
const TEMPLATE: &str = "[[item]]
id = 'notice_board'
item_id = 0x1E5E
name = 'town news'
movable = false
script_id = 'bulletin_board'";

/// A shard with a board beside the start.
struct Square {
    shard: Shard,
    board: Serial,
}

impl Square {
    fn with(settings: &str) -> Self {
        let settings = format!("[ultima.bulletin_boards]\n{settings}");
        let mut shard = Shard::with(&[
            ("templates/items/test.toml", TEMPLATE),
            ("config/moongate.toml", &settings),
        ]);
        let board = shard.add("notice_board", at(1, 0));
        Self { shard, board }
    }

    /// Someone enters and opens the board.
    fn reader(&mut self, name: &str) -> ClientId {
        let id = self.shard.enter(name);
        self.open(id);
        id
    }

    fn open(&mut self, id: ClientId) {
        self.shard
            .play(id, |client| client.double_click(self.board));
    }

    fn write(&mut self, id: ClientId, reply_to: Option<&str>, subject: &str, text: &str) {
        let (board, reply_to) = (self.board, reply_to.map(|subject| self.row(id, subject)));
        (self.shard.play(id, |client| {
            client.write_post(board, reply_to, subject, text)
        }))
        .unwrap();
    }

    fn post(&mut self, id: ClientId, subject: &str) {
        self.write(id, None, subject, "Words.");
    }

    fn reply(&mut self, id: ClientId, to: &str, subject: &str) {
        self.write(id, Some(to), subject, "More words.");
    }

    fn read(&mut self, id: ClientId, subject: &str) -> PostText {
        let (board, post) = (self.board, self.row(id, subject));
        self.shard
            .play(id, |client| client.read_post(board, post))
            .unwrap();
        self.shard.view(id).boards[&board].reading.clone().unwrap()
    }

    fn remove(&mut self, id: ClientId, subject: &str) {
        let (board, post) = (self.board, self.row(id, subject));
        self.shard
            .play(id, |client| client.remove_post(board, post))
            .unwrap();
    }

    fn row(&self, id: ClientId, subject: &str) -> Serial {
        let mut rows = self.shard.view(id).boards[&self.board].rows.iter();
        rows.find(|row| row.subject == subject).unwrap().post
    }

    fn subjects(&self, id: ClientId) -> Vec<&str> {
        let rows = self.shard.view(id).boards[&self.board].rows.iter();
        rows.map(|row| row.subject.as_str()).collect()
    }

    fn restart_after(&mut self, downtime: Duration) {
        self.shard.advance(SECOND);
        self.shard.crash(downtime);
    }
}

#[test]
fn posts_reach_other_readers_at_once_and_outlive_a_crash() {
    let mut square = Square::with("");
    let (ann, bob) = (square.reader("Ann"), square.reader("Bob"));
    assert_eq!(
        square.shard.view(ann).boards[&square.board].name,
        "town news"
    );
    square.write(ann, None, "Lost cat", "Grey.\n\n  Answers to Tom.");
    square.post(bob, "Selling ore");
    square.reply(bob, "Lost cat", "Seen him");
    square.reply(ann, "Seen him", "Where?");
    assert_eq!(
        square.subjects(bob),
        ["Lost cat", "Selling ore", "Seen him", "Where?"]
    );

    square.restart_after(150 * MINUTE);
    let cy = square.reader("Cy");
    assert_eq!(
        square.subjects(cy),
        ["Lost cat", "Seen him", "Where?", "Selling ore"]
    );
    let (cat, rows) = (
        square.row(cy, "Lost cat"),
        &square.shard.view(cy).boards[&square.board].rows,
    );
    let threads: Vec<_> = rows.iter().map(|row| row.thread).collect();
    assert_eq!(threads, [Serial::NONE, cat, cat, Serial::NONE]);
    let posts: Vec<_> = rows.iter().map(|row| row.post).collect();
    assert!(!posts.contains(&square.shard.add("robe", at(2, 0))));
    let text = square.read(cy, "Lost cat");
    assert_eq!((&*text.author, &*text.date), ("Ann", "2 h ago"));
    assert_eq!(text.lines, ["Grey.", "", "  Answers to Tom."]);
}

#[test]
fn each_board_has_posts_of_its_own() {
    let mut square = Square::with("");
    let ann = square.reader("Ann");
    square.post(ann, "Here");
    square.board = square.shard.add("notice_board", at(0, 1));
    square.open(ann);
    assert_eq!(square.subjects(ann), [""; 0]);
}

#[test]
fn only_its_author_and_staff_remove_a_post() {
    let mut square = Square::with(NO_WAITING);
    let (ann, bob) = (square.reader("Ann"), square.reader("Bob"));
    square.post(ann, "A");
    square.reply(bob, "A", "A1");
    square.reply(bob, "A", "A2");
    square.post(bob, "B");
    square.remove(bob, "A");
    assert_eq!(
        square.shard.last_message(bob),
        "You can remove only your own posts."
    );
    square.remove(bob, "A1");
    assert_eq!(square.subjects(ann), ["A", "A2", "B"]);
    square.remove(ann, "A");
    assert_eq!(square.subjects(bob), ["B"]);

    let staff = square.shard.staff();
    square.shard.play(staff, |client| client.say(".unpost"));
    assert_eq!(square.shard.last_message(staff), "Read the post first.");
    square.open(staff);
    square.read(staff, "B");
    square.shard.play(staff, |client| client.say(".unpost"));
    assert_eq!(square.subjects(bob), [""; 0]);
}

#[test]
fn a_namesake_is_offered_to_reply_and_cannot_remove() {
    let mut square = Square::with("");
    let ann = square.reader("Ann");
    square.post(ann, "Mine");
    let other = square.shard.log_in("other");
    square.shard.act(other, |client| client.enter("Ann"));
    square.open(other);
    assert_eq!(square.read(ann, "Mine").author, "Ann");
    assert_eq!(square.read(other, "Mine").author, "Ann ");
    square.remove(other, "Mine");
    assert_eq!(square.subjects(ann), ["Mine"]);
}

#[test]
fn neither_removing_nor_a_restart_shortens_the_wait() {
    let mut square = Square::with("");
    let ann = square.reader("Ann");
    square.post(ann, "A");
    square.reply(ann, "A", "A1");
    square.reply(ann, "A", "A2");
    assert!(square.shard.last_message(ann).ends_with("again in 30 s."));
    square.remove(ann, "A");
    square.restart_after(99 * SECOND);
    let ann = square.reader("Ann");
    square.post(ann, "B");
    assert!(square.shard.last_message(ann).ends_with("again in 20 s."));
    square.shard.advance(20 * SECOND);
    square.post(ann, "C");
    let staff = square.shard.staff();
    square.open(staff);
    square.post(staff, "D");
    square.post(staff, "E");
    assert_eq!(square.subjects(ann), ["C", "D", "E"]);
}

#[test]
fn a_thread_expires_after_its_newest_post() {
    for (settings, kept) in [
        ("", &["A", "A1"][..]),
        ("expire_days = 0", &["A", "A1", "B"]),
    ] {
        let mut square = Square::with(&format!("{NO_WAITING}{settings}"));
        let ann = square.reader("Ann");
        square.post(ann, "A");
        square.post(ann, "B");
        square.restart_after(6 * DAY);
        let ann = square.reader("Ann");
        square.reply(ann, "A", "A1");
        square.restart_after(DAY);
        let ann = square.reader("Ann");
        assert_eq!(square.subjects(ann), kept);
        assert_eq!(square.read(ann, "A").date, "7 d ago");
    }
}

#[test]
fn a_full_board_loses_its_quietest_thread_and_then_old_replies() {
    let mut square = Square::with(&format!("{NO_WAITING}max_messages = 3"));
    let ann = square.reader("Ann");
    square.post(ann, "A");
    square.post(ann, "B");
    square.reply(ann, "A", "A1");
    square.post(ann, "C");
    assert_eq!(square.subjects(ann), ["A", "A1", "C"]);
    square.reply(ann, "A", "A2");
    square.reply(ann, "A", "A3");
    assert_eq!(square.subjects(ann), ["A", "A2", "A3"]);
}

#[test]
fn the_largest_board_lists_every_post() {
    let mut square = Square::with(&format!("{NO_WAITING}max_messages = 200"));
    let ann = square.reader("Ann");
    for number in 0..201 {
        square.post(ann, &number.to_string());
        square.shard.advance(2 * SECOND);
    }
    square.open(ann);
    let subjects = square.subjects(ann);
    assert_eq!(
        (subjects.len(), subjects[0], subjects[199]),
        (200, "1", "200")
    );
}

#[test]
fn a_reply_to_a_post_that_has_gone_becomes_a_thread() {
    let mut square = Square::with("");
    let (ann, bob) = (square.reader("Ann"), square.reader("Bob"));
    square.post(ann, "A");
    let (board, gone) = (square.board, square.row(bob, "A"));
    square.remove(ann, "A");
    (square.shard.play(bob, |client| {
        client.write_post(board, Some(gone), "RE: A", "Late.")
    }))
    .unwrap();
    assert_eq!(
        square.shard.view(ann).boards[&board].rows[0].thread,
        Serial::NONE
    );
}

#[test]
fn words_stay_as_they_were_typed_within_the_limits() {
    let mut square = Square::with(NO_WAITING);
    let ann = square.reader("Ann");
    let subject = "<b>Привет</b> {0} \"\\";
    let paragraph = format!("{}{}", "слово ".repeat(100), "я".repeat(300));
    square.write(ann, None, subject, &paragraph);
    assert_eq!(square.read(ann, subject).lines.concat(), paragraph);
    square.write(ann, None, " ", "\nFirst\tline\r\nSecond");
    assert_eq!(
        square.read(ann, "First line").lines,
        ["First line", "Second"]
    );
    square.write(ann, None, &"😀".repeat(61), &"a".repeat(4096));
    assert_eq!(
        square.read(ann, &"😀".repeat(60)).lines.concat().len(),
        4096
    );

    for (subject, text, refusal) in [
        ("", " \n ".to_owned(), "write a subject or a text"),
        ("Long", "a".repeat(4097), "4096 bytes in 100 lines"),
        ("Tall", "a\n".repeat(300), "4096 bytes in 100 lines"),
    ] {
        square.write(ann, None, subject, &text);
        assert!(
            square.shard.last_message(ann).contains(refusal),
            "{subject}"
        );
    }
    assert_eq!(square.subjects(ann).len(), 3);
}

#[test]
fn a_board_must_have_been_opened_and_be_in_reach() {
    let mut square = Square::with("");
    let (ann, bob) = (square.reader("Ann"), square.shard.enter("Bob"));
    let unasked = WritePost {
        board: square.board,
        reply_to: Serial::NONE,
        subject: "Unasked".into(),
        lines: Vec::new(),
    };
    square.shard.play(bob, |client| client.send(unasked));
    square.shard.run_to(ann, at(-5, 0));
    square.post(ann, "From afar");
    assert_eq!(square.shard.last_message(ann), "That is too far away.");
    assert_eq!(square.subjects(ann), [""; 0]);
}

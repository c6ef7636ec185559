//! Bulletin boards: who reads, posts and removes.

mod posts;
mod text;

use std::collections::BTreeSet;
use std::time::Duration;

use moongate_protocol::{
    ContainedItem, ContainerContents, OpenBoard, PostSummary, PostSummaryRequest, PostText,
    PostTextRequest, Remove, RemovePost, Speech, WritePost,
};
use moongate_values::{Hue, Serial};
use moongate_world::{ItemId, Items, MobileId, Prop, Refusal};
use tracing::info;

pub(crate) use self::posts::PREFIX;
use self::posts::{Post, Threads};
use crate::messages::Message;
use crate::rate::{Allowance, Rate};
use crate::state::State;

/// Posts that are looked at. Opening a board looks at each, and the client then asks for each.
const LOOKS: Rate = Rate {
    burst: 1200,
    interval: Duration::from_millis(10),
};
/// Props of a character: when it last started a thread, and when it last replied.
const LAST_THREAD: &str = "bulletin.last_thread";
const LAST_REPLY: &str = "bulletin.last_reply";
const DAY_MILLIS: u64 = 24 * 60 * 60 * 1000;

/// A player at the boards.
#[derive(Default)]
pub(crate) struct BoardReader {
    /// The client does not tell when it closes one.
    opened: BTreeSet<ItemId>,
    last_read: Option<(ItemId, Serial)>,
    looks: Allowance,
}

impl State {
    /// Shows any item as a board, if the player can use it from there.
    pub(crate) fn open_board(&mut self, player: MobileId, board: ItemId) -> bool {
        let is_usable = self.sees_item(player, board) && self.reach_to_use(player, board).is_ok();
        if !is_usable || !self.may_look_through(player, board) {
            return false;
        }
        let (Some(item), Some(reader)) = (self.world.item(board), self.players.get(&player)) else {
            return false;
        };
        let name = self.item_name(item);
        let mut opened = reader.boards.opened.clone();
        opened.retain(|other| self.sees_item(player, *other));
        opened.insert(board);
        if let Some(reader) = self.players.get_mut(&player) {
            reader.boards.opened = opened;
        }
        let mut threads = self.threads(board);
        self.take_down(board, &threads.expire(self.oldest_kept()));
        let items = threads.serials().map(|post| as_item(board, post)).collect();
        let board = board.serial();
        self.send(player, OpenBoard { board, name });
        self.send(player, ContainerContents { items });
        true
    }

    pub(crate) fn send_post_summary(&mut self, player: MobileId, request: PostSummaryRequest) {
        let PostSummaryRequest { board, post } = request;
        let opened = self.opened_board(player, board);
        let opened = opened.filter(|_| self.may_look(player, 1));
        if let Some(found) = opened.and_then(|board| self.post(board, post)) {
            let summary = PostSummary {
                board,
                post,
                thread: found.thread.map_or(Serial::NONE, Serial),
                date: self.age_of(&found),
                author: found.author_name,
                subject: found.subject,
            };
            self.send(player, summary);
        }
    }

    pub(crate) fn send_post_text(&mut self, player: MobileId, request: PostTextRequest) {
        let Some(board) = self.board_at_hand(player, request.board) else {
            return;
        };
        let Some(found) = self.post(board, request.post) else {
            return self.tell(player, Message::PostGone, &[]);
        };
        if let Some(reader) = self.players.get_mut(&player) {
            reader.boards.last_read = Some((board, request.post));
        }
        // The client tells the player's own posts by the name, which another may bear too.
        let own_name = self.world.mobile(player).map_or("", |mobile| &mobile.name);
        let author = match found.author == player.serial().0 {
            true => own_name.to_owned(),
            false if found.author_name == own_name => format!("{own_name} "),
            false => found.author_name.clone(),
        };
        let text = PostText {
            board: request.board,
            post: request.post,
            author,
            date: self.age_of(&found),
            lines: text::lines(&found.text),
            subject: found.subject,
        };
        self.send(player, text);
    }

    pub(crate) fn write_post(&mut self, player: MobileId, write: &WritePost) {
        let Some(board) = self.board_at_hand(player, write.board) else {
            return;
        };
        if let Err(refusal) = self.pin_post(player, board, write) {
            self.send(player, Speech::system(refusal));
        }
    }

    pub(crate) fn remove_post(&mut self, player: MobileId, remove: RemovePost) {
        if let Some(board) = self.board_at_hand(player, remove.board) {
            let (Ok(answer) | Err(answer)) = self.unpin_post(player, board, remove.post);
            self.tell(player, answer, &[]);
        }
    }

    /// For staff, since the client has no button to remove another's post.
    pub(crate) fn remove_last_read_post(&mut self, player: MobileId) -> Result<Message, Message> {
        let last_read = self.players.get(&player).and_then(|it| it.boards.last_read);
        let (board, post) = last_read.ok_or(Message::NoPostRead)?;
        self.unpin_post(player, board, post)
    }

    /// Fails with what to tell the writer.
    fn pin_post(
        &mut self,
        player: MobileId,
        board: ItemId,
        write: &WritePost,
    ) -> Result<(), String> {
        let post = self.draft(player, board, write)?;
        let clock = self.posting_clock(player, post.thread.is_some())?;
        if !self.may_look_through(player, board) {
            return Ok(());
        }
        let pinned = self.change_items(|plan| {
            let serial = plan.reserve_serial();
            plan.edit(board, |nature| post.save(serial, nature))?;
            Ok::<_, Refusal>(serial)
        });
        let serial = pinned.map_err(|_| self.text(Message::PostGone, &[]))?;
        let now = Prop::Integer(i64::try_from(post.posted_at).unwrap_or(i64::MAX));
        if let Some(mobile) = self.world.mobile_mut(player) {
            mobile.props.insert(clock.to_owned(), now);
        }
        let mut threads = self.threads(board);
        let mut gone = threads.expire(self.oldest_kept());
        let room = self.settings().ultima.bulletin_boards.max_messages;
        gone.extend(threads.trim(room.into(), serial));
        self.take_down(board, &gone);
        for reader in self.readers(board) {
            self.send(reader, as_item(board, serial));
        }
        Ok(())
    }

    fn draft(&self, player: MobileId, board: ItemId, write: &WritePost) -> Result<Post, String> {
        let refuse = |message| self.text(message, &[&text::MAX_BYTES, &text::MAX_LINES]);
        let (subject, text) = text::tidy(&write.subject, &write.lines).map_err(refuse)?;
        // A reply whose post has gone meanwhile starts a thread, so that its words are not lost.
        let answered = self.post(board, write.reply_to);
        let author = self.world.mobile(player);
        Ok(Post {
            thread: answered.map(|post| post.thread.unwrap_or(write.reply_to.0)),
            author: player.serial().0,
            author_name: author.map(|it| it.name.clone()).unwrap_or_default(),
            posted_at: self.now.wall.0,
            subject,
            text,
        })
    }

    /// The prop that times this kind of post, unless the player must still wait.
    fn posting_clock(&self, player: MobileId, is_reply: bool) -> Result<&'static str, String> {
        let settings = &self.settings().ultima.bulletin_boards;
        let (clock, seconds) = match is_reply {
            true => (LAST_REPLY, settings.reply_seconds),
            false => (LAST_THREAD, settings.thread_seconds),
        };
        let last = (self.world.mobile(player)).and_then(|mobile| mobile.props.get(clock));
        let Some(&Prop::Integer(last)) = last.filter(|_| !self.is_staff(player)) else {
            return Ok(clock);
        };
        let passed = self.now.wall.0.saturating_sub(last.unsigned_abs()) / 1000;
        match u64::from(seconds).saturating_sub(passed) {
            0 => Ok(clock),
            left => Err(self.text(Message::PostTooSoon, &[&left])),
        }
    }

    /// The first post of a thread takes its replies along.
    fn unpin_post(
        &mut self,
        player: MobileId,
        board: ItemId,
        serial: Serial,
    ) -> Result<Message, Message> {
        let post = self.post(board, serial).ok_or(Message::PostGone)?;
        if post.author != player.serial().0 {
            if !self.is_staff(player) {
                return Err(Message::PostNotYours);
            }
            info!(serial = %player, author = ?post.author_name, subject = ?post.subject, "staff removed a post");
        }
        self.take_down(board, &self.threads(board).with_replies(serial));
        Ok(Message::PostRemoved)
    }

    fn take_down(&mut self, board: ItemId, serials: &[Serial]) {
        if serials.is_empty() {
            return;
        }
        self.edit_item(board, |nature| Post::delete(serials, nature));
        for reader in self.readers(board) {
            for &serial in serials {
                self.send(reader, Remove { serial });
            }
        }
    }

    fn readers(&self, board: ItemId) -> Vec<MobileId> {
        let viewers = self.world.item(board).map(|item| self.viewers_of(item));
        let players = viewers.into_iter().flatten().map(|viewer| viewer.mobile);
        (players.filter(|player| self.opened_board(*player, board.serial()).is_some())).collect()
    }

    fn opened_board(&self, player: MobileId, serial: Serial) -> Option<ItemId> {
        let board = ItemId::from_serial(serial)?;
        let was_opened = self.players.get(&player)?.boards.opened.contains(&board);
        (was_opened && self.sees_item(player, board)).then_some(board)
    }

    /// An opened board that the player can still reach, or else is told why not.
    fn board_at_hand(&mut self, player: MobileId, serial: Serial) -> Option<ItemId> {
        let board = self.opened_board(player, serial)?;
        if !self.may_act(player) {
            self.tell(player, Message::TooFast, &[]);
            return None;
        }
        let reach = self.reach_to_use(player, board);
        reach
            .map_err(|why| self.tell_out_of_reach(player, why))
            .ok()?;
        Some(board)
    }

    /// Counts a look at every post, or else tells the player to wait.
    fn may_look_through(&mut self, player: MobileId, board: ItemId) -> bool {
        let count = (self.world.item(board)).map_or(0, |item| Post::count(&item.nature));
        let may = self.may_look(player, u32::try_from(count).unwrap_or(LOOKS.burst));
        if !may {
            self.tell(player, Message::TooFast, &[]);
        }
        may
    }

    fn may_look(&mut self, player: MobileId, posts: u32) -> bool {
        let uptime = self.now.uptime;
        (self.players.get_mut(&player))
            .is_some_and(|it| it.boards.looks.spend(LOOKS, uptime, posts))
    }

    fn post(&self, board: ItemId, serial: Serial) -> Option<Post> {
        Post::saved(serial, &self.world.item(board)?.nature)
    }

    fn threads(&self, board: ItemId) -> Threads {
        let item = self.world.item(board);
        item.map(|item| Threads::of(&item.nature))
            .unwrap_or_default()
    }

    /// A thread with no post since this wall time has expired.
    fn oldest_kept(&self) -> u64 {
        match u64::from(self.settings().ultima.bulletin_boards.expire_days) {
            0 => 0,
            days => self.now.wall.0.saturating_sub(days * DAY_MILLIS),
        }
    }

    /// An age rather than a date, since readers live in many time zones.
    fn age_of(&self, post: &Post) -> String {
        let minutes = self.now.wall.0.saturating_sub(post.posted_at) / 60_000;
        match (minutes / 60 / 24, minutes / 60) {
            (0, 0) => self.text(Message::MinutesAgo, &[&minutes]),
            (0, hours) => self.text(Message::HoursAgo, &[&hours]),
            (days, _) => self.text(Message::DaysAgo, &[&days]),
        }
    }
}

fn as_item(board: ItemId, post: Serial) -> ContainedItem {
    ContainedItem {
        serial: post,
        graphic: PostSummary::GRAPHIC,
        amount: 1,
        x: 0,
        y: 0,
        container: board.serial(),
        hue: Hue::NONE,
    }
}

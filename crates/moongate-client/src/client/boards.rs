//! What a player does at a bulletin board.

use moongate_protocol::{
    ClientPacket, ContainedItem, PostSummaryRequest, PostTextRequest, RemovePost, WritePost,
};
use moongate_values::Serial;

use super::{Client, NotAsked};

impl Client {
    pub fn read_post(&mut self, board: Serial, post: Serial) -> Result<(), NotAsked> {
        self.send_from_board(board, PostTextRequest { board, post })
    }

    /// Starts a thread, or replies to a post.
    pub fn write_post(
        &mut self,
        board: Serial,
        reply_to: Option<Serial>,
        subject: &str,
        text: &str,
    ) -> Result<(), NotAsked> {
        let post = WritePost {
            board,
            reply_to: reply_to.unwrap_or(Serial::NONE),
            subject: subject.to_owned(),
            lines: text.split('\n').map(str::to_owned).collect(),
        };
        self.send_from_board(board, post)
    }

    /// ClassicUO has a button for this only on the player's own posts.
    pub fn remove_post(&mut self, board: Serial, post: Serial) -> Result<(), NotAsked> {
        self.send_from_board(board, RemovePost { board, post })
    }

    /// Whatever comes to lie in an open board is a post.
    pub(super) fn ask_summaries(&mut self, items: &[ContainedItem]) {
        for item in items {
            let (board, post) = (item.container, item.serial);
            if self.view.boards.contains_key(&board) {
                self.send(PostSummaryRequest { board, post });
            }
        }
    }

    fn send_from_board(
        &mut self,
        board: Serial,
        packet: impl Into<ClientPacket>,
    ) -> Result<(), NotAsked> {
        self.view.boards.get(&board).ok_or(NotAsked("such board"))?;
        self.send(packet);
        Ok(())
    }
}

//! Bulletin boards.

use moongate_protocol::{OpenBoard, PostSummary, PostText};
use moongate_values::Serial;

use super::{Problem, View};

/// An open bulletin board.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Board {
    pub name: String,
    /// From the top down.
    pub rows: Vec<PostSummary>,
    /// The post that was opened last.
    pub reading: Option<PostText>,
}

impl View {
    pub(super) fn open_board(&mut self, open: &OpenBoard) -> Result<(), Problem> {
        self.item(open.board).ok_or(Problem::Unknown(open.board))?;
        let board = Board {
            name: open.name.clone(),
            ..Board::default()
        };
        self.boards.insert(open.board, board);
        Ok(())
    }

    pub(super) fn list_post(&mut self, summary: &PostSummary) {
        if let Some(board) = self.boards.get_mut(&summary.board) {
            board.rows.retain(|row| row.post != summary.post);
            board.rows.push(summary.clone());
        }
    }

    pub(super) fn show_post(&mut self, text: &PostText) {
        if let Some(board) = self.boards.get_mut(&text.board) {
            board.reading = Some(text.clone());
        }
    }

    /// Takes out the row of an item that is being removed, if it is a post.
    pub(super) fn unlist_post(&mut self, serial: Serial) {
        if self
            .item(serial)
            .is_some_and(|item| item.graphic == PostSummary::GRAPHIC)
        {
            for board in self.boards.values_mut() {
                board.rows.retain(|row| row.post != serial);
            }
        }
    }
}

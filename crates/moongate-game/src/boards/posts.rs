//! Posts as they are saved: one prop of the board for each, so they move, and go, with it.

use std::collections::BTreeMap;

use moongate_values::Serial;
use moongate_world::{Nature, Prop};
use serde::{Deserialize, Serialize};

/// Of every prop that the boards keep, on items and on characters.
pub(crate) const PREFIX: &str = "bulletin.";
/// The post's serial follows, in decimal.
const POST_PREFIX: &str = "bulletin.post.";

/// Saved as JSON: a field keeps its name for ever, and a new one has a default.
#[derive(Serialize, Deserialize)]
pub(super) struct Post {
    /// For a reply, the serial of the first post of its thread.
    pub(super) thread: Option<u32>,
    /// The serial of a character.
    pub(super) author: u32,
    pub(super) author_name: String,
    /// Milliseconds since 1970.
    pub(super) posted_at: u64,
    pub(super) subject: String,
    pub(super) text: String,
}

impl Post {
    pub(super) fn saved(serial: Serial, board: &Nature) -> Option<Self> {
        match board.props().get(&key(serial))? {
            Prop::Text(json) => serde_json::from_str(json).ok(),
            _ => None,
        }
    }

    pub(super) fn count(board: &Nature) -> usize {
        serials(board).count()
    }

    pub(super) fn save(&self, serial: Serial, board: &mut Nature) {
        let json = serde_json::to_string(self).expect("numbers and texts are always JSON");
        board.edit_props(|props| drop(props.insert(key(serial), Prop::Text(json))));
    }

    pub(super) fn delete(serials: &[Serial], board: &mut Nature) {
        board.edit_props(|props| {
            for serial in serials {
                props.remove(&key(*serial));
            }
        });
    }
}

fn key(serial: Serial) -> String {
    format!("{POST_PREFIX}{}", serial.0)
}

fn serials(board: &Nature) -> impl Iterator<Item = Serial> {
    let keys = board.props().keys();
    keys.filter_map(|key| key.strip_prefix(POST_PREFIX)?.parse().ok().map(Serial))
}

/// The order of a board's posts: the oldest thread first, each followed by its replies.
#[derive(Default)]
pub(super) struct Threads(Vec<Vec<Pinned>>);

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Pinned {
    posted_at: u64,
    serial: Serial,
}

impl Threads {
    pub(super) fn of(board: &Nature) -> Self {
        let mut threads = BTreeMap::<_, Vec<_>>::new();
        for serial in serials(board) {
            if let Some(Post {
                thread, posted_at, ..
            }) = Post::saved(serial, board)
            {
                let posts = threads.entry(thread.unwrap_or(serial.0)).or_default();
                posts.push(Pinned { posted_at, serial });
            }
        }
        // The first post stays first, though the wall clock was set back before a reply.
        for (first, posts) in &mut threads {
            posts.sort_unstable_by_key(|post| (post.serial.0 != *first, *post));
        }
        let mut threads: Vec<_> = threads.into_values().collect();
        threads.sort_unstable();
        Self(threads)
    }

    pub(super) fn serials(&self) -> impl Iterator<Item = Serial> {
        self.0.iter().flatten().map(|post| post.serial)
    }

    /// A post, and if it is the first of its thread, the others too.
    pub(super) fn with_replies(&self, serial: Serial) -> Vec<Serial> {
        match self.0.iter().find(|thread| thread[0].serial == serial) {
            Some(thread) => thread.iter().map(|post| post.serial).collect(),
            None => vec![serial],
        }
    }

    /// Takes out the threads with no post since a time, and returns their posts.
    pub(super) fn expire(&mut self, oldest_kept: u64) -> Vec<Serial> {
        let is_stale =
            |thread: &mut Vec<Pinned>| thread.iter().all(|it| it.posted_at < oldest_kept);
        let expired = self.0.extract_if(.., is_stale);
        expired.flatten().map(|post| post.serial).collect()
    }

    /// Takes out, and returns, what is too much for the board: first the threads that have been
    /// quiet longest, then the oldest replies of the thread of `new`.
    pub(super) fn trim(mut self, room: usize, new: Serial) -> Vec<Serial> {
        let excess = self.serials().count().saturating_sub(room);
        let has_new = |thread: &[Pinned]| thread.iter().any(|post| post.serial == new);
        (self.0).sort_by_cached_key(|thread| (has_new(thread), thread.iter().max().copied()));
        let mut gone = Vec::new();
        for thread in &self.0 {
            let serials = thread.iter().map(|post| post.serial);
            match excess.saturating_sub(gone.len()) {
                0 => break,
                left if has_new(thread) => {
                    gone.extend(serials.skip(1).filter(|it| *it != new).take(left))
                }
                _ => gone.extend(serials),
            }
        }
        gone
    }
}

//! One player's time in the world.

use std::collections::BTreeMap;
use std::time::Duration;

use moongate_client::{Client, ConnectionError, Mobile, NotAsked, View};
use moongate_values::{MapId, Point3, Serial};

use crate::route::Obstacles;
use crate::windows::Window;
use crate::{Line, Tone};

/// A running step, and the pace of every command.
pub(crate) const BEAT: Duration = Duration::from_millis(200);
/// The server drops a client that stays silent for five minutes.
const PING_INTERVAL: Duration = Duration::from_secs(60);

/// A client that is in the world, the passing of time, and the player's screen.
pub trait Link {
    fn client(&self) -> &Client;

    fn with_client<T>(&mut self, action: impl FnOnce(&mut Client) -> T) -> T;

    /// Returns once the server has answered all that the client has queued.
    fn sync(&mut self) -> Result<(), ConnectionError>;

    /// Exchanges bytes for so long.
    fn pass(&mut self, time: Duration) -> Result<(), ConnectionError>;

    fn show(&mut self, line: Line);

    /// Whether the player has typed something that should end a walk, a chase or a wait.
    fn is_interrupted(&mut self) -> bool;
}

pub struct Session<L> {
    pub(crate) link: L,
    /// Of the mobiles in view and those that have just left it, for telling of a death.
    pub(crate) names: BTreeMap<Serial, String>,
    /// Where each room was first entered, by its name.
    pub(crate) rooms: BTreeMap<String, (MapId, Point3)>,
    pub(crate) room: Option<String>,
    pub(crate) obstacles: Obstacles,
    /// What a number answers.
    pub(crate) window: Option<Window>,
    /// Whether the server has turned back a lift or a drop since this was last cleared.
    pub(crate) was_refused: bool,
    /// Whether the player has spoken since the shard last told them something.
    pub(crate) has_last_word: bool,
    /// The containers that were opened and not yet listed.
    pub(crate) opened: Vec<Serial>,
    /// The books that were opened and not yet read out.
    pub(crate) unread: Vec<Serial>,
    silence: Duration,
}

/// Why a command ended early.
pub(crate) enum Stop {
    /// What to tell the player.
    Cannot(String),
    Lost(ConnectionError),
}

pub(crate) type Done<T = ()> = Result<T, Stop>;

pub(crate) fn cannot<T>(why: impl Into<String>) -> Done<T> {
    Err(Stop::Cannot(why.into()))
}

impl From<ConnectionError> for Stop {
    fn from(error: ConnectionError) -> Self {
        Self::Lost(error)
    }
}

impl From<NotAsked> for Stop {
    fn from(NotAsked(what): NotAsked) -> Self {
        Self::Cannot(format!("There is no {what} to answer."))
    }
}

impl<L: Link> Session<L> {
    pub fn new(link: L) -> Self {
        Self {
            link,
            names: BTreeMap::new(),
            rooms: BTreeMap::new(),
            room: None,
            obstacles: Obstacles::default(),
            window: None,
            was_refused: false,
            has_last_word: false,
            opened: Vec::new(),
            unread: Vec::new(),
            silence: Duration::ZERO,
        }
    }

    /// Shows what the server has said since the client entered the world.
    pub fn start(&mut self) -> Result<(), ConnectionError> {
        let greeted = self.greet();
        self.finish(greeted)
    }

    /// Carries out one line that the player typed.
    pub fn command(&mut self, line: &str) -> Result<(), ConnectionError> {
        let done = self.obey(line.trim());
        self.finish(done)?;
        self.idle(BEAT)
    }

    /// Shows what happens in so much time.
    pub fn idle(&mut self, time: Duration) -> Result<(), ConnectionError> {
        let done = self.pass(time);
        self.finish(done)
    }

    pub fn link(&mut self) -> &mut L {
        &mut self.link
    }

    /// Does something, and shows the answer.
    pub(crate) fn act<T>(&mut self, action: impl FnOnce(&mut Client) -> T) -> Done<T> {
        let result = self.link.with_client(action);
        let synced = self.link.sync();
        self.silence = Duration::ZERO;
        self.tell_news();
        synced?;
        Ok(result)
    }

    pub(crate) fn pass(&mut self, time: Duration) -> Done {
        let passed = self.link.pass(time);
        self.tell_news();
        passed?;
        self.silence += time;
        if self.silence >= PING_INTERVAL {
            self.act(|_| ())?;
        }
        Ok(())
    }

    pub(crate) fn show(&mut self, tone: Tone, text: impl AsRef<str>) {
        for line in text.as_ref().split('\n') {
            self.link.show(Line::new(tone, line));
        }
    }

    pub(crate) fn view(&self) -> &View {
        self.link.client().view()
    }

    pub(crate) fn me(&self) -> &Mobile {
        self.link.client().me()
    }

    fn greet(&mut self) -> Done {
        self.act(|_| ())?;
        self.open_backpack()?;
        let name = &self.me().name;
        let greeting = format!("You are {name}. Try `look`, `inventory`, `map` and `help`.");
        self.show(Tone::Hint, greeting);
        Ok(())
    }

    fn finish(&mut self, done: Done) -> Result<(), ConnectionError> {
        match done
            .and_then(|()| self.list_opened())
            .and_then(|()| self.read_books())
        {
            Ok(()) => {}
            Err(Stop::Cannot(why)) => self.show(Tone::Hint, why),
            Err(Stop::Lost(error)) => return Err(error),
        }
        Ok(())
    }
}

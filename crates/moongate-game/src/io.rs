//! Everything that passes between the game and whatever drives it.

use std::fmt;
use std::net::{IpAddr, SocketAddrV4};
use std::sync::Arc;
use std::time::Duration;

use bytes::Bytes;
use moongate_maps::Maps;
use moongate_protocol::ClientPacket;
pub use moongate_script::{Level as ScriptLevel, LogLine as ScriptLine};
use moongate_templates::{Catalog, Scripts};
use moongate_values::AccessLevel;
use moongate_world::records::ChangedRecords;
use moongate_world::{AccountId, RestoreError, WallTime};

use crate::{Actor, FromDirectory, StaffAction, ToDirectory};

/// What a game is started with, besides its saved world.
#[derive(Clone)]
pub struct Setup {
    pub catalog: Arc<Catalog>,
    pub maps: Arc<Maps>,
    /// Decides every roll of play.
    pub seed: u64,
    /// Decides the relay keys; a server takes it from the operating system.
    pub key_seed: [u8; 32],
}

#[derive(Debug, thiserror::Error)]
pub enum StartError {
    #[error("the saved world cannot be used: {0}")]
    SavedWorld(#[from] RestoreError),
    #[error(transparent)]
    Lua(#[from] moongate_script::SetupError),
    #[error("the script that runs first failed: scripts/{0}")]
    Bootstrap(#[from] moongate_script::Failure),
}

/// The two clocks at one instant.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Now {
    /// Time since the game started. It never goes back.
    pub uptime: Duration,
    pub wall: WallTime,
}

/// Chosen by the driver, and never used twice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ConnectionId(pub u64);

/// Counts the commits of one run, from 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct CommitId(pub u64);

/// Who runs a command, and so who is answered.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Caller {
    /// The terminal or the control endpoint; the driver chooses the number.
    Console(u64, AccessLevel),
    Player(ConnectionId),
    /// A script, as an administrator. The answer is logged.
    Script,
}

/// What a command printed, or why it failed. Either may have several lines.
pub type Reply = Result<String, String>;

#[derive(strum::IntoStaticStr)]
pub enum Input {
    Connected {
        connection: ConnectionId,
        peer: IpAddr,
        /// Where this peer can reach the game port.
        relay: SocketAddrV4,
    },
    Packet(ConnectionId, ClientPacket),
    /// The connection is gone. Harmless after [`Output::Close`].
    Disconnected(ConnectionId),
    /// Answers [`Output::Authenticate`].
    Authenticated(ConnectionId, Result<Account, LoginFailure>),
    /// An account has a new level, which its players get at once.
    LevelChanged(AccountId, AccessLevel),
    /// An account's players must leave, and its relay keys are void.
    Banned(AccountId),
    /// This commit and all before it are on disk.
    Committed(CommitId),
    /// Commits do not reach the disk, for this reason. Staff are told each time.
    DiskFailing(String),
    /// They do again.
    DiskRecovered,
    /// A line from the console, answered by exactly one [`Output::Reply`] with the same number.
    Command(u64, String),
    /// As [`Input::Command`], but at this person's level and noted in the audit log.
    StaffCommand(u64, Box<Actor>, String),
    /// Answers [`Output::Request`].
    Answer(Caller, Reply),
    /// New content, to be swapped in whole. An [`Output::Reply`] says what became of the scripts.
    Reloaded(u64, Arc<Catalog>),
    /// The scripts as they are now, for [`Request::Scripts`]; answered by an [`Output::Reply`].
    Scripts(u64, Option<String>, Scripts),
    Directory(FromDirectory),
    /// Sends every player away and ends with [`Output::Stopped`].
    Shutdown,
}

pub enum Output {
    /// Bytes for the socket, compressed already where they have to be.
    Send(ConnectionId, Bytes),
    /// Close the connection once what was sent has been written.
    Close(ConnectionId),
    Authenticate(ConnectionId, Credentials),
    /// Store these in one transaction, in order, and answer with [`Input::Committed`].
    Commit(CommitId, ChangedRecords),
    Reply(u64, Reply),
    /// A command that only the driver can carry out; answer with [`Input::Answer`].
    Request(Caller, Request),
    /// Only from a login node or a realm.
    Directory(ToDirectory),
    /// What a script logged, or how it failed.
    ScriptLog(ScriptLine),
    /// A line for the audit log.
    Audit(Box<StaffAction>),
    /// Nothing follows. Finish the commits, then exit.
    Stopped,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Request {
    /// Load the root again and, if it is sound, send [`Input::Reloaded`].
    Reload,
    /// Read the scripts and send [`Input::Scripts`], to run this one anew or all that have changed.
    Scripts(Option<String>),
    /// The words after `account`.
    Account(Vec<String>),
}

#[derive(Clone, PartialEq, Eq)]
pub struct Credentials {
    pub name: String,
    pub password: String,
    /// Whether an unknown name becomes a new account.
    pub may_create: bool,
}

impl fmt::Debug for Credentials {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Credentials")
            .field("name", &self.name)
            .finish_non_exhaustive()
    }
}

/// An account whose password was right.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Account {
    pub id: AccountId,
    pub name: String,
    pub level: AccessLevel,
    /// Whether this log-in created it.
    pub created: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LoginFailure {
    /// An unknown or unusable name, or a wrong password.
    BadCredentials,
    Banned,
    /// Too many log-ins are waiting, or the account store failed.
    Unavailable,
}

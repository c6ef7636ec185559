/// How far a connection has come, which decides the packets that a client may send.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Phase {
    /// Nothing has arrived yet.
    Opening,
    /// First connection: the seed has arrived, and the account's log-in is awaited.
    Login,
    /// First connection: the client chooses a shard.
    ShardList,
    /// Second connection: the relay key has arrived, and the game log-in is awaited.
    GameLogin,
    /// Second connection: the client chooses, creates or deletes a character.
    CharacterList,
    /// From the moment [`EnterWorld`](crate::EnterWorld) is sent: the client answers that packet
    /// without waiting for [`LoginComplete`](crate::LoginComplete).
    InWorld,
}

pub(crate) type Phases = &'static [Phase];

pub(crate) const OPENING: Phases = &[Phase::Opening];
pub(crate) const LOGIN: Phases = &[Phase::Login];
pub(crate) const SHARD_LIST: Phases = &[Phase::ShardList];
pub(crate) const GAME_LOGIN: Phases = &[Phase::GameLogin];
pub(crate) const CHARACTER_LIST: Phases = &[Phase::CharacterList];
pub(crate) const IN_WORLD: Phases = &[Phase::InWorld];
pub(crate) const LOGGED_IN: Phases = &[Phase::CharacterList, Phase::InWorld];
pub(crate) const OPENED: Phases = &[
    Phase::Login,
    Phase::ShardList,
    Phase::GameLogin,
    Phase::CharacterList,
    Phase::InWorld,
];

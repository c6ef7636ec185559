use std::time::Duration;

use moongate_protocol::{ClientPacket, DropPlace, Target};
use moongate_values::{Direction, Layer, Serial};

use super::spells::Spell;

/// One step of the simulation.
#[derive(Clone, Debug)]
pub(super) enum Action {
    Lift(Serial, u16),
    Drop(DropPlace),
    Equip(Layer, Serial),
    Use(Serial),
    Target(Target),
    Cast(&'static Spell),
    Tame,
    Step(Direction),
    Say(String),
    Attack(Serial),
    Tick(bool),
    CancelTrade,
    /// An answer to a shop's window or a gump.
    Answer(ClientPacket),
    /// What somebody has sent before.
    Replay(ClientPacket),
    /// A lift and a drop, whether or not the player can see either item.
    Forge(Serial, u16, Serial),
    /// Bytes at random, and the end of the connection.
    Garbage(Vec<u8>),
    Leave,
    LogIn,
    /// The rest are done to the player, or to the shard.
    Gift(String, u16),
    Letter,
    Spawn(&'static str),
    Wait(Duration),
    StallDisk(bool),
    Reload,
    /// After so long a time down.
    Restart(Duration),
    Crash(Duration),
}

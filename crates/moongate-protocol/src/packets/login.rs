//! From the first byte to the second connection's log-in.

use std::fmt;
use std::net::Ipv4Addr;

use crate::wire::{Counted, Fixed, Latin, Layout, Reader, Wire, Writer, wire_enum, wire_struct};
use crate::{ClientVersion, Fault};

wire_struct! {
    /// 0xEF: opens the first connection. The second does not repeat the version.
    #[derive(Copy)]
    pub struct Seed {
        pub seed: u32,
        pub version: ClientVersion,
    }

    /// 0x80: the log-in on the first connection.
    pub struct AccountLogin {
        pub account: String as Fixed<Latin, 30>,
        pub password: Password,
        ..[0xFF]
    }

    /// 0xA8: the shards to choose from.
    pub struct ShardList {
        [0x5D] pub shards: Vec<Shard> as Counted<u16, { ShardList::MAX_SHARDS }>,
    }

    /// An entry of the [`ShardList`].
    pub struct Shard {
        /// Comes back in [`SelectShard`]. ClassicUO returns only its low byte.
        pub index: u16,
        pub name: String as Fixed<Latin, 32>,
        pub percent_full: u8,
        pub time_zone: i8,
        /// Only pinged, never connected to.
        pub address: Ipv4Addr as Reversed,
    }

    /// 0xA0: the choice from the [`ShardList`].
    #[derive(Copy)]
    pub struct SelectShard {
        pub index: u16,
    }

    /// 0x8C: makes the client close the connection and open a second one.
    #[derive(Copy)]
    pub struct Relay {
        /// With 0.0.0.0, ClassicUO reuses the host and the port that it was configured with.
        pub address: Ipv4Addr,
        pub port: u16,
        pub key: RelayKey,
    }

    /// 0x91: the log-in on the second connection.
    pub struct GameLogin {
        pub key: RelayKey,
        pub account: String as Fixed<Latin, 30>,
        pub password: Password,
    }
}

impl ShardList {
    pub const MAX_SHARDS: usize = 256;
}

wire_enum! {
    /// 0x82: refuses a log-in, on either connection. Each member gives ClassicUO's text.
    pub enum LoginRefusal {
        /// "Incorrect name/password."
        WrongNameOrPassword = 0,
        /// "Someone is already using this account."
        AccountInUse = 1,
        /// "Your account has been blocked."
        AccountBlocked = 2,
        /// "Your account credentials are invalid."
        InvalidCredentials = 3,
        /// "Communication problem."
        CommunicationProblem = 4,
        /// "The IGR concurrency limit has been met."
        ConcurrencyLimit = 5,
    }
}

/// The number that ties the second connection to the first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct RelayKey(pub u32);

impl RelayKey {
    /// Whether a server may hand out this key: one that starts with 0xEF would read as a [`Seed`].
    pub const fn is_usable(self) -> bool {
        self.0.to_be_bytes()[0] != crate::client_packet::SEED
    }
}

impl Wire for RelayKey {
    fn put(&self, w: &mut Writer) {
        self.0.put(w);
    }

    fn get(r: &mut Reader) -> Result<Self, Fault> {
        r.get().map(Self)
    }
}

/// A password of up to 30 characters, which debug output does not show.
#[derive(Clone, PartialEq, Eq)]
pub struct Password(String);

impl Password {
    pub fn new(text: impl Into<String>) -> Self {
        Self(text.into())
    }

    pub fn expose(&self) -> &str {
        &self.0
    }
}

impl fmt::Debug for Password {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Password(..)")
    }
}

impl Wire for Password {
    fn put(&self, w: &mut Writer) {
        Fixed::<Latin, 30>::put(&self.0, w);
    }

    fn get(r: &mut Reader) -> Result<Self, Fault> {
        Fixed::<Latin, 30>::get(r).map(Self)
    }
}

/// An address with its last byte first.
struct Reversed;

impl Layout<Ipv4Addr> for Reversed {
    fn put(address: &Ipv4Addr, w: &mut Writer) {
        address.to_bits().swap_bytes().put(w);
    }

    fn get(r: &mut Reader) -> Result<Ipv4Addr, Fault> {
        Ok(Ipv4Addr::from_bits(r.get::<u32>()?.swap_bytes()))
    }
}

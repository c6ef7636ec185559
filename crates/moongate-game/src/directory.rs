//! What passes between the game and the directory through which a login node and its realms meet.

use std::net::SocketAddrV4;

use moongate_protocol::{ClientVersion, RelayKey};
use moongate_values::AccessLevel;
use moongate_world::AccountId;

use crate::{Account, ConnectionId, LoginFailure};

pub enum ToDirectory {
    /// From a realm: how to list it from now on.
    List(Listing),
    /// From a realm: use up the pass with this key. Answered by [`FromDirectory::Redeemed`].
    Redeem(ConnectionId, RelayKey),
    /// From the login node: leave a pass for the realm with this id. Answered by
    /// [`FromDirectory::Issued`].
    Issue(ConnectionId, String, RelayKey, Pass),
    /// From the login node: void an account's passes, and tell every realm its level, or with
    /// `None` that it is banned.
    Tell(AccountId, Option<AccessLevel>),
}

pub enum FromDirectory {
    /// The realms that hold a lease, in the list's order. None while the directory is out of reach.
    Realms(Vec<Realm>),
    /// Whether the pass was left.
    Issued(ConnectionId, bool),
    Redeemed(ConnectionId, Result<Pass, LoginFailure>),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Listing {
    pub name: String,
    pub rank: u16,
    pub minimum_level: AccessLevel,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Realm {
    pub id: String,
    pub address: SocketAddrV4,
    pub listing: Listing,
}

/// The login node's word that a password was right. The password itself stays there.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pass {
    pub account: Account,
    pub version: ClientVersion,
    /// The account's name as it was typed, which the second connection must repeat.
    pub name: String,
}

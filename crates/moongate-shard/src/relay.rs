//! Which address a client is told to come back to after it has logged in.

use std::fmt;
use std::io;
use std::net::{IpAddr, Ipv4Addr, SocketAddr, SocketAddrV4, ToSocketAddrs};
use std::path::Path;
use std::str::FromStr;

/// What is known of the way from players to the game port.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Relay {
    pub game_port: u16,
    pub advertised: Option<SocketAddrV4>,
    /// In a container, the server's own address is that of a bridge which players cannot reach.
    pub in_container: bool,
}

impl Relay {
    /// The address for a client at `peer`, whose connection arrived at `local`.
    pub(crate) fn address_for(self, peer: IpAddr, local: IpAddr) -> SocketAddrV4 {
        let peer = peer.to_canonical();
        let own = |ip| SocketAddrV4::new(ip, self.game_port);
        // Given 0.0.0.0, ClassicUO dials the host and port that it logged in at.
        let same_again = own(Ipv4Addr::UNSPECIFIED);
        match (peer, local.to_canonical()) {
            (IpAddr::V4(peer), IpAddr::V4(local)) if self.is_near(peer, local) => own(local),
            (_, IpAddr::V4(local)) if private_block(local).is_none() => {
                self.advertised.unwrap_or(own(local))
            }
            _ if peer.is_loopback() => same_again,
            _ => self.advertised.unwrap_or(same_again),
        }
    }

    /// The address for a client that came through a proxy, and must come through it again.
    pub(crate) fn through_a_proxy(self) -> SocketAddrV4 {
        let same_again = SocketAddrV4::new(Ipv4Addr::UNSPECIFIED, self.game_port);
        self.advertised.unwrap_or(same_again)
    }

    /// Whether no address translation lies between the two.
    fn is_near(self, peer: Ipv4Addr, local: Ipv4Addr) -> bool {
        let same_network = private_block(peer).is_some_and(|b| private_block(local) == Some(b));
        peer.is_loopback() || peer == local || (same_network && !self.in_container)
    }
}

/// The first octet of the block that `ip` is in, if the internet does not route that block.
pub(crate) fn private_block(ip: Ipv4Addr) -> Option<u8> {
    let [first, second, ..] = ip.octets();
    let carrier_grade = first == 100 && (64..128).contains(&second);
    (ip.is_private() || ip.is_link_local() || carrier_grade).then_some(first)
}

/// Docker and Podman each leave a mark.
pub(crate) fn in_container() -> bool {
    ["/.dockerenv", "/run/.containerenv"]
        .iter()
        .any(|mark| Path::new(mark).exists())
}

/// The `HOST[:PORT]` by which outside players reach the shard.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Advertise {
    host: String,
    port: Option<u16>,
}

impl Advertise {
    pub(crate) fn resolve(&self, game_port: u16) -> io::Result<SocketAddrV4> {
        let port = self.port.unwrap_or(game_port);
        let mut found = (self.host.as_str(), port).to_socket_addrs()?;
        let first = found.find_map(|address| match address {
            SocketAddr::V4(address) => Some(address),
            SocketAddr::V6(_) => None,
        });
        first.ok_or_else(|| io::Error::other("it has no IPv4 address"))
    }
}

impl FromStr for Advertise {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (host, port) = match text.trim().split(':').collect::<Vec<_>>()[..] {
            [host] => (host, None),
            [host, port] => {
                let port = port.parse().ok().filter(|port| *port != 0);
                (host, Some(port.ok_or("the port must be from 1 to 65535")?))
            }
            _ => return Err("the client can only be sent to an IPv4 address"),
        };
        if host.is_empty() {
            return Err("a host name or an IPv4 address is missing");
        }
        let host = host.to_owned();
        Ok(Self { host, port })
    }
}

impl fmt::Display for Advertise {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.host)?;
        self.port.map_or(Ok(()), |port| write!(f, ":{port}"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const PUBLIC: &str = "203.0.113.7:4000";
    const SAME_AGAIN: &str = "0.0.0.0:2593";

    /// Each row is the peer, the local address, and the answers with and without `--advertise`.
    fn check(in_container: bool, rows: &[[&str; 4]]) {
        for [peer, local, with, without] in rows {
            for (advertised, expected) in [(PUBLIC.parse().ok(), with), (None, without)] {
                let relay = Relay {
                    game_port: 2593,
                    advertised,
                    in_container,
                };
                let address = relay.address_for(peer.parse().unwrap(), local.parse().unwrap());
                assert_eq!(&address.to_string(), expected, "{peer} at {local}");
            }
        }
    }

    #[test]
    fn a_server_behind_a_home_router() {
        let (own, loopback) = ("192.168.1.5:2593", "127.0.0.1:2593");
        check(
            false,
            &[
                ["127.0.0.1", "127.0.0.1", loopback, loopback],
                ["192.168.1.20", "192.168.1.5", own, own],
                ["::ffff:192.168.1.20", "::ffff:192.168.1.5", own, own],
                ["198.51.100.9", "192.168.1.5", PUBLIC, SAME_AGAIN],
            ],
        );
    }

    #[test]
    fn a_server_with_a_public_address_and_a_vpn() {
        let (own, vpn) = ("203.0.113.8:2593", "100.64.0.1:2593");
        check(
            false,
            &[
                ["198.51.100.9", "203.0.113.8", PUBLIC, own],
                ["203.0.113.8", "203.0.113.8", own, own],
                ["100.101.2.3", "100.64.0.1", vpn, vpn],
            ],
        );
    }

    #[test]
    fn a_container_never_hands_out_its_bridge_address() {
        check(
            true,
            &[
                ["172.17.0.1", "172.17.0.2", PUBLIC, SAME_AGAIN],
                ["192.168.1.20", "172.17.0.2", PUBLIC, SAME_AGAIN],
                ["198.51.100.9", "172.17.0.2", PUBLIC, SAME_AGAIN],
            ],
        );
    }

    #[test]
    fn an_ipv6_client_comes_back_the_way_it_came() {
        check(
            false,
            &[
                ["::1", "::1", SAME_AGAIN, SAME_AGAIN],
                ["2001:db8::9", "2001:db8::1", PUBLIC, SAME_AGAIN],
            ],
        );
    }

    #[test]
    fn the_advertised_port_is_the_game_port_unless_given() {
        let resolve = |text: &str| text.parse::<Advertise>().unwrap().resolve(2595).unwrap();
        assert_eq!(resolve("203.0.113.7").to_string(), "203.0.113.7:2595");
        assert_eq!(resolve(" 203.0.113.7:4000 ").to_string(), PUBLIC);
        for text in ["", ":80", "host:", "host:0", "host:65536", "[::1]:80"] {
            assert!(text.parse::<Advertise>().is_err(), "{text}");
        }
    }
}

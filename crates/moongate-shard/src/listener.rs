//! Accepts clients. Every port serves both the log-in and the game.

use std::io;
use std::net::{IpAddr, SocketAddr, SocketAddrV4};
use std::sync::Arc;
use std::time::Duration;

use moongate_protocol::Encryption;
use moongate_values::AddressBlock;
use tokio::net::{TcpListener, TcpSocket, TcpStream};
use tokio::sync::Semaphore;
use tokio::task::JoinSet;

use crate::connection::Arrival;
use crate::inbox::{Inbox, Message};
use crate::options::Fixed;
use crate::relay::{self, Relay};
use crate::seats::Seats;
use crate::warnings::Sparing;
use crate::{StartError, ping, proxy};

/// After a restart, every player comes back at once.
const BACKLOG: u32 = 4096;
/// An error such as a lack of file descriptors would come again at once.
const PAUSE_AFTER_ERROR: Duration = Duration::from_millis(100);
const MAX_AWAITED_HEADERS: usize = 1024;

/// The ports that clients connect to, bound but not yet served.
pub(crate) struct Listeners {
    sockets: Vec<TcpListener>,
    pub address: SocketAddr,
    relay: Relay,
}

impl Listeners {
    pub(crate) fn bind(fixed: &Fixed) -> Result<Self, StartError> {
        let mut sockets = Vec::new();
        let mut listen = |address| {
            let socket = bind(address).map_err(|cause| StartError::Listen { address, cause })?;
            let bound = socket.local_addr()?;
            sockets.push(socket);
            Ok::<_, StartError>(bound)
        };
        let address = listen(fixed.listen)?;
        let game_port = match fixed.game_port {
            Some(port) => listen(SocketAddr::new(address.ip(), port))?.port(),
            None => address.port(),
        };
        let advertised = fixed.advertised(game_port)?;
        if let Some(advertised) = advertised {
            tracing::info!("outside players are sent to {advertised}");
        }
        let relay = Relay {
            game_port,
            advertised,
            in_container: relay::in_container(),
        };
        Ok(Self {
            sockets,
            address,
            relay,
        })
    }

    /// The one address to which a login node sends all players of this realm.
    pub(crate) fn realm_address(&self) -> Result<SocketAddrV4, StartError> {
        match (self.relay.advertised, self.address) {
            (Some(advertised), _) => Ok(advertised),
            (None, SocketAddr::V4(own)) if !own.ip().is_unspecified() => Ok(own),
            _ => Err(StartError::UnknownWay(self.address)),
        }
    }

    /// The tasks end once the game has stopped.
    pub(crate) async fn serve(self, fixed: &Fixed, inbox: Inbox) -> JoinSet<()> {
        let gate = Arc::new(Gate {
            inbox: inbox.clone(),
            relay: self.relay,
            seats: Seats::new(fixed.max_connections, fixed.max_connections_per_address),
            encryption: fixed.encryption,
            proxies: fixed.proxies.clone(),
            awaited_headers: Semaphore::new(MAX_AWAITED_HEADERS),
            warnings: Sparing::default(),
        });
        let sockets = self.sockets.into_iter();
        let mut tasks: JoinSet<()> = sockets.map(|port| Arc::clone(&gate).serve(port)).collect();
        if let Some(port) = fixed.ping_port
            && let Some(socket) = ping::bind(SocketAddr::new(self.address.ip(), port)).await
        {
            tasks.spawn(async move {
                tokio::select! {
                    () = ping::echo(socket) => {}
                    () = inbox.closed() => {}
                }
            });
        }
        tasks
    }
}

fn bind(address: SocketAddr) -> io::Result<TcpListener> {
    let socket = match address {
        SocketAddr::V4(_) => TcpSocket::new_v4()?,
        SocketAddr::V6(_) => TcpSocket::new_v6()?,
    };
    // Unix needs this to restart at once; on Windows it would let others take the port.
    socket.set_reuseaddr(cfg!(unix))?;
    socket.bind(address)?;
    socket.listen(BACKLOG)
}

/// What the listeners share.
struct Gate {
    inbox: Inbox,
    relay: Relay,
    seats: Arc<Seats>,
    encryption: Encryption,
    proxies: Vec<AddressBlock>,
    awaited_headers: Semaphore,
    warnings: Sparing,
}

impl Gate {
    async fn serve(self: Arc<Self>, listener: TcpListener) {
        loop {
            let accepted = tokio::select! {
                accepted = listener.accept() => accepted,
                () = self.inbox.closed() => break,
            };
            match accepted.map(|(socket, peer)| (socket, peer.ip().to_canonical())) {
                Ok((socket, peer)) if self.proxies.iter().any(|it| it.contains(peer)) => {
                    tokio::spawn(Arc::clone(&self).admit_proxied(socket, peer));
                }
                Ok((socket, peer)) => {
                    // This fails only on a socket that the peer has reset already.
                    if let Ok(local) = socket.local_addr() {
                        let relay = self.relay.address_for(peer, local.ip());
                        self.admit(socket, peer, relay).await;
                    }
                }
                Err(error) => {
                    (self.warnings).warn(format_args!("cannot accept connections: {error}"));
                    tokio::time::sleep(PAUSE_AFTER_ERROR).await;
                }
            }
        }
    }

    async fn admit_proxied(self: Arc<Self>, mut socket: TcpStream, proxy: IpAddr) {
        let client = match self.awaited_headers.try_acquire() {
            Ok(_place) => proxy::client_behind(&mut socket).await,
            Err(_) => Err("too many PROXY headers are outstanding".to_owned()),
        };
        match client {
            Ok(Some(peer)) => self.admit(socket, peer, self.relay.through_a_proxy()).await,
            Ok(None) => {}
            Err(cause) => (self.warnings).warn(format_args!("refused the proxy {proxy}: {cause}")),
        }
    }

    async fn admit(&self, socket: TcpStream, peer: IpAddr, relay: SocketAddrV4) {
        let seat = match self.seats.take(peer) {
            Ok(seat) => seat,
            Err(cause) => {
                return (self.warnings)
                    .warn(format_args!("refused a connection from {peer}: {cause}"));
            }
        };
        if let Ok(socket) = socket.set_nodelay(true).and_then(|()| socket.into_std()) {
            let arrival = Arrival {
                socket: mio::net::TcpStream::from_std(socket),
                peer,
                relay,
                seat,
                encryption: self.encryption,
            };
            self.inbox.send(Message::Arrived(arrival)).await;
        }
    }
}

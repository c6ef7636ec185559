//! Accepts clients. Every port serves both the log-in and the game.

use std::io;
use std::net::SocketAddr;
use std::sync::Arc;
use std::time::{Duration, Instant};

use tokio::net::{TcpListener, TcpSocket, TcpStream};
use tokio::task::JoinSet;

use crate::StartError;
use crate::connection::Arrival;
use crate::inbox::{Inbox, Message};
use crate::options::Fixed;
use crate::relay::{self, Relay};
use crate::seats::Seats;

/// After a restart, every player comes back at once.
const BACKLOG: u32 = 4096;
/// An error such as a lack of file descriptors would come again at once.
const PAUSE_AFTER_ERROR: Duration = Duration::from_millis(100);
const WARN_EVERY: Duration = Duration::from_secs(30);

/// The ports that clients connect to, bound but not yet served.
pub(crate) struct Listeners {
    sockets: Vec<TcpListener>,
    pub address: SocketAddr,
    relay: Relay,
    seats: Arc<Seats>,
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
        let seats = Seats::new(fixed.max_connections, fixed.max_connections_per_address);
        Ok(Self {
            sockets,
            address,
            relay,
            seats,
        })
    }

    /// The tasks end once the game has stopped.
    pub(crate) fn serve(self, inbox: Inbox) -> JoinSet<()> {
        let gate = Arc::new(Gate {
            inbox,
            relay: self.relay,
            seats: self.seats,
        });
        let sockets = self.sockets.into_iter();
        sockets.map(|port| Arc::clone(&gate).serve(port)).collect()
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
}

impl Gate {
    async fn serve(self: Arc<Self>, listener: TcpListener) {
        let mut last_warning: Option<Instant> = None;
        loop {
            let accepted = tokio::select! {
                accepted = listener.accept() => accepted,
                () = self.inbox.closed() => break,
            };
            let outcome = match accepted {
                Ok((socket, peer)) => self.admit(socket, peer).await,
                Err(error) => {
                    tokio::time::sleep(PAUSE_AFTER_ERROR).await;
                    Err(format!("cannot accept connections: {error}"))
                }
            };
            if let Err(warning) = outcome
                && last_warning.is_none_or(|at| at.elapsed() >= WARN_EVERY)
            {
                last_warning = Some(Instant::now());
                tracing::warn!("{warning}");
            }
        }
    }

    async fn admit(&self, socket: TcpStream, peer: SocketAddr) -> Result<(), String> {
        let peer = peer.ip().to_canonical();
        let seat = self.seats.take(peer);
        let seat = seat.map_err(|cause| format!("refused a connection from {peer}: {cause}"))?;
        // These fail only on a socket that the peer has reset already.
        let prepared = (
            socket.local_addr(),
            socket.set_nodelay(true),
            socket.into_std(),
        );
        let (Ok(local), Ok(()), Ok(socket)) = prepared else {
            return Ok(());
        };
        let arrival = Arrival {
            socket: mio::net::TcpStream::from_std(socket),
            peer,
            relay: self.relay.address_for(peer, local.ip()),
            seat,
        };
        self.inbox.send(Message::Arrived(arrival)).await;
        Ok(())
    }
}

//! One client's socket, from the first byte to the close.

use std::io;
use std::net::{IpAddr, SocketAddrV4};
use std::time::{Duration, Instant};

use moongate_game::{ConnectionId, Input};
use moongate_protocol::{ClientDecoder, DecodeError};
use tokio::io::AsyncReadExt;
use tokio::net::TcpStream;
use tokio::net::tcp::ReadHalf;
use tokio::time::{sleep, timeout};

use crate::inbox::{Inbox, Message};
use crate::outbox;
use crate::pace::Pace;

const READ_BYTES: usize = 1024;

/// Closing a socket that has unread bytes resets it, which can destroy what we sent last. So the
/// client gets this long to close first.
const LINGER: Duration = Duration::from_secs(1);
const LINGER_BYTES: u64 = 64 << 10;

pub(crate) struct Connection {
    pub id: ConnectionId,
    pub peer: IpAddr,
    pub relay: SocketAddrV4,
    pub inbox: Inbox,
}

#[derive(Debug, thiserror::Error)]
enum Broken {
    #[error(transparent)]
    Socket(#[from] io::Error),
    #[error(transparent)]
    Packet(#[from] DecodeError),
}

impl Connection {
    pub(crate) async fn serve(self, mut socket: TcpStream) {
        let (sender, outbox) = outbox::channel();
        let opened = Message::Opened {
            connection: self.id,
            peer: self.peer,
            relay: self.relay,
            outbox: sender,
        };
        self.inbox.send(opened).await;

        let (mut reader, writer) = socket.split();
        let (result, closed_by_us) = tokio::select! {
            read = self.read(&mut reader) => (read, false),
            written = outbox.write_to(writer) => (written.map_err(Broken::Socket), true),
        };
        self.inbox.input(Input::Disconnected(self.id)).await;
        match result {
            Err(cause) => tracing::debug!("closed the connection from {}: {cause}", self.peer),
            Ok(()) if closed_by_us => {
                let (mut rest, mut sink) = (reader.take(LINGER_BYTES), tokio::io::sink());
                let _ = timeout(LINGER, tokio::io::copy(&mut rest, &mut sink)).await;
            }
            Ok(()) => {}
        }
    }

    /// Hands packets to the game until the client closes.
    async fn read(&self, socket: &mut ReadHalf<'_>) -> Result<(), Broken> {
        let mut decoder = ClientDecoder::new();
        let mut pace = Pace::new(Instant::now());
        let mut buffer = [0; READ_BYTES];
        loop {
            let length = socket.read(&mut buffer).await?;
            if length == 0 {
                return Ok(());
            }
            decoder.feed(&buffer[..length]);
            let mut packets = 0;
            while let Some(packet) = decoder.next_packet()? {
                self.inbox.input(Input::Packet(self.id, packet)).await;
                packets += 1;
            }
            let wait = pace.charge(Instant::now(), packets, length);
            if !wait.is_zero() {
                sleep(wait).await;
            }
        }
    }
}

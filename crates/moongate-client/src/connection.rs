//! Drives a [`Client`] over a blocking socket.

use std::io::{self, ErrorKind, Read, Write};
use std::net::{SocketAddr, TcpStream};
use std::ops::{Deref, DerefMut};
use std::time::{Duration, Instant};

use moongate_protocol::{DecodeError, Relay};

use crate::{Client, NewCharacter, Refusal, Stage};

/// A [`Client`] on a socket, to which it dereferences.
///
/// Bytes move only inside [`flush`](Self::flush) and the calls that wait. Dropping it closes the
/// socket.
#[derive(Debug)]
pub struct Connection {
    client: Client,
    stream: TcpStream,
    address: SocketAddr,
}

#[derive(Debug, thiserror::Error)]
pub enum ConnectionError {
    #[error("the server refused: {0:?}")]
    Refused(Refusal),
    #[error("the server closed the connection")]
    Closed,
    #[error("nothing fitting came within {waited:?}; the last message was {last_message:?}")]
    Timeout {
        waited: Duration,
        last_message: Option<String>,
    },
    #[error("the server relays to {0}, but the password is only sent to the host that was named")]
    RelayElsewhere(SocketAddr),
    #[error(transparent)]
    Decode(#[from] DecodeError),
    #[error(transparent)]
    Io(io::Error),
}

impl From<io::Error> for ConnectionError {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            ErrorKind::BrokenPipe | ErrorKind::ConnectionReset | ErrorKind::ConnectionAborted => {
                Self::Closed
            }
            _ => Self::Io(error),
        }
    }
}

impl Connection {
    /// How long the calls that take no timeout wait.
    pub const PATIENCE: Duration = Duration::from_secs(30);

    /// Opens the first connection for a client that has not sent anything yet.
    pub fn connect(address: SocketAddr, client: Client) -> Result<Self, ConnectionError> {
        Ok(Self {
            client,
            stream: open(address)?,
            address,
        })
    }

    /// Logs in, as far as the character list.
    pub fn log_in(
        address: SocketAddr,
        account: &str,
        password: &str,
    ) -> Result<Self, ConnectionError> {
        let mut connection = Self::connect(address, Client::new(account, password))?;
        connection.reach(Stage::CharacterList)?;
        Ok(connection)
    }

    /// Logs in and plays the character of that name, which is created if there is none. Returns
    /// once the server has answered what a client asks on arrival.
    pub fn enter(
        address: SocketAddr,
        account: &str,
        password: &str,
        character: impl Into<NewCharacter>,
    ) -> Result<Self, ConnectionError> {
        let mut connection = Self::log_in(address, account, password)?;
        connection.client.enter(character);
        connection.reach(Stage::InWorld)?;
        connection.sync()?;
        Ok(connection)
    }

    /// Waits for a stage, or for the refusal that keeps the client from it.
    pub fn reach(&mut self, stage: Stage) -> Result<(), ConnectionError> {
        self.wait_until(
            |c| c.stage() == stage || c.refusal().is_some(),
            Self::PATIENCE,
        )?;
        self.client
            .refusal()
            .map_or(Ok(()), |refusal| Err(ConnectionError::Refused(refusal)))
    }

    /// Waits for the echo of a ping. A server that answers in order has then answered all before it.
    pub fn sync(&mut self) -> Result<(), ConnectionError> {
        self.client.ping();
        self.wait_until(|client| !client.awaits_echo(), Self::PATIENCE)
    }

    /// Exchanges bytes until `condition` holds.
    pub fn wait_until(
        &mut self,
        mut condition: impl FnMut(&Client) -> bool,
        timeout: Duration,
    ) -> Result<(), ConnectionError> {
        let start = Instant::now();
        loop {
            // A server may close right after the awaited packet, so the condition comes first.
            let sent = self.flush();
            if condition(&self.client) {
                return Ok(());
            }
            let left = timeout.saturating_sub(start.elapsed());
            if left.is_zero() {
                sent?;
                let last_message = self.client.view().last_message().map(str::to_owned);
                return Err(ConnectionError::Timeout {
                    waited: timeout,
                    last_message,
                });
            }
            // After a close, what the server said last may still be unread.
            if !matches!(sent, Err(ConnectionError::Closed)) {
                sent?;
            }
            self.read(left)?;
        }
    }

    /// Takes in what the server still sends, until it closes the connection.
    pub fn wait_for_close(&mut self, timeout: Duration) -> Result<(), ConnectionError> {
        match self.wait_until(|_| false, timeout) {
            Err(ConnectionError::Closed) => Ok(()),
            other => other,
        }
    }

    /// Sends what the client has queued.
    pub fn flush(&mut self) -> Result<(), ConnectionError> {
        Ok(self.stream.write_all(&self.client.take_outgoing())?)
    }

    fn read(&mut self, timeout: Duration) -> Result<(), ConnectionError> {
        let mut bytes = [0; 4096];
        self.stream.set_read_timeout(Some(timeout))?;
        match self.stream.read(&mut bytes) {
            Ok(0) => return Err(ConnectionError::Closed),
            Ok(count) => self.client.receive(&bytes[..count])?,
            Err(error) => match error.kind() {
                ErrorKind::WouldBlock | ErrorKind::TimedOut | ErrorKind::Interrupted => {}
                _ => return Err(error.into()),
            },
        }
        self.client
            .take_relay()
            .map_or(Ok(()), |relay| self.follow(relay))
    }

    fn follow(&mut self, relay: Relay) -> Result<(), ConnectionError> {
        let mut address = self.address;
        if !relay.address.is_unspecified() {
            address = SocketAddr::from((relay.address, relay.port));
        }
        let (from, to) = (
            self.address.ip().to_canonical(),
            address.ip().to_canonical(),
        );
        if from != to && !(from.is_loopback() && to.is_loopback()) {
            return Err(ConnectionError::RelayElsewhere(address));
        }
        self.stream = open(address)?;
        Ok(())
    }
}

fn open(address: SocketAddr) -> io::Result<TcpStream> {
    let stream = TcpStream::connect_timeout(&address, Connection::PATIENCE)?;
    stream.set_nodelay(true)?;
    stream.set_write_timeout(Some(Connection::PATIENCE))?;
    Ok(stream)
}

impl Deref for Connection {
    type Target = Client;

    fn deref(&self) -> &Client {
        &self.client
    }
}

impl DerefMut for Connection {
    fn deref_mut(&mut self) -> &mut Client {
        &mut self.client
    }
}

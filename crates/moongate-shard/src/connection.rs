//! One client's socket, from the first byte to the close. No call here waits.

use std::collections::VecDeque;
use std::io::{self, ErrorKind, Read, Write};
use std::mem;
use std::net::{IpAddr, Shutdown, SocketAddrV4};
use std::time::{Duration, Instant};

use mio::net::TcpStream;
use moongate_protocol::{ClientDecoder, ClientPacket, DecodeError, Encryption};

use crate::pace::Pace;
use crate::seats::Seat;

/// The most that one client has read in its turn.
const READ_BYTES: usize = 512;
const KEPT_CAPACITY: usize = 8 << 10;

/// A socket that a listener has admitted.
pub(crate) struct Arrival {
    pub socket: TcpStream,
    pub peer: IpAddr,
    pub relay: SocketAddrV4,
    pub seat: Seat,
    pub encryption: Encryption,
}

pub(crate) struct Connection {
    socket: TcpStream,
    pub peer: IpAddr,
    decoder: ClientDecoder,
    pace: Pace,
    /// Kept for its room, if the connection is encrypted.
    encrypted: Vec<u8>,
    /// What the system would not take yet.
    backlog: VecDeque<u8>,
    /// The system announces this once, maybe before the last bytes have been read.
    pub has_hung_up: bool,
    is_closing: bool,
    _seat: Seat,
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum Broken {
    #[error("the client hung up")]
    HungUp,
    #[error("it does not read what it is sent")]
    Deaf,
    #[error("it did not hang up in time")]
    Lingering,
    #[error(transparent)]
    Socket(#[from] io::Error),
    #[error(transparent)]
    Packet(#[from] DecodeError),
}

/// When to read again.
pub(crate) enum NextRead {
    OnNotice,
    Soon,
    /// The client is past its rate.
    After(Duration),
}

impl Connection {
    pub(crate) fn new(arrival: Arrival, now: Instant) -> Self {
        Self {
            socket: arrival.socket,
            peer: arrival.peer,
            decoder: ClientDecoder::with_encryption(arrival.encryption),
            pace: Pace::new(now),
            encrypted: Vec::new(),
            backlog: VecDeque::new(),
            has_hung_up: false,
            is_closing: false,
            _seat: arrival.seat,
        }
    }

    /// Reads once. What a closing connection still sends is thrown away.
    pub(crate) fn read(
        &mut self,
        now: Instant,
        mut deliver: impl FnMut(ClientPacket),
    ) -> Result<NextRead, Broken> {
        let mut buffer = [0; READ_BYTES];
        let length = match self.socket.read(&mut buffer) {
            Ok(0) => return Err(Broken::HungUp),
            Ok(length) => length,
            Err(error) if error.kind() == ErrorKind::WouldBlock => return Ok(NextRead::OnNotice),
            Err(error) if error.kind() == ErrorKind::Interrupted => return Ok(NextRead::Soon),
            Err(error) => return Err(error.into()),
        };
        let mut packets = 0;
        if !self.is_closing {
            self.decoder.feed(&buffer[..length]);
            while let Some(packet) = self.decoder.next_packet()? {
                deliver(packet);
                packets += 1;
            }
        }
        // Windows gives no further notice until a read has found nothing.
        let is_drained = cfg!(unix) && length < READ_BYTES && !self.has_hung_up;
        Ok(match self.pace.charge(now, packets, length) {
            Duration::ZERO if is_drained => NextRead::OnNotice,
            Duration::ZERO => NextRead::Soon,
            wait => NextRead::After(wait),
        })
    }

    /// Writes what the system takes, and keeps the rest for [`Self::catch_up`].
    pub(crate) fn write(&mut self, bytes: &[u8]) -> io::Result<()> {
        let bytes = match self.decoder.answer_keystream() {
            Some(keystream) => {
                bytes.clone_into(&mut self.encrypted);
                keystream.apply(&mut self.encrypted);
                &self.encrypted
            }
            None => bytes,
        };
        let taken = match self.backlog.is_empty() {
            true => write_what_fits(&self.socket, bytes)?,
            false => 0,
        };
        self.backlog.extend(&bytes[taken..]);
        self.encrypted.clear();
        self.encrypted.shrink_to(KEPT_CAPACITY);
        Ok(())
    }

    /// Goes on writing, now that the system has room.
    pub(crate) fn catch_up(&mut self) -> io::Result<()> {
        if self.backlog.is_empty() {
            return Ok(());
        }
        let taken = write_what_fits(&self.socket, self.backlog.make_contiguous())?;
        self.backlog.drain(..taken);
        if self.backlog.is_empty() {
            self.backlog.shrink_to_fit();
        }
        self.hang_up_if_done()
    }

    pub(crate) fn backlog(&self) -> usize {
        self.backlog.len()
    }

    /// Hangs up once the backlog is written. The socket stays open until the client does the same,
    /// since closing one with unread bytes resets it, which can destroy what was sent last.
    pub(crate) fn begin_close(&mut self) -> io::Result<()> {
        // On macOS a second hang-up is an error.
        match mem::replace(&mut self.is_closing, true) {
            true => Ok(()),
            false => self.hang_up_if_done(),
        }
    }

    fn hang_up_if_done(&self) -> io::Result<()> {
        match self.is_closing && self.backlog.is_empty() {
            true => self.socket.shutdown(Shutdown::Write),
            false => Ok(()),
        }
    }
}

fn write_what_fits(mut socket: &TcpStream, bytes: &[u8]) -> io::Result<usize> {
    let mut taken = 0;
    while taken < bytes.len() {
        match socket.write(&bytes[taken..]) {
            Ok(0) => return Err(ErrorKind::WriteZero.into()),
            Ok(length) => taken += length,
            Err(error) if error.kind() == ErrorKind::WouldBlock => break,
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            Err(error) => return Err(error),
        }
    }
    Ok(taken)
}

//! Every client's socket, served by the game thread itself: handing a step to another thread and
//! back would cost more than the step.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};
use std::io;
use std::sync::Arc;
use std::time::{Duration, Instant};

use mio::{Events, Interest, Poll, Token, Waker};
use moongate_game::ConnectionId;
use moongate_protocol::DecodeError::{Encrypted, OtherKeys, Unencrypted};
use moongate_protocol::{ClientPacket, Layouts, LoginRefusal, ServerPacket};
use rustc_hash::FxHashMap;

use crate::connection::{Arrival, Broken, Connection, NextRead};
use crate::warnings::Sparing;

const WAKER: Token = Token(0);
const EVENTS_AT_ONCE: usize = 1024;

/// A client that is this far behind, beyond what the system buffers, is not reading.
const MAX_BACKLOG: usize = 2 << 20;
/// While all backlogs together are past this, far less is put up with.
const MAX_OF_ALL_BACKLOGS: usize = 128 << 20;
const MAX_BACKLOG_WHEN_SHORT: usize = 16 << 10;

/// How long a client has to hang up in its turn, and how much longer if it has a backlog to read.
const LINGER: Duration = Duration::from_secs(1);
const FLUSH_TIME: Duration = Duration::from_secs(5);

pub(crate) struct Sockets {
    poll: Poll,
    events: Events,
    /// Kept as long as the poll, or it could lose a wake-up.
    waker: Arc<Waker>,
    open: FxHashMap<ConnectionId, Slot>,
    last_token: usize,
    readable: VecDeque<ConnectionId>,
    alarms: BinaryHeap<Reverse<(Instant, ConnectionId, Alarm)>>,
    all_backlogs: usize,
    /// Those that have gone, until the game has been told.
    ended: VecDeque<ConnectionId>,
    warnings: Sparing,
}

struct Slot {
    connection: Connection,
    /// Whether it is among the readable, or will be at its alarm.
    is_read_planned: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Alarm {
    Read,
    GiveUp,
}

impl Sockets {
    pub(crate) fn new() -> io::Result<Self> {
        let poll = Poll::new()?;
        Ok(Self {
            waker: Arc::new(Waker::new(poll.registry(), WAKER)?),
            poll,
            events: Events::with_capacity(EVENTS_AT_ONCE),
            open: FxHashMap::default(),
            last_token: WAKER.0,
            readable: VecDeque::new(),
            alarms: BinaryHeap::new(),
            all_backlogs: 0,
            ended: VecDeque::new(),
            warnings: Sparing::default(),
        })
    }

    /// Ends a [`Self::wait`] from another thread.
    pub(crate) fn waker(&self) -> Arc<Waker> {
        Arc::clone(&self.waker)
    }

    pub(crate) fn admit(&mut self, mut arrival: Arrival, now: Instant) -> io::Result<ConnectionId> {
        self.last_token += 1;
        let (token, both) = (
            Token(self.last_token),
            Interest::READABLE | Interest::WRITABLE,
        );
        (self.poll.registry()).register(&mut arrival.socket, token, both)?;
        let slot = Slot {
            connection: Connection::new(arrival, now),
            is_read_planned: false,
        };
        self.open.insert(id_of(token), slot);
        Ok(id_of(token))
    }

    /// Waits until there is something to read, or at most until `deadline`, and writes backlogs.
    pub(crate) fn wait(&mut self, deadline: Instant) {
        let alarm = self.alarms.peek().map(|Reverse((at, ..))| *at);
        let patience = match self.readable.is_empty() && self.ended.is_empty() {
            true => (alarm.unwrap_or(deadline).min(deadline)).duration_since(Instant::now()),
            false => Duration::ZERO,
        };
        if let Err(error) = self.poll.poll(&mut self.events, Some(patience)) {
            assert_eq!(error.kind(), io::ErrorKind::Interrupted, "{error}");
        }
        let mut backlogged = Vec::new();
        for event in &self.events {
            let id = id_of(event.token());
            let Some(slot) = self.open.get_mut(&id) else {
                continue;
            };
            let has_hung_up = event.is_read_closed() || event.is_error();
            slot.connection.has_hung_up |= has_hung_up;
            if (event.is_readable() || has_hung_up) && !slot.is_read_planned {
                slot.is_read_planned = true;
                self.readable.push_back(id);
            }
            if event.is_writable() && slot.connection.backlog() > 0 {
                backlogged.push(id);
            }
        }
        for id in backlogged {
            self.write_with(id, Connection::catch_up);
        }
        self.ring_alarms(Instant::now());
    }

    /// Reads from the client that has waited longest, if any waits, and says which it was.
    pub(crate) fn read_next(
        &mut self,
        now: Instant,
        mut deliver: impl FnMut(ConnectionId, ClientPacket),
    ) -> Option<ConnectionId> {
        let id = self.readable.pop_front()?;
        if let Some(slot) = self.open.get_mut(&id) {
            match slot.connection.read(now, |packet| deliver(id, packet)) {
                Ok(NextRead::OnNotice) => slot.is_read_planned = false,
                Ok(NextRead::Soon) => self.readable.push_back(id),
                Ok(NextRead::After(wait)) => self.set_alarm(now + wait, id, Alarm::Read),
                Err(Broken::Packet(cause @ (Encrypted | Unencrypted | OtherKeys(_)))) => {
                    let peer = slot.connection.peer;
                    (self.warnings).warn(format_args!("refused a log-in from {peer}: {cause}"));
                    self.refuse(id, now);
                }
                Err(cause) => self.end(id, &cause),
            }
        }
        Some(id)
    }

    /// Never waits. A client that is too far behind is given up.
    pub(crate) fn write(&mut self, id: ConnectionId, bytes: &[u8]) {
        let limit = match self.all_backlogs > MAX_OF_ALL_BACKLOGS {
            true => MAX_BACKLOG_WHEN_SHORT,
            false => MAX_BACKLOG,
        };
        if self.write_with(id, |connection| connection.write(bytes)) > limit {
            self.end(id, &Broken::Deaf);
        }
    }

    /// Ends a connection once what it was sent has been written.
    pub(crate) fn close(&mut self, id: ConnectionId, now: Instant) {
        let patience = match self.write_with(id, Connection::begin_close) {
            0 => LINGER,
            _ => LINGER + FLUSH_TIME,
        };
        self.set_alarm(now + patience, id, Alarm::GiveUp);
    }

    pub(crate) fn poll_ended(&mut self) -> Option<ConnectionId> {
        self.ended.pop_front()
    }

    /// Closes every connection, and waits until they are gone.
    pub(crate) fn finish(mut self) {
        for id in self.open.keys().copied().collect::<Vec<_>>() {
            self.close(id, Instant::now());
        }
        while !self.open.is_empty() {
            self.ended.clear();
            self.wait(Instant::now() + LINGER);
            while self.read_next(Instant::now(), |_, _| ()).is_some() {}
        }
    }

    /// Tells a client whose log-in cannot be read so, and goes on reading until it hangs up.
    fn refuse(&mut self, id: ConnectionId, now: Instant) {
        let (refusal, mut bytes) = (
            ServerPacket::from(LoginRefusal::CommunicationProblem),
            Vec::new(),
        );
        refusal.encode(Layouts::NEWEST, &mut bytes);
        self.write(id, &bytes);
        self.close(id, now);
        self.readable.push_back(id);
    }

    /// Returns the backlog that is left.
    fn write_with(
        &mut self,
        id: ConnectionId,
        write: impl FnOnce(&mut Connection) -> io::Result<()>,
    ) -> usize {
        let Some(Slot { connection, .. }) = self.open.get_mut(&id) else {
            return 0;
        };
        self.all_backlogs -= connection.backlog();
        let (result, backlog) = (write(connection), connection.backlog());
        self.all_backlogs += backlog;
        if let Err(error) = result {
            self.end(id, &error.into());
        }
        backlog
    }

    fn set_alarm(&mut self, at: Instant, id: ConnectionId, alarm: Alarm) {
        self.alarms.push(Reverse((at, id, alarm)));
    }

    fn ring_alarms(&mut self, now: Instant) {
        while let Some(&Reverse((at, id, alarm))) = self.alarms.peek()
            && at <= now
        {
            self.alarms.pop();
            match alarm {
                Alarm::Read => self.readable.push_back(id),
                Alarm::GiveUp => self.end(id, &Broken::Lingering),
            }
        }
    }

    fn end(&mut self, id: ConnectionId, cause: &Broken) {
        let Some(Slot { connection, .. }) = self.open.remove(&id) else {
            return;
        };
        self.all_backlogs -= connection.backlog();
        self.ended.push_back(id);
        if !matches!(cause, Broken::HungUp) {
            tracing::debug!("closed the connection from {}: {cause}", connection.peer);
        }
    }
}

fn id_of(token: Token) -> ConnectionId {
    ConnectionId(token.0 as u64)
}

#[cfg(test)]
mod tests;

//! The bytes that wait between the game thread and one socket.

use std::io;
use std::mem;
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::Duration;

use tokio::io::{AsyncWrite, AsyncWriteExt};
use tokio::sync::Notify;

/// A client that is this far behind, beyond what the system buffers, is not reading.
const MAX_UNWRITTEN_BYTES: usize = 2 << 20;
/// How long the last bytes of a closing connection may take.
const FLUSH_TIME: Duration = Duration::from_secs(5);
/// Room that a burst needed beyond this is given back.
const KEPT_CAPACITY: usize = 4 << 10;

/// The game's end. Dropping it ends the connection, once what was pushed has been written.
pub(crate) struct Sender(Arc<Outbox>);

/// The socket's end.
#[derive(Default)]
pub(crate) struct Outbox {
    state: Mutex<State>,
    changed: Notify,
    ended: Notify,
}

#[derive(Default)]
struct State {
    waiting: Vec<u8>,
    being_written: usize,
    end: Option<End>,
}

#[derive(Clone, Copy, PartialEq)]
enum End {
    Closed,
    Overflowed,
}

pub(crate) fn channel() -> (Sender, Arc<Outbox>) {
    let outbox = Arc::new(Outbox::default());
    (Sender(Arc::clone(&outbox)), outbox)
}

impl Sender {
    /// Never waits. Past the budget, the connection is given up.
    pub(crate) fn push(&self, bytes: &[u8]) {
        let mut state = self.0.state();
        if state.end.is_some() {
            return;
        }
        if state.being_written + state.waiting.len() + bytes.len() > MAX_UNWRITTEN_BYTES {
            drop(state);
            return self.0.end(End::Overflowed);
        }
        state.waiting.extend_from_slice(bytes);
        drop(state);
        self.0.changed.notify_one();
    }
}

impl Drop for Sender {
    fn drop(&mut self) {
        self.0.end(End::Closed);
    }
}

impl Outbox {
    /// Writes until the outbox is closed and empty, or the client stops reading.
    pub(crate) async fn write_to(&self, socket: impl AsyncWrite + Unpin) -> io::Result<()> {
        tokio::select! {
            biased;
            () = self.given_up() => {
                Err(io::Error::new(io::ErrorKind::TimedOut, "it does not read what it is sent"))
            }
            result = self.write_all(socket) => result,
        }
    }

    async fn write_all(&self, mut socket: impl AsyncWrite + Unpin) -> io::Result<()> {
        let mut batch = Vec::new();
        loop {
            let end = {
                let mut state = self.state();
                mem::swap(&mut state.waiting, &mut batch);
                state.being_written = batch.len();
                state.end
            };
            if !batch.is_empty() {
                socket.write_all(&batch).await?;
                batch.clear();
                batch.shrink_to(KEPT_CAPACITY);
            } else if end.is_some() {
                return socket.shutdown().await;
            } else {
                self.changed.notified().await;
            }
        }
    }

    async fn given_up(&self) {
        self.ended.notified().await;
        if self.state().end == Some(End::Closed) {
            tokio::time::sleep(FLUSH_TIME).await;
        }
    }

    fn end(&self, end: End) {
        self.state().end.get_or_insert(end);
        self.ended.notify_one();
        self.changed.notify_one();
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().expect("copying bytes does not panic")
    }
}

#[cfg(test)]
mod tests {
    use tokio::io::duplex;
    use tokio::time::Instant;

    use super::*;

    #[tokio::test]
    async fn the_reason_is_written_before_the_close() {
        let ((sender, outbox), mut written) = (channel(), Vec::new());
        sender.push(b"go ");
        sender.push(b"away");
        drop(sender);
        outbox.write_to(&mut written).await.unwrap();
        assert_eq!(written, b"go away");
    }

    #[tokio::test(start_paused = true)]
    async fn a_client_that_does_not_read_is_dropped_at_the_budget() {
        let ((sender, outbox), (socket, _client)) = (channel(), duplex(64));
        let mut pushed = 0;
        let game = async {
            loop {
                sender.push(&[0; 1 << 16]);
                pushed += 1 << 16;
                tokio::time::sleep(Duration::from_millis(1)).await;
            }
        };
        tokio::select! {
            result = outbox.write_to(socket) => assert!(result.is_err()),
            () = game => {}
        }
        assert_eq!(pushed, MAX_UNWRITTEN_BYTES + (1 << 16));
    }

    #[tokio::test(start_paused = true)]
    async fn a_close_does_not_wait_for_ever_on_such_a_client() {
        let ((sender, outbox), (socket, _client)) = (channel(), duplex(64));
        sender.push(&[0; 100]);
        drop(sender);
        let start = Instant::now();
        assert!(outbox.write_to(socket).await.is_err());
        assert_eq!(start.elapsed(), FLUSH_TIME);
    }
}

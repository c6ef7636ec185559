//! The one queue into the game thread.

use std::net::{IpAddr, SocketAddrV4};

use moongate_game::{ConnectionId, Input, Reply};
use tokio::sync::{mpsc, oneshot};

use crate::outbox;

/// When it is full, senders wait in turn and sockets go unread.
const CAPACITY: usize = 4096;

pub(crate) enum Message {
    Input(Input),
    Opened {
        connection: ConnectionId,
        peer: IpAddr,
        relay: SocketAddrV4,
        outbox: outbox::Sender,
    },
    /// An input that the game answers, to be made with the number of its reply.
    Question(Box<dyn FnOnce(u64) -> Input + Send>, oneshot::Sender<Reply>),
}

/// What is sent after the game has stopped is dropped.
#[derive(Clone)]
pub(crate) struct Inbox(mpsc::Sender<Message>);

impl Inbox {
    pub(crate) fn new() -> (Self, mpsc::Receiver<Message>) {
        let (sender, receiver) = mpsc::channel(CAPACITY);
        (Self(sender), receiver)
    }

    pub(crate) async fn send(&self, message: Message) {
        let _ = self.0.send(message).await;
    }

    pub(crate) async fn input(&self, input: Input) {
        self.send(Message::Input(input)).await;
    }

    pub(crate) async fn ask(&self, input: impl FnOnce(u64) -> Input + Send + 'static) -> Reply {
        let (caller, reply) = oneshot::channel();
        self.send(Message::Question(Box::new(input), caller)).await;
        let stopped = |_| Err("The server stopped before it answered.".into());
        reply.await.unwrap_or_else(stopped)
    }

    pub(crate) fn blocking_input(&self, input: Input) {
        let _ = self.0.blocking_send(Message::Input(input));
    }

    /// Waits until the game has stopped.
    pub(crate) async fn closed(&self) {
        self.0.closed().await;
    }
}

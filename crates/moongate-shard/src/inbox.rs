//! The queue into the game thread for all that does not come from a client's socket.

use std::sync::Arc;

use mio::Waker;
use moongate_game::{Game, Input, Reply};
use tokio::sync::{mpsc, oneshot};

use crate::connection::Arrival;

/// When it is full, senders wait in turn.
const CAPACITY: usize = 4096;

pub(crate) enum Message {
    Input(Input),
    Arrived(Arrival),
    /// An input that the game answers, to be made with the number of its reply.
    Question(Box<dyn FnOnce(u64) -> Input + Send>, oneshot::Sender<Reply>),
    /// Something to be read off the game between two inputs, in a bounded time.
    Look(Box<dyn FnOnce(&Game) + Send>),
}

/// What is sent after the game has stopped is dropped.
#[derive(Clone)]
pub(crate) struct Inbox {
    queue: mpsc::Sender<Message>,
    waker: Arc<Waker>,
}

impl Inbox {
    pub(crate) fn new(waker: Arc<Waker>) -> (Self, mpsc::Receiver<Message>) {
        let (queue, receiver) = mpsc::channel(CAPACITY);
        (Self { queue, waker }, receiver)
    }

    pub(crate) async fn send(&self, message: Message) {
        let _ = self.queue.send(message).await;
        self.wake();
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

    /// `None` if the game has stopped.
    pub(crate) async fn look<T: Send + 'static>(
        &self,
        look: impl FnOnce(&Game) -> T + Send + 'static,
    ) -> Option<T> {
        let (asker, seen) = oneshot::channel();
        let look = move |game: &Game| drop(asker.send(look(game)));
        self.send(Message::Look(Box::new(look))).await;
        seen.await.ok()
    }

    pub(crate) fn blocking_input(&self, input: Input) {
        let _ = self.queue.blocking_send(Message::Input(input));
        self.wake();
    }

    /// Waits until the game has stopped.
    pub(crate) async fn closed(&self) {
        self.queue.closed().await;
    }

    /// Should it fail, the game's next timer finds the message.
    fn wake(&self) {
        let _ = self.waker.wake();
    }
}

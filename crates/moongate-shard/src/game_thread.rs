//! The thread that owns the game: it feeds it inputs and the time, and routes its outputs.

use std::collections::HashMap;
use std::ops::ControlFlow;
use std::time::{Duration, Instant, SystemTime};

use moongate_game::{
    ConnectionId, Game, Input, Now, Output, Reply, ScriptLevel, ScriptLine, Setup,
};
use moongate_world::{Loader, WallTime};
use tokio::runtime;
use tokio::sync::{mpsc, oneshot};
use tokio::time::timeout;

use crate::commits::Commits;
use crate::errands::Errands;
use crate::inbox::Message;
use crate::outbox::Sender;
use crate::threads::{self, Finished};
use crate::{Failure, StartError};

/// Timers run and sockets get their bytes at least once in this many inputs.
const MAX_BATCH: usize = 256;

/// Starts the game, which cannot move between threads, on its own. Returns once it runs.
pub(crate) async fn start(
    setup: Setup,
    saved: Loader,
    inbox: mpsc::Receiver<Message>,
    commits: Commits,
    errands: Errands,
) -> Result<Finished, StartError> {
    let (report, started) = oneshot::channel();
    let finished = threads::spawn("game", move || {
        // A runtime of its own only for the waiting, so that busy sockets delay no timer.
        let runtime = runtime::Builder::new_current_thread().enable_time().build();
        let runtime = runtime.expect("a runtime without sockets needs nothing that can fail");
        let clock = Clock(Instant::now());
        match Game::resume(setup, saved, clock.now()) {
            Ok(game) => {
                let _ = report.send(Ok(()));
                let driver = Driver {
                    game,
                    clock,
                    commits,
                    errands,
                    outboxes: HashMap::new(),
                    callers: HashMap::new(),
                    last_caller: 0,
                };
                runtime.block_on(driver.run(inbox));
            }
            Err(error) => drop(report.send(Err(StartError::Game(error.to_string())))),
        }
    })?;
    started.await.map_err(|_| Failure::Game)??;
    Ok(finished)
}

struct Clock(Instant);

impl Clock {
    fn now(&self) -> Now {
        let since_epoch = SystemTime::UNIX_EPOCH.elapsed().unwrap_or(Duration::ZERO);
        Now {
            uptime: self.0.elapsed(),
            wall: WallTime(0) + since_epoch,
        }
    }
}

struct Driver {
    game: Game,
    clock: Clock,
    commits: Commits,
    errands: Errands,
    outboxes: HashMap<ConnectionId, Sender>,
    callers: HashMap<u64, oneshot::Sender<Reply>>,
    last_caller: u64,
}

impl Driver {
    /// Runs until the game stops. A panic unwinds past the outputs of its step, so nothing of a
    /// half-made change is committed.
    async fn run(mut self, mut inbox: mpsc::Receiver<Message>) {
        let mut batch = Vec::with_capacity(MAX_BATCH);
        while self.route_outputs().is_continue() {
            let idle = (self.game.next_wakeup()).saturating_sub(self.clock.0.elapsed());
            let _ = timeout(idle, inbox.recv_many(&mut batch, MAX_BATCH)).await;
            let now = self.clock.now();
            for message in batch.drain(..) {
                let input = self.receive(message);
                self.game.handle(now, input);
            }
            self.game.advance(now);
        }
    }

    fn receive(&mut self, message: Message) -> Input {
        match message {
            Message::Opened {
                connection,
                peer,
                relay,
                outbox,
            } => {
                self.outboxes.insert(connection, outbox);
                Input::Connected {
                    connection,
                    peer,
                    relay,
                }
            }
            Message::Question(input, caller) => {
                self.last_caller += 1;
                self.callers.insert(self.last_caller, caller);
                input(self.last_caller)
            }
            Message::Input(Input::Disconnected(connection)) => {
                self.outboxes.remove(&connection);
                Input::Disconnected(connection)
            }
            Message::Input(input) => input,
        }
    }

    fn route_outputs(&mut self) -> ControlFlow<()> {
        while let Some(output) = self.game.poll_output() {
            match output {
                Output::Send(connection, bytes) => {
                    if let Some(outbox) = self.outboxes.get(&connection) {
                        outbox.push(&bytes);
                    }
                }
                Output::Close(connection) => drop(self.outboxes.remove(&connection)),
                Output::Authenticate(connection, credentials) => {
                    self.errands.authenticate(connection, credentials);
                }
                Output::Commit(id, changes) => self.commits.push(id, changes),
                Output::Reply(number, reply) => {
                    if let Some(caller) = self.callers.remove(&number) {
                        // The caller may have stopped waiting.
                        let _ = caller.send(reply);
                    }
                }
                Output::Request(caller, request) => self.errands.request(caller, request),
                Output::ScriptLog(line) => log(&line),
                Output::Stopped => return ControlFlow::Break(()),
            }
        }
        ControlFlow::Continue(())
    }
}

fn log(line: &ScriptLine) {
    match line.level {
        ScriptLevel::Debug => tracing::debug!(target: "script", "{line}"),
        ScriptLevel::Info => tracing::info!(target: "script", "{line}"),
        ScriptLevel::Warning => tracing::warn!(target: "script", "{line}"),
        ScriptLevel::Error | ScriptLevel::Failure => tracing::error!(target: "script", "{line}"),
    }
}

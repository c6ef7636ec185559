//! The thread that owns the game: it feeds it packets, other inputs and the time, and routes its
//! outputs.

use std::collections::HashMap;
use std::thread;
use std::time::{Duration, Instant, SystemTime};

use moongate_game::{
    ConnectionId, Game, Input, Now, Output, Reply, ScriptLevel, ScriptLine, Setup,
};
use moongate_values::ServerMode;
use moongate_world::{Loader, WallTime};
use tokio::sync::{mpsc, oneshot};

use crate::audit::Audit;
use crate::batching::Batching;
use crate::commits::Commits;
use crate::directory::Directory;
use crate::errands::Errands;
use crate::inbox::Message;
use crate::pulse::{Observed, Observer};
use crate::slow_turns::{Stopwatch, Work};
use crate::sockets::Sockets;
use crate::threads::{self, Finished};
use crate::{Failure, StartError};

/// Turns begin no closer than this, so that under load one wake-up serves many packets.
const MIN_TURN: Duration = Duration::from_millis(1);
/// Packets, other inputs, timers and writes each yield to the next after this long.
const SHARE: Duration = Duration::from_millis(2);
const MAX_SLEEP: Duration = Duration::from_secs(1);

/// Starts the game, which cannot move between threads, on its own. Returns once it runs.
pub(crate) async fn start(
    setup: Setup,
    saved: Loader,
    (sockets, inbox): (Sockets, mpsc::Receiver<Message>),
    commits: Commits,
    errands: Errands,
    (mode, directory): (ServerMode, Option<Directory>),
    audit: Audit,
) -> Result<(Finished, Observed), StartError> {
    let (report, started) = oneshot::channel();
    let finished = threads::spawn("game", move || {
        let clock = Clock(Instant::now());
        match Game::resume(setup, saved, mode, clock.at(clock.0)) {
            Ok(mut game) => {
                let (observer, observed) = Observer::new(&game, audit);
                let _ = report.send(Ok(observed));
                game.time_scripts(move || clock.0.elapsed());
                let driver = Driver {
                    game,
                    clock,
                    stopwatch: Stopwatch::new(Instant::now()),
                    observer,
                    sockets,
                    batching: Batching::default(),
                    inbox,
                    commits,
                    errands,
                    directory,
                    callers: HashMap::new(),
                    last_caller: 0,
                    has_stopped: false,
                };
                driver.run().finish();
            }
            Err(error) => drop(report.send(Err(StartError::Game(error.to_string())))),
        }
    })?;
    Ok((finished, started.await.map_err(|_| Failure::Game)??))
}

#[derive(Clone, Copy)]
struct Clock(Instant);

impl Clock {
    fn at(self, instant: Instant) -> Now {
        let since_epoch = SystemTime::UNIX_EPOCH.elapsed().unwrap_or(Duration::ZERO);
        Now {
            uptime: instant - self.0,
            wall: WallTime(0) + since_epoch,
        }
    }
}

struct Driver {
    // Dropped in this order, so that the last commit is not kept waiting by the rest.
    commits: Commits,
    inbox: mpsc::Receiver<Message>,
    game: Game,
    clock: Clock,
    stopwatch: Stopwatch,
    observer: Observer,
    sockets: Sockets,
    batching: Batching,
    errands: Errands,
    directory: Option<Directory>,
    callers: HashMap<u64, oneshot::Sender<Reply>>,
    last_caller: u64,
    has_stopped: bool,
}

impl Driver {
    /// Runs until the game stops, and gives back the sockets with its last words. A panic unwinds
    /// past the outputs of its step, so nothing of a half-made change is committed or shown.
    fn run(mut self) -> Sockets {
        self.route_outputs();
        while !self.has_stopped {
            self.sockets.wait(self.next_wakeup());
            let began = Instant::now();
            self.stopwatch.begin_turn(began);
            let now = self.clock.at(began);
            self.game.begin_turn(now);
            self.lap(Work::Timer("Scripts"));
            self.for_a_share(|driver| driver.read_a_socket(now));
            self.for_a_share(|driver| driver.take_an_input(now));
            self.for_a_share(|driver| driver.run_a_timer(now));
            self.route_outputs();
            self.for_a_share(Self::write_due_news);
            let script = self.game.costliest_script();
            let script = script.as_ref().map(|(path, time)| (&**path, *time));
            if let Some(line) = self.stopwatch.end_turn(script) {
                tracing::warn!("{line}");
            }
            (self.observer).end_turn(&self.game, began, self.stopwatch.now());
            thread::sleep(MIN_TURN.saturating_sub(began.elapsed()));
        }
        self.sockets
    }

    fn next_wakeup(&self) -> Instant {
        let now = Instant::now();
        if !self.inbox.is_empty() {
            return now;
        }
        let idle = self.game.next_wakeup().saturating_sub(now - self.clock.0);
        let timer = now + idle.min(MAX_SLEEP);
        self.batching.next_due().map_or(timer, |due| due.min(timer))
    }

    /// Repeats a piece of work until there is none, or its share of the turn is up.
    fn for_a_share(&mut self, mut work: impl FnMut(&mut Self) -> Option<Work>) {
        let end = self.stopwatch.now() + SHARE;
        while self.stopwatch.now() < end
            && let Some(done) = work(self)
        {
            self.lap(done);
        }
    }

    fn lap(&mut self, work: Work) {
        self.stopwatch.lap(work, Instant::now());
    }

    /// A client is answered at once, and gets the news that was waiting for it along with that.
    fn read_a_socket(&mut self, now: Now) -> Option<Work> {
        let (game, stopwatch) = (&mut self.game, &mut self.stopwatch);
        let connection = self
            .sockets
            .read_next(stopwatch.now(), |connection, packet| {
                let work = Work::Packet(packet.name());
                game.handle(now, Input::Packet(connection, packet));
                stopwatch.lap(work, Instant::now());
            })?;
        self.write(connection);
        // Last words must be out before a hang-up that is right behind the packet is read.
        self.route_outputs();
        Some(Work::Sockets)
    }

    fn take_an_input(&mut self, now: Now) -> Option<Work> {
        let input = match self.sockets.poll_ended() {
            Some(connection) => Input::Disconnected(connection),
            None => match self.inbox.try_recv().ok()? {
                Message::Input(input) => input,
                Message::Question(input, caller) => {
                    self.last_caller += 1;
                    self.callers.insert(self.last_caller, caller);
                    input(self.last_caller)
                }
                Message::Look(look) => {
                    look(&self.game);
                    return Some(Work::Input("Look"));
                }
                Message::Arrived(arrival) => {
                    let (peer, relay) = (arrival.peer, arrival.relay);
                    match self.sockets.admit(arrival, self.stopwatch.now()) {
                        Ok(connection) => Input::Connected {
                            connection,
                            peer,
                            relay,
                        },
                        Err(error) => {
                            tracing::warn!("cannot serve a connection from {peer}: {error}");
                            return Some(Work::Sockets);
                        }
                    }
                }
            },
        };
        let work = Work::Input((&input).into());
        self.observer.see_input(&input, self.stopwatch.now());
        self.game.handle(now, input);
        Some(work)
    }

    fn run_a_timer(&mut self, now: Now) -> Option<Work> {
        self.game.run_due_timer(now).map(Work::Timer)
    }

    fn write_due_news(&mut self) -> Option<Work> {
        let connection = self.batching.pop_due(self.stopwatch.now())?;
        self.write(connection);
        Some(Work::Sockets)
    }

    fn write(&mut self, connection: ConnectionId) {
        (self.game).take_unsent(connection, |bytes| self.sockets.write(connection, bytes));
    }

    fn route_outputs(&mut self) {
        let now = self.stopwatch.now();
        while let Some(connection) = self.game.poll_unsent() {
            self.batching.hold(connection, now);
        }
        while let Some(output) = self.game.poll_output() {
            self.observer.see_output(&output, now);
            match output {
                Output::Send(connection, bytes) => self.sockets.write(connection, &bytes),
                Output::Close(connection) => self.sockets.close(connection, now),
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
                Output::Directory(request) => {
                    let directory = self.directory.as_ref();
                    directory
                        .expect("only a standalone shard has none")
                        .request(request);
                }
                Output::ScriptLog(line) => log(&line),
                Output::Audit(_) => {}
                Output::Stopped => self.has_stopped = true,
            }
        }
        self.lap(Work::Sockets);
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

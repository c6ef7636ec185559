//! Drives a game as the server does, with a disk and sockets that take no time.

use std::net::{Ipv4Addr, SocketAddrV4};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, anyhow, ensure};
use cpu_time::ThreadTime;
use moongate_client::Client;
use moongate_game::{Account, ConnectionId, Game, Input, Now, Output, Reply, ScriptLevel, Setup};
use moongate_protocol::ClientDecoder;
use moongate_values::{AccessLevel, Serial};
use moongate_world::records::SavedWorld;
use moongate_world::{AccountId, WallTime};

pub(crate) struct Driver {
    pub(crate) game: Game,
    uptime: Duration,
    connections: u32,
    reply: Option<Reply>,
    /// Collects what is sent, while someone logs in.
    inbox: Option<Vec<Output>>,
    /// The first warning or error of a script.
    pub(crate) complaint: Option<String>,
}

/// The processor time of a stretch of play.
#[derive(Default)]
pub(crate) struct Cost {
    pub(crate) total: Duration,
    pub(crate) longest: Duration,
}

impl Driver {
    pub(crate) fn new(setup: Setup) -> anyhow::Result<Self> {
        Ok(Self {
            game: Game::new(setup, SavedWorld::default(), Now::default())?,
            uptime: Duration::ZERO,
            connections: 0,
            reply: None,
            inbox: None,
            complaint: None,
        })
    }

    /// Runs a console command, and skips ahead to its answer.
    pub(crate) fn command(&mut self, line: &str) -> anyhow::Result<String> {
        self.handle(Input::Command(0, line.to_owned()));
        loop {
            match self.reply.take() {
                Some(reply) => return reply.map_err(|why| anyhow!("{line}: {why}")),
                None => self.advance_to(self.game.next_wakeup()),
            }
        }
    }

    /// Lets time pass without waiting for it.
    pub(crate) fn skip(&mut self, time: Duration) -> Cost {
        let (end, mut cost) = (self.uptime + time, Cost::default());
        while self.uptime < end {
            let start = ThreadTime::now();
            self.advance_to(self.game.next_wakeup().min(end));
            let turn = start.elapsed();
            (cost.total, cost.longest) = (cost.total + turn, cost.longest.max(turn));
        }
        cost
    }

    /// Plays in real time, so that waking up and cold caches count. Gives the share of a core.
    pub(crate) fn play(&mut self, time: Duration) -> f64 {
        let (before, start, cpu) = (self.uptime, Instant::now(), ThreadTime::now());
        while start.elapsed() < time {
            let now = before + start.elapsed();
            thread::sleep(self.game.next_wakeup().saturating_sub(now));
            self.advance_to(before + start.elapsed());
        }
        cpu.elapsed().div_duration_f64(start.elapsed())
    }

    /// Brings a new character into the world. From then on nobody reads what it is sent.
    pub(crate) fn enter(&mut self, name: &str) -> anyhow::Result<Serial> {
        let mut client = Client::new(name, "secret");
        client.enter(name);
        let (mut connection, mut decoder) = self.connect();
        let account = AccountId(self.connections);
        while !client.is_in_world() {
            if client.take_relay().is_some() {
                self.handle(Input::Disconnected(connection));
                (connection, decoder) = self.connect();
            }
            self.inbox.get_or_insert_default();
            decoder.feed(&client.take_outgoing());
            while let Some(packet) = decoder.next_packet()? {
                self.handle(Input::Packet(connection, packet));
            }
            let outputs = self.inbox.replace(Vec::new()).context("it was just set")?;
            ensure!(!outputs.is_empty(), "{name}: {:?}", client.refusal());
            for output in outputs {
                match output {
                    Output::Send(to, bytes) if to == connection => client.receive(&bytes)?,
                    Output::Authenticate(..) => {
                        let account = Account {
                            id: account,
                            name: name.to_owned(),
                            level: AccessLevel::Regular,
                            created: true,
                        };
                        self.handle(Input::Authenticated(connection, Ok(account)));
                    }
                    _ => {}
                }
            }
        }
        self.inbox = None;
        Ok(client.me().serial)
    }

    /// Each connection has an address of its own, since the game limits those of one address.
    fn connect(&mut self) -> (ConnectionId, ClientDecoder) {
        self.connections += 1;
        let connection = ConnectionId(self.connections.into());
        let player = self.connections.div_ceil(2);
        self.handle(Input::Connected {
            connection,
            peer: Ipv4Addr::from_bits(Ipv4Addr::LOCALHOST.to_bits() + player).into(),
            relay: SocketAddrV4::new(Ipv4Addr::LOCALHOST, 2593),
        });
        (connection, ClientDecoder::new())
    }

    fn now(&self) -> Now {
        Now {
            uptime: self.uptime,
            wall: WallTime(0) + self.uptime,
        }
    }

    fn handle(&mut self, input: Input) {
        self.game.handle(self.now(), input);
        self.drain();
    }

    fn advance_to(&mut self, uptime: Duration) {
        self.uptime = self.uptime.max(uptime);
        self.game.advance(self.now());
        self.drain();
    }

    fn drain(&mut self) {
        while let Some(output) = self.game.poll_output() {
            match output {
                Output::Commit(commit, _) => self.game.handle(self.now(), Input::Committed(commit)),
                Output::Reply(_, reply) => self.reply = Some(reply),
                Output::ScriptLog(line) if line.level >= ScriptLevel::Warning => {
                    self.complaint.get_or_insert_with(|| line.to_string());
                }
                other => {
                    if let Some(inbox) = &mut self.inbox {
                        inbox.push(other);
                    }
                }
            }
        }
    }
}

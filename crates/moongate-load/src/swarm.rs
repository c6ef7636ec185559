//! Plays every bot on one thread.

use std::io::{ErrorKind, Read, Write};
use std::mem;
use std::net::SocketAddr;
use std::time::{Duration, Instant};

use anyhow::{Context, bail, ensure};
use mio::net::TcpStream;
use mio::{Events, Interest, Poll, Token};

use crate::bot::{Bot, Role, Stage};
use crate::frames::Frames;
use crate::process::Meter;
use crate::tally::{Figures, STEPS_A_SECOND, Tally};

const LOG_INS_AT_ONCE: usize = 32;
/// How long to wait for the next bot to reach its post.
const PATIENCE: Duration = Duration::from_secs(60);
const TICK: Duration = Duration::from_millis(1);
const SECOND: Duration = Duration::from_secs(1);

pub(crate) struct Swarm {
    address: SocketAddr,
    poll: Poll,
    events: Events,
    members: Vec<Member>,
    buffer: Vec<u8>,
    born: Instant,
    tally: Tally,
}

struct Member {
    bot: Bot,
    socket: TcpStream,
    frames: Frames,
}

impl Swarm {
    /// Returns once a bot for each role stands at its post.
    pub(crate) fn gather(address: SocketAddr, roles: Vec<Role>) -> anyhow::Result<Self> {
        let mut swarm = Self {
            address,
            poll: Poll::new()?,
            events: Events::with_capacity(64),
            members: Vec::new(),
            buffer: vec![0; 64 << 10],
            born: Instant::now(),
            tally: Tally::default(),
        };
        let mut roles = roles.into_iter().enumerate();
        let (mut coming, mut last_arrival) = (Vec::new(), Instant::now());
        loop {
            for (number, role) in roles.by_ref().take(LOG_INS_AT_ONCE - coming.len()) {
                let mut member = Member {
                    bot: Bot::new(number, role),
                    socket: swarm.connect(number, address)?,
                    frames: Frames::default(),
                };
                member.flush()?;
                swarm.members.push(member);
                coming.push(number);
            }
            let Some(&first) = coming.first() else {
                return Ok(swarm);
            };
            let stage = swarm.members[first].bot.stage;
            ensure!(
                last_arrival.elapsed() < PATIENCE,
                "bot {first} is stuck at {stage:?}"
            );
            swarm.listen()?;
            let before = coming.len();
            coming.retain(|it| swarm.members[*it].bot.stage != Stage::AtPost);
            if coming.len() < before {
                last_arrival = Instant::now();
            }
        }
    }

    /// The fewest things that a bot wears.
    pub(crate) fn least_worn(&self) -> usize {
        let worn = self.members.iter().map(|it| it.bot.worn);
        worn.min().unwrap_or(0)
    }

    /// Has the bots run, their steps spread evenly over time.
    pub(crate) fn run(&mut self, time: Duration, server: u32) -> anyhow::Result<Figures> {
        let (mut server, mut generator) =
            (Meter::start(server)?, Meter::start(std::process::id())?);
        let bots = self.members.len();
        let interval = SECOND / STEPS_A_SECOND / u32::try_from(bots)?;
        let start = Instant::now();
        let (mut next_beat, mut next_reading) = (start, start);
        let mut turns = (0..bots).cycle();
        self.tally = Tally::default();
        // Whole rounds, so that another run can follow without a bot stepping twice at once.
        for number in turns
            .by_ref()
            .take(bots * usize::try_from(time.as_secs() * u64::from(STEPS_A_SECOND))?)
        {
            while Instant::now() < next_beat {
                self.listen()?;
            }
            // A generator that is behind must still read.
            if number.is_multiple_of(64) && next_beat.elapsed() > 2 * TICK {
                self.read_for(Duration::ZERO)?;
            }
            next_beat += interval;
            let member = &mut self.members[number];
            member.bot.beat(self.born.elapsed());
            member.flush().with_context(|| format!("bot {number}"))?;
            if next_beat > next_reading {
                next_reading += SECOND;
                server.read()?;
            }
        }
        Ok(Figures {
            bots,
            time: start.elapsed().max(time),
            tally: mem::take(&mut self.tally),
            server: server.read()?,
            generator: generator.read()?,
        })
    }

    fn listen(&mut self) -> anyhow::Result<()> {
        self.read_for(TICK)
    }

    fn read_for(&mut self, patience: Duration) -> anyhow::Result<()> {
        match self.poll.poll(&mut self.events, Some(patience)) {
            Err(error) if error.kind() == ErrorKind::Interrupted => return Ok(()),
            other => other?,
        }
        let mut relayed = Vec::new();
        for Token(number) in self.events.iter().map(|event| event.token()) {
            let member = &mut self.members[number];
            (member.read(&mut self.buffer, self.born, &mut self.tally))
                .with_context(|| format!("bot {number}, at {:?}", member.bot.stage))?;
            relayed.extend(member.bot.relay.take().map(|relay| (number, relay)));
        }
        for (number, relay) in relayed {
            let (port, frames) = match relay.key.is_usable() {
                true => (relay.port, Frames::compressed()),
                false => (self.address.port(), Frames::default()),
            };
            // Whatever address the server names, load stays on this machine.
            let socket = self.connect(number, SocketAddr::new(self.address.ip(), port))?;
            let member = &mut self.members[number];
            (member.socket, member.frames) = (socket, frames);
            member.flush()?;
        }
        Ok(())
    }

    fn connect(&self, number: usize, address: SocketAddr) -> anyhow::Result<TcpStream> {
        let socket = std::net::TcpStream::connect(address)
            .with_context(|| format!("bot {number} cannot connect to {address}"))?;
        socket.set_nodelay(true)?;
        socket.set_nonblocking(true)?;
        let mut socket = TcpStream::from_std(socket);
        (self.poll.registry()).register(&mut socket, Token(number), Interest::READABLE)?;
        Ok(socket)
    }
}

impl Member {
    fn read(&mut self, buffer: &mut [u8], born: Instant, tally: &mut Tally) -> anyhow::Result<()> {
        while self.bot.relay.is_none() {
            let length = match self.socket.read(buffer) {
                Ok(0) => bail!("the server hung up"),
                Ok(length) => length,
                Err(error) if error.kind() == ErrorKind::WouldBlock => return self.flush(),
                Err(error) => return Err(error.into()),
            };
            let now = born.elapsed();
            tally.bytes += length;
            (self.frames).feed(&buffer[..length], |it| self.bot.receive(it, now, tally))?;
            // Windows gives no further notice until a read has found nothing.
            if cfg!(unix) && length < buffer.len() && self.bot.relay.is_none() {
                return self.flush();
            }
        }
        Ok(())
    }

    /// A bot says too little ever to fill a socket.
    fn flush(&mut self) -> anyhow::Result<()> {
        self.socket.write_all(&self.bot.outgoing)?;
        self.bot.outgoing.clear();
        Ok(())
    }
}

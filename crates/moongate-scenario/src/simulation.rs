use std::collections::BTreeMap;
use std::mem;
use std::net::{IpAddr, Ipv4Addr, SocketAddrV4};
use std::sync::Arc;
use std::time::Duration;

use moongate_client::Client;
use moongate_game::{
    Caller, ConnectionId, Game, Input, Now, Output, Reply, Request, ScriptLine, Setup, StartError,
};
use moongate_protocol::ClientDecoder;
use moongate_templates::Catalog;
use moongate_values::AccessLevel;
use moongate_world::{WallTime, World};

use crate::accounts::Accounts;
use crate::disk::Disk;
use crate::tap::Tap;

/// The first of January 2030.
const START: WallTime = WallTime(1_893_456_000_000);
const RELAY: SocketAddrV4 = SocketAddrV4::new(Ipv4Addr::LOCALHOST, 2593);
/// As ClassicUO does at its slowest.
const PING_INTERVAL: Duration = Duration::from_secs(60);

/// A shard with its players.
///
/// Every call returns with all bytes delivered and answered. Time passes only in
/// [`Simulation::advance`].
///
/// # Panics
/// If the game sends what a client cannot read, or cannot start from what it stored.
pub struct Simulation {
    game: Game,
    setup: Setup,
    now: Now,
    disk: Disk,
    accounts: Accounts,
    ends: Vec<End>,
    routes: BTreeMap<ConnectionId, ClientId>,
    last_connection: u64,
    console_reply: Option<Reply>,
    /// Who waits for each reload that the game has yet to answer.
    reloads: BTreeMap<u64, Caller>,
    script_log: Vec<ScriptLine>,
    is_stopped: bool,
    pub(crate) tap: Option<Tap>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ClientId(usize);

/// A client, and the server's end of its connection.
struct End {
    client: Client,
    address: IpAddr,
    line: Option<(ConnectionId, ClientDecoder)>,
}

impl Simulation {
    pub fn new(setup: Setup) -> Self {
        Self::start(setup).expect("the game starts")
    }

    /// As [`Simulation::new`], for content whose first script may fail.
    pub fn start(setup: Setup) -> Result<Self, StartError> {
        let mut disk = Disk::default();
        let now = Now {
            uptime: Duration::ZERO,
            wall: START,
        };
        let mut simulation = Self {
            game: Game::new(setup.clone(), disk.recover(), now)?,
            setup,
            now,
            disk,
            accounts: Accounts::default(),
            ends: Vec::new(),
            routes: BTreeMap::new(),
            last_connection: 0,
            console_reply: None,
            reloads: BTreeMap::new(),
            script_log: Vec::new(),
            is_stopped: false,
            tap: None,
        };
        simulation.settle();
        Ok(simulation)
    }

    /// Connects a client from an address, and lets it get as far as it does by itself.
    pub fn join(&mut self, client: Client, address: IpAddr) -> ClientId {
        let id = ClientId(self.ends.len());
        self.ends.push(End {
            client,
            address,
            line: None,
        });
        self.connect(id);
        self.settle();
        id
    }

    /// Cuts a client's connection, and connects another in its place.
    pub fn rejoin(&mut self, id: ClientId, client: Client) {
        self.disconnect(id);
        self.ends[id.0].client = client;
        self.connect(id);
        self.settle();
    }

    pub fn client(&self, id: ClientId) -> &Client {
        &self.ends[id.0].client
    }

    /// For what sends nothing; [`Simulation::act`] is for the rest.
    pub(crate) fn client_mut(&mut self, id: ClientId) -> &mut Client {
        &mut self.ends[id.0].client
    }

    pub fn clients(&self) -> impl Iterator<Item = &Client> {
        self.ends.iter().map(|end| &end.client)
    }

    /// What the game calls a client's connection.
    pub fn connection(&self, id: ClientId) -> Option<ConnectionId> {
        self.ends[id.0]
            .line
            .as_ref()
            .map(|(connection, _)| *connection)
    }

    pub fn is_connected(&self, id: ClientId) -> bool {
        self.ends[id.0].line.is_some()
    }

    pub fn act<T>(&mut self, id: ClientId, action: impl FnOnce(&mut Client) -> T) -> T {
        let result = action(&mut self.ends[id.0].client);
        self.settle();
        result
    }

    /// Cuts a client's connection.
    pub fn disconnect(&mut self, id: ClientId) {
        self.hang_up(id);
        self.settle();
    }

    /// Lets time pass, stopping at each moment at which the game has something to do.
    pub fn advance(&mut self, duration: Duration) {
        let end = self.now.uptime + duration;
        while self.now.uptime < end && !self.is_stopped {
            let next = self.game.next_wakeup().min(end);
            let minutes = |time: Duration| time.as_secs() / PING_INTERVAL.as_secs();
            if minutes(next) > minutes(self.now.uptime) {
                let connected = self.ends.iter_mut().filter(|end| end.line.is_some());
                connected
                    .filter(|end| end.client.character_list().is_some())
                    .for_each(|end| end.client.ping());
            }
            self.now.wall = self.now.wall + next.saturating_sub(self.now.uptime);
            self.now.uptime = next;
            self.settle();
        }
    }

    pub fn uptime(&self) -> Duration {
        self.now.uptime
    }

    pub(crate) fn wall_time(&self) -> WallTime {
        self.now.wall
    }

    /// Runs a console command. `None` if it has not been answered yet.
    pub fn console(&mut self, line: &str) -> Option<Reply> {
        self.console_reply = None;
        self.input(Input::Command(0, line.to_owned()));
        self.console_reply.take()
    }

    /// The answer to the last console command, if it has come since.
    pub fn take_late_reply(&mut self) -> Option<Reply> {
        self.console_reply.take()
    }

    /// Makes an account if there is none of that name, and sets its level.
    pub fn set_account(&mut self, name: &str, password: &str, level: AccessLevel) {
        let entry = self.accounts.get_or_create(name, password);
        entry.level = level;
        let change = Input::LevelChanged(entry.id, level);
        self.input(change);
    }

    pub fn ban(&mut self, name: &str) {
        if let Some(entry) = self.accounts.get(name) {
            entry.is_banned = true;
            let ban = Input::Banned(entry.id);
            self.input(ban);
        }
    }

    /// Swaps the content in, for this run and for those after a restart.
    pub fn reload(&mut self, catalog: Arc<Catalog>) {
        self.edit(Arc::clone(&catalog));
        self.input(Input::Reloaded(0, catalog));
    }

    /// Changes the root's files: `reload`, `script reload` and a restart will find this content.
    pub fn edit(&mut self, catalog: Arc<Catalog>) {
        self.setup.catalog = catalog;
    }

    /// What a restart will find.
    pub fn setup_mut(&mut self) -> &mut Setup {
        &mut self.setup
    }

    /// What scripts have logged since the last call, with their failures.
    pub fn take_script_log(&mut self) -> Vec<ScriptLine> {
        mem::take(&mut self.script_log)
    }

    /// While the disk is stalled, commits wait, and a crash loses them.
    pub fn stall_disk(&mut self, is_stalled: bool) {
        self.disk.is_stalled = is_stalled;
        self.settle();
    }

    /// Kills the game where it stands, and starts it again from the disk after `downtime`.
    pub fn crash(&mut self, downtime: Duration) {
        self.start_again(downtime)
            .expect("the game reads what it has stored");
    }

    /// As [`Simulation::crash`], for content whose first script may fail.
    pub fn start_again(&mut self, downtime: Duration) -> Result<(), StartError> {
        self.boot(downtime)?;
        self.settle();
        Ok(())
    }

    /// Puts a game from the disk in the place of this one, and lets it do nothing yet.
    pub(crate) fn boot(&mut self, downtime: Duration) -> Result<(), StartError> {
        self.ends.iter_mut().for_each(|end| end.line = None);
        self.routes.clear();
        self.now = Now {
            uptime: Duration::ZERO,
            wall: self.now.wall + downtime,
        };
        self.game = Game::new(self.setup.clone(), self.disk.recover(), self.now)?;
        self.is_stopped = false;
        Ok(())
    }

    /// Stops the game as Ctrl-C does.
    pub fn shut_down(&mut self) {
        self.input(Input::Shutdown);
    }

    pub(crate) fn game(&self) -> &Game {
        &self.game
    }

    /// Calls the game itself, as only its driver can.
    pub fn drive<T>(&mut self, call: impl FnOnce(&mut Game, Now) -> T) -> T {
        let result = call(&mut self.game, self.now);
        self.settle();
        result
    }

    /// Whether the game has shut down.
    pub fn is_stopped(&self) -> bool {
        self.is_stopped
    }

    pub fn inspect<T>(&self, look: impl FnOnce(&World) -> T) -> T {
        self.game.inspect(look)
    }

    fn input(&mut self, input: Input) {
        self.game.handle(self.now, input);
        self.settle();
    }

    pub(crate) fn settle(&mut self) {
        loop {
            let mut is_busy = false;
            for index in 0..self.ends.len() {
                is_busy |= self.carry_to_game(ClientId(index));
            }
            self.game.advance(self.now);
            while let Some(output) = self.game.poll_output() {
                self.carry_from_game(output);
                is_busy = true;
            }
            while let Some(commit) = self.disk.write_next() {
                self.game.handle(self.now, Input::Committed(commit));
                is_busy = true;
            }
            if !is_busy {
                return;
            }
        }
    }

    /// Returns whether the client had anything to send.
    fn carry_to_game(&mut self, id: ClientId) -> bool {
        if self.ends[id.0].client.take_relay().is_some() {
            self.hang_up(id);
            self.connect(id);
        }
        let end = &mut self.ends[id.0];
        let bytes = end.client.take_outgoing();
        let Some((connection, decoder)) = end.line.as_mut().filter(|_| !bytes.is_empty()) else {
            return false;
        };
        decoder.feed(&bytes);
        loop {
            match decoder.next_packet() {
                Ok(Some(packet)) => self
                    .game
                    .handle(self.now, Input::Packet(*connection, packet)),
                Ok(None) => return true,
                Err(_) => break,
            }
        }
        self.hang_up(id);
        true
    }

    fn carry_from_game(&mut self, output: Output) {
        if let Some(tap) = &mut self.tap {
            tap.note(self.now.wall, &output);
        }
        match output {
            Output::Send(connection, bytes) => {
                if let Some(id) = self.routes.get(&connection) {
                    let received = self.ends[id.0].client.receive(&bytes);
                    received.expect("the game sends only what a client can read");
                }
            }
            Output::Close(connection) => {
                if let Some(id) = self.routes.get(&connection) {
                    self.hang_up(*id);
                }
            }
            Output::Authenticate(connection, credentials) => {
                let result = self.accounts.authenticate(&credentials);
                (self.game).handle(self.now, Input::Authenticated(connection, result));
            }
            Output::Commit(commit, records) => self.disk.submit(commit, records),
            Output::Reply(number, reply) => match self.reloads.remove(&number) {
                Some(caller) => self.game.handle(self.now, Input::Answer(caller, reply)),
                None => self.console_reply = Some(reply),
            },
            Output::Request(caller, request) => self.carry_out(caller, request),
            Output::Directory(_) => unreachable!("a simulated shard stands alone"),
            Output::ScriptLog(line) => self.script_log.push(line),
            Output::Audit(_) => {}
            Output::Stopped => self.is_stopped = true,
        }
    }

    fn carry_out(&mut self, caller: Caller, request: Request) {
        let catalog = Arc::clone(&self.setup.catalog);
        let number = self
            .reloads
            .last_key_value()
            .map_or(1, |(last, _)| last + 1);
        let input = match request {
            Request::Reload => Input::Reloaded(number, catalog),
            Request::Scripts(path) => Input::Scripts(number, path, catalog.scripts().clone()),
            Request::Account(_) => {
                let refusal = Err("Only a running server can do that.".to_owned());
                return self.game.handle(self.now, Input::Answer(caller, refusal));
            }
        };
        self.reloads.insert(number, caller);
        self.game.handle(self.now, input);
    }

    fn connect(&mut self, id: ClientId) {
        self.last_connection += 1;
        let connection = ConnectionId(self.last_connection);
        let end = &mut self.ends[id.0];
        end.line = Some((connection, ClientDecoder::new()));
        self.routes.insert(connection, id);
        let connected = Input::Connected {
            connection,
            peer: end.address,
            relay: RELAY,
        };
        self.game.handle(self.now, connected);
    }

    fn hang_up(&mut self, id: ClientId) {
        if let Some((connection, _)) = self.ends[id.0].line.take() {
            self.routes.remove(&connection);
            self.game.handle(self.now, Input::Disconnected(connection));
        }
    }
}

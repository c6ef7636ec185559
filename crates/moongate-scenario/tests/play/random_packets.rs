//! Packets that decode but mean nothing, sent in every phase of a connection.

use std::collections::BTreeMap;
use std::iter;
use std::net::{Ipv4Addr, SocketAddrV4};
use std::time::Duration;

use moongate_client::NewCharacter;
use moongate_game::{Account, Arrangement, ConnectionId, Game, Input, Now, Output, ScriptLevel};
use moongate_protocol::{
    AccountLogin, ClientDecoder, ClientPacket, ClientVersion, GameLogin, Layouts, Password, Phase,
    Ping, PlayCharacter, Seed, SelectShard, ServerDecoder, ServerPacket,
};
use moongate_values::{AccessLevel, MapId};
use moongate_world::records::SavedWorld;
use moongate_world::{AccountId, Spot, World};
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use crate::shard::{PASSWORD, at, catalog, setup};

const PHASES: [Phase; 6] = [
    Phase::Opening,
    Phase::Login,
    Phase::ShardList,
    Phase::GameLogin,
    Phase::CharacterList,
    Phase::InWorld,
];
const NAMES: [&str; 3] = ["Bystander", "Ann", "Keeper"];
const WORDS: [&str; 8] = [
    "bank",
    "vendor buy",
    "1",
    "-1",
    "99999999999",
    ".add",
    "<b>",
    "\u{FF}",
];

/// A game that is driven without clients, so that a connection can stop in any phase.
struct Bare {
    game: Game,
    now: Now,
    last_connection: u64,
}

/// What came of one input.
#[derive(Default)]
struct Answer {
    sent: Vec<u8>,
    closed: Vec<ConnectionId>,
}

impl Bare {
    fn new() -> Self {
        let now = Now::default();
        let mut game = Game::new(setup(catalog(&[]), 1), SavedWorld::default(), now).unwrap();
        let spot = Spot::new(MapId::Trammel, at(1, 0));
        for template in [
            "bag",
            "gold_coin",
            "bulletin_board",
            "dyes",
            "clean_bandage",
        ] {
            let amount = None;
            let item = Arrangement::ItemAt {
                template,
                amount,
                spot,
            };
            game.arrange(now, item).unwrap();
        }
        for template in ["town_banker", "town_weaponsmith"] {
            game.arrange(now, Arrangement::Npc { template, spot })
                .unwrap();
        }
        Self {
            game,
            now,
            last_connection: 0,
        }
    }

    fn input(&mut self, input: Input) -> Answer {
        self.game.handle(self.now, input);
        self.now.uptime += Duration::from_millis(20);
        self.game.advance(self.now);
        let mut answer = Answer::default();
        while let Some(output) = self.game.poll_output() {
            match output {
                Output::Send(_, bytes) => answer.sent.extend(&bytes[..]),
                Output::Close(connection) => answer.closed.push(connection),
                Output::Commit(commit, _) => self.game.handle(self.now, Input::Committed(commit)),
                Output::ScriptLog(line) => assert!(line.level < ScriptLevel::Warning, "{line}"),
                _ => {}
            }
        }
        answer
    }

    fn send(&mut self, connection: ConnectionId, packet: impl Into<ClientPacket>) -> Answer {
        self.input(Input::Packet(connection, packet.into()))
    }

    fn connect(&mut self) -> ConnectionId {
        self.last_connection += 1;
        let connection = ConnectionId(self.last_connection);
        self.input(Input::Connected {
            connection,
            peer: Ipv4Addr::LOCALHOST.into(),
            relay: SocketAddrV4::new(Ipv4Addr::LOCALHOST, 2593),
        });
        connection
    }

    /// Logs an account in as far as `phase`.
    fn reach(&mut self, phase: Phase, number: u32) -> ConnectionId {
        let name = NAMES[number as usize];
        let (account, password) = (name.to_owned(), Password::new(PASSWORD));
        let first = self.connect();
        if phase == Phase::Opening {
            return first;
        }
        let version = ClientVersion::RECENT;
        self.send(first, Seed { seed: 1, version });
        if phase == Phase::Login {
            return first;
        }
        let login = AccountLogin { account, password };
        self.send(first, login.clone());
        let known = Account {
            id: AccountId(number + 1),
            name: name.to_owned(),
            level: if name == "Keeper" {
                AccessLevel::GameMaster
            } else {
                AccessLevel::Regular
            },
            created: false,
        };
        self.input(Input::Authenticated(first, Ok(known)));
        if phase == Phase::ShardList {
            return first;
        }
        let mut decoder = ServerDecoder::plain(Layouts::NEWEST);
        decoder.feed(&self.send(first, SelectShard { index: 0 }).sent);
        let Ok(Some(ServerPacket::Relay(relay))) = decoder.next_packet() else {
            panic!("{name} is not relayed");
        };
        self.input(Input::Disconnected(first));
        let second = self.connect();
        self.send(second, relay.key);
        if phase == Phase::GameLogin {
            return second;
        }
        let (key, AccountLogin { account, password }) = (relay.key, login);
        self.send(
            second,
            GameLogin {
                key,
                account,
                password,
            },
        );
        if phase == Phase::InWorld {
            let own = |world: &World| {
                let mut all = world
                    .characters(AccountId(number + 1))
                    .filter_map(|it| it.1.character());
                all.find(|it| it.deleted_at.is_none())
                    .map(|it| u32::from(it.slot))
            };
            match self.game.inspect(own) {
                Some(slot) => self.send(
                    second,
                    PlayCharacter {
                        name: name.to_owned(),
                        slot,
                    },
                ),
                None => self.send(second, NewCharacter::named(name).packet(0)),
            };
        }
        second
    }
}

/// Fields of the kinds that packets have, with serials that exist.
fn jumble(rng: &mut Xoshiro256PlusPlus) -> Vec<u8> {
    let mut bytes = Vec::new();
    for _ in 0..rng.random_range(0..12) {
        let word = WORDS.choose(rng).unwrap();
        match rng.random_range(0..12) {
            0..2 => bytes.push(rng.random_range(0..8)),
            2 => bytes.push(rng.random()),
            3..5 => bytes.extend([0, rng.random_range(0..0x30)]),
            5 => bytes.extend(rng.random_range(0..6_u32).to_be_bytes()),
            6..8 => bytes.extend(rng.random_range(0x4000_0001..0x4000_0050_u32).to_be_bytes()),
            8 => bytes.extend(word.bytes().chain([0])),
            9 => bytes.extend(word.encode_utf16().flat_map(u16::to_be_bytes)),
            _ => bytes.extend(iter::repeat_n(
                *[0, 0, 0xFF].choose(rng).unwrap(),
                rng.random_range(1..9),
            )),
        }
    }
    bytes
}

fn decode(bytes: &[u8]) -> Option<ClientPacket> {
    let mut decoder = ClientDecoder::past_opening();
    decoder.feed(bytes);
    decoder.feed(&[0; 300]);
    decoder.next_packet().ok()?
}

/// Some of every kind of packet that chance can make, by name.
fn samples(rng: &mut Xoshiro256PlusPlus) -> BTreeMap<&'static str, Vec<ClientPacket>> {
    let mut samples = BTreeMap::<_, Vec<_>>::new();
    let ids = (0..=u8::MAX)
        .chain([0xBF; 30])
        .chain([0x71, 0x6F, 0x66].repeat(4));
    for id in ids.cycle().take(60_000) {
        let body = jumble(rng);
        let length = u16::try_from(body.len() + 3).unwrap().to_be_bytes();
        let header = if rng.random() { &length[..] } else { &[] };
        if let Some(packet) = decode(&[&[id], header, &body].concat()) {
            samples.entry(packet.name()).or_default().push(packet);
        }
    }
    let creation = NewCharacter::named("Other").packet(1).into();
    samples.insert("CreateCharacter", vec![creation]);
    samples
}

fn mutated(packet: &ClientPacket, rng: &mut Xoshiro256PlusPlus) -> ClientPacket {
    let mut bytes = Vec::new();
    packet.encode(Layouts::NEWEST, &mut bytes);
    let place = rng.random_range(0..bytes.len());
    bytes[place] = *[0, 1, 0x7F, 0xFF, rng.random()].choose(rng).unwrap();
    decode(&bytes).unwrap_or_else(|| packet.clone())
}

#[test]
fn no_packet_in_any_phase_harms_the_game_or_another_player() {
    let (mut bare, mut rng) = (Bare::new(), Xoshiro256PlusPlus::seed_from_u64(2593));
    let bystander = bare.reach(Phase::InWorld, 0);
    let samples = samples(&mut rng);
    assert!(samples.len() >= 46, "{:?}", samples.keys());
    for (phase, kind) in PHASES
        .into_iter()
        .flat_map(|it| iter::repeat(it).zip(samples.values()))
    {
        for account in [1, 2] {
            let mut open = None;
            for round in 0..if kind[0].allowed_in(phase) { 24 } else { 1 } {
                let connection = open.unwrap_or_else(|| bare.reach(phase, account));
                let packet = kind.choose(&mut rng).unwrap();
                let packet = if round % 2 == 1 {
                    mutated(packet, &mut rng)
                } else {
                    packet.clone()
                };
                let (is_allowed, name) = (packet.allowed_in(phase), packet.name());
                let closed = bare.send(connection, packet).closed;
                assert!(
                    is_allowed || closed.contains(&connection),
                    "{name} in {phase:?}"
                );
                assert!(!closed.contains(&bystander), "{name} in {phase:?}");
                // Only in the world does a packet leave the phase as it is.
                open =
                    Some(connection).filter(|it| phase == Phase::InWorld && !closed.contains(it));
                if open.is_none() {
                    bare.input(Input::Disconnected(connection));
                }
            }
            open.map(|it| bare.input(Input::Disconnected(it)));
        }
        assert!(!bare.send(bystander, Ping { number: 1 }).sent.is_empty());
        assert_eq!(bare.game.inspect(World::verify), [""; 0]);
    }
}

//! One player: logs in, goes to its post, and runs around a square. It keeps no picture of the
//! world, so that one core can play thousands.

mod errands;

use std::collections::VecDeque;
use std::time::Duration;

use anyhow::{Context, bail};
use moongate_client::NewCharacter;
use moongate_protocol::{
    ClientPacket, ClientVersion, GameLogin, Heading, Language, Password, PlayCharacter, Relay,
    ReportVersion, SelectShard, ServerDecoder, ServerPacket, Speak, SpeechKind, Step, Voice,
};
use moongate_values::{Direction, Hue, Point3, Serial};

use self::errands::Errands;
use crate::tally::Tally;

pub(crate) const PASSWORD: &str = "bench";
const VERSION: ClientVersion = ClientVersion::RECENT;

const SQUARE: [Direction; 4] = [
    Direction::East,
    Direction::South,
    Direction::West,
    Direction::North,
];
/// As in ClassicUO.
const MAX_UNANSWERED_STEPS: usize = 5;
const BEATS_BETWEEN_LINES: usize = 50;
const GREETING: &str = "Hail and well met, at ";
/// One bot in this many reads what it hears.
const LISTENERS: usize = 20;
/// A server may put a bot this far from its post.
const NEAR_POST: u16 = 40;

/// What one bot is to do.
#[derive(Clone)]
pub(crate) struct Role {
    /// The north-west corner of its square.
    pub post: Point3,
    /// What it says to be put there.
    pub teleport: String,
    pub side: u8,
    /// Whether it also fights and moves items.
    pub is_busy: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stage {
    LoggingIn,
    Travelling,
    AtPost,
}

pub(crate) struct Bot {
    number: usize,
    role: Role,
    pub stage: Stage,
    pub outgoing: Vec<u8>,
    /// Where to reconnect; what is outgoing is for that connection.
    pub relay: Option<Relay>,
    /// How many things it wears, hair and backpack included.
    pub worn: usize,
    serial: Serial,
    /// As it will be once every step is accepted.
    at: Point3,
    facing: Direction,
    leg: usize,
    steps_of_leg: u8,
    sequence: u8,
    unanswered: VecDeque<(u8, Duration)>,
    beats: usize,
    errands: Errands,
}

pub(crate) fn account(number: usize) -> String {
    format!("bot{number}")
}

/// What a client sends first.
pub(crate) fn login_bytes(account: &str, password: &str) -> Vec<u8> {
    moongate_client::Client::with_version(VERSION, account, password).take_outgoing()
}

impl Bot {
    pub(crate) fn new(number: usize, role: Role) -> Self {
        Self {
            number,
            at: role.post,
            role,
            stage: Stage::LoggingIn,
            outgoing: login_bytes(&account(number), PASSWORD),
            relay: None,
            worn: 0,
            serial: Serial::NONE,
            facing: Direction::North,
            leg: 0,
            steps_of_leg: 0,
            sequence: 0,
            unanswered: VecDeque::new(),
            // So that they do not all speak at once.
            beats: number,
            errands: Errands::default(),
        }
    }

    pub(crate) fn receive(
        &mut self,
        packet: &[u8],
        now: Duration,
        tally: &mut Tally,
    ) -> anyhow::Result<()> {
        match *packet {
            [0x77, ..] if !self.role.is_busy => {}
            [0x22, sequence, _] => {
                if let Some((_, sent)) = self.unanswered.pop_front_if(|it| it.0 == sequence) {
                    tally.steps.push(now - sent);
                }
            }
            [0x21, _, x0, x1, y0, y1, facing, z] => {
                tally.refused_steps += self.unanswered.len();
                self.place([x0, x1, y0, y1, z], facing);
                self.turn_corner();
            }
            [0x20, .., x0, x1, y0, y1, _, _, facing, z] if self.is_about_me(&packet[1..]) => {
                tally.refused_steps += self.unanswered.len();
                self.place([x0, x1, y0, y1, z], facing);
                if self.stage == Stage::Travelling && self.at.distance(self.role.post) <= NEAR_POST
                {
                    self.stage = Stage::AtPost;
                }
            }
            [0xAE, ..] if self.number.is_multiple_of(LISTENERS) => self.hear(packet, now, tally),
            [0x78, ..] if self.is_about_me(&packet[3..]) => {
                if let Some(ServerPacket::ShowMobile(me)) = decode(packet) {
                    self.worn = me.equipment.len();
                    self.errands.notice_outfit(&me.equipment);
                }
            }
            [0xBD, ..] => self.report_version(),
            _ if self.stage == Stage::LoggingIn => self.log_in(packet)?,
            _ if self.role.is_busy => self.notice(packet, tally),
            _ => {}
        }
        Ok(())
    }

    /// What it does five times a second.
    pub(crate) fn beat(&mut self, now: Duration) {
        self.beats += 1;
        if self.beats.is_multiple_of(BEATS_BETWEEN_LINES) {
            self.say(format!("{GREETING}{}", now.as_micros()));
        }
        if self.unanswered.len() == MAX_UNANSWERED_STEPS {
            return;
        }
        if self.role.is_busy {
            self.run_errands();
        }
        let (direction, sequence) = (SQUARE[self.leg], self.sequence);
        let running = true;
        let heading = Heading { direction, running };
        self.send(Step { heading, sequence });
        self.unanswered.push_back((sequence, now));
        self.sequence = Step::sequence_after(sequence);
        if std::mem::replace(&mut self.facing, direction) == direction {
            self.at = self.at.step(direction).unwrap_or(self.at);
            self.steps_of_leg += 1;
        }
        if self.steps_of_leg == self.role.side {
            self.turn_corner();
        }
    }

    fn log_in(&mut self, packet: &[u8]) -> anyhow::Result<()> {
        match *packet {
            [0x82 | 0x53, code] => bail!("the log-in was refused with code {code}"),
            [0xA8, _, _, _, _, _, high, low, ..] => self.send(SelectShard {
                index: u16::from_be_bytes([high, low]),
            }),
            [0x8C, ..] => {
                let Some(ServerPacket::Relay(relay)) = decode(packet) else {
                    bail!("the relay cannot be read");
                };
                self.relay = Some(relay);
                // A server that hands out such a key takes it for a seed, and waits for ever. So the
                // bot logs in afresh.
                if !relay.key.is_usable() {
                    self.outgoing = login_bytes(&account(self.number), PASSWORD);
                    return Ok(());
                }
                self.send(relay.key);
                self.send(GameLogin {
                    key: relay.key,
                    account: account(self.number),
                    password: Password::new(PASSWORD),
                });
            }
            [0xA9, _, _, _, 0, ..] => self.send(NewCharacter::named(self.name()).packet(0)),
            [0xA9, ..] => self.send(PlayCharacter {
                name: self.name(),
                slot: 0,
            }),
            [0x1B, ..] => {
                self.serial = serial_at(&packet[1..]).context("no serial")?;
                self.report_version();
            }
            [0x55] => {
                self.stage = Stage::Travelling;
                self.say(self.role.teleport.clone());
            }
            _ => {}
        }
        Ok(())
    }

    /// Letters only, and no word that a server might ban.
    fn name(&self) -> String {
        let digits = self.number.to_string().into_bytes();
        let letters = digits
            .iter()
            .map(|it| b"bcdfghjklm"[usize::from(it - b'0')]);
        format!("Runner{}", letters.map(char::from).collect::<String>())
    }

    fn hear(&self, packet: &[u8], now: Duration, tally: &mut Tally) {
        if let Some(ServerPacket::Speech(speech)) = decode(packet)
            && speech.voice.serial != self.serial
            && let Some(Ok(said)) = speech.text.strip_prefix(GREETING).map(str::parse)
        {
            tally.heard.push(now - Duration::from_micros(said));
        }
    }

    fn place(&mut self, [x0, x1, y0, y1, z]: [u8; 5], facing: u8) {
        let (x, y) = (u16::from_be_bytes([x0, x1]), u16::from_be_bytes([y0, y1]));
        self.at = Point3::new(x, y, z.cast_signed());
        self.facing = Direction::from_number(facing % 8).unwrap_or(self.facing);
        self.sequence = 0;
        self.unanswered.clear();
    }

    fn turn_corner(&mut self) {
        (self.leg, self.steps_of_leg) = ((self.leg + 1) % SQUARE.len(), 0);
    }

    fn is_about_me(&self, fields: &[u8]) -> bool {
        serial_at(fields) == Some(self.serial)
    }

    fn report_version(&mut self) {
        let text = VERSION.to_string();
        self.send(ReportVersion { text });
    }

    fn say(&mut self, text: String) {
        self.send(Speak {
            kind: SpeechKind::Regular,
            hue: Hue(0x02B2),
            font: Voice::FONT,
            language: Language::ENGLISH,
            keywords: Vec::new(),
            text,
        });
    }

    fn send(&mut self, packet: impl Into<ClientPacket>) {
        packet.into().encode(VERSION.layouts(), &mut self.outgoing);
    }
}

fn serial_at(fields: &[u8]) -> Option<Serial> {
    Some(Serial(u32::from_be_bytes(*fields.first_chunk()?)))
}

fn decode(packet: &[u8]) -> Option<ServerPacket> {
    let mut decoder = ServerDecoder::plain(VERSION.layouts());
    decoder.feed(packet);
    decoder.next_packet().ok()?
}

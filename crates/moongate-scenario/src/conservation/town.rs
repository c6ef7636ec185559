//! The shard, its players and the checker, and what happens between two actions.

use std::collections::{BTreeMap, VecDeque};
use std::net::Ipv4Addr;
use std::sync::Arc;
use std::time::Duration;

use moongate_client::{Client, NewCharacter, View};
use moongate_game::{Arrangement, ScriptLevel, Setup};
use moongate_protocol::ClientPacket;
use moongate_values::{Point3, Serial};
use moongate_world::{ItemId, Items, MobileId, Spot};
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::entry::Entry;
use super::lives::Life;
use super::root::{self, EDITIONS, MAP, SQUARE};
use super::spells::{Aim, Cast};
use super::{Checked, Feat, Ledger, Report, Trial};
use crate::tap::Tap;
use crate::{ClientId, Simulation};

/// About one action in so many is followed by a look at the whole world.
const AUDIT_EVERY: u32 = 300;
/// The same for a look at the player's screen.
const GLANCE_EVERY: u32 = 12;

pub(super) struct Town {
    pub(super) trial: Trial,
    pub(super) shard: Simulation,
    pub(super) rng: Xoshiro256PlusPlus,
    pub(super) players: Vec<Player>,
    pub(super) ledger: Ledger,
    /// The ledger as of the last commit on disk, while the disk is behind.
    pub(super) durable: Option<Ledger>,
    pub(super) edition: usize,
    pub(super) landmarks: Landmarks,
    /// Every mobile as it was last seen.
    pub(super) lives: BTreeMap<Serial, Life>,
    /// For requests that are forged or stale.
    pub(super) old_serials: VecDeque<Serial>,
    pub(super) old_packets: VecDeque<(usize, ClientPacket)>,
    pub(super) actions: u64,
    pub(super) glitches: Vec<String>,
    feats: BTreeMap<Feat, u64>,
    commits: u64,
}

pub(super) struct Player {
    pub(super) client: ClientId,
    pub(super) serial: Serial,
    pub(super) cast: Option<Cast>,
    pub(super) aim: Aim,
    /// Whether they have used an explosion potion since they last answered a cursor.
    pub(super) holds_a_bomb: bool,
}

#[derive(Clone, Copy)]
pub(super) struct Landmarks {
    pub(super) merchant: Serial,
    pub(super) shrine: Serial,
    pub(super) doom_stone: Serial,
}

pub(super) fn name(player: usize) -> String {
    let letter = ('a'..='z')
        .nth(player)
        .expect("there are at most 26 players");
    format!("Ann{letter}")
}

pub(super) fn new_client(player: usize) -> Client {
    let mut client = Client::new(&name(player), "secret");
    client.stop_keeping_packets();
    client.enter(NewCharacter::named(name(player)));
    client
}

pub(super) fn on_the_square(east: i16, south: i16) -> Spot {
    let (x, y) = (
        SQUARE.x.strict_add_signed(east),
        SQUARE.y.strict_add_signed(south),
    );
    Spot::new(MAP, Point3::new(x, y, 0))
}

impl Town {
    pub(super) fn found(trial: Trial) -> Checked<Self> {
        let mut shard = Simulation::new(Setup {
            catalog: Arc::clone(&EDITIONS[0]),
            maps: root::maps(),
            seed: trial.seed,
            key_seed: [0; 32],
        });
        shard.tap = Some(Tap::default());
        let mut arrange = |it| shard.drive(|game, now| game.arrange(now, it));
        let item = |template| Arrangement::ItemAt {
            template,
            amount: None,
            spot: on_the_square(0, 0),
        };
        arrange(Arrangement::Npc {
            template: "ostler",
            spot: on_the_square(1, -2),
        })?;
        let landmarks = Landmarks {
            merchant: arrange(Arrangement::Npc {
                template: "merchant",
                spot: on_the_square(0, -2),
            })?,
            shrine: arrange(item("shrine"))?,
            doom_stone: arrange(item("doom_stone"))?,
        };
        let join = |player| {
            let client = shard.join(new_client(player), Ipv4Addr::LOCALHOST.into());
            let serial = shard.client(client).me().serial;
            let renewal = format!("doom_stone.renew({})", serial.0);
            shard.drive(|game, now| game.evaluate(now, "renewal", &renewal));
            Player {
                client,
                serial,
                cast: None,
                aim: Aim::Nothing,
                holds_a_bomb: false,
            }
        };
        let mut town = Self {
            trial,
            players: (0..trial.players).map(join).collect(),
            shard,
            rng: Xoshiro256PlusPlus::seed_from_u64(trial.seed),
            ledger: Ledger::default(),
            durable: None,
            edition: 0,
            landmarks,
            lives: BTreeMap::new(),
            old_serials: VecDeque::from([landmarks.shrine]),
            old_packets: VecDeque::new(),
            actions: 0,
            glitches: Vec::new(),
            feats: BTreeMap::new(),
            commits: 0,
        };
        town.shard.console("save");
        while let Some((_, commit)) = town.tap().commits.pop_front() {
            town.ledger.open_with(&commit)?;
        }
        town.lives = town.look_at_lives();
        Ok(town)
    }

    /// Checks what an action has done, and now and then lets time pass.
    pub(super) fn move_on(&mut self, player: usize) -> Checked {
        self.notice_lives();
        self.read_commits()?;
        if self.rng.random_ratio(1, 5) {
            let millis = [50, 100, 250, 250, 500].choose(&mut self.rng);
            self.wait(Duration::from_millis(millis.copied().unwrap_or(0)))?;
        }
        self.check_warnings();
        if self.rng.random_ratio(1, GLANCE_EVERY) {
            self.check_screen(player);
        }
        if self.rng.random_ratio(1, AUDIT_EVERY) {
            self.audit()?;
        }
        Ok(())
    }

    pub(super) fn conclude(mut self) -> Checked<Report> {
        self.audit()?;
        Ok(Report {
            digest: self.tap().digest(),
            feats: self.feats,
            glitches: self.glitches,
            commits: self.commits,
        })
    }

    pub(super) fn wait(&mut self, mut time: Duration) -> Checked {
        while !time.is_zero() {
            let moment = time.min(Duration::from_millis(500));
            self.watching_decay(moment, |shard| shard.advance(moment));
            self.notice_lives();
            self.read_commits()?;
            time -= moment;
        }
        Ok(())
    }

    pub(super) fn read_commits(&mut self) -> Checked {
        while let Some((cut_at, commit)) = self.tap().commits.pop_front() {
            self.commits += 1;
            for feat in self.ledger.read(cut_at, &commit)? {
                self.count(feat);
            }
        }
        let log = self.shard.take_script_log();
        match log.iter().find(|line| line.level >= ScriptLevel::Warning) {
            Some(line) => Err(format!("a script complains: {line}")),
            None => Ok(()),
        }
    }

    pub(super) fn count(&mut self, feat: Feat) {
        *self.feats.entry(feat).or_default() += 1;
    }

    pub(super) fn count_if(&mut self, has_happened: bool, feat: Feat) {
        if has_happened {
            self.count(feat);
        }
    }

    pub(super) fn is_online(&self, player: usize) -> bool {
        let client = self.players[player].client;
        self.shard.is_connected(client) && self.shard.client(client).is_in_world()
    }

    pub(super) fn view(&self, player: usize) -> &View {
        self.shard.client(self.players[player].client).view()
    }

    pub(super) fn mobile_of(&self, player: usize) -> MobileId {
        MobileId::from_serial(self.players[player].serial).expect("a player is a mobile")
    }

    /// An item as the running world has it.
    pub(super) fn entry(&self, serial: Serial) -> Option<Entry> {
        let id = ItemId::from_serial(serial)?;
        (self.shard).inspect(|world| Some(Entry::live(world, world.item(id)?)))
    }

    fn tap(&mut self) -> &mut Tap {
        self.shard.tap.get_or_insert_default()
    }
}

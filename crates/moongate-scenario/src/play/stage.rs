//! The shard that a scenario is played on, its players, and its time.

use std::collections::BTreeMap;
use std::net::Ipv4Addr;
use std::sync::Arc;
use std::time::Duration;

use moongate_client::{Client, NewCharacter, View};
use moongate_game::{Setup, StartError};
use moongate_values::Serial;
use moongate_world::{MobileId, Spot};

use super::plan::Player;
use super::transcript::Transcript;
use super::{Played, trouble};
use crate::{ClientId, Root, Simulation};

/// What passes after each action, and between two looks at an expectation. It is long enough for a
/// commit, and for no limit on a player's pace to be reached.
pub(super) const MOMENT: Duration = Duration::from_millis(500);
const PASSWORD: &str = "scenario";

pub(super) struct Stage {
    pub(super) simulation: Simulation,
    pub(super) actors: Vec<Actor>,
    /// The index of the one whose step it is.
    pub(super) actor: usize,
    pub(super) step: Option<usize>,
    /// The players, and what steps have made under a name.
    pub(super) named: BTreeMap<String, Serial>,
    /// The NPC that each template's id last stood for, which is how one is found dead.
    pub(super) met: BTreeMap<String, Serial>,
    /// What the mobiles that players have seen were called, for when they are gone.
    pub(super) last_names: BTreeMap<Serial, String>,
    pub(super) transcript: Transcript,
}

pub(super) struct Actor {
    pub(super) character: NewCharacter,
    pub(super) client: ClientId,
    pub(super) serial: Serial,
    /// Where they stood when the last action began.
    pub(super) came_from: Option<Spot>,
    /// What they said last, which they do not count as hearing.
    pub(super) said: Option<String>,
    /// What has reached them since the last action began.
    pub(super) heard: Vec<String>,
    /// For each text that is awaited, how many of those lines are known to lack it.
    pub(super) searched: BTreeMap<String, usize>,
    /// Whether the shard has turned back a step or an item since this was last cleared.
    pub(super) was_refused: bool,
    pub(super) book: Option<Serial>,
}

impl Stage {
    pub(super) fn new(root: &Root, seed: u64) -> Played<Self> {
        let setup = Setup {
            catalog: Arc::clone(&root.catalog),
            maps: Arc::clone(&root.maps),
            seed,
            key_seed: [0; 32],
        };
        Ok(Self {
            simulation: Simulation::start(setup).or_else(no_start)?,
            actors: Vec::new(),
            actor: 0,
            step: None,
            named: BTreeMap::new(),
            met: BTreeMap::new(),
            last_names: BTreeMap::new(),
            transcript: Transcript::default(),
        })
    }

    /// Makes a player's account and character, who enters.
    pub(super) fn admit(&mut self, player: &Player) -> Played {
        self.actor = self.actors.len();
        self.simulation
            .set_account(&account(self.actor), PASSWORD, player.level);
        (self.simulation).drive(|game, _| game.skip_score_gump(!player.chooses_scores));
        let client = Client::new(&account(self.actor), PASSWORD);
        self.actors.push(Actor {
            character: player.character.clone(),
            client: self.simulation.join(client, Ipv4Addr::LOCALHOST.into()),
            serial: Serial::NONE,
            came_from: None,
            said: None,
            heard: Vec::new(),
            searched: BTreeMap::new(),
            was_refused: false,
            book: None,
        });
        self.enter(self.actor)
    }

    pub(super) fn relog(&mut self, away: Duration) -> Played {
        let client = self.me().client;
        self.simulation.act(client, Client::ask_to_log_out);
        self.simulation.disconnect(client);
        self.pass(away)?;
        self.come_back(self.actor)
    }

    /// Starts the shard from its last commit.
    pub(super) fn start_again(&mut self, away: Duration) -> Played {
        self.observe()?;
        self.transcript.now += away;
        self.simulation.start_again(away).or_else(no_start)?;
        (0..self.actors.len()).try_for_each(|actor| self.come_back(actor))
    }

    pub(super) fn pass(&mut self, mut time: Duration) -> Played {
        self.observe()?;
        while !time.is_zero() {
            let moment = time.min(MOMENT);
            self.simulation.advance(moment);
            self.transcript.now += moment;
            time -= moment;
            self.observe()?;
        }
        Ok(())
    }

    /// Has the step's player do something, and takes note of what follows at once.
    pub(super) fn play<T>(&mut self, action: impl FnOnce(&mut Client) -> T) -> Played<T> {
        let (client, name) = (self.me().client, self.name());
        if !self.simulation.is_connected(client) {
            let message =
                format!("{name} is not in the world; `relog` or `restart` brings a player back");
            return trouble(
                "impossible",
                message,
                "a connection",
                "the shard has closed it",
            );
        }
        let result = self.simulation.act(client, action);
        self.observe()?;
        Ok(result)
    }

    pub(super) fn me(&self) -> &Actor {
        &self.actors[self.actor]
    }

    pub(super) fn me_mut(&mut self) -> &mut Actor {
        &mut self.actors[self.actor]
    }

    pub(super) fn name(&self) -> &str {
        &self.me().character.name
    }

    pub(super) fn view(&self) -> &View {
        self.simulation.client(self.me().client).view()
    }

    pub(super) fn my_id(&self) -> MobileId {
        MobileId::from_serial(self.me().serial)
            .expect("a player who has entered has a mobile's serial")
    }

    /// Where the step's player stands.
    pub(super) fn here(&self) -> Spot {
        self.spot_of(self.me().serial)
            .expect("nothing in a scenario deletes a character")
    }

    fn come_back(&mut self, actor: usize) -> Played {
        let client = Client::new(&account(actor), PASSWORD);
        self.simulation.rejoin(self.actors[actor].client, client);
        self.enter(actor)
    }

    fn enter(&mut self, actor: usize) -> Played {
        let Actor {
            client: id, serial, ..
        } = self.actors[actor];
        let character = self.actors[actor].character.clone();
        let name = character.name.clone();
        self.simulation.act(id, |client| match serial {
            Serial::NONE => client.create(&character),
            // A script may have renamed the account's only character.
            _ if client.character_list().is_some() => client.play(0),
            _ => {}
        });
        let client = self.simulation.client(id);
        if let Some(me) = client.view().player() {
            self.actors[actor].serial = me.serial;
            self.named.insert(name, me.serial);
            return self.observe();
        }
        let refusal = client.refusal().map(|refusal| format!("{refusal:?}"));
        self.observe()?;
        let objection = self.simulation.drive(|game, _| game.take_objection());
        let why = objection
            .or(refusal)
            .unwrap_or_else(|| "the shard does not answer".to_owned());
        trouble(
            "refused",
            format!("{name} cannot enter the world"),
            format!("{name} enters"),
            why,
        )
    }
}

fn account(actor: usize) -> String {
    format!("player{}", actor + 1)
}

fn no_start<T>(error: StartError) -> Played<T> {
    trouble(
        "script",
        "the shard does not start",
        "it starts",
        error.to_string(),
    )
}

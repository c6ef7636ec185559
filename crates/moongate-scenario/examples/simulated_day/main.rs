//! Has bots fight their way through a root's spawn regions on a virtual clock, and fails if a
//! script complains: `.ci/simulated-day`. The arguments are `ROOT [HOURS [SEED]]`.

mod bot;
#[path = "../generated_maps/mod.rs"]
mod generated_maps;

use std::collections::BTreeMap;
use std::net::Ipv4Addr;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;
use std::{env, fs};

use anyhow::{Context, anyhow, ensure};
use moongate_client::Client;
use moongate_game::{ScriptLevel, Setup};
use moongate_scenario::{ClientId, Simulation};
use moongate_templates::{Options, Source, load};
use moongate_values::Serial;
use moongate_world::{Spot, World};
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::{IndexedRandom, IteratorRandom};

use crate::bot::{Bot, Tally};

const NAMES: [&str; 6] = ["Ann", "Bob", "Cora", "Dirk", "Edda", "Finn"];
/// A bot takes a turn each second, and a trip every so many.
const TURNS_IN_A_TRIP: u32 = 180;
const TRIPS_IN_AN_HOUR: u32 = 20;
const SECOND: Duration = Duration::from_secs(1);

struct Day {
    shard: Simulation,
    bots: [Bot; NAMES.len()],
    clients: Vec<ClientId>,
    rng: Xoshiro256PlusPlus,
    /// What went wrong, and how often.
    complaints: BTreeMap<String, usize>,
}

fn main() -> anyhow::Result<()> {
    let root = env::args_os().nth(1).context("name a root")?;
    let hours: u32 = env::args().nth(2).map_or(Ok(24), |it| it.parse())?;
    let seed = env::args().nth(3).map_or(Ok(1), |it| it.parse())?;
    let mut day = Day {
        shard: Simulation::new(setup(Path::new(&root), seed)?),
        bots: Default::default(),
        clients: Vec::new(),
        rng: Xoshiro256PlusPlus::seed_from_u64(seed),
        complaints: BTreeMap::new(),
    };
    day.shard.console("decorate");
    day.shard.advance(SECOND * 660);
    day.log_in()?;
    for hour in 1..=hours {
        (0..TRIPS_IN_AN_HOUR).try_for_each(|_| day.trip())?;
        let items = day.shard.inspect(World::item_count);
        println!(
            "{hour:>2} h: {} {items} items in all.",
            day.command("spawns")?
        );
        day.upset(hour)?;
    }
    day.conclude()
}

fn setup(root: &Path, seed: u64) -> anyhow::Result<Setup> {
    let init = fs::read_to_string(root.join("scripts/init.lua")).unwrap_or_default();
    let init = init + "\n" + include_str!("staging.lua");
    let source = Source::directory(root).with_file("scripts/init.lua", init);
    let catalog = load(&source, generated_maps::tiles(), &Options::default()).into_result()?;
    Ok(Setup {
        maps: Arc::new(generated_maps::generate(&catalog).0),
        catalog: Arc::new(catalog),
        seed,
        key_seed: [0; 32],
    })
}

impl Day {
    fn log_in(&mut self) -> anyhow::Result<()> {
        self.clients.clear();
        for name in NAMES {
            let mut client = Client::new(name, "secret");
            client.stop_keeping_packets();
            client.enter(name);
            let id = self.shard.join(client, Ipv4Addr::LOCALHOST.into());
            ensure!(self.shard.client(id).is_in_world(), "{name} cannot enter");
            self.clients.push(id);
        }
        Ok(())
    }

    /// Sends the bots to NPCs, the first two to the same one, and lets them loose.
    fn trip(&mut self) -> anyhow::Result<()> {
        let kinds = self.shard.inspect(spots_by_template);
        let mut spot = None;
        for (index, id) in self.clients.clone().into_iter().enumerate() {
            if index != 1 {
                let spots = kinds.values().choose(&mut self.rng);
                spot = spots.and_then(|spots| spots.choose(&mut self.rng));
            }
            let Spot { map, point } = spot.context("the root spawns no NPCs")?;
            let (bot, map) = (self.shard.client(id).me().serial.0, map.number());
            let knife = self.command(&format!("bot_trip {bot} {map} {} {}", point.x, point.y))?;
            self.bots[index].set_out(Serial(knife.parse().unwrap_or_default()));
        }
        for _ in 0..TURNS_IN_A_TRIP {
            for (bot, id) in self.bots.iter_mut().zip(&self.clients) {
                (self.shard).act(*id, |client| bot.take_turn(client, &mut self.rng));
            }
            self.shard.advance(SECOND);
        }
        self.collect_complaints();
        let is_connected = |id: &ClientId| self.shard.is_connected(*id);
        ensure!(self.clients.iter().all(is_connected), "a bot was cut off");
        Ok(())
    }

    /// Now and then the content is reloaded, and once the server crashes.
    fn upset(&mut self, hour: u32) -> anyhow::Result<()> {
        let faults = self.shard.inspect(World::verify);
        ensure!(faults.is_empty(), "the world is unsound: {faults:?}");
        match hour {
            12 => {
                self.shard.crash(SECOND);
                self.log_in()
            }
            _ if hour % 6 == 1 => self.command("reload").map(drop),
            _ => Ok(()),
        }
    }

    fn collect_complaints(&mut self) {
        let mut log = self.shard.take_script_log();
        log.retain(|line| line.level >= ScriptLevel::Warning);
        let mut complaints: Vec<_> = log.iter().map(ToString::to_string).collect();
        for id in &self.clients {
            self.shard.act(*id, |client| {
                let warnings = client.take_warnings().into_iter();
                complaints.extend(warnings.map(|it| format!("a client: {it:?}")));
                client.clear_history();
            });
        }
        for complaint in complaints {
            *self.complaints.entry(complaint).or_default() += 1;
        }
    }

    fn conclude(&mut self) -> anyhow::Result<()> {
        println!("{}", self.command("script metrics")?);
        let sum = |of: fn(&Tally) -> u32| self.bots.iter().map(|it| of(&it.tally)).sum::<u32>();
        let sums = [
            ("attacks", sum(|it| it.attacks)),
            ("corpses put to the knife", sum(|it| it.corpses)),
            ("items lifted from corpses", sum(|it| it.loot)),
            ("deaths of bots", sum(|it| it.deaths)),
        ];
        for (what, count) in sums {
            println!("{count:>7} {what}");
        }
        for (complaint, count) in &self.complaints {
            println!("{count:>7} times: {complaint}");
        }
        ensure!(self.complaints.is_empty(), "there were complaints");
        ensure!(sums.iter().all(|it| it.1 > 0), "the bots did too little");
        println!("No script and no client complained.");
        Ok(())
    }

    fn command(&mut self, line: &str) -> anyhow::Result<String> {
        let reply = self.shard.console(line).context("no answer")?;
        reply.map_err(|why| anyhow!("{line}: {why} {:?}", self.shard.take_script_log()))
    }
}

/// So that a rare creature is visited as often as a common one.
fn spots_by_template(world: &World) -> BTreeMap<String, Vec<Spot>> {
    let mut npcs: Vec<_> = world.unordered_npcs().collect();
    npcs.sort_by_key(|(id, _)| *id);
    let mut kinds = BTreeMap::<_, Vec<_>>::new();
    for (id, npc) in npcs {
        let template = world.npc_template(id).map(|it| it.id.clone());
        (kinds.entry(template.unwrap_or_default()).or_default()).push(npc.spot());
    }
    kinds
}

//! What NPCs cost, asleep, awake and looking for a path: `cargo xtask bench creatures ROOT`.

mod driver;
#[path = "../generated_maps/mod.rs"]
mod generated_maps;

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;
use std::{env, fs};

use anyhow::{Context, ensure};
use cpu_time::ThreadTime;
use moongate_game::Setup;
use moongate_templates::{Options, Source, load};
use moongate_values::Point3;
use moongate_world::{MobileId, Place, Sector, Spot, World};

use crate::driver::Driver;

const ASLEEP_TARGET: f64 = 0.01;
const AWAKE_TARGET: f64 = 0.15;
const SEARCH_TARGET: Duration = Duration::from_millis(1);

const AWAKE_NPCS: usize = 2000;
const SEARCH_SITES: usize = 100;
const SECOND: Duration = Duration::from_secs(1);
const WALKER: &str = "mobile = [{ id = 'bench_walker', body = 0x190 }]";

fn main() -> anyhow::Result<()> {
    let root = env::args_os().nth(1).context("name a root")?;
    let init = fs::read_to_string(Path::new(&root).join("scripts/init.lua")).unwrap_or_default();
    let source = Source::directory(root)
        .with_file("scripts/init.lua", init + "\n" + include_str!("bench.lua"))
        .with_file("templates/mobiles/bench_walker.toml", WALKER);
    let read = |source| load(source, generated_maps::tiles(), &Options::default()).into_result();
    let catalog = Arc::new(read(&source)?);
    let (maps, statics) = generated_maps::generate(&catalog);
    println!("{statics} statics on {} maps", catalog.maps().len());
    let setup = Setup {
        catalog,
        maps: Arc::new(maps),
        seed: 1,
        key_seed: [0; 32],
    };

    let mut driver = decorated(setup.clone())?;
    let asleep = asleep(&mut driver)?;
    let awake = awake(&mut driver)?;

    // Without spawn regions, nothing else that takes time falls among the searches.
    let spawns = (setup.catalog.files()).filter(|file| file.starts_with("templates/spawns/"));
    let source = spawns.fold(source.clone(), Source::without_file);
    let catalog = Arc::new(read(&source)?);
    let search = longest_search(&mut decorated(Setup { catalog, ..setup })?)?;

    ensure!(
        asleep < ASLEEP_TARGET && awake < AWAKE_TARGET && search < SEARCH_TARGET,
        "missed a target"
    );
    Ok(())
}

fn decorated(setup: Setup) -> anyhow::Result<Driver> {
    let mut driver = Driver::new(setup)?;
    driver.command("decorate")?;
    driver.skip(SECOND * 2);
    Ok(driver)
}

/// The share of a core that a full world takes with nobody online.
fn asleep(driver: &mut Driver) -> anyhow::Result<f64> {
    driver.command("initial_spawn")?;
    let fill = driver.skip(SECOND * 60);
    println!("\n{}", driver.command("spawns")?);
    println!(
        "Filling them: {:.1?} of CPU, {:.1?} in the longest turn",
        fill.total, fill.longest
    );
    let share = driver.play(SECOND * 60);
    report("Nobody online", share, ASLEEP_TARGET);
    Ok(share)
}

/// The share of a core that the awake NPCs take, with their fights and all that players are sent.
fn awake(driver: &mut Driver) -> anyhow::Result<f64> {
    let (posts, npcs) = driver.game.inspect(posts);
    ensure!(npcs >= AWAKE_NPCS, "the root spawns too few scripted NPCs");
    for (number, Spot { map, point }) in posts.iter().enumerate() {
        let player = driver.enter(&name(number))?.0;
        let (map, Point3 { x, y, .. }) = (map.number(), point);
        driver.command(&format!("bench_post {player} {map} {x} {y}"))?;
    }
    driver.skip(SECOND * 10);
    let share = driver.play(SECOND * 30);
    let metrics = driver.command("script metrics")?;
    println!("\nSince the start:");
    for line in metrics.lines().filter(|it| it.starts_with("mobiles/")) {
        println!("  {line}");
    }
    let scene = format!("{npcs} scripted NPCs around {} players", posts.len());
    report(&scene, share, AWAKE_TARGET);
    ensure!(driver.complaint.is_none(), "{:?}", driver.complaint);
    Ok(share)
}

/// Spots all over the world that keep enough NPCs with a script awake, and how many those are.
fn posts(world: &World) -> (Vec<Spot>, usize) {
    let has_script = |id: &MobileId| {
        let script = world.npc_template(*id).and_then(|it| it.script());
        let file = |script| format!("scripts/mobiles/{script}.lua");
        script.is_some_and(|it| world.catalog().files().any(|known| known == file(it)))
    };
    let mut npcs: Vec<_> = (world.unordered_npcs().map(|(id, it)| (id, it.spot()))).collect();
    npcs.sort_by_key(|(id, _)| id.serial().0.wrapping_mul(0x9E37_79B1));
    let (mut posts, mut awake) = (Vec::new(), BTreeSet::new());
    for (id, spot) in npcs {
        if awake.len() < AWAKE_NPCS && !awake.contains(&id) && has_script(&id) {
            let around = Sector::of(spot).around(2);
            awake.extend(
                around
                    .flat_map(|it| world.mobiles_in(it))
                    .filter(has_script),
            );
            posts.push(spot);
        }
    }
    (posts, awake.len())
}

/// The longest that the game is held by a search for a place that cannot be reached, which starts
/// where the most items lie about.
fn longest_search(driver: &mut Driver) -> anyhow::Result<Duration> {
    let sites = driver.game.inspect(crowded_spots);
    ensure!(!sites.is_empty(), "the root has no decorations");
    let (mut longest, mut whole) = (Duration::ZERO, Duration::ZERO);
    for Spot { map, point } in &sites {
        let (map, Point3 { x, y, z }) = (map.number(), point);
        // The same search three times: the least of them is free of the machine's noise.
        let mut least = (Duration::MAX, Duration::MAX);
        for _ in 0..3 {
            driver.command(&format!("bench_walker {map} {x} {y} {z}"))?;
            driver.skip(SECOND);
            let start = ThreadTime::now();
            driver.command(&format!("bench_walk {x} {y} 127"))?;
            let (first, rest) = (start.elapsed(), driver.skip(SECOND / 10));
            least = least.min((first.max(rest.longest), first + rest.total));
        }
        (longest, whole) = (longest.max(least.0), whole.max(least.1));
    }
    println!(
        "\nSearches from {} crowded spots: the longest takes {whole:.2?} of CPU in all",
        sites.len()
    );
    println!("The longest slice: {longest:.2?} (target {SEARCH_TARGET:?})");
    Ok(longest)
}

/// One on the ground in each of the sectors that have the most items.
fn crowded_spots(world: &World) -> Vec<Spot> {
    let lying = world
        .unordered_items()
        .filter_map(|(id, it)| match it.place {
            Place::Ground(spot) => Some((id, spot)),
            _ => None,
        });
    let mut lying: Vec<_> = lying.collect();
    lying.sort_by_key(|(id, spot)| (Reverse(world.crowding(*spot)), *id));
    let mut spots: Vec<Spot> = Vec::new();
    for (_, mut spot) in lying {
        spot.point.z = 0;
        if spots.len() < SEARCH_SITES && spots.iter().all(|it| Sector::of(*it) != Sector::of(spot))
        {
            spots.push(spot);
        }
    }
    spots
}

/// Names take no digits.
fn name(number: usize) -> String {
    let letters = number.to_string().into_bytes().into_iter();
    let letters: String = letters.map(|it| char::from(it - b'0' + b'a')).collect();
    format!("Walker{letters}")
}

fn report(scene: &str, share: f64, target: f64) {
    let (share, target) = (share * 100.0, target * 100.0);
    println!("{scene}: {share:.2}% of a core (target {target:.0}%)");
}

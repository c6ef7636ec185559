use std::collections::BTreeSet;

use moongate_values::AccessLevel;

use super::{area, field, files, shard_with};
use crate::scripts::stage_with;
use crate::shard::{MINUTE, SECOND, Shard, catalog};

const SIX: &str = "mobile_ids = ['dummy']\nmax = 6\ncall = 2\nmin_minutes = 20";

impl Shard {
    fn kill_npcs(&mut self, count: usize) {
        let npcs: BTreeSet<_> =
            self.inspect(|world| world.unordered_npcs().map(|(id, _)| id.serial()).collect());
        for npc in npcs.into_iter().take(count) {
            self.lua(&format!("mobile.kill({npc})"));
        }
    }

    /// The number of NPCs each time that it changes, with the minutes since the call.
    fn watch_npcs(&mut self, minutes: u32) -> (Vec<usize>, Vec<u32>) {
        let (mut last, mut changes) = (self.npc_count(), Vec::new());
        for minute in 1..=minutes {
            self.advance(MINUTE);
            if std::mem::replace(&mut last, self.npc_count()) != last {
                changes.push((last, minute));
            }
        }
        changes.into_iter().unzip()
    }
}

#[test]
fn the_first_round_fills_a_region_and_later_ones_bring_call_after_the_wait() {
    let (mut shard, ann) = shard_with(&field(&format!("{SIX}\nmax_minutes = 25")));
    assert_eq!(shard.watch_npcs(11).0, [6]);
    assert_eq!(shard.shown_npcs(ann).len(), 6);
    shard.kill_npcs(5);
    let (counts, minutes) = shard.watch_npcs(110);
    assert_eq!(counts, [3, 5, 6]);
    let mut waits = minutes.windows(2).map(|pair| pair[1] - pair[0]);
    assert!(waits.all(|wait| (20..=26).contains(&wait)), "{minutes:?}");
}

#[test]
fn without_initial_fill_a_region_grows_by_call_until_staff_fill_it() {
    let regions = field(SIX);
    let settings = ("config/moongate.toml", "ultima.spawns.initial_fill = false");
    let (mut shard, _) = stage_with("", &[files(&regions), vec![settings]].concat());
    assert_eq!(shard.watch_npcs(11).0, [2]);
    let answer = shard.console("initial_spawn").unwrap();
    assert_eq!(answer.unwrap(), "Filling 1 spawn region(s).");
    assert_eq!(shard.npc_count(), 6);
    shard.kill_npcs(6);
    assert_eq!(shard.watch_npcs(21).0, [2]);
}

#[test]
fn first_rounds_are_spread_over_ten_minutes_at_most() {
    let one = field("mobile_ids = ['dummy']\nmin_minutes = 480");
    let regions: String = (0..200)
        .map(|number| one.replace("field", &format!("field_{number}")) + "\n")
        .collect();
    let mut shard = Shard::with(&files(&regions));
    shard.advance(SECOND * 10);
    let (counts, _) = shard.watch_npcs(10);
    assert!(counts.len() == 10 && counts[0] < 50, "{counts:?}");
    assert_eq!(counts[9], 200);
}

#[test]
fn a_large_round_is_worked_off_in_slices_and_follows_a_reload() {
    let crowd = |max: u32| field(&format!("mobile_ids = ['dummy']\nmax = {max}"));
    let mut shard = Shard::with(&files(&crowd(500)));
    assert!((1..50).contains(&shard.npc_count()));
    shard.reload(catalog(&files(&crowd(100))));
    shard.advance(MINUTE);
    assert_eq!(shard.npc_count(), 100);
}

#[test]
fn counts_survive_a_crash_and_a_reload() {
    let regions = field(SIX);
    let mut shard = Shard::with(&files(&regions));
    shard.advance(MINUTE * 11);
    shard.commit_and_crash();
    assert_eq!((shard.npc_count(), shard.watch_npcs(11).0), (6, vec![]));

    // A region that goes keeps its NPCs, and has them back when it returns.
    shard.reload(catalog(&files("")));
    shard.reload(catalog(&files(&regions)));
    assert_eq!((shard.npc_count(), shard.watch_npcs(11).0), (6, vec![]));

    let faster = field("mobile_ids = ['dummy']\nmax = 7\nmin_minutes = 1");
    shard.reload(catalog(&files(&faster)));
    assert_eq!(shard.watch_npcs(2).0, [7]);
}

#[test]
fn a_reload_does_not_hasten_a_round() {
    let regions = field(SIX);
    let mut shard = Shard::with(&files(&regions));
    shard.console("initial_spawn");
    let before = shard.console("spawns field");
    shard.reload(catalog(&files(&regions)));
    assert_eq!(shard.console("spawns field"), before);
    assert_eq!(
        before.unwrap().unwrap(),
        "field: 6 of 6, next round in 20 min."
    );
}

#[test]
fn the_prop_decides_who_counts() {
    let (mut shard, ann) = shard_with(&field("mobile_ids = ['dummy']"));
    let first = shard.shown_npcs(ann)[0].0;
    shard.lua(&format!("npc.set_prop({first}, 'spawn.region', nil)"));
    assert_eq!(shard.watch_npcs(1).0, [2]);

    let second = shard.shown_npcs(ann)[1].0;
    shard.lua(&format!("npc.set_prop({first}, 'spawn.region', 'field')"));
    shard.lua(&format!("mobile.kill({second})"));
    let corpse = shard.view(ann).ground_items().next().unwrap().serial;
    assert_eq!((shard.npc_count(), shard.watch_npcs(1).0), (1, vec![]));

    shard.lua(&format!("mobile.kill({first}) mobile.resurrect({corpse})"));
    assert_eq!((shard.npc_count(), shard.watch_npcs(1).0), (1, vec![]));
}

#[test]
fn mobiles_and_the_entries_of_lists_share_one_pool() {
    let keys = "mobile_ids = ['dummy']\nnpc_list_ids = ['outer']\nmax = 1000";
    let mut shard = Shard::with(&files(&field(keys)));
    shard.advance(SECOND);
    for (name, expected) in [("a dummy", 100), ("a hare", 600), ("an ogre", 300)] {
        let count = shard.inspect(|world| {
            let npcs = world.unordered_npcs();
            npcs.filter(|(_, npc)| npc.name == name).count()
        });
        assert!(count.abs_diff(expected) < 50, "{name}: {count}");
    }
}

#[test]
fn staff_are_told_of_spawns_and_can_ask_about_regions() {
    let far = field(&format!(
        "item_ids = ['hoard']\nareas = [{}]",
        area((50, 50), (60, 60))
    ));
    let regions = field("name = 'The Field'\nmobile_ids = ['dummy']\nmax = 3\nmin_minutes = 4")
        + "\n"
        + &far.replace("field", "far");
    let (mut shard, ann) = shard_with(&regions);
    let admin = shard.enter_as("Root", AccessLevel::Administrator);
    shard.play(admin, |client| client.say(".initial_spawn"));
    let report = "Spawned 3 NPC(s). The spawn regions hold 3 of 3.";
    assert_eq!(shard.last_message(admin), report);
    assert!(!shard.view(ann).heard(report));

    shard.play(admin, |client| client.say(".spawns"));
    assert!((shard.view(admin)).heard("2 spawn region(s) hold 3 of 3 NPCs and 1 of 1 items."));
    assert_eq!(
        shard.last_message(admin),
        "field (The Field): 3 of 3, next round in 4 min."
    );
    shard.play(admin, |client| client.say(".spawns feild"));
    assert_eq!(
        shard.last_message(admin),
        "Unknown spawn region: feild. Did you mean field?"
    );
}

#[test]
fn the_report_to_staff_can_be_turned_off() {
    let regions = field(SIX);
    let settings = (
        "config/moongate.toml",
        "ultima.spawns.report_to_staff = false",
    );
    let mut shard = Shard::with(&[files(&regions), vec![settings]].concat());
    let staff = shard.staff();
    let before = shard.last_message(staff).to_owned();
    shard.console("initial_spawn");
    assert_eq!(shard.shown_npcs(staff).len(), 6);
    assert_eq!(shard.last_message(staff), before);
}

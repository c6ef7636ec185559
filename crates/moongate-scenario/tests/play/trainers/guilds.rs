//! Joining and leaving.

use std::time::Duration;

use moongate_values::{Guild, Named};

use super::*;
use crate::shard::{SECOND, catalog, starter_spawns};

const FEE: &str = "Hand me exactly 500 gold, and you are one of us.";

#[test]
fn a_player_joins_for_the_exact_fee_and_resigns_a_week_later() {
    let (mut shard, ann, master) = meet("head_miner");
    assert_eq!(ask(&mut shard, ann, "join"), "join");
    assert_eq!(
        ask(&mut shard, ann, "osric resign"),
        "You are not one of us."
    );
    assert_eq!(ask(&mut shard, ann, "Osric, may I join?"), FEE);
    for wrong in [499, 501] {
        assert_eq!(pay(&mut shard, ann, master, wrong), wrong);
        assert_eq!(shard.last_message(ann), FEE);
    }
    assert_eq!(pay(&mut shard, ann, master, 500), 0);
    assert_eq!(
        shard.lua("npcguild.of(it), npcguild.member(ann)"),
        "miners miners"
    );
    assert_eq!(pay(&mut shard, ann, master, 500), 500);
    assert_eq!(shard.last_message(ann), "You are one of us already.");

    shard.advance(SECOND);
    shard.crash(Duration::from_hours(7 * 24) - MINUTE);
    let ann = shard.enter("Ann");
    assert!(ask(&mut shard, ann, "osric quit").contains("Give it a week"));
    shard.advance(MINUTE);
    shard.lua(&format!("mobile.teleport({master}, 1497, 1628, 0)"));
    assert!(ask(&mut shard, ann, "osric resign").contains("no longer one of us"));
    let serial = shard.serial(ann);
    assert_eq!(shard.lua(&format!("npcguild.member({serial})")), "nil");
}

#[test]
fn thieves_want_skill_and_no_blood_and_nobody_has_two_guilds() {
    let (mut shard, ann, thief) = meet("head_thief");
    shard.lua("mobile.set_skill(ann, 'Stealing', 59.9)");
    assert_eq!(pay(&mut shard, ann, thief, 500), 500);
    assert!(shard.last_message(ann).contains("Stealing is 60"));
    shard.lua("mobile.set_skill(ann, 'Stealing', 60), mobile.set_murders(ann, 1)");
    assert_eq!(pay(&mut shard, ann, thief, 500), 500);
    assert!(shard.last_message(ann).contains("No murderer"));
    shard.lua("mobile.set_murders(ann, 0)");
    assert_eq!(pay(&mut shard, ann, thief, 500), 0);

    let miner = summon(&mut shard, "head_miner");
    assert_eq!(pay(&mut shard, ann, miner, 500), 500);
    assert_eq!(
        shard.last_message(ann),
        "Resign from your other guild first."
    );
    assert_eq!(shard.lua("npcguild.member(ann)"), "thieves");
}

#[test]
fn gold_goes_to_whatever_was_asked_about_last() {
    let (mut shard, ann, master) = meet("head_miner");
    ask(&mut shard, ann, "osric join");
    ask(&mut shard, ann, "train stealing");
    assert_eq!(pay(&mut shard, ann, master, 500), 100);
    assert_eq!(shard.lua("npcguild.member(ann)"), "nil");

    ask(&mut shard, ann, "train taming");
    ask(&mut shard, ann, "osric member");
    assert_eq!(pay(&mut shard, ann, master, 500), 0);
    assert_eq!(level(&shard, ann, Skill::AnimalTaming), 0);
    assert_eq!(shard.lua("npcguild.member(ann)"), "miners");
}

#[test]
fn a_guildmaster_deals_with_nobody_from_afar() {
    let (mut shard, ann, master) = meet("head_miner");
    shard.run_to(ann, at(-2, 0));
    assert_eq!(ask(&mut shard, ann, "osric join"), "osric join");
    assert_eq!(pay(&mut shard, ann, master, 500), 500);
    let code = "npcguild.join(it, ann, item.give(ann, 'gold_coin', 500)), npcguild.member(ann)";
    assert_eq!(shard.lua(code), "false nil");
}

#[test]
fn every_guild_has_a_starter_master_who_teaches_and_admits() {
    let starter = catalog(&starter_spawns());
    for guild in Guild::ALL {
        let mut masters = starter.mobiles().iter();
        let id = &masters.find(|it| it.npc_guild == Some(*guild)).unwrap().id;
        assert!(
            starter.spawns().any(|it| it.mobile_ids.contains(id)),
            "{id}"
        );
        let (mut shard, ann, master) = meet(id);
        assert!(ask(&mut shard, ann, "train").starts_with("I teach"), "{id}");
        shard.lua("mobile.set_skill(ann, 'Stealing', 60)");
        assert_eq!(pay(&mut shard, ann, master, 500), 0);
        assert_eq!(shard.lua("npcguild.member(ann)"), guild.name());
    }
}

use moongate_protocol::ServerPacket;
use moongate_scenario::ClientId;
use moongate_values::{Direction, Notoriety, Serial};

use super::{arena, arena_with};
use crate::shard::{MINUTE, SECOND, START, Shard, WALL_X, at};

pub(super) const NO_GAINS: (&str, &str) =
    ("config/moongate.toml", "ultima.skills.gain_enabled = false");

/// The swings of a player and the damage of each hit on a target, since the last call.
pub(super) fn blows(shard: &mut Shard, id: ClientId, target: Serial) -> (usize, Vec<u16>) {
    let packets = shard.act(id, |client| client.take_packets());
    let swings = packets
        .iter()
        .filter(|it| matches!(it, ServerPacket::Swing(_)));
    let hits = packets.iter().filter_map(|packet| match packet {
        ServerPacket::Damage(it) if it.serial == target => Some(it.amount),
        _ => None,
    });
    (swings.count(), hits.collect())
}

fn test_weapon(keys: &str) -> String {
    format!(
        "[[item]]\nid = 'tool'\nitem_id = 0x0F61\nweight = 1\nlayer = 'one_handed'\ndamage_min = 10\ndamage_max = 10\nspeed = 75\n{keys}"
    )
}

#[test]
fn the_pace_the_odds_and_the_damage_follow_the_formulas() {
    let weapon = test_weapon("weapon_type = 'axe'");
    let (mut shard, ann) = arena_with("", &[NO_GAINS, ("templates/items/tool.toml", &weapon)]);
    shard.disarm(ann);
    shard.arm("tool");
    shard.lua("for _, name in ipairs { 'Tactics', 'Anatomy', 'Lumberjacking' } do mobile.set_skill(ann, name, 100) end mobile.set_skill(ann, 'Swordsmanship', 0)");
    let dummy = shard.spawn("dummy", at(1, 0));
    shard.lua("npc.set_prop(it, 'combat.passive', true) mobile.set_stats(it, { hits_max = 9000, hits = 9000 })");
    shard.play(ann, |client| client.attack(dummy));
    assert!(shard.view(ann).war_mode && shard.view(ann).combatant == Some(dummy));
    shard.advance(SECOND * 199);

    let (swings, hits) = blows(&mut shard, ann, dummy);
    // 15000 / ((100 + 100) * 75) seconds, and a chance of (0 + 50) / (2 * (0 + 50)).
    assert_eq!(swings, 200);
    assert!((80..120).contains(&hits.len()), "{}", hits.len());
    // 10, times 1.5 for tactics, times 1 + 20% for strength + 30% each for anatomy and lumberjacking.
    assert!(hits.iter().all(|damage| *damage == 27), "{hits:?}");
}

#[test]
fn each_kind_of_weapon_takes_its_skill() {
    let kinds = [
        ("sword", "swordsmanship 1"),
        ("axe", "swordsmanship 1"),
        ("pole_arm", "swordsmanship 1"),
        ("mace", "mace_fighting 1"),
        ("staff", "mace_fighting 1"),
        ("fencing", "fencing 1"),
        ("bow", "archery 10"),
        ("crossbow", "archery 8"),
        ("thrown", "throwing 8"),
    ];
    for (kind, facts) in kinds {
        let weapon = test_weapon(&format!("weapon_type = '{kind}'"));
        let (mut shard, ann) = arena_with("", &[("templates/items/tool.toml", &weapon)]);
        shard.disarm(ann);
        shard.arm("tool");
        assert_eq!(
            shard.lua("combat.weapon(ann).skill, combat.range(ann)"),
            facts
        );
    }
}

#[test]
fn no_blow_falls_from_afar_through_a_wall_on_oneself_or_on_what_is_gone() {
    let (mut shard, ann) = arena();
    let (far, saint) = (
        shard.spawn("dummy", at(2, 0)),
        shard.spawn("saint", at(1, 0)),
    );
    let behind = shard.spawn("dummy", at(WALL_X + 1, 0));
    for target in [
        shard.serial(ann),
        saint,
        behind,
        Serial(0x9999),
        Serial(0x4000_0001),
    ] {
        shard.play(ann, |client| client.attack(target));
        assert_eq!(shard.view(ann).combatant, None);
    }
    shard.play(ann, |client| client.attack(far));
    shard.advance(SECOND * 10);
    assert_eq!(
        (blows(&mut shard, ann, far).0, shard.view(ann).combatant),
        (0, Some(far))
    );
    shard.lua(&format!("npc.delete({far})"));
    shard.advance(SECOND);
    assert_eq!(shard.view(ann).combatant, None);
}

#[test]
fn changing_targets_gains_no_swing_and_peace_or_a_minute_ends_the_fight() {
    let (mut shard, ann) = arena();
    let targets = [
        shard.spawn("dummy", at(1, 0)),
        shard.spawn("dummy", at(0, 1)),
    ];
    for target in targets.repeat(5) {
        shard.play(ann, |client| client.attack(target));
    }
    assert_eq!(blows(&mut shard, ann, targets[0]).0, 1);
    shard.play(ann, |client| client.set_war_mode(false));
    assert_eq!(shard.view(ann).combatant, None);

    shard.run_to(ann, at(-3, 0));
    shard.play(ann, |client| client.attack(targets[0]));
    shard.advance(MINUTE + SECOND);
    assert_eq!(shard.view(ann).combatant, None);
}

#[test]
fn an_npc_fights_back_and_armour_takes_off_what_it_does() {
    let plate = "[[item]]\nid = 'plate'\nitem_id = 0x1415\nlayer = 'inner_torso'\nweight = 1\narmor_rating = 100\nmax_hits = 60000";
    let ogre = "[[mobile]]\nid = 'ogre'\nbase_id = 'dummy'\nstrength = 0\ndamage = 40\nskills = { tactics = 50, wrestling = 120 }";
    let files = [
        NO_GAINS,
        ("templates/items/plate.toml", plate),
        ("templates/mobiles/ogre.toml", ogre),
    ];
    let (mut shard, _) = arena_with("", &files);
    let bob = shard.enter("Bob");
    let serial = shard.serial(bob);
    let backpack = shard.open_backpack(bob);
    for worn in shard
        .view(bob)
        .contents(serial)
        .iter()
        .filter(|it| it.serial != backpack)
    {
        if shard.item(worn.serial).is_some() {
            shard.move_onto(bob, worn.serial, backpack);
        }
    }
    shard.lua(&format!("mobile.set_stats({serial}, {{ strength = 9000, hits = 9000 }}) item.equip(item.give({serial}, 'plate'), {serial})"));
    assert_eq!(shard.view(bob).status.unwrap().physical_resistance, 35);
    shard.spawn("ogre", at(1, 0));
    shard.lua(&format!("combat.aggress({serial}, it)"));
    shard.advance(MINUTE * 4);
    let (_, mut hits) = blows(&mut shard, bob, serial);
    hits.sort_unstable();
    hits.dedup();
    assert_eq!(
        hits,
        [1, 20],
        "halved, and nothing but the least through the plate"
    );
}

#[test]
fn a_bow_needs_stillness_and_arrows_and_some_are_found_again() {
    let (mut shard, ann) = arena();
    shard.disarm(ann);
    shard.arm("bow");
    shard.lua("item.move_into(item.give(ann, 'arrow', 30), item.give(ann, 'bag'))");
    let dummy = shard.spawn("dummy", at(0, -8));
    shard.act(ann, |client| client.walk(Direction::North, 5));
    shard.advance(SECOND);
    shard.play(ann, |client| client.attack(dummy));
    shard.advance(SECOND);
    assert_eq!(shard.carried(ann, "arrow"), [30]);
    shard.advance(MINUTE * 3);
    assert_eq!(
        (
            shard.carried(ann, "arrow").len(),
            blows(&mut shard, ann, dummy).0
        ),
        (0, 30)
    );
    assert!((5..20).contains(&shard.piles_at(at(0, -8))[0]));
}

#[test]
fn a_weapon_wears_out_and_breaks_and_blood_dries() {
    let weapon = test_weapon("max_hits = 3");
    let files = [
        ("templates/items/tool.toml", &*weapon),
        (
            "config/moongate.toml",
            "ultima.combat.weapon_wear_percent = 100",
        ),
    ];
    let (mut shard, ann) = arena_with("", &files);
    shard.disarm(ann);
    shard.arm("tool");
    let (tool, dummy) = (
        Serial(shard.lua("weapon").parse().unwrap()),
        shard.spawn("dummy", at(1, 0)),
    );
    shard.play(ann, |client| client.attack(dummy));
    while shard.hits(dummy) == 1000 {
        shard.advance(SECOND / 2);
    }
    assert!(
        shard
            .tooltip(ann, tool)
            .contains(&"Durability: 2/3".to_owned())
    );
    assert!(!shard.piles_at(at(1, 0)).is_empty());
    shard.advance(SECOND * 30);
    assert!(shard.item(tool).is_none() && shard.view(ann).heard("breaks"));
    shard.lua("npc.delete(it)");
    shard.advance(SECOND * 11);
    assert_eq!(shard.view(ann).ground_items().count(), 0);
}

#[test]
fn striking_an_innocent_is_a_crime_for_two_minutes_and_striking_back_is_none() {
    let (mut shard, ann) = arena();
    let bob = shard.enter("Bob");
    let (ann_serial, bob_serial) = (shard.serial(ann), shard.serial(bob));
    shard.play(ann, |client| client.attack(bob_serial));
    shard.play(bob, |client| client.attack(ann_serial));
    assert_eq!(
        shard.view(bob).mobile(ann_serial).unwrap().notoriety,
        Notoriety::Criminal
    );
    assert_eq!(
        shard.view(ann).mobile(bob_serial).unwrap().notoriety,
        Notoriety::Innocent
    );

    shard.commit_and_crash();
    let ann = shard.enter("Ann");
    assert_eq!(
        (shard.client(ann).me().notoriety, shard.client(ann).me().at),
        (Notoriety::Criminal, START)
    );
    shard.advance(MINUTE * 2);
    assert_eq!(shard.client(ann).me().notoriety, Notoriety::Innocent);
}

#[test]
fn skills_rise_with_use_within_their_locks_and_caps() {
    let settings = (
        "config/moongate.toml",
        "[ultima.skills]\ntotal_cap = 121\nstat_gain_minutes = 0",
    );
    let (mut shard, ann) = arena_with("", &[settings]);
    shard.lua("for name in pairs(mobile.skills(ann)) do mobile.set_skill(ann, (name:gsub('^.', string.upper):gsub('_(.)', string.upper)), 0) end");
    shard.lua("mobile.set_skill(ann, 'Mining', 100) mobile.set_skill(ann, 'Fishing', 20) before = mobile.stats(ann).strength");
    assert_eq!(shard.lua("skill.check(ann, 'fishing', 21, 50), skill.check(ann, 'fishing', 0, 20), mobile.skills(ann).fishing"), "false true 20");
    let practise = "for _ = 1, 1500 do skill.check(ann, 'fishing', 0, 40) end";
    shard.lua(practise);
    assert_eq!(shard.lua("mobile.skills(ann)"), "{fishing=21 mining=100}");

    shard.play(ann, |client| {
        client.set_skill_lock(moongate_values::Skill::Mining, moongate_values::Lock::Down)
    });
    shard.lua(practise);
    assert_eq!(
        shard.lua("mobile.skills(ann), mobile.stats(ann).strength > before"),
        "{fishing=40 mining=81} true"
    );
}

#[test]
fn an_npcs_resistances_lessen_blows_and_harm_of_their_kind() {
    let weapon = test_weapon("");
    let golem = "[[mobile]]\nid = 'golem'\nbase_id = 'dummy'\nresistances = { physical = 50, fire = 75, cold = 100 }";
    let files = [
        NO_GAINS,
        ("templates/items/tool.toml", &weapon),
        ("templates/mobiles/golem.toml", golem),
    ];
    let (mut shard, ann) = arena_with("", &files);
    let golem = shard.spawn("golem", at(1, 0));
    for (kind, left) in [
        ("'fire'", 990),
        ("'cold'", 990),
        ("'energy'", 950),
        ("nil", 910),
    ] {
        shard.lua(&format!("combat.harm(it, 40, nil, {kind})"));
        assert_eq!(shard.hits(golem), left, "{kind}");
    }

    shard.disarm(ann);
    shard.arm("tool");
    shard.lua("mobile.set_skill(ann, 'Tactics', 50) mobile.set_skill(ann, 'Anatomy', 0)");
    shard.play(ann, |client| client.attack(golem));
    shard.advance(SECOND * 20);
    let (_, mut hits) = blows(&mut shard, ann, golem);
    hits.dedup();
    assert_eq!(hits, [6], "half of 10 and 20% for strength");
}

#[test]
fn a_thrown_weapon_strikes_from_afar_and_stays_in_hand() {
    let (mut shard, ann) = arena();
    shard.disarm(ann);
    shard.arm("boomerang");
    let dummy = shard.spawn("dummy", at(0, -8));
    shard.play(ann, |client| client.attack(dummy));
    shard.advance(MINUTE);
    assert!(shard.hits(dummy) < 1000);
    assert_eq!(
        shard.lua(
            "item.worn_by(weapon) == ann, mobile.skills(ann).throwing > 0, combat.spend_ammo(ann)"
        ),
        "true true false"
    );
}

//! What each spell does, but for those of travel.

use moongate_values::Direction::{East, West};
use moongate_values::{Notoriety, Serial};

use super::tower;
use crate::shard::{MINUTE, SECOND, START, Shard, at};

#[test]
fn an_attack_costs_its_price_and_does_its_damage() {
    // Against a beast with no resistance: twice 1.2 for Evaluating Intelligence and 0.025 for Magery.
    let attacks = [
        ("Magic Arrow", (4, 1), 9..=17),
        ("Harm", (6, 2), 2..=36),
        ("Fireball", (9, 1), 24..=39),
        ("Lightning", (11, 2), 29..=49),
        ("Mind Blast", (14, 4), 45..=45),
        ("Energy Bolt", (20, 2), 58..=100),
        ("Explosion", (20, 2), 56..=107),
        ("Flamestrike", (40, 2), 66..=117),
    ];
    let (mut shard, ann) = tower();
    let ogre = shard.spawn("ogre", at(5, 0));
    for (spell, (mana, reagents), damage) in attacks {
        let (hits, stock) = (shard.hits(ogre), shard.means(ann).1);
        shard.lua("mobile.set_prop(it, 'regen.hits', 0)");
        shard.cast_on(ann, spell, ogre);
        shard.advance(3 * SECOND);
        assert_eq!(shard.means(ann), (100 - mana, stock - reagents), "{spell}");
        assert!(
            damage.contains(&(hits - shard.hits(ogre))),
            "{spell}: {}",
            hits - shard.hits(ogre)
        );
    }
    assert!(shard.view(ann).heard("Kal Vas Flam"));
}

#[test]
fn boons_and_banes_change_statistics_for_a_time() {
    let changes = [
        ("Strength", "12 0 0 0"),
        ("Agility", "0 12 0 0"),
        ("Cunning", "0 0 12 0"),
        ("Bless", "12 12 12 0"),
        ("Protection", "0 0 0 12"),
        ("Arch Protection", "0 0 0 12"),
        ("Weaken", "-12 0 0 0"),
        ("Clumsy", "0 -12 0 0"),
        ("Feeblemind", "0 0 -12 0"),
        ("Curse", "-12 -12 -12 0"),
    ];
    let all = ["strength", "dexterity", "intelligence", "armor"];
    let ask = all
        .map(|it| format!("mobile.stat_bonus(ann, '{it}')"))
        .join(", ");
    let (mut shard, ann) = tower();
    let (me, before) = (shard.serial(ann), shard.view(ann).status.unwrap());
    for (spell, change) in changes {
        shard.cast_on(ann, spell, me);
        assert_eq!(shard.lua(&ask), change, "{spell}");
        let armor = shard.view(ann).status.unwrap().physical_resistance;
        assert_eq!(
            armor > before.physical_resistance,
            spell.ends_with("Protection")
        );
        shard.advance(133 * SECOND);
        assert_eq!(shard.lua(&ask), "0 0 0 0", "{spell}");
    }
}

#[test]
fn healing_waits_for_the_cure_of_poison() {
    let (mut shard, ann) = tower();
    let (me, bob) = (shard.serial(ann), shard.enter_bob());
    shard.lua("mobile.set_stats(ann, { hits = 20 })");
    shard.cast_on(ann, "Heal", me);
    let healed = shard.hits(me);
    assert!((32..=36).contains(&healed), "{healed}");
    shard.cast_on(ann, "Greater Heal", me);
    assert!((45..=54).contains(&(shard.hits(me) - healed)));

    shard.cast_on(ann, "Poison", me);
    assert!(shard.client(ann).me().poisoned);
    shard.cast_on(ann, "Heal", me);
    assert_eq!(shard.last_message(ann), "The poison must be cured first.");
    shard.cast_on(ann, "Cure", me);
    assert!(!shard.client(ann).me().poisoned);

    shard.spawn("ogre", at(1, 1));
    shard.lua("mobile.poison(bob, 0) mobile.poison(it, 0)");
    shard.cast_at(ann, "Arch Cure", START);
    assert!(!shard.client(bob).me().poisoned);
    assert_eq!(
        shard.lua("mobile.poison_level(it), mobile.criminal(ann)"),
        "0 false"
    );
}

#[test]
fn small_comforts() {
    let (mut shard, ann) = tower();
    let food = |shard: &Shard| -> u16 {
        let kinds = ["apple", "bread_loaf", "wheel_of_cheese"];
        kinds.iter().flat_map(|it| shard.carried(ann, it)).sum()
    };
    let (me, before) = (shard.serial(ann), food(&shard));
    shard.chant(ann, "Create Food");
    assert_eq!(food(&shard), before + 1);
    shard.cast_on(ann, "Night Sight", me);
    assert_eq!(shard.view(ann).night_sight, 30);
    shard.cast_on(ann, "Night Sight", me);
    assert_eq!(shard.last_message(ann), "That spell is at work already.");
}

#[test]
fn reactive_armor_hurts_whoever_strikes() {
    let (mut shard, ann) = tower();
    let me = shard.serial(ann);
    shard.cast_on(ann, "Reactive Armor", me);
    let captain = shard.spawn("orc_captain", at(1, 0));
    let full = shard.hits(captain);
    shard.lua("mobile.set_prop(it, 'regen.hits', 0)");
    shard.advance(20 * SECOND);
    assert!(shard.hits(captain) < full && shard.hits(me) < 100);
}

#[test]
fn mana_is_drained_and_drunk() {
    let (mut shard, ann) = tower();
    let ogre = shard.spawn("ogre", at(5, 0));
    shard.lua("mobile.set_prop(it, 'regen.mana', 0)");
    shard.cast_on(ann, "Mana Drain", ogre);
    assert!(shard.mobile(ogre).unwrap().pools.mana < 60);
    shard.lua("mobile.set_stats(it, { mana = 25 })");
    shard.cast_on(ann, "Mana Vampire", ogre);
    assert_eq!(
        (shard.means(ann).0, shard.mobile(ogre).unwrap().pools.mana),
        (85, 0)
    );
}

#[test]
fn paralysis_holds_until_a_wound_and_reflection_turns_one_spell() {
    let (mut shard, ann) = tower();
    let bob = shard.enter_bob();
    shard.make_a_mage("bob");
    let (me, him) = (shard.serial(ann), shard.serial(bob));
    shard.chant(bob, "Magic Reflection");
    shard.cast_on(ann, "Lightning", him);
    assert!(shard.hits(me) < 100 && shard.hits(him) == 100);
    assert_eq!(
        shard.lua("mobile.criminal(ann), mobile.criminal(bob)"),
        "true false"
    );

    shard.cast_on(ann, "Paralyze", him);
    shard.play(bob, |client| client.walk(East, 1));
    shard.chant(bob, "Heal");
    assert_eq!(
        shard.last_message(bob),
        "You cannot cast while you cannot move."
    );
    assert_eq!(shard.place_of(him), START);
    shard.cast_on(ann, "Harm", him);
    shard.run_to(bob, at(1, 0));
}

#[test]
fn a_master_of_resisting_spells_often_resists() {
    let (mut shard, ann) = tower();
    let sage = shard.spawn("sage", at(2, 0));
    let poisoned = (0..40).filter(|_| {
        shard.cast_on(ann, "Poison", sage);
        shard.lua("mobile.cure(it)") == "true"
    });
    // Half of 120 - 18 - 15 percent.
    assert!((14..=31).contains(&poisoned.count()));
}

#[test]
fn spells_on_an_area_spare_the_caster_and_the_innocent() {
    let (mut shard, ann) = tower();
    let bob = shard.enter_bob();
    let ogres = [at(2, 0), at(2, 1)].map(|it| shard.spawn("ogre", it));
    let far = shard.spawn("ogre", at(-9, 0));
    for spell in ["Chain Lightning", "Meteor Swarm", "Earthquake"] {
        let before = ogres.map(|it| shard.hits(it));
        match spell {
            "Earthquake" => shard.chant(ann, spell),
            _ => shard.cast_at(ann, spell, at(1, 0)),
        }
        for (ogre, before) in ogres.into_iter().zip(before) {
            assert!((30..=75).contains(&(before - shard.hits(ogre))), "{spell}");
        }
    }
    shard.cast_at(ann, "Mass Curse", at(1, 0));
    let curses = format!(
        "mobile.stat_bonus({}, 'strength'), mobile.stat_bonus(bob, 'strength')",
        ogres[0]
    );
    assert_eq!(shard.lua(&curses), "-12 0");
    let [hers, his] = [ann, bob].map(|it| shard.client(it).me().clone());
    assert_eq!(
        (hers.hits.current, his.hits.current, shard.hits(far)),
        (100, his.hits.max, 1000)
    );
    assert_eq!(hers.notoriety, Notoriety::Innocent);
}

#[test]
fn a_crowd_does_not_exhaust_a_spells_budget() {
    let (mut shard, ann) = tower();
    let crowd = Vec::from_iter((0..60).map(|it| shard.spawn("ogre", at(4 + it % 3, it / 3 % 3))));
    for spell in ["Mass Curse", "Meteor Swarm", "Fire Field", "Poison Field"] {
        shard.cast_at(ann, spell, at(5, 1));
        shard.advance(2 * SECOND);
    }
    assert!(crowd.iter().filter(|it| shard.hits(**it) < 1000).count() >= 48);
}

#[test]
fn walls_block_the_way_for_their_time() {
    for (spell, graphic, tiles, seconds) in [
        ("Wall of Stone", 0x82, 3, 10),
        ("Energy Field", 0x3956, 5, 33),
    ] {
        let (mut shard, ann) = tower();
        shard.cast_at(ann, spell, at(2, 0));
        let wall = shard.tiles(ann, graphic);
        assert!(
            wall.len() == tiles && wall.iter().all(|(_, it)| it.x == START.x + 2),
            "{wall:?}"
        );
        shard.act(ann, |client| client.walk(East, 3));
        shard.advance(3 * SECOND);
        assert_eq!(shard.client(ann).me().at, at(1, 0), "{spell}");
        shard.cast_on(ann, "Dispel Field", wall[0].0);
        assert_eq!(
            shard.tiles(ann, graphic).len(),
            tiles - 1,
            "{}",
            shard.last_message(ann)
        );
        shard.advance((seconds - 4) * SECOND);
        assert_eq!(shard.tiles(ann, graphic), []);
    }
}

#[test]
fn fields_touch_those_who_stand_or_step_in_them() {
    let (mut shard, ann) = tower();
    let ogre = shard.spawn("ogre", at(3, 1));
    shard.cast_at(ann, "Fire Field", at(3, 0));
    shard.advance(SECOND * 9 / 2);
    assert_eq!(shard.hits(ogre), 990);
    shard.cast_at(ann, "Poison Field", at(3, 0));
    assert_eq!(shard.lua("mobile.poison_level(it)"), "1");

    shard.cast_at(ann, "Paralyze Field", at(-1, 0));
    let bob = shard.enter_bob();
    shard.run_to(bob, at(-2, 0));
    shard.act(ann, |client| client.walk(West, 3));
    shard.advance(3 * SECOND);
    assert_eq!(shard.client(ann).me().at, at(-1, 0));
    assert_eq!(shard.lua("mobile.is_paralyzed(ann)"), "true");
}

#[test]
fn no_field_or_summons_outlasts_its_time_through_a_restart() {
    let (mut shard, ann) = tower();
    shard.cast_at(ann, "Fire Field", at(3, 0));
    shard.cast_at(ann, "Wall of Stone", at(-3, 0));
    shard.chant(ann, "Earth Elemental");
    let mobiles = shard.inspect(|world| world.mobile_count());
    shard.advance(SECOND);
    shard.crash(20 * SECOND);
    let ann = shard.enter("Ann");
    assert_eq!(
        (shard.tiles(ann, 0x82).len(), shard.tiles(ann, 0x3996).len()),
        (0, 5)
    );
    assert_eq!(shard.inspect(|world| world.mobile_count()), mobiles - 1);
    shard.advance(35 * SECOND);
    assert_eq!(shard.tiles(ann, 0x3996), []);
}

#[test]
fn looks_change_and_the_hidden_are_revealed() {
    let (mut shard, ann) = tower();
    let (me, bob) = (shard.serial(ann), shard.enter_bob());
    shard.make_a_mage("bob");
    let seen = |shard: &Shard| {
        shard
            .view(bob)
            .mobile(me)
            .map(|it| (it.name.clone(), it.body))
    };
    let own = seen(&shard);
    shard.chant(ann, "Incognito");
    assert_ne!(seen(&shard).unwrap().0, "Ann");
    shard.advance(133 * SECOND);
    assert_eq!(seen(&shard), own);
    shard.chant(ann, "Polymorph");
    shard.agree(ann);
    assert_eq!(seen(&shard).unwrap().1, 0xD0);
    shard.advance(133 * SECOND);
    assert_eq!(seen(&shard), own);

    shard.cast_on(ann, "Invisibility", me);
    assert_eq!(seen(&shard), None);
    shard.cast_at(bob, "Reveal", at(3, 0));
    assert_eq!(seen(&shard), own);
    shard.cast_on(ann, "Invisibility", me);
    shard.advance(133 * SECOND);
    assert_eq!(seen(&shard), own);
}

#[test]
fn a_ghost_is_offered_life() {
    let (mut shard, ann) = tower();
    let bob = shard.enter_bob();
    let him = shard.serial(bob);
    shard.cast_on(ann, "Resurrection", him);
    assert_eq!(shard.last_message(ann), "The spell does not work on that.");
    shard.lua("mobile.kill(bob)");
    shard.play(bob, |client| client.set_war_mode(true));
    shard.cast_on(ann, "Resurrection", him);
    shard.agree(bob);
    assert!(!shard.is_ghost(bob));
}

#[test]
fn containers_are_trapped_locked_and_opened_from_afar() {
    let (mut shard, ann) = tower();
    let (me, near, far) = (
        shard.serial(ann),
        shard.add("bag", at(1, 0)),
        shard.add("bag", at(8, 0)),
    );
    let opens = |shard: &mut Shard| {
        shard.play(ann, |client| client.double_click(near));
        shard.view(ann).open_containers.contains_key(&near)
    };
    shard.cast_on(ann, "Magic Trap", near);
    assert!(!opens(&mut shard));
    assert_eq!(shard.hits(me), 88);
    shard.cast_on(ann, "Magic Trap", near);
    shard.cast_on(ann, "Magic Untrap", near);
    shard.cast_on(ann, "Magic Lock", near);
    assert!(!opens(&mut shard));
    shard.cast_on(ann, "Unlock", near);
    assert!(opens(&mut shard));
    assert_eq!(shard.hits(me), 88);

    shard.lua(&format!(
        "item.set_locked({far}, true) item.set_prop({far}, 'lock_skill', 92)"
    ));
    shard.cast_on(ann, "Unlock", far);
    assert_eq!(shard.last_message(ann), "The spell is not strong enough.");
    shard.cast_on(ann, "Telekinesis", far);
    assert!(!shard.view(ann).open_containers.contains_key(&far));
    shard.lua(&format!("item.set_locked({far}, false)"));
    shard.cast_on(ann, "Magic Trap", far);
    shard.cast_on(ann, "Telekinesis", far);
    shard.cast_on(ann, "Telekinesis", far);
    assert!(shard.view(ann).open_containers.contains_key(&far));
    assert_eq!(shard.hits(me), 88);
}

fn newest_follower(shard: &mut Shard) -> Serial {
    Serial(shard.lua("table.remove(pet.of(ann))").parse().unwrap())
}

#[test]
fn servants_take_slots_and_leave_in_time() {
    let (mut shard, ann) = tower();
    let servants = [
        ("Air Elemental", 0x0D, 2),
        ("Earth Elemental", 0x0E, 2),
        ("Fire Elemental", 0x0F, 4),
        ("Water Elemental", 0x10, 3),
        ("Summon Daemon", 0x09, 5),
    ];
    for (spell, body, slots) in servants {
        shard.lua("for _, it in ipairs(pet.of(ann)) do pet.dismiss(it) end");
        shard.chant(ann, spell);
        let servant = newest_follower(&mut shard);
        assert_eq!(shard.view(ann).mobile(servant).unwrap().body, body);
        assert_eq!(shard.view(ann).status.unwrap().followers, slots);
    }
    let stock = shard.means(ann).1;
    shard.chant(ann, "Summon Creature");
    assert_eq!(
        shard.last_message(ann),
        "You cannot command another creature."
    );
    assert_eq!(shard.means(ann), (100, stock));
    shard.advance(4 * MINUTE);
    shard.play(ann, |client| client.ping());
    shard.advance(4 * MINUTE);
    assert_eq!(shard.view(ann).others().count(), 0);
}

#[test]
fn only_the_summoned_are_dispelled() {
    let (mut shard, ann) = tower();
    let dummy = shard.spawn("dummy", at(3, 3));
    shard.cast_on(ann, "Dispel", dummy);
    assert_eq!(shard.last_message(ann), "The spell does not work on that.");
    shard.chant(ann, "Summon Creature");
    let animal = newest_follower(&mut shard);
    shard.cast_on(ann, "Dispel", animal);
    assert_eq!(shard.mobile(animal), None);
    shard.chant(ann, "Summon Creature");
    shard.chant(ann, "Summon Creature");
    assert_eq!(shard.view(ann).others().count(), 3);
    shard.cast_at(ann, "Mass Dispel", START);
    assert_eq!(
        Vec::from_iter(shard.view(ann).others().map(|it| it.serial)),
        [dummy]
    );
}

#[test]
fn loose_spirits_fall_on_monsters_and_not_on_the_innocent() {
    for spell in ["Blade Spirits", "Energy Vortex"] {
        let (mut shard, ann) = tower();
        let (bob, ogre) = (shard.enter_bob(), shard.spawn("ogre", at(6, 0)));
        shard.cast_at(ann, spell, at(1, 0));
        let spirit = newest_follower(&mut shard);
        shard.advance(20 * SECOND);
        assert!(shard.hits(ogre) < 950, "{spell}");
        let hits = shard.client(bob).me().hits;
        assert_eq!(hits.current, hits.max);
        shard.advance(101 * SECOND);
        assert_eq!(shard.mobile(spirit), None);
    }
}

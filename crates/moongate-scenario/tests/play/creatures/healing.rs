use moongate_scenario::ClientId;
use moongate_values::Serial;
use moongate_world::Mobile;

use super::{arena, arena_with};
use crate::shard::{SECOND, START, Shard, WALL_X, at, starter_spawns};

impl Shard {
    fn spawn_still(&mut self, template: &str) {
        self.spawn(template, at(0, -6));
        self.lua("mobile.set_frozen(it, true)");
    }

    /// Gives Ann these points of Healing and Anatomy, and ten bandages.
    fn equip_medic(&mut self, ann: ClientId, points: u8) -> Serial {
        self.lua(&format!("mobile.set_skill(ann, 'Healing', {points}, 120) mobile.set_skill(ann, 'Anatomy', {points}, 120) mobile.set_stats(ann, {{ dexterity = 100 }})"));
        self.give(ann, "clean_bandage 10")
    }

    fn amount_of(&self, pile: Serial) -> u16 {
        self.item(pile).unwrap().amount
    }
}

#[test]
fn a_healer_makes_one_offer_to_a_ghost_that_comes_and_keeps_it_only_within_eight_tiles() {
    let (mut shard, ann) = arena();
    shard.spawn_still("healer");
    shard.lua("mobile.set_stats(ann, { fame = 1000 }) mobile.kill(ann)");
    shard.advance(SECOND * 3);
    assert_eq!(shard.view(ann).gumps.len(), 0);
    shard.run_to(ann, at(0, -2));
    shard.advance(SECOND);
    shard.play(ann, |client| client.press(0)).unwrap();
    shard.advance(SECOND * 10);
    assert_eq!(shard.view(ann).gumps.len(), 0, "no means no");

    for spot in [at(0, 3), at(0, -2), at(0, 3)] {
        shard.run_to(ann, spot);
        shard.advance(SECOND);
    }
    shard.agree(ann);
    assert!(shard.is_ghost(ann) && shard.last_message(ann) == "That is too far away.");
    shard.run_to(ann, at(0, -2));
    shard.advance(SECOND);
    shard.agree(ann);
    assert!(!shard.is_ghost(ann));
    assert_eq!(shard.lua("mobile.stats(ann).fame"), "900");
}

#[test]
fn only_an_evil_healer_raises_a_murderer_who_pays_in_stats_and_skills() {
    let evil = "[[mobile]]\nid = 'evil_healer'\nbase_id = 'healer'";
    let (mut shard, ann) = arena_with("", &[("templates/mobiles/evil.toml", evil)]);
    shard.lua("mobile.set_stats(ann, { strength = 100, dexterity = 10 }) mobile.set_skill(ann, 'Mining', 100) mobile.set_skill(ann, 'Fishing', 36)");
    shard.lua(
        "mobile.set_murders(ann, 30, 30) mobile.kill(ann) mobile.teleport(ann, 1496, 1624, 0)",
    );
    shard.spawn_still("healer");
    shard.advance(SECOND);
    assert!(shard.view(ann).gumps.is_empty() && shard.view(ann).heard("not raise a murderer"));
    shard.spawn_still("evil_healer");
    shard.advance(SECOND);
    shard.agree(ann);
    assert_eq!(
        shard.lua("mobile.stats(ann).strength, mobile.stats(ann).dexterity, mobile.skills(ann).mining, mobile.skills(ann).fishing"),
        "90 10 90 36"
    );
}

#[test]
fn an_ankh_raises_a_ghost_that_is_still_beside_it_and_takes_its_price_once() {
    let (mut shard, ann) = arena();
    let ankh = shard.add("ankh_west_half", at(2, 0));
    shard.play(ann, |client| client.double_click(ankh));
    assert!(shard.view(ann).gumps.is_empty());
    shard.lua("mobile.set_stats(ann, { fame = 1000 }) mobile.kill(ann)");
    shard.play(ann, |client| client.double_click(ankh));
    shard.run_to(ann, at(-1, 0));
    shard.agree(ann);
    assert!(shard.is_ghost(ann));

    shard.run_to(ann, START);
    shard.play(ann, |client| client.double_click(ankh));
    shard.agree(ann);
    assert_eq!(
        shard.lua("mobile.is_dead(ann), mobile.stats(ann).fame"),
        "false 900"
    );
    shard.lua("mobile.kill(ann)");
    shard.play(ann, |client| client.double_click(ankh));
    shard.lua("mobile.resurrect(ann)");
    shard.agree(ann);
    assert_eq!(shard.lua("mobile.stats(ann).fame"), "900");
}

#[test]
fn a_bandage_heals_after_a_while_and_starting_again_abandons_the_first() {
    let (mut shard, ann) = arena();
    let (bandages, serial) = (shard.equip_medic(ann, 100), shard.serial(ann));
    shard.play(ann, |client| client.double_click(bandages));
    shard.play(ann, |client| client.target(serial)).unwrap();
    assert_eq!(shard.last_message(ann), "There is no wound to dress.");

    shard.lua(
        "mobile.set_prop(ann, 'regen.hits', 0) mobile.set_stats(ann, { strength = 500, hits = 1 })",
    );
    for _ in 0..2 {
        shard.play(ann, |client| client.use_on(bandages, serial));
        shard.advance(SECOND * 10);
        assert_eq!(
            (shard.hits(serial), shard.view(ann).target_cursor),
            (1, None)
        );
    }
    shard.advance(SECOND * 20);
    // One bandage: from 20 + 20 + 3 to 20 + 50 + 10.
    assert!(
        (44..=81).contains(&shard.hits(serial)),
        "{}",
        shard.hits(serial)
    );
    assert_eq!(shard.amount_of(bandages), 8);
}

#[test]
fn a_bandage_needs_a_patient_in_reach_from_start_to_end() {
    let (mut shard, ann) = arena();
    let bandages = shard.equip_medic(ann, 100);
    shard.lua("mobile.teleport(ann, 1505, 1628, 0)");
    let patients = [at(WALL_X + 1, 0), at(6, 0), at(8, 0)].map(|spot| {
        let patient = shard.spawn("villager", spot);
        shard.lua("npc.set_prop(it, 'regen.hits', 0) mobile.set_stats(it, { hits = 1 })");
        patient
    });
    for target in [patients[0], patients[1], bandages, Serial(0x9999)] {
        shard.play(ann, |client| client.use_on(bandages, target));
    }
    assert_eq!(shard.amount_of(bandages), 10);
    shard.play(ann, |client| client.use_on(bandages, patients[2]));
    shard.lua("npc.delete(it)");
    shard.advance(SECOND * 5);
    assert!(shard.view(ann).heard("close enough") && shard.amount_of(bandages) == 9);
    assert_eq!(patients.map(|it| shard.hits(it)), [1, 1, 0]);
}

#[test]
fn raising_with_a_bandage_takes_eighty_points_and_the_ghosts_consent() {
    let (mut shard, ann) = arena();
    let bob = shard.enter_bob();
    let (bandages, ghost) = (shard.equip_medic(ann, 79), shard.serial(bob));
    shard.lua(
        "mobile.set_stats(bob, { fame = 1000 }) mobile.kill(bob) mobile.set_war_mode(bob, true)",
    );
    shard.play(ann, |client| client.use_on(bandages, ghost));
    assert!(shard.view(ann).heard("80 points") && shard.amount_of(bandages) == 10);

    shard.equip_medic(ann, 118);
    shard.play(ann, |client| client.use_on(bandages, ghost));
    shard.advance(SECOND * 8);
    assert!(shard.is_ghost(bob));
    shard.agree(bob);
    assert_eq!(
        shard.lua("mobile.is_dead(bob), mobile.stats(bob).fame"),
        "false 900"
    );
}

#[test]
fn a_new_root_has_guards_and_a_healer_within_a_short_walk_of_the_start() {
    let (mut shard, ann) = arena_with("", &starter_spawns());
    shard.advance(SECOND * 90);
    let is_guard = |it: &Mobile| it.npc.as_ref().is_some_and(|npc| npc.template == "guard");
    let guards = shard.inspect(|world| {
        world
            .unordered_npcs()
            .filter(|(_, it)| is_guard(it))
            .count()
    });
    assert_eq!(guards, 3);
    shard.lua("mobile.kill(ann)");
    shard.run_to(ann, at(0, -17));
    shard.run_to(ann, at(-25, -17));
    shard.advance(SECOND);
    shard.agree(ann);
    assert!(!shard.is_ghost(ann));
}

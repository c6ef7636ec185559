//! Poison, and changes that last for a time.

use moongate_scenario::ClientId;

use super::arena;
use crate::shard::{MINUTE, SECOND, Shard, at};

fn strength_and_most_hits(shard: &Shard, id: ClientId) -> (u16, u16) {
    let strength = shard.view(id).status.unwrap().strength;
    (strength, shard.client(id).me().hits.max)
}

#[test]
fn poison_turns_the_bar_green_hurts_ten_times_and_wears_off() {
    let (mut shard, ann) = arena();
    let dummy = shard.spawn("dummy", at(3, 0));
    let answers = "mobile.poison(it, 1), mobile.poison(it, 1), mobile.poison(it, 0)";
    assert_eq!(shard.lua(answers), "poisoned higher higher");
    let bob = shard.enter("Bob");
    for viewer in [ann, bob] {
        assert!(shard.view(viewer).mobile(dummy).unwrap().poisoned);
    }
    shard.advance(34 * SECOND);
    assert_eq!(
        shard.mobile(dummy).unwrap().pools.hits,
        1000 - 26 * 8 - 25 - 24
    );
    assert!(!shard.view(ann).mobile(dummy).unwrap().poisoned);
    assert_eq!(
        shard.lua("mobile.poison_level(it), mobile.cure(it)"),
        "nil false"
    );
    shard.spawn("saint", at(4, 0));
    assert_eq!(shard.lua("mobile.poison(it, 4)"), "false");
}

#[test]
fn poison_waits_for_a_player_who_leaves_and_ends_with_death() {
    let (mut shard, ann) = arena();
    let hits = shard.client(ann).me().hits.current;
    shard.lua("mobile.poison(ann, 4)");
    shard.disconnect(ann);
    shard.advance(5 * MINUTE);
    let ann = shard.enter("Ann");
    assert!(shard.client(ann).me().poisoned);
    assert_eq!(shard.client(ann).me().hits.current, hits);
    shard.advance(MINUTE);
    assert_eq!(
        shard.lua("mobile.is_dead(ann), mobile.poison_level(ann)"),
        "true nil"
    );
    assert!(!shard.client(ann).me().poisoned);
}

#[test]
fn a_bonus_and_a_curse_add_up_and_each_ends_in_its_time() {
    let (mut shard, ann) = arena();
    let (own, _) = strength_and_most_hits(&shard, ann);
    let bonuses = ["10, 20", "15, 20", "10, 20, true", "15, 20, true"];
    let taken =
        bonuses.map(|it| shard.lua(&format!("mobile.add_stat_bonus(ann, 'strength', {it})")));
    assert_eq!(taken, ["true", "false", "false", "true"]);
    shard.lua("mobile.add_stat_curse(ann, 'strength', 4, 40)");
    assert_eq!(strength_and_most_hits(&shard, ann), (own + 11, own + 11));
    shard.advance(21 * SECOND);
    assert_eq!(strength_and_most_hits(&shard, ann), (own - 4, own - 4));
    shard.disconnect(ann);
    shard.advance(21 * SECOND);
    let ann = shard.enter("Ann");
    assert_eq!(strength_and_most_hits(&shard, ann), (own, own));
}

#[test]
fn night_sight_comes_back_at_a_log_in_until_its_time_is_up() {
    let (mut shard, ann) = arena();
    let twice = "mobile.set_night_sight(ann, 25, 60), mobile.set_night_sight(ann, 30, 60)";
    assert_eq!(shard.lua(twice), "true false");
    shard.disconnect(ann);
    let ann = shard.enter("Ann");
    assert_eq!(shard.view(ann).night_sight, 25);
    shard.advance(MINUTE);
    assert_eq!(shard.view(ann).night_sight, 0);
}

#[test]
fn no_timed_change_outlasts_a_crash() {
    let (mut shard, ann) = arena();
    let (me, dummy) = (shard.serial(ann), shard.spawn("dummy", at(3, 0)));
    let before = [me, dummy].map(|it| shard.mobile(it).unwrap());
    for who in ["ann", "it"] {
        shard.lua(&format!(
            "assert(mobile.add_stat_bonus({who}, 'strength', 20, 600) and mobile.set_stats({who}, {{ hits = 5000 }})
            and mobile.disguise({who}, {{ name = 'Zed', body = 1, hue = 5 }}, 600)
            and mobile.make_invisible({who}, 600) and mobile.paralyze({who}, 600))"
        ));
    }
    assert_eq!(shard.client(ann).me().body, 1);
    shard.commit_and_crash();
    shard.enter("Ann");
    assert_eq!([me, dummy].map(|it| shard.mobile(it).unwrap()), before);
}

#[test]
fn what_is_done_under_a_disguise_or_invisibility_is_not_undone_by_its_end() {
    let (mut shard, _) = arena();
    shard.lua("mobile.disguise(ann, { name_list = 'male' }, 5) mobile.set_name(ann, 'Anna')");
    shard.lua("mobile.make_invisible(ann, 5) mobile.set_hidden(ann, true)");
    shard.advance(6 * SECOND);
    assert_eq!(
        shard.lua("mobile.name(ann), mobile.flags(ann).hidden"),
        "Anna true"
    );
}

#[test]
fn a_skilled_healer_cures_poison_with_a_bandage() {
    let (mut shard, ann) = arena();
    shard.open_backpack(ann);
    let (bandages, dummy) = (
        shard.give(ann, "clean_bandage 2"),
        shard.spawn("dummy", at(1, 0)),
    );
    shard.lua("mobile.poison(it, 0)");
    shard.play(ann, |client| client.use_on(bandages, dummy));
    assert_eq!(shard.last_message(ann), "The poison must be cured first.");
    shard.lua("for _, name in ipairs { 'Veterinary', 'AnimalLore' } do mobile.set_skill(ann, name, 80) end");
    shard.play(ann, |client| client.use_on(bandages, dummy));
    shard.advance(6 * SECOND);
    assert_eq!(shard.last_message(ann), "The poison is cured.");
    assert_eq!(shard.item(bandages).unwrap().amount, 1);
}

#[test]
fn a_ridden_horse_is_not_left_poisoned_for_ever() {
    let (mut shard, _) = arena();
    shard.spawn("horse", at(1, 0));
    shard.lua("pet.tame(ann, it) mobile.poison(it, 0) assert(mount.ride(ann, it))");
    shard.advance(4 * SECOND);
    assert_eq!(
        shard.lua("mount.dismount(ann), mobile.poison_level(it)"),
        "true nil"
    );
}

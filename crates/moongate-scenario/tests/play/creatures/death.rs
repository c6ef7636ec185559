use moongate_values::{Layer, Notoriety, Serial};

use super::arena;
use crate::shard::{MINUTE, SECOND, START, Shard, at};

impl Shard {
    fn gold_in(&mut self, holder: Serial) -> String {
        self.lua(&format!("local sum = 0 for _, pile in ipairs(item.find({holder}, 'gold_coin')) do sum = sum + item.amount(pile) end return sum"))
    }
}

#[test]
fn two_killers_make_one_corpse_which_is_looted_and_carved_once_and_decays() {
    let (mut shard, ann) = arena();
    let bob = shard.enter("Bob");
    let (brute, other) = (shard.spawn("brute", at(1, 0)), shard.serial(bob));
    assert_eq!(
        shard.lua(&format!(
            "combat.harm(it, 99, ann), combat.harm(it, 99, {other})"
        )),
        "true false"
    );
    assert!(shard.mobile(brute).is_none() && !shard.view(bob).sees(brute));
    assert_eq!(
        shard.lua(&format!(
            "mobile.stats(ann).fame, mobile.stats(ann).karma, mobile.stats({other}).fame"
        )),
        "15 15 0"
    );
    let corpse = shard.corpse(ann);
    assert_eq!(shard.seen(bob, corpse).unwrap().amount, 0x11, "the body");

    for id in [ann, bob] {
        let knife = shard.give(id, "dagger");
        shard.play(id, |client| client.double_click(corpse));
        shard.play(id, |client| client.double_click(knife));
    }
    let gold = shard.view(ann).contents(corpse)[0].serial;
    for id in [ann, bob] {
        shard.play(id, |client| client.target(corpse)).unwrap();
        shard.play(id, |client| client.lift(gold));
    }
    assert!(shard.view(ann).held.is_some() && shard.view(bob).held.is_none());
    let left: Vec<_> = shard
        .view(bob)
        .contents(corpse)
        .iter()
        .map(|it| it.amount)
        .collect();
    assert_eq!(left, [3]);
    assert!(shard.view(bob).heard("nothing on it to carve"));
    shard.advance(MINUTE * 7 + SECOND * 5);
    assert_eq!(shard.item(corpse), None);
}

#[test]
fn a_dead_player_keeps_the_blessed_and_the_rest_is_in_the_corpse_even_from_the_cursor() {
    let items = ["regular", "newbied", "blessed", "cursed"]
        .map(|kind| format!("[[item]]\nid = '{kind}'\nbase_id = 'stone'\nloot_type = '{kind}'\n"));
    let (mut shard, ann) =
        super::arena_with("", &[("templates/items/kinds.toml", &items.concat())]);
    let bag = shard.give(ann, "bag");
    let kept = [shard.give(ann, "newbied"), shard.add_into("blessed", bag)];
    let lost = [shard.give(ann, "cursed"), shard.give(ann, "regular"), bag];
    let (serial, backpack) = (shard.serial(ann), shard.open_backpack(ann));
    let gold: u32 = shard.gold_in(serial).parse().unwrap();
    shard.play(ann, |client| client.lift(lost[1]));
    shard.lua("mobile.kill(ann)");
    let corpse = shard.corpse(ann);

    shard.commit_and_crash();
    assert_eq!(kept.map(|it| shard.holder_of(it)), [Some(backpack); 2]);
    assert_eq!(lost.map(|it| shard.holder_of(it)), [Some(corpse); 3]);
    let after = [serial, corpse].map(|it| shard.gold_in(it).parse::<u32>().unwrap());
    assert_eq!(after[0] + after[1], gold);
    let ann = shard.enter("Ann");
    assert_eq!(shard.client(ann).me().body, 402);
}

#[test]
fn a_bag_that_is_kept_shelters_nothing() {
    let items = "item = [{ id = 'safe_bag', base_id = 'bag', loot_type = 'newbied' }]";
    let (mut shard, ann) = super::arena_with("", &[("templates/items/kinds.toml", items)]);
    let outer = shard.give(ann, "safe_bag");
    let middle = shard.add_into("bag", outer);
    let inner = shard.add_into("safe_bag", middle);
    let apples = [middle, inner].map(|bag| shard.add_into("apple", bag));
    let backpack = shard.open_backpack(ann);
    shard.lua("mobile.kill(ann)");
    let corpse = shard.corpse(ann);
    assert_eq!(
        [outer, middle, inner, apples[0], apples[1]].map(|it| shard.holder_of(it).unwrap()),
        [backpack, corpse, backpack, middle, corpse]
    );
}

#[test]
fn a_ghost_is_unseen_moans_and_handles_nothing_until_it_is_raised() {
    let (mut shard, ann) = arena();
    let (bob, staff, serial) = (shard.enter("Bob"), shard.staff(), shard.serial(ann));
    let apple = shard.add("apple", START);
    shard.play(staff, |client| client.say(".kill"));
    shard.play(staff, |client| client.target(serial)).unwrap();
    assert!(!shard.view(bob).sees(serial) && shard.view(staff).sees(serial));
    shard.play(ann, |client| client.set_war_mode(true));
    assert!(shard.view(bob).worn_by(serial, Layer::OuterTorso).is_some());

    shard.play(ann, |client| client.say("help me"));
    assert_eq!(
        (
            shard.last_message(bob).to_lowercase().as_str(),
            shard.last_message(staff)
        ),
        ("oooo oo", "help me")
    );
    shard.play(ann, |client| client.lift(apple));
    shard.play(ann, |client| client.double_click(apple));
    assert_eq!(
        (shard.lies_at(apple), shard.last_message(ann)),
        (Some(START), "The dead cannot do that.")
    );
    shard.play(bob, |client| client.attack(serial));
    shard.advance(MINUTE);
    assert_eq!((shard.hits(serial), shard.view(bob).combatant), (0, None));

    for _ in 0..2 {
        shard.lua("mobile.kill(ann) mobile.resurrect(ann)");
    }
    assert_eq!(
        (
            shard.hits(serial),
            shard.view(bob).mobile(serial).unwrap().body
        ),
        (10, 400)
    );
    assert_eq!(
        (
            shard.carried(ann, "death_robe").len(),
            shard.carried(ann, "death_shroud").len()
        ),
        (1, 0)
    );
}

#[test]
fn taking_from_an_innocents_corpse_is_a_crime_for_all_but_its_owner() {
    let (mut shard, ann) = arena();
    let bob = shard.enter("Bob");
    let stones = [shard.give(ann, "stone"), shard.give(ann, "stone")];
    shard.lua("mobile.kill(ann) mobile.resurrect(ann)");
    let corpse = shard.corpse(ann);
    for (id, stone) in [ann, bob].into_iter().zip(stones) {
        shard.play(id, |client| client.double_click(corpse));
        shard.move_to_ground(id, stone, START);
    }
    let standing = [ann, bob].map(|id| shard.client(id).me().notoriety);
    assert_eq!(standing, [Notoriety::Innocent, Notoriety::Criminal]);
}

#[test]
fn a_human_corpse_wears_what_is_still_in_it_and_can_be_raised() {
    let (mut shard, ann) = arena();
    let tam = shard.spawn("villager", at(1, 0));
    let robe = shard
        .view(ann)
        .worn_by(tam, Layer::OuterTorso)
        .unwrap()
        .serial;
    shard.lua("mobile.set_name(it, 'Old Tam') npc.set_prop(it, 'spawn.x1', 7) mobile.kill(it)");
    shard.advance(SECOND * 2);
    let (corpse, bob) = (shard.corpse(ann), shard.enter("Bob"));
    assert!(shard.view(bob).sees(robe));
    shard.play(ann, |client| client.double_click(corpse));
    shard.play(ann, |client| client.lift(robe));
    assert!(!shard.view(bob).sees(robe));

    assert_eq!(
        shard.lua(&format!(
            "mobile.resurrect({corpse}), mobile.resurrect(ann)"
        )),
        "true false"
    );
    let raised = shard.view(bob).mobile_named("Old Tam").unwrap().serial;
    assert_eq!(
        (
            shard.item(corpse),
            shard.lua(&format!("npc.get_prop({raised}, 'spawn.x1')"))
        ),
        (None, "7".to_owned())
    );
}

#[test]
fn a_human_npc_falls_for_a_moment_in_which_nothing_more_happens_to_it() {
    let script = "function puppet.on_think() note('thought') end
        function puppet.on_death(_, corpse, killer) note('died', corpse ~= nil, killer == ann) end";
    let (mut shard, ann) = super::arena_with(script, &[]);
    let puppet = shard.spawn("puppet", at(1, 0));
    shard.lua(
        "mobile.set_body(it, 400) mobile.set_stats(it, { fame = 1000 }) combat.harm(it, 5000, ann)",
    );
    assert_eq!(
        shard.lua("mobile.is_dead(it), combat.harm(it, 1, ann), mobile.kill(it, ann), combat.attack(ann, it), combat.attack(it, ann), npc.step(it, 'North')"),
        "true false false false false false"
    );
    shard.advance(SECOND * 14 / 10);
    assert!(shard.view(ann).sees(puppet) && shard.notes().is_empty());
    shard.advance(SECOND / 10);
    assert!(!shard.view(ann).sees(puppet) && shard.mobile(puppet).is_none());
    assert_eq!(
        shard.lua("take_notes(), mobile.stats(ann).fame"),
        "died true true 10"
    );
    assert_eq!(shard.seen(ann, shard.corpse(ann)).unwrap().amount, 400);
}

#[test]
fn a_falling_npc_can_be_deleted_and_a_shutdown_makes_its_corpse() {
    let (mut shard, _) = arena();
    let deleted = shard.spawn("villager", at(1, 0));
    shard.lua("mobile.kill(it) npc.delete(it)");
    shard.advance(SECOND * 2);
    let slain = shard.spawn("villager", at(2, 0));
    shard.lua("mobile.kill(it)");
    shard.console("shutdown");
    shard.advance(SECOND / 10);
    shard.crash(SECOND);
    assert_eq!([deleted, slain].map(|it| shard.mobile(it)), [None, None]);
    assert_eq!([1, 2].map(|east| shard.piles_at(at(east, 0)).len()), [0, 1]);
}

#[test]
fn the_dead_pass_no_skill_check() {
    let (mut shard, _) = arena();
    let check = "skill.check(ann, 'hiding', -10, 0)";
    assert_eq!(
        shard.lua(&format!("{check}, mobile.kill(ann), {check}")),
        "true true false"
    );
}

#[test]
fn using_what_lies_in_an_innocents_corpse_is_a_crime_but_looking_is_none() {
    let (mut shard, ann) = arena();
    let (bob, apple) = (shard.enter("Bob"), shard.give(ann, "apple"));
    shard.lua("mobile.kill(ann)");
    let standing = [shard.corpse(ann), apple].map(|thing| {
        shard.play(bob, |client| client.double_click(thing));
        shard.client(bob).me().notoriety
    });
    assert_eq!(standing, [Notoriety::Innocent, Notoriety::Criminal]);
}

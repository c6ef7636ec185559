//! Taming, orders, loyalty, parting and summons.

use moongate_protocol::{Language, Speak, SpeechKind, Voice};
use moongate_scenario::ClientId;
use moongate_values::{Hue, Layer, Notoriety, Point3, Serial, Skill};

use super::{arena, arena_with};
use crate::shard::{MINUTE, SECOND, Shard, at};

impl Shard {
    /// Makes a creature that is Ann's, and the global `it` to scripts.
    pub(super) fn give_pet(&mut self, template: &str, spot: Point3) -> Serial {
        let pet = self.spawn(template, spot);
        assert_eq!(self.lua("pet.tame(ann, it)"), "0");
        pet
    }

    pub(super) fn says(&mut self, id: ClientId, text: &str) {
        self.play(id, |client| client.say(text));
    }

    pub(super) fn picks(&mut self, id: ClientId, serial: Serial) {
        self.play(id, |client| client.target(serial)).unwrap();
    }

    pub(super) fn followers(&self, id: ClientId) -> u8 {
        self.view(id).status.unwrap().followers
    }

    /// Uses a skill once any wait is over, on something if it asks.
    pub(super) fn use_skill(&mut self, id: ClientId, skill: Skill, on: Option<Serial>) -> &str {
        self.advance(10 * SECOND);
        self.play(id, |client| client.use_skill(skill));
        if let Some(serial) = on {
            self.picks(id, serial);
        }
        self.last_message(id)
    }

    pub(super) fn train(&mut self, who: &str, skill: Skill, points: u8) {
        self.lua(&format!(
            "mobile.set_skill({who}, {}, {points})",
            skill.number()
        ));
    }

    fn distance(&self, id: ClientId, pet: Serial) -> u16 {
        self.place_of(pet).distance(self.client(id).me().at)
    }

    fn owner(&mut self, pet: Serial) -> Option<Serial> {
        self.lua(&format!("pet.owner({pet})"))
            .parse()
            .ok()
            .map(Serial)
    }

    fn spawn_frozen(&mut self, template: &str, spot: Point3) -> Serial {
        let beast = self.spawn(template, spot);
        self.lua("mobile.set_frozen(it, true)");
        beast
    }
}

#[test]
fn a_tamed_creature_fills_its_slots_and_leaves_its_region() {
    let region =
        "[[spawn]]\nid = 'den'\nmobile_ids = ['grizzly_bear']\nmin_minutes = 1\nmax_minutes = 1
        areas = [{ x1 = 1497, y1 = 1628, x2 = 1497, y2 = 1628 }]";
    let (mut shard, ann) = arena_with("", &[("templates/spawns/trammel/den.toml", region)]);
    shard.advance(2 * MINUTE);
    let bear = shard.view(ann).others().next().unwrap().serial;
    shard.lua("mobile.set_skill(ann, SkillType.AnimalTaming, 110, 110)");
    shard.use_skill(ann, Skill::AnimalTaming, Some(bear));
    shard.advance(13 * SECOND);
    assert_eq!(shard.last_message(ann), "It takes you for its owner.");
    assert_eq!(shard.followers(ann), 2);
    assert_eq!(shard.tooltip(ann, bear)[1], "Owner: Ann");
    assert_eq!(
        shard.view(ann).mobile(bear).unwrap().notoriety,
        Notoriety::Innocent
    );
    shard.advance(2 * MINUTE);
    assert_eq!(shard.view(ann).others().count(), 2);
}

#[test]
fn taming_is_refused_with_its_reason() {
    let (mut shard, ann) = arena();
    let bob = shard.enter_bob();
    let (dummy, far) = (
        shard.spawn("dummy", at(1, 1)),
        shard.spawn_frozen("horse", at(0, 6)),
    );
    let (horse, backpack) = (
        shard.spawn_frozen("horse", at(1, 0)),
        shard.open_backpack(ann),
    );
    let refusals = [
        (dummy, "That cannot be tamed."),
        (shard.serial(bob), "That cannot be tamed."),
        (backpack, "That is not a creature."),
        (far, "That is too far away."),
        (horse, "You lack the skill to tame that."),
    ];
    for (target, words) in refusals {
        assert_eq!(
            shard.use_skill(ann, Skill::AnimalTaming, Some(target)),
            words
        );
    }
    shard.lua("pet.tame(bob, it)");
    assert_eq!(
        shard.use_skill(ann, Skill::AnimalTaming, Some(horse)),
        "That has an owner already."
    );
    for _ in 0..5 {
        shard.give_pet("dog", at(-5, 0));
    }
    let cat = shard.spawn_frozen("cat", at(0, 1));
    assert_eq!(
        shard.use_skill(ann, Skill::AnimalTaming, Some(cat)),
        "You have too many followers."
    );
}

#[test]
fn taming_ends_when_the_creature_is_hurt_gone_or_left_and_has_one_tamer() {
    let (mut shard, ann) = arena();
    let bob = shard.enter_bob();
    for who in ["ann", "bob"] {
        shard.train(who, Skill::AnimalTaming, 100);
    }
    let endings = [
        ("combat.harm(it, 2)", "too angry"),
        ("npc.delete(it)", "too far away"),
        ("mobile.teleport(it, 1496, 1636, 0)", "too far away"),
    ];
    for (event, words) in endings {
        let horse = shard.spawn_frozen("horse", at(1, 0));
        shard.use_skill(ann, Skill::AnimalTaming, Some(horse));
        shard.play(bob, |client| client.use_skill(Skill::AnimalTaming));
        shard.picks(bob, horse);
        assert_eq!(shard.last_message(bob), "An attempt is under way already.");
        shard.lua(event);
        shard.advance(13 * SECOND);
        assert!(shard.last_message(ann).contains(words), "{event}");
        assert_eq!(shard.followers(ann), 0);
    }
}

#[test]
fn a_pet_follows_stays_and_comes() {
    let (mut shard, ann) = arena();
    let dog = shard.give_pet("dog", at(1, 0));
    shard.run_to(ann, at(0, -30));
    assert!(shard.distance(ann, dog) <= 6);
    shard.advance(2 * SECOND);
    shard.says(ann, "Dog, stay!");
    assert_eq!(shard.last_message(ann), "Your pet obeys: a dog.");
    let post = shard.place_of(dog);
    shard.run_to(ann, at(0, -40));
    shard.advance(20 * SECOND);
    assert_eq!(shard.place_of(dog), post);
    shard.says(ann, "a dog come");
    shard.advance(5 * SECOND);
    assert_eq!(shard.distance(ann, dog), 2);
    shard.run_to(ann, at(0, -45));
    assert_eq!(shard.distance(ann, dog), 7);

    // A client in another language sends the keywords, in ascending order.
    let speak = Speak {
        kind: SpeechKind::Regular,
        hue: Hue(0x2B2),
        font: Voice::FONT,
        language: Language::ENGLISH,
        keywords: vec![0x15A, 0x163, 0x165, 0x16C],
        text: "alle mir nach".to_owned(),
    };
    shard.play(ann, |client| client.send(speak));
    shard.advance(3 * SECOND);
    assert_eq!(
        (shard.distance(ann, dog), shard.view(ann).target_cursor),
        (2, None)
    );
}

#[test]
fn a_pet_has_a_menu_and_a_name_for_its_owner_alone() {
    let (mut shard, ann) = arena();
    let (bob, dog) = (shard.enter_bob(), shard.give_pet("dog", at(1, 0)));
    shard.play(bob, |client| client.ask_context_menu(dog));
    assert_eq!(shard.view(bob).context_menu, None);
    shard.play(bob, |client| client.rename(dog, "Mine"));
    assert_eq!(shard.last_message(bob), "That is not your pet.");
    shard.play(ann, |client| client.rename(dog, "<b>"));
    assert_eq!(shard.last_message(ann), "A pet cannot have that name.");
    shard.play(ann, |client| client.rename(dog, "Rex"));
    assert_eq!(shard.view(bob).mobile(dog).unwrap().name, "Rex");

    shard.play(ann, |client| client.ask_context_menu(dog));
    shard.play(ann, |client| client.choose(1)).unwrap();
    shard.picks(ann, shard.serial(bob));
    shard.says(bob, "Rex stay");
    assert_eq!(shard.last_message(bob), "That is not your pet.");
    shard.says(bob, "all stay");
    shard.run_to(bob, at(0, -12));
    shard.advance(2 * SECOND);
    assert_eq!(shard.distance(bob, dog), 2);
}

#[test]
fn a_pet_kills_for_its_owner_who_has_the_credit() {
    let (mut shard, ann) = arena();
    let bear = shard.give_pet("black_bear", at(1, 0));
    shard.train("ann", Skill::AnimalTaming, 100);
    let brute = shard.spawn_frozen("brute", at(0, 8));
    shard.says(ann, "all kill");
    shard.picks(ann, shard.serial(ann));
    assert_eq!(
        shard.last_message(ann),
        "Your pet cannot do that: a black bear."
    );
    shard.says(ann, "all kill");
    shard.picks(ann, brute);
    shard.advance(5 * MINUTE);
    assert_eq!(shard.mobile(brute), None);
    assert_eq!(
        shard.lua("mobile.stats(ann).fame, mobile.criminal(ann)"),
        "15 false"
    );
    assert_eq!(shard.distance(ann, bear), 2);
}

#[test]
fn a_guard_takes_on_whoever_attacks_its_owner_but_never_the_owner() {
    let (mut shard, ann) = arena();
    let dog = shard.give_pet("dog", at(1, 0));
    shard.says(ann, "all guard me");
    shard.lua("combat.aggress(ann, it)");
    assert_eq!(
        shard.lua("combat.target(it), mobile.criminal(ann)"),
        "nil false"
    );
    let dummy = shard.spawn("dummy", at(0, 5));
    shard.lua("combat.attack(it, ann)");
    shard.advance(3 * SECOND);
    assert_eq!(
        shard.lua(&format!("combat.target({dog})")),
        dummy.0.to_string()
    );
    assert_eq!(shard.lua("mobile.criminal(ann)"), "false");
}

#[test]
fn a_pets_attack_is_its_owners_crime_and_an_attack_on_it_is_the_attackers() {
    let (mut shard, ann) = arena();
    let (bob, dog) = (shard.enter_bob(), shard.give_pet("dog", at(1, 0)));
    shard.lua("combat.aggress(bob, it)");
    shard.advance(SECOND);
    assert_eq!(
        shard.lua("mobile.criminal(bob), mobile.criminal(ann)"),
        "true false"
    );
    shard.says(ann, "all stop");
    shard.advance(3 * MINUTE);

    shard.says(ann, "all kill");
    shard.picks(ann, shard.serial(bob));
    assert_eq!(
        shard.lua("mobile.criminal(bob), mobile.criminal(ann)"),
        "false true"
    );
    assert_eq!(
        shard.view(bob).mobile(dog).unwrap().notoriety,
        Notoriety::Criminal
    );
    shard.lua("mobile.kill(bob, it)");
    shard.advance(5 * SECOND);
    shard.agree(bob);
    assert_eq!(shard.lua("mobile.murders(ann).kills"), "1");
}

#[test]
fn an_order_is_checked_again_when_its_target_is_picked() {
    let (mut shard, ann) = arena();
    let dummy = shard.spawn("dummy", at(0, 2));
    shard.give_pet("dog", at(1, 0));
    shard.says(ann, "all kill");
    shard.lua("pet.release(ann, it)");
    shard.picks(ann, dummy);
    assert_eq!(shard.last_message(ann), "That is not your pet.");
    assert_eq!(shard.lua("combat.target(it)"), "nil");
}

#[test]
fn a_pet_eats_what_it_needs_and_goes_wild_unfed() {
    let settings = "[ultima.pets]\nloyalty_drain_minutes = 1\nloyalty_drain = 25\nstray_hours = 1";
    let food = "[[food]]\nkind = 'grain'\nitems = ['sack_of_flour']";
    let files = [
        ("config/moongate.toml", settings),
        ("data/pet_food.toml", food),
    ];
    let (mut shard, ann) = arena_with("", &files);
    let horse = shard.give_pet("horse", at(1, 0));
    let [apples, ribs, flour] =
        ["apple 9", "cut_of_raw_ribs", "sack_of_flour"].map(|it| shard.give(ann, it));
    shard.move_onto(ann, apples, horse);
    assert_eq!(shard.last_message(ann), "Your pet is not hungry: a horse.");
    shard.advance(MINUTE);
    shard.move_onto(ann, ribs, horse);
    assert_eq!(shard.lua("pet.loyalty(it)"), "75");
    shard.move_onto(ann, flour, horse);
    assert_eq!(
        (shard.lua("pet.loyalty(it)"), shard.item(flour)),
        ("85".into(), None)
    );
    shard.move_onto(ann, apples, horse);
    assert_eq!(shard.lua("pet.loyalty(it)"), "100");
    assert_eq!(shard.carried(ann, "apple").iter().sum::<u16>(), 7);
    assert_eq!(shard.view(ann).held, None);

    shard.advance(4 * MINUTE);
    assert!(shard.view(ann).heard("Your pet is yours no more: a horse."));
    assert_eq!((shard.owner(horse), shard.followers(ann)), (None, 0));
    shard.advance(SECOND);
    shard.crash(59 * MINUTE);
    assert!(shard.mobile(horse).is_some());
    shard.advance(2 * MINUTE);
    assert_eq!(shard.mobile(horse), None);
}

#[test]
fn a_hard_pet_refuses_an_unskilled_owner_until_it_leaves() {
    let (mut shard, ann) = arena();
    let wolf = shard.give_pet("dire_wolf", at(1, 0));
    assert_eq!(shard.lua("pet.control_chance(ann, it)"), "0.22");
    for _ in 0..50 {
        shard.says(ann, "all stay");
        shard.advance(SECOND / 5);
    }
    assert!(shard.view(ann).heard("Your pet refuses: a dire wolf."));
    assert!(shard.view(ann).heard("will leave you unless it is fed"));
    assert_eq!(shard.owner(wolf), None);
}

#[test]
fn a_pet_is_released_and_given_away_only_after_a_yes() {
    let (mut shard, ann) = arena();
    let (bob, dog) = (shard.enter_bob(), shard.give_pet("dog", at(1, 0)));
    let [anns, bobs] = [ann, bob].map(|it| Some(shard.serial(it)));
    shard.says(ann, "dog release");
    shard.play(ann, |client| client.press(0)).unwrap();
    for (button, owner) in [(0, anns), (1, bobs)] {
        shard.says(ann, "dog transfer");
        shard.picks(ann, shard.serial(bob));
        shard.play(bob, |client| client.press(button)).unwrap();
        assert_eq!(shard.owner(dog), owner);
    }
    assert_eq!((shard.followers(ann), shard.followers(bob)), (0, 1));

    shard.says(bob, "dog transfer");
    shard.picks(bob, shard.serial(ann));
    shard.says(bob, "dog release");
    shard.agree(bob);
    shard.agree(ann);
    assert_eq!(shard.owner(dog), None);

    shard.train("ann", Skill::AnimalTaming, 100);
    shard.give_pet("bull", at(0, 1));
    shard.says(ann, "bull transfer");
    shard.picks(ann, shard.serial(bob));
    assert_eq!(shard.last_message(ann), "Bob could not control a bull.");
}

#[test]
fn followers_go_along_on_a_jump_and_all_pets_leave_with_their_owner() {
    let (mut shard, ann) = arena();
    let bob = shard.enter_bob();
    let (dog, cat) = (
        shard.give_pet("dog", at(1, 0)),
        shard.give_pet("cat", at(0, 1)),
    );
    shard.says(ann, "cat stay");
    shard.lua("mobile.teleport(ann, 1000, 1000, 0, 'felucca')");
    assert_eq!(
        shard
            .view(ann)
            .mobile(dog)
            .unwrap()
            .at
            .distance(Point3::new(1000, 1000, 0)),
        1
    );
    assert!(shard.view(bob).sees(cat));
    shard.disconnect(ann);
    assert!(!shard.view(bob).sees(cat));
    shard.commit_and_crash();
    let bob = shard.enter("Bob");
    assert!(!shard.view(bob).sees(cat));
    let ann = shard.enter("Ann");
    assert!(shard.view(ann).sees(dog));
    assert_eq!(
        (
            shard.view(bob).mobile(cat).unwrap().at,
            shard.followers(ann)
        ),
        (at(0, 1), 2)
    );
}

#[test]
fn pets_wait_out_of_the_world_while_their_owner_is_in_jail() {
    let jail = "map = 'felucca'\nrelease = '(50, 50, 0)'
        cell = [{ number = 1, location = '(100, 100, 0)' }]";
    let (mut shard, ann) = arena_with("", &[("data/jail.toml", jail)]);
    let (dog, horse) = (
        shard.give_pet("dog", at(1, 0)),
        shard.give_pet("horse", at(0, 1)),
    );
    shard.play(ann, |client| client.double_click(horse));
    shard.console("jail Ann 1").unwrap().unwrap();
    assert_eq!(
        (
            shard.view(ann).others().count(),
            shard.view(ann).worn(Layer::Mount)
        ),
        (0, None)
    );
    shard.disconnect(ann);
    let ann = shard.enter("Ann");
    assert_eq!(shard.view(ann).others().count(), 0);
    shard.console("unjail Ann").unwrap().unwrap();
    assert!(shard.view(ann).sees(dog) && shard.view(ann).sees(horse));
}

#[test]
fn a_dead_pet_frees_its_slot_and_cannot_be_carved() {
    let (mut shard, ann) = arena();
    shard.give_pet("cow", at(1, 0));
    shard.lua("mobile.kill(it, ann)");
    shard.advance(SECOND);
    assert_eq!(shard.followers(ann), 0);
    let corpse = shard.corpse(ann);
    assert_eq!(shard.lua(&format!("item.carve({corpse}, ann)")), "false");
    shard.spawn("cow", at(1, 0));
    shard.lua("mobile.kill(it, ann)");
    let corpse = shard.corpse(ann);
    assert_eq!(shard.lua(&format!("item.carve({corpse}, ann)")), "true");
}

#[test]
fn a_summons_fills_control_slots_and_is_gone_without_a_trace() {
    let spirit =
        "[[mobile]]\nid = 'spirit'\nbase_id = 'brute'\ncontrol_slots = 3\nscript_id = 'puppet'";
    let think = "function puppet.on_think() thought = true end";
    let (mut shard, ann) = arena_with(think, &[("templates/mobiles/spirit.toml", spirit)]);
    let summon = "it = pet.summon('spirit', mobile.location(ann), 10, ann)";
    for ending in [
        "nil",
        "mobile.kill(it, ann)",
        "pet.dismiss(it)",
        "pet.release(ann, it)",
    ] {
        shard.lua(summon);
        assert_eq!(shard.followers(ann), 3);
        assert_eq!(shard.lua(&summon[5..]), "nil");
        shard.advance(9 * SECOND);
        assert_eq!(shard.view(ann).others().count(), 1);
        shard.lua(ending);
        shard.advance(2 * SECOND);
        let view = shard.view(ann);
        assert_eq!(
            (
                view.others().count(),
                view.ground_items().count(),
                shard.followers(ann)
            ),
            (0, 0, 0)
        );
    }
    assert_eq!(shard.lua("thought, mobile.stats(ann).fame"), "nil 0");

    shard.lua("pet.summon('spirit', mobile.location(ann), 600, ann, false)");
    shard.lua("pet.summon('spirit', mobile.location(ann), 600)");
    shard.says(ann, "all stay");
    shard.advance(SECOND);
    assert_eq!(
        (shard.lua("thought"), shard.last_message(ann)),
        ("true".into(), "all stay")
    );
    shard.disconnect(ann);
    assert_eq!(shard.inspect(|world| world.unordered_npcs().count()), 1);
    shard.commit_and_crash();
    assert_eq!(shard.inspect(|world| world.unordered_npcs().count()), 0);
}

#[test]
fn staff_make_any_creature_a_pet() {
    let (mut shard, ann) = arena();
    let (keeper, brute) = (shard.staff(), shard.spawn("brute", at(8, 8)));
    shard.says(keeper, ".tame Nobody");
    assert_eq!(
        shard.last_message(keeper),
        "Nobody named Nobody is playing."
    );
    shard.says(keeper, ".tame ann");
    shard.picks(keeper, brute);
    shard.advance(10 * SECOND);
    assert_eq!(
        (
            shard.distance(ann, brute),
            shard.lua("combat.target(it), law.is_wanted(it)")
        ),
        (2, "nil false".into())
    );
}

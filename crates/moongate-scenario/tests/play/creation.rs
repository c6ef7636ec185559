use moongate_client::{Client, NewCharacter, Place, Refusal, Stage};
use moongate_protocol::{CharacterRefusal, DeleteRefusal};
use moongate_values::{Graphic, Hue, Layer, LootType, Named, Race, Skill};
use moongate_world::World;

use crate::shard::{SECOND, START, Shard};

fn with_sets(sets: &str) -> Shard {
    Shard::with(&[("data/starting_items.toml", sets)])
}

#[test]
fn a_new_character_stands_dressed_in_the_city_with_gold_and_food() {
    let mut shard = Shard::new();
    let ann = shard.enter(NewCharacter::named("Ann").female());
    let (me, view) = (shard.client(ann).me(), shard.view(ann));
    assert_eq!((me.at, me.body, me.hue), (START, 0x191, Hue(0x83EA)));
    assert_eq!(view.worn(Layer::Hair).unwrap().graphic, Graphic(0x203B));
    assert_eq!(view.worn(Layer::Shirt).unwrap().hue, Hue(0x21));
    assert_eq!(view.status.unwrap().gold, 1000);
    assert_eq!(shard.carried(ann, "bread_loaf"), [3]);
    assert_eq!(shard.carried(ann, "pitcher_of_water"), [1]);
    assert!(view.heard("Welcome to Moongate, Ann."));
    assert!(view.heard("Players online: 1."));
}

#[test]
fn every_race_and_gender_can_start_with_every_skill_that_it_may_have() {
    let mut shard = Shard::new();
    let barred = [Skill::Stealth, Skill::RemoveTrap, Skill::Spellweaving];
    for &race in Race::ALL {
        let foreign = if race == Race::Gargoyle {
            Skill::Archery
        } else {
            Skill::Throwing
        };
        let skills = Skill::ALL
            .iter()
            .filter(|it| !barred.contains(it) && **it != foreign);
        for (index, pair) in skills.collect::<Vec<_>>().chunks(2).enumerate() {
            let mut character = NewCharacter::named("Ann").of_race(race);
            character.skills = pair.iter().map(|skill| (**skill, 50)).collect();
            let id = shard.log_in(&format!("{race}{index}"));
            let character = if index % 2 == 0 {
                character.female()
            } else {
                character
            };
            shard.act(id, |client| client.create(&character));
            assert!(shard.client(id).is_in_world(), "{race} {pair:?}");
            assert!(shard.view(id).contents(shard.serial(id)).len() >= 3);
            shard.disconnect(id);
        }
    }
}

#[test]
fn the_best_skills_come_first_then_the_common_sets_then_the_race() {
    let mut shard = with_sets(
        r#"
        set = [
            { race = "human", items = [{ items = ["wizards_hat"], equip = true }] },
            { common = true, items = [{ items = ["straw_hat"], equip = true }] },
            { skill = "healing", items = [{ items = ["floppy_hat"], equip = true }] },
            { skill = "tactics", items = [{ items = ["leather_cap"], equip = true }] },
            { skill = "anatomy", items = [{ items = ["apple"] }] },
            { skill = "swordsmanship", items = [{ items = ["katana"] }] },
            { race = "elf", items = [{ items = ["bow"] }] },
            { gender = "female", items = [{ items = ["bow"] }] },
        ]"#,
    );
    let mut character = NewCharacter::named("Bob");
    character.skills = vec![
        (Skill::Swordsmanship, 25),
        (Skill::Tactics, 45),
        (Skill::Healing, 25),
        (Skill::Anatomy, 25),
    ];
    let bob = shard.enter(character);
    let worn = shard.view(bob).worn(Layer::Helm).unwrap().serial;
    assert_eq!(shard.tooltip(bob, worn)[0], "leather cap");
    for beaten in ["floppy_hat", "straw_hat", "wizards_hat", "apple"] {
        assert_eq!(shard.carried(bob, beaten), [1]);
    }
    // Of three equal skills, the two with the lower numbers count.
    assert!(shard.carried(bob, "katana").is_empty());
    assert!(shard.carried(bob, "bow").is_empty());
}

#[test]
fn amounts_hues_and_newbie_follow_the_entries() {
    let mut shard = with_sets(
        r#"
        [[set]]
        common = true
        items = [
            { items = ["arrow"], amount = 65535, newbie = false },
            { items = ["dagger"], amount = 3, equip = true },
            { items = ["robe"], hue = 1226, equip = true },
            { items = ["long_pants"], hue = 5, equip = true },
            { items = ["shirt"], hue = 7 },
            { items = ["apple"], equip = true },
            { items = ["halberd"], equip = true },
        ]"#,
    );
    let mut character = NewCharacter::named("Bob");
    character.pants_hue = Hue::NONE;
    let bob = shard.enter(character);
    assert_eq!(shard.carried(bob, "arrow"), [65535]);
    assert_eq!(shard.carried(bob, "dagger"), [1, 1, 1]);
    let backpack = shard.open_backpack(bob);
    let view = shard.view(bob);
    assert_eq!(view.worn(Layer::OuterTorso).unwrap().hue, Hue(0x21));
    assert_eq!(view.worn(Layer::Pants).unwrap().hue, Hue(5));
    assert_eq!(view.worn(Layer::TwoHanded), None);
    let contents = view.contents(backpack);
    assert_eq!(contents.len(), 6);
    assert!(contents.iter().any(|item| item.hue == Hue(7)));
    for item in contents {
        let Place::Inside { x, y, .. } = item.place else {
            panic!()
        };
        assert!((44..186).contains(&x) && (65..159).contains(&y), "{x}, {y}");
        let kept = (item.amount == 1).then_some(LootType::Newbied);
        assert_eq!(shard.item(item.serial).unwrap().nature.loot_type, kept);
    }
}

#[test]
fn a_profession_gives_its_own_statistics_and_skills() {
    let professions = "[[profession]]\nid = 9\nname = 'Cook'\nstr = 11\ndex = 22\nint = 33\n\
                       skills = [{ skill = 'cooking', value = 44 }]";
    let mut shard = Shard::with(&[("data/professions.toml", professions)]);
    let mut character = NewCharacter::named("Bob");
    character.profession = 9;
    let bob = shard.enter(character);
    shard.act(bob, Client::ask_skills);
    let (view, status) = (shard.view(bob), shard.view(bob).status.unwrap());
    assert_eq!(
        (status.strength, status.dexterity, status.intelligence),
        (11, 22, 33)
    );
    assert_eq!(view.skills[&Skill::Cooking].value, 440);
    assert_eq!(view.skills[&Skill::Tactics].value, 0);
}

#[test]
fn a_free_choice_comes_as_profession_0_or_255() {
    let mut shard = Shard::new();
    for (name, profession) in [("Ann", 0), ("Bob", 255)] {
        let mut character = NewCharacter::named(name);
        character.profession = profession;
        character.skills = vec![(Skill::Alchemy, 50), (Skill::Begging, 50)];
        let player = shard.enter(character);
        shard.act(player, Client::ask_skills);
        assert_eq!(shard.view(player).skills[&Skill::Begging].value, 500);
    }
}

#[test]
fn a_refusal_waits_until_the_client_is_back_at_the_list() {
    let mut shard = Shard::new();
    let ann = shard.log_in("ann");
    shard.act(ann, |client| client.enter("GM Ann"));
    shard.act(ann, |client| client.enter("Ann"));
    assert_eq!(shard.client(ann).refusal(), None);
    shard.advance(SECOND);
    let bad_name = Refusal::Character(CharacterRefusal::InvalidName);
    assert_eq!(shard.client(ann).refusal(), Some(bad_name));
    assert_eq!(shard.inspect(World::mobile_count), 0);
}

#[test]
fn an_illegal_choice_is_refused_and_the_player_can_try_again() {
    let bad_name = Refusal::Character(CharacterRefusal::InvalidName);
    let other = Refusal::Delete(DeleteRefusal::Failed);
    type Spoil = fn(&mut NewCharacter);
    let cases: [(Spoil, _); 15] = [
        (|it| it.name = "A".into(), bad_name),
        (|it| it.name = "R2D2".into(), bad_name),
        (|it| it.name = "<b>Ann".into(), bad_name),
        (|it| it.name = "GM Ann".into(), bad_name),
        (|it| it.strength = 61, other),
        (|it| it.dexterity = 21, other),
        (|it| it.skills[0].1 = 31, other),
        (|it| it.skills[0].0 = Skill::Tactics, other),
        (|it| it.skills[0].0 = Skill::Stealth, other),
        (|it| it.skills[0].0 = Skill::Throwing, other),
        (|it| it.skills = vec![(Skill::Magery, 100)], other),
        (|it| it.profession = 200, other),
        (|it| it.city = 200, other),
        (|it| it.skin_hue = Hue(1), other),
        (|it| it.hair.graphic = Graphic(0x0EED), other),
    ];
    let mut shard = Shard::new();
    let ann = shard.log_in("ann");
    for (spoil, refusal) in cases {
        let mut character = NewCharacter::named("Ann");
        spoil(&mut character);
        shard.act(ann, |client| client.create(&character));
        shard.advance(SECOND);
        assert_eq!(shard.client(ann).refusal(), Some(refusal), "{character:?}");
    }
    assert_eq!(shard.inspect(World::mobile_count), 0);
    shard.act(ann, |client| client.enter("Ann"));
    assert!(shard.client(ann).is_in_world());
}

#[test]
fn starting_items_that_do_not_fit_leave_nothing_behind() {
    let mut shard = with_sets(
        "[[set]]\ncommon = true\nitems = [{ items = ['apple'] }, \
         { items = ['dagger'], amount = 2000 }, { items = ['club'], amount = 2000 }]",
    );
    let ann = shard.log_in("ann");
    shard.act(ann, |client| client.enter("Ann"));
    shard.advance(SECOND);
    assert!(shard.client(ann).refusal().is_some());
    assert_eq!(
        shard.inspect(|world| (world.mobile_count(), world.item_count())),
        (0, 0)
    );
}

#[test]
fn a_character_is_on_disk_before_its_player_is_told() {
    let mut shard = Shard::new();
    let ann = shard.log_in("ann");
    shard.stall_disk(true);
    shard.act(ann, |client| client.enter("Ann"));
    shard.act(ann, |client| client.enter("Twin"));
    assert_eq!(shard.client(ann).stage(), Stage::CharacterList);
    shard.stall_disk(false);
    assert!(shard.client(ann).is_in_world());
    shard.crash(SECOND);
    let ann = shard.log_in("ann");
    assert_eq!(shard.client(ann).characters(), ["Ann"]);
}

#[test]
fn a_full_account_makes_room_by_deleting_and_staff_can_undo_that() {
    let mut shard = Shard::with_settings("[ultima.characters]\nmax_per_account = 1");
    let first = shard.enter("Ann");
    let serial = shard.serial(first);
    let ann = shard.log_in("Ann");
    shard.act(ann, |client| client.enter("Bea"));
    shard.advance(SECOND);
    assert!(shard.client(ann).refusal().is_some());
    shard.act(ann, |client| client.delete(3));
    assert_eq!(
        shard.client(ann).refusal(),
        Some(Refusal::Delete(DeleteRefusal::NoSuchCharacter))
    );
    shard.act(ann, |client| client.delete(0));
    assert_eq!(shard.client(ann).characters(), [""; 0]);
    shard.commit_and_crash();

    assert_eq!(
        shard.console("character pending"),
        Some(Ok(format!("{serial} Ann")))
    );
    assert!(
        shard
            .console(&format!("character restore {serial}"))
            .unwrap()
            .is_ok()
    );
    let ann = shard.enter("Ann");
    assert_eq!(
        (shard.serial(ann), shard.carried(ann, "gold_coin")),
        (serial, vec![1000])
    );
}

#[test]
fn an_account_keeps_only_its_last_ten_deleted_characters() {
    let mut shard = Shard::new();
    for _ in 0..12 {
        shard.enter("Ann");
        let ann = shard.log_in("Ann");
        shard.play(ann, |client| client.delete(0));
    }
    shard.commit_and_crash();
    assert_eq!(shard.inspect(World::mobile_count), 10);
}

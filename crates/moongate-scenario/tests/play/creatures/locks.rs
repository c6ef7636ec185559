//! Locked containers, and lockpicks.

use moongate_scenario::ClientId;
use moongate_values::{Serial, Skill};

use super::arena;
use crate::shard::{SECOND, Shard, at};

impl Shard {
    fn pick_lock(&mut self, id: ClientId, pick: Serial, chest: Serial) -> &str {
        self.play(id, |client| client.double_click(pick));
        self.picks(id, chest);
        self.advance(3 * SECOND);
        self.last_message(id)
    }

    fn opens(&mut self, id: ClientId, chest: Serial) -> bool {
        self.play(id, |client| client.double_click(chest));
        self.view(id).open_containers.contains_key(&chest)
    }
}

#[test]
fn each_treasure_chest_takes_its_skill_and_stays_open() {
    let (mut shard, ann) = arena();
    let picks = shard.give(ann, "lockpick 50");
    let mut chests = Vec::new();
    for (level, needed) in [(1, 57), (2, 72), (3, 84), (4, 92)] {
        let chest = shard.add(&format!("treasure_chest_level_{level}"), at(1, level - 2));
        assert!(!shard.opens(ann, chest));
        assert_eq!(shard.last_message(ann), "That is locked.");
        shard.train("ann", Skill::Lockpicking, needed - 1);
        assert_eq!(
            shard.pick_lock(ann, picks, chest),
            "That lock is beyond your skill."
        );
        shard.train("ann", Skill::Lockpicking, needed);
        assert!((0..20).any(|_| shard.pick_lock(ann, picks, chest) == "The lock gives way."));
        assert_eq!(shard.pick_lock(ann, picks, chest), "That is not locked.");
        chests.push(chest);
    }
    shard.commit_and_crash();
    let ann = shard.enter("Ann");
    for chest in chests {
        assert!(shard.opens(ann, chest) && shard.view(ann).contents(chest).len() >= 2);
    }
}

#[test]
fn nothing_goes_into_a_locked_container_or_out_of_it() {
    let (mut shard, ann) = arena();
    let chest = shard.add("wooden_box", at(1, 0));
    let bag = shard.add_into("bag", chest);
    let [ruby, held] = ["ruby", "katana"].map(|it| shard.add_into(it, bag));
    let (apple, backpack) = (shard.give(ann, "apple"), shard.open_backpack(ann));
    assert!(shard.opens(ann, chest) && shard.opens(ann, bag));
    shard.play(ann, |client| client.lift(held));
    assert_eq!(
        shard.lua(&format!(
            "item.set_locked({chest}, true), item.set_locked({backpack}, true)"
        )),
        "true false"
    );
    assert_eq!(
        Vec::from_iter(shard.view(ann).open_containers.keys()),
        [&backpack]
    );
    shard.play(ann, |client| client.drop_onto(held, chest));
    assert_eq!(
        (shard.last_message(ann), shard.lies_at(held)),
        ("That is locked.", Some(at(0, 0)))
    );
    shard.play(ann, |client| client.lift(ruby));
    shard.move_onto(ann, apple, bag);
    assert_eq!(
        [ruby, apple].map(|it| shard.holder_of(it)),
        [Some(bag), Some(backpack)]
    );
    let keeper = shard.staff();
    assert!(!shard.opens(ann, bag) && shard.opens(keeper, chest));

    let picks = shard.give(ann, "lockpick");
    assert_eq!(
        shard.pick_lock(ann, picks, chest),
        "No lockpick opens that lock."
    );
    shard.says(keeper, ".key");
    shard.picks(keeper, chest);
    let key = Serial(
        shard
            .lua(&format!(
                "item.find({}, 'iron_key')[1]",
                shard.serial(keeper)
            ))
            .parse()
            .unwrap(),
    );
    shard.move_onto(keeper, key, backpack);
    shard.pick_lock(ann, key, chest);
    assert!(shard.opens(ann, chest));
}

#[test]
fn practice_trains_and_breaks_picks_and_walking_off_ends_an_attempt() {
    let (mut shard, ann) = arena();
    let (picks, practice) = (
        shard.give(ann, "lockpick 50"),
        shard.add("practice_lockbox", at(1, 0)),
    );
    for _ in 0..30 {
        shard.pick_lock(ann, picks, practice);
    }
    assert!(shard.view(ann).heard("snaps shut again") && !shard.opens(ann, practice));
    assert!(shard.item(picks).unwrap().amount < 50);
    assert_eq!(
        shard.lua("mobile.skill(ann, SkillType.Lockpicking).value >= 3"),
        "true"
    );
    shard.play(ann, |client| client.double_click(picks));
    shard.picks(ann, practice);
    shard.run_to(ann, at(-4, 0));
    shard.advance(3 * SECOND);
    assert_eq!(shard.last_message(ann), "That is too far away.");
}

//! Skills that are used from the skill window.

use moongate_values::Direction::North;
use moongate_values::Skill;

use super::{arena, arena_with};
use crate::shard::{SECOND, Shard, at};

#[test]
fn skills_share_a_wait_that_outlasts_a_log_out() {
    let script = "begging = { on_use = function(user) note(user == ann) return 30 end }";
    let (mut shard, ann) = arena_with("", &[("scripts/skills/begging.lua", script)]);
    shard.play(ann, |client| client.use_skill(Skill::Tracking));
    assert_eq!(
        shard.last_message(ann),
        "That skill cannot be used this way on this shard."
    );
    shard.play(ann, |client| client.use_skill(Skill::Begging));
    shard.disconnect(ann);
    let ann = shard.enter("Ann");
    for _ in 0..2 {
        assert_eq!(
            shard.use_skill(ann, Skill::Hiding, None),
            "You must wait before you use another skill."
        );
    }
    shard.use_skill(ann, Skill::Begging, None);
    assert_eq!(shard.notes(), "true; true");
    shard.lua("mobile.kill(ann)");
    shard.advance(30 * SECOND);
    shard.use_skill(ann, Skill::Begging, None);
    assert_eq!(shard.notes(), "");
}

#[test]
fn a_tool_that_does_nothing_says_so() {
    let (mut shard, ann) = arena();
    let kit = shard.give(ann, "sewing_kit");
    shard.play(ann, |client| client.double_click(kit));
    assert_eq!(shard.last_message(ann), "You find no way to use that.");
}

#[test]
fn stealth_earns_a_hidden_player_steps_at_a_walk() {
    let (mut shard, ann) = arena();
    let (bob, me) = (shard.enter_bob(), shard.serial(ann));
    shard.train("ann", Skill::Stealth, 100);
    assert_eq!(
        shard.use_skill(ann, Skill::Stealth, None),
        "You must hide first."
    );
    assert_eq!(
        shard.use_skill(ann, Skill::Hiding, None),
        "You fail to hide."
    );
    shard.train("ann", Skill::Hiding, 100);
    shard.play(ann, |client| client.step(North));
    shard.use_skill(ann, Skill::Hiding, None);
    assert_eq!(
        shard.use_skill(ann, Skill::Stealth, None),
        "You move quietly. Steps: 20."
    );
    shard.lua("mobile.set_stealth_steps(ann, 3)");
    for is_seen in [false, false, false, true] {
        shard.play(ann, |client| client.walk(North, 1));
        shard.advance(SECOND);
        assert_eq!(shard.view(bob).sees(me), is_seen);
    }
    shard.use_skill(ann, Skill::Hiding, None);
    shard.use_skill(ann, Skill::Stealth, None);
    shard.play(ann, |client| client.run(North, 1));
    assert!(shard.view(bob).sees(me));
    assert_eq!(shard.lua("mobile.stealth_steps(ann)"), "0");

    shard.spawn("dummy", at(0, 1));
    shard.lua("combat.attack(it, ann)");
    assert!(
        shard
            .use_skill(ann, Skill::Hiding, None)
            .starts_with("You cannot hide")
    );
}

#[test]
fn the_keener_eye_finds_the_hidden_but_never_staff() {
    let (mut shard, ann) = arena();
    let (bob, keeper) = (shard.enter_bob(), shard.staff());
    shard.says(keeper, ".hide");
    shard.train("bob", Skill::Hiding, 70);
    shard.lua("mobile.set_hidden(bob, true)");
    for (points, words, seen) in [
        (40, "You find nobody hiding there.", 0),
        (100, "You find Bob.", 1),
    ] {
        shard.train("ann", Skill::DetectingHidden, points);
        assert_eq!(
            shard.use_skill(ann, Skill::DetectingHidden, Some(shard.serial(ann))),
            words
        );
        assert_eq!(shard.view(ann).others().count(), seen);
    }
    assert_eq!(shard.last_message(bob), "You have been found.");
}

#[test]
fn meditation_doubles_the_return_of_mana_until_it_is_broken() {
    let (mut shard, ann) = arena();
    shard.train("ann", Skill::Meditation, 100);
    assert_eq!(
        shard.use_skill(ann, Skill::Meditation, None),
        "Your mana is full."
    );
    shard.disarm(ann);
    shard.lua("mobile.set_stats(ann, { intelligence = 70, mana = 0 }), mobile.set_prop(ann, 'regen.mana', 1)");
    assert_eq!(
        shard.use_skill(ann, Skill::Meditation, None),
        "You begin to meditate."
    );
    let mana = |shard: &Shard| shard.view(ann).status.unwrap().mana.current;
    for gain in [10, 5] {
        let before = mana(&shard);
        shard.advance(5 * SECOND);
        assert_eq!(mana(&shard) - before, gain);
        shard.says(ann, "Hm");
    }
    assert!(shard.view(ann).heard("You stop meditating."));
    shard.use_skill(ann, Skill::Meditation, None);
    shard.advance(30 * SECOND);
    assert_eq!(shard.last_message(ann), "You stop meditating.");
}

#[test]
fn the_lore_skills_tell_a_master_the_truth_and_a_novice_nothing() {
    let (mut shard, ann) = arena();
    let bob = shard.enter_bob();
    let bob = shard.serial(bob);
    shard.lua("mobile.set_stats(bob, { strength = 61, dexterity = 22, intelligence = 13 })");
    shard.spawn("dummy", at(0, 1));
    shard.lua("mobile.kill(it, bob)");
    let (corpse, horse) = (shard.corpse(ann), shard.spawn("horse", at(1, 0)));
    shard.lua("mobile.set_frozen(it, true)");
    let [sword, potion] = ["katana", "greater_heal_potion"].map(|it| shard.give(ann, it));
    let lessons = [
        (
            Skill::Anatomy,
            bob,
            "the strength at 61 and the dexterity at 22",
            sword,
            "That is not a creature.",
        ),
        (
            Skill::EvaluatingIntelligence,
            bob,
            "the intelligence at 13",
            sword,
            "That is not a creature.",
        ),
        (
            Skill::AnimalLore,
            horse,
            "Taming it takes 29.1 points",
            bob,
            "That is not a beast.",
        ),
        (
            Skill::ArmsLore,
            sword,
            "Its state of repair: 100%.",
            potion,
            "That is neither a weapon nor armour.",
        ),
        (
            Skill::ItemIdentification,
            sword,
            "It is: katana.",
            bob,
            "That is not an item.",
        ),
        (
            Skill::TasteIdentification,
            potion,
            "healing, of strength 3",
            sword,
            "That is not a potion.",
        ),
        (
            Skill::ForensicEvaluation,
            corpse,
            "The killer was Bob.",
            sword,
            "That is not a corpse.",
        ),
    ];
    for (skill, subject, truth, wrong, refusal) in lessons {
        shard.train("ann", skill, 0);
        assert_eq!(
            shard.use_skill(ann, skill, Some(subject)),
            "You cannot tell."
        );
        assert_eq!(shard.use_skill(ann, skill, Some(wrong)), refusal);
        shard.train("ann", skill, 100);
        shard.use_skill(ann, skill, Some(subject));
        assert!(
            shard.view(ann).heard(truth),
            "{skill}: {}",
            shard.last_message(ann)
        );
    }
}

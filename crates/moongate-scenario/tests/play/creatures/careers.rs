use moongate_client::NewCharacter;
use moongate_scenario::ClientId;

use super::arena_with;
use crate::shard::{MINUTE, SECOND, Shard, at};

const FOES: &str = "
script_flags = ['sworn']
mobile = [
    { id = 'pest', base_id = 'dummy', name = 'a rat', hits = 20, level = 1 },
    { id = 'ogre', base_id = 'dummy', name = 'an ogre', level = 4, huge = true },
    { id = 'ghost', base_id = 'dummy', name = 'a ghost', level = 9, immortal = true },
    { id = 'grunt', base_id = 'dummy', hits = 100, damage = 40, skills.wrestling = 120 },
    { id = 'chief', base_id = 'grunt', rank = 'lord' },
    { id = 'priest', base_id = 'dummy', class = ['cleric', 'mage'] },
    { id = 'ooze', base_id = 'dummy', abilities = ['acid_breath'] },
    { id = 'leech', base_id = 'dummy', abilities = ['drain'] },
]";

fn field() -> (Shard, ClientId) {
    let files = [("templates/mobiles/foes.toml", FOES)];
    let (mut shard, ann) = arena_with("", &files);
    shard.lua("mobile.set_stats(ann, { strength = 900, hits = 900 })");
    (shard, ann)
}

#[test]
fn a_kill_brings_experience_only_if_the_npc_has_a_level_and_it_is_stored() {
    let (mut shard, ann) = field();
    for template in ["dummy", "pest"] {
        shard.spawn(template, at(1, 0));
        shard.lua("combat.harm(it, 5000, ann)");
    }
    assert!(shard.view(ann).heard("You gain 30 experience."));
    shard.commit_and_crash();
    let ann = shard.enter("Ann");
    let score = [
        "Ann: level 1, warrior.",
        "Experience: 30. The next level is at 500.",
    ];
    assert_eq!(shard.answer_to(ann, ".score"), score);
}

#[test]
fn a_class_comes_from_the_profession_and_staff_change_a_career() {
    let (mut shard, _) = field();
    let mia = shard.enter(NewCharacter {
        profession: 2,
        ..NewCharacter::from("Mia")
    });
    assert_eq!(shard.answer_to(mia, ".score")[0], "Mia: level 1, mage.");
    assert!(shard.answer_to(mia, ".career level 9")[0].contains("nknown"));

    let (staff, serial) = (shard.staff(), shard.serial(mia));
    for change in ["class druid", "level 50", "flag sworn"] {
        shard.answer_to(staff, &format!(".career {change}"));
        shard.play(staff, |client| client.target(serial)).unwrap();
    }
    assert_eq!(shard.last_message(staff), "Flags: sworn");
    assert_eq!(
        shard.answer_to(mia, ".score"),
        ["Mia: level 50, druid.", "Experience: 612500."]
    );
    assert_eq!(
        shard.answer_to(staff, ".career class drood"),
        ["Unknown class or flag: drood."]
    );
    shard.answer_to(staff, ".career reset");
    shard.play(staff, |client| client.target(serial)).unwrap();
    assert_eq!(
        (shard.last_message(staff), shard.experience(mia)),
        ("Flags: -", 0)
    );
}

#[test]
fn consider_compares_levels() {
    let (mut shard, ann) = field();
    for template in ["dummy", "pest", "ogre", "ghost"] {
        shard.spawn(template, at(3, 0));
    }
    for (level, name, verdict) in [
        (1, "a rat", "A rat would be a fair fight."),
        (1, "ogre", "An ogre would be a hard fight."),
        (6, "ogre", "An ogre would be an easy fight."),
        (6, "rat", "A rat is no match for you."),
        (6, "dummy", "A dummy is hard to judge."),
        (6, "ghost", "A ghost cannot be fought."),
    ] {
        shard.lua(&format!("career.set_level(ann, {level})"));
        assert_eq!(
            shard.answer_to(ann, &format!(".consider {name}")),
            [verdict]
        );
    }
}

#[test]
fn attacks_on_an_immortal_are_ignored() {
    let (mut shard, ann) = field();
    let ghost = shard.spawn("ghost", at(1, 0));
    shard.play(ann, |client| client.attack(ghost));
    shard.advance(SECOND * 10);
    assert_eq!(
        shard.lua("combat.harm(it, 5, ann) or combat.target(it) or combat.target(ann)"),
        "nil"
    );
    assert_eq!(shard.hits(ghost), 1000);
}

#[test]
fn a_rank_multiplies_hits_and_damage() {
    let [grunt, chief] = ["grunt", "chief"].map(|template| {
        let (mut shard, ann) = field();
        let (npc, ann) = (shard.spawn(template, at(1, 0)), shard.serial(ann));
        shard.lua("combat.attack(it, ann)");
        while shard.hits(ann) == 900 {
            shard.advance(SECOND / 10);
        }
        (shard.hits(npc), 900 - shard.hits(ann))
    });
    assert_eq!((grunt.0, chief.0), (100, 400));
    assert!(chief.1 >= grunt.1 * 2, "{grunt:?} {chief:?}");
}

#[test]
fn a_warrior_with_a_level_bashes_and_a_plain_npc_does_not() {
    for (template, bashes) in [("dummy", false), ("pest", true)] {
        let (mut shard, ann) = field();
        shard.spawn(template, at(1, 0));
        shard.lua("combat.attack(it, ann)");
        let frozen = (0..14).map(|_| {
            shard.advance(SECOND / 2);
            shard.mobile(shard.serial(ann)).unwrap().frozen
        });
        assert_eq!(frozen.filter(|it| *it).count(), if bashes { 4 } else { 0 });
        assert_eq!(shard.view(ann).heard("A rat bashes Ann."), bashes);
    }
}

#[test]
fn a_players_bash_stuns_but_not_the_huge_nor_what_has_no_level() {
    for (template, answer, stuns) in [
        ("pest", "Ann bashes a rat.", true),
        ("ogre", "Ann bounces off an ogre.", false),
        ("dummy", "Attack a creature that has a level first.", false),
    ] {
        let (mut shard, ann) = field();
        let npc = shard.spawn(template, at(1, 0));
        shard.lua("npc.set_prop(it, 'combat.passive', true)");
        shard.disarm(ann);
        shard.lua("mobile.set_stats(ann, { strength = 10 })");
        shard.play(ann, |client| client.attack(npc));
        assert_eq!(shard.answer_to(ann, ".ability bash"), [answer]);
        assert_eq!(shard.mobile(npc).unwrap().frozen, stuns);
    }
}

#[test]
fn acid_burns_from_afar_a_drain_feeds_and_a_cleric_mends() {
    for (template, east, harms, heals) in [
        ("ooze", 4, true, false),
        ("leech", 2, true, true),
        ("priest", 4, false, true),
    ] {
        let (mut shard, ann) = field();
        let npc = shard.spawn(template, at(east, 0));
        shard.lua("mobile.set_stats(it, { hits = 100 }) combat.attack(it, ann)");
        shard.advance(SECOND);
        let found = (shard.hits(shard.serial(ann)) < 900, shard.hits(npc) > 101);
        assert_eq!(found, (harms, heals), "{template}");
    }
}

#[test]
fn every_shipped_class_uses_each_of_its_abilities() {
    let catalog = crate::shard::catalog(&[]);
    assert_eq!(catalog.classes().count(), 13);
    let mut names: Vec<_> = catalog.classes().flat_map(|it| &it.abilities).collect();
    names.sort();
    names.dedup();
    let (mut shard, _) = field();
    shard.spawn("dummy", at(1, 0));
    let user = shard.lua("it");
    shard.spawn("dummy", at(2, 0));
    shard.lua(&format!(
        "mobile.set_stats({user}, {{ hits = 100 }}) combat.attack(ann, it)"
    ));
    for name in names {
        let x = at(if name == "volley" { 4 } else { 1 }, 0).x;
        shard.lua(&format!(
            "mobile.teleport({user}, {x}, 1628, 0) combat.attack(ann, it)"
        ));
        assert_eq!(
            shard.lua(&format!("{name}.on_use({user}, ann)")),
            "true",
            "{name}"
        );
    }
    shard.advance(MINUTE);
}

//! What keeps a spell from working, and what that costs.

use moongate_protocol::{Target, TargetIntent, TargetReply};
use moongate_values::Direction::East;
use moongate_values::{Graphic, Layer, Notoriety, Point3, Serial};

use super::{number_of, tower, tower_with};
use crate::shard::{SECOND, START, Shard, WALL_X, at};

const UNSPENT: (u16, u16) = (100, 400);

#[test]
fn a_spell_is_not_started_without_book_mana_or_reagents() {
    let (mut shard, ann) = tower();
    let steps = [
        ("", 0, "That spell does not work here."),
        ("", 65, "That spell does not work here."),
        ("", 260, "That spell does not work here."),
        (
            "item.delete(item.find(ann, 'black_pearl')[1])",
            18,
            "You lack reagents for that spell.",
        ),
        (
            "mobile.set_stats(ann, { mana = 8 })",
            18,
            "You have too little mana.",
        ),
        (
            "item.move_into(tome, item.give(ann, 'bag'))",
            4,
            "You have no book with that spell at hand.",
        ),
        (
            "item.give(ann, 'apprentice_spellbook')",
            9,
            "You have no book with that spell at hand.",
        ),
        ("mobile.kill(ann)", 4, "The dead cannot do that."),
    ];
    for (change, number, words) in steps {
        shard.lua(&format!("do {change} end"));
        shard.play(ann, |client| client.cast(number));
        assert_eq!(shard.last_message(ann), words);
        assert_eq!(shard.lua("spell.is_casting(ann)"), "false");
    }
}

#[test]
fn the_words_take_their_time_and_hold_the_caster_still() {
    let (mut shard, ann) = tower();
    shard.arm("longsword");
    assert!(shard.view(ann).worn(Layer::OneHanded).is_some());
    shard.act(ann, |client| client.cast(number_of("Flamestrike")));
    assert_eq!(shard.view(ann).worn(Layer::OneHanded), None);
    shard.act(ann, |client| client.cast(4));
    assert_eq!(shard.last_message(ann), "You are casting a spell already.");
    shard.act(ann, |client| client.walk(East, 2));
    shard.advance(SECOND * 19 / 10);
    assert_eq!(
        (shard.view(ann).target_cursor, shard.client(ann).me().at),
        (None, START)
    );
    shard.advance(SECOND / 10);
    assert_eq!(
        shard.view(ann).target_cursor.unwrap().intent,
        TargetIntent::Harmful
    );
    shard.act(ann, |client| client.cast(4));
    assert_eq!(
        shard.last_message(ann),
        "You need a moment before the next spell."
    );
    shard.run_to(ann, at(1, 0));
    shard.advance(30 * SECOND);
    assert_eq!(
        (shard.view(ann).target_cursor, shard.means(ann)),
        (None, UNSPENT)
    );
}

#[test]
fn a_wound_ruins_a_spell_above_the_first_circle() {
    let (mut shard, ann) = tower();
    for (spell, survives) in [("Cure", false), ("Heal", true)] {
        shard.act(ann, |client| client.cast(number_of(spell)));
        shard.lua("combat.harm(ann, 1)");
        shard.advance(2 * SECOND);
        assert_eq!(shard.view(ann).target_cursor.is_some(), survives);
        assert_eq!(shard.means(ann), UNSPENT);
    }
    assert!(shard.view(ann).heard("You lose your concentration"));
}

#[test]
fn a_fizzle_burns_reagents_but_neither_mana_nor_a_scroll() {
    let (mut shard, ann) = tower();
    let (ogre, scroll) = (
        shard.spawn("ogre", at(3, 0)),
        shard.hand_over("flamestrike_scroll", 1),
    );
    shard.lua("mobile.set_skill(ann, SkillType.Magery, 20)");
    shard.cast_on(ann, "Flamestrike", ogre);
    assert_eq!(
        (shard.last_message(ann), shard.means(ann)),
        ("The spell fizzles.", (100, 398))
    );
    shard.advance(SECOND);
    shard.act(ann, |client| client.double_click(scroll));
    shard.advance(2 * SECOND);
    shard.act(ann, |client| client.target(ogre)).unwrap();
    assert_eq!(
        (shard.last_message(ann), shard.means(ann)),
        ("The spell fizzles.", (100, 398))
    );
    assert_eq!(
        (shard.carried(ann, "flamestrike_scroll"), shard.hits(ogre)),
        (vec![1], 1000)
    );
}

#[test]
fn a_novice_gains_magery_and_evaluating_intelligence_and_the_victim_resisting_spells() {
    let (mut shard, ann) = tower();
    let me = shard.serial(ann);
    shard.lua("for _, it in ipairs { 16, 25, 26 } do mobile.set_skill(ann, it, 9) end");
    for _ in 0..12 {
        shard.cast_on(ann, "Clumsy", me);
    }
    let gained = [16, 25, 26].map(|it| shard.lua(&format!("mobile.skill(ann, {it}).value > 9")));
    assert_eq!(gained, ["true"; 3]);
}

#[test]
fn a_target_that_has_gone_or_changed_costs_nothing() {
    let (mut shard, ann) = tower();
    let behind_the_wall = format!(
        "mobile.teleport(it, {}, {}, 0)",
        at(WALL_X + 1, 0).x,
        START.y
    );
    let changes = [
        (
            "mobile.teleport(it, 1496, 1641, 0)",
            "That is too far away.",
        ),
        (&behind_the_wall, "You cannot see that."),
        (
            "mobile.teleport(it, 1496, 1628, 0, 'felucca')",
            "You cannot see that.",
        ),
        ("mobile.set_hidden(it, true)", "You cannot see that."),
        ("npc.delete(it)", "You cannot see that."),
        ("mobile.kill(it)", "You cannot see that."),
    ];
    for (change, words) in changes {
        let ogre = shard.spawn("ogre", at(3, 0));
        shard.chant(ann, "Lightning");
        shard.lua(change);
        shard.act(ann, |client| client.target(ogre)).unwrap();
        assert_eq!(
            (shard.last_message(ann), shard.means(ann)),
            (words, UNSPENT),
            "{change}"
        );
    }
    let (saint, bag) = (shard.spawn("saint", at(1, 0)), shard.hand_over("bag", 1));
    for target in [saint, bag, Serial(0x4FFF_FFFF), Serial(0xFFFF_FFFF)] {
        shard.cast_on(ann, "Lightning", target);
        assert_eq!(shard.means(ann), UNSPENT, "{target}");
    }
    shard.chant(ann, "Lightning");
    let ground = Target::Tile {
        at: at(1, 1),
        graphic: Graphic(0),
    };
    shard
        .act(ann, |client| client.answer_target(ground))
        .unwrap();
    assert_eq!(
        (shard.last_message(ann), shard.means(ann)),
        ("The spell does not work on that.", UNSPENT)
    );

    let ogre = shard.spawn("ogre", at(3, 0));
    shard.cast_on(ann, "Explosion", ogre);
    shard.lua("npc.delete(it)");
    shard.advance(3 * SECOND);
    assert_eq!(shard.means(ann), (80, 398));
}

#[test]
fn a_reply_counts_once_and_only_for_the_cursor_that_was_sent() {
    let (mut shard, ann) = tower();
    let ogre = shard.spawn("ogre", at(3, 0));
    let reply = |shard: &mut Shard, id| {
        let (intent, target) = (TargetIntent::Harmful, Target::Object(ogre));
        shard.act(ann, |client| {
            client.send(TargetReply { id, intent, target })
        });
    };
    shard.chant(ann, "Flamestrike");
    let old = shard.view(ann).target_cursor.unwrap().id;
    shard.advance(SECOND);
    shard.act(ann, |client| client.cast(number_of("Lightning")));
    (0..=old + 1).for_each(|id| reply(&mut shard, id));
    shard.advance(2 * SECOND);
    reply(&mut shard, old);
    assert_eq!((shard.means(ann), shard.hits(ogre)), (UNSPENT, 1000));
    reply(&mut shard, old + 1);
    reply(&mut shard, old + 1);
    assert_eq!(shard.means(ann), (89, 398));
}

#[test]
fn what_is_given_away_before_the_aim_is_missed() {
    let (mut shard, ann) = tower();
    let (ogre, scroll) = (
        shard.spawn("ogre", at(3, 0)),
        shard.hand_over("lightning_scroll", 1),
    );
    shard.act(ann, |client| client.double_click(scroll));
    shard.advance(2 * SECOND);
    shard.move_to_ground(ann, scroll, START);
    shard.act(ann, |client| client.target(ogre)).unwrap();
    assert_eq!(
        shard.last_message(ann),
        "The scroll must be in your backpack."
    );

    let ash = Serial(
        shard
            .lua("item.find(ann, 'sulfurous_ash')[1]")
            .parse()
            .unwrap(),
    );
    shard.chant(ann, "Lightning");
    shard.play(ann, |client| client.lift(ash));
    shard.act(ann, |client| client.target(ogre)).unwrap();
    assert_eq!(shard.last_message(ann), "You lack reagents for that spell.");
    assert_eq!((shard.means(ann), shard.hits(ogre)), (UNSPENT, 1000));
}

#[test]
fn leaving_or_a_crash_ends_a_cast_and_costs_nothing() {
    let (mut shard, ann) = tower();
    shard.act(ann, |client| client.cast(number_of("Summon Daemon")));
    shard.disconnect(ann);
    let ann = shard.enter("Ann");
    shard.advance(3 * SECOND);
    shard.chant(ann, "Bless");
    shard.commit_and_crash();
    let ann = shard.enter("Ann");
    assert_eq!(
        (shard.means(ann), shard.view(ann).others().count()),
        (UNSPENT, 0)
    );
    shard.run_to(ann, at(1, 0));
}

#[test]
fn harming_the_innocent_and_helping_an_outlaw_are_crimes() {
    let (mut shard, ann) = tower();
    let bob = shard.enter_bob();
    let him = shard.serial(bob);
    shard.cast_on(ann, "Heal", him);
    assert_eq!(shard.client(ann).me().notoriety, Notoriety::Innocent);
    shard.lua("mobile.set_criminal(bob, true)");
    shard.cast_on(ann, "Heal", him);
    assert_eq!(shard.client(ann).me().notoriety, Notoriety::Criminal);
    shard.lua("mobile.set_criminal(bob, false) mobile.set_criminal(ann, false)");
    shard.cast_on(ann, "Clumsy", him);
    assert_eq!(shard.client(ann).me().notoriety, Notoriety::Criminal);
}

#[test]
fn towns_forbid_fields_and_storms() {
    let (mut shard, ann) = tower();
    shard.put_at("ann", Point3::new(1496, 1695, 0));
    for spell in ["Wall of Stone", "Meteor Swarm", "Energy Vortex"] {
        shard.cast_at(ann, spell, Point3::new(1496, 1701, 0));
        assert_eq!(
            (shard.last_message(ann), shard.means(ann)),
            ("That spell is not allowed in town.", UNSPENT)
        );
    }
}

#[test]
fn an_owners_data_and_script_decide() {
    let spells = "spell = [
        { id = 1, key = 'own', name = 'Own', circle = 1, mana = 33, cast_delay_scale = 3, target = 'location', prompt = 'Where?', reagents = [{ template = 'garlic', amount = 51 }] },
        { id = 2, key = 'create_food', name = 'Off', circle = 1, enabled = false },
        { id = 3, key = 'unwritten', name = 'Lost', circle = 1 },
    ]";
    let own = "own = {}
        function own.check() if answer == 'fail' then error('oops') end return answer end
        function own.cast(_, aim, info) note(aim.kind, aim.x, info.mana) end";
    let (mut shard, ann) = tower_with(&[
        ("data/spells.toml", spells),
        ("scripts/spells/own.lua", own),
    ]);
    for spell in ["Create Food", "Feeblemind", "Heal"] {
        shard.chant(ann, spell);
        assert_eq!(shard.last_message(ann), "That spell does not work here.");
    }
    shard.lua("item.move_into(item.create('garlic', 1, 1496, 1628, 0, 2), item.give(ann, 'bag'))");
    for answer in ["false", "'Not now.'", "500123", "'fail'"] {
        shard.lua(&format!("answer = {answer}"));
        shard.cast_at(ann, "Clumsy", START);
        assert_eq!(shard.means(ann), (100, 402), "{answer}");
    }
    shard.logged_once(&["oops"]);
    let view = shard.view(ann);
    assert!(view.heard("Where?") && view.heard("Not now.") && view.heard_cliloc(500_123));
    shard.lua("answer = nil");
    shard.cast_at(ann, "Clumsy", START);
    assert_eq!(
        (shard.notes(), shard.means(ann)),
        ("location 1496 33".to_owned(), (67, 351))
    );
}

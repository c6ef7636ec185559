//! Creatures with `spell_circles`.

use moongate_protocol::SpeechKind;
use moongate_scenario::ClientId;

use super::tower_with;
use crate::shard::{MINUTE, SECOND, Shard, at};

/// None of them can walk, and none strikes hard.
const CASTERS: &str = "
mobile = [
    { id = 'adept', base_id = 'brute', movement = 'water', hits = 500, damage = 0, mana = 300, spell_circles = 1, skills = { magery = 100 } },
    { id = 'heir', base_id = 'adept' },
    { id = 'layman', base_id = 'adept', spell_circles = 0 },
    { id = 'drained', base_id = 'adept', mana = 0 },
    { id = 'unschooled', base_id = 'adept', skills = { magery = 0 } },
    { id = 'mindless', base_id = 'adept', script_id = '' },
]";

fn words_heard(shard: &Shard, id: ClientId) -> Vec<&str> {
    let journal = shard.view(id).journal.iter();
    journal
        .filter(|it| it.kind == SpeechKind::Spell)
        .map(|it| it.text.as_str())
        .collect()
}

#[test]
fn a_creature_casts_from_its_circles_and_twelve_tiles_with_mana() {
    let (mut shard, ann) = tower_with(&[("templates/mobiles/casters.toml", CASTERS)]);
    let heir = shard.spawn("heir", at(-13, 2));
    shard.lua("mobile.set_prop(it, 'regen.mana', 0)");
    shard.advance(8 * SECOND);
    assert_eq!(words_heard(&shard, ann), [""; 0]);
    shard.run_to(ann, at(-1, 0));
    shard.advance(MINUTE);
    while shard.lua("spell.is_casting(it)") == "true" {
        shard.advance(SECOND / 4);
    }
    let words = words_heard(&shard, ann);
    assert!(
        words.len() >= 9
            && words
                .iter()
                .all(|it| ["In Por Ylem", "Des Mani"].contains(it)),
        "{words:?}"
    );
    assert_eq!(
        usize::from(shard.mobile(heir).unwrap().pools.mana),
        300 - 4 * words.len()
    );
    assert!(shard.hits(shard.serial(ann)) < 88);
}

#[test]
fn it_takes_circles_mana_magery_and_a_script() {
    let (mut shard, ann) = tower_with(&[("templates/mobiles/casters.toml", CASTERS)]);
    for template in ["layman", "drained", "unschooled", "mindless"] {
        shard.spawn(template, at(4, 0));
        assert_eq!(shard.lua("combat.attack(it, ann)"), "true");
    }
    shard.advance(30 * SECOND);
    assert_eq!(words_heard(&shard, ann), [""; 0]);
}

#[test]
fn the_starters_lich_casts() {
    let (mut shard, ann) = tower_with(&[]);
    shard.spawn("lich", at(-9, 0));
    shard.advance(20 * SECOND);
    assert!(words_heard(&shard, ann).len() >= 3);
}

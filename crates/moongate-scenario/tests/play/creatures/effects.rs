//! What worn items' `effects` do.

use moongate_scenario::ClientId;
use moongate_values::{Layer, Serial};

use super::combat::{NO_GAINS, blows};
use super::{arena, arena_with};
use crate::scores::{FILE, USUAL};
use crate::shard::{SECOND, Shard, at, catalog};

const ITEMS: (&str, &str) = (
    "templates/items/charms.toml",
    "[[item]]
    id = 'twin'
    base_id = 'ring_of_strength'
    layer = 'bracelet'
    [[item]]
    id = 'greater'
    base_id = 'ring_of_strength'
    name = 'greater'
    effects = [{ modifier = 'Strength', amount = 15 }, { modifier = 'mod_strength', amount = 15 }]
    [[item]]
    id = 'maul'
    base_id = 'club'
    strength_required = 61
    [[item]]
    id = 'fury'
    base_id = 'ring_of_strength'
    effects = [{ modifier = 'mod_damage', amount = 50 }, { modifier = 'mod_damage', amount = 50 }]
    [[item]]
    id = 'aim'
    base_id = 'ring_of_strength'
    effects = [{ modifier = 'mod_hit_chance', amount = 25 }, { modifier = 'mod_hit_chance', amount = 25 }]
    [[item]]
    id = 'ward'
    base_id = 'ring_of_strength'
    effects = [{ modifier = 'mod_guard', amount = 10 }]",
);

impl Shard {
    fn put_on(&mut self, id: ClientId, template: &str) -> Serial {
        let item = self.give(id, template);
        self.play(id, |client| client.lift(item));
        self.play(id, |client| client.equip(item, Layer::Ring));
        item
    }

    /// Strength, and the most hit points.
    fn might(&self, id: ClientId) -> (u16, u16) {
        (
            self.view(id).status.unwrap().strength,
            self.client(id).me().hits.max,
        )
    }
}

#[test]
fn a_ring_shows_in_its_tooltip_and_the_status_bar_for_as_long_as_it_is_worn() {
    let (mut shard, ann) = arena();
    let ring = shard.put_on(ann, "ring_of_strength");
    assert!(shard.tooltip(ann, ring).contains(&"Strength: +5".into()));
    assert_eq!(shard.might(ann), (65, 65));
    let code =
        format!("mobile.stats(ann).strength, rules.get(ann, 'strength'), rules.effects({ring})");
    assert_eq!(shard.lua(&code), "60 65 {mod_strength=5}");

    shard.lua("mobile.set_stats(ann, { hits = 99 })");
    shard.commit_and_crash();
    let ann = shard.enter("Ann");
    assert_eq!(
        (shard.might(ann), shard.hits(shard.serial(ann))),
        ((65, 65), 65)
    );
    shard.play(ann, |client| client.lift(ring));
    assert_eq!(
        (shard.might(ann), shard.hits(shard.serial(ann))),
        ((60, 60), 60)
    );
    shard.play(ann, |client| client.equip(ring, Layer::Ring));
    assert_eq!(shard.might(ann), (65, 65));
    let serial = shard.serial(ann);
    shard.lua(&format!("combat.harm({serial}, 999)"));
    assert_eq!(shard.might(ann), (60, 60));
}

#[test]
fn the_total_is_clamped_and_counts_for_what_needs_strength() {
    let (mut shard, ann) = arena_with("", &[ITEMS]);
    shard.disarm(ann);
    shard.put_on(ann, "greater");
    assert_eq!(shard.might(ann), (85, 85));
    let maul = shard.put_on(ann, "maul");
    assert_eq!(shard.holder_of(maul), Some(shard.serial(ann)));
}

#[test]
fn the_list_bounces_a_namesake_and_one_too_many_and_says_why() {
    let (mut shard, ann) = arena_with("", &[ITEMS]);
    shard.put_on(ann, "ring_of_strength");
    let twin = shard.put_on(ann, "twin");
    assert_eq!(
        shard.last_message(ann),
        "You are already wearing one of those."
    );
    shard.put_on(ann, "bracelet_of_guard");
    shard.put_on(ann, "earrings_of_wit");
    let fourth = shard.put_on(ann, "necklace_of_fury");
    assert_eq!(
        shard.last_message(ann),
        "You cannot wear more enchanted items: the limit is 3."
    );
    for (item, code) in [(twin, "SAME_NAME"), (fourth, "LIST_CAP")] {
        assert_eq!(
            shard.seen_place(ann, item).unwrap().holder(),
            shard.view(ann).backpack()
        );
        let by_script = format!("rules.wear_refusal(ann, {item}), item.equip({item}, ann)");
        assert_eq!(shard.lua(&by_script), format!("{code} false"));
    }
    let status = shard.view(ann).status.unwrap();
    assert_eq!(
        (status.strength, status.mana.max, status.fire_resistance),
        (65, 15, 10)
    );
    shard.lua("combat.harm(ann, 20, nil, 'fire') combat.harm(ann, 10, nil, 'cold')");
    assert_eq!(shard.hits(shard.serial(ann)), 60 - 18 - 10);
}

/// The hits and their whole damage in ten minutes, with a ring on either fighter.
fn fight(own_ring: Option<&str>, targets_ring: Option<&str>) -> (usize, u16) {
    let (mut shard, ann) = arena_with("", &[ITEMS, NO_GAINS]);
    own_ring.map(|ring| shard.put_on(ann, ring));
    let dummy = shard.spawn("villager", at(1, 0));
    shard.lua("npc.set_prop(it, 'combat.passive', true) mobile.set_stats(it, { hits_max = 30000, hits = 30000 })");
    shard.lua("mobile.set_skill(ann, 'Swordsmanship', 0) mobile.set_skill(it, 'Wrestling', 0)");
    if let Some(ring) = targets_ring {
        let ring = shard.add(ring, at(0, 1));
        assert_eq!(shard.lua(&format!("item.equip({ring}, it)")), "true");
    }
    for _ in 0..20 {
        shard.play(ann, |client| client.attack(dummy));
        shard.advance(SECOND * 30);
    }
    let (_, hits) = blows(&mut shard, ann, dummy);
    (hits.len(), hits.iter().sum())
}

#[test]
fn damage_hit_chance_and_armour_reach_the_blows() {
    let mean = |(hits, damage): (usize, u16)| f64::from(damage) / hits as f64;
    let plain = fight(None, None);
    let doubled = mean(fight(Some("fury"), None)) / mean(plain);
    // Rounding down takes more of a small blow.
    assert!((1.7..2.7).contains(&doubled), "{doubled}");
    let surer = fight(Some("aim"), None).0 as f64 / plain.0 as f64;
    assert!((1.2..1.75).contains(&surer), "{surer}");
    let warded = mean(fight(None, Some("ward")));
    assert!(warded < mean(plain) - 0.5, "{warded} {plain:?}");
}

#[test]
fn guard_takes_from_every_blow_on_a_player() {
    let (mut shard, ann) = arena_with("", &[ITEMS, NO_GAINS]);
    let armor = shard.view(ann).status.unwrap().physical_resistance;
    shard.put_on(ann, "ward");
    assert_eq!(
        shard.view(ann).status.unwrap().physical_resistance,
        armor + 10
    );
    shard.spawn("brute", at(1, 0));
    shard.lua("mobile.set_stats(it, { hits_max = 9000, hits = 9000 })");
    shard.advance(SECOND * 100);
    let serial = shard.serial(ann);
    let (_, hits) = blows(&mut shard, ann, serial);
    assert!(hits.len() > 5 && hits.iter().all(|it| *it == 1), "{hits:?}");
}

#[test]
fn a_reload_changes_what_is_worn_already() {
    let mut shard = Shard::new();
    let ann = shard.enter("Ann");
    let ring = shard.put_on(ann, "ring_of_strength");
    let weaker = (USUAL.replacen("max = 25 }", "max = 2 }", 1))
        .replace("\"Strength\", stack", "\"Might\", stack");
    shard.reload(catalog(&[(FILE, &weaker)]));
    assert_eq!(shard.might(ann), (62, 62));
    assert!(shard.tooltip(ann, ring).contains(&"Might: +5".into()));
    let jewelry = include_str!("../../../../../templates/items/jewelry.toml");
    let without_it = jewelry.replace("ring_of_strength", "another_ring");
    shard.reload(catalog(&[("templates/items/jewelry.toml", &without_it)]));
    assert_eq!(shard.might(ann), (60, 60));
}

fn with_formula(body: &str) -> [(&'static str, String); 2] {
    let rules = USUAL.replace(
        "add = [\"mod_strength\", \"mod_hits\"]",
        "script = 'rules/life.lua'",
    );
    let script = format!("life = {{}}\nfunction life.derive(current, self) {body} end");
    [(FILE, rules), ("scripts/rules/life.lua", script)]
}

#[test]
fn a_formula_runs_when_gear_or_statistics_change_and_not_on_a_swing() {
    let [rules, script] =
        with_formula("print('run') return 50 + element.var(self, 'strength') / 2");
    let (mut shard, ann) = arena_with("", &[(rules.0, &rules.1), (script.0, &script.1), NO_GAINS]);
    assert_eq!(
        (shard.might(ann), shard.hits(shard.serial(ann))),
        ((60, 80), 80)
    );
    shard.put_on(ann, "ring_of_strength");
    assert_eq!(shard.might(ann), (65, 82));
    shard.lua("mobile.set_stats(ann, { strength = 95 })");
    assert_eq!(shard.might(ann), (100, 100));

    let dummy = shard.spawn("dummy", at(1, 0));
    shard.script_log();
    shard.play(ann, |client| client.attack(dummy));
    shard.advance(SECOND * 50);
    assert!(blows(&mut shard, ann, dummy).0 > 5);
    assert_eq!(shard.script_log(), [""; 0]);
}

#[test]
fn a_formula_that_fails_is_logged_and_passed_over_until_it_is_mended() {
    for (body, logged) in [
        ("return element.var(self, 'nope')", "rules/life.lua:2: "),
        ("while true do end", "budget"),
        ("return 'many'", "must be a number"),
        ("return mobile.stats(1).hits", "global 'mobile'"),
    ] {
        let [rules, script] = with_formula(body);
        let mut shard = Shard::with(&[(rules.0, &rules.1), (script.0, &script.1)]);
        let ann = shard.enter("Ann");
        let mut log = shard.script_log();
        log.retain(|line| line.starts_with("rules/"));
        assert!(log.len() == 1 && log[0].contains(logged), "{log:?}");
        assert_eq!(shard.might(ann), (60, 60));
        let [_, mended] = with_formula("return current + 1");
        shard.edit(catalog(&[(rules.0, &rules.1), (mended.0, &mended.1)]));
        let answer = shard.console("script reload rules/life");
        assert_eq!(answer, Some(Ok("Reloaded scripts/rules/life.lua.".into())));
        assert_eq!(shard.might(ann), (60, 61));
        shard.script_log();
    }
}

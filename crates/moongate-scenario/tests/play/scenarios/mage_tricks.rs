//! What spells must not be good for.

use super::{assert_passed, root, run_on, steps};

const ITEMS: &str = "item = [
    { id = 'real_wall', item_id = 0x0082, name = 'wall', movable = false },
    { id = 'stuck_sword', base_id = 'longsword', movable = false },
]";

/// Ann, a mage, stands in the wilds, with Bob two tiles to her east.
#[track_caller]
fn holds(lines: &str) {
    let opening = r#"
        set = { intelligence = 100, mana = 100, strength = 100, skills = { magery = 120 } }
        add = "full_spellbook"
        add = "recall_rune"
        lua = "for id in ('black_pearl blood_moss garlic ginseng mandrake_root nightshade spider_silk sulfurous_ash'):gmatch('%S+') do item.give(me, id, 9) end"
        go = "(1300, 1300)"
        as = "Bob", go = "(1302, 1300)""#;
    let steps = steps(&format!("{opening}\n{lines}"));
    let text = format!("player = [{{ name = 'Ann' }}, {{ name = 'Bob' }}]\n{steps}");
    let root = root(&[("templates/items/tricks.toml", ITEMS)]);
    assert_passed(&run_on(&root, &text, None));
}

#[test]
fn conjured_walls_put_no_arrival_through_a_real_one() {
    holds(
        r#"
        go = "(1300, 1296)"
        lua = "for x = 1290, 1310 do item.create('real_wall', 'trammel', x, 1305, 0) end"
        cast = "energy_field", at = "(1300, 1304)"
        set.mana = 100
        cast = "energy_field", at = "(1300, 1303)"
        set.mana = 100
        cast = "energy_field", at = "(1300, 1302)"
        as = "Bob", lua = "mobile.teleport(me, 1300, 1304, 0)", expect.at = "(1300, 1304)""#,
    );
}

#[test]
fn magic_lock_leaves_a_lock_with_a_key_alone() {
    holds(
        r#"
        add = "wooden_box", at = "1 east", name = "box"
        lua = "item.set_prop(named.box, 'key.value', 7)"
        cast = "magic_lock", at = "box", expect.lua = "not item.is_locked(named.box)"
        lua = "item.set_prop(named.box, 'key.value', nil)"
        cast = "magic_lock", at = "box", expect.lua = "item.is_locked(named.box)""#,
    );
}

#[test]
fn a_gate_frees_nobody_who_is_frozen() {
    holds(
        r#"
        go = "(1200, 1200)"
        cast = "mark", at = "recall_rune"
        go = "(1301, 1300)"
        cast = "gate_travel", at = "recall_rune"
        as = "Bob", lua = "mobile.set_frozen(me, true)"
        as = "Bob", use = "conjured_gate", expect.at = "(1302, 1300)"
        as = "Bob", lua = "mobile.set_frozen(me, false)"
        as = "Bob", use = "conjured_gate", expect.at = "(1200, 1200)""#,
    );
}

#[test]
fn a_gate_takes_no_passer_by_away_from_the_guards() {
    holds(
        r#"
        go = "Britain"
        cast = "mark", at = "recall_rune"
        as = "Bob", go = "Britain"
        as = "Bob", go = "2 east"
        go = "(1300, 1300)", map = "felucca"
        cast = "gate_travel", at = "recall_rune"
        as = "Bob", walk = "2 west", expect = { map = "trammel", heard = "away from the guards" }
        as = "Bob", use = "conjured_gate", expect.map = "felucca""#,
    );
}

#[test]
fn a_loose_spirit_lets_go_of_someone_who_is_innocent_again() {
    holds(
        r#"
        cast = "blade_spirits", at = "3 south"
        as = "Bob", lua = "mobile.set_criminal(me, true)"
        wait = "2s"
        as = "Bob", lua = "mobile.set_criminal(me, false)"
        wait = "10s", expect.lua = "not mobile.criminal(me)""#,
    );
}

#[test]
fn casting_takes_off_nothing_that_cannot_be_moved() {
    holds(
        r#"
        cast = "heal", at = "me"
        add = "stuck_sword", name = "sword"
        lua = "assert(item.equip(named.sword, me))"
        wait = "3s"
        lua = "spell.cast(me, 'heal')"
        wait = "1s", expect.wears = "sword""#,
    );
}

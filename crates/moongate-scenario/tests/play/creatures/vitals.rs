use moongate_values::Direction;

use super::{arena, arena_with};
use crate::shard::{MINUTE, SECOND, at};

#[test]
fn pools_come_back_at_their_own_pace() {
    let (mut shard, ann) = arena();
    shard.lua("mobile.set_stats(ann, { intelligence = 100, hits = 1, stamina = 0, mana = 0 }) mobile.set_skill(ann, 'Meditation', 100)");
    shard.advance(SECOND * 35);
    let status = shard.view(ann).status.unwrap();
    assert_eq!(
        (
            shard.client(ann).me().hits.current,
            status.stamina.current,
            status.mana.current
        ),
        (4, 5, 50)
    );
}

#[test]
fn hunger_and_thirst_grow_with_play_and_stop_healing_but_spare_staff() {
    let (mut shard, ann) = arena_with(
        "",
        &[(
            "config/moongate.toml",
            "ultima.regeneration.hunger_minutes = 1",
        )],
    );
    let staff = shard.staff();
    shard.lua("mobile.set_hunger(ann, 6) mobile.set_thirst(ann, 1)");
    shard.advance(MINUTE + SECOND);
    assert!(shard.view(ann).heard("You are hungry") && shard.view(ann).heard("You are parched"));
    shard.lua("mobile.set_stats(ann, { hits = 1, stamina = 1 })");
    shard.advance(SECOND * 30);
    assert_eq!(
        shard.lua("mobile.stats(ann).hits, mobile.stats(ann).stamina"),
        "3 1"
    );
    assert_eq!(shard.mobile(shard.serial(staff)).unwrap().hunger, 20);

    let serial = shard.serial(ann);
    shard.disconnect(ann);
    shard.commit_and_crash();
    assert_eq!(
        shard.mobile(serial).map(|it| (it.hunger, it.thirst)),
        Some((5, 0))
    );
}

#[test]
fn running_tires_and_too_great_a_load_stops_a_player() {
    let (mut shard, ann) = arena();
    shard.lua("mobile.set_prop(ann, 'regen.stamina', 0) mobile.set_stats(ann, { dexterity = 20, stamina = 20 })");
    shard.run_to(ann, at(0, -32));
    assert_eq!(shard.view(ann).status.unwrap().stamina.current, 18);

    shard.lua("mobile.set_stats(ann, { strength = 1 }) item.give(ann, 'gold_coin', 1000)");
    let excess: u16 = shard
        .lua("mobile.weight(ann) - mobile.max_weight(ann)")
        .parse()
        .unwrap();
    shard.act(ann, |client| client.walk(Direction::North, 8));
    shard.advance(SECOND * 5);
    let steps = 18_u16.div_ceil(5 + excess / 25);
    assert_eq!(shard.client(ann).me().at.distance(at(0, -32)), steps);
    assert_eq!(
        shard.last_message(ann),
        "You carry too much to take another step."
    );
}

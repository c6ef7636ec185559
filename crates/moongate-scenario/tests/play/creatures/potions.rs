use moongate_scenario::ClientId;

use super::arena;
use crate::shard::{MINUTE, SECOND, START, Shard, at};

impl Shard {
    /// Whether a new potion was used up.
    fn drinks(&mut self, id: ClientId, template: &str) -> bool {
        let potion = self.give(id, template);
        self.play(id, |client| client.double_click(potion));
        self.item(potion).is_none()
    }
}

#[test]
fn each_potion_works_and_none_is_wasted() {
    let (mut shard, ann) = arena();
    shard.disarm(ann);
    shard.lua("mobile.set_stats(ann, { strength = 60, dexterity = 20, hits = 60, stamina = 20 })");
    for needless in ["yellow_potion", "orange_potion", "red_potion"] {
        assert!(!shard.drinks(ann, needless));
        assert_eq!(
            shard.last_message(ann),
            "That potion would do nothing for you now."
        );
    }
    shard.lua("mobile.set_stats(ann, { hits = 20, stamina = 1 })");
    assert!(shard.drinks(ann, "red_potion") && shard.drinks(ann, "greater_heal_potion"));
    assert_eq!(shard.view(ann).status.unwrap().stamina.current, 6);
    assert!((29..=50).contains(&shard.client(ann).me().hits.current));
    assert!(!shard.drinks(ann, "yellow_potion"));
    assert_eq!(
        shard.last_message(ann),
        "It is too soon for another such potion."
    );

    assert!(shard.drinks(ann, "green_potion") && !shard.drinks(ann, "yellow_potion"));
    assert_eq!(shard.lua("mobile.poison_level(ann)"), "0");
    assert!(shard.drinks(ann, "greater_cure_potion"));
    assert_eq!(shard.lua("mobile.poison_level(ann)"), "nil");

    for lasting in ["white_potion", "blue_potion", "black_potion"] {
        assert!(shard.drinks(ann, lasting) && !shard.drinks(ann, lasting));
    }
    for stats in [(70, 30), (60, 20)] {
        let status = shard.view(ann).status.unwrap();
        assert_eq!(
            (
                (status.strength, status.dexterity),
                shard.view(ann).night_sight
            ),
            (stats, 25)
        );
        shard.advance(2 * MINUTE);
    }
    assert_eq!(shard.carried(ann, "empty_bottle"), [7]);

    shard.arm("halberd");
    assert!(!shard.drinks(ann, "green_potion"));
    assert_eq!(shard.last_message(ann), "You need a free hand for that.");
}

#[test]
fn an_explosion_burns_all_near_it_and_its_thrower_answers_for_that() {
    let (mut shard, ann) = arena();
    shard.disarm(ann);
    let [near, beyond] = [at(0, 7), at(0, 8)].map(|it| shard.spawn("dummy", it));
    let (bob, potions) = (shard.enter_bob(), shard.give(ann, "purple_potion 3"));
    shard.run_to(bob, at(0, 4));
    let throw = |shard: &mut Shard, spot| {
        shard.play(ann, |client| client.double_click(potions));
        shard
            .play(ann, |client| client.target_ground(spot))
            .unwrap();
        shard.item(potions).unwrap().amount
    };
    assert_eq!(throw(&mut shard, at(0, -11)), 3);
    assert_eq!([at(0, 5); 2].map(|it| throw(&mut shard, it)), [2, 2]);
    shard.advance(2 * SECOND);
    assert!((990..=995).contains(&shard.hits(near)));
    assert_eq!(
        (shard.hits(beyond), shard.lua("mobile.criminal(ann)")),
        (1000, "true".into())
    );

    let hits = shard.hits(near);
    throw(&mut shard, at(0, 5));
    shard.disconnect(ann);
    shard.advance(2 * SECOND);
    assert_eq!(shard.hits(near), hits);
}

#[test]
fn a_bottle_that_finds_no_room_falls_at_the_feet() {
    let (mut shard, ann) = arena();
    shard.disarm(ann);
    shard.give(ann, "gold_coin 60000");
    assert!(shard.drinks(ann, "white_potion"));
    assert_eq!(shard.carried(ann, "empty_bottle"), [0; 0]);
    assert_eq!(shard.piles_at(START), [1]);
}

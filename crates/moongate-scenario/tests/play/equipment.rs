use moongate_scenario::ClientId;
use moongate_values::{Layer, Serial};

use crate::shard::Shard;

/// A character who starts with nothing on.
fn bare(settings: &str) -> (Shard, ClientId) {
    let mut shard = Shard::with(&[
        ("data/starting_items.toml", ""),
        ("config/moongate.toml", settings),
        (
            "templates/items/test.toml",
            "[[item]]\nid = 'maul'\nbase_id = 'club'\nstrength_required = 61",
        ),
    ]);
    let ann = shard.enter("Ann");
    (shard, ann)
}

/// Gives an item and has it put on, with the client naming a layer of its own choosing.
fn wear(shard: &mut Shard, player: ClientId, template: &str) -> Option<Serial> {
    let item = shard.give(player, template);
    shard.play(player, |client| client.lift(item));
    shard.play(player, |client| client.equip(item, Layer::Ring));
    let is_worn = shard.holder_of(item) == Some(shard.serial(player));
    assert!(is_worn || shard.holder_of(item) == shard.view(player).backpack());
    assert_eq!(
        shard.seen_place(player, item).unwrap().holder(),
        shard.holder_of(item)
    );
    is_worn.then_some(item)
}

#[test]
fn others_see_what_is_put_on_and_taken_off() {
    let (mut shard, ann) = bare("");
    let (bob, wearer) = (shard.enter("Bob"), shard.serial(ann));
    let robe = wear(&mut shard, ann, "robe").unwrap();
    assert_eq!(
        shard
            .view(bob)
            .worn_by(wearer, Layer::OuterTorso)
            .unwrap()
            .serial,
        robe
    );
    shard.move_onto(ann, robe, wearer);
    assert_eq!(shard.view(bob).worn_by(wearer, Layer::OuterTorso), None);
}

#[test]
fn a_layer_holds_one_item() {
    let (mut shard, ann) = bare("");
    assert!(wear(&mut shard, ann, "boots").is_some());
    assert_eq!(wear(&mut shard, ann, "sandals"), None);
    assert_eq!(
        shard.last_message(ann),
        "You are already wearing something there."
    );
}

#[test]
fn a_two_handed_weapon_leaves_no_hand_free_but_a_shield_does() {
    let cases = [
        ("halberd", "dagger", false),
        ("dagger", "halberd", false),
        ("bow", "buckler", false),
        ("buckler", "dagger", true),
        ("dagger", "buckler", true),
    ];
    for (first, second, both) in cases {
        let (mut shard, ann) = bare("");
        assert!(wear(&mut shard, ann, first).is_some());
        assert_eq!(
            wear(&mut shard, ann, second).is_some(),
            both,
            "{first}, {second}"
        );
    }
}

#[test]
fn what_has_no_layer_cannot_be_worn() {
    let (mut shard, ann) = bare("");
    for template in ["apple", "backpack"] {
        assert_eq!(wear(&mut shard, ann, template), None);
        assert_eq!(shard.last_message(ann), "You cannot wear that.");
    }
}

#[test]
fn strength_is_required_unless_the_shard_turns_that_off() {
    let (mut shard, ann) = bare("");
    assert_eq!(wear(&mut shard, ann, "maul"), None);
    let (mut shard, ann) = bare("[ultima.items]\nenforce_strength = false");
    assert!(wear(&mut shard, ann, "maul").is_some());
}

#[test]
fn the_backpack_and_the_hair_stay_on() {
    let (mut shard, ann) = bare("");
    for layer in [Layer::Backpack, Layer::Hair] {
        let worn = shard.view(ann).worn(layer).unwrap().serial;
        shard.play(ann, |client| client.lift(worn));
        assert_eq!(shard.view(ann).held, None);
        assert!(shard.view(ann).worn(layer).is_some());
    }
}

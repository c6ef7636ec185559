use moongate_scenario::ClientId;
use moongate_values::Serial;

use super::{area, field, shard_with};
use crate::shard::{MINUTE, SECOND, Shard, at};

fn lying(shard: &Shard, id: ClientId) -> Vec<Serial> {
    shard.view(id).ground_items().map(|it| it.serial).collect()
}

fn quiver_by_ann() -> (Shard, ClientId, Serial) {
    let keys = format!(
        "item_ids = ['quiverful']\nareas = [{}]",
        area((1, 0), (1, 0))
    );
    let (shard, ann) = shard_with(&field(&keys));
    let pile = lying(&shard, ann)[0];
    (shard, ann, pile)
}

#[test]
fn a_container_comes_filled_and_is_replaced_once_it_has_decayed() {
    let keys = format!("item_ids = ['hoard']\nareas = [{}]", area((1, 0), (1, 0)));
    let (mut shard, ann) = shard_with(&field(&keys));
    let hoard = lying(&shard, ann)[0];
    assert_eq!(shard.notes(), "hoard; stone");
    shard.play(ann, |client| client.double_click(hoard));
    let mut amounts: Vec<_> =
        (shard.view(ann).contents(hoard).iter().map(|it| it.amount)).collect();
    amounts.sort_unstable();
    assert_eq!(amounts, [1, 50]);

    shard.commit_and_crash();
    let ann = shard.enter("Ann");
    shard.advance(MINUTE * 19);
    assert_eq!(lying(&shard, ann), [hoard]);
    shard.advance(MINUTE * 2);
    assert!(matches!(lying(&shard, ann)[..], [new] if new != hoard));
}

#[test]
fn no_two_spawned_containers_share_a_tile() {
    let keys = format!(
        "item_ids = ['hoard']\nmax = 5\nareas = [{}]",
        area((1, 0), (2, 0))
    );
    let (mut shard, _) = shard_with(&field(&keys));
    shard.advance(MINUTE * 3);
    assert_eq!(
        [at(1, 0), at(2, 0)].map(|it| shard.piles_at(it).len()),
        [1, 1]
    );
}

#[test]
fn what_is_picked_up_is_an_ordinary_item_and_is_replaced() {
    let (mut shard, ann, first) = quiver_by_ann();
    let backpack = shard.open_backpack(ann);
    shard.move_onto(ann, first, backpack);
    shard.advance(SECOND * 10);
    let second = lying(&shard, ann)[0];
    shard.move_onto(ann, second, first);
    assert_eq!(shard.carried(ann, "quiverful"), [20]);

    // Left elsewhere, it does not hold the region's place.
    shard.move_to_ground(ann, first, at(0, 1));
    shard.advance(SECOND * 10);
    assert_eq!(shard.piles_at(at(1, 0)), [10]);
}

#[test]
fn what_is_left_of_a_pile_still_counts() {
    let (mut shard, ann, pile) = quiver_by_ann();
    let backpack = shard.open_backpack(ann);
    shard.play(ann, |client| client.lift_some(pile, 4));
    shard.play(ann, |client| client.drop_onto(pile, backpack));
    shard.advance(MINUTE);
    assert_eq!(shard.piles_at(at(1, 0)), [6]);
    assert_eq!(shard.carried(ann, "quiverful"), [4]);
}

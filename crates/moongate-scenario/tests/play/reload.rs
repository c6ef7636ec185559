use moongate_values::Graphic;

use crate::shard::{MINUTE, START, Shard, at, catalog};

fn reload_items(shard: &mut Shard, items: &str) {
    shard.reload(catalog(&[("templates/items/test.toml", items)]));
}

#[test]
fn an_item_keeps_what_was_rolled_and_reads_the_rest_anew() {
    let mut shard = Shard::with_items(
        "item = [{ id = 'gem', item_id = 0x0F13, name = 'gem', hue = '1-3000' }, { id = 'other', item_id = 1 }]",
    );
    let (ann, gem) = (shard.enter("Ann"), shard.add("gem", START));
    let before = shard.seen(ann, gem).unwrap();
    assert_eq!(shard.tooltip(ann, gem)[0], "gem");
    reload_items(
        &mut shard,
        "item = [{ id = 'other', item_id = 1 }, { id = 'gem', item_id = 2, name = 'jewel', hue = 5 }]",
    );
    assert_eq!(shard.seen(ann, gem), Some(before));
    assert_eq!(shard.known_tooltip(ann, gem)[0], "jewel");
    let new = shard.add("gem", START);
    assert_eq!(shard.seen(ann, new).unwrap().graphic, Graphic(2));
}

#[test]
fn an_alias_carries_items_through_a_rename() {
    let mut shard = Shard::with_items("[[item]]\nid = 'old'\nbase_id = 'arrow'");
    let (ann, old) = (shard.enter("Ann"), shard.add("old 2", START));
    reload_items(
        &mut shard,
        "[[item]]\nid = 'new'\naliases = ['old']\nbase_id = 'arrow'\nname = 'dart'",
    );
    let new = shard.add("new 3", at(1, 0));
    shard.move_onto(ann, new, old);
    shard.commit_and_crash();
    let ann = shard.enter("Ann");
    assert_eq!(shard.tooltip(ann, old)[0], "5 dart");
}

#[test]
fn an_item_whose_template_has_gone_is_kept_drawn_and_reported() {
    let sack = "[[item]]\nid = 'sack'\nitem_id = 0x1039\nname = 'old sack'\nmax_items = 5";
    let mut shard = Shard::with_items(sack);
    let item = shard.add("sack", START);
    let apple = shard.add_into("apple", item);
    reload_items(&mut shard, "");
    shard.advance(MINUTE);
    shard.crash(1000 * MINUTE);
    let ann = shard.enter("Ann");
    assert_eq!(shard.seen(ann, item).unwrap().graphic, Graphic(0x1039));
    shard.inspect(|world| assert_eq!(world.missing_templates(), [("sack", 1)].into()));
    shard.play(ann, |client| client.double_click(item));
    assert!(shard.seen(ann, apple).is_some());
    reload_items(&mut shard, sack);
    assert_eq!(shard.tooltip(ann, item)[0], "old sack");
}

#[test]
fn a_change_of_visibility_shows_at_once() {
    let open = "[[item]]\nid = 'marker'\nbase_id = 'apple'\n";
    let mut shard = Shard::with_items(open);
    let (ann, marker) = (shard.enter("Ann"), shard.add("marker", START));
    reload_items(&mut shard, &format!("{open}visibility = 'game_master'"));
    assert_eq!(shard.seen(ann, marker), None);
    reload_items(&mut shard, open);
    assert!(shard.seen(ann, marker).is_some());
}

#[test]
fn a_template_that_goes_while_the_cursor_is_up_adds_nothing() {
    let mut shard = Shard::with_items("[[item]]\nid = 'brief'\nbase_id = 'apple'");
    let staff = shard.staff();
    shard.play(staff, |client| client.say(".add brief"));
    reload_items(&mut shard, "");
    shard
        .play(staff, |client| client.target_ground(START))
        .unwrap();
    assert_eq!(shard.last_message(staff), "Unknown item template: brief.");
}

#[test]
fn a_wider_view_is_filled_in() {
    let mut shard = Shard::with_settings("[ultima.world]\nview_range = 5");
    let (ann, apple) = (shard.enter("Ann"), shard.add("apple", START));
    shard.run_to(ann, at(0, -9));
    shard.reload(catalog(&[]));
    assert_eq!(
        (shard.view(ann).range, shard.seen(ann, apple).is_some()),
        (18, true)
    );
}

use crate::shard::Shard;

const MINE: &str = "templates/items/mine.toml";

#[test]
fn each_value_is_shown_with_where_it_came_from() {
    let shard = Shard::missing();
    shard.write(
        "templates/items/base.toml",
        "[[item]]\nid = \"rock\"\nitem_id = 0xED4\nweight = 2\n",
    );
    shard.write(
        MINE,
        "[[item]]\nid = \"pebble\"\nbase_id = \"rock\"\nweight = 0.5\n",
    );
    let expected = "\
id = \"pebble\"      # pebble, templates/items/mine.toml:2:6
base_id = \"rock\"   # pebble, templates/items/mine.toml:3:11
item_id = 0x0ED4   # rock, templates/items/base.toml:3:11
rarity = \"common\"  # default
weight = 0.5       # pebble, templates/items/mine.toml:4:10
";
    assert_eq!(
        shard.run(&["show", "item", "pebble"]).succeeds().out,
        expected
    );
}

#[test]
fn json_has_the_resolved_keys_and_an_alias_leads_to_them() {
    let run = Shard::new().run(&["show", "item", "0x0eed_gold_coin", "--format", "json"]);
    let gold = run.succeeds().json();
    assert_eq!(gold["id"], "gold_coin");
    assert_eq!(gold["item_id"], 0x0EED);
    assert_eq!(gold["weight"], 0.02);
    assert_eq!(gold["stackable"], true);
}

#[test]
fn a_wrong_call_exits_with_2_and_a_broken_root_with_1() {
    let shard = Shard::new();
    shard
        .run(&["show", "loot", "any_gem"])
        .succeeds()
        .prints("diamond");
    shard
        .run(&["show", "item", "daggre"])
        .exits(2)
        .notes("did you mean `dagger`?");
    shard
        .run(&["show", "weapon", "dagger"])
        .exits(2)
        .notes("npc_list");
    shard.write(MINE, "[[item]\n");
    assert_eq!(
        shard
            .run(&["show", "item", "dagger"])
            .exits(1)
            .notes("mine.toml:1")
            .out,
        ""
    );
}

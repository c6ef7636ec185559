use moongate_content::Loot;
use moongate_migrate::uox::{self, Source};
use moongate_migrate::{Mount, Plan, Root};

use super::{convert, dfn, has, run};
use crate::bench::{Bench, write_files};

#[test]
fn tags_become_keys() {
    let converted = convert(
        "--- dfndata/items/a.dfn
[rod] id=0x13F9; NAME=a \"rod\"; layer=2; weight=350; damage=4 9; spd=33; str=20; hp=31 70; value=40 15; \
         color=0x21; dye=1; newbie; decay=0; movable=1; custominttag=Level 0x10; customstringtag=Maker Old Tom
[guard] id=0x1B72; layer=2; type=107; def=10; defbonus=2; value=7; visible=3; movable=2
[coins] id=0x0EF0; pileable=1; amount=20; colorlist=1
[box] id=0x09AA; weightmax=4050; maxitems=9; amount=5; name=#
--- dfndata/colors/colors.dfn
[RANDOMCOLOR 1] 0x11; 0x10; 0x12; 0x20",
    );
    converted.item(
        "rod",
        "item_id = 0x13F9; layer = 'two_handed'; two_handed_weapon = true; weapon_type = 'staff'; \
         weight = 3.5; damage_min = 4; damage_max = 9; speed = 33; strength_required = 20; \
         max_hits = 70; buy_price = 40; sell_price = 15; hue = 0x0021; dyeable = true; \
         loot_type = 'newbied'; decays = false; movable = true; \
         tags = { Level = '16', Maker = 'Old Tom' }",
    );
    let rod = converted.catalog.item("rod").unwrap();
    assert_eq!(rod.name.as_deref(), Some("a \"rod\""));
    converted.item(
        "guard",
        "!two_handed_weapon; armor_rating = 12; sell_price = 7; visibility = 'game_master'; \
         movable = false",
    );
    converted.item("coins", "amount = 20; hue = ['0x0010-0x0012', 0x0020]");
    converted.item("box", "max_weight = 41; max_items = 9; !amount; !name");
}

#[test]
fn tags_apply_in_order_so_a_later_get_overwrites() {
    let converted = convert(
        "--- items/a.dfn
[heavy] id=1; weight=900; dyeable=1; movable=2
[late] weight=100; name=own; get=heavy
[early] get=heavy; weight=100; dyeable=0
[loose] get=heavy; movable=0
[red] color=0x21
[both] get=heavy; get=red",
    );
    converted.item("late", "base_id = 'heavy'; weight = 9; name = 'own'");
    converted.item("early", "weight = 1; dyeable = false");
    converted.item("loose", "!base_id; !movable; weight = 9");
    converted.item("both", "weight = 9; hue = 0x0021");
}

#[test]
fn a_random_get_stays_a_random_choice_wherever_it_is_used() {
    let converted = convert(
        "--- items/a.dfn
[left] id=1
[right] id=2
[either] get=left right right
[painted] get=either; color=5
[fixed] get=either; id=3
[turned] id=4 5
[LOOTLIST junk] either
--- npc/a.dfn
[he] id=0x190; equipitem=either
[she] id=0x191
[they] get=he she
[rich] get=they; fame=9",
    );
    converted.item("either", "one_of = ['left', 'right', 'right']");
    converted.item(
        "painted",
        "one_of = ['painted_1', 'painted_2', 'painted_2']",
    );
    converted.item("painted_2", "item_id = 0x0002; hue = 0x0005");
    converted.item("fixed", "!one_of; item_id = 0x0003");
    converted.item("turned_2", "item_id = 0x0005");
    let junk: &Loot = converted.catalog.loot("junk").unwrap();
    has(junk, "entries = [{ item_id = 'either' }]");
    converted.mobile("he", "equipment = [{ items = ['either'] }]");
    converted.mobile("they", "one_of = ['he', 'she']");
    converted.mobile("rich_2", "gender = 'female'; fame = 9");
}

#[test]
fn the_era_picks_the_parent_and_changes_no_id() {
    let converted = convert(
        "--- items/a.dfn
[0x0101] getlbr=old; getaos=new; getaos=bonus
[old] id=0x101; name=mail; def=20
[new] id=0x101; name=hauberk; def=4
[bonus] defbonus=1",
    );
    converted.item("mail", "armor_rating = 20");
    let converted = converted.again("aos");
    converted.item("mail", "armor_rating = 5; name = 'hauberk'");
    let converted = converted.again("ml");
    converted.item("mail", "armor_rating = 5");
    converted.reports("items/a.dfn:1: [0x0101] has no `getml`; took `getaos`");
}

const LAMPS: &str = "--- items/m.dfn
[0x0101-b] id=0x101; name=a tall lamp; color=5
[0x0101] id=0x101; name=a tall lamp
[0x0102] id=0x102; name=Tall Lamp
[0x0103] id=0x103
[0x0104] // opal; id=0x104; name=#
[bigLamp] get=0x0102
[tall_lamp] get=0x0101 0x0102
[0x0eed] id=0x0eed; name=gold coin; pileable=1; weight=3";

#[test]
fn ids_are_readable_and_old_names_lead_to_them() {
    let converted = convert(LAMPS);
    for (name, id) in [
        ("0x0101", "tall_lamp"),
        ("0x0101_a_tall_lamp", "tall_lamp"),
        ("0x0101-b", "tall_lamp_0x0101_b"),
        ("0x0102", "tall_lamp_0x0102"),
        ("biglamp", "tall_lamp_0x0102"),
        ("big_lamp", "tall_lamp_0x0102"),
        ("0x0103", "item_0x0103"),
        ("0x0104", "opal"),
        ("0x0eed_gold_coin", "gold_coin"),
    ] {
        assert_eq!(converted.catalog.item(name).expect(name).id, id);
    }
    converted.item(
        "any_tall_lamp",
        "one_of = ['tall_lamp', 'tall_lamp_0x0102']",
    );
    converted.item("gold_coin", "weight = 0.03");
}

#[test]
fn an_id_stays_when_the_source_changes_and_a_second_run_changes_no_byte() {
    let converted = convert(LAMPS);
    let before = converted.bench.snapshot();
    assert_eq!(run(&converted.bench, "lbr").unwrap().changes().count(), 0);
    assert!(before == converted.bench.snapshot());

    let renamed = LAMPS.replace("name=Tall Lamp", "name=beacon");
    let changed = format!("{renamed}\n--- items/a.dfn\n[0x0100] id=0x100; name=tall lamp");
    write_files(&converted.bench.source(), &dfn(&changed));
    let converted = converted.again("lbr");
    converted.item("tall_lamp", "item_id = 0x0101");
    converted.item("tall_lamp_0x0102", "name = 'beacon'");
    converted.item("tall_lamp_0x0100", "item_id = 0x0100");
}

#[test]
fn a_starter_id_goes_to_its_twin_and_never_to_a_choice_or_a_mere_namesake() {
    let converted = convert(
        "--- items/a.dfn
[0x0001] id=1; name=dagger; movable=2
[0x0f52] id=0x0f52; name=dagger; damage=1 2
[0x0f8d] id=0x0f8d; name=spiders' web
[backpack] get=0x0001 0x0f52
[readable_scroll] id=7",
    );
    converted.item("dagger", "item_id = 0x0F52; damage_max = 2");
    converted.item("0x0f8d", "id = 'spider_silk'; stackable = true");
    converted.item("backpack", "item_id = 0x0E75");
    converted.item("any_backpack", "one_of = ['dagger_0x0001', 'dagger']");
    converted.item("readable_scroll", "item_id = 0x14ED");
    converted.item("uox_readable_scroll", "item_id = 0x0007");
}

#[test]
fn scripts_come_from_tags_types_and_graphics_and_the_rest_is_reported() {
    let converted = convert(
        "--- data/dfndata/items/a.dfn
[torch] id=0x0A12; layer=2
[pie] id=1; type=14
[sabre] id=0x13B6; script=9
[flask] id=2; type=19; morey=3
[tub] id=3
[viol] id=4; script=7
[latchkey] id=5; script=11
[gauze] id=0x0E21
[butte] id=0x100A; type=211
[dummy] id=0x1070; type=253
[shrine] id=6; type=16
[ITEMTYPES] dyevat=0x3
--- data/js/jse_fileassociations.scp
[SCRIPT_LIST] 5=item/lights.js; 7=skill/music.js; 9=item/sword.js; 11=item/key.js; 12=skill/healing.js
--- data/js/jse_objectassociations.scp
[ENVOKE] 0x0a12=5; 0x0e21=12",
    );
    converted.item("torch", "script_id = 'light'; !two_handed_weapon");
    converted.item("latchkey", "script_id = 'key'");
    converted.item("pie", "script_id = 'food'");
    converted.item("sabre", "script_id = 'blade'");
    converted.item("flask", "item_id = 0x0002; !script_id");
    converted.item("tub", "script_id = 'dye_tub'");
    converted.item("gauze", "script_id = 'bandage'");
    converted.item("butte", "script_id = 'archery_butte'; use_range = 6");
    converted.item("dummy", "script_id = 'training_dummy'");
    converted.item("shrine", "script_id = 'ankh'");
    converted.item("viol", "item_id = 0x0004; !script_id");
    converted.reports("1  items: script 7 (skill/music.js)");
}

#[test]
fn potions_keep_their_strength_and_treasure_its_lock() {
    let converted = convert(
        "--- items/a.dfn
[tonic] id=0x0F0C; type=19; morey=4; morez=3
[bomb] id=0x0F0D; type=19
[pick] id=0x14FC; type=247
[ITEMLIST 7] tonic
[hoard] id=4; type=63; spawnobjlist=7; morey=0x01 0x00 0x54 0x5e
[crate] id=4; type=63; spawnobjlist=7; morey=0x00 0x00 0x54 0x5e",
    );
    converted.item(
        "tonic",
        "script_id = 'potion'; tags = { 'potion.strength' = 3 }",
    );
    converted.item("bomb", "script_id = 'explosion_potion'; !tags");
    converted.item("pick", "script_id = 'lockpick'");
    converted.item(
        "hoard",
        "tags = { lock_skill = 84, lock_sure_skill = 94, locked = true }",
    );
    converted.item("crate", "!tags");
}

const LOOT: &str = "--- items/sub/a.dfn
[gem] id=1; pileable=1
[ore] id=2
[LOOTLIST rareGems] 3|gem,2 5; blank; 2|LOOTLIST=plain,2; lost
[LOOTLIST plain] ore
[ITEMLIST 7] 20|gem; 10|ore
[listobject7] itemlist=7
[sack] id=3; packitem=gem,30; loot=plain,2; loot=plain,1 3
[hoard] id=4; type=63; spawnobjlist=7";

#[test]
fn lists_become_loot_tables_and_fill_containers() {
    let converted = convert(LOOT);
    let table = |id| -> &Loot { converted.catalog.loot(id).unwrap() };
    has(
        table("rare_gems"),
        "entries = [{ weight = 3, item_id = 'gem', amount = '2-5' }, { comment = 'nothing' }, \
         { weight = 2, loot_template_id = 'plain', amount = 2 }, { comment = 'nothing' }]",
    );
    converted.reports("items/sub/a.dfn:15: there is no item `lost`");
    converted.item("listobject7", "one_of = ['gem', 'gem', 'ore']");
    converted.item(
        "sack",
        "loot = ['pack_30_gem', 'plain', 'plain', 'pack_1_3_plain']",
    );
    has(
        table("pack_30_gem"),
        "entries = [{ item_id = 'gem', amount = 30 }]",
    );
    converted.item(
        "hoard",
        "loot = ['pack_1_gem', 'pack_1_ore']; decay_minutes = 45",
    );
}

#[test]
fn items_alone_go_to_a_folder_and_name_no_loot() {
    let bench = Bench::new(&dfn(LOOT));
    let source = Source::parts(
        &bench.source().join("items"),
        None,
        None,
        encoding_rs::UTF_8,
    );
    let root = Root::loose(vec![Mount::destination(
        "templates/items/uox/",
        bench.root(),
    )])
    .unwrap();
    let conversion = uox::convert(
        &source.unwrap(),
        "lbr".parse().unwrap(),
        &root,
        &|_, _, _| {},
    );
    let plan = Plan::new(&root, conversion.unwrap(), false).unwrap();
    plan.apply().unwrap();
    assert_eq!(plan.changes().count(), 1);
    let text = bench.text("sub/a.toml");
    assert!(text.contains("id = \"sack\"") && !text.contains("loot"));
}

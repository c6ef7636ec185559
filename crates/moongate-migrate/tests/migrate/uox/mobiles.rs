use moongate_content::{Carve, NpcList, Shop};

use super::{convert, has};

#[test]
fn an_animal_trainer_keeps_a_stable() {
    let converted = convert("--- npc/a.dfn\n[groom] ID=0x190; NPCAI=9");
    let groom = converted.catalog.mobile("groom").unwrap();
    assert_eq!(groom.script(), Some("stable_keeper"));
}

#[test]
fn tags_become_keys() {
    let converted = convert(
        "--- dfndata/npc/a.dfn
[base] BACKPACK; NPCAI=2; FLAG=EVIL; GOLD=10; LOOT=scraps
[eel] GET=base; ID=0x97; NAME=#; SKIN=0x21; STR=96 120; DEX=5; HP=3; HPMAX=40; MANA=0; DAMAGE=3 9; DEF=14; \
         KARMA=-2500; FAME=2500; TACTICS=555 800; MAGERY=1500; MYSTICISM=100; ELEMENTRESIST=1 2 3 4; \
         FLEEAT=-1; SPATTACK=6; CONTROLSLOTS=3; CARVE=1; GOLD=1 6; LOOT=scraps,2; RACE=24; TOPROV=1
[newt] GET=eel; ID=0x98; NAME=77//a newt; TITLE=5001; NPCAI=12; PRIV=4
--- dfndata/items/a.dfn
[fin] id=1
[LOOTLIST scraps] fin
--- dfndata/carve/carve.dfn
// Eel.
[CARVE 1] ADDITEM=fin,6
--- dfndata/creatures/creatures.dfn
[CREATURE 0x97] SOUND_IDLE=0x8b; SOUND_DEFEND=0x8d; MOVEMENT=WATER
--- dfndata/race/races.dfn
[RACE 24] BLOODCOLOUR=0xffff
--- dictionaries/dictionary.ENG
[DICTIONARY CLIENTMSG] 3151=an eel; 5001=the Small",
    );
    converted.mobile(
        "eel",
        "base_id = 'base'; name = 'an eel'; body = 0x0097; skin_hue = 0x0021; strength = '1d25+95'; \
         dexterity = 5; hits = 40; mana = 0; damage = '1d7+2'; armor = 14; karma = -2500; \
         fame = 2500; notoriety = 'murderer'; flee_at = -1; spell_circles = 6; control_slots = 3; \
         carve = 'eel'; script_id = 'monster'; movement = 'water'; blood_hue = 0x0021; \
         skills = { magery = 120, tactics = '1d26+54', mysticism = 10 }; \
         resistances = { fire = 1, cold = 2, poison = 4, energy = 3 }; \
         sounds = { idle = 0x008B, hurt = 0x008D }; \
         loot = ['scraps', 'scraps', 'scraps']; gold = '10+1d6'",
    );
    converted.mobile(
        "newt",
        "name = 'a newt'; title = 'the Small'; !sounds; !movement; script_id = 'scared_animal'; \
         notoriety = 'invulnerable'",
    );
    let table: &Carve = converted.catalog.carve("eel").unwrap();
    has(table, "entries = [{ item = 'fin', amount = 6 }]");
    converted.reports("1  mobiles: toprov");
    converted.reports("MAGERY: 150 is outside 0 to 120; took 120");
}

#[test]
fn people_get_names_hair_and_clothes() {
    let converted = convert(
        "--- npc/a.dfn
[RANDOMNAME 2] Ada; Bea; Ada
[maid] ID=0x191; NAME=Maid; NAMELIST=2; EQUIPITEM=bun; HAIRCOLOR=1; EQUIPITEM=hats; COLOR=0x21; EQUIPITEM=cap
[monk] ID=0x25D; COLOR=5; NPCGUILD=3
--- items/a.dfn
[bun] id=0x2046; layer=11
[cap] id=1; layer=6
[hood] id=2; layer=6
[ITEMLIST 1] 70|blank; 20|cap; 10|hood
[hats] itemlist=1
--- colors/a.dfn
[RANDOMCOLOR 1] 7; 8",
    );
    converted.mobile(
        "maid",
        "race = 'human'; gender = 'female'; !body; !name; name_list = 'female'; hair = [0x2046]; \
         hair_hue = '0x0007-0x0008'; notoriety = 'attackable'; loot = ['pack_1_cap']; \
         equipment = [{ items = ['cap', 'cap', 'hood'], hue = 0x0021, chance = 30 }]",
    );
    converted.mobile(
        "monk",
        "race = 'elf'; hair = [0x0000]; !skin_hue; npc_guild = 'thieves'",
    );
    assert_eq!(converted.catalog.names("female").unwrap(), ["Ada", "Bea"]);
    converted.reports("npc/a.dfn:21: this colours the block's last `EQUIPITEM`");
}

#[test]
fn vendors_sell_their_sellitems_and_buy_every_facing_of_their_rshopitems() {
    let converted = convert(
        "--- items/a.dfn
[pike] id=1; value=40 15; restock=9; sectionid=pike
[pike_east] get=pike; id=2
[tonic] id=3; value=8; name2=lesser tonic
[dust] id=4
[SHOPLIST SmithShopping] SELLITEM=pike; SELLITEM=pike; SELLITEM=dust; SELLITEM=tonic; VALUE=12; RSHOPITEM=pike
--- npc/a.dfn
[m_smith] ID=0x190; SHOPKEEPER; SHOPLIST=smithshopping
[pedlar] GET=m_smith; RSHOPITEM=tonic",
    );
    let shop = |vendor| -> &Shop { converted.catalog.shop_of(vendor).unwrap() };
    has(
        shop("m_smith"),
        "id = 'smith_shopping'; \
         buy = [{ item = 'pike', price = 40, amount = 10 }, { item = 'tonic', price = 12, name = 'lesser tonic' }]; \
         sell = [{ item = 'pike', price = 15 }, { item = 'pike_east', price = 15 }]",
    );
    assert_eq!(shop("pedlar").sell.len(), 3);
    converted.mobile("m_smith", "script_id = 'shopkeeper'");
    converted.reports("`dust` has no `value`; left it out of the shop");
}

#[test]
fn taming_takes_skill_slots_and_food() {
    let converted = convert(
        "--- npc/a.dfn
[pony] ID=0xE4; TOTAME=291; CONTROLSLOTS=2; FOOD=horse
[grey] GET=pony; ID=0xE2
[wild] GET=pony; TOTAME=2000
--- items/a.dfn
[FOODLIST HORSE] FOODLIST=hay; FOODLIST=vegetables; FOODLIST=horse",
    );
    let grey = converted.catalog.tamable("grey").unwrap();
    has(
        grey,
        "min_skill = 29.1; slots = 2; food = ['fruit', 'grain']",
    );
    assert!(converted.catalog.tamable("wild").is_none());
}

#[test]
fn a_nested_npc_list_keeps_its_odds() {
    let converted = convert(
        "--- npc/a.dfn
[rat] ID=1
[bat] ID=2
[NPCLIST cave] 3|rat; NPCLIST=deep; 2|NPCLIST=deep; nobody; NPCLIST=void
[NPCLIST deep] 4|bat; Rat
[NPCLIST void] nobody
[NPCLIST mixed_up] NPCLIST=rat
[NPCLIST spaced] NPCLIST=mixed up",
    );
    let cave: &NpcList = converted.catalog.npc_list("cave").unwrap();
    has(
        cave,
        "entries = [{ mobile_id = 'rat', weight = 3 }, { npc_list_id = 'deep', weight = 5 }, \
         { npc_list_id = 'deep', weight = 2 }]",
    );
    converted.reports("UOX3 finds no NPC list `rat`; took the NPC `rat`");
    assert!(converted.catalog.npc_list("spaced").is_some());
    converted.reports("[NPCLIST void]: skipped, it names no NPC that exists");
}

use moongate_content::Spawn;
use moongate_values::{MapId, Point3, Skill};

use super::{convert, has};

#[test]
fn spawn_regions_inherit_their_place_and_follow_the_era() {
    let converted = convert(
        "--- npc/a.dfn
[rat] ID=1
[bat] ID=2
--- items/a.dfn
[moss] id=1
--- spawn/trammel/spawn_trammel_caves.dfn
[REGIONSPAWN 1] ERAS=LBR,AOS; NAME=Cave; NPC=rat; MAXNPCS=4; ITEM=moss; MAXITEMS=9; X1=20; Y1=5; X2=10; Y2=8; \
         WORLD=1; MINTIME=600; MAXTIME=480; CALL=2; DEFZ=-5; ONLYOUTSIDE=1; EXCLUDEAREA=12,7,11,6
[REGIONSPAWN 2] ERAS=T2A; GET=1; NPC=bat
[REGIONSPAWN 3] NPC=bat; MAXNPC=1; X2=1; Y2=1; WORLD=1",
    );
    let spawn: &Spawn = converted.catalog.spawn("trammel_1").unwrap();
    has(
        spawn,
        "name = 'Cave'; mobile_ids = ['rat']; max = 4; min_minutes = 480; max_minutes = 600; \
         call = 2; z = -5; only_outside = true; areas = [{ x1 = 10, y1 = 5, x2 = 20, y2 = 8 }]; \
         exclude = [{ x1 = 11, y1 = 6, x2 = 12, y2 = 7 }]",
    );
    let spawn: &Spawn = converted.catalog.spawn("trammel_1_items").unwrap();
    has(spawn, "item_ids = ['moss']; max = 9; !mobile_ids");
    converted.reports("[REGIONSPAWN 2]: skipped, it is for other eras");
    converted.reports("[REGIONSPAWN 3]: skipped, its maximum is 0");
    converted.reports("unknown tag `MAXNPC`; did you mean `maxnpcs`?");

    let converted = converted.again("t2a");
    assert!(converted.catalog.spawn("trammel_1").is_none());
    let text = converted
        .bench
        .text("templates/spawns/trammel/uox_caves.toml");
    assert!(text.contains("trammel_2"));
    let spawn: &Spawn = converted.catalog.spawn("trammel_2").unwrap();
    has(spawn, "name = 'Cave'; mobile_ids = ['bat']; max = 4");
}

#[test]
fn the_lowest_numbered_region_wins_and_an_inn_keeps_its_rules() {
    let converted = convert(
        "--- items/none.dfn
--- regions/regions.dfn
[REGION 9] NAME=the town of Elm; WORLD=3; X1=0; Y1=0; X2=50; Y2=50; DUNGEON=1
[REGION 3] NAME=the town of Elm; WORLD=3; GUARDED=1; RECALL=1; MUSICLIST=1; APPEARANCE=Autumn; X1=10; Y1=10; X2=19; Y2=19
[REGION 4] NAME=Jail; WORLD=3; DUNGEON=1; X1=60; Y1=60; X2=69; Y2=69
[MUSICLIST 1] MUSIC=9
[INSTALOG] X1=12; Y1=12; X2=13; Y2=13; WORLD=3; INSTANCEID=0",
    );
    let at = |x| {
        let mut regions = (converted.catalog).regions_at(MapId::Malas, Point3::new(x, x, 0));
        regions.next().unwrap()
    };
    has(
        at(19),
        "name = 'the town of Elm'; type = 'town'; guarded = true; music = 'britain1'; \
         season = 'fall'; !recall_in; gate_out = false; mark = false; housing = false; !teleport_in",
    );
    has(at(20), "name = 'the town of Elm (9)'; type = 'dungeon'");
    has(at(60), "type = 'jail'");
    has(at(13), "instant_logout = true; guarded = true");
}

#[test]
fn regions_in_the_open_get_the_weather_of_their_map() {
    let converted = convert(
        "--- items/none.dfn
--- regions/regions.dfn
[REGION 1] NAME=Elm; WORLD=1; X1=0; Y1=0; X2=9; Y2=9
[REGION 2] NAME=Pit; WORLD=1; X1=10; Y1=10; X2=19; Y2=19; DUNGEON=1",
    );
    let weather = [5, 15].map(|x| {
        let mut regions = (converted.catalog).regions_at(MapId::Trammel, Point3::new(x, x, 0));
        regions.next().unwrap().weather.as_str()
    });
    assert_eq!(weather, ["temperate", "none"]);
}

#[test]
fn places_and_teleporters() {
    let converted = convert(
        "--- dfndata/location/location.dfn
[LOCATION 1] // Old Mill; X=10; Y=20; Z=235; WORLD=2
[LOCATION 2] X=5; Y=6
--- dfndata/items/menu.dfn
[ITEMMENU 1] Towns; 0x1=Quay; GOPLACE=2
--- js/teleport.scp
[TELEPORT ENTRIES] ENTRY=10,10,All,90,90,5; ENTRY=91,90,5,11,10,-20; ENTRY=7,7 3,8,8,0,2,3; ENTRY=1,1,0,2,2,0,0,0,8,-1; ENTRY=1,2; ENTRY=10,10,60,3,3,0",
    );
    let place = |name| {
        let mut places = converted.catalog.locations().iter();
        places.find(|place| place.name == name).unwrap()
    };
    has(
        place("Old Mill"),
        "map = 'ilshenar'; location = '(10, 20, -21)'",
    );
    has(place("Quay"), "map = 'felucca'; category = 'UOX3/Towns'");
    let blocks = |folder: &str| {
        let mut sets = converted.catalog.decorations().iter();
        let path = format!("{folder}/uox_teleporters.toml");
        &sets.find(|set| set.file.ends_with(&path)).unwrap().blocks
    };
    has(
        &blocks("britannia")[0],
        "type = 'Teleporter'; locations = [[10, 10, 0]]; props = { any_height = true, point_dest = [90, 90, 5] }",
    );
    has(
        &blocks("ilshenar")[0],
        "locations = [[7, 7, 3]]; props = { map_dest = 'malas', point_dest = [8, 8, 0] }",
    );
    converted.reports("teleport.scp:8: ENTRY: skipped, an earlier one is on its tile");
    converted.reports("teleport.scp:6: ENTRY: skipped, it is for other eras");
    converted.reports("teleport.scp:7: ENTRY: skipped, it has fewer than six values");
}

#[test]
fn starting_sets_replace_the_starter_kits_and_keep_the_common_set() {
    let converted = convert(
        "--- items/a.dfn
[vial] id=1; pileable=1
[gown] id=2; layer=22
--- newbie/newbie.dfn
[BESTSKILL 56] PACKITEM=vial,3,0; EQUIPITEM=gown,0x4ca
[DEFAULT ELF FEMALE] EQUIPITEM=gown
[DEFAULT ALL] PACKITEM=vial",
    );
    let sets = converted.catalog.starting_sets();
    let mystic = sets
        .iter()
        .filter(|set| set.skill == Some(Skill::Mysticism));
    let [mystic] = Vec::from_iter(mystic)[..] else {
        panic!("one set for the skill");
    };
    has(
        &mystic.items[0],
        "items = ['vial']; amount = 3; newbie = false; !equip",
    );
    has(
        &mystic.items[1],
        "items = ['gown']; hue = 0x04CA; equip = true",
    );
    let elf = sets.iter().find(|set| set.comment.contains("elf"));
    has(elf.unwrap(), "race = 'elf'; gender = 'female'");
    let common = sets.iter().filter(|set| set.common);
    let common = Vec::from_iter(common.flat_map(|set| &set.items).flat_map(|it| &it.items));
    for id in ["vial", "gold_coin"] {
        assert_eq!(common.iter().filter(|given| **given == id).count(), 1);
    }
}

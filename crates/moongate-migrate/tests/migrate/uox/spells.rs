//! `[SPELL n]`, and the items of magery.

use std::fs;

use moongate_migrate::uox::convert_spells;

use super::{Converted, convert, has};

const SOURCE: &str = "
--- items/magic.dfn
[0x0f7a] name=black pearl; id=0x0f7a; pileable=1
[0x0efa] name=a spellbook; id=0x0efa; type=9
[somespells] get=0x0efa; spells=0xff05 0x80000000 0x0
[0x1f17] name=an old rune; id=0x1f17; type=50
--- spells/spells.dfn
[SPELL 18] NAME=Ball of \"Fire\"; ENABLE=0; CIRCLE=4; MANA=12; MANTRA=Vas; ACTION=17; DELAY=2.5; PEARL=2; ASH=0; TARG=Whom?; FLAGS=0x0189; MOVEFX=36 D5 03 00 01; STATFX=37 4A 00 0f; SOUNDFX=0x015E; BASEDMG=9
[SPELL 4] CIRCLE=12; DELAY=soon; STATFX=zz; GARLIC=1
[SPELL 65] NAME=Ballista
";

fn spell(converted: &Converted, key: &str, keys: &str) {
    has(
        converted
            .catalog
            .spells()
            .iter()
            .find(|it| it.key == key)
            .expect(key),
        keys,
    );
}

#[test]
fn spells_take_the_place_of_the_starters() {
    let converted = convert(SOURCE);
    assert_eq!(converted.catalog.spells().len(), 64);
    spell(
        &converted,
        "fireball",
        "id = 18; enabled = false; circle = 4; mana = 12; mantra = 'Vas'; action = 17; \
         reagents = [{ template = 'black_pearl', amount = 2 }]; prompt = 'Whom?'; \
         harmful = true; resistable = true; !reflectable; projectile = 0x36D5; projectile_speed = 3; \
         effect = 0x374A; effect_duration = 15; scroll = 'fireball_scroll'; cast_delay_scale = 2.0",
    );
    spell(
        &converted,
        "heal",
        "circle = 8; !cast_delay_scale; effect = 0x376A",
    );
    converted.item("somespells", "tags = { spells = '1, 3, circle 2, 64' }");
    converted.item("0x1f17", "script_id = 'recall_rune'");
    for words in [
        "only the 64 spells",
        "no number of seconds",
        "not 4 bytes",
        "basedmg",
    ] {
        converted.reports(words);
    }
}

#[test]
fn spells_alone_replace_those_of_a_whole_conversion() {
    let Converted { bench, .. } = convert(SOURCE);
    let path = bench.source().join("spells/spells.dfn");
    let text = fs::read_to_string(&path)
        .unwrap()
        .replace("MANA=12", "MANA=13");
    fs::write(
        &path,
        format!("\u{FEFF}{}", text.replace('\n', " \r\n").to_lowercase()),
    )
    .unwrap();
    bench
        .convert(false, |root| {
            convert_spells(&bench.source(), encoding_rs::UTF_8, root)
        })
        .unwrap();
    let catalog = bench.catalog();
    let fireball = catalog.spells().iter().find(|it| it.id == 18).unwrap();
    assert_eq!((fireball.mana, catalog.spells().len()), (Some(13), 64));
}

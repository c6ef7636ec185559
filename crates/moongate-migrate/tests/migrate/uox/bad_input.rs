use std::fs;

use moongate_migrate::Error;
use moongate_migrate::uox::{self, Source};

use super::{Converted, convert, dfn, run};
use crate::bench::Bench;

#[test]
fn numbers_are_read_as_uox3_reads_them_with_a_warning() {
    let converted = convert(
        "--- items/a.dfn
[junk] id=1; color=04B1
[octal] id=1; color=0455
[word] id=1; weight=heavy; spd=9000
[fine] id=0X1f; color=007",
    );
    converted.item("junk", "hue = 0x0004");
    converted.item("octal", "hue = 0x012D");
    converted.item("word", "weight = 0; speed = 500");
    converted.item("fine", "item_id = 0x001F; hue = 0x0007");
    converted.reports("items/a.dfn:4: UOX3 reads `04B1` as 4");
    converted.reports("items/a.dfn:9: UOX3 reads `0455` as 301");
    converted.reports("items/a.dfn:14: `heavy` is no number");
    converted.reports("Warnings: 3.");
}

#[test]
fn loose_syntax_is_converted_and_each_guess_listed() {
    let source = "--- items/a.dfn
[unclosed]
{ a label
ID = 1 // one
name=x=y
[unopened]
id=2
}
[halved
{
id=3
wieght=5
}
stray
[twice]
{
id=4
}
[TWICE] {
id=5
--- items/b.dfn
[twice]
{
id=6
}
--- house/a.dfn
[HOUSE 1]
{
}";
    let converted = Converted::of(Bench::new(source), "lbr");
    converted.item("unclosed", "item_id = 0x0001; name = 'x'");
    converted.item("unopened", "item_id = 0x0002; !name");
    converted.item("halved", "item_id = 0x0003");
    converted.item("twice", "item_id = 0x0005");
    for text in [
        "a.dfn:1: [unclosed] has no `}`",
        "a.dfn:4: as in UOX3, `=y` after a second `=` is dropped",
        "a.dfn:5: [unopened] has no `{`",
        "a.dfn:8: UOX3 ignores the malformed header `[halved`",
        "a.dfn:11: UOX3 ignores the unknown tag `wieght`; did you mean `weight`?",
        "a.dfn:13: `stray` is outside any block",
        "a.dfn:14: [twice] is also at items/a.dfn:18",
        "b.dfn:1: [twice]: skipped, another block has its header",
        "house/a.dfn:1: [HOUSE 1]: skipped, `house` is not converted",
        "1  items: wieght",
    ] {
        converted.reports(text);
    }
}

#[test]
fn cycles_are_cut_and_reported() {
    let converted = convert(
        "--- items/a.dfn
[hen] get=egg; id=1
[egg] get=hen; weight=200
[self] get=self
[LOOTLIST a] hen; LOOTLIST=b
[LOOTLIST b] LOOTLIST=a
--- npc/a.dfn
[rat] ID=1
[NPCLIST a] rat; NPCLIST=a",
    );
    converted.item("hen", "item_id = 0x0001; weight = 2");
    converted.reports("items/a.dfn:8: `get` goes in a cycle (hen -> egg -> hen)");
    converted.reports("[self]: skipped");
    converted.reports("items/a.dfn:22: lists nest in a cycle");
    converted.reports("npc/a.dfn:8: lists nest in a cycle");
}

#[test]
fn long_chains_and_doubling_choices_stop_at_their_limits() {
    let chain = (0..500).map(|n| format!("[c{n}] get=c{}; id=1\n", n + 1));
    let doubling = (1..40).map(|n| format!("[d{n}] get=d{0}; get=d{0}; id=1\n", n - 1));
    let choosing = (1..40).map(|n| format!("[r{n}] get=r{0} r{0} d0\n", n - 1));
    let blocks: String = chain.chain(doubling).chain(choosing).collect();
    let converted = convert(&format!("--- items/a.dfn\n[d0] id=1\n[r0] id=2\n{blocks}"));
    converted.item("c0", "item_id = 0x0001");
    converted.item("d39", "item_id = 0x0001");
    converted.reports("`get` goes more than 60 deep");
    converted.reports("more than 256 outcomes or 20000 lines");
}

#[test]
fn names_stay_text_and_never_become_paths() {
    let converted = convert(
        "--- items/con.dfn
[0x0001] id=1; name=../\"x\\y\" 'z'
[../../up] id=2
[LOOTLIST ../../../out] ../../up
[LOOTLIST] id=3
[LOOTLIST nul] LOOTLIST=",
    );
    let item = converted.catalog.item("x_y_z").unwrap();
    assert_eq!(item.name.as_deref(), Some("../\"x\\y\" 'z'"));
    assert!(
        converted
            .bench
            .text("templates/loots/uox/out.toml")
            .contains("\"up\"")
    );
    let (root, source) = (converted.bench.root(), converted.bench.source());
    let mut paths = converted.bench.snapshot().into_keys();
    assert!(paths.all(|path| path.starts_with(&root) || path.starts_with(&source)));
}

#[test]
fn line_ends_marks_and_encodings() {
    let bench = Bench::new("--- Items/A.DFN");
    let file = bench.source().join("Items/A.DFN");
    fs::write(
        &file,
        "\u{FEFF}[cup]\r\n{\r\n\tNAME = café \r\nid=1\r\n}\r\n",
    )
    .unwrap();
    let converted = Converted::of(bench, "lbr");
    converted.item("cup", "name = 'café'");

    fs::write(&file, b"[cup]\n{\nname=caf\xE9\nid=1\n}\n").unwrap();
    let converted = converted.again("lbr");
    converted.reports("Items/A.DFN:3: bytes that are not UTF-8 were replaced");
    let bench = converted.bench;
    let source = Source::whole(&bench.source(), encoding_rs::WINDOWS_1252).unwrap();
    let read = |root: &_| uox::convert(&source, "lbr".parse().unwrap(), root, &|_, _, _| {});
    bench.convert(false, read).unwrap();
    let name = bench.catalog().item("cup").unwrap().name.clone();
    assert_eq!(name.as_deref(), Some("café"));
}

#[test]
fn a_source_without_content_is_refused_and_nothing_is_written() {
    for source in ["--- notes.txt", "--- items/a.dfn\n// nothing yet"] {
        let bench = Bench::new(source);
        assert!(matches!(run(&bench, "lbr"), Err(Error::Unusable(_))));
        assert!(!bench.root().exists());
    }
}

/// Whatever the tags say, the result loads, and the report has a line for each block.
#[test]
fn any_jumble_of_tags_converts() {
    const TAGS: &str = "get getaos id name layer damage lodamage value amount pileable type color \
        colorlist itemlist lootlist npclist loot packitem spawnobjlist equipitem haircolor namelist \
        str gold tactics skill carve totame food shoplist sellitem rshopitem additem npc item \
        maxnpcs maxitems x1 y1 x2 y2 x y z world mintime excludearea instanceid custominttag entry \
        1 2 3|1 0|2 blank 2,3";
    const VALUES: &str =
        "|1|2|3|1 2|2 1 3|0|-1|63|11|0x190|99999|#|1,2|2,0 9|1,2,3,4|9,9,a,9,9,9|é\"";
    const BLOCKS: &str = "items: items:itemlist items:lootlist items:shoplist items:foodlist npc: \
        npc:npclist npc:randomname spawn:regionspawn regions:region location:location carve:carve \
        newbie:bestskill colors:randomcolor";
    let (tags, values) = (
        Vec::from_iter(TAGS.split(' ')),
        Vec::from_iter(VALUES.split('|')),
    );
    for seed in 0..6_u64 {
        let mut state = seed;
        let mut below = |limit: usize| {
            state = state
                .wrapping_mul(6_364_136_223_846_793_005)
                .wrapping_add(1);
            usize::try_from(state >> 40).unwrap() % limit
        };
        let (mut source, mut headers) = (String::new(), Vec::new());
        for (file, place) in BLOCKS.split(' ').enumerate() {
            let (folder, kind) = place.split_once(':').unwrap();
            source += &format!("--- {folder}/{file}.dfn\n");
            for number in 1..=3 {
                let lines = (0..=below(40)).map(|_| {
                    format!(
                        "{}={}",
                        tags[below(tags.len())],
                        values[below(values.len())]
                    )
                });
                let header = format!("[{}]", format!("{kind} {number}").trim());
                source += &format!("{header} {}\n", Vec::from_iter(lines).join("; "));
                headers.push((format!("{folder}/{file}.dfn:"), format!(": {header}: ")));
            }
        }
        let plan = run(&Bench::new(&dfn(&source)), "lbr");
        let report = plan.unwrap_or_else(|error| panic!("seed {seed}: {error:?}"));
        let report = report.report().to_string();
        for (file, header) in headers {
            let lines = report.lines();
            let lines = lines.filter(|line| line.starts_with(&file) && line.contains(&header));
            assert_eq!(lines.count(), 1, "seed {seed}: {file} {header}");
        }
    }
}

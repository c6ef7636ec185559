//! The command line: flags, what is printed where, and exit codes.

#![allow(clippy::unwrap_used)]

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use tempfile::TempDir;

const SIGNS: &str = "shard/templates/decorations/felucca/signs.toml";
const SPAWNER: &str = r#"[{ "map": "Malas", "location": [1, 2, 3], "count": 2,
    "entries": [{ "name": "Mole", "maxCount": 1 }, { "name": "TreasureChestLevel1", "maxCount": 1 }] }]"#;
const CODE: &str = r#"
class Mole : BaseCreature { Mole() { Tamable = true; } }
class Note : RedBook { static readonly BookContent C = new("Note", "Bo", new BookPageInfo("Hi")); }
class BardGuildmaster : BaseGuildmaster { override void InitSBInfo() { SBInfos.Add(new SBBard()); } }
class SBBard : SBInfo { class Buy { Buy() { Add(new GenericBuyInfo(typeof(Flute), 5, 9, 0x2805, 0)); } } }"#;

struct Desk(TempDir);

impl Desk {
    fn new() -> Self {
        let desk = Self(TempDir::new().unwrap());
        desk.write("muo/Distribution/Data/signs.cfg", "1 3000 1 2 3 The Inn\n");
        desk
    }

    fn path(&self, path: &str) -> PathBuf {
        self.0.path().join(path)
    }

    fn read(&self, path: &str) -> String {
        fs::read_to_string(self.path(path)).unwrap_or_else(|error| panic!("{path}: {error}"))
    }

    fn write(&self, path: &str, text: &str) {
        fs::create_dir_all(self.path(path).parent().unwrap()).unwrap();
        fs::write(self.path(path), text).unwrap();
    }

    /// Standard output and standard error of a run that must exit with `code`.
    #[track_caller]
    fn run(&self, line: &str, code: i32) -> [String; 2] {
        let mut command = Command::new(env!("CARGO_BIN_EXE_moongate-convert"));
        command.args(line.split(' ')).current_dir(self.0.path());
        let output = command.env_remove("MOONGATE_ROOT").output().unwrap();
        let texts = [output.stdout, output.stderr].map(|text| String::from_utf8(text).unwrap());
        assert_eq!(output.status.code(), Some(code), "{line}: {texts:#?}");
        texts
    }
}

#[test]
fn a_conversion_prints_its_summary_and_writes_its_report() {
    let desk = Desk::new();
    let [out, _] = desk.run("modernuo --source muo --dry-run", 0);
    assert!(out.contains("nothing was written") && !desk.path("shard").exists());

    let [out, err] = desk.run("modernuo --source muo", 0);
    assert!(
        out.contains("signs                          1          1       0        0"),
        "{out}"
    );
    assert!(out.contains("Saved worlds, accounts and JavaScript") && err.is_empty());
    assert!(
        desk.read("shard/reports/modernuo.txt")
            .contains("signs.cfg:1: (1, 2, 3): converted")
    );
    let [out, _] = desk.run("--root shard modernuo --source muo/Distribution/Data", 0);
    assert!(out.contains("0 created, 0 updated, 0 removed"), "{out}");
}

#[test]
fn an_edited_file_is_kept_until_force() {
    let desk = Desk::new();
    desk.run("modernuo --source muo", 0);
    desk.write(SIGNS, &desk.read(SIGNS).replace("The Inn", "My Inn"));
    let [out, _] = desk.run("modernuo --source muo", 0);
    assert!(out.contains("Kept as you left it") && desk.read(SIGNS).contains("My Inn"));
    desk.run("modernuo-signs --source muo --force", 0);
    assert!(desk.read(SIGNS).contains("The Inn"));
}

#[test]
fn a_root_that_would_not_load_exits_with_1() {
    let desk = Desk::new();
    desk.run("modernuo --source muo", 0);
    desk.write(
        "shard/templates/items/mine.toml",
        "[[item]]\nid = 'mine'\nbase_id = 'nothing'",
    );
    desk.write("muo/Distribution/Data/signs.cfg", "1 3000 1 2 3 New Inn\n");
    let [_, err] = desk.run("modernuo --source muo", 1);
    assert!(
        err.starts_with("Verification failed:") && err.contains("mine.toml"),
        "{err}"
    );
    assert!(desk.read(SIGNS).contains("The Inn"));
}

#[test]
fn an_unusable_call_exits_with_2_and_says_why() {
    let desk = Desk::new();
    desk.write("empty/signs.txt", "");
    desk.write("bad.cfg", "1 3000 1 2 3 Fine\n7 3000 1 2 3 Nowhere\n");
    for (line, why) in [
        ("modernuo --source missing", "cannot read missing"),
        ("modernuo --source empty", "holds nothing to convert"),
        ("modernuo --source muo --root empty", "mgctl init"),
        (
            "modernuo --source muo --maps atlantis",
            "unknown map `atlantis`",
        ),
        ("modernuo --source muo --encoding morse", "windows-1252"),
        (
            "modernuo-signs --source bad.cfg --destination out",
            "bad.cfg:2: ",
        ),
        (
            "modernuo-books --source empty --destination out",
            "yields no books",
        ),
        (
            "modernuo-spawns --source muo --mobiles empty --destination out",
            "uox` first",
        ),
        (
            "modernuo-taming --source muo --templates missing --destination out",
            "cannot read missing",
        ),
    ] {
        let [out, err] = desk.run(line, 2);
        assert!(out.is_empty() && err.contains(why), "{line}: {err}");
    }
    assert!(!desk.path("out").exists() && !desk.path("shard").exists());
}

#[test]
fn each_part_converts_into_loose_folders() {
    let desk = Desk::new();
    let end = r#"{ "map": "Malas", "loc": [1, 2, 3] }"#;
    desk.write("deco/Malas/a.cfg", "Static 0x1\n1 2 3");
    desk.write(
        "ways.json",
        &format!(r#"[{{ "src": {end}, "dst": {end} }}]"#),
    );
    desk.write(
        "spots/malas.json",
        r#"{ "locations": [{ "name": "Here", "location": [1, 2, 3] }] }"#,
    );
    desk.write(
        "zones.json",
        r#"[{ "Map": "Malas", "Area": [{ "x1": 0, "y1": 0, "x2": 1, "y2": 1 }] }]"#,
    );
    desk.write("spawners/shared/malas/Den.json", SPAWNER);
    desk.write("code/a.cs", CODE);
    desk.write("m/a.toml", "[[mobile]]\nid = 'mole'\nbody = 1");
    desk.write("i/a.toml", "[[item]]\nid = 'flute'\nitem_id = 0x2805");
    for (line, file) in [
        (
            "decorations --source deco --destination d",
            "d/malas/a.toml",
        ),
        (
            "signs --source muo/Distribution/Data/signs.cfg --destination d",
            "d/felucca/signs.toml",
        ),
        (
            "teleporters --source ways.json --destination d",
            "d/malas/teleporters.toml",
        ),
        (
            "locations --source spots --destination places.toml",
            "places.toml",
        ),
        (
            "regions --source zones.json --destination r",
            "r/malas.toml",
        ),
        (
            "chests --source spawners --destination s",
            "s/malas/treasure_chests.toml",
        ),
        (
            "spawns --source spawners --maps malas,tokuno --mobiles m --destination s",
            "s/malas/modernuo_den.toml",
        ),
        ("books --source code --destination b", "b/note.toml"),
        (
            "guildmasters --source code --items i --mobiles m --npc-lists l",
            "l/npclists_guildmasters.toml",
        ),
        (
            "vendors --source code --items i --mobiles m --destination v",
            "v/bard_guildmaster.toml",
        ),
        (
            "taming --source code --templates m --destination data",
            "data/taming.toml",
        ),
    ] {
        desk.run(&format!("modernuo-{line}"), 0);
        assert!(desk.read(file).starts_with("# Converted from ModernUO's"));
        let [out, _] = desk.run(&format!("modernuo-{line}"), 0);
        assert!(
            out.contains("0 created, 0 updated, 0 removed"),
            "{line}: {out}"
        );
    }
    assert!(!desk.path("shard").exists());
}

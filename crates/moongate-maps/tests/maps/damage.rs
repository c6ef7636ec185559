use moongate_maps::{ClientFiles, FileProblem, MapSpec};
use moongate_values::MapId;

use crate::install::*;

#[track_caller]
fn assert_refused(install: &Install, spec: MapSpec, file: &str, words: &str) {
    let error = install.load(spec).unwrap_err();
    let message = error.to_string();
    assert_eq!(error.path, install.path(file), "{message}");
    assert!(
        message.contains(file) && message.contains(words),
        "{message}"
    );
}

#[test]
fn a_wrong_folder_is_named() {
    let install = Install::new();
    for path in [install.path("nowhere"), install.path("map0.mul")] {
        let error = ClientFiles::open(&path).unwrap_err();
        assert!(matches!(error.problem, FileProblem::NoFolder(_)));
        assert_eq!(error.path, path);
    }
}

#[test]
fn a_missing_or_truncated_file_is_named() {
    for (file, length, words) in [
        ("tiledata.mul", 600_000, "neither layout"),
        ("map0.mul", 5 * 196 + 195, "holds 5 blocks"),
        ("staidx0.mul", 71, "ends at byte 71"),
        ("statics0.mul", 13, "staidx0.mul puts 7 bytes at byte 7"),
    ] {
        let install = Install::new();
        install.resize(file, length);
        assert_refused(&install, SMALL, file, words);
        install.resize(file, 0);
        assert_refused(&install, SMALL, file, "again");
        install.remove(file);
        assert_refused(&install, SMALL, file, "missing");
    }
}

#[test]
fn a_map_that_the_client_lacks_can_be_taken_off_the_shard() {
    let ter_mur = MapSpec::new(MapId::TerMur, 5, 1280, 4096);
    assert_refused(&Install::new(), ter_mur, "map5.mul", "take the map off");
}

#[test]
fn a_map_of_another_size_is_refused() {
    for (install, file) in [(Install::new(), "map0.mul"), (Install::archived(), ARCHIVE)] {
        for (width, height) in [
            (16, 16),
            (32, 16),
            (7168, 4096),
            (0, 0),
            (u16::MAX, u16::MAX),
        ] {
            let spec = MapSpec::new(MapId::Felucca, 0, width, height);
            assert_refused(
                &install,
                spec,
                file,
                &format!("felucca at {width} x {height}"),
            );
        }
    }
}

#[test]
fn a_huge_file_is_not_read() {
    let install = Install::new();
    install.resize("tiledata.mul", 17 << 20);
    assert_refused(&install, SMALL, "tiledata.mul", "over the limit");
}

#[test]
fn an_index_entry_beyond_the_file_is_refused() {
    for offset in [2 * 12, 2 * 12 + 4] {
        let install = Install::new();
        install.patch("staidx0.mul", offset, &word(0xFFFF_FFF0));
        assert_refused(&install, SMALL, "statics0.mul", "for block 2");
    }
}

#[test]
fn overlapping_index_entries_cannot_fill_the_memory() {
    let install = Install::new();
    install.resize("map0.mul", 32_768 * 196);
    install.resize("statics0.mul", 7 * 1025);
    install.write(
        "staidx0.mul",
        &[word(7), word(7 * 1024), word(0)].concat().repeat(32_768),
    );
    let spec = MapSpec::new(MapId::Felucca, 0, 2048, 1024);
    assert_refused(&install, spec, "staidx0.mul", "lists over");
}

#[test]
fn a_damaged_archive_is_refused() {
    let cases: [(usize, &[u8], &str); 8] = [
        (0, b"ZIP", "not a UOP archive"),
        (12, &[0xFF; 8], "ends at byte"),
        (TABLE, &[0xFF; 4], "lists over"),
        (TABLE + 4, &word(TABLE), "loops"),
        (ROW, &[0xFF; 8], "ends at byte"),
        (ROW + 12, &[0xFF; 4], "bytes each"),
        (ROW + 20, &[0; 8], "no terrain for map 0"),
        (ROW + 32, &[1], "compressed"),
    ];
    let install = Install::archived();
    let intact = std::fs::read(install.path(ARCHIVE)).unwrap();
    for (offset, patch, words) in cases {
        install.patch(ARCHIVE, offset, patch);
        assert_refused(&install, SMALL, ARCHIVE, words);
        install.write(ARCHIVE, &intact);
    }
    install.resize(ARCHIVE, 1000);
    assert_refused(&install, SMALL, ARCHIVE, "ends at byte 1000");
}

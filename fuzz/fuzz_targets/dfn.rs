//! UOX3's definition files. A line `--- N` starts the file of the Nth folder below.

#![no_main]

use std::fs;
use std::path::Path;

use libfuzzer_sys::fuzz_target;
use moongate_migrate::uox::{self, Era, Source};
use moongate_migrate::{Error, Plan, Root};
use tempfile::TempDir;

const FOLDERS: [&str; 10] = [
    "items",
    "npc",
    "spawn",
    "regions",
    "location",
    "carve",
    "newbie",
    "colors",
    "creatures",
    "race",
];

thread_local! {
    static BENCH: (TempDir, Root) = {
        let folder = TempDir::new().expect("there is room for temporary files");
        let root = Root::open(&folder.path().join("root")).expect("a new root opens");
        (folder, root)
    };
}

fuzz_target!(|data: &[u8]| BENCH.with(|(folder, root)| {
    let dfndata = folder.path().join("dfndata");
    write(&dfndata, data);
    let source = Source::whole(&dfndata, encoding_rs::WINDOWS_1252).expect("it has items");
    match uox::convert(&source, "lbr".parse::<Era>().unwrap(), root, &|_, _, _| {}) {
        // Whatever converts must load. That takes long, so it is tried for some inputs only.
        Ok(conversion) if data.len() % 64 == 0 => _ = Plan::new(root, conversion, false).unwrap(),
        Ok(conversion) => _ = conversion.report.to_string(),
        Err(Error::Unusable(_)) => {}
        Err(error) => panic!("{error}"),
    }
}));

fn write(dfndata: &Path, data: &[u8]) {
    let (mut files, mut current) = (FOLDERS.map(|_| Vec::new()), 0);
    for line in data.split_inclusive(|byte| *byte == b'\n') {
        match line {
            [b'-', b'-', b'-', b' ', digit @ b'0'..=b'9', ..] => current = digit - b'0',
            _ => files[usize::from(current)].extend(line),
        }
    }
    for (name, bytes) in FOLDERS.into_iter().zip(files) {
        let folder = dfndata.join(name);
        fs::create_dir_all(&folder).expect("the folder can be made");
        fs::write(folder.join("all.dfn"), bytes).expect("the file can be written");
    }
}

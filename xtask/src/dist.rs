//! The archive that a shard owner unpacks: the three programs, the manual and the licences.

use std::collections::BTreeSet;
use std::env::consts::{ARCH, OS};
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

use anyhow::Context;
use serde_json::Value;
use walkdir::WalkDir;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::workspace::{cargo_output, release_binary, top};

const PROGRAMS: [&str; 3] = ["moongate-server", "mgctl", "moongate-convert"];
const PAPERS: [&str; 5] = [
    "README.md",
    "LICENSE-APACHE",
    "LICENSE-MIT",
    "deploy/moongate.service",
    "docs",
];

pub(crate) fn run() -> anyhow::Result<()> {
    let name = format!("moongate-{}-{ARCH}-{OS}", env!("CARGO_PKG_VERSION"));
    let folder = top().join("target").join("dist");
    fs::create_dir_all(&folder)?;
    let mut archive = ZipWriter::new(io::Cursor::new(Vec::new()));
    let mode = |bits| SimpleFileOptions::default().unix_permissions(bits);

    for program in PROGRAMS {
        let path = release_binary(program)?;
        let file = path.file_name().context("a program has a name")?;
        archive.start_file_from_path(Path::new(&name).join(file), mode(0o755))?;
        io::copy(&mut File::open(&path)?, &mut archive)?;
    }
    let walk = |paper| WalkDir::new(top().join(paper)).sort_by_file_name();
    for entry in PAPERS.into_iter().flat_map(walk) {
        let path = entry?.into_path();
        if path.is_file() {
            let inside = Path::new(&name).join(path.strip_prefix(top())?);
            archive.start_file_from_path(inside, mode(0o644))?;
            io::copy(&mut File::open(&path)?, &mut archive)?;
        }
    }
    archive.start_file(format!("{name}/THIRD-PARTY-LICENSES"), mode(0o644))?;
    write_licences(&mut archive)?;

    let path = folder.join(name + ".zip");
    fs::write(&path, archive.finish()?.into_inner())?;
    println!("{}", path.display());
    Ok(())
}

/// The notices of the libraries that the programs are built from.
fn write_licences(out: &mut impl Write) -> anyhow::Result<()> {
    let mut tree = vec!["tree", "--edges", "normal,build", "--prefix", "none"];
    tree.extend(PROGRAMS.iter().flat_map(|program| ["--package", program]));
    let tree = cargo_output(&tree)?;
    let used: BTreeSet<_> = tree.lines().map(|it| it.trim_end_matches(" (*)")).collect();

    let metadata = cargo_output(&["metadata", "--format-version", "1"])?;
    let metadata: Value = serde_json::from_str(&metadata)?;
    for package in metadata["packages"].as_array().into_iter().flatten() {
        let field = |name: &str| package[name].as_str().unwrap_or_default();
        let title = format!("{} v{}", field("name"), field("version"));
        if !used.contains(title.as_str()) {
            continue;
        }
        writeln!(out, "==== {title}: {}\n", field("license"))?;
        let folder = Path::new(field("manifest_path")).with_file_name("");
        for entry in WalkDir::new(folder).max_depth(1).sort_by_file_name() {
            let entry = entry?;
            let name = entry.file_name().to_string_lossy().to_uppercase();
            let is_notice = ["LICEN", "COPYING", "NOTICE"]
                .iter()
                .any(|it| name.starts_with(it));
            if is_notice && entry.file_type().is_file() {
                out.write_all(&fs::read(entry.path())?)?;
                writeln!(out)?;
            }
        }
    }
    Ok(())
}

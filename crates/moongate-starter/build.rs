//! Lists the files of the starter root for embedding, again whenever one is added or changed.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

const FOLDERS: [&str; 4] = ["config", "data", "scripts", "templates"];

fn main() -> io::Result<()> {
    let top = Path::new("../..");
    let mut paths = Vec::new();
    for folder in FOLDERS {
        println!("cargo::rerun-if-changed=../../{folder}");
        collect(top, folder, &mut paths)?;
    }
    paths.sort();

    let mut list = String::from("&[\n");
    for path in paths {
        list += &format!(
            "({path:?}, include_str!(concat!(env!(\"CARGO_MANIFEST_DIR\"), \"/../../\", {path:?}))),\n"
        );
    }
    let out = env::var_os("OUT_DIR").expect("Cargo sets OUT_DIR for build scripts");
    fs::write(PathBuf::from(out).join("files.rs"), list + "]")
}

fn collect(top: &Path, folder: &str, paths: &mut Vec<String>) -> io::Result<()> {
    for entry in fs::read_dir(top.join(folder))? {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy().into_owned();
        let path = format!("{folder}/{name}");
        if name.starts_with('.') {
            continue;
        }
        if entry.file_type()?.is_dir() {
            collect(top, &path, paths)?;
        } else if [".lua", ".toml", ".xml"]
            .iter()
            .any(|it| name.ends_with(it))
        {
            paths.push(path);
        }
    }
    Ok(())
}

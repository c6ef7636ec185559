//! The pages of the manual that are made from the code.

mod keys;
mod names;

use std::fs;

use anyhow::{Context, ensure};

use crate::workspace;

const NOTICE: &str = "<!-- Written by `cargo xtask docs` from the code. Do not edit. -->\n\n";

/// Write the manual's generated pages
#[derive(clap::Args)]
pub(crate) struct Args {
    /// Write nothing, and fail if a page is stale
    #[arg(long)]
    check: bool,
}

/// Each page's path from the top of the workspace, and its text.
fn pages() -> Vec<(&'static str, String)> {
    vec![
        ("docs/reference/templates.md", keys::templates()),
        ("docs/reference/data-files.md", keys::data_files()),
        ("docs/reference/lua.md", moongate_game::lua_reference()),
        ("docs/reference/names.md", names::page()),
        ("docs/reference/scenarios.md", keys::scenarios()),
        ("docs/reference/settings.md", keys::settings()),
    ]
}

pub(crate) fn run(args: &Args) -> anyhow::Result<()> {
    let mut stale = Vec::new();
    for (page, text) in pages() {
        let (path, text) = (workspace::top().join(page), format!("{NOTICE}{text}"));
        if fs::read_to_string(&path).is_ok_and(|written| written == text) {
            continue;
        }
        if args.check {
            stale.push(page);
        } else {
            fs::write(&path, text).with_context(|| format!("cannot write {page}"))?;
            println!("wrote {page}");
        }
    }
    ensure!(
        stale.is_empty(),
        "stale: {}; run `cargo xtask docs`",
        stale.join(", ")
    );
    Ok(())
}

//! The checkout that this program was built from.

use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, ensure};

pub(crate) fn top() -> &'static Path {
    let xtask = Path::new(env!("CARGO_MANIFEST_DIR"));
    xtask.parent().expect("xtask lies in the workspace")
}

/// Builds the program of `package` with optimisations, and gives its path.
pub(crate) fn release_binary(package: &str) -> anyhow::Result<PathBuf> {
    // The whole workspace decides the features, so that the programs share what they build on.
    let format = "--message-format=json-render-diagnostics";
    let messages = cargo_output(&[
        "build",
        "--release",
        "--workspace",
        "--bin",
        package,
        format,
    ])?;
    serde_json::Deserializer::from_str(&messages)
        .into_iter::<serde_json::Value>()
        .find_map(|message| message.ok()?["executable"].as_str().map(PathBuf::from))
        .with_context(|| format!("{package} has no program"))
}

/// Builds an example with optimisations, and runs it.
pub(crate) fn run_example(package: &str, example: &str, args: &[OsString]) -> anyhow::Result<()> {
    let status = cargo()
        .args([
            "run",
            "--release",
            "--package",
            package,
            "--example",
            example,
            "--",
        ])
        .args(args)
        .status()
        .context("cannot run cargo")?;
    ensure!(status.success(), "{example} failed");
    Ok(())
}

pub(crate) fn cargo_output(args: &[&str]) -> anyhow::Result<String> {
    let output = cargo().args(args).stderr(Stdio::inherit()).output();
    let output = output.context("cannot run cargo")?;
    ensure!(output.status.success(), "`cargo {}` failed", args.join(" "));
    Ok(String::from_utf8(output.stdout)?)
}

fn cargo() -> Command {
    let mut cargo = Command::new(env::var_os("CARGO").unwrap_or_else(|| "cargo".into()));
    cargo.current_dir(top());
    cargo
}

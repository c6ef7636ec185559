//! A Moongate server of the benchmark's own, on a root that is thrown away afterwards.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Write};
use std::net::SocketAddr;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::thread;
use std::time::Duration;

use anyhow::{Context, bail};
use moongate_store::{AccountName, AccountStore, Password};
use moongate_values::AccessLevel;
use tempfile::TempDir;
use walkdir::WalkDir;

use crate::bot::{PASSWORD, account};
use crate::nuisance::DEAF;
use crate::process::Meter;

/// What `post.lua` understands.
pub(crate) const TELEPORT: &str = ".post {x} {y}";

const SETTINGS: [(&str, &str); 2] = [
    ("MOONGATE__ULTIMA__REGENERATION__FATIGUE_ENABLED", "false"),
    ("MOONGATE__ULTIMA__CRIME__GUARDS_KILL_PLAYERS", "false"),
];

pub(crate) struct Shard {
    process: Child,
    root: TempDir,
}

impl Shard {
    /// Serves a copy of `model`, or the starter root, with an account for each bot.
    pub(crate) fn start(
        program: &Path,
        model: Option<&Path>,
        client_files: Option<&Path>,
        bots: usize,
    ) -> anyhow::Result<(Self, SocketAddr)> {
        let root = tempfile::tempdir()?;
        match model {
            Some(model) => copy_folder(model, root.path())?,
            None => drop(moongate_starter::init(root.path())?),
        }
        let init = root.path().join("scripts/init.lua");
        let mut init = File::options().append(true).create(true).open(init)?;
        write!(init, "\n{}", include_str!("post.lua"))?;
        create_accounts(root.path(), bots)?;

        let mut command = Command::new(program);
        command
            .args(["--listen", "127.0.0.1:0", "--root"])
            .arg(root.path());
        if let Some(folder) = client_files {
            command.arg("--client-files").arg(folder);
        }
        let log = File::create(root.path().join("log"))?;
        command.envs(SETTINGS).stderr(log);
        let process = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
        let mut process = process.with_context(|| format!("cannot run {}", program.display()))?;
        let mut output = BufReader::new(process.stdout.take().context("it was piped")?);
        let (shard, mut line) = (Self { process, root }, String::new());
        if output.read_line(&mut line)? == 0 {
            bail!("the server stopped:\n{}", shard.complaints()?.join("\n"));
        }
        thread::spawn(move || io::copy(&mut output, &mut io::sink()));
        let address = line.trim().trim_start_matches("listening on ").parse()?;
        Ok((shard, address))
    }

    pub(crate) fn pid(&self) -> u32 {
        self.process.id()
    }

    /// Places the decorations and fills the spawn regions.
    pub(crate) fn populate(&mut self) -> anyhow::Result<()> {
        for command in ["decorate", "initial_spawn"] {
            let console = self.process.stdin.as_mut().context("it was piped")?;
            writeln!(console, "{command}")?;
            self.wait_until_idle()?;
        }
        Ok(())
    }

    /// What the server has warned of.
    pub(crate) fn complaints(&self) -> anyhow::Result<Vec<String>> {
        let log = fs::read_to_string(self.root.path().join("log"))?;
        let is_grave = |line: &&str| {
            [" WARN ", " ERROR ", "error"]
                .iter()
                .any(|it| line.contains(it))
        };
        let lines = log.lines().filter(is_grave);
        Ok(lines.map(str::to_owned).collect())
    }

    fn wait_until_idle(&self) -> anyhow::Result<()> {
        const SPAN: Duration = Duration::from_secs(2);
        for _ in 0..60 {
            let mut meter = Meter::start(self.pid())?;
            thread::sleep(SPAN);
            if meter.read()?.cpu < SPAN / 20 {
                return Ok(());
            }
        }
        bail!("the server does not come to rest")
    }
}

impl Drop for Shard {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

/// Thousands of real hashes would take minutes. Only `admin`, whose password is guessed at, has one.
fn create_accounts(root: &Path, bots: usize) -> anyhow::Result<()> {
    let store = AccountStore::open(root)?;
    let cheap = Password::new(PASSWORD)?.worthless_hash();
    let names = (0..bots).map(account).chain([DEAF.to_owned()]);
    let admin = ("admin".to_owned(), Password::random().hash());
    for (name, hash) in names.map(|name| (name, cheap.clone())).chain([admin]) {
        let name = AccountName::new(&name)?;
        if store.find(&name)?.is_none() {
            store.create(&name, hash, AccessLevel::Regular)?;
        }
    }
    Ok(())
}

fn copy_folder(from: &Path, to: &Path) -> anyhow::Result<()> {
    for entry in WalkDir::new(from) {
        let entry = entry?;
        let copy = to.join(entry.path().strip_prefix(from)?);
        match entry.file_type().is_dir() {
            true => fs::create_dir_all(copy)?,
            false => drop(fs::copy(entry.path(), copy)?),
        }
    }
    Ok(())
}

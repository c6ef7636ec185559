//! `world`, `backup` and `restore`.

use std::fs::{self, File};
use std::io::{self, BufReader, BufWriter, ErrorKind};
use std::path::{self, Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, anyhow, ensure};
use moongate_admin::{Call, ControlClient};
use moongate_store::{
    AccountStore, BackupFile, ExportFile, Parts, Snapshot, Source, StoreCommand, StoreError,
    Tolerance, Verdict, WorldStore,
};

use crate::output::{Format, note, say};
use crate::{audit, content};

/// Count, verify, export, import or compact the stored world
#[derive(clap::Args)]
pub(crate) struct WorldArgs {
    #[command(subcommand)]
    action: Action,
}

#[derive(clap::Subcommand)]
enum Action {
    /// Count the accounts, mobiles and items
    Stats {
        #[arg(long, value_enum, default_value_t)]
        format: Format,
    },
    /// Check every checksum and record; exits with 1 unless all is clean
    Verify {
        /// Check this backup in place of the root's store
        backup: Option<PathBuf>,
    },
    /// Write the world and the accounts as JSON Lines
    Export {
        /// Where to [default: standard output]
        file: Option<PathBuf>,
        /// Leave out the accounts, which have password hashes
        #[arg(long)]
        without_accounts: bool,
    },
    /// Replace the world with an export, and keep the old store; the server must be stopped
    Import {
        /// The export, or `-` for standard input
        file: PathBuf,
        #[command(flatten)]
        force: Force,
    },
    /// Give the store's free space back to the disk; the server must be stopped
    Compact,
}

/// Write the world and the accounts to one private file, also while the server runs
#[derive(clap::Args)]
pub(crate) struct BackupArgs {
    /// A new file, or an earlier backup to replace
    file: PathBuf,
}

/// Replace the world and the accounts with a backup, and keep the old store; the server must be
/// stopped
#[derive(clap::Args)]
pub(crate) struct RestoreArgs {
    /// What `mgctl backup` wrote
    file: PathBuf,
    #[command(flatten)]
    force: Force,
}

#[derive(clap::Args)]
struct Force {
    /// Accept flaws with which the server still starts, such as an item without a place
    #[arg(long)]
    force: bool,
}

pub(crate) fn world(root: &Path, args: WorldArgs) -> anyhow::Result<ExitCode> {
    judged(match args.action {
        Action::Stats { format } => {
            let json = format == Format::Json;
            run(root, StoreCommand::Stats { json })
        }
        Action::Verify { backup: None } => run(root, StoreCommand::Verify),
        Action::Verify { backup: Some(file) } => verify_backup(&file),
        Action::Export {
            file,
            without_accounts,
        } => {
            let parts = if without_accounts {
                Parts::World
            } else {
                Parts::WorldAndAccounts
            };
            export(root, parts, file.as_deref().filter(|file| *file != "-"))
        }
        Action::Import { file, force } => import(root, &file, &force),
        Action::Compact => compact(root),
    })
}

pub(crate) fn backup(root: &Path, args: &BackupArgs) -> anyhow::Result<ExitCode> {
    let file = path::absolute(&args.file)?;
    refuse_to_replace_with_nothing(root, &file)?;
    judged(run(root, StoreCommand::Backup { file }))
}

pub(crate) fn restore(root: &Path, args: &RestoreArgs) -> anyhow::Result<ExitCode> {
    require_no_server(root, "restore a backup")?;
    let backup = BackupFile::open(&args.file).map_err(anyhow::Error::from);
    judged(backup.and_then(|backup| replace(root, backup, &args.force)))
}

/// Damage and flaws are a check that failed, not a call that was unusable.
fn judged(outcome: anyhow::Result<ExitCode>) -> anyhow::Result<ExitCode> {
    outcome.or_else(|error| {
        match error.downcast_ref() {
            Some(StoreError::Flawed(verdict)) => say(verdict)?,
            Some(StoreError::Damaged { .. } | StoreError::DamagedBackup { .. }) => {
                note(format_args!("error: {error}"));
            }
            _ => return Err(error),
        }
        Ok(ExitCode::FAILURE)
    })
}

fn run(root: &Path, command: StoreCommand) -> anyhow::Result<ExitCode> {
    let is_check = command == StoreCommand::Verify;
    let output = match ControlClient::find(root)? {
        Some(server) => match server.call(Call::Store(command))? {
            Err(findings) if is_check => return say(findings).map(|()| ExitCode::FAILURE),
            reply => reply.map_err(|refusal| anyhow!(refusal))?,
        },
        None => with_stores(root, |world, accounts| Ok(command.run(world, accounts)?))?,
    };
    say(output).map(|()| ExitCode::SUCCESS)
}

fn verify_backup(file: &Path) -> anyhow::Result<ExitCode> {
    let verdict = Verdict::on(BackupFile::open(file)?)?;
    say(&verdict)?;
    Ok(ExitCode::from(u8::from(!verdict.flaws.is_empty())))
}

fn export(root: &Path, parts: Parts, file: Option<&Path>) -> anyhow::Result<ExitCode> {
    file.map(|file| refuse_to_replace_with_nothing(root, file))
        .transpose()?;
    let Some(server) = ControlClient::find(root)? else {
        return with_stores(root, |world, accounts| {
            write_export(Snapshot::of(world, accounts)?, parts, file)
        });
    };
    // By way of a backup, so that a slow reader, such as a pager, holds up nothing in the server.
    let folder = path::absolute(root)?.join("private");
    let passing = tempfile::Builder::new()
        .prefix("export-")
        .tempfile_in(folder)?;
    let passing = passing.into_temp_path();
    let reply = server.call(Call::Store(StoreCommand::Backup {
        file: passing.to_path_buf(),
    }))?;
    reply.map_err(|refusal| anyhow!(refusal))?;
    write_export(BackupFile::open(&passing)?, parts, file)
}

fn write_export(
    source: impl Source,
    parts: Parts,
    file: Option<&Path>,
) -> anyhow::Result<ExitCode> {
    if let Some(file) = file {
        let counts = moongate_store::export_to_file(source, parts, file)?;
        say(format_args!("Exported {counts} to {}.", file.display()))?;
        return Ok(ExitCode::SUCCESS);
    }
    let mut out = BufWriter::new(io::stdout().lock());
    match moongate_store::export(source, parts, &mut out, Path::new("standard output")) {
        Err(StoreError::Disk { cause, .. }) if cause.kind() == ErrorKind::BrokenPipe => {}
        outcome => _ = outcome?,
    }
    Ok(ExitCode::SUCCESS)
}

fn import(root: &Path, file: &Path, force: &Force) -> anyhow::Result<ExitCode> {
    require_no_server(root, "import a world")?;
    if file == "-" {
        let export = ExportFile::new(io::stdin().lock(), Path::new("standard input"));
        return replace(root, export, force);
    }
    let input = File::open(file).with_context(|| format!("cannot read {}", file.display()))?;
    replace(root, ExportFile::new(BufReader::new(input), file), force)
}

fn replace(root: &Path, source: impl Source, force: &Force) -> anyhow::Result<ExitCode> {
    let tolerance = if force.force {
        Tolerance::Usable
    } else {
        Tolerance::CleanOnly
    };
    let origin = source.path().display().to_string();
    let replaced = match moongate_store::replace(root, source, tolerance) {
        Err(StoreError::Flawed(verdict)) => {
            say(&verdict)?;
            note(match verdict.is_fatal() {
                true => "Nothing was replaced: a server would not start on this world.",
                false => {
                    "Nothing was replaced. A server would start all the same; --force accepts it."
                }
            });
            return Ok(ExitCode::FAILURE);
        }
        outcome => outcome?,
    };
    audit::record(root, format!("replace the store with {origin}"));
    say(&replaced.verdict)?;
    say(match replaced.has_new_accounts {
        true => "It has replaced the root's world and accounts.",
        false => "It has replaced the root's world. The accounts are the root's own.",
    })?;
    if let Some(kept) = replaced.kept {
        say(format_args!(
            "What was replaced is kept in {}.",
            kept.display()
        ))?;
    }
    Ok(ExitCode::SUCCESS)
}

fn compact(root: &Path) -> anyhow::Result<ExitCode> {
    require_no_server(root, "compact the store")?;
    let size = || -> u64 {
        let files = [WorldStore::path(root), AccountStore::path(root)];
        files
            .iter()
            .flat_map(fs::metadata)
            .map(|file| file.len())
            .sum()
    };
    let before = size();
    with_stores(root, |world, accounts| {
        Ok(world.compact().and(accounts.compact())?)
    })?;
    say(format_args!(
        "Compacted the store from {before} to {} bytes.",
        size()
    ))?;
    Ok(ExitCode::SUCCESS)
}

/// A missing world store counts as an empty one, but only the server makes it.
fn with_stores<T>(
    root: &Path,
    work: impl FnOnce(&WorldStore, &AccountStore) -> anyhow::Result<T>,
) -> anyhow::Result<T> {
    content::source(root)?;
    let stand_in = WorldStore::is_missing(root)
        .then(tempfile::tempdir)
        .transpose()?;
    if stand_in.is_some() {
        note("The root has no world store; the server makes one when it first starts.");
    }
    let world = WorldStore::open(stand_in.as_ref().map_or(root, |folder| folder.path()))?;
    work(&world, &AccountStore::open(root)?)
}

fn refuse_to_replace_with_nothing(root: &Path, file: &Path) -> anyhow::Result<()> {
    ensure!(
        !(WorldStore::is_missing(root) && file.exists()),
        "there is no {}, and an empty world is not written over {}",
        WorldStore::path(root).display(),
        file.display()
    );
    Ok(())
}

fn require_no_server(root: &Path, action: &str) -> anyhow::Result<()> {
    content::source(root)?;
    ensure!(
        ControlClient::find(root)?.is_none(),
        "cannot {action} while a server is running on the root {}; \
         stop it first, as with `mgctl exec shutdown`",
        root.display()
    );
    Ok(())
}

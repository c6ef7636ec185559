use std::path::{Path, PathBuf};
use std::process::ExitCode;

use moongate_starter::{FileReport, InitError, Outcome, Upgrade, generated, shipped};
use similar::TextDiff;

use crate::content::{self, ClientArgs};
use crate::output::{counted, note, note_errors, say};

/// Create a root, or upgrade one without touching what you have edited
#[derive(clap::Args)]
pub(crate) struct Args {
    /// The root [default: as --root]
    dir: Option<PathBuf>,
    /// Write nothing; show what has changed in our version of each file
    #[arg(long)]
    diff: bool,
    /// Leave out the starter town and adventure, now and in later upgrades
    #[arg(long)]
    bare: bool,
}

pub(crate) fn run(root: &Path, args: Args) -> anyhow::Result<ExitCode> {
    let root = args.dir.as_deref().unwrap_or(root);
    // Client files that have gone are for `check` to report; they need not stop an upgrade.
    let client = ClientArgs::default().open(root).unwrap_or_default();
    let plan = if args.bare {
        Upgrade::plan_bare
    } else {
        Upgrade::plan
    };
    let upgrade = plan(root, &shipped(), content::tiles(client.as_ref()))?;
    let upgrade = upgrade.with_generated(generated())?;
    let upgrade = upgrade.with_generated([moongate_game::lua_definitions()])?;
    if args.diff {
        show_differences(upgrade.files())?;
        return Ok(ExitCode::SUCCESS);
    }
    match upgrade.apply() {
        Err(refusal @ InitError::WouldNotLoad) => {
            note_errors(upgrade.diagnostics());
            note(format_args!("error: {refusal}"));
            return Ok(ExitCode::FAILURE);
        }
        applied => applied?,
    }
    show_outcomes(root, upgrade.files())?;
    Ok(ExitCode::SUCCESS)
}

fn show_outcomes(root: &Path, files: &[FileReport]) -> anyhow::Result<()> {
    // A bare root would otherwise hear of its missing town at every upgrade.
    let files = Vec::from_iter(
        files
            .iter()
            .filter(|it| it.outcome != Outcome::Deleted || it.before != it.after),
    );
    if files
        .iter()
        .all(|file| file.outcome == Outcome::Created && file.left_out.is_empty())
    {
        return say(format_args!(
            "created {}: {}",
            root.display(),
            counted(files.len(), "file")
        ));
    }
    for file in files.iter().filter(|file| file.outcome != Outcome::Current) {
        say(describe(file))?;
    }
    match files
        .iter()
        .filter(|file| file.outcome.changes_file())
        .count()
    {
        0 => say(format_args!("{}: nothing to change", root.display())),
        count => say(format_args!(
            "{}: {} changed",
            root.display(),
            counted(count, "file")
        )),
    }
}

fn describe(file: &FileReport) -> String {
    let (word, reason) = match file.outcome {
        Outcome::Current => ("current", ""),
        Outcome::Created => ("created", ""),
        Outcome::Updated => ("updated", ""),
        Outcome::Removed => ("removed", ""),
        Outcome::Edited if file.before.is_none() => ("kept", " (yours; --diff shows ours)"),
        Outcome::Edited if file.before == file.after => ("kept", " (edited)"),
        Outcome::Edited => ("kept", " (edited; --diff shows what changed in ours)"),
        Outcome::Deleted => ("skipped", " (you deleted it)"),
        Outcome::Skipped => ("skipped", ""),
        Outcome::HeldBack => ("held", " (changing it would break this root; see --diff)"),
    };
    let line = format!("{word:<8} {}{reason}", file.path.escape_debug());
    match file.outcome {
        Outcome::Edited | Outcome::Deleted => line,
        _ if file.left_out.is_empty() => line,
        _ => format!("{line} (you define {})", file.left_out.join(", ")),
    }
}

fn show_differences(files: &[FileReport]) -> anyhow::Result<()> {
    let listed = |file: &&FileReport| !matches!(file.outcome, Outcome::Current | Outcome::Deleted);
    for file in files.iter().filter(listed) {
        if file.is_generated {
            say(format_args!("{}: will be generated anew", file.path))?;
            continue;
        }
        if file.before == file.after {
            say(format_args!("{}: ours has not changed", file.path))?;
            continue;
        }
        let [before, after] = [&file.before, &file.after].map(|text| text.as_deref().unwrap_or(""));
        let (old_name, new_name) = (format!("a/{}", file.path), format!("b/{}", file.path));
        let diff = TextDiff::from_lines(before, after);
        let diff = diff.unified_diff().header(&old_name, &new_name).to_string();
        say(diff.strip_suffix('\n').unwrap_or(&diff))?;
    }
    note("note: nothing was written; run `mgctl init` without --diff to upgrade");
    Ok(())
}

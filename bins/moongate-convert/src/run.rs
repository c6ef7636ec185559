//! What every command does around its reader: progress, the plan, the summary and the exit code.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use moongate_migrate::{Change, Conversion, Encoding, Error, Plan, Progress, Root};

/// More problems than this are counted, not shown.
const MAX_SHOWN: usize = 50;

#[derive(clap::Args)]
pub(crate) struct Run {
    /// The shard's folder
    #[arg(long, alias = "root-directory", value_name = "DIR", global = true)]
    #[arg(env = "MOONGATE_ROOT", default_value = "shard")]
    pub(crate) root: PathBuf,

    /// Convert, check and summarise, but write nothing
    #[arg(long, global = true)]
    pub(crate) dry_run: bool,

    /// Overwrite converted files that have been edited since
    #[arg(long, global = true)]
    force: bool,

    /// Write the report here too; a whole conversion has it in the root's `reports` folder
    #[arg(long, value_name = "FILE", global = true)]
    report: Option<PathBuf>,

    /// The encoding of source files without a byte order mark, such as windows-1252
    #[arg(long, value_name = "NAME", global = true, value_parser = encoding)]
    pub(crate) encoding: Option<&'static Encoding>,
}

impl Run {
    /// Has `read` make a conversion, and puts that in `root`. Returns the plan that was followed.
    pub(crate) fn convert(
        &self,
        root: &Root,
        read: impl FnOnce(Progress<'_>) -> Result<Conversion, Error>,
    ) -> Result<Plan, Error> {
        let style = ProgressStyle::with_template("{msg:24} [{bar:40}] {pos}/{len}");
        let bar = ProgressBar::new(1)
            .with_style(style.expect("the template is valid").progress_chars("=> "))
            .with_finish(ProgressFinish::AndClear);
        let progress = |doing: &str, done: usize, total: usize| {
            bar.set_message(doing.to_owned());
            bar.set_length(total as u64);
            bar.set_position(done as u64);
        };
        let conversion = read(&progress)?;
        progress("checking", 0, 2);
        let mut plan = Plan::new(root, conversion, self.force)?;
        if let Some(path) = &self.report {
            plan.report_to(path)?;
        }
        if !self.dry_run {
            progress("writing", 1, 2);
            plan.apply()?;
        }
        bar.finish_and_clear();
        self.tell(&plan);
        Ok(plan)
    }

    fn tell(&self, plan: &Plan) {
        let report_path = plan.report_path().filter(|_| !self.dry_run);
        if report_path.is_none() {
            let doubts = plan.report().doubts();
            show_some(doubts.iter().map(|doubt| format!("warning: {doubt}")));
        }
        show_some(
            plan.warnings()
                .iter()
                .map(|warning| warning.render(has_colour())),
        );
        say(plan.report().summary());
        for path in plan.kept() {
            say(format_args!("Kept as you left it: {}", path.escape_debug()));
        }
        let [created, updated, removed] =
            [Change::Created, Change::Updated, Change::Removed].map(|wanted| {
                plan.changes()
                    .filter(|(_, change)| *change == wanted)
                    .count()
            });
        let files = format!("{created} created, {updated} updated, {removed} removed");
        if self.dry_run {
            say(format_args!(
                "Dry run: nothing was written. Files that would be: {files}."
            ));
        } else {
            say(format_args!("Files: {files}."));
        }
        if let Some(path) = report_path {
            say(format_args!("Report: {}", path.display()));
        }
    }
}

pub(crate) fn exit_code(result: Result<(), Error>) -> ExitCode {
    let Err(error) = result else {
        return ExitCode::SUCCESS;
    };
    if let Error::WouldNotLoad(errors) = &error {
        note("Verification failed:");
        show_some(errors.iter().map(|error| error.render(has_colour())));
        note(format_args!("error: {error}"));
        return ExitCode::FAILURE;
    }
    note(format_args!("error: {:#}", anyhow::Error::from(error)));
    ExitCode::from(2)
}

/// Prints a result. A reader that has gone, as `head` does, is no failure.
pub(crate) fn say(line: impl Display) {
    let _ = writeln!(io::stdout(), "{line}");
}

fn note(line: impl Display) {
    let _ = writeln!(io::stderr(), "{line}");
}

fn show_some(problems: impl ExactSizeIterator<Item = String>) {
    let more = problems.len().saturating_sub(MAX_SHOWN);
    problems.take(MAX_SHOWN).for_each(note);
    if more > 0 {
        note(format_args!("... and {more} more"));
    }
}

fn has_colour() -> bool {
    io::stderr().is_terminal() && std::env::var_os("NO_COLOR").is_none()
}

fn encoding(name: &str) -> Result<&'static Encoding, String> {
    Encoding::for_label_no_replacement(name.as_bytes())
        .ok_or_else(|| "try utf-8 or windows-1252".to_owned())
}

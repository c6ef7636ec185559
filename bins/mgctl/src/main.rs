//! `mgctl`: argument parsing, wiring and printing, one module for each command.
//!
//! A command returns its exit code, 0 or 1. An `Err` means that the call or its input was
//! unusable, and exits with 2.

mod account;
mod audit;
mod book;
mod check;
mod completions;
mod content;
mod doctor;
mod exec;
mod init;
mod lint;
mod output;
mod play;
mod roll;
mod show;
mod store;
mod test;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::output::note;

/// Creates, checks and manages a Moongate shard.
#[derive(Parser)]
#[command(name = "mgctl", version)]
struct Cli {
    /// The shard's folder
    #[arg(long, alias = "root-directory", value_name = "DIR", global = true)]
    #[arg(env = "MOONGATE_ROOT", default_value = "shard")]
    root: PathBuf,

    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Init(init::Args),
    Check(check::Args),
    Lint(lint::Args),
    Test(test::Args),
    Play(play::Args),
    Show(show::Args),
    Roll(roll::Args),
    Book(book::Args),
    Account(account::Args),
    Exec(exec::Args),
    World(store::WorldArgs),
    Backup(store::BackupArgs),
    Restore(store::RestoreArgs),
    Doctor(doctor::Args),
    Completions(completions::Args),
}

fn main() -> ExitCode {
    let Cli { root, command } = Cli::parse();
    let result = match command {
        Command::Init(args) => init::run(&root, args),
        Command::Check(args) => check::run(&root, args),
        Command::Lint(args) => lint::run(&root, args),
        Command::Test(args) => test::run(&root, args),
        Command::Play(args) => play::run(args),
        Command::Show(args) => show::run(&root, args),
        Command::Roll(args) => roll::run(&root, args),
        Command::Book(args) => book::run(&root, args),
        Command::Account(args) => account::run(&root, args),
        Command::Exec(args) => exec::run(&root, args),
        Command::World(args) => store::world(&root, args),
        Command::Backup(args) => store::backup(&root, &args),
        Command::Restore(args) => store::restore(&root, &args),
        Command::Doctor(args) => doctor::run(&root, args),
        Command::Completions(args) => completions::run(args),
    };
    result.unwrap_or_else(|error| {
        note(format_args!("error: {error:#}"));
        ExitCode::from(2)
    })
}

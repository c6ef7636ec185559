//! `moongate-convert`: argument parsing, wiring and printing, one module for each source.
//!
//! It exits with 1 if the result would not load, and with 2 if the call or its input was unusable.

mod modernuo;
mod run;
mod uox;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

/// Migrates UOX3 and ModernUO content into a Moongate root.
///
/// Saved worlds, accounts and JavaScript do not migrate.
#[derive(Parser)]
#[command(name = "moongate-convert", version)]
struct Cli {
    #[command(flatten)]
    run: run::Run,

    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Uox(Box<uox::Args>),
    UoxSpells(uox::SpellArgs),
    #[command(flatten)]
    ModernUo(modernuo::Command),
}

fn main() -> ExitCode {
    let Cli { run, command } = Cli::parse();
    let result = match command {
        Command::Uox(args) => args.run(&run),
        Command::UoxSpells(args) => args.run(&run),
        Command::ModernUo(command) => modernuo::run(command, &run),
    };
    run::exit_code(result)
}

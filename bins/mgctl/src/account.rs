use std::io::{self, BufRead, IsTerminal, Read};
use std::path::Path;
use std::process::ExitCode;

use anyhow::{Context, anyhow};
use moongate_admin::{Call, ControlClient};
use moongate_shard::describe_account_command;
use moongate_store::{AccountCommand, AccountStore};

use crate::output::{note, say};
use crate::{audit, content};

/// Far more than a password may have, so that a long one is refused rather than cut.
const MAX_LINE_BYTES: u64 = 1024;

/// Manage accounts, through the server if it is running
#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(subcommand)]
    action: Action,
}

#[derive(clap::Subcommand)]
enum Action {
    /// Create an account
    Create {
        name: String,
        #[command(flatten)]
        password: PasswordArgs,
        /// regular, game_master or administrator [default: regular]
        #[arg(long)]
        level: Option<String>,
    },
    /// List the accounts, with their levels and bans
    List,
    /// Give an account a new password
    Password {
        name: String,
        #[command(flatten)]
        password: PasswordArgs,
    },
    /// Change what an account may do
    Level {
        name: String,
        /// regular, game_master or administrator
        level: String,
    },
    /// Keep an account out, and disconnect its player
    Ban { name: String },
    /// Let a banned account in again
    Unban { name: String },
}

#[derive(clap::Args)]
struct PasswordArgs {
    /// Read the password from the first line of standard input
    #[arg(long, required = true)]
    password_stdin: bool,
}

pub(crate) fn run(root: &Path, args: Args) -> anyhow::Result<ExitCode> {
    content::source(root)?;
    let command = match args.action {
        Action::Create { name, level, .. } => AccountCommand::Create {
            name,
            password: read_password()?,
            level,
        },
        Action::List => AccountCommand::List,
        Action::Password { name, .. } => AccountCommand::Password {
            name,
            password: read_password()?,
        },
        Action::Level { name, level } => AccountCommand::Level { name, level },
        Action::Ban { name } => AccountCommand::Ban { name },
        Action::Unban { name } => AccountCommand::Unban { name },
    };
    let output = match ControlClient::find(root)? {
        Some(server) => {
            let reply = server.call(Call::Account(command))?;
            reply.map_err(|refusal| anyhow!(refusal))?
        }
        None => {
            let outcome = command.run(&AccountStore::open(root)?)?;
            if command != AccountCommand::List {
                audit::record(root, describe_account_command(&command));
            }
            outcome.to_string()
        }
    };
    say(output)?;
    Ok(ExitCode::SUCCESS)
}

pub(crate) fn read_password() -> anyhow::Result<String> {
    if io::stdin().is_terminal() {
        note("Type the password, which will show, and press Enter:");
    }
    let mut line = String::new();
    let mut input = io::stdin().lock().take(MAX_LINE_BYTES);
    let read = input.read_line(&mut line);
    read.context("cannot read the password from standard input")?;
    let password = line.trim_start_matches('\u{FEFF}');
    Ok(password.trim_end_matches(['\r', '\n']).to_owned())
}

//! What staff can do to accounts, and what they are told, whichever way they ask.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::accounts::{Account, AccountError, AccountStore};
use crate::credentials::{AccountName, Password};

/// A request as it was typed. Its JSON form is part of the control endpoint's contract.
///
/// It has no `Debug`, which keeps passwords out of logs.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "operation", rename_all = "snake_case", deny_unknown_fields)]
pub enum AccountCommand {
    Create {
        name: String,
        password: String,
        level: Option<String>,
    },
    List,
    Password {
        name: String,
        password: String,
    },
    Level {
        name: String,
        level: String,
    },
    Ban {
        name: String,
    },
    Unban {
        name: String,
    },
}

impl AccountCommand {
    pub const USAGE: &str = "\
account create NAME PASSWORD [LEVEL]
account list
account password NAME PASSWORD
account level NAME LEVEL
account ban NAME
account unban NAME";

    /// Reads the words after `account`. The name of an existing account may be several words.
    pub fn from_words(words: &[String]) -> Option<Self> {
        let (verb, rest) = words.split_first()?;
        Some(match (verb.to_lowercase().as_str(), rest) {
            ("create", [name, password, level @ ..]) if level.len() <= 1 => Self::Create {
                name: name.clone(),
                password: password.clone(),
                level: level.first().cloned(),
            },
            ("list", []) => Self::List,
            ("password", [name @ .., password]) if !name.is_empty() => Self::Password {
                name: name.join(" "),
                password: password.clone(),
            },
            ("level", [name @ .., level]) if !name.is_empty() => Self::Level {
                name: name.join(" "),
                level: level.clone(),
            },
            ("ban", [_, ..]) => Self::Ban {
                name: rest.join(" "),
            },
            ("unban", [_, ..]) => Self::Unban {
                name: rest.join(" "),
            },
            _ => return None,
        })
    }

    /// Carries it out. This blocks on the disk, and on hashing if there is a password.
    pub fn run(&self, store: &AccountStore) -> Result<AccountOutcome, AccountError> {
        use AccountOutcome::{Banned, Created, LevelSet, Listed, PasswordSet, Unbanned};

        Ok(match self {
            Self::Create {
                name,
                password,
                level,
            } => {
                let name = AccountName::new(name)?;
                let level = level.as_deref().map(str::parse).transpose()?;
                let hash = Password::new(password)?.hash();
                Created(store.create(&name, hash, level.unwrap_or_default())?)
            }
            Self::List => Listed(store.list()?),
            Self::Password { name, password } => {
                let name = AccountName::new(name)?;
                PasswordSet(store.set_password(&name, Password::new(password)?.hash())?)
            }
            Self::Level { name, level } => {
                LevelSet(store.set_level(&AccountName::new(name)?, level.parse()?)?)
            }
            Self::Ban { name } => Banned(store.set_banned(&AccountName::new(name)?, true)?),
            Self::Unban { name } => Unbanned(store.set_banned(&AccountName::new(name)?, false)?),
        })
    }
}

/// What a command did. It displays as the text for whoever gave the command.
#[derive(Debug)]
pub enum AccountOutcome {
    Created(Account),
    Listed(Vec<Account>),
    PasswordSet(Account),
    LevelSet(Account),
    Banned(Account),
    Unbanned(Account),
}

impl fmt::Display for AccountOutcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Created(Account { name, level, .. }) => {
                write!(f, "Created the account {name} ({level}).")
            }
            Self::Listed(accounts) => list(accounts, f),
            Self::PasswordSet(account) => write!(f, "{} has a new password.", account.name),
            Self::LevelSet(Account { name, level, .. }) => {
                write!(f, "{name} now has the level {level}.")
            }
            Self::Banned(account) => write!(f, "{} is banned.", account.name),
            Self::Unbanned(account) => write!(f, "{} is no longer banned.", account.name),
        }
    }
}

fn list(accounts: &[Account], f: &mut fmt::Formatter<'_>) -> fmt::Result {
    let widths = accounts.iter().map(|account| account.name.chars().count());
    let Some(width) = widths.max() else {
        return f.write_str("There are no accounts.");
    };
    for (index, account) in accounts.iter().enumerate() {
        let break_before = if index == 0 { "" } else { "\n" };
        let Account { name, level, .. } = account;
        let ban = if account.banned { " (banned)" } else { "" };
        write!(f, "{break_before}{name:width$}  {level}{ban}")?;
    }
    Ok(())
}

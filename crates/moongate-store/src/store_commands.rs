//! What can be done to the stores while a server has them open, and what the asker is told.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use crate::stats::Stats;
use crate::{AccountStore, Snapshot, StoreError, Verdict, WorldStore, write_backup};

/// Its JSON form is part of the control endpoint's contract.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "operation", rename_all = "snake_case", deny_unknown_fields)]
pub enum StoreCommand {
    Stats {
        #[serde(default)]
        json: bool,
    },
    Verify,
    Backup {
        file: PathBuf,
    },
}

impl StoreCommand {
    /// Carries it out on the last commit. It blocks for as long as reading the world takes.
    ///
    /// Other threads may commit meanwhile, but must not run another command on these stores.
    pub fn run(&self, world: &WorldStore, accounts: &AccountStore) -> Result<String, StoreError> {
        let _reading = world.begin_reading();
        let snapshot = || Snapshot::of(world, accounts);
        match self {
            Self::Stats { json: false } => Ok(Stats::of(snapshot()?)?.to_string()),
            Self::Stats { json: true } => {
                let json = serde_json::to_string_pretty(&Stats::of(snapshot()?)?);
                Ok(json.expect("figures under text keys serialise"))
            }
            Self::Verify => {
                world.file().check()?;
                accounts.file().check()?;
                match Verdict::on(snapshot()?)? {
                    clean if clean.flaws.is_empty() => Ok(clean.to_string()),
                    flawed => Err(StoreError::Flawed(flawed)),
                }
            }
            Self::Backup { file } => {
                let counts = write_backup(snapshot()?, file)?;
                Ok(format!("Backed up {counts} to {}.", file.display()))
            }
        }
    }
}

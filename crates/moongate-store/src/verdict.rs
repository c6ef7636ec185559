//! What is wrong with a shard's records, if anything.

use std::fmt;

use moongate_world::{AccountId, Audit, Flaw};

use crate::entry::{Content, Counts, Source, counted};
use crate::error::StoreError;

const MAX_SHOWN: usize = 50;

/// It displays as the report of `mgctl world verify`.
#[derive(Debug)]
pub struct Verdict {
    pub counts: Counts,
    pub flaws: Vec<Flaw>,
}

impl Verdict {
    pub fn on(source: impl Source) -> Result<Self, StoreError> {
        let mut judge = Judge::default();
        source.each(&mut |entry| {
            judge.add(entry.content);
            Ok(())
        })?;
        Ok(judge.verdict())
    }

    /// Whether a server would refuse to start on the records.
    pub fn is_fatal(&self) -> bool {
        self.flaws.iter().any(|flaw| flaw.is_fatal)
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.flaws.is_empty() {
            return write!(f, "The world is clean: {}.", self.counts);
        }
        for flaw in self.flaws.iter().take(MAX_SHOWN) {
            writeln!(f, "{flaw}")?;
        }
        if let Some(more @ 1..) = self.flaws.len().checked_sub(MAX_SHOWN) {
            writeln!(f, "... and {more} more")?;
        }
        let flaws = counted(self.flaws.len() as u64, "flaw");
        write!(f, "The world has {flaws} in {}.", self.counts)
    }
}

#[derive(Default)]
pub(crate) struct Judge {
    pub(crate) counts: Counts,
    audit: Audit,
}

impl Judge {
    pub(crate) fn add(&mut self, content: Content) {
        self.counts.add(&content);
        match content {
            Content::World(record) => self.audit.add(record),
            Content::Account(account) => self.audit.add_account(AccountId(account.id)),
        }
    }

    pub(crate) fn verdict(self) -> Verdict {
        Verdict {
            counts: self.counts,
            flaws: self.audit.finish(),
        }
    }
}

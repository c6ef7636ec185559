//! Random play, honest and not, with a crash possible after any action, and a checker that proves
//! that nothing is doubled or lost.
//!
//! The checker shares no code with the game's rules. Its [`Ledger`] reads each commit as the disk
//! would. Whatever a commit makes or destroys must be covered by a [`Warrant`], which is written
//! from what a player asked for and from the simulation's own tables of prices and rewards.

mod action;
mod audit;
mod choosing;
mod entry;
mod feats;
mod ledger;
mod lives;
mod notary;
mod performing;
mod root;
mod spells;
mod town;
mod upsets;
mod warrant;

use std::any::Any;
use std::collections::{BTreeMap, VecDeque};
use std::fmt;
use std::panic::{AssertUnwindSafe, catch_unwind};

pub use feats::Feat;
pub use ledger::Ledger;
pub use warrant::Warrant;

use self::action::Action;
use self::town::Town;

/// How many of the last actions a [`Fault`] shows.
const HISTORY: usize = 24;

/// One run. The same trial always gives the same report.
#[derive(Clone, Copy, Debug)]
pub struct Trial {
    pub seed: u64,
    pub actions: u64,
    /// From 2 to 26.
    pub players: usize,
    /// About one action in so many is a crash, a restart or a reload.
    pub upset_every: u32,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Report {
    /// How often each thing really happened.
    pub feats: BTreeMap<Feat, u64>,
    /// Each time that a client showed what was not so. That loses nothing, so the run goes on.
    pub glitches: Vec<String>,
    pub commits: u64,
    /// Of every byte that a client was sent and every record that was stored.
    pub digest: u64,
}

#[derive(Clone, Debug)]
pub struct Fault {
    pub seed: u64,
    /// The number of the action after which it was found, from 1.
    pub action: u64,
    pub finding: String,
    history: Vec<String>,
}

/// What the checker objects to, if anything.
pub type Checked<T = ()> = Result<T, String>;

impl Trial {
    /// A panic of the game is a fault like any other.
    pub fn run(self) -> Result<Report, Fault> {
        let mut history = VecDeque::new();
        let outcome = catch_unwind(AssertUnwindSafe(|| self.play(&mut history)));
        let outcome = outcome.unwrap_or_else(|panic| Err(format!("a panic: {}", text(&*panic))));
        let line = |(number, player, action): &(u64, usize, Action)| {
            format!("{number:>9} {} {action:x?}", town::name(*player))
        };
        outcome.map_err(|finding| Fault {
            seed: self.seed,
            action: history.back().map_or(0, |(number, ..)| *number),
            finding,
            history: history.iter().map(line).collect(),
        })
    }

    fn play(self, history: &mut VecDeque<(u64, usize, Action)>) -> Checked<Report> {
        let mut town = Town::found(self)?;
        for number in 1..=self.actions {
            town.actions = number;
            let (player, action) = town.choose();
            if history.len() == HISTORY {
                history.pop_front();
            }
            history.push_back((number, player, action.clone()));
            town.perform(player, action)?;
            town.move_on(player)?;
        }
        town.conclude()
    }
}

impl Report {
    /// What never happened, and so was not put to the test.
    pub fn untried(&self) -> Vec<Feat> {
        let all = Feat::ALL.iter().copied();
        all.filter(|it| !self.feats.contains_key(it)).collect()
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (seed, action) = (self.seed, self.action);
        writeln!(f, "seed {seed}, action {action}: {}", self.finding)?;
        write!(f, "the last actions:\n{}", self.history.join("\n"))
    }
}

impl std::error::Error for Fault {}

fn text(panic: &(dyn Any + Send)) -> &str {
    let owned = panic.downcast_ref::<String>().map(String::as_str);
    owned
        .or_else(|| panic.downcast_ref::<&str>().copied())
        .unwrap_or("without a message")
}

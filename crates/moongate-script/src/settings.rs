use std::time::Duration;

/// The budgets and limits that scripts run under, and the seed of `math.random`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Settings {
    /// The file that runs before all others.
    pub bootstrap_file: String,
    /// The seed of `math.random`.
    pub seed: u64,
    /// Instructions for one call, or for its stretch between two waits.
    pub max_instructions_per_resume: u64,
    /// Instructions for the top level of one file.
    pub max_instructions_per_chunk: u64,
    /// Instructions between two looks at the budget.
    pub hook_interval: u32,
    /// Bytes in one string.
    pub max_string_length: usize,
    /// Bytes that all scripts together may keep.
    pub max_memory: usize,
    /// Timers pending at once.
    pub max_timers: usize,
    /// Calls parked in `wait` at once.
    pub max_waits: usize,
    /// Event subscriptions at once.
    pub max_subscriptions: usize,
    /// Functions of one file that the host and the game hold at once.
    pub max_callbacks: usize,
    /// Shorter waits and timers are lengthened to this.
    pub min_interval: Duration,
    /// How many calls deep one call's consequences may go.
    pub max_chain_depth: u32,
    /// How many calls one call may bring about in all.
    pub max_chain_calls: u32,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            bootstrap_file: "init.lua".to_owned(),
            seed: 0,
            max_instructions_per_resume: 150_000,
            max_instructions_per_chunk: 10_000_000,
            hook_interval: 1_000,
            max_string_length: 16 << 20,
            max_memory: 256 << 20,
            max_timers: 50_000,
            max_waits: 50_000,
            max_subscriptions: 1_000,
            max_callbacks: 100_000,
            min_interval: Duration::from_millis(10),
            max_chain_depth: 32,
            max_chain_calls: 10_000,
        }
    }
}

impl Settings {
    pub(crate) fn validate(&self) -> Result<(), SetupError> {
        let smaller_budget = self
            .max_instructions_per_resume
            .min(self.max_instructions_per_chunk);
        let problem = if !(1..=smaller_budget).contains(&self.hook_interval.into()) {
            "`hook_interval` must be at least 1 and at most either instruction budget"
        } else if self.max_memory < 1 << 20 {
            "scripts need at least 1 MiB of memory"
        } else if self.max_string_length < 1 << 10 {
            "`max_string_length` must be at least 1024"
        } else if self.min_interval.is_zero() {
            "the shortest interval must be above zero"
        } else {
            return Ok(());
        };
        Err(SetupError(problem.to_owned()))
    }
}

/// Why a host could not be made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("cannot set up Lua: {0}")]
pub struct SetupError(String);

impl From<mlua::Error> for SetupError {
    fn from(error: mlua::Error) -> Self {
        Self(error.to_string())
    }
}

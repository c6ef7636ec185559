//! The states that a bot's things have been in since the server started.

use std::time::Instant;

use anyhow::Context;

/// Coins by where they are, the tokens on the ground, and how far east a walker stands.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct State {
    pub(super) pack: u32,
    pub(super) bag: u32,
    pub(super) ground: u32,
    pub(super) cursor: u32,
    pub(super) tokens: u32,
    pub(super) x: u16,
}

/// Oldest first, each with the time at which the server confirmed it.
#[derive(Default)]
pub(super) struct Ledger(Vec<(State, Option<Instant>)>);

impl Ledger {
    /// A start empties the cursor, into any of three places.
    pub(super) fn starting_from(stored: State) -> Self {
        let (emptied, held) = (
            State {
                cursor: 0,
                ..stored
            },
            stored.cursor,
        );
        let states = [
            stored,
            State {
                pack: stored.pack + held,
                ..emptied
            },
            State {
                bag: stored.bag + held,
                ..emptied
            },
            State {
                ground: stored.ground + held,
                ..emptied
            },
        ];
        Self(states.map(|state| (state, None)).into())
    }

    /// Goes on from the one of the starting states that the client sees.
    pub(super) fn resume(&mut self, is_seen: impl Fn(&State) -> bool) -> anyhow::Result<()> {
        let mut states = self.0.iter().map(|(state, _)| *state);
        let seen = states.find(|state| state.cursor == 0 && is_seen(state));
        let seen = seen.with_context(|| format!("the server does not show {:?}", self.0[0].0))?;
        self.0 = vec![self.0[0], (seen, None)];
        Ok(())
    }

    pub(super) fn latest(&self) -> State {
        self.0.last().map(|(state, _)| *state).unwrap_or_default()
    }

    /// Call it before the request is sent, since the store may have it before the client hears.
    pub(super) fn expect(&mut self, change: impl FnOnce(&mut State)) {
        let mut state = self.latest();
        change(&mut state);
        self.0.push((state, None));
    }

    pub(super) fn confirm(&mut self) {
        if let Some((_, confirmed)) = self.0.last_mut() {
            *confirmed = Some(Instant::now());
        }
    }

    pub(super) fn confirmed_changes(&self) -> usize {
        self.0
            .iter()
            .filter(|(_, confirmed)| confirmed.is_some())
            .count()
    }

    /// When the first change after `stored` was confirmed. It fails if there was no such state.
    pub(super) fn first_loss(&self, stored: State) -> anyhow::Result<Option<Instant>> {
        let at = self.0.iter().rposition(|(state, _)| *state == stored);
        let latest = self.latest();
        let at = at.with_context(|| format!("{stored:?} never was; the latest is {latest:?}"))?;
        Ok(self.0[at + 1..]
            .iter()
            .find_map(|(_, confirmed)| *confirmed))
    }
}

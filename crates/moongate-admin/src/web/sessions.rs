//! Who is logged in. Sessions live in memory, so a restart ends them all.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use moongate_shard::Demotion;
use moongate_store::Account;
use tokio::sync::broadcast::Receiver;
use tokio::sync::broadcast::error::TryRecvError;

use crate::secret::Secret;

const IDLE_TIME: Duration = Duration::from_hours(2);
const LIFETIME: Duration = Duration::from_hours(12);
/// Past it, the one that has been idle longest ends.
const MAX_PER_ACCOUNT: usize = 8;

pub(super) struct Sessions {
    by_key: HashMap<String, Session>,
    /// A ban that is lifted again before the next request ends a session too.
    demotions: Receiver<Demotion>,
}

struct Session {
    /// As it was at the last request.
    account: Account,
    csrf: Secret,
    began: Instant,
    used: Instant,
}

impl Sessions {
    pub(super) fn new(demotions: Receiver<Demotion>) -> Self {
        Self {
            by_key: HashMap::new(),
            demotions,
        }
    }

    /// Gives the key for the cookie.
    pub(super) fn begin(&mut self, account: Account, now: Instant) -> Secret {
        self.sweep(now);
        let own = (self.by_key.iter()).filter(|(_, session)| session.account.id == account.id);
        if own.clone().count() >= MAX_PER_ACCOUNT
            && let Some(idlest) = own.min_by_key(|it| it.1.used).map(|it| it.0.clone())
        {
            self.end(&idlest);
        }
        let session = Session {
            account,
            csrf: Secret::random(),
            began: now,
            used: now,
        };
        let key = Secret::random();
        self.by_key.insert(key.reveal().to_owned(), session);
        key
    }

    pub(super) fn account_name(&mut self, key: &str, now: Instant) -> Option<String> {
        self.sweep(now);
        Some(self.by_key.get(key)?.account.name.clone())
    }

    /// Gives the token for forms, or ends the session if `current` no longer warrants it.
    pub(super) fn confirm(
        &mut self,
        key: &str,
        current: &Account,
        used_at: Option<Instant>,
    ) -> Option<Secret> {
        let session = self.by_key.get_mut(key)?;
        let known = &mut session.account;
        if current.banned || current.password != known.password || current.level < known.level {
            self.end(key);
            return None;
        }
        known.level = current.level;
        session.used = used_at.unwrap_or(session.used);
        Some(session.csrf.clone())
    }

    pub(super) fn end(&mut self, key: &str) {
        self.by_key.remove(key);
    }

    fn sweep(&mut self, now: Instant) {
        loop {
            match self.demotions.try_recv() {
                Ok((id, level)) => {
                    (self.by_key).retain(|_, it| it.account.id != id || it.account.level <= level);
                }
                Err(TryRecvError::Lagged(_)) => self.by_key.clear(),
                Err(TryRecvError::Empty | TryRecvError::Closed) => break,
            }
        }
        (self.by_key).retain(|_, it| now - it.used < IDLE_TIME && now - it.began < LIFETIME);
    }
}

#[cfg(test)]
mod tests {
    use moongate_store::Password;
    use moongate_values::AccessLevel;
    use moongate_world::AccountId;
    use tokio::sync::broadcast;

    use super::*;

    fn ann() -> Account {
        Account {
            id: AccountId(1),
            name: "ann".into(),
            password: Password::random().worthless_hash(),
            level: AccessLevel::GameMaster,
            banned: false,
        }
    }

    #[test]
    fn a_session_ends_when_idle_and_after_twelve_hours_however_busy() {
        let (start, ann) = (Instant::now(), ann());
        for (is_used, hours) in [(false, 2), (true, 12)] {
            let mut sessions = Sessions::new(broadcast::channel(1).1);
            let key = sessions.begin(ann.clone(), start);
            let ended = (1..24).find(|hour| {
                let now = start + Duration::from_hours(*hour);
                let is_gone = sessions.account_name(key.reveal(), now).is_none();
                sessions.confirm(key.reveal(), &ann, is_used.then_some(now));
                is_gone
            });
            assert_eq!(ended, Some(hours));
        }
    }

    #[test]
    fn a_ninth_session_ends_the_first() {
        let (start, mut sessions) = (Instant::now(), Sessions::new(broadcast::channel(1).1));
        let keys: Vec<_> = (0..9)
            .map(|second| sessions.begin(ann(), start + Duration::from_secs(second)))
            .collect();
        let lives = |key: &Secret| sessions.by_key.contains_key(key.reveal());
        assert!(!lives(&keys[0]) && keys[1..].iter().all(lives));
    }
}

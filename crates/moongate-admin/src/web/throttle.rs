//! Limits on failed log-ins, for each address and for each account name.

use std::collections::{HashMap, VecDeque};
use std::net::IpAddr;
use std::time::{Duration, Instant};

use moongate_shard::subscriber;

/// So many failures at once, and then one for each interval.
const BURST: u32 = 10;
const INTERVAL: Duration = Duration::from_secs(30);
/// Past it, newcomers wait: forgetting anyone would give them new attempts.
const MAX_TRACKED: usize = 20_000;
const MAX_FAMILIAR: usize = 1000;

#[derive(Default)]
pub(super) struct Throttle {
    /// When all of an allowance is back.
    full_at: HashMap<Key, Instant>,
    /// Where accounts have logged in from. Strangers who guess at a name cannot lock those out.
    familiar: VecDeque<(String, IpAddr)>,
}

#[derive(Clone, PartialEq, Eq, Hash)]
enum Key {
    Address(IpAddr),
    Name(String),
}

/// It counts as failed from the start, so that many at once get no further than one by one.
pub(super) struct Attempt {
    origin: (String, IpAddr),
    charged: Vec<Key>,
}

impl Throttle {
    /// Fails with the time to wait.
    pub(super) fn begin(
        &mut self,
        name: &str,
        address: IpAddr,
        now: Instant,
    ) -> Result<Attempt, Duration> {
        let name: String = name.trim().to_lowercase().chars().take(64).collect();
        let origin = (name.clone(), subscriber(address));
        let mut charged = vec![Key::Address(origin.1)];
        if !self.familiar.contains(&origin) {
            charged.push(Key::Name(name));
            if self.full_at.len() >= MAX_TRACKED {
                self.full_at.retain(|_, full_at| *full_at > now);
            }
            if self.full_at.len() >= MAX_TRACKED {
                return Err(INTERVAL);
            }
        }
        let used = charged.iter().filter_map(|key| self.full_at.get(key)).max();
        let wait = used.map_or(Duration::ZERO, |full_at| *full_at - now);
        let wait = wait.saturating_sub(INTERVAL * (BURST - 1));
        if !wait.is_zero() {
            return Err(wait);
        }
        for key in &charged {
            let full_at = self.full_at.entry(key.clone()).or_insert(now);
            *full_at = now.max(*full_at) + INTERVAL;
        }
        Ok(Attempt { origin, charged })
    }

    pub(super) fn succeed(&mut self, attempt: Attempt) {
        for key in attempt.charged {
            self.full_at.entry(key).and_modify(|it| *it -= INTERVAL);
        }
        self.familiar.retain(|origin| *origin != attempt.origin);
        self.familiar.push_front(attempt.origin);
        self.familiar.truncate(MAX_FAMILIAR);
    }
}

#[cfg(test)]
mod tests {
    use std::net::Ipv4Addr;

    use super::*;

    fn host(number: u32) -> IpAddr {
        Ipv4Addr::from_bits(number).into()
    }

    #[test]
    fn one_subscriber_gets_ten_guesses_and_then_two_a_minute() {
        let (mut throttle, start) = (Throttle::default(), Instant::now());
        let mut guess = |number: u32, second| {
            let address = format!("2001:db8::{number}").parse().unwrap();
            let now = start + Duration::from_secs(second);
            throttle.begin(&format!("name{number}"), address, now).err()
        };
        assert!((0..10).all(|number| guess(number, 0).is_none()));
        assert_eq!(guess(10, 5), Some(Duration::from_secs(25)));
        assert_eq!(guess(11, 30), None);
        assert_eq!(guess(12, 30), Some(INTERVAL));
    }

    #[test]
    fn guesses_at_a_name_from_all_over_do_not_lock_its_owner_out() {
        let (mut throttle, now) = (Throttle::default(), Instant::now());
        for _ in 0..20 {
            let attempt = throttle.begin("Ann", host(0), now).unwrap();
            throttle.succeed(attempt);
        }
        let guesses = (1..50).filter(|it| throttle.begin(" ANN", host(*it), now).is_ok());
        assert_eq!(guesses.count(), 10);
        assert!(throttle.begin("ann", host(0), now).is_ok());
    }

    #[test]
    fn the_table_stays_bounded() {
        let (mut throttle, now) = (Throttle::default(), Instant::now());
        let mut guess = |it: u32, now| throttle.begin(&it.to_string(), host(it), now).is_ok();
        assert_eq!((0..10_005).filter(|it| guess(*it, now)).count(), 10_000);
        assert!(guess(20_000, now + INTERVAL));
    }
}

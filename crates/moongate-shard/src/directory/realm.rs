//! A realm's part: it holds its lease, takes passes, and hears of changes to accounts.

use std::net::SocketAddrV4;
use std::time::{Duration, Instant};

use moongate_game::{Input, Listing, Pass, Realm};
use moongate_protocol::RelayKey;
use moongate_templates::Settings;
use redis::RedisResult;

use super::Fault;
use super::ledger::Ledger;

pub(crate) struct RealmNode {
    id: String,
    address: SocketAddrV4,
    /// `None` until the game runs.
    listing: Option<Listing>,
    heartbeat: Duration,
    lease: Duration,
    next_heartbeat: Instant,
    last_news: Option<String>,
}

impl RealmNode {
    pub(crate) fn new(settings: &Settings, address: SocketAddrV4) -> Self {
        let keys = &settings.realm_directory;
        let id = Some(keys.realm_id.as_str()).filter(|id| !id.is_empty());
        Self {
            id: id.unwrap_or(settings.realm_name()).to_owned(),
            address,
            listing: None,
            heartbeat: Duration::from_secs(keys.heartbeat_interval_seconds.into()),
            lease: Duration::from_secs(keys.lease_duration_seconds.into()),
            next_heartbeat: Instant::now(),
            last_news: None,
        }
    }

    pub(super) fn list(&mut self, listing: Listing) {
        (self.listing, self.next_heartbeat) = (Some(listing), Instant::now());
    }

    /// A new connection may be to a Redis that has forgotten everything.
    pub(super) fn tick(&mut self, ledger: &mut Ledger, is_new: bool) -> Result<Vec<Input>, Fault> {
        // Its start is set before the first lease, so no news about a player is missed.
        if self.last_news.is_none() {
            ledger.news(&mut self.last_news)?;
        }
        if is_new || Instant::now() >= self.next_heartbeat {
            self.next_heartbeat = Instant::now() + self.heartbeat;
            if let Some(holder) = self.hold_lease(ledger, self.lease)? {
                return Err(Fault::IdTaken(holder));
            }
        }
        let news = ledger.news(&mut self.last_news)?.into_iter();
        let inputs = news.map(|(account, level)| match level {
            Some(level) => Input::LevelChanged(account, level),
            None => Input::Banned(account),
        });
        Ok(inputs.collect())
    }

    pub(super) fn redeem(&self, ledger: &mut Ledger, key: RelayKey) -> RedisResult<Option<Pass>> {
        ledger.take_pass(&self.id, key)
    }

    pub(super) fn leave(&self, ledger: &mut Ledger) -> RedisResult<()> {
        self.hold_lease(ledger, Duration::ZERO).map(drop)
    }

    fn hold_lease(&self, ledger: &mut Ledger, time: Duration) -> RedisResult<Option<String>> {
        let Some(listing) = self.listing.clone() else {
            return Ok(None);
        };
        let (id, address) = (self.id.clone(), self.address);
        ledger.hold_lease(
            &Realm {
                id,
                address,
                listing,
            },
            time,
        )
    }
}

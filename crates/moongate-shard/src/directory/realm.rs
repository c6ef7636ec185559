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

    /// Comes before the lease, so that no news is missed about a player who is sent here, and
    /// those who are here can still be banned if the lease is lost.
    pub(super) fn news(&mut self, ledger: &mut Ledger) -> RedisResult<Vec<Input>> {
        let news = ledger.news(&mut self.last_news)?.into_iter();
        let inputs = news.map(|(account, level)| match level {
            Some(level) => Input::LevelChanged(account, level),
            None => Input::Banned(account),
        });
        Ok(inputs.collect())
    }

    /// A new connection may be to a Redis that has forgotten everything.
    pub(super) fn renew(&mut self, ledger: &mut Ledger, is_new: bool) -> Result<(), Fault> {
        if !is_new && Instant::now() < self.next_heartbeat {
            return Ok(());
        }
        self.next_heartbeat = Instant::now() + self.heartbeat;
        let holder = self.hold_lease(ledger, self.lease)?;
        holder.map_or(Ok(()), |holder| Err(Fault::IdTaken(holder)))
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

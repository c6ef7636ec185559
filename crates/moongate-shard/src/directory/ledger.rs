//! What is kept in Redis. Nodes of different releases share it, so a field is only ever added, and
//! is optional.

use std::net::SocketAddrV4;
use std::time::Duration;

use moongate_game::{Account, KEY_LIFETIME, Listing, Pass, Realm};
use moongate_protocol::RelayKey;
use moongate_values::{AccessLevel, Named};
use moongate_world::AccountId;
use redis::streams::{StreamMaxlen, StreamRangeReply};
use redis::{Commands, Connection, RedisResult, cmd};
use serde::{Deserialize, Serialize};

use super::Address;

const PATIENCE: Duration = Duration::from_secs(2);
const KEPT_NEWS: usize = 10_000;

/// A lease belongs to an address, so a realm that restarts after a crash has it back at once.
/// Gives the other holder's address, if there is one. With no seconds, ends the lease.
const HOLD_LEASE: &str = "
    local held = redis.call('GET', KEYS[1])
    local holder = held and cjson.decode(held).address
    if holder and holder ~= cjson.decode(ARGV[2]).address then return holder end
    redis.call('SET', KEYS[1], ARGV[2])
    redis.call('EXPIRE', KEYS[1], ARGV[3])
    redis.call('SADD', KEYS[2], ARGV[1])
    return false";

/// Gives each realm's id and lease, and forgets the ids whose lease has run out.
const READ_LEASES: &str = "
    local found = {}
    for _, id in ipairs(redis.call('SMEMBERS', KEYS[1])) do
        local lease = redis.call('GET', ARGV[1] .. id)
        if lease then found[#found + 1] = id; found[#found + 1] = lease
        else redis.call('SREM', KEYS[1], id) end
    end
    return found";

/// An account's new level, or `None` for a ban.
pub(super) type News = (AccountId, Option<AccessLevel>);

pub(super) struct Ledger {
    connection: Connection,
    prefix: String,
}

#[derive(Serialize, Deserialize)]
struct LeaseRecord {
    address: SocketAddrV4,
    name: String,
    rank: u16,
    minimum_level: String,
}

#[derive(Serialize, Deserialize)]
struct PassRecord {
    account: u32,
    name: String,
    typed_name: String,
    level: String,
    version: String,
}

impl Ledger {
    pub(super) fn open(address: &Address) -> RedisResult<Self> {
        let mut connection = address.client.get_connection_with_timeout(PATIENCE)?;
        connection.set_read_timeout(Some(PATIENCE))?;
        connection.set_write_timeout(Some(PATIENCE))?;
        cmd("PING").exec(&mut connection)?;
        let prefix = address.prefix.clone();
        Ok(Self { connection, prefix })
    }

    /// Takes, renews or, with no time, ends a lease. Gives the address of another that holds it.
    pub(super) fn hold_lease(
        &mut self,
        realm: &Realm,
        time: Duration,
    ) -> RedisResult<Option<String>> {
        let lease = LeaseRecord {
            address: realm.address,
            name: realm.listing.name.clone(),
            rank: realm.listing.rank,
            minimum_level: realm.listing.minimum_level.name().to_owned(),
        };
        let keys = [self.key(&format!("realm:{}", realm.id)), self.key("realms")];
        (cmd("EVAL").arg(HOLD_LEASE).arg(keys.len()).arg(&keys))
            .arg((&realm.id, json(&lease), time.as_secs()))
            .query(&mut self.connection)
    }

    pub(super) fn realms(&mut self) -> RedisResult<Vec<Realm>> {
        let leases: Vec<(String, String)> = (cmd("EVAL").arg(READ_LEASES))
            .arg((1, self.key("realms"), self.key("realm:")))
            .query(&mut self.connection)?;
        let read = |(id, lease): (String, String)| {
            let lease: LeaseRecord = serde_json::from_str(&lease).ok()?;
            let listing = Listing {
                name: lease.name,
                rank: lease.rank,
                minimum_level: lease.minimum_level.parse().ok()?,
            };
            let address = lease.address;
            Some(Realm {
                id,
                address,
                listing,
            })
        };
        Ok(leases.into_iter().filter_map(read).collect())
    }

    /// False if the key is taken.
    pub(super) fn leave_pass(
        &mut self,
        realm: &str,
        key: RelayKey,
        pass: &Pass,
    ) -> RedisResult<bool> {
        let record = PassRecord {
            account: pass.account.id.0,
            name: pass.account.name.clone(),
            typed_name: pass.name.clone(),
            level: pass.account.level.name().to_owned(),
            version: pass.version.to_string(),
        };
        (cmd("SET").arg((self.pass_key(realm, key), json(&record))))
            .arg(("NX", "EX", KEY_LIFETIME.as_secs()))
            .query(&mut self.connection)
    }

    pub(super) fn take_pass(&mut self, realm: &str, key: RelayKey) -> RedisResult<Option<Pass>> {
        let text: Option<String> = self.connection.get_del(self.pass_key(realm, key))?;
        Ok(text.and_then(|text| {
            let record: PassRecord = serde_json::from_str(&text).ok()?;
            let account = Account {
                id: AccountId(record.account),
                name: record.name,
                level: record.level.parse().ok()?,
                created: false,
            };
            Some(Pass {
                account,
                version: record.version.parse().ok()?,
                name: record.typed_name,
            })
        }))
    }

    pub(super) fn publish(&mut self, (account, level): News) -> RedisResult<()> {
        let level = level.map_or("banned", AccessLevel::name);
        let fields = [
            ("account", account.0.to_string()),
            ("level", level.to_owned()),
        ];
        let (key, kept) = (self.key("accounts"), StreamMaxlen::Approx(KEPT_NEWS));
        self.connection.xadd_maxlen(key, kept, "*", &fields)
    }

    /// The news after the one with the id `last`, which moves on. Unset, it starts at the newest.
    pub(super) fn news(&mut self, last: &mut Option<String>) -> RedisResult<Vec<News>> {
        let key = self.key("accounts");
        let Some(last) = last else {
            let mut newest: StreamRangeReply = self.connection.xrevrange_count(key, "+", "-", 1)?;
            *last = Some(newest.ids.pop().map_or("0-0".to_owned(), |it| it.id));
            return Ok(Vec::new());
        };
        let later: StreamRangeReply = self.connection.xrange(key, format!("({last}"), "+")?;
        let news = later.ids.into_iter().filter_map(|entry| {
            last.clone_from(&entry.id);
            let level = entry.get::<String>("level")?.parse().ok();
            Some((AccountId(entry.get("account")?), level))
        });
        Ok(news.collect())
    }

    fn pass_key(&self, realm: &str, key: RelayKey) -> String {
        self.key(&format!("ticket:{realm}:{:08x}", key.0))
    }

    fn key(&self, name: &str) -> String {
        format!("{}:{name}", self.prefix)
    }
}

fn json(record: &impl Serialize) -> String {
    serde_json::to_string(record).expect("texts and numbers make JSON")
}

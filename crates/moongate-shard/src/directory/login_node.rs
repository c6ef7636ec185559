//! The login node's part: it reads the leases, leaves passes, and tells of changes to accounts.

use std::collections::{BTreeMap, VecDeque};
use std::time::Instant;

use moongate_game::{FromDirectory, Input, KEY_LIFETIME, Pass, Realm};
use moongate_protocol::RelayKey;
use moongate_values::AccessLevel;
use moongate_world::AccountId;
use redis::RedisResult;

use super::ledger::Ledger;

pub(crate) struct LoginNode {
    max_realms: usize,
    /// As the game knows them.
    realms: Vec<Realm>,
    /// The passes that may be unused, oldest first.
    passes: VecDeque<Issued>,
    /// Kept until Redis has it.
    news: BTreeMap<AccountId, Option<AccessLevel>>,
}

struct Issued {
    at: Instant,
    account: AccountId,
    realm: String,
    key: RelayKey,
}

impl LoginNode {
    pub(crate) fn new(max_realms: u16) -> Self {
        Self {
            max_realms: max_realms.into(),
            realms: Vec::new(),
            passes: VecDeque::new(),
            news: BTreeMap::new(),
        }
    }

    pub(super) fn tick(&mut self, ledger: &mut Ledger) -> RedisResult<Option<Input>> {
        while (self
            .passes
            .pop_front_if(|it| it.at.elapsed() > KEY_LIFETIME))
        .is_some()
        {}
        while let Some((&account, &level)) = self.news.first_key_value() {
            for pass in self.passes.iter().filter(|it| it.account == account) {
                ledger.take_pass(&pass.realm, pass.key)?;
            }
            ledger.publish((account, level))?;
            self.news.remove(&account);
        }
        let mut realms = ledger.realms()?;
        realms.sort_by(|a, b| (a.listing.rank, &a.id).cmp(&(b.listing.rank, &b.id)));
        realms.truncate(self.max_realms);
        Ok(self.set_realms(realms))
    }

    pub(super) fn forget_realms(&mut self) -> Option<Input> {
        self.set_realms(Vec::new())
    }

    pub(super) fn tell(&mut self, account: AccountId, level: Option<AccessLevel>) {
        // A ban that is still untold must send the player away, whatever followed it.
        let known = self.news.entry(account).or_insert(level);
        *known = known.and(level);
    }

    pub(super) fn issue(
        &mut self,
        ledger: &mut Ledger,
        realm: String,
        key: RelayKey,
        pass: &Pass,
    ) -> RedisResult<bool> {
        let is_listed = self.realms.iter().any(|it| it.id == realm);
        let is_issued = is_listed && ledger.leave_pass(&realm, key, pass)?;
        let (at, account) = (Instant::now(), pass.account.id);
        (self.passes).extend(is_issued.then_some(Issued {
            at,
            account,
            realm,
            key,
        }));
        Ok(is_issued)
    }

    fn set_realms(&mut self, realms: Vec<Realm>) -> Option<Input> {
        if realms == self.realms {
            return None;
        }
        let names: Vec<_> = realms.iter().map(|it| &it.listing.name).collect();
        tracing::info!("the list of realms is now {names:?}");
        self.realms.clone_from(&realms);
        Some(Input::Directory(FromDirectory::Realms(realms)))
    }
}

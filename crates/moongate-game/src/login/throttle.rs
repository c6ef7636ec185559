//! Limits how often one address may guess a password or make an account. Loopback is exempt.
//!
//! Both are charged before the password is checked and refunded after, so that many connections
//! at once gain nothing.

use std::collections::BTreeMap;
use std::net::{IpAddr, Ipv6Addr};
use std::time::Duration;

use moongate_content::AccountSettings;

use crate::rate::{Allowance, Rate};

const FAILED_LOGINS: Rate = Rate {
    burst: 10,
    interval: Duration::from_secs(30),
};

#[derive(Default)]
pub(super) struct Throttle(BTreeMap<IpAddr, Record>);

#[derive(Default)]
struct Record {
    attempts: Allowance,
    accounts: Allowance,
}

impl Throttle {
    pub(super) fn begin_attempt(&mut self, peer: IpAddr, uptime: Duration) -> bool {
        peer.is_loopback() || self.record(peer).attempts.spend(FAILED_LOGINS, uptime, 1)
    }

    pub(super) fn forgive_attempt(&mut self, peer: IpAddr) {
        self.record(peer).attempts.refund(FAILED_LOGINS);
    }

    pub(super) fn reserve_account(
        &mut self,
        peer: IpAddr,
        settings: &AccountSettings,
        uptime: Duration,
    ) -> bool {
        let rate = new_accounts(settings);
        settings.auto_create
            && (peer.is_loopback() || self.record(peer).accounts.spend(rate, uptime, 1))
    }

    pub(super) fn release_account(&mut self, peer: IpAddr, settings: &AccountSettings) {
        self.record(peer).accounts.refund(new_accounts(settings));
    }

    pub(super) fn forget_idle(&mut self, uptime: Duration) {
        (self.0).retain(|_, it| !it.attempts.is_full(uptime) || !it.accounts.is_full(uptime));
    }

    fn record(&mut self, peer: IpAddr) -> &mut Record {
        // One IPv6 customer has a whole /64.
        let network = match peer {
            IpAddr::V4(_) => peer,
            IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
        };
        self.0.entry(network).or_default()
    }
}

fn new_accounts(settings: &AccountSettings) -> Rate {
    let burst = settings.auto_create_per_hour;
    Rate {
        burst,
        interval: Duration::from_secs(3600) / burst.max(1),
    }
}

//! The limits on how many connections are open.

use std::collections::HashMap;
use std::net::{IpAddr, Ipv6Addr};
use std::sync::{Arc, Mutex, MutexGuard};

pub struct Seats {
    max_total: u32,
    max_per_address: u32,
    taken: Mutex<Taken>,
}

#[derive(Default)]
struct Taken {
    total: u32,
    by_address: HashMap<IpAddr, u32>,
}

/// One open connection's share of the limits, given back when dropped.
pub struct Seat {
    seats: Arc<Seats>,
    address: IpAddr,
}

#[derive(Debug, PartialEq, thiserror::Error)]
pub enum NoSeat {
    #[error("the server has its limit of {0} connections")]
    Full(u32),
    #[error("its address has the limit of {0} connections")]
    AddressFull(u32),
}

impl Seats {
    pub fn new(max_total: u32, max_per_address: u32) -> Arc<Self> {
        Arc::new(Self {
            max_total,
            max_per_address,
            taken: Mutex::default(),
        })
    }

    pub fn take(self: &Arc<Self>, peer: IpAddr) -> Result<Seat, NoSeat> {
        let address = subscriber(peer);
        let mut taken = self.taken();
        let from_address = taken.by_address.get(&address).copied().unwrap_or(0);
        if taken.total >= self.max_total {
            return Err(NoSeat::Full(self.max_total));
        }
        if from_address >= self.max_per_address && !peer.is_loopback() {
            return Err(NoSeat::AddressFull(self.max_per_address));
        }
        taken.total += 1;
        taken.by_address.insert(address, from_address + 1);
        let seats = Arc::clone(self);
        Ok(Seat { seats, address })
    }

    fn taken(&self) -> MutexGuard<'_, Taken> {
        self.taken.lock().expect("counting does not panic")
    }
}

/// One IPv6 subscriber has a whole /64.
pub fn subscriber(peer: IpAddr) -> IpAddr {
    match peer {
        IpAddr::V4(_) => peer,
        IpAddr::V6(ip) => Ipv6Addr::from_bits(ip.to_bits() >> 64 << 64).into(),
    }
}

impl Drop for Seat {
    fn drop(&mut self) {
        let mut taken = self.seats.taken();
        taken.total -= 1;
        if let Some(count @ 2..) = taken.by_address.remove(&self.address) {
            taken.by_address.insert(self.address, count - 1);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn limits_hold_and_seats_come_back() {
        let seats = Seats::new(6, 2);
        let take = |peer: &str| seats.take(peer.parse().unwrap());
        let mut open = vec![take("2001:db8::1").unwrap(), take("2001:db8::2").unwrap()];
        assert_eq!(take("2001:db8::3").err(), Some(NoSeat::AddressFull(2)));
        open.extend(["127.0.0.1"; 3].map(|peer| take(peer).unwrap()));
        open.push(take("192.0.2.1").unwrap());
        assert_eq!(take("127.0.0.1").err(), Some(NoSeat::Full(6)));

        open.remove(0);
        assert!(take("2001:db8::3").is_ok());
        drop(open);
        assert!(seats.taken().by_address.is_empty());
    }
}

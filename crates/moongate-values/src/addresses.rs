//! Network addresses, one or many.

use std::fmt;
use std::net::IpAddr;
use std::str::FromStr;

use ipnet::IpNet;

use crate::InvalidValue;

/// An IP address, or all those that begin with the same bits.
///
/// ```
/// # use moongate_values::AddressBlock;
/// let block: AddressBlock = "192.0.2.77/24".parse()?;
/// assert_eq!(block.to_string(), "192.0.2.0/24");
/// assert!(block.contains("::ffff:192.0.2.9".parse()?));
/// assert_eq!("192.0.2.9/32".parse::<AddressBlock>()?.to_string(), "192.0.2.9");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct AddressBlock(IpNet);

impl AddressBlock {
    /// Whether the address is in it. An IPv4 address counts in its IPv6 form too.
    pub fn contains(self, address: IpAddr) -> bool {
        self.0.contains(&address.to_canonical())
    }
}

impl From<IpAddr> for AddressBlock {
    fn from(address: IpAddr) -> Self {
        Self(address.to_canonical().into())
    }
}

impl FromStr for AddressBlock {
    type Err = InvalidValue;

    fn from_str(text: &str) -> Result<Self, InvalidValue> {
        let text = text.trim();
        let block = || text.parse().map(|block: IpNet| Self(block.trunc()));
        let parsed = text.parse::<IpAddr>().map(Self::from).or_else(|_| block());
        parsed.map_err(|_| {
            InvalidValue::new(
                "expected an address such as 192.0.2.9, or a block such as 192.0.2.0/24",
            )
        })
    }
}

impl fmt::Display for AddressBlock {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0.prefix_len() == self.0.max_prefix_len() {
            true => self.0.addr().fmt(f),
            false => self.0.fmt(f),
        }
    }
}

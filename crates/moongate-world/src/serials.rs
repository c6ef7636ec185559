//! Hands out serials. They count up and are saved with the records that use them, so a stale
//! serial finds nothing until the whole range has been gone through.

use std::ops::RangeInclusive;

use crate::{ItemId, MobileId};

/// The top eighth of the client's item range is left for [`MobileId::hair_serials`].
pub(crate) const ITEM_SERIALS: RangeInclusive<u32> = 0x4000_0001..=0x77FF_FFFF;
pub(crate) const MOBILE_SERIALS: RangeInclusive<u32> = 1..=0x03FF_FFFF;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Serials {
    pub(crate) last_item: u32,
    pub(crate) last_mobile: u32,
}

impl Serials {
    pub(crate) fn next_item(&mut self, is_taken: impl Fn(ItemId) -> bool) -> ItemId {
        self.last_item = next_free(self.last_item, ITEM_SERIALS, |id| is_taken(ItemId(id)));
        ItemId(self.last_item)
    }

    pub(crate) fn next_mobile(&mut self, is_taken: impl Fn(MobileId) -> bool) -> MobileId {
        self.last_mobile = next_free(self.last_mobile, MOBILE_SERIALS, |id| {
            is_taken(MobileId(id))
        });
        MobileId(self.last_mobile)
    }
}

fn next_free(last: u32, range: RangeInclusive<u32>, is_taken: impl Fn(u32) -> bool) -> u32 {
    let after_last = last.saturating_add(1).max(*range.start())..=*range.end();
    after_last
        .chain(range)
        .find(|serial| !is_taken(*serial))
        .expect("memory runs out long before the serials do")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn serials_wrap_and_pass_over_those_in_use() {
        let mut serials = Serials {
            last_item: *ITEM_SERIALS.end() - 1,
            last_mobile: 0,
        };
        let is_taken = |id: ItemId| id.0 == 0x4000_0001;
        assert_eq!(serials.next_item(is_taken), ItemId(0x77FF_FFFF));
        assert_eq!(serials.next_item(is_taken), ItemId(0x4000_0002));
    }

    #[test]
    fn hair_never_shares_a_serial_with_an_item() {
        for mobile in [*MOBILE_SERIALS.start(), *MOBILE_SERIALS.end()] {
            for serial in MobileId(mobile).hair_serials() {
                assert!(serial.is_item() && !ITEM_SERIALS.contains(&serial.0));
            }
        }
    }
}

//! A map by serial that grows a page at a time.
//!
//! A hash table of a million items takes twice their size, and stops the game while it doubles.

use std::mem;
use std::ops::Index;

use crate::serials::ITEM_SERIALS;
use crate::{Holder, ItemId, MobileId};

const WORD: usize = u64::BITS as usize;
const WORDS: usize = 16;
const PAGE: usize = WORD * WORDS;

/// A key that counts up from near 0. Each has a number of its own.
pub(crate) trait Numbered: Copy {
    fn number(self) -> usize;
}

impl Numbered for ItemId {
    fn number(self) -> usize {
        self.0.wrapping_sub(*ITEM_SERIALS.start()) as usize
    }
}

impl Numbered for MobileId {
    fn number(self) -> usize {
        self.0 as usize
    }
}

impl Numbered for Holder {
    fn number(self) -> usize {
        match self {
            Self::Item(id) => id.number().saturating_mul(2),
            Self::Mobile(id) => id.number().saturating_mul(2) | 1,
        }
    }
}

/// Any key may be looked up, but only a valid serial inserted. It is walked in order of serial.
pub(crate) struct SerialMap<K, V> {
    pages: Vec<Option<Box<Page<K, V>>>>,
    len: usize,
}

/// The entries of [`PAGE`] serials in a row, without gaps for those that are not in use.
struct Page<K, V> {
    /// A bit for each serial.
    used: [u64; WORDS],
    /// How many bits are set in the words before each.
    before: [u16; WORDS],
    entries: Vec<(K, V)>,
}

impl<K, V> Default for SerialMap<K, V> {
    fn default() -> Self {
        Self {
            pages: Vec::new(),
            len: 0,
        }
    }
}

impl<K: Numbered, V> SerialMap<K, V> {
    pub(crate) fn len(&self) -> usize {
        self.len
    }

    pub(crate) fn contains_key(&self, key: &K) -> bool {
        self.get(key).is_some()
    }

    pub(crate) fn get(&self, key: &K) -> Option<&V> {
        let page = self.pages.get(key.number() / PAGE)?.as_ref()?;
        Some(&page.entries[page.find(*key).ok()?].1)
    }

    pub(crate) fn get_mut(&mut self, key: &K) -> Option<&mut V> {
        let page = self.pages.get_mut(key.number() / PAGE)?.as_mut()?;
        let at = page.find(*key).ok()?;
        Some(&mut page.entries[at].1)
    }

    pub(crate) fn get_or_default(&mut self, key: K) -> &mut V
    where
        V: Default,
    {
        if !self.contains_key(&key) {
            self.insert(key, V::default());
        }
        self.get_mut(&key).expect("it was just inserted")
    }

    pub(crate) fn insert(&mut self, key: K, value: V) -> Option<V> {
        let index = key.number() / PAGE;
        if index >= self.pages.len() {
            self.pages.resize_with(index + 1, || None);
        }
        let page = self.pages[index].get_or_insert_with(Page::empty);
        match page.find(key) {
            Ok(at) => Some(mem::replace(&mut page.entries[at].1, value)),
            Err(at) => {
                // Doubling would leave up to half of a large world's memory unused.
                if page.entries.len() == page.entries.capacity() {
                    page.entries.reserve_exact(page.entries.len() / 4 + 1);
                }
                page.entries.insert(at, (key, value));
                page.flip(key);
                self.len += 1;
                None
            }
        }
    }

    pub(crate) fn remove(&mut self, key: &K) -> Option<V> {
        let slot = self.pages.get_mut(key.number() / PAGE)?;
        let page = slot.as_mut()?;
        let (_, value) = page.entries.remove(page.find(*key).ok()?);
        page.flip(*key);
        self.len -= 1;
        // Serials are not used again, so a page that has thinned out stays thin.
        if page.entries.is_empty() {
            *slot = None;
        } else if page.entries.len() < page.entries.capacity() / 2 {
            page.entries.shrink_to(page.entries.len() * 5 / 4);
        }
        Some(value)
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (&K, &V)> {
        let entries = self.pages.iter().flatten().flat_map(|page| &page.entries);
        entries.map(|(key, value)| (key, value))
    }

    pub(crate) fn keys(&self) -> impl Iterator<Item = &K> {
        self.iter().map(|(key, _)| key)
    }

    pub(crate) fn values(&self) -> impl Iterator<Item = &V> {
        self.iter().map(|(_, value)| value)
    }
}

impl<K: Numbered, V> Index<&K> for SerialMap<K, V> {
    type Output = V;

    fn index(&self, key: &K) -> &V {
        self.get(key).expect("the caller knows that it is there")
    }
}

impl<K: Numbered, V> Page<K, V> {
    fn empty() -> Box<Self> {
        Box::new(Self {
            used: [0; WORDS],
            before: [0; WORDS],
            entries: Vec::new(),
        })
    }

    fn word_and_bit(key: K) -> (usize, u64) {
        (key.number() % PAGE / WORD, 1 << (key.number() % WORD))
    }

    /// Where the key's entry is, or else where it would go.
    fn find(&self, key: K) -> Result<usize, usize> {
        let (word, bit) = Self::word_and_bit(key);
        let lower = (self.used[word] & (bit - 1)).count_ones();
        let at = usize::from(self.before[word]) + lower as usize;
        if self.used[word] & bit == 0 {
            Err(at)
        } else {
            Ok(at)
        }
    }

    fn flip(&mut self, key: K) {
        let (word, bit) = Self::word_and_bit(key);
        self.used[word] ^= bit;
        let change = if self.used[word] & bit == 0 { -1 } else { 1 };
        for count in &mut self.before[word + 1..] {
            *count = count.wrapping_add_signed(change);
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    #[test]
    fn a_serial_out_of_range_finds_nothing() {
        let mut map = SerialMap::default();
        map.insert(Holder::Item(ItemId(*ITEM_SERIALS.start())), ());
        for serial in [0, 1, ITEM_SERIALS.start() - 1, u32::MAX] {
            assert!(!map.contains_key(&Holder::Item(ItemId(serial))));
            assert!(!map.contains_key(&Holder::Mobile(MobileId(serial))));
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            cases: 50,
            rng_seed: RngSeed::Fixed(1997),
            failure_persistence: None,
            ..ProptestConfig::default()
        })]

        #[test]
        fn it_behaves_as_an_ordered_map(
            steps in prop::collection::vec(
                (prop_oneof![950..1100_u32, 0..5000_u32], any::<Option<u8>>()),
                0..600,
            ),
        ) {
            let (mut map, mut model) = (SerialMap::default(), BTreeMap::new());
            for (serial, value) in steps {
                let id = MobileId(serial);
                prop_assert_eq!(map.get(&id), model.get(&id));
                match value {
                    Some(value) => prop_assert_eq!(map.insert(id, value), model.insert(id, value)),
                    None => prop_assert_eq!(map.remove(&id), model.remove(&id)),
                }
            }
            prop_assert_eq!(map.len(), model.len());
            prop_assert!(map.iter().eq(&model));
        }
    }
}

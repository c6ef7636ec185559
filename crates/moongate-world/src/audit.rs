//! Judges stored records by themselves, without the content and without mending any.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::iter;
use std::ops::RangeInclusive;

use moongate_values::{AddressBlock, Serial};

use crate::records::{ItemRecord, MobileRecord, Record};
use crate::serial_map::SerialMap;
use crate::serials::{ITEM_SERIALS, MOBILE_SERIALS, Serials};
use crate::templates::TemplateKey;
use crate::{AccountId, Character, ItemId, MAX_NESTING, MobileId, Place, restore};

const UNKNOWN_VALUE: &str = "has a serial or a value that this release does not know";

/// Takes a world's records and accounts in any order. It keeps little more than each item's place.
#[derive(Default)]
pub struct Audit {
    serials: Serials,
    items: SerialMap<ItemId, Place>,
    mobiles: SerialMap<MobileId, Option<Character>>,
    accounts: BTreeSet<AccountId>,
    is_realm: bool,
    flaws: Vec<Flaw>,
}

/// Something that is wrong with a record.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Flaw {
    pub serial: Serial,
    pub problem: String,
    /// Whether a server would refuse to start on it.
    pub is_fatal: bool,
}

impl fmt::Display for Flaw {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.serial, self.problem)
    }
}

impl Audit {
    pub fn add(&mut self, record: Record) {
        let (serial, is_known) = match record {
            Record::Shard(shard) => {
                self.serials.last_item = shard.last_item;
                self.serials.last_mobile = shard.last_mobile;
                self.is_realm = shard.is_realm.unwrap_or(false);
                let mut bans = shard.banned_addresses.iter().flat_map(BTreeMap::keys);
                (0, bans.all(|block| block.parse::<AddressBlock>().is_ok()))
            }
            Record::Mobile(serial, record) => (serial, self.add_mobile(serial, *record).is_some()),
            Record::Item(serial, record) => (serial, self.add_item(serial, record).is_some()),
        };
        if !is_known {
            self.flaws.push(Flaw {
                serial: Serial(serial),
                problem: UNKNOWN_VALUE.to_owned(),
                is_fatal: true,
            });
        }
    }

    pub fn add_account(&mut self, account: AccountId) {
        self.accounts.insert(account);
    }

    /// Every flaw: the fatal ones first, then by serial.
    pub fn finish(mut self) -> Vec<Flaw> {
        let mut flaws = std::mem::take(&mut self.flaws);
        let mut note = |serial, problem| {
            flaws.push(Flaw {
                serial,
                problem,
                is_fatal: false,
            });
        };
        self.check_places(&mut note);
        self.check_characters(&mut note);
        let newest_item = self.items.keys().last().map(|id| id.0);
        let newest_mobile = self.mobiles.keys().last().map(|id| id.0);
        check_counter(self.serials.last_item, newest_item, ITEM_SERIALS, &mut note);
        check_counter(
            self.serials.last_mobile,
            newest_mobile,
            MOBILE_SERIALS,
            &mut note,
        );
        flaws.sort_by_key(|flaw| (!flaw.is_fatal, flaw.serial));
        flaws
    }

    fn add_mobile(&mut self, serial: u32, record: MobileRecord) -> Option<()> {
        let id = MobileId::from_serial(Serial(serial))?;
        let mobile = restore::mobile(record);
        self.mobiles
            .insert(id, mobile.as_ref().and_then(|it| it.character));
        mobile.map(drop)
    }

    fn add_item(&mut self, serial: u32, record: ItemRecord) -> Option<()> {
        let id = ItemId::from_serial(Serial(serial))?;
        // Any template serves, since only the place is kept.
        let item = restore::item(record, TemplateKey::TRAY)?;
        self.items.insert(id, item.place);
        Some(())
    }

    fn check_places(&self, note: &mut impl FnMut(Serial, String)) {
        // By mobile and layer, with no layer for the cursor.
        let mut taken = BTreeMap::new();
        for (&id, &place) in self.items.iter() {
            let mut on = |mobile: MobileId, layer| {
                if !self.mobiles.contains_key(&mobile) {
                    return Some(format!("is carried by {mobile}, who does not exist"));
                }
                let first = *taken.entry((mobile, layer)).or_insert(id);
                (first != id).then(|| format!("has the same place on {mobile} as {first}"))
            };
            let problem = match place {
                Place::Ground(_) => None,
                Place::Inside(container, _) => self.nesting_problem(id, container),
                Place::Worn(mobile, layer) => on(mobile, Some(layer.number())),
                Place::Held(mobile, _) => on(mobile, None),
            };
            if let Some(problem) = problem {
                note(id.serial(), problem);
            }
        }
    }

    fn nesting_problem(&self, id: ItemId, container: ItemId) -> Option<String> {
        if !self.items.contains_key(&container) {
            return Some(format!("is inside {container}, which does not exist"));
        }
        let mut outer = iter::successors(Some(container), |id| match self.items.get(id)? {
            Place::Inside(next, _) => Some(*next),
            _ => None,
        });
        if outer.by_ref().take(MAX_NESTING).any(|outer| outer == id) {
            return Some("is inside itself".to_owned());
        }
        let too_deep = |_| format!("is inside a loop, or more than {MAX_NESTING} containers deep");
        outer.next().map(too_deep)
    }

    fn check_characters(&self, note: &mut impl FnMut(Serial, String)) {
        let mut slots = BTreeMap::new();
        for (&id, character) in self.mobiles.iter() {
            let Some(Character {
                account,
                slot,
                deleted_at,
                ..
            }) = *character
            else {
                continue;
            };
            if !self.is_realm && !self.accounts.contains(&account) {
                let problem = format!("belongs to account {}, which does not exist", account.0);
                note(id.serial(), problem);
            } else if deleted_at.is_none()
                && let Some(other) = slots.insert((account, slot), id)
            {
                note(
                    id.serial(),
                    format!("has the same account and slot as {other}"),
                );
            }
        }
    }
}

fn check_counter(
    last: u32,
    newest: Option<u32>,
    range: RangeInclusive<u32>,
    note: &mut impl FnMut(Serial, String),
) {
    // A counter that has gone round is rightly behind, and leaves serials in the upper half.
    let lower_half = ..range.start().midpoint(*range.end());
    if let Some(newest) = newest.filter(|it| *it > last && lower_half.contains(it)) {
        let problem = format!("is past the last serial handed out, {}", Serial(last));
        note(Serial(newest), problem);
    }
}

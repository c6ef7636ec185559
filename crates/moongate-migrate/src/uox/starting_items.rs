//! `newbie.dfn`.

use moongate_content::{StartingItem, StartingItemFile, StartingSet};
use moongate_values::{Dice, Gender, Hue, Race};

use super::dfn::{Block, Folder, Line};
use super::job::Job;
use super::lists::{Lists, Target};
use super::numbers::{dice, exact};
use super::{ids, tags};
use crate::Kind;

const ROW: &str = "starting sets";
const GOLD: &str = "0x0eed";
/// What everyone gets besides, by header: UOX3 has its gold in a setting, and no hunger at first.
const PROVISIONS: [(&str, i32); 3] = [(GOLD, 1000), ("0x103b", 3), ("0x1f9e", 1)];

pub(super) fn convert(job: &Job<'_>, folder: &Folder, lists: &Lists<'_>) {
    for block in folder.live() {
        let Some(mut set) = filters(block) else {
            job.skipped(ROW, block, "UOX3 gives it to no character");
            continue;
        };
        set.comment = ids::comment(block);
        let entries = block
            .lines
            .iter()
            .filter_map(|line| entry(job, lists, line));
        set.items = entries.collect();
        if set.common {
            set.items.extend(provisions(lists));
        }
        if set.items.is_empty() {
            job.skipped(ROW, block, "it is empty");
        } else if job.writes(Kind::StartingItems) {
            job.converted(ROW, block, Kind::StartingItems.place());
            let mut file = StartingItemFile::default();
            file.set.push(set);
            job.add(Kind::StartingItems.place(), &block.spot.file, file);
        } else {
            job.skipped(ROW, block, "there is no --starting-items-destination");
        }
    }
}

fn filters(block: &Block) -> Option<StartingSet> {
    let mut set = StartingSet::default();
    let (race, gender) = match Vec::from_iter(block.key.split(' '))[..] {
        ["bestskill", number] => {
            set.skill = Some(tags::skill_numbered(exact(number)?)?);
            return Some(set);
        }
        ["default", "all"] => {
            set.common = true;
            return Some(set);
        }
        ["default", gender] => (Race::Human, gender),
        ["default", "elf", gender] => (Race::Elf, gender),
        ["default", "garg", gender] => (Race::Gargoyle, gender),
        _ => return None,
    };
    (set.race, set.gender) = (Some(race), Some(gender.parse::<Gender>().ok()?));
    Some(set)
}

/// Reads `PACKITEM=item,amount,newbie` or `EQUIPITEM=item,hue,newbie`.
fn entry(job: &Job<'_>, lists: &Lists<'_>, line: &Line) -> Option<StartingItem> {
    let (mut entry, fields) = (StartingItem::default(), line.fields());
    match line.tag.as_str() {
        "packitem" => entry.amount = dice(job.amount(line, fields.get(1).copied())),
        "equipitem" => {
            let hue = fields.get(1).map(|hue| Hue(job.word(line, hue)));
            entry.hue = hue.filter(|hue| *hue != Hue::NONE).map(Into::into);
            entry.equip = true;
        }
        _ => return None,
    }
    entry.newbie = fields.get(2).is_none_or(|flag| job.number(line, flag) != 0);
    entry.items = lists
        .picks(lists.item(job, line, fields[0])?)
        .ids(lists.items);
    (!entry.items.is_empty()).then_some(entry)
}

fn provisions<'a>(lists: &'a Lists<'_>) -> impl Iterator<Item = StartingItem> + 'a {
    PROVISIONS.into_iter().filter_map(|(header, amount)| {
        let Target::Item(item) = lists.items.target(header)? else {
            return None;
        };
        let mut entry = StartingItem::default();
        entry.items = vec![lists.items.id(item).to_owned()];
        (entry.amount, entry.newbie) = (Dice::constant(amount), header != GOLD);
        Some(entry)
    })
}

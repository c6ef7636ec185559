//! What the stores hold, in figures.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::{fmt, fs};

use moongate_world::records::{ItemRecord, PlaceRecord, Record};
use serde::Serialize;

use crate::entry::{Content, Counts, Source};
use crate::error::StoreError;
use crate::file::FORMAT;
use crate::snapshot::{Reader, Snapshot};

const TEMPLATES_SHOWN: usize = 10;

/// It displays, and serialises, as `mgctl world stats` prints it.
#[derive(Default, Serialize)]
pub(crate) struct Stats {
    format: u32,
    #[serde(flatten)]
    counts: Counts,
    on_ground: u64,
    in_containers: u64,
    worn: u64,
    held: u64,
    characters: u64,
    deleted_characters: u64,
    npcs: u64,
    file_bytes: u64,
    record_bytes: u64,
    templates: BTreeMap<String, Usage>,
}

#[derive(Default, Serialize)]
struct Usage {
    items: u64,
    /// The sum of their amounts.
    pieces: u64,
}

impl Stats {
    pub(crate) fn of(snapshot: Snapshot) -> Result<Self, StoreError> {
        let size = |file: &Reader| fs::metadata(&file.path).map_err(StoreError::disk(&file.path));
        let mut stats = Self {
            format: FORMAT,
            file_bytes: size(&snapshot.world)?.len() + size(&snapshot.accounts)?.len(),
            ..Self::default()
        };
        snapshot.each(&mut |entry| {
            stats.counts.add(&entry.content);
            stats.record_bytes += entry.stored.len() as u64;
            match entry.content {
                Content::World(Record::Item(_, item)) => stats.add_item(item),
                Content::World(Record::Mobile(_, mobile)) => match mobile.character {
                    Some(character) if character.deleted_at.is_none() => stats.characters += 1,
                    Some(_) => stats.deleted_characters += 1,
                    None => stats.npcs += 1,
                },
                Content::World(Record::Shard(_)) | Content::Account(_) => {}
            }
            Ok(())
        })?;
        Ok(stats)
    }

    fn add_item(&mut self, item: ItemRecord) {
        *match item.place {
            _ if item.held_by.is_some() => &mut self.held,
            PlaceRecord::Ground(_) => &mut self.on_ground,
            PlaceRecord::Inside { .. } => &mut self.in_containers,
            PlaceRecord::Worn { .. } => &mut self.worn,
        } += 1;
        let usage = self.templates.entry(item.template).or_default();
        usage.items += 1;
        usage.pieces += u64::from(item.amount);
    }
}

impl fmt::Display for Stats {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:<22}{:>12}", "store format", self.format)?;
        for (what, figure) in [
            ("bytes in the files", self.file_bytes),
            ("bytes of records", self.record_bytes),
            ("accounts", self.counts.accounts),
            ("mobiles", self.counts.mobiles),
            ("  characters", self.characters),
            ("  deleted characters", self.deleted_characters),
            ("  NPCs", self.npcs),
            ("items", self.counts.items),
            ("  on the ground", self.on_ground),
            ("  in containers", self.in_containers),
            ("  worn", self.worn),
            ("  on cursors", self.held),
        ] {
            write!(f, "\n{what:<22}{figure:>12}")?;
        }
        let mut templates: Vec<_> = self.templates.iter().collect();
        templates.sort_by_key(|(_, usage)| Reverse(usage.items));
        if !templates.is_empty() {
            write!(
                f,
                "\n\n{:>10}{:>14}  commonest templates",
                "items", "pieces"
            )?;
        }
        for (id, Usage { items, pieces }) in templates.into_iter().take(TEMPLATES_SHOWN) {
            write!(f, "\n{items:>10}{pieces:>14}  {}", id.escape_debug())?;
        }
        Ok(())
    }
}

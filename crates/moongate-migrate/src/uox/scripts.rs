//! Which of Moongate's scripts does the work of UOX3's JavaScript for an item.

use std::collections::HashMap;

use super::dfn::{Folder, Line};
use super::job::Job;
use super::numbers::exact;
use super::source::Files;

const BY_FILE: &[(&str, &str)] = &[
    ("item/archerybutte.js", "archery_butte"),
    ("item/axe.js", "blade"),
    ("item/clock.js", "clock"),
    ("item/doors.js", "door"),
    ("item/food.js", "food"),
    ("item/key.js", "key"),
    ("item/lights.js", "light"),
    ("item/moongate.js", "public_moongate"),
    ("item/potion.js", "potion"),
    ("item/shrines.js", "ankh"),
    ("item/sword.js", "blade"),
    ("item/trainingdummy.js", "training_dummy"),
    ("skill/healing.js", "bandage"),
    ("skill/lockpicking.js", "lockpick"),
];

/// UOX3's item types: the number, the name in `[ITEMTYPES]` if it has one, and our script.
const BY_TYPE: &[(i32, &str, &str)] = &[
    (7, "key", "key"),
    (12, "door", "door"),
    (13, "lockeddoor", "door"),
    (14, "food", "food"),
    (16, "", "ankh"),
    (19, "", "potion"),
    (50, "", "recall_rune"),
    (105, "", "drink"),
    (208, "dye", "dyes"),
    (209, "dyevat", "dye_tub"),
    (211, "", "archery_butte"),
    (216, "", "blade"),
    (232, "messageboard", "bulletin_board"),
    (233, "", "blade"),
    (241, "clock", "clock"),
    (244, "", "bandage"),
    (247, "", "lockpick"),
    (253, "", "training_dummy"),
];

/// Flour and honey have the types of food and drink, but are only cooked with.
const INGREDIENTS: [u16; 2] = [0x0A1E, 0x09EC];

/// UOX3's associations of scripts with numbers, graphics and types.
pub(super) struct Scripts {
    files: HashMap<i32, String>,
    by_graphic: HashMap<i32, i32>,
    by_type: HashMap<i32, i32>,
    /// Our script for a graphic that `[ITEMTYPES]` gives a type.
    by_typed_graphic: HashMap<i32, &'static str>,
}

impl Scripts {
    pub(super) fn read(job: &Job<'_>, files: &Files) -> Self {
        let names = entries(&files.script_files, "script_list");
        let numbers = |folder| {
            let entries = entries(folder, "envoke");
            entries.filter_map(|(key, value)| Some((key, exact(value.split_whitespace().next()?)?)))
        };
        let mut by_typed_graphic = HashMap::new();
        if let Some(block) = files.items.get("itemtypes") {
            job.merged("other blocks", block, "into the scripts of items");
            for line in &block.lines {
                if let Some((.., script)) = BY_TYPE.iter().find(|(_, name, _)| *name == line.tag) {
                    let graphics = line.use_up().fields().into_iter().filter_map(exact);
                    by_typed_graphic.extend(graphics.map(|graphic| (graphic, *script)));
                }
            }
        }
        Self {
            files: (names.map(|(key, file)| (key, file.to_lowercase().replace('\\', "/"))))
                .collect(),
            by_graphic: numbers(&files.scripts_by_graphic).collect(),
            by_type: numbers(&files.scripts_by_type).collect(),
            by_typed_graphic,
        }
    }

    /// The script of an item with these `script=` lines, type and graphic, in UOX3's order.
    pub(super) fn of_item(&self, own: &[&Line], kind: i32, graphic: u16) -> Option<&'static str> {
        let own = own.iter().filter_map(|line| exact(&line.value));
        if own
            .clone()
            .any(|n| self.file(n) == Some("item/magicfish.js"))
        {
            return None;
        }
        let by_type = BY_TYPE.iter().find(|(number, ..)| *number == kind);
        let by_type = by_type.filter(|_| !INGREDIENTS.contains(&graphic));
        let graphic = i32::from(graphic);
        let by_graphic = || self.ours(*self.by_graphic.get(&graphic)?);
        let by_typed_graphic = || self.by_typed_graphic.get(&graphic).filter(|_| kind == 0);
        { own }
            .find_map(|number| self.ours(number))
            .or(by_type.map(|(.., script)| *script))
            .or_else(by_graphic)
            .or_else(|| by_typed_graphic().copied())
    }

    /// Accounts for a `script=` line: unless one of ours does its work, it is dropped by name.
    pub(super) fn account(&self, job: &Job<'_>, row: &'static str, line: &Line) {
        let is_replaced = line.is_used();
        let number = job.int(line);
        if !is_replaced && self.ours(number).is_none() {
            self.drop(job, row, number);
        }
    }

    /// Counts the JavaScript that UOX3 runs for an item of this type or graphic as dropped.
    pub(super) fn account_implied(
        &self,
        job: &Job<'_>,
        row: &'static str,
        kind: i32,
        graphic: u16,
    ) {
        let by_graphic = self.by_graphic.get(&graphic.into());
        if let Some(number) = self.by_type.get(&kind).or(by_graphic) {
            self.drop(job, row, *number);
        }
    }

    pub(super) fn file(&self, number: i32) -> Option<&str> {
        self.files.get(&number).map(String::as_str)
    }

    fn ours(&self, number: i32) -> Option<&'static str> {
        let file = self.file(number)?;
        Some(BY_FILE.iter().find(|(known, _)| *known == file)?.1)
    }

    fn drop(&self, job: &Job<'_>, row: &'static str, number: i32) {
        let tag = match self.file(number) {
            Some(file) => format!("script {number} ({file})"),
            None => format!("script {number}"),
        };
        job.report(|report| report.dropped(row, tag));
    }
}

fn entries<'a>(folder: &'a Folder, header: &str) -> impl Iterator<Item = (i32, &'a str)> + use<'a> {
    let lines = folder
        .get(header)
        .into_iter()
        .flat_map(|block| &block.lines);
    lines.filter_map(|line| Some((exact(&line.tag)?, line.value.as_str())))
}

//! The conversion under way, which every reader adds to.

use std::cell::RefCell;
use std::fmt::Display;

use moongate_content::Item;

use super::Era;
use super::dfn::{Block, Line};
use crate::inherit::Inherits;
use crate::{Content, Conversion, Kind, Report, Root, file_name};

pub(super) struct Job<'a> {
    conversion: RefCell<Conversion>,
    pub(super) era: Era,
    pub(super) root: &'a Root,
}

impl<'a> Job<'a> {
    pub(super) fn new(conversion: Conversion, era: Era, root: &'a Root) -> Self {
        Self {
            conversion: RefCell::new(conversion),
            era,
            root,
        }
    }

    pub(super) fn finish(self) -> Conversion {
        self.conversion.into_inner()
    }

    /// Whether content of `kind` has anywhere to go, so that other content may refer to it.
    pub(super) fn writes(&self, kind: Kind) -> bool {
        let mut mounts = self.root.mounts.iter().filter(|mount| mount.is_writable);
        mounts.any(|mount| mount.place.is_empty() || mount.place.starts_with(kind.place()))
    }

    /// Adds `content`, which comes from the source's `file`, at `path` in the root.
    pub(super) fn add(&self, path: &str, file: &str, content: impl Into<Content>) {
        let source = format!("UOX3's {file}");
        self.conversion.borrow_mut().add(path, &source, content);
    }

    /// Adds `content` to the file of `kind` that is named after the file of `block`.
    pub(super) fn add_like(&self, kind: Kind, block: &Block, content: impl Into<Content>) {
        let file = &*block.spot.file;
        let stem = file.rsplit_once('.').map_or(file, |(stem, _)| stem);
        let mut parts: Vec<_> = stem.split('/').map(file_name).collect();
        // The root has a folder of its own for each kind.
        while parts.len() > 1 && ["items", "npc", "npclists", "carve"].contains(&&*parts[0]) {
            parts.remove(0);
        }
        let path = format!("{}uox/{}.toml", kind.place(), parts.join("/"));
        self.add(&path, file, content);
    }

    /// What is added from now on is all that `part` has.
    pub(super) fn start_part(&self, part: &str) {
        self.conversion.borrow_mut().supersede(part);
    }

    /// The item templates converted so far, and those of the root.
    pub(super) fn items(&self) -> Vec<Item> {
        let conversion = self.conversion.borrow();
        let converted = conversion
            .files()
            .flat_map(|(_, content)| Item::all(content));
        converted
            .chain(self.root.items().map(|it| it.value))
            .cloned()
            .collect()
    }

    pub(super) fn report(&self, write: impl FnOnce(&mut Report)) {
        write(&mut self.conversion.borrow_mut().report);
    }

    pub(super) fn warn(&self, line: &Line, message: impl Display) {
        self.report(|report| report.warning(line.spot.at(), message));
    }

    pub(super) fn guess(&self, line: &Line, message: impl Display) {
        self.report(|report| report.guess(line.spot.at(), message));
    }

    /// `line` names something that the source lacks, or that gave nothing.
    pub(super) fn missing(&self, line: &Line, what: &str, name: &str) {
        self.warn(line, format_args!("there is no {what} `{name}`"));
    }

    pub(super) fn converted(&self, row: &'static str, block: &Block, id: impl Display) {
        block.row.set(Some(row));
        self.report(|report| report.converted(row, block.spot.at(), title(block), id));
    }

    pub(super) fn merged(&self, row: &'static str, block: &Block, how: impl Display) {
        block.row.set(Some(row));
        self.report(|report| report.merged(row, block.spot.at(), title(block), how));
    }

    pub(super) fn skipped(&self, row: &'static str, block: &Block, why: impl Display) {
        block.row.set(Some(row));
        block.is_skipped.set(true);
        self.report(|report| report.skipped(row, block.spot.at(), title(block), why));
    }

    /// `block` is passed over for `rival`, which has the same header.
    pub(super) fn repeated(&self, block: &Block, rival: &Block) {
        let (row, there) = (rival.row.get().unwrap_or("other blocks"), rival.spot.at());
        let why = format!("another block has its header: {there}");
        self.skipped(row, block, why);
        let message = format!("{} is also at {there}, and that one is taken", title(block));
        self.report(|report| report.guess(block.spot.at(), message));
    }
}

fn title(block: &Block) -> String {
    format!("[{}]", block.header)
}

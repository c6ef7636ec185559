//! The account of a conversion: what became of every block of the source.

use std::collections::BTreeMap;
use std::fmt::{self, Display, Write as _};

use crate::Kind;
use crate::names::one_line;

const NOT_MIGRATED: &str =
    "Saved worlds, accounts and JavaScript (or C#) behaviour do not migrate.";
/// The summary gives this many reasons for skipping; the report has them all.
const REASONS_IN_SUMMARY: usize = 12;

/// What became of each block of a source, and what was dropped, guessed or doubted on the way.
///
/// A `kind` is the plural of what the source holds, such as `items`; it is a row of the summary.
#[derive(Debug)]
pub struct Report {
    pub(crate) command: String,
    blocks: BTreeMap<&'static str, Vec<Block>>,
    dropped: BTreeMap<(&'static str, String), usize>,
    guesses: Vec<(At, String)>,
    warnings: Vec<(At, String)>,
    notes: Vec<String>,
    /// Sentences about the root, under their headings.
    fitted: BTreeMap<&'static str, Vec<String>>,
    pub(crate) written: BTreeMap<Kind, usize>,
}

/// A place in the source.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct At {
    /// The path from the source's folder, with `/` between its parts.
    pub file: String,
    /// From 1; 0 is the whole file.
    pub line: usize,
}

#[derive(Debug)]
struct Block {
    at: At,
    name: String,
    fate: Fate,
    detail: String,
    /// How many of its kind it holds.
    count: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Fate {
    Converted,
    Merged,
    Skipped,
}

impl At {
    pub fn new(file: impl Into<String>, line: usize) -> Self {
        let file = file.into();
        Self { file, line }
    }
}

impl Display for At {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.line {
            0 => f.write_str(&self.file),
            line => write!(f, "{}:{line}", self.file),
        }
    }
}

impl Report {
    pub(crate) fn new(command: &str) -> Self {
        Self {
            command: command.to_owned(),
            blocks: BTreeMap::new(),
            dropped: BTreeMap::new(),
            guesses: Vec::new(),
            warnings: Vec::new(),
            notes: Vec::new(),
            fitted: BTreeMap::new(),
            written: BTreeMap::new(),
        }
    }

    /// The block `name` became `id`.
    pub fn converted(&mut self, kind: &'static str, at: At, name: impl Display, id: impl Display) {
        self.block(kind, at, &name, Fate::Converted, &id);
    }

    /// The block `name` lives on as a part of something else; `how` reads on from "merged":
    /// "into `orc`".
    pub fn merged(&mut self, kind: &'static str, at: At, name: impl Display, how: impl Display) {
        self.block(kind, at, &name, Fate::Merged, &how);
    }

    /// The block `name` gave nothing. The summary counts reasons by what comes before any `: `.
    pub fn skipped(&mut self, kind: &'static str, at: At, name: impl Display, why: impl Display) {
        self.block(kind, at, &name, Fate::Skipped, &why);
    }

    /// The block of `kind` that was just reported holds `count` of them.
    pub fn count_last_as(&mut self, kind: &'static str, count: usize) {
        if let Some(block) = self.blocks.get_mut(kind).and_then(|all| all.last_mut()) {
            block.count = count;
        }
    }

    /// One more use of `tag` in a block of `kind` was left behind.
    pub fn dropped(&mut self, kind: &'static str, tag: impl Display) {
        *self.dropped.entry((kind, tag.to_string())).or_default() += 1;
    }

    /// The source was unclear, and `message` says how it was read.
    pub fn guess(&mut self, at: At, message: impl Display) {
        self.guesses.push((at, message.to_string()));
    }

    /// The source looks wrong.
    pub fn warning(&mut self, at: At, message: impl Display) {
        self.warnings.push((at, message.to_string()));
    }

    /// A sentence for the summary, such as what to do next.
    pub fn note(&mut self, message: impl Display) {
        let message = message.to_string();
        if !self.notes.contains(&message) {
            self.notes.push(message);
        }
    }

    /// How something was fitted into the root.
    pub(crate) fn fitted(&mut self, heading: &'static str, message: impl Display) {
        let messages = self.fitted.entry(heading).or_default();
        messages.push(message.to_string());
    }

    fn block(
        &mut self,
        kind: &'static str,
        at: At,
        name: &dyn Display,
        fate: Fate,
        detail: &dyn Display,
    ) {
        self.blocks.entry(kind).or_default().push(Block {
            at,
            name: name.to_string(),
            fate,
            detail: detail.to_string(),
            count: 1,
        });
    }

    /// The tables of counts, the commonest reasons for skipping, and the notes.
    pub fn summary(&self) -> String {
        let mut text = String::new();
        self.write_summary(&mut text, REASONS_IN_SUMMARY)
            .expect("writing to a string cannot fail");
        text
    }

    /// The guesses and warnings, a line each, in the order of the source.
    pub fn doubts(&self) -> Vec<String> {
        let mut lines = sorted_lines(&self.warnings);
        lines.extend(sorted_lines(&self.guesses));
        lines
    }

    fn write_summary(&self, out: &mut String, reasons: usize) -> fmt::Result {
        writeln!(
            out,
            "{:<24}{:>8}{:>11}{:>8}{:>9}",
            "Source", "Read", "Converted", "Merged", "Skipped"
        )?;
        for (kind, blocks) in &self.blocks {
            let [converted, merged, skipped] = [Fate::Converted, Fate::Merged, Fate::Skipped]
                .map(|fate| blocks.iter().filter(move |block| block.fate == fate))
                .map(|blocks| blocks.map(|block| block.count).sum::<usize>());
            let read = converted + merged + skipped;
            writeln!(
                out,
                "{kind:<24}{read:>8}{converted:>11}{merged:>8}{skipped:>9}"
            )?;
        }
        writeln!(out, "\n{:<24}{:>8}", "Result", "Count")?;
        for (kind, count) in &self.written {
            writeln!(out, "{:<24}{count:>8}", kind.label())?;
        }
        self.write_reasons(out, reasons)?;
        writeln!(out)?;
        for (heading, messages) in &self.fitted {
            writeln!(out, "{heading}: {}", messages.len())?;
        }
        writeln!(
            out,
            "Warnings: {}. Guesses: {}. Dropped tags: {}.",
            sorted_lines(&self.warnings).len(),
            sorted_lines(&self.guesses).len(),
            self.dropped.values().sum::<usize>()
        )?;
        for note in &self.notes {
            writeln!(out, "{}", one_line(note))?;
        }
        writeln!(out, "{NOT_MIGRATED}")
    }

    fn write_reasons(&self, out: &mut String, most: usize) -> fmt::Result {
        let mut counts = BTreeMap::<_, usize>::new();
        for (kind, blocks) in &self.blocks {
            for block in blocks.iter().filter(|block| block.fate == Fate::Skipped) {
                let reason = block.detail.split(": ").next().unwrap_or_default();
                *counts.entry((kind, reason)).or_default() += block.count;
            }
        }
        let mut counts = Vec::from_iter(counts);
        counts.retain(|(_, count)| *count > 0);
        counts.sort_by_key(|(_, count)| std::cmp::Reverse(*count));
        if !counts.is_empty() {
            writeln!(out, "\nSkipped")?;
        }
        for ((kind, reason), count) in counts.iter().take(most) {
            writeln!(out, "{count:>8}  {kind}: {}", one_line(reason))?;
        }
        match counts.len().saturating_sub(most) {
            0 => Ok(()),
            more => writeln!(out, "{:>8}  and {more} more reasons", ""),
        }
    }
}

/// The whole report. The same source and root always give the same text.
impl Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut summary = String::new();
        self.write_summary(&mut summary, usize::MAX)?;
        write!(
            f,
            "Report of `moongate-convert {}`\n\n{summary}",
            self.command
        )?;
        for (heading, messages) in &self.fitted {
            section(f, heading, messages.iter().map(|message| one_line(message)))?;
        }
        section(f, "Warnings", sorted_lines(&self.warnings))?;
        section(f, "Guesses", sorted_lines(&self.guesses))?;
        let dropped = self.dropped.iter();
        let dropped = dropped.map(|((kind, tag), n)| one_line(&format!("{n:>8}  {kind}: {tag}")));
        section(f, "Dropped tags", dropped)?;
        for (kind, blocks) in &self.blocks {
            let mut blocks = Vec::from_iter(blocks);
            blocks.sort_by_key(|block| &block.at);
            let lines = blocks.into_iter().map(|block| one_line(&block.to_string()));
            section(f, &format!("Source: {kind}"), lines)?;
        }
        Ok(())
    }
}

impl Display for Block {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let fate = match self.fate {
            Fate::Converted => "converted to",
            Fate::Merged => "merged",
            Fate::Skipped => "skipped,",
        };
        write!(f, "{}: {}: {fate} {}", self.at, self.name, self.detail)
    }
}

fn sorted_lines(messages: &[(At, String)]) -> Vec<String> {
    let mut messages = Vec::from_iter(messages);
    messages.sort();
    messages.dedup();
    let lines = messages.iter().map(|(at, text)| format!("{at}: {text}"));
    lines.map(|line| one_line(&line)).collect()
}

fn section(
    f: &mut fmt::Formatter<'_>,
    heading: &str,
    lines: impl IntoIterator<Item = String>,
) -> fmt::Result {
    for (index, line) in lines.into_iter().enumerate() {
        if index == 0 {
            writeln!(f, "\n== {heading} ==\n")?;
        }
        writeln!(f, "{line}")?;
    }
    Ok(())
}

//! The syntax of `.dfn` and `.scp` files: `[header]`, `{`, `tag=value` lines, `}`.

use std::cell::Cell;
use std::collections::HashMap;
use std::rc::Rc;

use crate::{At, Report};

/// The blocks of one of UOX3's folders, which share their headers.
#[derive(Debug, Default)]
pub(super) struct Folder {
    pub(super) blocks: Vec<Block>,
    /// The block that counts for each header.
    by_key: HashMap<String, usize>,
}

#[derive(Debug)]
pub(super) struct Block {
    /// Its position in its folder.
    pub(super) index: usize,
    pub(super) spot: Spot,
    pub(super) header: String,
    /// The header in lower case.
    pub(super) key: String,
    /// The comment on the line above the header.
    pub(super) heading: String,
    /// The first remark after the header that belongs to no tag.
    pub(super) label: String,
    pub(super) lines: Vec<Line>,
    /// The report's row for it, once the report has it.
    pub(super) row: Cell<Option<&'static str>>,
    pub(super) is_skipped: Cell<bool>,
}

#[derive(Debug)]
pub(super) struct Line {
    /// The position of its block.
    pub(super) block: usize,
    pub(super) spot: Spot,
    /// What stands before `=`, as it is written.
    pub(super) text: String,
    /// The same in lower case.
    pub(super) tag: String,
    pub(super) value: String,
    pub(super) comment: String,
    is_used: Cell<bool>,
}

#[derive(Clone, Debug)]
pub(super) struct Spot {
    pub(super) file: Rc<str>,
    pub(super) line: usize,
}

impl Spot {
    pub(super) fn at(&self) -> At {
        At::new(&*self.file, self.line)
    }
}

impl Line {
    /// Keeps the line out of the report's dropped tags.
    pub(super) fn use_up(&self) -> &Self {
        self.is_used.set(true);
        self
    }

    pub(super) fn is_used(&self) -> bool {
        self.is_used.get()
    }

    /// The parts of the value between commas.
    pub(super) fn fields(&self) -> Vec<&str> {
        self.value.split(',').map(str::trim).collect()
    }
}

/// Lines are the same only if they are one line of one file.
impl PartialEq for Line {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

impl Block {
    /// The first word of a header of several, in lower case: the `lootlist` of `[LOOTLIST gems]`.
    pub(super) fn kind(&self) -> &str {
        self.key.split_once(' ').map_or("", |(kind, _)| kind)
    }

    /// The header after its first word.
    pub(super) fn name(&self) -> &str {
        self.header.split_once(' ').map_or("", |(_, name)| name)
    }

    /// The last line with `tag` and a value.
    pub(super) fn last(&self, tag: &str) -> Option<&Line> {
        let mut lines = self.lines.iter();
        lines.rfind(|line| line.tag == tag && !line.value.is_empty())
    }
}

impl Folder {
    /// The block with this header, in any letter case.
    pub(super) fn get(&self, header: &str) -> Option<&Block> {
        let index = self.by_key.get(&simplified(header).to_lowercase())?;
        Some(&self.blocks[*index])
    }

    /// The block `[kind name]`.
    pub(super) fn find(&self, kind: &str, name: &str) -> Option<&Block> {
        let block = self.get(&format!("{kind} {name}"));
        block.filter(|block| block.kind() == kind)
    }

    /// The block that UOX3 takes instead of `block`, which has the same header.
    pub(super) fn rival(&self, block: &Block) -> Option<&Block> {
        let winner = self.by_key[&block.key];
        (winner != block.index).then(|| &self.blocks[winner])
    }

    /// The blocks that count.
    pub(super) fn live(&self) -> impl Iterator<Item = &Block> {
        let blocks = self.blocks.iter();
        blocks.filter(|block| self.rival(block).is_none())
    }

    pub(super) fn of_kind<'a>(&'a self, kind: &'a str) -> impl Iterator<Item = &'a Block> {
        self.live().filter(move |block| block.kind() == kind)
    }

    /// Adds a file. Of blocks with one header, the last of the first file that has any counts.
    pub(super) fn add_file(&mut self, file: &str, text: &str, report: &mut Report) {
        let first = self.blocks.len();
        let parser = Parser {
            blocks: &mut self.blocks,
            report,
            state: State::Outside,
        };
        parser.parse(&file.into(), text);
        for block in &self.blocks[first..] {
            let winner = self.by_key.entry(block.key.clone()).or_insert(block.index);
            if *winner >= first {
                *winner = block.index;
            }
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum State {
    Outside,
    /// After a header, with no `{` yet.
    Unopened,
    Inside,
}

struct Parser<'a> {
    blocks: &'a mut Vec<Block>,
    report: &'a mut Report,
    state: State,
}

impl Parser<'_> {
    fn parse(mut self, file: &Rc<str>, text: &str) {
        let lines = text.lines().zip(1..).map(|(text, line)| {
            let (code, comment) = text.split_once("//").unwrap_or((text, ""));
            (line, code.trim(), comment.trim_start_matches('/').trim())
        });
        let (mut lines, mut heading) = (lines.peekable(), "");
        while let Some((line, code, comment)) = lines.next() {
            let file = Rc::clone(file);
            let spot = Spot { file, line };
            let is_above_brace = lines.peek().is_some_and(|next| next.1.starts_with('{'));
            if code.is_empty() {
                self.label(comment);
            } else if let Some((header, rest)) = self.header(&spot, code, is_above_brace) {
                self.start(spot, header, heading);
                if let Some(label) = rest.strip_prefix('{') {
                    self.state = State::Inside;
                    self.label(label.trim());
                }
                self.label(comment);
            } else {
                self.line(spot, code, comment);
            }
            heading = if code.is_empty() { comment } else { "" };
        }
        self.end_unclosed();
    }

    /// The header that `code` is, and what follows it.
    fn header<'t>(
        &mut self,
        spot: &Spot,
        code: &'t str,
        is_above_brace: bool,
    ) -> Option<(&'t str, &'t str)> {
        if let Some((header, rest)) = code.strip_prefix('[').and_then(|code| code.split_once(']'))
            && (rest.is_empty() || rest.trim_start().starts_with('{'))
        {
            return Some((header, rest.trim_start()));
        }
        if !is_above_brace || !(code.starts_with('[') || code.ends_with(']')) {
            return None;
        }
        let header = code.trim_start_matches('[').split(']').next()?;
        let message = format!("UOX3 ignores the malformed header `{code}`; read as `[{header}]`");
        self.report.guess(spot.at(), message);
        Some((header, ""))
    }

    fn start(&mut self, spot: Spot, header: &str, heading: &str) {
        self.end_unclosed();
        let header = simplified(header);
        self.blocks.push(Block {
            index: self.blocks.len(),
            spot,
            key: header.to_lowercase(),
            header,
            heading: heading.to_owned(),
            label: String::new(),
            lines: Vec::new(),
            row: Cell::new(None),
            is_skipped: Cell::new(false),
        });
        self.state = State::Unopened;
    }

    fn label(&mut self, label: &str) {
        let open = self.blocks.last_mut();
        if let Some(block) = open.filter(|b| self.state != State::Outside && b.label.is_empty()) {
            label.clone_into(&mut block.label);
        }
    }

    fn line(&mut self, spot: Spot, code: &str, comment: &str) {
        let Some(block) = self
            .blocks
            .last_mut()
            .filter(|_| self.state != State::Outside)
        else {
            if !code.eq_ignore_ascii_case("EOF") {
                let message = format!("`{code}` is outside any block, and is ignored");
                self.report.warning(spot.at(), message);
            }
            return;
        };
        if let Some(label) = code.strip_prefix('{') {
            if self.state == State::Inside {
                self.report.warning(spot.at(), "a second `{` is ignored");
                return;
            }
            for line in block.lines.drain(..) {
                let message = format!("`{}` stands before the `{{`, and is ignored", line.text);
                self.report.warning(line.spot.at(), message);
            }
            self.state = State::Inside;
            self.label(label.trim());
            self.label(comment);
        } else if code.starts_with('}') {
            if self.state == State::Unopened {
                let message = format!("[{}] has no `{{`; read as if it had", block.header);
                self.report.guess(block.spot.at(), message);
            }
            self.state = State::Outside;
        } else {
            let mut parts = code.splitn(3, '=').map(str::trim);
            let [text, value] = [(); 2].map(|()| parts.next().unwrap_or_default());
            if let Some(rest) = parts.next() {
                let message = format!("as in UOX3, `={rest}` after a second `=` is dropped");
                self.report.warning(spot.at(), message);
            }
            block.lines.push(Line {
                block: block.index,
                spot,
                text: text.to_owned(),
                tag: text.to_lowercase(),
                value: value.to_owned(),
                comment: comment.to_owned(),
                is_used: Cell::new(false),
            });
        }
    }

    fn end_unclosed(&mut self) {
        if let Some(block) = self.blocks.last().filter(|_| self.state != State::Outside) {
            let message = format!(
                "[{}] has no `}}`; read up to the next header or the file's end",
                block.header
            );
            self.report.guess(block.spot.at(), message);
        }
    }
}

fn simplified(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

//! Counts the steps that Lua's pattern matcher will take, so that a runaway search can be refused
//! before it starts. Scripts get their results, and their errors, from Lua's own matcher.

#[cfg(test)]
mod tests;

/// Lua refuses a pattern that nests deeper or captures more.
const MAX_DEPTH: u32 = 200;
const MAX_CAPTURES: usize = 32;
/// Bytes that are compared or copied in bulk for one step.
const BYTES_PER_STEP: usize = 16;

/// Which of Lua's searches is to run.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Search {
    /// `find` with its `plain` flag.
    Plain,
    Find,
    Match,
    /// `gmatch`, to the end.
    All,
    /// `gsub`, with the most replacements and the length of the replacement text.
    Substitute {
        most: i64,
        replacement: u64,
    },
}

/// The steps of a search from Lua's position `start`, or `None` if they pass `limit`.
pub(crate) fn steps(
    search: Search,
    subject: &[u8],
    pattern: &[u8],
    start: i64,
    limit: u64,
) -> Option<u64> {
    let mut matcher = Matcher::new(subject, pattern, limit);
    match matcher.search(search, start, |_, _| ()) {
        Ok(()) | Err(Halt::Malformed) => Some(limit - matcher.fuel),
        Err(Halt::OutOfSteps) => None,
    }
}

#[derive(Debug, PartialEq)]
enum Halt {
    OutOfSteps,
    /// Lua raises an error at this point.
    Malformed,
}

#[derive(Clone, Copy, PartialEq)]
enum Capture {
    Position,
    Open(usize),
    Closed(usize, usize),
}

/// Where a match ends, if there is one.
type Attempt = Result<Option<usize>, Halt>;

struct Matcher<'a> {
    subject: &'a [u8],
    pattern: &'a [u8],
    captures: Vec<Capture>,
    depth: u32,
    fuel: u64,
}

impl<'a> Matcher<'a> {
    fn new(subject: &'a [u8], pattern: &'a [u8], fuel: u64) -> Self {
        Self {
            subject,
            pattern,
            captures: Vec::new(),
            depth: 0,
            fuel,
        }
    }

    fn burn(&mut self, steps: usize) -> Result<(), Halt> {
        self.fuel = self
            .fuel
            .checked_sub(steps as u64)
            .ok_or(Halt::OutOfSteps)?;
        Ok(())
    }

    fn search(
        &mut self,
        search: Search,
        start: i64,
        mut found: impl FnMut(usize, usize),
    ) -> Result<(), Halt> {
        let distance = usize::try_from(start.unsigned_abs()).unwrap_or(usize::MAX);
        let mut at = match start {
            0.. => distance.saturating_sub(1),
            _ => self.subject.len().saturating_sub(distance),
        };
        self.burn(self.pattern.len() / BYTES_PER_STEP)?;
        let is_literal = || !self.pattern.iter().any(|byte| b"^$*+?.([%-".contains(byte));
        let (mut wanted, replacement) = match search {
            Search::Plain => return self.plain(at, found),
            Search::Find if is_literal() => return self.plain(at, found),
            Search::Find | Search::Match => (1, 0),
            Search::All => (i64::MAX, 0),
            Search::Substitute { most, replacement } => (most, replacement),
        };
        let anchored = !matches!(search, Search::All) && self.pattern.first() == Some(&b'^');
        let mut last_end = None;
        while wanted > 0 && at <= self.subject.len() {
            self.captures.clear();
            match self.nested(at, anchored.into())? {
                Some(end) if last_end != Some(end) => {
                    found(at, end);
                    self.burn(usize::try_from(replacement).unwrap_or(usize::MAX) / BYTES_PER_STEP)?;
                    (at, last_end, wanted) = (end, Some(end), wanted - 1);
                }
                _ => at += 1,
            }
            if anchored {
                break;
            }
        }
        Ok(())
    }

    fn plain(&mut self, start: usize, mut found: impl FnMut(usize, usize)) -> Result<(), Halt> {
        let (subject, pattern) = (self.subject, self.pattern);
        let Some(last) = subject.len().checked_sub(pattern.len()) else {
            return Ok(());
        };
        for at in start..=last {
            self.burn((at % BYTES_PER_STEP == 0).into())?;
            if pattern.first().is_some_and(|&first| first != subject[at]) {
                continue;
            }
            let same = subject[at..]
                .iter()
                .zip(pattern)
                .take_while(|(a, b)| a == b)
                .count();
            self.burn(1 + same / BYTES_PER_STEP)?;
            if same == pattern.len() {
                found(at, at + same);
                break;
            }
        }
        Ok(())
    }

    /// Matches the pattern from `item` on against the subject from `at` on, one level deeper.
    fn nested(&mut self, at: usize, item: usize) -> Attempt {
        if self.depth == MAX_DEPTH {
            return Err(Halt::Malformed);
        }
        self.depth += 1;
        let end = self.sequence(at, item);
        self.depth -= 1;
        end
    }

    fn sequence(&mut self, mut at: usize, mut item: usize) -> Attempt {
        loop {
            self.burn(1)?;
            let next = match self.pattern[item..] {
                [] => return Ok(Some(at)),
                [b'(', b')', ..] => return self.open(Capture::Position, at, item + 2),
                [b'(', ..] => return self.open(Capture::Open(at), at, item + 1),
                [b')', ..] => return self.close(at, item + 1),
                [b'$'] => return Ok((at == self.subject.len()).then_some(at)),
                [b'%', b'b', open, close, ..] => {
                    self.balanced(at, open, close)?.zip(Some(item + 4))
                }
                [b'%', b'f', b'[', ..] => self.frontier(at, item + 2)?.map(|end| (at, end)),
                [b'%', b'b' | b'f', ..] => return Err(Halt::Malformed),
                [b'%', digit @ b'0'..=b'9', ..] => self.repeated(at, digit)?.zip(Some(item + 2)),
                _ => {
                    let end = self.class_end(item)?;
                    match (self.single(at, item, end)?, self.pattern.get(end)) {
                        (false, Some(b'*' | b'?' | b'-')) => Some((at, end + 1)),
                        (false, _) => None,
                        (true, Some(b'?')) => match self.nested(at + 1, end + 1)? {
                            None => Some((at, end + 1)),
                            matched => return Ok(matched),
                        },
                        (true, Some(b'+')) => return self.longest(at + 1, item, end),
                        (true, Some(b'*')) => return self.longest(at, item, end),
                        (true, Some(b'-')) => return self.shortest(at, item, end),
                        (true, _) => Some((at + 1, end)),
                    }
                }
            };
            let Some(next) = next else { return Ok(None) };
            (at, item) = next;
        }
    }

    fn longest(&mut self, start: usize, item: usize, end: usize) -> Attempt {
        let mut furthest = start;
        while self.single(furthest, item, end)? {
            furthest += 1;
        }
        for at in (start..=furthest).rev() {
            if let matched @ Some(_) = self.nested(at, end + 1)? {
                return Ok(matched);
            }
        }
        Ok(None)
    }

    fn shortest(&mut self, mut at: usize, item: usize, end: usize) -> Attempt {
        loop {
            let matched = self.nested(at, end + 1)?;
            if matched.is_some() || !self.single(at, item, end)? {
                return Ok(matched);
            }
            at += 1;
        }
    }

    fn open(&mut self, capture: Capture, at: usize, item: usize) -> Attempt {
        if self.captures.len() == MAX_CAPTURES {
            return Err(Halt::Malformed);
        }
        self.captures.push(capture);
        let matched = self.nested(at, item)?;
        if matched.is_none() {
            self.captures.pop();
        }
        Ok(matched)
    }

    fn close(&mut self, at: usize, item: usize) -> Attempt {
        let innermost = self
            .captures
            .iter()
            .enumerate()
            .rev()
            .find_map(|(index, capture)| match capture {
                Capture::Open(start) => Some((index, *start)),
                _ => None,
            });
        let (index, start) = innermost.ok_or(Halt::Malformed)?;
        self.captures[index] = Capture::Closed(start, at);
        let matched = self.nested(at, item)?;
        if matched.is_none() {
            self.captures[index] = Capture::Open(start);
        }
        Ok(matched)
    }

    fn repeated(&mut self, at: usize, digit: u8) -> Attempt {
        let capture = digit
            .checked_sub(b'1')
            .and_then(|index| self.captures.get(usize::from(index)));
        match capture {
            Some(&Capture::Closed(start, end)) => {
                self.burn((end - start) / BYTES_PER_STEP)?;
                let again = self.subject[at..].starts_with(&self.subject[start..end]);
                Ok(again.then_some(at + end - start))
            }
            Some(Capture::Position) => Ok(None),
            Some(Capture::Open(_)) | None => Err(Halt::Malformed),
        }
    }

    fn balanced(&mut self, at: usize, open: u8, close: u8) -> Attempt {
        if self.subject.get(at) != Some(&open) {
            return Ok(None);
        }
        let mut unclosed = 1_usize;
        for (index, &byte) in self.subject.iter().enumerate().skip(at + 1) {
            self.burn(1)?;
            if byte == close {
                unclosed -= 1;
            } else if byte == open {
                unclosed += 1;
            }
            if unclosed == 0 {
                return Ok(Some(index + 1));
            }
        }
        Ok(None)
    }

    /// Where the set at `item` ends, if `at` is the first byte of a run of its members.
    fn frontier(&mut self, at: usize, item: usize) -> Attempt {
        let end = self.class_end(item)?;
        self.burn((end - item) / 2)?;
        let set = &self.pattern[item + 1..end - 1];
        let before = at.checked_sub(1).map_or(0, |index| self.subject[index]);
        let here = self.subject.get(at).copied().unwrap_or(0);
        Ok((!in_set(before, set) && in_set(here, set)).then_some(end))
    }

    fn class_end(&self, item: usize) -> Result<usize, Halt> {
        let byte_at = |index: usize| self.pattern.get(index).copied().ok_or(Halt::Malformed);
        match byte_at(item)? {
            b'%' => byte_at(item + 1).map(|_| item + 2),
            b'[' => {
                let mut index = item + 1 + usize::from(byte_at(item + 1)? == b'^');
                loop {
                    index += if byte_at(index)? == b'%' { 2 } else { 1 };
                    if byte_at(index)? == b']' {
                        return Ok(index + 1);
                    }
                }
            }
            _ => Ok(item + 1),
        }
    }

    fn single(&mut self, at: usize, item: usize, end: usize) -> Result<bool, Halt> {
        self.burn(1 + (end - item) / 4)?;
        Ok(self
            .subject
            .get(at)
            .is_some_and(|&byte| match &self.pattern[item..end] {
                [b'.'] => true,
                [b'%', class] => in_class(byte, *class),
                [b'[', set @ .., b']'] => in_set(byte, set),
                literal => literal == [byte],
            }))
    }
}

fn in_set(byte: u8, set: &[u8]) -> bool {
    let (wanted, mut rest) = set
        .strip_prefix(b"^")
        .map_or((true, set), |rest| (false, rest));
    loop {
        let (is_member, width) = match *rest {
            [] => return !wanted,
            [b'%', class, ..] => (in_class(byte, class), 2),
            // After a range that ends in `%`, Lua takes the closing bracket as the escaped byte.
            [b'%'] => (byte == b']', 1),
            [low, b'-', high, ..] => ((low..=high).contains(&byte), 3),
            [member, ..] => (member == byte, 1),
        };
        if is_member {
            return wanted;
        }
        rest = &rest[width..];
    }
}

fn in_class(byte: u8, class: u8) -> bool {
    let is_member = match class.to_ascii_lowercase() {
        b'a' => byte.is_ascii_alphabetic(),
        b'c' => byte.is_ascii_control(),
        b'd' => byte.is_ascii_digit(),
        b'g' => byte.is_ascii_graphic(),
        b'l' => byte.is_ascii_lowercase(),
        b'p' => byte.is_ascii_punctuation(),
        b's' => matches!(byte, b' ' | b'\t'..=b'\r'),
        b'u' => byte.is_ascii_uppercase(),
        b'w' => byte.is_ascii_alphanumeric(),
        b'x' => byte.is_ascii_hexdigit(),
        b'z' => byte == 0,
        _ => return byte == class,
    };
    is_member != class.is_ascii_uppercase()
}

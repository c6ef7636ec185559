//! What the readers of all parts share.

use std::fmt::Display;
use std::rc::Rc;

use moongate_values::{Point3, Serial};

use super::Options;
use super::csharp::Code;
use super::json::Json;
use crate::names::one_line;
use crate::{At, Content, Conversion, Error, Kind, Origin, Report, Root, Sources};

const MAX_FAULTS_SHOWN: usize = 20;

/// The file or folder that a part is read from.
#[derive(Clone, Debug)]
pub(super) struct Input {
    pub(super) sources: Sources,
    pub(super) name: String,
}

pub(super) struct Reader<'a> {
    pub(super) root: &'a Root,
    pub(super) options: &'a Options,
    pub(super) conversion: Conversion,
    /// Whether something was skipped because the root has no template for it.
    pub(super) lacks_templates: bool,
    faults: Vec<String>,
    code: Option<Rc<Code>>,
}

impl Input {
    pub(super) fn new(sources: Sources, name: impl Into<String>) -> Self {
        let name = name.into();
        Self { sources, name }
    }

    /// The folders and the name, less its extension, of one of this folder's files.
    pub(super) fn split<'a>(&self, file: &'a str) -> (Vec<&'a str>, &'a str) {
        let inside = file[self.name.len()..].trim_start_matches('/');
        let mut folders: Vec<_> = inside.split('/').collect();
        let name = folders.pop().unwrap_or_default();
        (
            folders,
            name.rsplit_once('.').map_or(name, |(stem, _)| stem),
        )
    }
}

impl<'a> Reader<'a> {
    pub(super) fn new(command: &str, root: &'a Root, options: &'a Options) -> Self {
        Self {
            root,
            options,
            conversion: Conversion::new(command),
            lacks_templates: false,
            faults: Vec::new(),
            code: None,
        }
    }

    pub(super) const fn report(&mut self) -> &mut Report {
        &mut self.conversion.report
    }

    /// Adds `content`, made from the source's `file`, at `path` under the place of its kind.
    pub(super) fn add(&mut self, path: &str, file: &str, content: impl Into<Content>) {
        let content = content.into();
        let path = format!("{}{path}", content.kind().place());
        self.conversion
            .add(path, &format!("ModernUO's {file}"), content);
    }

    /// The files of `kind` that the root will have: its own first, then those made so far.
    pub(super) fn contents(&self, kind: Kind) -> Vec<&Content> {
        let is_leaving = |origin: &Origin| {
            matches!(origin, Origin::Converted { part, is_edited: false }
                if self.conversion.superseded.contains(part))
        };
        let own = self.root.contents(kind);
        let own = own.filter(|file| !is_leaving(file.origin));
        let made = self.conversion.files().map(|(_, content)| content);
        own.map(|file| file.value)
            .chain(made.filter(|content| content.kind() == kind))
            .collect()
    }

    pub(super) fn text(&mut self, input: &Input, file: &str) -> Result<String, Error> {
        input.sources.text(file, &mut self.conversion.report)
    }

    /// The value in a JSON file; `None` if it is malformed.
    pub(super) fn json(&mut self, input: &Input, file: &str) -> Result<Option<Json>, Error> {
        let parsed = Json::parse(&self.text(input, file)?);
        Ok(parsed
            .map_err(|(line, why)| self.unreadable(At::new(file, line), why))
            .ok())
    }

    /// The elements of a JSON file that is a list; none if it is malformed.
    pub(super) fn json_list(&mut self, input: &Input, file: &str) -> Result<Vec<Json>, Error> {
        let list = self.json(input, file)?.map(|json| {
            let at = At::new(file, json.line);
            json.into_list().map_err(|why| self.unreadable(at, why))
        });
        Ok(list.and_then(Result::ok).unwrap_or_default())
    }

    /// The C# under `input`, which is read once for all parts.
    pub(super) fn code(&mut self, input: &Input) -> Result<Rc<Code>, Error> {
        let code = match self.code.take() {
            Some(code) => code,
            None => Rc::new(Code::read(&input.sources, self.report())?),
        };
        Ok(Rc::clone(self.code.insert(code)))
    }

    /// Lists the files that have `word` in them and are not valid C#. The parser goes on past that.
    pub(super) fn guess_past_errors(&mut self, code: &Code, word: &str) {
        for at in code.errors_near(word) {
            self.report().guess(
                at,
                "this is not valid C#; what follows is read as far as it can be",
            );
        }
    }

    /// The block `name` makes no sense, and is skipped.
    pub(super) fn malformed(
        &mut self,
        kind: &'static str,
        at: At,
        name: impl Display,
        why: impl Display,
    ) {
        self.fault(at.clone(), &why);
        self.report()
            .skipped(kind, at, name, format_args!("malformed: {why}"));
    }

    /// A whole file makes no sense.
    pub(super) fn unreadable(&mut self, at: At, why: impl Display) {
        self.report()
            .note(format_args!("Could not read {at}: {why}."));
        self.fault(at, &why);
    }

    /// Something makes no sense, so no file that an earlier run made of this part is removed.
    pub(super) fn fault(&mut self, at: At, why: &dyn Display) {
        self.conversion.keep_earlier();
        self.faults.push(one_line(&format!("{at}: {why}")));
        self.report().warning(at, why);
    }

    pub(super) fn refuse_faults(&self) -> Result<(), Error> {
        if self.faults.is_empty() {
            return Ok(());
        }
        let shown = &self.faults[..self.faults.len().min(MAX_FAULTS_SHOWN)];
        let mut message = format!("the source is malformed\n  {}", shown.join("\n  "));
        if shown.len() < self.faults.len() {
            message += &format!("\n  and {} more", self.faults.len() - shown.len());
        }
        Err(Error::Unusable(message))
    }
}

/// A whole number, in decimal or after `0x`.
pub(super) fn integer(text: &str) -> Option<i64> {
    let decimal = text.trim().parse().ok();
    decimal.or_else(|| text.parse().ok().map(|Serial(number)| number.into()))
}

pub(super) fn point([x, y, z]: [i64; 3]) -> Result<Point3, String> {
    match (x.try_into(), y.try_into(), z.try_into()) {
        (Ok(x), Ok(y), Ok(z)) => Ok(Point3::new(x, y, z)),
        _ => Err(format!("({x}, {y}, {z}) is outside every map")),
    }
}

/// The next word of `text`, and the rest.
pub(super) fn word(text: &str) -> (&str, &str) {
    let (word, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
    (word, rest.trim_start())
}

/// The point that `text` starts with as `x y z`, and the rest.
pub(super) fn leading_point(mut text: &str) -> Result<(Point3, &str), String> {
    let mut numbers = [0; 3];
    for number in &mut numbers {
        let (first, rest) = word(text);
        *number = integer(first).ok_or("expected three whole numbers, `x y z`")?;
        text = rest;
    }
    Ok((point(numbers)?, text))
}

/// `name` as its lower-case letters and digits, by which classes and templates are matched.
pub(super) fn letters(name: &str) -> String {
    let kept = name.chars().filter(char::is_ascii_alphanumeric);
    kept.map(|letter| letter.to_ascii_lowercase()).collect()
}

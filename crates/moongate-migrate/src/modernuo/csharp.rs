//! The classes of a folder of C#. It is parsed as syntax, and never compiled or run.

mod syntax;
mod trace;

use std::cell::OnceCell;
use std::collections::{BTreeSet, HashMap};

use moongate_values::Graphic;

use crate::{At, Error, Report, Sources};
pub(super) use syntax::{Class, Expr, Member};
pub(super) use trace::{Call, Trace, Value, When};

/// Far above any real chain of base classes; it ends a loop.
const MAX_LINEAGE: usize = 32;
/// A constructor's arguments below this are amounts, pages and the numbers of spells.
const FIRST_GRAPHIC: u16 = 0x100;

/// Most files are of no use, so each is parsed only once its text suggests that it is needed.
pub(super) struct Code {
    files: Vec<File>,
    /// The files that seem to declare a class of each name.
    declaring: HashMap<String, Vec<usize>>,
    /// The files that seem to declare a class with each base.
    deriving: HashMap<String, Vec<usize>>,
}

struct File {
    name: String,
    text: String,
    parsed: OnceCell<syntax::Parsed>,
}

impl File {
    fn parsed(&self) -> &syntax::Parsed {
        self.parsed
            .get_or_init(|| syntax::parse(&self.name, &self.text))
    }
}

impl Code {
    pub(super) fn read(sources: &Sources, report: &mut Report) -> Result<Self, Error> {
        let mut code = Self {
            files: Vec::new(),
            declaring: HashMap::new(),
            deriving: HashMap::new(),
        };
        for (index, name) in sources.list("", "cs")?.into_iter().enumerate() {
            let text = sources.text(&name, report)?;
            for after in text.split("class").skip(1) {
                let head = after.split(['{', ';', ',']).next().unwrap_or_default();
                let (class, base) = head.split_once(':').unwrap_or((head, ""));
                let base = base
                    .split(['(', '<'])
                    .next()
                    .and_then(|base| base.rsplit('.').next());
                for (files, text) in [
                    (&mut code.declaring, Some(class)),
                    (&mut code.deriving, base),
                ] {
                    let files = files
                        .entry(identifier(text.unwrap_or_default()).to_owned())
                        .or_default();
                    files.extend((files.last() != Some(&index)).then_some(index));
                }
            }
            let parsed = OnceCell::new();
            code.files.push(File { name, text, parsed });
        }
        Ok(code)
    }

    /// The classes of the files that have `word` in them.
    pub(super) fn mentioning<'a>(&'a self, word: &'a str) -> impl Iterator<Item = &'a Class> {
        let files = self
            .files
            .iter()
            .filter(move |file| file.text.contains(word));
        files.flat_map(|file| &file.parsed().classes)
    }

    /// Where the files that have `word` in them first stop being C#.
    pub(super) fn errors_near(&self, word: &str) -> Vec<At> {
        let files = self.files.iter().filter(|file| file.text.contains(word));
        files
            .filter_map(|file| Some(At::new(&file.name, file.parsed().first_error?)))
            .collect()
    }

    /// Of a partial class, the part that names its base.
    pub(super) fn class(&self, name: &str) -> Option<&Class> {
        let parts = self
            .classes_in(self.declaring.get(name))
            .filter(|class| class.name == name);
        parts.min_by_key(|class| class.base.is_none())
    }

    /// `classes` and all that derive from them, less the abstract ones, in the order of their names.
    pub(super) fn with_heirs<'a>(
        &'a self,
        classes: impl Iterator<Item = &'a Class>,
    ) -> Vec<&'a Class> {
        let (mut waiting, mut seen, mut all) =
            (Vec::from_iter(classes), BTreeSet::new(), Vec::new());
        while let Some(class) = waiting.pop() {
            if seen.insert(&class.name) {
                let heirs = self.classes_in(self.deriving.get(&class.name));
                waiting.extend(heirs.filter(|heir| heir.base.as_ref() == Some(&class.name)));
                all.extend((!class.is_abstract).then_some(class));
            }
        }
        all.sort_by_key(|class| &class.name);
        all
    }

    /// `class` and its bases, up to the one before `end`.
    pub(super) fn lineage<'a>(&'a self, class: &'a Class, end: &str) -> Vec<&'a Class> {
        let base = |class: &&Class| self.class(class.base.as_ref().filter(|base| *base != end)?);
        std::iter::successors(Some(class), base)
            .take(MAX_LINEAGE)
            .collect()
    }

    /// What an item of the class `name` is drawn as: its own graphic, then those it can be turned to.
    pub(super) fn graphics(&self, name: &str) -> Vec<Graphic> {
        let graphic = |argument: &Expr| match argument {
            Expr::Int(number) => u16::try_from(*number)
                .ok()
                .filter(|n| *n >= FIRST_GRAPHIC)
                .map(Graphic),
            _ => None,
        };
        let lineage = std::iter::successors(self.class(name), |class| {
            let has_graphic = class
                .constructors
                .iter()
                .flat_map(|new| &new.base_arguments)
                .any(|argument| graphic(argument).is_some());
            self.class(class.base.as_ref().filter(|_| !has_graphic)?)
        });
        let mut graphics = Vec::new();
        for class in lineage.take(MAX_LINEAGE) {
            let arguments = class
                .constructors
                .iter()
                .flat_map(|new| &new.base_arguments);
            graphics.extend(arguments.filter_map(graphic).max());
            graphics.extend(class.flippable.iter().filter_map(graphic));
        }
        graphics
    }

    fn classes_in<'a>(&'a self, files: Option<&'a Vec<usize>>) -> impl Iterator<Item = &'a Class> {
        files
            .into_iter()
            .flatten()
            .flat_map(|index| &self.files[*index].parsed().classes)
    }
}

fn identifier(text: &str) -> &str {
    let mut words = text
        .trim_start()
        .split(|c: char| !c.is_alphanumeric() && c != '_');
    words.next().unwrap_or_default()
}

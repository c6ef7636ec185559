//! The text of a root's files, and places in it.
//!
//! The model carries no spans. A [`Place`] is a path of keys, which becomes a [`Location`] by
//! parsing its file again; only a file with something to report pays for that.

use std::{ops::Range, sync::OnceLock};

use crate::Location;
use crate::outline::Outline;

#[derive(Debug)]
pub(crate) struct File {
    pub(crate) path: String,
    /// The path in lower case, by which the file's kind is told.
    pub(crate) key: String,
    pub(crate) text: String,
    /// Its bytes could not be read, or are not text; that has been reported.
    pub(crate) is_damaged: bool,
    outline: OnceLock<Outline>,
    line_starts: OnceLock<Vec<usize>>,
}

impl File {
    pub(crate) fn new(path: String, text: String) -> Self {
        let (outline, line_starts) = Default::default();
        Self {
            key: path.to_ascii_lowercase(),
            path,
            text,
            is_damaged: false,
            outline,
            line_starts,
        }
    }

    pub(crate) fn damaged(self) -> Self {
        Self {
            is_damaged: true,
            ..self
        }
    }

    pub(crate) fn is_json(&self) -> bool {
        self.key.ends_with(".json")
    }

    /// The file's name without its extension.
    pub(crate) fn stem(&self) -> &str {
        let name = self.path.rsplit('/').next().unwrap_or_default();
        name.rsplit_once('.').map_or(name, |(stem, _)| stem)
    }

    /// The `felucca` of `templates/spawns/felucca/towns/yew.toml`.
    pub(crate) fn set_folder(&self) -> Option<&str> {
        let mut parts = self.path.split('/').skip(2);
        parts.next().filter(|_| parts.next().is_some())
    }

    /// The value at `place`; or, as `Err`, the nearest table around it if the file leaves it out.
    pub(crate) fn find(&self, place: Place<'_>) -> Result<&Outline, &Outline> {
        self.follow(place.steps())
    }

    pub(crate) fn follow<'key>(
        &self,
        steps: impl Iterator<Item = Step<'key>>,
    ) -> Result<&Outline, &Outline> {
        let mut found = self.outline.get_or_init(|| match self.is_json() {
            true => Outline::of_json(&self.text),
            false => Outline::of(&self.text),
        });
        for step in steps {
            found = found.get(step).ok_or(found)?;
        }
        Ok(found)
    }

    pub(crate) fn locate(&self, place: Place<'_>) -> Location {
        let (Ok(found) | Err(found)) = self.find(place);
        self.location(found.span.clone())
    }

    /// An empty span at the very start stands for the whole file.
    pub(crate) fn location(&self, span: Range<usize>) -> Location {
        if span == (0..0) {
            return Location::whole_file(&self.path);
        }
        let starts = self.line_starts.get_or_init(|| {
            let ends = self.text.match_indices('\n').map(|(end, _)| end + 1);
            std::iter::once(0).chain(ends).collect()
        });
        let line = starts.partition_point(|start| *start <= span.start);
        Location::on_line(
            self.path.clone(),
            &self.text,
            span,
            (line, starts[line - 1]),
        )
    }
}

/// A value in a file, by the keys and positions that lead to it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Place<'key> {
    pub(crate) file: usize,
    steps: [Option<Step<'key>>; 8],
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Step<'key> {
    Key(&'key str),
    Index(usize),
}

impl<'key> Step<'key> {
    /// The steps of a path such as `decoration.3.locations.0`.
    pub(crate) fn each_of(path: &'key str) -> impl Iterator<Item = Self> {
        (path.split('.')).map(|step| step.parse().map_or(Self::Key(step), Self::Index))
    }
}

impl<'key> Place<'key> {
    pub(crate) fn steps(self) -> impl Iterator<Item = Step<'key>> {
        self.steps.into_iter().flatten()
    }

    pub(crate) fn top(file: usize) -> Self {
        Self {
            file,
            steps: [None; 8],
        }
    }

    pub(crate) fn key(self, key: &'key str) -> Self {
        self.then(Step::Key(key))
    }

    pub(crate) fn index(self, index: usize) -> Self {
        self.then(Step::Index(index))
    }

    /// The elements of the list under `key`, each with its place.
    pub(crate) fn each<T>(
        self,
        key: &'key str,
        list: impl IntoIterator<Item = T>,
    ) -> impl Iterator<Item = (Self, T)> {
        let place = self.key(key);
        list.into_iter()
            .enumerate()
            .map(move |(index, element)| (place.index(index), element))
    }

    fn then(mut self, step: Step<'key>) -> Self {
        let free = self.steps.iter_mut().find(|step| step.is_none());
        *free.expect("no key of the model lies deeper than eight steps") = Some(step);
        self
    }
}

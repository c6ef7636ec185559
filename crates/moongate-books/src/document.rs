use std::collections::{BTreeMap, BTreeSet};

use crate::text::{Syntax, Text};
use crate::{
    BuiltIns, Field, Language, Problem, RenderError, Source, SourceError, SourceKey, Values,
    is_valid_name,
};

/// The least number of pages of a writable book whose source sets none.
pub const DEFAULT_RESERVED_PAGES: u8 = 20;

/// A checked [`Source`], ready to be rendered for any reader.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Document {
    /// The top-level texts are under `None`.
    texts: BTreeMap<(Option<Language>, Field), Text>,
    variables: BTreeSet<String>,
    reserved_pages: Option<u8>,
}

/// A document's texts for one reader: plain text, with `\n` for line ends.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Rendered {
    /// The title. It is empty if it was only a variable and the value is empty.
    pub title: String,
    /// The author.
    pub author: String,
    /// The body.
    pub content: String,
}

impl Document {
    /// Checks `source`.
    ///
    /// # Errors
    ///
    /// Every mistake in it, each with the value and the bytes that hold it.
    pub fn compile(source: &Source) -> Result<Self, Vec<SourceError>> {
        let mut errors = check_declarations(&source.variables);
        let variables: BTreeSet<String> = source.variables.iter().cloned().collect();
        let is_known = |name: &str| BuiltIns::NAMES.contains(&name) || variables.contains(name);

        let mut texts = BTreeMap::new();
        for (language, field, written) in written_texts(source) {
            let key = language.map_or(SourceKey::Text(field), |l| SourceKey::Translated(l, field));
            let required = field == Field::Title || (field == Field::Content && !source.writable);
            if required && written.trim().is_empty() {
                errors.push(SourceError {
                    key,
                    span: None,
                    problem: Problem::Blank(field),
                });
                continue;
            }
            match Text::parse(written, Syntax::Document, field.max_units(), is_known) {
                Ok(text) => drop(texts.insert((language, field), text)),
                Err(found) => errors.extend(found.into_iter().map(|error| SourceError {
                    key,
                    span: error.span,
                    problem: error.problem,
                })),
            }
        }

        let reserved_pages = reserved_pages(source).unwrap_or_else(|problem| {
            errors.push(SourceError {
                key: SourceKey::Pages,
                span: None,
                problem,
            });
            None
        });
        if errors.is_empty() {
            Ok(Self {
                texts,
                variables,
                reserved_pages,
            })
        } else {
            Err(errors)
        }
    }

    /// The declared variables, in alphabetical order.
    pub fn variables(&self) -> impl Iterator<Item = &str> {
        self.variables.iter().map(String::as_str)
    }

    /// Whether the player who carries the book may write in it.
    pub const fn is_writable(&self) -> bool {
        self.reserved_pages.is_some()
    }

    /// The least number of pages of a writable book; `None` for a read-only document.
    pub const fn reserved_pages(&self) -> Option<u8> {
        self.reserved_pages
    }

    /// Every missing, extra or unusable value in `values`.
    pub fn check_values(&self, values: &Values) -> Vec<RenderError> {
        let given = values.iter().filter_map(|(name, value)| {
            if self.variables.contains(name) {
                value.written(name).err()
            } else {
                Some(RenderError::ExtraValue { name: name.clone() })
            }
        });
        let missing = self
            .variables
            .iter()
            .filter(|name| !values.contains_key(*name));
        given
            .chain(missing.map(|name| RenderError::MissingValue { name: name.clone() }))
            .collect()
    }

    /// The texts in `language`, with every variable filled in. Each text that the language
    /// lacks is the top-level one.
    ///
    /// # Errors
    ///
    /// The first of [`Document::check_values`], or a text that passes [`Field::max_units`].
    pub fn render(
        &self,
        language: Language,
        built_ins: &BuiltIns,
        values: &Values,
    ) -> Result<Rendered, RenderError> {
        if let Some(error) = self.check_values(values).into_iter().next() {
            return Err(error);
        }
        let render = |field: Field| {
            let translated = self.texts.get(&(Some(language), field));
            let text = translated.unwrap_or_else(|| &self.texts[&(None, field)]);
            text.render(field, field.max_units(), |name| match values.get(name) {
                Some(value) => value.written(name),
                None => built_ins.written(name),
            })
        };
        Ok(Rendered {
            title: render(Field::Title)?,
            author: render(Field::Author)?,
            content: render(Field::Content)?,
        })
    }
}

fn written_texts(source: &Source) -> Vec<(Option<Language>, Field, &str)> {
    const FIELDS: [Field; 3] = [Field::Title, Field::Author, Field::Content];
    let own = FIELDS
        .into_iter()
        .zip([&source.title, &source.author, &source.content]);
    let mut texts: Vec<_> = own
        .map(|(field, text)| (None, field, text.as_str()))
        .collect();
    for (&language, translation) in &source.translations {
        let written = [
            &translation.title,
            &translation.author,
            &translation.content,
        ];
        for (field, text) in FIELDS.into_iter().zip(written) {
            texts.extend(text.as_deref().map(|text| (Some(language), field, text)));
        }
    }
    texts
}

fn check_declarations(names: &[String]) -> Vec<SourceError> {
    let mut seen = BTreeSet::new();
    let errors = names.iter().enumerate().filter_map(|(index, name)| {
        let problem = if !is_valid_name(name) {
            Problem::InvalidName(name.clone())
        } else if BuiltIns::NAMES.contains(&name.as_str()) {
            Problem::HidesBuiltIn(name.clone())
        } else if !seen.insert(name) {
            Problem::DeclaredTwice(name.clone())
        } else {
            return None;
        };
        Some(SourceError {
            key: SourceKey::Variable(index),
            span: None,
            problem,
        })
    });
    errors.collect()
}

fn reserved_pages(source: &Source) -> Result<Option<u8>, Problem> {
    match (source.writable, source.pages) {
        (false, None) => Ok(None),
        (false, Some(_)) => Err(Problem::PagesNotWritable),
        (true, None) => Ok(Some(DEFAULT_RESERVED_PAGES)),
        (true, Some(pages)) => match u8::try_from(pages) {
            Ok(pages @ 1..) => Ok(Some(pages)),
            _ => Err(Problem::PagesOutOfRange(pages)),
        },
    }
}

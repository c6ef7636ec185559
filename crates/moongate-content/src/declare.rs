//! The `model!` macro, and the trait through which its tables are used.

use std::ops::Range;

use toml::de::{DeTable, DeValue};

use crate::field::{Field, Node, Reader, Rules, Slot};
use crate::{Key, Problem};

/// A table of the model: a whole file such as [`ItemFile`](crate::ItemFile), or a part of one.
///
/// Tables are `#[non_exhaustive]`: start from `default()` and set fields. This trait is sealed.
pub trait Model: Default + Clone + Send + sealed::Sealed {
    /// Reads TOML text, reporting every problem in it.
    fn parse(text: &str) -> Parsed<Self> {
        Self::default().parse_over(text)
    }

    /// Reads TOML text on top of `self`: keys that the text leaves out keep their values.
    fn parse_over(self, text: &str) -> Parsed<Self>;

    /// The table as a TOML document, with defaults left out and graphics and hues in hexadecimal.
    fn to_toml(&self) -> String;

    /// The keys that [`Model::to_toml`] writes, as a JSON object.
    fn to_json(&self) -> serde_json::Value;

    /// The keys that [`Model::to_toml`] writes, in the order of their declaration, each with its
    /// value as it would stand after `=`.
    fn to_pairs(&self) -> Vec<(String, String)>;

    /// The declarations of the table's keys.
    fn keys() -> Vec<Key>;

    /// The table's JSON Schema (draft 7).
    fn json_schema() -> serde_json::Value;
}

pub(crate) mod sealed {
    #[allow(unreachable_pub, reason = "a public trait's bound must be public")]
    pub trait Sealed {}
}

/// What came of reading one file.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Parsed<T> {
    /// `None` if the text is not TOML. A key with an error holds its default, or a blank.
    pub value: Option<T>,
    /// Errors and warnings, in the order of the text.
    pub problems: Vec<Problem>,
    /// Keys that are recognised but have no effect in this release, as dotted paths.
    pub without_effect: Vec<(String, Range<usize>)>,
}

pub(crate) fn parse<T: Field>(mut value: T, text: &str) -> Parsed<T> {
    let mut reader = Reader::default();
    let value = match DeTable::parse(text) {
        Ok(table) => {
            let root = Node::new(0..0, DeValue::Table(table.into_inner()));
            value.fill(&root, &Slot::root(&Rules::NONE), &mut reader);
            Some(value)
        }
        Err(error) => {
            reader.report(Problem::syntax(&error, text));
            None
        }
    };
    let Reader {
        mut problems,
        mut without_effect,
    } = reader;
    problems.sort_by_key(|problem| problem.span.start);
    without_effect.sort_by_key(|(_, span)| span.start);
    Parsed {
        value,
        problems,
        without_effect,
    }
}

/// Declares tables. A key is `name [as "key"]: Type [= default] {, rule(..)};`, where the rules
/// are the methods of [`Rules`]. Rules after a table's name apply to the table itself.
macro_rules! model {
    ($(
        $(#[doc = $doc:literal])+
        $visibility:vis struct $name:ident $(, $table_rule:ident($($table_argument:expr),*))* {
            $(
                $(#[doc = $key_doc:literal])+
                $field:ident $(as $key:literal)?: $type:ty $(= $default:expr)?
                $(, $rule:ident($($argument:expr),*))*;
            )+
        }
    )+) => {$(
        $(#[doc = $doc])+
        #[derive(Clone, Debug, PartialEq)]
        #[non_exhaustive]
        $visibility struct $name {
            $($(#[doc = $key_doc])+ $visibility $field: $type,)+
        }

        const _: () = {
            use $crate::declare::{first, sealed::Sealed};
            use $crate::field::{Field, Node, Reader, Rules, Slot};
            use $crate::{Key, Model, Parsed, shape::Shape, write::Written};

            const TABLE: Rules = Rules::NONE$(.$table_rule($($table_argument),*))*;
            const KEYS: &[(&str, Rules)] = &[$(
                (first!($($key,)? stringify!($field)), Rules::NONE$(.$rule($($argument),*))*),
            )+];
            #[allow(non_camel_case_types)]
            enum Index { $($field),+ }

            impl Default for $name {
                fn default() -> Self {
                    Self { $($field: first!($($default,)? Field::blank()),)+ }
                }
            }

            fn entries(table: &$name) -> Vec<(String, Written)> {
                let (default, mut entries) = ($name::default(), Vec::new());
                $(
                    let (key, rules) = &KEYS[Index::$field as usize];
                    if rules.required || table.$field != default.$field {
                        entries.push(((*key).to_owned(), table.$field.written(rules)));
                    }
                )+
                entries
            }

            impl Field for $name {
                fn blank() -> Self {
                    Self::default()
                }

                fn fill(&mut self, node: &Node<'_>, slot: &Slot<'_>, reader: &mut Reader) -> bool {
                    reader.table(node, slot, &TABLE, KEYS, &mut |index, node, slot, reader| {
                        $(if index == Index::$field as usize {
                            self.$field.fill(node, slot, reader);
                        })+
                    })
                }

                fn inherit(&mut self, parent: &Self) {
                    $(self.$field.inherit(&parent.$field);)+
                }

                fn written(&self, rules: &Rules) -> Written {
                    Written::table(entries(self), rules.inline)
                }

                fn shape(_: &Rules) -> Shape {
                    Shape::table(Self::keys(), &TABLE)
                }
            }

            impl Sealed for $name {}

            impl Model for $name {
                fn parse_over(self, text: &str) -> Parsed<Self> {
                    $crate::declare::parse(self, text)
                }

                fn to_toml(&self) -> String {
                    $crate::write::document(&entries(self))
                }

                fn to_json(&self) -> serde_json::Value {
                    self.written(&TABLE).json()
                }

                fn to_pairs(&self) -> Vec<(String, String)> {
                    entries(self).into_iter().map(|(key, value)| (key, value.to_string())).collect()
                }

                fn keys() -> Vec<Key> {
                    vec![$({
                        let (key, rules) = &KEYS[Index::$field as usize];
                        let default: Option<$type> = first!($(Some($default),)? None);
                        let default = default.map(|value| value.written(rules));
                        Key::new(key, &[$($key_doc),+], <$type>::shape(rules), rules, default)
                    }),+]
                }

                fn json_schema() -> serde_json::Value {
                    let mut schema = Self::shape(&TABLE).schema;
                    schema["$schema"] = "http://json-schema.org/draft-07/schema#".into();
                    schema["description"] = concat!($($doc),+).trim().into();
                    schema
                }
            }
        };
    )+};
}
pub(crate) use model;

/// The first of its arguments: an optional part of a declaration, or else its fallback.
macro_rules! first {
    ($first:expr $(, $rest:expr)?) => {
        $first
    };
}
pub(crate) use first;

//! How values cross between Rust and Lua.

use std::any::TypeId;
use std::fmt;

use mlua::{MultiValue, Value};

use crate::declarations::Type;
use crate::handles::{Callback, KeptTable};
use crate::objects::ObjectHandle;
use crate::runtime::Runtime;

/// A Rust type that bindings take and return, with its name in the editor definitions.
///
/// [`script_class!`](crate::script_class) implements it for a struct. By hand, build on the types
/// that have it, through [`Input::parse`] and their own `into_script`.
pub trait ScriptValue: Sized + 'static {
    /// The type as the definitions and the reference show it.
    fn script_type() -> Type;

    /// Reads what a script passed, strictly.
    fn from_script(input: Input<'_>) -> Result<Self, ScriptError>;

    /// What a script receives.
    fn into_script(self) -> Data;

    /// Reads a parameter from the remaining arguments. Only [`Rest`](crate::Rest) takes several.
    fn from_arguments<'a>(
        inputs: &mut impl Iterator<Item = Input<'a>>,
        absent: Input<'a>,
    ) -> Result<Self, ScriptError> {
        Self::from_script(inputs.next().unwrap_or(absent))
    }
}

/// A value on its way to a script. Lists and records become new tables each time they are passed.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Data {
    /// `nil`.
    Nil,
    /// A boolean.
    Bool(bool),
    /// An integer.
    Integer(i64),
    /// A float.
    Float(f64),
    /// A string.
    Text(String),
    /// A sequence.
    List(Vec<Data>),
    /// A table with named fields.
    Record(Vec<(&'static str, Data)>),
    /// A table with any keys.
    Map(Vec<(Data, Data)>),
    /// A table that a script made.
    Table(KeptTable),
    /// A function that a script made; `nil` once its file has been reloaded.
    Function(Callback),
    /// Made by [`Object`](crate::Object).
    #[doc(hidden)]
    Object(ObjectHandle),
    /// Made by [`Enum`](crate::Enum): the enum and the member's position in it.
    #[doc(hidden)]
    Member(TypeId, usize),
}

impl Data {
    pub(crate) fn into_lua(self, runtime: &Runtime) -> mlua::Result<Value> {
        let lua = &runtime.vm.lua;
        Ok(match self {
            Self::Nil => Value::Nil,
            Self::Bool(value) => Value::Boolean(value),
            Self::Integer(value) => Value::Integer(value),
            Self::Float(value) => Value::Number(value),
            Self::Text(text) => Value::String(lua.create_string(text)?),
            Self::List(items) => table(runtime, (1..).map(Self::Integer).zip(items))?,
            Self::Map(entries) => table(runtime, entries)?,
            Self::Record(fields) => {
                let table = lua.create_table_with_capacity(0, fields.len())?;
                for (name, value) in fields {
                    table.raw_set(name, value.into_lua(runtime)?)?;
                }
                Value::Table(table)
            }
            Self::Table(kept) => Value::Table(kept.0),
            Self::Function(callback) => callback.function().map_or(Value::Nil, Value::Function),
            Self::Object(object) => Value::UserData(object.0),
            Self::Member(id, position) => {
                Value::Integer(runtime.declarations.enumeration(id).members[position].1)
            }
        })
    }
}

fn table(
    runtime: &Runtime,
    entries: impl IntoIterator<Item = (Data, Data)>,
) -> mlua::Result<Value> {
    let table = runtime.vm.lua.create_table()?;
    for (key, value) in entries {
        runtime.vm.meter.charge(1);
        table.raw_set(key.into_lua(runtime)?, value.into_lua(runtime)?)?;
    }
    Ok(Value::Table(table))
}

/// A value that a script passed.
#[derive(Clone)]
pub struct Input<'a> {
    pub(crate) value: Value,
    pub(crate) runtime: &'a Runtime,
}

impl<'a> Input<'a> {
    /// Reads the value as a `T`.
    pub fn parse<T: ScriptValue>(&self) -> Result<T, ScriptError> {
        T::from_script(self.clone())
    }

    /// Reads one field of a table. Metatables are not consulted.
    pub fn field<T: ScriptValue>(&self, name: &str) -> Result<T, ScriptError> {
        let value = self.table()?.raw_get(name)?;
        T::from_script(self.with(value))
            .map_err(|error| error.within(format_args!("field `{name}`")))
    }

    /// Fails unless the value is a table with no keys but these.
    pub fn only_fields(&self, names: &[&str]) -> Result<(), ScriptError> {
        let entries = self.entries()?;
        let keys = entries.into_iter().map(|(key, _)| match key {
            Value::String(key) => key.to_string_lossy(),
            other => self.with(other).describe(),
        });
        match keys.filter(|key| !names.contains(&key.as_str())).min() {
            Some(key) => Err(unknown("field", &key, names.iter().copied())),
            None => Ok(()),
        }
    }

    /// The error for a value that is not what `expected` describes.
    pub fn mismatch(&self, expected: impl fmt::Display) -> ScriptError {
        ScriptError::new(format!("expected {expected}, got {}", self.describe()))
    }

    pub(crate) fn with(&self, value: Value) -> Self {
        Input {
            value,
            runtime: self.runtime,
        }
    }

    pub(crate) fn table(&self) -> Result<&mlua::Table, ScriptError> {
        self.value
            .as_table()
            .ok_or_else(|| self.mismatch("a table"))
    }

    /// The table's entries in no fixed order.
    pub(crate) fn entries(&self) -> Result<Vec<(Value, Value)>, ScriptError> {
        let entries: Vec<_> = self
            .table()?
            .pairs()
            .take(MAX_ENTRIES + 1)
            .collect::<Result<_, _>>()?;
        self.admit(entries.len())?;
        Ok(entries)
    }

    /// Charges for reading a table of `count` entries.
    pub(crate) fn admit(&self, count: usize) -> Result<(), ScriptError> {
        if count > MAX_ENTRIES {
            return Err(ScriptError::new(format!("more than {MAX_ENTRIES} entries")));
        }
        self.runtime.charge(count as u64)
    }

    fn describe(&self) -> String {
        match &self.value {
            Value::Nil => "nil".to_owned(),
            Value::Boolean(value) => value.to_string(),
            Value::Integer(value) => value.to_string(),
            Value::Number(value) => format!("{value:?}"),
            Value::String(text) if text.as_bytes().len() <= 40 => {
                format!("the string {:?}", text.to_string_lossy())
            }
            other => format!("a {}", other.type_name()),
        }
    }
}

/// The most entries of a table that a binding reads.
const MAX_ENTRIES: usize = 10_000;

/// A mistake of the calling script. It is raised there, with the function's name, file and line.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct ScriptError {
    message: String,
    pub(crate) is_warning: bool,
}

impl ScriptError {
    /// An error with this message.
    pub fn new(message: impl fmt::Display) -> Self {
        Self {
            message: message.to_string(),
            is_warning: false,
        }
    }

    /// A refusal that is logged with file and line, but not raised. The function then returns
    /// `false`, 0, an empty list or `nil`, whichever fits its result.
    pub fn warning(message: impl fmt::Display) -> Self {
        Self {
            is_warning: true,
            ..Self::new(message)
        }
    }

    pub(crate) fn within(self, context: impl fmt::Display) -> Self {
        Self::new(format!("{context}: {}", self.message))
    }
}

impl From<mlua::Error> for ScriptError {
    fn from(error: mlua::Error) -> Self {
        match error {
            mlua::Error::RuntimeError(text) => Self::new(text.lines().next().unwrap_or_default()),
            other => Self::new(other),
        }
    }
}

pub(crate) fn unknown<'a>(
    kind: &str,
    name: &str,
    known: impl Iterator<Item = &'a str>,
) -> ScriptError {
    ScriptError::new(match closest(name, known) {
        Some(meant) => format!("unknown {kind} `{name}`; did you mean `{meant}`?"),
        None => format!("unknown {kind} `{name}`"),
    })
}

/// The known name that `name` most likely misspells.
pub(crate) fn closest<'a>(name: &str, known: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let folded = |text: &str| text.to_ascii_lowercase().replace('_', "");
    let name = folded(name);
    let limit = if name.len() > 6 { 2 } else { 1 };
    known
        .map(|candidate| (folded(candidate), candidate))
        .filter(|(letters, _)| letters.len().abs_diff(name.len()) <= limit)
        .map(|(letters, candidate)| (strsim::osa_distance(&name, &letters), candidate))
        .filter(|(distance, _)| *distance <= limit)
        .min()
        .map(|(_, candidate)| candidate)
}

/// The parameters of a binding or the arguments of a call: `()`, one [`ScriptValue`] or a tuple.
pub trait Arguments: Sized + 'static {
    /// The type of each.
    fn types() -> Vec<Type>;

    /// Reads them; `names` has one name for each, for messages.
    fn parse<'a>(
        inputs: impl Iterator<Item = Input<'a>>,
        absent: Input<'a>,
        names: &[&str],
    ) -> Result<Self, ScriptError>;

    /// What the called function receives.
    fn into_data(self) -> impl IntoIterator<Item = Data>;
}

fn bad_argument(error: ScriptError, name: Option<&&str>) -> ScriptError {
    error.within(format_args!("bad argument `{}`", name.unwrap_or(&"...")))
}

impl<T: ScriptValue> Arguments for T {
    fn types() -> Vec<Type> {
        match T::script_type() {
            Type::Nothing => Vec::new(),
            only => vec![only],
        }
    }

    fn parse<'a>(
        mut inputs: impl Iterator<Item = Input<'a>>,
        absent: Input<'a>,
        names: &[&str],
    ) -> Result<Self, ScriptError> {
        T::from_arguments(&mut inputs, absent).map_err(|error| bad_argument(error, names.first()))
    }

    fn into_data(self) -> impl IntoIterator<Item = Data> {
        (TypeId::of::<T>() != TypeId::of::<()>()).then(|| self.into_script())
    }
}

macro_rules! tuple_arguments {
    ($($name:ident $index:tt)+) => {
        impl<$($name: ScriptValue),+> Arguments for ($($name,)+) {
            fn types() -> Vec<Type> {
                vec![$($name::script_type()),+]
            }

            fn parse<'a>(
                mut inputs: impl Iterator<Item = Input<'a>>,
                absent: Input<'a>,
                names: &[&str],
            ) -> Result<Self, ScriptError> {
                Ok(($($name::from_arguments(&mut inputs, absent.clone())
                    .map_err(|error| bad_argument(error, names.get($index)))?,)+))
            }

            fn into_data(self) -> impl IntoIterator<Item = Data> {
                [$(self.$index.into_script()),+]
            }
        }
    };
}

tuple_arguments!(A 0 B 1);
tuple_arguments!(A 0 B 1 C 2);
tuple_arguments!(A 0 B 1 C 2 D 3);
tuple_arguments!(A 0 B 1 C 2 D 3 E 4);
tuple_arguments!(A 0 B 1 C 2 D 3 E 4 F 5);
tuple_arguments!(A 0 B 1 C 2 D 3 E 4 F 5 G 6);
tuple_arguments!(A 0 B 1 C 2 D 3 E 4 F 5 G 6 H 7);

pub(crate) fn parse_arguments<A: Arguments>(
    runtime: &Runtime,
    values: MultiValue,
    names: &[&str],
) -> Result<A, ScriptError> {
    let inputs = values.into_iter().map(|value| runtime.input(value));
    A::parse(inputs, runtime.input(Value::Nil), names)
}

/// Declares a struct that is a table in Lua and a class in the editor definitions. As an argument,
/// its fields are read strictly and an unknown one is an error.
///
/// ```
/// moongate_script::script_class! {
///     /// A place in the world.
///     #[derive(Clone, Debug)]
///     pub struct Location {
///         /// Tiles east.
///         pub x: u16,
///         /// Tiles south.
///         pub y: u16,
///     }
/// }
/// ```
#[macro_export]
macro_rules! script_class {
    (
        $(#[doc = $doc:literal])*
        $(#[derive($($derive:path),*)])?
        $visibility:vis struct $name:ident {
            $($(#[doc = $field_doc:literal])* $field_visibility:vis $field:ident: $type:ty),* $(,)?
        }
    ) => {
        $(#[doc = $doc])*
        $(#[derive($($derive),*)])?
        $visibility struct $name {
            $($(#[doc = $field_doc])* $field_visibility $field: $type),*
        }

        impl $crate::ScriptValue for $name {
            fn script_type() -> $crate::Type {
                $crate::Type::Class(|| $crate::Class {
                    name: stringify!($name),
                    doc: concat!($($doc),*),
                    fields: vec![$($crate::Field {
                        name: $crate::Field::lua_name(stringify!($field)),
                        doc: concat!($($field_doc),*),
                        value: <$type as $crate::ScriptValue>::script_type(),
                    }),*],
                })
            }

            fn from_script(input: $crate::Input<'_>) -> ::std::result::Result<Self, $crate::ScriptError> {
                input.only_fields(&[$($crate::Field::lua_name(stringify!($field))),*])?;
                Ok(Self { $($field: input.field($crate::Field::lua_name(stringify!($field)))?),* })
            }

            fn into_script(self) -> $crate::Data {
                $crate::Data::Record(vec![$((
                    $crate::Field::lua_name(stringify!($field)),
                    $crate::ScriptValue::into_script(self.$field),
                )),*])
            }
        }
    };
}

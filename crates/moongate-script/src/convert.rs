//! The types that bindings can use as they are.

use std::any::TypeId;
use std::collections::BTreeMap;

use mlua::Value;
use moongate_values::{Graphic, Hue, Named, Serial};

use crate::declarations::Type;
use crate::value::{Data, Input, ScriptError, ScriptValue, unknown};

const TEXT_BYTES_PER_INSTRUCTION: u64 = 32;

/// What a prop holds. A whole float is read as an integer.
#[derive(Clone, Debug, PartialEq)]
pub enum Scalar {
    /// A boolean.
    Bool(bool),
    /// A whole number.
    Integer(i64),
    /// A finite number with a fraction.
    Float(f64),
    /// A string.
    Text(String),
}

/// A member of an enum declared with [`Api::enumeration`](crate::Api::enumeration). Scripts pass
/// its number or its exact PascalCase name, and receive its number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Enum<E>(pub E);

/// All the remaining arguments; the last parameter of a variadic binding.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rest<T>(pub Vec<T>);

/// A `T`, or `None` for anything else, where a wrong value is not to raise an error.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Lenient<T>(pub Option<T>);

#[expect(
    clippy::cast_possible_truncation,
    reason = "the number is whole and in range"
)]
fn whole(number: f64) -> Option<i64> {
    let in_range = (i64::MIN as f64..-(i64::MIN as f64)).contains(&number);
    (in_range && number.fract() == 0.0).then_some(number as i64)
}

/// No value: a binding without parameters or result, or a hook whose result is ignored.
impl ScriptValue for () {
    fn script_type() -> Type {
        Type::Nothing
    }

    fn from_script(_: Input<'_>) -> Result<Self, ScriptError> {
        Ok(())
    }

    fn into_script(self) -> Data {
        Data::Nil
    }
}

impl ScriptValue for bool {
    fn script_type() -> Type {
        Type::Plain("boolean")
    }

    fn from_script(input: Input<'_>) -> Result<Self, ScriptError> {
        input
            .value
            .as_boolean()
            .ok_or_else(|| input.mismatch("a boolean"))
    }

    fn into_script(self) -> Data {
        Data::Bool(self)
    }
}

impl ScriptValue for i64 {
    fn script_type() -> Type {
        Type::Plain("integer")
    }

    fn from_script(input: Input<'_>) -> Result<Self, ScriptError> {
        let integer = input
            .value
            .as_integer()
            .or_else(|| whole(input.value.as_number()?));
        integer.ok_or_else(|| input.mismatch("an integer"))
    }

    fn into_script(self) -> Data {
        Data::Integer(self)
    }
}

macro_rules! narrow_integers {
    ($($integer:ty),+) => {$(
        impl ScriptValue for $integer {
            fn script_type() -> Type {
                i64::script_type()
            }

            fn from_script(input: Input<'_>) -> Result<Self, ScriptError> {
                Self::try_from(input.parse::<i64>()?).map_err(|_| {
                    input.mismatch(format_args!("an integer from {} to {}", Self::MIN, Self::MAX))
                })
            }

            fn into_script(self) -> Data {
                Data::Integer(self.into())
            }
        }
    )+};
}

narrow_integers!(i8, u8, i16, u16, i32, u32);

macro_rules! numbered {
    ($($name:ident),+) => {$(
        impl ScriptValue for $name {
            fn script_type() -> Type {
                i64::script_type()
            }

            fn from_script(input: Input<'_>) -> Result<Self, ScriptError> {
                input.parse().map(Self)
            }

            fn into_script(self) -> Data {
                self.0.into_script()
            }
        }
    )+};
}

numbered!(Graphic, Hue);

/// An integer that no entity can have reads as `Serial::NONE`: an unknown serial never raises.
impl ScriptValue for Serial {
    fn script_type() -> Type {
        i64::script_type()
    }

    fn from_script(input: Input<'_>) -> Result<Self, ScriptError> {
        let number: i64 = input.parse().map_err(|_| input.mismatch("a serial"))?;
        Ok(number.try_into().map_or(Self::NONE, Self))
    }

    fn into_script(self) -> Data {
        self.0.into_script()
    }
}

/// Always finite. A whole number reaches scripts as an integer.
impl ScriptValue for f64 {
    fn script_type() -> Type {
        Type::Plain("number")
    }

    fn from_script(input: Input<'_>) -> Result<Self, ScriptError> {
        match input.value {
            Value::Integer(integer) => Ok(integer as f64),
            Value::Number(number) if number.is_finite() => Ok(number),
            _ => Err(input.mismatch("a finite number")),
        }
    }

    fn into_script(self) -> Data {
        whole(self).map_or(Data::Float(self), Data::Integer)
    }
}

/// Bytes that are not UTF-8, as when a script cuts a character in two, become U+FFFD.
impl ScriptValue for String {
    fn script_type() -> Type {
        Type::Plain("string")
    }

    fn from_script(input: Input<'_>) -> Result<Self, ScriptError> {
        let text = input
            .value
            .as_string()
            .ok_or_else(|| input.mismatch("a string"))?;
        input
            .runtime
            .charge(text.as_bytes().len() as u64 / TEXT_BYTES_PER_INSTRUCTION)?;
        Ok(text.to_string_lossy())
    }

    fn into_script(self) -> Data {
        Data::Text(self)
    }
}

impl ScriptValue for Scalar {
    fn script_type() -> Type {
        Type::Plain("boolean|number|string")
    }

    fn from_script(input: Input<'_>) -> Result<Self, ScriptError> {
        match input.value {
            Value::Boolean(value) => Ok(Self::Bool(value)),
            Value::Integer(value) => Ok(Self::Integer(value)),
            Value::Number(value) => whole(value).map_or_else(
                || input.parse().map(Self::Float),
                |whole| Ok(Self::Integer(whole)),
            ),
            Value::String(_) => input.parse().map(Self::Text),
            _ => Err(input.mismatch("a boolean, number or string")),
        }
    }

    fn into_script(self) -> Data {
        match self {
            Self::Bool(value) => value.into_script(),
            Self::Integer(value) => value.into_script(),
            Self::Float(value) => value.into_script(),
            Self::Text(value) => value.into_script(),
        }
    }
}

/// Any plain value, table or function.
impl ScriptValue for Data {
    fn script_type() -> Type {
        Type::Plain("any")
    }

    fn from_script(input: Input<'_>) -> Result<Self, ScriptError> {
        match input.value {
            Value::Nil => Ok(Self::Nil),
            Value::Table(_) => input.parse().map(Self::Table),
            Value::Function(_) => input.parse().map(Self::Function),
            _ => input.parse().map(Scalar::into_script),
        }
    }

    fn into_script(self) -> Data {
        self
    }
}

impl<T: ScriptValue> ScriptValue for Option<T> {
    fn script_type() -> Type {
        Type::Optional(Box::new(T::script_type()))
    }

    fn from_script(input: Input<'_>) -> Result<Self, ScriptError> {
        (!input.value.is_nil())
            .then(|| T::from_script(input))
            .transpose()
    }

    fn into_script(self) -> Data {
        self.map_or(Data::Nil, T::into_script)
    }
}

impl<T: ScriptValue> ScriptValue for Lenient<T> {
    fn script_type() -> Type {
        T::script_type()
    }

    fn from_script(input: Input<'_>) -> Result<Self, ScriptError> {
        Ok(Self(T::from_script(input).ok()))
    }

    fn into_script(self) -> Data {
        self.0.into_script()
    }
}

impl<T: ScriptValue> ScriptValue for Vec<T> {
    fn script_type() -> Type {
        Type::List(Box::new(T::script_type()))
    }

    fn from_script(input: Input<'_>) -> Result<Self, ScriptError> {
        let table = input.table()?;
        let length = table.raw_len();
        input.admit(length)?;
        let entry = |position| {
            let value = input.with(table.raw_get(position)?);
            T::from_script(value).map_err(|error| error.within(format_args!("entry {position}")))
        };
        (1..=length).map(entry).collect()
    }

    fn into_script(self) -> Data {
        Data::List(self.into_iter().map(T::into_script).collect())
    }
}

impl<K: ScriptValue + Ord, V: ScriptValue> ScriptValue for BTreeMap<K, V> {
    fn script_type() -> Type {
        Type::Map(Box::new(K::script_type()), Box::new(V::script_type()))
    }

    fn from_script(input: Input<'_>) -> Result<Self, ScriptError> {
        let read = |(key, value)| Ok((input.with(key).parse()?, input.with(value).parse()?));
        let entries: Vec<Result<(K, V), ScriptError>> =
            input.entries()?.into_iter().map(read).collect();
        // Hash order must not decide which of several mistakes is reported.
        match entries
            .iter()
            .filter_map(|entry| entry.as_ref().err())
            .min_by_key(|error| error.to_string())
        {
            Some(error) => Err(error.clone()),
            None => entries.into_iter().collect(),
        }
    }

    fn into_script(self) -> Data {
        Data::Map(
            self.into_iter()
                .map(|(key, value)| (key.into_script(), value.into_script()))
                .collect(),
        )
    }
}

impl<T: ScriptValue> ScriptValue for Rest<T> {
    fn script_type() -> Type {
        Type::Rest(Box::new(T::script_type()))
    }

    fn from_script(input: Input<'_>) -> Result<Self, ScriptError> {
        input.parse().map(Self)
    }

    fn into_script(self) -> Data {
        self.0.into_script()
    }

    fn from_arguments<'a>(
        inputs: &mut impl Iterator<Item = Input<'a>>,
        absent: Input<'a>,
    ) -> Result<Self, ScriptError> {
        absent.admit(inputs.size_hint().0)?;
        inputs
            .map(T::from_script)
            .collect::<Result<_, _>>()
            .map(Self)
    }
}

impl<E: Named> ScriptValue for Enum<E> {
    fn script_type() -> Type {
        Type::Enum(TypeId::of::<E>(), E::KIND)
    }

    fn from_script(input: Input<'_>) -> Result<Self, ScriptError> {
        let declared = input.runtime.declarations.enumeration(TypeId::of::<E>());
        let names = || declared.members.iter().map(|(name, _)| name.as_str());
        let position = if input.value.is_string() {
            let given: String = input.parse()?;
            names()
                .position(|name| name == given)
                .ok_or_else(|| unknown(declared.name, &given, names()))?
        } else {
            let given = input.parse::<i64>().ok();
            let position = declared
                .members
                .iter()
                .position(|(_, number)| Some(*number) == given);
            position.ok_or_else(|| input.mismatch(format_args!("a member of {}", declared.name)))?
        };
        Ok(Self(E::ALL[position]))
    }

    fn into_script(self) -> Data {
        let position = E::ALL
            .iter()
            .position(|member| member.name() == self.0.name());
        position.map_or(Data::Nil, |position| {
            Data::Member(TypeId::of::<E>(), position)
        })
    }
}

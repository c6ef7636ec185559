//! Types that several modules pass to scripts or take from them.

use moongate_content::Value;
use moongate_script::{Data, Enum, Input, Scalar, ScriptError, ScriptValue, Type, script_class};
use moongate_values::{MapId, Named, Point3};
use moongate_world::Spot;

use crate::speech::one_line;

const MAX_TEXT_CHARACTERS: usize = 128;
const MAX_RANGE: u16 = 32;

script_class! {
    /// A place in the world.
    pub(super) struct Location {
        /// The map.
        map: Enum<MapId>,
        /// Tiles east.
        x: u16,
        /// Tiles south.
        y: u16,
        /// The height.
        z: i8,
    }
}

impl From<Location> for Spot {
    fn from(at: Location) -> Self {
        Map(at.map.0).at(at.x, at.y, at.z)
    }
}

impl From<Spot> for Location {
    fn from(spot: Spot) -> Self {
        let (map, Point3 { x, y, z }) = (Enum(spot.map), spot.point);
        Self { map, x, y, z }
    }
}

/// A map, by its number or by its name in any letter case.
#[derive(Clone, Copy)]
pub(super) struct Map(pub(super) MapId);

impl Map {
    pub(super) fn at(self, x: u16, y: u16, z: i8) -> Spot {
        Spot::new(self.0, Point3::new(x, y, z))
    }
}

impl ScriptValue for Map {
    fn script_type() -> Type {
        Type::Plain("MapType|string")
    }

    fn from_script(input: Input<'_>) -> Result<Self, ScriptError> {
        named_or_numbered(&input).map(Self)
    }

    fn into_script(self) -> Data {
        Enum(self.0).into_script()
    }
}

/// Text for players: one line, cut to 128 characters.
pub(super) struct Line(pub(super) String);

impl ScriptValue for Line {
    fn script_type() -> Type {
        String::script_type()
    }

    fn from_script(input: Input<'_>) -> Result<Self, ScriptError> {
        let text: String = input.parse()?;
        Ok(Self(one_line(&text, MAX_TEXT_CHARACTERS)))
    }

    fn into_script(self) -> Data {
        self.0.into_script()
    }
}

/// How far a search looks, in tiles.
#[derive(Clone, Copy)]
pub(super) struct Range(pub(super) u16);

impl ScriptValue for Range {
    fn script_type() -> Type {
        u16::script_type()
    }

    fn from_script(input: Input<'_>) -> Result<Self, ScriptError> {
        let range = input.parse().ok().filter(|range| *range <= MAX_RANGE);
        let mismatch = || input.mismatch(format_args!("an integer from 0 to {MAX_RANGE}"));
        range.map(Self).ok_or_else(mismatch)
    }

    fn into_script(self) -> Data {
        self.0.into_script()
    }
}

/// An argument that makes the function refuse, not raise, when it is not a `T`.
pub(super) struct Checked<T>(Result<T, ScriptError>);

impl<T> Checked<T> {
    pub(super) fn get(self) -> Result<T, ScriptError> {
        self.0.map_err(ScriptError::warning)
    }
}

impl<T: ScriptValue> ScriptValue for Checked<T> {
    fn script_type() -> Type {
        T::script_type()
    }

    fn from_script(input: Input<'_>) -> Result<Self, ScriptError> {
        Ok(Self(input.parse()))
    }

    fn into_script(self) -> Data {
        self.0.ok().into_script()
    }
}

/// Refuses, with a warning, unless `holds`.
pub(super) fn require(holds: bool, rule: &str) -> Result<(), ScriptError> {
    holds
        .then_some(())
        .ok_or_else(|| ScriptError::warning(rule))
}

/// A member of an enum, by its number or by its name in any spelling.
pub(super) fn named_or_numbered<E: Named>(input: &Input<'_>) -> Result<E, ScriptError> {
    match input.parse::<String>() {
        Ok(name) => E::from_name(&name).map_err(ScriptError::new),
        Err(_) => input.parse().map(|Enum(member)| member),
    }
}

/// A tag's value, unless it is a list or a table.
pub(super) fn scalar(value: &Value) -> Option<Scalar> {
    match value {
        Value::Bool(value) => Some(Scalar::Bool(*value)),
        Value::Integer(value) => Some(Scalar::Integer(*value)),
        Value::Float(value) => Some(Scalar::Float(*value)),
        Value::Text(value) => Some(Scalar::Text(value.clone())),
        _ => None,
    }
}

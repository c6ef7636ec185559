use std::fmt;

use crate::Direction;

/// A position or a size on a plane, written `"(10, 20)"`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Point2 {
    /// Grows to the east, or to the right.
    pub x: i32,
    /// Grows to the south, or downwards.
    pub y: i32,
}

impl Point2 {
    /// The point at `x`, `y`.
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }
}

impl fmt::Display for Point2 {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({}, {})", self.x, self.y)
    }
}

/// A position on a map, written `"(10, 20, -5)"`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Point3 {
    /// Grows to the east.
    pub x: u16,
    /// Grows to the south.
    pub y: u16,
    /// Height.
    pub z: i8,
}

impl Point3 {
    /// The point at `x`, `y` and height `z`.
    pub const fn new(x: u16, y: u16, z: i8) -> Self {
        Self { x, y, z }
    }

    /// The number of steps between two points, a diagonal step counting one. Height is ignored.
    pub fn distance(self, other: Self) -> u16 {
        self.x.abs_diff(other.x).max(self.y.abs_diff(other.y))
    }

    /// The neighbouring tile at the same height, unless that leaves the range of coordinates.
    pub fn step(self, direction: Direction) -> Option<Self> {
        let (dx, dy) = direction.offset();
        Some(Self {
            x: self.x.checked_add_signed(dx)?,
            y: self.y.checked_add_signed(dy)?,
            z: self.z,
        })
    }
}

impl fmt::Display for Point3 {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({}, {}, {})", self.x, self.y, self.z)
    }
}

/// A rectangle whose end is excluded, written `"(10, 20)..(30, 40)"`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Rect {
    /// The first point inside.
    pub start: Point2,
    /// The first point past the far corner.
    pub end: Point2,
}

impl Rect {
    /// The rectangle from `start` up to but not including `end`.
    pub const fn new(start: Point2, end: Point2) -> Self {
        Self { start, end }
    }

    /// Whether `point` lies inside.
    pub fn contains(self, point: Point2) -> bool {
        (self.start.x..self.end.x).contains(&point.x)
            && (self.start.y..self.end.y).contains(&point.y)
    }

    /// Whether no point lies inside.
    pub fn is_empty(self) -> bool {
        self.end.x <= self.start.x || self.end.y <= self.start.y
    }
}

impl fmt::Display for Rect {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}..{}", self.start, self.end)
    }
}

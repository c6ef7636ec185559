use moongate_values::{Music, Point2, Point3, Rect, RegionType, Season};
use serde_json::json;

use crate::field::{Field, Node, Reader, Rules, Slot};
use crate::{declare::model, shape::Shape, write::Written};

model! {
    /// `data/regions/<map>.toml`: the regions of one map.
    pub struct RegionFile {
        /// A region. Where several overlap, the highest priority wins, then a child over its
        /// parent, then the first in the file.
        region: Vec<Region>;
    }

    /// A `[[region]]`.
    pub struct Region {
        /// Its name, unique in the file.
        name: Option<String>, non_blank();
        /// What kind of place it is.
        kind as "type": RegionType = RegionType::Base;
        /// Decides between regions that overlap.
        priority: i32 = 50;
        /// The region of this file that passes down its `music` and `season`.
        parent: Option<String>, non_blank();
        /// Rectangles whose ends are excluded: `"(x1, y1)..(x2, y2)"`, `{ bounds = "…", z1, z2 }` or
        /// `{ x1, y1, x2, y2, z1, z2 }`. The heights are optional.
        areas: Vec<RegionArea>, required(), non_empty();
        /// Where staff who go to the region arrive.
        go_location: Option<Point3>;
        /// The way in.
        entrance: Option<Point3>;
        /// The music that plays there.
        music: Option<Music>;
        /// The season that the client draws there.
        season: Option<Season>;
        /// A profile of `data/weather.toml`.
        weather: String = "none".into(), id();
        /// The name of a rune marked there.
        rune_name: Option<String>;
        /// Whether guards protect it.
        guarded: bool = false;
        /// Whether houses can be built there.
        housing: bool = true;
        /// Whether a character who logs out there leaves at once.
        instant_logout: bool = false;
        /// Whether one can recall into it.
        recall_in: bool = true;
        /// Whether one can recall out of it.
        recall_out: bool = true;
        /// Whether a gate can lead into it.
        gate_in: bool = true;
        /// Whether a gate can lead out of it.
        gate_out: bool = true;
        /// Whether runes can be marked there.
        mark: bool = true;
        /// Whether one can teleport into it.
        teleport_in: bool = true;
        /// Whether one can teleport out of it.
        teleport_out: bool = true;
    }

    /// The forms of a region's area that are tables.
    struct AreaTable, strict() {
        /// The rectangle, instead of its corners.
        bounds: Option<Rect>;
        /// The west edge.
        x1: Option<i32>;
        /// The north edge.
        y1: Option<i32>;
        /// The first column past the east edge.
        x2: Option<i32>;
        /// The first row past the south edge.
        y2: Option<i32>;
        /// The lowest height inside.
        z1: Option<i16>;
        /// The first height above.
        z2: Option<i16>;
    }
}

/// A part of a region.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct RegionArea {
    /// The ground that it covers.
    pub bounds: Rect,
    /// The lowest height inside, if there is a floor.
    pub z1: Option<i16>,
    /// The first height above, if there is a ceiling.
    pub z2: Option<i16>,
}

impl RegionArea {
    /// Whether `point` lies inside.
    pub fn contains(&self, point: Point3) -> bool {
        let z = i16::from(point.z);
        self.bounds
            .contains(Point2::new(point.x.into(), point.y.into()))
            && self.z1.is_none_or(|floor| z >= floor)
            && self.z2.is_none_or(|ceiling| z < ceiling)
    }
}

impl AreaTable {
    fn area(&self) -> Result<RegionArea, &'static str> {
        let bounds = match (self.bounds, [self.x1, self.y1, self.x2, self.y2]) {
            (Some(bounds), [None, None, None, None]) => bounds,
            (Some(_), _) => return Err("give either `bounds` or the corners, not both"),
            (None, [Some(x1), Some(y1), Some(x2), Some(y2)]) => {
                Rect::new(Point2::new(x1, y1), Point2::new(x2, y2))
            }
            (None, _) => return Err("give `bounds`, or all of `x1`, `y1`, `x2` and `y2`"),
        };
        if bounds.is_empty() || self.z1.zip(self.z2).is_some_and(|(z1, z2)| z2 <= z1) {
            return Err("each end is excluded, so it must be above its start");
        }
        Ok(RegionArea {
            bounds,
            z1: self.z1,
            z2: self.z2,
        })
    }
}

impl Field for RegionArea {
    fn blank() -> Self {
        Self::default()
    }

    fn fill(&mut self, node: &Node<'_>, slot: &Slot<'_>, reader: &mut Reader) -> bool {
        let (mut table, problems) = (AreaTable::default(), reader.problems.len());
        if node.get_ref().is_table() {
            table.fill(node, slot, reader);
        } else {
            table.bounds.fill(node, slot, reader);
        }
        if reader.problems.len() > problems {
            return false;
        }
        let read = table.area().map(|area| *self = area);
        read.map_err(|reason| reader.report(slot.invalid(node, reason)))
            .is_ok()
    }

    fn written(&self, rules: &Rules) -> Written {
        if self.z1.is_none() && self.z2.is_none() {
            return self.bounds.written(rules);
        }
        let (bounds, z1, z2) = (Some(self.bounds), self.z1, self.z2);
        AreaTable {
            bounds,
            z1,
            z2,
            ..AreaTable::default()
        }
        .written(&rules.inline())
    }

    fn shape(rules: &Rules) -> Shape {
        let forms = [Rect::shape(rules).schema, AreaTable::shape(rules).schema];
        Shape::new("area", json!({ "anyOf": forms }))
    }
}

//! Boxes on a grid, joined by arrows, as SVG.

use std::collections::HashSet;

use super::{shortened, text};

const WIDTH: f64 = 176.0;
const HEIGHT: f64 = 62.0;
const GAP_ACROSS: f64 = 84.0;
const GAP_DOWN: f64 = 64.0;
const MARGIN: f64 = 40.0;
/// The characters that fit a line of a box.
const LINE: usize = 25;
const INK: &str = "#46505a";
const ALARM: &str = "#b3261e";

#[derive(Default)]
pub(super) struct Graph {
    nodes: Vec<Node>,
    arrows: Vec<Arrow>,
    taken: HashSet<(u32, u32)>,
}

pub(super) struct Node {
    pub(super) column: u32,
    pub(super) row: u32,
    /// A heading, and two lines under it.
    pub(super) lines: [String; 3],
    pub(super) fill: &'static str,
    pub(super) is_faulty: bool,
}

pub(super) struct Arrow {
    pub(super) from: usize,
    pub(super) to: usize,
    pub(super) label: String,
    pub(super) is_two_way: bool,
    pub(super) is_faulty: bool,
}

type Point = (f64, f64);

impl Graph {
    /// Puts a box in its cell, or in the first free one below. Boxes count from 0.
    pub(super) fn add(&mut self, mut node: Node) -> usize {
        while !self.taken.insert((node.column, node.row)) {
            node.row += 1;
        }
        self.nodes.push(node);
        self.nodes.len() - 1
    }

    pub(super) fn join(&mut self, arrow: Arrow) {
        if arrow.from != arrow.to {
            self.arrows.push(arrow);
        }
    }

    pub(super) fn svg(&self, title: &str) -> String {
        let centres = self.nodes.iter().map(Node::centre);
        let (right, bottom) = centres.fold((0.0, 0.0), |(x, y), at| (at.0.max(x), at.1.max(y)));
        let size = (right + WIDTH / 2.0 + MARGIN, bottom + HEIGHT / 2.0 + MARGIN);
        let (mut lines, mut labels) = (String::new(), String::new());
        for arrow in &self.arrows {
            let (line, label) = self.draw(arrow);
            lines += &line;
            labels += &label;
        }
        let boxes: String = self.nodes.iter().map(Node::draw).collect();
        super::svg(title, size, &[boxes, lines, labels].concat())
    }

    /// The arrow's line and its label. It bends to pass a box in its row or column.
    fn draw(&self, arrow: &Arrow) -> (String, String) {
        let (from, to) = (&self.nodes[arrow.from], &self.nodes[arrow.to]);
        let (start, end) = (from.centre(), to.centre());
        let mut control = (start.0.midpoint(end.0), start.1.midpoint(end.1));
        let columns = from.column.min(to.column) + 1..from.column.max(to.column);
        let rows = from.row.min(to.row) + 1..from.row.max(to.row);
        let is_taken = |cell| self.taken.contains(&cell);
        if from.column == to.column && rows.map(|row| (to.column, row)).any(is_taken) {
            control.0 += WIDTH;
        } else if from.row == to.row && columns.map(|column| (column, to.row)).any(is_taken) {
            control.1 += HEIGHT * 1.5;
        }
        let (start, end) = (rim(start, control), rim(end, control));
        let colour = if arrow.is_faulty { ALARM } else { INK };
        let mut line = format!(
            r#"<path d="M{:.0} {:.0} Q{:.0} {:.0} {:.0} {:.0}" fill="none" stroke="{colour}" stroke-width="1.5"/>"#,
            start.0, start.1, control.0, control.1, end.0, end.1
        );
        line += &head(end, control, colour);
        if arrow.is_two_way {
            line += &head(start, control, colour);
        }
        if arrow.label.is_empty() {
            return (line, String::new());
        }
        // Arrows that cross do so in the middle.
        let is_slanted = from.row != to.row && from.column != to.column;
        let way = if is_slanted { 0.75 } else { 0.5 };
        let between = |start: f64, end: f64| start + (end - start) * way;
        let along = |start, control, end| between(between(start, control), between(control, end));
        let x = along(start.0, control.0, end.0);
        let y = along(start.1, control.1, end.1) - if from.row == to.row { 11.0 } else { 0.0 };
        let shown = shortened(&arrow.label, 16);
        let width = shown.chars().count() as f64 * 5.6 + 4.0;
        let label = format!(
            r##"<g><title>{}</title><rect x="{:.0}" y="{:.0}" width="{width:.0}" height="13" fill="#fff"/><text x="{x:.0}" y="{:.0}" font-size="10" text-anchor="middle" fill="{colour}">{}</text></g>"##,
            text(&arrow.label),
            x - width / 2.0,
            y - 7.0,
            y + 3.0,
            text(&shown)
        );
        (line + "\n", label + "\n")
    }
}

impl Node {
    fn centre(&self) -> Point {
        (
            MARGIN + WIDTH / 2.0 + f64::from(self.column) * (WIDTH + GAP_ACROSS),
            MARGIN + HEIGHT / 2.0 + f64::from(self.row) * (HEIGHT + GAP_DOWN),
        )
    }

    fn draw(&self) -> String {
        let (x, y) = self.centre();
        let (colour, pen) = if self.is_faulty {
            (ALARM, 2.5)
        } else {
            (INK, 1.0)
        };
        let mut drawn = format!(
            r#"<g><title>{}</title><rect x="{:.0}" y="{:.0}" width="{WIDTH}" height="{HEIGHT}" rx="6" fill="{}" stroke="{colour}" stroke-width="{pen}"/>"#,
            text(self.lines.join("\n").trim_end()),
            x - WIDTH / 2.0,
            y - HEIGHT / 2.0,
            self.fill
        );
        let styles = [
            (-11.0, 12, "bold", LINE - 3),
            (6.0, 11, "normal", LINE),
            (21.0, 11, "normal", LINE),
        ];
        for (line, (down, size, weight, length)) in self.lines.iter().zip(styles) {
            drawn += &format!(
                r#"<text x="{x:.0}" y="{:.0}" font-size="{size}" font-weight="{weight}" text-anchor="middle">{}</text>"#,
                y + down,
                text(&shortened(line, length))
            );
        }
        drawn + "</g>\n"
    }
}

/// Where the way from the centre of a box towards a point leaves the box.
fn rim(centre: Point, towards: Point) -> Point {
    let (dx, dy) = (towards.0 - centre.0, towards.1 - centre.1);
    let share = (WIDTH / 2.0 / dx.abs()).min(HEIGHT / 2.0 / dy.abs());
    (centre.0 + dx * share, centre.1 + dy * share)
}

/// The head of an arrow that comes `from` a point.
fn head(tip: Point, from: Point, colour: &str) -> String {
    let angle = (from.1 - tip.1).atan2(from.0 - tip.0);
    let [left, right] = [angle - 0.4, angle + 0.4].map(|it| {
        format!(
            "{:.0},{:.0}",
            tip.0 + 10.0 * it.cos(),
            tip.1 + 10.0 * it.sin()
        )
    });
    format!(
        r#"<polygon points="{:.0},{:.0} {left} {right}" fill="{colour}"/>"#,
        tip.0, tip.1
    )
}

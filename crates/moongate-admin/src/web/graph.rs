//! A line graph of the shard's samples, for an SVG of 600 by 100.

use std::time::Duration;

use moongate_shard::{Pulse, Sample};

use super::page::span;

const WIDTH: f64 = 600.0;
const HEIGHT: f64 = 100.0;
const SHORTEST_SPAN: Duration = Duration::from_mins(2);

pub(super) struct Graph {
    pub title: &'static str,
    pub latest: String,
    pub top: String,
    pub span: String,
    pub line: String,
    /// The line, closed along the bottom.
    pub area: String,
}

impl Graph {
    pub(super) fn new(
        title: &'static str,
        unit: &str,
        pulse: &Pulse,
        value: fn(&Sample) -> f64,
    ) -> Self {
        let samples = &pulse.history;
        let age =
            |sample: &Sample| samples.back().map_or(sample.ended, |it| it.ended) - sample.ended;
        let width = (samples.front()).map_or(SHORTEST_SPAN, |it| age(it).max(SHORTEST_SPAN));
        let top = round_up(samples.iter().map(value).fold(0.0, f64::max));
        let x = |sample| WIDTH * (1.0 - age(sample).div_duration_f64(width));
        let line: String = (samples.iter())
            .map(|it| format!("{:.1},{:.1} ", x(it), HEIGHT * (1.0 - value(it) / top)))
            .collect();
        let left = samples.front().map_or(WIDTH, x);
        let tenths = |sample| (value(sample) * 10.0).round() / 10.0;
        Self {
            title,
            latest: (samples.back()).map_or("…".into(), |it| format!("{}{unit}", tenths(it))),
            top: format!("{top}{unit}"),
            span: span(width),
            area: format!("{line}{WIDTH},{HEIGHT} {left:.1},{HEIGHT}"),
            line,
        }
    }
}

/// The next of 5, 10, 20, 50, 100 and so on.
fn round_up(value: f64) -> f64 {
    let mut steps = (0..12).flat_map(|power| [5.0, 10.0, 20.0].map(|it| it * 10f64.powi(power)));
    steps.find(|step| *step >= value).unwrap_or(value)
}

//! `[RANDOMCOLOR n]`.

use std::collections::HashMap;

use moongate_values::{Hue, HueSpec};

use super::dfn::{Folder, Line};
use super::job::Job;

const ROW: &str = "colour lists";

pub(super) struct Colours {
    lists: HashMap<String, HueSpec>,
}

impl Colours {
    pub(super) fn read(job: &Job<'_>, folder: &Folder) -> Self {
        let mut lists = HashMap::new();
        for block in folder.of_kind("randomcolor") {
            let hues = block.lines.iter().map(|line| job.word(line, &line.text));
            match spec(hues.collect()) {
                Some(spec) => {
                    job.merged(ROW, block, "into the hues that name it");
                    lists.insert(block.name().to_lowercase(), spec);
                }
                None => job.skipped(ROW, block, "it is empty"),
            }
        }
        Self { lists }
    }

    /// The hues of the list that `line` names.
    pub(super) fn list(&self, job: &Job<'_>, line: &Line) -> Option<HueSpec> {
        let list = self.lists.get(&line.use_up().value.to_lowercase());
        if list.is_none() {
            job.missing(line, "colour list", &line.value);
        }
        list.cloned()
    }
}

/// The line's hue; `None` for 0, which leaves the graphic's own colours.
pub(super) fn hue(job: &Job<'_>, line: &Line) -> Option<HueSpec> {
    let hue = Hue(job.word(line, &line.value));
    (hue != Hue::NONE).then(|| hue.into())
}

/// Neighbouring hues become a range.
fn spec(mut hues: Vec<u16>) -> Option<HueSpec> {
    hues.sort_unstable();
    let runs = hues.chunk_by(|hue, next| next - hue <= 1);
    HueSpec::list(runs.filter_map(|run| HueSpec::range(Hue(*run.first()?), Hue(*run.last()?))))
}

//! The names that scripts hold in quotes, which is all that can be told of what they use.

use std::collections::HashSet;

use moongate_templates::Scripts;

/// A shorter start, such as `"a" ..`, would match names by chance.
const SHORTEST_START: usize = 3;

pub(crate) struct Quoted<'a> {
    whole: HashSet<&'a str>,
    /// Those to which a script adds, as in `"fillable_" .. kind` or `"fillable_%s"`.
    starts: HashSet<&'a str>,
}

impl<'a> Quoted<'a> {
    pub(crate) fn in_scripts(scripts: &'a Scripts) -> Self {
        let (mut whole, mut starts) = (HashSet::new(), HashSet::new());
        for mut rest in scripts.values().flat_map(|text| text.lines()) {
            while let Some((before, quoted)) = rest.split_once(['"', '\'']) {
                let quote = &rest[before.len()..=before.len()];
                let Some((text, after)) = quoted.split_once(quote) else {
                    break;
                };
                if before.contains("--") {
                    break;
                }
                whole.insert(text);
                let start = (text.split_once('%').map(|(start, _)| start))
                    .or_else(|| after.trim_start().starts_with("..").then_some(text));
                starts.extend(start.filter(|start| start.len() >= SHORTEST_START));
                rest = after;
            }
        }
        Self { whole, starts }
    }

    pub(crate) fn add(&mut self, names: impl Iterator<Item = &'a str>) {
        self.whole.extend(names);
    }

    /// Whether it holds a template's id or one of its aliases.
    pub(crate) fn holds_any(&self, id: &str, aliases: &[String]) -> bool {
        self.holds(id) || aliases.iter().any(|alias| self.holds(alias))
    }

    pub(crate) fn holds(&self, name: &str) -> bool {
        let mut starts = name.char_indices().map(|(end, _)| &name[..end]);
        self.whole.contains(name) || starts.any(|start| self.starts.contains(start))
    }
}

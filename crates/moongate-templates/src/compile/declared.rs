use std::sync::Arc;

use crate::catalog::Templates;
use crate::files::Place;
use crate::graph::{self, Link};
use crate::registry::Registry;
use crate::report::Report;

/// The templates of one kind as their files give them, with their ids registered.
pub(super) struct Declared<T> {
    pub(super) registry: Registry,
    pub(super) entries: Vec<(Place<'static>, T)>,
}

impl<T: Default> Declared<T> {
    pub(super) fn new(
        what: &'static str,
        folder: &str,
        entries: Vec<(Place<'static>, T)>,
        id: fn(&T) -> &str,
        report: &mut Report<'_>,
    ) -> Self {
        let ids = entries.iter().map(|(at, entry)| (*at, id(entry)));
        Self {
            registry: Registry::new(what, folder, ids, report),
            entries,
        }
    }

    pub(super) fn build<R>(self, mut build: impl FnMut(Place<'static>, T) -> R) -> Templates<R> {
        let all = self
            .entries
            .into_iter()
            .map(|(at, entry)| Arc::new(build(at, entry)));
        Templates {
            registry: self.registry,
            all: all.collect(),
        }
    }

    /// Builds each template after those that it links to. `build` gets its index, its keys and what
    /// each of its links leads to, or `None` for those if an error spoils the template.
    pub(super) fn build_in_order<R>(
        self,
        links: &[Vec<Link>],
        report: &mut Report<'_>,
        mut build: impl FnMut(usize, T, Option<Vec<Arc<R>>>, &mut Report<'_>) -> R,
    ) -> Templates<R> {
        let Self {
            mut registry,
            mut entries,
        } = self;
        let order = graph::order(
            links,
            &mut registry.broken,
            |index| &registry.ids[index],
            report,
        );
        let mut built: Vec<Option<Arc<R>>> = vec![None; entries.len()];
        for index in order {
            let linked = links[index].iter().map(|link| built[link.to].clone());
            let linked = if registry.broken[index] {
                None
            } else {
                linked.collect()
            };
            let keys = std::mem::take(&mut entries[index].1);
            built[index] = Some(Arc::new(build(index, keys, linked, report)));
        }
        Templates {
            registry,
            all: built.into_iter().flatten().collect(),
        }
    }
}

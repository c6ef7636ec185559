//! Brings a running host in line with a whole new set of sources.

use std::collections::BTreeMap;

use crate::host::Host;
use crate::log::Failure;
use crate::sources::Sources;

/// What [`Host::update`] did.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Update {
    /// The files that ran anew, in that order.
    pub reloaded: Vec<String>,
    /// The files whose new text failed, and whose earlier run goes on.
    pub failures: Vec<Failure>,
}

impl<S: 'static> Host<S> {
    /// [Reloads](Self::reload) each file whose text has changed or that requires one that has, after
    /// what it requires. New scripts are run, and deleted ones end.
    pub fn update(&self, sources: &Sources) -> Update {
        let runtime = self.runtime();
        let loaded = runtime.files.borrow().paths();
        for path in loaded.iter().filter(|path| sources.get(path).is_none()) {
            runtime.unload(path);
        }
        self.offer(sources);
        let mut paths: Vec<_> = sources.iter().map(|(path, _)| path).collect();
        let is_script = |path: &str| runtime.declarations.script_at(path).is_some();
        let bootstrap = runtime.settings.bootstrap_file.as_str();
        paths.retain(|path| {
            is_script(path) || *path == bootstrap || runtime.files.borrow().is_loaded(path)
        });
        // Modules go first, since a new text may require one that the old did not.
        paths.sort_by_key(|path| (is_script(path), *path == bootstrap));
        let mut run = Run {
            host: self,
            sources,
            is_new: BTreeMap::new(),
            update: Update::default(),
        };
        for path in paths {
            run.visit(path);
        }
        run.update
    }

    /// Has `require` find these sources from now on. Files that have run keep their text.
    pub fn offer(&self, sources: &Sources) {
        let runtime = self.runtime();
        let mut offered = sources.clone();
        for path in runtime.files.borrow().paths() {
            if let Some(text) = runtime.sources.borrow().get(&path) {
                offered.insert(&path, text);
            }
        }
        runtime.sources.replace(offered);
    }
}

struct Run<'a, S> {
    host: &'a Host<S>,
    sources: &'a Sources,
    /// Whether each file that has been visited ran anew.
    is_new: BTreeMap<String, bool>,
    update: Update,
}

impl<S: 'static> Run<'_, S> {
    fn visit(&mut self, path: &str) -> bool {
        if let Some(&is_new) = self.is_new.get(path) {
            return is_new;
        }
        self.is_new.insert(path.to_owned(), false);
        let Some(text) = self.sources.get(path) else {
            return false;
        };
        let runtime = self.host.runtime();
        let modules = runtime.files.borrow().required_by(path);
        let new_modules = modules.iter().filter(|module| self.visit(module)).count();
        let is_current = runtime.files.borrow().is_loaded(path)
            && runtime.sources.borrow().get(path) == Some(text);
        if is_current && new_modules == 0 {
            return false;
        }
        if let Err(failure) = self.host.reload(path, text) {
            self.update.failures.push(failure);
            return false;
        }
        self.update.reloaded.push(path.to_owned());
        self.is_new.insert(path.to_owned(), true);
        true
    }
}

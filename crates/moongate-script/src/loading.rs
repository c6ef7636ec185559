//! Runs files: at start-up, for `require`, and again for a reload.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use mlua::{Table, Value};
use moongate_values::Serial;
use rustc_hash::FxHashMap;

use crate::check::name_problem;
use crate::handles::Owner;
use crate::hooks::CallKind;
use crate::log::Failure;
use crate::runtime::{Frame, Runtime};
use crate::sources::{compile, without_extension};
use crate::value::{ScriptError, unknown};

/// How far a hook is looked for along `__index` tables.
const MAX_INHERITANCE: usize = 16;
const SOURCE_BYTES_PER_INSTRUCTION: u64 = 16;

/// The files that have run to their end.
#[derive(Clone, Default)]
pub(crate) struct Files {
    /// By path, with what `require` gives for each.
    loaded: BTreeMap<String, (Rc<Owner>, Value)>,
    /// The tables of hooks, by name.
    scripts: FxHashMap<String, (Rc<Owner>, Table)>,
    /// The modules that each file has asked for.
    required: BTreeMap<String, BTreeSet<String>>,
}

impl Files {
    pub(crate) fn is_loaded(&self, path: &str) -> bool {
        self.loaded.contains_key(path)
    }

    pub(crate) fn paths(&self) -> Vec<String> {
        self.loaded.keys().cloned().collect()
    }

    pub(crate) fn required_by(&self, path: &str) -> BTreeSet<String> {
        self.required.get(path).cloned().unwrap_or_default()
    }

    pub(crate) fn script_path(&self, name: &str) -> Option<&str> {
        self.scripts.get(name).map(|(owner, _)| &*owner.path)
    }

    /// Finds a hook without running any Lua.
    pub(crate) fn hook(&self, script: &str, name: &str) -> Option<(Rc<Owner>, mlua::Function)> {
        let (owner, table) = self.scripts.get(script)?;
        let mut inherited = None;
        for _ in 0..MAX_INHERITANCE {
            let table: &Table = inherited.as_ref().unwrap_or(table);
            match table.raw_get(name).ok()? {
                Value::Function(function) => return Some((owner.clone(), function)),
                Value::Nil => inherited = Some(table.metatable()?.raw_get("__index").ok()?),
                _ => break,
            }
        }
        None
    }
}

impl Runtime {
    /// Runs a file. If it succeeds it takes the place of its earlier run; if not, it leaves nothing
    /// scheduled and no table.
    pub(crate) fn run_file(&self, path: &str, text: &str) -> Result<Value, Failure> {
        let chunk = compile(&self.vm.lua, path, text)?;
        let name = self.declarations.script_at(path).map(|(_, name)| name);
        if let Some(name) = name {
            let files = self.files.borrow();
            let rival = files.script_path(name).filter(|rival| *rival != path);
            if let Some((problem, help)) = name_problem(&self.declarations, name, rival) {
                return Err(Failure::new(path, 1, &format!("{problem}; {help}")));
            }
        }
        let metrics = self
            .metrics
            .borrow_mut()
            .entry(path.to_owned())
            .or_default()
            .clone();
        let owner = Owner::new(path, metrics);
        let result = self.run_chunk(&owner, &chunk, name);
        let ended = match &result {
            Ok(value) => {
                let earlier = self
                    .files
                    .borrow_mut()
                    .loaded
                    .insert(path.to_owned(), (owner, value.clone()));
                earlier.map(|(earlier, _)| earlier)
            }
            Err(_) => Some(owner),
        };
        if let Some(ended) = ended {
            ended.end();
            self.schedule.borrow_mut().drop_ended();
        }
        result
    }

    fn run_chunk(
        &self,
        owner: &Rc<Owner>,
        chunk: &mlua::Function,
        name: Option<&str>,
    ) -> Result<Value, Failure> {
        let globals = self.vm.lua.globals();
        // `door = door or {}` must not let a run that may yet fail write into the table in use.
        let clear = || name.map_or(Ok(()), |name| globals.raw_set(name, Value::Nil));
        let internal = |error: mlua::Error| Failure::new(&owner.path, 1, &error.to_string());
        clear().map_err(internal)?;
        let frame = Frame {
            owner: owner.clone(),
            kind: CallKind::Question,
            is_file: true,
            entity: Serial::NONE,
        };
        let result = self.start(frame, chunk, [], |returned| {
            let Some(name) = name else {
                return Ok(if returned.is_nil() {
                    Value::Boolean(true)
                } else {
                    returned
                });
            };
            let Value::Table(table) = globals.raw_get(name)? else {
                return Err(ScriptError::new(format!(
                    "the script does not define the global table `{name}`"
                )));
            };
            self.files
                .borrow_mut()
                .scripts
                .insert(name.to_owned(), (owner.clone(), table.clone()));
            Ok(if returned.is_nil() {
                Value::Table(table)
            } else {
                returned
            })
        });
        if result.is_err() {
            clear().map_err(internal)?;
        }
        result.map(|value| value.unwrap_or(Value::Nil))
    }

    pub(crate) fn require(&self, name: &str) -> Result<Value, ScriptError> {
        let stem = name.replace('.', "/");
        let exact = format!("{stem}.lua");
        let path = match self.files.borrow().is_loaded(&exact) {
            true => exact,
            false => self.find_module(name, &stem)?,
        };
        let asker = self.current_owner()?.path.clone();
        (self
            .files
            .borrow_mut()
            .required
            .entry(asker.to_string())
            .or_default())
        .insert(path.clone());
        if let Some((_, value)) = self.files.borrow().loaded.get(&path) {
            return Ok(value.clone());
        }
        if self
            .frames
            .borrow()
            .iter()
            .any(|frame| frame.is_file && *frame.owner.path == path)
        {
            return Err(ScriptError::new(format!(
                "`{name}` is still loading: these files require each other"
            )));
        }
        let text = self.sources.borrow().get(&path).map(str::to_owned);
        let text = text.unwrap_or_default();
        self.charge(text.len() as u64 / SOURCE_BYTES_PER_INSTRUCTION)?;
        self.run_file(&path, &text).map_err(ScriptError::new)
    }

    fn find_module(&self, name: &str, stem: &str) -> Result<String, ScriptError> {
        let sources = self.sources.borrow();
        self.charge(sources.iter().count() as u64)?;
        if let Some((path, _)) = sources
            .iter()
            .find(|(path, _)| without_extension(path) == Some(stem))
        {
            return Ok(path.to_owned());
        }
        let stems = sources
            .iter()
            .filter_map(|(path, _)| without_extension(path));
        let known: Vec<_> = stems.map(|stem| stem.replace('/', ".")).collect();
        self.charge(known.len() as u64 * 10)?;
        Err(unknown("module", name, known.iter().map(String::as_str)))
    }

    /// Ends a file's timers, waits and callbacks, and takes its table away.
    pub(crate) fn unload(&self, path: &str) {
        let mut files = self.files.borrow_mut();
        let Some((owner, _)) = files.loaded.remove(path) else {
            return;
        };
        files.required.remove(path);
        if let Some((_, name)) = self.declarations.script_at(path) {
            files.scripts.remove(name);
            // It could only fail for want of memory, and would then leave an unused global.
            let _ = self.vm.lua.globals().raw_set(name, Value::Nil);
        }
        owner.end();
        self.schedule.borrow_mut().drop_ended();
    }

    /// Runs a new text of a file; if that fails, puts the globals, files and schedule back.
    pub(crate) fn reload(&self, path: &str, text: &str) -> Result<(), Failure> {
        let internal = |error: mlua::Error| Failure::new(path, 1, &error.to_string());
        let globals = self.vm.lua.globals();
        let saved_globals = self.vm.lua.create_table().map_err(internal)?;
        copy_entries(&globals, &saved_globals).map_err(internal)?;
        let saved_files = self.files.borrow().clone();
        let saved_schedule = self.schedule.borrow().clone();

        // The old script's memory is freed only once the new one has run, so that needs room.
        let was_short = self.suspended.replace(false) || self.vm.meter.is_short_of_memory();
        self.vm.meter.allow_growth(self.settings.max_memory / 4);
        self.reloading.set(true);
        let result = self.run_file(path, text).map(drop);
        self.reloading.set(false);

        if result.is_ok() {
            self.sources.borrow_mut().insert(path, text);
            drop((saved_globals, saved_files, saved_schedule));
        } else {
            let abandoned = self.files.replace(saved_files);
            let newcomers = abandoned
                .loaded
                .iter()
                .filter(|(path, _)| !self.files.borrow().is_loaded(path));
            newcomers.for_each(|(_, (owner, _))| owner.end());
            self.schedule.borrow_mut().restore(saved_schedule);
            globals
                .clear()
                .and_then(|()| copy_entries(&saved_globals, &globals))
                .map_err(internal)?;
        }
        if was_short || self.vm.meter.is_short_of_memory() {
            self.measure_memory();
        }
        result
    }
}

fn copy_entries(from: &Table, to: &Table) -> mlua::Result<()> {
    from.for_each(|key: Value, value: Value| to.raw_set(key, value))
}

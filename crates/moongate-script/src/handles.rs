//! Things of a script that the game keeps.

use std::borrow::Borrow;
use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::fmt;
use std::rc::Rc;

use mlua::Table;
use rustc_hash::FxHashMap;

use crate::declarations::Type;
use crate::runtime::{Runtime, ScriptMetrics};
use crate::value::{Data, Input, ScriptError, ScriptValue};

/// One run of one file. It owns the functions that were handed out in its name, and ends when the
/// run fails or a later one succeeds.
pub(crate) struct Owner {
    pub(crate) path: Rc<str>,
    pub(crate) metrics: Rc<Cell<ScriptMetrics>>,
    live: Cell<bool>,
    functions: RefCell<FxHashMap<u64, mlua::Function>>,
    last_key: Cell<u64>,
}

impl Owner {
    pub(crate) fn new(path: &str, metrics: Rc<Cell<ScriptMetrics>>) -> Rc<Self> {
        Rc::new(Self {
            path: path.into(),
            metrics,
            live: Cell::new(true),
            functions: RefCell::default(),
            last_key: Cell::new(0),
        })
    }

    pub(crate) fn is_live(&self) -> bool {
        self.live.get()
    }

    pub(crate) fn end(&self) {
        self.live.set(false);
        self.functions.take();
    }
}

/// A Lua function that the game keeps and later gives to [`Host::run`](crate::Host::run).
///
/// It belongs to the file whose call handed it over. Once that file is reloaded it is no longer
/// live, holds no Lua memory, and running it does nothing.
#[derive(Clone)]
pub struct Callback(Rc<Slot>);

struct Slot {
    owner: Rc<Owner>,
    key: u64,
}

impl Drop for Slot {
    fn drop(&mut self) {
        self.owner.functions.borrow_mut().remove(&self.key);
    }
}

impl Callback {
    pub(crate) fn new(
        runtime: &Runtime,
        owner: Rc<Owner>,
        function: mlua::Function,
    ) -> Result<Self, ScriptError> {
        let limit = runtime.settings.max_callbacks;
        if owner.functions.borrow().len() >= limit {
            return Err(ScriptError::new(format!(
                "the server already holds {limit} functions of this script"
            )));
        }
        let key = owner.last_key.get() + 1;
        owner.last_key.set(key);
        if owner.is_live() {
            owner.functions.borrow_mut().insert(key, function);
        }
        Ok(Self(Rc::new(Slot { owner, key })))
    }

    /// The path of the file that it belongs to.
    pub fn file(&self) -> &str {
        &self.0.owner.path
    }

    /// Whether it can still run.
    pub fn is_live(&self) -> bool {
        self.0.owner.is_live()
    }

    pub(crate) fn owner(&self) -> &Rc<Owner> {
        &self.0.owner
    }

    pub(crate) fn function(&self) -> Option<mlua::Function> {
        self.0.owner.functions.borrow().get(&self.0.key).cloned()
    }
}

impl fmt::Debug for Callback {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Callback({})", self.file())
    }
}

impl PartialEq for Callback {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}

impl ScriptValue for Callback {
    fn script_type() -> Type {
        Type::Plain("function")
    }

    fn from_script(input: Input<'_>) -> Result<Self, ScriptError> {
        let function = input
            .value
            .as_function()
            .ok_or_else(|| input.mismatch("a function"))?;
        Self::new(
            input.runtime,
            input.runtime.current_owner()?,
            function.clone(),
        )
    }

    fn into_script(self) -> Data {
        Data::Function(self)
    }
}

/// Callbacks that scripts register under a key, such as dot-commands, each with a `V` of the game's.
///
/// It follows reloads by itself: what a failed reload registered is gone and the earlier entry
/// shows again, and what a successful one did not register anew is gone.
#[derive(Debug)]
pub struct Registrations<K, V = ()>(BTreeMap<K, Vec<(Callback, V)>>);

impl<K, V> Default for Registrations<K, V> {
    fn default() -> Self {
        Self(BTreeMap::new())
    }
}

impl<K: Ord, V> Registrations<K, V> {
    /// Registers `callback`, over whatever has the same key.
    pub fn insert(&mut self, key: K, callback: Callback, value: V) {
        let entries = self.0.entry(key).or_default();
        entries.retain(|(earlier, _)| {
            earlier.is_live() && !Rc::ptr_eq(earlier.owner(), callback.owner())
        });
        entries.push((callback, value));
    }

    /// The latest live registration under `key`.
    pub fn get<Q: Ord + ?Sized>(&self, key: &Q) -> Option<(&Callback, &V)>
    where
        K: Borrow<Q>,
    {
        latest(self.0.get(key)?)
    }

    /// The latest live registration of every key, in the order of the keys.
    pub fn iter(&self) -> impl Iterator<Item = (&K, &Callback, &V)> {
        self.0.iter().filter_map(|(key, entries)| {
            latest(entries).map(|(callback, value)| (key, callback, value))
        })
    }
}

fn latest<V>(entries: &[(Callback, V)]) -> Option<(&Callback, &V)> {
    let (callback, value) = entries.iter().rfind(|(callback, _)| callback.is_live())?;
    Some((callback, value))
}

/// A Lua table that the game keeps and hands back as the same table, such as a gump's `args`.
/// [`Host::field`](crate::Host::field) and [`Host::set_field`](crate::Host::set_field) reach inside.
#[derive(Clone, PartialEq)]
pub struct KeptTable(pub(crate) Table);

impl fmt::Debug for KeptTable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("KeptTable")
    }
}

impl ScriptValue for KeptTable {
    fn script_type() -> Type {
        Type::Plain("table")
    }

    fn from_script(input: Input<'_>) -> Result<Self, ScriptError> {
        input.table().cloned().map(Self)
    }

    fn into_script(self) -> Data {
        Data::Table(self)
    }
}

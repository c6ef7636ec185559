//! The Lua state with its meter: all of the crate's `unsafe` code.
//!
//! mlua cannot see allocations, re-arm a hook from inside one, or raise a plain string from Rust,
//! so these parts use Lua's C interface. Lua raises errors with `longjmp`: no function here holds
//! a value with a destructor across a call that may raise.

mod keys;
mod library;
mod meter;
mod weight;

use std::ffi::c_int;
use std::rc::Rc;

use mlua::{Function, Lua, LuaOptions, MultiValue, StdLib, Table, Thread, Value, ffi, lua_State};

pub(crate) use meter::{Meter, Place, Stop};

use crate::settings::Settings;

/// The name of the chunk that holds the host's own Lua.
pub(crate) const RUNTIME_CHUNK: &str = "=runtime";

pub(crate) struct Vm {
    pub(crate) lua: Lua,
    pub(crate) meter: Rc<Meter>,
    main: *mut lua_State,
    xpcall: Function,
    note_place: Function,
}

impl Vm {
    pub(crate) fn new(settings: &Settings) -> mlua::Result<Self> {
        let libraries =
            StdLib::STRING | StdLib::TABLE | StdLib::MATH | StdLib::UTF8 | StdLib::COROUTINE;
        let lua = Lua::new_with(libraries, LuaOptions::default())?;
        // With any limit set, mlua expects allocations to fail. The real limit is the meter's.
        lua.set_memory_limit(usize::MAX)?;
        let xpcall = lua.globals().get("xpcall")?;
        // SAFETY: `note_place` follows the C function protocol and only runs under the meter.
        let note_place = unsafe { lua.create_c_function(note_place)? };
        let main = lua.current_thread().state();
        // SAFETY: `main` is live, and `drop` detaches the meter before it is freed.
        let meter = unsafe { Meter::attach(main, lua.used_memory(), settings) };
        let vm = Self {
            lua,
            meter,
            main,
            xpcall,
            note_place,
        };
        library::meter_all(&vm.lua)?;
        Ok(vm)
    }

    /// The functions that only the host's own Lua may call.
    pub(crate) fn primitives(&self) -> mlua::Result<Table> {
        let functions: [(&str, ffi::lua_CFunction); 4] = [
            ("first_key", keys::first),
            ("keys_after", keys::after),
            ("stopped", stopped),
            ("tostring", library::tostring),
        ];
        let table = self.lua.create_table()?;
        for (name, function) in functions {
            // SAFETY: each follows the C function protocol.
            table.raw_set(name, unsafe { self.lua.create_c_function(function)? })?;
        }
        Ok(table)
    }

    /// Wraps `function` so that its last result is raised if it called [`Meter::raise_result`].
    pub(crate) fn raising(&self, function: Function) -> mlua::Result<Function> {
        // SAFETY: the one argument becomes the upvalue that `call_raising` expects.
        unsafe {
            self.lua.exec_raw(function, |state| {
                ffi::lua_pushcclosure(state, call_raising, 1)
            })
        }
    }

    /// A coroutine that is ready for [`Self::first_arguments`]. Its body is `xpcall`, so that an
    /// error unwinds, and runs `__close` handlers, under the meter.
    pub(crate) fn coroutine(&self, finished: Option<Thread>) -> mlua::Result<Thread> {
        if let Some(thread) = finished {
            thread.reset(self.xpcall.clone())?;
            return Ok(thread);
        }
        let thread = self.lua.create_thread(self.xpcall.clone())?;
        // SAFETY: `thread` keeps its state alive.
        unsafe { self.meter.watch(thread.state()) };
        Ok(thread)
    }

    pub(crate) fn first_arguments(&self, function: Function, room: usize) -> MultiValue {
        let mut arguments = MultiValue::with_capacity(room + 2);
        arguments.push_back(Value::Function(function));
        arguments.push_back(Value::Function(self.note_place.clone()));
        arguments
    }

    /// Runs `thread`. The results are `xpcall`'s, or none if it is waiting.
    pub(crate) fn resume(
        &self,
        thread: &Thread,
        arguments: MultiValue,
    ) -> mlua::Result<MultiValue> {
        // SAFETY: `thread` is borrowed for as long as the meter knows it.
        unsafe {
            self.meter
                .while_running(thread.state(), || thread.resume(arguments))
        }
    }
}

impl Drop for Vm {
    fn drop(&mut self) {
        // SAFETY: `self.lua` still keeps the state open, and no script runs after this.
        unsafe { self.meter.detach(self.main) }
    }
}

/// The message handler of every call: notes the script's line while the stack is still whole.
unsafe extern "C-unwind" fn note_place(state: *mut lua_State) -> c_int {
    // SAFETY: Lua passes a live state of a metered `Vm`.
    unsafe { Meter::of(state).note_place() };
    1
}

unsafe extern "C-unwind" fn stopped(state: *mut lua_State) -> c_int {
    // SAFETY: as above; a C function has room to push one value.
    unsafe { ffi::lua_pushboolean(state, Meter::of(state).stopped().is_some().into()) };
    1
}

unsafe extern "C-unwind" fn call_raising(state: *mut lua_State) -> c_int {
    // SAFETY: as above; the upvalue is the function that `Vm::raising` was given.
    unsafe {
        ffi::lua_pushvalue(state, ffi::lua_upvalueindex(1));
        ffi::lua_insert(state, 1);
        ffi::lua_call(state, ffi::lua_gettop(state) - 1, ffi::LUA_MULTRET);
        let meter = Meter::of(state);
        let raise = meter.take_raise();
        meter.raise_if_stopped(state);
        if raise {
            ffi::lua_error(state);
        }
        ffi::lua_gettop(state)
    }
}

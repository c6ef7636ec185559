//! Counts instructions and memory, and stops a call that passes a limit.
//!
//! A stopped call's hook fires before every instruction and raises each time, so whatever catches
//! the error (`pcall`, a `__close` handler) cannot take another step.

use std::cell::{Cell, RefCell};
use std::ffi::{CStr, c_int, c_void};
use std::rc::Rc;
use std::{mem, ptr};

use mlua::{ffi, lua_State};
use rustc_hash::FxHashMap;

use super::{RUNTIME_CHUNK, weight};
use crate::settings::Settings;

/// A call may allocate this much for each instruction of its budget, garbage included.
const BYTES_PER_INSTRUCTION: u64 = 512;
/// What Lua allocates for a string besides its text.
const STRING_OVERHEAD: usize = 25;
/// The host's own Lua stands in for library functions that cost scripts nothing in plain Lua.
const RUNTIME_DISCOUNT: u64 = 4;

/// Why a call was stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stop {
    Instructions,
    Pattern,
    Allocation,
    LongString,
    Memory,
    Panic,
}

/// A line of a script.
#[derive(Clone, Debug)]
pub(crate) struct Place {
    pub(crate) file: String,
    pub(crate) line: u32,
}

pub(crate) struct Meter {
    allocate: ffi::lua_Alloc,
    allocator_data: *mut c_void,
    interval: c_int,
    pub(super) max_string_length: usize,
    max_memory: usize,

    /// The coroutine that runs; null while the host works for itself, under no limit.
    running: Cell<*mut lua_State>,
    budget: Cell<u64>,
    spent: Cell<u64>,
    allocated: Cell<u64>,
    stop: Cell<Option<Stop>>,
    place: Cell<Option<Place>>,
    place_is_final: Cell<bool>,
    raise: Cell<bool>,

    used: Cell<usize>,
    /// A call fails if more than this is left after a collection.
    allowed: Cell<usize>,
    collect_at: Cell<usize>,

    /// A number for each table and function, by address, which stands in for the address.
    births: RefCell<FxHashMap<usize, u64>>,
    last_birth: Cell<u64>,
}

impl Meter {
    /// # Safety
    /// `main` must be live, and [`Self::detach`] must be called before the meter is dropped.
    pub(super) unsafe fn attach(
        main: *mut lua_State,
        used: usize,
        settings: &Settings,
    ) -> Rc<Self> {
        let mut allocator_data = ptr::null_mut();
        // SAFETY: the caller's promise.
        let inner = unsafe { ffi::lua_getallocf(main, &raw mut allocator_data) };
        let meter = Rc::new(Self {
            allocate: inner,
            allocator_data,
            interval: settings.hook_interval.try_into().unwrap_or(c_int::MAX),
            max_string_length: settings.max_string_length,
            max_memory: settings.max_memory,
            running: Cell::new(ptr::null_mut()),
            budget: Cell::new(u64::MAX),
            spent: Cell::new(0),
            allocated: Cell::new(0),
            stop: Cell::new(None),
            place: Cell::new(None),
            place_is_final: Cell::new(false),
            raise: Cell::new(false),
            used: Cell::new(used),
            allowed: Cell::new(settings.max_memory),
            collect_at: Cell::new(settings.max_memory),
            births: RefCell::default(),
            last_birth: Cell::new(0),
        });
        // SAFETY: `allocate` hands every block to the allocator that it replaces.
        unsafe { ffi::lua_setallocf(main, allocate, Rc::as_ptr(&meter).cast_mut().cast()) };
        meter
    }

    /// # Safety
    /// `main` must be the state given to [`Self::attach`], and no Lua code may run afterwards.
    pub(super) unsafe fn detach(&self, main: *mut lua_State) {
        // SAFETY: the caller's promise.
        unsafe { ffi::lua_setallocf(main, self.allocate, self.allocator_data) }
    }

    /// # Safety
    /// `state` must be live and have a meter attached.
    pub(super) unsafe fn of<'a>(state: *mut lua_State) -> &'a Self {
        let mut data = ptr::null_mut();
        // SAFETY: the allocator's data is the meter.
        unsafe {
            ffi::lua_getallocf(state, &raw mut data);
            &*data.cast()
        }
    }

    /// # Safety
    /// `thread` must be a live coroutine of the metered state.
    pub(super) unsafe fn watch(&self, thread: *mut lua_State) {
        // SAFETY: the caller's promise.
        unsafe { ffi::lua_sethook(thread, Some(on_count), ffi::LUA_MASKCOUNT, self.interval) }
    }

    /// # Safety
    /// `thread` must stay alive until `run` returns.
    pub(super) unsafe fn while_running<R>(
        &self,
        thread: *mut lua_State,
        run: impl FnOnce() -> R,
    ) -> R {
        struct Restore<'a>(&'a Meter, *mut lua_State);
        impl Drop for Restore<'_> {
            fn drop(&mut self) {
                self.0.running.set(self.1);
            }
        }
        let _restore = Restore(self, self.running.replace(thread));
        run()
    }

    /// Starts the account of a top-level call. Nested calls share it.
    pub(crate) fn begin(&self, budget: u64) {
        self.budget.set(budget);
        self.spent.set(0);
        self.allocated.set(0);
        self.stop.set(None);
        self.place.set(None);
        self.place_is_final.set(false);
    }

    pub(crate) fn budget(&self) -> u64 {
        self.budget.get()
    }

    pub(crate) fn spent(&self) -> u64 {
        self.spent.get()
    }

    pub(super) fn remaining(&self) -> u64 {
        self.budget.get().saturating_sub(self.spent.get())
    }

    /// The bytes that the call may allocate.
    pub(crate) fn allowance(&self) -> u64 {
        self.budget.get().saturating_mul(BYTES_PER_INSTRUCTION)
    }

    /// Counts work that was done outside the interpreter.
    pub(crate) fn charge(&self, instructions: u64) {
        if instructions > self.remaining() {
            self.halt(Stop::Instructions);
        }
        self.spent
            .set(self.spent.get() + instructions.min(self.remaining()));
    }

    /// Stops the running call, if there is one, before its next instruction.
    pub(crate) fn halt(&self, reason: Stop) {
        if !self.running.get().is_null() {
            self.stop.set(self.stop.get().or(Some(reason)));
            self.interrupt();
        }
    }

    pub(crate) fn stopped(&self) -> Option<Stop> {
        self.stop.get()
    }

    /// Makes the hook fire before the next instruction.
    fn interrupt(&self) {
        let thread = self.running.get();
        // SAFETY: a running coroutine is live, and Lua allows `lua_sethook` at any moment.
        unsafe {
            if !thread.is_null() && ffi::lua_gethookcount(thread) != 1 {
                ffi::lua_sethook(thread, Some(on_count), ffi::LUA_MASKCOUNT, 1);
            }
        }
    }

    /// # Safety
    /// Must be called from a C function or hook of `state`, with no destructor pending.
    pub(super) unsafe fn raise_if_stopped(&self, state: *mut lua_State) {
        if self.stop.get().is_none() {
            return;
        }
        self.note_place();
        self.place_is_final.set(true);
        self.interrupt();
        // SAFETY: the caller's promise. The error is a value that needs no memory.
        unsafe {
            ffi::lua_checkstack(state, 1);
            ffi::lua_pushboolean(state, 0);
            ffi::lua_error(state)
        }
    }

    /// Has the binding's result raised as an error.
    pub(crate) fn raise_result(&self) {
        self.raise.set(true);
    }

    pub(super) fn take_raise(&self) -> bool {
        self.raise.take()
    }

    /// The innermost line of a script file in the running call.
    pub(crate) fn current_place(&self) -> Option<Place> {
        let thread = self.running.get();
        if thread.is_null() {
            return None;
        }
        // Finding a level costs its depth, so the search is cut short.
        (0..64).find_map(|level| {
            // SAFETY: a running coroutine is live, and the text is copied at once.
            let (source, line) = unsafe { frame(thread, level)? };
            let file = String::from_utf8_lossy(source.strip_prefix(b"@")?).into_owned();
            Some(Place {
                file,
                line: line.try_into().ok()?,
            })
        })
    }

    /// Remembers the current line as the place of a failure.
    pub(super) fn note_place(&self) {
        if !self.place_is_final.get() {
            self.place.set(self.current_place());
        }
    }

    /// The place that was noted. That of a stop stays, for the calls that the stopped one is in.
    pub(crate) fn take_place(&self) -> Option<Place> {
        let place = self.place.take();
        if self.place_is_final.get() {
            self.place.set(place.clone());
        }
        place
    }

    pub(crate) fn used_memory(&self) -> usize {
        self.used.get()
    }

    /// Takes what is in use just after a collection as what scripts keep. Calls that keep no more
    /// than that go on working, and the next forced collection is a good way off.
    pub(crate) fn settle(&self) {
        self.allow_growth(self.max_memory / 32);
    }

    /// Whether scripts have been given room beyond the limit.
    pub(crate) fn is_short_of_memory(&self) -> bool {
        self.allowed.get() > self.max_memory
    }

    pub(crate) fn allow_growth(&self, bytes: usize) {
        self.allowed
            .set(self.max_memory.max(self.used.get().saturating_add(bytes)));
        self.put_off_collection();
    }

    fn put_off_collection(&self) {
        let soonest = self.used.get().saturating_add(self.max_memory / 16);
        self.collect_at.set(soonest.max(self.allowed.get()));
    }

    /// The creation number of the table or function at `address`; 0 for Lua's own.
    pub(super) fn birth(&self, address: *const c_void) -> u64 {
        self.births
            .borrow()
            .get(&address.addr())
            .copied()
            .unwrap_or(0)
    }

    /// Whether a running script may have `growth` more bytes. The first bytes past a limit are
    /// granted and the hook stops the call, which gives the line; a refusal is the last resort.
    fn grant(&self, growth: usize, string_size: Option<usize>) -> bool {
        let allocated = self.allocated.get().saturating_add(growth as u64);
        let used = self.used.get().saturating_add(growth);
        if string_size
            .is_some_and(|size| size.saturating_sub(STRING_OVERHEAD) > self.max_string_length)
        {
            self.halt(Stop::LongString);
        }
        if allocated > self.allowance() {
            self.halt(Stop::Allocation);
        }
        if allocated / 2 > self.allowance() {
            return false;
        }
        if used > self.collect_at.get().saturating_add(self.max_memory) {
            self.halt(Stop::Memory);
            return false;
        }
        if used > self.collect_at.get() {
            self.interrupt();
        }
        self.allocated.set(allocated);
        true
    }
}

/// The chunk name and current line of a stack level.
unsafe fn frame<'a>(thread: *mut lua_State, level: c_int) -> Option<(&'a [u8], c_int)> {
    // SAFETY: the record is plain data, and `S` always fills in a terminated `source`.
    unsafe {
        let mut record: ffi::lua_Debug = mem::zeroed();
        if ffi::lua_getstack(thread, level, &raw mut record) == 0 {
            return None;
        }
        ffi::lua_getinfo(thread, c"Sl".as_ptr(), &raw mut record);
        Some((CStr::from_ptr(record.source).to_bytes(), record.currentline))
    }
}

unsafe extern "C-unwind" fn on_count(state: *mut lua_State, _: *mut ffi::lua_Debug) {
    // SAFETY: Lua passes a live coroutine, and a hook may collect and raise.
    unsafe {
        let meter = Meter::of(state);
        meter.raise_if_stopped(state);
        let count = ffi::lua_gethookcount(state);
        let own = frame(state, 0).is_some_and(|(source, _)| source == RUNTIME_CHUNK.as_bytes());
        let discount = if own { RUNTIME_DISCOUNT } else { 1 };
        let instructions = u64::from(count.unsigned_abs()).div_ceil(discount);
        meter.charge(instructions * weight::of_instruction(state));
        if meter.used.get() > meter.collect_at.get() {
            ffi::lua_gc(state, ffi::LUA_GCCOLLECT, 0);
            meter.put_off_collection();
            if meter.used.get() > meter.allowed.get() {
                meter.halt(Stop::Memory);
            }
        }
        meter.raise_if_stopped(state);
        if count != meter.interval {
            meter.watch(state);
        }
    }
}

unsafe extern "C" fn allocate(
    data: *mut c_void,
    block: *mut c_void,
    old: usize,
    new: usize,
) -> *mut c_void {
    // SAFETY: `data` is the meter, which stays alive for as long as it is attached.
    let meter: &Meter = unsafe { &*data.cast() };
    // For a new block, Lua passes the type of the object in place of the old size.
    let (kind, old_size) = if block.is_null() {
        (c_int::try_from(old).ok(), 0)
    } else {
        (None, old)
    };
    let string_size = (kind == Some(ffi::LUA_TSTRING)).then_some(new);
    if new > old_size && !meter.running.get().is_null() && !meter.grant(new - old_size, string_size)
    {
        return ptr::null_mut();
    }
    // SAFETY: the arguments are Lua's own, passed to the allocator that owns every block.
    let result = unsafe { (meter.allocate)(meter.allocator_data, block, old, new) };
    if new == 0 {
        meter.births.borrow_mut().remove(&block.addr());
    } else if result.is_null() {
        return result;
    } else if matches!(kind, Some(ffi::LUA_TTABLE | ffi::LUA_TFUNCTION)) {
        meter.last_birth.set(meter.last_birth.get() + 1);
        meter
            .births
            .borrow_mut()
            .insert(result.addr(), meter.last_birth.get());
    }
    meter
        .used
        .set((meter.used.get() + new).saturating_sub(old_size));
    result
}

//! Charges for the work that Lua's library does in C, where the instruction hook cannot see it.
//!
//! The original function runs in the wrapper's own frame, so results and messages are Lua's.

use std::ffi::c_int;
use std::slice;

use mlua::{Function, Lua, Table, ffi, lua_State};

use super::{Meter, Stop};
use crate::pattern::{self, Search};

pub(super) const BYTES_PER_INSTRUCTION: u64 = 32;
const ELEMENTS_PER_INSTRUCTION: u64 = 4;
const REPEATS_PER_INSTRUCTION: u64 = 128;
const PATTERN_STEPS_PER_INSTRUCTION: u64 = 8;

/// What a function's work grows with, besides the number of its arguments and results.
#[derive(Clone, Copy)]
enum Cost {
    Values,
    Bytes,
    Format,
    Repeat,
    Find,
    Match,
    MatchAll,
    Substitute,
    Concat,
    Insert,
    Remove,
    Move,
}

const METERED: &[(&str, &str, Cost)] = &[
    ("_G", "load", Cost::Bytes),
    ("_G", "tonumber", Cost::Bytes),
    ("string", "byte", Cost::Values),
    ("string", "char", Cost::Values),
    ("string", "find", Cost::Find),
    ("string", "format", Cost::Format),
    ("string", "gmatch", Cost::MatchAll),
    ("string", "gsub", Cost::Substitute),
    ("string", "lower", Cost::Bytes),
    ("string", "match", Cost::Match),
    ("string", "pack", Cost::Bytes),
    ("string", "packsize", Cost::Bytes),
    ("string", "rep", Cost::Repeat),
    ("string", "reverse", Cost::Bytes),
    ("string", "unpack", Cost::Bytes),
    ("string", "upper", Cost::Bytes),
    ("table", "concat", Cost::Concat),
    ("table", "insert", Cost::Insert),
    ("table", "move", Cost::Move),
    ("table", "pack", Cost::Values),
    ("table", "remove", Cost::Remove),
    ("table", "unpack", Cost::Values),
    ("utf8", "char", Cost::Values),
    ("utf8", "codepoint", Cost::Values),
    ("utf8", "len", Cost::Bytes),
    ("utf8", "offset", Cost::Bytes),
];

pub(super) fn meter_all(lua: &Lua) -> mlua::Result<()> {
    for (row, (library, name, _)) in METERED.iter().enumerate() {
        let library: Table = lua.globals().get(*library)?;
        let original: Function = library.get(*name)?;
        // SAFETY: the two arguments become the upvalues that `metered` expects.
        let wrapper: Function = unsafe {
            lua.exec_raw((original, row), |state| {
                ffi::lua_pushcclosure(state, metered, 2)
            })?
        };
        library.set(*name, wrapper)?;
    }
    Ok(())
}

unsafe extern "C-unwind" fn metered(state: *mut lua_State) -> c_int {
    // SAFETY: the upvalues are a C function without upvalues of its own and its row of `METERED`.
    unsafe {
        let row = usize::try_from(ffi::lua_tointeger(state, ffi::lua_upvalueindex(2))).ok();
        let original = ffi::lua_tocfunction(state, ffi::lua_upvalueindex(1));
        let (Some(&(_, _, cost)), Some(original)) =
            (row.and_then(|row| METERED.get(row)), original)
        else {
            return 0;
        };
        let meter = Meter::of(state);
        meter.charge(elements(ffi::lua_gettop(state).into()));
        meter.charge(price(state, cost));
        meter.raise_if_stopped(state);
        // These grow a buffer, and Lua calls no message handler when memory is refused.
        if matches!(
            cost,
            Cost::Bytes | Cost::Format | Cost::Substitute | Cost::Concat
        ) {
            meter.note_place();
        }
        let results = original(state);
        meter.charge(elements(results.into()));
        meter.raise_if_stopped(state);
        results
    }
}

/// The instructions that the call on the stack is worth. Wrong arguments cost nothing, since the
/// original function refuses them.
unsafe fn price(state: *mut lua_State, cost: Cost) -> u64 {
    // SAFETY: the caller is a C function of `state`, with no destructor pending.
    unsafe {
        let span = |from: i64, to: i64| elements(to.saturating_sub(from));
        match cost {
            Cost::Values => 0,
            Cost::Bytes => string_bytes(state) / BYTES_PER_INSTRUCTION,
            Cost::Format => {
                hide_addresses(state);
                string_bytes(state) / BYTES_PER_INSTRUCTION
            }
            Cost::Repeat => {
                let count = integer(state, 2).map_or(0, |count| count.max(0).unsigned_abs());
                let size = |index| text(state, index).map_or(0, |text| text.len() as u64);
                let separators = size(3).saturating_mul(count.saturating_sub(1));
                let length = size(1).saturating_mul(count).saturating_add(separators);
                if length > Meter::of(state).max_string_length as u64 {
                    Meter::of(state).halt(Stop::LongString);
                }
                count / REPEATS_PER_INSTRUCTION
            }
            Cost::Find if ffi::lua_toboolean(state, 4) != 0 => search(state, Search::Plain),
            Cost::Find => search(state, Search::Find),
            Cost::Match => search(state, Search::Match),
            Cost::MatchAll => search(state, Search::All),
            Cost::Substitute => {
                let replacement = text(state, 3).map_or(0, |text| text.len() as u64);
                let most = integer(state, 4).unwrap_or(i64::MAX);
                search(state, Search::Substitute { most, replacement })
            }
            Cost::Concat => span(
                integer(state, 3).unwrap_or(1),
                integer(state, 4).unwrap_or_else(|| length(state)),
            ),
            Cost::Insert if ffi::lua_gettop(state) < 3 => 0,
            Cost::Insert | Cost::Remove => {
                integer(state, 2).map_or(0, |at| span(at, length(state)))
            }
            Cost::Move => integer(state, 2)
                .zip(integer(state, 3))
                .map_or(0, |(from, to)| span(from, to)),
        }
    }
}

unsafe fn search(state: *mut lua_State, search: Search) -> u64 {
    // SAFETY: as for `price`; both strings stay on the stack.
    unsafe {
        let (Some(subject), Some(pattern)) = (text(state, 1), text(state, 2)) else {
            return 0;
        };
        let start = match search {
            Search::Substitute { .. } => 1,
            _ => integer(state, 3).unwrap_or(1),
        };
        let meter = Meter::of(state);
        // Only a search that would outrun a whole budget is blamed on its pattern.
        let limit = meter.budget().saturating_mul(PATTERN_STEPS_PER_INSTRUCTION);
        let Some(steps) = pattern::steps(search, subject, pattern, start, limit) else {
            meter.halt(Stop::Pattern);
            return meter.remaining();
        };
        steps / PATTERN_STEPS_PER_INSTRUCTION
    }
}

fn elements(count: i64) -> u64 {
    count.max(0).unsigned_abs() / ELEMENTS_PER_INSTRUCTION
}

/// The bytes of a string or number, which must stay reachable while they are used.
pub(super) unsafe fn text<'a>(state: *mut lua_State, index: c_int) -> Option<&'a [u8]> {
    let mut length = 0;
    // SAFETY: Lua returns null or `length` readable bytes.
    unsafe {
        let start = ffi::lua_tolstring(state, index, &raw mut length);
        (!start.is_null()).then(|| slice::from_raw_parts(start.cast(), length))
    }
}

unsafe fn integer(state: *mut lua_State, index: c_int) -> Option<i64> {
    let mut is_integer = 0;
    // SAFETY: any index within a C function's minimum stack may be read.
    let value = unsafe { ffi::lua_tointegerx(state, index, &raw mut is_integer) };
    (is_integer != 0).then_some(value)
}

/// The length of the first argument, as the table library sees it.
unsafe fn length(state: *mut lua_State) -> i64 {
    // SAFETY: as for `price`.
    unsafe {
        if ffi::lua_istable(state, 1) == 0 {
            0
        } else {
            ffi::luaL_len(state, 1)
        }
    }
}

unsafe fn string_bytes(state: *mut lua_State) -> u64 {
    // SAFETY: every index is an argument.
    unsafe {
        (1..=ffi::lua_gettop(state))
            .filter(|&index| ffi::lua_type(state, index) == ffi::LUA_TSTRING)
            .map(|index| ffi::lua_rawlen(state, index) as u64)
            .sum()
    }
}

/// Keeps addresses out of what `string.format` returns.
unsafe fn hide_addresses(state: *mut lua_State) {
    // SAFETY: as for `price`.
    unsafe {
        if text(state, 1).is_some_and(asks_for_pointer) {
            ffi::luaL_error(state, c"'%%p' is not available in 'format'".as_ptr());
        }
        for index in 2..=ffi::lua_gettop(state) {
            name_object(state, index);
        }
    }
}

fn asks_for_pointer(format: &[u8]) -> bool {
    let mut bytes = format.iter();
    while bytes.any(|&byte| byte == b'%') {
        if bytes.find(|byte| !b"-+ #.0123456789".contains(byte)) == Some(&b'p') {
            return true;
        }
    }
    false
}

/// Replaces a value that Lua would show by its address with its type and creation number.
unsafe fn name_object(state: *mut lua_State, index: c_int) {
    // SAFETY: as for `price`; `index` is an argument.
    unsafe {
        let kind = ffi::lua_type(state, index);
        if !matches!(
            kind,
            ffi::LUA_TTABLE | ffi::LUA_TFUNCTION | ffi::LUA_TUSERDATA | ffi::LUA_TTHREAD
        ) {
            return;
        }
        if ffi::luaL_getmetafield(state, index, c"__tostring".as_ptr()) != ffi::LUA_TNIL {
            ffi::lua_pop(state, 1);
            return;
        }
        let birth = Meter::of(state)
            .birth(ffi::lua_topointer(state, index))
            .cast_signed();
        ffi::lua_pushfstring(
            state,
            c"%s: %I".as_ptr(),
            ffi::lua_typename(state, kind),
            birth,
        );
        ffi::lua_replace(state, index);
    }
}

pub(super) unsafe extern "C-unwind" fn tostring(state: *mut lua_State) -> c_int {
    // SAFETY: Lua passes a live state of a metered `Vm`.
    unsafe {
        ffi::luaL_checkany(state, 1);
        name_object(state, 1);
        ffi::luaL_tolstring(state, 1, std::ptr::null_mut());
    }
    1
}

//! What an instruction is worth in a function that holds very large values.
//!
//! Comparing two strings and passing on `...` are one instruction each, whatever their size, and no
//! hook sees them. So the size is judged by what the function holds when the count is taken.

use std::ffi::c_int;
use std::{mem, ptr};

use mlua::{ffi, lua_State};

const COMPARED_BYTES_PER_INSTRUCTION: u64 = 16 << 10;
const PASSED_VALUES_PER_INSTRUCTION: c_int = 1024;

/// At least 1.
///
/// # Safety
/// Must be called from a hook of `state`, which has room to push a value.
pub(super) unsafe fn of_instruction(state: *mut lua_State) -> u64 {
    // SAFETY: the record is plain data, and names the hooked function for as long as the hook runs.
    unsafe {
        let mut function: ffi::lua_Debug = mem::zeroed();
        if ffi::lua_getstack(state, 0, &raw mut function) == 0 {
            return 1;
        }
        let compared = second_longest_string(state, &function) / COMPARED_BYTES_PER_INSTRUCTION;
        compared.max(weight_of_varargs(state, &function))
    }
}

/// A comparison takes two strings and ends with the shorter, so one long text alone costs nothing.
unsafe fn second_longest_string(state: *mut lua_State, function: &ffi::lua_Debug) -> u64 {
    let (mut longest, mut second) = ((ptr::null(), 0), 0);
    // A function has no more registers; values beyond them are on their way to a call.
    for register in 1..=c_int::from(u8::MAX) {
        // SAFETY: a register that exists is pushed, and is popped again.
        unsafe {
            if ffi::lua_getlocal(state, function, register).is_null() {
                break;
            }
            let address = ffi::lua_topointer(state, -1);
            if ffi::lua_type(state, -1) == ffi::LUA_TSTRING && address != longest.0 {
                let length = ffi::lua_rawlen(state, -1) as u64;
                second = second.max(length.min(longest.1));
                if length > longest.1 {
                    longest = (address, length);
                }
            }
            ffi::lua_pop(state, 1);
        }
    }
    second
}

/// Lua gives no count of `...`, only each value, so this is right to within a factor of two.
unsafe fn weight_of_varargs(state: *mut lua_State, function: &ffi::lua_Debug) -> u64 {
    let mut weight: c_int = 1;
    // SAFETY: as above. A stack holds a million values, so the number cannot overflow.
    unsafe {
        while !ffi::lua_getlocal(state, function, -weight * PASSED_VALUES_PER_INSTRUCTION).is_null()
        {
            ffi::lua_pop(state, 1);
            weight *= 2;
        }
    }
    weight.unsigned_abs().into()
}

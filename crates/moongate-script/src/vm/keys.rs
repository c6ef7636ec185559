//! Table keys in an order that no hash seed or address decides.

use std::cmp::Ordering;
use std::ffi::c_int;

use mlua::{ffi, lua_State};

use super::Meter;
use super::library::{BYTES_PER_INSTRUCTION, text};

/// Keys that are looked at, without being listed, for one instruction.
const KEYS_PER_INSTRUCTION: u64 = 4;

/// A key's place in the order of traversal: the variants in turn, each by its value.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Key<'a> {
    Integer(i64),
    Float(f64),
    Text(&'a [u8]),
    Bool(bool),
    /// The address only tells apart the objects that have no creation number.
    Object {
        birth: u64,
        address: usize,
    },
}

impl Key<'_> {
    /// The key at `index`, which must stay reachable while the result is used.
    unsafe fn at(state: *mut lua_State, index: c_int) -> Self {
        // SAFETY: each accessor matches the value's type, so none converts or raises.
        unsafe {
            match ffi::lua_type(state, index) {
                ffi::LUA_TNUMBER if ffi::lua_isinteger(state, index) != 0 => {
                    Self::Integer(ffi::lua_tointeger(state, index))
                }
                ffi::LUA_TNUMBER => Self::Float(ffi::lua_tonumber(state, index)),
                ffi::LUA_TSTRING => Self::Text(text(state, index).unwrap_or_default()),
                ffi::LUA_TBOOLEAN => Self::Bool(ffi::lua_toboolean(state, index) != 0),
                _ => {
                    let address = ffi::lua_topointer(state, index);
                    Self::Object {
                        birth: Meter::of(state).birth(address),
                        address: address.addr(),
                    }
                }
            }
        }
    }

    fn cost(&self) -> u64 {
        match self {
            Self::Text(text) => 1 + text.len() as u64 / BYTES_PER_INSTRUCTION,
            _ => 1,
        }
    }
}

/// `first_key(table)`: the least key, or nil.
pub(super) unsafe extern "C-unwind" fn first(state: *mut lua_State) -> c_int {
    // SAFETY: the table is checked; slot 2 holds the least key so far and slot 3 the current one.
    unsafe {
        ffi::luaL_checktype(state, 1, ffi::LUA_TTABLE);
        ffi::lua_settop(state, 1);
        ffi::lua_settop(state, 3);
        let mut cost = 0;
        while ffi::lua_next(state, 1) != 0 {
            ffi::lua_pop(state, 1);
            let key = Key::at(state, 3);
            cost += key.cost();
            if ffi::lua_isnil(state, 2) != 0 || key < Key::at(state, 2) {
                ffi::lua_copy(state, 3, 2);
            }
        }
        Meter::of(state).charge(cost / KEYS_PER_INSTRUCTION);
        1
    }
}

/// `keys_after(table, key)`: a list of the greater keys in order; of all keys, if `key` is nil.
pub(super) unsafe extern "C-unwind" fn after(state: *mut lua_State) -> c_int {
    // SAFETY: the table is checked; slot 3 lists the keys as they come and slot 4 is the result.
    unsafe {
        ffi::luaL_checktype(state, 1, ffi::LUA_TTABLE);
        ffi::lua_settop(state, 2);
        let meter = Meter::of(state);
        let bound = (ffi::lua_isnil(state, 2) == 0).then(|| Key::at(state, 2));
        let mut count: c_int = 0;
        ffi::lua_createtable(state, 4, 0);
        ffi::lua_pushnil(state);
        while ffi::lua_next(state, 1) != 0 {
            ffi::lua_pop(state, 1);
            let key = Key::at(state, 4);
            meter.charge(key.cost());
            meter.raise_if_stopped(state);
            if bound.is_none_or(|bound| key > bound) {
                count += 1;
                ffi::lua_pushvalue(state, 4);
                ffi::lua_rawseti(state, 3, count.into());
            }
        }
        ffi::lua_createtable(state, count, 0);

        // The result has all its room, so nothing raises while the vector lives.
        let mut keys = Vec::new();
        for position in 1..=i64::from(count) {
            ffi::lua_rawgeti(state, 3, position);
            keys.push((Key::at(state, -1), position));
            ffi::lua_pop(state, 1);
        }
        keys.sort_unstable_by(|a, b| a.0.partial_cmp(&b.0).unwrap_or(Ordering::Equal));
        for (rank, (_, position)) in (1..).zip(keys) {
            ffi::lua_rawgeti(state, 3, position);
            ffi::lua_rawseti(state, 4, rank);
        }
        1
    }
}

-- A key locks and unlocks the door or the container that has its `key.value`. Staff's commands for
-- locks are here too.

local doors = require("common.doors")
local props = require("common.props")
local tell = require("common.tell")

key = {}

local WHICH_LOCK, HAS_NO_LOCK, DOES_NOT_FIT = 31624, 31625, 31626
local NOW_LOCKED, NOW_UNLOCKED, KEY_MADE = 31627, 31628, 31629
local TOO_FAR, NO_ROOM = 31100, 31105

---Has the player pick a door or a container.
---@param player integer
---@param action fun(lockable: integer)
local function with_lock(player, action)
    tell(player, WHICH_LOCK)
    target.pick(player, function(picked)
        local is_container = picked.serial and item.is_locked(picked.serial) ~= nil
        if is_container or doors.is_door(picked.serial) then
            action(picked.serial)
        elseif picked.kind ~= "canceled" then
            tell(player, HAS_NO_LOCK)
        end
    end)
end

---@param player integer
---@param lockable integer
---@param locked boolean
local function set_lock(player, lockable, locked)
    if not item.set_locked(lockable, locked) then
        doors.set(lockable, "locked", locked)
    end
    tell(player, locked and NOW_LOCKED or NOW_UNLOCKED)
end

---@param serial integer
---@param user integer
---@return boolean handled
function key.on_use(serial, user)
    with_lock(user, function(lockable)
        -- The player may have walked off or parted with the key while the cursor was up.
        local has_key = item.in_reach(serial, user)
        local value = props.get(serial, "key.value")
        local is_near = item.in_range(lockable, user, 2) or item.in_reach(lockable, user)
        if not (has_key and is_near) then
            tell(user, TOO_FAR)
        elseif value == nil or value ~= props.get(lockable, "key.value") then
            tell(user, DOES_NOT_FIT)
        else
            set_lock(user, lockable, not doors.locked_leaf(lockable))
        end
    end)
    return true
end

commands.register("lock", { help = "Locks a door or a container." }, function(player)
    with_lock(player, function(lockable) set_lock(player, lockable, true) end)
end)

commands.register("unlock", { help = "Unlocks a door or a container." }, function(player)
    with_lock(player, function(lockable) set_lock(player, lockable, false) end)
end)

commands.register("key", { help = "Makes a key for a door or a container." }, function(player)
    with_lock(player, function(lockable)
        local made = item.give(player, "iron_key")
        if not made then
            return tell(player, NO_ROOM)
        end
        local value = props.get(lockable, "key.value") or lockable
        doors.set(lockable, "key.value", value)
        item.set_prop(made, "key.value", value)
        tell(player, KEY_MADE)
    end)
end)

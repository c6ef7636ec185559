-- A key locks and unlocks the door that has its `key.value`. Staff's commands for locks are here
-- too.

local doors = require("common.doors")
local props = require("common.props")
local tell = require("common.tell")

key = {}

local WHICH_DOOR, NOT_A_DOOR, DOES_NOT_FIT = 31624, 31625, 31626
local NOW_LOCKED, NOW_UNLOCKED, KEY_MADE = 31627, 31628, 31629
local TOO_FAR, NO_ROOM = 31100, 31105

---Has the player pick a door.
---@param player integer
---@param action fun(picked_door: integer)
local function with_door(player, action)
    tell(player, WHICH_DOOR)
    target.pick(player, function(picked)
        if doors.is_door(picked.serial) then
            action(picked.serial)
        elseif picked.kind ~= "canceled" then
            tell(player, NOT_A_DOOR)
        end
    end)
end

---@param player integer
---@param picked_door integer
---@param locked boolean
local function set_lock(player, picked_door, locked)
    doors.set(picked_door, "locked", locked)
    tell(player, locked and NOW_LOCKED or NOW_UNLOCKED)
end

---@param serial integer
---@param user integer
---@return boolean handled
function key.on_use(serial, user)
    with_door(user, function(picked_door)
        -- The player may have walked off or parted with the key while the cursor was up.
        local has_key = item.in_reach(serial, user)
        local value = props.get(serial, "key.value")
        if not has_key or not item.in_range(picked_door, user, 2) then
            tell(user, TOO_FAR)
        elseif value == nil or value ~= props.get(picked_door, "key.value") then
            tell(user, DOES_NOT_FIT)
        else
            set_lock(user, picked_door, not doors.locked_leaf(picked_door))
        end
    end)
    return true
end

commands.register("lock", { help = "Locks the door that you pick." }, function(player)
    with_door(player, function(picked_door) set_lock(player, picked_door, true) end)
end)

commands.register("unlock", { help = "Unlocks the door that you pick." }, function(player)
    with_door(player, function(picked_door) set_lock(player, picked_door, false) end)
end)

commands.register("key", { help = "Makes a key for the door that you pick." }, function(player)
    with_door(player, function(picked_door)
        local made = item.give(player, "iron_key")
        if not made then
            return tell(player, NO_ROOM)
        end
        local value = props.get(picked_door, "key.value") or picked_door
        doors.set(picked_door, "key.value", value)
        item.set_prop(made, "key.value", value)
        tell(player, KEY_MADE)
    end)
end)

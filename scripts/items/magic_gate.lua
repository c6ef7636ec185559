-- One end of Gate Travel. The rules of travel hold for everyone who steps through.

local props = require("common.props")
local runes = require("common.runes")
local teleport = require("common.teleport")
local tell = require("common.tell")

magic_gate = {}

local TOO_FAR, LEAVES_TOWN = 31100, 32650

---@param at Location
---@return boolean
local function is_guarded(at)
    return world.is_guarded(at.map, at.x, at.y, at.z)
end

---@param serial integer
---@param player integer
---@param is_meant boolean False for a step, which may be a passer-by's.
local function pass(serial, player, is_meant)
    local twin = props.integer(serial, "gate.twin")
    local to = twin and item.location(twin)
    if not to or mobile.flags(player).frozen then
        return tell(player, runes.THWARTED)
    end
    local is_trap = not is_meant and is_guarded(item.location(serial)) and not is_guarded(to)
    local refusal = runes.barrier(player, "gate", to) or is_trap and LEAVES_TOWN
    if refusal then
        tell(player, refusal)
    else
        teleport.send(serial, player)
    end
end

---@param serial integer
---@param player integer
function magic_gate.on_move_over(serial, player)
    pass(serial, player, false)
end

---@param serial integer
---@param user integer
---@return boolean handled
function magic_gate.on_use(serial, user)
    if item.in_range(serial, user, 1) then
        pass(serial, user, true)
    else
        tell(user, TOO_FAR)
    end
    return true
end

---@param serial integer
function magic_gate.on_timer(serial)
    item.delete(serial)
end

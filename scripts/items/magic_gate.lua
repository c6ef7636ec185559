-- One end of Gate Travel. The rules of travel hold for everyone who steps through.

local props = require("common.props")
local runes = require("common.runes")
local teleport = require("common.teleport")
local tell = require("common.tell")

magic_gate = {}

local TOO_FAR = 31100

---@param serial integer
---@param player integer
function magic_gate.on_move_over(serial, player)
    local twin = props.integer(serial, "gate.twin")
    local to = twin and item.location(twin)
    local refusal = not to and runes.THWARTED or runes.barrier(player, "gate", to)
    if refusal then
        tell(player, refusal)
    else
        teleport.send(serial, player)
    end
end

---@param serial integer
---@param user integer
---@return boolean handled
function magic_gate.on_use(serial, user)
    if item.in_range(serial, user, 1) then
        magic_gate.on_move_over(serial, user)
    else
        tell(user, TOO_FAR)
    end
    return true
end

---@param serial integer
function magic_gate.on_timer(serial)
    item.delete(serial)
end

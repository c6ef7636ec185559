-- Sends whoever steps on it elsewhere. Arriving is no step, so two can point at each other.

local props = require("common.props")
local teleport = require("common.teleport")

teleporter = {}

---@param serial integer
---@param player integer
function teleporter.on_move_over(serial, player)
    teleport.trigger(serial, player, 0)
end

---@param serial integer
---@param walker integer
function teleporter.on_npc_move_over(serial, walker)
    if props.flag(serial, "creatures") then
        teleport.trigger(serial, walker, 0)
    end
end

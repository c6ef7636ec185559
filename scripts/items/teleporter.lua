-- Sends whoever steps on it elsewhere. Arriving is no step, so two can point at each other.

local teleport = require("common.teleport")

teleporter = {}

---@param serial integer
---@param player integer
function teleporter.on_move_over(serial, player)
    teleport.trigger(serial, player, 0)
end

-- A gate to one place, and the command that opens one.

local teleport = require("common.teleport")
local tell = require("common.tell")

moongate = {}

local TOO_FAR, NO_SUCH_PLACE, GATE_OPENED = 31100, 31312, 31641

---@param serial integer
---@param player integer
function moongate.on_move_over(serial, player)
    teleport.trigger(serial, player, 0)
end

---@param serial integer
---@param user integer
---@return boolean handled
function moongate.on_use(serial, user)
    if item.in_range(serial, user, 1) then
        teleport.trigger(serial, user, 1)
    else
        tell(user, TOO_FAR)
    end
    return true
end

---@param name string
---@return MapType?
local function map_called(name)
    for known, map in pairs(MapType) do
        if known:lower() == name:lower():gsub("_", "") then
            return map
        end
    end
    return nil
end

commands.register("moongate", {
    usage = "X,Y,Z [MAP]",
    help = "Opens a gate at your feet that leads there.",
}, function(player, arguments)
    local text = table.concat(arguments, " ")
    local x, y, z, name = text:match("^(%d+)[, ]+(%d+)[, ]+(-?%d+) ?([%a_]*)$")
    if not x then
        return false
    end
    x, y, z = tonumber(x), tonumber(y), tonumber(z)
    local here = mobile.location(player)
    local map = name == "" and here.map or map_called(name)
    local is_valid = map and x <= 0xFFFF and y <= 0xFFFF and z >= -128 and z <= 127
    if not (is_valid and world.standing_z(map, x, y, 127)) then
        return localization.get(NO_SUCH_PLACE, text)
    end
    local gate = item.create("moongate", here.map, here.x, here.y, here.z)
    if gate then
        for axis, value in pairs { x = x, y = y, z = z, map = map } do
            item.set_prop(gate, "teleport." .. axis, value)
        end
        item.set_light(gate, "Circle300")
        return localization.get(GATE_OPENED, text)
    end
end)

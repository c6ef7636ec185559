-- Opens a gate both ways to where a rune was marked, for half a minute.

local magic = require("common.magic")
local runes = require("common.runes")

gate_travel = {}

local SECONDS = 30

---gate_travelparam at Location
---gate_travelparam to Location
---gate_travelreturn integer?
local function open(at, to)
    local gate = item.create("conjured_gate", at.map, at.x, at.y, at.z)
    if gate then
        item.start_timer(gate, "end", SECONDS)
        item.set_light(gate, "Circle300")
        for axis, value in pairs(to) do
            item.set_prop(gate, "teleport." .. axis, value)
        end
    end
    return gate
end

---@param caster integer
---@param aim SpellAim
---@return integer? refusal
function gate_travel.check(caster, aim)
    return runes.obstacle(caster, "gate", aim.serial)
end

---@param caster integer
---@param aim SpellAim
---@param info SpellInfo
function gate_travel.cast(caster, aim, info)
    local here, there = assert(mobile.location(caster)), assert(runes.destination(aim.serial))
    local near, far = open(here, there), open(there, here)
    if near and far then
        item.set_prop(near, "gate.twin", far)
        item.set_prop(far, "gate.twin", near)
    end
    magic.show(caster, here, info)
    magic.show(caster, there, info)
end

-- Ends one tile of a field, or both ends of a gate.

local magic = require("common.magic")

dispel_field = {}

---@param aim SpellAim
---@return integer? refusal
function dispel_field.check(_, aim)
    local script = item.script(aim.serial)
    return script ~= "magic_field" and script ~= "magic_gate" and magic.WRONG_TARGET or nil
end

---@param caster integer
---@param aim SpellAim
---@param info SpellInfo
function dispel_field.cast(caster, aim, info)
    local twin = item.get_prop(aim.serial, "gate.twin")
    magic.show(caster, aim, info)
    item.delete(aim.serial)
    if twin and item.location(twin) then
        item.delete(twin)
    end
end

-- Takes the caster to a free place in sight.

local magic = require("common.magic")
local runes = require("common.runes")

teleport = {}

---@param caster integer
---@param aim SpellAim
---@return integer? refusal
function teleport.check(caster, aim)
    return runes.barrier(caster, "teleport", aim) or runes.overload(caster)
        or world.is_occupied(aim.map, aim.x, aim.y) and magic.BLOCKED or nil
end

---@param caster integer
---@param aim SpellAim
---@param info SpellInfo
function teleport.cast(caster, aim, info)
    magic.show(caster, assert(mobile.location(caster)), info)
    mobile.teleport(caster, aim.x, aim.y, aim.z)
    magic.show(caster, aim, info)
end

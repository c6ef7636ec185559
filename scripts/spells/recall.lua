-- Takes the caster to where a rune was marked.

local magic = require("common.magic")
local runes = require("common.runes")

recall = {}

---@param caster integer
---@param aim SpellAim
---@return integer? refusal
function recall.check(caster, aim)
    return runes.obstacle(caster, "recall", aim.serial) or runes.overload(caster)
end

---@param caster integer
---@param aim SpellAim
---@param info SpellInfo
function recall.cast(caster, aim, info)
    local to = assert(runes.destination(aim.serial))
    magic.show(caster, assert(mobile.location(caster)), info)
    mobile.teleport(caster, to.x, to.y, to.z, to.map)
    magic.show(caster, to, info)
end

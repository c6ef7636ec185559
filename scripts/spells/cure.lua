-- Ends poison; the stronger it is, the more Magery that takes.

local magic = require("common.magic")

cure = { check = magic.living }

---@param caster integer
---@param aim SpellAim
---@param info SpellInfo
function cure.cast(caster, aim, info)
    magic.cure(caster, aim.serial)
    magic.show(caster, aim, info)
end

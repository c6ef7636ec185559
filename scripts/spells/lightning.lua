-- A stroke from the sky.

local magic = require("common.magic")

lightning = {}

---@param caster integer
---@param aim SpellAim
---@param info SpellInfo
function lightning.cast(caster, aim, info)
    effect.lightning(aim.serial)
    magic.show(caster, aim, info)
    magic.hurt(caster, aim, info, { damage = math.random(12, 20), kind = "energy" })
end

-- A blast that goes off a moment later.

local magic = require("common.magic")

explosion = {}

---@param caster integer
---@param aim SpellAim
---@param info SpellInfo
function explosion.cast(caster, aim, info)
    wait(2.5)
    if spell.can_harm(caster, aim.serial) then
        magic.show(caster, magic.aim_at(aim.serial), info)
        magic.hurt(caster, aim, info, { damage = math.random(23, 44), kind = "fire" })
    end
end

-- Roots hold a foe within six tiles for three seconds.

local ability = require("common.ability")

entangle = {}

---@param user integer
---@param foe integer
---@return boolean is_used
function entangle.on_use(user, foe)
    if not combat.can_see(user, foe, 6) then
        return false
    end
    ability.announce(user, foe, 32151)
    effect.on(foe, EffectGraphicType.SparkleSwirl, { hue = 0x3F })
    combat.aggress(user, foe)
    combat.stun(foe, 3)
    return true
end

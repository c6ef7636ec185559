-- Heals the user, once it has lost half its hits.

local ability = require("common.ability")

mend = {}

---@param user integer
---@param foe integer
---@return boolean is_used
function mend.on_use(user, foe)
    if not ability.is_below(user, 50) then
        return false
    end
    ability.announce(user, foe, 32145)
    effect.on(user, EffectGraphicType.SparkleHeal)
    mobile.play_sound(user, 0x1F2)
    ability.heal(user, ability.force(user, 8))
    return true
end

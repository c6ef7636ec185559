-- Fire over eight tiles.

local ability = require("common.ability")

firebolt = {}

---@param user integer
---@param foe integer
---@return boolean is_used
function firebolt.on_use(user, foe)
    if not combat.can_see(user, foe, 8) then
        return false
    end
    ability.announce(user, foe, 32144)
    effect.moving(user, foe, EffectGraphicType.SmallFireball)
    mobile.play_sound(user, 0x15E)
    combat.harm(foe, ability.force(user, 4), user, "fire")
    return true
end

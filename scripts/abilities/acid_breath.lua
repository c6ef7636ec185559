-- A spray of acid over five tiles, against which resistance to poison helps.

local ability = require("common.ability")

acid_breath = {}

---@param user integer
---@param foe integer
---@return boolean is_used
function acid_breath.on_use(user, foe)
    if not combat.can_see(user, foe, 5) then
        return false
    end
    ability.announce(user, foe, 32142)
    effect.moving(user, foe, EffectGraphicType.LargeFireball, { hue = 0x3F })
    mobile.play_sound(user, 0x227)
    combat.harm(foe, ability.force(user, 6), user, "poison")
    return true
end

-- Takes hit points from a foe within two tiles, and gives them to the user.

local ability = require("common.ability")

drain = {}

---@param user integer
---@param foe integer
---@return boolean is_used
function drain.on_use(user, foe)
    if not combat.can_see(user, foe, 2) then
        return false
    end
    ability.announce(user, foe, 32143)
    local amount = math.min(ability.force(user, 4), assert(mobile.stats(foe)).hits)
    effect.on(foe, EffectGraphicType.SparkleCurse)
    mobile.play_sound(foe, 0x1F1)
    ability.heal(user, amount)
    combat.harm(foe, amount, user)
    return true
end

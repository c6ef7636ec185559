-- Has a foe within six tiles forget its fight for a moment.

local ability = require("common.ability")

lullaby = {}

---@param user integer
---@param foe integer
---@return boolean is_used
function lullaby.on_use(user, foe)
    if not combat.target(foe) or not combat.can_see(user, foe, 6) then
        return false
    end
    ability.announce(user, foe, 32150)
    mobile.play_sound(user, 0x45)
    combat.stop(foe)
    combat.stun(foe, 1)
    return true
end

-- A shot at a foe who is not yet at arm's length.

local ability = require("common.ability")

volley = {}

---@param user integer
---@param foe integer
---@return boolean is_used
function volley.on_use(user, foe)
    if combat.can_see(user, foe, 1) or not combat.can_see(user, foe, 10) then
        return false
    end
    ability.announce(user, foe, 32147)
    effect.moving(user, foe, 0x0F42)
    mobile.play_sound(user, 0x234)
    combat.harm(foe, ability.force(user, 6), user, "physical")
    return true
end

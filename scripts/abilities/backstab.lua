-- A deep wound to a foe who is not fighting the user.

local ability = require("common.ability")

backstab = {}

---@param user integer
---@param foe integer
---@return boolean is_used
function backstab.on_use(user, foe)
    if combat.target(foe) == user or not combat.can_see(user, foe, 1) then
        return false
    end
    ability.announce(user, foe, 32149)
    combat.harm(foe, ability.force(user, 8), user, "physical")
    return true
end

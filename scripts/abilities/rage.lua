-- A heavy blow, once the user has lost half its hits.

local ability = require("common.ability")

rage = {}

---@param user integer
---@param foe integer
---@return boolean is_used
function rage.on_use(user, foe)
    if not ability.is_below(user, 50) or not combat.can_see(user, foe, 1) then
        return false
    end
    ability.announce(user, foe, 32146)
    combat.harm(foe, ability.force(user, 8), user, "physical")
    return true
end

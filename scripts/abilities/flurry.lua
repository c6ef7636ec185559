-- Quick blows that cost the foe as much stamina as hit points.

local ability = require("common.ability")

flurry = {}

---@param user integer
---@param foe integer
---@return boolean is_used
function flurry.on_use(user, foe)
    if not combat.can_see(user, foe, 1) then
        return false
    end
    ability.announce(user, foe, 32148)
    local amount, stamina = ability.force(user, 4), assert(mobile.stats(foe)).stamina
    mobile.set_stats(foe, { stamina = math.max(stamina - amount, 0) })
    combat.harm(foe, amount, user, "physical")
    return true
end

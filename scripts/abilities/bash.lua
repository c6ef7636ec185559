-- A blow with the whole body, which stuns for two seconds. It fails on the huge.

local ability = require("common.ability")

bash = {}

---@param user integer
---@param foe integer
---@return boolean is_used
function bash.on_use(user, foe)
    if not combat.can_see(user, foe, 1) then
        return false
    end
    if npc.is_huge(foe) then
        ability.announce(user, foe, 32141)
    else
        ability.announce(user, foe, 32140)
        mobile.play_sound(foe, 0x13C)
        combat.aggress(user, foe)
        combat.stun(foe, 2)
    end
    return true
end

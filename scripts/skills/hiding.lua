-- Hides the player until they step, speak, strike or are hurt.

local tell = require("common.tell")

hiding = {}

local WATCHED, FAILED, HIDDEN = 33481, 33482, 33483

---Whether someone whom they fight has them in sight. Skill lets them hide nearer to a foe.
---@param user integer
---@return boolean
local function is_watched(user)
    local at, foe = assert(mobile.location(user)), combat.target(user)
    local range = math.floor(math.min(58 - mobile.skill(user, SkillType.Hiding).value / 2, 18))
    range = math.max(range, 1)
    for _, other in ipairs(world.mobiles_in_range(at.map, at.x, at.y, range)) do
        local is_foe = other == foe or combat.target(other) == user
        if is_foe and combat.can_see(user, other, range) then
            return true
        end
    end
    return false
end

---@param user integer
---@return number? seconds
function hiding.on_use(user)
    if is_watched(user) then
        tell(user, WATCHED)
        return 1
    end
    local is_hidden = skill.check(user, SkillType.Hiding, 0, 100)
    if is_hidden then
        mobile.set_war_mode(user, false)
    end
    mobile.set_hidden(user, is_hidden)
    tell(user, is_hidden and HIDDEN or FAILED)
end

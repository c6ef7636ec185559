-- Lets a hidden player walk a step for every five points, and stay hidden. Armour makes it harder.

local tell = require("common.tell")

stealth = {}

local HIDE_FIRST, UNSKILLED, TOO_LOUD, FAILED, QUIET = 33484, 33485, 33486, 33487, 33488
local LEAST_HIDING, MOST_ARMOR, POINTS_PER_STEP = 30, 25, 5

---@param user integer
---@return number? seconds
function stealth.on_use(user)
    local armor = assert(combat.armor_rating(user))
    local message = not mobile.flags(user).hidden and HIDE_FIRST
        or mobile.skill(user, SkillType.Hiding).value < LEAST_HIDING and UNSKILLED
        or (armor > MOST_ARMOR or mobile.is_mounted(user)) and TOO_LOUD
    if message then
        tell(user, message, LEAST_HIDING)
        return 1
    elseif skill.check(user, SkillType.Stealth, 2 * armor - 20, 2 * armor + 60) then
        local points = mobile.skill(user, SkillType.Stealth).value
        local steps = math.max(math.floor(points / POINTS_PER_STEP), 1)
        mobile.set_stealth_steps(user, steps)
        tell(user, QUIET, steps)
    else
        mobile.set_hidden(user, false)
        tell(user, FAILED)
    end
end

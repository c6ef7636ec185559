-- Searches around a spot, a tile for every ten points, and reveals those who hide worse.

local aim = require("common.aim")
local tell = require("common.tell")

detecting_hidden = {}

local NOBODY, FOUND, REVEALED = 33489, 33490, 33491
local RANGE, MAX_RADIUS, LUCK = 12, 12, 10

---@param who integer
---@param used SkillType
---@return number
local function effort(who, used)
    return mobile.skill(who, used).value + math.random(-LUCK, LUCK)
end

---@param user integer
function detecting_hidden.on_use(user)
    aim.at_place(user, RANGE, function(at)
        local is_keen = skill.check(user, SkillType.DetectingHidden, 0, 100)
        local points = mobile.skill(user, SkillType.DetectingHidden).value
        local radius = math.min(math.floor(points / (is_keen and 10 or 20)), MAX_RADIUS)
        local has_found = false
        for _, other in ipairs(world.mobiles_in_range(at.map, at.x, at.y, radius)) do
            if other ~= user and mobile.flags(other).hidden and not world.is_staff(other)
                and aim.is_clear(at, assert(mobile.location(other)))
                and effort(user, SkillType.DetectingHidden) >= effort(other, SkillType.Hiding)
            then
                has_found = true
                mobile.set_hidden(other, false)
                tell(other, REVEALED)
                tell(user, FOUND, mobile.name(other))
            end
        end
        if not has_found then
            tell(user, NOBODY)
        end
    end)
end

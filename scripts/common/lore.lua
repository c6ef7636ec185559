-- What the skills share that tell something about a creature or an item.

local tell = require("common.tell")

local lore = {}

local CANNOT_TELL = 33444

---Rolls the skill, and tells a player who fails so.
---@param user integer
---@param studied SkillType
---@return boolean
function lore.knows(user, studied)
    local knows = skill.check(user, studied, 0, 100)
    if not knows then
        tell(user, CANNOT_TELL)
    end
    return knows
end

---A number as the player judges it: off by up to 25 with no skill, and exact at 100.
---@param user integer
---@param studied SkillType
---@param number integer
---@return integer
function lore.guess(user, studied, number)
    local margin = math.floor(math.max(25 - mobile.skill(user, studied).value / 4, 0))
    return math.max(number + math.random(-margin, margin), 0)
end

---@param part integer
---@param whole integer
---@return integer
function lore.percent(part, whole)
    return 100 * part // math.max(whole, 1)
end

return lore

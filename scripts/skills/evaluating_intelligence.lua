-- Judges someone's intelligence, and from 76 points how much mana they have left.

local aim = require("common.aim")
local lore = require("common.lore")
local tell = require("common.tell")

evaluating_intelligence = {}

local MIND, MANA = 33447, 33448
local RANGE, SKILL_FOR_MANA = 8, 76
local SKILL = SkillType.EvaluatingIntelligence

---@param user integer
function evaluating_intelligence.on_use(user)
    aim.at_mobile(user, RANGE, function(other)
        if not lore.knows(user, SKILL) then
            return
        end
        local stats = assert(mobile.stats(other))
        tell(user, MIND, lore.guess(user, SKILL, stats.intelligence))
        if mobile.skill(user, SKILL).value >= SKILL_FOR_MANA then
            tell(user, MANA, lore.percent(stats.mana, stats.mana_max))
        end
    end)
end

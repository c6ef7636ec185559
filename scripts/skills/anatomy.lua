-- Judges someone's strength and dexterity, and from 65 points how rested they are.

local aim = require("common.aim")
local lore = require("common.lore")
local tell = require("common.tell")

anatomy = {}

local BUILD, RESTED = 33445, 33446
local RANGE, SKILL_FOR_STAMINA = 8, 65

---@param user integer
function anatomy.on_use(user)
    aim.at_mobile(user, RANGE, function(other)
        if not lore.knows(user, SkillType.Anatomy) then
            return
        end
        local stats = assert(mobile.stats(other))
        local strength = lore.guess(user, SkillType.Anatomy, stats.strength)
        tell(user, BUILD, strength, lore.guess(user, SkillType.Anatomy, stats.dexterity))
        if mobile.skill(user, SkillType.Anatomy).value >= SKILL_FOR_STAMINA then
            tell(user, RESTED, lore.percent(stats.stamina, stats.stamina_max))
        end
    end)
end

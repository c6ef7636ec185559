-- Judges a weapon or a piece of armour, and its state of repair.

local aim = require("common.aim")
local lore = require("common.lore")
local tell = require("common.tell")

arms_lore = {}

local NO_ARMS, DAMAGE, ARMOR, REPAIR = 33459, 33460, 33461, 33462
local RANGE = 2

---@param user integer
function arms_lore.on_use(user)
    aim.at_item(user, RANGE, function(serial)
        local facts = item.appraise(serial) or {}
        if not (facts.damage_max or facts.armor) then
            return tell(user, NO_ARMS)
        elseif not lore.knows(user, SkillType.ArmsLore) then
            return
        end
        if facts.damage_max then
            tell(user, DAMAGE, facts.damage_min, facts.damage_max)
        end
        if facts.armor then
            tell(user, ARMOR, facts.armor)
        end
        if facts.hits then
            tell(user, REPAIR, lore.percent(facts.hits, facts.hits_max))
        end
    end)
end
